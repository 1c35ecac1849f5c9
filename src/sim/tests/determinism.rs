use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::math::Vectors;

/// Something of everything that has state.
const BUSY: &str = r#"Pattern(
    bullets: {
        "split": (script: [Change(speed: 0.5, turn: 90, over: 30), Await("now"), Fire(shape: [Ring(n: 3)]), Vanish]),
        "watcher": (params: {"n": 0}, edge: Bounce(times: 1), script: [
            Until("y > 150"), Change(turn: 40), Until("bounces > n % 2 || grazed"), Wait(0.4),
            Repeat(times: "20 + n", index: "i", body: [If(test: "x > 60", then: [Change(turn: 3)]), Wait(1)]),
            Repeat(body: [If(test: "age > 150 + n", then: [Vanish]), Wait(1)]),
        ]),
        "trail": (hull: Trail(ticks: 12), edge: Bounce(times: 1), warn: 5),
    },
    actors: {"r": (look: "rock", solid: true, lifetime: 90), "e": (look: "petrel", health: 9, drops: (point: 2), on_death: [Fire()], script: [Move(Wander()), Fire(distance: 20, motion: Orbit(rate: 4))])},
    script: [Repeat(index: "k", body: [
        Fire(angle: "rand(0, 360)", speed: 3, shape: [Ring(n: 70)]),
        Fire(angle: "k * 170", shape: [Stack(n: 2, step: 1), Fan(n: 19, arc: 70)]), Fire(shape: [Stack(n: 9, step: 0.3)]),
        Fire(motion: Seek(rate: 0.5, ease: 0.1), speed: 4, shape: [Ring(n: 40)]),
        Fire(motion: Intercept(rate: 0.7), speed: 5, gravity: "k % 2 * 0.02", shape: [Ring(n: 40)]),
        Fire(motion: Curve(turn: 0.3, accel: "k % 3 * 0.1 - 0.1", limit: "k % 3 * 2 - 2"), shape: [Ring(n: 40)]),
        Fire(bullet: "split", shape: [Ring(n: 20)]),
        Fire(bullet: "trail", motion: Curve(turn: 0.4)),
        Fire(bullet: "watcher", with: {"n": "j"}, color: "j + k", shape: [Ring(n: 30, index: "j")]),
        Fire(motion: Avoid(heading: 80), shape: [Ring(n: 9)]), Fire(motion: Avoid(), speed: 3, shape: [Ring(n: 9)]),
        Fire(motion: Spline(points: [("rand(-99, 99)", 200), (0, 300)], over: 50), shape: [Ring(n: 5)]),
        Fire(motion: Path(ahead: "t * 2", aside: "9 * sin(t * 3 + j)"), shape: [Ring(n: 11, index: "j")]),
        Spawn(actor: "r", at: ("rand(-90, 90)", 220)),
        If(test: "k % 5 == 4", then: [Freeze(7)]),
        Spawn(actor: "e", at: ("rand(-50, 50)", 150)),
        Wait(25), Signal("now"), Wait(1),
    ])],
)"#;

fn input(tick: u32) -> Input {
    let bomb = if tick.is_multiple_of(170) { Input::BOMB } else { 0 };
    Input {
        dx: if (tick / 20).is_multiple_of(2) { 90 } else { -90 },
        dy: 0,
        buttons: Input::SHOOT | Input::CONTINUE | bomb,
    }
}

fn checksums(sim: &mut Sim, ticks: u32) -> Vec<u64> {
    let step = |_| {
        sim.step(input(sim.tick()));
        sim.checksum()
    };
    (0..ticks).map(step).collect()
}

fn busy(setup: Setup) -> Sim {
    Sim::new(&compile(BUSY), &setup)
}

#[test]
fn every_vector_width_and_capacity_gives_the_same_checksums() {
    for ghost in [None, Some(Ghost { velocity: [0.3, -0.2], ..Ghost::default() })] {
        let expected = checksums(&mut busy(Setup { ghost, vectors: Vectors::None, ..Setup::default() }), 600);
        for (vectors, capacity) in
            [(Vectors::Baseline, 65_536), (Vectors::Wide, 65_536), (Vectors::Widest, 65_536), (Vectors::Widest, 5000)]
        {
            assert_eq!(checksums(&mut busy(Setup { ghost, vectors, capacity, ..Setup::default() }), 600), expected);
        }
    }
}

#[test]
fn bullets_made_together_fill_a_pool_as_those_made_one_by_one_do() {
    let content = compile(
        r#"Pattern(script: [Repeat(body: [Fire(angle: "rand(0, 360)", speed: 9, shape: [Ring(n: 37)]), Wait(2)])])"#,
    );
    for capacity in [1, 5, 64, 100, 129, 300] {
        let [together, singly] = [Vectors::Widest, Vectors::None].map(|vectors| {
            let mut sim = Sim::new(&content, &Setup { vectors, capacity, ..Setup::default() });
            (checksums(&mut sim, 120), sim.summary().dropped, sim.summary().peak)
        });
        assert!(together == singly && together.1 > 0 && together.2 <= capacity, "in {capacity} slots");
    }
}

#[test]
fn a_clone_carries_on_as_the_original_does_whatever_it_overwrote() {
    let mut sim = busy(Setup::default());
    let mut used = busy(Setup { seed: 9, ghost: Some(Ghost::default()), ..Setup::default() }).after(300);
    for _ in 0..12 {
        let mut fresh = sim.clone();
        used.clone_from(&sim);
        let expected = checksums(&mut sim, 53);
        assert_eq!(checksums(&mut fresh, 53), expected);
        assert_eq!(checksums(&mut used, 90)[..53], expected);
    }
}

#[test]
fn the_checksum_notices_one_different_input_or_seed() {
    let (mut sim, mut nudged) = (busy(Setup::default()), busy(Setup::default()));
    sim.step(Input::default());
    nudged.step(Input { dx: 1, ..Input::default() });
    assert_ne!(sim.checksum(), nudged.checksum());
    assert_ne!(sim.checksum(), busy(Setup { seed: 1, ..Setup::default() }).after(1).checksum());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_motion_makes_a_nan(
        motion in prop::sample::select(vec![
            "Chase(n: 1)", "Seek(rate: A, weave: B)", "Intercept(rate: A)", "Heat(x: A, y: 0)", "Curve(turn: A, accel: B)",
            "Orbit(rate: B, grow: A)", "Avoid(rate: A, walls: true)", "Wander(x: A, over: 1, rest: 0)", "Path(x: B, ahead: A)",
        ]),
        [a, b, speed, x, velocity] in prop::array::uniform5(prop::sample::select(vec![0.0f32, 1e-30, 1.0, 2.0, 180.0, 1e6])),
        sign in prop::sample::select(vec![1.0f32, -1.0]),
    ) {
        let motion = motion.replace(": A", &format!(": {a}")).replace(": B", &format!(": {}", b * sign));
        let text = format!(
            r#"Pattern(bullets: {{"b": (edge: Ignore)}}, script: [Fire(bullet: "b", at: (0, 0), speed: {}, motion: {motion}, shape: [Ring(n: 12)])])"#,
            speed * sign
        );
        let mut sim = haunt_from(&text, [x, 0.0], [velocity * sign, 0.0]);
        for _ in 0..20 {
            sim.step(Input::default());
            prop_assert!(sim.bullets().all(|b| [b.position.x, b.position.y, b.heading].iter().all(|value| value.is_finite())), "{text}");
        }
    }
}
