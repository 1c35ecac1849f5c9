//! The figures that a sensor can see, in a tree of boxes, so that sensing costs what is nearby and not what there is.

use super::{Figure, Vec2};

const MOST_IN_LEAF: usize = 4;
/// Covers rounding, so that a box is never passed over wrongly.
const SLACK: f32 = 1.0;

/// An upright box round one figure or several.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extent {
    low: Vec2,
    high: Vec2,
}

#[derive(Clone, Copy)]
struct Obstacle {
    id: u64,
    figure: u32,
    own: Extent,
    /// Round the branch that is split just before this obstacle.
    branch: Extent,
}

#[derive(Default)]
pub struct Obstacles {
    /// A branch is a run of these, and its two halves are its branches.
    tree: Vec<Obstacle>,
    figures: Vec<Figure>,
}

impl Extent {
    fn of(figure: &Figure) -> Self {
        let round = |point: Vec2, radius: f32| Self {
            low: point - Vec2::new(radius, radius),
            high: point + Vec2::new(radius, radius),
        };
        match *figure {
            Figure::Circle { centre, radius } => round(centre, radius),
            Figure::Capsule { from, to, radius } => round(from, radius).with(round(to, radius)),
            Figure::Polygon(ref polygon) => {
                polygon.corners().iter().map(|&corner| round(corner, 0.0)).reduce(Self::with).unwrap_or_default()
            }
        }
    }

    fn with(self, other: Self) -> Self {
        let (least, most) = (|a: f32, b: f32| if a < b { a } else { b }, |a: f32, b: f32| if a > b { a } else { b });
        let low = Vec2::new(least(self.low.x, other.low.x), least(self.low.y, other.low.y));
        Self { low, high: Vec2::new(most(self.high.x, other.high.x), most(self.high.y, other.high.y)) }
    }

    /// No more than its distance from a point.
    #[inline]
    fn gap_to(&self, point: Vec2) -> f32 {
        let most = |a: f32, b: f32| if a > b { a } else { b };
        let apart = |low: f32, high: f32, at: f32| most(most(low - at, at - high), 0.0);
        Vec2::new(apart(self.low.x, self.high.x, point.x), apart(self.low.y, self.high.y, point.y)).length() - SLACK
    }

    /// Whether all of it lies to the left of the line through `point` along the unit vector `way`.
    #[inline]
    pub fn is_left_of(&self, point: Vec2, way: Vec2) -> bool {
        let (middle, half) = ((self.low + self.high) * 0.5 - point, (self.high - self.low) * 0.5);
        way.cross(middle) + way.x.abs() * half.y + way.y.abs() * half.x < -SLACK
    }
}

impl Obstacles {
    pub fn reserve(&mut self, count: usize) {
        self.tree.reserve(count);
        self.figures.reserve(count);
    }

    /// Replaces them all. Their order makes no difference, even to the work of a search.
    pub fn arrange(&mut self, obstacles: impl IntoIterator<Item = (u64, Figure)>) {
        self.tree.clear();
        self.figures.clear();
        for (id, figure) in obstacles {
            let own = Extent::of(&figure);
            self.tree.push(Obstacle { id, figure: self.figures.len() as u32, own, branch: own });
            self.figures.push(figure);
        }
        split(&mut self.tree);
    }

    /// Visits the figures, nearest to `point` first or nearly so, until `visit` says to stop. It passes over each box, and
    /// all in it, that `matters` refuses. Both are given `state`, and `matters` the box's gap to `point` too.
    #[inline]
    pub fn search<S>(
        &self,
        point: Vec2,
        state: &mut S,
        matters: &impl Fn(&mut S, &Extent, f32) -> bool,
        visit: &impl Fn(&mut S, u64, &Figure) -> bool,
    ) {
        if let Some(root) = self.tree.get(self.tree.len() / 2) {
            self.search_in((&self.tree, root.branch.gap_to(point)), point, state, matters, visit);
        }
    }

    fn search_in<S>(
        &self,
        (branch, gap): (&[Obstacle], f32),
        point: Vec2,
        state: &mut S,
        matters: &impl Fn(&mut S, &Extent, f32) -> bool,
        visit: &impl Fn(&mut S, u64, &Figure) -> bool,
    ) -> bool {
        if branch.len() <= MOST_IN_LEAF {
            // All at once, so that no choice waits for a root to be taken.
            let gaps: [f32; MOST_IN_LEAF] =
                std::array::from_fn(|place| branch[place.min(branch.len() - 1)].own.gap_to(point));
            return branch.iter().zip(gaps).all(|(it, gap)| {
                !matters(state, &it.own, gap) || visit(state, it.id, &self.figures[it.figure as usize])
            });
        }
        let (first, second) = branch.split_at(branch.len() / 2);
        if !matters(state, &second[0].branch, gap) {
            return true;
        }
        let [first, second] = [first, second].map(|half| (half, half[half.len() / 2].branch.gap_to(point)));
        let (near, far) = if second.1 < first.1 { (second, first) } else { (first, second) };
        self.search_in(near, point, state, matters, visit) && self.search_in(far, point, state, matters, visit)
    }
}

fn split(branch: &mut [Obstacle]) {
    let Some(whole) = branch.iter().map(|obstacle| obstacle.own).reduce(Extent::with) else { return };
    let size = whole.high - whole.low;
    let along =
        |it: &Obstacle| if size.x > size.y { it.own.low.x + it.own.high.x } else { it.own.low.y + it.own.high.y };
    branch.sort_unstable_by(|a, b| along(a).total_cmp(&along(b)).then(a.id.cmp(&b.id)));
    let middle = branch.len() / 2;
    if branch.len() > MOST_IN_LEAF {
        let (first, second) = branch.split_at_mut(middle);
        split(first);
        split(second);
    }
    branch[middle].branch = whole;
}
