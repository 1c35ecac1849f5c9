//! A limit to the frame rate, for drivers that ignore vsync and would have the game take a whole core.

use std::thread;
use std::time::{Duration, Instant};

/// Just shorter than a frame of a 240 Hz screen, so that up to there vsync still sets the pace.
const SHORTEST_FRAME: Duration = Duration::from_millis(4);

pub struct Pace {
    last_frame: Instant,
}

impl Pace {
    pub fn new() -> Self {
        Self { last_frame: Instant::now() }
    }

    /// Call once a frame.
    pub fn wait(&mut self) {
        thread::sleep(SHORTEST_FRAME.saturating_sub(self.last_frame.elapsed()));
        self.last_frame = Instant::now();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_that_cost_nothing_come_at_most_250_times_a_second() {
        let (start, mut pace) = (Instant::now(), Pace::new());
        (0..25).for_each(|_| pace.wait());
        assert!(start.elapsed() >= Duration::from_millis(100));
    }
}
