//! `squall edit`: the workshop, watching a file.

use std::path::PathBuf;

use super::{Failure, play};
use crate::app::Launch;
use crate::storage::authored;

#[derive(clap::Args)]
pub struct Arguments {
    /// A pattern, a stage or a BulletML file, to show again each time it is saved
    file: Option<PathBuf>,
}

/// A file with faults opens all the same, since the workshop is where they are mended.
pub fn run(Arguments { file }: Arguments) -> Result<(), Failure> {
    if let Some(file) = &file
        && let Err(cause) = authored::read_plain(file)
    {
        let name = file.display();
        let help = if file.exists() { String::new() } else { format!("\nTo start it, run: squall new pattern {name}") };
        return Err(Failure::Message(format!("error: cannot read {name}: {cause}{help}")));
    }
    play::open(Launch::Workshop(file))
}
