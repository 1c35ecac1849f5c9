//! Lines and paragraphs of text, in the interface's five sizes.

use macroquad::prelude::{Color, Rect, Vec2, vec2};
use unicode_linebreak::linebreaks;

use super::canvas::{Canvas, point};
use super::layout::LEAST_UNIT;
use super::theme::{self, tint};
use crate::art::Type;

const LEADING: f32 = 1.35;
/// For a label that has to take several lines.
const TIGHT_LEADING: f32 = 1.15;
/// A line that does not fit shrinks to this share of its size before it is broken.
const SMALLEST_FIT: f32 = 0.7;
/// In logical pixels: text is no smaller, unless the window is smaller than a phone, or the field far smaller.
const LEAST_SIZE: f32 = 11.0;
const LEAST_FIELD_SCALE: f32 = 0.55;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    Small,
    Body,
    Menu,
    Heading,
    Huge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

impl Align {
    /// The share of a width that lies to the left of the anchor.
    fn share(self) -> f32 {
        match self {
            Self::Left => 0.0,
            Self::Centre => 0.5,
            Self::Right => 1.0,
        }
    }
}

impl Canvas {
    /// Draws one line. `at.y` is its middle.
    pub fn text(&mut self, text: &str, at: Vec2, size: Size, align: Align, color: Color) {
        self.write(text, at, self.style(size), align, color);
    }

    pub fn text_width(&self, text: &str, size: Size) -> f32 {
        self.measure(text, self.style(size))
    }

    pub fn line_height(&self, size: Size) -> f32 {
        self.style(size).size * LEADING
    }

    /// Draws one line in a rectangle, shrunk, then broken, and at last cut short if it is too wide.
    pub fn text_fitted(&mut self, text: &str, rect: Rect, size: Size, align: Align, color: Color) {
        self.write_fitted(text, rect, self.style(size), align, color);
    }

    /// Draws wrapped text from the top of a rectangle, and returns the height that it took.
    pub fn paragraph(&mut self, text: &str, rect: Rect, size: Size, align: Align, color: Color) -> f32 {
        let (lines, height) = (self.wrapped(text, rect.w, size), self.line_height(size));
        for (index, line) in lines.iter().enumerate() {
            let at = vec2(rect.x + rect.w * align.share(), rect.y + (index as f32 + 0.5) * height);
            self.text(line, at, size, align, color);
        }
        lines.len() as f32 * height
    }

    /// Draws wrapped text from the top of a rectangle, shrunk and then cut short if it is too long.
    pub fn paragraph_fitted(&mut self, text: &str, rect: Rect, size: Size, align: Align, color: Color) {
        let (style, lines) = self.fit(text, rect, self.style(size), LEADING);
        for (index, line) in lines.iter().enumerate() {
            let at = vec2(rect.x + rect.w * align.share(), rect.y + (index as f32 + 0.5) * style.size * LEADING);
            self.write(line, at, style, align, color);
        }
    }

    pub fn paragraph_height(&self, text: &str, width: f32, size: Size) -> f32 {
        self.wrapped(text, width, size).len() as f32 * self.line_height(size)
    }

