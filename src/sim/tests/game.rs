use super::*;
use crate::sim::{PlayerState, Status, Stock};

const SHOOT: Input = Input { dx: 0, dy: 0, buttons: Input::SHOOT };

fn play(text: &str) -> Sim {
    Sim::new(&compile(text), &Setup::default())
}

fn press(buttons: u8) -> Input {
    Input { buttons, ..Input::default() }
}

/// The player is hit on tick 1.
const AMBUSH: &str = "Pattern(script: [Fire(at: (0, 384), speed: 0), Fire(speed: 0)])";

const BOSS: &str = r#"Stage(
    actors: {"boss": (look: "heron")},
    scripts: {
        "first": (script: [Fire(speed: 0), Vanish]),
        "second": (script: [Change(x: 60, over: 10), Fire(angle: "rand(0, 360)", speed: 0)]),
    },
    script: [
        Let(turn: 45), Scene(backdrop: "snow"), Wait(5),
        Checkpoint("Gate"), Fire(angle: "turn", speed: 0),
        Boss(actor: "boss", phases: [(attack: "first", health: 60, bonus: 1000), (attack: "second", health: 9999, time: 100)]),
    ],
)"#;

#[test]
fn the_ship_is_as_fast_on_a_diagonal_and_slower_when_focused() {
    let moved = |dx, dy, buttons| {
        let mut sim = play("Pattern()");
        sim.step(Input { dx, dy, buttons });
        sim.player().position.distance(sim.player().previous)
            / if buttons == 0 { sim.ship().speed } else { sim.ship().focused_speed }
    };
    for share in [moved(127, 0, 0), moved(-128, -128, 0), moved(127, 127, Input::FOCUS)] {
        assert!((share - 1.0).abs() < 1e-4, "{share}");
    }
}

#[test]
fn a_bullet_is_grazed_once() {
    let sim = play("Pattern(script: [Fire(offset: (23, 0), angle: 90), Fire(offset: (25, 0), angle: 90)])").after(300);
    assert_eq!((sim.tally().graze, sim.tally().hits), (1, 0));
    assert!(sim.tally().multiplier() > 1.0);
}

#[test]
fn releasing_pressure_turns_near_bullets_into_points() {
    let mut sim =
        play("Pattern(script: [Fire(speed: 0), Fire(at: (0, 384), speed: 0, distance: 15, shape: [Ring(n: 40)])])")
            .after(1);
    let before = sim.tally().score;
    sim.step(press(Input::RELEASE));
    assert_eq!((sim.summary().live, sim.tally().pressure), (1, 0));
    assert!(sim.tally().score > before);
}

#[test]
fn a_bomb_saves_the_ship_for_twelve_ticks_after_a_hit() {
    let bombing_after = |ticks: u32| {
        let mut sim = play(AMBUSH).after(ticks);
        sim.step(press(Input::BOMB));
        (sim.player().state, sim.player().bombs)
    };
    assert_eq!(bombing_after(12), (PlayerState::Flying, 2));
    assert_eq!(bombing_after(13), (PlayerState::Down, 3));
}

#[test]
fn a_death_costs_a_life_clears_the_bullets_and_leaves_the_ship_safe() {
    let sim = play(AMBUSH).after(60);
    assert_eq!((sim.player().lives, sim.summary().live, sim.player().state), (1, 0, PlayerState::Flying));
    assert!(sim.player().safe_ticks > 200);
}

#[test]
fn the_last_death_waits_for_a_continue_which_resets_the_score() {
    let text = "Pattern(script: [Fire(at: (15, 384), speed: 0), Wait(1), Fire(at: (0, 384), speed: 0)])";
    let stock = Some(Stock { lives: 0, bombs: 0, power: 0 });
    let mut sim = Sim::new(&compile(text), &Setup { stock, ..Setup::default() }).after(500);
    assert!(sim.status() == Status::GameOver && sim.tally().score > 0);
    sim.step(press(Input::CONTINUE));
    assert_eq!(
        (sim.status(), sim.player().lives, sim.tally().score, sim.tally().continues),
        (Status::Playing, 2, 0, 1)
    );
}

#[test]
fn a_destroyed_enemy_scores_drops_items_and_runs_its_last_steps() {
    let mut sim = play(
        r#"Pattern(
            actors: {"e": (params: {"way": 0}, look: "petrel", health: 5, score: 700, drops: (big_power: 1), on_death: [Fire(angle: "way", speed: 0)])},
            script: [Spawn(actor: "e", at: (0, 250), with: {"way": 33})],
        )"#,
    );
    sim.hold(SHOOT, 30);
    assert_eq!((sim.tally().score, sim.headings(), sim.actors().count()), (700, vec![33.0], 1));
    assert!(sim.after(300).player().power > 0);
}

#[test]
fn small_enemies_hold_fire_where_it_would_be_unfair() {
    let fires = |at: &str| {
        let text = format!(
            r#"Pattern(actors: {{"e": (health: 1, script: [Fire()])}}, script: [Spawn(actor: "e", at: {at})])"#
        );
        haunt(&text).after(1).summary().fired == 1
    };
    assert_eq!(["(0, 100)", "(0, -5)", "(0, 330)", "(150, 370)"].map(fires), [true, false, false, false]);
}

#[test]
fn rock_stops_shots_and_a_shootable_bullet_is_shot_down() {
    let live = |rock: &str| {
        let mut sim = play(&format!(
            r#"Pattern(bullets: {{"b": (health: 5, radius: 12)}}, actors: {{"rock": (solid: true, radius: 60)}},
                script: [Fire(bullet: "b", speed: 0), {rock}])"#
        ));
        sim.hold(SHOOT, 60);
        sim.summary().live
    };
    assert_eq!([live(""), live(r#"Spawn(actor: "rock", at: (0, 250))"#)], [0, 1]);
}

#[test]
fn a_bomb_leaves_bombproof_bullets() {
    let mut sim =
        play(r#"Pattern(bullets: {"b": (bombproof: true)}, script: [Fire(bullet: "b", speed: 0), Fire(speed: 0)])"#);
    sim.step(press(Input::BOMB));
    assert_eq!(sim.after(100).summary().live, 1);
}

#[test]
fn phases_end_by_damage_or_time_and_then_the_stage_is_clear() {
    let mut sim = play(BOSS);
    let events = sim.hold(SHOOT, 1000);
    let bonuses =
        events.iter().filter_map(|event| if let Event::PhaseEnd { bonus, .. } = event { Some(*bonus) } else { None });
    assert_eq!(bonuses.collect::<Vec<_>>(), [Some(990), None]);
    assert!(events.contains(&Event::BossDown { at: Vec2::new(60.0, 112.0) }), "the boss follows its attack's emitter");
    assert!(events.contains(&Event::StageClear));
    assert_eq!((sim.status(), sim.summary().live), (Status::Finished, 0));
}

#[test]
fn practice_starts_at_a_mark_with_the_names_and_scene_before_it() {
    let from = |mark| Sim::new(&compile(BOSS), &Setup { mark: Some(mark), ..Setup::default() });
    let sim = from(0).after(1);
    assert_eq!((sim.headings(), sim.scene().backdrop), (vec![45.0], 2));
    let sim = from(2).after(30);
    assert_eq!(sim.boss().unwrap().attack, Some("second"));
    assert_eq!(sim.after(100).status(), Status::Finished);
}
