//! The flags that several commands share, and how long a headless run lasts.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::{Failure, tell};
use crate::content::{Content, Difficulty};
use crate::math::field;
use crate::sim::{Setup, Sim, Status, TICKS_PER_SECOND};

/// A pattern with no `duration` runs for this long.
pub const PATTERN_TICKS: u32 = 600;
/// A stage that has not ended by now is taken never to.
pub const LONGEST_STAGE: u32 = 60 * 60 * TICKS_PER_SECOND;
/// Far below where the count of ticks could overflow.
const MOST_TICKS: i64 = 1_000_000_000;

#[derive(Args)]
pub struct RunOptions {
    #[arg(long, default_value = "normal", value_parser = difficulty())]
    pub difficulty: Difficulty,
    /// Chooses the random numbers
    #[arg(long, default_value_t = 0, value_name = "N")]
    pub seed: u64,
}

impl RunOptions {
    pub fn setup(&self) -> Setup {
        Setup { difficulty: self.difficulty, seed: self.seed, ..Setup::default() }
    }
}

pub fn difficulty() -> impl TypedValueParser<Value = Difficulty> {
    PossibleValuesParser::new(Difficulty::ALL.map(Difficulty::name))
        .map(|name| Difficulty::ALL.into_iter().find(|difficulty| difficulty.name() == name).unwrap_or_default())
}

pub fn ticks() -> impl TypedValueParser<Value = u32> {
    clap::value_parser!(u32).range(..=MOST_TICKS)
}

pub fn point(text: &str) -> Result<[f32; 2], String> {
    let coordinate = |part: &str| part.trim().parse().ok().filter(|value: &f32| value.abs() <= field::LARGEST);
    let point = text.split_once(',').and_then(|(x, y)| Some([coordinate(x)?, coordinate(y)?]));
    point.ok_or_else(|| "expected two numbers as X,Y, each within a million of 0".into())
}

/// How long a headless run lasts.
#[derive(Clone, Copy)]
pub enum Length {
    Ticks(u32),
    WholeStage,
}

impl Length {
    /// `asked` ticks; else a stage or a game to its end, or a pattern for its duration or `fallback`.
    pub fn of(content: &Content, difficulty: Difficulty, asked: Option<u32>, fallback: u32) -> Self {
        let level = &content.levels()[0];
        match asked {
            None if level.is_stage => Self::WholeStage,
            _ => Self::Ticks(asked.or(level.duration.map(|ticks| ticks.at(difficulty) as u32)).unwrap_or(fallback)),
        }
    }

    /// Also true once a script has been stopped by a fault.
    pub fn is_over(self, sim: &Sim) -> bool {
        sim.fault_count() > 0
            || match self {
                Self::Ticks(ticks) => sim.tick() >= ticks,
                Self::WholeStage => has_ended(sim) || sim.level_age() >= LONGEST_STAGE,
            }
    }
}

/// Whether the last stage has been cleared, or play can go no further.
fn has_ended(sim: &Sim) -> bool {
    match sim.status() {
        Status::Playing => false,
        Status::StageClear => sim.setup().one_level || sim.level() + 1 == sim.content().levels().len(),
        _ => true,
    }
}

/// Fails, with each diagnostic, if a script was stopped.
pub fn report_faults(sim: &Sim) -> Result<(), Failure> {
    for mut fault in sim.faults() {
        fault.message += &format!(" (on tick {})", sim.tick());
        tell(fault);
    }
    if sim.fault_count() == 0 { Ok(()) } else { Err(Failure::Reported) }
}
