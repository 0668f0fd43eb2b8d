//! Code that is added to a program while it stands still.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Compiler;
use super::scope::{MAIN, Variable};
use crate::basic::code::{Address, Arr, Op, Operand, RoutineId};
use crate::basic::full::image::BodyKind;
use crate::basic::full::service::Service;
use crate::basic::full::syntax::{Checked, Expr, ExprKind, JoinedLine, Operator, parse_expression};
use crate::listing::{BasicLine, Diagnostic, Notation, basic_lines};

impl Compiler {
    fn snippet_body(&mut self, beside: RoutineId) -> RoutineId {
        let body = self.add_body(BodyKind::Program, None, Some(MAIN));
        self.scopes[body].paused_in = Some(beside);
        self.reporter.unparsed = Default::default();
        body
    }

    /// Compiles statements that see the names of the routine `beside`. They end in [`Service::Done`].
    pub fn add_statements(
        &mut self,
        text: &str,
        beside: RoutineId,
    ) -> Result<Address, Vec<Diagnostic>> {
        let source = self
            .image
            .sources
            .add_text("statement", text, Notation::FullBasic);
        let lines: Vec<_> = basic_lines(&source)
            .into_iter()
            .map(JoinedLine::new)
            .collect();
        let (body, lines) = (self.snippet_body(beside), self.reporter.parse(&lines));
        let parts = self.outline(body, lines);
        self.declare_all(&parts);
        self.lower_all(&parts);
        self.enter(MAIN);
        self.report_suspected_typos();
        let start = self.image.code.here();
        self.make_arrays(MAIN);
        self.image.code.jump(self.scopes[body].start);
        self.finish().map(|_| start)
    }

    /// Compiles an expression, or a condition as 1 or 0. Gives its code, up to the closing
    /// [`Service::Done`], and where its value ends up. A failure leaves only code that never runs.
    pub fn add_expression(
        &mut self,
        text: &str,
        beside: RoutineId,
    ) -> Result<(Range<Address>, Operand), Vec<Diagnostic>> {
        let source = self
            .image
            .sources
            .add_text("expression", text, Notation::FullBasic);
        let line = BasicLine {
            span: source.span(0..source.text().len()),
            text: source.text(),
        };
        let (body, start) = (self.snippet_body(beside), self.image.code.here());
        self.enter(body);
        self.scopes.body_mut().is_read_only = true;
        let mut value = Operand::Number(self.integer(0));
        let mut end = start;
        self.as_statement(line.span, None, |this| {
            value = this.value_or_truth(&parse_expression(line)?)?;
            end = this.image.code.here();
            this.service(Service::Done);
            Ok(())
        });
        self.finish().map(|_| (start..end, value))
    }

    /// The variables that a routine can see, in order of name.
    pub fn variables(&self, routine: RoutineId) -> BTreeMap<&str, Variable> {
        let (body, main) = (&self.scopes[routine], &self.scopes[MAIN]);
        let unit = &self.scopes[body.unit];
        let modules = [Some(main), unit.module.map(|module| &self.scopes[module])];
        let shared = modules
            .into_iter()
            .flatten()
            .flat_map(|module| &module.shared)
            .map(|(name, (variable, _))| (name, variable));
        shared
            .chain(&unit.variables)
            .chain(&body.variables)
            .map(|(name, variable)| (name.as_str(), *variable))
            .collect()
    }

    /// A debugger also sees what any module shares.
    pub fn array_seen_from(&self, routine: RoutineId, key: &str) -> Option<Arr> {
        let (module, name) = key.split_once('.').unwrap_or(("", key));
        let modules = self.scopes.modules.iter();
        let mut modules = modules.filter(|(it, _)| module.is_empty() || *it == module);
        let shared = || modules.find_map(|(_, &id)| Some(self.scopes[id].shared.get(name)?.0));
        match self.variables(routine).get(key).copied().or_else(shared)? {
            Variable::Array(variable) => Some(variable.array),
            _ => None,
        }
    }

    /// The variables of every routine, and the results of functions.
    pub fn all_variables(&self) -> impl Iterator<Item = (&str, Variable)> {
        let all = self.scopes.all().flat_map(|body| {
            let shared = body
                .shared
                .iter()
                .map(|(name, (variable, _))| (name, *variable));
            let result = body
                .result
                .iter()
                .filter_map(|(name, result)| match *result {
                    Operand::Number(number) => Some((name, Variable::Number(number))),
                    Operand::Text(text) => Some((
                        name,
                        Variable::Text {
                            text,
                            max_length: None,
                        },
                    )),
                    Operand::Array(_) => None,
                });
            let own = body
                .variables
                .iter()
                .map(|(name, variable)| (name, *variable));
            own.chain(shared).chain(result)
        });
        all.map(|(name, variable)| (name.as_str(), variable))
    }

    fn value_or_truth(&mut self, expr: &Expr) -> Checked<Operand> {
        match &expr.kind {
            ExprKind::Group(inner) => self.value_or_truth(inner),
            ExprKind::Not(_)
            | ExprKind::More(_)
            | ExprKind::Binary(Operator::Compare(_) | Operator::And | Operator::Or, _) => {
                let (to, from, done) =
                    (self.temp_number(), self.integer(1), self.image.code.label());
                let zero = self.integer(0);
                self.emit(Op::Move { to, from: zero });
                self.jump_if(expr, false, done)?;
                self.emit(Op::Move { to, from });
                self.image.code.place(done);
                Ok(Operand::Number(to))
            }
            _ => self.operand(expr),
        }
    }
}
