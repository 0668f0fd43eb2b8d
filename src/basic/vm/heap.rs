//! All of a program's data but its number registers, which the dispatch loop keeps at hand.

use super::calls::Activation;
use super::long_numbers::LongNumberBudget;
use super::{Array, Dimension, Stack, Text, VmError, element_count};
use crate::basic::code::{Arr, Block, Ref, Str};
use crate::basic::limits;
use crate::basic::number::Number;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reference {
    Register(u32),
    /// A register that a recursive call has saved.
    Saved(u32),
    Element {
        array: u32,
        offset: u32,
    },
}

/// A reference as a register holds it: an index in the low half, and in the high half what it
/// indexes. The default is the first register.
#[derive(Clone, Copy, Debug, Default)]
#[repr(transparent)]
pub struct PackedReference(u64);

impl PackedReference {
    /// The high half of a reference to a saved register. Arrays follow.
    pub const SAVED: u32 = 1;

    #[inline(always)]
    pub(super) fn unpacked(self) -> Reference {
        match ((self.0 >> 32) as u32, self.0 as u32) {
            (0, index) => Reference::Register(index),
            (Self::SAVED, index) => Reference::Saved(index),
            (space, offset) => Reference::Element {
                array: space - Self::SAVED - 1,
                offset,
            },
        }
    }
}

impl From<Reference> for PackedReference {
    #[inline(always)]
    fn from(reference: Reference) -> Self {
        let (space, index) = match reference {
            Reference::Register(index) => (0, index),
            Reference::Saved(index) => (Self::SAVED, index),
            Reference::Element { array, offset } => (Self::SAVED + 1 + array, offset),
        };
        Self(u64::from(space) << 32 | u64::from(index))
    }
}

/// What an array is made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ValueKind {
    #[default]
    Number,
    Text,
}

/// One bank of registers, with the values that unfinished calls have saved.
#[derive(Clone, Debug, Default)]
pub(super) struct Bank<T> {
    pub registers: Vec<T>,
    pub saved: Stack<T>,
}

#[derive(Clone, Debug, Default)]
pub struct Heap<N> {
    pub(super) saved_numbers: Stack<[N; Block::SIZE]>,
    pub(super) texts: Bank<Text>,
    pub(super) references: Bank<PackedReference>,
    /// Indexes into `arrays`.
    pub(super) handles: Bank<u32>,
    pub(super) arrays: Vec<Array<N>>,
    pub(super) calls: Stack<Activation>,
    pub(super) budget: LongNumberBudget,
    free_handles: Vec<u32>,
    elements: usize,
    pub(super) characters_since_count: usize,
    /// Nanoseconds that string functions have counted as ticks, and not yet used.
    pub(super) prepaid: u64,
}

impl<N: Number> Heap<N> {
    #[inline(always)]
    pub fn array(&self, register: Arr) -> &Array<N> {
        &self.arrays[self.handles.registers[register.index()] as usize]
    }

    #[inline(always)]
    pub fn array_mut(&mut self, register: Arr) -> &mut Array<N> {
        &mut self.arrays[self.handles.registers[register.index()] as usize]
    }

    /// Gives an array new room, full of zeros or empty strings.
    pub fn dimension(
        &mut self,
        register: Arr,
        kind: ValueKind,
        dimensions: Vec<Dimension>,
    ) -> Result<(), VmError> {
        let count = element_count(&dimensions);
        let others = self.elements - self.array(register).capacity();
        if count > limits::ELEMENTS - others {
            return Err(VmError::TooManyElements);
        }
        self.elements = others + count;
        *self.array_mut(register) = Array {
            dimensions,
            kind,
            ..Array::default()
        };
        self.array_mut(register).resize(count);
        Ok(())
    }

    /// Gives an array room for at least so many elements. It keeps those that it has.
    pub fn grow(&mut self, register: Arr, count: usize) -> Result<(), VmError> {
        let room = self.array(register).capacity();
        let added = count.saturating_sub(room);
        if added > limits::ELEMENTS - self.elements {
            return Err(VmError::TooManyElements);
        }
        self.elements += added;
        self.array_mut(register).resize(room + added);
        Ok(())
    }

