//! The syntax tree of a statement.
//!
//! The original finds a syntax error only when it gets there, after doing all that came before. So
//! a faulty statement has a tree too: a list ends at the error, and a required part that comes
//! after it is an [`Expr::Fault`] or an `Err`.

use std::ops::RangeInclusive;

use crate::basic::code::Relation;
use crate::basic::gw::command::{Command, Coordinates, Stage};
use crate::basic::gw::dialect::Logic;
use crate::basic::gw::number::{Math, Operator};
use crate::basic::gw::service::{Kept, SavedForm, Side};
use crate::basic::gw::traps::{Cause, Switch};
use crate::basic::gw::{GwError, GwValue, Name, Type};
use crate::listing::Span;

pub type OrFault<T> = Result<T, GwError>;

#[derive(Debug)]
pub struct Statement {
    pub kind: StatementKind,
    /// The first error within it, which keeps it from being completed.
    pub completion: OrFault<()>,
    /// Tokens are left after it. Most statements act before that is noticed.
    pub has_leftover: bool,
    /// The first token that the grammar does not allow.
    pub(super) flaw: Option<Box<(GwError, Span)>>,
}

#[derive(Debug)]
#[rustfmt::skip]
pub enum StatementKind {
    /// There is nothing to do, or nothing before the error.
    Empty,

    Let { target: Variable, value: Expr },
    /// MID$ as a statement.
    Replace(Box<Replacement>),
    Justify { side: Side, target: Variable, text: Expr },
    Swap { a: Variable, b: OrFault<Variable> },
    Dim(Vec<Variable>),
    Erase(Vec<Name>),
    OptionBase(u8),
    /// The letters are indexes into the alphabet.
    DefType { kind: Type, letters: Vec<RangeInclusive<usize>> },
    /// An error in the definition is raised by a call.
    DefFn { name: Name, definition: OrFault<Definition> },
    Common(Vec<Shared>),

    If { condition: Expr },
    Else,
    For(Box<ForLoop>),
    Next { variable: Option<Name> },
    While { condition: Expr },
    Wend,
    Jump { jump: Jump, line: LineNumber },
    Return { line: Option<LineNumber> },
    On { index: Expr, jump: Jump, lines: Vec<LineNumber> },
    OnError { line: LineNumber },
    Resume { line: Option<LineNumber> },
    ResumeNext,
    OnEvent { cause: Cause, number: Option<Expr>, line: LineNumber },
    SwitchEvent { cause: Cause, number: Option<Expr>, switch: Switch },

    Print { output: PrintTarget, items: Vec<PrintItem>, ends_line: bool },
    Write { output: PrintTarget, values: Vec<Expr> },
    Input { source: InputSource, whole_line: bool, targets: Vec<Variable> },
    Data(Box<[u8]>),
    Read(Vec<Variable>),
    Restore { line: Option<LineNumber> },
    Field { file: Expr, parts: Vec<FieldPart> },
    Close { files: Vec<Expr> },

    Program(ProgramStatement),
    Command(Box<Command<Parsed>>),
}

#[derive(Clone, Debug)]
#[rustfmt::skip]
pub enum Expr {
    Number(GwValue),
    Text(Box<[u8]>),
    Variable(Box<Variable>),
    /// Also what follows a `+` sign.
    Group(Box<Delimited>),
    Negative(Box<Expr>),
    Not(Box<Expr>),
    Binary { operator: Infix, sides: Box<[Expr; 2]> },
    /// Of a function that DEF FN defines.
    Call(Box<Variable>),
    Intrinsic { function: Intrinsic, argument: Box<Expr> },
    Rnd(Option<Box<Expr>>),
    /// Its type depends on its digits.
    Val(Box<Expr>),
    /// What its arguments mean depends on the type of the first.
    Instr { arguments: Box<(Expr, Expr, Option<Expr>)>, is_closed: bool },
    Varptr { kind: Type, variable: Box<Variable>, is_closed: bool },
    Function { kind: Type, command: Box<Command<Parsed>>, is_closed: bool },
    /// Evaluating it raises the error.
    Fault(GwError),
}

