//! Sets of slots as bits, one word for each block of the pool, and values that only some slots have.

use std::hint::select_unpredictable;

/// Slots in a block.
pub const LANES: usize = 64;

#[derive(Default)]
pub struct Slots {
    words: Vec<u64>,
    /// The block after the last that has a member, so that a pass over an empty set costs nothing.
    end: usize,
}

/// Anything that some of the slots have.
pub trait Set {
    fn slots(&mut self) -> &mut Slots;
    fn reserve(&mut self, slots: usize);
}

/// Calls a visitor on each of some sets. Unlike a loop over them, it inlines, and so costs little where they are empty.
macro_rules! visit_each {
    ($visit:ident: $($set:expr),+ $(,)?) => {{
        $($visit(&mut $set);)+
    }};
}
pub(super) use visit_each;

impl Set for Slots {
    fn slots(&mut self) -> &mut Slots {
        self
    }

    fn reserve(&mut self, slots: usize) {
        self.words.reserve(slots.div_ceil(LANES));
    }
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub fn lanes(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize % LANES);
        mask &= mask.wrapping_sub(1);
        lane
    })
}

impl Slots {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.end == 0
    }

    pub fn len(&self) -> usize {
        self.used().iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    fn used(&self) -> &[u64] {
        &self.words[..self.end]
    }

    /// Each block that has a member, and their lanes.
    #[inline(always)]
    pub fn words(&self) -> impl Iterator<Item = (usize, u64)> + '_ {
        self.used().iter().copied().enumerate().filter(|(_, word)| *word != 0)
    }

    #[inline(always)]
    pub fn subtract(&mut self, other: &Self) {
        #[inline(never)]
        fn subtract(own: &mut Slots, other: &[u64]) {
            own.words[..own.end].iter_mut().zip(other).for_each(|(word, other)| *word &= !other);
            own.trim();
        }
        if !self.is_empty() {
            subtract(self, other.used());
        }
    }

    #[inline(always)]
    fn trim(&mut self) {
        self.end = self.used().iter().rposition(|&word| word != 0).map_or(0, |last| last + 1);
    }

    #[inline]
    pub fn copy_from(&mut self, source: &Self) {
        self.clear();
        if !source.is_empty() {
            cover(&mut self.words, source.end);
            self.words[..source.end].copy_from_slice(source.used());
            self.end = source.end;
        }
    }

    #[inline]
    pub fn clear(&mut self) {
        if !self.is_empty() {
            self.words[..std::mem::take(&mut self.end)].fill(0);
        }
    }

    /// The blocks up to the last that has a member.
    #[inline(always)]
    pub fn blocks(&self) -> std::ops::Range<usize> {
        0..self.end
    }

    #[inline(always)]
    pub fn word(&self, block: usize) -> u64 {
        self.words.get(block).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub fn contains(&self, slot: usize) -> bool {
        self.word(slot / LANES) >> (slot % LANES) & 1 == 1
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> + '_ {
        self.used().iter().enumerate().flat_map(|(block, &word)| lanes(word).map(move |lane| block * LANES + lane))
    }

    /// Lists the members, lowest first. Where most blocks have only a few, this has no branch that is hard to foresee.
    #[inline(always)]
    pub fn list(&self, list: &mut Vec<u32>) {
        const FEW: usize = 3;
        let mut count = 0;
        list.resize(self.len() + FEW, 0);
        for (first, &word) in (0..).step_by(LANES).zip(self.used()) {
            let mut rest = word;
            for entry in &mut list[count..count + FEW] {
                (*entry, rest) = (first + rest.trailing_zeros(), rest & rest.wrapping_sub(1));
            }
            lanes(rest).zip(count + FEW..).for_each(|(lane, place)| list[place] = first + lane as u32);
            count += word.count_ones() as usize;
        }
        list.truncate(count);
    }

    /// The lowest member from `slot` up. Unlike `iter`, it lets a pass change the set as it goes.
    #[inline]
    pub fn first_from(&self, slot: usize) -> Option<usize> {
        let (mut block, mut word) = (slot / LANES, self.used().get(slot / LANES)? & (u64::MAX << (slot % LANES)));
        while word == 0 {
            block += 1;
            word = *self.used().get(block)?;
        }
        Some(block * LANES + word.trailing_zeros() as usize)
    }

    #[inline(always)]
    pub fn insert(&mut self, slot: usize) {
        self.insert_all(slot / LANES, 1 << (slot % LANES));
    }

    #[inline(always)]
    pub fn insert_all(&mut self, block: usize, mask: u64) {
        cover(&mut self.words, block + 1);
        self.words[block] |= mask;
        self.end = self.end.max(select_unpredictable(mask == 0, 0, block + 1));
    }

    #[inline(always)]
    pub fn remove(&mut self, slot: usize) {
        self.remove_all(slot / LANES, 1 << (slot % LANES));
    }

    #[inline(always)]
    pub fn remove_all(&mut self, block: usize, mask: u64) {
        if let Some(word) = self.words.get_mut(block) {
            *word &= !mask;
            if *word == 0 {
                self.trim();
            }
        }
    }
}

