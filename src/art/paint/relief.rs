//! Land, water and cloud, painted from a height map: coloured by height, and lit from the upper left.
//!
//! A relief repeats without a seam, so that a backdrop can scroll it for ever.

use serde::Deserialize;

use super::noise::Lattice;
use crate::art::baking::slices::pause;
use crate::art::sprites::atlas::Picture;
use crate::art::{Image, Tint, bearing, one, toward, wave};
use crate::content::data::within;
use crate::math::Vec2;

/// The pixels surveyed or painted between pauses.
const SLICE: usize = 1024;
const RAMP_STEPS: usize = 1024;
/// How far a shadow's top falls for each unit it stretches.
const SUN_SLOPE: f32 = 0.0045;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Relief {
    /// Width and height in units.
    pub size: (f32, f32),
    /// The most pixels to a unit that it is worth.
    detail: f32,
    /// How many of the largest features fit across and down.
    cells: (usize, usize),
    octaves: u32,
    seed: u32,
    #[serde(default)]
    grain: Grain,
    /// How far features are bent, in cells.
    #[serde(default)]
    warp: f32,
    #[serde(default = "one")]
    contrast: f32,
    /// Added to every height. Heights run from about 0 to 1.
    #[serde(default)]
    lift: f32,
    /// How much higher the bottom edge is than the top.
    #[serde(default)]
    slope: f32,
    #[serde(default)]
    valley: Option<Valley>,
    #[serde(default)]
    vortex: Option<Vortex>,
    /// How many steps the land is cut into.
    #[serde(default)]
    terraces: f32,
    /// Heights below this are under flat water.
    #[serde(default)]
    pub level: f32,
    /// The strength of the light on slopes, and the darkness of cast shadows.
    #[serde(default)]
    shade: f32,
    #[serde(default)]
    shadow: f32,
    /// The colour at each height, rising.
    ramp: Vec<(f32, Tint)>,
}

#[derive(Deserialize, Default, Clone, Copy)]
enum Grain {
    #[default]
    Hills,
    Ridges,
    Puffs,
}

/// Lower ground down the middle, which keeps the busiest scenery at the sides.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Valley {
    depth: f32,
    width: f32,
    #[serde(default)]
    meander: f32,
}

/// Winds the relief around a hole in its middle.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Vortex {
    twist: f32,
    eye: f32,
    arms: f32,
}

/// A relief's heights, one to a pixel.
pub struct Heights {
    width: usize,
    height: usize,
    density: f32,
    values: Vec<f32>,
}

impl Heights {
    /// The height under a point of the field, before any scrolling.
    pub fn at(&self, point: Vec2) -> f32 {
        let column = (point.x * self.density + self.width as f32 / 2.0).rem_euclid(self.width as f32);
        let row = (point.y * self.density).rem_euclid(self.height as f32);
        self.wrapped(column as usize, row as usize)
    }

    pub fn wrapped(&self, column: usize, row: usize) -> f32 {
        let wrap = |index: usize, count: usize| if index < count { index } else { index - count };
        self.values[wrap(row, self.height) * self.width + wrap(column, self.width)]
    }
}

impl Relief {
    /// Refuses a number that is out of reason. Gives the work of baking it at its finest, as pixels.
    pub fn check(&self) -> Result<u64, String> {
        let (size, cells) = ([self.size.0, self.size.1], [self.cells.0, self.cells.1].map(|cells| cells as f32));
        within("`detail`", [self.detail], 0.1..=4.0)?;
        within("`size`", size, 16.0..=2048.0)?;
        within("`size` times `detail`", size.map(|side| side * self.detail), 0.0..=2048.0)?;
        within("`cells`", cells, 1.0..=64.0)?;
        within("`octaves`", [self.octaves as f32], 1.0..=8.0)?;
        within("`seed`", [self.seed as f32], 0.0..=1e6)?;
        within("`warp`", [self.warp], 0.0..=2.0)?;
        within(
            "`contrast`, `lift`, `slope`, `level` and `shadow`",
            [self.contrast, self.lift, self.slope, self.level, self.shadow],
            -10.0..=10.0,
        )?;
        within("`shade` and `terraces`", [self.shade, self.terraces], -1000.0..=1000.0)?;
        if let Some(Valley { depth, width, meander }) = self.valley {
            within("a valley's `width`", [width], 1.0..=10_000.0)?;
            within("its `depth` and `meander`", [depth, meander], -1000.0..=1000.0)?;
        }
        if let Some(Vortex { twist, eye, arms }) = self.vortex {
            within("a vortex's `eye`", [eye], 1.0..=10_000.0)?;
            within("its `twist` and `arms`", [twist, arms], -100.0..=100.0)?;
            within("its relief's width over its height", [size[0] / size[1]], 0.25..=4.0)?;
        }
        within("the number of colours in `ramp`", [self.ramp.len() as f32], 2.0..=256.0)?;
        if !self.ramp.is_sorted_by(|low, high| low.0 < high.0) {
            return Err("the heights of `ramp` must rise".into());
        }
        let lattice = ((self.cells.0 * self.cells.1) as u64) << (2 * self.octaves);
        Ok(lattice + (size[0] * size[1] * self.detail * self.detail) as u64 * u64::from(self.octaves) / 2)
    }

    pub async fn survey(&self, density: f32) -> Heights {
        let density = density.min(self.detail);
        let [width, height] = [self.size.0, self.size.1].map(|side| (side * density).round() as usize);
        Heights { density, ..self.survey_grid(width, height).await }
    }

