//! What a `Game` says beyond its rules and levels: all that its menus and its ending show.

use super::{Ship, Span};

#[derive(Debug, Default)]
pub struct Game {
    /// What its scores and progress go by. It is the name, unless the file gives another.
    pub id: String,
    pub name: String,
    pub subtitle: String,
    /// From 1. Each has its own score tables.
    pub edition: u32,
    /// The key of its source.
    pub file: String,
    pub title: TitleScreen,
    /// There is at least one.
    pub modes: Vec<Mode>,
    /// The index of the mode whose stages are the program's levels.
    pub mode: usize,
    /// That of the mode.
    pub ending: Ending,
    /// The music room's. With none there is no such room.
    pub tracks: Vec<Track>,
    /// Each role, and who filled it.
    pub credits: Vec<(String, String)>,
    pub languages: Vec<Language>,
}

/// A translation of the game.
#[derive(Debug)]
pub struct Language {
    /// Such as `ja` or `pt-BR`.
    pub tag: String,
    /// The key of its catalogue, and the path that names it.
    pub file: String,
    pub span: Span,
}

/// It names its looks and its tune, as the ending does.
#[derive(Debug, Default)]
pub struct TitleScreen {
    /// Without one, the game's name is shown.
    pub logo: Option<String>,
    pub backdrop: String,
    pub tune: String,
}

/// One row of the title's menu or of its extras, which starts a run.
#[derive(Debug, Default)]
pub struct Mode {
    /// What its scores go by.
    pub id: String,
    pub name: String,
    pub about: String,
    pub is_in_extras: bool,
    /// The index of the earlier mode that must first be cleared with no continue.
    pub opened_by: Option<usize>,
    /// Whether each stage is cut down to its last boss.
    pub is_bosses_only: bool,
}

#[derive(Debug, Default)]
pub struct Ending {
    pub tune: String,
    /// It may have none.
    pub slides: Vec<Slide>,
}

#[derive(Clone, Debug)]
pub struct Slide {
    pub backdrop: String,
    pub text: String,
    pub portrait: Option<String>,
    /// The id of the only ship that it shows for.
    pub ship: Option<String>,
    /// Whether it shows only after a run with a continue, or only after one without.
    pub continued: Option<bool>,
}

impl Slide {
    pub fn suits(&self, ship: &Ship, has_continued: bool) -> bool {
        self.ship.as_ref().is_none_or(|id| ship.has_id(id)) && self.continued.is_none_or(|only| only == has_continued)
    }
}

#[derive(Debug)]
pub struct Track {
    pub tune: String,
    pub title: String,
    pub about: String,
    pub backdrop: String,
    pub portrait: Option<String>,
}
