//! The keys and mouse buttons that are down.

use super::{LayoutKey, PlayerAction};
use crate::shim::{Button, Event};

/// Remembers what each switch meant when it went down, since Shift may change before it comes up.
pub struct HeldSwitches<Switch>(Vec<(Switch, Held)>);

#[derive(Clone, Copy)]
pub enum Held {
    Button(Button),
    Character(LayoutKey),
}

impl Held {
    pub fn press(self) -> PlayerAction {
        match self {
            Self::Button(button) => PlayerAction::Input(Event::Press(button)),
            Self::Character(key) => PlayerAction::Press(key),
        }
    }

    pub fn release(self) -> PlayerAction {
        match self {
            Self::Button(button) => PlayerAction::Input(Event::Release(button)),
            Self::Character(key) => PlayerAction::Release(key),
        }
    }
}

impl<Switch> Default for HeldSwitches<Switch> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<Switch: PartialEq> HeldSwitches<Switch> {
    pub fn release_all(&mut self) -> Vec<PlayerAction> {
        self.0.drain(..).map(|(_, held)| held.release()).collect()
    }

    pub fn press(&mut self, switch: Switch, meant: Held) -> PlayerAction {
        if let Some((_, held)) = self.0.iter().find(|(held, _)| *held == switch) {
            return held.press();
        }
        self.0.push((switch, meant));
        meant.press()
    }

    pub fn release(&mut self, switch: Switch) -> Option<PlayerAction> {
        let index = self.0.iter().position(|(held, _)| *held == switch)?;
        Some(self.0.remove(index).1.release())
    }
}
