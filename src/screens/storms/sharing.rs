//! Telling others of a run: a line of text, and a challenge to race it.

use crate::endless::{Challenge, Day, Storm};
use crate::replay::Replay;
use crate::storage::profile::Score;
use crate::translation::{tr, translated};
use crate::ui::context::{Context, Request};
use crate::ui::menu::Item;
use crate::ui::wording::grouped;

pub fn line_item() -> Item {
    Item::new(tr!("Copy result")).help(tr!("A line of text about your best run of this storm, to paste anywhere."))
}

pub fn challenge_item(cx: &Context) -> Item {
    Item::new(tr!("Challenge a friend")).help(match cx.has_page {
        true => tr!("Copies a link with the whole run in it, for them to race. A long run is saved as a file."),
        false => tr!("Saves the run as a file, for them to open and race."),
    })
}

pub fn copy_line(day: Day, best: &Score, cx: &mut Context) {
    let how = if best.cleared { tr!("cleared").into() } else { tr!("reached boss {number}", number = best.stage) };
    let (points, ship) = (grouped(best.points), translated(&best.ship));
    let mut line = tr!("Squall daily storm {day}: {how}, {points} points, {ship}", day, how, points, ship);
    line += if best.assisted { tr!(", assisted") } else { "" };
    cx.requests.push(Request::Copy(line.clone(), tr!("Copied: {line}", line)));
}

/// The desktop has no address of its own to start a link with, so there it is always a file.
pub fn challenge(replay: Replay, cx: &mut Context) {
    let storm = Storm::of(replay.labels().storm, replay.setup());
    let challenge = Challenge { name: cx.settings().name.clone(), replay };
    if cx.has_page {
        if let Some(fragment) = challenge.link() {
            let if_copied = tr!("The link is copied. Whoever opens it can race this run.");
            return cx.requests.push(Request::CopyLink(fragment, if_copied.into()));
        }
        cx.say(tr!("This run is too long for a link. Send this file, which opens in the game."));
    }
    let name = storm.map_or("challenge".into(), Storm::name).replace(' ', "-").to_lowercase();
    cx.requests.push(Request::Download { name: format!("{name}.replay"), bytes: challenge.replay.to_bytes() });
}
