//! The program's lines: each is a link to the next, a number, its tokens and a zero.

use super::Workspace;
use crate::basic::commodore::runtime::error::Result;
use crate::basic::commodore::runtime::{cells, cost};

/// A line's link and its number.
const HEADER: u16 = 4;
/// More than fit into memory, where links may lead in a circle.
const MAX_LINES: usize = 0x4000;

#[derive(Clone, Copy)]
pub struct StoredLine {
    pub address: u16,
    pub link: u16,
    pub number: u16,
}

impl StoredLine {
    pub fn text(self) -> u16 {
        self.address.saturating_add(HEADER)
    }
}

impl Workspace {
    /// The zero before the first line, from which a run starts.
    pub fn before_program(&self) -> u16 {
        self.word(cells::PROGRAM).wrapping_sub(1)
    }

    /// A link whose high byte is zero ends the program.
    pub fn line_at(&self, address: u16) -> Option<StoredLine> {
        let number = self.word(address.checked_add(HEADER)? - 2);
        let link = self.word(address);
        (link > 0xff).then_some(StoredLine {
            address,
            link,
            number,
        })
    }

    /// The line after the zero at an address.
    pub fn line_after(&self, end: u16) -> Option<StoredLine> {
        self.line_at(end.checked_add(1)?)
    }

    pub fn lines(&self) -> impl Iterator<Item = StoredLine> {
        self.lines_from(self.word(cells::PROGRAM))
    }

    fn lines_from(&self, address: u16) -> impl Iterator<Item = StoredLine> {
        std::iter::successors(self.line_at(address), |line| self.line_at(line.link)).take(MAX_LINES)
    }

    pub fn tokens(&self, line: StoredLine) -> Vec<u8> {
        let start = line.text();
        self.bytes(start, self.find(start, |_| false) - start)
    }

    /// The line of this number, or else the address at which it would stand.
    pub fn search(&mut self, from: u16, number: u16) -> std::result::Result<StoredLine, u16> {
        let (mut place, mut passed, mut found) = (from, 0, None);
        for line in self.lines_from(from) {
            if line.number >= number {
                found = (line.number == number).then_some(line);
                break;
            }
            (place, passed) = (line.link, passed + 1);
        }
        self.charge(cost::LINE_PASSED * passed);
        found.ok_or(place)
    }

    /// Gives the address of the link that ends the program.
    pub fn relink(&mut self) -> u16 {
        let mut address = self.word(cells::PROGRAM);
        while let Some(line) = self.line_at(address) {
            // As in the original, a line is taken to hold at least one byte.
            let end = self.find(line.text().saturating_add(1), |_| false);
            address = end.saturating_add(1);
            self.set_word(line.address, address);
        }
        address
    }

    /// NEW, but for the variables.
    pub fn erase_program(&mut self) {
        let start = self.word(cells::PROGRAM);
        self.set_word(start, 0);
        self.set_word(cells::VARIABLES, start.wrapping_add(2));
    }

    /// Puts a line in the place of any other of its number. Without tokens it only deletes.
    pub fn store_line(&mut self, number: u16, tokens: &[u8]) -> Result {
        self.clear();
        let (start, old_end) = match self.search(self.word(cells::PROGRAM), number) {
            Ok(line) => (line.address, line.link),
            Err(place) => (place, place),
        };
        let line = match tokens {
            [] => Vec::new(),
            _ => [&[0xff, 0xff], &number.to_le_bytes(), tokens, &[0]].concat(),
        };
        let program_end = self.word(cells::VARIABLES);
        let rest = program_end.saturating_sub(old_end);
        let new_end = self.reserve(start, line.len() as u32 + u32::from(rest))?;
        self.shift(old_end, program_end, new_end - rest);
        self.set_bytes(start, &line);
        self.set_word(cells::VARIABLES, new_end);
        self.relink();
        self.clear();
        Ok(())
    }
}
