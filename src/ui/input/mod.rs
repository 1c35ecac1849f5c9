//! Keyboard, gamepads, touch and mouse, brought down to one [`Input`] a tick and one [`Command`] a frame.
//!
//! No press is lost: one that is over before a tick runs is latched until a tick takes it, and presses that share a
//! frame reach the menus over the next few, in order.

mod command;
mod event;
mod gesture;
mod keys;
mod stick;
#[cfg(test)]
mod tests;
mod touch;

use std::collections::VecDeque;

use macroquad::math::{Vec2, vec2};

pub use command::{Command, Listening};
pub use event::{EventSource, InputEvent, Pointer};
pub use touch::touch_buttons;

use super::draw::{Canvas, Layout};
use crate::sim::Input;
use crate::storage::profile::{Action, Settings};
use crate::translation::{tr, translated};
use gesture::Gesture;
use touch::Touch;

/// Seconds before a held menu key repeats, and between repeats.
const REPEAT_DELAY: f64 = 0.35;
const REPEAT_INTERVAL: f64 = 0.07;
/// One slow frame must not turn a short press into a long one.
const LONGEST_REPEAT_FRAME: f64 = 0.05;
const MOST_WAITING: usize = 32;

/// Whatever the player last used, which prompts then speak of.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Device {
    #[default]
    Keyboard,
    Mouse,
    Gamepad,
    Touch,
}

impl Device {
    /// Whether it is shown buttons, where the others are shown prompts.
    pub fn points(self) -> bool {
        matches!(self, Self::Mouse | Self::Touch)
    }
}

