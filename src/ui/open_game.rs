//! The game whose menus are showing: the built-in one, or an author's.

use super::wording::first_fault;
use crate::content::game::Mode;
use crate::content::{Content, Game};
use crate::storage::profile::BookId;
use crate::translation::{tr, translated};

/// How a game came to be open.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    BuiltIn,
    /// It lies beside the program, and starts in place of the built-in one.
    Bundled,
    /// The project with this id.
    Kept(String),
    /// From a file or a folder that is not among the projects.
    Loose,
    /// Not for keeping: the workshop's project, or only the rules that an unfinished run carried.
    Passing,
}

#[derive(Clone)]
pub struct OpenGame {
    /// In the mode last chosen.
    content: Content,
    pub source: Source,
    /// The one whose score tables are in use: the game's own, unless an earlier one's are on show or being played for.
    pub edition: u32,
}

impl OpenGame {
    /// `None` for a pattern or a stage alone.
    pub fn new(content: &Content, source: Source) -> Option<Self> {
        content.game().map(|game| Self { content: content.clone(), source, edition: game.edition })
    }

    pub fn content(&self) -> &Content {
        &self.content
    }

    pub fn info(&self) -> &Game {
        self.content.game().expect("only a game can be opened")
    }

    pub fn mode(&self) -> &Mode {
        &self.info().modes[self.info().mode]
    }

    pub fn set_mode(&mut self, mode: usize) -> Result<(), String> {
        self.content = self.content.in_mode(mode).map_err(|faults| first_fault(&faults))?;
        self.edition = self.info().edition;
        Ok(())
    }

    pub fn is_built_in(&self) -> bool {
        self.source == Source::BuiltIn
    }

    /// Whether its title is the one that the program starts on, and so cannot be left.
    pub fn is_home(&self) -> bool {
        matches!(self.source, Source::BuiltIn | Source::Bundled)
    }

    /// What its saves go by. The built-in game's go by none.
    pub fn id(&self) -> Option<String> {
        (!self.is_built_in()).then(|| self.info().id.clone())
    }

    /// Whether its lists show what was played in the game with this id. The built-in game's show everything.
    pub fn lists(&self, id: &Option<String>) -> bool {
        self.is_built_in() || self.id() == *id
    }

    /// Where a mode's progress is kept, whatever the edition.
    pub fn book_of(&self, mode: usize) -> BookId {
        match self.id() {
            None if mode == 0 => BookId::default(),
            game => BookId { game, mode: self.info().modes[mode].id.clone(), edition: None },
        }
    }

    pub fn progress_book(&self) -> BookId {
        self.book_of(self.info().mode)
    }

    pub fn score_book(&self) -> BookId {
        self.score_book_of(self.edition)
    }

    pub fn score_book_of(&self, edition: u32) -> BookId {
        BookId { edition: (edition > 1).then_some(edition), ..self.progress_book() }
    }

    /// Puts in use the tables that a run through this content is entered in.
    pub fn play_for(&mut self, content: &Content) {
        self.edition = content.game().map_or(1, |game| game.edition);
    }

    /// What a run through all its stages is called in a list.
    pub fn campaign_name(&self) -> String {
        let (game, mode) = (translated(&self.info().name), translated(&self.mode().name));
        match (self.is_built_in(), self.info().mode) {
            (true, 0) => tr!("Campaign").into(),
            (true, _) => mode.into(),
            (false, 0) => game.into(),
            (false, _) => format!("{game}: {mode}"),
        }
    }
}
