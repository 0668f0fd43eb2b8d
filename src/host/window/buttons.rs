//! From the window's presses and releases to what the player does.

use winit::event::{self, ElementState};
use winit::keyboard::PhysicalKey;

use super::keys::{Keystroke, Meaning, Platform};
use crate::session::{Held, HeldSwitches, PlayerAction};
use crate::shim::{Button, Key, MouseButton};

#[derive(Default)]
pub struct HeldButtons(HeldSwitches<Switch>);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Switch {
    Key(PhysicalKey),
    Mouse(event::MouseButton),
}

impl HeldButtons {
    pub fn press_key(&mut self, stroke: &Keystroke, platform: Platform) -> Vec<PlayerAction> {
        let mut actions = Vec::new();
        if stroke.types_with_option(platform) {
            actions.push(Held::Button(Button::Key(Key::Alt)).release());
        }
        let switch = Switch::Key(stroke.physical);
        actions.extend(stroke.meaning(platform).map(|meaning| match meaning {
            Meaning::Key(key) => self.0.press(switch, Held::Button(Button::Key(key))),
            Meaning::Character(key) => self.0.press(switch, Held::Character(key)),
            Meaning::Text(text) => PlayerAction::Text(text),
        }));
        actions
    }

    pub fn release_key(&mut self, key: PhysicalKey) -> Option<PlayerAction> {
        self.0.release(Switch::Key(key))
    }

    pub fn mouse(
        &mut self,
        button: event::MouseButton,
        state: ElementState,
    ) -> Option<PlayerAction> {
        let meant = Held::Button(Button::Mouse(match button {
            event::MouseButton::Left => MouseButton::Left,
            event::MouseButton::Right => MouseButton::Right,
            _ => return None,
        }));
        match state {
            ElementState::Pressed => Some(self.0.press(Switch::Mouse(button), meant)),
            ElementState::Released => self.0.release(Switch::Mouse(button)),
        }
    }

    pub fn release_all(&mut self) -> Vec<PlayerAction> {
        self.0.release_all()
    }
}

/// The strokes are as winit's sources make them on systems that the other tests cannot reach.
#[cfg(test)]
mod tests {
    use winit::keyboard::{self, KeyCode, KeyLocation, ModifiersState};

    use super::super::keys::Shortcut;
    use super::*;
    use crate::session::LayoutKey;
    use crate::shim::Event;

    fn stroke(code: KeyCode, plain: &str, text: &str, modifiers: ModifiersState) -> Keystroke {
        Keystroke {
            physical: code.into(),
            logical: keyboard::Key::Character(text.into()),
            unmodified: keyboard::Key::Character(plain.into()),
            text: Some(text.to_owned()),
            location: KeyLocation::Standard,
            modifiers,
        }
    }

    #[test]
    fn option_types_on_a_mac_and_is_alt_elsewhere() {
        let bracket = stroke(KeyCode::Digit5, "5", "[", ModifiersState::ALT);
        assert_eq!(
            HeldButtons::default().press_key(&bracket, Platform::Mac),
            [
                PlayerAction::Input(Event::Release(Button::Key(Key::Alt))),
                PlayerAction::Press(LayoutKey::guessed('['))
            ]
        );
        let letter = stroke(KeyCode::KeyW, "ц", "ц", ModifiersState::ALT);
        assert_eq!(
            HeldButtons::default().press_key(&letter, Platform::Other),
            [Held::Button(Button::Key(Key::Char('w'))).press()]
        );
    }

    #[test]
    fn command_pastes_and_closes_on_a_mac_and_types_nothing() {
        for (code, letter, shortcut) in [
            (KeyCode::KeyV, "м", Some(Shortcut::Paste)),
            (KeyCode::KeyA, "q", Some(Shortcut::Close)),
            (KeyCode::KeyX, "x", None),
        ] {
            let stroke = stroke(code, letter, letter, ModifiersState::SUPER);
            assert_eq!(stroke.shortcut(Platform::Mac), shortcut);
            assert_eq!(stroke.shortcut(Platform::Other), None);
            assert_eq!(stroke.meaning(Platform::Mac), None);
        }
    }

    #[test]
    fn on_windows_a_dead_key_comes_with_a_letter_that_it_does_not_fit() {
        let both = stroke(KeyCode::KeyX, "x", "^x", ModifiersState::empty());
        assert_eq!(
            HeldButtons::default().press_key(&both, Platform::Other),
            [PlayerAction::Text("^x".to_owned())]
        );
    }
}
