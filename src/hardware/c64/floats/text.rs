//! Reading and printing numbers. Both go by repeated steps of ten, each of which rounds.

use std::cmp::Ordering;
use std::fmt;

use super::constants::{BELOW_NINE_DIGITS, BILLION, HALF, MOST_OF_NINE_DIGITS, TEN};
use super::{Accumulator, MathError, Result};

const DIGITS: i32 = 9;
/// In a stored program, the sign of an exponent is one of these.
const PLUS_TOKEN: u8 = 0xaa;
const MINUS_TOKEN: u8 = 0xab;

impl Accumulator {
    /// The number that a text begins with, or zero, and how many bytes it takes. Blanks do not
    /// count, and those after it are taken too.
    pub fn parse(text: impl IntoIterator<Item = u8>) -> Result<(Self, usize)> {
        let mut reader = Reader::new(text.into_iter());
        let is_negative = reader.take(b"+-") == Some(b'-');
        let mut number = Self::ZERO;
        while let Some(digit) = reader.digit() {
            number = number.with_digit(digit)?;
        }
        // It wraps, as the original's one byte does.
        let mut power = 0_i8;
        if reader.take(b".").is_some() {
            while let Some(digit) = reader.digit() {
                number = number.with_digit(digit)?;
                power = power.wrapping_sub(1);
            }
        }
        if reader.take(b"E").is_some() {
            power = power.wrapping_add(reader.exponent()?);
        }
        for _ in 0..power.unsigned_abs() {
            number = match power {
                0.. => number.times_ten()?,
                _ => number.tenth()?,
            };
        }
        Ok((number.negated_if(is_negative), reader.length))
    }

    fn with_digit(self, digit: i8) -> Result {
        self.times_ten()?.rounded()?.plus(i32::from(digit).into())
    }

    pub(super) fn times_ten(self) -> Result {
        if self.is_zero() {
            return Ok(self);
        }
        let once = Self::from(self.rounded()?);
        once.doubled(2)?.truncated().plus(once)?.doubled(1)
    }

    /// It drops the sign.
    pub(super) fn tenth(self) -> Result {
        self.abs().rounded()?.divided_by(TEN.into())
    }

    /// The magnitude as a whole number of nine digits, and the power of ten of the first.
    fn digits(self) -> Result<(i32, i32)> {
        let (mut number, mut power) = (self.abs(), DIGITS - 1);
        if number.floor() == Some(0) {
            (number, power) = (BILLION.times(number)?, power - DIGITS);
        }
        while MOST_OF_NINE_DIGITS.compare(number) == Ordering::Less {
            (number, power) = (number.tenth()?, power + 1);
        }
        while BELOW_NINE_DIGITS.compare(number) != Ordering::Less {
            (number, power) = (number.times_ten()?, power - 1);
        }
        Ok((HALF.plus(number)?.floor().unwrap_or_default(), power))
    }

    /// A blank or a minus sign, and up to nine digits. Rounding the very largest results overflows.
    pub fn to_text(self) -> Result<String> {
        let sign = if self.is_negative { '-' } else { ' ' };
        if self.is_zero() {
            return Ok(format!("{sign}0"));
        }
        let (digits, power) = self.digits()?;
        let digits = digits.to_string();
        Ok(match power {
            -2 => format!("{sign}{}", WithPoint(&format!("0{digits}"), 0)),
            -1..DIGITS => format!("{sign}{}", WithPoint(&digits, (power + 1) as usize)),
            _ => format!("{sign}{}E{power:+03}", WithPoint(&digits, 1)),
        })
    }
}

/// Digits, and how many of them stand before the point.
struct WithPoint<'a>(&'a str, usize);

impl fmt::Display for WithPoint<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (whole, fraction) = self.0.split_at(self.1);
        match fraction.trim_end_matches('0') {
            "" => write!(out, "{whole}"),
            fraction => write!(out, "{whole}.{fraction}"),
        }
    }
}

struct Reader<I> {
    rest: I,
    /// The first byte that is no blank and has not been taken.
    next: Option<u8>,
    /// How many bytes stand before that one.
    length: usize,
}

impl<I: Iterator<Item = u8>> Reader<I> {
    fn new(rest: I) -> Self {
        let mut reader = Self {
            rest,
            next: None,
            length: 0,
        };
        reader.advance();
        reader
    }

    fn advance(&mut self) {
        self.next = self.rest.next();
        while self.next == Some(b' ') {
            self.next = self.rest.next();
            self.length += 1;
        }
    }

    fn take(&mut self, choices: &[u8]) -> Option<u8> {
        let byte = self.next.filter(|byte| choices.contains(byte))?;
        self.length += 1;
        self.advance();
        Some(byte)
    }

    fn digit(&mut self) -> Option<i8> {
        self.take(b"0123456789").map(|byte| (byte - b'0') as i8)
    }

    fn exponent(&mut self) -> Result<i8> {
        let sign = self.take(&[b'+', b'-', PLUS_TOKEN, MINUS_TOKEN]);
        let is_negative = matches!(sign, Some(b'-' | MINUS_TOKEN));
        let mut power = 0;
        while let Some(digit) = self.digit() {
            power = match power {
                ..10 => 10 * power + digit,
                _ if is_negative => 100,
                _ => return Err(MathError::Overflow),
            };
        }
        Ok(if is_negative { -power } else { power })
    }
}
