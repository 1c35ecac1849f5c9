//! Ticks allocate nothing.

use squall::{Content, Input, Setup, Sim};

fn play(sim: &mut Sim, ticks: u32) -> u64 {
    let allocations = allocation_counter::measure(|| {
        for tick in 0..ticks {
            let bomb = if tick % 900 == 0 { Input::BOMB } else { 0 };
            let dx = if tick / 40 % 2 == 0 { 127 } else { -127 };
            sim.step(Input { dx, dy: 0, buttons: Input::SHOOT | Input::RELEASE | Input::CONTINUE | bomb });
        }
    });
    allocations.count_total
}

#[test]
fn a_tick_in_steady_state_allocates_nothing() {
    let text = r#"Pattern(
        bullets: {
            "shell": (params: {"n": 3}, script: [Change(speed: 0, over: 20), Race([[Wait(30)], [Await("go")]]), Fire(shape: [Ring("n")]), Vanish]),
            "laser": (hull: Trail(ticks: 20), lifetime: 90),
        },
        actors: {"e": (look: "petrel", health: 5, lifetime: 200, drops: (power: 1), on_death: [Fire()], script: [Fire(motion: Chase(n: 90), bullet: "laser")])},
        script: [Repeat(body: [
            Fire(bullet: "shell", shape: [Ring(20)]), Fire(motion: Intercept(rate: 0.2), shape: [Ring(20)]),
            Spawn(actor: "e", at: ("rand(0, 150)", 100)), Signal("go"), Wait(10),
        ])],
    )"#;
    let mut sim = Sim::new(&Content::parse("steady.ron", text).unwrap(), &Setup::default());
    play(&mut sim, 300);
    assert_eq!(play(&mut sim, 3000), 0);
    assert!(sim.summary().fired > 10_000 && sim.summary().first_hit.is_some());
}

#[test]
fn a_full_pool_allocates_nothing_and_goes_on() {
    let content =
        Content::parse("flood.ron", "Pattern(script: [Repeat(body: [Fire(speed: 9, shape: [Ring(500)]), Wait(1)])])")
            .unwrap();
    let mut setup = Setup::default();
    setup.capacity = 2000;
    let mut sim = Sim::new(&content, &setup);
    play(&mut sim, 10);
    assert_eq!(play(&mut sim, 600), 0);
    let summary = sim.summary();
    assert!(summary.peak == 2000 && summary.dropped > 0 && summary.fired > 10_000, "{summary:?}");
}
