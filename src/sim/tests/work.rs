//! No file can hold a tick for long: its work is counted, and what asks for too much is stopped.

use super::*;
use crate::content::limits;
use crate::math::Vectors;

/// The text at which a pattern is blamed for too much work in its first ticks, if it is.
fn blamed(text: &str) -> Option<String> {
    let play = |vectors| {
        Sim::new(&compile(text), &Setup { vectors, ghost: Some(Ghost::default()), ..Setup::default() }).after(3)
    };
    let (sim, narrow) = (play(Vectors::Widest), play(Vectors::None));
    assert_eq!(sim.checksum(), narrow.checksum());
    let fault = sim.faults().find(|fault| fault.message.starts_with("too much work in one tick"))?;
    Some(text[fault.column - 1..].chars().take(5).collect())
}

#[test]
fn each_way_to_overwork_a_tick_is_stopped_at_its_place() {
    let (crowd, dear) = ("shape: [Ring(n: 65000)]", ["pow(2, y / 99)"; 30].join(" + "));
    let rocks = r#"actors: {"r": (look: "rock", solid: true)}, script: [Spawn(actor: "r", at: (0, 200), distance: 150, shape: [Ring(n: 2000)])"#;
    let on_player = |kind: &str| {
        format!(
            r#"bullets: {{"b": ({kind})}}, script: [Fire(bullet: "b", at: (0, 300), motion: Curve(turn: 90), {crowd})]"#
        )
    };
    for (fields, place) in [
        (format!("{rocks}, Fire(motion: Avoid(), {crowd})]"), "Avoid"),
        (
            format!(
                r#"{rocks}, Fire(at: (0, 200), motion: Path(ahead: "sense(0, 900) / 99"), shape: [Ring(n: 20000)])]"#
            ),
            "sense",
        ),
        (
            format!(r#"bullets: {{"b": (script: [Until("{dear} < 0")])}}, script: [Fire(bullet: "b", {crowd})]"#),
            "pow(2",
        ),
        (format!(r#"script: [Fire(motion: Path(x: "{dear}"), {crowd})]"#), "pow(2"),
        (on_player("hull: Beam(), warn: 0"), "Fire("),
        (on_player("hull: Rect(width: 200, height: 9)"), "Fire("),
        ("script: [Repeat(times: 900000, body: [Change(speed: 1)])]".into(), "Repea"),
    ] {
        assert_eq!(blamed(&format!("Pattern({fields})")).as_deref(), Some(place), "{fields}");
    }
}

#[test]
fn a_runaway_is_stopped_at_the_same_place_however_the_turns_before_it_were_taken() {
    let text = r#"Pattern(
        bullets: {
            "idle": (script: [Until("y > 400")]),
            "polling": (script: [Repeat(body: [If(test: "y > 400", then: [Vanish]), Wait(1)])]),
            "runaway": (script: [Wait(2), Repeat(body: [Fire(speed: 0), Repeat(times: 99, body: [])])]),
        },
        script: [Fire(bullet: "idle", shape: [Ring(n: 900)]), Fire(bullet: "polling", shape: [Ring(n: 900)]), Fire(bullet: "runaway")],
    )"#;
    let [quick, plain] = [Vectors::Widest, Vectors::None].map(|vectors| {
        let sim =
            Sim::new(&compile(text), &Setup { vectors, ghost: Some(Ghost::default()), ..Setup::default() }).after(6);
        (sim.fault_count(), sim.summary().fired, sim.checksum())
    });
    assert!(quick == plain && quick.0 == 1 && quick.1 > 10_000, "{quick:?} against {plain:?}");
}

#[test]
fn a_full_pool_of_ordinary_bullets_is_within_the_limit() {
    for fields in [r#"motion: Path(ahead: "t", aside: "9 * sin(t * 3)")"#, "motion: Avoid()", r#"bullet: "b""#] {
        let kinds =
            r#"bullets: {"b": (hull: Trail(ticks: 40), script: [Repeat(body: [Change(turn: "sin(age)"), Wait(1)])])}"#;
        assert_eq!(
            blamed(&format!("Pattern({kinds}, script: [Fire({fields}, shape: [Ring(n: 65536)])])")),
            None,
            "{fields}"
        );
    }
}

#[test]
fn no_tick_of_the_campaign_comes_to_a_fiftieth_of_the_limit() {
    let setup = Setup { difficulty: crate::Difficulty::Extreme, ghost: Some(Ghost::default()), ..Setup::default() };
    let (mut sim, limit) =
        (Sim::new(&Content::campaign(), &setup), (limits::WORK + limits::WORK_PER_SLOT * 65_536) as i64);
    let mut worst = (0, None);
    while sim.status() != crate::sim::Status::Finished {
        sim.step(Input::default());
        let work = limit - sim.state.watchdog.work_left;
        if work > worst.0 {
            worst = (work, sim.boss().and_then(|boss| boss.attack.map(String::from)));
        }
    }
    assert!(worst.0 < limit / 50, "{worst:?}");
}
