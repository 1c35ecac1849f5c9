//! `squall new`: writes a commented starter. It never touches a file that is already there.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::Failure;

#[derive(clap::Args)]
pub struct Arguments {
    kind: Kind,
    /// The file to make; its folder is made too
    file: PathBuf,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// One attack
    Pattern,
    /// Waves of enemies, and a boss
    Stage,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let text = match arguments.kind {
        Kind::Pattern => include_str!("../../levels/starters/pattern.ron"),
        Kind::Stage => include_str!("../../levels/starters/stage.ron"),
    };
    let (path, shown) = (&arguments.file, arguments.file.display());
    create(path, text).map_err(|error| {
        Failure::Message(match error.kind() {
            ErrorKind::AlreadyExists if path.symlink_metadata().is_ok() => {
                format!("error: {shown} already exists, and is left as it is; choose another name")
            }
            _ => format!("error: cannot write {shown}: {error}"),
        })
    })?;
    Ok(writeln!(io::stdout(), "wrote {shown}; open it with `squall edit`")?)
}

fn create(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = File::create_new(path)?;
    // Half a starter would stand in the way of the next try.
    file.write_all(text.as_bytes()).inspect_err(|_| drop(fs::remove_file(path)))
}
