//! The usual cases of work on strings. What is slow, rare or wrong is declined, and changes nothing.

use std::mem;
use std::ops::Range;
use std::time::Duration;

use super::text::CHARACTERS_PER_TICK;
use super::{Heap, Vm, clamped};
use crate::basic::code::{Str, TextCall, TextOperation};
use crate::basic::number::Number;

/// Full BASIC's tick. Its services take a nanosecond more for each character that they give.
pub const TICK_NANOSECONDS: u64 = 100;
/// So many characters are searched or compared without a look at the alarm.
const LONGEST_SEARCH: usize = 256;
/// Every dialect writes a smaller whole number in plain digits.
const PLAIN_DIGITS_BELOW: u64 = 1_000_000_000_000;

impl<N: Number> Heap<N> {
    /// Gives the number. For a string, it gives the ticks taken beyond those of the statement.
    #[inline(always)]
    pub fn try_text(
        &mut self,
        operation: TextOperation,
        [a, b]: [Str; 2],
        [x, y]: [i64; 2],
        longest: usize,
    ) -> Option<usize> {
        let ticks = |moved: usize| moved / CHARACTERS_PER_TICK;
        match operation {
            TextOperation::Copy => self.try_copy(a, b, 0..self.text(b).len()).map(ticks),
            TextOperation::Slice => {
                (self.try_copy(a, b, clamped(self.text(b).len(), x, y))).map(ticks)
            }
            TextOperation::Append if self.admits(self.text(b).len()) => {
                self.append(a, b, longest).ok().map(ticks)
            }
            TextOperation::Length => Some(self.text(a).len()),
            TextOperation::Compare => {
                let order = match (&self.text(a)[..], &self.text(b)[..]) {
                    ([a], [b]) => a.cmp(b),
                    (a, b) if a.len().min(b.len()) <= LONGEST_SEARCH => a.cmp(b),
                    _ => return None,
                };
                Some((order as isize + 1) as usize)
            }
            TextOperation::Digits if (0..10).contains(&x) => self.try_spell(a, &[b'0' + x as u8]),
            TextOperation::Digits if x.unsigned_abs() < PLAIN_DIGITS_BELOW => {
                self.try_spell(a, itoa::Buffer::new().format(x).as_bytes())
            }
            TextOperation::Character if (0..128).contains(&x) => self.try_spell(a, &[x as u8]),
            TextOperation::Code => match self.text(a)[..] {
                [only] => Some(only as usize),
                _ => None,
            },
            TextOperation::Position => try_position(self.text(a), self.text(b), x),
            TextOperation::Substring => self.try_part(a, b, x, y),
            TextOperation::Middle => self.try_part(a, b, x, x.saturating_add(y).saturating_sub(1)),
            TextOperation::Left => self.try_part(a, b, 1, x),
            TextOperation::Right => {
                let first = (self.text(b).len() as i64 + 1).saturating_sub(x);
                self.try_part(a, b, first, i64::MAX)
            }
            TextOperation::Append | TextOperation::Digits | TextOperation::Character => None,
        }
    }

    /// Gives the ticks that the service has taken.
    #[inline(never)]
    pub(super) fn try_service(&mut self, call: &TextCall, numbers: &mut [N]) -> Option<usize> {
        let mut wholes = [1; 2];
        for (whole, register) in wholes.iter_mut().zip(call.numbers.iter().flatten()) {
            let number = &numbers[register.index()];
            *whole = (number.to_int().ok()).filter(|&it| number.equals(&N::from_int(it)))?;
        }
        let given = self.try_text(call.operation, call.texts, wholes, usize::MAX)?;
        match call.result {
            Some(result) => numbers[result.index()] = N::from_int(given as i64),
            None => return Some(1 + given),
        }
        Some(1)
    }

    #[inline(always)]
    fn try_copy(&mut self, to: Str, from: Str, part: Range<usize>) -> Option<usize> {
        match self.admits(part.len()) {
            true => self.copy_part(to, from, part).ok(),
            false => None,
        }
    }

    fn try_part(&mut self, to: Str, from: Str, first: i64, last: i64) -> Option<usize> {
        let part = clamped(self.text(from).len(), first, last);
        if !self.admits(part.len()) {
            return None;
        }
        let length = self.copy_any_part(to, from, part).ok()?;
        Some(self.pay_for(length))
    }

    #[inline(always)]
    fn try_spell(&mut self, to: Str, ascii: &[u8]) -> Option<usize> {
        if !self.admits(ascii.len()) {
            return None;
        }
        self.admit(ascii.len()).ok()?;
        let text = self.text_mut(to);
        text.clear();
        text.extend(ascii.iter().copied().map(char::from));
        Some(self.pay_for(ascii.len()))
    }

    /// The VM counts whole ticks, so it pays ahead. It may then pause early, but never late.
    #[inline(always)]
    fn pay_for(&mut self, characters: usize) -> usize {
        let owed = (characters as u64).saturating_sub(self.prepaid);
        let ticks = owed.div_ceil(TICK_NANOSECONDS);
        self.prepaid = self.prepaid + ticks * TICK_NANOSECONDS - characters as u64;
        ticks as usize
    }
}

impl<N> Vm<N> {
    /// The part of the last run's ticks that has not been used.
    #[inline]
    pub fn take_prepaid(&mut self) -> Duration {
        Duration::from_nanos(mem::take(&mut self.heap.prepaid))
    }
}

fn try_position(text: &[char], sought: &[char], from: i64) -> Option<usize> {
    let start = usize::try_from(from.checked_sub(1)?).ok()?;
    let rest = text.get(start..).filter(|_| !sought.is_empty())?;
    let near = &rest[..rest.len().min(LONGEST_SEARCH)];
    let is_sought = |window: &[char]| window[0] == sought[0] && window == sought;
    match near.windows(sought.len()).position(is_sought) {
        Some(at) => Some(start + at + 1),
        None if near.len() == rest.len() => Some(0),
        None => None,
    }
}
