//! Chord symbols, and the notes that an accompaniment takes from them.
//!
//! Every choice is made within the octave above a part's floor. So from chord to chord common notes stay where they
//! are and the others move by step, which is most of good voice leading.

use super::phrase::{Pitch, pitch_class};

/// Each kind of chord, with its semitones above the root: the third and the fifth come first.
const KINDS: &[(&str, &[i32])] = &[
    ("", &[0, 4, 7]),
    ("m", &[0, 3, 7]),
    ("dim", &[0, 3, 6]),
    ("sus2", &[0, 2, 7]),
    ("sus4", &[0, 5, 7]),
    ("6", &[0, 4, 7, 9]),
    ("m6", &[0, 3, 7, 9]),
    ("7", &[0, 4, 7, 10]),
    ("m7", &[0, 3, 7, 10]),
    ("maj7", &[0, 4, 7, 11]),
    ("m7b5", &[0, 3, 6, 10]),
    ("dim7", &[0, 3, 6, 9]),
    ("7sus4", &[0, 5, 7, 10]),
    ("add9", &[0, 4, 7, 2]),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chord {
    root: i32,
    bass: i32,
    intervals: &'static [i32],
}

impl Chord {
    /// Reads a symbol such as `F#m7` or `C/E`.
    pub fn parse(symbol: &str) -> Result<Self, String> {
        let read = || {
            let (chord, bass) = symbol.split_once('/').map_or((symbol, None), |(chord, bass)| (chord, Some(bass)));
            let (root, kind) = pitch_class(chord)?;
            let (bass, rest) = bass.map_or(Some((root, "")), pitch_class)?;
            let (_, intervals) = KINDS.iter().find(|(name, _)| *name == kind && rest.is_empty())?;
            Some(Self { root, bass, intervals })
        };
        read().ok_or_else(|| format!("`{symbol}` is not a chord"))
    }

    /// The notes that `pitch` stands for over this chord, lowest first, in a part that stays above `floor`.
    pub fn notes(&self, pitch: Pitch, floor: i32) -> Vec<i32> {
        let bass = first_from(floor, self.bass);
        match pitch {
            Pitch::Rest | Pitch::Tie => Vec::new(),
            Pitch::Fixed(note) => vec![note],
            Pitch::Bass => vec![bass],
            Pitch::Octave => vec![bass + 12],
            Pitch::Third => vec![first_from(bass + 1, self.root + self.intervals[1])],
            Pitch::Fifth => vec![first_from(bass + 1, self.root + self.intervals[2])],
            Pitch::Nth(place) => {
                let notes = self.voicing(floor);
                vec![notes[place % notes.len()] + 12 * (place / notes.len()) as i32]
            }
            Pitch::Chord => self.voicing(floor),
        }
    }

    /// Always three notes, so that a figure keeps its shape: a chord of four leaves one to the bass.
    fn voicing(&self, floor: i32) -> Vec<i32> {
        let doubles_bass = |interval: i32| (self.root + interval - self.bass).rem_euclid(12) == 0;
        let upper = self.intervals.iter().filter(|&&interval| self.intervals.len() == 3 || !doubles_bass(interval));
        let mut notes: Vec<i32> = upper.take(3).map(|interval| first_from(floor, self.root + interval)).collect();
        notes.sort_unstable();
        notes
    }
}

/// The lowest note of a pitch class at or above `floor`.
fn first_from(floor: i32, class: i32) -> i32 {
    floor + (class - floor).rem_euclid(12)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn notes(symbol: &str, pitch: Pitch) -> Vec<i32> {
        Chord::parse(symbol).unwrap().notes(pitch, 59)
    }

    #[test]
    fn a_cadence_moves_by_step() {
        assert_eq!(notes("Dm7", Pitch::Chord), [60, 65, 69]);
        assert_eq!(notes("G7", Pitch::Chord), [59, 62, 65]);
        assert_eq!(notes("C", Pitch::Chord), [60, 64, 67]);
    }

    #[test]
    fn a_figure_takes_its_notes_from_the_chord() {
        assert_eq!(notes("C/E", Pitch::Bass), [64]);
        assert_eq!(notes("C/E", Pitch::Fifth), [67]);
        assert_eq!(notes("Bbm", Pitch::Third), [73]);
        assert_eq!(notes("C", Pitch::Nth(4)), [76]);
    }

    #[test]
    fn a_wrong_symbol_is_named() {
        for symbol in ["H", "Cmajor", "C/", "C/Em", "é"] {
            assert_eq!(Chord::parse(symbol), Err(format!("`{symbol}` is not a chord")));
        }
    }
}