#[derive(Clone, Copy, Debug)]
pub enum Infix {
    Arithmetic(Operator),
    Power,
    Relation(Relation),
    Logic(Logic),
}

/// The functions of one argument that become instructions.
#[derive(Clone, Copy, Debug)]
pub enum Intrinsic {
    Len,
    Convert(Type),
    Math(Math),
}

/// An expression that a `)` or a comma has to follow.
#[derive(Clone, Debug)]
pub struct Delimited {
    pub value: Expr,
    pub is_closed: bool,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: Name,
    /// A fault is the last of them if the bracket is not closed.
    pub subscripts: Vec<Expr>,
}

#[derive(Clone, Copy, Debug)]
pub struct LineNumber {
    /// `None` if it is left out, or is no whole number of 16 bits.
    pub number: Option<u16>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum Jump {
    Goto,
    Gosub,
}

#[derive(Debug)]
pub struct Replacement {
    pub target: Variable,
    pub start: Expr,
    pub length: Option<Expr>,
    pub text: Expr,
}

#[derive(Debug)]
pub struct Definition {
    pub parameters: Vec<Name>,
    pub body: Delimited,
}

/// What COMMON names.
#[derive(Debug)]
pub struct Shared {
    pub name: Name,
    pub is_array: bool,
}

#[derive(Debug)]
pub struct ForLoop {
    pub variable: OrFault<Name>,
    pub first: Expr,
    pub limit: Expr,
    pub step: Option<Expr>,
}

#[derive(Debug)]
pub enum PrintTarget {
    Screen,
    Printer,
    File(Delimited),
}

#[derive(Debug)]
pub enum PrintItem {
    Value(Expr),
    Zone,
    Tab(Delimited),
    Spaces(Delimited),
    Using { format: Expr, values: Vec<Expr> },
}

#[derive(Debug)]
#[rustfmt::skip]
pub enum InputSource {
    /// The prompt has its question mark, if it gets one.
    Keyboard { prompt: Vec<u8>, stays_on_line: bool },
    File(Delimited),
}

#[derive(Debug)]
pub struct FieldPart {
    pub width: Expr,
    pub target: OrFault<Variable>,
}

#[derive(Debug)]
#[rustfmt::skip]
pub enum ProgramStatement {
    Run { line: Option<LineNumber> },
    RunFile { file: Expr, keeps_files: bool },
    Load { file: Expr },
    Merge { file: Expr },
    Chain { merges: bool, file: Expr, line: Option<Expr>, kept: Kept, deletes: Option<RangeInclusive<u16>> },
    Save { file: Expr, form: SavedForm },
    List { to_printer: bool, lines: RangeInclusive<u16>, file: Option<Expr> },
    Delete { lines: RangeInclusive<u16> },
}

/// The stage at which a command's arguments are expressions.
#[derive(Clone, Debug)]
pub struct Parsed;

impl Stage for Parsed {
    type Integer = Expr;
    type Byte = Expr;
    type Address = Expr;
    type Single = Expr;
    type Bits = Expr;
    type Number = Expr;
    type Text = Expr;
    type Any = Expr;
    type Ink = Expr;
    type Point = Coordinates<Expr, Delimited>;
    type Array = OrFault<Variable>;
}

impl Statement {
    /// The error that can be seen without running it. A jump to a missing line comes first.
    pub fn flaw(&self, has_line: impl Fn(u16) -> bool) -> Option<(GwError, Span)> {
        let lines = match &self.kind {
            StatementKind::Jump { line, .. } | StatementKind::OnError { line } => {
                std::slice::from_ref(line)
            }
            StatementKind::Return { line }
            | StatementKind::Resume { line }
            | StatementKind::Restore { line } => line.as_slice(),
            StatementKind::On { lines, .. } => lines,
            _ => &[],
        };
        let is_missing = |line: &&LineNumber| {
            (line.number).is_some_and(|number| number != 0 && !has_line(number))
        };
        match lines.iter().find(is_missing) {
            Some(line) => Some((GwError::UNDEFINED_LINE, line.span)),
            None => self.flaw.as_deref().copied(),
        }
    }
}
