//! Lasers and the other bullets that are drawn from their shape, in coats from a dark edge in to a white core.
//!
//! Each coat goes on every laser of a depth before the next does, so those that cross melt into one shape.

use super::bullets::LONGEST_LEAP;
use super::conditions::ICE;
use super::strokes::{SPOT_RADIUS, smear};
use crate::art::looks::bullet::deep;
use crate::art::looks::shapes::Marks;
use crate::art::paint::rock;
use crate::art::{Art, Cell, Dice, DrawList, FieldView, Pose, Sprite, Tint, bearing, toward, wave};
use crate::math::{Figure, Vec2};
use crate::sim::{BulletView, Form};

/// How many strips fill a polygon.
const STRIPS: u8 = 24;
/// The radii of `beam` and `thread` in effects.svg. Each is six radii long.
const BEAM_RADIUS: f32 = 8.0;
const THREAD_RADIUS: f32 = 1.0;
/// The radius of a laser's colour, for each of its hit radius.
const BODY: f32 = 1.65;
/// How many times longer than round a laser's ends are.
const TAPER: f32 = 1.9;
/// A laser with no channel under the first has the second as the colour of its edge.
const PALE: u8 = 180;
const BLUISH: Tint = Tint::hex(0x98a8ff);
/// Past this many lasers, none has a glow.
const MOST_GLOWING: usize = 400;
/// Past this many, none crackles.
const MOST_CRACKLING: usize = 100;
/// A crackle has a spark of so many kinks for each stretch of so long, up to a length, and keeps its shape for some ticks.
const KINKS: usize = 9;
const SPARK_EVERY: f32 = 34.0;
const LONGEST_CRACKLE: f32 = 600.0;
const CRACKLE_TICKS: f64 = 4.0;

/// The line that a laser runs along.
pub(super) struct Strand {
    pub points: Vec<Vec2>,
    pub radius: f32,
    pub tone: Tint,
}

