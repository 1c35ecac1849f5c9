//! The ghosts of spots that are still open, once a force has begun to carry them about.

use super::grid::{COLUMNS, Grid, PITCH, ROWS, Spot};
use crate::math::Vec2;
use crate::sim::Danger;

const NONE: u16 = u16::MAX;
const _: () = assert!(COLUMNS * ROWS < NONE as usize);

#[derive(Clone)]
struct Drifter {
    home: Spot,
    /// Its move on this tick.
    path: (Vec2, Vec2),
    /// The next that is nearest to the same spot.
    next: u16,
}

#[derive(Clone)]
pub struct Drifters {
    all: Vec<Drifter>,
    /// The spots that some are nearest to, and for each of those the first.
    occupied: Grid,
    firsts: Vec<u16>,
    longest_move: f32,
}

impl Drifters {
    pub fn on(open: &Grid) -> Self {
        let all = open.spots().map(|home| Drifter { home, path: (home.position(), home.position()), next: NONE });
        Self { all: all.collect(), occupied: Grid::empty(), firsts: vec![NONE; COLUMNS * ROWS], longest_move: 0.0 }
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    /// Moves those that are still open by a tick.
    pub fn carry(&mut self, open: &Grid, carry: &dyn Fn(Vec2) -> Vec2) {
        self.all.retain(|drifter| open.contains(drifter.home));
        (self.occupied, self.longest_move) = (Grid::empty(), 0.0);
        for (index, drifter) in (0..).zip(&mut self.all) {
            let (from, to) = (drifter.path.1, carry(drifter.path.1));
            let (spot, step) = (Spot::nearest(to), to - from);
            let before = std::mem::replace(&mut self.firsts[spot.index()], index);
            (drifter.path, drifter.next) = ((from, to), if self.occupied.contains(spot) { before } else { NONE });
            self.occupied.insert(spot);
            self.longest_move = self.longest_move.max(step.x.abs() + step.y.abs());
        }
    }

    /// Takes the homes of those that something hits out of `open`, and gives how many it tested.
    pub fn remove_hit(&self, danger: Danger<'_>, open: &mut Grid) -> u64 {
        let mut tests = 0;
        for spot in self.occupied.near(danger.from, danger.to, danger.reach + self.longest_move + PITCH) {
            let mut next = self.firsts[spot.index()];
            while let Some(Drifter { home, path, next: after }) = self.all.get(usize::from(next)) {
                (next, tests) = (*after, tests + 1);
                if open.contains(*home) && (danger.hits)(path.0, path.1) {
                    open.remove(*home);
                }
            }
        }
        tests
    }
}
