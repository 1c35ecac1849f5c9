//! The window: screens, drawing, sound and input.
//!
//! `window` runs the loop, `game` holds the stack of screens, and `screen` says what one is.

mod attract;
mod clock;
mod context;
mod dialog;
pub(crate) mod draw;
mod flight;
mod game;
mod geometry;
mod hints;
mod host;
mod input;
mod loadout;
mod menu;
mod opening;
mod page;
mod probe;
mod screen;
mod screens;
mod speaker;
#[cfg(test)]
mod tests;
mod toasts;
mod window;
mod wording;
mod workshop;

use std::path::PathBuf;

use crate::content::Content;
use crate::replay::Replay;
use crate::sim::Setup;

/// What the window opens on.
pub enum Launch {
    Title,
    Play {
        content: Content,
        setup: Setup,
    },
    Replay(Box<Replay>),
    /// With a file to watch, or with none.
    Workshop(Option<PathBuf>),
}

/// Opens the window, and on the desktop returns when it closes. Fails if there is no display.
pub fn launch(launch: Launch) -> Result<(), String> {
    host::report_panics();
    host::check_display()?;
    window::open(launch);
    Ok(())
}

/// A page has no command line, so it opens on the title.
#[cfg(target_arch = "wasm32")]
pub fn main() -> std::process::ExitCode {
    launch(Launch::Title).map_or(std::process::ExitCode::FAILURE, |()| std::process::ExitCode::SUCCESS)
}