    /// The most pixels across and down that it is worth.
    pub fn finest(&self) -> [usize; 2] {
        [self.size.0, self.size.1].map(|side| (side * self.detail) as usize)
    }

    /// How far its valley strays from the middle, for each unit of [`river`].
    pub fn meander(&self) -> f32 {
        self.valley.as_ref().map_or(0.0, |valley| valley.meander)
    }

    pub async fn survey_grid(&self, width: usize, height: usize) -> Heights {
        let lattice = |octave: u32, seed: u32| Lattice::new(self.cells.0 << octave, self.cells.1 << octave, seed);
        let octaves: Vec<_> = (0..self.octaves).map(|octave| lattice(octave, self.seed * 16 + octave)).collect();
        let bends = [lattice(1, !self.seed), lattice(1, !self.seed - 1)];
        let mut values = Vec::with_capacity(width * height);
        for row in 0..height {
            if row.is_multiple_of(SLICE.div_ceil(width)) {
                pause().await;
            }
            let v = row as f32 / height as f32;
            let river = river(v);
            values
                .extend((0..width).map(|column| self.height(column as f32 / width as f32, v, river, &octaves, &bends)));
        }
        Heights { width, height, density: width as f32 / self.size.0, values }
    }

    fn height(&self, mut u: f32, mut v: f32, river: f32, octaves: &[Lattice], bends: &[Lattice; 2]) -> f32 {
        let place = Vec2::new((u - 0.5) * self.size.0, (v - 0.5) * self.size.1);
        let mut height = 0.5 + self.lift + self.slope * (v - 0.5);
        if let Some(Valley { depth, width, meander }) = self.valley {
            height -= depth * (1.0 - smooth((place.x - river * meander).abs() / width));
        }
        if let Some(Vortex { twist, eye, arms }) = self.vortex {
            let radius = place.length();
            let wound = place.rotated(toward(twist * libm::logf(radius + 20.0).to_degrees()));
            (u, v) = (wound.x / self.size.0, wound.y / self.size.1);
            height += 0.15 * wave(arms * bearing(wound) / 360.0) - 0.7 * (1.0 - smooth(radius / eye / 2.0));
        }
        if self.warp > 0.0 {
            let bend = |lattice: &Lattice, cells: usize| lattice.rolling(u, v) * self.warp * 0.5 / cells as f32;
            (u, v) = (u + bend(&bends[0], self.cells.0), v + bend(&bends[1], self.cells.1));
        }
        let mut weight = 0.36 * self.contrast;
        for lattice in octaves {
            height += weight
                * match self.grain {
                    Grain::Hills => lattice.rolling(u, v),
                    Grain::Ridges => 0.6 - 2.0 * lattice.rolling(u, v).abs(),
                    Grain::Puffs => 0.45 - 2.0 * lattice.least_square(u, v),
                };
            weight *= 0.48;
        }
        if self.terraces > 0.0 {
            let steps = height * self.terraces;
            let stepped = (steps.floor() + smooth((steps - steps.floor() - 0.3) / 0.4)) / self.terraces;
            height = 0.8 * stepped + 0.2 * height;
        }
        height
    }

    pub async fn paint(&self, heights: &Heights) -> Picture {
        let ramp: Vec<Tint> = (0..=RAMP_STEPS).map(|step| self.colour(step as f32 / RAMP_STEPS as f32)).collect();
        let Heights { width, height, density, .. } = *heights;
        let surface = |column: usize, row: usize| heights.wrapped(column, row).max(self.level);
        // The top of the shadow over each column, carried down and to the right a row at a time.
        let mut shadows = vec![0.0_f32; width];
        let cast = |row: usize, shadows: &mut [f32]| {
            shadows.rotate_right(1);
            for (column, top) in shadows.iter_mut().enumerate() {
                *top = (*top - SUN_SLOPE / density).max(surface(column, row));
            }
        };
        // Shadows cross the seam, so they start from the rows above it.
        (height * 3 / 4..height).for_each(|row| cast(row, &mut shadows));
        let mut pixel = |column: usize, row: usize| {
            if column == 0 {
                cast(row, &mut shadows);
            }
            let here = surface(column, row);
            let below = if self.slope == 0.0 { row + 1 } else { (row + 1).min(height - 1) };
            let facing = (surface(column + 1, row) + surface(column, below) - 2.0 * here) * density * self.shade * 0.5;
            let sun = 1.0 + 0.55 * facing / (1.0 + facing.abs());
            let shadow = 1.0 - self.shadow * smooth((shadows[column] - here) * 25.0);
            ramp[(heights.wrapped(column, row).clamp(0.0, 1.0) * RAMP_STEPS as f32) as usize].lit(sun * shadow)
        };
        let mut pixels = Vec::with_capacity(width * height);
        for row in 0..height {
            if row.is_multiple_of((4 * SLICE).div_ceil(width)) {
                pause().await;
            }
            pixels.extend((0..width).map(|column| pixel(column, row).0));
        }
        Picture { image: Image { width, height, pixels }, centre: Vec2::ZERO, density }
    }

    pub fn colour(&self, height: f32) -> Tint {
        let above = self.ramp.partition_point(|&(stop, _)| stop < height).clamp(1, self.ramp.len() - 1);
        let [(low, from), (high, to)] = [self.ramp[above - 1], self.ramp[above]];
        from.mixed(to, (height - low) / (high - low))
    }
}

/// The course of a valley, at a share of its relief's length.
pub fn river(share: f32) -> f32 {
    wave(share * 2.0) * 0.7 + wave(share * 3.0 + 0.3) * 0.45
}

/// Eases from 0 to 1 as its argument does, and is flat outside.
pub fn smooth(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
