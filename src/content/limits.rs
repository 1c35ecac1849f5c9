//! The limits of the language. They may grow in later releases, and never shrink.

pub const FILE_BYTES: usize = 4 << 20;
/// Of a file and everything that it imports.
pub const TOTAL_BYTES: usize = 8 << 20;
/// Files that one load reads, beside the one that was opened.
pub const IMPORTS: usize = 256;
pub const NESTED_STEPS: usize = 40;
pub const NESTED_BRACKETS: usize = 64;
pub const FORMULA_CHARACTERS: usize = 16_384;
/// Names alive at once in one script; each `Repeat` counts as two.
pub const NAMES: usize = 256;
/// Names that the formulas of one `Path` may use.
pub const PATH_NAMES: usize = 8;
pub const SHAPES: usize = 16;
pub const TRAIL_TICKS: usize = 64;
/// `Call`s and `Parallel`s inside one another, while running.
pub const NESTED_CALLS: u32 = 200;
/// Steps in one tick over all scripts, on top of [`STEPS_PER_SLOT`].
pub const STEPS: u64 = 2_000_000;
pub const STEPS_PER_SLOT: u64 = 8;
/// Threads alive at once, on top of [`THREADS_PER_SLOT`].
pub const THREADS: usize = 65_536;
pub const THREADS_PER_SLOT: usize = 4;
/// Values held by all running scripts, for each thread allowed.
pub const VALUES_PER_THREAD: usize = 16;
pub const ACTORS: usize = 2048;
/// Faults reported from one load.
pub const DIAGNOSTICS: usize = 50;
/// Of a game, or of one of its modes.
pub const STAGES: usize = 100;
pub const MODES: usize = 6;
pub const SHIPS: usize = 12;
/// Guns in a list, and barrels on a gun.
pub const SHIP_PARTS: usize = 32;
pub const SLIDES: usize = 64;
pub const TRACKS: usize = 100;
pub const EDITIONS: u32 = 100;
pub const CREDITS: usize = 12;
pub const LANGUAGES: usize = 64;
/// Of the name or id of a game, a mode, a ship or a bomb.
pub const NAME_CHARACTERS: usize = 80;
/// Declared, over all of a game's files.
pub const LOOKS: usize = 1024;
pub const SOUNDS: usize = 256;
/// Bullet looks in use, with the built-in ones; and as many actor looks, backdrops, tunes and cues.
pub const IN_USE: usize = 256;
pub const LOOK_FRAMES: usize = 64;
/// Of a rig, a backdrop, a tune or an effect.
pub const DATA_BYTES: usize = 256 << 10;
/// Of one picture or sound.
pub const ASSET_BYTES: usize = 64 << 20;
/// Of all the files of a game, packed or not.
pub const GAME_BYTES: usize = 256 << 20;
pub const GAME_FILES: usize = 4096;

/// Refuses a game of so many files and bytes, if it is past a limit.
pub fn hold_game(files: usize, bytes: usize) -> Result<(), String> {
    if files > GAME_FILES {
        return Err(format!("the game has more than {GAME_FILES} files, which is the limit"));
    }
    if bytes > GAME_BYTES {
        return Err(format!("the game's files come to more than {} MB, which is the limit", GAME_BYTES >> 20));
    }
    Ok(())
}

pub fn hold_asset(bytes: usize) -> Result<(), String> {
    if bytes > ASSET_BYTES { Err(format!("it is larger than the limit of {} MB", ASSET_BYTES >> 20)) } else { Ok(()) }
}
pub const SPLINE_POINTS: usize = 32;
/// Of one file.
pub const VARS: usize = 256;
/// Different tags that `count`, `x_of` and `y_of` may ask about.
pub const WATCHED_TAGS: usize = 256;
/// At once. A later one is ignored.
pub const FORCES: usize = 64;
/// Of one `Say`.
pub const LINE_CHARACTERS: usize = 300;
/// The work of one tick, in units of about a nanosecond on a modest computer, on top of [`WORK_PER_SLOT`]. It is counted,
/// not timed, so that every machine stops at the same place.
pub const WORK: u64 = 40_000_000;
pub const WORK_PER_SLOT: u64 = 300;
