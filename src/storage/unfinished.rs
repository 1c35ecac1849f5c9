//! A run that is still being flown, written down as it goes so that it outlives its window.
//!
//! The file starts with the run as it began, which has its content and rules. All that happens next is appended, four
//! bytes a tick, so a file that is cut off anywhere is still the run up to there. docs/formats.md has the layout.

use serde::{Deserialize, Serialize};

use super::medium::Journal;
use super::notice::{Notice, cause};
use super::store::Store;
use crate::replay::Replay;
use crate::run::MissionKind;
use crate::sim::Input;
use crate::translation::{phrase, tr};

const MAGIC: &[u8] = b"SQUNDONE";
const VERSION: u32 = 1;
/// The magic, the version, and the lengths of the summary and the replay.
const HEADER_BYTES: usize = MAGIC.len() + 3 * size_of::<u32>();
const WHAT: &str = phrase("run as it goes");

/// What the run is, without its having to be played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunSummary {
    pub kind: MissionKind,
    /// The id of the author's game that it was started in.
    #[serde(default)]
    pub game: Option<String>,
    pub title: String,
    pub ship: String,
    pub difficulty: String,
    pub date: String,
    /// The length of the replay that it began as.
    pub ticks: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Entry {
    Tick(Input),
    /// The run went back to this tick.
    Rewind(u32),
    /// The slowest game speed so far, in percent.
    Speed(u16),
    /// The attempts so far are in the profile, and must not be counted again.
    Counted,
    /// The low 24 bits of the checksum.
    Checksum(u32),
    /// Three bytes of what one of the next two carries.
    Part([u8; 3]),
    /// The run's content gained a stage, whose text is this many bytes of the last parts.
    Boss(u32),
    /// The same of the run that it is racing.
    Rival(u32),
}

impl Entry {
    pub fn checksum(checksum: u64) -> Self {
        Self::Checksum(checksum as u32 & 0xff_ffff)
    }

    fn to_bytes(self) -> [u8; 4] {
        let (tag, number) = match self {
            Self::Tick(input) => return [b'T', input.dx.cast_unsigned(), input.dy.cast_unsigned(), input.buttons],
            Self::Part([first, second, third]) => return [b'P', first, second, third],
            Self::Boss(length) => (b'B', length),
            Self::Rival(length) => (b'G', length),
            Self::Rewind(tick) => (b'R', tick),
            Self::Speed(percent) => (b'S', percent.into()),
            Self::Counted => (b'A', 0),
            Self::Checksum(bits) => (b'C', bits),
        };
        (number << 8 | u32::from(tag)).to_le_bytes()
    }

    fn from_bytes(bytes: &[u8; 4]) -> Option<Self> {
        let (&[tag, dx, dy, buttons], number) = (bytes, u32::from_le_bytes(*bytes) >> 8);
        Some(match tag {
            b'T' => Self::Tick(Input { dx: dx.cast_signed(), dy: dy.cast_signed(), buttons }),
            b'P' => Self::Part([dx, dy, buttons]),
            b'B' => Self::Boss(number),
            b'G' => Self::Rival(number),
            b'R' => Self::Rewind(number),
            b'S' => Self::Speed(number as u16),
            b'A' => Self::Counted,
            b'C' => Self::Checksum(number),
            _ => return None,
        })
    }
}

/// The writing end. While it is held, no other window or tab is offered the run.
#[derive(Default)]
pub struct RunJournal {
    journal: Option<Box<dyn Journal>>,
    written: usize,
    waiting: Vec<u8>,
    is_early: bool,
}

impl RunJournal {
    /// One with no file yet. It holds its entries until a journal that has one takes them up.
    pub fn early() -> Self {
        Self { is_early: true, ..Self::default() }
    }

    pub fn take_up(&mut self, early: Self) {
        if self.journal.is_some() {
            self.waiting.extend(early.waiting);
        }
    }

    pub fn note(&mut self, entry: Entry) {
        if self.journal.is_some() || self.is_early {
            self.waiting.extend(entry.to_bytes());
        }
    }

    /// Notes some bytes as parts, and then the entry that says what they are. One that is too long for that is left out.
    pub fn note_bytes(&mut self, entry: fn(u32) -> Entry, bytes: &[u8]) {
        if bytes.len() < 1 << 24 {
            let part = |bytes: &[u8]| Entry::Part(std::array::from_fn(|index| bytes.get(index).copied().unwrap_or(0)));
            bytes.chunks(3).map(part).chain([entry(bytes.len() as u32)]).for_each(|entry| self.note(entry));
        }
    }

    /// Hands over what has been noted. What cannot be written waits for the next call, and there is a notice.
    pub fn write(&mut self, store: &mut Store) {
        let Some(journal) = self.journal.as_mut().filter(|_| !self.waiting.is_empty()) else { return };
        match journal.write(self.written, &self.waiting) {
            Ok(()) => self.written += self.waiting.drain(..).len(),
            Err(error) => store.notify(Notice::NotSaved { what: WHAT, cause: cause(&error) }),
        }
    }

    /// As `write`, with nothing held back. Says whether the whole run is in the journal.
    pub fn flush(&mut self, store: &mut Store) -> bool {
        self.write(store);
        self.journal.as_mut().map(|journal| journal.flush()).is_some() && self.waiting.is_empty()
    }

