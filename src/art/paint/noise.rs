//! Repeatable randomness for scenery: the same numbers always give the same picture.

/// A well-mixed hash of a lattice point.
#[inline(always)]
fn hash(x: i32, y: i32, seed: u32) -> u32 {
    let mut bits =
        (x as u32).wrapping_mul(0x8da6_b343) ^ (y as u32).wrapping_mul(0xd816_3841) ^ seed.wrapping_mul(0xcb1a_b31f);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x2c1b_3c6d);
    bits = (bits ^ (bits >> 12)).wrapping_mul(0x297a_2d39);
    bits ^ (bits >> 15)
}

/// A stream of random numbers that has nothing to do with the simulation's.
#[derive(Clone, Default)]
pub struct Dice {
    seed: u32,
    thrown: i32,
}

impl Dice {
    pub fn new(seed: u32) -> Self {
        Self { seed, thrown: 0 }
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        self.thrown = self.thrown.wrapping_add(1);
        low + (high - low) * (hash(self.thrown, 1, self.seed) >> 8) as f32 / (1 << 24) as f32
    }
}

/// A grid of random vectors that repeats in both directions. Points are given in shares of its width and height.
pub struct Lattice {
    columns: usize,
    rows: usize,
    /// Each part is between -1 and 1. A border of wrapped copies, one before and two after, spares lookups a remainder.
    vectors: Vec<[f32; 2]>,
}

/// The lattice's scattered point that is nearest to a place.
pub struct Nearest {
    /// Squared distances, in cells, to it and to the runner-up.
    pub squares: [f32; 2],
    /// Its random vector.
    pub vector: [f32; 2],
}

impl Lattice {
    const BORDER: usize = 3;

    pub fn new(columns: usize, rows: usize, seed: u32) -> Self {
        let points = (0..rows + Self::BORDER).flat_map(|y| (0..columns + Self::BORDER).map(move |x| (x, y)));
        let vectors = points.map(|(x, y)| {
            let bits = hash((x % columns) as i32, (y % rows) as i32, seed);
            [bits as i16, (bits >> 16) as i16].map(|part| f32::from(part) / 32768.0)
        });
        Self { columns, rows, vectors: vectors.collect() }
    }

    /// The index of the cell that holds a point, and the point's place in that cell.
    #[inline(always)]
    fn locate(&self, u: f32, v: f32) -> (usize, f32, f32) {
        // The offset keeps a warped point positive, so that a cast rounds down.
        let wrap = |share: f32| (share + 8.0) - (share + 8.0) as i32 as f32;
        let (x, y) = (wrap(u) * self.columns as f32, wrap(v) * self.rows as f32);
        let (column, row) = (x as i32, y as i32);
        let index = (row as usize + 1) * (self.columns + Self::BORDER) + column as usize + 1;
        (index, x - column as f32, y - row as f32)
    }

    /// Rolling gradient noise, from about -1 to 1.
    #[inline]
    pub fn rolling(&self, u: f32, v: f32) -> f32 {
        let (index, x, y) = self.locate(u, v);
        let below = index + self.columns + Self::BORDER;
        let slope = |index: usize, x: f32, y: f32| self.vectors[index][0] * x + self.vectors[index][1] * y;
        let ease = |t: f32| t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
        let mix = |a: f32, b: f32, share: f32| a + (b - a) * share;
        let top = mix(slope(index, x, y), slope(index + 1, x - 1.0, y), ease(x));
        let bottom = mix(slope(below, x, y - 1.0), slope(below + 1, x - 1.0, y - 1.0), ease(x));
        1.8 * mix(top, bottom, ease(y))
    }

    /// Cellular noise: every cell holds one point, and this finds the nearest.
    #[inline]
    pub fn nearest(&self, u: f32, v: f32) -> Nearest {
        let mut nearest = Nearest { squares: [f32::MAX; 2], vector: [0.0; 2] };
        self.each_neighbour(u, v, |square, vector| {
            if square < nearest.squares[0] {
                nearest = Nearest { squares: [square, nearest.squares[0]], vector };
            } else if square < nearest.squares[1] {
                nearest.squares[1] = square;
            }
        });
        nearest
    }

    /// Only the squared distance to it, which takes no branch to find.
    #[inline]
    pub fn least_square(&self, u: f32, v: f32) -> f32 {
        let mut least = f32::MAX;
        self.each_neighbour(u, v, |square, _| least = if square < least { square } else { least });
        least
    }

    /// Visits the squared distance and the vector of the point of each of the nine cells about a place.
    #[inline(always)]
    fn each_neighbour(&self, u: f32, v: f32, mut visit: impl FnMut(f32, [f32; 2])) {
        let (index, x, y) = self.locate(u, v);
        let stride = self.columns + Self::BORDER;
        for row in 0..3 {
            for (column, &vector) in self.vectors[index + row * stride - stride - 1..][..3].iter().enumerate() {
                let dx = column as f32 - 0.5 + 0.45 * vector[0] - x;
                let dy = row as f32 - 0.5 + 0.45 * vector[1] - y;
                visit(dx * dx + dy * dy, vector);
            }
        }
    }
}
