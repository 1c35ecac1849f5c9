use super::*;

fn first_hit(kind: &str, steps: &str, player: [f32; 2]) -> Option<u32> {
    let text = format!(r#"Pattern(bullets: {{"b": ({kind})}}, script: [{steps}])"#);
    haunt_from(&text, player, [0.0; 2]).after(300).summary().first_hit
}

const DOWN: &str = r#"Fire(bullet: "b", angle: 90, speed: 5)"#;

#[test]
fn circles_hit_when_closer_than_their_radii() {
    assert_eq!(first_hit("radius: 6", DOWN, [0.0, 384.0]), Some(53));
    assert_eq!(first_hit("radius: 6", DOWN, [7.9, 384.0]), Some(55));
    assert_eq!(first_hit("radius: 6", DOWN, [8.0, 384.0]), None, "touching is not a hit");
    assert_eq!(first_hit("radius: 6", DOWN, [8.1, 384.0]), None);
}

#[test]
fn a_fast_point_cannot_jump_the_player() {
    assert_eq!(first_hit("radius: 0", r#"Fire(bullet: "b", angle: 90, speed: 50)"#, [0.0, 384.0]), Some(6));
}

#[test]
fn a_fast_player_cannot_jump_a_bullet() {
    let sim = haunt_from("Pattern(script: [Fire(speed: 0)])", [-150.0, 112.0], [100.0, 0.0]);
    assert_eq!(sim.after(5).summary().first_hit, Some(2));
}

#[test]
fn a_bullet_hits_on_the_tick_that_carries_it_off_the_field() {
    assert_eq!(first_hit("", r#"Fire(bullet: "b", angle: 90, speed: 900)"#, [0.0, 384.0]), Some(1));
}

#[test]
fn each_hull_reaches_as_far_as_its_shape() {
    let hulls = [
        ("radius: 3, hull: Capsule(length: 40)", 3.0, 50),
        ("hull: Rect(width: 20, height: 60)", 30.0, 53),
        ("hull: Polygon(points: [(20, 0), (-10, 25), (-10, -25)])", 25.0, 51),
        ("radius: 3, hull: Segment(length: 80)", 3.0, 54),
        ("radius: 3, hull: Trail(ticks: 20)", 3.0, 54),
    ];
    for (kind, half_width, tick) in hulls {
        assert_eq!(first_hit(kind, DOWN, [0.0, 384.0]), Some(tick), "{kind}");
        assert!(first_hit(kind, DOWN, [half_width + 1.9, 384.0]).is_some(), "{kind}");
        assert_eq!(first_hit(kind, DOWN, [half_width + 2.1, 384.0]), None, "{kind}");
    }
}

#[test]
fn a_lasers_tail_hits_after_its_head_has_passed() {
    let crossing = |hull| {
        let text = format!(r#"Pattern(bullets: {{"b": (hull: {hull})}}, script: [{DOWN}])"#);
        haunt_from(&text, [-66.0, 200.0], [2.0, 0.0]).after(100).summary().first_hit
    };
    assert_eq!([crossing("Segment(length: 100)"), crossing("Trail(ticks: 20)")], [Some(31); 2]);
    assert_eq!([crossing("Segment(length: 20)"), crossing("Trail(ticks: 4)")], [None; 2]);
}

#[test]
fn a_beam_is_harmless_during_its_warning_and_goes_after_its_lifetime() {
    assert_eq!(first_hit("hull: Beam()", r#"Fire("b")"#, [0.0, 384.0]), Some(46));
    let sim = haunt(r#"Pattern(bullets: {"b": (hull: Beam(), warn: 10, lifetime: 5)}, script: [Fire("b")])"#).after(30);
    assert_eq!((sim.summary().first_hit, sim.tally().hits, sim.summary().live), (Some(11), 5, 0));
}

#[test]
fn a_fast_sweep_cannot_jump_the_player() {
    let sweep = r#"Fire(bullet: "b", angle: 5, motion: Curve(turn: 10))"#;
    assert_eq!(first_hit("hull: Beam(), warn: 0, radius: 1", sweep, [0.0, 384.0]), Some(9));
}

#[test]
fn terrain_hits_at_its_full_size_and_an_enemy_at_half() {
    let hit = |kind: &str, x| {
        let text = format!(r#"Pattern(actors: {{"a": ({kind})}}, script: [Spawn(actor: "a", speed: 4)])"#);
        haunt_from(&text, [x, 384.0], [0.0; 2]).after(200).summary().first_hit.is_some()
    };
    let rock = r#"look: "rock", solid: true, hull: Rect(width: 80, height: 10)"#;
    assert_eq!([hit(rock, 41.9), hit(rock, 42.1)], [true, false]);
    assert_eq!([11.9, 12.1].map(|x| hit(r#"look: "petrel", radius: 20"#, x)), [true, false]);
    assert!(!hit("radius: 20", 0.0), "an emitter is harmless");
}
