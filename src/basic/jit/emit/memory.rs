//! Addresses within the VM's data. Each is checked here, or is that of a register.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{InstBuilder, Type, Value};

use super::{ACCESS, Emitter, WORD};
use crate::basic::code::{Arr, Block, Num, Ref};
use crate::basic::jit::executable::Frame;
use crate::basic::jit::profile::Cause;
use crate::basic::jit::step::Place;
use crate::basic::vm::raw::{RawArray, RawSlice, Shape};

#[derive(Clone, Copy)]
pub struct Pointer {
    base: Value,
    offset: usize,
}

impl Pointer {
    pub fn to(base: Value) -> Self {
        Self { base, offset: 0 }
    }

    pub fn plus(self, bytes: usize) -> Self {
        Self {
            offset: self.offset + bytes,
            ..self
        }
    }
}

impl Emitter<'_> {
    pub(super) fn load(&mut self, kind: Type, from: Pointer) -> Value {
        self.code
            .ins()
            .load(kind, ACCESS, from.base, from.offset as i32)
    }

    pub(super) fn store(&mut self, to: Pointer, value: Value) {
        self.code
            .ins()
            .store(ACCESS, value, to.base, to.offset as i32);
    }

    pub(super) fn field(&mut self, offset: usize) -> Value {
        self.load(
            I64,
            Pointer {
                base: self.frame,
                offset,
            },
        )
    }

    pub(super) fn set_field(&mut self, offset: usize, value: Value) {
        self.store(
            Pointer {
                base: self.frame,
                offset,
            },
            value,
        );
    }

    pub(super) fn number_size(&self) -> usize {
        self.representation.word_count() * WORD
    }

    pub(super) fn register(&self, register: Num) -> Pointer {
        assert!(register.index() < self.plan.banks.blocks * Block::SIZE);
        Pointer {
            base: self.numbers,
            offset: register.index() * self.number_size(),
        }
    }

    pub(super) fn reference_registers(&mut self) -> impl Fn(Ref) -> Pointer + use<> {
        let (base, count) = (
            self.field(offset_of!(Frame, vm.references.start)),
            self.plan.banks.references,
        );
        move |register| {
            assert!(register.index() < count);
            Pointer {
                base,
                offset: register.index() * WORD,
            }
        }
    }

    pub(super) fn place(&mut self, place: Place) -> Pointer {
        match place {
            Place::Register(register) => self.register(register),
            Place::Through(reference) => {
                let pointer = match self.here.referent {
                    Some((last, pointer)) if last == reference => pointer,
                    _ => self.referent(reference),
                };
                self.here.referent = Some((reference, pointer));
                pointer
            }
            Place::Vector(array, _) | Place::Matrix(array, ..) => {
                let offset = self.offset(place, Cause::Other);
                let start = self.array_field(array, offset_of!(RawArray, start));
                self.item(start, offset, self.number_size())
            }
        }
    }

    pub(super) fn locate(&mut self, to: Ref, element: Place) {
        let (Place::Vector(array, _) | Place::Matrix(array, ..)) = element else {
            unreachable!("only elements are located");
        };
        // To the frame, an array of strings has no elements.
        let offset = self.offset(element, Cause::Unusual);
        let first = self.array_field(array, offset_of!(RawArray, first_element));
        let (reference, register) = (
            self.code.ins().iadd(first, offset),
            self.reference_registers()(to),
        );
        self.commit(&self.present().live);
        self.store(register, reference);
        self.here.referent = None;
    }

    fn array_index(&self, array: Arr) -> usize {
        let mut registers = self.plan.arrays.registers.iter();
        (registers.position(|it| it.0 == array)).expect("other arrays are interpreted")
    }

    fn array_field(&mut self, array: Arr, field: usize) -> Value {
        let index = self.array_index(array);
        self.field(offset_of!(Frame, vm.arrays) + index * size_of::<RawArray>() + field)
    }

    /// Of an element within its array.
    fn offset(&mut self, element: Place, if_outside: Cause) -> Value {
        macro_rules! along {
            ($array:expr, $subscript:expr, $lower:ident, $size:ident) => {{
                let subscript = self.subscript($subscript);
                let (offset, size) = match self.plan.arrays.registers[self.array_index($array)].1 {
                    Some(Shape { $lower, $size, .. }) => (
                        self.plus(subscript, $lower.wrapping_neg()),
                        self.integer($size),
                    ),
                    None => {
                        let lower = self.array_field($array, offset_of!(RawArray, shape.$lower));
                        let size = self.array_field($array, offset_of!(RawArray, shape.$size));
                        (self.code.ins().isub(subscript, lower), size)
                    }
                };
                self.require_below(offset, size, if_outside);
                (offset, size)
            }};
        }
        match element {
            Place::Vector(array, index) => along!(array, index, lower, length).0,
            Place::Matrix(array, row, column) => {
                let (row, _) = along!(array, row, lower, rows);
                let (column, width) = along!(array, column, first_column, columns);
                let above = self.code.ins().imul(row, width);
                self.code.ins().iadd(above, column)
            }
            Place::Register(_) | Place::Through(_) => unreachable!("only elements have offsets"),
        }
    }

    fn require_below(&mut self, index: Value, size: Value, cause: Cause) {
        let is_within = self.code.ins().icmp(IntCC::UnsignedLessThan, index, size);
        self.require(is_within, cause);
    }

    /// The size is a power of two.
    fn item(&mut self, start: Value, index: Value, size: usize) -> Pointer {
        let shift = self.integer(size.ilog2().into());
        let bytes = self.code.ins().ishl(index, shift);
        Pointer {
            base: self.code.ins().iadd(start, bytes),
            offset: 0,
        }
    }

    fn referent(&mut self, reference: Ref) -> Pointer {
        let packed = self.reference_registers()(reference);
        let [index, space] = [0, WORD / 2].map(|half| {
            let Pointer { base, offset } = packed.plus(half);
            self.code.ins().uload32(ACCESS, base, offset as i32)
        });
        let count = self.field(offset_of!(Frame, vm.space_count));
        self.require_below(space, count, Cause::Unusual);
        let slice = self
            .item(self.frame, space, size_of::<RawSlice>())
            .plus(offset_of!(Frame, vm.spaces));
        let size = self.load(I64, slice.plus(offset_of!(RawSlice, len)));
        self.require_below(index, size, Cause::Other);
        let start = self.load(I64, slice.plus(offset_of!(RawSlice, start)));
        self.item(start, index, self.number_size())
    }
}
