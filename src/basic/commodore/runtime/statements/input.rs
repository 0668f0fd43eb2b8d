//! READ, INPUT and GET.

use crate::basic::commodore::CbmKeyword;
use crate::basic::commodore::runtime::cells::{self, INPUT_BUFFER, routine};
use crate::basic::commodore::runtime::entry::{Entry, Then};
use crate::basic::commodore::runtime::error::{CbmError, Result};
use crate::basic::commodore::runtime::memory::{CbmType, CbmValue, QUOTE, Variable};
use crate::basic::commodore::runtime::{Interpreter, cost};
use crate::hardware::computer::Computer;

const RETURN: u8 = b'\r';
/// A comma is put here, so that the first item of a reply is like the others.
const BEFORE_BUFFER: u16 = INPUT_BUFFER - 1;

impl Interpreter {
    /// Sets a variable to the item after a separator. Gives the address of what ends the item,
    /// or else of what is wrong with it.
    fn take_item(
        &mut self,
        target: Variable,
        separator: u16,
    ) -> Result<std::result::Result<u16, u16>> {
        let memory = &mut self.memory;
        let start = memory.after_blanks(separator.saturating_add(1));
        let (value, end) = if target.name.kind() != CbmType::String {
            let (number, end) = memory.number_at(start)?;
            (CbmValue::Number(number), end)
        } else if memory.text_byte(start) == QUOTE {
            let end = memory.find(start + 1, |byte| byte == QUOTE);
            let after = end + u16::from(memory.text_byte(end) == QUOTE);
            (CbmValue::String(memory.literal(start + 1, end)?), after)
        } else {
            let end = memory.find(start, |byte| matches!(byte, b',' | b':'));
            (CbmValue::String(memory.literal(start, end)?), end)
        };
        memory.assign(target, value)?;
        memory.charge(cost::READ_ITEM);
        let end = memory.after_blanks(end);
        Ok(match memory.text_byte(end) {
            0 | b':' | b',' => Ok(end),
            _ => Err(end),
        })
    }

    pub(in super::super) fn read_item(&mut self) -> Result<Then> {
        let target = self.evaluator().target()?;
        let separator = self.find_data()?;
        match self.take_item(target, separator)? {
            Ok(end) => self.memory.set_word(cells::DATA_TEXT, end),
            Err(fault) => {
                let memory = &mut self.memory;
                memory.set_word(cells::LINE, memory.word(cells::DATA_LINE));
                memory.set_text(fault);
                return Err(CbmError::Syntax.into());
            }
        }
        self.repeat_while_listed(Entry::ReadItem, Then::DONE)
    }

    /// The comma or the DATA before the next item.
    fn find_data(&mut self) -> Result<u16> {
        let memory = &mut self.memory;
        let start = memory.word(cells::DATA_TEXT);
        let mut at = memory.after_blanks(start);
        if !matches!(memory.text_byte(at), 0 | b':') {
            return Ok(at);
        }
        while memory.text_byte(at) != CbmKeyword::Data.token() {
            let end = memory.statement_end(at);
            at = end.saturating_add(1);
            if memory.text_byte(end) == 0 {
                let line = memory.line_after(end).ok_or(CbmError::OutOfData)?;
                memory.set_word(cells::DATA_LINE, line.number);
                at = line.text();
            }
            at = memory.after_blanks(at);
        }
        memory.charge(cost::BYTE * u32::from(at - start));
        Ok(at)
    }

    pub(super) fn input_statement(&mut self) -> Result<Then> {
        if self.memory.peek() == QUOTE {
            let prompt = self.evaluator().literal()?;
            self.memory.expect(b';')?;
            let prompt = self.memory.take_string(prompt);
            self.put(prompt);
        }
        self.refuse_direct_mode()?;
        Ok(Then::call(Entry::AskInput, Entry::NextStatement))
    }

    /// `items` is the subroutine that reads them.
    pub(super) fn input_from_file(&mut self, items: Entry) -> Result<Then> {
        let file = self.evaluator().byte()?;
        self.memory.expect(b',')?;
        self.refuse_direct_mode()?;
        self.memory.set_byte(cells::CHANNEL, file);
        self.memory.push_return(Entry::ResetChannel as u16);
        self.registers_mut().x = file;
        Ok(Then::Try(routine::CHKIN, items))
    }

    fn reads_keyboard(&self) -> bool {
        self.memory.byte(cells::CHANNEL) == 0
    }

