//! Turns frames of any length into whole ticks, 60 a second.
//!
//! Time is never gained or lost, except that a stall is forgiven rather than caught up with.

use crate::sim::TICKS_PER_SECOND;

/// A frame longer than this many seconds is a stall, and is worth one tick.
const STALL: f64 = 0.5;
/// The most ticks that one frame is worth. Below 15 frames a second the game slows rather than jumps.
const MOST_TICKS: f64 = 4.0;
/// Frames that average within this share of a tick come from a 60 Hz screen.
const STEADY_RATE: f64 = 0.08;
/// How many ticks early or late such a screen's frames may run before one is given no tick, or two.
const STEADY_SLACK: f64 = 0.75;
const SMOOTHING: f64 = 0.05;

#[derive(Clone, Debug)]
pub struct Clock {
    /// Ticks that have fallen due and not been run. Negative when running a little early.
    owed: f64,
    /// The ticks that recent frames were worth, on average.
    usual: f64,
}

impl Default for Clock {
    fn default() -> Self {
        Self { owed: 0.0, usual: 1.0 }
    }
}

impl Clock {
    /// How many ticks to run for a frame of `seconds`, at `pace` times the usual speed.
    pub fn ticks(&mut self, seconds: f64, pace: f64) -> u32 {
        // Or the average, on its way down from slow frames, would pass for a steady screen's and be given a tick.
        if pace == 0.0 {
            return 0;
        }
        let worth = if seconds > STALL { 1.0 } else { (seconds * f64::from(TICKS_PER_SECOND)).clamp(0.0, MOST_TICKS) };
        self.owed += worth * pace;
        self.usual += (worth * pace - self.usual) * SMOOTHING;
        // A plain floor would give a 60 Hz screen's jittery frames none, then two: a stutter at a steady 60.
        let ticks = match self.is_steady() {
            true if (self.owed - 1.0).abs() < STEADY_SLACK => 1.0,
            true => self.owed.round(),
            false => self.owed.floor(),
        }
        .max(0.0);
        self.owed -= ticks;
        ticks as u32
    }

    /// How far to draw from the last tick but one to the last, from 0 to 1.
    pub fn blend(&self) -> f32 {
        if self.is_steady() { 1.0 } else { self.owed.clamp(0.0, 1.0) as f32 }
    }

    fn is_steady(&self) -> bool {
        (self.usual - 1.0).abs() < STEADY_RATE
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_tick_runs_while_it_stands_still() {
        let mut clock = Clock::default();
        (0..99).for_each(|_| _ = clock.ticks(3.5 / 60.0, 1.0));
        assert_eq!((0..99).map(|_| clock.ticks(3.5 / 60.0, 0.0)).sum::<u32>(), 0);
    }

    /// The ticks that each frame gets, for frames shown at these times.
    fn ticks_at(times: impl Iterator<Item = f64>, pace: f64) -> Vec<u32> {
        let (mut clock, mut last) = (Clock::default(), 0.0);
        times.map(|time| clock.ticks(time - std::mem::replace(&mut last, time), pace)).collect()
    }

    fn ten_seconds(hertz: u32) -> impl Iterator<Item = f64> {
        (1..=hertz * 10).map(move |frame| f64::from(frame) / f64::from(hertz))
    }

    #[test]
    fn every_rate_from_30_to_240_hz_gives_600_ticks_in_ten_seconds() {
        for hertz in 30..=240 {
            let exact: u32 = ticks_at(ten_seconds(hertz), 1.0).iter().sum();
            let whole_milliseconds = ten_seconds(hertz).map(|time| (time * 1000.0).round() / 1000.0);
            let coarse: u32 = ticks_at(whole_milliseconds, 1.0).iter().sum();
            assert!(exact.abs_diff(600) <= 1 && coarse.abs_diff(600) <= 1, "{hertz} Hz gave {exact} and {coarse}");
        }
    }

    #[test]
    fn a_jittery_60_hz_clock_gives_one_tick_a_frame() {
        let up_to_4_ms = |frame: usize| ((frame * frame * 37 + frame * 11) % 81) as f64 / 10_000.0 - 0.004;
        let times = ten_seconds(60).enumerate().map(|(frame, time)| time + up_to_4_ms(frame));
        assert_eq!(ticks_at(times, 1.0), [1; 600]);
    }

    #[test]
    fn a_screen_just_under_60_hz_is_caught_up_once_and_does_not_dither() {
        let times = (1..=1200).map(|frame| f64::from(frame) / 59.94 + f64::from(frame % 3) / 1000.0);
        let odd: Vec<u32> = ticks_at(times, 1.0).into_iter().filter(|&ticks| ticks != 1).collect();
        assert_eq!(odd, [2]);
    }

    #[test]
    fn a_long_stall_causes_no_burst() {
        let times = ten_seconds(60).map(|time| if time > 5.0 { time + 30.0 } else { time });
        assert_eq!(ticks_at(times, 1.0), [1; 600]);
    }

    #[test]
    fn the_pace_scales_the_ticks() {
        for (hertz, pace, expected) in [(60, 0.5, 300), (120, 0.5, 300), (60, 0.95, 570), (144, 8.0, 4800)] {
            let ticks: u32 = ticks_at(ten_seconds(hertz), pace).iter().sum();
            assert!(ticks.abs_diff(expected) <= 1, "{hertz} Hz at {pace} gave {ticks}");
        }
    }

    #[test]
    fn a_fast_screen_is_drawn_at_evenly_spaced_moments() {
        let (mut clock, mut ticks) = (Clock::default(), 0);
        let mut moment = || {
            ticks += clock.ticks(1.0 / 144.0, 1.0);
            ticks as f32 + clock.blend()
        };
        let moments: Vec<f32> = (0..200).map(|_| moment()).skip(20).collect();
        assert!(moments.windows(2).all(|pair| (pair[1] - pair[0] - 60.0 / 144.0).abs() < 1e-3));
    }
}
