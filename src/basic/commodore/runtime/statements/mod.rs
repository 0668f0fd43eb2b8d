//! From one statement to the next, and the statements that only touch memory.

mod control;
mod files;
mod input;
mod print;

use super::cells::{self, routine};
use super::entry::{Callback, Entry, Then};
use super::error::{CbmError, Result};
use super::memory::Variable;
use super::{Interpreter, cost, prompt};
use crate::basic::commodore::CbmKeyword;

/// What the STOP vector holds, unless the program has put the key out of use.
const TEST_STOP: u16 = 0xf6ed;
const STOP_PRESSED: u8 = 0x7f;
const JMP: u8 = 0x4c;
/// Where programs put a jump into CHRGET, to add commands of their own.
const WEDGES: [u16; 3] = [0x73, 0x7c, 0x80];

impl Interpreter {
    pub(super) fn next_statement(&mut self) -> Result<Then> {
        self.polling.note_statement(&self.memory.c64);
        self.memory.charge(cost::STATEMENT);
        if self.is_stop_pressed() {
            self.memory.set_byte(cells::KEY_COUNT, 0);
            return Ok(self.stop());
        }
        let memory = &mut self.memory;
        let is_direct = memory.text() >> 8 == cells::INPUT_BUFFER >> 8;
        if !is_direct {
            memory.set_word(cells::STOPPED_TEXT, memory.text());
        }
        match (memory.peek(), memory.line_after(memory.text())) {
            (b':', _) => {}
            (0, Some(line)) if !is_direct => {
                memory.set_word(cells::LINE, line.number);
                memory.set_text(line.text() - 1);
            }
            (0, _) => return Ok(self.end()),
            _ => return Err(CbmError::Syntax.into()),
        }
        Ok(self.arrive_at_statement())
    }

    fn is_stop_pressed(&self) -> bool {
        self.memory.byte(cells::STOP_KEY) == STOP_PRESSED
            && self.memory.word(cells::STOP_VECTOR) == TEST_STOP
    }

    /// The text pointer is just before the statement.
    pub(super) fn arrive_at_statement(&mut self) -> Then {
        let start = self.memory.text().saturating_add(1);
        self.progress.statement = self.memory.after_blanks(start);
        self.progress.stack_pointer = self.memory.stack_pointer();
        self.progress.prompt = prompt::Stage::Running;
        self.memory.c64.set_transcribing(true);
        Then::Go(Entry::Statement)
    }

    pub(super) fn begin_statement(&mut self) -> Result<Then> {
        match self.memory.word(cells::STATEMENT_VECTOR) {
            own if own == Entry::FetchStatement as u16 => self.fetch_statement(),
            extension => Ok(Then::Jump(extension)),
        }
    }

    pub(super) fn fetch_statement(&mut self) -> Result<Then> {
        if WEDGES.iter().any(|&at| self.memory.byte(at) == JMP) {
            return Ok(Then::Call(routine::CHRGET, Entry::Execute));
        }
        self.memory.advance();
        self.execute()
    }

    pub(super) fn execute(&mut self) -> Result<Then> {
        use CbmKeyword::*;
        if self.memory.is_at_statement_end() {
            return Ok(self::Then::DONE);
        }
        let Some(keyword) = self.memory.peek_keyword() else {
            return self.assignment();
        };
        if (Tab..Go).contains(&keyword) {
            return Err(CbmError::Syntax.into());
        }
        self.memory.advance();
        self.memory.charge(cost::of(keyword));
        if let End | Stop | Return | Cont | Clr | New = keyword {
            self.memory.expect_statement_end()?;
        }
        self.statement(keyword)
    }

    fn statement(&mut self, keyword: CbmKeyword) -> Result<Then> {
        use CbmKeyword as K;
        let memory = &mut self.memory;
        match keyword {
            K::Rem => memory.skip_line(),
            K::Data => memory.skip_statement(),
            K::Restore => memory.restore_data(),
            K::Let => return self.assignment(),
            K::Dim => return self.dim_item(),
            K::Def => self.define()?,
            K::Poke => self.poke_statement()?,
            K::Wait => return self.wait(),
            K::Sys => return self.sys(),
            K::Clr => return Ok(Then::Call(Callback::Clear as u16, Entry::NextStatement)),
            K::New => return Ok(Then::Call(Callback::New as u16, Entry::Ready)),

            K::Goto => self.go_to()?,
            K::Go => memory.expect(K::To.token()).and_then(|()| self.go_to())?,
            K::Gosub => self.go_sub()?,
            K::Return => self.return_from_sub()?,
            K::On => self.on()?,
            K::If => return self.if_statement(),
            K::For => return self.for_statement(),
            K::Next => self.next()?,
            K::Run => return self.run_statement(),
            K::End => return Ok(self.end()),
            K::Stop => return Ok(self.stop()),
            K::Cont => self.continue_program()?,

            K::Print => return Ok(Then::call(Entry::PrintItem, Entry::NextStatement)),
            K::PrintFile => return self.cmd(Entry::ResetChannel),
            K::Cmd => return self.cmd(Entry::NextStatement),
            K::List => return self.list(),
            K::Read => return self.read_item(),
            K::Input => return self.input_statement(),
            K::InputFile => return self.input_from_file(Entry::AskInput),
            K::Get => return self.get(),
            K::Open => return self.open(),
            K::Close => return self.close(),
            K::Load => return self.load(),
            K::Verify => return self.verify(),
            K::Save => return self.save(),
            _ => return Err(CbmError::Syntax.into()),
        }
        Ok(Then::DONE)
    }

