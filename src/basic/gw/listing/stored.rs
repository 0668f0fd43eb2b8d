//! A line as the original keeps it in memory, and the two ways to read it: to run and to list.

use std::ops::Range;

use super::keywords::Keyword;

use crate::basic::gw::{GwValue, Type};

const OCTAL: u8 = 0x0b;
const HEXADECIMAL: u8 = 0x0c;
const LINE_NUMBER: u8 = 0x0e;
const BYTE: u8 = 0x0f;
const ZERO: u8 = 0x11;
const TEN: u8 = 0x1b;
const INTEGER: u8 = 0x1c;
const SINGLE: u8 = 0x1d;
const DOUBLE: u8 = 0x1f;

/// `'` is stored after `:REM`, and WHILE before a `+`.
pub const APOSTROPHE: [u8; 3] = [b':', 0x8f, 0xd9];
pub const WHILE: [u8; 2] = [0xb1, 0xe9];
pub const ELSE: [u8; 2] = [b':', 0xa1];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    /// A reserved word or an operator. `?` is PRINT, and `GO TO` is GOTO.
    Word(Keyword),
    Name,
    /// A line number is one too.
    Number,
    /// A string in quotes.
    Text,
    /// All that follows DATA.
    Data,
    /// REM or `'`, with the rest of the line.
    Remark,
    /// Any other byte, such as `(`, `,`, `:` or `#`.
    Sign(u8),
}

#[derive(Clone, Debug)]
pub enum Constant {
    Octal(u16),
    Hexadecimal(u16),
    Line(u16),
    Decimal(GwValue),
}

impl Constant {
    pub fn stored(&self) -> impl Iterator<Item = u8> + use<> {
        let (tag, bytes) = match self {
            Self::Octal(word) => (OCTAL, word.to_le_bytes().into()),
            Self::Hexadecimal(word) => (HEXADECIMAL, word.to_le_bytes().into()),
            Self::Line(word) => (LINE_NUMBER, word.to_le_bytes().into()),
            Self::Decimal(GwValue::Integer(digit @ 0..10)) => (ZERO + *digit as u8, Vec::new()),
            Self::Decimal(GwValue::Integer(byte @ 10..256)) => (BYTE, vec![*byte as u8]),
            Self::Decimal(value @ GwValue::Integer(_)) => (INTEGER, value.bytes()),
            Self::Decimal(value @ GwValue::Single(_)) => (SINGLE, value.bytes()),
            Self::Decimal(value) => (DOUBLE, value.bytes()),
        };
        std::iter::once(tag).chain(bytes)
    }

    /// With its length.
    fn stored_at(stored: &[u8]) -> Option<(Self, usize)> {
        let (&tag, rest) = stored.split_first()?;
        let word = || rest.first_chunk().copied().map(u16::from_le_bytes);
        let small = |byte: u8| Self::Decimal(GwValue::Integer(byte.into()));
        let sized = |kind: Type| {
            let size = usize::from(kind.width());
            let value = GwValue::from_bytes(rest.get(..size)?, kind);
            Some((Self::Decimal(value), 1 + size))
        };
        match tag {
            OCTAL => Some((Self::Octal(word()?), 3)),
            HEXADECIMAL => Some((Self::Hexadecimal(word()?), 3)),
            LINE_NUMBER => Some((Self::Line(word()?), 3)),
            BYTE => Some((small(*rest.first()?), 2)),
            ZERO..=TEN => Some((small(tag - ZERO), 1)),
            INTEGER => sized(Type::Integer),
            SINGLE => sized(Type::Single),
            DOUBLE => sized(Type::Double),
            _ => None,
        }
    }

    fn value(self) -> Option<GwValue> {
        match self {
            Self::Octal(word) | Self::Hexadecimal(word) => {
                Some(GwValue::Integer(word.cast_signed()))
            }
            Self::Line(line @ ..0x8000) => Some(GwValue::Integer(line.cast_signed())),
            Self::Line(line) => GwValue::from_f64(line.into()).ok(),
            Self::Decimal(value) => Some(value),
        }
    }

