//! `squall verify`: plays a replay with no window, checks it, and prints JSON.

use std::io::Write;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::{Failure, files};
use crate::content::Difficulty;
use crate::replay::{Labels, Replay, ReplayError};
use crate::sim::Status;

#[derive(clap::Args)]
pub struct Arguments {
    /// A replay, from the game, the workshop or `squall solve`
    replay: PathBuf,
}

#[derive(Serialize)]
struct Report<'a> {
    ticks: u32,
    hits: u64,
    bombs: u64,
    continues: u64,
    score: u64,
    checksum: String,
    finished: bool,
    level: &'a str,
    ship: &'a str,
    difficulty: Difficulty,
    seed: u64,
    auto_bomb: bool,
    ghost: bool,
    labels: Labels,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let path = &arguments.replay;
    let replay = Replay::from_bytes(&files::read(path)?).map_err(|error| refusal(path, &error))?;
    let sim = replay.verify().map_err(|error| refusal(path, &error))?;
    let (tally, setup) = (sim.tally(), replay.setup());
    let report = Report {
        ticks: sim.tick(),
        hits: tally.hits.into(),
        bombs: tally.bombs_used.into(),
        continues: tally.continues.into(),
        score: tally.score,
        checksum: format!("{:016x}", sim.checksum()),
        finished: sim.status() == Status::Finished,
        level: &sim.present_level().name,
        ship: &sim.ship().name,
        difficulty: setup.difficulty,
        seed: setup.seed,
        auto_bomb: setup.auto_bomb,
        ghost: setup.ghost.is_some(),
        labels: replay.labels(),
    };
    let mut output = std::io::stdout().lock();
    serde_json::to_writer(&mut output, &report).map_err(std::io::Error::from)?;
    Ok(writeln!(output)?)
}

fn refusal(path: &Path, error: &ReplayError) -> Failure {
    Failure::Message(format!("error: {}: {error}", path.display()))
}
