//! The last stage. No sample leaves it above its ceiling, and it gets there by turning down, never by clipping.

use super::{BLOCK, Bus, block_seconds, ramp, remaining};

/// One decibel under full scale, which leaves room for the peaks between samples.
const CEILING: f32 = 0.89;
/// The half-life of the way back to full gain: long beside a bass note's cycle, which it would otherwise distort.
const RECOVERY: f32 = 0.12;

/// Looks one block ahead, and so delays the sound by one.
pub struct Limiter {
    held: Bus,
    /// The highest gain that the held block can bear.
    held_bears: f32,
    gain: f32,
    recovery: f32,
}

impl Limiter {
    pub fn new(rate: f32) -> Self {
        Self { held: Bus::default(), held_bears: 1.0, gain: 1.0, recovery: remaining(block_seconds(rate), RECOVERY) }
    }

    /// Takes a block, and gives the one before it.
    pub fn run(&mut self, next: &Bus) -> [[f32; 2]; BLOCK] {
        let peak = next.left.iter().chain(&next.right).fold(CEILING, |peak, sample| peak.max(sample.abs()));
        let next_bears = CEILING / peak;
        let from = self.gain;
        self.gain = (1.0 - (1.0 - from) * self.recovery).min(self.held_bears).min(next_bears);
        let frames = std::array::from_fn(|frame| {
            let gain = ramp(from, self.gain, frame);
            [self.held.left[frame] * gain, self.held.right[frame] * gain]
        });
        (self.held, self.held_bears) = (*next, next_bears);
        frames
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RATE: f32 = 48_000.0;

    fn hum(frame: usize, amplitude: f32) -> f32 {
        amplitude * libm::sinf(std::f32::consts::TAU * 100.0 * frame as f32 / RATE)
    }

    fn limited(amplitude: f32) -> Vec<f32> {
        let mut limiter = Limiter::new(RATE);
        let blocks = (0..300).map(|block| std::array::from_fn(|frame| hum(block * BLOCK + frame, amplitude)));
        blocks.flat_map(|left| limiter.run(&Bus { left, ..Bus::default() })).map(|[left, _]| left).skip(BLOCK).collect()
    }

    #[test]
    fn a_quiet_sound_passes_untouched() {
        assert!(limited(0.5).iter().enumerate().all(|(frame, sample)| *sample == hum(frame, 0.5)));
    }

    #[test]
    fn a_sound_far_too_loud_keeps_its_shape() {
        let samples = limited(4.0);
        assert!(samples.iter().all(|sample| sample.abs() <= CEILING + 1e-6));
        let settled = samples.iter().enumerate().skip(480);
        let error = settled.map(|(frame, sample)| (sample - hum(frame, CEILING)).abs()).fold(0.0, f32::max);
        assert!(error < 0.08, "{error}");
    }
}
