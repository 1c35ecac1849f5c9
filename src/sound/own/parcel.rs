//! An author's sound on its way to the mixer: plain bytes and a label, which can cross to another wasm instance.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::recording::Recording;
use super::{Clip, LONGEST_EFFECT, LONGEST_TUNE, Stream};
use crate::content::data::{self, Format};
use crate::content::media::{Declared, OwnSound};
use crate::content::tree::Bytes;
use crate::sound::Library;
use crate::sound::deck::Music;
use crate::sound::effects::{Effect, WrittenEffect};
use crate::sound::score::WrittenTune;

/// Each time round a loop costs a seek.
const SHORTEST_LOOP: f64 = 0.1;

#[derive(Clone)]
pub struct Parcel {
    label: Label,
    body: Bytes,
}

#[derive(Clone, Serialize, Deserialize)]
struct Label {
    /// What commands will call it.
    id: usize,
    volume: f32,
    contents: Contents,
}

#[derive(Clone, Serialize, Deserialize)]
enum Contents {
    /// RON text.
    Tune,
    Effect,
    /// A file as it is, and the frames of its loop.
    Stream([u64; 2]),
    /// Samples at a rate. It keeps the manner of the built-in effect that it is named after.
    Clip {
        rate: u32,
        name: String,
    },
    /// The effect under this id is no longer needed.
    Nothing,
}

/// What the mixer takes in, each under its id.
pub enum Delivery {
    Tune(usize, Music),
    Effect(usize, Option<Arc<Effect>>),
}

/// What a sound's file holds.
pub(super) enum Source {
    Tune,
    Effect,
    /// With its length in frames.
    Recording(Box<Recording>, u64),
}

impl Source {
    pub fn of(bytes: &Bytes) -> Result<Self, String> {
        let format = Format::of(bytes);
        if matches!(format, Format::Ogg | Format::Wav) {
            let recording = Recording::open(bytes.clone())?;
            return recording.measure().map(|frames| Self::Recording(Box::new(recording), frames));
        }
        match (format == Format::Unknown).then(|| data::opening_word(bytes).unwrap_or_default()).as_deref() {
            Some("Tune") => Ok(Self::Tune),
            Some("Effect") => Ok(Self::Effect),
            _ => Err(format!("it is {}; a sound is Ogg Vorbis, WAV, or a `Tune` or an `Effect` in RON", format.name())),
        }
    }

    /// The seconds that it would take up as an effect, unpacked.
    pub fn unpacked_seconds(&self) -> Result<f32, String> {
        match self {
            Self::Tune => Err("it is a `Tune`, which cannot serve as an effect".into()),
            Self::Effect => Ok(0.0),
            Self::Recording(recording, frames) => {
                at_most(LONGEST_EFFECT, *frames as f32 / recording.rate as f32, "an effect")
            }
        }
    }
}

fn at_most(limit: f32, seconds: f32, what: &str) -> Result<f32, String> {
    if seconds > limit {
        Err(format!("it lasts {seconds:.0} seconds, and the limit for {what} is {limit}"))
    } else {
        Ok(seconds)
    }
}

impl Parcel {
    pub(super) fn tune(id: usize, sound: &OwnSound, source: Source, body: Bytes) -> Result<Self, String> {
        let contents = match source {
            Source::Tune => Contents::Tune,
            Source::Effect => return Err("it is an `Effect`, which cannot serve as music".into()),
            Source::Recording(mut recording, frames) => Contents::Stream(loop_of(sound, &mut recording, frames)?),
        };
        Ok(Self { label: Label { id, volume: sound.volume, contents }, body })
    }

    pub(super) fn effect(
        id: usize,
        sound: &Declared<OwnSound>,
        source: Source,
        mut body: Bytes,
    ) -> Result<Self, String> {
        source.unpacked_seconds()?;
        let mut contents = Contents::Effect;
        if let Source::Recording(mut recording, frames) = source {
            contents = Contents::Clip { rate: recording.rate, name: sound.name.clone() };
            let samples = std::iter::from_fn(|| recording.next_frame()).take(frames as usize).flatten();
            body = samples.flat_map(|sample| ((sample * 32768.0) as i16).to_le_bytes()).collect();
        }
        Ok(Self { label: Label { id, volume: sound.value.volume, contents }, body })
    }

    pub(super) fn nothing(id: usize) -> Self {
        Self { label: Label { id, volume: 0.0, contents: Contents::Nothing }, body: Bytes::new() }
    }

    pub fn open(self, library: &Library) -> Result<Delivery, String> {
        let Label { id, volume, contents } = self.label;
        Ok(match contents {
            Contents::Tune => {
                let tune: WrittenTune = data::parse(&self.body)?;
                data::check_version(tune.version)?;
                Delivery::Tune(id, Music::Written(Arc::new(tune.compile(&library.band, volume)?)))
            }
            Contents::Effect => {
                let effect: WrittenEffect = data::parse(&self.body)?;
                data::check_version(effect.version)?;
                Delivery::Effect(id, Some(Arc::new(effect.compile(&library.band, volume)?)))
            }
            Contents::Stream(looped) => {
                Delivery::Tune(id, Music::Recorded(Box::new(Stream::new(Recording::open(self.body)?, looped, volume))))
            }
            Contents::Clip { rate, name } => {
                let manner = library.effect(&name).map(|hidden| library.effects[hidden].1.manner).unwrap_or_default();
                let clip = Some(Clip { samples: self.body, rate, volume });
                Delivery::Effect(id, Some(Arc::new(Effect { notes: Vec::new(), clip, manner })))
            }
            Contents::Nothing => Delivery::Effect(id, None),
        })
    }

    /// `None` for a tune.
    pub fn effect_id(&self) -> Option<usize> {
        (!matches!(self.label.contents, Contents::Tune | Contents::Stream(_))).then_some(self.label.id)
    }
}

#[cfg(any(test, target_arch = "wasm32"))]
impl Parcel {
    /// Its label and its body.
    pub fn pack(&self) -> (Vec<u8>, &[u8]) {
        (serde_json::to_vec(&self.label).unwrap_or_default(), &self.body)
    }

    pub fn unpack(label: &[u8], body: Bytes) -> Option<Self> {
        Some(Self { label: serde_json::from_slice(label).ok()?, body })
    }
}

/// The text's loop points come before the file's own.
fn loop_of(sound: &OwnSound, recording: &mut Recording, frames: u64) -> Result<[u64; 2], String> {
    let rate = f64::from(recording.rate);
    let seconds = at_most(LONGEST_TUNE, (frames as f64 / rate) as f32, "music")?;
    let [marked_start, marked_end] = recording.loop_marks();
    let frame = |seconds: Option<f64>| seconds.map(|seconds| (seconds * rate).round() as u64);
    let start = frame(sound.loop_start).or(marked_start).unwrap_or(0);
    let end = frame(sound.loop_end).or(marked_end).unwrap_or(frames);
    // An end that was rounded up when it was typed is forgiven.
    if start >= frames || end as f64 > frames as f64 + SHORTEST_LOOP * rate {
        return Err(format!("its loop goes past its end, at {seconds:.2} seconds"));
    }
    if (end.min(frames).saturating_sub(start) as f64) < SHORTEST_LOOP * rate {
        return Err(format!("its loop is shorter than {SHORTEST_LOOP} seconds"));
    }
    Ok([start, end])
}
