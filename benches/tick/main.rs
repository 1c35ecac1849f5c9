//! The cost of `Sim::step`, collisions included, beside baselines in the same run. docs/performance.md reads the results.

mod baselines;
mod scenes;

use std::hint::black_box;
use std::time::{Duration, Instant};

use baselines::{Limit, Textbook};
use scenes::{churning, pool, scattered};
use squall::{Input, Sim};

/// The contenders of one row take turns for this long, and each keeps its best turn: other programs only ever add time.
const ROW_TIME: Duration = Duration::from_millis(1500);

fn main() {
    #[cfg(feature = "probes")]
    compare_widths();
    println!("ns for each bullet and tick\n");
    println!(
        "{:<24}{:>9}{:>9}{:>9}{:>8}{:>14}{:>11}",
        "", "bullets", "squall", "textbook", "limit", "vs textbook", "vs limit"
    );
    for count in [10_000, 100_000, 1_000_000] {
        row("straight", scattered(count, "Straight", pool(count)), Textbook::step_straight);
    }
    for count in [10_000, 100_000, 1_000_000] {
        row("firing and removal", churning(count), Textbook::step_straight);
    }
    row("turn-limited", scattered(100_000, "Seek(rate: 1.5)", pool(100_000)), Textbook::step_seeking);
    row("intercepting", scattered(100_000, "Intercept(rate: 1.5)", pool(100_000)), Textbook::step_intercepting);

    println!("\nµs for 1,000 bullets\n\n{:>9}{:>9}{:>12}", "capacity", "step", "clone_from");
    for capacity in [1000, 65_536, 4_194_304] {
        let mut sim = scattered(1000, "Straight", pool(capacity));
        let (source, mut copy) = (sim.clone(), sim.clone());
        let [step, clone] = race([&mut || sim.step(Input::default()), &mut || copy.clone_from(black_box(&source))], 20);
        assert_eq!(sim.summary().live, 1000);
        println!("{capacity:>9}{:>9.2}{:>12.2}", step / 1000.0, clone / 1000.0);
    }
}

/// The optimiser vectorises only in this profile, so here is where the widths are seen to agree.
#[cfg(feature = "probes")]
fn compare_widths() {
    const COUNT: usize = 100_000;
    let widths: [fn(&mut squall::Setup); 3] = [squall::probes::scalar, squall::probes::narrow, |_| {}];
    println!(
        "ns for each of {COUNT} bullets and tick, at each vector width\n\n{:<24}{:>9}{:>9}{:>9}",
        "", "none", "128-bit", "widest"
    );
    for motion in ["Straight", "Intercept(rate: 1.5)"] {
        let mut sims = widths.map(|choose| {
            let mut setup = pool(COUNT);
            choose(&mut setup);
            scattered(COUNT, motion, setup)
        });
        let [a, b, c] = &mut sims;
        let input = Input::default();
        let [none, narrow, widest] =
            race([&mut || a.step(input), &mut || b.step(input), &mut || c.step(input)], 4).map(|ns| ns / COUNT as f64);
        assert!(sims.iter().all(|sim| sim.checksum() == sims[0].checksum()), "the widths disagree");
        println!("{motion:<24}{none:>9.2}{narrow:>9.2}{widest:>9.2}");
    }
    println!();
}

fn row(name: &str, mut sim: Sim, textbook_step: fn(&mut Textbook)) {
    let count = sim.summary().live;
    let (mut textbook, mut limit) = (Textbook::new(count), Limit::new(count));
    let contenders: [&mut dyn FnMut(); 3] =
        [&mut || sim.step(Input::default()), &mut || textbook_step(black_box(&mut textbook)), &mut || {
            black_box(&mut limit).step()
        }];
    let [ours, textbook, limit] = race(contenders, 4).map(|nanoseconds| nanoseconds / count as f64);
    let after = sim.summary();
    assert!(after.live.abs_diff(count) <= count / 20 && after.dropped == 0, "the load changed while it was measured");
    println!(
        "{name:<24}{count:>9}{ours:>9.2}{textbook:>9.2}{limit:>8.2}{:>13.1}x{:>10.2}x",
        textbook / ours,
        ours / limit
    );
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
