//! The surface that every screen draws on. Calls gather sprites, later above earlier, and `finish` shows them.

use std::rc::Rc;

use macroquad::prelude::{Color, Rect, Vec2, vec2};

use super::depth::Depth;
use super::gpu::Gpu;
use super::layout::{Layout, tight_unit, unit};
use super::pacing::Pacing;
use super::theme::tint;
use crate::art::{Art, Cell, DrawList, Pose, SpareFont, Viewport};
use crate::content::Content;
use crate::math;
use crate::storage::profile::Quality;

/// The player's choices of how the game looks. None of them touches the rules.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Visuals {
    /// How far the backdrop is darkened, from 0 to 1.
    pub dim: f32,
    pub shake: bool,
    pub flashes: bool,
    pub color_blind: bool,
    /// Shows the ship's hitbox when it is not focused, too.
    pub always_hitbox: bool,
    pub radar: bool,
    /// Outlines every hit shape.
    pub hitboxes: bool,
    pub dialogue: bool,
    pub stats: bool,
    /// Of the scenery. With none it follows the time that frames take.
    pub quality: Option<Quality>,
}

impl Default for Visuals {
    fn default() -> Self {
        Self {
            dim: 0.0,
            shake: true,
            flashes: true,
            color_blind: false,
            always_hitbox: false,
            radar: false,
            hitboxes: false,
            dialogue: true,
            stats: false,
            quality: None,
        }
    }
}

/// Coordinates are logical pixels.
pub struct Canvas {
    pub(super) art: Art,
    pub(super) frame: DrawList,
    pub(super) visuals: Visuals,
    /// The clock of the interface's own animation, in ticks.
    pub(super) time: f64,
    /// The game whose title scene, logo and ships the menus show.
    pub(super) game: Option<Content>,
    pub(super) depth: Depth,
    screen: Rect,
    pacing: Pacing,
    /// Whether this frame has a cut-in in the spare room beside the field.
    pub is_spare_taken: bool,
    /// Made by the first `finish`, so that a canvas which is never shown needs no window.
    gpu: Option<Gpu>,
    #[cfg(test)]
    pub written: Vec<String>,
    #[cfg(test)]
    pub proof: super::proof::Proof,
    /// The density and palette that `art` was baked with.
    baked: (f32, bool),
    /// Whether it may hold a backdrop without its vista.
    is_flat: bool,
}

/// Pixels to a unit at which to bake for this window. Sprites are never shrunk much below half, where they would shimmer.
fn density(screen: Rect, pixel_ratio: f32) -> f32 {
    let shown = Layout::new(screen).field.h / math::field::HEIGHT * pixel_ratio;
    [1.5, 2.0, 3.0].into_iter().find(|density| shown <= density * 1.05).unwrap_or(4.0)
}

pub(super) fn point(at: Vec2) -> math::Vec2 {
    math::Vec2::new(at.x, at.y)
}

impl Canvas {
    pub fn new(screen: Rect, pixel_ratio: f32) -> Self {
        let baked = (density(screen, pixel_ratio), false);
        let art = Art::new(baked.0, baked.1);
        Self {
            art,
            frame: DrawList::default(),
            visuals: Visuals::default(),
            time: 0.0,
            game: None,
            depth: Depth::default(),
            screen,
            pacing: Pacing::default(),
            is_spare_taken: false,
            gpu: None,
            #[cfg(test)]
            written: Vec::new(),
            #[cfg(test)]
            proof: super::proof::Proof::new(screen),
            baked,
            is_flat: false,
        }
    }

    /// Starts a frame, at a time on any monotonic clock.
    pub fn begin(&mut self, visuals: &Visuals, seconds: f64, screen: Rect, pixel_ratio: f32) {
        self.depth.begin(visuals.quality, seconds - self.time / 60.0);
        (self.visuals, self.time, self.screen) = (*visuals, seconds * 60.0, screen);
        let wanted = (density(screen, pixel_ratio), visuals.color_blind);
        let is_flat = self.depth.quality == Quality::Low;
        if wanted != self.baked || (self.is_flat && !is_flat) {
            (self.art, self.baked) = (Art::new(wanted.0, wanted.1), wanted);
            self.gpu.iter_mut().for_each(Gpu::forget_pages);
        }
        // The governor may only be trying the lowest quality, and its way back must not cost a stall.
        self.is_flat = is_flat && !(visuals.quality.is_none() && self.depth.governor.is_trying());
        self.art.bake_vistas(!self.is_flat);
        self.art.lettering.pixel_ratio = pixel_ratio;
        self.art.bakes_ahead = true;
        self.art.tidy();
        self.frame.clear();
        self.is_spare_taken = false;
        #[cfg(test)]
        {
            self.proof = super::proof::Proof::new(screen);
        }
    }

    pub fn set_game(&mut self, game: &Content) {
        self.game = Some(game.clone());
    }

    pub fn set_spare_font(&mut self, font: &Rc<dyn SpareFont>) {
        self.art.lettering.set_spare(font);
    }

    /// Fills a rectangle that is meant to hide whatever is beneath it.
    pub fn cover(&mut self, rect: Rect, color: Color) {
        #[cfg(test)]
        self.proof.cover(rect);
        self.fill(rect, color);
    }

    /// Shows what was drawn since `begin`.
    pub fn finish(&mut self) {
        self.gpu.get_or_insert_with(Gpu::new).draw(&self.frame, &mut self.art.atlas, &mut self.depth);
    }

    /// Bakes art that is soon to be shown, for a little of a frame that `began` at some time. `now` gives seconds.
    pub fn bake_ahead(&mut self, began: f64, now: impl Fn() -> f64) {
        let start = now();
        let allowance = self.pacing.allowance(began..start, self.art.is_behind());
        // A frame that has baked already is not kept waiting.
        while !self.art.has_waited() && now() - start < allowance && self.art.work() {}
        self.pacing.end_frame(now());
    }