    fn spelling(&self) -> String {
        match self {
            Self::Octal(word) => format!("&O{word:o}"),
            Self::Hexadecimal(word) => format!("&H{word:X}"),
            Self::Line(line) => line.to_string(),
            Self::Decimal(value) => value.literal(),
        }
    }
}

/// A stored line, and the text that it stands for.
pub struct Translation {
    stored: Vec<u8>,
    /// Where each run of stored bytes ends, and which characters of the text it stands for.
    origins: Vec<(usize, Range<usize>)>,
}

impl Translation {
    pub fn for_length(characters: usize) -> Self {
        Self {
            stored: Vec::with_capacity(characters),
            origins: Vec::with_capacity(characters.min(32)),
        }
    }

    pub fn stored(&self) -> &[u8] {
        &self.stored
    }

    pub fn push(&mut self, stored: impl IntoIterator<Item = u8>, origin: Range<usize>) {
        self.stored.extend(stored);
        self.origins.push((self.stored.len(), origin));
    }

    /// Each token, with its bytes in the stored line and in the text.
    pub fn tokens(&self, text: &str) -> impl Iterator<Item = (Token, Range<usize>, Range<usize>)> {
        let offsets: Option<Vec<usize>> =
            (!text.is_ascii()).then(|| text.char_indices().map(|(offset, _)| offset).collect());
        let offset = move |character: usize| match &offsets {
            Some(offsets) => offsets.get(character).copied().unwrap_or(text.len()),
            None => character.min(text.len()),
        };
        let mut run = 0;
        let mut origin = move |byte: usize| {
            while self.origins[run].0 <= byte {
                run += 1;
            }
            &self.origins[run].1
        };
        items(&self.stored).filter_map(move |(item, range)| {
            let token = item.token(&self.stored[range.start..])?;
            let typed = offset(origin(range.start).start)..offset(origin(range.end - 1).end);
            Some((token, range, typed))
        })
    }
}

#[derive(Clone, Copy)]
enum Item {
    Word(Keyword),
    Constant,
    /// A number that was left as text, as it is after a name.
    Digits,
    Name,
    Quoted,
    Data,
    Comment,
    Byte(u8),
}

impl Item {
    /// `stored` starts with the item.
    fn token(self, stored: &[u8]) -> Option<Token> {
        Some(match self {
            Self::Word(word) if word.starts_remark() => Token::Remark,
            Self::Word(word) => Token::Word(word),
            Self::Constant | Self::Digits => Token::Number,
            // Typing puts names in upper case, so the original knows no others.
            Self::Name if stored[0].is_ascii_lowercase() => Token::Sign(stored[0]),
            Self::Name => Token::Name,
            Self::Quoted => Token::Text,
            Self::Data => Token::Data,
            Self::Comment | Self::Byte(b' ' | b'\t' | b'\n') => return None,
            Self::Byte(_) if stored.starts_with(&ELSE) => return None,
            Self::Byte(sign) => Token::Sign(sign),
        })
    }
}

/// The value of a [`Token::Number`].
pub fn number(stored: &[u8]) -> Option<GwValue> {
    match Constant::stored_at(stored) {
        Some((constant, _)) => constant.value(),
        None => number_at(stored).map(|(value, _)| value),
    }
}

/// How many letters, digits and dots `text` starts with.
pub fn word_length(text: &[u8]) -> usize {
    let is_inside = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'.';
    text.iter().take_while(is_inside).count()
}

/// How much of what follows DATA belongs to it.
pub fn data_length(text: &[u8]) -> usize {
    let mut is_quoted = false;
    let belongs = |&&byte: &&u8| {
        is_quoted ^= byte == b'"';
        byte != 0 && (is_quoted || byte != b':')
    };
    text.iter().take_while(belongs).count()
}

/// The items up to the zero that ends a line. A constant may hold zeros of its own.
fn items(stored: &[u8]) -> impl Iterator<Item = (Item, Range<usize>)> {
    let (mut at, mut previous) = (0, None);
    std::iter::from_fn(move || {
        let (item, length) = item_at(&stored[at..], previous)?;
        previous = if let Item::Word(word) = item {
            Some(word)
        } else {
            None
        };
        at += length;
        Some((item, at - length..at))
    })
}

