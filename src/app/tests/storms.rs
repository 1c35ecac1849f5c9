//! Endless, the daily storm, ghosts and challenges, through their screens.

use super::player::Player;
use crate::app::stack::FrameInput;
use crate::endless::Day;
use crate::replay::Replay;
use crate::storage::Memory;
use crate::storage::profile::{Ranking, Score};
use crate::ui::context::Request;
use crate::ui::input::Device;
use crate::ui::storm_books;

/// The start of 2 January 2027, in milliseconds.
const MIDNIGHT: u64 = 1_798_848_000_000;
const FROZEN_LINK: &str = include_str!("../../../tests/frozen/daily.link");

fn at(milliseconds: u64, saves: &Memory) -> Player {
    let mut player = Player::sharing(saves);
    player.milliseconds = milliseconds;
    player.wait(1);
    player
}

fn start_daily(player: &mut Player) {
    player.choose_each(&["Endless", "Daily storm", "Start"]);
    player.until_screen("play");
}

fn carry_on(player: &mut Player) {
    player.choose("Carry on");
    player.until_screen("pause");
    player.choose("Resume");
}

fn best_at(milliseconds: u64, player: &Player) -> Option<Score> {
    storm_books::best_of(Day::at(milliseconds), &player.app.cx.profile).cloned()
}

fn follow(link: &str, player: &mut Player) {
    player.frame_with(FrameInput { fragment: Some(link.into()), ..FrameInput::default() });
}

#[test]
fn a_first_boss_is_made_while_its_page_is_shown_and_is_used_once() {
    let mut player = at(MIDNIGHT, &Memory::default());
    player.choose("Endless");
    let seeds = [(); 2].map(|()| {
        player.until("the boss", |player| player.app.cx.next_storm.as_ref().is_some_and(|next| next.share() == 1.0));
        player.choose("Start");
        player.wait(1);
        assert_eq!(player.name(), "play");
        let seed = player.sim().setup().seed;
        player.end_run();
        player.choose("Endless");
        seed
    });
    assert_ne!(seeds[0], seeds[1]);
}

#[test]
fn a_daily_storm_outlives_a_kill_midnight_and_a_wrong_clock_and_is_then_raced() {
    let (saves, eve) = (Memory::default(), MIDNIGHT - 1);
    let mut player = at(eve, &saves);
    start_daily(&mut player);
    player.hold("Z");
    (0..5000).for_each(|frame| match player.sim().level() {
        // Bombs keep a ship that never moves alive for long enough.
        0 if frame % 200 == 0 => player.press("X"),
        0 => player.wait(1),
        _ => {}
    });
    player.wait(300);
    let before = (player.sim().level(), player.sim().checksum());
    assert!(before.0 == 1 && player.sees("Clock") && player.sees("Boss 2"));

    drop(player);
    let mut player = at(MIDNIGHT, &saves);
    carry_on(&mut player);
    assert_eq!((player.sim().level(), player.sim().checksum()), before);
    player.milliseconds = u64::MAX;
    player.until_screen("outcome");
    assert!(player.sees("Out of time") && player.sees("Daily storm 2027-01-01"));
    let best = best_at(eve, &player).unwrap();
    assert!(best.stage == 2 && !best.cleared && best_at(MIDNIGHT, &player).is_none());
    assert_eq!(player.latest_replay().verify().unwrap().tally().score, best.points);

    player.wait(60);
    player.choose("Copy result");
    let Some(Request::Copy(line, if_copied)) = player.app.cx.requests.pop() else { panic!("nothing to copy") };
    assert!(line.starts_with("Squall daily storm 2027-01-01: reached boss 2, ") && if_copied.contains(&line));
    assert!(!player.told().contains("Copied"), "only the window can know that");
    player.choose("Challenge a friend");
    let Some(Request::Download { name, bytes }) = player.app.cx.requests.pop() else { panic!("no file") };
    assert!(name == "daily-storm-2027-01-01.replay" && Replay::from_bytes(&bytes).is_ok());
    player.choose("Open in the workshop");
    assert_eq!(player.name(), "workshop");

    // The ghost is the day's best, it is carried on too, and a worse run leaves the calendar as it was.
    let mut player = at(eve, &saves);
    start_daily(&mut player);
    player.wait(600);
    drop(player);
    let mut player = at(eve, &saves);
    carry_on(&mut player);
    let rival = player.app.front().status(&player.app.cx)["rival"].clone();
    assert!(player.sees("Your best") && rival[1].as_u64() > Some(player.sim().tally().score), "{rival}");
    player.end_run();
    assert_eq!(best_at(eve, &player), Some(best));
}

#[test]
fn an_endless_run_enters_both_tables_and_a_race_of_it_enters_none() {
    let mut player = Player::new(Device::Gamepad);
    player.choose_each(&["Endless", "Start"]);
    player.until_screen("play");
    player.until_screen("outcome");
    player.wait(60);
    player.choose("Leave");
    let tables = |player: &Player| {
        [Ranking::Points, Ranking::Stage]
            .map(|ranking| player.app.cx.profile.scores(&storm_books::endless(ranking)).clone())
    };
    let before = tables(&player);
    assert!(before.iter().all(|table| table.first().is_some()) && player.sees("Depth 1"));
    let seed = player.latest_replay().setup().seed;
    player.choose("Race your best");
    player.until_screen("outcome");
    assert!(player.sees("A tie") && player.latest_replay().setup().seed == seed && tables(&player) == before);
}

#[test]
fn any_replay_can_be_raced() {
    let mut player = Player::new(Device::Keyboard);
    player.start_campaign();
    player.wait(100);
    player.end_run();
    let title = player.app.cx.profile.logbook().runs()[0].title.clone();
    while player.name() != "title" {
        player.back();
    }
    player.choose_each(&["Replays", &title, "Race it"]);
    player.wait(50);
    assert!(player.sees("Ghost") && player.sees("+0"));
}

#[test]
fn a_link_is_checked_and_raced_from_the_address_or_a_text_file_and_a_damaged_one_gets_a_message() {
    let mut player = Player::new(Device::Touch);
    follow(&FROZEN_LINK[..900], &mut player);
    assert!(player.name() == "title" && player.told().contains("damaged"));
    player.drop_file("message.txt", format!("Beat this (if you can): https://example.org/#{FROZEN_LINK}").as_bytes());
    assert_eq!(player.name(), "checking_challenge");
    follow(FROZEN_LINK.trim(), &mut player);
    player.until_screen("challenge");
    assert!(player.sees("WREN"));
    player.choose("Race it");
    player.until_screen("outcome");
    assert!(player.sees("Ahead by") && best_at(MIDNIGHT, &player).is_none());
}

#[test]
fn the_table_by_depth_puts_a_deeper_run_first_after_an_import_too() {
    let mut player = Player::new(Device::Keyboard);
    let storm = crate::endless::Storm::Endless { seed: 0, difficulty: Default::default() };
    for (seed, points, stage) in [(1, 900, 2), (2, 100, 5)] {
        storm_books::enter(storm, &Score { seed, points, stage, ..Score::default() }, &mut player.app.cx.profile);
    }
    let mut other = Player::new(Device::Keyboard);
    other.drop_file("save.json", &player.app.cx.profile.store.export());
    let first = |ranking| other.app.cx.profile.scores(&storm_books::endless(ranking)).first().unwrap().seed;
    assert_eq!([Ranking::Points, Ranking::Stage].map(first), [1, 2]);
}
