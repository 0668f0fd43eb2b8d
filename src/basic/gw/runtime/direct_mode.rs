//! What the driver asks of GW-BASIC: direct mode, Ctrl+Break, CONT, and where a program stands.

use std::rc::Rc;
use std::time::Duration;

use super::Runtime;
use crate::basic::code::{Address, Extent};
use crate::basic::driver::{self, BasicRuntime};
use crate::basic::gw::Name;
use crate::basic::gw::service::{Slot, StatementIndex};
use crate::basic::gw::{self, CompileMode, CompiledExpression, DIRECT_LINE, GwError};
use crate::basic::vm::Dimension;
use crate::listing::{Diagnostic, Place};
use crate::run::{Alarm, Caller, Pace, Pause, Point, Position, Value};

/// The machine time that a script's statement or expression may take.
const LIMIT: Duration = Duration::from_secs(3600);

/// Where the program is paused while a line without a number runs.
#[derive(Clone, Debug)]
pub struct ReturnPoint {
    pc: Address,
    statement: StatementIndex,
    mode: CompileMode,
}

fn diagnostic_of(error: GwError) -> Diagnostic {
    match error.limit {
        Some(limit) => Diagnostic::error(format!("{}: {limit}", error.message())),
        None => Diagnostic::error(error.message()),
    }
}

impl Runtime {
    fn value_in(&self, slot: Slot) -> Value {
        match self.basic.value(slot) {
            gw::GwValue::Text(bytes) => Value {
                text: self.basic.compiler.listing.decode(&bytes),
                holds: !bytes.is_empty(),
            },
            number => Value {
                text: number.unpadded(),
                holds: number.to_f64() != Ok(0.0),
            },
        }
    }
}

impl BasicRuntime for Runtime {
    type Expression = CompiledExpression;

    fn advance(&mut self, deadline: Duration, pace: Pace, alarm: Alarm) -> Option<Pause> {
        driver::run_until(self, deadline, pace, alarm)
    }

    fn take_break(&mut self, is_running: bool) -> Option<Pause> {
        if !(self.keys.take_break() && is_running) {
            return None;
        }
        (self.editor, self.pc.screen.is_editing) = (None, false);
        self.announce("Break", self.basic.statement().line);
        self.pc.time.busy_until = self.pc.time.now;
        self.basic.broken_at = Some(self.basic.vm.pc());
        Some(Pause::Ended)
    }

    fn continue_after(&mut self, end: &Pause) -> bool {
        if *end != Pause::Ended {
            return false;
        }
        if self.basic.broken_at.take() == Some(self.basic.vm.pc()) {
            return true;
        }
        let next = self.basic.statement().index + 1;
        !self.is_in_direct_mode()
            && self.basic.is_at_a_command()
            && self.basic.start_at(next).is_ok()
    }

    fn begin_direct(&mut self, line: &str) -> Result<(), Vec<Diagnostic>> {
        let basic = &mut self.basic;
        basic.direct_mode = Some(ReturnPoint {
            pc: basic.vm.pc(),
            statement: basic.statement().index,
            mode: basic.mode,
        });
        let first = Rc::make_mut(&mut basic.compiler).add_direct(line);
        basic
            .start_at(first)
            .map_err(|error| vec![diagnostic_of(error)])
    }

    fn is_in_direct_mode(&self) -> bool {
        self.basic.statement().line == DIRECT_LINE
    }

    /// No trap of the program's fires meanwhile, and no time passes.
    fn run_at_once(&mut self) -> Result<(), Diagnostic> {
        let (error_trap, traps, time) = (
            self.basic.error_trap,
            std::mem::take(&mut self.basic.dialect.traps),
            self.pc.time.clone(),
        );
        self.basic.error_trap.disarm();
        self.pc.time.busy_until = self.pc.time.now;
        let pause = self
            .advance(self.pc.time.now + LIMIT, Pace::Running, Alarm::never())
            .unwrap_or(Pause::Deadline);
        (
            self.basic.error_trap,
            self.basic.dialect.traps,
            self.pc.time,
        ) = (error_trap, traps, time);
        match pause {
            Pause::Ended => Ok(()),
            Pause::Failed(diagnostic) => Err(diagnostic),
            Pause::Deadline | Pause::WantsLine => {
                Err(Diagnostic::error("this waits for input, or does not end"))
            }
        }
    }

