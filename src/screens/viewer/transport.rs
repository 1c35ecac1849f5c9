//! The viewer's timeline and buttons: where they are, and how they look.

use macroquad::math::{Rect, Vec2, vec2};

use crate::run::{Moment, MomentKind};
use crate::translation::tr;
use crate::ui::context::Context;
use crate::ui::draw::{Align, Canvas, Size, theme, widgets};
use crate::ui::geometry::{centred, cut_bottom, cut_top, inset};
use crate::ui::page::{draw_prompts, menu_keys};
use crate::ui::wording::minutes_and_seconds;

/// In units of the interface.
const LEAST_BUTTON: f32 = 70.0;
const CAPTION_HEIGHT: f32 = 20.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Button {
    Backward,
    PlayPause,
    Forward,
    Slower,
    Faster,
    Menu,
}

/// Where the replay stands.
pub struct Position<'a> {
    pub tick: u32,
    pub length: u32,
    pub playing: bool,
    pub pace: f64,
    pub moments: &'a [Moment],
}

#[derive(Default)]
pub struct Transport {
    caption: Rect,
    timeline: Rect,
    /// Holds the buttons under a pointer, and prompts otherwise.
    controls: Rect,
    buttons: Vec<(Button, Rect)>,
}

impl Transport {
    pub fn new(cx: &Context) -> Self {
        use Button::{Backward, Faster, Forward, Menu, PlayPause, Slower};
        let (unit, layout) = (cx.unit(), cx.layout());
        let (gap, mut room) = (4.0 * unit, inset(layout.spare, 8.0 * unit, 0.0));
        let across = [6, 3].into_iter().find(|&across| room.w > across as f32 * LEAST_BUTTON * unit).unwrap_or(2);
        let down = (6 / across) as f32;
        // The timeline is one more row, and all share what the caption leaves.
        let pitch = ((room.h - CAPTION_HEIGHT * unit) / (down + 1.0)).min(60.0 * unit);
        let controls = cut_bottom(&mut room, pitch * down);
        let timeline = cut_bottom(&mut room, pitch);
        let caption = cut_bottom(&mut room, CAPTION_HEIGHT * unit);
        let step = vec2((controls.w + gap) / across as f32, pitch);
        let cells = (0..6).map(|index| {
            let corner = controls.point() + step * vec2((index % across) as f32, (index / across) as f32);
            Rect::new(corner.x, corner.y, step.x - gap, pitch - gap / 2.0)
        });
        let order = match across {
            2 => [Backward, Forward, Slower, Faster, PlayPause, Menu],
            _ => [Backward, PlayPause, Forward, Slower, Faster, Menu],
        };
        let buttons = order.into_iter().zip(cells).collect();
        Self { caption, timeline, controls, buttons }
    }

    pub fn button_at(&self, point: Vec2) -> Option<Button> {
        self.buttons.iter().find(|(_, rect)| rect.contains(point)).map(|&(button, _)| button)
    }

    /// The share of the replay under `to`, for a pointer that came down on the timeline.
    pub fn scrub(&self, from: Vec2, to: Vec2) -> Option<f32> {
        self.timeline.contains(from).then(|| ((to.x - self.timeline.x) / self.timeline.w).clamp(0.0, 1.0))
    }

    pub fn draw(&self, canvas: &mut Canvas, cx: &Context, position: &Position) {
        let times = [position.tick, position.length].map(|tick| minutes_and_seconds(tick.into())).join(" / ");
        canvas.text_fitted(&times, self.caption, Size::Small, Align::Left, theme::TEXT);
        let state =
            if position.playing { format!("{}x", position.pace) } else { tr!("Tick {tick}", tick = position.tick) };
        canvas.text_fitted(&state, self.caption, Size::Small, Align::Right, theme::GOLD);
        self.draw_timeline(canvas, position);
        if cx.controls.device.points() {
            self.draw_buttons(canvas, position.playing);
        } else {
            self.draw_prompts(canvas, cx, position.playing);
        }
    }

    fn draw_timeline(&self, canvas: &mut Canvas, position: &Position) {
        let unit = canvas.unit();
        let bar = centred(self.timeline.center(), self.timeline.w, 6.0 * unit);
        let share = |tick: u32| tick as f32 / position.length.max(1) as f32;
        let place = |tick| vec2(bar.x + bar.w * share(tick), bar.center().y);
        widgets::meter(canvas, bar, share(position.tick), theme::ACCENT);
        // Hits hang below the bar and the rest stand above it, so that colour is not the only difference.
        for moment in position.moments {
            let (reach, color) = match moment.kind {
                MomentKind::Hit => (11.0, theme::DANGER),
                MomentKind::Phase => (-8.0, theme::GOLD),
                MomentKind::Stage => (-12.0, theme::TEXT),
            };
            canvas.line(place(moment.tick), place(moment.tick) + vec2(0.0, reach * unit), 2.0 * unit, color);
        }
        canvas.disc(place(position.tick), 6.0 * unit, theme::TEXT);
    }

    fn draw_buttons(&self, canvas: &mut Canvas, playing: bool) {
        for &(button, rect) in &self.buttons {
            let label = match (button, playing) {
                (Button::Backward, true) => tr!("-5 s"),
                (Button::Forward, true) => tr!("+5 s"),
                (Button::Backward, false) => "-1",
                (Button::Forward, false) => "+1",
                (Button::PlayPause, true) => tr!("Pause"),
                (Button::PlayPause, false) => tr!(in "playback", "Play"),
                (Button::Slower, _) => tr!("Slower"),
                (Button::Faster, _) => tr!("Faster"),
                (Button::Menu, _) => tr!("Menu"),
            };
            widgets::button(canvas, rect, label, false);
        }
    }

    fn draw_prompts(&self, canvas: &mut Canvas, cx: &Context, playing: bool) {
        let (confirm, back) = menu_keys(cx);
        let prompts = [
            (confirm, if playing { tr!("Pause") } else { tr!(in "playback", "Play") }),
            ("Left, Right", if playing { tr!("Seek") } else { tr!("Step") }),
            ("Up, Down", tr!("Speed")),
            (back, tr!("Menu")),
        ];
        let (mut room, across) = (self.controls, if cx.layout().portrait { 2 } else { 1 });
        let line = (room.h * across as f32 / prompts.len() as f32).min(32.0 * cx.unit());
        for prompts in prompts.chunks(across) {
            draw_prompts(canvas, cut_top(&mut room, line), prompts);
        }
    }
}
