//! A compiled Full BASIC program, as its machine sees it.

use super::dialect::FullOp;
use super::service::Service;
use super::variety::{FullVariety, Rules};
use crate::basic::code::{
    Address, Arr, Builder, Bytecode, CallId, Label, Num, Operand, StatementInfo, Str,
};
use crate::basic::number::{Arithmetic, Constant};
use crate::basic::vm::ValueKind;
use crate::listing::{Place, Sources};

#[derive(Clone, Debug, Default)]
pub struct Image {
    pub(super) code: Builder<FullOp>,
    pub sources: Sources,
    pub variety: FullVariety,
    /// Of the units that declare none.
    pub arithmetic: Arithmetic,
    /// The different ones that units declare.
    pub declared_arithmetics: Vec<Arithmetic>,
    pub start: Address,
    /// Those of the PROGRAM line.
    pub parameters: Vec<ProgramParameter>,
    pub services: Vec<Service>,
    pub literals: Vec<Literal>,
    /// One for each of the program's statements.
    pub contexts: Vec<Context>,
    pub whens: Vec<When>,
    pub handlers: Vec<Handler>,
    /// The DATA of each program unit, by its routine's index.
    pub data: Vec<Vec<Datum>>,
    pub routines: Vec<Heading>,
    pub array_names: Vec<(Arr, String)>,
}

#[derive(Clone, Copy, Debug)]
pub struct ProgramParameter {
    pub operand: Operand,
    pub kind: ValueKind,
    /// 0 unless it is an array.
    pub rank: usize,
}

impl Image {
    pub fn rules(&self) -> Rules {
        self.variety.rules()
    }

    pub fn is_mixed(&self) -> bool {
        self.declared_arithmetics.len() > 1
    }

    pub fn arithmetic_at(&self, address: Address) -> Arithmetic {
        let statement = self.program().statement_at(address);
        statement.map_or(self.arithmetic, |index| self.contexts[index].arithmetic)
    }

    pub fn program(&self) -> &Bytecode<FullOp> {
        &self.code.program
    }

    pub fn callee(&self, call: CallId) -> &Heading {
        &self.routines[self.program().calls[call.index()].routine.index()]
    }

    /// The statement that an instruction is part of.
    pub fn statement(&self, address: Address) -> Option<StatementInfo> {
        Some(self.program().statements[self.program().statement_at(address)?])
    }

    pub fn place(&self, address: Address) -> Option<Place> {
        Some(self.sources.place(self.statement(address)?.span))
    }
}

/// A register that holds a constant.
#[derive(Clone, Debug)]
pub enum Literal {
    Number(Num, String, Arithmetic),
    Named(Num, Constant, Arithmetic),
    Text(Str, String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "UPPERCASE")]
pub enum BodyKind {
    #[default]
    Program,
    Module,
    Function,
    Def,
    Sub,
    Picture,
}

#[derive(Clone, Debug, Default)]
pub struct Heading {
    pub kind: BodyKind,
    pub name: String,
    /// Holds the number under which the present call owns its channels.
    pub channel_owner: Option<Num>,
}

impl std::fmt::Display for Heading {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} {}", self.kind, self.name)
    }
}

/// What holds for a statement because of where it stands.
#[derive(Clone, Copy, Debug)]
pub struct Context {
    pub protection: Protection,
    /// Where CONTINUE goes: after the statement, or after the block that it is a line of.
    pub resume: Label,
    pub arithmetic: Arithmetic,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Protection {
    #[default]
    None,
    When(usize),
    /// Inside a handler, the protection is that around the WHEN that it is serving.
    Handler(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct When {
    pub handler: usize,
    pub exit: Label,
    pub outer: Protection,
}

/// What a handler knows is kept in registers, so that recursion saves it.
#[derive(Clone, Copy, Debug)]
pub struct Handler {
    pub entry: Label,
    pub extype: Num,
    pub exline: Num,
    pub statement: Num,
    pub when: Num,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Datum {
    pub text: String,
    pub quoted: bool,
}
