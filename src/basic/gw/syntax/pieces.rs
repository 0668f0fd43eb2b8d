//! Cuts a line into its statements.

use std::ops::Range;

use crate::basic::gw::listing::{Keyword, Line, Token};
use crate::listing::Span;

/// The tokens of one statement.
pub struct Piece {
    pub(super) lexemes: Range<usize>,
    /// What its first token stands for: NEXT for a comma, or GOTO for the word before a line number.
    pub(super) implied: Option<Keyword>,
    /// It follows THEN, ELSE or a comma of NEXT, with no colon in between.
    pub is_attached: bool,
}

impl Piece {
    pub(super) fn whole(line: &Line) -> Self {
        Self::starting_at(0).up_to(line.lexemes.len())
    }

    fn starting_at(start: usize) -> Self {
        Self {
            lexemes: start..start,
            implied: None,
            is_attached: false,
        }
    }

    fn attached(start: usize, implied: Option<Keyword>) -> Self {
        Self {
            implied,
            is_attached: true,
            ..Self::starting_at(start)
        }
    }

    fn up_to(self, end: usize) -> Self {
        Self {
            lexemes: self.lexemes.start..end,
            ..self
        }
    }

    pub fn span(&self, line: &Line) -> Span {
        let borrowed = usize::from(self.implied == Some(Keyword::Goto));
        match &line.lexemes[self.lexemes.clone()][borrowed..] {
            [] => line.span,
            [only] => only.span,
            [first, .., last] => first.span.to(last.span),
        }
    }
}

pub fn split(line: &Line) -> Vec<Piece> {
    let after = |word: usize| match line.lexemes.get(word + 1).map(|next| next.token) {
        Some(Token::Number) => Piece::attached(word, Some(Keyword::Goto)),
        _ => Piece::attached(word + 1, None),
    };
    let (mut pieces, mut piece) = (Vec::new(), Piece::starting_at(0));
    for (at, lexeme) in line.lexemes.iter().enumerate() {
        let starts_with = |word| match piece.implied {
            Some(implied) => implied == word,
            None => line.lexemes[piece.lexemes.start].is(word),
        };
        piece = match lexeme.token {
            Token::Sign(b':') => {
                pieces.push(piece.up_to(at));
                Piece::starting_at(at + 1)
            }
            Token::Sign(b',') if starts_with(Keyword::Next) => {
                pieces.push(piece.up_to(at));
                Piece::attached(at, Some(Keyword::Next))
            }
            Token::Word(Keyword::Else) => {
                pieces.extend([piece.up_to(at), Piece::starting_at(at).up_to(at + 1)]);
                after(at)
            }
            Token::Word(Keyword::Then | Keyword::Goto) if starts_with(Keyword::If) => {
                pieces.push(piece.up_to(at + 1));
                after(at)
            }
            _ => piece,
        };
    }
    pieces.push(piece.up_to(line.lexemes.len()));
    pieces
}
