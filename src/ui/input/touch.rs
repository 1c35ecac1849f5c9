//! Flying by touch. A drag anywhere moves the ship by as much, so the finger never has to cover it.

use macroquad::math::{Rect, Vec2, vec2};

use super::Pointer;
use crate::math::field;
use crate::storage::profile::Action;
use crate::translation::translated;
use crate::ui::draw::{Canvas, Layout, widgets};
use crate::ui::geometry::{columns, rows};

/// The ship is no faster under a finger than under a key. It trails a quick swipe by at most this many units.
const LONGEST_LAG: f32 = 96.0;
/// Less than this is not worth a move, and would never be paid off.
const SETTLED: f32 = 0.05;
const GAP: f32 = 8.0;
const TALLEST_BUTTON: f32 = 72.0;

/// Where each on-screen button is.
pub fn touch_buttons(layout: &Layout) -> [(Action, Rect); 4] {
    let spare = layout.spare;
    let lines = if layout.portrait { 1.0 } else { 2.0 };
    let height = (spare.h - 2.0 * GAP).clamp(0.0, TALLEST_BUTTON * lines);
    let area = Rect::new(spare.x + GAP, spare.bottom() - GAP - height, spare.w - 2.0 * GAP, height);
    let [bomb, release, focus, pause] = if layout.portrait {
        columns(area, GAP)
    } else {
        let [[pause, focus], [bomb, release]] = rows(area, GAP).map(|row| columns(row, GAP));
        [bomb, release, focus, pause]
    };
    [(Action::Bomb, bomb), (Action::Release, release), (Action::Focus, focus), (Action::Pause, pause)]
}

#[derive(Debug, Default)]
pub(super) struct Touch {
    /// The finger that steers, and where it last was.
    steering: Option<(Pointer, Vec2)>,
    /// How far the ship has still to go, in field units.
    owed: Vec2,
    /// Focus is a toggle, since a thumb cannot hold it and bomb as well.
    pub focused: bool,
}

impl Touch {
    /// Returns the button under the finger. Anywhere else, the finger takes over the steering.
    pub fn press(&mut self, finger: Pointer, at: Vec2, layout: &Layout) -> Option<Action> {
        let button = touch_buttons(layout).into_iter().find(|(_, rect)| rect.contains(at)).map(|(action, _)| action);
        match button {
            Some(Action::Focus) => self.focused = !self.focused,
            Some(_) => {}
            None => self.steering = Some((finger, at)),
        }
        button
    }

    pub fn slide(&mut self, finger: Pointer, to: Vec2, layout: &Layout, gain: f32) {
        if let Some((_, last)) = self.steering.as_mut().filter(|(steering, _)| *steering == finger) {
            let moved = (to - std::mem::replace(last, to)) * gain * field::WIDTH / layout.field.w.max(1.0);
            self.owed = (self.owed + moved).clamp_length_max(LONGEST_LAG);
        }
    }

    pub fn lift(&mut self, finger: Pointer) {
        self.steering.take_if(|(steering, _)| *steering == finger);
    }

    pub fn is_steering(&self) -> bool {
        self.steering.is_some()
    }

    pub fn stop(&mut self) {
        self.owed = Vec2::ZERO;
    }

    /// One tick's move, as a share of `speed`.
    pub fn take_move(&mut self, speed: f32) -> Vec2 {
        if self.owed.length() < SETTLED || speed <= 0.0 {
            return vec2(0.0, 0.0);
        }
        let step = self.owed.clamp_length_max(speed);
        self.owed -= step;
        step / speed
    }

    pub fn draw(&self, canvas: &mut Canvas, layout: &Layout) {
        for (action, rect) in touch_buttons(layout) {
            widgets::button(canvas, rect, translated(action.label()), action == Action::Focus && self.focused);
        }
    }
}
