//! Lines of light, which lasers, bombs and explosions are made of. All are cut from the one page of marks.

use crate::art::{Art, Cell, Dice, DrawList, Pose, Sprite, Tint, bearing, toward};
use crate::math::{Vec2, closest_approach};

/// The radii at which effects.svg draws `halo` and `core`, the ring of `shock` and of `seal`, and `gust`.
pub const SPOT_RADIUS: f32 = 12.0;
pub const RING_RADIUS: f32 = 62.0;
pub const GUST_RADIUS: f32 = 48.0;
/// The length of `shaft` and of `quill`.
pub const SHAFT_LENGTH: f32 = 56.0;
/// A bend of fewer degrees leaves no gap that shows.
const SLIGHT_BEND: f32 = 14.0;

/// The fewest straight pieces that follow some points closely. Each joint shows as a faint rib.
fn chords(mut points: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    const MOST_STRAY: f32 = 0.06;
    const MOST_JOINED: usize = 8;
    std::iter::from_fn(move || {
        let (&from, rest) = points.split_first().filter(|(_, rest)| !rest.is_empty())?;
        let is_straight = |&end: &usize| {
            rest[..end].iter().all(|&point| closest_approach(from - point, rest[end] - point) < MOST_STRAY)
        };
        let end = (1..rest.len().min(MOST_JOINED)).take_while(is_straight).last().unwrap_or(0);
        points = &rest[end..];
        Some((from, rest[end]))
    })
}

/// A round spot drawn out along some points, with ends that are `taper` times as long as a round one.
pub(super) fn smear(sprites: &mut Vec<Sprite>, spot: &Cell, points: &[Vec2], radius: f32, taper: f32, tint: Tint) {
    let (cap, body, scale) = (spot.slice(0.5, 1.0), spot.slice(0.47, 0.53), radius / SPOT_RADIUS);
    let cap_at = |at: Vec2, angle: f32, length: f32| {
        let beyond = at + toward(angle) * (cap.half.x * scale * length);
        cap.sprite(Pose::at(beyond).turned(angle).stretched(scale * length, scale), tint)
    };
    let mut before = None;
    for (from, to) in chords(points) {
        let angle = (to - from).heading_or(before.unwrap_or(0.0));
        match before.replace(angle) {
            None => sprites.push(cap_at(from, angle + 180.0, taper)),
            Some(last) if crate::math::angle::turn(last, angle).abs() > SLIGHT_BEND => {
                sprites.push(cap_at(from, last, 1.0))
            }
            Some(_) => {}
        }
        // The pieces of a curve overlap a little, to close the cracks between them.
        let length = from.distance(to) + if points.len() > 2 { 0.3 } else { 0.0 };
        let pose = Pose::at(from.lerp(to, 0.5)).turned(angle).stretched(length / (2.0 * body.half.x), scale);
        sprites.push(body.sprite(pose, tint));
    }
    sprites.extend(before.zip(points.last()).map(|(angle, &end)| cap_at(end, angle, taper)));
}

impl Art {
    /// A soft line of some radius.
    pub fn draw_stroke(&self, list: &mut DrawList, points: &[Vec2], radius: f32, tint: Tint) {
        smear(list.sprites_on(self.marks.halo.page), &self.marks.halo, points, radius, 1.0, tint);
    }

    /// A soft spot of some radius.
    pub fn draw_spot(&self, list: &mut DrawList, at: Vec2, radius: f32, tint: Tint) {
        list.draw(&self.marks.halo, Pose::at(at).scaled(radius / SPOT_RADIUS), tint);
    }

    /// Lightning between two points. The same seed gives the same forks.
    pub fn draw_bolt(&self, list: &mut DrawList, [from, to]: [Vec2; 2], seed: u32, width: f32, tint: Tint) {
        const JOINTS: usize = 10;
        let (mut dice, aside, mut sway) = (Dice::new(seed), toward(bearing(to - from) + 90.0), 0.0);
        let stride = from.distance(to) / JOINTS as f32;
        let points: [Vec2; JOINTS + 1] = std::array::from_fn(|joint| {
            sway = if joint % JOINTS == 0 { 0.0 } else { 0.6 * sway + dice.between(-0.75, 0.75) * stride };
            from.lerp(to, joint as f32 / JOINTS as f32) + aside * sway
        });
        let hot = tint.mixed(Tint([tint.0.into_iter().max().unwrap_or(0); 4]).light(), 0.7);
        self.draw_stroke(list, &points, 5.0 * width, tint.faded(0.4));
        for (joint, pair) in points.windows(2).enumerate() {
            self.shapes.line(list, pair[0], pair[1], width * (1.2 - 0.07 * joint as f32), hot);
            if joint % 3 == 1 {
                let fork = toward(bearing(to - from) + dice.between(-60.0, 60.0)) * (1.6 * stride);
                self.shapes.line(list, pair[1], pair[1] + fork, 0.5 * width, tint);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chords_join_what_is_straight_and_keep_every_corner_and_turning_back() {
        let ends = |points: &[[f32; 2]]| {
            let points = Vec::from_iter(points.iter().copied().map(Vec2::from));
            Vec::from_iter(chords(&points).map(|(_, to)| [to.x, to.y]))
        };
        assert_eq!(ends(&[[0.0, 0.0], [1.0, 0.0], [2.0, 0.0], [2.0, 5.0]]), [[2.0, 0.0], [2.0, 5.0]]);
        assert_eq!(ends(&[[0.0, 0.0], [9.0, 0.0], [4.0, 0.0]]), [[9.0, 0.0], [4.0, 0.0]]);
        assert_eq!((ends(&[[1.0, 1.0]; 2]).len(), ends(&[[1.0, 1.0]]).len()), (1, 0));
    }
}
