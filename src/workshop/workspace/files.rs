//! What each file of a project is, by its name, and its text.

use serde::Serialize;

use crate::content::tree::Bytes;
use crate::content::{self, Diagnostics, Tree, bulletml};
use crate::storage::projects::flaw_in_path;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum FileKind {
    Script,
    Text,
    /// SVG: text that is also a picture.
    Drawing,
    Picture,
    Sound,
    Other,
}

impl FileKind {
    pub fn of(path: &str) -> Self {
        match &*path.rsplit_once('.').unwrap_or_default().1.to_ascii_lowercase() {
            "ron" => Self::Script,
            "xml" | "txt" | "md" | "po" => Self::Text,
            "svg" => Self::Drawing,
            "png" => Self::Picture,
            "ogg" | "oga" | "wav" => Self::Sound,
            _ => Self::Other,
        }
    }

    pub fn is_text(self) -> bool {
        matches!(self, Self::Script | Self::Text | Self::Drawing)
    }
}

/// The text that the compiler's lines and columns count in. What is not text shows as well as it can.
pub fn text_of(bytes: &[u8]) -> String {
    content::decode(bytes).unwrap_or_else(|_| String::from_utf8_lossy(bytes).into())
}

pub fn name_of(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

pub fn stem_of(path: &str) -> &str {
    path.rsplit_once('.').map_or(path, |(stem, _)| stem)
}

/// The path and the bytes of the RON that a BulletML file becomes, or `None` for any other file.
pub fn converted(path: &str, bytes: &[u8]) -> Result<Option<(String, Bytes)>, Diagnostics> {
    if FileKind::of(path) == FileKind::Drawing || !bulletml::recognises(bytes) {
        return Ok(None);
    }
    let ron = bulletml::import(path, &bulletml::decode(path, bytes)?)?;
    Ok(Some((format!("{}.ron", stem_of(path)), ron.into())))
}

/// The nearest path that a project can hold. A hidden file has none.
pub fn storable(path: &str) -> Option<String> {
    let plain = |letter: char| if letter.is_control() || r#"\:*?"<>|"#.contains(letter) { '-' } else { letter };
    Some(String::from_iter(path.chars().map(plain))).filter(|path| flaw_in_path(path).is_none())
}

/// Those of a stranger's files that a project can hold.
pub fn storable_tree(files: impl IntoIterator<Item = (String, Bytes)>) -> Tree {
    files.into_iter().filter_map(|(path, bytes)| Some((storable(&path)?, bytes))).collect()
}

/// `stem.ron`, or the first of `stem-2.ron` and so on that is free.
pub fn free_script(files: &Tree, stem: &str) -> String {
    let mut paths =
        (1..).map(|number| if number == 1 { format!("{stem}.ron") } else { format!("{stem}-{number}.ron") });
    paths.find(|path| files.find(path).is_none()).expect("the numbers never end")
}
