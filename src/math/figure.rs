//! Hit shapes placed on the field, and how near a moving point comes to them.
//!
//! A circle of radius r hits a figure when the gap to its centre's path is under r. Touching is not a hit.

use std::hint::select_unpredictable;

use super::Vec2;

pub const MAX_CORNERS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figure {
    Circle { centre: Vec2, radius: f32 },
    Capsule { from: Vec2, to: Vec2, radius: f32 },
    Polygon(Polygon),
}

/// A convex polygon, wound either way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Polygon {
    corners: [Vec2; MAX_CORNERS],
    count: usize,
}

impl Figure {
    pub fn contains(&self, point: Vec2) -> bool {
        if let Self::Polygon(polygon) = self { polygon.contains(point) } else { self.gap(point, point) < 0.0 }
    }

    /// The least distance from the figure to the path from `start` to `end`; negative where the path enters it.
    pub fn gap(&self, start: Vec2, end: Vec2) -> f32 {
        match *self {
            Self::Circle { centre, radius } => closest_approach(start - centre, end - centre) - radius,
            Self::Capsule { from, to, radius } => segment_distance(from, to, start, end) - radius,
            Self::Polygon(ref polygon) => {
                let enters = polygon.contains(start)
                    || polygon.contains(end)
                    || polygon.edges().any(|(from, to)| segments_cross(from, to, start, end));
                let distances = polygon.edges().map(|(from, to)| segment_distance(from, to, start, end));
                if enters { -f32::MIN_POSITIVE } else { distances.fold(f32::MAX, f32::min) }
            }
        }
    }
}

impl Polygon {
    /// Corners past [`MAX_CORNERS`] are left out.
    pub fn new(points: impl IntoIterator<Item = Vec2>) -> Self {
        let mut polygon = Self { corners: [Vec2::ZERO; MAX_CORNERS], count: 0 };
        for (corner, point) in polygon.corners.iter_mut().zip(points) {
            *corner = point;
            polygon.count += 1;
        }
        polygon
    }

    pub fn rectangle(centre: Vec2, size: Vec2) -> Self {
        let signs = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
        Self::new(signs.map(|(x, y)| centre + Vec2::new(size.x * x, size.y * y)))
    }

    pub fn corners(&self) -> &[Vec2] {
        &self.corners[..self.count]
    }

    #[inline]
    pub fn edges(&self) -> impl Iterator<Item = (Vec2, Vec2)> + '_ {
        let corners = self.corners();
        (0..corners.len()).map(|index| (corners[index], *corners.get(index + 1).unwrap_or(&self.corners[0])))
    }

    pub fn map(&self, place: impl Fn(Vec2) -> Vec2) -> Self {
        Self::new(self.corners().iter().copied().map(place))
    }

    /// Whether the point is strictly inside.
    pub fn contains(&self, point: Vec2) -> bool {
        let sides = || self.edges().map(|(from, to)| (to - from).cross(point - from));
        sides().all(|side| side > 0.0) || sides().all(|side| side < 0.0)
    }

    /// Whether it has an area, and every corner lies on the same side of every edge.
    pub fn is_convex(&self) -> bool {
        let sides = || self.edges().flat_map(|(a, b)| self.corners().iter().map(move |&c| (b - a).cross(c - a)));
        sides().any(|side| side > 0.0) != sides().any(|side| side < 0.0) && self.edges().all(|(a, b)| a != b)
    }
}

/// How near the path from `start` to `end` comes to the origin.
#[inline]
pub fn closest_approach(start: Vec2, end: Vec2) -> f32 {
    let path = end - start;
    let (along, whole) = (-start.dot(path), path.dot(path));
    let between = start.lerp(end, along / whole);
    // A choice of numbers and not of branches, since which it will be cannot be foreseen.
    let [first, last, middle] = [start, end, between].map(|point| point.dot(point));
    select_unpredictable(along <= 0.0, first, select_unpredictable(along >= whole, last, middle)).sqrt()
}

fn segments_cross(a: Vec2, b: Vec2, c: Vec2, d: Vec2) -> bool {
    let straddles =
        |from: Vec2, to: Vec2, p: Vec2, q: Vec2| (to - from).cross(p - from) * (to - from).cross(q - from) < 0.0;
    straddles(a, b, c, d) && straddles(c, d, a, b)
}

fn segment_distance(a: Vec2, b: Vec2, c: Vec2, d: Vec2) -> f32 {
    if segments_cross(a, b, c, d) {
        return 0.0;
    }
    let from_first = closest_approach(a - c, b - c).min(closest_approach(a - d, b - d));
    from_first.min(closest_approach(c - a, d - a)).min(closest_approach(c - b, d - b))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(x: f32, y: f32) -> Vec2 {
        Vec2::new(x, y)
    }

    #[test]
    fn a_fast_path_cannot_jump_any_figure() {
        let figures = [
            Figure::Circle { centre: Vec2::ZERO, radius: 1.0 },
            Figure::Capsule { from: at(0.0, -9.0), to: at(0.0, 9.0), radius: 1.0 },
            Figure::Polygon(Polygon::rectangle(Vec2::ZERO, at(2.0, 2.0))),
            Figure::Polygon(Polygon::new([at(1.0, 1.0), at(0.0, -1.0), at(-1.0, 1.0)])),
        ];
        for figure in figures {
            assert!(figure.gap(at(-50.0, 0.5), at(50.0, 0.5)) < 0.0, "{figure:?}");
            assert!(figure.gap(at(-50.0, 20.0), at(50.0, 20.0)) >= 10.0, "{figure:?}");
        }
    }

    #[test]
    fn gaps_are_measured_to_the_nearest_edge_or_corner() {
        let rectangle = Figure::Polygon(Polygon::rectangle(Vec2::ZERO, at(20.0, 10.0)));
        let gap = |point| rectangle.gap(point, point);
        assert_eq!([gap(at(13.0, 9.0)), gap(at(0.0, 8.0)), gap(at(10.0, 0.0))], [5.0, 3.0, 0.0]);
        assert!(gap(at(9.0, 0.0)) < 0.0);
        let capsule = Figure::Capsule { from: Vec2::ZERO, to: at(10.0, 0.0), radius: 2.0 };
        assert_eq!(capsule.gap(at(13.0, 4.0), at(13.0, 9.0)), 3.0);
    }

    #[test]
    fn dented_and_flat_polygons_are_not_convex() {
        assert!(Polygon::rectangle(Vec2::ZERO, at(2.0, 2.0)).is_convex());
        assert!(!Polygon::new([at(0.0, 0.0), at(9.0, 0.0), at(2.0, 2.0), at(0.0, 9.0)]).is_convex());
        assert!(!Polygon::new([at(0.0, 0.0), at(1.0, 0.0), at(2.0, 0.0)]).is_convex());
    }
}
