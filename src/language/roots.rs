//! Finds the outermost files that use a file: the game or the stage that it is a part of.

use std::collections::BTreeSet;

use super::{Service, is_script};
use crate::content::syntax::{self, Node, Value};
use crate::content::tree::{GAME_FILE, resolve};

/// More roots than this are not each compiled at a keystroke.
const MOST_ROOTS: usize = 64;

/// The files that lead to one, and itself.
pub(super) struct Users {
    pub roots: Vec<String>,
    pub all: BTreeSet<String>,
}

impl Service {
    /// The files that lead to `key` and that nothing leads to, a game first. A file that nothing uses is its own.
    pub fn roots(&self, key: &str) -> Vec<String> {
        self.users(key).roots
    }

    pub(super) fn users(&self, key: &str) -> Users {
        let scripts = self.keys.iter().filter(|key| is_script(key));
        let scripts = Vec::from_iter(scripts.filter_map(|key| Some((key.as_str(), self.text(key)?))));
        let (mut roots, mut pending, mut seen) = (Vec::new(), vec![key], BTreeSet::from([key]));
        while let Some(used) = pending.pop() {
            // Few files so much as mention the name, and only those are worth parsing.
            let name = used.rsplit(['/', ':']).next().unwrap_or(used);
            let uses = |(user, text): &&(&str, String)| {
                *user != used && text.contains(name) && names(&syntax::parse(text), user, used)
            };
            let users = Vec::from_iter(scripts.iter().filter(uses).map(|(user, _)| *user));
            if users.is_empty() {
                roots.push(used.to_owned());
            }
            pending.extend(users.into_iter().filter(|user| seen.insert(user)));
        }
        roots.sort_by(|a, b| (a != GAME_FILE, a).cmp(&(b != GAME_FILE, b)));
        roots.truncate(MOST_ROOTS);
        // Imports that go round in a circle have no outermost file.
        let roots = if roots.is_empty() { vec![key.into()] } else { roots };
        Users { roots, all: seen.into_iter().map(String::from).collect() }
    }
}

/// Whether any text in a part of the file `from` is a path to `key`.
fn names(node: &Node, from: &str, key: &str) -> bool {
    match &node.value {
        Value::Text(path) => is_script(path) && resolve(from, path).is_ok_and(|found| found == key),
        Value::List(items) => items.iter().any(|item| names(item, from, key)),
        _ => node.entries().iter().any(|entry| names(&entry.value, from, key)),
    }
}
