//! Lowers a listing to bytecode in three passes: the outline of its program units and routines,
//! their declarations, and their statements.

mod assign;
mod blocks;
mod builtin;
mod by_value;
mod call;
mod conditionals;
mod declare;
mod dialogs;
mod drawing;
mod exceptions;
mod expression;
mod files;
mod fusion;
mod header;
mod input_output;
mod jumps;
mod loops;
mod mat;
mod mat_targets;
mod options;
mod outline;
mod program_files;
mod registers;
mod report;
mod scope;
mod snippet;
mod statement;
mod strings;
mod true_basic;
mod unparsed;

use rustc_hash::FxHashMap;

pub use program_files::ProgramFiles;
pub use scope::Variable;

use self::blocks::Block;
use self::outline::BodyLines;
use self::report::Reporter;
use self::scope::{Body, MAIN, Scopes};
use super::image::{BodyKind, Context, Heading, Image, Protection};
use super::service::Service;
use super::syntax::{Checked, ParsedLine};
use super::{FullChoices, FullOp, FullVariety};
use crate::basic::code::{Label, Num, Op, Routine, RoutineId, ServiceId};
use crate::basic::number::Arithmetic;
use crate::basic::temporaries::Temporaries;
use crate::listing::{Diagnostic, Span};

type Compiled = Result<(Compiler, Vec<Diagnostic>), Vec<Diagnostic>>;

/// It lives on after the listing is compiled, so that more code can be added to a running program.
#[derive(Clone, Debug, Default)]
pub struct Compiler {
    pub image: Image,
    scopes: Scopes,
    reporter: Reporter,
    constants: FxHashMap<(String, Arithmetic), Num>,
    /// Whether any string has a declared length.
    declares_lengths: bool,
    /// Whether OPTION CHARACTER BYTE means the bytes of Shift-JIS.
    counts_shift_jis: bool,
    /// Whether a form has come up that only True BASIC has.
    has_true_form: bool,
    at: BodyState,
}

/// The state of the body being compiled.
#[derive(Clone, Debug, Default)]
struct BodyState {
    line: Option<u32>,
    blocks: Vec<Block>,
    jumps: jumps::Jumps,
    temporaries: Temporaries,
    protection: Protection,
    /// Set by a line that is part of a block.
    resume: Option<Label>,
}

impl Compiler {
    /// Gives the compiled program and its warnings, or else all its errors.
    pub fn compile(files: &ProgramFiles, choices: FullChoices) -> Compiled {
        let variety = choices.variety.unwrap_or_default();
        let mut compiler = Self::lowered(files, variety, choices.arithmetic);
        if compiler.has_true_form && choices.variety.is_none() {
            compiler = Self::lowered(files, FullVariety::True, choices.arithmetic);
        }
        let warnings = compiler.finish()?;
        Ok((compiler, warnings))
    }

    fn lowered(files: &ProgramFiles, variety: FullVariety, arithmetic: Option<Arithmetic>) -> Self {
        let mut compiler = Self::default();
        (compiler.image.sources, compiler.image.variety) = (files.sources.clone(), variety);
        compiler.counts_shift_jis = files.is_shift_jis();
        let lines = files.lines();
        let lines = compiler.reporter.parse(&lines);
        let main = compiler.add_body(BodyKind::Program, None, None);
        let parts = compiler.outline(main, lines);
        compiler.declare_all(&parts);
        compiler.image.arithmetic = match compiler.image.declared_arithmetics[..] {
            [only] => only,
            _ => arithmetic.unwrap_or(variety.rules().arithmetic),
        };
        compiler.lower_all(&parts);
        compiler.start_up();
        compiler
    }

    /// Makes the code so far ready to run. Gives its warnings, or else its errors.
    fn finish(&mut self) -> Result<Vec<Diagnostic>, Vec<Diagnostic>> {
        self.image.code.link();
        self.reporter.finish(&self.image.sources)
    }

