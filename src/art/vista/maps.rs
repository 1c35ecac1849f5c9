//! The textures of a vista. Their sides are powers of two, since WebGL 1 repeats no others.

use crate::art::baking::slices::{finish, pause};
use crate::art::baking::source::{Cutout, Grain};
use crate::art::baking::studio::Studio;
use crate::art::paint::relief::Relief;
use crate::art::{Image, Tint};

const LONGEST_MAP: usize = 1024;
const PICTURE_SIDE: usize = 256;
const RAMP_STEPS: usize = 256;
/// The steepest slope that a map can hold, over its mean one.
const STEEPEST: f32 = 7.0;
/// The rows encoded between pauses.
const SLICE: usize = 8;

/// A relief's width and height in texels.
pub fn texels(relief: &Relief) -> [usize; 2] {
    relief.finest().map(|side| side.next_power_of_two().clamp(16, LONGEST_MAP))
}

/// Slopes across and along in red and green, and the height in blue and alpha. Also gives the slope of a full channel.
pub async fn height_map(relief: &Relief) -> (Image, f32) {
    let [width, height] = texels(relief);
    let heights = relief.survey_grid(width, height).await;
    let (across, along) = (width as f32 / relief.size.0 / 2.0, height as f32 / relief.size.1 / 2.0);
    let at = |x: usize, y: usize| heights.wrapped(x % width, y % height).clamp(relief.level.clamp(0.0, 1.0), 1.0);
    let slope = |x: usize, y: usize| {
        [(at(x + 1, y) - at(x + width - 1, y)) * across, (at(x, y + 1) - at(x, y + height - 1)) * along]
    };
    // A sample of a few thousand is enough for the mean.
    let sample = (0..4096).map(|place| slope(place * 37, place * height / 4096));
    let steepest = (STEEPEST * sample.map(|[x, y]| x.abs().max(y.abs())).sum::<f32>() / 4096.0).max(1e-6);
    let mut pixels = Vec::with_capacity(width * height);
    for y in 0..height {
        if y.is_multiple_of(SLICE) {
            pause().await;
        }
        pixels.extend((0..width).map(|x| {
            let ([red, green], fine) =
                (slope(x, y).map(|slope| (128.0 + 127.0 * slope / steepest) as u8), at(x, y) * 255.0);
            [red, green, fine as u8, (fine.fract() * 255.0) as u8]
        }));
    }
    (Image { width, height, pixels }, steepest)
}

/// The colour of each height.
pub fn ramp(relief: &Relief) -> Image {
    Image::painted(RAMP_STEPS, 1, |step, _| relief.colour(step as f32 / (RAMP_STEPS - 1) as f32))
}

/// A picture in the middle of a square that it nearly fills, or at its foot if it `stands`.
pub fn square(cutout: &Cutout, stands: bool, density: f32, studio: &mut Studio) -> Result<Image, String> {
    let room = PICTURE_SIDE - 4;
    // At the usual density and above it is as fine as the square.
    let grain = Grain {
        density: density.min(1.0),
        scale: room as f32 / cutout.size.x.max(cutout.size.y),
        among: 1,
        smooth: true,
    };
    let image = finish(cutout.bake(studio, grain))?.image;
    let longest = image.width.max(image.height);
    let fitted = |side: usize| (side * room / longest).max(1);
    let fits = (room..=PICTURE_SIDE).contains(&longest);
    let image = if fits { image } else { image.stretched(fitted(image.width), fitted(image.height)) };
    let mut square = Image::painted(PICTURE_SIDE, PICTURE_SIDE, |_, _| Tint([0; 4]));
    let spare = PICTURE_SIDE - image.height;
    square.paste(&image, (PICTURE_SIDE - image.width) / 2, if stands { spare } else { spare / 2 });
    Ok(square)
}
