//! Runs the bytecode. The VM does no input or output: it stops, and says why.

mod array;
mod calls;
mod dispatch;
mod heap;
mod long_numbers;
#[cfg(all(feature = "jit", unix, target_arch = "x86_64"))]
pub mod raw;
mod stack;
mod text;
mod text_calls;

use std::ops::Range;

pub use array::{Array, Dimension, element_count};
pub use calls::Activation;
pub use heap::{Heap, PackedReference, ValueKind};
pub use stack::{ControlEntry, Stack};
pub use text::{Text, clamped};
pub use text_calls::TICK_NANOSECONDS;

use self::heap::Reference;
use super::code::{Address, Block, Bytecode, Instruction, Num, Op, Ref, ServiceId};
use super::limits;
use super::number::{Number, NumberError};
use crate::run::Alarm;

/// Why an instruction failed. Each dialect has its own code and words for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VmError {
    Number(NumberError),
    Subscript,
    TextTooLong,
    TooManyCharacters,
    TooManyElements,
    TooDeep,
    TooManySavedValues,
    /// One of the dialect's own codes.
    Dialect(u16),
}

impl From<NumberError> for VmError {
    #[inline]
    fn from(error: NumberError) -> Self {
        Self::Number(error)
    }
}

/// Why the VM stopped. The program counter is at the instruction concerned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VmExit {
    /// The time given is up, or the end given is reached.
    Paused,
    Service(ServiceId),
    Error(VmError),
}

/// Where to go after one of a dialect's own instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Next,
    /// The instruction may have taken far more real time than most.
    NextAfterSlowWork,
    Jump(Address),
}

/// The instructions that only one dialect has, with whatever state they need.
pub trait VmDialect<N> {
    type Op: Copy;
    const LONGEST_TEXT: usize = limits::TEXT_LENGTH;

    /// Whether an instruction of an expression does more than give a value.
    fn changes_state(op: &Self::Op) -> bool;

    fn execute(
        &mut self,
        op: &Self::Op,
        at: Address,
        numbers: &mut [N],
        heap: &mut Heap<N>,
        program: &Bytecode<Self::Op>,
    ) -> Result<Flow, VmError>;
}

#[derive(Clone, Debug, Default)]
pub struct Vm<N> {
    numbers: Vec<N>,
    pub heap: Heap<N>,
    pc: Address,
    ticks: u64,
    has_fallen_through: bool,
    /// Counts the changes of the program.
    edition: u64,
}

impl<N: Number> Vm<N> {
    /// Makes room for the registers of a program, which may have grown since the last call.
    pub fn fit<X>(&mut self, program: &Bytecode<X>) {
        let banks = program.banks;
        self.edition += 1;
        self.numbers
            .resize(banks.blocks * Block::SIZE, N::default());
        self.heap.texts.registers.resize(banks.texts, Text::new());
        self.heap
            .references
            .registers
            .resize(banks.references, PackedReference::default());
        while self.heap.handles.registers.len() < banks.arrays {
            let handle = self.heap.new_array();
            self.heap.handles.registers.push(handle);
        }
    }

    pub fn pc(&self) -> Address {
        self.pc
    }

    pub fn jump(&mut self, to: Address) {
        self.pc = to;
    }

    /// How many statements have begun. One that begins with a service is the machine's to count.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Whether the last step ended without a jump or a service, and so where no run would pause.
    pub fn has_fallen_through(&self) -> bool {
        self.has_fallen_through
    }

    /// About how many bytes a copy takes.
    pub fn footprint(&self) -> usize {
        self.heap.footprint() + self.heap.long_number_bytes(&self.numbers, &[])
    }

    pub fn number_through(&self, reference: Ref) -> &N {
        match self.heap.references.registers[reference.index()].unpacked() {
            Reference::Register(index) => &self.numbers[index as usize],
            Reference::Saved(index) => &self.heap.saved_numbers.as_flattened()[index as usize],
            Reference::Element { array, offset } => {
                &self.heap.arrays[array as usize].numbers[offset as usize]
            }
        }
    }

    /// Runs an expression's code, which ends at the service at `end`, and comes back. Declines, or
    /// gives up, if that could change anything but its temporaries.
    pub fn try_compute<D: VmDialect<N>>(
        &mut self,
        program: &Bytecode<D::Op>,
        dialect: &mut D,
        Range { start, end }: Range<Address>,
    ) -> bool {
        let changes_state = |instruction: &Instruction<D::Op>| match &instruction.op {
            Op::Call(_) => true,
            Op::Dialect(op) => D::changes_state(op),
            _ => false,
        };
        if program.code[start.index()..end.index()]
            .iter()
            .any(changes_state)
        {
            return false;
        }
        let before = (self.pc, self.ticks, self.heap.characters_since_count);
        let had_fallen_through = self.has_fallen_through;
        self.pc = start;
        self.run(program, dialect, u64::MAX, Alarm::never());
        let is_done = self.pc == end;
        (self.pc, self.ticks, self.heap.characters_since_count) = before;
        self.has_fallen_through = had_fallen_through;
        self.take_prepaid();
        is_done
    }

    /// Abandons the innermost call; the program counter is then at that call.
    pub fn unwind<X>(&mut self, program: &Bytecode<X>) {
        self.pc = self
            .heap
            .leave(&mut self.numbers, program)
            .unwrap_or(self.pc);
    }
}

impl<N> std::ops::Index<Num> for Vm<N> {
    type Output = N;

    fn index(&self, register: Num) -> &N {
        &self.numbers[register.index()]
    }
}

impl<N> std::ops::IndexMut<Num> for Vm<N> {
    fn index_mut(&mut self, register: Num) -> &mut N {
        &mut self.numbers[register.index()]
    }
}