/// Anything that is either down or up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Switch {
    Key(&'static str),
    Button(&'static str),
    /// The stick, leaning far enough one way to work a menu.
    Stick(Action),
}

impl Switch {
    fn action(self, settings: &Settings) -> Option<Action> {
        match self {
            Self::Key(name) => settings.keys.action(name),
            Self::Button(name) => settings.buttons.action(name),
            Self::Stick(way) => Some(way),
        }
    }
}

/// A switch gets its meaning only when its turn comes, since the press before it may change the screen.
#[derive(Clone, Copy, Debug)]
enum Waiting {
    Switch(Switch),
    Command(Command),
}

#[derive(Debug, Default)]
pub struct Controls {
    pub device: Device,
    listening: Listening,
    /// Oldest first.
    held: Vec<Switch>,
    /// Actions pressed since the last tick.
    latched: Vec<Action>,
    /// Whether a press since the last tick asks for the next line of dialogue.
    skip_latched: bool,
    /// The key that is held to run through them.
    skipping: Option<Switch>,
    waiting: VecDeque<Waiting>,
    /// The switch that will repeat, and the seconds until it does.
    repeating: Option<(Switch, f64)>,
    stick: Vec2,
    stick_direction: Option<Action>,
    gesture: Gesture,
    touch: Touch,
    interrupted: bool,
}

impl Controls {
    /// Takes in a frame's events, and returns the next command for a screen that is `listening` so.
    pub fn read(
        &mut self,
        events: &[InputEvent],
        seconds: f64,
        listening: Listening,
        settings: &Settings,
        layout: &Layout,
    ) -> Option<Command> {
        // The key that closes a menu must not also drop a bomb.
        if std::mem::replace(&mut self.listening, listening) != Listening::Flight {
            self.latched.clear();
            self.skip_latched = false;
            self.touch.stop();
        }
        self.interrupted = false;
        for &event in events {
            self.take_in(event, settings, layout);
        }
        self.next_command(settings).or_else(|| self.repeat(seconds, settings))
    }

    /// For when the releases of whatever is held may never arrive. It counts as an interruption.
    pub fn let_go_of_everything(&mut self) {
        *self = Self { device: self.device, listening: self.listening, interrupted: true, ..Self::default() };
    }

    /// Whether the window lost focus or was turned, or a pad was unplugged, in this frame.
    pub fn is_interrupted(&self) -> bool {
        self.interrupted
    }

    /// How far the stick leans beyond the dead zone.
    pub fn stick(&self) -> Vec2 {
        self.stick
    }

    /// The next tick's input, for a ship with these free and focused speeds.
    pub fn fly(&mut self, settings: &Settings, speed: f32, focused_speed: f32) -> Input {
        let latched = std::mem::take(&mut self.latched);
        let held = self.held.iter().filter(|switch| !matches!(switch, Switch::Stick(_)));
        let active: Vec<Action> = held.filter_map(|switch| switch.action(settings)).chain(latched.clone()).collect();
        // Of two opposite directions the later wins, so that rolling from one to the other never stops the ship.
        let axis = |back, forth| match active.iter().rfind(|&&action| action == back || action == forth) {
            Some(&action) if action == forth => 1.0,
            Some(_) => -1.0,
            None => 0.0,
        };
        let focused = active.contains(&Action::Focus) || (self.touch.focused && self.device == Device::Touch);
        let keys = vec2(axis(Action::Left, Action::Right), axis(Action::Up, Action::Down));
        let drag = self.touch.take_move(if focused { focused_speed } else { speed });
        let way = [keys, self.stick, drag].into_iter().find(|&way| way != Vec2::ZERO).unwrap_or_default();
        let way = (way * f32::from(i8::MAX)).round();

        let trigger = active.contains(&Action::Shoot);
        let shooting = if settings.auto_fire { !trigger } else { trigger || self.touch.is_steering() };
        let buttons = [
            (Input::SHOOT, shooting),
            (Input::FOCUS, focused),
            (Input::BOMB, latched.contains(&Action::Bomb)),
            (Input::RELEASE, latched.contains(&Action::Release)),
        ];
        let buttons = buttons.into_iter().filter(|&(_, down)| down).fold(0, |all, (button, _)| all | button);
        Input { dx: way.x as i8, dy: way.y as i8, buttons }
    }

    /// Whether to end a line of dialogue on the next tick. Only a fresh press does: Shoot is held all the time.
    pub fn take_skip(&mut self) -> bool {
        std::mem::take(&mut self.skip_latched) || self.skipping.is_some()
    }

    /// What to press for `action` on the device in use. A letter comes with its stand-in for other alphabets.
    pub fn prompt(&self, action: Action, settings: &Settings) -> String {
        let is_letter = |name: &str| name.len() == 1 && name.starts_with(char::is_alphabetic);
        if self.device == Device::Touch {
            return translated(action.label()).into();
        }
        match self.bound_to(action, settings) {
            [first, .., last] if is_letter(first) && !is_letter(last) => tr!("{first} or {last}", first, last),
            [first, ..] => first.clone(),
            [] => "?".into(),
        }
    }

    /// As `prompt`, where there is room for only one.
    pub fn first_key(&self, action: Action, settings: &Settings) -> String {
        self.bound_to(action, settings).first().cloned().unwrap_or_default()
    }

    fn bound_to<'a>(&self, action: Action, settings: &'a Settings) -> &'a [String] {
        let bindings = if self.device == Device::Gamepad { &settings.buttons } else { &settings.keys };
        bindings.of(action)
    }

    pub fn draw_touch_buttons(&self, canvas: &mut Canvas, layout: &Layout) {
        self.touch.draw(canvas, layout);
    }

    fn take_in(&mut self, event: InputEvent, settings: &Settings, layout: &Layout) {
        match event {
            InputEvent::Down(switch) => self.press(switch, settings),
            InputEvent::Up(switch) => self.let_go(switch),
            InputEvent::Typed(character)
                if matches!(self.listening, Listening::Text | Listening::Shortcuts) && !character.is_control() =>
            {
                self.enqueue(Waiting::Command(Command::Typed(character)));
            }
            InputEvent::Typed(_) => {}
            InputEvent::Stick(lean) => self.lean(lean, settings),
            InputEvent::PointerDown(pointer, at) => self.point(pointer, at, layout),
            InputEvent::PointerMove(pointer, to) => {
                self.touch.slide(pointer, to, layout, f32::from(settings.drag) / 100.0);
                if pointer == Pointer::Mouse && self.listening != Listening::Flight {
                    self.device = Device::Mouse;
                }
                if let Some(command) = self.gesture.slide(pointer, to) {
                    self.enqueue(Waiting::Command(command));
                }
            }
            InputEvent::PointerUp(pointer) => {
                self.touch.lift(pointer);
                if let Some(command) = self.gesture.lift(pointer) {
                    self.enqueue(Waiting::Command(command));
                }
            }
            InputEvent::RightClick if self.listening == Listening::Flight => {
                self.enqueue(Waiting::Command(Command::Pause));
            }
            InputEvent::RightClick => self.enqueue(Waiting::Command(Command::Back)),
            InputEvent::Wheel(notches) => self.enqueue(Waiting::Command(Command::Scroll(notches))),
            InputEvent::FocusLost | InputEvent::PadUnplugged | InputEvent::Turned => self.let_go_of_everything(),
        }
    }

    fn press(&mut self, switch: Switch, settings: &Settings) {
        if self.held.contains(&switch) {
            return;
        }
        self.device = if matches!(switch, Switch::Key(_)) { Device::Keyboard } else { Device::Gamepad };
        self.held.push(switch);
        if !matches!(switch, Switch::Stick(_)) {
            self.latched.extend(switch.action(settings));
        }
        match (self.listening, switch.action(settings), switch) {
            (Listening::Flight, Some(Action::Shoot), _) => self.skip_latched = true,
            (Listening::Flight, None, Switch::Key("Enter" | "Num Enter")) => {
                (self.skip_latched, self.skipping) = (true, Some(switch))
            }
            _ => {}
        }
        self.repeating = (self.listening != Listening::Flight).then_some((switch, REPEAT_DELAY));
        self.enqueue(Waiting::Switch(switch));
    }

    fn let_go(&mut self, switch: Switch) {
        self.held.retain(|&held| held != switch);
        self.skipping.take_if(|skipping| *skipping == switch);
        self.repeating.take_if(|(repeating, _)| *repeating == switch);
    }

    fn lean(&mut self, lean: Vec2, settings: &Settings) {
        self.stick = stick::beyond_dead_zone(lean, f32::from(settings.dead_zone) / 100.0);
        let direction = stick::direction(self.stick, self.stick_direction);
        if direction != self.stick_direction {
            if let Some(way) = std::mem::replace(&mut self.stick_direction, direction) {
                self.let_go(Switch::Stick(way));
            }
            if let Some(way) = direction {
                self.press(Switch::Stick(way), settings);
            }
        }
    }

    fn point(&mut self, pointer: Pointer, at: Vec2, layout: &Layout) {
        let was_touch = self.device == Device::Touch;
        self.device = if pointer == Pointer::Mouse { Device::Mouse } else { Device::Touch };
        if self.listening != Listening::Flight {
            let command = self.gesture.press(pointer, at);
            self.enqueue(Waiting::Command(command));
        } else if pointer == Pointer::Mouse {
            self.skip_latched = true;
        } else {
            match self.touch.press(pointer, at, layout) {
                None => self.skip_latched = true,
                // The buttons were not yet drawn when the first finger came down.
                _ if !was_touch => {}
                Some(Action::Pause) => self.enqueue(Waiting::Command(Command::Pause)),
                Some(action @ (Action::Bomb | Action::Release)) => self.latched.push(action),
                _ => {}
            }
        }
    }

    fn enqueue(&mut self, next: Waiting) {
        // A pointer reports many times a frame, and only where it ends up matters.
        let is_motion =
            |waiting: &Waiting| matches!(waiting, Waiting::Command(Command::Point(_) | Command::Drag { .. }));
        if is_motion(&next) && self.waiting.back().is_some_and(is_motion) {
            self.waiting.pop_back();
        }
        if self.waiting.len() < MOST_WAITING {
            self.waiting.push_back(next);
        }
    }

    fn next_command(&mut self, settings: &Settings) -> Option<Command> {
        std::iter::from_fn(|| self.waiting.pop_front()).find_map(|waiting| match waiting {
            Waiting::Switch(switch) => command::meaning(switch, self.listening, settings),
            Waiting::Command(command) => Some(command),
        })
    }

    fn repeat(&mut self, seconds: f64, settings: &Settings) -> Option<Command> {
        let (switch, wait) = self.repeating.as_mut()?;
        *wait -= seconds.min(LONGEST_REPEAT_FRAME);
        if *wait > 0.0 {
            return None;
        }
        *wait = REPEAT_INTERVAL;
        command::meaning(*switch, self.listening, settings).filter(|command| command.repeats())
    }
}
