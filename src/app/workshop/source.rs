//! Text to read beside the field, where there is no editor: a file with one place marked, scrolled to keep it in view.

use macroquad::color::Color;
use macroquad::math::{Rect, vec2};

use crate::app::draw::{Align, Canvas, Size, theme};
use crate::app::geometry::{cut_left, cut_top, inset};

/// In units of the interface.
const LINE: f32 = 19.0;
const TITLE: f32 = 34.0;
const GUTTER: f32 = 34.0;
const INDENT: f32 = 4.0;
const LINES_PER_NOTCH: isize = 3;
/// More of a line than any pane is wide enough for.
const MOST_SHOWN_BYTES: usize = 300;
const LINES_ABOVE_MARK: usize = 6;

#[derive(Default)]
pub struct SourcePane {
    /// The first line in view, from 0.
    top: usize,
}

impl SourcePane {
    pub fn scroll(&mut self, notches: i32, lines: usize) {
        let last = lines.saturating_sub(1);
        self.top = self.top.saturating_add_signed(notches as isize * LINES_PER_NOTCH).min(last);
    }

    /// `line` counts from 1.
    pub fn reveal(&mut self, line: usize, rect: Rect, unit: f32) {
        let in_view = (rect.h / unit - TITLE) / LINE;
        if line <= self.top || line + LINES_ABOVE_MARK > self.top + in_view as usize {
            self.top = line.saturating_sub(1 + LINES_ABOVE_MARK);
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, rect: Rect, title: &str, text: &str, marked: Option<(usize, Color)>) {
        let unit = canvas.unit();
        canvas.panel(rect);
        let mut room = inset(rect, 10.0 * unit, 2.0 * unit);
        canvas.text_fitted(title, cut_top(&mut room, TITLE * unit), Size::Small, Align::Left, theme::TEXT);
        canvas.clip(Some(room));
        let top = self.top.min(text.lines().count().saturating_sub(1));
        for (number, line) in (1..).zip(text.lines()).skip(top).take((room.h / (LINE * unit)) as usize) {
            let mut row = cut_top(&mut room, LINE * unit);
            let mark = marked.filter(|&(marked, _)| marked == number).map(|(_, color)| color);
            if let Some(color) = mark {
                canvas.fill(row, theme::faded(color, 0.22));
            }
            let gutter = inset(cut_left(&mut row, GUTTER * unit), 4.0 * unit, 0.0);
            let faint = theme::faded(theme::MUTED, 0.6);
            canvas.text_fitted(&number.to_string(), gutter, Size::Small, Align::Right, mark.unwrap_or(faint));
            draw_line(canvas, &line[..line.floor_char_boundary(MOST_SHOWN_BYTES)], row);
        }
        canvas.clip(None);
    }
}

fn draw_line(canvas: &mut Canvas, line: &str, row: Rect) {
    let indent = line.len() - line.trim_start().len();
    let mut at = vec2(row.x + (4.0 + INDENT * indent as f32) * canvas.unit(), row.center().y);
    for (piece, color) in pieces(line.trim()) {
        canvas.text(piece, at, Size::Small, Align::Left, color);
        at.x += canvas.text_width(piece, Size::Small);
    }
}

/// A line of RON in runs of one colour.
fn pieces(mut rest: &str) -> impl Iterator<Item = (&str, Color)> {
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let word = rest.find(|letter: char| !letter.is_alphanumeric() && !"_.".contains(letter)).unwrap_or(rest.len());
        let (length, color) = match first {
            '/' if rest.starts_with("//") => (rest.len(), theme::faded(theme::MUTED, 0.8)),
            '"' => (rest[1..].find('"').map_or(rest.len(), |end| end + 2), theme::GOOD),
            'A'..='Z' => (word, theme::ACCENT),
            '0'..='9' => (word, theme::GOLD),
            _ if word > 0 => (word, theme::TEXT),
            _ => (first.len_utf8(), theme::MUTED),
        };
        let piece;
        (piece, rest) = rest.split_at(length);
        Some((piece, color))
    })
}
