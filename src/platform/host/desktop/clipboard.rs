//! The system's clipboard. miniquad's does nothing on macOS, never says that it failed, and on X11 does not tell other
//! programs what it holds.

use crate::translation::tr;

#[derive(Default)]
pub struct Clipboard {
    /// Opened when first needed, and then kept: on X11 what was copied lasts only as long as this does.
    system: Option<arboard::Clipboard>,
}

impl Clipboard {
    fn open(&mut self) -> Result<&mut arboard::Clipboard, arboard::Error> {
        let system = self.system.take().map_or_else(arboard::Clipboard::new, Ok)?;
        Ok(self.system.insert(system))
    }

    pub fn write(&mut self, text: &str) -> Result<(), String> {
        self.open()
            .and_then(|system| system.set_text(text))
            .map_err(|error| tr!("Could not copy: {cause}", cause = error))
    }

    pub fn read(&mut self) -> Option<String> {
        self.open().ok()?.get_text().ok()
    }
}
