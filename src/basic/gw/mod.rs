//! GW-BASIC: its tokens and numbers, the compiler, and what compiled code asks of a PC.

pub mod command;
mod compile;
mod dialect;
mod error;
mod listing;
mod name;
pub mod number;
pub mod runtime;
pub mod service;
mod stack;
#[cfg(all(feature = "jit", unix, target_arch = "x86_64"))]
mod steps;
pub mod strings;
mod syntax;
pub mod traps;
mod value;

pub use compile::{
    CompileMode, CompiledExpression, GwCompiler, Named, Recovery, Sign, Start, TypedName,
};
pub use dialect::{Conversion, GwBasic, GwOp};
pub use error::{GwError, LocatedError};
pub use listing::{
    DIRECT_LINE, END_OF_FILE, FIRST_ADDRESS, Keyword, StoredProgram, Token, Variety,
};
pub use name::Name;
pub use number::GwRegister;
pub use syntax::{accepts, needs_tandy};
pub use value::{GwValue, InputItem, Type};
