//! Presses at random, through every screen and window shape.

use std::collections::BTreeSet;

use macroquad::math::{Rect, vec2};

use super::player::{Player, short_campaign};
use crate::app::Launch;
use crate::app::input::{Device, InputEvent, Pointer, Switch};
use crate::content::Content;
use crate::math::mix;
use crate::storage::Store;

const KEYS: [&str; 14] =
    ["Enter", "Enter", "Enter", "Esc", "Down", "Down", "Down", "Up", "Left", "Right", "Z", "X", "C", "R"];
const WINDOWS: [(f32, f32); 6] =
    [(1280.0, 720.0), (390.0, 844.0), (3440.0, 900.0), (700.0, 700.0), (1.0, 1.0), (9.0, 400.0)];

/// One random deed, and the frames after it.
fn fidget(player: &mut Player, deed: u64) -> u64 {
    let roll = |salt: u64, sides: usize| (mix(mix(deed) ^ salt) % sides as u64) as usize;
    let at = vec2(roll(1, 100) as f32, roll(2, 100) as f32) / 100.0 * player.screen.size();
    let key = Switch::Key(KEYS[roll(3, KEYS.len())]);
    match roll(0, 40) {
        0 => {
            let (width, height) = WINDOWS[roll(4, WINDOWS.len())];
            player.screen = Rect::new(0.0, 0.0, width, height);
        }
        1 => player.frame(&[InputEvent::FocusLost]),
        2 => {
            player.frame(&[InputEvent::PointerDown(Pointer::Finger(0), at), InputEvent::PointerUp(Pointer::Finger(0))])
        }
        3 => player
            .frame(&[InputEvent::PointerDown(Pointer::Mouse, at), InputEvent::PointerMove(Pointer::Mouse, at * 0.7)]),
        4 => player.frame(&[InputEvent::Down(key), InputEvent::Wheel(1)]),
        5 if roll(5, 4) == 0 => player.game.close(),
        _ => player.frame(&[InputEvent::Down(key), InputEvent::Up(key)]),
    }
    let frames = if matches!(player.name(), "play" | "replay" | "tutorial") { roll(6, 90) } else { 2 };
    player.wait(frames);
    player.game.cx.requests.clear();
    frames as u64 + 1
}

#[test]
fn random_presses_and_resizes_reach_most_screens_and_break_none() {
    let mut player = Player::launching(Launch::Title, short_campaign(), Store::in_memory(), Device::Keyboard);
    let mut seen = BTreeSet::new();
    for deed in 0..4000 {
        fidget(&mut player, deed);
        seen.insert(player.name());
    }
    assert!(seen.len() >= 12, "{seen:?}");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "an hour of game time: run it alone, with --nocapture"]
fn an_hour_of_it_on_the_real_campaign_holds_no_more_memory_at_the_end() {
    const TEN_MINUTES: u64 = 10 * 60 * 60;
    let resident_kb = || -> u64 {
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.split_whitespace().next()?.parse().ok()).unwrap()
    };
    let folder = tempfile::tempdir().unwrap();
    let mut player =
        Player::launching(Launch::Title, Content::campaign(), Store::in_folder(folder.path()), Device::Keyboard);
    let mut deeds = 0..;
    let readings = [(); 6].map(|()| {
        let mut frames = 0;
        while frames < TEN_MINUTES {
            frames += fidget(&mut player, deeds.next().unwrap());
        }
        player.game.close();
        resident_kb()
    });
    println!("resident kB after each ten minutes, over {} deeds: {readings:?}", deeds.start);
    let (early, late) = readings.split_at(3);
    assert!(late[2] <= early.iter().max().unwrap() + 1024);
}