    /// For the rest of the frame, dims the backdrop at least this far, and shows or hides the hitboxes.
    pub fn inspect(&mut self, least_dim: f32, hitboxes: bool) {
        (self.visuals.dim, self.visuals.hitboxes) = (self.visuals.dim.max(least_dim), hitboxes);
    }

    pub fn show_dialogue(&mut self, is_shown: bool) {
        self.visuals.dialogue = is_shown;
    }

    pub fn screen(&self) -> Rect {
        self.screen
    }

    /// The size of the interface: 1 in a window of 1280 by 720.
    pub fn unit(&self) -> f32 {
        unit(self.screen)
    }

    pub(super) fn tight_unit(&self) -> f32 {
        tight_unit(self.screen)
    }

    /// Confines what follows to a rectangle, or frees it.
    pub fn clip(&mut self, rect: Option<Rect>) {
        self.frame.viewport.clip =
            rect.map_or(Viewport::WHOLE.clip, |rect| [rect.x, rect.y, rect.right(), rect.bottom()]);
    }

    /// Draws in other units, confined to a rectangle.
    pub(super) fn within(&mut self, rect: Rect, origin: Vec2, scale: f32, draw: impl FnOnce(&mut Self)) {
        let outer = self.frame.viewport;
        let [left, top, right, bottom] = outer.clip;
        let clip = [left.max(rect.x), top.max(rect.y), right.min(rect.right()), bottom.min(rect.bottom())];
        self.frame.viewport = Viewport { origin: origin.into(), scale, clip };
        draw(self);
        self.frame.viewport = outer;
    }

    pub fn fill(&mut self, rect: Rect, color: Color) {
        self.stretch(self.art.shapes.solid, rect, color);
    }

    /// Draws a border just inside a rectangle.
    pub fn outline(&mut self, rect: Rect, width: f32, color: Color) {
        let width = width.max(self.hairline());
        for y in [rect.y, rect.bottom() - width] {
            self.fill(Rect::new(rect.x, y, rect.w, width), color);
        }
        for x in [rect.x, rect.right() - width] {
            self.fill(Rect::new(x, rect.y + width, width, rect.h - 2.0 * width), color);
        }
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) {
        self.art.shapes.line(&mut self.frame, point(from), point(to), width, tint(color));
    }

    pub fn disc(&mut self, centre: Vec2, radius: f32, color: Color) {
        // The two discs are drawn with these radii.
        let (cell, drawn) = if radius < 12.0 { (self.art.marks.dot, 4.0) } else { (self.art.marks.disc, 32.0) };
        self.stamp(cell, centre, 0.0, radius / drawn, color);
    }

    pub fn ring(&mut self, centre: Vec2, radius: f32, width: f32, color: Color) {
        self.arc(centre, radius, [0.0, 360.0], width, color);
    }

    pub(super) fn arc(&mut self, centre: Vec2, radius: f32, degrees: [f32; 2], width: f32, color: Color) {
        self.art.shapes.arc(&mut self.frame, point(centre), radius, degrees, width, tint(color));
    }

    /// One device pixel, in the present units.
    pub(super) fn hairline(&self) -> f32 {
        1.0 / (self.frame.viewport.scale * self.art.lettering.pixel_ratio)
    }

    pub(super) fn stamp(&mut self, cell: Cell, at: Vec2, angle: f32, scale: f32, color: Color) {
        self.frame.draw(&cell, Pose::at(point(at)).turned(angle).scaled(scale), tint(color));
    }

    pub(super) fn stretch(&mut self, cell: Cell, rect: Rect, color: Color) {
        self.frame.cover(&cell, point(rect.center()), point(rect.size()), 0.0, tint(color));
    }

    /// Fills a rectangle with a colour that fades out toward one side.
    pub(super) fn wash(&mut self, rect: Rect, toward: Side, color: Color) {
        let (size, angle) = match toward {
            Side::Right => (rect.size(), 0.0),
            Side::Left => (rect.size(), 180.0),
            Side::Bottom => (vec2(rect.h, rect.w), 90.0),
            Side::Top => (vec2(rect.h, rect.w), 270.0),
        };
        self.frame.cover(&self.art.marks.fade.inset(2, 2), point(rect.center()), point(size), angle, tint(color));
    }

    /// Fills a rectangle with a colour that fades out to the left and to the right.
    pub(super) fn band(&mut self, rect: Rect, color: Color) {
        let half = Rect { w: rect.w / 2.0, ..rect };
        self.wash(half, Side::Left, color);
        self.wash(half.offset(vec2(half.w, 0.0)), Side::Right, color);
    }
}

#[derive(Clone, Copy)]
pub(super) enum Side {
    Left,
    Right,
    Top,
    Bottom,
}

#[cfg(test)]
impl Canvas {
    pub fn bake_all(&mut self) {
        while self.art.work() {}
    }

    /// What has been drawn, as a PNG, with the scenery that needs no window.
    pub fn picture(&self) -> Vec<u8> {
        let (width, height) = (self.screen().w as usize, self.screen().h as usize);
        let mut image = crate::art::Image::painted(width, height, |_, _| crate::art::Tint::INK);
        crate::art::rasterise(&self.frame, &self.art.atlas, &mut image);
        let size = resvg::tiny_skia::IntSize::from_wh(width as u32, height as u32).unwrap();
        resvg::tiny_skia::Pixmap::from_vec(image.pixels.into_flattened(), size).unwrap().encode_png().unwrap()
    }
}