/// A value for some of the slots. Bullets that have none never touch its memory.
#[derive(Default)]
pub struct Extra<T> {
    pub slots: Slots,
    /// Indexed by slot. What lies outside `slots` is left over, and means nothing.
    pub values: Vec<T>,
}

impl<T> Set for Extra<T> {
    fn slots(&mut self) -> &mut Slots {
        &mut self.slots
    }

    fn reserve(&mut self, slots: usize) {
        self.slots.reserve(slots);
        self.values.reserve(slots);
    }
}

impl<T: Copy + Default> Extra<T> {
    pub fn copy_from(&mut self, source: &Self) {
        self.slots.copy_from(&source.slots);
        cover(&mut self.values, source.slots.blocks().end * LANES);
        for slot in source.slots.iter() {
            self.values[slot] = source.values[slot];
        }
    }

    pub fn footprint(&self) -> usize {
        size_of_val(&*self.values)
    }

    #[inline]
    pub fn get(&self, slot: usize) -> Option<&T> {
        self.slots.contains(slot).then(|| &self.values[slot])
    }

    #[inline]
    pub fn set(&mut self, slot: usize, value: T) {
        cover(&mut self.values, (slot / LANES + 1) * LANES);
        self.values[slot] = value;
        self.slots.insert(slot);
    }
}

/// Grows a column to at least `length`.
#[inline(always)]
pub fn cover<T: Clone + Default>(column: &mut Vec<T>, length: usize) {
    #[cold]
    fn grow<T: Clone + Default>(column: &mut Vec<T>, length: usize) {
        column.resize(length, T::default());
    }
    if column.len() < length {
        grow(column, length);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::math::Random;

    #[test]
    fn a_set_lists_its_members_and_ends_at_the_last() {
        let (mut random, mut list) = (Random::new(1), Vec::new());
        let (mut slots, mut copy, mut expected) = (Slots::default(), Slots::default(), BTreeSet::new());
        for round in 0..4000 {
            // It fills and empties by turns.
            let slot = (random.bits() % 300) as usize;
            if round / 400 % 2 == 0 {
                slots.insert(slot);
                expected.insert(slot);
            } else if let Some(&member) = expected.range(slot..).next().or(expected.last()) {
                slots.remove(member);
                expected.remove(&member);
            }
            copy.copy_from(&slots);
            copy.list(&mut list);
            assert!(list.iter().map(|&slot| slot as usize).eq(expected.iter().copied()));
            assert_eq!(slots.blocks().end, expected.last().map_or(0, |last| last / LANES + 1));
            assert_eq!(copy.contains(slot), expected.contains(&slot));
        }
    }
}
