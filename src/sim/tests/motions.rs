use super::*;
use crate::content::builtin;
use crate::math::{Figure, angle};

fn kind(fields: &str, fire: &str) -> Sim {
    haunt(&format!(r#"Pattern(bullets: {{"b": ({fields})}}, script: [Fire(bullet: "b", {fire})])"#))
}

#[test]
fn the_four_homing_kinds_fly_where_they_should() {
    let sim = haunt_from(builtin::text("examples/seekers.ron").unwrap(), [0.0, 384.0], [1.0, 0.0]).after(1);
    assert_near(&sim.positions(), &[(-118.0, 116.53), (-42.0, 112.05), (40.21, 115.99), (118.26, 112.99)], 0.05);
    let sim = sim.after(29);
    assert_near(&sim.positions(), &[(-66.24, 219.72), (-93.72, 135.08), (52.33, 231.36), (73.78, 149.62)], 0.05);
    let sim = sim.after(30);
    assert_near(&sim.positions(), &[(-21.89, 284.78), (-115.39, 189.39), (64.87, 350.70), (56.76, 205.75)], 0.05);
}

#[test]
fn a_chase_that_stops_keeps_its_last_move() {
    assert_near(
        &kind("script: [Move(Straight)]", "motion: Chase(n: 136)").after(10).positions(),
        &[(0.0, 132.0)],
        1e-3,
    );
}

#[test]
fn a_weaving_missile_sways_and_comes_back() {
    let sim = script("Fire(angle: 90, motion: Seek(rate: 0, weave: 1))").after(30);
    assert_near(&sim.positions(), &[(-38.16, 172.0)], 0.01);
    assert_near(&sim.after(30).positions(), &[(0.0, 232.0)], 0.01);
}

#[test]
fn lead_meets_a_moving_player() {
    let sim = haunt_from(r#"Pattern(script: [Fire(angle: "lead(5)", speed: 5)])"#, [0.0, 272.0], [3.0, 0.0]);
    assert_near(&sim.after(40).positions(), &[(120.0, 272.0)], 0.01);
}

#[test]
fn the_heading_survives_a_stop_and_a_negative_speed_goes_backward() {
    let sim = kind("script: [Change(speed: -2)]", "angle: 0, speed: 0").after(6);
    assert_eq!((sim.positions(), sim.headings()), (vec![Vec2::new(-10.0, 112.0)], vec![0.0]));
}

#[test]
fn a_change_is_done_when_a_wait_as_long_is() {
    let steps = r#"Change(x: 50, y: 62, turn: 450, over: 20, ease: InOut), Wait(20), Fire(angle: "heading", speed: 0)"#;
    let sim = script(steps).after(21);
    assert_eq!((sim.positions(), sim.headings()), (vec![Vec2::new(50.0, 62.0)], vec![180.0]));
}

#[test]
fn a_change_of_heading_takes_the_shorter_way() {
    let sim = kind("script: [Change(heading: 10, over: 4)]", "angle: 350").after(3);
    assert_eq!(angle::wrap(sim.headings()[0]), 355.0);
}

#[test]
fn acceleration_stops_at_its_limit() {
    let sim = script("Fire(angle: 90, speed: 0, motion: Curve(accel: 1, limit: 3))").after(5);
    assert_eq!(sim.positions(), [Vec2::new(0.0, 124.0)]);
}

#[test]
fn gravity_and_drift_add_to_a_path() {
    let fire =
        r#"Let(r: 2), Fire(angle: 0, motion: Path(ahead: "r * t", aside: 5), drift_x: 1, gravity: 1), Set(r: 9)"#;
    assert_near(&script(fire).after(4).positions(), &[(12.0, 127.0)], 1e-3);
}

#[test]
fn an_orbit_follows_its_shooter_and_flies_on_without_it() {
    let steps = "Change(x: 90, over: 30), Fire(angle: 0, distance: 40, motion: Orbit(rate: 3)), Wait(30), Vanish";
    let sim = script(steps).after(30);
    assert_near(&sim.positions(), &[(90.0, 152.0)], 0.01);
    let sim = sim.after(1);
    let heading = sim.headings();
    assert_eq!(sim.after(20).headings(), heading);
}

#[test]
fn an_anchored_bullet_goes_with_its_shooter_even_when_the_slot_is_used_again() {
    let sim = haunt(
        r#"Pattern(
            bullets: {"moon": (anchored: true), "planet": (script: [Fire(bullet: "moon", speed: 0), Wait(5), Vanish])},
            script: [Fire(bullet: "planet", angle: 0, speed: 1), Wait(7), Fire(angle: 90, speed: 0)],
        )"#,
    );
    let sim = sim.after(6);
    assert_eq!(sim.positions(), [Vec2::new(6.0, 112.0); 2]);
    assert_eq!(sim.after(4).positions(), [Vec2::new(0.0, 112.0)]);
}

#[test]
fn wandering_stays_within_reach() {
    let mut sim = script("Move(Wander(x: 50, y: 10, over: 10, rest: 5))");
    let mut place = |_| {
        sim.step(Input::default());
        sim.actors().next().unwrap().position
    };
    let places: Vec<Vec2> = (0..900).map(&mut place).collect();
    assert!(places.iter().all(|place| place.x.abs() <= 50.01 && (place.y - 112.0).abs() <= 10.01));
    assert!(places.iter().any(|place| place.x > 30.0) && places.iter().any(|place| place.x < -30.0));
}

#[test]
fn each_edge_rule_does_what_it_says() {
    let after = |edge: &str, ticks| kind(&format!("edge: {edge}"), "angle: 0, speed: 10").after(ticks).positions();
    assert_near(&after("Remove", 25), &[(250.0, 112.0)], 0.0);
    assert_near(&after("Remove", 26), &[], 0.0);
    assert_near(&after("Ignore", 100), &[(1000.0, 112.0)], 0.0);
    assert_near(&after("Bounce(times: 1)", 30), &[(84.0, 112.0)], 0.0);
    assert_near(&after("Bounce(times: 1)", 70), &[], 0.0);
    assert_near(&after("Bounce(times: 2)", 70), &[(-68.0, 112.0)], 0.0);
    assert_near(&after("Wrap(times: 1)", 30), &[(-84.0, 112.0)], 0.0);
}

#[test]
fn a_script_senses_solid_actors() {
    let sim = haunt(
        r#"Pattern(
            actors: {"rock": (solid: true, hull: Rect(width: 20, height: 20))},
            script: [Spawn(actor: "rock", offset: (0, 50)), Wait(1), Fire(angle: 0, speed: "sense(-45, 45)")],
        )"#,
    );
    assert_eq!(sim.after(2).positions(), [Vec2::new(40.0, 112.0)]);
}

#[test]
fn avoiding_drones_cross_a_field_of_rectangles_without_touching_one() {
    let text = r#"Pattern(
        actors: {
            "rock": (params: {"w": 0, "h": 0}, solid: true, hull: Rect(width: "w", height: "h")),
            "drone": (look: "drone", edge: Ignore),
        },
        script: [
            Repeat(times: 3, index: "row", body: [
                Repeat(times: "3 + row % 2", index: "k", body: [
                    Spawn(actor: "rock", at: ("(k - 1 - row % 2 / 2) * 130", "110 + row * 115"), with: {"w": "rand(30, 70)", "h": "rand(15, 45)"}),
                ]),
            ]),
            Spawn(actor: "drone", at: (-180, 0), speed: 2, motion: Avoid(heading: 90),
                shape: [Each(n: 61, index: "k", offset: ("k * 6", 0), angle: "rand(-40, 40)")]),
        ],
    )"#;
    for seed in 0..5 {
        let mut sim =
            Sim::new(&compile(text), &Setup { seed, ghost: Some(Ghost::default()), ..Setup::default() }).after(1);
        let rocks: Vec<Figure> = sim.actors().filter(|actor| actor.solid).map(|rock| rock.hull).collect();
        let mut crossed = std::collections::BTreeSet::new();
        for _ in 0..700 {
            sim.step(Input::default());
            for drone in sim.actors().filter(|actor| actor.look.is_some()) {
                let is_clear = |rock: &Figure| rock.gap(drone.position - drone.velocity, drone.position) > drone.radius;
                assert!(rocks.iter().all(is_clear), "seed {seed}: {drone:?}");
                crossed.extend((drone.position.y > 448.0).then_some(drone.serial));
            }
        }
        assert_eq!(crossed.len(), 61, "seed {seed}");
    }
}
