//! Machine code on any computer with a 6502, with expressions and statements in ACME's syntax.

mod crash;
mod includes;
mod inspect;
mod program;
mod start;
mod statement;
mod stub;
#[cfg(test)]
mod tests;
mod views;

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

pub use self::includes::Folders;
pub use self::program::{MachineCode, is_basic, is_built, is_program};
pub use self::start::{boot, load_bare, load_c64, pack};
use self::statement::{SCRATCH, TypedStatement};
pub use self::stub::BASIC_START;
pub use self::views::show;
use super::{Alarm, Clock, Machine, Output, Pause, Value};
use crate::asm::{self, Probe};
use crate::cpu::Registers;
use crate::hardware::computer::{Computer, ComputerOutput, CpuHalt};
use crate::listing::Diagnostic;
use crate::shim::sound::SoundSource;
use crate::shim::{Event, Frame, KeyboardState, TextScreen};

const MAX_STATEMENT_SECONDS: u64 = 10;

#[derive(Clone)]
struct CodeMachine<C> {
    computer: C,
    program: Rc<MachineCode>,
    warnings: Vec<Diagnostic>,
    /// A typed line is done, and the host has yet to hear of it.
    has_run_a_line: bool,
}

impl<C: Computer> CodeMachine<C> {
    fn new(computer: C, program: MachineCode, warnings: Vec<Diagnostic>) -> Self {
        Self {
            computer,
            program: Rc::new(program),
            warnings,
            has_run_a_line: false,
        }
    }

    fn run_to(&mut self, until: u64, alarm: Alarm) -> Pause {
        if std::mem::take(&mut self.has_run_a_line) {
            return Pause::Ended;
        }
        while self.computer.halt().is_none() && self.computer.cycles() < until {
            self.computer.advance(until);
            if alarm.is_due() {
                break;
            }
        }
        self.computer.catch_up();
        match self.computer.halt() {
            None => Pause::Deadline,
            Some(CpuHalt::Ended) => match self.computer.failure() {
                Some(message) => {
                    Pause::Failed(Diagnostic::error(message).at(self.program.place(BASIC_START)))
                }
                None => Pause::Ended,
            },
            Some(CpuHalt::Crashed(crash)) => Pause::Failed(self.describe(crash)),
            Some(CpuHalt::WantsLine) => {
                self.computer.set_halt(None);
                Pause::WantsLine
            }
        }
    }

    /// The registers keep the code's results, unless a ROM's routine is using them.
    fn run_code(&mut self, code: &[u8]) -> Result<(), Diagnostic> {
        let computer = &mut self.computer;
        let end = SCRATCH + code.len() as u16;
        let covered: Vec<u8> = (SCRATCH..end).map(|at| computer.peek(at)).collect();
        let (before, halt) = (computer.registers(), computer.halt());
        let interrupts_rom = halt.is_none() && !computer.is_in_program();

        computer.set_halt(None);
        fill_scratch(computer, code);
        computer.registers_mut().pc = SCRATCH;
        let limit = computer.cycles() + MAX_STATEMENT_SECONDS * C::CYCLES_PER_SECOND;
        while computer.registers().pc != end {
            match computer.halt() {
                Some(CpuHalt::Crashed(crash)) => return Err(self.program.describe(crash)),
                None if computer.cycles() < limit => computer.advance(0),
                _ => {
                    return Err(Diagnostic::error(format!(
                        "the statement did not come back within {MAX_STATEMENT_SECONDS} s"
                    )));
                }
            }
        }

        fill_scratch(computer, &covered);
        computer.registers_mut().pc = before.pc;
        if interrupts_rom {
            *computer.registers_mut() = before;
        }
        computer.set_halt(halt);
        Ok(())
    }
}

fn fill_scratch(computer: &mut impl Computer, bytes: &[u8]) {
    for (address, &byte) in (SCRATCH..).zip(bytes) {
        computer.poke(address, byte);
    }
}

impl<C: Computer> Probe for CodeMachine<C> {
    fn peek(&self, address: u16) -> u8 {
        self.computer.peek(address)
    }

    fn registers(&self) -> Registers {
        self.computer.registers()
    }
}

impl<C: Computer> Machine for CodeMachine<C> {
    fn run_until_alarm(&mut self, deadline: Duration, alarm: Alarm) -> Pause {
        self.run_to(C::cycles_in(deadline), alarm)
    }

    fn clock(&self) -> Clock {
        self.computer.clock()
    }

    fn frame_length(&self) -> Duration {
        C::duration_of(C::CYCLES_PER_FRAME)
    }

    fn input(&mut self, event: Event) {
        self.computer.input(event);
    }

    fn has_joystick(&self) -> bool {
        self.computer.has_joystick()
    }

    fn keyboard(&self) -> KeyboardState {
        self.computer.keyboard()
    }

    fn takes_character(&self, character: char) -> bool {
        self.computer.takes_character(character)
    }

    fn has_pointer(&self) -> bool {
        self.computer.has_pointer()
    }

    fn take_output(&mut self) -> Vec<Output> {
        let convert = |output| match output {
            ComputerOutput::Text(text) => Output::Text(text),
            ComputerOutput::File(path, change) => Output::File(path, change),
            ComputerOutput::Warning { message, caller } => {
                Output::Notice(self.program.locate(Diagnostic::warning(message), caller))
            }
        };
        let output = self.computer.take_output().into_iter().map(convert);
        self.warnings
            .drain(..)
            .map(Output::Notice)
            .chain(output)
            .collect()
    }

    fn needs_display(&self) -> bool {
        self.computer.needs_display()
    }

    fn picture(&mut self) -> Option<Arc<Frame>> {
        self.computer.picture()
    }

    fn text(&self) -> String {
        self.computer.text()
    }

    fn visible_text(&self) -> String {
        self.computer.visible_text()
    }

    fn text_screen(&self) -> Option<TextScreen> {
        self.computer.text_screen()
    }

    fn sound(&mut self) -> Option<&mut dyn SoundSource> {
        self.computer.sound()
    }

    fn evaluate(&self, expression: &str) -> Result<Value, Diagnostic> {
        let value = asm::evaluate(expression, &self.program.symbols, self)?;
        Ok(Value {
            text: value.to_string(),
            holds: value.is_true(),
        })
    }

    /// A statement that fails leaves no trace.
    fn execute(&mut self, statement: &str) -> Result<(), Diagnostic> {
        match TypedStatement::read(statement, &self.program.symbols, self)? {
            TypedStatement::Poke { address, value } => self.computer.poke(address, value),
            TypedStatement::Code(code) => {
                let before = self.computer.clone();
                self.run_code(&code)
                    .inspect_err(|_| self.computer = before)?;
            }
        }
        self.computer.catch_up();
        Ok(())
    }

    fn finish(&mut self) {
        self.computer.finish();
    }

    fn snapshot(&self) -> Box<dyn Machine> {
        Box::new(self.clone())
    }
}
