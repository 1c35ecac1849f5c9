//! The search for safe spots plays few of them, so it is compared with playing a ghost at each, as `squall sim` does.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::start;
use crate::math::Vec2;
use crate::pilot::spots::SpotFinder;
use crate::pilot::{Findings, Orders, Spots};
use crate::sim::{Ghost, Input, Setup, Sim};

fn pattern(ticks: u32, declarations: &str, script: &str) -> Sim {
    start(&format!("Pattern(duration: {ticks}, {declarations} script: [{script}])"))
}

/// With how many spots it played.
fn find(sim: &Sim, spots: Spots) -> (Findings, usize) {
    let mut finder = SpotFinder::new(sim, Orders::solve(sim).goal(sim), spots);
    std::iter::repeat_with(|| Some((finder.advance()?, finder.spots_played))).flatten().next().unwrap()
}

fn is_safe(sim: &Sim, spot: Vec2) -> bool {
    let ghost = Some(Ghost { position: [spot.x, spot.y], velocity: [0.0; 2] });
    is_never_hit(sim, &mut Sim::new(sim.content(), &Setup { ghost, capacity: 1024, ..Setup::default() }))
}

fn is_never_hit(sim: &Sim, run: &mut Sim) -> bool {
    (0..Orders::solve(sim).ticks.unwrap()).all(|_| {
        run.step(Input::default());
        run.summary().first_hit.is_none() && run.fault_count() == 0
    })
}

/// The spots that are listed and not safe, or safe and not listed.
fn mistakes(sim: &Sim) -> Vec<Vec2> {
    let (findings, _) = find(sim, Spots::All);
    assert_eq!(findings.undecided, []);
    let mut listed = findings.safe.iter().peekable();
    let grid = (8..=440).step_by(4).flat_map(|y| (-184..=184).step_by(4).map(move |x| Vec2::new(x as f32, y as f32)));
    // A new run costs more than all its ticks, so most spots use the memory of one.
    let (mut run, mut count) = (sim.clone(), 0u32);
    let mut play = |spot: Vec2| {
        count += 1;
        run.clone_from(sim);
        run.haunt(spot);
        if count.is_multiple_of(50) { is_safe(sim, spot) } else { is_never_hit(sim, &mut run) }
    };
    grid.filter(|spot| listed.next_if_eq(&spot).is_some() != play(*spot)).collect()
}

#[track_caller]
fn assert_agrees(ticks: u32, declarations: &str, script: &str) {
    assert_eq!(mistakes(&pattern(ticks, declarations, script)), [], "{declarations} {script}");
}

const NEAR: &str = "hypot(x - player_x, y - player_y)";

