//! PRINT, CMD and LIST, whose bytes go to CHROUT one by one.

use crate::basic::commodore::runtime::cells::{self, routine};
use crate::basic::commodore::runtime::entry::{Entry, Then};
use crate::basic::commodore::runtime::error::Result;
use crate::basic::commodore::runtime::memory::CbmValue;
use crate::basic::commodore::runtime::{Interpreter, cost};
use crate::basic::commodore::{CbmKeyword, list};
use crate::hardware::computer::Computer;

const CURSOR_RIGHT: u8 = 29;
const ZONE: u8 = 10;
/// Files from this number on get a line feed after each return.
const FIRST_LINE_FEED_FILE: u8 = 128;

impl Interpreter {
    /// Queues bytes for [`Entry::Write`].
    pub(in super::super) fn put(&mut self, bytes: impl AsRef<[u8]>) {
        self.progress.output.extend(bytes.as_ref());
    }

    pub(in super::super) fn put_line_end(&mut self) {
        match self.memory.byte(cells::CHANNEL) {
            FIRST_LINE_FEED_FILE.. => self.put("\r\n"),
            _ => self.put("\r"),
        }
    }

    /// On the screen they leave what is there.
    pub(super) fn put_blanks(&mut self, count: u8) {
        let blank = match self.memory.byte(cells::CHANNEL) {
            0 => CURSOR_RIGHT,
            _ => b' ',
        };
        self.put(vec![blank; count.into()]);
    }

    pub(in super::super) fn write_next(&mut self) -> Then {
        let Some(byte) = self.progress.output.pop_front() else {
            return Then::Return;
        };
        self.memory.charge(cost::PRINTED_CHARACTER);
        self.registers_mut().a = byte;
        Then::Call(routine::CHROUT, Entry::Write)
    }

    /// A subroutine. Each item is written before the next is looked at, which may ask for the column.
    pub(in super::super) fn print_item(&mut self) -> Result<Then> {
        if self.memory.is_at_statement_end() {
            self.put_line_end();
            return Ok(Then::Go(Entry::Write));
        }
        let ends_line = match self.put_separator()? {
            true => false,
            false => self.put_value().map(|()| true)?,
        };
        Ok(match self.memory.is_at_statement_end() && !ends_line {
            true => Then::Go(Entry::Write),
            false => Then::call(Entry::Write, Entry::PrintItem),
        })
    }

    /// Says whether there is one.
    fn put_separator(&mut self) -> Result<bool> {
        let column = self.memory.byte(cells::COLUMN);
        let blanks = if self.memory.take(b';') {
            0
        } else if self.memory.take(b',') {
            ZONE - column % ZONE
        } else if self.memory.take(CbmKeyword::Tab.token()) {
            self.closed_count()?.saturating_sub(column)
        } else if self.memory.take(CbmKeyword::Spc.token()) {
            self.closed_count()?
        } else {
            return Ok(false);
        };
        self.put_blanks(blanks);
        Ok(true)
    }

    fn closed_count(&mut self) -> Result<u8> {
        self.memory.charge(cost::of(CbmKeyword::Tab));
        let count = self.evaluator().byte()?;
        self.memory.expect(b')')?;
        Ok(count)
    }

    fn put_value(&mut self) -> Result {
        match self.evaluator().value()? {
            CbmValue::String(string) => {
                let bytes = self.memory.take_string(string);
                self.put(bytes);
            }
            CbmValue::Number(number) => {
                self.memory.charge(cost::NUMBER_TO_TEXT);
                self.put(number.to_text()?);
                self.put_blanks(1);
            }
        }
        Ok(())
    }

    pub(super) fn cmd(&mut self, after: Entry) -> Result<Then> {
        let file = self.evaluator().byte()?;
        self.memory.has_more_items()?;
        self.memory.set_byte(cells::CHANNEL, file);
        self.memory.push_return(after as u16);
        self.registers_mut().x = file;
        Ok(Then::Try(routine::CHKOUT, Entry::PrintItem))
    }

    pub(super) fn list(&mut self) -> Result<Then> {
        let memory = &mut self.memory;
        let first = memory.line_number()?;
        let last = match memory.take(CbmKeyword::Minus.token()) {
            true => memory.line_number()?,
            false => first,
        };
        memory.expect_statement_end()?;
        let start = memory.search(memory.word(cells::PROGRAM), first);
        let start = start.map_or_else(|place| place, |line| line.address);
        memory.set_word(cells::FOUND_LINE, start);
        memory.set_word(cells::ADDRESS, if last == 0 { u16::MAX } else { last });
        Ok(Then::Go(Entry::ListLine))
    }

    pub(in super::super) fn list_line(&mut self) -> Then {
        let memory = &mut self.memory;
        let next = memory.line_at(memory.word(cells::FOUND_LINE));
        let Some(line) = next.filter(|line| line.number <= memory.word(cells::ADDRESS)) else {
            return self.ready();
        };
        if self.is_stop_pressed() {
            return self.stop();
        }
        self.memory.set_word(cells::FOUND_LINE, line.link);
        self.put_line_end();
        self.put(format!("{} ", line.number));
        self.put(list(&self.memory.tokens(line)));
        Then::call(Entry::Write, Entry::ListLine)
    }
}
