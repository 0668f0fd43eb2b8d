//! ON ERROR and RESUME, and what happens without them.

use super::Runtime;
use super::interpreter::Interpreter;
use super::run::{STATEMENT, Then};
use crate::basic::code::Num;
use crate::basic::gw::number::Double;
use crate::basic::gw::service::{ArrayName, Resumption, Slot, StatementIndex};
use crate::basic::gw::{
    DIRECT_LINE, GwCompiler, GwError, GwRegister, LocatedError, Recovery, Sign, Variety,
};
use crate::basic::number::NumberError::{DivisionByZero, Overflow, ZeroToNegative};
use crate::basic::vm::VmError;
use crate::hardware::pc::screen::PcScreen;
use crate::listing::{Diagnostic, Missing, scanning_slip};
use crate::run::Pause;

#[derive(Clone, Copy, Debug, Default)]
pub struct ErrorTrap {
    handler: Option<StatementIndex>,
    /// The statement whose error is being handled, and that error.
    failed: Option<(StatementIndex, GwError)>,
    /// ERR.
    pub code: u8,
    /// ERL.
    pub line: u16,
}

impl ErrorTrap {
    pub fn is_armed(&self) -> bool {
        self.handler.is_some()
    }

    pub fn is_handling(&self) -> bool {
        self.failed.is_some()
    }

    /// ON ERROR GOTO 0 in a handler gives up on the error at hand.
    pub fn arm(&mut self, handler: Option<StatementIndex>) -> Result<(), GwError> {
        self.handler = handler;
        match (handler, self.failed) {
            (None, Some((_, error))) => Err(error),
            _ => Ok(()),
        }
    }

    pub fn disarm(&mut self) {
        (self.handler, self.failed) = (None, None);
    }
}

impl Interpreter {
    pub(super) fn resume(&mut self, resumption: Resumption) -> Result<StatementIndex, GwError> {
        let Some((failed, _)) = self.error_trap.failed.take() else {
            self.error_trap.handler = None;
            return Err(GwError::RESUME_WITHOUT_ERROR);
        };
        self.error_trap.code = 0;
        match resumption {
            Resumption::Again => Ok(self.compiler.retry_point(failed)),
            Resumption::Next => Ok(self.compiler.point_after(failed)),
            Resumption::At(line) => line.ok_or(GwError::UNDEFINED_LINE),
        }
    }

    fn is_negative(&self, sign: Sign) -> bool {
        match sign {
            Sign::Of(Slot::Double(a)) => self.vm[a].double().compare(Double::default()).is_lt(),
            Sign::Of(Slot::Single(a) | Slot::Integer(a)) => self.vm[a].single() < 0.0,
            Sign::Of(Slot::Text(_)) | Sign::Positive => false,
            Sign::OfProduct(a, b) => self.is_negative(Sign::Of(a)) != self.is_negative(Sign::Of(b)),
            Sign::OfPower { base, exponent } => {
                self.vm[base].single() < 0.0 && self.vm[exponent].single() % 2.0 != 0.0
            }
        }
    }

    fn saturate(&mut self, result: Slot, sign: Sign) {
        let is_negative = self.is_negative(sign);
        match result {
            Slot::Double(to) => self.vm[to] = Double::largest(is_negative).into(),
            Slot::Single(to) | Slot::Integer(to) => self.vm[to] = GwRegister::largest(is_negative),
            Slot::Text(_) => {}
        }
    }

    /// Dimensions an array that is used without a DIM, or finds out what is wrong with the subscripts.
    fn imply_array(&mut self, name: ArrayName, subscripts: &[Num]) -> Result<(), GwError> {
        let subscripts = self.subscripts(subscripts)?;
        GwError::SUBSCRIPT.unless(self.size(name) == 0)?;
        self.element(name, &subscripts).map(drop)
    }
}

