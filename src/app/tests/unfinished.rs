//! A run outlives its window. Dropping a `Player` runs none of the game's code, so it stands for a kill.

use std::io::ErrorKind;
use std::path::Path;

use super::player::{HAIL, Player, short_campaign};
use crate::app::Launch;
use crate::replay::Replay;
use crate::run::SHORTEST_RUN;
use crate::sim::Event;
use crate::storage::profile::BookId;
use crate::storage::{Memory, Store};
use crate::ui::input::Device;

fn in_folder(folder: &Path) -> Player {
    Player::launching(Launch::Title, short_campaign(), Store::in_folder(folder), Device::Keyboard)
}

fn weave(player: &mut Player, ticks: usize) {
    (0..ticks).for_each(|tick| player.press(["Left", "Z", "Right", "Up", "Right", "Down", "Left"][tick / 3 % 7]));
}

fn state(player: &Player) -> (u32, u64) {
    (player.sim().tick(), player.sim().checksum())
}

fn choose_and_catch_up(player: &mut Player, deed: &str) {
    assert_eq!(player.name(), "unfinished");
    player.choose(deed);
    player.until("it to catch up", |player| player.name() != "catching_up");
}

fn kill_and_carry_on(player: Player, saves: &Memory) -> Player {
    let before = state(&player);
    drop(player);
    let mut player = Player::sharing(saves);
    choose_and_catch_up(&mut player, "Carry on");
    assert_eq!(state(&player), before);
    player
}

#[test]
fn a_campaign_killed_again_and_again_earns_what_one_unbroken_run_does() {
    let saves = Memory::default();
    let mut player = Player::sharing(&saves);
    player.start_campaign();
    for ticks in [100, 500, 300, 500] {
        player.wait(ticks);
        player = kill_and_carry_on(player, &saves);
        assert_eq!(player.name(), "pause");
        player.choose("Resume");
    }
    player.until_screen("ending");
    let mut unbroken = Player::new(Device::Keyboard);
    unbroken.start_campaign();
    unbroken.until_screen("ending");

    assert_eq!(
        player.app.cx.profile.progress(&BookId::default()),
        unbroken.app.cx.profile.progress(&BookId::default())
    );
    let verified = player.latest_replay().verify().unwrap();
    assert_eq!(
        (player.table()[0].points, verified.tally().score),
        (unbroken.table()[0].points, player.table()[0].points)
    );
    assert_eq!((player.labels(), Player::sharing(&saves).name()), (vec![""], "title"));
}

#[test]
fn each_card_comes_back_as_it_was_and_its_attempt_counts_once() {
    for (attack, card) in [("First dart", "hit"), ("First brush", "cleared")] {
        let saves = Memory::default();
        let mut player = Player::sharing(&saves);
        player.choose_each(&["Practice", "Start from...", attack]);
        player.until_screen(card);
        let mut player = kill_and_carry_on(player, &saves);
        assert_eq!(player.name(), card);
        player.choose("Leave");
        let record = player.app.cx.profile.progress(&BookId::default()).attack(attack, "normal");
        assert_eq!((record.attempts, record.captures), (1, u32::from(card == "cleared")));
        player.latest_replay().verify().unwrap();
    }
}

#[test]
fn a_game_over_and_a_continue_both_stand() {
    let saves = Memory::default();
    let mut player = Player::sharing(&saves);
    player.drop_file("hail.ron", HAIL);
    player.until_screen("game_over");
    let mut player = kill_and_carry_on(player, &saves);
    assert_eq!(player.name(), "game_over");
    player.choose("Continue");
    assert_eq!(kill_and_carry_on(player, &saves).sim().tally().continues, 1);
}

#[test]
fn a_kill_on_the_very_frame_of_a_hit_does_not_undo_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = in_folder(folder.path());
    player.start_campaign();
    player.until("a hit", |player| player.sim().events().iter().any(|event| matches!(event, Event::Hit { .. })));
    drop(player);
    let mut player = in_folder(folder.path());
    choose_and_catch_up(&mut player, "Carry on");
    assert_eq!(player.sim().tally().hits, 1);
}

#[test]
fn rewinds_slow_motion_and_taking_over_are_not_forgotten() {
    let saves = Memory::default();
    let mut player = Player::sharing(&saves);
    player.app.cx.profile.change_settings(|settings| settings.speed = 80);
    player.choose_each(&["Practice", "Start from...", "First dart"]);
    player.until_screen("hit");
    player.choose("Rewind 3 seconds");
    player.app.cx.profile.change_settings(|settings| settings.speed = 100);
    player.hold("Right");
    player.until_screen("cleared");
    let mut player = kill_and_carry_on(player, &saves);
    player.choose("Leave");
    assert_eq!(player.app.cx.profile.progress(&BookId::default()).attack("First dart", "normal").captures, 0);
    assert_eq!(player.latest_replay().labels().slowest_speed, 80);

    player.choose_each(&["Replays", "First dart", "Watch"]);
    player.wait(90);
    player.back();
    player.choose("Take over");
    weave(&mut player, 120);
    let mut player = kill_and_carry_on(player, &saves);
    player.choose("Leave");
    assert_eq!(player.labels()[0], "Taken over");
    player.latest_replay().verify().unwrap();
}

