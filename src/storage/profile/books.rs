//! The scores and progress of each game, mode and edition. The built-in game's first mode keeps its progress and its
//! first edition's scores in documents of their own, as the first release did. All the others share this one.

use serde::{Deserialize, Serialize};

use super::{Progress, Scores};
use crate::storage::Document;
use crate::translation::phrase;

/// Whose records are meant. The default is the built-in game's first mode.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct BookId {
    /// The id of an author's game. The built-in one has none, so no other can pass for it.
    pub game: Option<String>,
    pub mode: String,
    /// For the scores of an edition after the first. Progress is shared by them all, and is kept with the first's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edition: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Book {
    id: BookId,
    pub scores: Scores,
    pub progress: Progress,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Books {
    pub books: Vec<Book>,
}

impl Books {
    pub fn find(&self, id: &BookId) -> Option<&Book> {
        self.books.iter().find(|book| book.id == *id)
    }

    pub fn entry(&mut self, id: &BookId) -> &mut Book {
        let index = self.books.iter().position(|book| book.id == *id).unwrap_or_else(|| {
            self.books.push(Book { id: id.clone(), ..Book::default() });
            self.books.len() - 1
        });
        &mut self.books[index]
    }
}

impl Document for Books {
    const NAME: &'static str = phrase("records");
    /// Version 2 added editions, which a reader of version 1 would mix up.
    const VERSION: u32 = 2;

    fn merge(&mut self, imported: Self) {
        for theirs in imported.books {
            let ours = self.entry(&theirs.id);
            ours.scores.merge(theirs.scores);
            ours.progress.merge(theirs.progress);
        }
    }
}
