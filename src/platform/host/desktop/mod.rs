//! The host on Linux, Windows and macOS.

mod clipboard;
mod failure;
mod files;
mod icon;
mod pace;
mod pads;
mod window;
#[cfg(windows)]
mod windows_drops;
#[cfg(target_os = "linux")]
mod x11;

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Instant;
use std::{env, fs};

pub use failure::{check_display, report_panics};
use serde_json::Value;
pub use window::brand_window;

use super::{BUNDLED_GAME, Event, Pad};
use crate::storage::authored;
use crate::translation::tr;

/// Seconds since some moment in this run. It never goes back.
pub fn now() -> f64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_secs_f64()
}

/// Of 32 bits, so that it is short to type and JavaScript reads it whole from JSON.
pub fn random_seed() -> u64 {
    // The standard library keys each of these from the system's source of randomness.
    RandomState::new().hash_one(()) >> 32
}

/// The local date, as `2026-12-25`.
pub fn today() -> String {
    chrono::Local::now().date_naive().to_string()
}

/// The bytes of the game that lies beside the program, if one does.
pub fn bundled_game() -> Option<Result<Vec<u8>, String>> {
    let path = Some(env::current_exe().ok()?.with_file_name(BUNDLED_GAME)).filter(|path| path.exists())?;
    Some(authored::read_plain(&path).map_err(|cause| format!("Could not read {BUNDLED_GAME}: {cause}.")))
}

/// A window is named as it opens, so this is for pages alone.
pub fn name_page(_name: &str) {}

/// The scenery's quality, if `SQUALL_QUALITY` names one, to use in place of measuring frames.
pub fn assumed_quality() -> Option<String> {
    env::var("SQUALL_QUALITY").ok()
}

pub struct Host {
    pads: pads::Pads,
    window: window::Window,
    clipboard: clipboard::Clipboard,
    pace: pace::Pace,
    pending: Vec<Event>,
    /// Unknown until it has been set.
    input_method: Option<bool>,
    status_file: Option<PathBuf>,
}

impl Host {
    /// Call once the window is open.
    pub fn new() -> Self {
        failure::window_is_open();
        Self {
            pads: pads::Pads::open(),
            window: window::Window::new(),
            clipboard: clipboard::Clipboard::default(),
            pace: pace::Pace::new(),
            pending: Vec::new(),
            input_method: None,
            status_file: env::var_os("SQUALL_STATUS_FILE").map(PathBuf::from),
        }
    }

    /// Call once a frame. Also brings `pads` up to date, and waits if frames come too fast.
    pub fn poll(&mut self) -> Vec<Event> {
        self.pace.wait();
        self.pads.poll(&mut self.pending);
        self.pending.extend(self.window.poll().into_iter().map(files::read));
        self.pending.extend(files::dropped_on_miniquad());
        std::mem::take(&mut self.pending)
    }

    pub fn pads(&self) -> &[Pad] {
        self.pads.connected()
    }

    /// Hands the player a file, never over an existing one. Either result is a sentence to show.
    pub fn download(&mut self, name: &str, bytes: &[u8]) -> Result<String, String> {
        let folder = files::downloads_folder();
        match files::write_new(&folder, name, bytes) {
            Ok(path) => Ok(tr!("Saved to {path}", path = path.display())),
            Err(error) => {
                Err(tr!("Could not save {name} in {folder}: {cause}.", name, folder = folder.display(), cause = error))
            }
        }
    }

    /// Lets the player choose files, which arrive as events.
    pub fn pick_file(&mut self) {
        self.pending.extend(files::pick(|dialog| dialog.pick_files()));
    }

    /// The name arrives as an event. Not every system lets an input method type into the window, so it is pasted.
    pub fn ask_for_name(&mut self, _question: &str) {
        let name = self.paste();
        self.pending.extend(name.map(Event::Name));
    }

    pub fn pick_folder(&mut self) {
        self.pending.extend(files::pick(|dialog| Some(vec![dialog.pick_folder()?])));
    }

    /// Here a file is stored by the time that its write returns.
    pub fn say_once_stored(&mut self, message: String, _if_refused: String) {
        self.pending.push(Event::Notice(message));
    }

    /// The part of the page's address after `#`.
    pub fn address(&self) -> String {
        String::new()
    }

    pub fn fragment(&self) -> Option<String> {
        None
    }

    /// Sends a message to the page around the game.
    pub fn post(&mut self, _message: &Value) {}

    /// A notice follows: this one, or why it could not be done.
    pub fn copy(&mut self, text: &str, if_copied: String) {
        self.pending.push(Event::Notice(self.clipboard.write(text).err().unwrap_or(if_copied)));
    }

    /// Only a page has texts of its own.
    pub fn set_language(&mut self, _tag: &str) {}

    pub fn paste(&mut self) -> Option<String> {
        self.clipboard.read()
    }

    /// While the system's input method is on, it takes Z, X and C for the start of a word.
    pub fn set_input_method(&mut self, on: bool) {
        if self.input_method.replace(on) != Some(on) {
            macroquad::miniquad::window::set_ime_enabled(on);
        }
    }

    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        self.window.set_fullscreen(fullscreen);
    }

    pub fn is_fullscreen(&self) -> bool {
        self.window.is_fullscreen()
    }

    /// Whether a finger is likely to be the player's only pointer.
    pub fn is_touch_device(&self) -> bool {
        false
    }

    /// Publishes the game's state for tests, in the file named by `SQUALL_STATUS_FILE`. Without that, does nothing.
    pub fn report(&mut self, status: impl FnOnce() -> Value) {
        let Some(file) = &self.status_file else { return };
        let scratch = file.with_extension("writing");
        if let Err(error) = fs::write(&scratch, status().to_string()).and_then(|()| fs::rename(&scratch, file)) {
            eprintln!("squall: cannot write the status to {}: {error}", file.display());
            self.status_file = None;
        }
    }
}
