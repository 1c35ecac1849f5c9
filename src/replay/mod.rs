//! A recorded run, complete in itself: its content as text, its set-up, and one input a tick.
//!
//! It takes nothing from the build that plays it but the rules, whose version it names. docs/formats.md has the file.

mod error;
mod file;
mod packing;
mod tape;
#[cfg(test)]
pub mod tests;

use serde::{Deserialize, Serialize};

pub use error::{Fault, ReplayError};
pub use packing::PackedContent;
pub use tape::{CHECKSUM_PERIOD, Moment, MomentKind, Tape};

use crate::content::Content;
use crate::sim::{Input, Setup, Sim, Status, TICKS_PER_SECOND};

/// The longest recording: six hours.
pub const MOST_TICKS: u32 = 6 * 60 * 60 * TICKS_PER_SECOND;

/// How a run was flown, where its set-up does not say. No label changes what happens in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Labels {
    pub practice: bool,
    /// Whether a player took over part of the way through another run.
    pub taken_over: bool,
    /// Whether the pilot flew it.
    pub pilot: bool,
    /// The slowest game speed that was used, in percent.
    pub slowest_speed: u16,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub storm: Option<StormLabel>,
}

/// Marks a run of generated bosses. Its seed and its difficulty are in the set-up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StormLabel {
    pub daily: bool,
    /// That of the generator that made them.
    pub edition: u32,
}

impl Default for Labels {
    fn default() -> Self {
        Self { practice: false, taken_over: false, pilot: false, slowest_speed: 100, storm: None }
    }
}

/// A recorded run, with the content that it was played on.
#[derive(Clone, Debug)]
pub struct Replay {
    pub(crate) content: Content,
    pub(crate) setup: Setup,
    pub(crate) labels: Labels,
    pub(crate) tape: Tape,
}

impl Replay {
    /// Plays the inputs and records what comes of them. Those that follow the end of the game are left out.
    pub(crate) fn record(
        content: &Content,
        setup: &Setup,
        labels: Labels,
        inputs: impl IntoIterator<Item = Input>,
    ) -> Self {
        let (mut sim, mut tape) = (Sim::new(content, setup), Tape::default());
        for input in inputs {
            if !can_go_on(&sim) {
                break;
            }
            sim.step(input);
            tape.inputs.push(input);
            tape.note(&sim);
        }
        tape.seal(&sim);
        Self { content: content.clone(), setup: sim.setup().clone(), labels, tape }
    }

    /// Plays it through, and gives the simulation as its last tick left it.
    ///
    /// It fails at the first stored checksum that the simulation does not match.
    pub fn verify(&self) -> Result<Sim, ReplayError> {
        let mut sim = Sim::new(&self.content, &self.setup);
        for (tick, &input) in (1..).zip(&self.tape.inputs) {
            let was_over = !can_go_on(&sim);
            sim.step(input);
            if was_over || !self.tape.agrees_with(&sim) {
                return Err(Fault::OutOfStep { tick }.into());
            }
        }
        if self.tape.agrees_with(&sim) { Ok(sim) } else { Err(Fault::OutOfStep { tick: 0 }.into()) }
    }

    pub(crate) fn content(&self) -> &Content {
        &self.content
    }

    pub(crate) fn setup(&self) -> &Setup {
        &self.setup
    }

    pub(crate) fn labels(&self) -> Labels {
        self.labels
    }

    pub(crate) fn inputs(&self) -> &[Input] {
        &self.tape.inputs
    }

    pub(crate) fn len(&self) -> u32 {
        self.tape.len()
    }
}

/// Whether another tick could be recorded. A pattern runs on past its duration, but after a last stage there is nothing.
pub fn can_go_on(sim: &Sim) -> bool {
    let is_over = matches!(sim.status(), Status::Finished | Status::Faulted) && sim.present_level().is_stage;
    !is_over && sim.tick() < MOST_TICKS
}
