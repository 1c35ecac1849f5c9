//! Telling the player, in words, that there can be no window or that the game has met a bug.

use std::io::IsTerminal;
use std::panic::{self, PanicHookInfo};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, fs, process, thread};

use crate::storage;
use crate::translation::tr;

const WITHOUT_A_WINDOW: &str = "The commands that need no window, such as check, sim and render, still work.";

static WINDOW_IS_OPEN: AtomicBool = AtomicBool::new(false);

pub(super) fn window_is_open() {
    WINDOW_IS_OPEN.store(true, Ordering::Relaxed);
}

/// Fails where there is plainly no display. One that is named but will not open is caught by `report_panics`.
pub fn check_display() -> Result<(), String> {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    if !cfg!(target_os = "linux") || is_set("DISPLAY") {
        return Ok(());
    }
    let hint = if is_set("WAYLAND_DISPLAY") { " Under Wayland the game needs XWayland." } else { "" };
    Err(format!("there is no display to open a window on (DISPLAY is not set).{hint}\n{WITHOUT_A_WINDOW}"))
}

/// Call before opening the window.
pub fn report_panics() {
    let usual_report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        // miniquad has no other way to say that the display, a system library or OpenGL is not to be had.
        let from_miniquad = info.location().is_some_and(|location| location.file().contains("miniquad"));
        let complaint = info.payload_as_str().unwrap_or_default();
        if from_miniquad && !WINDOW_IS_OPEN.load(Ordering::Relaxed) {
            give_up_on_window(complaint);
        }
        usual_report(info);
        report_bug(info);
    }));
}

fn give_up_on_window(complaint: &str) -> ! {
    if complaint.contains("XOpenDisplay") {
        let display = env::var("DISPLAY").unwrap_or_default();
        eprintln!("squall: cannot open the display {display:?}.\n{WITHOUT_A_WINDOW}");
    } else {
        eprintln!("squall: cannot open a window with OpenGL on this display ({complaint}).\n{WITHOUT_A_WINDOW}");
        show(&format!("Squall cannot open a window with OpenGL. A newer graphics driver may help.\n\n{complaint}"));
    }
    process::exit(1)
}

fn report_bug(info: &PanicHookInfo) {
    let report = format!("Squall {} on {}\n{info}\n", env!("CARGO_PKG_VERSION"), env::consts::OS);
    let folder = storage::data_folder();
    let file = folder.join("crash.txt");
    let mut apology = tr!("Squall has met a bug of its own. Your saves are safe.").to_owned();
    if fs::create_dir_all(&folder).and_then(|()| fs::write(&file, report)).is_ok() {
        apology += &tr!(" The details are in {file}", file = file.display());
    }
    eprintln!("{apology}");
    show(&apology);
}

/// Someone who started the game from an icon would otherwise just see it vanish.
fn show(message: &str) {
    if std::io::stderr().is_terminal() || thread::current().name() != Some("main") {
        return;
    }
    let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title("Squall");
    let show = || dialog.set_description(message).show();
    // On Windows a dialog runs its thread's other windows too, and ours is in the middle of a panic.
    if cfg!(windows) {
        let _ = thread::scope(|scope| scope.spawn(show).join());
    } else {
        show();
    }
}