fn item_at(rest: &[u8], previous: Option<Keyword>) -> Option<(Item, usize)> {
    let first = *rest.first().filter(|&&byte| byte != 0)?;

    let known = match first {
        _ if previous.is_some_and(Keyword::starts_remark) => Some((
            Item::Comment,
            rest.iter().take_while(|&&byte| byte != 0).count(),
        )),
        _ if previous == Some(Keyword::Data) && first != b':' => {
            Some((Item::Data, data_length(rest)))
        }
        _ if rest.starts_with(&APOSTROPHE) => {
            Some((Item::Word(Keyword::Apostrophe), APOSTROPHE.len()))
        }
        _ if rest.starts_with(&WHILE) => Some((Item::Word(Keyword::While), WHILE.len())),
        b'"' => {
            let end = 1 + rest[1..]
                .iter()
                .take_while(|&&byte| !matches!(byte, 0 | b'"'))
                .count();
            Some((
                Item::Quoted,
                end + usize::from(rest.get(end) == Some(&b'"')),
            ))
        }
        b'A'..=b'Z' | b'a'..=b'z' => {
            let end = word_length(rest);
            let has_sign = rest.get(end).copied().and_then(Type::of_sign).is_some();
            Some((Item::Name, end + usize::from(has_sign)))
        }
        b'0'..=b'9' | b'.' => number_at(rest).map(|(_, length)| (Item::Digits, length)),
        ..b' ' => Constant::stored_at(rest).map(|(_, length)| (Item::Constant, length)),
        b' '..0x80 => None,
        _ => Keyword::stored_at(rest).map(|word| (Item::Word(word), word.code().len())),
    };
    known.or(Some((Item::Byte(first), 1)))
}

/// The number that `text` starts with and its length, without the blanks after it.
pub fn number_at(text: &[u8]) -> Option<(GwValue, usize)> {
    let (value, length) = GwValue::parse(text).ok()?;
    let length = text.get(..length)?.trim_ascii_end().len();
    (length > 0).then_some((value, length))
}

/// The length of the line that `stored` starts with, without its final zero.
pub fn line_length(stored: &[u8]) -> usize {
    items(stored).last().map_or(0, |(_, range)| range.end)
}

/// A line as LIST shows it.
pub fn list(number: u16, stored: &[u8]) -> (Vec<u8>, Translation) {
    let mut text = number.to_string().into_bytes();
    let has_blank = stored.starts_with(b"\t") || (number == 0 && stored.starts_with(b" "));
    text.extend((!has_blank).then_some(b' '));
    let (margin, mut translation) = (text.len(), Translation::for_length(stored.len()));
    let mut touches = false;
    for (item, range) in items(stored) {
        let bytes = &stored[range.clone()];
        let is_word = matches!(item, Item::Word(word) if !word.is_sign());
        if is_word && !touches && text.last().is_some_and(u8::is_ascii_alphanumeric) {
            text.push(b' ');
        }
        let spelling = match item {
            // ELSE takes the place of the colon before it, whether or not one is there.
            Item::Word(Keyword::Else) if text.len() == margin => b"LSE".to_vec(),
            Item::Word(word) => {
                text.truncate(text.len() - usize::from(word == Keyword::Else));
                word.spelling().into()
            }
            Item::Constant if let Some((constant, _)) = Constant::stored_at(bytes) => {
                constant.spelling().into_bytes()
            }
            _ => bytes.to_vec(),
        };
        translation.push(
            bytes.iter().copied(),
            text.len()..text.len() + spelling.len(),
        );
        text.extend(spelling);
        touches = matches!(item, Item::Word(word) if word.is_prefix() || word == Keyword::Rem);
        if is_word && !touches && !separates(&stored[range.end..]) {
            text.push(b' ');
        }
    }
    (text, translation)
}

/// Whether a word needs no blank before this.
fn separates(next: &[u8]) -> bool {
    next.first()
        .is_none_or(|byte| b"\0 \",;:()$%!#_@~|`".contains(byte))
        || Keyword::stored_at(next).is_some_and(Keyword::is_sign)
}
