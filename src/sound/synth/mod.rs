//! The synthesiser: voices, and the echo, reverb and limiter that they pass through.
//!
//! All of it works a block at a time. Envelopes, pitch and filters move once a block, and levels are ramped across
//! it so that no change clicks. Nothing allocates once it is built.

mod filter;
mod instrument;
mod limiter;
mod oscillator;
mod space;
mod voice;

pub use instrument::Instrument;
pub use limiter::Limiter;
pub use oscillator::Noise;
pub use space::{Echo, Reverb};
pub use voice::{Note, Placement, Voices};

/// Frames in a block: two thirds of a millisecond at 48 kHz, which is also how finely notes are timed.
pub const BLOCK: usize = 32;

/// A block of one channel.
pub type Block = [f32; BLOCK];

/// Where voices add themselves up: two channels, and what they send to the reverb and the echo.
#[derive(Clone, Copy, Default)]
pub struct Bus {
    pub left: Block,
    pub right: Block,
    pub reverb: Block,
    pub echo: Block,
}

impl Bus {
    /// Adds `other`, whose echo is already in its channels, with a gain that slides from `from` to `to`.
    pub fn add(&mut self, other: &Bus, from: f32, to: f32) {
        for frame in 0..BLOCK {
            let gain = ramp(from, to, frame);
            self.left[frame] += other.left[frame] * gain;
            self.right[frame] += other.right[frame] * gain;
            self.reverb[frame] += other.reverb[frame] * gain;
        }
    }
}

/// The value at `frame` of a line that reaches `to` on a block's last frame.
#[inline(always)]
fn ramp(from: f32, to: f32, frame: usize) -> f32 {
    from + (to - from) * ((frame as i32 + 1) as f32 / BLOCK as f32)
}

/// How long a block lasts at `rate` frames a second.
pub fn block_seconds(rate: f32) -> f32 {
    BLOCK as f32 / rate
}

/// What is left after `seconds` of something that halves every `half_life`.
pub fn remaining(seconds: f32, half_life: f32) -> f32 {
    // Stopping far below hearing keeps clear of subnormal numbers, which are slow.
    const MOST_HALVINGS: f32 = 24.0;
    libm::exp2f(-(seconds / half_life).min(MOST_HALVINGS))
}

pub fn gain_of(decibels: f32) -> f32 {
    libm::exp10f(decibels / 20.0)
}

/// Moves `value` towards `target` by at most `step`.
pub fn approach(value: f32, target: f32, step: f32) -> f32 {
    target.clamp(value - step, value + step)
}
