//! Makes one boss: draws an attack, tries it, and draws again until enough have passed.

use super::design::{self, Attack, Body, attack_count};
use super::library::Library;
use super::trial::{Ruling, Trial};
use super::writing;
use crate::content::Difficulty;

/// What a budget is multiplied by when its attack is too hard, and divided by when too easy; and how often that is tried.
const EASING: f32 = 0.75;
const MOST_ADJUSTMENTS: u32 = 2;
/// Once this many draws have failed for one attack, too easy will do, and each new draw is gentler than the last.
const PATIENCE: usize = 2;
const MOST_DRAWS: usize = 24;

/// Which boss is wanted. The same order always gives the same text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Order {
    pub seed: u64,
    /// From 1.
    pub depth: u32,
    pub difficulty: Difficulty,
}

pub struct Maker {
    library: Library,
    order: Order,
    body: Body,
    passed: Vec<Attack>,
    candidate: Attack,
    /// How many draws have failed for the present attack, and how often the present one's budget has been changed.
    draws: usize,
    adjustments: u32,
    trial: Option<Trial>,
    outcome: Option<Result<String, String>>,
}

impl Maker {
    pub fn new(library: &Library, order: Order) -> Self {
        let (library, body) = (library.clone(), Body::draw(library, order));
        let candidate = Attack::draw(&library, order, &body, &[], 0);
        Self {
            library,
            order,
            body,
            passed: Vec::new(),
            candidate,
            draws: 0,
            adjustments: 0,
            trial: None,
            outcome: None,
        }
    }

    /// The boss's stage, or why there is none. `None` while there is more to do.
    pub fn outcome(&self) -> Option<&Result<String, String>> {
        self.outcome.as_ref()
    }

    /// Roughly how much is done, from 0 to 1.
    pub fn share(&self) -> f32 {
        self.passed.len() as f32 / attack_count(&self.library, self.order.depth) as f32
    }

    /// Does all the work at once.
    pub fn finish(mut self) -> Result<String, String> {
        loop {
            self.think();
            if let Some(outcome) = self.outcome.take() {
                return outcome;
            }
        }
    }

    /// Works for a slice: some tenths of a millisecond.
    pub fn think(&mut self) {
        let ruling = match &mut self.trial {
            _ if self.outcome.is_some() => None,
            Some(trial) => trial.advance(),
            None => self.begin_trial(),
        };
        if let Some(ruling) = ruling {
            self.trial = None;
            self.obey(ruling);
        }
    }

    fn begin_trial(&mut self) -> Option<Ruling> {
        let Self { library, order, .. } = self;
        let content = design::compile(library, *order, &self.body, &self.candidate);
        let content = content.map_err(|why| self.outcome = Some(Err(why))).ok()?;
        let [fewest, most] = library.bosses.growth_at(order.depth, order.difficulty).hits;
        self.trial =
            Trial::new(&content, order.difficulty, [if self.draws < PATIENCE { fewest } else { 0.0 }, most], library);
        self.trial.is_none().then_some(Ruling::Unfair)
    }

    fn obey(&mut self, ruling: Ruling) {
        match ruling {
            Ruling::Passed => {
                self.passed.push(self.candidate.clone());
                self.draws = 0;
            }
            Ruling::TooEasy | Ruling::TooHard if self.adjustments < MOST_ADJUSTMENTS => {
                self.adjustments += 1;
                self.candidate.budget *= if ruling == Ruling::TooHard { EASING } else { 1.0 / EASING };
                return;
            }
            _ => self.draws += 1,
        }
        if self.passed.len() == attack_count(&self.library, self.order.depth) {
            self.outcome = Some(Ok(writing::stage(&self.library, self.order, &self.body, &self.passed)));
        } else if self.draws == MOST_DRAWS {
            self.outcome = Some(Err(format!("none of {MOST_DRAWS} attacks in a row could be proved fair")));
        } else {
            self.candidate = Attack::draw(&self.library, self.order, &self.body, &self.passed, self.draws);
            self.candidate.budget /= 1.0 + self.draws.saturating_sub(PATIENCE) as f32 * (1.0 - EASING);
            self.adjustments = 0;
        }
    }
}
