//! The files under `assets/art`, embedded in the binary.
//!
//! They are ours and the tests open every one, so a fault in one is a bug and panics with the file's name.

use include_dir::{Dir, include_dir};
use serde::de::DeserializeOwned;

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/art");

/// The text of a file, by its path under `assets/art`.
pub fn find(path: &str) -> Option<&'static str> {
    FILES.get_file(path)?.contents_utf8()
}

/// The text of a file that is known to exist.
pub fn text(path: &str) -> &'static str {
    find(path).unwrap_or_else(|| panic!("assets/art/{path} is not embedded"))
}

/// Parses a RON file that is known to exist.
pub fn parse<T: DeserializeOwned>(path: &str) -> T {
    ron::Options::default()
        .with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
        .from_str(text(path))
        .unwrap_or_else(|error| panic!("assets/art/{path}:{error}"))
}

/// The default of a scale that a RON file leaves out.
pub fn one() -> f32 {
    1.0
}
