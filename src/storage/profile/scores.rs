//! The score tables: the ten best runs of each ship at each difficulty, best first.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::storage::Document;
use crate::translation::phrase;

pub const NAME_LENGTH: usize = 10;
pub const TABLE_LENGTH: usize = 10;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Score {
    pub name: String,
    pub points: u64,
    /// Its id.
    pub ship: String,
    pub difficulty: String,
    /// The stage on which the run ended, from 1.
    pub stage: usize,
    pub cleared: bool,
    pub continues: u32,
    pub assisted: bool,
    pub date: String,
    /// The run's seed, which tells it from any other.
    pub seed: u64,
    /// The replay's name in the store.
    pub replay: Option<String>,
}

impl Score {
    fn is_on(&self, ship: &str, difficulty: &str) -> bool {
        self.ship == ship && self.difficulty == difficulty
    }

    /// Whether one credit took the run from its start to its end.
    pub fn is_clear_without_continue(&self) -> bool {
        self.cleared && self.continues == 0
    }

    pub fn is_same_run(&self, other: &Self) -> bool {
        self.seed == other.seed && self.points == other.points && self.is_on(&other.ship, &other.difficulty)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scores {
    #[serde(skip_serializing_if = "Ranking::is_usual")]
    pub ranking: Ranking,
    entries: Vec<Score>,
}

/// What puts one run above another. Points settle a tie.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ranking {
    #[default]
    Points,
    Stage,
}

impl Ranking {
    fn is_usual(&self) -> bool {
        *self == Self::Points
    }
}

impl Scores {
    /// The best of all its tables.
    pub fn first(&self) -> Option<&Score> {
        self.entries.first()
    }

    pub fn table<'a>(&'a self, ship: &str, difficulty: &str) -> impl Iterator<Item = &'a Score> {
        self.entries.iter().filter(move |score| score.is_on(ship, difficulty))
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn best(&self, ship: &str, difficulty: &str) -> u64 {
        self.table(ship, difficulty).next().map_or(0, |score| score.points)
    }

    /// Where this run stands on its table, from 0.
    pub fn place(&self, score: &Score) -> Option<usize> {
        self.table(&score.ship, &score.difficulty).position(|entry| entry.is_same_run(score))
    }

    /// Enters a run, or renames it if it is there already. Of equal scores the earlier stands higher.
    pub fn enter(&mut self, score: Score) {
        if let Some(entry) = self.entries.iter_mut().find(|entry| entry.is_same_run(&score)) {
            entry.name = score.name;
            return;
        }
        let (ship, difficulty) = (score.ship.clone(), score.difficulty.clone());
        self.entries.push(score);
        self.entries
            .sort_by_key(|entry| Reverse((if self.ranking == Ranking::Stage { entry.stage } else { 0 }, entry.points)));
        let mut places = 0;
        self.entries.retain(|entry| {
            let on_table = entry.is_on(&ship, &difficulty);
            places += usize::from(on_table);
            !on_table || places <= TABLE_LENGTH
        });
    }

    pub fn has_replay(&self, file: &str) -> bool {
        self.entries.iter().any(|score| score.replay.as_deref() == Some(file))
    }

    pub(super) fn forget_replay(&mut self, file: &str) {
        for score in &mut self.entries {
            score.replay.take_if(|replay| replay == file);
        }
    }
}

impl Document for Scores {
    const NAME: &'static str = phrase("scores");
    const VERSION: u32 = 1;

    fn merge(&mut self, imported: Self) {
        if self.is_empty() {
            self.ranking = imported.ranking;
        }
        for score in imported.entries {
            if self.place(&score).is_none() {
                self.enter(score);
            }
        }
    }
}
