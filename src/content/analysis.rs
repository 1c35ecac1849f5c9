//! What the compiler makes of a file whether or not it is sound, for the language service.

use std::collections::BTreeSet;

use super::diagnostic::{Choices, Diagnostic, Diagnostics};
use super::index::Index;
use super::program::Program;
use super::source::Sources;
use super::tree::Tree;
use super::{Content, load, warnings};

pub struct Analysis {
    /// It may have stand-ins for faulty parts, so it is never run.
    pub(super) program: Program,
    pub faults: Vec<Diagnostic>,
    /// What could stand where the text has the cursor.
    pub choices: Vec<Choices>,
}

impl Analysis {
    /// Of a file and all that it imports. It fails only if there is no text to read.
    pub fn of(tree: &Tree, key: &str) -> Result<Self, Diagnostics> {
        load::analyse(tree, key, &|_| true)
    }

    /// The same, but of a game only the stages that are among `keys`. Its names are true, and its faults may not be.
    pub fn of_part(tree: &Tree, key: &str, keys: &BTreeSet<String>) -> Result<Self, Diagnostics> {
        load::analyse(tree, key, &|stage| keys.contains(stage))
    }

    pub fn index(&self) -> &Index {
        &self.program.index
    }

    pub fn sources(&self) -> &Sources {
        &self.program.sources
    }

    /// The content, if it can be played, or else its faults.
    pub fn into_content(self) -> Result<Content, Vec<Diagnostic>> {
        let is_playable = self.faults.is_empty() && !self.program.levels.is_empty();
        if is_playable { Ok(Content(self.program.into())) } else { Err(self.faults) }
    }

    /// The warnings of those that have no fault, but for any that another answers.
    pub fn warnings_among(analyses: &[Self]) -> Vec<Diagnostic> {
        let sound = analyses.iter().filter(|analysis| analysis.faults.is_empty());
        warnings::among(&Vec::from_iter(sound.map(|analysis| &analysis.program))).concat()
    }
}
