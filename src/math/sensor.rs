//! The three-sector obstacle sensor. Each sector reads the part of an obstacle that lies inside it.

use super::obstacles::Extent;
use super::{Figure, Obstacles, Vec2, closest_approach, field};

/// What an empty sector reads: the field's diagonal.
pub const NOTHING: f32 = 590.0508;

/// A round body that looks along its heading.
#[derive(Clone, Copy, Debug)]
pub struct Sensor {
    pub centre: Vec2,
    pub radius: f32,
    pub heading: f32,
    /// Whether the field's edges count as obstacles.
    pub walls: bool,
}

/// Where the front sector and the side sectors end, in degrees from the heading.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sectors {
    pub front: f32,
    pub side: f32,
}

impl Default for Sectors {
    fn default() -> Self {
        Self { front: 45.0, side: 135.0 }
    }
}

/// Edge-to-edge distances, never below 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Readings {
    pub left: f32,
    pub front: f32,
    pub right: f32,
}

/// What looking at a box and at one side of a figure count as, in the units of `limits::WORK`.
const BOX_WORK: u32 = 8;
const SIDE_WORK: u32 = 25;

/// The obstacles as one sensor sees them, with a count of the work that it has done.
pub struct Lookout<'a> {
    pub obstacles: &'a Obstacles,
    /// The one that carries the sensor.
    pub own: Option<u64>,
    pub work: u32,
}

impl Sensor {
    /// For one reading of some figures. For many, arrange them once.
    pub fn read(&self, sectors: Sectors, figures: impl IntoIterator<Item = Figure>) -> Readings {
        let mut obstacles = Obstacles::default();
        obstacles.arrange((0..).zip(figures));
        let lookout = &mut Lookout { obstacles: &obstacles, own: None, work: 0 };
        let [left, right] = self.sides(sectors, NOTHING, lookout);
        Readings { left, front: self.front(sectors, NOTHING, lookout), right }
    }

    /// No sector reads less than this, whichever way it faces. Far cheaper than a reading, and at most `reach`.
    pub fn least_reading(&self, reach: f32, lookout: &mut Lookout<'_>) -> f32 {
        if self.walls {
            return f32::MIN;
        }
        let matters = |(work, least, gap): &mut (u32, f32, f32), _: &Extent, apart: f32| {
            (*work, *gap) = (*work + BOX_WORK, apart - self.radius);
            gap < least
        };
        let visit = |(_, least, gap): &mut (u32, f32, f32), id, _: &Figure| {
            *least = if Some(id) == lookout.own { *least } else { *gap };
            *least > 0.0
        };
        let mut found = (0, reach, 0.0);
        lookout.obstacles.search(self.centre, &mut found, &matters, &visit);
        lookout.work += found.0;
        found.1
    }

    pub fn front(&self, sectors: Sectors, reach: f32, lookout: &mut Lookout<'_>) -> f32 {
        self.nearest(-sectors.front, sectors.front, reach, lookout)
    }

    /// Left, then right.
    pub fn sides(&self, Sectors { front, side }: Sectors, reach: f32, lookout: &mut Lookout<'_>) -> [f32; 2] {
        [self.nearest(-side, -front, reach, lookout), self.nearest(front, side, reach, lookout)]
    }

