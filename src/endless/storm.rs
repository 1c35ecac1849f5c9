//! A run of generated bosses: which they are, and the terms that it is flown on.

use super::day::Day;
use super::library::Library;
use super::maker::Order;
use crate::content::{Content, Difficulty, limits};
use crate::replay::StormLabel;
use crate::sim::{MAX_POWER, Setup, Stock};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Storm {
    Endless { seed: u64, difficulty: Difficulty },
    Daily(Day),
}

impl Storm {
    /// The one that a run was flown in, if any.
    pub fn of(label: Option<StormLabel>, setup: &Setup) -> Option<Self> {
        match label?.daily {
            true => Day::of_seed(setup.seed).map(Self::Daily),
            false => Some(Self::Endless { seed: setup.seed, difficulty: setup.difficulty }),
        }
    }

    pub fn label(self, library: &Library) -> StormLabel {
        StormLabel { daily: matches!(self, Self::Daily(_)), edition: library.edition }
    }

    pub fn name(self) -> String {
        match self {
            Self::Endless { .. } => "Endless".into(),
            Self::Daily(day) => format!("Daily storm {day}"),
        }
    }

    fn seed_and_difficulty(self) -> (u64, Difficulty) {
        match self {
            Self::Endless { seed, difficulty } => (seed, difficulty),
            Self::Daily(day) => (day.seed(), Difficulty::Normal),
        }
    }

    /// The boss that follows so many others, if one does.
    pub fn order(self, earlier: usize, library: &Library) -> Option<Order> {
        let depth = match self {
            Self::Endless { .. } => (earlier < limits::STAGES).then_some(earlier as u32 + 1)?,
            Self::Daily(_) => *library.bosses.daily_depths.get(earlier)?,
        };
        let (seed, difficulty) = self.seed_and_difficulty();
        Some(Order { seed, depth, difficulty })
    }

    /// `content` is that of its first boss, or of more.
    pub fn setup(self, ship: usize, content: &Content, library: &Library) -> Setup {
        let (seed, difficulty) = self.seed_and_difficulty();
        let clock = Some(if let Self::Daily(_) = self { library.bosses.daily } else { library.bosses.endless });
        let stock = Some(Stock { lives: 0, bombs: content.rules().survival.bombs, power: MAX_POWER });
        Setup { seed, difficulty, ship, clock, stock, ..Setup::default() }
    }
}
