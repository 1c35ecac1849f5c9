//! `squall playtest`: has a model of a fallible player play many times, and prints JSON.

mod answer;
mod table;

use std::io::Write;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering};

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::cores::{on_every_core, progress_bar};
use super::subject::Subject;
use super::{Failure, tell};
use crate::playtest::{Attempt, Playtest, Report, Skill};
use answer::Answer;

const MOST_RUNS: i64 = 100_000;
/// The bar's steps for one run, so that it moves through a long one.
const STEPS_PER_RUN: u64 = 100;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    subject: Subject,
    /// Which player plays
    #[arg(long, default_value = "regular", value_parser = skill())]
    skill: Skill,
    /// How many times; each run has the next seed
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=MOST_RUNS))]
    runs: u32,
    /// Goes on after a game over, so that every run meets all of a stage or a game
    #[arg(long)]
    continues: bool,
    /// Writes one run as a replay
    #[arg(short, long, value_name = "REPLAY")]
    output: Option<PathBuf>,
    /// Which run to write, from 0 [default: the first with a hit]
    #[arg(long, value_name = "K", requires = "output")]
    run: Option<u32>,
    /// Prints each of the built-in attacks' share of clean runs, at every skill and difficulty, as a Markdown table
    #[arg(long, requires = "campaign", conflicts_with_all = ["file", "skill", "difficulty", "output", "continues", "ship", "mode"])]
    table: bool,
}

fn skill() -> impl TypedValueParser<Value = Skill> {
    PossibleValuesParser::new(Skill::ALL.map(Skill::name))
        .map(|name| Skill::ALL.into_iter().find(|skill| skill.name() == name).unwrap_or_default())
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { ref subject, skill, runs, continues, .. } = *arguments;
    if let Some(run) = arguments.run.filter(|&run| run >= runs) {
        return Err(Failure::Usage(format!("there is no run {run}: the {runs} runs are numbered from 0")));
    }
    let (content, setup) = subject.open()?;
    let output = subject.output(arguments.output.as_deref(), &content)?;
    let playtest = Playtest { ticks: subject.ticks, continues, ..Playtest::new(&content, &setup, skill) };
    if arguments.table {
        return table::print(&playtest, runs);
    }
    let report = play(&playtest, runs);
    report_fault(&report)?;
    if let Some(output) = output {
        let run = arguments.run.or(report.hits().next().map(|(run, _)| run)).unwrap_or(0);
        output.write(&playtest.replay(run).to_bytes())?;
    }
    let answer = serde_json::to_string(&Answer::new(&playtest, &report)).map_err(std::io::Error::from)?;
    Ok(writeln!(std::io::stdout().lock(), "{answer}")?)
}

/// The runs after one that meets a fault are left out.
fn play(playtest: &Playtest, runs: u32) -> Report {
    let (bar, first_fault) = (progress_bar(u64::from(runs) * STEPS_PER_RUN), AtomicU32::new(u32::MAX));
    bar.set_message(format!("{runs} runs, {}", playtest.skill.name()));
    let outcomes = on_every_core(runs as usize, &bar, |run| {
        let run = Some(run as u32).filter(|&run| run < first_fault.load(Ordering::Relaxed))?;
        let (mut attempt, mut shown) = (Attempt::new(playtest, run), 0);
        while !attempt.is_over() {
            attempt.play_slice();
            let steps = (attempt.share() * (STEPS_PER_RUN - 1) as f32) as u64;
            bar.inc(steps - std::mem::replace(&mut shown, steps));
        }
        bar.inc(STEPS_PER_RUN - 1 - shown);
        let outcome = attempt.finish();
        first_fault.fetch_min(if outcome.fault.is_some() { run } else { u32::MAX }, Ordering::Relaxed);
        Some(outcome)
    });
    bar.finish_and_clear();
    Report { outcomes: outcomes.into_iter().flatten().collect() }
}

/// Hits in a run whose script was stopped say nothing.
fn report_fault(report: &Report) -> Result<(), Failure> {
    let Some((outcome, fault)) = report.fault() else { return Ok(()) };
    let mut fault = fault.clone();
    fault.message += &format!(" (on tick {} of run {})", outcome.ticks, outcome.run);
    tell(fault);
    Err(Failure::Reported)
}
