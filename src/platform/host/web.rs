//! The host in a browser. Each call is answered by the function of the same name in assets/web/host.js.
//!
//! The desktop's side documents the interface.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Event, OpenedFile, Pad};
use crate::storage::page;
use crate::translation::tr;

/// For calls that the game can do without. The page has logged whatever it threw.
fn ask<T: DeserializeOwned + Default>(name: &str, arguments: impl Serialize) -> T {
    page::call(name, arguments).unwrap_or_default()
}

pub fn now() -> f64 {
    ask("now", ())
}

pub fn random_seed() -> u64 {
    u32::from_le_bytes(ask("randomBytes", (size_of::<u32>(),))).into()
}

pub fn today() -> String {
    ask("today", ())
}

pub fn bundled_game() -> Option<Result<Vec<u8>, String>> {
    let base64: String = ask::<Option<_>>("takeBundledGame", ())?;
    Some(BASE64_STANDARD.decode(base64).map_err(|error| error.to_string()))
}

pub fn assumed_quality() -> Option<String> {
    ask("assumedQuality", ())
}

pub fn name_page(name: &str) {
    ask("namePage", (name,))
}

/// The page names its own icon.
pub fn brand_window(_conf: &mut macroquad::window::Conf) {}

/// The page has checked for WebGL before it starts the game.
pub fn check_display() -> Result<(), String> {
    Ok(())
}

pub fn report_panics() {
    std::panic::set_hook(Box::new(|info| ask("panic", (info.to_string(),))));
}

/// All that the page has to say about one frame.
#[derive(Default, Deserialize)]
struct PageState {
    events: Vec<PageEvent>,
    pads: Vec<Pad>,
    fullscreen: bool,
    /// Whether a test is reading the status.
    watched: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum PageEvent {
    PadConnected,
    PadDisconnected,
    File { name: String, base64: String },
    Notice(String),
    Name(String),
    Message(Value),
    FragmentChanged,
}

impl From<PageEvent> for Event {
    fn from(event: PageEvent) -> Self {
        match event {
            PageEvent::PadConnected => Self::PadConnected,
            PageEvent::PadDisconnected => Self::PadDisconnected,
            PageEvent::File { name, base64 } => match BASE64_STANDARD.decode(base64) {
                Ok(bytes) => Self::File(OpenedFile { name, bytes, path: None }),
                Err(error) => Self::Notice(tr!("Could not read {name}: {cause}.", name, cause = error)),
            },
            PageEvent::Notice(sentence) => Self::Notice(sentence),
            PageEvent::Name(name) => Self::Name(name),
            PageEvent::Message(message) => Self::Message(message),
            PageEvent::FragmentChanged => Self::FragmentChanged,
        }
    }
}

pub struct Host {
    page: PageState,
    touch_device: bool,
}

impl Host {
    pub fn new() -> Self {
        // Opening the window replaced the hook with one that only logs.
        report_panics();
        Self { page: PageState::default(), touch_device: ask("isTouchDevice", ()) }
    }

    pub fn poll(&mut self) -> Vec<Event> {
        self.page = ask("poll", ());
        self.page.events.drain(..).map(Event::from).collect()
    }

    pub fn pads(&self) -> &[Pad] {
        &self.page.pads
    }

    pub fn download(&mut self, name: &str, bytes: &[u8]) -> Result<String, String> {
        page::call("download", (name, BASE64_STANDARD.encode(bytes)))
            .map(|()| tr!("Downloading {name}", name))
            .map_err(|exception| tr!("Could not download {name}: {cause}", name, cause = exception.message))
    }

    pub fn pick_file(&mut self) {
        ask("pickFile", ())
    }

    /// The page asks in a field of its own, where input methods and a phone's keyboard work.
    pub fn ask_for_name(&mut self, question: &str) {
        ask("askForName", (question,))
    }

    pub fn pick_folder(&mut self) {
        ask("pickFolder", ())
    }

    pub fn say_once_stored(&mut self, message: String, if_refused: String) {
        ask("sayOnceStored", (message, if_refused))
    }

    /// The page's, up to its `#`.
    pub fn address(&self) -> String {
        ask("address", ())
    }

    pub fn fragment(&self) -> Option<String> {
        ask("fragment", ())
    }

    pub fn post(&mut self, message: &Value) {
        ask("post", (message,))
    }

    pub fn copy(&mut self, text: &str, if_copied: String) {
        ask("copy", (text, if_copied))
    }

    /// For the page's own texts.
    pub fn set_language(&mut self, tag: &str) {
        ask("setLanguage", (tag,))
    }

    /// A page cannot read the clipboard when it likes.
    pub fn paste(&mut self) -> Option<String> {
        None
    }

    /// A canvas has no input method.
    pub fn set_input_method(&mut self, _on: bool) {}

    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        ask("setFullscreen", (fullscreen,))
    }

    pub fn is_fullscreen(&self) -> bool {
        self.page.fullscreen
    }

    pub fn is_touch_device(&self) -> bool {
        self.touch_device
    }

    pub fn report(&mut self, status: impl FnOnce() -> Value) {
        if self.page.watched {
            ask("report", (status(),))
        }
    }
}