impl Art {
    /// Draws lasers that are sorted from the deepest.
    pub(super) fn draw_lasers(&self, sprites: &mut Vec<Sprite>, lasers: &[BulletView<'_>], view: &FieldView<'_>) {
        let glows = view.is_rich && lasers.len() <= MOST_GLOWING;
        for level in lasers.chunk_by(|a, b| a.depth == b.depth) {
            let mut strands = Vec::new();
            level.iter().for_each(|laser| self.lay_laser(sprites, &mut strands, laser, view));
            if glows {
                self.glowing_coats(sprites, &strands, (lasers.len() <= MOST_CRACKLING).then_some(view));
            } else {
                self.coats(sprites, &strands);
            }
            for beam in level.iter().filter(|it| glows && !it.warning && matches!(it.form, Form::Beam { .. })) {
                let pose = Pose::at(view.place(beam.position, beam.velocity)).turned(beam.heading + 90.0);
                let size = (0.5 + beam.radius / 5.0).min(3.0) * (1.0 + 0.06 * wave(view.turns(32.0)));
                sprites.push(self.marks.flare.sprite(pose.scaled(size), Tint::WHITE.light().faded(0.6)));
            }
        }
    }

    /// Adds a bullet to the strands that are to be coated, and draws what lies beneath those.
    fn lay_laser(
        &self,
        sprites: &mut Vec<Sprite>,
        strands: &mut Vec<Strand>,
        bullet: &BulletView<'_>,
        view: &FieldView<'_>,
    ) {
        let lag = 1.0 - view.blend;
        let shift = bullet.velocity * -lag;
        let (head, along) = (bullet.position + shift, toward(bullet.heading));
        let (mut points, radius) = match bullet.form {
            Form::Sprite => return,
            Form::Beam { length } => (vec![head, head + along * length], bullet.radius),
            Form::Segment(hull) => (hull.course().points().iter().map(|&point| point + shift).collect(), bullet.radius),
            Form::Trail(hull) => {
                let course = hull.course();
                let points = course.points();
                let behind = points.windows(2).map(|pair| pair[0].lerp(pair[1], lag));
                (behind.chain(points.last().copied()).collect(), bullet.radius)
            }
            Form::Hull(hull) => {
                let (mut corners, radius) = rock::skeleton(&hull.figure());
                if corners.len() > 2 {
                    corners.push(corners[0]);
                }
                (corners.into_iter().map(|corner| corner + shift).collect(), radius)
            }
        };
        if let [only] = points[..] {
            points.push(only);
        }
        let (tone, radius) = (self.tones[usize::from(bullet.color.byte())], radius.max(1.2));
        if matches!(bullet.form, Form::Hull(_)) && points.len() > 2 {
            fill(sprites, &self.shapes.solid, &points, if bullet.warning { tone.faded(0.13) } else { tone });
        }
        let mut coat = |radius: f32, tint: Tint| ribbon(sprites, &self.marks, &points, radius, 1.0, tint);
        if bullet.warning {
            coat(radius * 1.4, tone.faded(0.13));
            coat(1.3, deep(tone).faded(0.55));
            return coat(0.6, tone.mixed(Tint::WHITE, 0.6));
        }
        if bullet.frozen {
            coat(radius * BODY + 3.0, ICE.faded(0.5));
        }
        if bullet.velocity.length() > LONGEST_LEAP {
            strands.push(Strand { points: vec![bullet.position, bullet.position - bullet.velocity], radius, tone });
        }
        strands.push(Strand { points, radius, tone });
    }

    /// Paints strands as light that cools from white, through their colour, to a dark one. With a `crackling` view, the
    /// straight ones crackle.
    fn glowing_coats(&self, sprites: &mut Vec<Sprite>, strands: &[Strand], crackling: Option<&FieldView<'_>>) {
        let Marks { halo, core, .. } = &self.marks;
        for coat in 0..5 {
            for &Strand { ref points, radius, tone } in strands {
                let (tone, taper) = (vivid(tone), taper_of(radius));
                match coat {
                    0 => spread(
                        sprites,
                        halo,
                        points,
                        radius * 3.0 + 22.0,
                        deep(tone).mixed(tone, 0.3).faded(0.7).flame(),
                    ),
                    1 => spread(sprites, core, points, radius * 3.4 + 4.0, deep(tone).lit(0.8)),
                    2 => smear(sprites, halo, points, radius * 1.9 + 1.6, taper, tone.light()),
                    3 => smear(sprites, core, points, radius * 1.5 + 0.6, taper, tone),
                    _ => smear(sprites, core, points, radius * 0.85 + 0.4, taper, Tint::WHITE),
                }
            }
        }
        if let Some(view) = crackling {
            let mut dice = Dice::new(if view.flashes { (view.time() / CRACKLE_TICKS) as u32 } else { 0 });
            strands.iter().for_each(|strand| self.crackle_about(sprites, strand, &mut dice));
        }
    }

    /// Sparks that leap from a straight laser and fall back to it.
    fn crackle_about(&self, sprites: &mut Vec<Sprite>, Strand { points, radius, tone }: &Strand, dice: &mut Dice) {
        let &[from, to] = &points[..] else { return };
        let (length, pose) = (from.distance(to).min(LONGEST_CRACKLE), Pose::at(from).turned(bearing(to - from)));
        for _ in 0..(length / SPARK_EVERY).round() as u8 {
            let span = dice.between(24.0, 70.0).min(length);
            let (start, height) = (dice.between(0.0, length - span), (radius + 11.0) * dice.between(-1.0, 1.0));
            let spark: [_; KINKS + 1] = std::array::from_fn(|kink| {
                let along = (kink as f32 + dice.between(-0.4, 0.4)) / KINKS as f32;
                let aside = wave(along / 2.0) * (height * dice.between(0.6, 1.0) + dice.between(-2.0, 2.0));
                pose.apply(Vec2::new(start + span * along, aside))
            });
            smear(sprites, &self.marks.halo, &spark, 2.6, 1.0, vivid(*tone).light().faded(0.4));
            ribbon(sprites, &self.marks, &spark, 0.3, 1.0, vivid(*tone).mixed(Tint::WHITE, 0.6).light().faded(0.8));
        }
    }

    /// Paints strands from their dark edge in to their white core.
    pub(super) fn coats(&self, sprites: &mut Vec<Sprite>, strands: &[Strand]) {
        for coat in 0..4 {
            for &Strand { ref points, radius, tone } in strands {
                let (taper, marks) = (taper_of(radius), &self.marks);
                match coat {
                    0 => ribbon(sprites, marks, points, radius * BODY + 1.0, taper * 0.9, deep(tone)),
                    1 => ribbon(sprites, marks, points, radius * BODY, taper * 0.9, tone.lit(0.85)),
                    2 => smear(sprites, &marks.core, points, radius * BODY, taper * 0.9, tone.mixed(Tint::WHITE, 0.4)),
                    _ => smear(sprites, &marks.core, points, radius * 1.1 + 0.2, taper, Tint::WHITE),
                }
            }
        }
    }

    /// Marks the whole of a figure that hits, where no drawing is sure to cover it.
    pub(super) fn draw_danger(&self, list: &mut DrawList, figure: &Figure, shift: Vec2) {
        let (mut points, radius) = rock::skeleton(figure);
        points.push(points[0]);
        points.iter_mut().for_each(|point| *point += shift);
        let (sprites, tone) = (list.sprites_on(self.marks.beam.page), self.tones[0]);
        if points.len() > 3 {
            fill(sprites, &self.shapes.solid, &points, deep(tone).mixed(tone, 0.35));
        } else {
            points.truncate(2);
        }
        let edge = [(1.6, deep(tone)), (0.8, tone.mixed(Tint::WHITE, 0.55)), (-0.6, deep(tone).mixed(tone, 0.35))];
        for (beyond, tint) in edge.into_iter().filter(|(beyond, _)| radius + beyond > 0.0) {
            ribbon(sprites, &self.marks, &points, radius + beyond, 1.0, tint);
        }
    }
}

/// Pure white would fade through grey, and look like metal.
fn vivid(tone: Tint) -> Tint {
    if tone.0.iter().all(|&level| level > PALE) { BLUISH } else { tone }
}

/// A wide thing keeps its round end, which says better where it hits.
fn taper_of(radius: f32) -> f32 {
    (1.0 + 6.0 / radius).min(TAPER)
}

/// A wide, soft line. Its pieces would fan out on a bend, so a curve has a string of spots.
fn spread(sprites: &mut Vec<Sprite>, spot: &Cell, points: &[Vec2], reach: f32, tint: Tint) {
    if points.len() == 2 {
        return smear(sprites, spot, points, reach, 1.0, tint);
    }
    let mut to_go = 0.0;
    for pair in points.windows(2) {
        let length = pair[0].distance(pair[1]).min(crate::math::field::HEIGHT);
        while to_go < length {
            let pose = Pose::at(pair[0].lerp(pair[1], to_go / length)).scaled(reach / SPOT_RADIUS);
            sprites.push(spot.sprite(pose, tint.faded(0.7)));
            to_go += 0.5 * reach;
        }
        to_go -= length;
    }
}

/// Fills a convex ring of points, whose last is its first, with strips that lie along its first edge.
fn fill(sprites: &mut Vec<Sprite>, solid: &Cell, ring: &[Vec2], tint: Tint) {
    let pose = Pose::at(ring[0]).turned(bearing(ring[1] - ring[0]));
    let level: Vec<Vec2> = ring.iter().map(|&point| (point - pose.at).rotated(toward(-pose.angle))).collect();
    let depth = level.iter().map(|point| point.y).max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(0.0);
    let thickness = depth / f32::from(STRIPS);
    for y in (0..STRIPS).map(|strip| (f32::from(strip) + 0.5) * thickness) {
        let crossings = level.windows(2).filter(|edge| (edge[0].y < y) != (edge[1].y < y));
        let mut xs = crossings.map(|edge| edge[0].lerp(edge[1], (y - edge[0].y) / (edge[1].y - edge[0].y)).x);
        if let (Some(a), Some(b)) = (xs.next(), xs.next()) {
            let at = pose.apply(Vec2::new((a + b) / 2.0, y));
            let strip = Pose { at, ..pose }.stretched((b - a) / 2.0 / solid.half.x, thickness / 2.0 / solid.half.y);
            sprites.push(solid.sprite(strip, tint));
        }
    }
}

/// A line of one width through some points, with ends that are `taper` times as long as round ones.
fn ribbon(sprites: &mut Vec<Sprite>, marks: &Marks, points: &[Vec2], radius: f32, taper: f32, tint: Tint) {
    // The wide drawing would have jagged edges if it were shrunk to a hair.
    let (beam, drawn) = if radius < 2.0 { (&marks.thread, THREAD_RADIUS) } else { (&marks.beam, BEAM_RADIUS) };
    let cut = 0.5 - drawn / beam.half.x;
    let (cap, body) = (beam.slice(1.0 - cut, 1.0), beam.slice(0.4, 0.6));
    let scale = radius / drawn;
    let solid = tint.0[3] == u8::MAX;
    for (index, pair) in points.windows(2).enumerate() {
        let (from, to) = (pair[0], pair[1]);
        let angle = bearing(to - from);
        let stretch = from.distance(to) / (2.0 * body.half.x);
        sprites.push(body.sprite(Pose::at(from.lerp(to, 0.5)).turned(angle).stretched(stretch, scale), tint));
        // A solid coat is capped at every bend, to close the gap there. On a faint one the overlap would show.
        let is_last = index + 2 == points.len();
        let ends = [
            (index == 0, from, angle + 180.0, taper),
            (solid || is_last, to, angle, if is_last { taper } else { 1.0 }),
        ];
        for (_, at, angle, length) in ends.into_iter().filter(|(capped, ..)| *capped) {
            let beyond = at + toward(angle) * (cap.half.x * scale * length);
            sprites.push(cap.sprite(Pose::at(beyond).turned(angle).stretched(scale * length, scale), tint));
        }
    }
}