    fn lower_all(&mut self, parts: &[BodyLines]) {
        for part in parts {
            self.lower_body(part);
        }
        self.pass_by_value();
        // Only now is it known which arrays and channels each unit needs.
        for part in parts.iter().rev() {
            self.enter(part.body);
            self.report_suspected_typos();
            self.report_unset_variables();
            self.check_handlers();
            if self.scopes.body().is_routine() {
                self.finish_routine();
            }
        }
    }

    fn enter(&mut self, body: RoutineId) {
        self.scopes.current = body;
        self.at = BodyState::default();
    }

    fn lower_body(&mut self, part: &BodyLines) {
        self.enter(part.body);
        let (start, exit) = (self.scopes.body().start, self.scopes.body().exit);
        self.image.code.place(start);
        for line in &part.lines {
            self.lower_line(line);
        }
        self.check_blocks_closed();
        self.at.jumps.check(&self.scopes, &mut self.reporter);
        self.image.code.place(exit);
        match self.scopes.body().kind {
            BodyKind::Program if part.body == MAIN => self.service(Service::End),
            BodyKind::Program => self.service(Service::Done),
            BodyKind::Module => self.image.code.jump(self.scopes.body().after_head),
            _ => self.leave_routine(),
        }
    }

    fn lower_line(&mut self, line: &ParsedLine) {
        let block = self.at.blocks.last().map(|block| block.id);
        self.at
            .jumps
            .begin_line(line.number, block, &mut self.image.code);
        if let Some(statement) = &line.statement {
            self.as_statement(statement.span, line.number, |this| {
                this.statement(statement)
            });
        }
    }

    /// Makes one statement of whatever code `lower` emits.
    fn as_statement(
        &mut self,
        span: Span,
        line: Option<u32>,
        lower: impl FnOnce(&mut Self) -> Checked,
    ) {
        let protection = self.at.protection;
        self.at.line = line;
        self.at.temporaries.release_all();
        self.image.code.begin_statement(span, line);
        let outcome = lower(self);
        self.reporter.record(outcome);
        self.image.code.end_statement();
        let resume = self
            .at
            .resume
            .take()
            .unwrap_or_else(|| self.image.code.label_here());
        let context = Context {
            protection,
            resume,
            arithmetic: self.arithmetic(),
        };
        self.image
            .contexts
            .resize(self.image.program().statements.len(), context);
    }

    /// Arrays come first, then each module's head in file order, then the main program.
    fn start_up(&mut self) {
        self.image.start = self.image.code.here();
        let mut heads: Vec<RoutineId> = self.scopes.modules.values().copied().collect();
        heads.sort();
        for &unit in heads.iter().chain([&MAIN]) {
            self.enter(unit);
            self.make_arrays(unit);
        }
        for head in heads {
            let Body {
                start, after_head, ..
            } = self.scopes[head];
            self.image.code.jump(start);
            self.image.code.place(after_head);
        }
        self.image.code.jump(self.scopes[MAIN].start);
    }

    fn add_body(
        &mut self,
        kind: BodyKind,
        name: Option<&str>,
        unit: Option<RoutineId>,
    ) -> RoutineId {
        let labels = std::array::from_fn(|_| self.image.code.label());

        self.image.code.program.routines.push(Routine::default());
        self.image.routines.push(Heading {
            kind,
            name: name.unwrap_or_default().to_owned(),
            channel_owner: None,
        });
        self.image.data.push(Vec::new());
        self.scopes.add(kind, unit, labels)
    }

    fn emit(&mut self, op: Op<FullOp>) {
        self.image.code.emit(op);
    }

    fn service(&mut self, service: Service) {
        let id = ServiceId::new(self.image.services.len());
        if let Some(call) = strings::text_call(&service) {
            self.image.code.add_text_call(id, call);
        }
        self.image.services.push(service);
        self.emit(Op::Service(id));
    }
}
