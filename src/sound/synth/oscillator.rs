//! Waveforms. The saw and the pulse have their edges rounded (polyBLEP), so that high notes do not alias.

use std::f32::consts::TAU;

use super::instrument::Wave;
use super::{BLOCK, Block, ramp, remaining};

/// White noise from a xorshift generator, and the only chance in the sound: a rendering always comes out the same.
#[derive(Clone, Copy)]
pub struct Noise(u32);

impl Default for Noise {
    fn default() -> Self {
        Self(0x9e37_79b9)
    }
}

impl Noise {
    /// A number from -1 to 1.
    #[inline(always)]
    pub fn sample(&mut self) -> f32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        self.0 as i32 as f32 / i32::MAX as f32
    }
}

/// Where one tone is in its cycle. Phases are in turns.
#[derive(Clone, Copy, Default)]
pub struct Oscillator {
    phase: f32,
    modulator: f32,
}

/// What an oscillator plays for one block.
pub struct Stretch {
    pub wave: Wave,
    /// Turns a frame.
    pub step: f32,
    /// Frames a second.
    pub rate: f32,
    /// Seconds since the note began.
    pub age: f32,
    /// The gain at the block's start and at its end.
    pub gain: (f32, f32),
}

impl Oscillator {
    pub fn new(wave: Wave, noise: &mut Noise) -> Self {
        // Stacked saws that start together flange on every note; sines start at zero so that each strike is alike.
        let phase = if matches!(wave, Wave::Saw | Wave::Pulse(_)) { wrap(noise.sample() + 1.0) } else { 0.0 };
        Self { phase, modulator: 0.0 }
    }

    pub fn add_to(&mut self, block: &mut Block, stretch: &Stretch, noise: &mut Noise) {
        const HALF_THE_RATE: f32 = 0.5;
        let Stretch { wave, step, rate, age, gain } = *stretch;
        if step >= HALF_THE_RATE {
            return;
        }
        let start = self.phase;
        let phase = move |frame: f32| wrap(start + step * frame);
        match wave {
            Wave::Sine => add(block, gain, |frame| sine(phase(frame))),
            Wave::Saw => add(block, gain, |frame| saw(phase(frame), step)),
            Wave::Pulse(width) => {
                add(block, gain, |frame| saw(phase(frame), step) - saw(wrap(phase(frame) + width), step));
            }
            Wave::Noise => {
                // A higher rate spreads the noise over a wider band, and would leave less of it where it is heard.
                const USUAL_RATE: f32 = 48_000.0;
                let density = (rate / USUAL_RATE).sqrt();
                add(block, gain, |_| noise.sample() * density);
            }
            Wave::Fm { ratio, depth, decay } => {
                // Whole turns, added so that the bent phase stays above zero.
                const LIFT: f32 = 4.0;
                let turns = depth * remaining(age, decay) / TAU;
                let (from, pace) = (self.modulator, step * ratio);
                add(block, gain, |frame| sine(wrap(phase(frame) + LIFT + turns * sine(wrap(from + pace * frame)))));
                self.modulator = wrap(from + pace * BLOCK as f32);
            }
        }
        self.phase = phase(BLOCK as f32);
    }
}

#[inline(always)]
fn add(block: &mut Block, (from, to): (f32, f32), mut wave: impl FnMut(f32) -> f32) {
    for (frame, sample) in block.iter_mut().enumerate() {
        *sample += wave(frame as i32 as f32) * ramp(from, to, frame);
    }
}

/// The fraction of a phase that is not negative. `fract` would call the C library on plain x86-64.
#[inline(always)]
pub fn wrap(turns: f32) -> f32 {
    turns - turns as i32 as f32
}

/// The sine of a phase from 0 to 1, within 0.1%: a parabola, corrected by its own square.
#[inline(always)]
pub fn sine(phase: f32) -> f32 {
    const CORRECTION: f32 = 0.225;
    let centred = 1.0 - 2.0 * phase;
    let parabola = 4.0 * centred * (1.0 - centred.abs());
    parabola + CORRECTION * (parabola * parabola.abs() - parabola)
}

#[inline(always)]
fn saw(phase: f32, step: f32) -> f32 {
    let ramp = 2.0 * phase - 1.0;
    if phase < step {
        let nearness = 1.0 - phase / step;
        ramp + nearness * nearness
    } else if phase > 1.0 - step {
        let nearness = 1.0 - (1.0 - phase) / step;
        ramp - nearness * nearness
    } else {
        ramp
    }
}