    /// The reading of the sector from `from` to `to` degrees clockwise of the heading, exact if it is under `reach`.
    pub fn nearest(&self, from: f32, to: f32, reach: f32, lookout: &mut Lookout<'_>) -> f32 {
        let (first, last) = (from.min(to), from.max(to).min(from.min(to) + 360.0));
        // Each half spans 180° at most, so it is convex and two half-planes cut it out.
        let way = |angle: f32| Vec2::polar(self.heading + angle, 1.0);
        let middle = way((first + last) / 2.0);
        let halves = [Wedge { first: way(first), last: middle }, Wedge { first: middle, last: way(last) }];
        let matters = |(work, nearest): &mut (u32, f32), extent: &Extent, gap: f32| {
            *work += BOX_WORK;
            let misses = |half: &Wedge| {
                extent.is_left_of(self.centre, half.first) || extent.is_left_of(self.centre, half.last * -1.0)
            };
            gap < *nearest && gap < self.radius + reach && !halves.iter().all(misses)
        };
        let visit = |(work, nearest): &mut (u32, f32), id, figure: &Figure| {
            *work += SIDE_WORK * if let Figure::Polygon(polygon) = figure { polygon.corners().len() as u32 } else { 4 };
            if Some(id) != lookout.own {
                let least = |least: f32, half: &Wedge| least.min(half.distance(self.centre, figure));
                *nearest = if figure.contains(self.centre) { 0.0 } else { halves.iter().fold(*nearest, least) };
            }
            *nearest > self.radius
        };
        let mut found = (4 * SIDE_WORK, f32::MAX);
        lookout.obstacles.search(self.centre, &mut found, &matters, &visit);
        let (work, mut nearest) = found;
        lookout.work += work;
        if self.walls {
            let size = Vec2::new(field::WIDTH, field::HEIGHT);
            for (a, b) in super::Polygon::rectangle(Vec2::new(0.0, field::HALF_HEIGHT) - self.centre, size).edges() {
                nearest = halves.iter().fold(nearest, |least, half| least.min(half.to_segment(a, b)));
            }
        }
        (nearest - self.radius).clamp(0.0, NOTHING)
    }
}

/// The region clockwise of the unit vector `first` and anticlockwise of `last`, with its tip at the origin.
struct Wedge {
    first: Vec2,
    last: Vec2,
}

impl Wedge {
    fn distance(&self, tip: Vec2, obstacle: &Figure) -> f32 {
        match *obstacle {
            Figure::Circle { centre, radius } => self.to_circle(centre - tip, radius),
            Figure::Capsule { from, to, radius } => {
                let (from, to) = (from - tip, to - tip);
                let aside = Vec2::polar((to - from).heading_or(0.0) + 90.0, radius);
                let sides = self.to_segment(from + aside, to + aside).min(self.to_segment(from - aside, to - aside));
                sides.min(self.to_circle(from, radius)).min(self.to_circle(to, radius))
            }
            Figure::Polygon(ref polygon) => {
                polygon.edges().map(|(a, b)| self.to_segment(a - tip, b - tip)).fold(f32::MAX, f32::min)
            }
        }
    }

    #[inline(always)]
    fn to_segment(&self, mut a: Vec2, mut b: Vec2) -> f32 {
        for (edge, inward) in [(self.first, 1.0), (self.last, -1.0)] {
            let (depth_a, depth_b) = (edge.cross(a) * inward, edge.cross(b) * inward);
            match (depth_a < 0.0, depth_b < 0.0) {
                (true, true) => return f32::MAX,
                (true, false) => a = a.lerp(b, depth_a / (depth_a - depth_b)),
                (false, true) => b = a.lerp(b, depth_a / (depth_a - depth_b)),
                (false, false) => {}
            }
        }
        closest_approach(a, b)
    }

