//! Text in, a checked and immutable program out. It takes named strings, never paths.

pub mod builtin;
pub mod bulletml;
mod compile;
mod diagnostic;
pub mod formula;
pub mod limits;
mod load;
mod outline;
pub mod program;
mod rules;
mod source;
mod syntax;
#[cfg(test)]
mod tests;
#[rustfmt::skip] // A table, which reads best with a field to a line.
pub mod vocabulary;

use std::sync::Arc;

pub use diagnostic::{Diagnostic, Diagnostics, Severity};
pub use load::{Bundle, Reader};
pub use program::{Color, Difficulty, Level, Mark, MarkKind};
pub use rules::{BombArea, Looks, Mount, Rules, Scoring, Ship, ShotLook, ShotMotion, check_table};
pub use source::{Span, decode};

use program::Program;

/// A pattern, a stage or the whole campaign, compiled and checked. Cloning it is cheap.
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
        load::file(name, bytes, read).map(|program| Self(Arc::new(program)))
    }

    /// The game's own stages, in order.
    pub fn campaign() -> Self {
        Self(Arc::new(load::campaign().unwrap_or_else(|faults| panic!("the built-in campaign is broken:\n{faults}"))))
    }

    /// Compiles a built-in file, named by its path under `levels/`.
    pub(crate) fn builtin(path: &str) -> Result<Self, Diagnostics> {
        let folder = path.rfind('/').map_or("", |slash| &path[..=slash]);
        let mut read = |name: &str| builtin::read(&format!("{folder}{name}"));
        let bytes = builtin::read(path).map_err(|cause| Diagnostic::about_file(path, cause))?;
        Self::load(path, &bytes, &mut read)
    }

    /// Compiles stored text, taking nothing from this build, so that later tuning cannot change it.
    pub(crate) fn from_bundle(bundle: &Bundle) -> Result<Self, Diagnostics> {
        load::bundle(bundle).map(|program| Self(Arc::new(program)))
    }

    /// All the text that this was compiled from, with the tables of looks and ships.
    pub(crate) fn bundle(&self) -> Bundle {
        Bundle::of(&self.0)
    }

    pub(crate) fn program(&self) -> &Program {
        &self.0
    }

    pub(crate) fn levels(&self) -> &[Level] {
        &self.0.levels
    }

    pub(crate) fn looks(&self) -> &Looks {
        &self.0.looks
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.0.rules
    }

    pub(crate) fn ships(&self) -> &[Ship] {
        &self.0.rules.ships
    }

    /// A diagnostic that points at a place in this content's text.
    pub(crate) fn diagnose(&self, severity: Severity, span: Span, message: &str, help: &str) -> Diagnostic {
        Diagnostic::new(&self.0.sources, severity, span, message.into(), help.into())
    }
}
