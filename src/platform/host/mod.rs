//! All that the game asks of the machine it runs on, besides drawing, sound and storage.
//!
//! `desktop` and `web` each offer the same few names, so nothing else needs to know where it is running.

#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod pad;
#[cfg(target_arch = "wasm32")]
mod web;

use std::path::PathBuf;

#[cfg(not(target_arch = "wasm32"))]
pub use desktop::{
    Host, assumed_quality, brand_window, bundled_game, check_display, name_page, now, random_seed, report_panics, today,
};
pub use pad::{Pad, PadButton};
#[cfg(target_arch = "wasm32")]
pub use web::{
    Host, assumed_quality, brand_window, bundled_game, check_display, name_page, now, random_seed, report_panics, today,
};

pub const IS_WEB: bool = cfg!(target_arch = "wasm32");
/// The file beside the program, or beside the page, that starts in place of the built-in game.
pub const BUNDLED_GAME: &str = "game.squall";

/// The time of day, in milliseconds from 1970.
pub fn milliseconds() -> u64 {
    (macroquad::miniquad::date::now() * 1000.0) as u64
}

/// Something that happened outside the game since the last frame.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    PadConnected,
    PadDisconnected,
    /// A file that was dropped on the window or picked in a dialog. Those that came together arrive in one frame.
    File(OpenedFile),
    /// A sentence for the player.
    Notice(String),
    /// What the player gave when asked for a name.
    Name(String),
    /// From the page around the game.
    #[cfg_attr(not(any(test, target_arch = "wasm32")), allow(dead_code, reason = "only the web has a page"))]
    Message(serde_json::Value),
    /// The part of the page's address after `#` has changed.
    FragmentChanged,
}

#[derive(Clone, Debug, PartialEq)]
pub struct OpenedFile {
    /// In a browser, a file of a dropped folder has that folder's name and its path there.
    pub name: String,
    pub bytes: Vec<u8>,
    /// Browsers do not tell.
    pub path: Option<PathBuf>,
}
