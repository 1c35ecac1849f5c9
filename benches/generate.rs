//! How long a boss takes to make and prove on one core, and the longest slice of that, which a frame must afford.
//!
//! `cargo bench --features probes --bench generate` prints the figures, and fails if one misses its target.

use cpu_time::ThreadTime;
use squall::Difficulty;
use squall::probes::{Library, Maker, Order};

const SEEDS: u64 = 8;
const MOST_SECONDS: f64 = 3.0;

fn main() {
    let (library, mut worst) = (Library::built_in(), 0.0_f64);
    println!("{:>5} {:>10} {:>10} {:>18}", "depth", "median, s", "worst, s", "longest slice, ms");
    for depth in [1, 5, 10, 20, 30] {
        let mut longest = 0.0_f64;
        let mut times = Vec::from_iter((0..SEEDS).map(|seed| {
            let (start, mut maker) =
                (ThreadTime::now(), Maker::new(&library, Order { seed, depth, difficulty: Difficulty::Normal }));
            while maker.outcome().is_none() {
                let slice = ThreadTime::now();
                maker.think();
                longest = longest.max(slice.elapsed().as_secs_f64() * 1000.0);
            }
            assert!(maker.outcome().is_some_and(Result::is_ok));
            start.elapsed().as_secs_f64()
        }));
        times.sort_by(f64::total_cmp);
        println!("{depth:>5} {:>10.2} {:>10.2} {longest:>18.1}", times[times.len() / 2], times[times.len() - 1]);
        worst = worst.max(times[times.len() - 1]);
    }
    assert!(worst < MOST_SECONDS, "a figure misses its target");
}
