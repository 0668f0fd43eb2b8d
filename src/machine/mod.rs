//! The stand-in machines, behind one trait.
//!
//! A machine is a pure, resumable value. It never reads the real clock, the terminal or the
//! system's randomness, and never blocks. The same listing, seed and timed events give the same
//! result, however the run is cut into slices.

#[cfg(test)]
mod alarm_tests;
mod basic;
mod canvas;
mod commodore;
mod dialect;
mod inspect;
mod load;
mod mos6502;
mod pack;
mod panel;
mod pc;

use std::sync::Arc;
use std::time::Duration;

use crate::listing::Diagnostic;
use crate::shim::sound::SoundSource;
use crate::shim::{Event, Frame, KeyboardState, TextScreen};

pub use crate::hardware::c64::images::{Damage, FileType, ImageFile, ImageFormat, host_name};
pub use crate::hardware::computer::Chip;
pub use crate::run::{Alarm, Caller, Output, Pace, Pause, Point, Position, Value};
pub use crate::shim::Clock;
pub use inspect::{Inspect, ProcessorView};
pub use load::{MachineKind, Settings, StartAddress, check, evident_language, language, load};
pub use mos6502::{Folders, is_built};
pub use pack::{PackedFormat, is_copied, pack};

pub trait Machine: Inspect {
    /// Runs until the clock reaches `deadline`, which it may pass by a few instructions.
    fn run(&mut self, deadline: Duration) -> Pause {
        self.run_until_alarm(deadline, Alarm::never())
    }

    /// As `run`. Once the alarm is due, it gives [`Pause::Deadline`] as soon as some machine time
    /// has passed, in the state that `run` to that time would leave.
    fn run_until_alarm(&mut self, deadline: Duration, alarm: Alarm) -> Pause;

    fn clock(&self) -> Clock;

    /// How long one picture lasts.
    fn frame_length(&self) -> Duration;

    fn input(&mut self, event: Event);

    /// Whether a host's arrow keys and space bar should also work a joystick.
    fn has_joystick(&self) -> bool {
        false
    }

    fn keyboard(&self) -> KeyboardState {
        KeyboardState::default()
    }

    /// Whether the program has a use for this character outside ASCII. If not, a host sends what
    /// the same key types on the US layout.
    fn takes_character(&self, _character: char) -> bool {
        false
    }

    /// Whether the program can tell where the mouse is.
    fn has_pointer(&self) -> bool {
        false
    }

    /// Without one, only the program's waits are paced, and a live host tells it the time often.
    fn has_period_speed(&self) -> bool {
        true
    }

    fn take_output(&mut self) -> Vec<Output>;

    /// Whether the program has stopped being a filter: it has drawn, placed the cursor, touched
    /// display memory or polled for input. Once true, it stays true.
    fn needs_display(&self) -> bool;

    /// The last whole picture, if the machine has a screen. It is the same `Arc` for as long as
    /// nothing has changed.
    fn picture(&mut self) -> Option<Arc<Frame>>;

    /// The text that a person could read now, a line a row: the screen, or the console's end.
    fn text(&self) -> String;

    /// As much of [`Self::text`] as really shows in the picture.
    fn visible_text(&self) -> String {
        self.text()
    }

    /// The end of what the program has printed, and any reply that is being typed, on a machine
    /// whose console is no part of its picture.
    fn console(&self) -> Option<String> {
        None
    }

    /// The screen as characters, unless it shows something that characters cannot.
    fn text_screen(&self) -> Option<TextScreen> {
        None
    }

    fn sound(&mut self) -> Option<&mut dyn SoundSource> {
        None
    }

    /// Looks without disturbing. A diagnostic's message must make sense without its place.
    fn evaluate(&self, expression: &str) -> Result<Value, Diagnostic>;

    /// Runs one statement of the program's language at once, then leaves the program where it was.
    fn execute(&mut self, statement: &str) -> Result<(), Diagnostic>;

    /// Ends an open output line and closes the program's files. A host calls it once, however
    /// the run ended, and then takes the output.
    fn finish(&mut self) {}

    fn snapshot(&self) -> Box<dyn Machine>;
}
