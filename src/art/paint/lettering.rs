//! Text, in two faces: PT Sans for reading, and the game's own slanted capitals for titles and figures.
//!
//! Each letter is baked at the very size it is shown, the first time it is needed. One that PT Sans lacks comes from a
//! [`SpareFont`].

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::LazyLock;

use resvg::tiny_skia::{FillRule, LineCap, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};
use ttf_parser::{Face as Font, GlyphId, OutlineBuilder};
use unicode_normalization::UnicodeNormalization;

use super::drawing::image_of;
use crate::art::sprites::atlas::Picture;
use crate::art::{Atlas, Cell, DrawList, Pose, Tint};
use crate::math::Vec2;

/// The height of a capital in either face, as a share of the size.
const CAPITAL: f32 = 0.7;
/// The display face's grid: the height between the middles of its strokes, its pen, and the gap between letters.
const GRID: f32 = 10.0;
const PEN: f32 = 1.75;
const GAP: f32 = 1.5;
const SPACE: f32 = 4.5;
const SLANT: f32 = 0.18;
/// Larger letters are scaled up from this many pixels.
const LARGEST: f32 = 256.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Face {
    Reading,
    /// Capitals only. A text with a character that it lacks is set in the reading face.
    Display,
}

/// How a text is set.
#[derive(Clone, Copy, Debug)]
pub struct Type {
    pub face: Face,
    /// The em, in the frame's units.
    pub size: f32,
    /// Extra room between letters, in ems.
    pub tracking: f32,
}

impl Type {
    pub const fn reading(size: f32) -> Self {
        Self { face: Face::Reading, size, tracking: 0.0 }
    }

    pub const fn display(size: f32) -> Self {
        Self { face: Face::Display, size, tracking: 0.0 }
    }

    pub const fn tracked(self, tracking: f32) -> Self {
        Self { tracking, ..self }
    }
}

static FONT: LazyLock<Font<'static>> =
    LazyLock::new(|| Font::parse(lb_fonts::PT_SANS_BOLD, 0).expect("the embedded font is valid"));

/// The machine's own letters.
pub trait SpareFont {
    /// A letter's width in ems, if it has that letter.
    fn advance(&self, letter: char) -> Option<f32>;
    /// As [`bake_glyph`] gives it.
    fn bake(&self, letter: char, pixels: f32) -> Option<Picture>;
}

fn glyph(letter: char) -> Option<GlyphId> {
    FONT.glyph_index(if letter.is_whitespace() { ' ' } else { letter })
}

/// Whether a letter needs no spare font.
pub fn has_letter(letter: char) -> bool {
    glyph(letter).is_some()
}

pub struct Lettering {
    spare: Option<Rc<dyn SpareFont>>,
    strokes: BTreeMap<char, Vec<Vec<(f32, f32)>>>,
    /// By face, character and size in pixels. A space has no cell.
    baked: BTreeMap<(Face, char, u16), Option<Cell>>,
    /// Device pixels to a unit of the target.
    pub pixel_ratio: f32,
}

impl Lettering {
    pub fn new(strokes: BTreeMap<char, Vec<Vec<(f32, f32)>>>) -> Self {
        Self { spare: None, strokes, baked: BTreeMap::new(), pixel_ratio: 1.0 }
    }

    pub fn set_spare(&mut self, spare: &Rc<dyn SpareFont>) {
        if !self.spare.as_ref().is_some_and(|before| Rc::ptr_eq(before, spare)) {
            self.spare = Some(spare.clone());
            self.baked.retain(|&(_, letter, _), _| has_letter(letter));
        }
    }

    #[cfg(all(test, feature = "gui"))]
    pub fn can_draw(&self, letter: char) -> bool {
        has_letter(letter) || self.spare_for(letter).is_some()
    }

    /// Forgets the baked letters, after the atlas has taken their cells back.
    pub fn forget(&mut self) {
        self.baked.clear();
    }

    pub fn width(&self, text: &str, style: Type) -> f32 {
        let face = self.face_for(text, style.face);
        let ems: f32 = text.nfc().map(|letter| self.advance(face, letter) + style.tracking).sum();
        (ems - style.tracking).max(0.0) * style.size
    }

    /// Draws one line, with its left end and the middle of its capitals at a point.
    pub fn draw(&mut self, list: &mut DrawList, atlas: &mut Atlas, text: &str, at: Vec2, style: Type, tint: Tint) {
        let face = self.face_for(text, style.face);
        let density = list.viewport.scale * self.pixel_ratio;
        let wanted = (style.size * density).round().max(1.0);
        let pixels = wanted.min(LARGEST);
        // On whole pixels a letter shows exactly as it was baked.
        let origin = list.viewport.origin.map(|edge| edge * self.pixel_ratio);
        let snap = |value: f32, axis: usize| ((value * density + origin[axis]).round() - origin[axis]) / density;
        let baseline = snap(at.y + style.size * CAPITAL / 2.0, 1);
        let mut x = at.x;
        for letter in text.nfc() {
            let key = (face, letter, pixels as u16);
            let cell = self.baked.get(&key).copied().unwrap_or_else(|| {
                let cell = self.bake(face, letter, pixels).map(|picture| atlas.lend(&picture));
                self.baked.insert(key, cell);
                cell
            });
            if let Some(cell) = cell {
                list.draw(&cell, Pose::at(Vec2::new(snap(x, 0), baseline)).scaled(wanted / pixels / density), tint);
            }
            x += (self.advance(face, letter) + style.tracking) * style.size;
        }
    }

