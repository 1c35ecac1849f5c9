//! The pages of baked pixels that every sprite is cut from.
//!
//! The small shapes are kept for good. Letters and rocks, which come in any size, go on pages that are reused when
//! they pile up. Each look has pages of its own, which go when it does. So the atlas cannot grow without bound.

use std::ops::Range;

use super::list::{Pose, Sprite};
use crate::art::Tint;
use crate::math::Vec2;

/// WebGL devices all take textures this large.
const LONGEST_SIDE: usize = 2048;
const LASTING_SIDE: usize = 1536;
const PASSING_SIDE: usize = 1024;
const PASSING_PAGES: usize = 3;

/// Rows of premultiplied pixels.
#[derive(Clone)]
pub struct Image {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<[u8; 4]>,
}

impl Image {
    /// A transparent image.
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, height, pixels: vec![[0; 4]; width * height] }
    }

    /// An image whose colour at each column and row is given by a function.
    pub fn painted(width: usize, height: usize, mut paint: impl FnMut(usize, usize) -> Tint) -> Self {
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            pixels.extend((0..width).map(|x| paint(x, y).0));
        }
        Self { width, height, pixels }
    }

    /// With a transparent pixel on each side.
    pub fn with_margin(&self) -> Self {
        let mut framed = Self::new(self.width + 2, self.height + 2);
        framed.paste(self, 1, 1);
        framed
    }

    pub fn without_margin(&self) -> Self {
        Self::painted(self.width - 2, self.height - 2, |x, y| Tint(self.pixels[(y + 1) * self.width + x + 1]))
    }

    /// At another size, by the nearest pixel.
    pub fn stretched(&self, width: usize, height: usize) -> Self {
        let nearest = |at: usize, of: usize, own: usize| (2 * at + 1) * own / (2 * of);
        Self::painted(width, height, |x, y| {
            Tint(self.pixels[nearest(y, height, self.height) * self.width + nearest(x, width, self.width)])
        })
    }

    /// Its average colour, over black.
    pub fn mean(&self) -> Tint {
        let mean = |channel: usize| {
            self.pixels.iter().map(|pixel| u64::from(pixel[channel])).sum::<u64>() / self.pixels.len() as u64
        };
        Tint([mean(0) as u8, mean(1) as u8, mean(2) as u8, u8::MAX])
    }

    /// Copies another image in, with its top left corner at a column and row.
    pub fn paste(&mut self, other: &Self, x: usize, y: usize) {
        for (row, pixels) in other.pixels.chunks_exact(other.width).enumerate() {
            self.pixels[(y + row) * self.width + x..][..other.width].copy_from_slice(pixels);
        }
    }
}

/// An image that knows where it lies in its drawing.
pub struct Picture {
    pub image: Image,
    /// The middle of the image, in the drawing's units.
    pub centre: Vec2,
    /// Pixels to a unit.
    pub density: f32,
}

/// A picture's place in the atlas.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub page: usize,
    /// Left, top, right and bottom on the page.
    pub texels: [u16; 4],
    /// The middle of the cell, in the drawing's units.
    pub centre: Vec2,
    /// Half its width and height, in the same units.
    pub half: Vec2,
}

impl Cell {
    /// The sprite that shows this cell with its drawing's origin at the pose.
    pub fn sprite(&self, pose: Pose, tint: Tint) -> Sprite {
        let centre = pose.apply(self.centre);
        let half = [self.half.x * pose.scale.x, self.half.y * pose.scale.y];
        Sprite { centre: [centre.x, centre.y], half, angle: pose.angle, texels: self.texels, tint }
    }

    /// The upright slice between two shares of the width, centred on the origin.
    pub fn slice(&self, from: f32, to: f32) -> Self {
        let [left, top, right, bottom] = self.texels;
        let column = |share: f32| left + (f32::from(right - left) * share).round() as u16;
        let half = Vec2::new(self.half.x * (to - from), self.half.y);
        Self { page: self.page, texels: [column(from), top, column(to), bottom], centre: Vec2::ZERO, half }
    }

