//! Hit shapes as they are carried, and the figures that they make on the field.

use super::body::Body;
use crate::content::limits::TRAIL_TICKS;
use crate::content::program::Program;
use crate::math::{Figure, Polygon, Vec2};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Hull {
    #[default]
    Circle,
    Capsule(f32),
    Rect(Vec2),
    Polygon {
        index: u32,
        mirrored: bool,
    },
    Beam(f32),
    Segment(f32),
    /// Its figure is only its head; the rest is a [`Trail`].
    Trail(u8),
}

impl Hull {
    /// A bullet's rectangle or polygon turns with its heading.
    pub fn of_bullet(self, body: &Body, tick: u32, program: &Program) -> Figure {
        let Body { position, radius, .. } = *body;
        let ahead = Vec2::polar(body.heading, 1.0);
        let capsule = |back: f32, forth: f32| Figure::Capsule {
            from: position - ahead * back,
            to: position + ahead * forth,
            radius,
        };
        match self {
            Self::Circle | Self::Trail(_) => Figure::Circle { centre: position, radius },
            Self::Capsule(length) => capsule(length / 2.0, length / 2.0),
            Self::Beam(length) => capsule(0.0, length),
            Self::Segment(length) => capsule(Self::stretched(length, body, tick), 0.0),
            Self::Rect(size) => {
                Figure::Polygon(Polygon::rectangle(Vec2::ZERO, size).map(|p| position + p.rotated(ahead)))
            }
            Self::Polygon { index, mirrored } => {
                let flip = |point: Vec2| Vec2::new(point.x, if mirrored { -point.y } else { point.y });
                Figure::Polygon(program.polygons[index as usize].map(|point| position + flip(point).rotated(ahead)))
            }
        }
    }

    /// A segment grows out of its muzzle.
    pub fn stretched(length: f32, body: &Body, tick: u32) -> f32 {
        length.min(body.speed.abs() * (body.age(tick) + 1) as f32)
    }

    /// An actor's stays upright.
    pub fn of_actor(self, body: &Body, program: &Program) -> Figure {
        match self {
            Self::Rect(size) => Figure::Polygon(Polygon::rectangle(body.position, size)),
            Self::Polygon { index, mirrored } => {
                let flip = |point: Vec2| Vec2::new(if mirrored { -point.x } else { point.x }, point.y);
                Figure::Polygon(program.polygons[index as usize].map(|point| body.position + flip(point)))
            }
            _ => self.of_bullet(body, body.born, program),
        }
    }

    /// How far it reaches from the body's centre, beyond the radius.
    pub fn extent(self, program: &Program) -> f32 {
        match self {
            Self::Circle | Self::Trail(_) => 0.0,
            Self::Capsule(length) => length / 2.0,
            Self::Beam(length) | Self::Segment(length) => length,
            Self::Rect(size) => size.length() / 2.0,
            Self::Polygon { index, .. } => {
                program.polygons[index as usize].corners().iter().map(|corner| corner.length()).fold(0.0, f32::max)
            }
        }
    }
}

/// Where a curved laser has been, newest first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Trail {
    points: [Vec2; TRAIL_TICKS + 1],
    count: usize,
}

impl Default for Trail {
    fn default() -> Self {
        Self::at(Vec2::ZERO)
    }
}

impl Trail {
    pub fn at(start: Vec2) -> Self {
        Self { points: [start; TRAIL_TICKS + 1], count: 1 }
    }

    pub fn points(&self) -> &[Vec2] {
        &self.points[..self.count]
    }

    pub fn extend(&mut self, head: Vec2, ticks: u8) {
        self.count = self.count.min(ticks.into()) + 1;
        self.points.copy_within(..self.count - 1, 1);
        self.points[0] = head;
    }

    pub fn figures(&self, radius: f32) -> impl Iterator<Item = Figure> + '_ {
        self.points().windows(2).map(move |pair| Figure::Capsule { from: pair[0], to: pair[1], radius })
    }
}
