//! What the player is told when storage goes wrong. Each notice displays as whole sentences.

use std::fmt;
use std::io::{self, ErrorKind};

use crate::translation::{tr, translated};

/// `what` is a document's name, or "replay".
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    Damaged { what: &'static str, kept_as: String, restored: bool },
    Missing { what: &'static str },
    Newer { what: &'static str },
    Unreadable { what: &'static str, cause: String },
    NotSaved { what: &'static str, cause: String },
    NotDeleted { what: &'static str, cause: String },
}

/// An error in the player's words.
pub fn cause(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => tr!("the disk is full").to_owned(),
        ErrorKind::ReadOnlyFilesystem => tr!("the disk is read-only").to_owned(),
        ErrorKind::PermissionDenied => tr!("the data folder does not allow it").to_owned(),
        ErrorKind::AlreadyExists | ErrorKind::NotADirectory => tr!("a file is in the data folder's place").to_owned(),
        ErrorKind::ResourceBusy => tr!("another copy of Squall is holding the data folder").to_owned(),
        _ => error.to_string(),
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Damaged { what, .. }
        | Self::Missing { what }
        | Self::Newer { what }
        | Self::Unreadable { what, .. }
        | Self::NotSaved { what, .. }
        | Self::NotDeleted { what, .. }) = self;
        let what = translated(what);
        f.write_str(&match self {
            Self::Damaged { kept_as, restored: true, .. } => tr!(
                "The {what} file was damaged. The last good copy is in use; the damaged one is kept as {kept_as}.",
                what,
                kept_as
            ),
            Self::Damaged { kept_as, .. } => tr!(
                "The {what} file was damaged. There was no good copy; the damaged one is kept as {kept_as}.",
                what,
                kept_as
            ),
            Self::Missing { .. } => tr!("The {what} file was missing. The last good copy is in use.", what),
            Self::Newer { .. } => {
                tr!("The {what} file is from a newer Squall and is left as it is. Changes last until you quit.", what)
            }
            Self::Unreadable { cause, .. } => {
                tr!("Could not read your {what}: {cause}. Changes last until you quit.", what, cause)
            }
            Self::NotSaved { cause, .. } => tr!("Could not save your {what}: {cause}.", what, cause),
            Self::NotDeleted { cause, .. } => tr!("Could not delete the {what}: {cause}.", what, cause),
        })
    }
}
