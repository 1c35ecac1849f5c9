//! What the workshop knows of a project beyond its files.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::key;
use crate::storage::Store;
use crate::storage::document::without_byte_order_mark;
use crate::translation::tr;

pub const MANIFEST: &str = "workshop.json";
pub const VERSION: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Manifest {
    pub version: u32,
    pub title: String,
    pub main: String,
    /// When a file last changed, in milliseconds from 1970. It also tells one tab that another has been here.
    pub saved: u64,
    pub staging: Value,
    /// The name and the time of the first release's draft that it was made from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub draft: Option<(String, u64)>,
}

impl Store {
    /// A damaged manifest counts as none, since the files matter more. A newer one is a refusal.
    pub(super) fn manifest(&self, id: &str) -> Result<Option<Manifest>, String> {
        let bytes = key(&format!("{id}/{MANIFEST}")).and_then(|key| self.medium.read(&key).ok()?).unwrap_or_default();
        let json: Value = serde_json::from_slice(without_byte_order_mark(&bytes)).unwrap_or_default();
        if json["version"].as_u64().is_some_and(|version| version > VERSION.into()) {
            return Err(tr!("{name} was saved by a newer Squall. Update the game to open it.", name = id));
        }
        Ok(serde_json::from_value(json).ok())
    }
}
