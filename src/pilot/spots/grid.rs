//! A set of the places, four units apart, where a ship can stand.

use std::ops::Range;

use crate::math::{Vec2, field};
use crate::sim::{Danger, keep_on_field};

pub const PITCH: f32 = 4.0;
pub const COLUMNS: usize = (field::WIDTH / PITCH) as usize + 1;
pub const ROWS: usize = (field::HEIGHT / PITCH) as usize + 1;
const _: () = assert!(COLUMNS < u128::BITS as usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    pub row: usize,
    pub column: usize,
}

impl Spot {
    pub fn nearest(place: Vec2) -> Self {
        let line = |distance: f32, count: usize| usize::from((distance / PITCH + 0.5) as u8).min(count - 1);
        Self { row: line(place.y, ROWS), column: line(place.x + field::HALF_WIDTH, COLUMNS) }
    }

    pub fn index(self) -> usize {
        self.row * COLUMNS + self.column
    }

    pub fn position(self) -> Vec2 {
        Vec2::new(self.column as f32 * PITCH - field::HALF_WIDTH, self.row as f32 * PITCH)
    }
}

/// A bit for each column of each row.
#[derive(Clone, Debug)]
pub struct Grid([u128; ROWS]);

impl Grid {
    pub fn full() -> Self {
        let is_on_field = |spot: &Spot| keep_on_field(spot.position()) == spot.position();
        let spots_of = |row| (0..COLUMNS).map(move |column| Spot { column, row }).filter(is_on_field);
        Self(std::array::from_fn(|row| spots_of(row).fold(0, |bits, spot| bits | 1 << spot.column)))
    }

    pub fn empty() -> Self {
        Self([0; ROWS])
    }

    pub fn insert(&mut self, spot: Spot) {
        self.0[spot.row] |= 1 << spot.column;
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|row| row.count_ones() as usize).sum()
    }

    pub fn remove(&mut self, spot: Spot) {
        self.0[spot.row] &= !(1 << spot.column);
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&row| row == 0)
    }

    pub fn contains(&self, spot: Spot) -> bool {
        self.0[spot.row] >> spot.column & 1 == 1
    }

    /// Row by row.
    pub fn spots(&self) -> impl Iterator<Item = Spot> + '_ {
        self.0.iter().enumerate().flat_map(|(row, &bits)| spots_in(row, bits))
    }

    /// At least those within `reach` of a line.
    #[inline]
    pub fn near(&self, from: Vec2, to: Vec2, reach: f32) -> impl Iterator<Item = Spot> + '_ {
        rows_near(from, to, reach).flat_map(move |row| spots_in(row, self.near_in_row(row, from, to, reach)))
    }

    /// Takes out those that something hits, and tells of each. Gives how many it tested.
    #[inline]
    pub fn remove_hit(&mut self, danger: Danger<'_>, mut tell: impl FnMut(Spot)) -> u64 {
        let (Danger { from, to, reach, hits, .. }, mut tests) = (danger, 0);
        for row in rows_near(from, to, reach) {
            for spot in spots_in(row, self.near_in_row(row, from, to, reach)) {
                tests += 1;
                if hits(spot.position(), spot.position()) {
                    self.remove(spot);
                    tell(spot);
                }
            }
        }
        tests
    }

    #[inline]
    fn near_in_row(&self, row: usize, from: Vec2, to: Vec2, reach: f32) -> u128 {
        if self.0[row] == 0 {
            return 0;
        }
        // Only the part of the line that comes within reach of this row matters.
        let (way, y) = (to - from, row as f32 * PITCH - from.y);
        let shares =
            if way.y.abs() > PITCH { [y - reach, y + reach].map(|y| (y / way.y).clamp(0.0, 1.0)) } else { [0.0, 1.0] };
        let [one, other] = shares.map(|share| from.x + way.x * share + field::HALF_WIDTH);
        let columns = lines(one.min(other) - reach, one.max(other) + reach, COLUMNS);
        self.0[row] & ((1u128 << columns.end) - 1) & !((1 << columns.start) - 1)
    }
}

#[inline]
fn rows_near(from: Vec2, to: Vec2, reach: f32) -> Range<usize> {
    lines(from.y.min(to.y) - reach, from.y.max(to.y) + reach, ROWS)
}

/// Those of `count` rows or columns that lie between two distances from the first.
#[inline]
fn lines(low: f32, high: f32, count: usize) -> Range<usize> {
    let after = |distance: f32| usize::from((distance / PITCH + 1.0) as u8).min(count);
    after(low)..after(high)
}

fn spots_in(row: usize, mut bits: u128) -> impl Iterator<Item = Spot> {
    std::iter::from_fn(move || {
        let column = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(Spot { column, row })
    })
}
