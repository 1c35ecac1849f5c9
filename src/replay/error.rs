//! Why a replay cannot be played, in words for whoever holds the file.

use std::fmt;

use crate::content::Diagnostics;

/// Why a replay was refused. It displays as a clause to put after the file's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReplayError(pub(crate) Fault);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    NotAReplay,
    CutOff { has: usize, of: Option<usize> },
    Damaged(String),
    Oversized(String),
    Newer { part: &'static str, found: u32, known: u32 },
    Content(Diagnostics),
    OutOfStep { tick: u32 },
}

impl From<Fault> for ReplayError {
    fn from(fault: Fault) -> Self {
        Self(fault)
    }
}

impl fmt::Display for ReplayError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Fault::NotAReplay => write!(formatter, "this is not a Squall replay"),
            Fault::CutOff { has, of: Some(whole) } => {
                write!(formatter, "the replay is cut off: it has {has} of its {whole} bytes")
            }
            Fault::CutOff { has, of: None } => write!(formatter, "the replay is cut off: it has only {has} bytes"),
            Fault::Damaged(cause) => write!(formatter, "the replay is damaged: {cause}"),
            Fault::Oversized(cause) => write!(formatter, "the replay is too large: {cause}"),
            Fault::Newer { part, found, known } => write!(
                formatter,
                "the replay was made by a newer Squall ({part} version {found}; this one knows up to {known}), \
                 so update the game to play it"
            ),
            Fault::Content(faults) => write!(formatter, "the content in the replay does not load:\n{faults}"),
            Fault::OutOfStep { tick } => {
                write!(formatter, "the replay goes out of step: the game differs from the recording by tick {tick}")
            }
        }
    }
}

impl std::error::Error for ReplayError {}
