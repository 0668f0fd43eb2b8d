//! What a debugger and a prompt need of a machine. A run that uses none of it pays nothing for it.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::{Caller, Pause, Point, Position};
use crate::hardware::computer::Chip;
use crate::listing::{Diagnostic, Place};

/// What only a machine with a processor can show. Addresses are expressions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProcessorView<'a> {
    Registers,
    Memory {
        from: &'a str,
        count: Option<&'a str>,
    },
    Disassembly {
        from: Option<&'a str>,
        count: Option<&'a str>,
    },
}

pub trait Inspect {
    /// As `run`, but gives `None` as soon as the next statement or instruction is about to run.
    /// Stepping changes nothing: the same timed events give the same run, and the same clock.
    fn step(&mut self, deadline: Duration) -> Option<Pause>;

    /// This is cheap, so that it can be asked after every step.
    fn position(&self) -> Position;

    /// The points of a line, a routine or a label.
    fn points(&self, target: &str) -> Result<Vec<Point>, Diagnostic>;

    /// The source of what is running, or about to.
    fn place(&self) -> Option<Place>;

    /// The names in view, and their values.
    fn variables(&self) -> Vec<(String, String)>;

    /// Those of an array's subscripts. Where a simple variable has its name, that takes a `()`.
    fn bounds(&self, _name: &str) -> Option<Vec<RangeInclusive<i64>>> {
        None
    }

    /// The nearest thing to a present line, for a look at the source.
    fn nearest_place(&self) -> Option<Place> {
        let callers = || self.callers().into_iter().find_map(|caller| caller.place);
        self.place().or_else(callers)
    }

    fn describe_chip(&self, _: Chip) -> Option<String> {
        None
    }

    /// The innermost first.
    fn callers(&self) -> Vec<Caller>;

    /// About how many bytes a snapshot's data, files and pictures take, if it shares none of them.
    fn footprint(&self) -> usize;

    fn list(&self, _: ProcessorView) -> Result<String, Diagnostic> {
        Err(Diagnostic::error("this machine has no processor to show"))
    }

    /// Begins lines that were typed at a prompt. Running on gives `Ended` or `Failed` once they
    /// are done, and the machine is then where it was, unless they have jumped into the program.
    fn enter(&mut self, lines: &str) -> Result<(), Vec<Diagnostic>>;

    /// Ends an output line that PRINT has left open, to make room for a prompt.
    fn end_line(&mut self) {}

    /// CONT: lets a program go on after its STOP. One that is only paused needs nothing.
    fn proceed(&mut self) -> Result<(), Diagnostic>;
}
