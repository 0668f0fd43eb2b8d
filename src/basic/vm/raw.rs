//! The VM's data as compiled code sees it: addresses, and the sizes to check accesses against.

use super::heap::Reference;
use super::{Array, ControlEntry, PackedReference, Stack, Vm, VmDialect};
use crate::basic::code::{Address, Arr, Block, Bytecode, Op};
use crate::basic::limits;
use crate::basic::number::Number;

pub const MOST_ARRAYS: usize = 64;
/// Compiled code stays this many calls or saved values short of their limits, so that a call which
/// it carries out in place would have had room.
const MARGIN: usize = 256;
const MOST_CALLS: usize = limits::CALL_DEPTH - MARGIN;
const MOST_SAVED: usize = limits::SAVED_VALUES - MARGIN;
/// Of the spaces, these are not arrays.
const REGISTER_SPACES: usize = PackedReference::SAVED as usize + 1;

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct RawSlice {
    pub start: *mut u8,
    pub len: usize,
}

/// Compiled code may move `top` anywhere from `start` to `end`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct RawStack {
    pub start: *mut u8,
    pub top: *mut u8,
    pub end: *mut u8,
}

/// The sizes are zero for the rank that the array does not have.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Shape {
    pub lower: i64,
    pub length: i64,
    pub rows: i64,
    pub columns: i64,
    pub first_column: i64,
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct RawArray {
    pub start: *mut u8,
    pub shape: Shape,
    pub first_element: PackedReference,
}

/// Finding arrays takes time, so only those are found that the code can reach.
#[derive(Clone, Default)]
pub struct UsedArrays {
    /// Each with its shape, if the code takes that for granted.
    pub registers: Vec<(Arr, Option<Shape>)>,
    /// Whether a reference may lead to any other.
    pub has_references: bool,
}

#[repr(C)]
pub struct RawVm {
    /// What a reference can index: the number registers, their saved values, and then arrays.
    pub spaces: [RawSlice; REGISTER_SPACES + MOST_ARRAYS],
    /// How many of them are filled in.
    pub space_count: usize,
    pub references: RawSlice,
    pub saved_blocks: RawStack,
    pub saved_references: RawStack,
    pub calls: RawStack,
    pub control: RawStack,
    pub arrays: [RawArray; MOST_ARRAYS],
}

impl Default for RawVm {
    fn default() -> Self {
        Self {
            spaces: [RawSlice::default(); _],
            space_count: REGISTER_SPACES,
            references: RawSlice::default(),
            saved_blocks: RawStack::default(),
            saved_references: RawStack::default(),
            calls: RawStack::default(),
            control: RawStack::default(),
            arrays: [RawArray::default(); MOST_ARRAYS],
        }
    }
}

impl RawSlice {
    #[inline]
    fn of<T>(items: &mut Vec<T>) -> Self {
        Self {
            start: items.as_mut_ptr().cast(),
            len: items.len(),
        }
    }
}

impl RawStack {
    #[inline]
    fn of<T>(stack: &mut Stack<T>, limit: usize) -> Self {
        let start = stack.room.as_mut_ptr();
        Self {
            start: start.cast(),
            top: start.wrapping_add(stack.len).cast(),
            end: start.wrapping_add(stack.room.len().min(limit)).cast(),
        }
    }

    #[inline]
    fn return_to<T>(self, stack: &mut Stack<T>) {
        stack.len = (self.top.addr() - self.start.addr()) / size_of::<T>();
    }
}

impl Shape {
    #[inline]
    pub fn of<N>(array: &Array<N>) -> Self {
        let room = array.numbers.len();
        match array.dimensions[..] {
            [only] => Self {
                lower: only.lower,
                length: only.size.min(room) as i64,
                ..Self::default()
            },
            [rows, columns] if rows.size.saturating_mul(columns.size) <= room => Self {
                lower: rows.lower,
                length: 0,
                rows: rows.size as i64,
                columns: columns.size as i64,
                first_column: columns.lower,
            },
            _ => Self::default(),
        }
    }
}

