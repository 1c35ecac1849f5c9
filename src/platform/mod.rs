//! The machine that the game runs on, the same on the desktop and in a browser: files, pads, time and sound.

pub mod clock;
pub mod host;
pub mod locale;
pub mod speaker;
