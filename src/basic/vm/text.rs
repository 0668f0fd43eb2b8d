//! The string instructions. Each gives the number of characters that it moved.

use std::mem;
use std::ops::Range;

use super::{Heap, VmError};
use crate::basic::code::Str;
use crate::basic::limits;
use crate::basic::number::Number;

/// Moving this many characters counts as a statement.
pub(super) const CHARACTERS_PER_TICK: usize = 256;

/// A string, with any character as near as the first. A dialect of bytes uses the first 256.
pub type Text = Vec<char>;

/// The indexes of characters `first` to `last`, counted from 1 and clamped to the string.
#[inline]
pub fn clamped(length: usize, first: i64, last: i64) -> Range<usize> {
    let start = first.saturating_sub(1).clamp(0, length as i64);
    start as usize..last.clamp(start, length as i64) as usize
}

impl<N: Number> Heap<N> {
    /// In a loop over characters, one character takes the place of another.
    #[inline(always)]
    pub(super) fn copy_part(
        &mut self,
        to: Str,
        from: Str,
        part: Range<usize>,
    ) -> Result<usize, VmError> {
        if let Some([to, from]) = self.two_registers(to, from)
            && let Some(&[new]) = from.get(part.clone())
            && let Some(old) = to.first_mut()
        {
            *old = new;
            to.truncate(1);
            return Ok(1);
        }
        self.copy_any_part(to, from, part)
    }

    /// Reuses the room that `to` has.
    #[inline(never)]
    pub(super) fn copy_any_part(
        &mut self,
        to: Str,
        from: Str,
        part: Range<usize>,
    ) -> Result<usize, VmError> {
        let length = part.len();
        self.admit(length)?;
        if self.text_reference(to) == self.text_reference(from) {
            let text = self.text_mut(to);
            text.truncate(part.end);
            text.drain(..part.start);
        } else {
            let mut text = mem::take(self.text_mut(to));
            text.clear();
            push_all(&mut text, &self.text(from)[part]);
            *self.text_mut(to) = text;
        }
        Ok(length)
    }

    #[inline(always)]
    pub(super) fn append(&mut self, to: Str, from: Str, longest: usize) -> Result<usize, VmError> {
        if self.admits(2)
            && let Some([to, from]) = self.two_registers(to, from)
            && let [first] | [first, _] = from[..]
            && to.len() + 2 <= to.capacity().min(longest)
        {
            let (length, added) = (to.len(), from.len());
            to.extend([first, from[added - 1]]);
            to.truncate(length + added);
            self.characters_since_count += added;
            return Ok(added);
        }
        self.append_any(to, from, longest)
    }

    #[inline(never)]
    fn append_any(&mut self, to: Str, from: Str, longest: usize) -> Result<usize, VmError> {
        let added = self.text(from).len();
        if self.text(to).len() + added > longest {
            return Err(VmError::TextTooLong);
        }
        self.admit(added)?;
        if self.text_reference(to) == self.text_reference(from) {
            self.text_mut(to).extend_from_within(..);
        } else {
            let mut text = mem::take(self.text_mut(to));
            push_all(&mut text, self.text(from));
            *self.text_mut(to) = text;
        }
        Ok(added)
    }

    /// The usual operands: not the same string, and neither behind a reference.
    #[inline(always)]
    fn two_registers(&mut self, a: Str, b: Str) -> Option<[&mut Text; 2]> {
        let slots = [a.direct().ok()?, b.direct().ok()?];
        self.texts.registers.get_disjoint_mut(slots).ok()
    }

    pub fn set_text(&mut self, to: Str, text: Text) -> Result<(), VmError> {
        if text.len() > limits::TEXT_LENGTH {
            return Err(VmError::TextTooLong);
        }
        self.admit(text.len())?;
        *self.text_mut(to) = text;
        Ok(())
    }
}

/// A single character is the usual case, and not worth a call of `memcpy`.
#[inline(always)]
fn push_all(text: &mut Text, more: &[char]) {
    match *more {
        [only] => text.push(only),
        _ => text.extend_from_slice(more),
    }
}
