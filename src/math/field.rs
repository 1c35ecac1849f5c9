//! The playing field's measures. x runs right from the middle; y runs down from the top.

use super::Vec2;

pub const WIDTH: f32 = 384.0;
pub const HEIGHT: f32 = 448.0;
pub const HALF_WIDTH: f32 = WIDTH / 2.0;
pub const HALF_HEIGHT: f32 = HEIGHT / 2.0;
/// How far outside the field a bullet may be before it is removed.
pub const MARGIN: f32 = 64.0;
/// The largest size of any coordinate, speed or length. It keeps every product finite in single precision.
pub const LARGEST: f32 = 1e6;

/// Whether a point is more than `margin` outside the field.
#[inline(always)]
pub fn is_outside(point: Vec2, margin: f32) -> bool {
    // `|`, not `||`: the bullet pool vectorises this.
    (point.x.abs() > HALF_WIDTH + margin) | (point.y < -margin) | (point.y > HEIGHT + margin)
}
