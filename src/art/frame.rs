//! One picture as an ordered list of sprites: what both the screen and the software rasteriser draw.
//!
//! Sprites are grouped in runs that share a page and a view. A run is one draw call, however long it is.

use super::{Cell, Tint};
use crate::math::Vec2;

/// A turned and tinted rectangle of a page. The screen reads this layout directly, as one instance.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Sprite {
    pub centre: [f32; 2],
    /// Half the width and height before turning. A negative one mirrors.
    pub half: [f32; 2],
    /// Degrees, clockwise.
    pub angle: f32,
    /// Left, top, right and bottom on the page.
    pub texels: [u16; 4],
    pub tint: Tint,
}

/// Where a drawing goes: it is scaled, then turned, then moved.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    pub at: Vec2,
    pub angle: f32,
    pub scale: Vec2,
}

impl Pose {
    pub fn at(at: Vec2) -> Self {
        Self { at, angle: 0.0, scale: Vec2::new(1.0, 1.0) }
    }

    pub fn turned(self, degrees: f32) -> Self {
        Self { angle: self.angle + degrees, ..self }
    }

    pub fn scaled(self, factor: f32) -> Self {
        self.stretched(factor, factor)
    }

    pub fn stretched(self, x: f32, y: f32) -> Self {
        Self { scale: Vec2::new(self.scale.x * x, self.scale.y * y), ..self }
    }

    /// Where a point of the drawing ends up.
    pub fn apply(self, point: Vec2) -> Vec2 {
        self.at + Vec2::new(point.x * self.scale.x, point.y * self.scale.y).rotated(toward(self.angle))
    }
}

/// The unit vector at an angle in degrees.
pub fn toward(degrees: f32) -> Vec2 {
    Vec2::polar(degrees, 1.0)
}

/// The angle of a vector in degrees.
pub fn bearing(vector: Vec2) -> f32 {
    vector.heading_or(0.0)
}

/// A sine wave that repeats whenever `turns` grows by one.
pub fn wave(turns: f32) -> f32 {
    toward(turns % 1.0 * 360.0).y
}

/// How a run's units map to the target's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// Where the run's origin lies on the target.
    pub origin: [f32; 2],
    pub scale: f32,
    /// The left, top, right and bottom of what may be drawn on.
    pub clip: [f32; 4],
}

impl View {
    /// The target's own units, unclipped.
    pub const WHOLE: Self = Self { origin: [0.0; 2], scale: 1.0, clip: [0.0, 0.0, f32::MAX, f32::MAX] };
}

/// Sprites that are drawn together, in order.
pub struct Run {
    pub page: usize,
    pub view: View,
    pub sprites: Vec<Sprite>,
}

/// The sprites of one picture, back to front. Clearing it keeps its memory for the next.
pub struct Frame {
    /// The view of the sprites that are added next.
    pub view: View,
    runs: Vec<Run>,
    used: usize,
}

impl Default for Frame {
    fn default() -> Self {
        Self { view: View::WHOLE, runs: Vec::new(), used: 0 }
    }
}

impl Frame {
    pub fn clear(&mut self) {
        self.used = 0;
        self.view = View::WHOLE;
    }

    /// The runs that have something to draw.
    pub fn runs(&self) -> impl Iterator<Item = &Run> {
        self.runs[..self.used].iter().filter(|run| !run.sprites.is_empty())
    }

    /// Draws a cell with its drawing's origin at the pose.
    pub fn draw(&mut self, cell: &Cell, pose: Pose, tint: Tint) {
        self.push(cell.page, cell.sprite(pose, tint));
    }

    /// Draws a cell stretched over a rectangle of the given middle, size and angle.
    pub fn cover(&mut self, cell: &Cell, centre: Vec2, size: Vec2, angle: f32, tint: Tint) {
        let (centre, half) = ([centre.x, centre.y], [size.x / 2.0, size.y / 2.0]);
        self.push(cell.page, Sprite { centre, half, angle, texels: cell.texels, tint });
    }

    /// Starts a run for each page, to be filled in any order: this sorts sprites in a single pass.
    pub fn layers(&mut self, pages: impl Iterator<Item = usize>) -> &mut [Run] {
        let first = self.used;
        pages.for_each(|page| self.open(page));
        &mut self.runs[first..self.used]
    }

    fn push(&mut self, page: usize, sprite: Sprite) {
        if !self.runs[..self.used].last().is_some_and(|run| run.page == page && run.view == self.view) {
            self.open(page);
        }
        self.runs[self.used - 1].sprites.push(sprite);
    }

    fn open(&mut self, page: usize) {
        match self.runs.get_mut(self.used) {
            Some(run) => {
                (run.page, run.view) = (page, self.view);
                run.sprites.clear();
            }
            None => self.runs.push(Run { page, view: self.view, sprites: Vec::new() }),
        }
        self.used += 1;
    }
}
