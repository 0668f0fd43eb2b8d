//! What every BASIC does alike: running, ending, direct mode and evaluating an expression.
//!
//! In direct mode a line without a number runs while the program stands still.

mod run_loop;

use std::cell::{Ref, RefCell};
use std::time::Duration;

pub use run_loop::{Events, RunProgress, VmHost, run_until};

use super::code::Extent;
use super::vm::Dimension;
use crate::listing::{Diagnostic, Place};
use crate::run::{Alarm, Caller, Pace, Pause, Point, Position, Value, cannot_continue};

/// One BASIC, with its program and its hardware.
pub trait BasicRuntime: Clone {
    /// The code of an expression, and where it leaves its value.
    type Expression;

    /// Gives `None` once a step is done.
    fn advance(&mut self, deadline: Duration, pace: Pace, alarm: Alarm) -> Option<Pause>;

    /// Takes a press of the break key, and gives the pause that it makes in a running program.
    fn take_break(&mut self, _is_running: bool) -> Option<Pause> {
        None
    }

    /// Goes on after the statement at which the program came to this `end`, if it can.
    fn continue_after(&mut self, end: &Pause) -> bool;

    /// Notes where the program stands, and goes to the start of other statements.
    fn begin_direct(&mut self, lines: &str) -> Result<(), Vec<Diagnostic>>;

    /// Whether those statements are running, and have not jumped into the program.
    fn is_in_direct_mode(&self) -> bool;

    /// Runs them, or an expression, to the end. They may not wait for input.
    fn run_at_once(&mut self) -> Result<(), Diagnostic>;

    /// Goes back to where the program stood, unless another program has replaced it.
    fn end_direct(&mut self, has_ended: bool) -> bool;

    /// Adds to the code unless the expression is there already. The program cannot tell.
    fn compile_expression(&mut self, text: &str) -> Result<Self::Expression, Diagnostic>;

    /// The value, if the VM can work it out alone and without changing anything.
    fn evaluate_in_place(&mut self, expression: &Self::Expression) -> Option<Value>;

    fn evaluate(self, expression: &Self::Expression) -> Result<Value, Diagnostic>;

    fn position(&self) -> Position;
    fn points(&self, target: &str) -> Result<Vec<Point>, Diagnostic>;
    fn place(&self) -> Option<Place>;
    fn variables(&self) -> Vec<(String, String)>;
    fn dimensions(&self, array: &str) -> Option<Vec<Dimension>>;
    /// The innermost first.
    fn callers(&self) -> impl Iterator<Item = Caller>;
    fn footprint(&self) -> usize;
    /// From a point, or else from the present statement.
    fn disassemble(&self, from: Option<Point>, extent: Extent) -> String;
    fn end_line(&mut self);
}

#[derive(Clone)]
pub struct Driver<R> {
    /// In a cell, since merely looking at a value may compile an expression.
    runtime: RefCell<R>,
    /// How the program has ended, if it has.
    end: Option<Pause>,
    /// In direct mode: what `end` was.
    end_before_direct: Option<Option<Pause>>,
}

impl<R: BasicRuntime> Driver<R> {
    pub fn new(runtime: R) -> Self {
        Self {
            runtime: RefCell::new(runtime),
            end: None,
            end_before_direct: None,
        }
    }

    pub fn runtime(&self) -> Ref<'_, R> {
        self.runtime.borrow()
    }

    pub fn runtime_mut(&mut self) -> &mut R {
        self.runtime.get_mut()
    }

    pub fn has_ended(&self) -> bool {
        self.end.is_some()
    }

    /// Gives `None` once a step is done.
    pub fn advance(&mut self, deadline: Duration, pace: Pace, alarm: Alarm) -> Option<Pause> {
        let runtime = self.runtime.get_mut();
        let broken = runtime.take_break(self.end.is_none());
        if self.end.is_some() {
            return self.end.clone();
        }
        let pause = broken.or_else(|| runtime.advance(deadline, pace, alarm))?;
        let is_end = matches!(pause, Pause::Ended | Pause::Failed(_));
        if is_end && !(runtime.is_in_direct_mode() && self.leave_direct()) {
            (self.end, self.end_before_direct) = (Some(pause.clone()), None);
        }
        Some(pause)
    }

    /// Begins lines in direct mode, in place of any that are unfinished.
    pub fn enter_direct(&mut self, lines: &str) -> Result<(), Vec<Diagnostic>> {
        if self.end.is_none() && self.runtime_mut().is_in_direct_mode() {
            self.leave_direct();
        }
        self.runtime_mut().begin_direct(lines)?;
        self.end_before_direct = Some(self.end.take());
        Ok(())
    }

    fn leave_direct(&mut self) -> bool {
        let Some(end) = self.end_before_direct.take() else {
            return false;
        };
        self.end = end;
        self.runtime.get_mut().end_direct(self.end.is_some())
    }

    /// Runs a statement at once, then leaves the program where it was.
    pub fn run_direct(&mut self, statement: &str) -> Result<(), Diagnostic> {
        self.enter_direct(statement).map_err(first_error)?;
        let outcome = self.runtime_mut().run_at_once();
        if !self.leave_direct() {
            self.end = Some(Pause::Ended);
        }
        outcome
    }

    /// An expression that calls a function or needs a service runs on a copy of the machine's
    /// data, which shares the code.
    pub fn value_of(&self, text: &str) -> Result<Value, Diagnostic> {
        let mut runtime = self.runtime.borrow_mut();
        let expression = runtime.compile_expression(text)?;
        match runtime.evaluate_in_place(&expression) {
            Some(value) => Ok(value),
            None => runtime.clone().evaluate(&expression),
        }
    }

    /// CONT.
    pub fn resume(&mut self) -> Result<(), Diagnostic> {
        if let Some(end) = &self.end
            && !self.runtime.get_mut().continue_after(end)
        {
            return Err(cannot_continue());
        }
        self.end = None;
        Ok(())
    }
}

pub fn first_error(errors: Vec<Diagnostic>) -> Diagnostic {
    let first = errors.into_iter().next();
    first.unwrap_or_else(|| Diagnostic::error("this cannot be compiled"))
}
