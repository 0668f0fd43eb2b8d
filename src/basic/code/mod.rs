//! The typed register bytecode that every BASIC lowers to.
//!
//! Every variable, constant and temporary has one fixed register. A call saves the registers of
//! the routine that it enters and its return restores them, so recursion needs no frame pointer.
//! A routine's numbers lie in whole [`Block`]s, which are saved as one.

mod builder;
mod disassemble;
mod linkage;
mod op;
mod program;
mod text;

pub use builder::Builder;
pub use disassemble::{Disassembler, Extent};
pub use linkage::{ArgumentSource, Linkage};
pub use op::{
    Address, Arr, Block, Counter, Label, Num, Op, Ref, Register, Relation, ServiceId, Str,
    Subscripts,
};
pub use program::{
    Banks, Bytecode, Call, CallId, Instruction, Operand, Referent, Routine, RoutineId,
    RoutineRegisters, StatementInfo, Usage,
};
pub use text::{TextCall, TextOperation};
