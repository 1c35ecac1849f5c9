//! A replay as bytes: a fixed header, then one compressed body. Reading trusts no length and no index in it.

use serde::{Deserialize, Serialize};

use super::tape::CHECKSUM_PERIOD;
use super::{Fault, Labels, MOST_TICKS, Moment, PackedContent, Replay, ReplayError, Tape};
use crate::content::inflate::{InflateError, Inflater};
use crate::content::{Content, RulesVersion, StoredContent};
use crate::sim::{Input, Setup};

const MAGIC: &[u8] = b"SQREPLAY";
const FORMAT_VERSION: u32 = 1;
/// The magic, two versions, the body's length and its CRC.
const HEADER_BYTES: usize = MAGIC.len() + 4 * size_of::<u32>();
/// The most that a file, or its body when unpacked, may come to. The largest content and the longest run fit in it.
pub(super) const MOST_BYTES: usize = 32 << 20;

/// The JSON that opens the body. Keys that a later release adds are ignored.
#[derive(Serialize, Deserialize)]
struct Description<C> {
    ticks: u32,
    setup: Setup,
    labels: Labels,
    moments: Vec<Moment>,
    content: C,
}

impl Replay {
    /// Whether these bytes begin as a replay does.
    pub(crate) fn recognises(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC)
    }

    /// The replay as a file. The same run always gives the same bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.to_bytes_with(&mut PackedContent::new(&self.content))
    }

    /// The same, with what has been packed of its content already.
    pub(crate) fn to_bytes_with(&self, packed: &mut PackedContent) -> Vec<u8> {
        let [text, inputs, checksums] = self.parts_with(());
        let before = text.strip_suffix(b"null}\n").expect("the content is the last key");
        let body = packed.between(before, &self.content, &[&b"}\n"[..], &inputs, &checksums].concat());
        with_header(FORMAT_VERSION, self.content.rules_version().number(), &body)
    }

    /// Reads a file and compiles the content in it. It does not play it: see [`Replay::verify`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        let (rules, body) = unpack(bytes)?;
        Ok(read_body(rules, &body)?)
    }

    /// Of what [`Replay::body_parts`] gave, joined, under this version of the rules.
    pub(crate) fn from_body(rules: u32, body: &[u8]) -> Result<Self, ReplayError> {
        Ok(read_body(rules_version(rules)?, body)?)
    }

    /// The body's description, inputs and checksums, not packed.
    pub(crate) fn body_parts(&self) -> [Vec<u8>; 3] {
        self.parts_with(self.content.stored())
    }

    fn parts_with(&self, content: impl Serialize) -> [Vec<u8>; 3] {
        let description = Description {
            ticks: self.len(),
            setup: self.setup.clone(),
            labels: self.labels,
            moments: self.tape.moments.clone(),
            content,
        };
        let mut text = serde_json::to_vec(&description).expect("every key in it is a string");
        text.push(b'\n');
        // In columns, a held key is a run of one byte, which compresses to almost nothing.
        let mut columns = Vec::from_iter(self.inputs().iter().map(|input| input.dx.cast_unsigned()));
        columns.extend(self.inputs().iter().map(|input| input.dy.cast_unsigned()));
        columns.extend(self.inputs().iter().map(|input| input.buttons));
        let checksums = self.tape.checksums.iter().chain(&self.tape.ending).flat_map(|checksum| checksum.to_le_bytes());
        [text, columns, checksums.collect()]
    }
}

pub(super) fn with_header(format: u32, rules: u32, packed: &[u8]) -> Vec<u8> {
    let fields = [MAGIC, &format.to_le_bytes(), &rules.to_le_bytes(), &(packed.len() as u32).to_le_bytes()].concat();
    [&fields[..], &crc(&fields, packed).to_le_bytes(), packed].concat()
}

fn crc(fields: &[u8], packed: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(fields);
    hasher.update(packed);
    hasher.finalize()
}

