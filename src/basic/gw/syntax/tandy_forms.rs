//! Tells a listing for the Tandy or the PCjr from one for a PC.

use super::pieces;
use crate::basic::gw::listing::{Keyword as K, Lexeme, Line, Token};
use crate::basic::gw::{GwValue, StoredProgram};

const SOUND_CHIP: i16 = 0xC0;

#[derive(PartialEq, Eq)]
enum Evidence {
    Tandy,
    Ega,
    ErrorTrap,
    None,
}

/// Whether it has a statement that only those machines take, and no mode of the EGA. A statement
/// in or just after a line with ON ERROR does not count: that is how a program asks which
/// machine it is on.
pub fn needs_tandy(listing: &StoredProgram) -> bool {
    let (mut has_form, mut guarded_until) = (false, None);
    for (index, line) in listing.lines().enumerate() {
        for piece in pieces::split(line) {
            match evidence(line, &line.lexemes[piece.lexemes]) {
                Evidence::Ega => return false,
                Evidence::ErrorTrap => guarded_until = Some(index + 1),
                Evidence::Tandy => has_form |= guarded_until < Some(index),
                Evidence::None => {}
            }
        }
    }
    has_form
}

fn evidence(line: &Line, statement: &[Lexeme]) -> Evidence {
    let Some((first, rest)) = statement.split_first() else {
        return Evidence::None;
    };
    let literal = || match rest.split(|next| next.token == Token::Sign(b',')).next()? {
        [number] if number.token == Token::Number => match line.value(number)? {
            GwValue::Integer(number) => Some(number),
            _ => None,
        },
        _ => None,
    };
    let is_followed_by = |word| rest.first().is_some_and(|next| next.is(word));
    let is_tandys = match first.token {
        Token::Word(K::On) if is_followed_by(K::Error) => return Evidence::ErrorTrap,
        Token::Word(K::Screen) => match literal() {
            Some(7..=10) => return Evidence::Ega,
            mode => matches!(mode, Some(3..=6)) || commas(rest) == 4,
        },
        Token::Word(K::Clear) => commas(rest) == 3,
        Token::Word(K::Sound) => {
            is_followed_by(K::On) || is_followed_by(K::Off) || commas(rest) >= 2
        }
        Token::Word(K::Play) => commas(rest) >= 1,
        Token::Word(K::Width) => literal() == Some(20),
        Token::Word(K::Out) => literal() == Some(SOUND_CHIP),
        Token::Word(K::Noise) => true,
        Token::Name => line.characters(first).eq_ignore_ascii_case(b"NOISE") && commas(rest) == 2,
        _ => false,
    };
    match is_tandys {
        true => Evidence::Tandy,
        false => Evidence::None,
    }
}

/// Those outside parentheses.
fn commas(lexemes: &[Lexeme]) -> usize {
    let (mut depth, mut count) = (0, 0);
    for lexeme in lexemes {
        match lexeme.token {
            Token::Sign(b'(' | b'[') => depth += 1,
            Token::Sign(b')' | b']') => depth -= 1,
            Token::Sign(b',') if depth == 0 => count += 1,
            _ => {}
        }
    }
    count
}
