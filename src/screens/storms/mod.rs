//! The screens of Endless, the daily storm, races and challenges.

mod challenge;
mod daily;
mod endless;
mod gathering;
mod head_start;
mod outcome;
pub mod sharing;

pub use challenge::ChallengePage;
pub use daily::DailyPage;
pub use endless::EndlessPage;
pub use gathering::Gathering;
pub use outcome::OutcomePage;

use macroquad::math::Rect;

use crate::endless::Storm;
use crate::platform::host;
use crate::replay::Replay;
use crate::run::{Mission, MissionKind, Rival};
use crate::ui::context::Context;
use crate::ui::geometry::{columns, cut_top};
use crate::ui::navigation::{Destination, Transition};
use crate::ui::page::Page;

/// When this frame's work must stop, on a screen that has nothing else to do. Where drawing is slow, it gets longer too.
fn deadline(cx: &Context) -> f64 {
    host::now() + (cx.seconds * 0.85).clamp(0.012, 0.1)
}

/// A page's body, as room for so many rows of a menu, and for a card beside or below them.
fn menu_and_card(rows: usize, cx: &Context) -> [Rect; 2] {
    let (mut body, gap) = (Page::new(cx).body, 20.0 * cx.unit());
    if !cx.layout().portrait {
        return columns(body, gap);
    }
    let height = (rows as f32 * cx.row_pitch()).min(body.h / 2.0);
    let menu = cut_top(&mut body, height);
    cut_top(&mut body, gap / 2.0);
    [menu, body]
}

/// The same day's storm, or a new endless one. A race has none.
fn storm_after(mission: &Mission, cx: &Context) -> Option<Storm> {
    Some(match Storm::of(mission.storm, &mission.setup).filter(|_| mission.kind == MissionKind::Storm)? {
        Storm::Endless { difficulty, .. } => head_start::endless(difficulty, cx),
        daily => daily,
    })
}

/// Another run like this one.
pub fn again(mission: Mission, cx: &Context) -> Destination {
    match storm_after(&mission, cx) {
        Some(storm) => Destination::Gathering { storm, ship: mission.setup.ship, has_ghost: mission.rival.is_some() },
        None => Destination::Play(mission),
    }
}

fn stored_replay(file: &str, cx: &Context) -> Result<Replay, String> {
    Replay::from_bytes(&cx.profile.store.replay(file).map_err(|why| why.to_string())?)
        .map_err(|why| format!("{file}: {why}"))
}

/// Races a replay of the store's, which ends with these points.
pub fn race_stored(file: &str, name: &str, points: u64, cx: &mut Context) -> Transition {
    match stored_replay(file, cx) {
        Ok(mut replay) => {
            super::at_hand::lend_art(&mut replay, cx);
            Transition::push(Destination::Play(Mission::race(Rival { name: name.into(), points, replay })))
        }
        Err(why) => cx.refuse(why),
    }
}
