//! A set of the places, four units apart, where a ship can stand.

use std::ops::RangeInclusive;

use crate::math::{Figure, Vec2, field};
use crate::sim::{HIT_RADIUS, Hazard, keep_on_field};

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
    pub fn position(self) -> Vec2 {
        Vec2::new(self.column as f32 * PITCH - field::HALF_WIDTH, self.row as f32 * PITCH)
    }
}

/// A bit for each column of each row.
#[derive(Clone, Debug)]
pub struct Grid(Vec<u128>);

impl Grid {
    pub fn full() -> Self {
        let is_on_field = |spot: &Spot| keep_on_field(spot.position()) == spot.position();
        let spots_of = |row| (0..COLUMNS).map(move |column| Spot { column, row }).filter(is_on_field);
        Self((0..ROWS).map(|row| spots_of(row).fold(0, |bits, spot| bits | 1 << spot.column)).collect())
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|row| row.count_ones() as usize).sum()
    }

    pub fn remove(&mut self, spot: Spot) {
        self.0[spot.row] &= !(1 << spot.column);
    }

    /// Row by row.
    pub fn spots(&self) -> impl Iterator<Item = Spot> + '_ {
        self.within(0..=COLUMNS - 1, 0..=ROWS - 1)
    }

    #[inline]
    pub fn within(
        &self,
        columns: RangeInclusive<usize>,
        rows: RangeInclusive<usize>,
    ) -> impl Iterator<Item = Spot> + '_ {
        let mask = ((2u128 << (*columns.end()).min(COLUMNS)) - 1) & !((1 << (*columns.start()).min(COLUMNS)) - 1);
        (*rows.start()..(rows.end() + 1).min(ROWS)).flat_map(move |row| {
            let mut bits = self.0[row] & mask;
            std::iter::from_fn(move || {
                let column = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
                bits &= bits - 1;
                Some(Spot { column, row })
            })
        })
    }

    /// Those where a still ship was hit by this on the last tick.
    #[inline]
    pub fn hit_by<'a>(&'a self, hazard: &'a Hazard) -> impl Iterator<Item = Spot> + 'a {
        let (low, high) = bounds(&hazard.figure);
        let reach = Vec2::new(HIT_RADIUS + hazard.velocity.x.abs(), HIT_RADIUS + hazard.velocity.y.abs());
        let (low, high) = (low - reach, high + reach);
        let lines = |low: f32, high: f32| usize::from((low / PITCH + 1.0) as u8)..=usize::from((high / PITCH) as u8);
        let spots = self.within(lines(low.x + field::HALF_WIDTH, high.x + field::HALF_WIDTH), lines(low.y, high.y));
        spots.filter(|spot| hazard.figure.gap(spot.position() + hazard.velocity, spot.position()) < HIT_RADIUS)
    }
}

#[inline]
fn bounds(figure: &Figure) -> (Vec2, Vec2) {
    let around = |points: &[Vec2], radius: f32| {
        points.iter().fold((Vec2::new(f32::MAX, f32::MAX), Vec2::new(f32::MIN, f32::MIN)), |(low, high), point| {
            let low = Vec2::new(low.x.min(point.x - radius), low.y.min(point.y - radius));
            (low, Vec2::new(high.x.max(point.x + radius), high.y.max(point.y + radius)))
        })
    };
    match *figure {
        Figure::Circle { centre, radius } => (centre - Vec2::new(radius, radius), centre + Vec2::new(radius, radius)),
        Figure::Capsule { from, to, radius } => around(&[from, to], radius),
        Figure::Polygon(ref polygon) => around(polygon.corners(), 0.0),
    }
}