fn unpack(bytes: &[u8]) -> Result<(RulesVersion, Vec<u8>), Fault> {
    let too_large = |what| Fault::Oversized(format!("{what} more than the limit of {} MB", MOST_BYTES >> 20));
    if !Replay::recognises(bytes) && !MAGIC.starts_with(bytes) {
        return Err(Fault::NotAReplay);
    }
    let Some((header, packed)) = bytes.split_first_chunk::<HEADER_BYTES>() else {
        return Err(Fault::CutOff { has: bytes.len(), of: None });
    };
    let numbers = header[MAGIC.len()..].as_chunks().0;
    let [format, rules, length, stored_crc] = std::array::from_fn(|index| u32::from_le_bytes(numbers[index]));
    // Only the magic and the format's version are sure to keep their places in a newer file.
    if !(1..=FORMAT_VERSION).contains(&format) {
        return Err(unknown_version("format", format, FORMAT_VERSION));
    }
    let length = length as usize;
    if length.max(packed.len()) > MOST_BYTES {
        return Err(too_large("it holds"));
    }
    if packed.len() < length {
        return Err(Fault::CutOff { has: bytes.len(), of: Some(HEADER_BYTES + length) });
    }
    if crc(&header[..HEADER_BYTES - size_of::<u32>()], packed) != stored_crc {
        return Err(damaged("its bytes are not the ones that were saved"));
    }
    let rules = rules_version(rules)?;
    let body = Inflater::default().inflate(packed, MOST_BYTES).map_err(|error| match error {
        InflateError::TooLarge => too_large("it unpacks to"),
        InflateError::Damaged => damaged("it does not unpack"),
    })?;
    Ok((rules, body))
}

fn rules_version(number: u32) -> Result<RulesVersion, Fault> {
    RulesVersion::new(number).ok_or_else(|| unknown_version("rules", number, RulesVersion::NEWEST.number()))
}

fn unknown_version(part: &'static str, found: u32, known: u32) -> Fault {
    if found > known {
        Fault::Newer { part, found, known }
    } else {
        damaged(format!("there is no {part} version {found}"))
    }
}

fn read_body(rules: RulesVersion, body: &[u8]) -> Result<Replay, Fault> {
    let mut parts = body.splitn(2, |&byte| byte == b'\n');
    let (json, columns) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let Description::<StoredContent> { ticks, setup, labels, moments, content } =
        serde_json::from_slice(json).map_err(|error| damaged(format!("its description cannot be read ({error})")))?;
    if ticks > MOST_TICKS {
        return Err(Fault::Oversized(format!("it lasts {ticks} ticks, and the limit is {MOST_TICKS}")));
    }
    if !moments.is_sorted_by_key(|moment| moment.tick) || moments.last().is_some_and(|last| last.tick > ticks) {
        return Err(damaged("its marks are out of order"));
    }
    let tape = Tape { moments, ..read_columns(columns, ticks)? };
    let content = Content::from_stored(&content, rules).map_err(Fault::Content)?;
    if setup != setup.within(content.program()) {
        return Err(damaged("its set-up names a ship, a level, a mark or a capacity that there is not"));
    }
    Ok(Replay { content, setup, labels, tape })
}

fn read_columns(columns: &[u8], ticks: u32) -> Result<Tape, Fault> {
    let (length, checksums) = (ticks as usize, (ticks / CHECKSUM_PERIOD) as usize + 1);
    if columns.len() != 3 * length + size_of::<u64>() * checksums {
        return Err(damaged(format!("it does not hold the {ticks} ticks that it should")));
    }
    let input = |tick: usize| Input {
        dx: columns[tick].cast_signed(),
        dy: columns[length + tick].cast_signed(),
        buttons: columns[2 * length + tick],
    };
    let mut checksums: Vec<u64> = columns[3 * length..].as_chunks().0.iter().copied().map(u64::from_le_bytes).collect();
    let ending = checksums.pop();
    Ok(Tape { inputs: (0..length).map(input).collect(), checksums, ending, moments: Vec::new() })
}

fn damaged(cause: impl Into<String>) -> Fault {
    Fault::Damaged(cause.into())
}
