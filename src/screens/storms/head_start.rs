//! A storm's first boss is begun on the page that offers it, so that there is little left to wait for.

use crate::content::Difficulty;
use crate::endless::{Library, Storm, Supply};
use crate::platform::host;
use crate::ui::context::Context;
use crate::ui::navigation::Transition;

/// The endless storm that has been begun, or else a new one.
pub fn endless(difficulty: Difficulty, cx: &Context) -> Storm {
    match cx.next_storm.as_ref().map(Supply::storm) {
        Some(storm @ Storm::Endless { difficulty: its, .. }) if its == difficulty => storm,
        _ => Storm::Endless { seed: host::random_seed(), difficulty },
    }
}

/// Works on its first boss for half of this frame, which leaves a menu quick.
pub fn work_on(storm: Storm, cx: &mut Context) {
    let (deadline, mut supply) = (host::now() + (cx.seconds / 2.0).clamp(0.004, 0.04), take(storm, cx));
    while supply.think(0).is_none() && host::now() < deadline {}
    cx.next_storm = Some(supply);
}

/// With whatever has been done for it.
pub fn take(storm: Storm, cx: &mut Context) -> Supply {
    match cx.next_storm.take() {
        Some(supply) if supply.storm() == storm => supply,
        other => Supply::new(storm, other.map_or_else(Library::built_in, |supply| supply.library().clone())),
    }
}

/// Goes back, and frees what a proof in progress holds.
pub fn leave(cx: &mut Context) -> Transition {
    cx.next_storm = None;
    Transition::Pop
}
