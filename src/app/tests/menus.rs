use super::player::{DEVICES, Player, short_campaign};
use crate::app::Launch;
use crate::storage::Store;
use crate::storage::profile::{Action, Settings};
use crate::ui::context::Request;
use crate::ui::input::{Device, InputEvent, Switch};

#[test]
fn each_device_alone_opens_and_leaves_every_page() {
    let pages: [(&[&str], &str); 11] = [
        (&["Play"], "difficulty"),
        (&["Play", "Extreme"], "ship"),
        (&["Practice", "Start from..."], "practice_start"),
        (&["Replays"], "replays"),
        (&["Scores"], "scores"),
        (&["Custom"], "custom"),
        (&["Options", "Display"], "options"),
        (&["Options", "Assists"], "options"),
        (&["Options", "Saves"], "options"),
        (&["Options", "Controls", "Keyboard"], "bindings"),
        (&["Credits"], "credits"),
    ];
    for device in DEVICES {
        let mut player = Player::new(device);
        for (way, name) in pages {
            player.choose_each(way);
            assert_eq!(player.name(), name, "{device:?}");
            way.iter().for_each(|_| player.back());
            assert_eq!((player.name(), player.app.cx.controls.device), ("title", device));
        }
    }
}

#[test]
fn each_device_alone_changes_a_slider_a_switch_and_a_choice() {
    for device in DEVICES {
        let mut player = Player::new(device);
        player.choose("Options");
        player.lower("Music");
        player.choose_each(&["Assists", "Auto-bomb"]);
        player.lower("Game speed");
        let stored: Settings = player.app.cx.profile.store.load();
        assert!(stored.music < 80 && stored.auto_bomb && stored.speed == 95, "{device:?}: {stored:?}");
    }
}

#[test]
fn shake_and_flashes_can_both_be_turned_off() {
    let mut player = Player::new(Device::Keyboard);
    let effects = |player: &Player| (player.app.cx.visuals().shake, player.app.cx.visuals().flashes);
    assert_eq!(effects(&player), (true, true));
    player.choose_each(&["Options", "Display", "Screen shake", "Flashes"]);
    assert_eq!(effects(&player), (false, false));
}

#[test]
fn a_key_shows_the_timings() {
    let mut player = Player::new(Device::Keyboard);
    player.press("F3");
    assert!(player.app.cx.visuals().stats);
}

#[test]
fn a_rebound_key_or_button_flies_the_ship_and_the_old_one_does_not() {
    for (device, page, old, new) in [(Device::Keyboard, "Keyboard", "X", "K"), (Device::Gamepad, "Gamepad", "B", "Y")] {
        let mut player = Player::new(device);
        player.choose_each(&["Options", "Controls", page, "Bomb"]);
        player.press(new);
        (0..3).for_each(|_| player.back());
        player.start_campaign();
        for (pressed, bombs) in [(old, 0), (new, 1)] {
            player.press(pressed);
            assert_eq!(player.sim().tally().bombs_used, bombs, "{device:?} {pressed}");
        }
    }
}

#[test]
fn waiting_to_bind_gives_up_by_itself_and_defaults_can_be_restored() {
    let mut player = Player::new(Device::Touch);
    player.app.cx.profile.change_settings(|settings| settings.keys.rebind(Action::Up, "I"));
    player.choose_each(&["Options", "Controls", "Keyboard", "Shoot"]);
    assert_eq!(player.name(), "binding");
    player.until_screen("bindings");
    player.choose_each(&["Restore the defaults", "Restore"]);
    assert_eq!(player.app.cx.settings(), &Settings::default());
}

#[test]
fn letters_that_are_bound_to_actions_can_be_typed_in_a_name() {
    let mut player = Player::new(Device::Keyboard);
    player.start_campaign();
    player.wait(60);
    player.pause();
    player.choose_each(&["End the run", "End the run"]);
    for (key, letter) in [("Z", 'z'), ("X", 'x'), ("P", 'p'), ("Q", 'я'), ("E", 'é'), ("Space", ' ')] {
        let key = Switch::Key(key);
        player.frame(&[InputEvent::Typed(letter), InputEvent::Down(key), InputEvent::Up(key)]);
    }
    player.press("Enter");
    assert_eq!((player.name(), player.table()[0].name.as_str()), ("scores", "ZXPЯÉ"));
}

