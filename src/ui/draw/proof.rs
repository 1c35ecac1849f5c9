//! For tests: where a frame's text and buttons landed, and what a proofreader would mark there.

use macroquad::prelude::{Rect, Vec2, vec2};

use crate::art::{Lettering, Type, Viewport};

pub struct Proof {
    screen: Rect,
    /// In logical pixels. Lines that have been covered are left out, with their faults.
    lines: Vec<(String, Rect)>,
    pub buttons: Vec<Rect>,
    pub faults: Vec<(String, Rect)>,
}

impl Proof {
    pub(super) fn new(screen: Rect) -> Self {
        Self { screen, lines: Vec::new(), buttons: Vec::new(), faults: Vec::new() }
    }

    pub(super) fn cover(&mut self, rect: Rect) {
        self.lines.retain(|(_, line)| !line.overlaps(&rect));
        self.faults.retain(|(_, line)| !line.overlaps(&rect));
    }

    /// `start` is the line's left end, at the middle of its capitals.
    pub(super) fn line(&mut self, text: &str, start: Vec2, style: Type, lettering: &Lettering, view: Viewport) {
        let size = style.size * view.scale;
        let is_tall = text.chars().any(|letter| letter >= '\u{2e80}');
        let ink = vec2(lettering.width(text, style) * view.scale, size * if is_tall { 0.9 } else { 0.7 });
        let corner = Vec2::from(view.origin) + start * view.scale - vec2(0.0, ink.y / 2.0);
        let rect = Rect::new(corner.x, corner.y, ink.x, ink.y);
        let [left, top, right, bottom] = view.clip;
        let screen = self.screen;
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
            self.lines.iter().find(overlaps).map(|(other, _)| format!("overlaps `{other}`")),
        ];
        self.faults.extend(faults.into_iter().flatten().map(|fault| (format!("`{text}` {fault}"), rect)));
        self.lines.push((text.into(), rect));
    }

    pub(super) fn cut(&mut self, text: &str, room: Rect, view: Viewport) {
        let middle = Vec2::from(view.origin) + room.center() * view.scale;
        self.faults.push((format!("`{text}` is cut short"), Rect::new(middle.x, middle.y, 0.0, 0.0)));
    }
}
