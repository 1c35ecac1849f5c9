//! Unpacks raw DEFLATE from a stranger, in bounded memory and time; and packs it, by pieces or against a text that both sides have.

use miniz_oxide::deflate::core::{CompressorOxide, TDEFLFlush, compress_to_output, create_comp_flags_from_zip_params};
use miniz_oxide::inflate::TINFLStatus;
use miniz_oxide::inflate::core::inflate_flags::{
    TINFL_FLAG_STOP_ON_BLOCK_BOUNDARY, TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF,
};
use miniz_oxide::inflate::core::{DecompressorOxide, decompress};

/// An empty block takes ten bits to write and microseconds to read, so a limit on bytes does not bound the time.
/// Compressors put thousands of bytes in each.
const MOST_BLOCKS: usize = 150_000;
const FIRST_ROOM: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InflateError {
    TooLarge,
    Damaged,
}

/// One for each file that is opened, however many streams that holds.
#[derive(Default)]
pub struct Inflater {
    blocks: usize,
}

impl Inflater {
    /// Gives at most `most` bytes.
    pub fn inflate(&mut self, packed: &[u8], most: usize) -> Result<Vec<u8>, InflateError> {
        self.inflate_after(&[], packed, most)
    }

    /// Of what [`deflate_after`] gave with the same primer.
    pub fn inflate_after(&mut self, primer: &[u8], mut packed: &[u8], most: usize) -> Result<Vec<u8>, InflateError> {
        let flags = TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF | TINFL_FLAG_STOP_ON_BLOCK_BOUNDARY;
        let (mut state, mut length) = (Box::<DecompressorOxide>::default(), primer.len());
        let (mut bytes, most) = ([primer, &vec![0; most.min(FIRST_ROOM)]].concat(), most + primer.len());
        while self.blocks < MOST_BLOCKS {
            let (status, read, written) = decompress(&mut state, packed, &mut bytes, length, flags);
            (packed, length) = (&packed[read..], length + written);
            match status {
                TINFLStatus::Done => {
                    bytes.truncate(length);
                    bytes.drain(..primer.len());
                    return Ok(bytes);
                }
                TINFLStatus::BlockBoundary => self.blocks += 1,
                TINFLStatus::HasMoreOutput if bytes.len() == most => return Err(InflateError::TooLarge),
                TINFLStatus::HasMoreOutput => {
                    let room = most.min(2 * bytes.len());
                    bytes.reserve_exact(room - bytes.len());
                    bytes.resize(room, 0);
                }
                _ => break,
            }
        }
        Err(InflateError::Damaged)
    }
}

/// Packs raw DEFLATE, a piece at a time.
pub struct Deflater(Box<CompressorOxide>);

impl Deflater {
    pub fn new(level: i32) -> Self {
        Self(Box::new(CompressorOxide::new(create_comp_flags_from_zip_params(level, -15, 0))))
    }

    pub fn feed(&mut self, bytes: &[u8], flush: TDEFLFlush, packed: &mut Vec<u8>) {
        compress_to_output(&mut self.0, bytes, flush, |more| {
            packed.extend(more);
            true
        });
    }
}

/// Raw DEFLATE that may refer back to `primer`, as zlib's does to a preset dictionary.
/// Each part has blocks of its own, since unlike bytes pack badly under one code.
pub fn deflate_after(primer: &[u8], parts: &[&[u8]]) -> Vec<u8> {
    let (mut deflater, mut packed) = (Deflater::new(10), Vec::new());
    deflater.feed(primer, TDEFLFlush::Sync, &mut Vec::new());
    for (place, part) in parts.iter().enumerate() {
        let flush = if place + 1 == parts.len() { TDEFLFlush::Finish } else { TDEFLFlush::Sync };
        deflater.feed(part, flush, &mut packed);
    }
    packed
}

#[cfg(test)]
mod tests {
    use miniz_oxide::deflate::compress_to_vec;

    use super::*;

    #[test]
    fn the_limit_on_bytes_is_exact() {
        for length in [0, 1, FIRST_ROOM, 300_001] {
            let bytes = Vec::from_iter((0..length).map(|index| (index * index / 7) as u8));
            let inflate = |most| Inflater::default().inflate(&compress_to_vec(&bytes, 6), most);
            assert_eq!(inflate(length).as_ref(), Ok(&bytes));
            assert!(length == 0 || inflate(length - 1) == Err(InflateError::TooLarge));
        }
    }

    #[test]
    fn a_flood_of_empty_blocks_is_cut_short_across_streams() {
        let half = [[0, 0, 0, 0xff, 0xff].repeat(MOST_BLOCKS / 2), vec![3, 0]].concat();
        let mut inflater = Inflater::default();
        assert_eq!([(); 2].map(|()| inflater.inflate(&half, 9)), [Ok(Vec::new()), Err(InflateError::Damaged)]);
    }
}
