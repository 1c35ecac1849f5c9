//! Typing in any script: the system's input method while a screen takes text, and pasting.
//!
//! miniquad has an input method only on Windows. On the other desktops a name in Japanese comes in by pasting.

use macroquad::input::{KeyCode, is_key_down};

use crate::platform::host::Host;
use crate::ui::input::{InputEvent, Listening, Switch};

/// The keys that also work an input method, with the character that each types when that has no use for it.
const SHARED_KEYS: [(&str, char); 4] =
    [("Enter", '\r'), ("Num Enter", '\r'), ("Backspace", '\u{8}'), ("Esc", '\u{1b}')];
/// More than any screen has room for.
const LONGEST_PASTE: usize = 24;

/// Call once a frame, with what the screen in front listens for.
pub fn attend(listening: Listening, input: &mut Vec<InputEvent>, host: &mut Host) {
    host.set_input_method(listening == Listening::Text);
    if listening != Listening::Text {
        return;
    }
    if cfg!(windows) {
        leave_to_input_method(input);
    }
    if input.contains(&InputEvent::Down(Switch::Key("V"))) && is_command_held() {
        paste(&host.paste().unwrap_or_default(), input);
    }
}

/// Windows reports a key even when the input method took it, so the Enter that settles a word would end the name too.
fn leave_to_input_method(input: &mut Vec<InputEvent>) {
    for (key, character) in SHARED_KEYS {
        if !input.contains(&InputEvent::Typed(character)) {
            input.retain(|event| *event != InputEvent::Down(Switch::Key(key)));
        }
    }
}

/// Ctrl, or a Mac's Command key.
fn is_command_held() -> bool {
    let held = |keys: [KeyCode; 2]| keys.into_iter().any(is_key_down);
    let command =
        held([KeyCode::LeftControl, KeyCode::RightControl]) || held([KeyCode::LeftSuper, KeyCode::RightSuper]);
    // Windows reports AltGr, with which some layouts type on V, as Ctrl and Alt.
    command && !held([KeyCode::LeftAlt, KeyCode::RightAlt])
}

/// Types the first line of a text, in place of the shortcut's own letter.
fn paste(text: &str, input: &mut Vec<InputEvent>) {
    input.retain(|event| !matches!(event, InputEvent::Typed(_)));
    let line = text.trim().lines().next().unwrap_or_default();
    input.extend(line.chars().take(LONGEST_PASTE).map(InputEvent::Typed));
}

#[cfg(test)]
mod tests {
    use super::*;

    const ENTER: InputEvent = InputEvent::Down(Switch::Key("Enter"));

    #[test]
    fn the_enter_that_settles_a_word_is_not_the_screens() {
        let mut settling = vec![ENTER, InputEvent::Typed('嵐')];
        leave_to_input_method(&mut settling);
        assert_eq!(settling, [InputEvent::Typed('嵐')]);

        let mut plain = vec![ENTER, InputEvent::Typed('\r')];
        leave_to_input_method(&mut plain);
        assert_eq!(plain[0], ENTER);
    }

    #[test]
    fn a_paste_types_one_line_and_no_v() {
        let mut input = vec![InputEvent::Typed('v')];
        paste("\n あらし\r\nmore", &mut input);
        assert_eq!(input, ['あ', 'ら', 'し'].map(InputEvent::Typed));
    }
}