    fn to_circle(&self, centre: Vec2, radius: f32) -> f32 {
        if self.first.cross(centre) >= 0.0 && self.last.cross(centre) <= 0.0 {
            return centre.length() - radius;
        }
        let along_ray = |ray: Vec2| {
            let (along, aside) = (ray.dot(centre), ray.cross(centre));
            if along < 0.0 || aside.abs() > radius {
                return f32::MAX;
            }
            along - (radius * radius - aside * aside).sqrt()
        };
        along_ray(self.first).min(along_ray(self.last))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Polygon;

    const SENSOR: Sensor = Sensor { centre: Vec2::new(0.0, 200.0), radius: 10.0, heading: 270.0, walls: false };

    fn rectangle(x: (f32, f32), y: (f32, f32)) -> Figure {
        let centre = Vec2::new(x.0 + x.1, y.0 + y.1) * 0.5;
        Figure::Polygon(Polygon::rectangle(centre, Vec2::new(x.1 - x.0, y.1 - y.0)))
    }

    fn lookout(sensor: Sensor, figures: &[Figure]) -> (Readings, u32) {
        let mut obstacles = Obstacles::default();
        obstacles.arrange((0..).zip(figures.iter().copied()));
        let mut lookout = Lookout { obstacles: &obstacles, own: None, work: 0 };
        let [left, right] = sensor.sides(Sectors::default(), NOTHING, &mut lookout);
        let front = sensor.front(Sectors::default(), NOTHING, &mut lookout);
        assert!(sensor.least_reading(NOTHING, &mut lookout) <= left.min(front).min(right));
        (Readings { left, front, right }, lookout.work)
    }

    #[test]
    fn a_crowd_reads_as_its_nearest_members_do_alone_and_the_far_ones_cost_next_to_nothing() {
        let mut random = crate::math::Random::new(1);
        let mut figure = |index: usize| {
            let (at, size) = (Vec2::new(random.within(900.0), random.within(900.0)), 5.0 + random.within(4.0));
            match index % 3 {
                0 => Figure::Circle { centre: at, radius: size },
                1 => Figure::Capsule { from: at, to: at + Vec2::new(size, -9.0), radius: 2.0 },
                _ => rectangle((at.x, at.x + size), (at.y, at.y + 7.0)),
            }
        };
        let crowd: Vec<Figure> = (0..2000).map(&mut figure).collect();
        for step in 0..30u8 {
            let sensor =
                Sensor { centre: Vec2::new(f32::from(step) * 13.0, 200.0), heading: f32::from(step) * 41.0, ..SENSOR };
            let alone = crowd.iter().map(|figure| lookout(sensor, &[*figure]).0);
            let least = alone.reduce(|a, b| Readings {
                left: a.left.min(b.left),
                front: a.front.min(b.front),
                right: a.right.min(b.right),
            });
            let (read, work) = lookout(sensor, &crowd);
            assert!(Some(read) == least && work < 200 * 4 * SIDE_WORK, "{read:?} for {work}");
        }
    }

    #[track_caller]
    fn assert_reads(sensor: Sensor, obstacles: &[Figure], left_front_right: [f32; 3]) {
        let (read, _) = lookout(sensor, obstacles);
        for (actual, expected) in [read.left, read.front, read.right].into_iter().zip(left_front_right) {
            assert!((actual - expected).abs() < 0.005, "{read:?}");
        }
    }

    #[test]
    fn each_sector_reads_edge_to_edge() {
        let obstacles = [rectangle((30.0, 50.0), (190.0, 210.0)), rectangle((-10.0, 10.0), (130.0, 150.0))];
        assert_reads(SENSOR, &obstacles, [590.05, 40.0, 20.0]);
    }

    #[test]
    fn a_long_wall_shows_in_every_sector_that_it_crosses() {
        assert_reads(SENSOR, &[rectangle((30.0, 50.0), (-400.0, 900.0))], [590.05, 32.426, 20.0]);
    }

    #[test]
    fn what_lies_behind_is_ignored_and_an_overlap_reads_zero() {
        assert_reads(SENSOR, &[rectangle((-5.0, 5.0), (230.0, 240.0))], [590.05; 3]);
        assert_reads(SENSOR, &[rectangle((-5.0, 5.0), (190.0, 195.0))], [0.0, 0.0, 0.0]);
    }

    #[test]
    fn circles_count_and_walls_where_asked() {
        let circle = Figure::Circle { centre: Vec2::new(-50.0, 200.0), radius: 15.0 };
        assert_reads(SENSOR, &[circle], [25.0, 590.05, 590.05]);
        assert_reads(Sensor { walls: true, ..SENSOR }, &[], [182.0, 190.0, 182.0]);
    }
}