#[test]
fn under_mines_that_wake_when_the_player_is_near() {
    let mine = format!(r#"bullets: {{"m": (script: [Until("{NEAR} < 40"), Change(heading: "aim", speed: 2)])}},"#);
    let sim = pattern(
        40,
        &mine,
        r#"Fire(bullet: "m", at: (-70, 300), speed: 0), Fire(bullet: "m", at: (70, 300), speed: 0)"#,
    );
    assert!(!is_safe(&sim, Vec2::new(72.0, 328.0)));
    assert_eq!(mistakes(&sim), []);
}

#[test]
fn under_bullets_that_vanish_when_the_player_is_near() {
    let shy = format!(r#"bullets: {{"shy": (script: [Until("{NEAR} < 24"), Vanish])}},"#);
    let sim = pattern(45, &shy, r#"Fire(bullet: "shy", angle: 90, speed: 7, shape: [Fan(n: 5, gap: 20)])"#);
    assert!(is_safe(&sim, Vec2::new(0.0, 384.0)));
    assert_eq!(mistakes(&sim), []);
}

#[test]
fn under_every_hull_and_edge_with_no_spot_played() {
    let kinds = r#"bullets: {
        "beam": (hull: Beam(), warn: 5, lifetime: 6, script: [Change(turn: 90, over: 12)]),
        "blade": (hull: Rect(width: 60, height: 4), lifetime: 9, script: [Change(turn: 200, over: 9)]),
        "rod": (hull: Capsule(length: 50)), "bolt": (hull: Segment(length: 40), edge: Bounce()),
        "whip": (hull: Trail(ticks: 9)), "ball": (radius: 12, edge: Bounce()), "loop": (edge: Wrap()), "flash": (lifetime: 1),
    }, actors: {"rock": (look: "rock", solid: true, hull: Rect(width: 30, height: 9), lifetime: 8)},"#;
    let script = r#"Fire(bullet: "beam", angle: 200), Fire(bullet: "blade", angle: 80, speed: 9, at: (90, 200)),
        Fire(bullet: "rod", angle: 100, speed: 13), Fire(bullet: "bolt", angle: 160, speed: 17),
        Fire(bullet: "whip", angle: 30, speed: 11, motion: Curve(turn: 4)), Fire(bullet: "ball", angle: 25, speed: 37),
        Fire(bullet: "loop", angle: 170, speed: 47), Fire(bullet: "flash", angle: 0, at: (-99, 399)),
        Spawn(actor: "rock", at: (-120, 300), speed: 3)"#;
    assert_agrees(24, kinds, script);
    assert_eq!(find(&pattern(24, kinds, script), Spots::All).1, 0);
}

#[test]
fn a_script_that_spares_one_small_place_is_found_out() {
    let here = "hypot(player_x - 52, player_y - 300) < 3";
    let wall = r#"Fire(bullet: "slab", at: (0, 224), angle: 0, speed: 0)"#;
    let slab = |script: &str| {
        format!(r#""slab": (hull: Rect(width: 400, height: 460), warn: 4, tag: "slab", script: [{script}])"#)
    };
    let spy = |step: &str| format!(r#""spy": (script: [Until("{here}"), {step}])"#);
    let fire_spy = format!(r#"Fire(bullet: "spy", at: (0, -30), angle: 0, speed: 0), {wall}"#);
    for (bullets, script) in [
        (slab(""), format!(r#"Let(far: "!({here})"), If(test: "far", then: [{wall}])"#)),
        (
            slab(""),
            format!(
                r#"Fire(at: (0, -30), speed: 0, shape: [Ring(n: "{here}")], motion: Wander(x: 1, y: 1)), Wait("({here}) * 99"), {wall}"#
            ),
        ),
        (format!("{}, {}", slab(""), spy(r#"Clear(tag: "slab")"#)), fire_spy.clone()),
        (format!("{}, {}", slab(r#"Await("go"), Vanish"#), spy(r#"Wait(1), Signal("go")"#)), fire_spy),
    ] {
        let (findings, _) = find(&pattern(8, &format!("bullets: {{{bullets}}},"), &script), Spots::All);
        assert_eq!((findings.safe, findings.undecided), (vec![Vec2::new(52.0, 300.0)], Vec::new()), "{script}");
    }
}

#[test]
fn under_a_wind_that_blows_the_ghost_into_blind_fire() {
    assert_agrees(12, "", "Force(x: 3), Fire(at: (0, 300), angle: 0, speed: 0)");
}

#[test]
fn under_forces_and_blind_fire_of_many_hulls_with_no_spot_played() {
    let kinds = r#"bullets: {
        "beam": (hull: Beam(), warn: 5, lifetime: 6, script: [Change(turn: 30, over: 12)]),
        "bolt": (hull: Segment(length: 40), edge: Bounce()), "whip": (hull: Trail(ticks: 9)),
        "shy": (script: [Until("grazed"), Vanish]),
    }, actors: {"drain": (script: [Force(pull: 7, ticks: 9), Wait(20)])},"#;
    let script = r#"Fire(bullet: "beam", angle: 100), Fire(bullet: "bolt", angle: 160, speed: 17),
        Fire(bullet: "whip", angle: 30, speed: 11, motion: Curve(turn: 4)), Fire(bullet: "shy", angle: 90, speed: 9, shape: [Ring(n: 9)]),
        Wait(3), Spawn(actor: "drain", at: (90, 200), speed: 5), Force(x: -3.3, pull: -1, ticks: 14), Wait(5), Freeze(ticks: 3, player: true)"#;
    assert_agrees(24, kinds, script);
    assert_eq!(find(&pattern(24, kinds, script), Spots::All).1, 0);
}

#[test]
fn aimed_fire_beside_blind_fire_leaves_the_blind_fire_to_rule_spots_out() {
    let rings = r#"Fire(angle: "rand(0, 360)", speed: 6, shape: [Ring(n: 200)])"#;
    let [mixed, aimed] = [rings, "Wait(0)"].map(|more| {
        let script = format!(
            r#"Wait(50), Repeat(body: [Let(a: "aim"), Fire(angle: "a + rand(-0.1, 0.1)", speed: 3), {more}, Wait(9)])"#
        );
        find(&pattern(240, "", &script), Spots::All)
    });
    assert_eq!((&mixed.0, &aimed.0), (&Findings::default(), &Findings::default()));
    assert!(mixed.1 * 10 < aimed.1, "{} and {} spots", mixed.1, aimed.1);
}

#[test]
fn a_search_that_stops_early_says_so() {
    let (findings, _) = find(&pattern(180, "", "Fire(shape: [Fan(n: 2, arc: 90)])"), Spots::One);
    assert!(!findings.safe.is_empty() && !findings.undecided.is_empty());
}

/// A number that may read the player's place, in one of the ways that there are.
fn number() -> impl Strategy<Value = String> {
    let forms = [
        "#",
        "#",
        "#",
        "rand(0, #)",
        "aim",
        "aim + rand(0, #)",
        "lead(9)",
        "player_x / 3 + #",
        "if(player_y > 2 * #, rand(0, 99), #)",
        "n",
        "n + #",
        "x + heading",
        "enemies * #",
        "v + #",
        "count(dot) * #",
    ];
    (select(forms.to_vec()), 20..160i32)
        .prop_map(|(form, value)| format!("\"{}\"", form.replace('#', &value.to_string())))
}

fn test() -> impl Strategy<Value = String> {
    let forms = [
        format!("{NEAR} < #"),
        "abs(player_x - #) < 9".into(),
        "n > #".into(),
        "age > # / 16".into(),
        "enemies > 0".into(),
    ];
    (select(forms.to_vec()), 20..160i32)
        .prop_map(|(form, value)| format!("\"{}\"", form.replace('#', &value.to_string())))
}

/// `kinds` are those that it may fire, so that nothing fires itself.
fn step(kinds: &'static [&'static str]) -> impl Strategy<Value = String> {
    let motions = [
        "Straight",
        "Straight",
        "Straight",
        "Curve(turn: 3)",
        "Seek(rate: 4)",
        r#"Path(ahead: "t * 12", aside: "n / 9")"#,
    ];
    let fire = || {
        (select(kinds), number(), number(), select(motions.to_vec()), 1..4).prop_map(|(kind, angle, n, motion, count)| {
        let opening = if kind == "imp" { "Spawn(actor" } else { "Fire(bullet" };
        format!(r#"{opening}: "{kind}", angle: {angle}, speed: 14, with: {{"n": {n}}}, shape: [Ring(n: {count})], motion: {motion})"#)
    })
    };
    let plain = [
        "Wait(2)",
        r#"Signal("go")"#,
        r#"Await("go")"#,
        r#"Clear(tag: "dot")"#,
        "Move(Chase(n: 30))",
        "Freeze(ticks: 2)",
        "Force(x: 2, pull: 3)",
        "Wait(1)",
    ];
    prop_oneof![
        5 => fire(),
        1 => (test(), fire()).prop_map(|(test, fire)| format!("If(test: {test}, then: [{fire}])")),
        1 => test().prop_map(|test| format!("Until({test})")),
        1 => number().prop_map(|value| format!("Set(n: {value})")),
        1 => number().prop_map(|value| format!("Set(v: {value})")),
        1 => number().prop_map(|value| format!("Change(heading: {value})")),
        2 => select(plain.to_vec()).prop_map(String::from),
    ]
}

fn steps(kinds: &'static [&'static str], most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(step(kinds), 1..=most).prop_map(|steps| steps.join(", "))
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(15), failure_persistence: None, max_shrink_iters: 0, ..Config::default() })]

    #[test]
    fn patterns_that_read_the_players_place_agree_with_sim_both_ways(
        seed in steps(&["dot"], 2),
        imp in steps(&["dot"], 2),
        part in steps(&["dot", "seed"], 2),
        main in steps(&["dot", "seed", "imp"], 3),
        argument in number(),
    ) {
        let declarations = format!(
            r#"vars: {{"v": 0}}, bullets: {{"dot": (params: {{"n": 0}}, radius: 14, tag: "dot"), "seed": (params: {{"n": 0}}, radius: 9, script: [Wait(3), {seed}])}},
            actors: {{"imp": (params: {{"n": 0}}, look: "drone", health: 9, script: [Wait(4), {imp}])}},
            scripts: {{"part": (params: {{"n": 0}}, script: [{part}])}},"#
        );
        let script = format!(
            r#"Let(n: 40), Parallel([[{main}], [Call(script: "part", with: {{"n": {argument}}})], [
                Wait(2), Fire(bullet: "dot", angle: "rand(0, 360)", speed: 16, shape: [Ring(n: 5)]),
            ]])"#
        );
        assert_agrees(16, &declarations, &script);
    }
}
