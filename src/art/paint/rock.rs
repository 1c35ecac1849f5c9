//! Solid terrain: stone cut to any hit shape, with a lit bevel and a dark line on the very edge that kills.

use super::noise::Lattice;
use super::relief::smooth;
use crate::art::baking::slices::pause;
use crate::art::sprites::atlas::Picture;
use crate::art::{Atlas, Image, Tint, wave};
use crate::math::{Figure, Vec2};

/// A larger rock is baked more coarsely.
const MOST_PIXELS: f32 = 160_000.0;
/// And all those on the field share this many.
const SHARED_PIXELS: f32 = 8.0 * MOST_PIXELS;
/// As many as a frame can afford to paint.
pub const SLICE_PIXELS: f32 = 4000.0;
const OUTLINE: f32 = 1.0;
/// How far the bevel reaches in from the edge.
const BEVEL: f32 = 6.0;
/// The span in units over which the pattern of facets repeats.
const PATTERN: f32 = 400.0;
/// The thickness of a pair of strata.
const STRATA: f32 = 17.0;
/// The way to the sun across the field, and how high it stands.
const SUNWARD: Vec2 = Vec2::new(-0.3, -0.74);
const SUN_HEIGHT: f32 = 0.6;
const SUNLIT: Tint = Tint::hex(0xffd8a0);
const STONE: [Tint; 2] = [Tint::hex(0xa85438), Tint::hex(0xc8845c)];
const SHADED: Tint = Tint::hex(0x30203c);
/// The light of the sky on the faces that are turned from the sun.
const SKYLIT: Tint = Tint::hex(0x7080b8);

/// The corners and rounding of a figure about the origin: a circle has one corner, and a capsule two.
pub fn skeleton(figure: &Figure) -> (Vec<Vec2>, f32) {
    match *figure {
        Figure::Circle { centre, radius } => (vec![centre], radius),
        Figure::Capsule { from, to, radius } => (vec![from, to], radius),
        Figure::Polygon(ref polygon) => (polygon.corners().to_vec(), 0.0),
    }
}

/// Whether a rock shows a figure's edge: it would be lost on a sliver, and blurred on something vast.
pub fn suits(figure: &Figure) -> bool {
    const THINNEST: f32 = 4.0;
    const LONGEST: f32 = 1000.0;
    let (corners, radius) = skeleton(figure);
    let (least, most) = bounds(&corners);
    let middle = corners.iter().fold(Vec2::ZERO, |sum, &corner| sum + corner) * (1.0 / corners.len() as f32);
    2.0 * depth_in(&corners, radius, middle).0 >= THINNEST && (most - least).length() + 2.0 * radius <= LONGEST
}

fn bounds(corners: &[Vec2]) -> (Vec2, Vec2) {
    let bound = |pick: fn(f32, f32) -> f32| {
        corners.iter().copied().reduce(|a, b| Vec2::new(pick(a.x, b.x), pick(a.y, b.y))).unwrap_or_default()
    };
    (bound(f32::min), bound(f32::max))
}

/// The most pixels that one of so many rocks may have.
pub fn share_of(rocks: usize) -> f32 {
    MOST_PIXELS.min(SHARED_PIXELS / rocks as f32)
}

