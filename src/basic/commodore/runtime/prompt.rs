//! How a program ends, and the READY prompt after that.
//!
//! The prompt reads commands only if the key buffer holds one, or while an interrupt handler keeps
//! the machine running. Otherwise the run is over.

use super::cells::{self, INPUT_BUFFER, routine};
use super::entry::{Entry, Then};
use super::error::{CbmError, Result, in_line};
use super::{Failure, Interpreter};
use crate::basic::commodore::{LAST_LINE, split_line_number, tokenise};
use crate::hardware::computer::{Computer, CpuHalt};

/// In X, it leads through the error vector to READY with no message.
const NO_ERROR: u8 = 0x80;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Stage {
    #[default]
    Running,
    /// The program has come to its end, which leaves the stack fit for CONT.
    Ended,
    Reading,
}

impl Interpreter {
    pub(super) fn end(&mut self) -> Then {
        self.note_stopping_place();
        self.ready()
    }

    pub(super) fn stop(&mut self) -> Then {
        self.note_stopping_place();
        self.put(format!("\rBREAK{}", in_line(self.memory.line())));
        Then::call(Entry::Write, Entry::Ready)
    }

    fn note_stopping_place(&mut self) {
        let memory = &mut self.memory;
        if let Some(line) = memory.line() {
            memory.set_word(cells::STOPPED_LINE, line);
            memory.set_word(cells::STOPPED_TEXT, memory.text());
        }
    }

    pub(super) fn ready(&mut self) -> Then {
        if self.is_in_host_line() {
            return self.end_host_line(Ok(()));
        }
        self.progress.prompt = Stage::Ended;
        Then::Jump(routine::READY)
    }

    pub(super) fn raise(&mut self, error: CbmError) -> Then {
        self.progress.output.clear();
        if self.is_in_host_line() {
            let failure = self.failure_of(error);
            self.memory.forget_temporaries();
            self.memory.set_byte(cells::CHANNEL, 0);
            return self.end_host_line(Err(failure));
        }
        self.registers_mut().x = error as u8;
        Then::Jump(self.memory.word(cells::ERROR_VECTOR))
    }

    pub(super) fn show_error(&mut self) -> Then {
        let number = self.registers().x;
        if number >= NO_ERROR {
            return self.ready();
        }
        let failure = self.failure_of(CbmError::numbered(number));
        self.memory.forget_unfinished_work();
        self.put(format!("\r{}", failure.message));
        match self.memory.line() {
            // A person at the prompt can try again.
            None if self.has_read_a_command => self.memory.c64.warn_once(failure.message),
            _ => self.failure = Some(failure),
        }
        // The host has the message as a diagnostic.
        self.memory.c64.set_transcribing(false);
        self.reset_channel(Entry::WriteError)
    }

    pub(super) fn read_command(&mut self) -> Then {
        if self.progress.prompt == Stage::Running {
            // Machine code or the RESTORE key has led here.
            self.memory.forget_unfinished_work();
        }
        self.interruption = None;
        self.progress.prompt = Stage::Reading;
        self.progress.stack_pointer = self.memory.stack_pointer();
        self.memory.enter_direct_mode();
        let waiting = self.memory.byte(cells::KEY_COUNT);
        let has_command = (self.memory.bytes(cells::KEY_BUFFER, waiting.into())).contains(&b'\r');
        let c64 = &mut self.memory.c64;
        if self.failure.is_some() || !(has_command || c64.has_interrupt_handler()) {
            c64.set_halt(Some(CpuHalt::Ended));
            return Then::Stay;
        }
        c64.open_display();
        c64.set_transcribing(false);
        self.polling.begin(c64);
        self.has_read_a_command = true;
        Then::call(Entry::ReadLine, Entry::Command)
    }

    pub(super) fn command(&mut self) -> Result<Then> {
        let memory = &mut self.memory;
        let length = memory.find(INPUT_BUFFER, |_| false) - INPUT_BUFFER;
        let line = memory.bytes(INPUT_BUFFER, length);
        match split_line_number(&line) {
            Some((number, _)) if number > LAST_LINE.into() => return Err(CbmError::Syntax.into()),
            Some((number, text)) => memory.store_line(number as u16, &tokenise(text))?,
            None if line.trim_ascii().is_empty() => {}
            None => return Ok(self.begin_direct_line(&tokenise(&line))),
        }
        Ok(Then::Go(Entry::Prompt))
    }

    pub(super) fn begin_direct_line(&mut self, tokens: &[u8]) -> Then {
        self.memory
            .set_bytes(INPUT_BUFFER, &[tokens, &[0]].concat());
        self.memory.set_text(INPUT_BUFFER - 1);
        self.memory.enter_direct_mode();
        self.arrive_at_statement()
    }

    /// Ends the run for a reason that the original does not have.
    pub(super) fn fail(&mut self, failure: Failure) {
        self.failure = Some(failure);
        self.set_halt(Some(CpuHalt::Ended));
    }
}
