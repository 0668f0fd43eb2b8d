//! Jumps, subroutines and loops.

use crate::basic::commodore::CbmKeyword;
use crate::basic::commodore::runtime::entry::{Callback, Entry, Then};
use crate::basic::commodore::runtime::error::{CbmError, Result};
use crate::basic::commodore::runtime::memory::{CbmValue, Loop, StackFrame, TextPosition};
use crate::basic::commodore::runtime::{Interpreter, cells, cost};
use crate::hardware::c64::{Accumulator, Float};

impl Interpreter {
    pub(super) fn go_to(&mut self) -> Result {
        let number = self.memory.line_number()?;
        self.go_to_line(number)
    }

    /// The search starts at the next line only if the high byte of the number is greater.
    pub(in super::super) fn go_to_line(&mut self, number: u16) -> Result {
        let memory = &mut self.memory;
        let from = match number >> 8 > memory.word(cells::LINE) >> 8 {
            true => memory.find(memory.text(), |_| false).wrapping_add(1),
            false => memory.word(cells::PROGRAM),
        };
        let line = (memory.search(from, number)).map_err(|_| CbmError::UndefinedStatement)?;
        memory.set_text(line.address.wrapping_sub(1));
        if memory.after_blanks(line.text()) == self.progress.statement {
            // A jump to itself holds the picture for somebody to look at.
            self.polling.note_poll(&memory.c64);
            memory.c64.open_display();
        }
        Ok(())
    }

    pub(super) fn go_sub(&mut self) -> Result {
        let back = self.memory.position();
        self.memory.push_frame(StackFrame::Call(back))?;
        self.go_to()
    }

    pub(super) fn return_from_sub(&mut self) -> Result {
        let memory = &mut self.memory;
        let call =
            (memory.frames(memory.stack_pointer())).find_map(|(pointer, frame)| match frame {
                StackFrame::Call(back) => Some((pointer.wrapping_add(frame.size()), back)),
                StackFrame::Loop(_) => None,
            });
        let (pointer, back) = call.ok_or(CbmError::ReturnWithoutGosub)?;
        memory.set_stack_pointer(pointer);
        memory.set_position(back);
        memory.skip_statement();
        Ok(())
    }

    pub(super) fn on(&mut self) -> Result {
        let choice = self.evaluator().byte()?;
        let jump = match self.memory.peek_keyword() {
            Some(CbmKeyword::Goto) => Self::go_to,
            Some(CbmKeyword::Gosub) => Self::go_sub,
            _ => return Err(CbmError::Syntax.into()),
        };
        self.memory.advance();
        for _ in 0..choice.wrapping_sub(1) {
            self.memory.line_number()?;
            if !self.memory.take(b',') {
                return Ok(());
            }
        }
        jump(self)
    }

    pub(super) fn if_statement(&mut self) -> Result<Then> {
        let holds = match self.evaluator().value()? {
            CbmValue::Number(number) => !number.is_zero(),
            CbmValue::String(string) => self.memory.release(string).length > 0,
        };
        let memory = &mut self.memory;
        let has_goto = memory.take(CbmKeyword::Goto.token());
        if !has_goto {
            memory.expect(CbmKeyword::Then.token())?;
        }
        if !holds {
            memory.skip_line();
        } else if has_goto || memory.peek().is_ascii_digit() {
            memory.charge(cost::STATEMENT + cost::of(CbmKeyword::Goto));
            self.go_to_line_after_if()?;
        } else {
            memory.charge(cost::STATEMENT);
            memory.set_text(memory.text().wrapping_sub(1));
            return Ok(self.arrive_at_statement());
        }
        Ok(Then::DONE)
    }

    /// An IF that jumps to itself may well be waiting for the clock, and needs no display for that.
    fn go_to_line_after_if(&mut self) -> Result {
        self.progress.statement = self.memory.text();
        self.go_to()
    }

    pub(super) fn for_statement(&mut self) -> Result<Then> {
        let name = self.memory.float_name()?;
        let variable = self.memory.variable(name)?;
        self.assign_to(variable)?;
        if let Some((pointer, open)) = self.open_loop(Some(variable.address)) {
            let size = StackFrame::Loop(open).size();
            self.memory.set_stack_pointer(pointer.wrapping_add(size));
        }
        self.memory.set_word(cells::LOOP_VARIABLE, variable.address);
        Ok(Then::Go(Entry::LoopLimit))
    }

    pub(in super::super) fn loop_limit(&mut self) -> Result<Then> {
        let variable = self.memory.word(cells::LOOP_VARIABLE);
        self.memory.expect(CbmKeyword::To.token())?;
        let limit = self.evaluator().number()?.rounded()?;
        let step = match self.memory.take(CbmKeyword::Step.token()) {
            true => self.evaluator().number()?.rounded()?,
            false => Float::ONE,
        };
        let body = self.memory.position();
        self.memory.push_frame(StackFrame::Loop(Loop {
            variable,
            step,
            limit,
            body,
        }))?;
        Ok(Then::DONE)
    }

    /// The innermost loop of the present subroutine, or the one with this variable.
    fn open_loop(&self, variable: Option<u16>) -> Option<(u8, Loop)> {
        (self.memory.frames(self.memory.stack_pointer()))
            .map_while(|(pointer, frame)| match frame {
                StackFrame::Loop(open) => Some((pointer, open)),
                StackFrame::Call(_) => None,
            })
            .find(|(_, open)| variable.is_none_or(|wanted| wanted == open.variable))
    }

    pub(super) fn next(&mut self) -> Result {
        let mut is_named = !self.memory.is_at_statement_end();
        loop {
            let variable = match is_named {
                true => Some(self.evaluator().target()?.address),
                false => None,
            };
            let (pointer, open) = self.open_loop(variable).ok_or(CbmError::NextWithoutFor)?;
            let memory = &mut self.memory;
            let step = Accumulator::from(open.step);
            let value = memory.float(open.variable).plus(step)?.rounded()?;
            memory.set_bytes(open.variable, &value.0);
            if value.compare(open.limit.into()) != step.sign() {
                memory.set_stack_pointer(pointer);
                memory.set_position(open.body);
                return Ok(());
            }
            memory.set_stack_pointer(pointer.wrapping_add(StackFrame::Loop(open).size()));
            is_named = memory.take(b',');
            if !is_named {
                return Ok(());
            }
        }
    }

    pub(super) fn run_statement(&mut self) -> Result<Then> {
        match self.memory.is_at_statement_end() {
            true => self.memory.set_text(self.memory.before_program()),
            false => self.go_to()?,
        }
        Ok(Then::Call(Callback::Clear as u16, Entry::NextStatement))
    }

    pub(in super::super) fn continue_program(&mut self) -> Result {
        let memory = &mut self.memory;
        let text = memory.word(cells::STOPPED_TEXT);
        if text <= 0xff {
            return Err(CbmError::CannotContinue.into());
        }
        let line = memory.word(cells::STOPPED_LINE);
        memory.set_position(TextPosition { line, text });
        Ok(())
    }
}
