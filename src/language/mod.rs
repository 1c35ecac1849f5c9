//! The language service: faults, completion, hover, definitions, renaming and an outline, for `squall lsp` and for
//! the browser's editor.
//!
//! It keeps no list of the language's words or rules. Every answer comes from compiling the text as it stands, sound
//! or not, and reading what the compiler took each name to mean.

mod complete;
mod faults;
mod hover;
mod names;
mod outline;
mod place;
mod question;
mod roots;
#[cfg(test)]
mod tests;

pub use complete::{Completion, CompletionKind};
pub use faults::Fault;
pub use outline::Heading;
pub use place::{Place, Position};
pub use question::Question;

use crate::content::index::Mention;
use crate::content::{Analysis, Source, Tree, decode};

/// Answers questions about a set of files as they are at one moment. A file goes by its key in the tree.
pub struct Service {
    files: Tree,
    /// Every file that there is, for finding what imports another and for completing paths.
    keys: Vec<String>,
}

impl Service {
    /// Over the files that a tree holds.
    pub fn new(files: &Tree) -> Self {
        Self::with_keys(files, files.files().into_keys().collect())
    }

    /// Over a tree that reads its files when they are asked for.
    pub fn with_keys(files: &Tree, keys: Vec<String>) -> Self {
        Self { files: files.clone().labelled(""), keys }
    }

    fn text(&self, key: &str) -> Option<String> {
        decode(&self.files.read(key).ok()?).ok()
    }

    /// Compiles a file as a part of the game or the stage that uses it, where it sees their looks, tags and signals.
    fn analyse(&self, files: &Tree, key: &str) -> Option<Analysis> {
        // The other stages of a game give it nothing, and are most of the work. The game's own file asks after all.
        let users = self.users(key);
        let in_context = match &users.roots[0] {
            root if root == key => None,
            root => Analysis::of_part(files, root, &users.all).ok().filter(|found| source(found, key).is_some()),
        };
        in_context.or_else(|| Analysis::of(files, key).ok())
    }
}

fn source<'a>(analysis: &'a Analysis, key: &str) -> Option<&'a Source> {
    analysis.sources().files.iter().find(|source| source.key == key)
}

/// What is written at a position, or ends there.
fn mention_at(analysis: &Analysis, key: &str, position: Position) -> Option<Mention> {
    let source = source(analysis, key)?;
    let at = source.span.start + position.offset(&source.text) as u32;
    let touching = analysis.index().mentions.iter().filter(|mention| mention.span.touches(at));
    touching.max_by_key(|mention| mention.span.start).copied()
}

fn is_script(key: &str) -> bool {
    key.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("ron"))
}