impl Runtime {
    /// Deals with the faults that are no errors, or none that stop a program.
    pub(super) fn recover(&mut self, fault: VmError) -> Result<Option<Then>, GwError> {
        let error = GwError::from(fault);
        let recovery = self.basic.compiler.recovery_at(self.basic.vm.pc()).cloned();
        match (fault, recovery) {
            (VmError::Subscript, Some(Recovery::Dimension { name, subscripts })) => {
                self.basic.imply_array(name, &subscripts).map(|()| None)
            }
            (
                VmError::Number(Overflow | DivisionByZero | ZeroToNegative),
                Some(Recovery::Saturate { to, sign }),
            ) if !self.basic.error_trap.is_armed() => {
                self.basic.saturate(to, sign);
                show_passing_error(&mut self.pc.screen, error);
                Ok(Some(Then::Next))
            }
            _ => Err(error),
        }
    }

    /// Goes to the error handler, or else gives the failure. `line` is another line to blame.
    pub(super) fn raise(&mut self, error: GwError, line: Option<u16>) -> Option<Pause> {
        let basic = &mut self.basic;
        while !basic.vm.heap.calls().is_empty() {
            basic.vm.unwind(basic.compiler.program());
        }
        let ErrorTrap {
            handler, failed, ..
        } = basic.error_trap;
        let given_up = failed
            .filter(|_| handler.is_none())
            .map(|(statement, _)| basic.compiler.start_of(statement));
        let statement = given_up.unwrap_or_else(|| basic.statement());
        let line = line.unwrap_or(statement.line);
        (basic.error_trap.code, basic.error_trap.line) = (error.code, line);
        if let (Some(handler), None) = (handler, failed) {
            basic.error_trap.failed = Some((statement.index, error));
            basic.vm.jump(basic.dialect.start(handler));
            self.pc.time.spend(STATEMENT);
            return None;
        }
        basic.error_trap.failed = None;
        let blamed = basic
            .compiler
            .line_start(line)
            .ok()
            .filter(|_| line != statement.line)
            .map_or(statement, |first| basic.compiler.start_of(first));
        let diagnostic = describe(
            &basic.compiler,
            LocatedError {
                error,
                line,
                span: blamed.span,
            },
        );
        self.announce(error.message(), line);
        Some(Pause::Failed(diagnostic))
    }

    /// Prints one of the original's own messages, on a line of its own.
    pub(super) fn announce(&mut self, message: &str, line: u16) {
        self.pc.screen.start_line();
        self.pc
            .screen
            .show(format!("{}\r", placed(message, line)).as_bytes());
    }
}

/// For an error that does not stop the program.
pub fn show_passing_error(screen: &mut PcScreen, error: GwError) {
    screen.show(format!("{}\r", error.message()).as_bytes());
}

fn placed(message: &str, line: u16) -> String {
    match line {
        DIRECT_LINE => message.to_owned(),
        _ => format!("{message} in {line}"),
    }
}

pub fn describe(
    compiler: &GwCompiler,
    LocatedError { error, line, span }: LocatedError,
) -> Diagnostic {
    let lack = error
        .unsupported
        .map(|what| format!(": {what} is not supported"))
        .unwrap_or_default();
    let dialect = match compiler.listing.variety {
        Variety::Gw => "GW-BASIC",
        Variety::Tandy => "the BASIC of the Tandy and the PCjr (tandy-basic)",
        Variety::EightBit => "the 8-bit Microsoft BASIC (ms-basic)",
    };
    let source = compiler.listing.sources.place(span);
    let target = compiler.listing.sources.text(span).parse().ok();
    let diagnostic = Diagnostic::error(placed(error.message(), line) + &lack)
        .for_lack_of(
            target
                .filter(|_| error == GwError::UNDEFINED_LINE)
                .map(Missing::Line),
        )
        .hint(compiler.hint_for(LocatedError { error, line, span }))
        .hint(scanning_slip(&source.text).filter(|_| error == GwError::SYNTAX))
        .at(source)
        .note(format!("this is error {} of {dialect}", error.code));
    match error.limit {
        Some(limit) => diagnostic.note(limit.to_string()),
        None => diagnostic,
    }
}
