//! An instrument as `instruments.ron` writes it. Every decay is a half-life, in seconds.

use serde::Deserialize;

/// The most tones that one instrument may stack.
pub const MAX_TONES: usize = 4;

/// Tones, summed, overdriven, filtered and shaped by an envelope, in that order.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Instrument {
    pub tones: Vec<Tone>,
    pub envelope: Envelope,
    pub filter: Option<FilterShape>,
    /// A note starts this many semitones off its pitch, and closes the gap with this half-life.
    pub bend: Option<(f32, f32)>,
    /// Semitones a second by which a note keeps rising.
    #[serde(default)]
    pub slide: f32,
    /// Depth in cents, and cycles a second. It grows in, so that short notes stay straight.
    pub vibrato: Option<(f32, f32)>,
    /// How hard the tones are pushed into soft clipping.
    #[serde(default)]
    pub drive: f32,
}

/// One oscillator.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tone {
    pub wave: Wave,
    pub gain: f32,
    /// Its frequency over the note's.
    pub ratio: f32,
    /// Dies away on its own, whatever the envelope does.
    pub decay: Option<f32>,
}

impl Default for Tone {
    fn default() -> Self {
        Self { wave: Wave::Sine, gain: 1.0, ratio: 1.0, decay: None }
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Wave {
    Sine,
    Saw,
    /// High for this share of each cycle.
    Pulse(f32),
    Noise,
    /// A sine whose phase another, at `ratio` times its frequency, bends by `depth` radians that `decay`.
    Fm {
        ratio: f32,
        depth: f32,
        decay: f32,
    },
}

/// Seconds to rise, the half-life of the fall to the sustained level, that level, and the half-life once let go.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Envelope(pub f32, pub f32, pub f32, pub f32);

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FilterShape {
    pub pass: Pass,
    /// In hertz, for the A above middle C.
    pub cutoff: f32,
    /// From 0 to just under 1.
    #[serde(default)]
    pub resonance: f32,
    /// The cutoff starts this many octaves away, and closes the gap with this half-life.
    pub sweep: Option<(f32, f32)>,
    /// How far the cutoff follows the note, from 0 to 1.
    #[serde(default)]
    pub track: f32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub enum Pass {
    Low,
    Band,
    High,
}

impl Instrument {
    /// Refuses what would never fall silent, or could not be played.
    pub fn check(&self) -> Result<(), String> {
        let Envelope(attack, decay, _, release) = self.envelope;
        if !(1..=MAX_TONES).contains(&self.tones.len()) {
            Err(format!("it needs from 1 to {MAX_TONES} tones"))
        } else if ![attack, decay, release].iter().all(|seconds| seconds.is_finite() && *seconds > 0.0) {
            Err("its envelope's times must be above 0".into())
        } else if self.filter.is_some_and(|filter| !(0.0..1.0).contains(&filter.resonance)) {
            Err("its resonance must be from 0 to under 1".into())
        } else {
            Ok(())
        }
    }
}
