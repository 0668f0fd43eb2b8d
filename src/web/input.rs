//! What the page tells a run, and what the browser's keys mean.

use std::str::FromStr;

use serde::Deserialize;

use crate::session::{Held, LayoutKey, Speed};
use crate::shim::{Button, Key, MouseButton, us_shifted};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Input {
    Press(Keystroke),
    /// The `code` of a keystroke.
    Release(String),
    ReleaseAll {},
    Pointer(i32, i32),
    Text(String),
    Reply(String),
    Speed(#[serde(deserialize_with = "super::project::parsed")] Speed),
    Pause {},
    /// Closes the program's files, and ends a recording.
    Stop {},
    /// One of the debugger's.
    Command(String),
    /// Lines of the listing, as it was when the run began.
    Breakpoints(Vec<usize>),
}

/// As a `KeyboardEvent` has it. The mouse's buttons are `MouseLeft` and `MouseRight`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Keystroke {
    pub code: String,
    key: String,
    is_shifted: bool,
    /// With Ctrl or Alt.
    is_chord: bool,
}

impl Keystroke {
    pub fn meaning(&self) -> Option<Held> {
        let Ok(typed) = self.key.parse() else {
            return self.named_button().map(Held::Button);
        };
        let key = match Key::keypad(typed) {
            Some(key) if self.code.starts_with("Numpad") => key,
            _ if self.is_chord => Key::Char(self.layout_key(typed).latin()),
            _ => return Some(Held::Character(self.layout_key(typed))),
        };
        Some(Held::Button(Button::Key(key)))
    }

    fn named_button(&self) -> Option<Button> {
        let key = match self.key.trim_start_matches("Arrow") {
            "MouseLeft" => return Some(Button::Mouse(MouseButton::Left)),
            "MouseRight" => return Some(Button::Mouse(MouseButton::Right)),
            "PageUp" => Key::PageUp,
            "PageDown" => Key::PageDown,
            "Pause" => Key::Break,
            name if let Some(Ok(number @ 1..=12)) = name.strip_prefix('F').map(str::parse) => {
                Key::Function(number)
            }
            name => Key::from_str(name).ok()?,
        };
        Some(Button::Key(key))
    }

    fn layout_key(&self, typed: char) -> LayoutKey {
        let on_us_layout = match on_us_layout(&self.code) {
            None => return LayoutKey::guessed(typed),
            Some(plain) if self.is_shifted => us_shifted(plain),
            Some(plain) => plain,
        };
        LayoutKey {
            typed,
            on_us_layout,
        }
    }
}

fn on_us_layout(code: &str) -> Option<char> {
    const SIGNS: [(&str, char); 11] = [
        ("Minus", '-'),
        ("Equal", '='),
        ("BracketLeft", '['),
        ("BracketRight", ']'),
        ("Semicolon", ';'),
        ("Quote", '\''),
        ("Backquote", '`'),
        ("Backslash", '\\'),
        ("Comma", ','),
        ("Period", '.'),
        ("Slash", '/'),
    ];
    match code.strip_prefix("Key").or(code.strip_prefix("Digit")) {
        Some(character) => character.to_ascii_lowercase().parse().ok(),
        None => SIGNS.iter().find(|(name, _)| *name == code).map(|it| it.1),
    }
}
