//! What the player did since the last frame, in order, as plain data that a test can write.

use macroquad::input::{KeyCode, MouseButton, utils};
use macroquad::math::{Vec2, vec2};
use macroquad::miniquad::{self, EventHandler, KeyMods, TouchPhase};

use super::Switch;
use super::keys::key_name;
use crate::platform::host::{Pad, PadButton};

/// A finger, or the mouse with its main button.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pointer {
    Mouse,
    Finger(u64),
}

/// Positions are in logical pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InputEvent {
    Down(Switch),
    Up(Switch),
    Typed(char),
    /// Where the stick now leans, before any dead zone.
    Stick(Vec2),
    PointerDown(Pointer, Vec2),
    PointerMove(Pointer, Vec2),
    PointerUp(Pointer),
    RightClick,
    /// One notch: 1 is down the page and -1 up.
    Wheel(i32),
    FocusLost,
    PadUnplugged,
    /// The screen went from upright to sideways, or back.
    Turned,
}

/// Gathers the events of the window and the pads.
pub struct EventSource {
    subscriber: usize,
    buttons_down: Vec<PadButton>,
    events: Vec<InputEvent>,
}

impl EventSource {
    pub fn new() -> Self {
        macroquad::input::simulate_mouse_with_touch(false);
        Self { subscriber: utils::register_input_subscriber(), buttons_down: Vec::new(), events: Vec::new() }
    }

    pub fn poll(&mut self, pads: &[Pad]) -> Vec<InputEvent> {
        utils::repeat_all_miniquad_input(self, self.subscriber);
        // macroquad also queues typed characters for readers that we never call, without limit.
        macroquad::input::clear_input_queue();
        self.poll_pads(pads);
        std::mem::take(&mut self.events)
    }

    /// All pads act as one, so it does not matter which the player picks up.
    fn poll_pads(&mut self, pads: &[Pad]) {
        let down: Vec<_> = PadButton::ALL.into_iter().filter(|&b| pads.iter().any(|pad| pad.is_down(b))).collect();
        for button in PadButton::ALL {
            let switch = Switch::Button(button.label());
            match (self.buttons_down.contains(&button), down.contains(&button)) {
                (false, true) => self.events.push(InputEvent::Down(switch)),
                (true, false) => self.events.push(InputEvent::Up(switch)),
                _ => {}
            }
        }
        self.buttons_down = down;
        let leaning = pads.iter().map(|pad| Vec2::from(pad.stick)).max_by(|a, b| a.length().total_cmp(&b.length()));
        self.events.push(InputEvent::Stick(leaning.unwrap_or_default()));
    }
}

fn logical(x: f32, y: f32) -> Vec2 {
    vec2(x, y) / miniquad::window::dpi_scale()
}

impl EventHandler for EventSource {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    // The repeat flag is of no use: X11 sets it on a fresh press if the last release went to another window.
    fn key_down_event(&mut self, code: KeyCode, _: KeyMods, _repeat: bool) {
        self.events.extend(key_name(code).map(|name| InputEvent::Down(Switch::Key(name))));
    }

    fn key_up_event(&mut self, code: KeyCode, _: KeyMods) {
        self.events.extend(key_name(code).map(|name| InputEvent::Up(Switch::Key(name))));
    }

    fn char_event(&mut self, character: char, _: KeyMods, repeat: bool) {
        if !repeat {
            self.events.push(InputEvent::Typed(character));
        }
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.events.push(InputEvent::PointerMove(Pointer::Mouse, logical(x, y)));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        match button {
            MouseButton::Left => self.events.push(InputEvent::PointerDown(Pointer::Mouse, logical(x, y))),
            MouseButton::Right => self.events.push(InputEvent::RightClick),
            _ => {}
        }
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, _: f32, _: f32) {
        if button == MouseButton::Left {
            self.events.push(InputEvent::PointerUp(Pointer::Mouse));
        }
    }

    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        if y != 0.0 {
            self.events.push(InputEvent::Wheel(-y.signum() as i32));
        }
    }

    fn touch_event(&mut self, phase: TouchPhase, id: u64, x: f32, y: f32) {
        let finger = Pointer::Finger(id);
        self.events.push(match phase {
            TouchPhase::Started => InputEvent::PointerDown(finger, logical(x, y)),
            TouchPhase::Moved => InputEvent::PointerMove(finger, logical(x, y)),
            TouchPhase::Ended => InputEvent::PointerUp(finger),
            // The system has taken the finger over, so it is no tap.
            TouchPhase::Cancelled => InputEvent::FocusLost,
        });
    }

    fn window_minimized_event(&mut self) {
        self.events.push(InputEvent::FocusLost);
    }
}
