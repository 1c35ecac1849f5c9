//! What the game remembers of its player: settings, score tables, progress and the list of recorded runs.
//!
//! Each is a versioned document of the store. Ships and attacks are kept by id, so a save outlives any reordering
//! or renaming of the content. Importing merges, and importing the same file twice changes nothing.

mod bindings;
mod books;
mod logbook;
mod progress;
mod scores;
mod settings;
#[cfg(test)]
mod tests;

pub use bindings::{Action, Bindings};
pub use books::BookId;
pub use logbook::{Logbook, LoggedRun, RECENT_RUNS};
pub use progress::{AttackRecord, Journey, Progress};
pub use scores::{NAME_LENGTH, Ranking, Score, Scores, TABLE_LENGTH};
pub use settings::{Quality, Settings};

use super::{Export, ImportReport, Store};
use books::{Book, Books};

/// The documents as last read, and the only way to change them.
pub struct Profile {
    pub store: Store,
    settings: Settings,
    scores: Scores,
    progress: Progress,
    books: Books,
    /// What a game that has not been played has.
    blank: Book,
    logbook: Logbook,
}

impl Profile {
    pub fn load(mut store: Store) -> Self {
        store.adopt_drafts();
        let settings = store.load::<Settings>().within_limits();
        Self {
            settings,
            scores: store.load(),
            progress: store.load(),
            books: store.load(),
            blank: Book::default(),
            logbook: store.load(),
            store,
        }
    }

    /// Takes in what other windows and tabs have saved.
    pub fn refresh(&mut self) {
        self.settings = self.store.load::<Settings>().within_limits();
        (self.scores, self.progress, self.logbook) = (self.store.load(), self.store.load(), self.store.load());
        self.books = self.store.load();
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn scores(&self, book: &BookId) -> &Scores {
        if *book == BookId::default() { &self.scores } else { &self.books.find(book).unwrap_or(&self.blank).scores }
    }

    pub fn progress(&self, book: &BookId) -> &Progress {
        if *book == BookId::default() { &self.progress } else { &self.books.find(book).unwrap_or(&self.blank).progress }
    }

    pub fn logbook(&self) -> &Logbook {
        &self.logbook
    }

    pub fn change_settings(&mut self, change: impl Fn(&mut Settings)) {
        self.settings = self.store.update::<Settings>(change).within_limits();
    }

    pub fn change_scores(&mut self, book: &BookId, change: impl Fn(&mut Scores)) {
        if *book == BookId::default() {
            self.scores = self.store.update(change);
        } else {
            self.books = self.store.update(|books: &mut Books| change(&mut books.entry(book).scores));
        }
    }

    pub fn change_progress(&mut self, book: &BookId, change: impl Fn(&mut Progress)) {
        if *book == BookId::default() {
            self.progress = self.store.update(change);
        } else {
            self.books = self.store.update(|books: &mut Books| change(&mut books.entry(book).progress));
        }
    }

    pub fn change_logbook(&mut self, change: impl Fn(&mut Logbook)) {
        self.logbook = self.store.update::<Logbook>(change);
    }

    /// Stores a run's replay and lists it, dropping the oldest that are neither kept nor on a score table.
    /// Returns the replay's name in the store.
    pub fn log_run(&mut self, run: LoggedRun, replay: &[u8]) -> Option<String> {
        let file = self.store.save_replay(&run.date, replay)?;
        let run = LoggedRun { file: file.clone(), ..run };
        self.change_logbook(|logbook| logbook.add(run.clone()));
        self.prune();
        Some(file)
    }

    /// Nothing goes unless all that could protect it has been read, and its going has been recorded.
    fn prune(&mut self) {
        // Another copy of the game may have put a run on a table since.
        (self.scores, self.books) = (self.store.load(), self.store.load());
        if !(self.store.is_settled::<Scores>()
            && self.store.is_settled::<Books>()
            && self.store.is_settled::<Logbook>())
        {
            return;
        }
        let damaged = [self.store.damaged_copies::<Scores>(), self.store.damaged_copies::<Books>()].concat();
        let tables = || self.books.books.iter().map(|book| &book.scores).chain([&self.scores]);
        let is_wanted = |file: &str| {
            tables().any(|scores| scores.has_replay(file)) || damaged.iter().any(|text| text.contains(file))
        };
        let mut dropped = Vec::new();
        self.logbook = self.store.update::<Logbook>(|logbook| dropped = logbook.drop_oldest(is_wanted));
        if self.store.is_settled::<Logbook>() {
            dropped.iter().for_each(|run| self.store.delete_replay(&run.file));
        }
    }

    pub fn delete_run(&mut self, file: &str) {
        self.store.delete_replay(file);
        self.change_logbook(|logbook| logbook.remove(file));
        self.change_scores(&BookId::default(), |scores| scores.forget_replay(file));
        if self.books.books.iter().any(|book| book.scores.has_replay(file)) {
            let forget = |books: &mut Books| books.books.iter_mut().for_each(|book| book.scores.forget_replay(file));
            self.books = self.store.update(forget);
        }
    }

    /// Merges an exported save into this one.
    pub fn import(&mut self, export: &Export) -> ImportReport {
        let mut report = ImportReport::default();
        self.store.import::<Settings>(export, &mut report);
        self.store.import::<Scores>(export, &mut report);
        self.store.import::<Progress>(export, &mut report);
        self.store.import::<Books>(export, &mut report);
        self.store.import::<Logbook>(export, &mut report);
        self.store.import_files(export, &mut report);
        self.refresh();
        report
    }
}
