//! Share links: a whole project and its settings, in the part of an address that is never sent to a server.
//!
//! docs/formats.md has the format. Whoever made a link is a stranger, so reading one bounds every size and number.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::{MZ_ADLER32_INIT, mz_adler32_oxide};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::content::inflate::{InflateError, Inflater};
use crate::content::link_text::{self, DAMAGED};
use crate::content::tree::Bytes;
use crate::content::{self, limits};
use crate::storage::projects::{LoneFile, Project};
use crate::workshop::workspace::files::{FileKind, storable, storable_tree};

const PREFIX: &str = "pattern";
const VERSION: u32 = 2;
/// Of the JSON in a link.
const MOST_BYTES: usize = 2 << 20;
/// Every browser takes an address of this length.
const LONGEST: usize = 1_000_000;
/// Pictures and sounds do not pack, and would soon make a link too long to send.
const MOST_BINARY_BYTES: usize = 16 << 10;
const COMPRESSION_LEVEL: u8 = 9;
const ZLIB_HEADER: usize = 2;

#[derive(Debug)]
pub struct ShareLink {
    pub project: Project,
    /// The files that were too large to go in.
    pub left_out: Vec<String>,
}

#[derive(Deserialize)]
struct FirstVersion {
    sheet: LoneFile,
    #[serde(default)]
    staging: Value,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct SecondVersion {
    main: String,
    texts: BTreeMap<String, String>,
    /// In Base64.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    binaries: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    left_out: Vec<String>,
    staging: Value,
}

impl ShareLink {
    /// What follows the `#` and the files that it leaves out, or a sentence on why there can be no link.
    pub fn write(project: &Project) -> Result<(String, Vec<String>), String> {
        let mut link =
            SecondVersion { main: project.main.clone(), staging: project.staging.clone(), ..SecondVersion::default() };
        let mut files = Vec::from_iter(project.files.files());
        files.sort_by_key(|(_, bytes)| bytes.len());
        let mut room = MOST_BINARY_BYTES;
        for (path, bytes) in files {
            match (
                content::decode(&bytes).ok().filter(|_| FileKind::of(&path).is_text()),
                room.checked_sub(bytes.len()),
            ) {
                (Some(text), _) => drop(link.texts.insert(path, text)),
                (None, Some(left)) => {
                    link.binaries.insert(path, BASE64_STANDARD.encode(bytes));
                    room = left;
                }
                (None, None) if FileKind::of(&path) == FileKind::Script => return Err(too_much()),
                (None, None) => link.left_out.push(path),
            }
        }
        let fragment = link.fragment().or_else(|| {
            link.left_out.extend(
                link.texts.extract_if(.., |path, _| FileKind::of(path) == FileKind::Drawing).map(|(path, _)| path),
            );
            link.fragment()
        });
        Ok((fragment.ok_or_else(too_much)?, link.left_out))
    }

    /// `None` if the text has no share link in it, and a sentence if it has one that cannot be opened.
    pub fn read(text: &str) -> Option<Result<Self, String>> {
        let (version, packed) = link_text::find(PREFIX, text)?;
        Some(match version {
            0 => Err(DAMAGED.into()),
            version @ ..=VERSION => unpack(packed).and_then(|json| Self::parse(version, &json).ok_or(DAMAGED.into())),
            _ => Err(link_text::NEWER.into()),
        })
    }

