//! Rows of buttons, worked by a pointer, by their letters, or by moving a focus with the keys or a pad.

use macroquad::math::{Rect, Vec2};

use crate::ui::draw::{Align, Canvas, Size, theme, widgets};
use crate::ui::geometry::{cut_top, inset};
use crate::ui::input::Command;

/// In units of the interface.
pub const GAP: f32 = 5.0;

pub struct ToolButton<Action> {
    pub action: Action,
    pub label: String,
    pub help: &'static str,
    pub key: Option<char>,
    pub lit: bool,
    /// Its share of its row, against its neighbours'.
    pub weight: f32,
}

impl<Action> ToolButton<Action> {
    pub fn new(action: Action, label: impl Into<String>, help: &'static str) -> Self {
        Self { action, label: label.into(), help, key: None, lit: false, weight: 1.0 }
    }

    pub fn key(self, key: char) -> Self {
        Self { key: Some(key), ..self }
    }

    pub fn answers_to(&self, typed: char) -> bool {
        self.key == Some(typed.to_ascii_lowercase())
    }

    pub fn lit(self, lit: bool) -> Self {
        Self { lit, ..self }
    }

    pub fn weight(self, weight: f32) -> Self {
        Self { weight, ..self }
    }
}

pub struct Toolbar<Action> {
    buttons: Vec<(ToolButton<Action>, Rect)>,
    headings: Vec<(&'static str, Rect)>,
    /// The button under the mouse, or the one that the keys have reached.
    focus: Option<usize>,
}

impl<Action> Default for Toolbar<Action> {
    fn default() -> Self {
        Self { buttons: Vec::new(), headings: Vec::new(), focus: None }
    }
}

impl<Action: Copy> Toolbar<Action> {
    /// Empties it for laying out again. The focus keeps its place.
    pub fn clear(&mut self) {
        self.buttons.clear();
        self.headings.clear();
    }

    pub fn heading(&mut self, title: &'static str, room: &mut Rect, unit: f32) {
        self.headings.push((title, cut_top(room, 24.0 * unit)));
    }

    /// Shares a rectangle out among buttons, from left to right.
    pub fn row(&mut self, buttons: Vec<ToolButton<Action>>, rect: Rect, unit: f32) {
        let whole: f32 = buttons.iter().map(|button| button.weight).sum();
        let mut x = rect.x;
        for button in buttons {
            let step = (rect.w + GAP * unit) * button.weight / whole;
            self.buttons.push((button, Rect { x, w: step - GAP * unit, ..rect }));
            x += step;
        }
    }

    /// The action that a command picks, if it picks one.
    pub fn update(&mut self, command: Command) -> Option<Action> {
        let count = self.buttons.len();
        let picked = match command {
            Command::Point(at) => {
                self.focus = self.at(at);
                None
            }
            Command::Up | Command::Down if count > 0 => {
                let step = if command == Command::Up { count - 1 } else { 1 };
                self.focus = Some(self.focus.map_or(0, |focus| (focus + step) % count));
                None
            }
            Command::Tap(at) => self.at(at),
            Command::Confirm => self.focus,
            Command::Typed(typed) => self.buttons.iter().position(|(button, _)| button.answers_to(typed)),
            _ => None,
        };
        Some(self.buttons.get(picked?)?.0.action)
    }

    /// What the button in focus does, and its key.
    pub fn help(&self) -> Option<String> {
        let (button, _) = self.buttons.get(self.focus?)?;
        Some(match button.key {
            Some(' ') => format!("{} (Space)", button.help),
            Some(key) => format!("{} ({})", button.help, key.to_ascii_uppercase()),
            None => button.help.into(),
        })
    }

    pub fn places(&self) -> impl Iterator<Item = (&str, Rect)> {
        self.buttons.iter().map(|(button, rect)| (button.label.as_str(), *rect))
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let unit = canvas.unit();
        for &(title, rect) in &self.headings {
            canvas.text_fitted(title, rect, Size::Small, Align::Left, theme::MUTED);
        }
        for (index, (button, rect)) in self.buttons.iter().enumerate() {
            widgets::button(canvas, *rect, "", button.lit);
            let color = if button.lit { theme::INK } else { theme::TEXT };
            canvas.text_fitted(&button.label, inset(*rect, 3.0 * unit, 0.0), Size::Small, Align::Centre, color);
            if self.focus == Some(index) {
                canvas.outline(*rect, 1.5 * unit, theme::GOLD);
            }
        }
    }

    fn at(&self, point: Vec2) -> Option<usize> {
        self.buttons.iter().position(|(_, rect)| rect.contains(point))
    }
}