    /// The cell without some texels at its sides and at its top and bottom, so that stretching it blurs no edge.
    pub fn inset(&self, across: u16, down: u16) -> Self {
        let [left, top, right, bottom] = self.texels;
        let keep = |margin: u16, size: u16| 1.0 - f32::from(2 * margin) / f32::from(size);
        let half = Vec2::new(self.half.x * keep(across, right - left), self.half.y * keep(down, bottom - top));
        Self { texels: [left + across, top + down, right - across, bottom - down], half, ..*self }
    }
}

/// One texture.
pub struct AtlasPage {
    pub image: Image,
    /// The rows that changed since a screen last took them.
    pub changed: Option<Range<usize>>,
    /// Changes whenever another image takes this one's place.
    pub edition: u32,
    /// Whether its pixels will never change, so that a screen which has copied them may drop them.
    pub is_final: bool,
}

/// Fills a series of pages, left to right in rows.
#[derive(Default)]
struct Shelves {
    pages: Vec<usize>,
    current: usize,
    x: usize,
    y: usize,
    row_height: usize,
}

impl Shelves {
    /// Finds the page, column and row for an image no larger than a page.
    fn place(&mut self, image: &Image, side: usize, pages: &mut Vec<AtlasPage>) -> (usize, usize, usize) {
        if self.x + image.width > side {
            (self.x, self.y, self.row_height) = (0, self.y + self.row_height, 0);
        }
        if self.y + image.height > side {
            (self.current, self.x, self.y, self.row_height) = (self.current + 1, 0, 0, 0);
        }
        if self.current == self.pages.len() {
            self.pages.push(pages.len());
            pages.push(AtlasPage { image: Image::new(side, side), changed: None, edition: 0, is_final: false });
        }
        let x = self.x;
        self.x += image.width;
        self.row_height = self.row_height.max(image.height);
        (self.pages[self.current], x, self.y)
    }
}

/// Every baked picture. Pictures bring their own transparent margin, which keeps neighbours from bleeding in.
#[derive(Default)]
pub struct Atlas {
    pub pages: Vec<AtlasPage>,
    lasting: Shelves,
    passing: Shelves,
    /// The pages that have been released.
    free: Vec<usize>,
    /// The page whose one row has the tone of each bullet colour.
    pub palette: usize,
}

impl Atlas {
    /// The longest side of a picture given to [`Self::lend`].
    pub const LENT_SIDE: usize = PASSING_SIDE;
    /// That of any other, less its margin.
    pub const LONGEST_PICTURE: usize = LONGEST_SIDE - 4;

    /// Stores a small picture for good.
    pub fn keep(&mut self, picture: &Picture) -> Cell {
        let place = self.lasting.place(&picture.image, LASTING_SIDE, &mut self.pages);
        self.paste(picture, place)
    }

    /// Call once nothing more is to be kept. It gives up the room that was not used.
    pub fn seal(&mut self) {
        let Shelves { pages, y, row_height, .. } = std::mem::take(&mut self.lasting);
        if let Some(image) = pages.last().map(|&last| &mut self.pages[last].image) {
            image.height = y + row_height;
            image.pixels = image.pixels[..image.width * image.height].to_vec();
        }
        pages.into_iter().for_each(|page| self.pages[page].is_final = true);
    }

    /// Takes in a finished page, until it is released.
    pub fn adopt(&mut self, image: Image) -> usize {
        let index = self.free.pop().unwrap_or(self.pages.len());
        let edition = self.pages.get(index).map_or(0, |before| before.edition + 1);
        let page = AtlasPage { image, changed: None, edition, is_final: true };
        if index == self.pages.len() {
            self.pages.push(page)
        } else {
            self.pages[index] = page
        }
        index
    }

    /// Frees an adopted page. Call it between frames.
    pub fn release(&mut self, index: usize) {
        let page = &mut self.pages[index];
        (page.image, page.edition) = (Image::new(1, 1), page.edition + 1);
        self.free.push(index);
    }

    /// Stores a picture until [`Self::reclaim`] next returns true.
    pub fn lend(&mut self, picture: &Picture) -> Cell {
        let place = self.passing.place(&picture.image, PASSING_SIDE, &mut self.pages);
        self.paste(picture, place)
    }

