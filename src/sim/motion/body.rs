//! What bullets and actors have in common: a place, a polar velocity, and timed changes.

use crate::math::{Ease, Vec2, field};

#[derive(Clone, Copy, Debug, Default)]
pub struct Body {
    pub position: Vec2,
    /// Not always in [0, 360): a turn in progress runs past either end.
    pub heading: f32,
    pub speed: f32,
    pub drift: Vec2,
    pub radius: f32,
    /// The tick on which it first moved.
    pub born: u32,
}

/// A number of a body that `Change` can move over time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    Speed,
    Heading,
    DriftX,
    DriftY,
}

impl Channel {
    pub const ALL: [Self; 4] = [Self::Speed, Self::Heading, Self::DriftX, Self::DriftY];
}

/// A measure of a thing that `Change` can move over time, and that plays no part in its move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    Radius,
    Length,
    Depth,
}

impl Size {
    pub const ALL: [Self; 3] = [Self::Radius, Self::Length, Self::Depth];
}

impl Body {
    #[inline(always)]
    pub fn velocity(&self) -> Vec2 {
        Vec2::polar(self.heading, self.speed) + self.drift
    }

    /// Whether its velocity is zero, of a positive sign, whatever its heading.
    #[inline(always)]
    pub fn is_still(&self) -> bool {
        self.speed == 0.0 && self.drift.x.to_bits() | self.drift.y.to_bits() == 0
    }

    pub fn age(&self, tick: u32) -> u32 {
        tick.saturating_sub(self.born)
    }

    pub fn channel(&mut self, channel: Channel) -> &mut f32 {
        match channel {
            Channel::Speed => &mut self.speed,
            Channel::Heading => &mut self.heading,
            Channel::DriftX => &mut self.drift.x,
            Channel::DriftY => &mut self.drift.y,
        }
    }

    /// Takes the heading and speed of a move, and gives the move with the drift added.
    pub fn adopt(&mut self, step: Vec2) -> Vec2 {
        (self.speed, self.heading) = polar_of(step, self.heading);
        step + self.drift
    }
}

/// The speed and heading of a move. One that goes nowhere keeps `heading`.
#[inline(always)]
pub fn polar_of(step: Vec2, heading: f32) -> (f32, f32) {
    (step.length().min(field::LARGEST), step.heading_or(heading))
}

/// A value on its way from one number to another.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tween {
    pub from: f32,
    pub to: f32,
    pub ends: u32,
    pub share_per_tick: f32,
    pub ease: Ease,
}

impl Tween {
    /// It is at `from` on the tick `now`, and exactly at `to` after `ticks` more.
    pub fn new(from: f32, to: f32, now: u32, ticks: u32, ease: Ease) -> Self {
        Self { from, to, ends: now + ticks, share_per_tick: 1.0 / ticks.max(1) as f32, ease }
    }

    #[inline(always)]
    pub fn at(&self, tick: u32) -> f32 {
        let time = 1.0 - self.ends.wrapping_sub(tick) as i32 as f32 * self.share_per_tick;
        let value = self.from + (self.to - self.from) * self.ease.at(time);
        if self.is_over(tick) { self.to } else { value }
    }

    #[inline(always)]
    pub fn is_over(&self, tick: u32) -> bool {
        tick >= self.ends
    }
}
