//! The pieces that menus are made of: panels, headings, rows, buttons and meters.

use macroquad::prelude::{Color, Rect, Vec2, vec2};

use super::canvas::{Canvas, Side};
use super::text::{Align, Size};
use super::theme::{ACCENT, GOLD, INK, MUTED, PANEL, TEXT, faded};
use crate::art::{Type, wave};
use crate::ui::geometry::{centred, cut_bottom, cut_left, cut_top, inset};
use crate::ui::wording::grouped;

/// The share of a row's width that its value takes.
const VALUE_SHARE: f32 = 0.4;

/// One line of a menu.
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    pub label: &'a str,
    pub value: Value<'a>,
    pub selected: bool,
    pub enabled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value<'a> {
    None,
    Text(&'a str),
    /// One of several, between arrows.
    Choice(&'a str),
    Toggle(bool),
    /// From 0 to 1.
    Slider(f32),
}

/// Where a row shows its slider or its choice.
pub fn row_value_rect(row: Rect) -> Rect {
    let width = row.w * VALUE_SHARE;
    Rect::new(row.right() - width - row.h * 0.35, row.y, width, row.h)
}

/// Darkens what is behind a menu.
pub fn veil(canvas: &mut Canvas, rect: Rect) {
    canvas.cover(rect, faded(INK, 0.66));
}

pub fn panel(canvas: &mut Canvas, rect: Rect) {
    canvas.fill(rect, faded(PANEL, 0.86));
    canvas.wash(Rect { h: rect.h.min(90.0 * canvas.unit()), ..rect }, Side::Bottom, faded(ACCENT, 0.07));
    canvas.outline(rect, canvas.unit(), faded(MUTED, 0.28));
    brackets(canvas, rect, faded(ACCENT, 0.9));
}

/// Marks a rectangle's top left and bottom right corners.
pub(super) fn brackets(canvas: &mut Canvas, rect: Rect, color: Color) {
    let (long, thick) = ((16.0 * canvas.unit()).min(rect.h / 2.0), (2.0 * canvas.unit()).max(canvas.hairline()));
    for (w, h) in [(long, thick), (thick, long)] {
        canvas.fill(Rect::new(rect.x, rect.y, w, h), color);
        canvas.fill(Rect::new(rect.right() - w, rect.bottom() - h, w, h), color);
    }
}

/// A screen's title, over a rule.
pub fn heading(canvas: &mut Canvas, title: &str, rect: Rect) {
    let unit = canvas.unit();
    canvas.write_fitted(title, rect, canvas.style(Size::Heading).tracked(0.05), Align::Centre, TEXT);
    let y = (rect.center().y + 24.0 * unit).min(rect.bottom());
    canvas.band(Rect::new(rect.x, y, rect.w, (2.0 * unit).max(canvas.hairline())), ACCENT);
}

pub fn menu_row(canvas: &mut Canvas, rect: Rect, row: &Row<'_>) {
    let unit = canvas.unit();
    let strength = if row.enabled { 1.0 } else { 0.38 };
    let bar = inset(rect, 0.0, 2.0 * unit);
    canvas.fill(bar, faded(INK, 0.5));
    canvas.wash(bar, Side::Right, faded(INK, 0.5));
    if row.selected {
        let beat = wave((canvas.time / 70.0).fract() as f32);
        canvas.fill(bar, faded(ACCENT, 0.1));
        canvas.wash(bar, Side::Right, faded(ACCENT, 0.36 + 0.05 * beat));
        canvas.fill(Rect { w: 3.0 * unit, ..bar }, ACCENT);
        let pointer = vec2(rect.x + (16.0 + 1.5 * beat) * unit, rect.center().y);
        canvas.stamp(canvas.art.marks.pointer, pointer, 0.0, 1.15 * unit, TEXT);
    }
    let value = row_value_rect(rect);
    let taken = match row.value {
        Value::None => 0.0,
        Value::Toggle(_) => 50.0 * unit,
        Value::Text(text) => canvas.text_width(text, Size::Body).min(value.w),
        Value::Choice(_) | Value::Slider(_) => value.w,
    };
    let left = rect.x + 30.0 * unit;
    let label = Rect::new(left, rect.y, value.right() - taken - 8.0 * unit - left, rect.h);
    let color = faded(if row.selected { TEXT } else { Color::from_hex(0xbccae4) }, strength);
    let style = Type::display((21.0 * unit).min(rect.h * 0.55)).tracked(0.03);
    canvas.write_fitted(row.label, label, style, Align::Left, color);
    row_value(canvas, value, row.value, color, faded(if row.selected { ACCENT } else { MUTED }, strength));
}

fn row_value(canvas: &mut Canvas, rect: Rect, value: Value<'_>, color: Color, trim: Color) {
    let (unit, middle) = (canvas.unit(), rect.center().y);
    match value {
        Value::None => {}
        Value::Text(text) => canvas.text_fitted(text, rect, Size::Body, Align::Right, color),
        Value::Choice(text) => {
            canvas.text_fitted(text, inset(rect, 18.0 * unit, 0.0), Size::Body, Align::Centre, color);
            canvas.stamp(canvas.art.marks.pointer, vec2(rect.x + 6.0 * unit, middle), 180.0, unit, trim);
            canvas.stamp(canvas.art.marks.pointer, vec2(rect.right() - 6.0 * unit, middle), 0.0, unit, trim);
        }
        Value::Toggle(on) => {
            let track = Rect::new(rect.right() - 44.0 * unit, middle - 10.0 * unit, 44.0 * unit, 20.0 * unit);
            canvas.fill(track, if on { faded(ACCENT, 0.55 * color.a) } else { faded(INK, 0.7) });
            canvas.outline(track, unit, trim);
            let knob = Rect { x: if on { track.center().x } else { track.x }, w: track.w / 2.0, ..track };
            canvas.fill(inset(knob, 3.0 * unit, 3.0 * unit), faded(if on { TEXT } else { MUTED }, color.a));
        }
        Value::Slider(share) => {
            meter(canvas, Rect::new(rect.x, middle - 3.0 * unit, rect.w, 6.0 * unit), share, faded(ACCENT, color.a));
            let x = rect.x + rect.w * share.clamp(0.0, 1.0);
            canvas.fill(Rect::new(x - 3.0 * unit, middle - 9.0 * unit, 6.0 * unit, 18.0 * unit), color);
        }
    }
}

pub fn button(canvas: &mut Canvas, rect: Rect, label: &str, active: bool) {
    #[cfg(test)]
    canvas.proof.buttons.push(rect);
    canvas.fill(rect, if active { ACCENT } else { faded(PANEL, 0.85) });
    canvas.wash(rect, Side::Bottom, faded(TEXT, if active { 0.35 } else { 0.08 }));
    canvas.outline(rect, canvas.unit(), if active { TEXT } else { faded(MUTED, 0.55) });
    let room = inset(rect, 4.0 * canvas.unit(), 0.0);
    canvas.text_fitted(label, room, Size::Body, Align::Centre, if active { INK } else { TEXT });
}

/// Draws the name of a key or button as a key, and returns its width.
pub fn key_cap(canvas: &mut Canvas, name: &str, left_middle: Vec2) -> f32 {
    let unit = canvas.unit();
    let width = (canvas.text_width(name, Size::Small) + 14.0 * unit).max(24.0 * unit);
    let cap = Rect::new(left_middle.x, left_middle.y - 12.0 * unit, width, 24.0 * unit);
    canvas.fill(cap, Color::from_hex(0x66779c));
    let top = Rect { h: cap.h - 3.0 * unit, ..cap };
    canvas.fill(top, Color::from_hex(0xd5e0f2));
    canvas.text(name, top.center(), Size::Small, Align::Centre, INK);
    width
}

/// A bar, filled from the left by a share of its width.
pub fn meter(canvas: &mut Canvas, rect: Rect, share: f32, color: Color) {
    canvas.fill(rect, faded(INK, 0.7 * color.a));
    canvas.fill(rect, faded(color, 0.16));
    let filled = Rect { w: rect.w * share.clamp(0.0, 1.0), ..rect };
    canvas.fill(filled, color);
    canvas.wash(filled, Side::Left, faded(TEXT, 0.45 * color.a));
}

/// What is being waited for, over a meter of how far it has got.
pub fn progress(canvas: &mut Canvas, centre: Vec2, label: &str, share: f32) {
    let unit = canvas.unit();
    let mut room = centred(centre, 300.0 * unit, 60.0 * unit);
    meter(canvas, cut_bottom(&mut room, 8.0 * unit), share, ACCENT);
    canvas.text_fitted(label, room, Size::Menu, Align::Centre, TEXT);
}

/// A panel with a run's points, over some labels and their figures.
pub fn score_card(canvas: &mut Canvas, rect: Rect, title: &str, points: u64, facts: &[(&str, String)]) {
    let unit = canvas.unit();
    let pitch = ((rect.h - 146.0 * unit) / facts.len() as f32).min(38.0 * unit);
    let rect = Rect { h: 146.0 * unit + pitch * facts.len() as f32, ..rect };
    panel(canvas, rect);
    let mut room = inset(rect, 24.0 * unit, 16.0 * unit);
    canvas.text_fitted(title, cut_top(&mut room, 36.0 * unit), Size::Body, Align::Centre, ACCENT);
    canvas.text_fitted(&grouped(points), cut_top(&mut room, 78.0 * unit), Size::Huge, Align::Centre, GOLD);
    for (label, figure) in facts {
        let mut line = cut_top(&mut room, pitch);
        canvas.text_fitted(label, cut_left(&mut line, rect.w * 0.36), Size::Body, Align::Left, MUTED);
        canvas.text_fitted(figure, line, Size::Body, Align::Right, TEXT);
    }
}
