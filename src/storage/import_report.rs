//! What an import brought and what it did not, as sentences for the player.

use std::collections::BTreeMap;
use std::fmt;

use crate::translation::tr;

#[derive(Clone, Copy, Debug)]
pub(super) enum Kind {
    Replay,
    Project,
}

impl Kind {
    fn counted(self, count: usize) -> String {
        match (self, count) {
            (Self::Replay, 1) => tr!("a replay").into(),
            (Self::Replay, _) => tr!("{count} replays", count),
            (Self::Project, 1) => tr!("a project").into(),
            (Self::Project, _) => tr!("{count} projects", count),
        }
    }

    fn numbered(self, count: usize) -> String {
        match (self, count) {
            (Self::Replay, 1) => tr!("1 replay").into(),
            (Self::Project, 1) => tr!("1 project").into(),
            _ => self.counted(count),
        }
    }

    fn counted_as_new(self, count: usize) -> String {
        match (self, count) {
            (Self::Replay, 1) => tr!("1 new replay").into(),
            (Self::Replay, _) => tr!("{count} new replays", count),
            (Self::Project, 1) => tr!("1 new project").into(),
            (Self::Project, _) => tr!("{count} new projects", count),
        }
    }
}

/// As "a, b and c". `None` if there are none.
fn listed(things: &[String]) -> Option<String> {
    let (last, others) = things.split_last()?;
    let others = others.join(tr!(in "between the items of a list", ", "));
    Some(if others.is_empty() { last.clone() } else { tr!("{others} and {last}", others, last) })
}

#[derive(Clone, Debug, Default)]
pub struct ImportReport {
    documents: Vec<String>,
    /// How many new ones of each kind.
    files: Vec<(Kind, usize)>,
    /// Each a whole sentence.
    troubles: Vec<String>,
}

impl ImportReport {
    /// What to say instead if a browser, which stores files later, refuses them.
    pub fn if_files_are_refused(&self) -> Self {
        let mut report = Self { files: Vec::new(), ..self.clone() };
        if let Some(files) = listed(&Vec::from_iter(self.files.iter().map(|&(kind, count)| kind.numbered(count)))) {
            report.not_stored(&files);
        }
        report
    }

    pub(super) fn stored(&mut self, what: &str) {
        self.documents.push(what.into());
    }

    /// Takes, for each file of a kind, whether it was new or why it was refused.
    pub(super) fn files(&mut self, kind: Kind, outcomes: Vec<Result<bool, String>>) {
        let added = outcomes.iter().filter(|outcome| **outcome == Ok(true)).count();
        if added > 0 {
            self.files.push((kind, added));
        }
        let mut refused = BTreeMap::<String, usize>::new();
        outcomes.into_iter().filter_map(Result::err).for_each(|cause| *refused.entry(cause).or_default() += 1);
        for (cause, count) in refused {
            self.left_out(&kind.counted(count), &cause);
        }
    }

    pub(super) fn left_out(&mut self, what: &str, cause: &str) {
        self.troubles.push(tr!("Could not import {what}: {cause}.", what, cause));
    }

    /// It is in use, but could not be written.
    pub(super) fn not_stored(&mut self, what: &str) {
        self.troubles.push(tr!("The imported {what} could not be saved, and will last only until you quit.", what));
    }
}

impl fmt::Display for ImportReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let files = self.files.iter().map(|&(kind, count)| kind.counted_as_new(count));
        f.write_str(&match listed(&Vec::from_iter(self.documents.iter().cloned().chain(files))) {
            Some(what) => tr!("Imported {what}.", what),
            None if self.troubles.is_empty() => tr!("That save has nothing new.").into(),
            None => tr!("Nothing was stored.").into(),
        })?;
        self.troubles.iter().try_for_each(|trouble| write!(f, " {trouble}"))
    }
}
