//! The cost of `Sim::step`, collisions included, beside baselines in the same run. docs/performance.md reads the results.

mod baselines;

use std::hint::black_box;
use std::time::{Duration, Instant};

use baselines::{Limit, Textbook};
use squall::{Content, Ghost, Input, Setup, Sim};

/// The contenders of one row take turns for this long, and each keeps its best turn: other programs only ever add time.
const ROW_TIME: Duration = Duration::from_millis(1500);
/// Bullets under constant firing last about this long.
const CHURN_LIFE: usize = 150;

fn main() {
    println!("ns for each bullet and tick\n");
    println!("{:<24}{:>9}{:>9}{:>9}{:>8}{:>14}{:>11}", "", "bullets", "squall", "textbook", "limit", "vs textbook", "vs limit");
    for count in [10_000, 100_000, 1_000_000] {
        row("straight", scattered(count, count, "Straight"), Textbook::step_straight);
    }
    for count in [10_000, 100_000, 1_000_000] {
        row("firing and removal", churning(count), Textbook::step_straight);
    }
    row("turn-limited", scattered(100_000, 100_000, "Seek(rate: 1.5)"), Textbook::step_seeking);
    row("intercepting", scattered(100_000, 100_000, "Intercept(rate: 1.5)"), Textbook::step_intercepting);

    println!("\nµs for 1,000 bullets\n\n{:>9}{:>9}{:>12}", "capacity", "step", "clone_from");
    for capacity in [1000, 65_536, 4_194_304] {
        let mut sim = scattered(1000, capacity, "Straight");
        let (source, mut copy) = (sim.clone(), sim.clone());
        let [step, clone] = race([&mut || sim.step(Input::default()), &mut || copy.clone_from(black_box(&source))], 20);
        assert_eq!(sim.summary().live, 1000);
        println!("{capacity:>9}{:>9.2}{:>12.2}", step / 1000.0, clone / 1000.0);
    }
}

fn row(name: &str, mut sim: Sim, textbook_step: fn(&mut Textbook)) {
    let count = sim.summary().live;
    let (mut textbook, mut limit) = (Textbook::new(count), Limit::new(count));
    let contenders: [&mut dyn FnMut(); 3] =
        [&mut || sim.step(Input::default()), &mut || textbook_step(black_box(&mut textbook)), &mut || black_box(&mut limit).step()];
    let [ours, textbook, limit] = race(contenders, 4).map(|nanoseconds| nanoseconds / count as f64);
    let after = sim.summary();
    assert!(after.live.abs_diff(count) <= count / 20 && after.dropped == 0, "the load changed while it was measured");
    println!("{name:<24}{count:>9}{ours:>9.2}{textbook:>9.2}{limit:>8.2}{:>13.1}x{:>10.2}x", textbook / ours, ours / limit);
}

/// The best time of each contender, in ns for one call. Each turn begins with an untimed call that fills the caches.
fn race<const N: usize>(mut contenders: [&mut dyn FnMut(); N], calls: u32) -> [f64; N] {
    let (mut best, began) = ([f64::MAX; N], Instant::now());
    while began.elapsed() < ROW_TIME {
        for (contender, best) in contenders.iter_mut().zip(&mut best) {
            contender();
            let start = Instant::now();
            (0..calls).for_each(|_| contender());
            *best = best.min(start.elapsed().as_nanos() as f64 / f64::from(calls));
        }
    }
    best
}

/// Bullets all over the field, on top of the ghost too, and slow enough to stay there.
fn scattered(count: usize, capacity: usize, motion: &str) -> Sim {
    let each = format!(r#"Each(n: {count}, angle: "rand(0, 360)", offset: ("rand(-192, 192)", "rand(0, 448)"))"#);
    started(&format!("Fire(at: (0, 0), speed: 0.00001, motion: {motion}, shape: [{each}])"), capacity, 2)
}

/// Rings from the middle of the field, which leave it as fast as they are fired.
fn churning(count: usize) -> Sim {
    let ring = format!(r#"Fire(at: (0, 224), angle: "rand(0, 360)", speed: 2.04, shape: [Ring(n: {})])"#, count / CHURN_LIFE);
    started(&format!("Repeat(body: [{ring}, Wait(1)])"), count * 2, CHURN_LIFE * 4)
}

fn started(script: &str, capacity: usize, ticks: usize) -> Sim {
    let content = Content::parse("bench.ron", &format!("Pattern(script: [{script}])")).unwrap_or_else(|faults| panic!("{faults}"));
    let (mut setup, mut ghost) = (Setup::default(), Ghost::default());
    ghost.velocity = [0.000001, 0.0];
    (setup.capacity, setup.ghost) = (capacity, Some(ghost));
    let mut sim = Sim::new(&content, &setup);
    (0..ticks).for_each(|_| sim.step(Input::default()));
    sim
}