    fn face_for(&self, text: &str, wish: Face) -> Face {
        let drawn = |letter: char| letter == ' ' || self.strokes.contains_key(&letter.to_ascii_uppercase());
        if wish == Face::Display && text.chars().all(drawn) { Face::Display } else { Face::Reading }
    }

    /// The spare font, if that is where a letter comes from.
    fn spare_for(&self, letter: char) -> Option<&dyn SpareFont> {
        self.spare.as_deref().filter(|spare| !has_letter(letter) && spare.advance(letter).is_some())
    }

    /// A letter's width in ems.
    fn advance(&self, face: Face, letter: char) -> f32 {
        match face {
            Face::Reading => {
                let ems =
                    |glyph| f32::from(FONT.glyph_hor_advance(glyph).unwrap_or(0)) / f32::from(FONT.units_per_em());
                let spare = || self.spare.as_ref()?.advance(letter);
                glyph(letter).map(ems).or_else(spare).unwrap_or_else(|| ems(GlyphId::default()))
            }
            Face::Display => {
                let widest =
                    |strokes: &Vec<Vec<(f32, f32)>>| strokes.iter().flatten().map(|point| point.0).fold(0.0, f32::max);
                let width =
                    self.strokes.get(&letter.to_ascii_uppercase()).map_or(SPACE, |strokes| widest(strokes) + PEN + GAP);
                width * CAPITAL / (GRID + PEN)
            }
        }
    }

    fn bake(&self, face: Face, letter: char, pixels: f32) -> Option<Picture> {
        let capital = (pixels * CAPITAL).round();
        match (face, self.spare_for(letter)) {
            (Face::Reading, Some(spare)) => spare.bake(letter, pixels),
            (Face::Reading, None) => bake_glyph(&FONT, glyph(letter).unwrap_or_default(), pixels),
            // Slanted strokes overshoot, to be cut off level with the capitals.
            (Face::Display, _) => {
                fill(&self.stroke(letter, capital)?, |y| letter == ',' || (-capital as i32..0).contains(&y))
            }
        }
    }

    fn stroke(&self, letter: char, capital: f32) -> Option<Path> {
        let mut path = PathBuilder::new();
        for points in self.strokes.get(&letter.to_ascii_uppercase())? {
            let (first, rest) = points.split_first()?;
            path.move_to(first.0, first.1);
            rest.iter().for_each(|&(x, y)| path.line_to(x, y));
            if rest.last() == Some(first) {
                path.close();
            }
        }
        let scale = capital / (GRID + PEN);
        let pen = Stroke { width: PEN, line_cap: LineCap::Square, ..Stroke::default() };
        let place =
            Transform::from_skew(-SLANT, 0.0).pre_scale(scale, scale).pre_translate(PEN / 2.0, -GRID - PEN / 2.0);
        path.finish()?.stroke(&pen, scale)?.transform(place)
    }
}

/// A letter in white, placed in pixels from the left end of its baseline.
pub fn bake_glyph(font: &Font<'_>, glyph: GlyphId, pixels: f32) -> Option<Picture> {
    let mut outline = Outline(PathBuilder::new());
    font.outline_glyph(glyph, &mut outline)?;
    let scale = pixels / f32::from(font.units_per_em());
    fill(&outline.0.finish()?.transform(Transform::from_scale(scale, -scale))?, |_| true)
}

fn fill(path: &Path, keeps_row: impl Fn(i32) -> bool) -> Option<Picture> {
    // An installed font may have a glyph of any size, and the atlas's pages do not.
    let bounds =
        path.bounds().round_out()?.make_outset(1, 1).filter(|it| it.width().max(it.height()) <= 2 * LARGEST as u32)?;
    let mut pixmap = Pixmap::new(bounds.width(), bounds.height())?;
    let mut paint = Paint::default();
    paint.set_color_rgba8(255, 255, 255, 255);
    let shift = Transform::from_translate(-bounds.x() as f32, -bounds.y() as f32);
    pixmap.fill_path(path, &paint, FillRule::Winding, shift, None);
    let mut image = image_of(&pixmap);
    let rows = image.pixels.chunks_exact_mut(image.width).zip(bounds.y()..);
    rows.filter(|&(_, y)| !keeps_row(y)).for_each(|(row, _)| row.fill([0; 4]));
    let centre = Vec2::new((bounds.left() + bounds.right()) as f32, (bounds.top() + bounds.bottom()) as f32) * 0.5;
    Some(Picture { image, centre, density: 1.0 })
}

/// Collects a glyph's outline as a path.
struct Outline(PathBuilder);

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
