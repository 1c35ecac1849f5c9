//! The scripts or the bullet kinds that have been asked for, each with a name of its own.

use std::collections::{BTreeMap, BTreeSet};

/// The state of a thread as it enters a script. An action is written once for each that it can tell apart.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    /// For each memory: whether the caller passes it in.
    pub remembers: [bool; 2],
    pub lag: u32,
}

#[derive(Default)]
pub struct Declarations<K> {
    names: BTreeMap<K, String>,
    taken: BTreeSet<String>,
    /// The last suffix tried for each wish.
    suffixes: BTreeMap<String, usize>,
    /// In the order in which they were asked for.
    keys: Vec<K>,
    written: usize,
}

impl<K: Copy + Ord> Declarations<K> {
    /// The name for `key`: the one wished for, with a number after it if another has that.
    pub fn name(&mut self, key: K, wish: &str) -> &str {
        self.names.entry(key).or_insert_with(|| {
            self.keys.push(key);
            let suffix = self.suffixes.entry(wish.into()).or_insert(1);
            let mut name = wish.to_owned();
            while !self.taken.insert(name.clone()) {
                *suffix += 1;
                name = format!("{wish}_{suffix}");
            }
            name
        })
    }

    pub fn next_unwritten(&mut self) -> Option<(String, K)> {
        let key = *self.keys.get(self.written)?;
        self.written += 1;
        Some((self.names[&key].clone(), key))
    }

    pub fn written(&self) -> usize {
        self.written
    }
}
