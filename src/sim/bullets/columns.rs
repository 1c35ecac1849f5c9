//! The pool's columns, 64 slots to a block, and the two ways of running a function of one lane over them.
//!
//! With vectors, the function is applied to whole chunks in a loop that the compiler vectorises, and the lanes that
//! wanted it keep the result. Without, or for a lone lane, it is applied to those alone. Both give the same bits.

use super::slots::{LANES, Set, Slots, cover, lanes};
use crate::math::Vectors;

/// The lanes that are worked on or skipped together. A loop of only 8 is unrolled first, and then seldom vectorised.
pub const CHUNK: usize = 16;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Column<T = f32>(pub [T; LANES]);

impl<T: Copy + Default> Default for Column<T> {
    fn default() -> Self {
        Self([T::default(); LANES])
    }
}

/// A block of columns for some of the slots. Bullets that have none never touch its memory.
#[derive(Default)]
pub struct Sparse<B> {
    pub slots: Slots,
    /// What lies outside `slots` is left over, and means nothing.
    pub blocks: Vec<B>,
}

#[derive(Clone, Copy)]
pub struct Numbers<const N: usize>(pub [Column; N]);

impl<const N: usize> Default for Numbers<N> {
    fn default() -> Self {
        Self([Column::default(); N])
    }
}

impl<const N: usize> Numbers<N> {
    #[inline]
    pub fn set(&mut self, lane: usize, values: [f32; N]) {
        self.0.iter_mut().zip(values).for_each(|(column, value)| column.0[lane] = value);
    }
}

impl<B: Copy + Default> Sparse<B> {
    /// Adds a slot, and gives its block and lane to fill in.
    #[inline]
    pub fn claim(&mut self, slot: usize) -> (&mut B, usize) {
        cover(&mut self.blocks, slot / LANES + 1);
        self.slots.insert(slot);
        (&mut self.blocks[slot / LANES], slot % LANES)
    }

    pub fn copy_from(&mut self, source: &Self) {
        self.slots.copy_from(&source.slots);
        copy_blocks(&mut self.blocks, &source.blocks, &source.slots);
    }
}

impl<B> Set for Sparse<B> {
    fn slots(&mut self) -> &mut Slots {
        &mut self.slots
    }

    fn reserve(&mut self, slots: usize) {
        self.slots.reserve(slots);
        self.blocks.reserve(slots.div_ceil(LANES));
    }
}

impl<const N: usize> Sparse<Numbers<N>> {
    #[inline]
    pub fn set(&mut self, slot: usize, values: [f32; N]) {
        let (block, lane) = self.claim(slot);
        block.set(lane, values);
    }

    /// The slot must be a member.
    #[inline]
    pub fn at(&mut self, slot: usize, column: usize) -> &mut f32 {
        &mut self.blocks[slot / LANES].0[column].0[slot % LANES]
    }
}

/// Copies only the blocks that hold one of `slots`.
pub fn copy_blocks<T: Copy + Default>(into: &mut Vec<T>, from: &[T], slots: &Slots) {
    cover(into, slots.blocks().end);
    slots.words().for_each(|(block, _)| into[block] = from[block]);
}

/// The index of each chunk that has a lane of `mask`, and its bits.
#[inline(always)]
pub fn chunks(mask: u64) -> impl Iterator<Item = (usize, u32)> {
    let bits = move |chunk: usize| (mask >> (chunk * CHUNK)) as u32 & ((1 << CHUNK) - 1);
    (0..LANES / CHUNK).map(move |chunk| (chunk, bits(chunk))).filter(|(_, bits)| *bits != 0)
}

