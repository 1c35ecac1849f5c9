//! The list of recorded runs, so that the replay menu need not open every file.
//!
//! Every run is recorded, so old ones must go. Only those listed here ever do: a replay that the player put in the
//! folder is never touched.

use serde::{Deserialize, Serialize};

use crate::storage::Document;
use crate::translation::phrase;

/// How many runs stay, beside those kept or on a score table.
pub const RECENT_RUNS: usize = 20;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LoggedRun {
    /// The replay's name in the store.
    pub file: String,
    pub date: String,
    /// What was played: a stage, an attack or a file.
    pub title: String,
    /// The id of the author's game that it was played in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<String>,
    /// That game's edition, if it is after the first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edition: Option<u32>,
    pub ship: String,
    pub difficulty: String,
    pub points: u64,
    pub ticks: u64,
    /// "Practice", "Assisted" and the like; empty for a plain run.
    pub label: String,
    pub kept: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Logbook {
    /// Newest first.
    runs: Vec<LoggedRun>,
}

impl Logbook {
    pub fn runs(&self) -> &[LoggedRun] {
        &self.runs
    }

    pub fn set_kept(&mut self, file: &str, kept: bool) {
        self.runs.iter_mut().filter(|run| run.file == file).for_each(|run| run.kept = kept);
    }

    pub(super) fn add(&mut self, run: LoggedRun) {
        if !self.has(&run.file) {
            self.runs.insert(0, run);
        }
    }

    pub(super) fn remove(&mut self, file: &str) {
        self.runs.retain(|run| run.file != file);
    }

    /// Unlists and returns the runs past the most recent, but for those kept or `wanted`.
    pub(super) fn drop_oldest(&mut self, wanted: impl Fn(&str) -> bool) -> Vec<LoggedRun> {
        let mut passing = 0;
        let too_old = |run: &mut LoggedRun| {
            let may_go = !run.kept && !wanted(&run.file);
            passing += usize::from(may_go);
            may_go && passing > RECENT_RUNS
        };
        self.runs.extract_if(.., too_old).collect()
    }

    fn has(&self, file: &str) -> bool {
        self.runs.iter().any(|run| run.file == file)
    }
}

impl Document for Logbook {
    const NAME: &'static str = phrase("logbook");
    const VERSION: u32 = 1;

    fn merge(&mut self, imported: Self) {
        for run in imported.runs {
            if !self.has(&run.file) {
                self.runs.push(run);
            } else if run.kept {
                self.set_kept(&run.file, true);
            }
        }
        self.runs.sort_by(|a, b| b.date.cmp(&a.date));
    }
}
