//! `squall generate`: prints a boss of the endless mode as a stage, once each of its attacks has been proved fair.

use std::io::Write;
use std::path::PathBuf;

use super::{Failure, files, options};
use crate::content::{self, Diagnostic, Difficulty, limits};
use crate::endless::{Library, Maker, Order};

#[derive(clap::Args)]
pub struct Arguments {
    /// Which run it is from. A daily storm's is its date, such as 20270102
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Which boss of that run it is, from 1
    #[arg(long, value_name = "D", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=limits::STAGES as i64))]
    depth: u32,
    #[arg(long, default_value = "normal", value_parser = options::difficulty())]
    difficulty: Difficulty,
    /// A file of `Ideas` to draw from, in place of the built-in one
    #[arg(long, value_name = "FILE")]
    ideas: Option<PathBuf>,
}

pub fn run(&Arguments { seed, depth, difficulty, ref ideas }: &Arguments) -> Result<(), Failure> {
    let library = match ideas {
        None => Library::built_in(),
        Some(path) => {
            let name = path.to_string_lossy();
            let text =
                content::decode(&files::read(path)?).map_err(|fault| Diagnostic::about_file(&name, fault.cause))?;
            Library::with_ideas(&name, &text)?
        }
    };
    let boss = Maker::new(&library, Order { seed, depth, difficulty }).finish();
    Ok(std::io::stdout().write_all(boss.map_err(|why| Failure::Message(format!("error: {why}")))?.as_bytes())?)
}
