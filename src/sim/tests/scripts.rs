use super::*;
use crate::content::{Color, Difficulty, builtin};

/// The value of a formula, read back as a bullet's speed.
fn value(formula: &str) -> f32 {
    script(&format!(r#"Fire(at: (0, 0), angle: 0, speed: "{formula}")"#)).after(1).positions()[0].x
}

#[test]
fn the_dandelion_gives_its_documented_summary() {
    let summary = haunt(builtin::text("examples/dandelion.ron").unwrap()).after(600).summary();
    assert_eq!((summary.fired, summary.dropped, summary.live, summary.peak), (135, 0, 0, 120));
    assert_eq!((summary.bullet_ticks, summary.first_hit), (24919, Some(164)));
}

#[test]
fn formulas_follow_the_usual_rules() {
    let cases = [
        ("1 + 2 * 3 - 8 / 4 / 2", 6.0),
        ("-7 % 3", 2.0),
        ("7 % -3", -2.0),
        ("--2 * -(1 + 1)", -4.0),
        ("1e2 + .5", 100.5),
        ("floor(-0.5) + ceil(0.5) + round(2.5) + abs(-1) + sign(-9)", 3.0),
        ("sin(30) + cos(180)", -0.5),
        ("min(3, 1, 2) + max(3, 9)", 10.0),
        ("sqrt(16) + pow(2, 3) + hypot(3, 4)", 17.0),
        ("lerp(10, 20, 0.25) + clamp(9, 0, 2)", 14.5),
        ("atan2(1, -1) + turn(350, 10)", 155.0),
        ("(1 < 2) + (2 <= 1) + (1 == 1) + (1 != 1) + !0", 3.0),
        ("(0 && 1 / 0) + (1 || 1 / 0) + if(0, 1 / 0, 5)", 6.0),
        ("diff(1, 2, 3, 4) + rank * 3", 3.0),
        ("heading + y - player_y / 2 + age + health", 11.0),
        ("(100000000.5 - 100000000) * 2", 1.0),
    ];
    for (formula, expected) in cases {
        assert_eq!(value(formula), expected, "{formula}");
    }
}

#[test]
fn an_authors_name_hides_a_built_in_one() {
    let sim = script(r#"Repeat(times: 2, index: "aim", body: [Let(sin: 7), Fire(angle: "aim + sin + sin(90)")])"#);
    assert_eq!(sim.after(1).headings(), [8.0, 9.0]);
}

#[test]
fn fractions_of_a_wait_carry_over() {
    assert_eq!(script("Repeat(times: 10, body: [Wait(0.7)]), Fire()").firing_ticks(20), [8]);
    assert_eq!(script(r#"Repeat(times: 900, body: [Wait("1 / 3")]), Fire()"#).firing_ticks(400), [301]);
    assert_eq!(script("Wait(0.5), Fire(), Wait(-9), Fire(), Wait(0.5), Fire()").firing_ticks(5), [1, 1, 2]);
    let called = r#"Pattern(scripts: {"half": (script: [Wait(0.5)])}, script: [Call("half"), Call("half"), Fire()])"#;
    assert_eq!(haunt(called).firing_ticks(5), [2]);
}

#[test]
fn counts_are_rounded_down_and_zero_does_nothing() {
    let steps = "Repeat(times: 0, body: [Fire()]), Repeat(times: 2.9, body: [Fire(shape: [Ring(n: 1.9)])]), Fire(shape: [Ring(n: 0)])";
    assert_eq!(script(steps).firing_ticks(2), [1, 1]);
}

#[test]
fn shapes_multiply_out_with_the_first_outermost() {
    let headings = |shapes: &str| script(&format!("Fire(angle: 90, shape: [{shapes}])")).after(1).headings();
    assert_eq!(headings("Ring(n: 2), Fan(n: 3, arc: 20)"), [80.0, 90.0, 100.0, 260.0, 270.0, 280.0]);
    assert_eq!(headings("Fan(n: 1, arc: 50), Fan(n: 2, gap: 10)"), [85.0, 95.0]);
    assert_eq!(headings(r#"Stack(n: 2, step: 1, index: "k"), Ring(n: "k + 1")"#), [90.0, 90.0, 270.0]);
    let placed = script(
        r#"Fire(angle: 90, speed: 1, distance: 10, shape: [Each(n: 2, index: "k", aside: "k * 5", speed: "k")])"#,
    );
    assert_eq!(placed.after(1).positions(), [Vec2::new(0.0, 123.0), Vec2::new(-5.0, 124.0)]);
}

#[test]
fn aim_is_from_the_muzzle_except_where_it_places_the_muzzle() {
    assert_eq!(script(r#"Fire(at: ("aim", 384))"#).after(1).headings(), [180.0]);
}

#[test]
fn colour_and_parameters_are_evaluated_for_each_bullet() {
    let sim = haunt(
        r#"Pattern(
            bullets: {"b": (params: {"size": 1, "spin": 5}, radius: "size", script: [Change(heading: "spin")])},
            script: [Fire(bullet: "b", color: "blue + k", with: {"size": "k"}, shape: [Ring(n: 4, index: "k")])],
        )"#,
    );
    let sim = sim.after(2);
    let seen: Vec<_> =
        sim.bullets().map(|bullet| (bullet.color, bullet.radius, bullet.heading.round().rem_euclid(360.0))).collect();
    assert_eq!(
        seen,
        [
            (Color::from_number(5.0), 0.0, 5.0),
            (Color::VIOLET, 1.0, 5.0),
            (Color::from_number(7.0), 2.0, 5.0),
            (Color::RED, 3.0, 5.0)
        ]
    );
}

#[test]
fn a_bullets_script_starts_on_the_next_tick_whichever_slot_it_got() {
    let text = r#"Pattern(
        bullets: {"gone": (script: [Vanish]), "relay": (script: [Fire()]), "late": (script: [Wait(2), Fire("relay")])},
        script: [Fire("gone"), Fire("late")],
    )"#;
    assert_eq!(haunt(text).firing_ticks(9), [1, 1, 4, 5]);
}

#[test]
fn a_full_pool_drops_and_counts_and_frees_slots_on_the_next_tick() {
    let text = r#"Pattern(
        bullets: {"b": (script: [Vanish]), "after": (script: [Repeat(times: 2, body: [Fire(speed: 0), Wait(1)])])},
        script: [Fire("b"), Fire("after"), Fire(shape: [Ring(n: 1e6), Stack(n: 1e6, step: 1)])],
    )"#;
    let sim =
        Sim::new(&compile(text), &Setup { capacity: 3, ghost: Some(Ghost::default()), ..Setup::default() }).after(2);
    assert_eq!((sim.summary().fired, sim.summary().dropped, sim.summary().live), (3, 1_000_000_000_000, 2));
    assert_eq!(sim.after(1).summary().live, 3);
}

#[test]
fn the_oldest_owner_runs_first() {
    let text = r#"Pattern(
        bullets: {"gone": (script: [Vanish]), "b": (params: {"n": 0}, script: [Until("age >= 9 - n"), Fire(angle: "n")])},
        actors: {"a": (script: [Wait(8), Fire(angle: 1)])},
        script: [Fire("gone"), Fire("b"), Wait(1), Spawn("a"), Wait(1), Fire(bullet: "b", with: {"n": 2})],
    )"#;
    assert_eq!(haunt(text).after(10).headings()[2..], [0.0, 1.0, 2.0]);
}

#[test]
fn parallel_waits_for_every_thread_and_race_for_the_first() {
    let threads = "[[Wait(2), Fire()], [Wait(5), Fire()]]";
    assert_eq!(script(&format!("Parallel({threads}), Fire()")).firing_ticks(9), [3, 6, 6]);
    assert_eq!(script(&format!("Race({threads}), Fire()")).firing_ticks(9), [3, 3]);
}

#[test]
fn threads_share_outer_names_and_keep_their_own() {
    let steps = r#"Let(shared: 0), Parallel([
        [Let(own: 10), Until("shared"), Fire(angle: "own + shared")],
        [Let(own: 20), Wait(2), Set(shared: 1), If(test: "own == 20", then: [Fire(angle: 1)], else: [Fire(angle: 2)])],
    ])"#;
    assert_eq!(script(steps).after(5).headings(), [1.0, 11.0]);
}

#[test]
fn a_signal_reaches_its_tag_on_the_next_tick() {
    let text = r#"Pattern(
        bullets: {"b": (script: [Repeat(body: [Await("go"), Fire()])])},
        script: [Fire(bullet: "b", tag: "a"), Fire("b"), Wait(3), Signal(name: "go", to: "a"), Wait(3), Signal("stop"), Wait(3), Signal("go")],
    )"#;
    assert_eq!(haunt(text).firing_ticks(20), [1, 1, 5, 11, 11]);
}

#[test]
fn clear_removes_a_tag_or_every_bullet() {
    let sim = script(r#"Fire(tag: "a"), Fire(), Wait(1), Clear("a"), Wait(1), Clear()"#).after(2);
    assert_eq!(sim.summary().live, 1);
    assert_eq!(sim.after(1).summary().live, 0);
}

#[test]
fn vanish_ends_every_thread_at_once() {
    assert_eq!(
        script("Parallel([[Fire(), Wait(1), Vanish, Fire()], [Repeat(body: [Wait(1), Fire()])]])").firing_ticks(5),
        [1]
    );
}

#[test]
fn a_mirrored_call_is_the_mirror_image() {
    let run = |mirror: bool, x: f32| {
        let text = format!(
            r#"Pattern(
                bullets: {{"b": (script: [Change(turn: 40, drift_x: 1, over: 9), Wait(9), Fire(angle: "aim + 10", motion: Curve(turn: 1))])}},
                scripts: {{"s": (script: [Change(x: 30, over: 5), Wait(5), Fire(bullet: "b", offset: (9, 0), angle: 20), Fire(motion: Path(aside: "t", x: "t"))])}},
                script: [Call(script: "s", mirror: {mirror})],
            )"#
        );
        haunt_from(&text, [x, 384.0], [0.0; 2]).after(40).positions()
    };
    let flipped: Vec<_> = run(false, 50.0).iter().map(|point| (-point.x, point.y)).collect();
    assert_eq!(flipped.len(), 3);
    assert_near(&run(true, -50.0), &flipped, 0.01);
}

#[test]
fn a_last_call_can_recurse_for_ever() {
    let text = r#"Pattern(scripts: {"s": (script: [Fire(speed: 99), Wait(1), Call("s")])}, script: [Call("s")])"#;
    assert_eq!(haunt(text).firing_ticks(1000).len(), 1000);
}

#[test]
fn a_fault_stops_its_own_script_and_no_other() {
    let text = "Pattern(\nactors: {\"a\": (script: [Repeat(body: [])]), \"b\": (script: [Wait(\"1 / 0\")])},\n\
                script: [Spawn(\"a\"), Spawn(\"b\"), Repeat(body: [Fire(), Wait(1)])])";
    let sim = haunt(text).after(5);
    let faults: Vec<_> = sim.faults().map(|fault| (fault.line, fault.column)).collect();
    assert_eq!((faults, sim.summary().fired), (vec![(2, 25), (2, 68)], 5));
}

#[test]
fn random_numbers_follow_the_seed_and_each_emitter_has_its_own() {
    let headings = |seed, extra: &str| {
        let text = format!(
            r#"Pattern(actors: {{"a": (script: [Fire(angle: "rand(0, 360)")])}}, script: [{extra} Spawn("a"), Spawn("a")])"#
        );
        Sim::new(&compile(&text), &Setup { seed, difficulty: Difficulty::Easy, ..Setup::default() }).after(1).headings()
    };
    assert_eq!(headings(1, ""), headings(1, r#"Let(drawn: "rand(0, 1)"),"#));
    assert_ne!(headings(1, ""), headings(2, ""));
    assert_ne!(headings(1, "")[0], headings(1, "")[1]);
}

#[test]
fn plain_bullets_each_take_their_own_colour_and_have_their_velocity_at_once() {
    let fire = r#"Fire(angle: 0, speed: 3, color: "k", shape: [Each(n: 4, index: "k")])"#;
    let colours = Vec::from_iter(script(fire).after(1).bullets().map(|bullet| bullet.color.byte()));
    assert_eq!(colours, [0, 1, 2, 3]);
    let events = script(&format!("{fire}, Clear")).hold(Input::default(), 1);
    let velocity = |event: &Event| if let Event::Cancel(bullet) = event { Some(bullet.velocity) } else { None };
    assert_eq!(Vec::from_iter(events.iter().filter_map(velocity)), [Vec2::new(3.0, 0.0); 4]);
}
