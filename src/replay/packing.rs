//! Packs a replay's body as pieces of DEFLATE that refer to nothing before them, and so can be made apart and joined.

use miniz_oxide::deflate::core::TDEFLFlush;

use crate::content::Content;
use crate::content::inflate::Deflater;

const TEXT_LEVEL: i32 = 6;
/// A whole campaign's inputs are packed in the frame that ends it.
const INPUT_LEVEL: i32 = 1;

/// A content's text, which is most of a replay. It takes several frames to pack, so a run does that once, by slices.
pub struct PackedContent {
    content: Content,
    /// From the first slice until the last.
    work: Option<Work>,
    packed: Vec<u8>,
}

struct Work {
    deflater: Deflater,
    text: Vec<u8>,
    done: usize,
}

impl PackedContent {
    pub fn new(content: &Content) -> Self {
        Self { content: content.clone(), work: None, packed: Vec::new() }
    }

    /// Goes on until this share of the text is packed. The slices leave no mark on the bytes.
    pub fn pack_up_to(&mut self, share: f32) {
        if self.work.is_none() && !self.packed.is_empty() {
            return;
        }
        let Work { deflater, text, done } = self.work.get_or_insert_with(|| Work {
            deflater: Deflater::new(TEXT_LEVEL),
            text: serde_json::to_vec(&self.content.stored()).expect("every key in it is a string"),
            done: 0,
        });
        if share < 1.0 {
            let end = ((text.len() as f32 * share) as usize).clamp(*done, text.len());
            deflater.feed(&text[std::mem::replace(done, end)..end], TDEFLFlush::None, &mut self.packed);
        } else {
            deflater.feed(&text[*done..], TDEFLFlush::Sync, &mut self.packed);
            self.work = None;
        }
    }

    /// The whole body, with this content between the rest of the description and the inputs.
    /// What was packed of any other content is dropped.
    pub(super) fn between(&mut self, before: &[u8], content: &Content, after: &[u8]) -> Vec<u8> {
        if !self.content.is(content) {
            *self = Self::new(content);
        }
        self.pack_up_to(1.0);
        let mut packed = Vec::new();
        Deflater::new(TEXT_LEVEL).feed(before, TDEFLFlush::Sync, &mut packed);
        packed.extend(&self.packed);
        Deflater::new(INPUT_LEVEL).feed(after, TDEFLFlush::Finish, &mut packed);
        packed
    }
}
