//! A cube of noise that repeats every way, and that heaps up as cumulus does. WebGL 1 has no solid textures, so its
//! slices lie side by side on a flat one.

use crate::art::baking::slices::pause;
use crate::art::{Dice, Image};

/// The texels along a slice, and the number of slices. vapour.glsl counts on these.
const SIDE: usize = 64;
const SLICES_ACROSS: usize = 8;
/// For each size of bubble, how many lie along the cube, and their share of the whole.
const SIZES: [(usize, f32); 3] = [(4, 0.58), (8, 0.28), (16, 0.14)];

/// A texel has its own slice in red and the next above in green, so that one look gives both.
pub async fn billows() -> Image {
    let mut cube = vec![0.0; SIDE * SIDE * SIDE];
    for (count, share) in SIZES {
        let squares = squares_to_bubbles(count).await;
        cube.iter_mut().zip(squares).for_each(|(sum, square)| *sum += share * (1.0 - square).max(0.0));
    }
    let width = SIDE * SLICES_ACROSS;
    let mut pixels = Vec::with_capacity(width * width);
    for row in 0..width {
        if row.is_multiple_of(SIDE) {
            pause().await;
        }
        pixels.extend((0..width).map(|column| {
            let slice = row / SIDE * SLICES_ACROSS + column / SIDE;
            // The last texel of a slice is its first again, so that none is blended with its neighbour.
            let [x, z] = [column, row].map(|along| along % SIDE % (SIDE - 1));
            let [own, above] = [slice, (slice + 1) % SIDE].map(|y| (255.0 * cube[(y * SIDE + z) * SIDE + x]) as u8);
            [own, above, 0, u8::MAX]
        }));
    }
    Image { width, height: width, pixels }
}

/// For each point of the cube, the squared distance in cells to the nearest bubble. Each of `count`³ cells holds one.
async fn squares_to_bubbles(count: usize) -> Vec<f32> {
    let (mut squares, mut dice) = (vec![1.0_f32; SIDE * SIDE * SIDE], Dice::new(count as u32));
    let cells = count.pow(3);
    for cell in 0..cells {
        if cell.is_multiple_of(cells / 16) {
            pause().await;
        }
        let axes = [(cell % count, SIDE - 1), (cell / count % count, SIDE), (cell / count / count, SIDE - 1)];
        // Along each axis, the points within a cell of the bubble, and their squared distances.
        let [xs, ys, zs] = axes.map(|(place, points)| {
            let (centre, pace) = ((place + count) as f32 + dice.between(0.0, 1.0), count as f32 / points as f32);
            let near = ((centre - 1.0) / pace) as usize + 1..=((centre + 1.0) / pace) as usize;
            Vec::from_iter(near.map(|point| (point % points, (point as f32 * pace - centre).powi(2))))
        });
        for (y, up) in ys {
            for &(z, along) in &zs {
                let row = &mut squares[(y * SIDE + z) * SIDE..][..SIDE];
                xs.iter().for_each(|&(x, across)| row[x] = row[x].min(up + along + across));
            }
        }
    }
    squares
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::art::baking::slices::finish;

    #[test]
    fn the_cube_has_no_seam_and_is_far_from_flat() {
        let image = finish(billows());
        let at = |x: usize, y: usize, z: usize| {
            image.pixels[(y / SLICES_ACROSS * SIDE + z) * image.width + y % SLICES_ACROSS * SIDE + x]
        };
        for (a, b) in (0..SIDE).flat_map(|a| (0..SIDE).map(move |b| (a, b))) {
            assert_eq!([at(0, a, b), at(b, a, 0)], [at(SIDE - 1, a, b), at(b, a, SIDE - 1)]);
            assert_eq!(at(a, SIDE - 1, b)[1], at(a, 0, b)[0]);
        }
        let steepest = image.pixels.iter().map(|texel| texel[0].abs_diff(texel[1])).max();
        let levels = || image.pixels.iter().map(|texel| texel[0]);
        assert!(steepest < Some(60) && levels().min() < Some(90) && levels().max() > Some(230));
    }
}
