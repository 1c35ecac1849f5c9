//! The frame that menu screens share: a heading above; help, and prompts or a way back, below.

use macroquad::math::{Rect, vec2};

use super::context::Context;
use super::draw::{Align, Canvas, Size, pictures, theme, widgets};
use super::geometry::{centred, cut_bottom, cut_left, cut_top, inset};
use super::input::{Device, Listening};
use super::screen::Screen;
use crate::translation::tr;

const WIDEST: f32 = 960.0;

pub struct Page {
    heading: Rect,
    pub back: Rect,
    pub body: Rect,
    help: Rect,
    prompts: Rect,
}

impl Page {
    pub fn new(cx: &Context) -> Self {
        let unit = cx.unit();
        let room = inset(cx.screen, 18.0 * unit, if cx.is_low() { 6.0 } else { 16.0 } * unit);
        let mut body = centred(room.center(), room.w.min(WIDEST * unit), room.h);
        let back = |bar: Rect| Rect { w: 130.0 * unit, ..bar };
        if cx.is_low() {
            // The way back shares the heading's line.
            let bar = cut_top(&mut body, cx.least_row().max(50.0 * unit));
            let mut heading = bar;
            let prompts = cut_left(&mut heading, if cx.controls.device.points() { 140.0 } else { 300.0 } * unit);
            heading.w -= if cx.controls.device.points() { prompts.w } else { 0.0 };
            cut_top(&mut body, 8.0 * unit);
            let help = cut_bottom(&mut body, 48.0 * unit);
            cut_bottom(&mut body, 6.0 * unit);
            return Self { heading, back: back(bar), body, help, prompts };
        }
        let heading = cut_top(&mut body, 64.0 * unit);
        cut_top(&mut body, 18.0 * unit);
        let prompts = cut_bottom(&mut body, cx.least_row().max(if cx.layout().portrait { 52.0 } else { 40.0 } * unit));
        let help = cut_bottom(&mut body, if cx.layout().portrait { 80.0 } else { 54.0 } * unit);
        cut_bottom(&mut body, 12.0 * unit);
        Self { heading, back: back(prompts), body, help, prompts }
    }

    pub fn draw(&self, canvas: &mut Canvas, heading: &str, screen: &dyn Screen, cx: &Context) {
        pictures::title_backdrop(canvas);
        widgets::veil(canvas, cx.screen);
        widgets::heading(canvas, heading, self.heading);
        if let Some(item) = screen.menu().and_then(|menu| menu.selected()) {
            canvas.paragraph_fitted(&item.help, self.help, Size::Body, Align::Left, theme::faded(theme::TEXT, 0.85));
        }
        let (confirm, back) = menu_keys(cx);
        match (cx.controls.device, screen.listening()) {
            (device, _) if device.points() => widgets::button(canvas, self.back, tr!("Back"), false),
            (_, Listening::Binding) => {}
            (Device::Gamepad, Listening::Text) => {
                draw_prompts(
                    canvas,
                    self.prompts,
                    &[(confirm, tr!("Choose")), (back, tr!("Erase")), ("Start", tr!("Done"))],
                );
            }
            _ => draw_prompts(canvas, self.prompts, &[(confirm, tr!("Choose")), (back, tr!("Back"))]),
        }
    }
}

/// What confirms and what goes back, on the device in use.
pub fn menu_keys(cx: &Context) -> (&'static str, &'static str) {
    if cx.controls.device == Device::Gamepad { ("A", "B") } else { ("Enter", "Esc") }
}

/// A line of keys, each with what it does.
pub fn draw_prompts(canvas: &mut Canvas, line: Rect, prompts: &[(impl AsRef<str>, &str)]) {
    let mut at = vec2(line.x, line.center().y);
    for (key, deed) in prompts {
        at.x += widgets::key_cap(canvas, key.as_ref(), at) + 8.0 * canvas.unit();
        canvas.text(deed, at, Size::Small, Align::Left, theme::MUTED);
        at.x += canvas.text_width(deed, Size::Small) + 22.0 * canvas.unit();
    }
}
