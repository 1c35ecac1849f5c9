//! Reads the files that are not scripts: rigs, backdrops, tunes and effects, and says what others are.

use std::ops::RangeInclusive;

use ron::extensions::Extensions;
use serde::de::DeserializeOwned;

use super::{Diagnostic, limits, source, syntax};

const VERSION: u32 = 1;

/// The default of a file's `version`.
pub fn first_version() -> u32 {
    VERSION
}

pub fn check_version(version: u32) -> Result<(), String> {
    if version == VERSION {
        Ok(())
    } else {
        Err(format!("it is version {version}, and only version {VERSION} can be read"))
    }
}

fn text(bytes: &[u8]) -> Result<String, String> {
    if bytes.len() > limits::DATA_BYTES {
        return Err(format!("it is larger than the limit of {} KB", limits::DATA_BYTES >> 10));
    }
    source::decode(bytes).map_err(|fault| fault.cause)
}

/// The word that opens a RON file, such as `Rig`; empty if it has none.
pub fn opening_word(bytes: &[u8]) -> Result<String, String> {
    Ok(syntax::parse(&text(bytes)?).word().map(|word| word.name.to_string()).unwrap_or_default())
}

/// A fault gives its line and column.
pub fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    let options =
        ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES);
    syntax::deserialize_with(&options, "", &text(bytes)?).map_err(|mut faults| {
        let Diagnostic { line, column, message, help, .. } = faults.0.remove(0);
        format!("line {line}, column {column}: {message}{}{help}", if help.is_empty() { "" } else { "; " })
    })
}

/// Refuses any of some numbers that is outside a range, or is not a number.
pub fn within(what: &str, values: impl IntoIterator<Item = f32>, range: RangeInclusive<f32>) -> Result<(), String> {
    match values.into_iter().find(|value| !range.contains(value)) {
        Some(value) => {
            Err(format!("{what} must lie between {} and {}, and not be {value}", range.start(), range.end()))
        }
        None => Ok(()),
    }
}

/// What a picture or a sound is, by its first bytes: names and extensions are often wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Png,
    Ogg,
    Wav,
    /// One that Squall does not read, as a message names it.
    Other(&'static str),
    /// Perhaps text.
    Unknown,
}

impl Format {
    pub fn of(bytes: &[u8]) -> Self {
        let has = |at: usize, mark: &[u8]| bytes.get(at..).is_some_and(|rest| rest.starts_with(mark));
        let others: [(usize, &[u8], &str); 17] = [
            (0, b"\xff\xd8\xff", "a JPEG picture"),
            (0, b"GIF8", "a GIF picture"),
            (8, b"WEBP", "a WebP picture"),
            (0, b"BM", "a BMP picture"),
            (0, b"8BPS", "a Photoshop file"),
            (4, b"ftypavif", "an AVIF picture"),
            (4, b"ftypheic", "a HEIC picture"),
            (0, b"\x1f\x8b", "compressed with gzip"),
            (0, b"ID3", "an MP3 sound"),
            (0, b"fLaC", "a FLAC sound"),
            (28, b"OpusHead", "an Ogg Opus sound"),
            (29, b"FLAC", "an Ogg FLAC sound"),
            (4, b"ftyp", "an MP4 or M4A file"),
            (8, b"AIF", "an AIFF sound"),
            (0, b"MThd", "a MIDI file"),
            (0, b"PK\x03\x04", "a zip"),
            (0, b"version https://git-lfs", "only a Git LFS pointer"),
        ];
        match bytes {
            [] => Self::Other("empty"),
            [0x89, b'P', b'N', b'G', ..] => Self::Png,
            [0xff, 0xe2..=0xfb, ..] => Self::Other("an MP3 sound"),
            _ if has(0, b"RIFF") && has(8, b"WAVE") => Self::Wav,
            _ => match others.into_iter().find(|(at, mark, _)| has(*at, mark)) {
                Some((.., name)) => Self::Other(name),
                None if has(0, b"OggS") => Self::Ogg,
                None => Self::Unknown,
            },
        }
    }

    /// How a message ends that starts "it is".
    pub fn name(self) -> &'static str {
        match self {
            Self::Png => "a PNG picture",
            Self::Ogg => "an Ogg sound",
            Self::Wav => "a WAV sound",
            Self::Other(name) => name,
            Self::Unknown => "of no kind that Squall knows",
        }
    }
}
