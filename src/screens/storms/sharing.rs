//! Telling others of a run: a line of text, and a challenge to race it.

use crate::endless::{Challenge, Day, Storm};
use crate::replay::Replay;
use crate::storage::profile::Score;
use crate::ui::context::{Context, Request};
use crate::ui::menu::Item;
use crate::ui::wording::grouped;

pub fn line_item() -> Item {
    Item::new("Copy result").help("A line of text about your best run of this storm, to paste anywhere.")
}

pub fn challenge_item(cx: &Context) -> Item {
    Item::new("Challenge a friend").help(match cx.has_page {
        true => "Copies a link with the whole run in it, for them to race. A long run is saved as a file.",
        false => "Saves the run as a file, for them to open and race.",
    })
}

pub fn copy_line(day: Day, best: &Score, cx: &mut Context) {
    let how = if best.cleared { "cleared".into() } else { format!("reached boss {}", best.stage) };
    let assisted = if best.assisted { ", assisted" } else { "" };
    let line = format!("Squall daily storm {day}: {how}, {} points, {}{assisted}", grouped(best.points), best.ship);
    cx.requests.push(Request::Copy(line.clone(), format!("Copied: {line}")));
}

/// The desktop has no address of its own to start a link with, so there it is always a file.
pub fn challenge(replay: Replay, cx: &mut Context) {
    let storm = Storm::of(replay.labels().storm, replay.setup());
    let challenge = Challenge { name: cx.settings().name.clone(), replay };
    if cx.has_page {
        if let Some(fragment) = challenge.link() {
            cx.requests.push(Request::CopyLink(fragment));
            return cx.say("The link is copied. Whoever opens it can race this run.");
        }
        cx.say("This run is too long for a link. Send this file, which opens in the game.");
    }
    let name = storm.map_or("Challenge".into(), Storm::name).replace(' ', "-").to_lowercase();
    cx.requests.push(Request::Download { name: format!("{name}.replay"), bytes: challenge.replay.to_bytes() });
}