    fn end_direct(&mut self, has_ended: bool) -> bool {
        let Some(back) = self.basic.direct_mode.take() else {
            return false;
        };
        self.basic.vm.jump(back.pc);
        back.mode == self.basic.mode || has_ended || self.basic.start_at(back.statement).is_ok()
    }

    fn compile_expression(&mut self, text: &str) -> Result<CompiledExpression, Diagnostic> {
        let basic = &mut self.basic;
        let compiled = match basic.compiler.known_expression(text) {
            Some(known) => known,
            None => Rc::make_mut(&mut basic.compiler).add_expression(text),
        };
        basic.fit().and(compiled).map_err(diagnostic_of)
    }

    fn evaluate_in_place(&mut self, expression: &CompiledExpression) -> Option<Value> {
        let (basic, code) = (&mut self.basic, expression.code.clone());
        let is_done = basic
            .vm
            .try_compute(basic.compiler.program(), &mut basic.dialect, code);
        is_done.then(|| self.value_in(expression.value))
    }

    fn evaluate(mut self, expression: &CompiledExpression) -> Result<Value, Diagnostic> {
        self.basic.vm.jump(expression.code.start);
        if let Err(failure) = self.run_at_once() {
            // An expression's code lies after the last line, which is not to blame.
            let line = format!(" in {}", self.basic.statement().line);
            return Err(Diagnostic::error(failure.message().replace(&line, "")));
        }
        Ok(self.value_in(expression.value))
    }

    fn position(&self) -> Position {
        let is_running = !self.basic.is_past_the_last_line();
        let point = (is_running && self.basic.is_between_statements())
            .then(|| Point(self.basic.statement().index));
        Position {
            point,
            depth: self.basic.dialect.gosub_depth(),
        }
    }

    fn points(&self, target: &str) -> Result<Vec<Point>, Diagnostic> {
        let first = target
            .parse()
            .ok()
            .and_then(|line| self.basic.compiler.line_start(line).ok());
        let first = first.ok_or_else(|| Diagnostic::error(format!("there is no line {target}")))?;
        // A remark has no code, so the statement to stop at may be a later one.
        Ok(vec![Point(
            self.basic
                .compiler
                .statement_at(self.basic.dialect.start(first))
                .index,
        )])
    }

    fn place(&self) -> Option<Place> {
        Some(
            self.basic
                .compiler
                .listing
                .sources
                .place(self.basic.statement().span),
        )
    }

    fn variables(&self) -> Vec<(String, String)> {
        self.list_variables()
    }

    fn dimensions(&self, array: &str) -> Option<Vec<Dimension>> {
        let (compiler, name) = (
            &self.basic.compiler,
            Name::read(array.trim_end_matches("()").as_bytes()),
        );
        let is_meant = array.ends_with("()") || compiler.find_simple(name).is_none();
        let array = compiler.find_array(name).filter(|_| is_meant)?.array;
        Some(self.basic.vm.heap.array(array).dimensions.clone())
    }

    fn callers(&self) -> impl Iterator<Item = Caller> {
        let compiler = &self.basic.compiler;
        self.basic.dialect.return_points().map(|back| {
            let call = compiler.start_of(back.saturating_sub(1));
            Caller {
                callee: "GOSUB".to_owned(),
                place: Some(compiler.listing.sources.place(call.span)),
            }
        })
    }

    fn footprint(&self) -> usize {
        self.basic.vm.footprint() + self.pc.dos.disk.footprint() + self.pc.screen.video.footprint()
    }

    fn disassemble(&self, from: Option<Point>, extent: Extent) -> String {
        let start = |Point(statement)| self.basic.dialect.start(statement);
        self.list_code(from.map_or(self.basic.vm.pc(), start), extent)
    }

    fn end_line(&mut self) {
        self.pc.screen.start_line();
    }
}
