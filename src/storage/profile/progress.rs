//! How far the player has come: the lessons, the campaign with each ship, and the record of each attack.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::storage::Document;
use crate::translation::phrase;

/// Entries by id, then by difficulty.
type ByDifficulty<T> = BTreeMap<String, BTreeMap<String, T>>;

/// The best that one ship has done at one difficulty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Journey {
    /// The furthest stage reached, from 1.
    pub stage: usize,
    pub cleared: bool,
    /// Cleared with no continue and no assist.
    pub one_credit: bool,
    /// Cleared with no continue, assisted or not. The first release did not note it.
    pub without_continue: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct AttackRecord {
    pub attempts: u32,
    /// The attempts that won the bonus: no hit and no bomb.
    pub captures: u32,
    pub best_bonus: u64,
}

impl AttackRecord {
    pub fn add(&mut self, other: Self) {
        self.attempts = self.attempts.saturating_add(other.attempts);
        self.captures = self.captures.saturating_add(other.captures);
        self.best_bonus = self.best_bonus.max(other.best_bonus);
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    pub finished_lessons: bool,
    journeys: ByDifficulty<Journey>,
    attacks: ByDifficulty<AttackRecord>,
}

impl Progress {
    pub fn is_newcomer(&self) -> bool {
        !self.finished_lessons && self.journeys.is_empty()
    }

    pub fn journey(&self, ship: &str, difficulty: &str) -> Journey {
        look_up(&self.journeys, ship, difficulty)
    }

    /// With any ship, at any difficulty.
    pub fn has_cleared_without_continue(&self) -> bool {
        each(&self.journeys).any(|(.., journey)| journey.without_continue || journey.one_credit)
    }

    pub fn attack(&self, id: &str, difficulty: &str) -> AttackRecord {
        look_up(&self.attacks, id, difficulty)
    }

    pub fn reach(&mut self, ship: &str, difficulty: &str, reached: Journey) {
        let journey = entry(&mut self.journeys, ship, difficulty);
        journey.stage = journey.stage.max(reached.stage);
        journey.cleared |= reached.cleared;
        journey.one_credit |= reached.one_credit;
        journey.without_continue |= reached.without_continue;
    }

    pub fn attempt(&mut self, id: &str, difficulty: &str, outcome: AttackRecord) {
        entry(&mut self.attacks, id, difficulty).add(outcome);
    }
}

impl Document for Progress {
    const NAME: &'static str = phrase("progress");
    const VERSION: u32 = 1;

    /// Takes the larger of each count, not the sum: saves carried back and forth share most of their history.
    fn merge(&mut self, imported: Self) {
        self.finished_lessons |= imported.finished_lessons;
        for (ship, difficulty, journey) in each(&imported.journeys) {
            self.reach(ship, difficulty, journey);
        }
        for (id, difficulty, theirs) in each(&imported.attacks) {
            let ours = entry(&mut self.attacks, id, difficulty);
            ours.attempts = ours.attempts.max(theirs.attempts);
            ours.captures = ours.captures.max(theirs.captures);
            ours.best_bonus = ours.best_bonus.max(theirs.best_bonus);
        }
    }
}

fn look_up<T: Copy + Default>(table: &ByDifficulty<T>, id: &str, difficulty: &str) -> T {
    table.get(id).and_then(|row| row.get(difficulty)).copied().unwrap_or_default()
}

fn entry<'a, T: Default>(table: &'a mut ByDifficulty<T>, id: &str, difficulty: &str) -> &'a mut T {
    table.entry(id.into()).or_default().entry(difficulty.into()).or_default()
}

fn each<T: Copy>(table: &ByDifficulty<T>) -> impl Iterator<Item = (&str, &str, T)> {
    table.iter().flat_map(|(id, row)| row.iter().map(|(difficulty, &value)| (&**id, &**difficulty, value)))
}
