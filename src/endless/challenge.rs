//! A challenge link: a name and a whole replay, packed small enough for a chat message. docs/formats.md has the format.

use crate::content::inflate::{InflateError, Inflater, deflate_after};
use crate::content::{link_text, printable};
use crate::replay::{Replay, ReplayError};

const PREFIX: &str = "challenge";
const VERSION: u32 = 1;
/// Text that a replay of a storm is likely to repeat. It is a part of version 1, so it never changes.
const PRIMER: &[u8] = include_bytes!("challenge-1.primer");
const MOST_BYTES: usize = 4 << 20;
/// Chat and mail programs pass 8,000 characters whole. The rest is left for the site's own address.
const LONGEST: usize = 7800;
const LONGEST_NAME: usize = 20;

#[derive(Clone, Debug)]
pub struct Challenge {
    /// Whatever its sender called themselves.
    pub name: String,
    pub replay: Replay,
}

impl Challenge {
    /// What follows the `#`, unless that would be too long to send.
    pub fn link(&self) -> Option<String> {
        let (rules, name) = (self.replay.content().rules_version().number(), self.name.replace('\n', " "));
        let [text, inputs, checksums] = self.replay.body_parts();
        let head = [&rules.to_le_bytes(), name.as_bytes(), b"\n", &text].concat();
        let payload = [&head[..], &inputs, &checksums];
        let packed = [&crc32fast::hash(&payload.concat()).to_le_bytes()[..], &deflate_after(PRIMER, &payload)].concat();
        Some(format!("{PREFIX}{VERSION}={}", link_text::encode(&packed))).filter(|link| link.len() <= LONGEST)
    }

    /// `None` if the text has no challenge link in it, and a sentence if it has one that cannot be opened.
    pub fn from_link(text: &str) -> Option<Result<Self, String>> {
        let (version, letters) = link_text::find(PREFIX, text)?;
        Some(match version {
            VERSION => Self::unpack(letters),
            0 => Err(link_text::DAMAGED.into()),
            _ => Err(link_text::NEWER.into()),
        })
    }

    fn unpack(letters: &str) -> Result<Self, String> {
        let packed = link_text::decode(letters).ok_or(link_text::DAMAGED)?;
        let (crc, stream) = packed.split_first_chunk().ok_or(link_text::DAMAGED)?;
        let payload = Inflater::default().inflate_after(PRIMER, stream, MOST_BYTES).map_err(|error| match error {
            InflateError::TooLarge => format!("This link is too large: the limit is {} MB.", MOST_BYTES >> 20),
            InflateError::Damaged => link_text::DAMAGED.into(),
        })?;
        let whole = Some(&payload).filter(|payload| crc32fast::hash(payload) == u32::from_le_bytes(*crc));
        let (rules, rest) = whole.and_then(|payload| payload.split_first_chunk()).ok_or(link_text::DAMAGED)?;
        let end = rest.iter().position(|&byte| byte == b'\n').ok_or(link_text::DAMAGED)?;
        let name = String::from_iter(String::from_utf8_lossy(&rest[..end]).chars().take(LONGEST_NAME));
        let replay = Replay::from_body(u32::from_le_bytes(*rules), &rest[end + 1..]);
        let replay = replay.map_err(|why: ReplayError| format!("This challenge cannot be opened: {why}."))?;
        Ok(Self { name: printable(&name), replay })
    }
}
