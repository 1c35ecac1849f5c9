//! How quickly a run verifies, seeks and comes back after an edit, against the time that it takes to play.
//!
//! `cargo bench --features probes --bench run` prints the figures, and fails if one misses its target.

use std::time::Instant;

use squall::probes::{Replay, Run};
use squall::{Content, Difficulty, Ghost, Input, Setup, Sim};

const TICKS_PER_SECOND: f64 = 60.0;
const ROUNDS: usize = 7;
const LONGEST_STAGE: u32 = 20 * 60 * 60;
const MINUTE: u32 = 3600;

const LEAST_VERIFY_SPEED: f64 = 200.0;
const MOST_SEEK_FRAMES: f64 = 3.0;
const MOST_EDIT_MS: f64 = 100.0;

/// About 1,000 live bullets: a quarter each fly straight, curve, home for a while, and run a script.
const ATTACK: &str = r#"Pattern(
    bullets: {
        "missile": (script: [Wait(60), Move(Straight)]),
        "dash": (script: [Change(speed: 0.5, over: 30), Wait(40), Change(heading: "aim", speed: 2.5, over: 20)]),
    },
    script: [Repeat(index: "k", body: [
        Fire(angle: "k * 7", speed: SPEED, shape: [Ring(n: 14)]),
        Fire(angle: "k * -5", speed: 1.5, shape: [Ring(n: 12)], motion: Curve(turn: 0.2)),
        Fire(bullet: "missile", angle: "k * 11", speed: 2, shape: [Ring(n: 12)], motion: Seek(rate: 1)),
        Fire(bullet: "dash", angle: "k * 3", speed: 3, shape: [Ring(n: 12)]),
        Wait(9),
    ])],
)"#;

fn main() {
    let stages = stages_hold();
    assert!(edit_holds() && stages, "a figure misses its target");
}

fn stages_hold() -> bool {
    println!(
        "{:<12} {:>7} {:>7} {:>19} {:>20}",
        "stage", "ticks", "bytes", "verify (x real time)", "worst seek (frames)"
    );
    let mut holds = true;
    for name in ["drizzle", "gale", "blizzard", "thunderhead", "cyclone", "aurora"] {
        let bytes = flown(&stage(name)).to_bytes();
        let verify = || Replay::from_bytes(&bytes).and_then(|replay| replay.verify()).expect("a sound replay");
        let ticks = verify().summary().ticks;
        let speed = f64::from(ticks) / TICKS_PER_SECOND / median_seconds(verify);
        let seek = worst_seek_seconds(Replay::from_bytes(&bytes).expect("a sound replay"), ticks) * TICKS_PER_SECOND;
        println!("{name:<12} {ticks:>7} {:>7} {speed:>19.0} {seek:>20.3}", bytes.len());
        holds &= speed >= LEAST_VERIFY_SPEED && seek < MOST_SEEK_FRAMES;
    }
    holds
}

fn stage(name: &str) -> Content {
    let folder = format!("{}/levels/campaign/{name}", env!("CARGO_MANIFEST_DIR"));
    let mut read = |path: &str| std::fs::read(format!("{folder}/{path}")).map_err(|error| error.to_string());
    Content::load("stage.ron", &read("stage.ron").expect("a stage"), &mut read).expect("a stage that compiles")
}

/// The whole stage on extreme, by a player who sweeps from side to side, shoots, and always continues.
fn flown(stage: &Content) -> Replay {
    let mut setup = Setup::default();
    setup.difficulty = Difficulty::Extreme;
    let mut run = Run::new(stage, &setup);
    for tick in 0..LONGEST_STAGE {
        let dx = if (tick + 30) % 120 < 60 { 100 } else { -100 };
        run.step(Input { dx, dy: 0, buttons: Input::SHOOT | Input::CONTINUE });
    }
    run.replay()
}

/// Each second's last tick is the furthest from a snapshot. The viewer surveys in the first moments after it opens.
fn worst_seek_seconds(replay: Replay, ticks: u32) -> f64 {
    let mut run = Run::watch(replay);
    run.survey(u32::MAX);
    let mut there_and_back = |tick| {
        run.seek(tick);
        run.seek(0);
    };
    (59..ticks).step_by(60).map(|tick| median_seconds(|| there_and_back(tick))).fold(0.0, f64::max)
}

/// As the workshop does it: compile the new text, and play it to the same tick, laying snapshots on the way.
fn edit_holds() -> bool {
    let mut setup = Setup::default();
    setup.ghost = Some(Ghost::default());
    let compile =
        |speed| Content::parse("attack.ron", &ATTACK.replace("SPEED", speed)).expect("an attack that compiles");
    let edit = || {
        let mut run = Run::new(&compile("1.4"), &setup);
        (0..MINUTE).for_each(|_| run.step(Input::default()));
        run
    };
    let bare = || {
        let mut sim = Sim::new(&compile("1.4"), &setup);
        (0..MINUTE).for_each(|_| sim.step(Input::default()));
        sim
    };
    let live = bare().summary().bullet_ticks / u64::from(MINUTE);
    let (milliseconds, bare) = (median_seconds(edit) * 1000.0, median_seconds(bare) * 1000.0);
    println!(
        "\nan edit at 60 s, {live} bullets on average: {milliseconds:.1} ms, {:.2} x the bare simulation",
        milliseconds / bare
    );
    live >= 1000 && milliseconds < MOST_EDIT_MS
}

fn median_seconds<T>(mut work: impl FnMut() -> T) -> f64 {
    let mut times = [(); ROUNDS].map(|()| {
        let start = Instant::now();
        std::hint::black_box(work());
        start.elapsed()
    });
    times.sort();
    times[ROUNDS / 2].as_secs_f64()
}
