//! A compiled program: instructions, and the tables that they index.

use super::op::index_type;
use super::{Address, Arr, Block, Label, Linkage, Num, Op, Ref, ServiceId, Str, TextCall};
use crate::listing::Span;

index_type! {
    RoutineId "routine";
    CallId "call";
}

/// Machine time is a count of statements. With the count so far kept beside each instruction,
/// only a jump has to do any accounting.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))] // A jump finds its target with a shift.
pub struct Instruction<X> {
    pub op: Op<X>,
    /// How many statements begin before this instruction.
    pub before: u32,
    /// The same, with one that begins here.
    pub after: u32,
}

/// A statement that has code.
#[derive(Clone, Copy, Debug)]
pub struct StatementInfo {
    pub start: Address,
    pub span: Span,
    /// The BASIC line number.
    pub line: Option<u32>,
}

/// A register of any bank that holds a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Number(Num),
    Text(Str),
    Array(Arr),
}

/// The registers that belong to one activation of a routine. Parameters come first in each list.
#[derive(Clone, Debug, Default)]
pub struct RoutineRegisters {
    pub numbers: Vec<Block>,
    pub texts: Vec<Str>,
    pub arrays: Vec<Arr>,
    pub references: Vec<Ref>,
}

#[derive(Clone, Debug, Default)]
pub struct Routine {
    pub entry: Address,
    pub registers: RoutineRegisters,
    pub result: Option<Operand>,
}

/// An argument that is passed by reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Referent {
    Number(Num),
    NumberThrough(Ref),
    Text(Str),
}

/// Each list of arguments goes to the first of the routine's registers in that bank.
#[derive(Clone, Debug, Default)]
pub struct Call {
    pub routine: RoutineId,
    pub numbers: Vec<Num>,
    pub texts: Vec<Str>,
    pub arrays: Vec<Arr>,
    pub references: Vec<Referent>,
    /// Parameters that need no reference, each with its argument.
    pub copies: Vec<(Num, Num)>,
    pub result: Option<Operand>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    /// The rest of a block.
    Unused,
    Variable,
    /// Loaded once, before the run.
    Constant,
    /// Within one statement it is written before it is read, and no later one reads it.
    Temporary,
    /// A temporary that is in use during some call.
    SavedTemporary,
}

/// How many registers each bank has.
#[derive(Clone, Copy, Debug, Default)]
pub struct Banks {
    pub blocks: usize,
    pub texts: usize,
    pub arrays: usize,
    pub references: usize,
}

#[derive(Clone, Debug)]
pub struct Bytecode<X> {
    pub code: Vec<Instruction<X>>,
    pub statements: Vec<StatementInfo>,
    pub routines: Vec<Routine>,
    pub calls: Vec<Call>,
    /// One for each of the calls.
    pub linkages: Vec<Linkage>,
    pub subscripts: Vec<Vec<Num>>,
    /// By service. Those that are left out always stop the VM.
    pub(super) text_calls: Vec<Option<TextCall>>,
    pub banks: Banks,
    /// One for each number register.
    pub usages: Vec<Usage>,
    pub(super) labels: Vec<Address>,
}

impl<X> Default for Bytecode<X> {
    fn default() -> Self {
        Self {
            code: Vec::new(),
            statements: Vec::new(),
            routines: Vec::new(),
            calls: Vec::new(),
            linkages: Vec::new(),
            subscripts: Vec::new(),
            text_calls: Vec::new(),
            banks: Banks::default(),
            usages: Vec::new(),
            labels: Vec::new(),
        }
    }
}

impl<X> Bytecode<X> {
    #[inline]
    pub fn address(&self, label: Label) -> Address {
        self.labels[label.index()]
    }

    /// How the VM can carry out a service's usual case without stopping.
    #[inline]
    pub fn text_call(&self, service: ServiceId) -> Option<&TextCall> {
        self.text_calls.get(service.index())?.as_ref()
    }

    pub fn begins_statement(&self, address: Address) -> bool {
        self.code
            .get(address.index())
            .is_some_and(|instruction| instruction.after != instruction.before)
    }

    /// The index of the statement that an instruction is part of.
    pub fn statement_at(&self, address: Address) -> Option<usize> {
        (self.code.get(address.index())?.after as usize).checked_sub(1)
    }
}

impl RoutineId {
    pub const FIRST: Self = Self(0);
}