#[test]
fn an_exported_save_dropped_on_another_game_brings_its_scores_and_replays() {
    let mut first = Player::new(Device::Keyboard);
    first.start_campaign();
    first.wait(60);
    first.end_run();
    first.choose_each(&["Options", "Saves", "Export"]);
    let Some(Request::Download { name, bytes }) = first.app.cx.requests.pop() else { panic!("nothing exported") };

    let mut second = Player::new(Device::Keyboard);
    second.drop_file(&name, &bytes);
    assert!(second.told().contains("1 new replay."), "{}", second.told());
    assert_eq!(second.table(), first.table());
    second.choose_each(&["Scores", "PILOT"]);
    assert_eq!(second.name(), "replay");
}

#[test]
fn a_damaged_score_file_is_reported_and_its_last_good_copy_used() {
    let folder = tempfile::tempdir().unwrap();
    let start =
        || Player::launching(Launch::Title, short_campaign(), Store::in_folder(folder.path()), Device::Keyboard);
    let mut before = start();
    before.start_campaign();
    before.wait(60);
    before.end_run();
    std::fs::write(folder.path().join("scores.json"), "{\"version\": 1, \"da").unwrap();

    let mut after = start();
    after.wait(1);
    assert!(after.told().contains("damaged"), "{}", after.told());
    assert_eq!((after.table().len(), after.table()), (1, before.table()));
}

#[test]
fn a_bad_file_gets_a_message_with_its_place_and_a_good_one_plays() {
    let mut player = Player::new(Device::Keyboard);
    player.drop_file("typo.ron", b"Pattern(\n  script: [Fier()])");
    assert!(player.name() == "title" && player.told().starts_with("typo.ron:2:12: "), "{}", player.told());
    player.drop_file("ring.ron", b"Pattern(script: [Fire(shape: [Ring(n: 9)]), Wait(99)])");
    player.wait(5);
    assert_eq!((player.name(), player.sim().bullets().count()), ("play", 9));
}

#[test]
fn a_script_fault_is_shown_while_the_game_goes_on() {
    let mut player = Player::new(Device::Keyboard);
    player.drop_file("zero.ron", b"Pattern(duration: 600, script: [Let(n: 0), Wait(5), Fire(speed: \"1 / n\")])");
    player.wait(30);
    assert!(player.told().starts_with("zero.ron:1:"), "{}", player.told());
    assert!(player.name() == "play" && player.sim().tick() >= 30);
}

#[test]
fn the_custom_menu_plays_a_file_of_the_data_folder_with_its_imports() {
    let folder = tempfile::tempdir().unwrap();
    let mine = folder.path().join("patterns/mine");
    std::fs::create_dir_all(&mine).unwrap();
    std::fs::write(mine.join("ring.ron"), "Pattern(script: [Fire(shape: [Ring(n: 7)]), Wait(99)])").unwrap();
    std::fs::write(mine.join("top.ron"), r#"Pattern(imports: {"ring": "ring.ron"}, script: [Call("ring")])"#).unwrap();
    let mut player =
        Player::launching(Launch::Title, short_campaign(), Store::in_folder(folder.path()), Device::Gamepad);
    player.choose_each(&["Custom", "mine/top.ron"]);
    player.wait(5);
    assert_eq!(player.sim().bullets().count(), 7);
}

#[test]
fn a_score_made_in_another_window_shows_on_opening_the_table_and_while_it_is_open() {
    let saves = crate::storage::Memory::default();
    let [mut closed, mut open, mut flier] = [(); 3].map(|()| Player::sharing(&saves));
    open.choose("Scores");
    flier.start_campaign();
    flier.wait(60);
    flier.end_run();
    closed.choose("Scores");
    open.wait(70);
    assert_eq!(flier.table().len(), 1);
    assert_eq!([closed.table(), open.table()], [flier.table(), flier.table()]);
    closed.back();
    closed.choose_each(&["Replays", "Campaign to stage 1"]);
}

#[test]
fn importing_a_photo_says_that_it_is_no_save() {
    let mut player = Player::new(Device::Keyboard);
    player.choose_each(&["Options", "Saves", "Import"]);
    player.drop_file("beach.jpg", b"\xff\xd8\xff\xe0\0\x10JFIF");
    assert!(player.told().starts_with("beach.jpg is not a Squall save."), "{}", player.told());
}

#[test]
fn after_the_lessons_play_starts_on_easy() {
    for way in [&["Play"][..], &["Back to the title", "Play"]] {
        let mut player = Player::new(Device::Keyboard);
        player.choose("How to play");
        while player.name() == "tutorial" {
            player.pause();
            player.choose("Skip this lesson");
        }
        player.choose_each(way);
        assert_eq!(player.app.front().menu().unwrap().selected().unwrap().label, "Easy");
    }
}
