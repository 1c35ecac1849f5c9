//! The preview and its tools.

use macroquad::math::vec2;

use super::*;
use crate::content::Difficulty;
use crate::workshop::preview::staging::Staging;

#[test]
fn an_edit_a_difficulty_and_a_seed_each_come_back_to_the_same_tick() {
    let mut author = Author::new(RINGS);
    author.click("timeline");
    assert_eq!(author.shows(RINGS, &ghost()), 200);
    let edited = RINGS.replace("n: 9", "n: 17");
    author.edit(&edited);
    assert_eq!(author.shows(&edited, &ghost()), 200);
    author.click("Normal");
    author.click("Seed 0");
    assert_eq!(author.shows(&edited, &Setup { difficulty: Difficulty::Hard, seed: 1, ..ghost() }), 200);
    author.click("-1");
    assert_eq!(author.0.sim().tick(), 199);
}

#[test]
fn a_typo_or_an_endless_loop_leaves_the_last_good_version_running() {
    for (faulty, line) in [(RINGS.replace("Wait", "Wiat"), 4), (RINGS.replace("Wait(30),", ""), 2)] {
        let mut author = Author::new(RINGS);
        author.click("Play");
        author.edit(&faulty);
        let before = author.shows(RINGS, &ghost());
        author.0.until("the preview to go on", |player| player.sim().tick() > before + 20);
        author.shows(RINGS, &ghost());
        assert_eq!(author.posted("state")["faults"][0]["place"]["line"], line);
        author.edit(RINGS);
        assert_eq!(author.posted("state")["faults"], json!([]));
    }
}

#[test]
fn a_drag_while_paused_places_the_emitter_or_the_ghost_for_the_whole_run() {
    let mut author = Author::new(RINGS);
    author.click("timeline");
    author.drag("emitter", vec2(-80.0, 0.0));
    author.drag("ghost", vec2(90.0, -50.0));
    let staging: Staging = serde_json::from_value(author.status()["staging"].clone()).unwrap();
    assert!(staging.emitter[0] < -40.0 && staging.player[0] > 40.0 && staging.player[1] < 370.0, "{staging:?}");
    let ghost = Some(Ghost { position: staging.player, velocity: [0.0; 2] });
    assert_eq!(author.shows(RINGS, &Setup { emitter: staging.emitter, ghost, ..Setup::default() }), 200);
    author.click("Reset");
    author.shows(RINGS, &self::ghost());
}

#[test]
fn a_drag_while_playing_is_recorded_and_outlasts_an_edit() {
    let mut author = Author::new(RINGS);
    author.click("Play");
    author.drag("ghost", vec2(120.0, 0.0));
    author.0.until("a second to pass", |player| player.sim().tick() > 60);
    author.click("Pause");
    let (place, checksum) = (author.0.sim().player().position, author.0.sim().checksum());
    author.edit(&format!("{RINGS} // unchanged"));
    assert!(place.x > 60.0 && author.0.sim().checksum() == checksum && author.status()["length"] == 400);
    author.click("Start");
    assert_eq!(author.0.sim().player().position.x, 0.0);
}

#[test]
fn playing_keeps_within_the_loop() {
    let mut author = Author::new(RINGS);
    author.drag("ruler", vec2(63.0, 0.0));
    assert_eq!(author.status()["loop"], json!([200, 220]));
    author.click("Start");
    author.click("Play");
    let ticks = Vec::from_iter((0..200).map(|_| (author.0.wait(1), author.0.sim().tick()).1));
    assert_eq!((ticks.iter().min(), ticks.iter().max()), (Some(&200), Some(&220)));
}

#[test]
fn clicking_a_bullet_shows_the_line_that_fired_it() {
    let mut author = Author::new(RINGS);
    author.click("timeline");
    author.click("bullet");
    assert_eq!(author.posted("reveal")["place"]["line"], 3);
}

