//! What a press means, which depends on what the screen in front is listening for.
//!
//! Menus have fixed keys and buttons beside the bound ones, so that no rebinding can lock a player out of them.

use macroquad::math::Vec2;

use super::Switch;
use crate::storage::profile::{Action, Settings};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Listening {
    #[default]
    Menu,
    /// The ship is being flown.
    Flight,
    /// A menu in which letters are typed, whatever they are bound to.
    Text,
    /// The same, but each letter is an order, so no input method may gather them into words.
    Shortcuts,
    /// Any key or button, to bind it.
    Binding,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    Back,
    Pause,
    Retry,
    Typed(char),
    Erase,
    Bind(Switch),
    /// The mouse moved here, or a finger came down.
    Point(Vec2),
    Tap(Vec2),
    /// A pointer that came down at `from` is now at `to`.
    Drag {
        from: Vec2,
        to: Vec2,
    },
    Scroll(i32),
    ToggleStats,
    ToggleFullscreen,
}

impl Command {
    /// Whether holding the key gives it again and again.
    pub(super) fn repeats(self) -> bool {
        matches!(self, Self::Up | Self::Down | Self::Left | Self::Right | Self::Erase)
    }
}

pub(super) fn meaning(switch: Switch, listening: Listening, settings: &Settings) -> Option<Command> {
    let action = switch.action(settings);
    match (listening, switch) {
        (_, Switch::Key("F3")) => Some(Command::ToggleStats),
        (_, Switch::Key("F11")) => Some(Command::ToggleFullscreen),
        (Listening::Binding, Switch::Stick(_)) => None,
        (Listening::Binding, _) => Some(Command::Bind(switch)),
        (Listening::Flight, Switch::Key("Esc")) => Some(Command::Pause),
        (Listening::Flight, _) => match action? {
            Action::Pause => Some(Command::Pause),
            Action::Retry => Some(Command::Retry),
            _ => None,
        },
        (Listening::Text | Listening::Shortcuts, Switch::Key("Backspace" | "Delete") | Switch::Button("B")) => {
            Some(Command::Erase)
        }
        (Listening::Text | Listening::Shortcuts, Switch::Key(_)) => fixed_meaning(switch),
        (Listening::Menu | Listening::Text | Listening::Shortcuts, _) => {
            fixed_meaning(switch).or_else(|| action.and_then(bound_meaning))
        }
    }
}

fn fixed_meaning(switch: Switch) -> Option<Command> {
    match switch {
        Switch::Key("Up") | Switch::Button("Up") => Some(Command::Up),
        Switch::Key("Down") | Switch::Button("Down") => Some(Command::Down),
        Switch::Key("Left") | Switch::Button("Left") => Some(Command::Left),
        Switch::Key("Right") | Switch::Button("Right") => Some(Command::Right),
        Switch::Key("Enter" | "Num Enter") | Switch::Button("A") => Some(Command::Confirm),
        Switch::Key("Esc") | Switch::Button("B") => Some(Command::Back),
        _ => None,
    }
}

fn bound_meaning(action: Action) -> Option<Command> {
    match action {
        Action::Up => Some(Command::Up),
        Action::Down => Some(Command::Down),
        Action::Left => Some(Command::Left),
        Action::Right => Some(Command::Right),
        Action::Shoot => Some(Command::Confirm),
        Action::Bomb => Some(Command::Back),
        Action::Pause => Some(Command::Pause),
        Action::Retry => Some(Command::Retry),
        Action::Focus | Action::Release => None,
    }
}
