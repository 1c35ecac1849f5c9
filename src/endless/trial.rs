//! Tries one attack as it will be met, a slice at a time: the cheapest test first.

use super::library::Library;
use crate::content::{Content, Difficulty};
use crate::pilot::{Attack, Orders, Pilot, SpotFinder, Spots, Verdict};
use crate::playtest::{Playtest, Session};
use crate::sim::{MAX_POWER, Setup, Sim, Stock};

/// An attack that takes longer than this to prove is not worth the wait. So what counts as a slice decides bosses too.
const MOST_SLICES: u32 = 4000;
/// No attack that passes comes near it, and a browser pays for what is reserved.
const CAPACITY: usize = 8192;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Ruling {
    Passed,
    TooEasy,
    TooHard,
    /// It has a safe spot or a fault, or could not be proved in time.
    Unfair,
}

enum Part {
    Playtesting(Box<Session>),
    Solving(Box<Pilot>),
    Spotting(Box<SpotFinder>),
}

pub(super) struct Trial {
    start: Sim,
    orders: Orders,
    /// The fewest and the most that may be taken in a run.
    hits: [f32; 2],
    part: Part,
    slices: u32,
}

impl Trial {
    /// Of the one attack in a stage. `None` if it never begins.
    pub fn new(content: &Content, difficulty: Difficulty, hits: [f32; 2], library: &Library) -> Option<Self> {
        let (start, orders) = Attack::all_in(content).first()?.start_in(CAPACITY, difficulty, 0)?;
        let stock = Some(Stock { lives: u8::MAX, bombs: 0, power: MAX_POWER });
        let setup = Setup { stock, drain: None, ..start.setup().clone() };
        let session = Session::new(Playtest::new(content, &setup, library.bosses.judge), library.bosses.runs);
        Some(Self { start, orders, hits, part: Part::Playtesting(session.into()), slices: 0 })
    }

    /// Works for a slice, and gives the ruling at the end.
    pub fn advance(&mut self) -> Option<Ruling> {
        self.slices += 1;
        match &mut self.part {
            _ if self.slices > MOST_SLICES => return Some(Ruling::Unfair),
            Part::Playtesting(session) => {
                session.think(1);
                let report = session.is_done().then(|| session.report())?;
                match report.hits().count() as f32 / report.runs() as f32 {
                    _ if report.fault().is_some() => return Some(Ruling::Unfair),
                    hits if hits < self.hits[0] => return Some(Ruling::TooEasy),
                    hits if hits > self.hits[1] => return Some(Ruling::TooHard),
                    _ => self.part = Part::Solving(Pilot::new(&self.start, self.orders).into()),
                }
            }
            Part::Solving(pilot) => {
                pilot.think(1);
                if pilot.verdict()? != Verdict::Found {
                    return Some(Ruling::TooHard);
                }
                if pilot.has_met_a_fault() {
                    return Some(Ruling::Unfair);
                }
                self.part =
                    Part::Spotting(SpotFinder::new(&self.start, self.orders.goal(&self.start), Spots::One).into());
            }
            Part::Spotting(finder) => {
                let spots = finder.advance()?;
                return Some(if spots.safe.is_empty() && spots.undecided.is_empty() {
                    Ruling::Passed
                } else {
                    Ruling::Unfair
                });
            }
        }
        None
    }
}
