//! Content as a replay carries it: every text that decides the run, and no picture or sound.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::program::Program;
use super::tree::Tree;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredContent {
    /// The keys in `files` of the levels, in the order of play, after that of their `Game` if they have one.
    pub levels: Vec<String>,
    /// Which of that game's modes was played.
    #[serde(default)]
    pub mode: usize,
    pub looks: String,
    pub rules: String,
    /// Written last, or long files would put the two above out of reach of a challenge link's primer.
    pub files: BTreeMap<String, String>,
}

impl StoredContent {
    pub(super) fn of(program: &Program) -> Self {
        let game = program.game.iter().map(|game| &game.file);
        Self {
            levels: game.chain(program.levels.iter().map(|level| &level.file)).cloned().collect(),
            mode: program.game.as_ref().map_or(0, |game| game.mode),
            files: program.sources.files.iter().map(|file| (file.key.clone(), file.text.clone())).collect(),
            looks: program.looks.text.clone(),
            rules: program.rules.text.clone(),
        }
    }

    pub(super) fn tree(&self) -> Tree {
        Tree::pinning(self.files.iter().map(|(key, text)| (key.clone(), text.clone().into())).collect())
    }
}
