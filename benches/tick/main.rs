//! The cost of `Sim::step`, collisions included, beside baselines in the same run. docs/performance.md reads the results.

mod baselines;
mod kinds;
mod scenes;

use std::hint::black_box;
use std::time::{Duration, Instant};

use baselines::{Limit, Textbook};
use scenes::{churning, pool, scattered};
use squall::{Content, Ghost, Input, Setup, Sim};

fn main() {
    // Cargo passes `--bench`. Any other argument picks a part, or some rows of the kinds.
    match std::env::args().skip(1).find(|argument| !argument.starts_with("--")).as_deref() {
        None => {
            #[cfg(feature = "probes")]
            compare_widths();
            compare_baselines();
            kinds::print("");
            play_campaign();
        }
        Some("baselines") => compare_baselines(),
        Some("campaign") => play_campaign(),
        Some("kinds") => kinds::print(""),
        Some(filter) => kinds::print(filter),
    }
}

/// Real content, against a ghost, so that every attack lasts its whole time.
fn play_campaign() {
    let (campaign, mut setup, mut bullet_ticks) = (Content::campaign(), Setup::default(), 0);
    setup.ghost = Some(Ghost::default());
    let mut textbook = Textbook::new(100_000);
    let mut play = || {
        let mut sim = Sim::new(&campaign, &setup);
        while !sim.view().is_finished() {
            sim.step(Input::default());
        }
        bullet_ticks = sim.summary().bullet_ticks;
    };
    let [whole, baseline] = race([&mut play, &mut || black_box(&mut textbook).step_straight()], 1, 4000);
    let each = whole / bullet_ticks as f64;
    println!(
        "The campaign on normal: {:.2} s, or {each:.1} ns for each bullet and tick, with scripts and enemies.",
        whole / 1e9
    );
    println!("That is {:.2} times a straight bullet of the textbook loop.", each / (baseline / 1e5));
}

fn compare_baselines() {
    println!("ns for each bullet and tick\n");
    println!(
        "{:<24}{:>9}{:>9}{:>9}{:>9}{:>8}{:>16}{:>11}",
        "", "bullets", "squall", "textbook", "keeping", "limit", "vs the quicker", "vs limit"
    );
    for count in [10_000, 100_000, 1_000_000] {
        row("straight", scattered(count, "Straight", pool(count)), None);
    }
    for count in [10_000, 100_000, 1_000_000] {
        row("firing and removal", churning(count), None);
    }
    row("turn-limited", scattered(100_000, "Seek(rate: 1.5)", pool(100_000)), Some(Textbook::step_seeking));
    row("intercepting", scattered(100_000, "Intercept(rate: 1.5)", pool(100_000)), Some(Textbook::step_intercepting));

    println!("\nµs for 1,000 bullets\n\n{:>9}{:>9}{:>12}", "capacity", "step", "clone_from");
    for capacity in [1000, 65_536, 4_194_304] {
        let mut sim = scattered(1000, "Straight", pool(capacity));
        let (source, mut copy) = (sim.clone(), sim.clone());
        let [step, clone] =
            race([&mut || sim.step(Input::default()), &mut || copy.clone_from(black_box(&source))], 20, 500);
        assert_eq!(sim.summary().live, 1000);
        println!("{capacity:>9}{:>9.2}{:>12.2}", step / 1000.0, clone / 1000.0);
    }
}

/// The optimiser vectorises only in this profile, so here is where the widths are seen to agree.
#[cfg(feature = "probes")]
fn compare_widths() {
    const COUNT: usize = 100_000;
    let widths: [fn(&mut squall::Setup); 4] =
        [squall::probes::scalar, squall::probes::narrow, squall::probes::wide, |_| {}];
    println!(
        "ns for each of {COUNT} bullets and tick, at each vector width\n\n{:<24}{:>9}{:>9}{:>9}{:>9}",
        "", "none", "128-bit", "256-bit", "widest"
    );
    for motion in ["Straight", "Intercept(rate: 1.5)"] {
        let mut sims = widths.map(|choose| {
            let mut setup = pool(COUNT);
            choose(&mut setup);
            scattered(COUNT, motion, setup)
        });
        let [a, b, c, d] = &mut sims;
        let input = Input::default();
        let [none, narrow, wide, widest] =
            race([&mut || a.step(input), &mut || b.step(input), &mut || c.step(input), &mut || d.step(input)], 4, 1000)
                .map(|ns| ns / COUNT as f64);
        assert!(sims.iter().all(|sim| sim.checksum() == sims[0].checksum()), "the widths disagree");
        println!("{motion:<24}{none:>9.2}{narrow:>9.2}{wide:>9.2}{widest:>9.2}");
    }
    println!();
}

/// A homing bullet has no velocity to keep, so its row has one textbook loop.
fn row(name: &str, mut sim: Sim, homing: Option<fn(&mut Textbook)>) {
    let count = sim.summary().live;
    let (mut textbook, mut keeping, mut limit) = (Textbook::new(count), Textbook::new(count), Limit::new(count));
    let contenders: [&mut dyn FnMut(); 4] = [
        &mut || sim.step(Input::default()),
        &mut || homing.unwrap_or(Textbook::step_straight)(black_box(&mut textbook)),
        &mut || homing.unwrap_or(Textbook::step_keeping_velocity)(black_box(&mut keeping)),
        &mut || black_box(&mut limit).step(),
    ];
    let [ours, textbook, keeping, limit] = race(contenders, 4, 1200).map(|nanoseconds| nanoseconds / count as f64);
    let after = sim.summary();
    assert!(after.live.abs_diff(count) <= count / 20 && after.dropped == 0, "the load changed while it was measured");
    let (faster, slower) = (textbook.min(keeping) / ours, ours / limit);
    println!("{name:<24}{count:>9}{ours:>9.2}{textbook:>9.2}{keeping:>9.2}{limit:>8.2}{faster:>15.1}x{slower:>10.2}x");
}

/// The best time of each contender, in ns for one call: other programs only ever add time. They take turns, and each turn
/// begins with an untimed call that fills the caches.
fn race<const N: usize>(mut contenders: [&mut dyn FnMut(); N], calls: u32, milliseconds: u64) -> [f64; N] {
    let (mut best, began) = ([f64::MAX; N], Instant::now());
    while began.elapsed() < Duration::from_millis(milliseconds) {
        for (contender, best) in contenders.iter_mut().zip(&mut best) {
            contender();
            let start = Instant::now();
            (0..calls).for_each(|_| contender());
            *best = best.min(start.elapsed().as_nanos() as f64 / f64::from(calls));
        }
    }
    best
}
