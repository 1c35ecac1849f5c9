//! The names of keys. Settings store these names and prompts show them, so they never change.

use macroquad::input::KeyCode;

/// Lists the keys named as their code is, then those with a name of their own.
macro_rules! key_names {
    ($($plain:ident)* ; $($code:ident $name:literal)*) => {
        /// None for a key that the window system could not name.
        pub fn key_name(code: KeyCode) -> Option<&'static str> {
            match code {
                $(KeyCode::$plain => Some(stringify!($plain)),)*
                $(KeyCode::$code => Some($name),)*
                _ => None,
            }
        }
    };
}

key_names! {
    A B C D E F G H I J K L M N O P Q R S T U V W X Y Z F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
    Up Down Left Right Space Enter Tab Backspace Insert Delete Home End Pause Menu;
    Key0 "0" Key1 "1" Key2 "2" Key3 "3" Key4 "4" Key5 "5" Key6 "6" Key7 "7" Key8 "8" Key9 "9"
    Kp0 "Num 0" Kp1 "Num 1" Kp2 "Num 2" Kp3 "Num 3" Kp4 "Num 4" Kp5 "Num 5" Kp6 "Num 6" Kp7 "Num 7" Kp8 "Num 8"
    Kp9 "Num 9" KpDecimal "Num ." KpDivide "Num /" KpMultiply "Num *" KpSubtract "Num -" KpAdd "Num +"
    KpEnter "Num Enter" Apostrophe "'" Comma "," Minus "-" Period "." Slash "/" Semicolon ";" Equal "="
    LeftBracket "[" RightBracket "]" Backslash "\\" GraveAccent "`" World1 "<" World2 ">"
    Escape "Esc" PageUp "Page Up" PageDown "Page Down" CapsLock "Caps Lock"
    LeftShift "Shift" LeftControl "Ctrl" LeftAlt "Alt" RightShift "Right Shift" RightControl "Right Ctrl"
    RightAlt "Right Alt"
    // A page sends these in place of two keys that miniquad cannot name there.
    F21 "`" F22 "<"
}
