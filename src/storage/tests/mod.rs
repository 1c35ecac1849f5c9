//! Storage under every kind of trouble: nothing that was stored is lost, and the player is told.

mod exporting;
mod faults;
mod processes;

use std::collections::BTreeSet;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::folder::Folder;
use super::{Document, Store};

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Scores {
    points: BTreeSet<u32>,
}

impl Document for Scores {
    const NAME: &'static str = "scores";
    const VERSION: u32 = 1;

    fn merge(&mut self, imported: Self) {
        self.points.extend(imported.points);
    }
}

/// The same document as a later release would write it.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
struct FutureScores {
    medals: Vec<String>,
}

impl Document for FutureScores {
    const NAME: &'static str = "scores";
    const VERSION: u32 = 2;
}

fn store_in(folder: &Path) -> Store {
    Store::on(Folder::new(folder.to_owned()))
}

fn add(store: &mut Store, score: u32) {
    store.update(|scores: &mut Scores| {
        scores.points.insert(score);
    });
}

fn points(store: &mut Store) -> Vec<u32> {
    store.load::<Scores>().points.into_iter().collect()
}

/// All that the player is told, as one text.
fn told(store: &mut Store) -> String {
    store.take_notices().iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
}
