//! Beside the field: the on-screen buttons under touch, and otherwise a reminder of the keys.

use macroquad::math::{Rect, vec2};

use super::context::Context;
use super::draw::{Align, Canvas, Size, theme, widgets};
use super::geometry::{cut_bottom, inset};
use super::input::Device;
use super::page::draw_prompts;
use crate::storage::profile::Action;
use crate::translation::{tr, translated};

const LINE_HEIGHT: f32 = 32.0;

pub fn draw(canvas: &mut Canvas, cx: &Context, can_retry: bool) {
    let (unit, layout) = (cx.unit(), cx.layout());
    if cx.controls.device == Device::Touch {
        return cx.controls.draw_touch_buttons(canvas, &layout);
    }
    if canvas.is_spare_taken {
        return;
    }
    let actions = [Action::Shoot, Action::Focus, Action::Bomb, Action::Release, Action::Pause];
    let actions = Vec::from_iter(actions.into_iter().chain(can_retry.then_some(Action::Retry)));
    let prompts: Vec<_> = actions.iter().map(|&action| (cx.prompt(action), translated(action.label()))).collect();
    let mut room = inset(layout.spare, 10.0 * unit, 4.0 * unit);
    if layout.portrait {
        for line in prompts.chunks(if room.h < 3.0 * LINE_HEIGHT * unit { 3 } else { 2 }).rev() {
            draw_prompts(canvas, cut_bottom(&mut room, LINE_HEIGHT * unit), line);
        }
        return;
    }
    let widest = prompts.iter().map(|(_, deed)| canvas.text_width(deed, Size::Small)).fold(0.0, f32::max);
    for ((key, deed), action) in prompts.into_iter().zip(actions).rev().take((room.h / (LINE_HEIGHT * unit)) as usize) {
        let line = cut_bottom(&mut room, LINE_HEIGHT * unit);
        canvas.text(deed, vec2(line.x, line.center().y), Size::Small, Align::Left, theme::MUTED);
        let left = line.x + widest + 6.0 * unit;
        // Of two keys, the first will do.
        let fits = left + canvas.text_width(&key, Size::Small) + 14.0 * unit < layout.field.x;
        let name = if fits { key } else { cx.controls.first_key(action, cx.settings()) };
        widgets::key_cap(canvas, &name, vec2(left, line.center().y));
    }
}

/// While a line of dialogue shows, what ends it.
pub fn draw_skip(canvas: &mut Canvas, cx: &Context) {
    let (unit, field) = (cx.unit(), cx.layout().field);
    let key = if cx.controls.device == Device::Touch { tr!("Tap").into() } else { cx.prompt(Action::Shoot) };
    let next = tr!("Next");
    let width = canvas.text_width(&key, Size::Small) + canvas.text_width(next, Size::Small) + 40.0 * unit;
    let line = Rect::new(field.right() - width, field.bottom() - LINE_HEIGHT * unit, width, LINE_HEIGHT * unit);
    draw_prompts(canvas, line, &[(key, next)]);
}
