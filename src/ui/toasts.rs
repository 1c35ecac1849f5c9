//! Messages that show at the top of the window for a while, without stopping the game.

use std::collections::VecDeque;

use macroquad::math::Rect;
use unicode_width::UnicodeWidthStr;

use super::draw::{Align, Canvas, Size, theme};
use super::geometry::inset;

const MOST_SHOWN: usize = 3;
const MOST_WAITING: usize = 12;
const LONGEST_TEXT: usize = 400;
/// A message stays for this many seconds, and more for each character.
const SHORTEST_STAY: f64 = 3.0;
const READING_TIME: f64 = 0.05;
const FADE: f64 = 0.3;
/// A stall must not use up a message before it has been seen.
const LONGEST_FRAME: f64 = 0.1;

struct Toast {
    text: String,
    seconds_left: f64,
}

#[derive(Default)]
pub struct Toasts(VecDeque<Toast>);

impl Toasts {
    pub fn show(&mut self, mut text: String) {
        if let Some((cut, _)) = text.char_indices().nth(LONGEST_TEXT) {
            text.replace_range(cut.., "...");
        }
        if self.0.len() < MOST_WAITING && self.0.iter().all(|toast| toast.text != text) {
            self.0.push_back(Toast { seconds_left: SHORTEST_STAY + READING_TIME * text.width() as f64, text });
        }
    }

    pub fn pass(&mut self, seconds: f64) {
        self.0.iter_mut().take(MOST_SHOWN).for_each(|toast| toast.seconds_left -= seconds.min(LONGEST_FRAME));
        self.0.retain(|toast| toast.seconds_left > 0.0);
    }

    pub fn shown(&self) -> impl Iterator<Item = &str> {
        self.0.iter().take(MOST_SHOWN).map(|toast| toast.text.as_str())
    }

    /// Draws them at the top right, which on a wide screen is clear of the field.
    pub fn draw(&self, canvas: &mut Canvas) {
        let (screen, unit) = (canvas.screen(), canvas.unit());
        let (margin, padding) = (10.0 * unit, 12.0 * unit);
        let width = if screen.w > screen.h { 310.0 * unit } else { screen.w - 2.0 * margin };
        let mut top = margin;
        for toast in self.0.iter().take(MOST_SHOWN) {
            let alpha = (toast.seconds_left / FADE).min(1.0) as f32;
            let height = canvas.paragraph_height(&toast.text, width - 2.0 * padding, Size::Small) + 2.0 * padding;
            let card = Rect::new(screen.right() - margin - width, top, width, height);
            canvas.cover(card, theme::faded(theme::INK, 0.92 * alpha));
            canvas.fill(Rect { w: 3.0 * unit, ..card }, theme::faded(theme::GOLD, alpha));
            let ink = theme::faded(theme::TEXT, alpha);
            canvas.paragraph(&toast.text, inset(card, padding, padding), Size::Small, Align::Left, ink);
            top = card.bottom() + margin / 2.0;
        }
    }
}