    pub(in super::super) fn ask_input(&mut self, after: Entry) -> Then {
        if self.reads_keyboard() {
            self.put("?");
            self.put_blanks(1);
            self.polling.begin(&self.memory.c64);
        }
        self.memory.set_byte(BEFORE_BUFFER, b',');
        self.memory.set_word(cells::INPUT_TEXT, BEFORE_BUFFER);
        self.memory.push_return(after as u16);
        Then::call(Entry::Write, Entry::ReadLine)
    }

    /// A subroutine that fills the input buffer, and counts in X.
    pub(in super::super) fn read_line(&mut self) -> Then {
        self.registers_mut().x = 0;
        Then::Call(routine::CHRIN, Entry::GotCharacter)
    }

    pub(in super::super) fn got_character(&mut self) -> Result<Then> {
        let registers = self.registers();
        let address = INPUT_BUFFER + u16::from(registers.x);
        if registers.a != RETURN {
            if registers.x >= cells::INPUT_LENGTH {
                return Err(CbmError::StringTooLong.into());
            }
            self.memory.set_byte(address, registers.a);
            self.registers_mut().x += 1;
            return Ok(Then::Call(routine::CHRIN, Entry::GotCharacter));
        }
        self.memory.set_byte(address, 0);
        if self.reads_keyboard() {
            self.put_line_end();
            if !self.memory.c64.echoes_input() {
                self.memory.c64.set_transcribing(false);
            }
        }
        Ok(Then::Go(Entry::Write))
    }

    /// An empty reply changes nothing, and an empty line of a file does not count.
    pub(in super::super) fn got_input(&mut self) -> Then {
        self.memory.c64.set_transcribing(true);
        if self.memory.byte(INPUT_BUFFER) != 0 {
            Then::Go(Entry::InputItem)
        } else if self.reads_keyboard() || self.memory.byte(cells::STATUS) != 0 {
            self.memory.skip_statement();
            Then::Return
        } else {
            Then::Go(Entry::AskInput)
        }
    }

    pub(in super::super) fn input_item(&mut self) -> Result<Then> {
        self.memory.c64.set_transcribing(true);
        let separator = self.memory.word(cells::INPUT_TEXT);
        if self.memory.text_byte(separator) != b',' {
            if self.reads_keyboard() {
                self.put("?");
            }
            return Ok(self.ask_input(Entry::InputItem));
        }
        let target = self.evaluator().target()?;
        let Ok(end) = self.take_item(target, separator)? else {
            return self.ask_again();
        };
        self.memory.set_word(cells::INPUT_TEXT, end);
        if self.memory.has_more_items()? {
            return Ok(Then::Go(Entry::InputItem));
        }
        if self.reads_keyboard() && self.memory.text_byte(end) != 0 {
            self.put("?EXTRA IGNORED\r");
        }
        Ok(Then::Go(Entry::Write))
    }

    fn ask_again(&mut self) -> Result<Then> {
        if !self.reads_keyboard() {
            return Err(CbmError::FileData.into());
        }
        self.put("?REDO FROM START\r");
        self.memory.set_text(self.memory.word(cells::STOPPED_TEXT));
        Ok(Then::Go(Entry::Write))
    }

    pub(super) fn get(&mut self) -> Result<Then> {
        self.refuse_direct_mode()?;
        if self.memory.take(b'#') {
            return self.input_from_file(Entry::GetItem);
        }
        self.polling.note_poll(&self.memory.c64);
        self.memory.c64.open_display();
        Ok(Then::call(Entry::GetItem, Entry::NextStatement))
    }

    pub(in super::super) fn got_key(&mut self) -> Then {
        self.memory
            .set_bytes(INPUT_BUFFER, &[self.registers().a, 0]);
        Then::Go(Entry::StoreKey)
    }

    pub(in super::super) fn store_key(&mut self) -> Result<Then> {
        let target = self.evaluator().target()?;
        let memory = &mut self.memory;
        if target.name.kind() == CbmType::String {
            let length = u16::from(memory.byte(INPUT_BUFFER) != 0);
            let key = memory.new_string(&memory.bytes(INPUT_BUFFER, length))?;
            memory.assign(target, CbmValue::String(key))?;
        } else if self.take_item(target, BEFORE_BUFFER)?.is_err() {
            return Err(CbmError::Syntax.into());
        }
        self.repeat_while_listed(Entry::GetItem, Then::Return)
    }
}