    fn parse(version: u32, json: &[u8]) -> Option<Self> {
        if version == 1 {
            let FirstVersion { sheet, staging } = serde_json::from_slice(json).ok()?;
            let (files, main) = sheet.into_files();
            return Some(Self { project: Project { files, main, staging }, left_out: Vec::new() });
        }
        let SecondVersion { main, texts, binaries, left_out, staging } = serde_json::from_slice(json).ok()?;
        limits::hold_game(texts.len() + binaries.len(), 0).ok()?;
        let decode = |(path, encoded)| Some((path, Bytes::from(BASE64_STANDARD.decode(encoded).ok()?)));
        let binaries: Vec<_> = binaries.into_iter().map(decode).collect::<Option<_>>()?;
        let files = storable_tree(texts.into_iter().map(|(path, text)| (path, text.into())).chain(binaries));
        let main = files.find(&storable(&main)?)?.to_owned();
        Some(Self { project: Project { files, main, staging }, left_out })
    }
}

impl SecondVersion {
    fn fragment(&self) -> Option<String> {
        let json = serde_json::to_vec(self).expect("every key in it is a string");
        (json.len() <= MOST_BYTES).then(|| pack(VERSION, &json)).filter(|fragment| fragment.len() <= LONGEST)
    }
}

fn too_much() -> String {
    format!("A link holds at most {} MB of text. Download the project instead.", MOST_BYTES >> 20)
}

fn pack(version: u32, json: &[u8]) -> String {
    format!("{PREFIX}{version}={}", link_text::encode(&compress_to_vec_zlib(json, COMPRESSION_LEVEL)))
}

fn unpack(letters: &str) -> Result<Vec<u8>, String> {
    let packed = link_text::decode(letters).ok_or(DAMAGED)?;
    let stream = packed.get(ZLIB_HEADER..).ok_or(DAMAGED)?;
    let json = Inflater::default().inflate(stream, MOST_BYTES).map_err(|error| match error {
        InflateError::TooLarge => format!("This link is too large: the limit is {} MB of text.", MOST_BYTES >> 20),
        InflateError::Damaged => DAMAGED.into(),
    })?;
    let checksum = mz_adler32_oxide(MZ_ADLER32_INIT, &json).to_be_bytes();
    if stream.windows(checksum.len()).rev().any(|bytes| bytes == checksum) { Ok(json) } else { Err(DAMAGED.into()) }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::content::Tree;

    fn project() -> Project {
        let texts = [("naïve.ron", "Pattern(script: []) // 雨"), ("unused/a.ron", "Patt"), ("art/a.svg", "<svg/>")];
        let mut files = Tree::from_iter(texts);
        files.insert("art/small.png", vec![0xff; 100]);
        Project { files, main: "naïve.ron".into(), staging: json!({ "difficulty": "hard", "seed": u64::MAX }) }
    }

    fn refusal(fragment: &str) -> String {
        ShareLink::read(fragment).expect("a link").expect_err("a refusal")
    }

    #[test]
    fn a_link_carries_every_text_small_art_and_its_settings_and_names_what_it_leaves_out() {
        let mut large = project();
        large.files.insert("theme.ogg", vec![0; MOST_BINARY_BYTES]);
        let (fragment, left_out) = ShareLink::write(&large).unwrap();
        assert!(fragment.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"=-_".contains(&byte)));
        let opened = ShareLink::read(&fragment).unwrap().unwrap();
        assert_eq!([left_out, opened.left_out], [["theme.ogg"], ["theme.ogg"]]);
        assert_eq!(opened.project.files.files(), project().files.files());
        assert_eq!((opened.project.main, opened.project.staging), (large.main.clone(), large.staging.clone()));

        large.files.insert("art/a.svg", " ".repeat(MOST_BYTES));
        assert_eq!(ShareLink::write(&large).unwrap().1, ["theme.ogg", "art/a.svg"]);
        large.files.insert("long.ron", " ".repeat(MOST_BYTES));
        assert!(ShareLink::write(&large).unwrap_err().contains("Download"));
    }

    #[test]
    fn a_link_cut_anywhere_is_called_damaged() {
        let (fragment, _) = ShareLink::write(&project()).unwrap();
        for length in "pattern2".len()..fragment.len() {
            assert!(refusal(&fragment[..length]).contains("damaged"), "cut to {length}");
        }
    }

    #[test]
    fn newer_and_oversized_links_say_so() {
        assert!(refusal("pattern3=AAAA").contains("newer"));
        assert!(refusal(&pack(1, &vec![b' '; MOST_BYTES + 1])).contains("too large"));
    }

    #[test]
    fn no_file_of_a_link_leaves_its_project() {
        let first = r#"{"sheet":{"name":"../../x.ron","text":"","imports":{"/y.ron":""}}}"#;
        let second = r#"{"main":"x.ron","texts":{"x.ron":"","y.ron":"","../z.ron":"","/z.ron":"",".git/z":""}}"#;
        for (version, json) in [(1, first), (2, second)] {
            let opened = ShareLink::read(&pack(version, json.as_bytes())).unwrap().unwrap();
            assert_eq!(Vec::from_iter(opened.project.files.files().into_keys()), ["x.ron", "y.ron"]);
        }
    }
}
