//! Text in, a checked and immutable program out. It reads a [`Tree`] of named bytes, never a disk.

mod analysis;
pub mod builtin;
pub mod bulletml;
pub mod catalogue;
mod color;
mod compile;
pub mod data;
mod diagnostic;
pub mod formula;
pub mod game;
pub mod index;
pub mod inflate;
pub mod limits;
pub mod link_text;
mod load;
pub mod media;
pub mod program;
mod rules;
mod rules_version;
mod source;
mod stored;
pub mod syntax;
#[cfg(test)]
mod tests;
pub mod tree;
mod tuning;
#[rustfmt::skip] // A table, which reads best with a field to a line.
pub mod vocabulary;
pub mod warnings;

use std::sync::Arc;

pub use analysis::Analysis;
pub use color::Color;
pub use diagnostic::{CURSOR, Choices, Diagnostic, Diagnostics, Severity, printable};
pub use game::Game;
pub use load::Reader;
pub use program::{Difficulty, Level, Mark, MarkKind};
pub use rules::{BombArea, Looks, Mount, Rules, Scoring, Ship, ShotLook, ShotMotion, check_table};
pub use rules_version::{Quirk, RulesVersion};
pub use source::{Source, Span, decode};
pub use stored::StoredContent;
pub use tree::Tree;
pub use tuning::{MOST_DRONES, Tuning};

use program::Program;

/// A pattern, a stage or a whole game, compiled and checked. Cloning it is cheap.
#[derive(Clone, Debug)]
pub struct Content(Arc<Program>);

impl Content {
    /// Compiles the text of one file. It may import from the built-in library only.
    pub fn parse(name: &str, text: &str) -> Result<Self, Diagnostics> {
        Self::load(name, text.as_bytes(), &mut |_| Err("only the built-in library can be imported here".into()))
    }

    /// Compiles a file and what it imports.
    ///
    /// `read` is given each import's path from the folder of `name`, with `/` between its parts and no `..`.
    /// It returns the file's bytes, or why it cannot.
    pub fn load(name: &str, bytes: &[u8], read: Reader<'_>) -> Result<Self, Diagnostics> {
        load::asking(name, bytes, read).map(|program| Self(Arc::new(program)))
    }

    /// The game's own stages, in order.
    pub fn campaign() -> Self {
        let game = Self::open(&builtin::tree("campaign"), tree::GAME_FILE);
        game.unwrap_or_else(|faults| panic!("the built-in campaign is broken:\n{faults}"))
    }

    /// Compiles a file of a tree, and what it imports.
    pub(crate) fn open(tree: &Tree, key: &str) -> Result<Self, Diagnostics> {
        load::files(tree, &[key.into()], 0).map(|program| Self(Arc::new(program)))
    }

    /// The same game, with the stages and the rules of one of [`Game::modes`].
    pub(crate) fn in_mode(&self, mode: usize) -> Result<Self, Diagnostics> {
        match self.game().filter(|game| game.mode != mode) {
            Some(game) => {
                load::files(self.tree(), std::slice::from_ref(&game.file), mode).map(|program| Self(Arc::new(program)))
            }
            None => Ok(self.clone()),
        }
    }

    /// Each mode that is no boss rush, since that has only what its stages have; or this, if there is no other.
    pub(crate) fn whole_modes(&self) -> Result<Vec<Self>, Diagnostics> {
        let modes = self.game().into_iter().flat_map(|game| game.modes.iter().enumerate());
        let whole = modes.filter(|(_, mode)| !mode.is_bosses_only).map(|(index, _)| self.in_mode(index));
        whole.collect::<Result<Vec<_>, _>>().map(|whole| if whole.is_empty() { vec![self.clone()] } else { whole })
    }

    /// Each pattern of a game's own, to be played alone with that game's ships and looks; or this, if it is a pattern.
    pub(crate) fn patterns(&self) -> Result<Vec<Self>, Diagnostics> {
        let Some(game) = self.game() else { return Ok(Vec::from_iter(Some(self.clone()).filter(Self::is_pattern))) };
        let keys = self.0.sources.files.iter().map(|source| &source.key);
        let mut patterns = Vec::new();
        for key in keys.filter(|key| **key != game.file && !key.starts_with(tree::BUILT_IN)) {
            let alone = Self(Arc::new(load::files(self.tree(), &[game.file.clone(), key.clone()], game.mode)?));
            patterns.extend(Some(alone).filter(Self::is_pattern));
        }
        Ok(patterns)
    }