    fn wrapped<'a>(&self, text: &'a str, width: f32, size: Size) -> Vec<&'a str> {
        text.lines().flat_map(|line| wrap(line, width, |piece| self.text_width(piece, size))).collect()
    }

    pub(super) fn style(&self, size: Size) -> Type {
        let unit = self.unit();
        match size {
            Size::Small => Type::reading(15.0 * unit).tracked(0.01),
            Size::Body => Type::reading(19.0 * unit),
            Size::Menu => Type::reading(25.0 * unit),
            Size::Heading => Type::display(38.0 * unit),
            Size::Huge => Type::display(60.0 * unit),
        }
    }

    fn least_size(&self) -> f32 {
        LEAST_SIZE * (self.unit() / LEAST_UNIT).min(1.0) / self.frame.viewport.scale.max(LEAST_FIELD_SCALE)
    }

    fn legible(&self, style: Type) -> Type {
        Type { size: style.size.max(self.least_size()), ..style }
    }

    /// The width that `write` would take.
    pub(super) fn measure(&self, text: &str, style: Type) -> f32 {
        self.art.lettering.width(text, self.legible(style))
    }

    /// Draws one line in any style. Light text casts a shadow, so that it reads over scenery.
    pub(super) fn write(&mut self, text: &str, at: Vec2, style: Type, align: Align, color: Color) {
        let style = self.legible(style);
        let start = at - vec2(self.measure(text, style) * align.share(), 0.0);
        #[cfg(test)]
        {
            self.written.push(text.into());
            // What is still sliding in is not yet to be read.
            if color.a > 0.3 {
                self.proof.line(text, start, style, &self.art.lettering, self.frame.viewport);
            }
        }
        let drop = vec2(0.0, (style.size * 0.06).max(self.hairline()));
        let shadow =
            (color.r + color.g + color.b > 1.0).then(|| (start + drop, theme::faded(theme::INK, 0.7 * color.a)));
        for (at, color) in shadow.into_iter().chain([(start, color)]) {
            self.art.lettering.draw(&mut self.frame, &mut self.art.atlas, text, point(at), style, tint(color));
        }
    }

    pub(super) fn write_fitted(&mut self, text: &str, rect: Rect, style: Type, align: Align, color: Color) {
        let (style, at) = (self.legible(style), vec2(rect.x + rect.w * align.share(), rect.center().y));
        let least = (style.size * SMALLEST_FIT).max(self.least_size());
        // The reading face is the narrower.
        for style in [style, Type::reading(style.size)] {
            let size = style.size * (rect.w / self.measure(text, style)).min(1.0);
            if size >= least {
                return self.write(text, at, Type { size, ..style }, align, color);
            }
        }
        let (style, lines) = self.fit(text, rect, Type::reading(least), TIGHT_LEADING);
        for (index, line) in lines.iter().enumerate() {
            let down = (index as f32 - (lines.len() - 1) as f32 / 2.0) * style.size * TIGHT_LEADING;
            self.write(line, at + vec2(0.0, down), style, align, color);
        }
    }

    /// The largest style in which a text fits a rectangle, and its lines. If none does, the last line is cut short.
    fn fit(&mut self, text: &str, rect: Rect, mut style: Type, leading: f32) -> (Type, Vec<String>) {
        loop {
            style = self.legible(style);
            let most = ((rect.h / (style.size * leading) + 0.01) as usize).max(1);
            let width = |piece: &str| self.measure(piece, style);
            let lines = text.lines().flat_map(|line| wrap(line, rect.w, width)).take(most.saturating_add(1));
            let mut lines = Vec::from_iter(lines.map(String::from));
            if lines.len() <= most {
                return (style, lines);
            }
            if style.size <= self.least_size().max(1.0) {
                let last = lines.split_off(most - 1).join(" ");
                lines.push(format!("{}...", &last[..fitting(&last, rect.w - width("..."), width)]));
                #[cfg(test)]
                self.proof.cut(text, rect, self.frame.viewport);
                return (style, lines);
            }
            style.size *= 0.94;
        }
    }
}

/// The length in bytes of the longest start of a text that fits a width, and at least one character.
fn fitting(text: &str, room: f32, width: impl Fn(&str) -> f32) -> usize {
    let mut ends = text.char_indices().map(|(index, letter)| index + letter.len_utf8());
    let first = ends.next().unwrap_or(0);
    ends.take_while(|&end| width(&text[..end]) <= room).last().unwrap_or(first)
}

/// Breaks a line where Unicode allows, or within a word that is too long by itself.
pub(super) fn wrap(line: &str, room: f32, width: impl Fn(&str) -> f32) -> impl Iterator<Item = &str> {
    let mut rest = Some(line);
    std::iter::from_fn(move || {
        let line = rest.take()?;
        let fits = fitting(line, room, &width);
        if fits == line.len() {
            return Some(line);
        }
        // Spaces may hang past the edge, and the letter after them says whether a line can start there.
        let reach = line.len() - line[fits..].trim_start().len();
        let breaks = linebreaks(&line[..line.ceil_char_boundary(reach + 1)]).map(|(at, _)| at);
        let (piece, after) = line.split_at(breaks.take_while(|&at| at <= reach).last().unwrap_or(fits));
        rest = Some(after.trim_start()).filter(|after| !after.is_empty());
        Some(piece.trim_end())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_as_their_script_does_or_else_anywhere() {
        let wrapped = |text, room| Vec::from_iter(wrap(text, room, |piece| piece.chars().count() as f32));
        assert_eq!(wrapped("rain on the sea", 7.0), ["rain on", "the sea"]);
        assert_eq!(wrapped("a thunderhead", 6.0), ["a", "thunde", "rhead"]);
        assert_eq!(wrapped("été", -1.0), ["é", "t", "é"]);
        assert_eq!(wrapped("", 5.0), [""]);
        // No line starts with a full stop, or ends with an opening bracket.
        assert_eq!(wrapped("雨が降る。風「強い」", 4.0), ["雨が降", "る。風", "「強い」"]);
        assert_eq!(wrapped("下雨了，快回家", 3.0), ["下雨", "了，快", "回家"]);
        assert_eq!(wrapped("mưa rơi βροχή", 9.0), ["mưa rơi", "βροχή"]);
    }
}