    /// Puts a whole array in the place of the one that a register has.
    pub fn install(&mut self, register: Arr, array: Array<N>) -> Result<(), VmError> {
        let others = self.elements - self.array(register).capacity();
        if array.capacity() > limits::ELEMENTS - others {
            return Err(VmError::TooManyElements);
        }
        self.admit(array.texts.iter().map(Vec::len).sum())?;
        self.elements = others + array.capacity();
        *self.array_mut(register) = array;
        Ok(())
    }

    pub fn erase(&mut self, register: Arr) {
        self.elements -= std::mem::take(self.array_mut(register)).capacity();
    }

    pub(super) fn new_array(&mut self) -> u32 {
        self.free_handles.pop().unwrap_or_else(|| {
            self.arrays.push(Array::default());
            self.arrays.len() as u32 - 1
        })
    }

    pub(super) fn free_array(&mut self, handle: u32) {
        self.elements -= std::mem::take(&mut self.arrays[handle as usize]).capacity();
        self.free_handles.push(handle);
    }

    #[inline(always)]
    pub(super) fn number_through<'a>(
        &'a mut self,
        numbers: &'a mut [N],
        reference: Ref,
    ) -> &'a mut N {
        match self.references.registers[reference.index()].unpacked() {
            Reference::Register(index) => &mut numbers[index as usize],
            Reference::Saved(index) => &mut self.saved_numbers.as_flattened_mut()[index as usize],
            Reference::Element { array, offset } => {
                &mut self.arrays[array as usize].numbers[offset as usize]
            }
        }
    }

    #[inline(always)]
    pub(super) fn text_reference(&self, operand: Str) -> Reference {
        match operand.direct() {
            Ok(index) => Reference::Register(index as u32),
            Err(reference) => self.references.registers[reference.index()].unpacked(),
        }
    }

    #[inline(always)]
    pub fn text(&self, operand: Str) -> &Text {
        match self.text_reference(operand) {
            Reference::Register(index) => &self.texts.registers[index as usize],
            Reference::Saved(index) => &self.texts.saved[index as usize],
            Reference::Element { array, offset } => {
                &self.arrays[array as usize].texts[offset as usize]
            }
        }
    }

    #[inline(always)]
    pub fn text_mut(&mut self, operand: Str) -> &mut Text {
        match self.text_reference(operand) {
            Reference::Register(index) => &mut self.texts.registers[index as usize],
            Reference::Saved(index) => &mut self.texts.saved[index as usize],
            Reference::Element { array, offset } => {
                &mut self.arrays[array as usize].texts[offset as usize]
            }
        }
    }

    /// Call before writing `characters` more. The strings are counted only now and then.
    #[inline]
    pub fn admit(&mut self, characters: usize) -> Result<(), VmError> {
        self.characters_since_count = self.characters_since_count.saturating_add(characters);
        if self.characters_since_count > limits::CHARACTERS / 2 {
            self.count_characters(characters)
        } else {
            Ok(())
        }
    }

    /// Whether [`Self::admit`] is sure to succeed.
    #[inline(always)]
    pub(super) fn admits(&self, characters: usize) -> bool {
        self.characters_since_count + characters <= limits::CHARACTERS / 2
    }

    #[cold]
    fn count_characters(&mut self, coming: usize) -> Result<(), VmError> {
        self.characters_since_count = 0;
        if self.characters().saturating_add(coming) > limits::CHARACTERS {
            Err(VmError::TooManyCharacters)
        } else {
            Ok(())
        }
    }

    fn characters(&self) -> usize {
        let elements = self.arrays.iter().flat_map(|array| &array.texts);
        let registers = self.texts.registers.iter().chain(&*self.texts.saved);
        registers.chain(elements).map(Vec::len).sum()
    }

    /// About how many bytes a copy takes, without the digits of long numbers.
    pub(super) fn footprint(&self) -> usize {
        let of_array = |array: &Array<N>| size_of_val(&*array.numbers) + size_of_val(&*array.texts);
        self.arrays.iter().map(of_array).sum::<usize>()
            + self.characters() * size_of::<char>()
            + size_of_val(&*self.saved_numbers)
            + size_of_val(&*self.calls)
    }
}
