//! Lowers GW-BASIC to bytecode.
//!
//! DEFINT and its kin change what names mean while a program runs, yet the bytecode is typed. So a
//! program is compiled once for each [`Mode`] that it reaches, into the same registers.

mod commands;
mod control;
mod definitions;
mod expression;
mod functions;
mod input_output;
mod mistakes;
mod open_type;
mod outline;
mod program;
mod recovery;
mod registers;
mod statement;
mod variables;

use std::ops::Range;

use rustc_hash::FxHashMap;

pub use self::recovery::{Recovery, Sign};
pub use self::registers::{Named, TypedName};

use self::outline::{Content, Outline};
use self::registers::Names;
use super::service::{GwService, Slot, StatementIndex};
use super::syntax;
use super::{DIRECT_LINE, GwError, GwOp, GwValue, StoredProgram, Type};
use crate::basic::code::{Address, Builder, Bytecode, Label, Op, RoutineId, ServiceId};
use crate::basic::limits::{self, Limit};
use crate::basic::temporaries::Temporaries;
use crate::listing::Span;

type Lowered<T = ()> = Result<T, GwError>;

/// Raises the syntax error of a sign that is not there.
fn closed(is_closed: bool) -> Lowered {
    GwError::SYNTAX.unless(is_closed)
}

/// What the meaning of a statement depends on, besides its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CompileMode {
    /// By a name's first letter.
    pub types: [Type; 26],
    pub traces: bool,
}

impl Default for CompileMode {
    fn default() -> Self {
        Self {
            types: [Type::Single; 26],
            traces: false,
        }
    }
}

/// The code of one mode.
#[derive(Clone, Debug, Default)]
struct CompiledMode {
    labels: Vec<Label>,
    /// The addresses of those labels.
    starts: Vec<Address>,
    functions: FxHashMap<(StatementIndex, Type), RoutineId>,
}

#[derive(Clone, Debug)]
pub struct CompiledExpression {
    /// Up to the closing [`Service::Done`].
    pub code: Range<Address>,
    pub value: Slot,
}

/// Where a statement is.
#[derive(Clone, Copy, Debug)]
pub struct Start {
    pub index: StatementIndex,
    pub line: u16,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct GwCompiler {
    pub listing: StoredProgram,
    pub services: Vec<GwService>,
    pub literals: Vec<(Slot, GwValue)>,
    code: Builder<GwOp>,
    /// In the order of their addresses.
    recoveries: Vec<(Address, Recovery)>,
    outline: Outline,
    names: Names,
    /// For each of the bytecode's statements, which of the program's it is.
    origins: Vec<StatementIndex>,
    /// Of the other modes.
    editions: FxHashMap<CompileMode, CompiledMode>,
    /// Those that have code in the present mode, by their text.
    expressions: FxHashMap<String, Lowered<CompiledExpression>>,

    mode: CompileMode,
    edition: CompiledMode,
    at: StatementIndex,
    temporaries: Temporaries,
    unwritten_functions: Vec<(StatementIndex, Type, RoutineId)>,
}

impl GwCompiler {
    pub fn new(listing: StoredProgram) -> Self {
        Self {
            outline: Outline::new(&listing),
            listing,
            services: Vec::new(),
            literals: Vec::new(),
            code: Builder::default(),
            recoveries: Vec::new(),
            names: Names::default(),
            origins: Vec::new(),
            editions: FxHashMap::default(),
            expressions: FxHashMap::default(),
            mode: CompileMode::default(),
            edition: CompiledMode::default(),
            at: 0,
            temporaries: Temporaries::default(),
            unwritten_functions: Vec::new(),
        }
    }

    pub fn program(&self) -> &Bytecode<GwOp> {
        &self.code.program
    }

    /// Compiles whatever has no code in this mode yet. Gives the address of every statement.
    pub fn compile(&mut self, mode: CompileMode) -> Lowered<&[Address]> {
        if mode != self.mode {
            if self.editions.len() + 1 >= limits::COMPILE_MODES
                && !self.editions.contains_key(&mode)
            {
                return Err(GwError::OUT_OF_MEMORY.at_limit(Limit::CompileModes));
            }
            let edition = self.editions.remove(&mode).unwrap_or_default();
            let last = std::mem::replace(&mut self.edition, edition);
            self.editions.insert(self.mode, last);
            self.mode = mode;
            self.expressions.clear();
        }
        let new = self.edition.labels.len()..self.outline.statements.len();
        self.edition
            .labels
            .extend(new.clone().map(|_| self.code.label()));
        for index in new {
            self.code.place(self.edition.labels[index]);
            self.as_statement(index, Self::statement);
        }
        self.write_functions();
        self.code.link();
        let CompiledMode { labels, starts, .. } = &mut self.edition;
        let new = labels[starts.len()..].iter();
        starts.extend(new.map(|&label| self.code.program.address(label)));
        Ok(starts)
    }

    /// Adds a line that has no number. It is compiled with the rest, and ends in [`Service::Done`].
    pub fn add_direct(&mut self, text: &str) -> StatementIndex {
        self.outline
            .add_direct(&self.listing.direct_line(text), self.listing.variety)
    }

    pub fn known_expression(&self, text: &str) -> Option<Lowered<CompiledExpression>> {
        self.expressions.get(text).cloned()
    }

    /// Compiles an expression in the present mode. A failure leaves only code that never runs.
    pub fn add_expression(&mut self, text: &str) -> Lowered<CompiledExpression> {
        let compiled = self.lower_expression(text);
        self.service(GwService::Done);
        self.write_functions();
        self.code.link();
        self.expressions.insert(text.to_owned(), compiled.clone());
        compiled
    }

    fn lower_expression(&mut self, text: &str) -> Lowered<CompiledExpression> {
        let snippet = syntax::expression(&self.listing.direct_line(text), self.listing.variety)?;
        let start = self.code.here();
        self.temporaries = Temporaries::default();
        let value = self.expression(&snippet.value)?;
        closed(snippet.is_closed)?;
        let code = start..self.code.here();
        Ok(CompiledExpression { code, value })
    }

    /// The statement that an instruction is part of.
    pub fn statement_at(&self, address: Address) -> Start {
        self.start_of(
            self.program()
                .statement_at(address)
                .and_then(|index| self.origins.get(index))
                .copied()
                .unwrap_or(0),
        )
    }

    /// Whatever `lower` emits before it fails runs first, and then the error is raised.
    fn as_statement(&mut self, index: StatementIndex, lower: impl FnOnce(&mut Self) -> Lowered) {
        let Start { line, span, .. } = self.start_of(index);
        self.at = index;
        self.temporaries.release_all();
        self.code.begin_statement(span, Some(line.into()));
        if let Err(error) = lower(self) {
            self.service(GwService::Raise(error));
        }
        self.code.end_statement();
        self.origins
            .resize(self.code.program.statements.len(), index);
    }

    fn statement(&mut self) -> Lowered {
        let statement = self.outline.statements[self.at].clone();
        if self.mode.traces && statement.starts_line && statement.line != DIRECT_LINE {
            self.service(GwService::Trace(statement.line));
        }
        match &statement.content {
            Content::Parsed(tree) => self.lower(tree)?,
            Content::EndOfProgram => self.service(GwService::EndOfProgram),
            Content::EndOfDirectLine => self.service(GwService::Done),
        }
        Ok(())
    }

    fn emit(&mut self, op: GwOp) {
        self.code.emit(Op::Dialect(op));
    }

    fn service(&mut self, service: GwService) {
        self.services.push(service);
        self.code
            .emit(Op::Service(ServiceId::new(self.services.len() - 1)));
    }
}
