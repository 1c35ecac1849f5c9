//! For tests: where a frame's text and buttons landed, and what a proofreader would mark there.

use macroquad::prelude::{Rect, Vec2, vec2};
use resvg::tiny_skia::{IntSize, Pixmap};

use super::canvas::Canvas;
use crate::art::Type;

#[derive(Default)]
pub struct Proof {
    /// In logical pixels. Lines that have been covered are left out, with their faults.
    lines: Vec<(String, Rect)>,
    pub buttons: Vec<Rect>,
    pub faults: Vec<(String, Rect)>,
}

impl Proof {
    pub(super) fn cover(&mut self, rect: Rect) {
        self.lines.retain(|(_, line)| !line.overlaps(&rect));
        self.faults.retain(|(_, line)| !line.overlaps(&rect));
    }
}

impl Canvas {
    /// `start` is the line's left end, at the middle of its capitals.
    pub(super) fn prove(&mut self, text: &str, start: Vec2, style: Type) {
        let (view, lettering) = (self.frame.viewport, &self.art.lettering);
        let size = style.size * view.scale;
        let is_tall = text.chars().any(|letter| letter >= '\u{2e80}');
        let ink = vec2(lettering.width(text, style) * view.scale, size * if is_tall { 0.9 } else { 0.7 });
        let corner = Vec2::from(view.origin) + start * view.scale - vec2(0.0, ink.y / 2.0);
        let rect = Rect::new(corner.x, corner.y, ink.x, ink.y);
        let [left, top, right, bottom] = view.clip;
        let screen = self.screen();
        let [left, top, right, bottom] = [left.max(0.0), top.max(0.0), right.min(screen.w), bottom.min(screen.h)];
        // What a list has scrolled wholly out of its window is not cut.
        if text.trim().is_empty() || (rect.y >= bottom && bottom < screen.h) {
            return;
        }
        let is_inside =
            rect.x > left - 0.5 && rect.y > top - 0.5 && rect.right() < right + 0.5 && rect.bottom() < bottom + 0.5;
        let overlaps =
            |(_, other): &&(String, Rect)| other.intersect(rect).is_some_and(|both| both.w.min(both.h) > 0.5);
        let faults = [
            (size < 10.99).then(|| format!("is {size:.1} pixels high")),
            (!is_inside).then(|| "is cut off by an edge".into()),
            text.chars().find(|&letter| !lettering.can_draw(letter)).map(|letter| format!("has no glyph for {letter}")),
            self.proof.lines.iter().find(overlaps).map(|(other, _)| format!("overlaps `{other}`")),
        ];
        self.proof.faults.extend(faults.into_iter().flatten().map(|fault| (format!("`{text}` {fault}"), rect)));
        self.proof.lines.push((text.into(), rect));
    }

    pub(super) fn prove_cut(&mut self, text: &str, room: Rect) {
        let view = self.frame.viewport;
        let middle = Vec2::from(view.origin) + room.center() * view.scale;
        self.proof.faults.push((format!("`{text}` is cut short"), Rect::new(middle.x, middle.y, 0.0, 0.0)));
    }

    pub fn bake_all(&mut self) {
        while self.art.work() {}
    }

    /// What has been drawn, as a PNG, with the scenery that needs no window.
    pub fn picture(&self) -> Vec<u8> {
        let (width, height) = (self.screen().w as usize, self.screen().h as usize);
        let mut image = crate::art::Image::painted(width, height, |_, _| crate::art::Tint::INK);
        crate::art::rasterise(&self.frame, &self.art.atlas, &mut image);
        let size = IntSize::from_wh(width as u32, height as u32).unwrap();
        Pixmap::from_vec(image.pixels.into_flattened(), size).unwrap().encode_png().unwrap()
    }
}