/// For each lane of `mask`, replaces the values of `outputs` by what `work` makes of the inputs' and their own.
///
/// It indexes, since iterators over arrays are not always inlined, and then nothing vectorises.
#[inline(always)]
pub fn update<const I: usize, const O: usize>(
    (mask, vectors): (u64, Vectors),
    inputs: [&Column; I],
    outputs: [&mut Column; O],
    work: impl Fn([f32; I], [f32; O]) -> [f32; O],
) {
    if vectors == Vectors::None || mask & mask.wrapping_sub(1) == 0 {
        for lane in lanes(mask) {
            let new = work(std::array::from_fn(|i| inputs[i].0[lane]), std::array::from_fn(|o| outputs[o].0[lane]));
            (0..O).for_each(|o| outputs[o].0[lane] = new[o]);
        }
        return;
    }
    for (chunk, bits) in chunks(mask) {
        // Copies, which the compiler knows not to overlap.
        let (mut given, mut results) = ([[0.0; CHUNK]; I], [[0.0; CHUNK]; O]);
        for i in 0..I {
            given[i] = inputs[i].0.as_chunks().0[chunk];
        }
        for o in 0..O {
            results[o] = outputs[o].0.as_chunks().0[chunk];
        }
        for lane in 0..CHUNK {
            let (mut read, mut old) = ([0.0; I], [0.0; O]);
            for i in 0..I {
                read[i] = given[i][lane];
            }
            for o in 0..O {
                old[o] = results[o][lane];
            }
            let (new, chosen) = (work(read, old), if bits & (1 << lane) == 0 { 0 } else { u32::MAX });
            for o in 0..O {
                results[o][lane] = f32::from_bits(new[o].to_bits() & chosen | old[o].to_bits() & !chosen);
            }
        }
        for o in 0..O {
            outputs[o].0.as_chunks_mut().0[chunk] = results[o];
        }
    }
}

/// As [`update`], for work so light that choosing lanes would cost more than it does, which a full block is spared.
#[inline(always)]
pub fn update_lightly<const I: usize, const O: usize>(
    (mask, vectors): (u64, Vectors),
    inputs: [&Column; I],
    outputs: [&mut Column; O],
    work: impl Fn([f32; I], [f32; O]) -> [f32; O],
) {
    if mask != u64::MAX || vectors == Vectors::None {
        return update((mask, vectors), inputs, outputs, work);
    }
    let mut results = [[0.0; LANES]; O];
    for lane in 0..LANES {
        let new = work(std::array::from_fn(|i| inputs[i].0[lane]), std::array::from_fn(|o| outputs[o].0[lane]));
        for (result, &new) in results.iter_mut().zip(&new) {
            result[lane] = new;
        }
    }
    for o in 0..O {
        outputs[o].0 = results[o];
    }
}

/// Gives the lanes for which `test` holds.
#[inline(always)]
pub fn mask_of(mut test: impl FnMut(usize) -> bool) -> u64 {
    if !cfg!(target_arch = "wasm32") {
        // In halves, so that a lane's bit is as wide as its numbers.
        let mut halves = [0; 2];
        for (index, half) in halves.iter_mut().enumerate() {
            for bit in 0..u32::BITS {
                *half |= u32::from(test(index * LANES / 2 + bit as usize)) << bit;
            }
        }
        return u64::from(halves[0]) | u64::from(halves[1]) << u32::BITS;
    }
    // By way of bytes, since a vector of bits for each four lanes is a constant that browsers build anew each time.
    let mut flags = [0; LANES];
    for (lane, flag) in flags.iter_mut().enumerate() {
        *flag = u8::from(test(lane));
    }
    // The product has the low bit of each of eight bytes in its top byte.
    let gather = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    let mut mask = 0;
    for (index, eight) in flags.as_chunks().0.iter().enumerate() {
        mask |= gather(eight) << (8 * index);
    }
    mask
}

/// Starts a value on its way into the cache. A block's columns are too short for the processor to foresee.
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    const CACHE_LINE: usize = 64;
    for offset in (0..size_of::<T>()).step_by(CACHE_LINE) {
        // SAFETY: every x86-64 processor has SSE, and a prefetch is only a hint, whatever the address.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast::<i8>().wrapping_add(offset)) }
    }
}

#[cfg(not(target_arch = "x86_64"))]
pub fn prefetch<T>(_: &T) {}
