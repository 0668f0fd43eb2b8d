//! From a line as it is typed to the line as it is stored.

use logos::{Lexer, Logos};

use super::Variety;
use super::keywords::Keyword;
use super::stored::{self, Constant, Translation, word_length};
use crate::basic::gw::number::Double;
use crate::basic::gw::{GwRegister, GwValue};

/// The highest line number is 65529: a fifth digit is read only after four that are at most this.
const LAST_LINE_TENS: u16 = 6552;

/// How a piece of a line in upper case begins. What it is also depends on what came before.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(utf8 = false)]
enum Piece {
    #[regex(b"[ \t\n]+")]
    Blanks,
    #[token(b"\"")]
    Quote,
    #[regex(b"[A-Z]")]
    Letter,
    #[regex(b"[0-9.]")]
    Digit,
    #[token(b"&")]
    Ampersand,
    #[regex(br"[-+*/\\^<=>']")]
    Operator,
    #[token(b"?")]
    Question,
    #[regex(br"[,#()\[;]")]
    Separator,
    #[token(b":")]
    Colon,
}

/// What digits would mean here.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Digits {
    Number,
    LineNumber,
    /// After a name they are left as they are.
    Text,
}

struct Tokeniser<'a> {
    typed: &'a [u8],
    lexer: Lexer<'a, Piece>,
    variety: Variety,
    digits: Digits,
    line: Translation,
}

/// Stores what follows the first `margin` bytes of a line.
pub fn tokenise(typed: &[u8], margin: usize, variety: Variety) -> Translation {
    let typed = typed.split(|&byte| byte == 0).next().unwrap_or_default();
    let upper = typed.to_ascii_uppercase();
    let mut tokeniser = Tokeniser {
        typed,
        lexer: Piece::lexer(&upper),
        variety,
        digits: Digits::Number,
        line: Translation::for_length(typed.len()),
    };
    tokeniser.lexer.bump(margin.min(typed.len()));
    while let Some(piece) = tokeniser.lexer.next() {
        tokeniser.read(piece.ok());
    }
    tokeniser.line
}

/// The line number that `text` starts with, and its length. Blanks between digits do not count.
pub fn line_number(text: &[u8]) -> Option<(u16, usize)> {
    let (mut found, mut count) = (None, 0);
    for (index, &byte) in text.iter().enumerate() {
        let (tens, _) = found.unwrap_or_default();
        match byte {
            b' ' | b'\t' => {}
            b'0'..=b'9' if tens <= LAST_LINE_TENS && count < 5 => {
                found = Some((tens * 10 + u16::from(byte - b'0'), index + 1));
                count += 1;
            }
            _ => break,
        }
    }
    found
}

impl<'a> Tokeniser<'a> {
    fn read(&mut self, piece: Option<Piece>) {
        let rest = self.rest();
        match piece {
            Some(Piece::Blanks) => self.keep(self.lexer.span().len()),
            Some(Piece::Quote) => {
                let closing = rest[1..].iter().position(|&byte| byte == b'"');
                self.keep(closing.map_or(rest.len(), |at| at + 2));
            }
            Some(Piece::Letter) => self.word(),
            Some(Piece::Digit) if self.digits != Digits::Number => match line_number(rest) {
                Some((line, length)) if self.digits == Digits::LineNumber => {
                    self.store(Constant::Line(line).stored(), length);
                }
                _ => self.keep(1),
            },
            Some(Piece::Digit | Piece::Ampersand) => self.number(),
            Some(Piece::Operator) => match Keyword::spelled(&rest[..1]) {
                Some(sign) => self.keyword(sign, 1),
                None => self.keep(1),
            },
            Some(Piece::Question) => self.keyword(Keyword::Print, 1),
            Some(Piece::Separator) => {
                self.keep(1);
                self.expect_operand();
            }
            Some(Piece::Colon) => {
                self.keep(1);
                self.digits = Digits::Number;
            }
            None if rest[0].is_ascii_graphic() => self.keep(1),
            None => self.store([b' '], 1),
        }
    }