    pub fn delete(&mut self, store: &mut Store) {
        if let Some(Err(error)) = self.journal.take().map(Journal::delete) {
            store.notify(Notice::NotDeleted { what: phrase("unfinished run"), cause: cause(&error) });
        }
    }
}

/// Gathers the parts of a journal that is being played again.
#[derive(Default)]
pub struct Parts(Vec<u8>);

impl Parts {
    pub fn add(&mut self, part: [u8; 3]) {
        self.0.extend(part);
    }

    /// Those before them are of something that was cut off as it was written.
    pub fn take(&mut self, length: u32) -> Option<Vec<u8>> {
        let (all, length) = (std::mem::take(&mut self.0), length as usize);
        Some(all[all.len().checked_sub(length.next_multiple_of(3))?..][..length].to_vec())
    }
}

/// What a journal holds.
pub struct Journalled {
    pub summary: RunSummary,
    /// The bytes of the replay that it began as.
    pub start: Vec<u8>,
    pub entries: Vec<Entry>,
}

impl Journalled {
    /// The tick at which it stopped.
    pub fn ticks(&self) -> u32 {
        self.entries.iter().fold(self.summary.ticks, |tick, entry| match *entry {
            Entry::Tick(_) => tick.saturating_add(1),
            Entry::Rewind(to) => to.min(tick),
            _ => tick,
        })
    }

    /// With the length of its whole part: a power cut may leave zeros or half an entry at the end.
    fn parse(bytes: &[u8]) -> Result<(Self, usize), String> {
        let damaged = || tr!("Its file is damaged.").to_owned();
        let (header, rest) = bytes.split_first_chunk::<HEADER_BYTES>().ok_or_else(damaged)?;
        let numbers = header.strip_prefix(MAGIC).ok_or_else(damaged)?.as_chunks().0;
        let [version, summary, start] = std::array::from_fn(|index| u32::from_le_bytes(numbers[index]));
        if version > VERSION {
            return Err(tr!("It was flown in a newer Squall.").into());
        }
        let (summary, rest) = rest.split_at_checked(summary as usize).ok_or_else(damaged)?;
        let (start, rest) = rest.split_at_checked(start as usize).ok_or_else(damaged)?;
        let summary = serde_json::from_slice(summary).map_err(|_| damaged())?;
        let entries: Vec<_> = rest.as_chunks().0.iter().map_while(Entry::from_bytes).collect();
        let whole = bytes.len() - rest.len() + 4 * entries.len();
        Ok((Self { summary, start: start.to_vec(), entries }, whole))
    }
}

/// A run that nobody is flying. Writing to its journal goes on from its last entry.
pub struct UnfinishedRun {
    /// Or a sentence on why it cannot be read.
    pub contents: Result<Journalled, String>,
    pub journal: RunJournal,
}

/// An unfinished run whose content has been compiled.
pub struct ReadyRun {
    pub kind: MissionKind,
    pub game: Option<String>,
    pub start: Replay,
    pub entries: Vec<Entry>,
    pub journal: RunJournal,
}

impl UnfinishedRun {
    /// Takes the run out, to be played again. If its replay will not open, that becomes why it cannot be read.
    pub fn ready(&mut self) -> Option<ReadyRun> {
        let contents = self.contents.as_mut().ok()?;
        match Replay::from_bytes(&contents.start) {
            Ok(start) => {
                let (entries, journal) = (std::mem::take(&mut contents.entries), std::mem::take(&mut self.journal));
                Some(ReadyRun {
                    kind: contents.summary.kind,
                    game: contents.summary.game.clone(),
                    start,
                    entries,
                    journal,
                })
            }
            Err(why) => {
                self.contents = Err(tr!("It cannot be played: {why}.", why));
                None
            }
        }
    }
}

impl Store {
    /// Starts to write a run down. `nonce` tells it from every other.
    pub fn begin_run(&mut self, summary: &RunSummary, start: &[u8], nonce: u64) -> RunJournal {
        let summary = serde_json::to_vec(summary).expect("every key in it is a string");
        let numbers = [VERSION, summary.len() as u32, start.len() as u32].map(u32::to_le_bytes);
        let journal = self.medium.new_journal(&format!("{nonce:08x}"));
        let journal = journal.inspect_err(|error| self.notify(Notice::NotSaved { what: WHAT, cause: cause(error) }));
        let waiting = [MAGIC, numbers.as_flattened(), &summary, start].concat();
        let mut journal = RunJournal { journal: journal.ok(), waiting, ..RunJournal::default() };
        journal.write(self);
        journal
    }

    /// Takes the runs that no window or tab is flying, the latest first.
    pub fn unfinished_runs(&mut self) -> Vec<UnfinishedRun> {
        let read = |mut journal: Box<dyn Journal>| {
            let bytes = journal.read().map_err(|error| tr!("It cannot be read: {cause}.", cause = cause(&error)));
            let parsed = bytes.and_then(|bytes| Journalled::parse(&bytes));
            let written = parsed.as_ref().map_or(0, |&(_, whole)| whole);
            let journal = RunJournal { journal: Some(journal), written, ..RunJournal::default() };
            UnfinishedRun { contents: parsed.map(|(contents, _)| contents), journal }
        };
        let mut runs: Vec<_> = self.medium.idle_journals().into_iter().map(read).collect();
        runs.sort_by_cached_key(|run| {
            std::cmp::Reverse(run.contents.as_ref().ok().map(|run| run.summary.date.clone()))
        });
        runs
    }
}
