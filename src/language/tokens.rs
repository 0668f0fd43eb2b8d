//! The parts of a line that may be unfinished or wrong.

use std::ops::Range;

use logos::Logos;

use crate::listing::{number_of, split_number};

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"\s+")]
pub enum TokenKind {
    /// A name or a keyword.
    #[regex(r"[A-Za-z_\x{3040}-\x{9fff}][A-Za-z0-9_\x{3040}-\x{9fff}]*\$?")]
    Word,
    /// A word that is known to be no name.
    Reserved,
    #[regex(r"([0-9]+\.?[0-9]*|\.[0-9]+)([Ee][-+]?[0-9]+)?|\$[0-9A-Fa-f]+")]
    Number,
    #[regex(r#""[^"]*"?"#)]
    Text,
    Comment,
    Sign,
}

#[derive(Clone, Debug)]
pub struct LineToken {
    pub kind: TokenKind,
    /// In upper case.
    pub spelling: String,
    pub range: Range<usize>,
}

impl LineToken {
    pub fn new(kind: TokenKind, line: &str, range: Range<usize>) -> Self {
        Self {
            kind,
            spelling: line[range.clone()].to_ascii_uppercase(),
            range,
        }
    }
}

/// The tokens from the byte `start` on. Any of `comments` takes the rest of the line.
pub fn plain_tokens(line: &str, start: usize, comments: &[&str]) -> Vec<LineToken> {
    let (mut tokens, mut lexer) = (Vec::new(), TokenKind::lexer(line));
    lexer.bump(start);
    for (kind, range) in lexer.spanned() {
        let token = LineToken::new(kind.unwrap_or(TokenKind::Sign), line, range);
        if comments.contains(&&*token.spelling) {
            tokens.push(LineToken::new(
                TokenKind::Comment,
                line,
                token.range.start..line.len(),
            ));
            break;
        }
        tokens.push(token);
    }
    tokens
}

/// Where the statements of a line of BASIC start.
pub fn after_number(line: &str) -> usize {
    line.len() - split_number(line).1.len()
}

/// What stands before a list of numbers that has already begun.
pub fn before_list<'a>(mut words: &'a [&'a str]) -> &'a [&'a str] {
    while let [before @ .., last] = words
        && (matches!(*last, "," | "-") || number_of(last).is_some())
    {
        words = before;
    }
    words
}
