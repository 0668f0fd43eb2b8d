//! From typed characters to the tokens of a line, and back as LIST shows them.

use std::ops::Range;
use std::sync::LazyLock;

use crate::basic::commodore::{CbmKeyword, PI};

pub const SHIFT: u8 = 0x80;

/// A character of a line that is being entered.
#[derive(Clone, Debug)]
pub struct Keystroke {
    /// PETSCII. That of a letter holds only in strings, DATA and remarks.
    pub code: u8,
    pub written: Written,
    /// Its bytes in the listing's line.
    pub origin: Range<usize>,
}

/// How a listing gives a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Written {
    Small,
    Capital,
    /// Any other character, or the name of a key.
    Key,
    /// A byte in hexadecimal, which is stored as it is.
    Byte,
}

impl Keystroke {
    /// What it is in a keyword or a name.
    fn in_code(&self) -> u8 {
        match self.written {
            Written::Capital => self.code & !SHIFT,
            _ => self.code,
        }
    }

    fn is(&self, letter: u8) -> bool {
        self.written != Written::Byte && self.in_code() == letter
    }
}

/// Which part of a line a byte is in. Only code has tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinePart {
    Code,
    Quoted,
    Data,
    QuotedData,
    Remark,
}

impl LinePart {
    fn after(self, byte: u8) -> Self {
        match (self, byte) {
            (Self::Code, b'"') => Self::Quoted,
            (Self::Code, _) if byte == CbmKeyword::Data.token() => Self::Data,
            (Self::Code, _) if byte == CbmKeyword::Rem.token() => Self::Remark,
            (Self::Quoted, b'"') | (Self::Data, b':') => Self::Code,
            (Self::Data, b'"') => Self::QuotedData,
            (Self::QuotedData, b'"') => Self::Data,
            _ => self,
        }
    }
}

/// Each byte with its part. What opens a part, such as a quotation mark, is outside it.
pub fn parts(tokens: &[u8]) -> impl Iterator<Item = (u8, LinePart)> {
    tokens.iter().scan(LinePart::Code, |part, &byte| {
        Some((byte, std::mem::replace(part, part.after(byte))))
    })
}

/// The bytes of a line, and where each was written.
pub fn tokenise_keys(mut keys: &[Keystroke]) -> (Vec<u8>, Vec<Range<usize>>) {
    let (mut tokens, mut origins) = (Vec::new(), Vec::new());
    let mut part = LinePart::Code;
    while let [key, ..] = keys {
        let (byte, length) = match part {
            LinePart::Code => token_at(keys),
            _ => (Some(key.code), 1),
        };
        if let Some(byte) = byte {
            tokens.push(byte);
            origins.push(key.origin.start..keys[length - 1].origin.end);
            part = part.after(byte);
        }
        keys = &keys[length..];
    }
    (tokens, origins)
}

/// With the number of keys that it takes. Graphics characters are dropped.
fn token_at(keys: &[Keystroke]) -> (Option<u8>, usize) {
    match keys[0].in_code() {
        code if keys[0].written == Written::Byte => (Some(code), 1),
        b'?' => (Some(CbmKeyword::Print.token()), 1),
        0x7e | 0xde | PI => (Some(PI), 1),
        SHIFT.. => (None, 1),
        code @ (b' ' | b'0'..=b';') => (Some(code), 1),
        code => match keyword_at(keys) {
            Some((keyword, length)) => (Some(keyword.token()), length),
            None => (Some(code), 1),
        },
    }
}

fn keyword_at(keys: &[Keystroke]) -> Option<(CbmKeyword, usize)> {
    static BY_INITIAL: LazyLock<[Vec<CbmKeyword>; 128]> = LazyLock::new(|| {
        let mut lists = [const { Vec::new() }; 128];
        for &keyword in CbmKeyword::ALL {
            lists[usize::from(keyword.spelling().as_bytes()[0])].push(keyword);
        }
        lists
    });
    BY_INITIAL[usize::from(keys[0].in_code())]
        .iter()
        .find_map(|&keyword| {
            let spelling = keyword.spelling().as_bytes();
            let pairs = keys.iter().zip(spelling);
            let matched = pairs.take_while(|(key, letter)| key.is(**letter)).count();
            let whole = (matched == spelling.len()).then_some(matched);
            let length = match abbreviation(keys, spelling, matched) {
                // `fOr=1` is FOR R=1, but `goTo` is GOTO.
                Some(2) => 2,
                short => whole.or(short)?,
            };
            Some((keyword, length))
        })
}

/// How many keys abbreviate a keyword, of which they start with `matched` letters.
fn abbreviation(keys: &[Keystroke], spelling: &[u8], matched: usize) -> Option<usize> {
    let is_small = |key: &&Keystroke| key.written == Written::Small;
    let small = keys[..matched].iter().take_while(is_small).count();
    let last = match keys.get(matched).zip(spelling.get(matched)) {
        _ if (1..matched).contains(&small) && keys[small].written == Written::Capital => small,
        Some((key, letter)) if key.is(letter | SHIFT) => matched,
        _ => return None,
    };
    (last + 1 < spelling.len()).then_some(last + 1)
}

/// As the machine stores a line that is typed on its screen, after the line's number.
pub fn tokenise(petscii: &[u8]) -> Vec<u8> {
    let key = |&code| Keystroke {
        code,
        written: Written::Key,
        origin: 0..0,
    };
    tokenise_keys(&petscii.iter().map(key).collect::<Vec<_>>()).0
}

/// The number that a typed line starts with, which may be too large, and what follows its blanks.
pub fn split_line_number(petscii: &[u8]) -> Option<(u32, &[u8])> {
    let is_in_number = |byte: &&u8| matches!(byte, b' ' | b'0'..=b'9');
    let (number, rest) = petscii.split_at(petscii.iter().take_while(is_in_number).count());
    let digits = number.iter().filter_map(|&c| char::from(c).to_digit(10));
    let number = digits.reduce(|sum, digit| sum.saturating_mul(10).saturating_add(digit))?;
    Some((number, rest))
}

/// What LIST prints after a line's number. It spells out tokens even in remarks.
pub fn list(tokens: &[u8]) -> Vec<u8> {
    let (mut petscii, mut is_quoted) = (Vec::new(), false);
    for &byte in tokens {
        is_quoted ^= byte == b'"';
        match CbmKeyword::from_repr(byte) {
            Some(keyword) if !is_quoted => petscii.extend(keyword.spelling().bytes()),
            _ => petscii.push(byte),
        }
    }
    petscii
}