impl RawVm {
    #[inline]
    pub fn find_stacks<N>(&mut self, vm: &mut Vm<N>, control: Option<&mut Stack<ControlEntry>>) {
        let heap = &mut vm.heap;
        let other_saved = heap.texts.saved.len + heap.handles.saved.len;
        self.saved_blocks = RawStack::of(&mut heap.saved_numbers, MOST_SAVED / Block::SIZE);
        self.saved_references = RawStack::of(
            &mut heap.references.saved,
            MOST_SAVED.saturating_sub(other_saved),
        );
        self.calls = RawStack::of(&mut heap.calls, MOST_CALLS);
        if let Some(control) = control {
            self.control = RawStack::of(control, limits::CALL_DEPTH);
        }
        self.references = RawSlice::of(&mut heap.references.registers);
        [self.spaces[0], self.spaces[1]] = [
            RawSlice::of(&mut vm.numbers),
            RawSlice {
                start: self.saved_blocks.start,
                len: heap.saved_numbers.room.len() * Block::SIZE,
            },
        ];
    }

    /// Tells whether they have the shapes that are taken for granted.
    #[inline]
    #[must_use]
    pub fn find_arrays<N: Number>(&mut self, vm: &mut Vm<N>, used: &UsedArrays) -> bool {
        for (raw, &(register, shape)) in self.arrays.iter_mut().zip(&used.registers) {
            let handle = vm.heap.handles.registers[register.index()];
            let array = vm.heap.array_mut(register);
            *raw = RawArray {
                start: array.numbers.as_mut_ptr().cast(),
                shape: Shape::of(array),
                first_element: Reference::Element {
                    array: handle,
                    offset: 0,
                }
                .into(),
            };
            if shape.is_some_and(|shape| shape != raw.shape) {
                return false;
            }
        }
        if used.has_references {
            let spaces = self.spaces[REGISTER_SPACES..].iter_mut();
            for (space, array) in spaces.zip(&mut vm.heap.arrays) {
                *space = RawSlice::of(&mut array.numbers);
            }
            self.space_count = REGISTER_SPACES + vm.heap.arrays.len().min(MOST_ARRAYS);
        }
        true
    }

    /// Tells the VM where compiled code has left the ends of its stacks.
    #[inline]
    pub fn return_stacks<N>(&self, vm: &mut Vm<N>, control: Option<&mut Stack<ControlEntry>>) {
        self.saved_blocks.return_to(&mut vm.heap.saved_numbers);
        self.saved_references
            .return_to(&mut vm.heap.references.saved);
        self.calls.return_to(&mut vm.heap.calls);
        if let Some(control) = control {
            self.control.return_to(control);
        }
    }
}

impl<N> Vm<N> {
    pub fn edition(&self) -> u64 {
        self.edition
    }

    #[inline]
    pub fn is_near_call_limits(&self) -> bool {
        let heap = &self.heap;
        heap.calls.len > MOST_CALLS
            || heap.saved_numbers.len * Block::SIZE > MOST_SAVED
            || heap.texts.saved.len + heap.handles.saved.len + heap.references.saved.len
                > MOST_SAVED
    }

    /// Carries out a dialect's instruction that only gives a number. Tells whether it has succeeded.
    #[inline]
    pub fn compute<D: VmDialect<N>>(
        &mut self,
        at: Address,
        program: &Bytecode<D::Op>,
        dialect: &mut D,
    ) -> bool {
        let Op::Dialect(op) = &program.code[at.index()].op else {
            return false;
        };
        (dialect.execute(op, at, &mut self.numbers, &mut self.heap, program)).is_ok()
    }

    /// Takes over from compiled code.
    #[inline]
    pub fn resume_at(&mut self, pc: Address, ticks: u64) {
        (self.pc, self.ticks, self.has_fallen_through) = (pc, ticks, false);
    }
}
