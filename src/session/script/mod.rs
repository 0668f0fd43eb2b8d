//! Play scripts: reading them, carrying them out, and making one from a run.

mod buttons;
mod conditions;
mod parse;
mod perform;
mod record;

use std::path::PathBuf;
use std::time::Duration;

pub use self::parse::{parse, parse_address, parse_duration, parse_start};
pub use self::perform::{Score, perform, perform_all, picture_of};
pub use self::record::{program_line, replay_commands, script_text};
use super::Choices;
use crate::listing::{Sources, Span};
use crate::shim::{Button, DiskPath, Event, Rgb};

#[derive(Debug, Default)]
pub struct Script {
    pub path: PathBuf,
    sources: Sources,
    pub files: Vec<PathBuf>,
    pub choices: Choices,
    steps: Vec<(Span, ScriptStep)>,
}

impl Script {
    /// How many of its steps check something.
    pub fn checks(&self) -> usize {
        self.steps
            .iter()
            .filter(|(_, step)| step.is_check())
            .count()
    }
}

impl ScriptStep {
    fn is_check(&self) -> bool {
        matches!(
            self,
            Self::Expect(_) | Self::WaitUntil(..) | Self::Screenshot(_)
        )
    }
}

/// Commands such as `key` and `click` are several steps.
#[derive(Clone, Debug, PartialEq)]
pub enum ScriptStep {
    Input(Event),
    /// A line, or the end of input, for the open question or else the next.
    Reply(Event),
    /// Press, wait, release, wait.
    Tap(Button),
    Wait(Period),
    WaitUntil(Condition, Period),
    Expect(Condition),
    Print(String),
    Execute(String),
    Screen,
    Screenshot(DiskPath),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Period {
    Time(Duration),
    Frames(u32),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    Text(String),
    /// A whole line, but for blanks at its ends.
    Line(String),
    Pixel {
        x: i32,
        y: i32,
        colour: Rgb,
    },
    /// In hertz.
    Tone(f64),
    NoTone,
    Ended,
    Expression(String),
    Not(Box<Condition>),
}
