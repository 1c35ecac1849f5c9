//! `squall import`: prints a BulletML file as RON.

use std::io::Write;
use std::path::PathBuf;

use super::{Failure, files};
use crate::content::bulletml;

#[derive(clap::Args)]
pub struct Arguments {
    /// A BulletML file
    file: PathBuf,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let name = arguments.file.to_string_lossy();
    let xml = bulletml::decode(&name, &files::read(&arguments.file)?)?;
    Ok(std::io::stdout().write_all(bulletml::import(&name, &xml)?.as_bytes())?)
}
