use macroquad::math::Rect;

use super::player::{DEVICES, HAIL, Player};
use crate::app::stack::FrameInput;
use crate::platform::host::Event;
use crate::sim::Status;
use crate::storage::profile::BookId;
use crate::ui::input::{Device, InputEvent, Switch};

fn flying(device: Device) -> Player {
    let mut player = Player::new(device);
    player.start_campaign();
    player
}

#[test]
fn each_device_alone_goes_from_the_title_through_the_ending_to_a_named_score() {
    for device in DEVICES {
        let mut player = flying(device);
        player.pause();
        player.choose("Resume");
        for screen in ["stage_clear", "play", "ending", "credits"] {
            player.until_screen(screen);
        }
        player.back();
        player.choose_each(&["A", "D", "Q", "Erase", "A", "Done"]);
        let [score] = &player.table()[..] else { panic!("{device:?}: {:?}", player.table()) };
        assert_eq!((score.name.as_str(), score.stage, score.cleared, score.assisted), ("ADA", 2, true, false));
        assert!(player.app.cx.profile.progress(&BookId::default()).journey("Kestrel", "normal").one_credit);
        player.choose("ADA");
        assert_eq!(player.name(), "replay");
    }
}

#[test]
fn the_game_runs_at_60_ticks_a_second_on_any_screen() {
    for hertz in [30, 60, 144, 240] {
        let mut player = flying(Device::Keyboard);
        player.hertz = hertz.into();
        player.wait(hertz as usize * 10);
        assert!(player.sim().tick().abs_diff(600) <= 1, "{} ticks at {hertz} Hz", player.sim().tick());
    }
}

#[test]
fn a_press_moves_the_ship_on_the_next_tick() {
    let mut player = flying(Device::Keyboard);
    player.wait(10);
    player.hold("Left");
    assert!(player.sim().tick() == 11 && player.sim().player().position.x < -3.0);
}

#[test]
fn losing_focus_pauses_releases_the_keys_and_causes_no_burst() {
    let mut player = flying(Device::Keyboard);
    player.hold("Left");
    player.frame(&[InputEvent::FocusLost]);
    let (tick, place) = (player.sim().tick(), player.sim().player().position);
    player.frame_with(FrameInput { seconds: 45.0, ..FrameInput::default() });
    assert_eq!((player.name(), player.sim().tick()), ("pause", tick));
    player.choose("Resume");
    player.wait(10);
    assert_eq!((player.sim().tick(), player.sim().player().position), (tick + 10, place));
}

#[test]
fn unplugging_a_pad_pauses() {
    let mut player = flying(Device::Gamepad);
    player.frame_with(FrameInput { events: vec![Event::PadDisconnected], ..FrameInput::default() });
    assert_eq!((player.name(), player.told().as_str()), ("pause", "Gamepad disconnected."));
}

#[test]
fn game_over_ignores_a_stray_shot_and_a_continue_goes_on_with_no_score() {
    let mut player = Player::new(Device::Keyboard);
    player.drop_file("hail.ron", HAIL);
    player.until_screen("game_over");
    player.press("Z");
    assert!(player.name() == "game_over" && player.sim().tally().score > 0);
    player.choose("Continue");
    let sim = player.sim();
    assert_eq!(
        (player.name(), sim.status(), sim.tally().score, sim.tally().continues),
        ("play", Status::Playing, 0, 1)
    );
}

#[test]
fn slowing_the_game_in_mid_run_labels_the_score_and_its_replay_for_good() {
    let mut player = flying(Device::Keyboard);
    for speed in [50, 100] {
        player.app.cx.profile.change_settings(|settings| settings.speed = speed);
        player.wait(60);
    }
    assert!(player.sim().tick().abs_diff(90) <= 1);
    player.end_run();
    assert!(player.table()[0].assisted && player.table()[0].replay.is_some());
    assert_eq!(player.labels(), ["Assisted"]);
}

#[test]
fn ending_a_campaign_asks_first_and_takes_a_name() {
    for (deed, after) in [("Start again", "play"), ("End the run", "scores")] {
        let mut player = flying(Device::Keyboard);
        player.wait(60);
        player.press("R");
        let tick = player.sim().tick();
        assert!(tick > 60, "the retry key must not end a campaign");
        player.pause();
        player.choose(deed);
        player.press("Enter");
        assert_eq!(player.name(), "question");
        player.wait(60);
        player.press("Enter");
        assert_eq!((player.name(), player.sim().tick(), player.table().len()), ("pause", tick, 0));

        player.choose_each(&[deed, deed, "A", "Done"]);
        assert_eq!((player.name(), player.table()[0].name.as_str(), player.labels()), (after, "A", vec![""]));
    }
}

#[test]
fn shooting_on_into_game_over_spends_no_continue() {
    for (device, shoot) in [(Device::Keyboard, Switch::Key("Z")), (Device::Gamepad, Switch::Button("A"))] {
        let mut player = Player::new(device);
        player.drop_file("hail.ron", HAIL);
        player.frame(&[InputEvent::Down(shoot)]);
        player.until_screen("game_over");
        for pause in [120, 5, 5, 60, 5] {
            player.wait(pause);
            player.frame(&[InputEvent::Up(shoot), InputEvent::Down(shoot)]);
        }
        assert_eq!((player.name(), player.sim().tally().continues), ("game_over", 0));
    }
}

#[test]
fn the_lessons_are_finished_by_doing_what_they_say() {
    let mut player = Player::new(Device::Keyboard);
    player.choose("How to play");
    let fly_to = |player: &mut Player, x: f32, y: f32| {
        for _ in 0..200 {
            let at = player.sim().player().position;
            let lean = macroquad::math::vec2(x - at.x, y - at.y) / 8.0;
            player.frame(&[InputEvent::Stick(lean.clamp_length_max(1.0))]);
        }
        player.frame(&[InputEvent::Stick(macroquad::math::Vec2::ZERO)]);
    };
    let lesson = |player: &mut Player, name: &str| {
        player.until(name, |player| player.sim().content().levels()[0].name == name);
    };
    for (x, y) in [(-110.0, 320.0), (110.0, 250.0), (0.0, 390.0)] {
        fly_to(&mut player, x, y);
    }
    lesson(&mut player, "Shoot");
    player.hold("Z");
    lesson(&mut player, "Focus");
    player.hold("Shift");
    lesson(&mut player, "Graze");
    player.let_go("Shift");
    fly_to(&mut player, 21.0, 390.0);
    player.until("pressure", |player| player.sim().tally().pressure >= 300);
    player.wait(100);
    player.press("C");
    lesson(&mut player, "Bomb");
    player.press("X");
    lesson(&mut player, "Collect");
    player.wait(400);
    fly_to(&mut player, 0.0, 60.0);
    player.until_screen("tutorial_done");
    assert!(player.app.cx.profile.progress(&BookId::default()).finished_lessons);
}

#[test]
fn turning_the_phone_pauses() {
    let mut player = flying(Device::Touch);
    for height in [300.0, 780.0] {
        player.screen.h = height;
        player.wait(2);
        assert_eq!(player.name(), "play");
    }
    player.screen = Rect::new(0.0, 0.0, player.screen.h, player.screen.w);
    player.wait(1);
    assert_eq!(player.name(), "pause");
}