/// Paints a rock with the given skeleton.
pub async fn carve(corners: Vec<Vec2>, radius: f32, density: f32, most_pixels: f32) -> Picture {
    let (least, most) = bounds(&corners);
    let size = most - least + Vec2::new(2.0, 2.0) * (radius + 1.0);
    let longest = (Atlas::LENT_SIDE - 4) as f32 / size.x.max(size.y);
    let density = density.min(longest).min((most_pixels / (size.x * size.y)).sqrt());
    let [width, height] = [size.x, size.y].map(|side| (side * density) as usize + 4);
    let centre = (least + most) * 0.5;
    let seed = (size.x * 7.0 + size.y) as u32;
    let (facets, chips, grit) = (Lattice::new(17, 23, seed), Lattice::new(47, 71, seed), Lattice::new(170, 170, seed));

    let paint = |column: usize, row: usize| {
        let from_middle = Vec2::new(column as f32 + 0.5 - width as f32 / 2.0, row as f32 + 0.5 - height as f32 / 2.0);
        let point = centre + from_middle * (1.0 / density);
        let (depth, outward) = depth_in(&corners, radius, point);
        if depth * density < -0.5 {
            return Tint([0; 4]);
        }
        let (u, v) = ((point.x / PATTERN) % 1.0, (point.y / PATTERN) % 1.0);
        let (swell, lump, grain) = (facets.rolling(v, u), chips.rolling(v, u), grit.rolling(u, v));
        let (facet, chip) = (facets.nearest(u + 0.004 * lump, v + 0.001 * grain), chips.nearest(u, v));
        // A dome with a worn edge, broken into facets that each lean their own way.
        let dome = Vec2::new((point.x - centre.x) / size.x, (point.y - centre.y) / size.y) * 2.0;
        let bevel = 1.0 - smooth(depth / (BEVEL * (1.0 + 0.6 * facet.vector[1]) + 2.0 * lump).max(1.0));
        let lean = dome * (0.5 + 0.7 * dome.length())
            + outward * (1.1 * bevel)
            + Vec2::from(facet.vector) * 0.55
            + Vec2::from(chip.vector) * 0.2
            + Vec2::new(lump, grain) * 0.2;
        let sun = (lean.dot(SUNWARD) + SUN_HEIGHT) / (1.0 + lean.dot(lean)).sqrt();
        let crack =
            (1.0 - smooth((facet.squares[1].sqrt() - facet.squares[0].sqrt()) * 16.0)) * smooth(0.4 + 2.0 * swell);
        let stratum = wave((point.y + 0.4 * point.x + 9.0 * swell + 3.0 * facet.vector[0]) / STRATA);
        let stone = STONE[0].mixed(STONE[1], 0.5 + 0.3 * stratum + 0.3 * grain);
        let face =
            SHADED.mixed(stone, 0.2 + 1.25 * sun.max(-0.1) - 0.6 * crack).mixed(SUNLIT, 2.0 * (sun - 0.72 - crack));
        let outline = 1.0 - smooth((depth - OUTLINE) * density + 0.5);
        face.mixed(SKYLIT, -0.9 * sun * bevel).mixed(SHADED.lit(0.5), outline).faded(depth * density + 0.5)
    };
    let mut pixels = Vec::with_capacity(width * height);
    for row in 0..height {
        pixels.extend((0..width).map(|column| paint(column, row).0));
        if pixels.len() % (SLICE_PIXELS as usize) < width {
            pause().await;
        }
    }
    Picture { image: Image { width, height, pixels }, centre, density }
}

/// How far inside the shape a point is (negative outside), and the way out through its nearest edge.
fn depth_in(corners: &[Vec2], radius: f32, point: Vec2) -> (f32, Vec2) {
    let (mut nearest, mut left, mut right) = (Vec2::new(f32::MAX, 0.0), false, false);
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let edge = to - from;
        let along = ((point - from).dot(edge) / edge.dot(edge).max(f32::EPSILON)).clamp(0.0, 1.0);
        let offset = point - from.lerp(to, along);
        if offset.dot(offset) < nearest.dot(nearest) {
            nearest = offset;
        }
        let side = edge.cross(point - from);
        (left, right) = (left || side < 0.0, right || side > 0.0);
    }
    let sign = if corners.len() > 2 && left != right { -1.0 } else { 1.0 };
    let distance = nearest.length();
    (radius - sign * distance, nearest * (sign / distance.max(f32::EPSILON)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Polygon;

    #[test]
    fn a_rock_is_opaque_over_exactly_its_hit_shape() {
        let triangle = Polygon::new([Vec2::new(0.0, -30.0), Vec2::new(40.0, 20.0), Vec2::new(-20.0, 20.0)]);
        for (figure, area) in [
            (Figure::Polygon(Polygon::rectangle(Vec2::ZERO, Vec2::new(90.0, 30.0))), 2700.0),
            (Figure::Polygon(Polygon::rectangle(Vec2::ZERO, Vec2::new(400.0, 9000.0))), 3_600_000.0),
            (Figure::Polygon(triangle), 1500.0),
            (Figure::Circle { centre: Vec2::ZERO, radius: 20.0 }, 1256.6),
        ] {
            let (corners, radius) = skeleton(&figure);
            let Picture { image, density, .. } =
                crate::art::baking::slices::finish(carve(corners, radius, 2.0, share_of(1)));
            let painted =
                image.pixels.iter().map(|pixel| f32::from(pixel[3]) / 255.0).sum::<f32>() / (density * density);
            assert!((painted / area - 1.0).abs() < 0.02, "{figure:?} covers {painted}");
            assert!(image.width.max(image.height) <= Atlas::LENT_SIDE);
        }
    }
}
