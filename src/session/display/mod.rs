//! What all displays share: when they are drawn, how fast the machine runs, and live input.

#[cfg(any(feature = "window", target_family = "wasm"))]
mod held;
mod joystick;
mod layout;
mod queue;
mod typist;
mod viewer;
mod wrap;

use std::path::PathBuf;
use std::time::Duration;

use super::Stop;
use crate::machine::Machine;
use crate::shim::Event;

#[cfg(any(feature = "window", target_family = "wasm"))]
pub use held::{Held, HeldSwitches};
pub use layout::LayoutKey;
pub use viewer::Viewer;
pub use wrap::wrap;

/// Somewhere to watch and steer a machine.
pub trait Display {
    /// Called first, and again after the player has closed it. An error says why it cannot be used.
    fn open(&mut self, machine: &mut dyn Machine) -> Result<(), String>;

    fn show(&mut self, machine: &mut dyn Machine);

    /// The next thing that the player does within `timeout`. Closing the display stops the run.
    fn next_event(&mut self, timeout: Duration) -> Result<Option<PlayerAction>, Stop>;

    /// Tells the player how things stand, in one line that replaces the last. It may be empty.
    fn set_status(&mut self, status: &str);

    /// What was shown so far belongs to an earlier run.
    fn begin_run(&mut self, _title: &str) {}

    /// Why the run has failed, for a display that is away from standard error.
    fn show_errors(&mut self, _errors: &str) {}
}

/// Something that the player does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PlayerAction {
    Input(Event),
    /// Whether the machine gets the character or the key's place depends on the program.
    Press(LayoutKey),
    Release(LayoutKey),
    /// Pasted, or composed with an input method. It is typed no faster than the program reads it.
    Text(String),
    Control(Control),
    /// Asks to run these files instead.
    #[cfg_attr(
        not(feature = "window"),
        allow(dead_code, reason = "only a window takes files")
    )]
    Open(Vec<PathBuf>),
}

impl PlayerAction {
    /// A machine that stands still does not get these.
    fn is_press(&self) -> bool {
        matches!(
            self,
            Self::Input(Event::Press(_)) | Self::Press(_) | Self::Text(_)
        )
    }
}

/// What the player asks of typein, rather than of the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// On, or off again.
    Pause,
    /// On, or off again.
    FullSpeed,
    /// On, or off again.
    Mute,
    Restart,
    Screenshot,
    Help,
}

impl Control {
    const HELP: &str = "Ctrl+Alt and: P pause, F full speed, M mute, R restart, S screenshot";

    /// What a letter asks for when it is pressed with Ctrl and Alt.
    pub fn for_chord(letter: char) -> Option<Self> {
        Some(match letter.to_ascii_lowercase() {
            'p' => Self::Pause,
            'f' => Self::FullSpeed,
            'm' => Self::Mute,
            'r' => Self::Restart,
            's' => Self::Screenshot,
            'h' => Self::Help,
            _ => return None,
        })
    }
}