    /// The line from the start of the present piece on.
    fn rest(&self) -> &'a [u8] {
        &self.lexer.source()[self.lexer.span().start..]
    }

    /// Makes the present piece `length` bytes long, and stores something for it.
    fn store(&mut self, stored: impl IntoIterator<Item = u8>, length: usize) {
        self.lexer
            .bump(length.saturating_sub(self.lexer.span().len()));
        self.line.push(stored, self.lexer.span());
    }

    fn keep(&mut self, length: usize) {
        let typed = &self.typed[self.lexer.span().start..][..length];
        self.store(typed.iter().copied(), length);
    }

    /// Keeps what follows the present piece as it was typed.
    fn keep_next(&mut self, length: usize) {
        let start = self.lexer.span().end;
        self.lexer.bump(length);
        let text = start..start + length;
        self.line
            .push(self.typed[text.clone()].iter().copied(), text);
    }

    fn expect_operand(&mut self) {
        if self.digits == Digits::Text {
            self.digits = Digits::Number;
        }
    }

    fn number(&mut self) {
        let rest = self.rest();
        let (value, length) = stored::number_at(rest).unwrap_or_else(|| overflowing(rest));
        let constant = match (rest, value) {
            ([b'&', b'H', ..], GwValue::Integer(word)) => {
                Constant::Hexadecimal(word.cast_unsigned())
            }
            ([b'&', ..], GwValue::Integer(word)) => Constant::Octal(word.cast_unsigned()),
            (_, value) => Constant::Decimal(value),
        };
        self.store(constant.stored(), length);
    }

    fn word(&mut self) {
        let rest = self.rest();
        if let Some((word, length)) = spaced_jump(rest, self.variety) {
            return self.keyword(word, length);
        }
        let (keyword, name_length) = match self.variety {
            Variety::Gw | Variety::Tandy => (whole_word(rest), word_length(rest)),
            Variety::EightBit => run_together_word(rest),
        };
        let is_known = |word: &Keyword| !word.is_tandys() || self.variety == Variety::Tandy;
        if let Some(keyword) = keyword.filter(is_known) {
            return self.keyword(keyword, keyword.spelling().len());
        }
        self.store(rest[..name_length].iter().copied(), name_length);
        self.digits = Digits::Text;
    }

    fn keyword(&mut self, keyword: Keyword, length: usize) {
        match keyword {
            Keyword::Apostrophe => self.store(stored::APOSTROPHE, length),
            Keyword::Else => self.store(stored::ELSE, length),
            Keyword::While => self.store(stored::WHILE, length),
            _ => self.store(keyword.code(), length),
        }
        if keyword.starts_remark() {
            self.keep_next(self.lexer.remainder().len());
        } else if keyword == Keyword::Data {
            self.keep_next(stored::data_length(self.lexer.remainder()));
        }
        match keyword {
            _ if keyword.is_sign() => self.expect_operand(),
            _ if keyword.takes_line_numbers() => self.digits = Digits::LineNumber,
            _ => self.digits = Digits::Number,
        }
    }
}

/// A literal that is too large becomes the largest number of its type.
fn overflowing(text: &[u8]) -> (GwValue, usize) {
    let is_signed = |at: usize| matches!(text[at - 1..], [b'E' | b'D', b'+' | b'-', ..]);
    let belongs = |&at: &usize| b"0123456789.ABCDEFHO!#".contains(&text[at]) || is_signed(at);
    let length = 1 + (1..text.len()).take_while(belongs).count();
    let is_double = text[..length].iter().any(|byte| b"D#".contains(byte));
    let largest = if is_double {
        GwValue::Double(Double::largest(false))
    } else {
        GwValue::Single(GwRegister::largest(false))
    };
    (largest, length)
}

/// GO TO or GO SUB, and its length. The original is particular about the blanks.
fn spaced_jump(text: &[u8], variety: Variety) -> Option<(Keyword, usize)> {
    let after = text.strip_prefix(b"GO ")?.trim_ascii_start();
    let at = text.len() - after.len();
    let (is_lenient, has_one_blank) = (variety == Variety::EightBit, at == "GO ".len());
    match after {
        [b'T', b'O', rest @ ..] if is_lenient || !has_one_blank || word_length(rest) == 0 => {
            Some((Keyword::Goto, at + 2))
        }
        [b'S', b'U', b'B', ..] if is_lenient || has_one_blank => Some((Keyword::Gosub, at + 3)),
        _ => None,
    }
}

/// The keyword that `text` starts with, unless that is only the start of a name.
fn whole_word(text: &[u8]) -> Option<Keyword> {
    if let Some(prefix) = [&b"FN"[..], b"USR"]
        .into_iter()
        .find(|prefix| text.starts_with(prefix))
    {
        return Keyword::spelled(prefix);
    }
    let end = word_length(text);
    Keyword::spelled(&text[..end]).or_else(|| {
        let with_sign = Keyword::spelled(text.get(..=end)?)?;
        (with_sign.is_prefix() || word_length(&text[end + 1..]) == 0).then_some(with_sign)
    })
}

/// The keyword that `text` starts with, and else the length of the name up to the next keyword.
fn run_together_word(text: &[u8]) -> (Option<Keyword>, usize) {
    let is_variable = |word: &Keyword| {
        let after = text[word.spelling().len()..].trim_ascii_start();
        matches!(after.first(), Some(b'$' | b'%' | b'='))
            && !word.spelling().ends_with('$')
            && !matches!(word, Keyword::Err | Keyword::Erl)
    };
    let keyword = whole_word(text).filter(|word| !is_variable(word) && !word.is_tandys());
    let keyword = keyword.or_else(|| Keyword::run_together_at(text));
    let is_name = |&at: &usize| {
        keyword.is_none()
            && word_length(&text[at..=at]) == 1
            && Keyword::run_together_at(&text[at..]).is_none()
    };
    (keyword, 1 + (1..text.len()).take_while(is_name).count())
}
