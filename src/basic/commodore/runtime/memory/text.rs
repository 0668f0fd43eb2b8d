//! Reading the program's text. The text pointer is at the next byte that has not been used.

use super::Workspace;
use crate::basic::commodore::runtime::error::{CbmError, Result};
use crate::basic::commodore::runtime::{cells, cost};
use crate::basic::commodore::{CbmKeyword, LAST_LINE};
use crate::hardware::c64::Accumulator;

pub const QUOTE: u8 = b'"';

impl Workspace {
    pub fn text(&self) -> u16 {
        self.word(cells::TEXT)
    }

    pub fn set_text(&mut self, address: u16) {
        self.set_word(cells::TEXT, address);
    }

    /// Memory ends in a zero, so that text always ends.
    pub fn text_byte(&self, address: u16) -> u8 {
        match address {
            u16::MAX => 0,
            _ => self.byte(address),
        }
    }

    /// The first address from `start` on that holds a zero or a wanted byte.
    pub fn find(&self, start: u16, mut is_wanted: impl FnMut(u8) -> bool) -> u16 {
        let ends = |&address: &u16| self.byte(address) == 0 || is_wanted(self.byte(address));
        (start..u16::MAX).find(ends).unwrap_or(u16::MAX)
    }

    pub fn after_blanks(&self, start: u16) -> u16 {
        self.find(start, |byte| byte != b' ')
    }

    /// The colon or zero that ends a statement.
    pub fn statement_end(&self, start: u16) -> u16 {
        let mut is_quoted = false;
        self.find(start, |byte| {
            is_quoted ^= byte == QUOTE;
            byte == b':' && !is_quoted
        })
    }

    /// Moves over blanks, and gives the byte after them.
    pub fn peek(&mut self) -> u8 {
        let mut address = self.text();
        if self.text_byte(address) == b' ' {
            address = self.after_blanks(address);
            self.set_text(address);
        }
        self.text_byte(address)
    }

    pub fn peek_keyword(&mut self) -> Option<CbmKeyword> {
        CbmKeyword::from_repr(self.peek())
    }

    pub fn advance(&mut self) {
        self.set_text(self.text().saturating_add(1));
    }

    pub fn take(&mut self, byte: u8) -> bool {
        let is_there = self.peek() == byte;
        if is_there {
            self.advance();
        }
        is_there
    }

    pub fn expect(&mut self, byte: u8) -> Result {
        match self.take(byte) {
            true => Ok(()),
            false => Err(CbmError::Syntax.into()),
        }
    }

    pub fn is_at_statement_end(&mut self) -> bool {
        matches!(self.peek(), 0 | b':')
    }

    pub fn expect_statement_end(&mut self) -> Result {
        match self.is_at_statement_end() {
            true => Ok(()),
            false => Err(CbmError::Syntax.into()),
        }
    }

    /// Takes the comma before another item, unless the statement ends here.
    pub fn has_more_items(&mut self) -> Result<bool> {
        if self.is_at_statement_end() {
            return Ok(false);
        }
        self.expect(b',').map(|()| true)
    }

    pub fn skip_statement(&mut self) {
        self.skip_to(self.statement_end(self.text()));
    }

    pub fn skip_line(&mut self) {
        self.skip_to(self.find(self.text(), |_| false));
    }

    fn skip_to(&mut self, end: u16) {
        self.charge(cost::BYTE * u32::from(end - self.text()));
        self.set_text(end);
    }

    /// Without digits it is 0.
    pub fn line_number(&mut self) -> Result<u16> {
        let mut number = 0_u32;
        while let digit @ b'0'..=b'9' = self.peek() {
            number = number * 10 + u32::from(digit - b'0');
            if number > LAST_LINE.into() {
                return Err(CbmError::Syntax.into());
            }
            self.advance();
        }
        self.set_word(cells::ADDRESS, number as u16);
        Ok(number as u16)
    }

    /// The number that is written at an address, and the address after it.
    pub fn number_at(&mut self, start: u16) -> Result<(Accumulator, u16)> {
        let (number, length) = Accumulator::parse((start..u16::MAX).map(|at| self.byte(at)))?;
        let end = start + length as u16;
        let mut price = cost::FIRST_DIGIT;
        for address in start..end {
            match self.byte(address) {
                b'.' => price = cost::DECIMAL_PLACE,
                b'0'..=b'9' => {
                    self.charge(price);
                    price = price.max(cost::DIGIT);
                }
                _ => {}
            }
        }
        Ok((number, end))
    }
}
