//! The search for safe spots takes short cuts, so it is compared with playing a ghost at every spot.

use super::start;
use crate::math::Vec2;
use crate::pilot::{Orders, Report, Spots, Survey};
use crate::sim::{Ghost, Input, Setup, Sim};

const TICKS: u32 = 180;

fn survey(declarations: &str, script: &str, spots: Spots) -> (Sim, Report) {
    let sim = start(&format!("Pattern(duration: {TICKS}, {declarations} script: [{script}])"));
    let report = Survey::new(&sim, Orders::solve(&sim)).looking_for(spots).finish();
    (sim, report)
}

fn assert_agrees(declarations: &str, script: &str) {
    let (sim, report) = survey(declarations, script, Spots::All);
    let is_safe = |spot: &Vec2| {
        let ghost = Some(Ghost { position: [spot.x, spot.y], velocity: [0.0; 2] });
        let mut run = Sim::new(sim.content(), &Setup { ghost, capacity: 512, ..Setup::default() });
        (0..TICKS).all(|_| {
            run.step(Input::default());
            run.tally().hits == 0
        })
    };
    let grid = (8..=440).step_by(4).flat_map(|y| (-184..=184).step_by(4).map(move |x| Vec2::new(x as f32, y as f32)));
    let played: Vec<Vec2> = grid.filter(is_safe).collect();
    assert!(report.has_all_spots && !played.is_empty());
    assert!(report.safe_spots == played, "{} found, {} played", report.safe_spots.len(), played.len());
}

#[test]
fn under_fire_that_ignores_the_player() {
    assert_agrees("", r#"Repeat(index: "k", body: [Fire(angle: "k * 11", speed: 4, shape: [Ring(n: 9)]), Wait(8)])"#);
}

#[test]
fn under_aimed_fire_that_starts_away_from_its_shooter() {
    assert_agrees("", "Repeat(body: [Fire(speed: 5, distance: 18), Wait(30)])");
}

#[test]
fn under_aimed_fire_that_falls_short() {
    assert_agrees(r#"bullets: {"dart": (script: [Wait(50), Vanish])},"#, r#"Fire(bullet: "dart", speed: 5)"#);
}

#[test]
fn under_an_even_fan_among_fixed_rings() {
    assert_agrees(
        "",
        "Repeat(body: [Fire(speed: 4, shape: [Fan(n: 2, arc: 8)]), Fire(angle: 3, speed: 5, shape: [Ring(n: 20)]), Wait(60)])",
    );
}

#[test]
fn under_missiles_that_turn_slowly() {
    assert_agrees("", "Fire(angle: 90, speed: 4, shape: [Ring(n: 3)], motion: Seek(rate: 3))");
}

#[test]
fn under_a_sweeping_beam() {
    let beam = r#"bullets: {"beam": (hull: Beam(), warn: 10, lifetime: 40, script: [Change(turn: 200, over: 60)])},"#;
    assert_agrees(beam, r#"Fire(bullet: "beam", angle: 0)"#);
}

#[test]
fn a_search_that_stops_early_says_so() {
    let (_, report) = survey("", "Fire(shape: [Fan(n: 2, arc: 90)])", Spots::One);
    assert!(!report.safe_spots.is_empty() && !report.has_all_spots);
}
