//! A two-pole state-variable filter, in the trapezoidal form that stays stable however fast it is swept.

use std::f32::consts::PI;

use super::Block;
use super::instrument::Pass;

/// The highest cutoff, as a share of the sample rate.
const HIGHEST_CUTOFF: f32 = 0.45;
/// The damping of a filter with no resonance, which is then flat up to its cutoff.
const FLAT_DAMPING: f32 = std::f32::consts::SQRT_2;

#[derive(Clone, Copy, Default)]
pub struct Filter {
    band: f32,
    low: f32,
}

impl Filter {
    /// Filters `block` in place. `cutoff` is a share of the sample rate.
    pub fn run(&mut self, block: &mut Block, pass: Pass, cutoff: f32, resonance: f32) {
        let warped = libm::tanf(PI * cutoff.min(HIGHEST_CUTOFF));
        let damping = FLAT_DAMPING * (1.0 - resonance);
        let scale = 1.0 / (1.0 + warped * (warped + damping));
        let (of_input, of_band, of_low) = match pass {
            Pass::Low => (0.0, 0.0, 1.0),
            Pass::Band => (0.0, damping, 0.0),
            Pass::High => (1.0, -damping, -1.0),
        };
        for sample in block {
            let band = scale * self.band + scale * warped * (*sample - self.low);
            let low = self.low + warped * band;
            self.band = 2.0 * band - self.band;
            self.low = 2.0 * low - self.low;
            *sample = of_input * *sample + of_band * band + of_low * low;
        }
    }
}