#[test]
fn a_run_taken_over_from_the_first_release_keeps_its_rules_when_carried_on() {
    let saves = Memory::default();
    let mut player = Player::sharing(&saves);
    let old = include_bytes!("../../../tests/frozen/rules-1/corrected.replay");
    player.drop_file("old.replay", old);
    player.wait(90);
    player.back();
    player.choose("Take over");
    weave(&mut player, 120);
    let mut player = kill_and_carry_on(player, &saves);
    player.choose("Leave");
    let replay = player.latest_replay();
    assert_eq!(
        (replay.content().rules_version(), replay.verify().is_ok()),
        (Replay::from_bytes(old).unwrap().content().rules_version(), true)
    );
}

#[test]
fn a_closed_window_leaves_the_run_to_be_put_off_and_then_filed() {
    let saves = Memory::default();
    let mut player = Player::sharing(&saves);
    player.start_campaign();
    player.wait(100);
    let score = player.sim().tally().score;
    player.app.close();
    drop(player);

    let mut player = Player::sharing(&saves);
    assert!(player.sees("Campaign 0:01 Kestrel"), "{:?}", player.words());
    player.choose_each(&["Later", "Carry on"]);
    choose_and_catch_up(&mut player, "File it");
    assert_eq!((player.name(), player.table()[0].points), ("name_entry", score));
    assert_eq!(Player::sharing(&saves).name(), "title");
}

#[test]
fn a_second_window_is_offered_a_run_only_once_the_first_has_gone() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = in_folder(folder.path());
    first.start_campaign();
    first.wait(100);
    let second = in_folder(folder.path());
    assert!(second.name() == "title" && !second.sees("Carry on"));
    drop(first);
    let (third, fourth) = (in_folder(folder.path()), in_folder(folder.path()));
    assert_eq!([third.name(), fourth.name()], ["unfinished", "title"]);
}

#[test]
fn a_journal_that_was_cut_or_padded_anywhere_gives_the_run_up_to_there_or_a_reason() {
    let saves = Memory::default();
    let mut player = Player::sharing(&saves);
    player.start_campaign();
    weave(&mut player, 100);
    drop(player);
    let (key, whole) = saves
        .blobs
        .borrow()
        .iter()
        .find(|(key, _)| key.starts_with("unfinished"))
        .map(|(key, bytes)| (key.clone(), bytes.clone()))
        .unwrap();
    let with = |bytes: &[u8]| {
        saves.blobs.borrow_mut().insert(key.clone(), bytes.into());
        Player::sharing(&saves)
    };
    for (bytes, tick) in [(whole[..whole.len() - 41].to_vec(), 89), ([&whole[..], &[0; 4000]].concat(), 100)] {
        let mut player = with(&bytes);
        choose_and_catch_up(&mut player, "Carry on");
        assert_eq!(player.sim().tick(), tick);
        player.choose("Resume");
        player.wait(90);
        kill_and_carry_on(player, &saves);
    }
    assert!(with(&[&whole[..8], &[9], &whole[9..]].concat()).sees("newer Squall"));
    let mut player = with(&whole[..300]);
    assert!(player.sees("damaged"));
    player.choose_each(&["Discard it", "Discard it for good"]);
    assert!(!saves.blobs.borrow().contains_key(&key));
}

#[test]
fn a_run_is_on_disk_from_the_tick_at_which_it_is_long_enough_to_keep() {
    for (ticks, screen) in [(SHORTEST_RUN - 1, "title"), (SHORTEST_RUN, "unfinished")] {
        let saves = Memory::default();
        let mut player = Player::sharing(&saves);
        player.start_campaign();
        player.until("that tick", |player| player.sim().tick() == ticks);
        drop(player);
        assert_eq!(Player::sharing(&saves).name(), screen);
    }
}

#[test]
fn a_full_disk_is_reported_and_nothing_is_missing_once_it_has_room() {
    let saves = Memory::default();
    let mut player = Player::sharing(&saves);
    player.start_campaign();
    weave(&mut player, SHORTEST_RUN as usize);
    saves.write_fault.set(Some(ErrorKind::StorageFull));
    weave(&mut player, 100);
    assert_eq!(player.told(), "Could not save your run as it goes: the disk is full.");
    saves.write_fault.set(None);
    player.wait(1);
    kill_and_carry_on(player, &saves);
}

#[test]
fn the_frozen_run_carries_on() {
    let saves = Memory::default();
    saves
        .blobs
        .borrow_mut()
        .insert("unfinished/1".into(), include_bytes!("../../../tests/frozen/unfinished.run").into());
    let mut player = Player::sharing(&saves);
    choose_and_catch_up(&mut player, "Carry on");
    assert_eq!((player.name(), state(&player), player.told().as_str()), ("pause", (848, 15777472242715583674), ""));
    player.choose("Leave");
    // Its attempts were counted at the clear, in the profile that it was flown with.
    let profile = &player.app.cx.profile;
    assert_eq!(
        (profile.progress(&BookId::default()).attack("First brush", "normal").attempts, player.labels()),
        (0, vec!["Practice"])
    );
    assert_eq!(player.latest_replay().labels().slowest_speed, 80);
}