    fn assignment(&mut self) -> Result<Then> {
        let target = self.evaluator().target()?;
        self.assign_to(target)?;
        Ok(Then::DONE)
    }

    fn assign_to(&mut self, target: Variable) -> Result {
        self.memory.expect(CbmKeyword::Equal.token())?;
        self.memory.charge(cost::LET);
        let value = self.evaluator().value()?;
        self.memory.assign(target, value)
    }

    pub(super) fn dim_item(&mut self) -> Result<Then> {
        let name = self.memory.name()?;
        if self.memory.peek() == b'(' {
            let bounds = self.evaluator().subscripts()?;
            self.memory.dimension(name, &bounds)?;
        } else {
            self.memory.variable(name)?;
        }
        self.repeat_while_listed(Entry::DimItem, Then::DONE)
    }

    fn repeat_while_listed(&mut self, item: Entry, after_last: Then) -> Result<Then> {
        Ok(match self.memory.has_more_items()? {
            true => Then::Go(item),
            false => after_last,
        })
    }

    fn refuse_direct_mode(&self) -> Result {
        match self.memory.line() {
            Some(_) => Ok(()),
            None => Err(CbmError::IllegalDirect.into()),
        }
    }

    fn define(&mut self) -> Result {
        self.memory.expect(CbmKeyword::Fn.token())?;
        let function = self.memory.function()?.address;
        self.refuse_direct_mode()?;
        let memory = &mut self.memory;
        memory.expect(b'(')?;
        let name = memory.float_name()?;
        let parameter = memory.variable(name)?.address;
        memory.expect(b')')?;
        memory.expect(CbmKeyword::Equal.token())?;
        let first = memory.peek();
        let entry = [
            &memory.text().to_le_bytes()[..],
            &parameter.to_le_bytes(),
            &[first],
        ];
        memory.set_bytes(function, &entry.concat());
        memory.skip_statement();
        Ok(())
    }

    pub(super) fn address_and_byte(&mut self) -> Result<(u16, u8)> {
        let address = self.evaluator().address()?;
        let byte = self.comma_and_byte()?;
        self.memory.set_word(cells::ADDRESS, address);
        Ok((address, byte))
    }

    pub(super) fn comma_and_byte(&mut self) -> Result<u8> {
        self.memory.expect(b',')?;
        self.evaluator().byte()
    }

    /// One that the statement may end without.
    fn optional_byte(&mut self) -> Result<Option<u8>> {
        match self.memory.has_more_items()? {
            true => self.evaluator().byte().map(Some),
            false => Ok(None),
        }
    }

    fn poke_statement(&mut self) -> Result {
        let (address, value) = self.address_and_byte()?;
        self.memory.c64.write(address, value);
        Ok(())
    }

    fn wait(&mut self) -> Result<Then> {
        let (address, mask) = self.address_and_byte()?;
        let inversion = self.optional_byte()?.unwrap_or(0);
        self.memory.set_word(cells::ADDRESS, address);
        self.memory.set_byte(cells::WAIT_MASK, mask);
        self.memory.set_byte(cells::WAIT_INVERSION, inversion);
        self.polling.begin(&self.memory.c64);
        Ok(Then::Go(Entry::Waiting))
    }

    pub(super) fn waiting(&mut self) -> Then {
        let memory = &mut self.memory;
        memory.charge(cost::WAIT_TRY);
        let value = memory.c64.read(memory.word(cells::ADDRESS));
        match (value ^ memory.byte(cells::WAIT_INVERSION)) & memory.byte(cells::WAIT_MASK) {
            0 => Then::Go(Entry::Waiting),
            _ => Then::DONE,
        }
    }
}
