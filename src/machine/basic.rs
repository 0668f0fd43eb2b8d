//! Any BASIC under a debugger or a prompt.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::{Alarm, Caller, Inspect, Pace, Pause, Point, Position, ProcessorView};
use crate::basic::code::Extent;
use crate::basic::driver::{BasicRuntime, Driver};
use crate::listing::{Diagnostic, Place};

const MOST_CALLERS: usize = 100;

impl<R: BasicRuntime> Inspect for Driver<R> {
    fn step(&mut self, deadline: Duration) -> Option<Pause> {
        self.advance(deadline, Pace::Stepping, Alarm::never())
    }

    fn position(&self) -> Position {
        let mut position = self.runtime().position();
        position.point.take_if(|_| self.has_ended());
        position
    }

    fn points(&self, target: &str) -> Result<Vec<Point>, Diagnostic> {
        self.runtime().points(target)
    }

    fn place(&self) -> Option<Place> {
        self.runtime().place()
    }

    fn variables(&self) -> Vec<(String, String)> {
        self.runtime().variables()
    }

    fn bounds(&self, name: &str) -> Option<Vec<RangeInclusive<i64>>> {
        let dimensions = self.runtime().dimensions(name)?;
        Some(dimensions.iter().map(|it| it.lower..=it.upper()).collect())
    }

    fn callers(&self) -> Vec<Caller> {
        self.runtime().callers().take(MOST_CALLERS).collect()
    }

    fn footprint(&self) -> usize {
        self.runtime().footprint()
    }

    fn list(&self, view: ProcessorView) -> Result<String, Diagnostic> {
        let ProcessorView::Disassembly { from, count } = view else {
            return Err(Diagnostic::error("this machine has no processor to show"));
        };
        let extent = match (from, count) {
            (_, Some(count)) => Extent::Statements(count.parse().map_err(|_| {
                Diagnostic::error(format!("`{count}` is not a number of statements"))
            })?),
            (Some(_), None) => Extent::RestOfLine,
            (None, None) => Extent::Statements(1),
        };
        let from = match from {
            Some(target) => self.points(target)?.first().copied(),
            None => None,
        };
        Ok(self.runtime().disassemble(from, extent))
    }

    fn enter(&mut self, lines: &str) -> Result<(), Vec<Diagnostic>> {
        self.enter_direct(lines)
    }

    fn end_line(&mut self) {
        self.runtime_mut().end_line();
    }

    fn proceed(&mut self) -> Result<(), Diagnostic> {
        self.resume()
    }
}