    fn is_pattern(&self) -> bool {
        self.levels().iter().all(|level| !level.is_stage && !level.is_library)
    }

    /// Compiles a built-in file, named by its path under `levels/`.
    pub(crate) fn builtin(path: &str) -> Result<Self, Diagnostics> {
        let (folder, key) = path.rsplit_once('/').unwrap_or_default();
        Self::open(&builtin::tree(folder).labelled(&format!("{folder}/")), key)
    }

    /// Compiles stored text, taking nothing from this build, so that later tuning cannot change it.
    pub(crate) fn from_stored(stored: &StoredContent, version: RulesVersion) -> Result<Self, Diagnostics> {
        load::stored(stored).map(|program| Self(Arc::new(Program { version, ..program })))
    }

    /// The same stages and tables, with one more stage after them. All that was compiled before keeps its place.
    pub(crate) fn followed_by(&self, key: &str, text: &str) -> Result<Self, Diagnostics> {
        let mut stored = self.stored();
        stored.levels.push(key.into());
        stored.files.insert(key.into(), text.into());
        Self::from_stored(&stored, self.0.version)
    }

    /// The text of the file that a level is in.
    pub(crate) fn text_of_level(&self, level: usize) -> Option<&str> {
        Some(&self.0.sources.holding(self.levels().get(level)?.span).text)
    }

    /// The same rules, with the pictures and sounds of `tree`.
    pub(crate) fn with_media_of(&self, tree: &Tree) -> Self {
        let dressed = load::stored(&self.stored()).map(|program| Program {
            version: self.0.version,
            tree: tree.clone(),
            ..program
        });
        dressed.map_or_else(|_| self.clone(), |program| Self(Arc::new(program)))
    }

    /// All the text that this was compiled from, with the tables of looks and ships.
    pub(crate) fn stored(&self) -> StoredContent {
        StoredContent::of(&self.0)
    }

    /// What it was compiled from, and where its pictures and sounds are. A replay's has none of those.
    pub(crate) fn tree(&self) -> &Tree {
        &self.0.tree
    }

    pub(crate) fn program(&self) -> &Program {
        &self.0
    }

    pub(crate) fn rules_version(&self) -> RulesVersion {
        self.0.version
    }

    /// `None` for a pattern or a stage alone.
    pub(crate) fn game(&self) -> Option<&Game> {
        self.0.game.as_ref()
    }

    pub(crate) fn levels(&self) -> &[Level] {
        &self.0.levels
    }

    pub(crate) fn looks(&self) -> &Looks {
        &self.0.looks
    }

    pub(crate) fn media(&self) -> &media::Media {
        &self.0.media
    }

    /// Whether the two are clones of one compiling.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.0.rules
    }

    pub(crate) fn ships(&self) -> &[Ship] {
        &self.0.rules.ships
    }

    /// What compiled, and is still unlikely to be meant.
    pub(crate) fn warnings(&self) -> Vec<Diagnostic> {
        warnings::among(&[&self.0]).concat()
    }

    /// The warnings of each, but for those that another answers, as by sending a signal to a file that it imports.
    pub(crate) fn warnings_among(contents: &[Self]) -> Vec<Vec<Diagnostic>> {
        warnings::among(&Vec::from_iter(contents.iter().map(Self::program)))
    }

    /// What is wrong with a picture or a sound, at the path that names it.
    pub(crate) fn diagnose_file(&self, severity: Severity, span: Span, key: &str, cause: &str) -> Diagnostic {
        let opening = if severity == Severity::Error { "cannot use" } else { "in" };
        self.diagnose(severity, span, &format!("{opening} `{}`: {cause}", diagnostic::shorten(key)), "")
    }

    /// A diagnostic that points at a place in this content's text.
    pub(crate) fn diagnose(&self, severity: Severity, span: Span, message: &str, help: &str) -> Diagnostic {
        Diagnostic::new(&self.0.sources, severity, span, message.into(), help.into())
    }
}