#[test]
fn a_stage_has_its_checkpoints_and_attacks_on_a_timeline_as_long_as_it_is() {
    let mut author = Author::new(include_str!("../../../tests/frozen/trial.ron"));
    author.until("the stage's end", |status| status["length"] != 3600);
    assert_eq!(author.status()["marks"], json!(["The chief", "Hailstorm", "Hunt"]));
}

#[test]
fn a_flight_can_be_scrubbed_and_gives_a_replay_that_verifies() {
    let mut author = Author::new(RINGS);
    author.click("Fly");
    author.0.hold("Left");
    author.0.wait(90);
    let flown = author.0.sim().checksum();
    author.0.press("Esc");
    author.settle();
    let tick = author.0.sim().tick();
    assert!(author.0.name() == "workshop" && author.0.sim().player().position.x < -100.0);
    let replayed = author.saved_replay();
    assert_eq!((replayed.tick(), replayed.checksum()), (tick, author.0.sim().checksum()));
    author.click("-1");
    assert_eq!(author.0.sim().checksum(), flown);
}

#[test]
fn the_pilot_flies_its_way_through_or_says_where_it_got_stuck() {
    let mut author = Author::new(RINGS);
    author.click("Can it be dodged?");
    author.until("a verdict", |status| status["finding"] == "It can be dodged");
    let flown = author.saved_replay();
    assert_eq!((flown.tick(), flown.tally().hits), (400, 0));

    author.edit(WALL);
    assert_eq!(author.status()["finding"], Value::Null);
    author.click("Can it be dodged?");
    author.until("a verdict", |status| status["finding"] == "No way was found");
}

#[test]
fn the_verdict_takes_the_place_of_a_picked_bullets_line() {
    let mut author = Author::new(RINGS);
    author.click("timeline");
    author.click("bullet");
    assert_eq!(author.status()["finding"], "Fired by a.ron:3");
    author.click("Can it be dodged?");
    author.until("a verdict", |status| status["finding"] == "It can be dodged");
}

#[test]
fn text_with_a_fault_gets_no_verdict_and_loses_the_one_that_it_had() {
    let typo = RINGS.replace("Wait", "Wiat");
    let late = "Pattern(duration: 400, script: [Wait(390), Repeat(body: [])])";
    for text in [&typo, late] {
        let mut author = Author::new(text);
        author.click("Can it be dodged?");
        author.until("a refusal", |status| status["finding"] == "Mend the fault first");
        author.edit(RINGS);
        assert_eq!(author.status()["finding"], Value::Null);
    }
    let mut author = Author::new(&typo);
    author.click("Fly");
    assert_eq!((author.0.name(), &author.status()["finding"]), ("workshop", &json!("Mend the fault first")));
    assert!(author.try_to(json!({ "kind": "play" })).unwrap_err().contains("Wiat"));

    author.edit(RINGS);
    author.click("Can it be dodged?");
    author.until("a verdict", |status| status["finding"] == "It can be dodged");
    author.edit(&typo);
    assert_eq!(author.status()["finding"], Value::Null);
    author.click("Can it be dodged?");
    assert_eq!(author.status()["finding"], "Mend the fault first");
}

#[test]
fn a_pad_alone_works_the_buttons_and_leaves() {
    let mut player = Player::new(Device::Gamepad);
    player.choose("Workshop");
    ["Down", "A"].into_iter().for_each(|button| player.press(button));
    assert_eq!(player.app.front().status(&player.app.cx)["playing"], false);
    player.back();
    assert_eq!(player.name(), "title");
}

#[test]
fn a_key_works_while_its_button_waits_its_turn() {
    let mut author = Author::new(RINGS);
    author.0.screen.h = 375.0;
    author.0.screen.w = 360.0;
    author.settle();
    assert!(author.status()["places"]["Normal"].is_null());
    author.0.frame(&[InputEvent::Typed('d')]);
    author.settle();
    assert_eq!(author.0.sim().setup().difficulty, Difficulty::Hard);
}