    /// Takes back every lent cell if they fill too many pages, and says whether it did. Call it between frames.
    pub fn reclaim(&mut self) -> bool {
        let crowded = self.passing.current >= PASSING_PAGES;
        if crowded {
            self.passing = Shelves { pages: std::mem::take(&mut self.passing.pages), ..Shelves::default() };
        }
        crowded
    }

    fn paste(&mut self, picture: &Picture, (index, x, y): (usize, usize, usize)) -> Cell {
        let (image, page) = (&picture.image, &mut self.pages[index]);
        page.image.paste(image, x, y);
        let before = page.changed.take().unwrap_or(y..y);
        page.changed = Some(before.start.min(y)..before.end.max(y + image.height));
        picture.cell(index, x, y)
    }
}

impl Picture {
    fn cell(&self, page: usize, x: usize, y: usize) -> Cell {
        let Image { width, height, .. } = self.image;
        let half = Vec2::new(width as f32, height as f32) * (0.5 / self.density);
        Cell { page, texels: [x, y, x + width, y + height].map(|edge| edge as u16), centre: self.centre, half }
    }
}

/// Adds pages that are just large enough for some pictures, and gives each picture's cell.
pub fn pack(mut pictures: Vec<Picture>, pages: &mut Vec<Image>) -> Vec<Cell> {
    if let [picture] = &pictures[..] {
        let cell = picture.cell(pages.len(), 0, 0);
        pages.extend(pictures.pop().map(|picture| picture.image));
        return vec![cell];
    }
    let area: usize = pictures.iter().map(|picture| picture.image.pixels.len()).sum();
    let widest = pictures.iter().map(|picture| picture.image.width).max().unwrap_or(0);
    let width = (area.isqrt() * 5 / 4).min(LONGEST_SIDE).max(widest);
    let mut tallest_first: Vec<_> = pictures.iter().enumerate().collect();
    tallest_first.sort_by_key(|(_, picture)| std::cmp::Reverse(picture.image.height));
    let (mut cells, mut x, mut y) = (Vec::new(), 0, 0);
    pages.push(Image::new(width, 0));
    for (index, picture) in tallest_first {
        let mut last = pages.len() - 1;
        if x + picture.image.width > width {
            (x, y) = (0, pages[last].height);
        }
        if y > 0 && y + picture.image.height > LONGEST_SIDE {
            pages.push(Image::new(width, 0));
            (last, x, y) = (last + 1, 0, 0);
        }
        let page = &mut pages[last];
        page.height = page.height.max(y + picture.image.height);
        page.pixels.resize(width * page.height, [0; 4]);
        page.paste(&picture.image, x, y);
        cells.push((index, picture.cell(last, x, y)));
        x += picture.image.width;
    }
    cells.sort_by_key(|(index, _)| *index);
    cells.into_iter().map(|(_, cell)| cell).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sealed_page_ends_at_its_last_picture() {
        let mut atlas = Atlas::default();
        let picture = Picture { image: Image::painted(600, 40, |_, _| Tint::WHITE), centre: Vec2::ZERO, density: 1.0 };
        let [.., last] = [(); 3].map(|()| atlas.keep(&picture));
        atlas.seal();
        let AtlasPage { image, is_final, .. } = &atlas.pages[last.page];
        assert_eq!((image.height, image.pixels.len(), *is_final), (last.texels[3].into(), 80 * LASTING_SIDE, true));
        assert_eq!(image.pixels[79 * LASTING_SIDE], Tint::WHITE.0);
    }

    #[test]
    fn lent_pages_are_reused() {
        let mut atlas = Atlas::default();
        let picture = Picture { image: Image::new(300, 200), centre: Vec2::ZERO, density: 1.0 };
        let kept = atlas.keep(&picture);
        for _ in 0..500 {
            atlas.reclaim();
            assert_ne!(atlas.lend(&picture).page, kept.page);
        }
        assert_eq!(atlas.pages.len(), 1 + PASSING_PAGES + 1);
    }
}
