//! Finds the handler for an exception, or words for it if there is none.

use super::exception::{Exception, Extype, FROM_A_ROUTINE, Served};
use super::report;
use super::{Continuation, Executor};
use crate::basic::code::{Address, Arr, Num, Op};
use crate::basic::full::FullOp;
use crate::basic::full::image::{BodyKind, Heading, Protection};
use crate::basic::full::service::{Beam, Recovery};
use crate::basic::limits::Limit;
use crate::basic::number::{Arithmetic, Binary, FullNumber, NumberError};
use crate::basic::vm::VmError;
use crate::listing::Diagnostic;
use crate::run::Pause;

const LONGEST_VALUE: usize = 60;

impl<N: FullNumber> Executor<'_, N> {
    fn statement(&self) -> Option<usize> {
        self.image.program().statement_at(self.vm.pc())
    }

    pub(super) fn protection(&self) -> Protection {
        self.protection_at(self.vm.pc())
    }

    fn protection_at(&self, address: Address) -> Protection {
        self.image
            .program()
            .statement_at(address)
            .map(|index| self.image.contexts[index].protection)
            .unwrap_or_default()
    }

    fn index_in(&self, register: Num) -> usize {
        self.vm[register].to_int().unwrap_or(0) as usize
    }

    fn guarding_when(&self, mut protection: Protection) -> Option<usize> {
        for _ in 0..=self.image.whens.len() {
            protection = match protection {
                Protection::None => return None,
                Protection::When(when) => return Some(when),
                Protection::Handler(handler) => {
                    self.image
                        .whens
                        .get(self.index_in(self.image.handlers[handler].when))?
                        .outer
                }
            };
        }
        None
    }

    pub(super) fn raise(
        &mut self,
        mut exception: Exception,
        mut protection: Protection,
    ) -> Continuation {
        self.devices.question = None;
        self.state.message = exception.message().to_owned();
        if N::arithmetic() == Arithmetic::Rational && exception.is_overflow() {
            exception.limit.get_or_insert(Limit::RationalDigits);
        }
        // The chain of calls is gone once they are unwound, so it is noted before the first is.
        let mut report = None;
        let mut extype = exception.extype;
        loop {
            if let Some(when) = self.guarding_when(protection) {
                return self.enter_handler(when, extype);
            }
            let report = report.get_or_insert_with(|| self.located(exception.error()));
            let Some(activation) = self
                .vm
                .heap
                .calls()
                .get(self.state.floor..)
                .and_then(<[_]>::last)
            else {
                return Continuation::Pause(Pause::Failed(report.clone()));
            };
            self.abandon(self.image.callee(activation.call));
            protection = self.protection();
            match extype {
                0..FROM_A_ROUTINE => extype += FROM_A_ROUTINE,
                _ if (1 - FROM_A_ROUTINE..0).contains(&extype) => extype -= FROM_A_ROUTINE,
                _ => {}
            }
        }
    }

    /// Leaves the innermost call, and does what the end of its routine would have done.
    fn abandon(&mut self, routine: &Heading) {
        if routine.kind == BodyKind::Picture {
            self.leave_picture(Beam::Lifted);
        }
        if let Ok(Some(owner)) = self.optional_integer(routine.channel_owner)
            && let Err(exception) = self.devices.close_owned(owner)
        {
            self.devices.notice(exception.warning());
        }
        self.vm.unwind(self.image.program());
    }

    fn enter_handler(&mut self, when: usize, extype: i32) -> Continuation {
        let (handler, statement) = (
            self.image.handlers[self.image.whens[when].handler],
            self.statement().unwrap_or(0),
        );
        let line = self.image.program().statements[statement].line.unwrap_or(0);
        let values = [extype.into(), line.into(), statement as i64, when as i64];
        for (register, value) in [
            handler.extype,
            handler.exline,
            handler.statement,
            handler.when,
        ]
        .into_iter()
        .zip(values)
        {
            self.vm[register] = N::from_int(value);
        }
        self.jump(handler.entry)
    }

    pub(super) fn recover(&mut self, recovery: Recovery, index: usize) -> Continuation {
        let handler = self.image.handlers[index];
        let statement = self.index_in(handler.statement);
        let start = self.image.program().statements[statement].start;
        match recovery {
            Recovery::Retry => Continuation::Jump(start),
            Recovery::Continue => self.jump(self.image.contexts[statement].resume),
            Recovery::Leave => self.jump(self.image.whens[self.index_in(handler.when)].exit),
            Recovery::Pass => {
                self.vm.jump(start);
                let extype = self.vm[handler.extype].to_int().unwrap_or(0) as i32;
                self.raise(Exception::new(extype), Protection::Handler(index))
            }
        }
    }

    pub(super) fn is_guarded(&self) -> bool {
        self.guarding_when(self.protection()).is_some()
    }

    /// A non-fatal exception is raised only inside WHEN. Elsewhere it is reported, once a statement.
    pub(super) fn tolerate(&mut self, exception: Exception) -> Served {
        if self.is_guarded() {
            return Err(exception);
        }
        if self.state.warned.insert(self.statement().unwrap_or(0)) {
            self.devices.notice(self.located(exception.warning()));
        }
        Ok(())
    }

    pub(super) fn located(&self, diagnostic: Diagnostic) -> Diagnostic {
        report::located(diagnostic, self.image, self.vm.pc(), self.vm.heap.calls())
    }

    /// The exception for a failed instruction, with the values that it was working on.
    pub(super) fn explain(&self, fault: VmError) -> Exception {
        let value = |register: Num| match self.vm[register].text() {
            long if long.len() > LONGEST_VALUE => format!("{}...", &long[..LONGEST_VALUE]),
            text => text,
        };
        let in_function = || match fault {
            VmError::Number(NumberError::Overflow) => Extype::FunctionOverflow.into(),
            _ => Exception::from(fault),
        };
        let (program, exception) = (self.image.program(), Exception::from(fault));
        let products = |left: &[Num], symbol, right: &[Num]| {
            let product = |factors: &[Num]| {
                let factors: Vec<String> = factors.iter().copied().map(value).collect();
                factors.join(" * ")
            };
            exception
                .clone()
                .with(format!("{} {symbol} {}", product(left), product(right)))
        };
        let sum = |a, symbol, b| products(&[a], symbol, &[b]);
        let element = |array, subscripts: &[Num]| Exception {
            hint: self.base_hint(array, subscripts),
            ..exception
                .clone()
                .with(self.element(array, subscripts.iter().copied().map(value).collect()))
        };
        match program.code[self.vm.pc().index()].op {
            Op::Add { a, b, .. } | Op::AddStore { a, b, .. } => sum(a, '+', b),
            Op::Sub { a, b, .. } | Op::SubStore { a, b, .. } => sum(a, '-', b),
            Op::Mul { a, b, .. } => sum(a, '*', b),
            Op::Div { a, b, .. } => sum(a, '/', b),
            Op::AddProduct { c, a, b, .. } => products(&[c], '+', &[a, b]),
            Op::AddProducts { c, d, a, b, .. } => products(&[c, d], '+', &[a, b]),
            Op::SubProduct { c, a, b, .. } => products(&[c], '-', &[a, b]),
            Op::SubProducts { c, d, a, b, .. } => products(&[c, d], '-', &[a, b]),
            Op::Dialect(FullOp::Binary {
                function: Binary::Power,
                a,
                b,
                ..
            }) => sum(a, '^', b),
            Op::Dialect(FullOp::Binary { function, a, b, .. }) => {
                in_function().with(format!("{function}({},{})", value(a), value(b)))
            }
            Op::Dialect(FullOp::Unary { function, a, .. }) => {
                in_function().with(format!("{function}({})", value(a)))
            }
            _ if fault != VmError::Subscript => exception,
            Op::LoadVector { array, index, .. }
            | Op::JumpIfElement { array, index, .. }
            | Op::StoreVector { array, index, .. } => element(array, &[index]),
            Op::LoadMatrix {
                array, row, column, ..
            }
            | Op::StoreMatrix {
                array, row, column, ..
            } => element(array, &[row, column]),
            Op::Locate {
                array, subscripts, ..
            } => element(array, &program.subscripts[subscripts.index()]),
            _ => exception,
        }
    }

    fn base_hint(&self, array: Arr, subscripts: &[Num]) -> Option<&'static str> {
        let dimensions = &self.vm.heap.array(array).dimensions;
        let mut pairs = subscripts.iter().zip(dimensions);
        let is_zero = pairs.any(|(&subscript, dimension)| {
            dimension.lower == 1 && matches!(self.vm[subscript].to_int(), Ok(0))
        });
        let mut statements = self.image.program().statements.iter();
        is_zero.then(|| match statements.any(|statement| statement.line.is_some()) {
            true => "arrays start at 1, unless OPTION BASE 0 comes before the DIM; with `--lang gw-basic` they start at 0",
            false => "arrays start at 1, unless OPTION BASE 0 comes before the DIM",
        })
    }

    fn element(&self, array: Arr, subscripts: Vec<String>) -> String {
        let dimensions = &self.vm.heap.array(array).dimensions;
        report::element(self.image, array, dimensions, &subscripts)
    }
}
