//! The window's loop and its stack of screens.

mod probe;
pub mod stack;
mod starting;
#[cfg(test)]
pub mod tests;
mod typing;
mod window;

use std::path::PathBuf;

use crate::content::Content;
use crate::content::tree::{GAME_FILE, package};
use crate::platform::host;
use crate::replay::Replay;
use crate::sim::Setup;
use crate::ui::wording::first_fault;

/// What the window opens on.
pub enum Launch {
    Title,
    /// At once: a pattern, a stage, or a game from its first stage.
    Play {
        content: Content,
        setup: Setup,
    },
    /// On that game's title.
    Game(Content),
    Replay(Box<Replay>),
    /// With a file to watch, or with none.
    Workshop(Option<PathBuf>),
}

/// Opens the window, and on the desktop returns when it closes. Fails if there is no display.
pub fn launch(launch: Launch) -> Result<(), String> {
    host::report_panics();
    host::check_display()?;
    // The workshop is for the built-in game's ships and looks.
    let bundled = host::bundled_game().filter(|_| !matches!(launch, Launch::Workshop(_)));
    window::open(launch, bundled.map(|bytes| open_package(bytes?)));
    Ok(())
}

fn open_package(bytes: Vec<u8>) -> Result<Content, String> {
    let content = package::unzip(host::BUNDLED_GAME, bytes).and_then(|tree| Content::open(&tree, GAME_FILE));
    let content = content.map_err(|faults| first_fault(&faults))?;
    let is_a_game = content.game().is_some();
    is_a_game.then_some(content).ok_or(format!("The {GAME_FILE} in {} holds no Game.", host::BUNDLED_GAME))
}

/// A page has no command line, so it opens on the title.
#[cfg(target_arch = "wasm32")]
pub fn main() -> std::process::ExitCode {
    launch(Launch::Title).map_or(std::process::ExitCode::FAILURE, |()| std::process::ExitCode::SUCCESS)
}
