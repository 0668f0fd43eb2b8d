//! The second pass: declarations, which hold for a whole program unit wherever they stand.

use super::Compiler;
use super::options::late_base;
use super::outline::BodyLines;
use super::scope::{ArrayVariable, Body, MAIN, Variable, kind_of};
use crate::basic::code::{Arr, Num, RoutineId};
use crate::basic::full::FullVariety;
use crate::basic::full::image::BodyKind;
use crate::basic::full::service::{Bounds, Service};
use crate::basic::full::syntax::{
    Checked, Declaration, DeclarationKeyword, DeclaredName, DeclaredType, Expr, ExprKind, Name,
    ParsedLine, SpanDiagnostic, StatementKind,
};
use crate::basic::limits;
use crate::basic::vm::ValueKind;
use crate::listing::{Span, did_you_mean, never_set};

const MAX_RANK: usize = 4;
const IMPLIED_UPPER_BOUND: i64 = 10;

/// An array with constant bounds, which gets its room when its owner starts.
#[derive(Clone, Debug)]
pub struct PlannedArray {
    array: Arr,
    kind: ValueKind,
    bounds: Vec<(Option<i64>, i64)>,
    span: Span,
    line: Option<u32>,
}

impl Compiler {
    pub(super) fn declare_all(&mut self, parts: &[BodyLines]) {
        for part in parts {
            self.enter(part.body);
            if let Some(module) = self
                .scopes
                .body()
                .module
                .filter(|&module| module != part.body)
            {
                self.scopes.body_mut().options = self.scopes[module].module_options;
            }
            for line in &part.lines {
                let outcome = self.declare_line(line);
                self.reporter.record(outcome);
            }
        }
    }

    fn declare_line(&mut self, line: &ParsedLine) -> Checked {
        let unit = self.scopes.body().unit;
        self.at.line = line.number;
        if let Some(number) = line.number {
            let before = self.image.data[unit.index()].len();
            self.scopes.unit_mut().data_before.insert(number, before);
        }
        let Some(statement) = &line.statement else {
            return Ok(());
        };
        self.scopes.unit_mut().opens_channels |= statement.contains(|kind| {
            matches!(
                kind,
                StatementKind::Open(_) | StatementKind::OpenScreen { .. }
            )
        });
        self.scopes.unit_mut().traces |=
            statement.contains(|kind| matches!(kind, StatementKind::Trace { .. }));
        match &statement.kind {
            StatementKind::Program(parameters) => self.declare_program(parameters)?,
            StatementKind::Declaration(declaration) => {
                self.check_placement(declaration.keyword, statement.span)?;
                match (declaration.keyword, declaration.stated_type) {
                    (DeclarationKeyword::DeclareExternal, _) => self.import(&declaration.items),
                    (DeclarationKeyword::DeclarePublic, _) => {
                        let names = declaration.items.iter().map(|item| item.name.key.clone());
                        self.scopes.unit_mut().public_names.extend(names);
                    }
                    (_, Some(DeclaredType::Routine)) => {}
                    _ => self.declare_variables(declaration)?,
                }
            }
            StatementKind::ShareChannels(numbers) => {
                self.check_placement(DeclarationKeyword::Share, statement.span)?;
                let numbers = numbers.iter().filter_map(constant);
                self.scopes.body_mut().shared_channels.extend(numbers);
            }
            StatementKind::Options { items, for_module } => self.option_line(items, *for_module)?,
            StatementKind::Data(items) => self.image.data[unit.index()].extend_from_slice(items),
            &StatementKind::Image(text) => {
                let image = line.number.map(|number| (number, text.to_owned()));
                self.scopes.unit_mut().images.extend(image);
            }
            _ => {}
        }
        Ok(())
    }

    fn check_placement(&self, keyword: DeclarationKeyword, span: Span) -> Checked {
        let body = self.scopes.body();
        let in_head = body.kind == BodyKind::Module;
        let message = match keyword {
            DeclarationKeyword::Local
                if !body.is_routine() && self.image.variety != FullVariety::True =>
            {
                "LOCAL belongs in a routine"
            }
            DeclarationKeyword::Share if !in_head => "SHARE belongs in the head of a MODULE",
            DeclarationKeyword::Public if !in_head && body.unit != MAIN => {
                "PUBLIC belongs in the main program or the head of a MODULE"
            }
            _ => return Ok(()),
        };
        Err(SpanDiagnostic::new(span, message))
    }

    fn import(&mut self, items: &[DeclaredName]) {
        for DeclaredName { name, .. } in items {
            if let Some((_, short)) = name.key.split_once('.') {
                self.scopes
                    .unit_mut()
                    .imports
                    .insert(short.to_owned(), name.key.clone());
            }
        }
    }

    fn declare_variables(&mut self, declaration: &Declaration) -> Checked {
        let keyword = declaration.keyword;
        let owner = match keyword {
            DeclarationKeyword::Local => self.scopes.current,
            _ => self.scopes.body().unit,
        };
        for declared in &declaration.items {
            let name = &declared.name;
            if let (Some(DeclaredType::Numeric), true) | (Some(DeclaredType::String), false) =
                (declaration.stated_type, name.is_text())
            {
                return Err(name
                    .error("is of the wrong kind for this list")
                    .hint("only the names of strings end in `$`".to_owned()));
            }
            let max_length = declared
                .max_length
                .map(|limit| self.integer(limit.value.into()));
            let variable = match declared.bounds[..] {
                [] if keyword == DeclarationKeyword::Dim => {
                    return Err(name
                        .error("needs its bounds")
                        .hint(format!("for example: DIM {}(10)", name.text)));
                }
                [] => self.new_variable(owner, name, max_length)?,
                _ => self.declare_array(owner, declared, max_length)?,
            };
            let is_direct = self.scopes.body().paused_in.is_some();
            let body = &mut self.scopes[owner];
            if !is_direct
                && (body.variables.contains_key(&name.key) || body.shared.contains_key(&name.key))
            {
                return Err(name.error("is declared twice"));
            }
            let key = name.key.clone();
            match keyword {
                DeclarationKeyword::Share => drop(body.shared.insert(key, (variable, false))),
                DeclarationKeyword::Public => drop(body.shared.insert(key, (variable, true))),
                _ => drop(body.variables.insert(key, variable)),
            }
        }
        Ok(())
    }

    /// How many characters a string variable, or each element of an array, may hold.
    pub(super) fn max_length(&mut self, variable: Option<Variable>) -> Num {
        match variable {
            Some(
                Variable::Text {
                    max_length: Some(max_length),
                    ..
                }
                | Variable::Array(ArrayVariable {
                    max_length: Some(max_length),
                    ..
                }),
            ) => max_length,
            _ => self.integer(limits::TEXT_LENGTH as i64),
        }
    }

    fn declare_array(
        &mut self,
        owner: RoutineId,
        declared: &DeclaredName,
        max_length: Option<Num>,
    ) -> Checked<Variable> {
        let name = &declared.name;
        self.scopes.check_new_name(name)?;
        let rank = declared.bounds.len();
        if rank > MAX_RANK {
            return Err(SpanDiagnostic::new(
                declared.span,
                format!("an array has at most {MAX_RANK} dimensions"),
            ));
        }
        let array = self.own_array(owner, name);
        if declared
            .bounds
            .iter()
            .any(|bound| !matches!(bound.kind, ExprKind::Range(_)))
        {
            self.scopes.unit_mut().first_array.get_or_insert(name.span);
        }
        if let Some(bounds) = constant_bounds(declared) {
            let planned = PlannedArray {
                array,
                kind: kind_of(name),
                bounds,
                span: declared.span,
                line: self.at.line,
            };
            self.scopes[owner].planned_arrays.push(planned);
        }
        Ok(Variable::Array(ArrayVariable {
            array,
            rank,
            max_length,
        }))
    }

    /// Whether its DIM gives an array no room at all, so that only growing can make it useful.
    pub(super) fn is_declared_empty(&self, array: Arr) -> bool {
        let base = self.scopes.unit().options.base.unwrap_or(1);
        let mut planned = self.scopes.unit().planned_arrays.iter();
        planned.any(|it| {
            it.array == array
                && it
                    .bounds
                    .iter()
                    .all(|&(lower, upper)| upper < lower.unwrap_or(base))
        })
    }

    /// An array without a DIM, as Minimal BASIC has them.
    pub(super) fn imply_array(&mut self, name: &Name, rank: usize) -> Checked<ArrayVariable> {
        self.scopes.check_new_name(name)?;
        if let Some(option) = self
            .scopes
            .unit()
            .base_option
            .filter(|&option| name.span < option)
        {
            self.reporter.error(late_base(option));
        }
        let array = self.own_array(self.scopes.body().unit, name);
        let bounds = vec![(None, IMPLIED_UPPER_BOUND); rank.min(MAX_RANK)];
        let variable = ArrayVariable {
            array,
            rank: bounds.len(),
            max_length: None,
        };
        let planned = PlannedArray {
            array,
            kind: kind_of(name),
            bounds,
            span: name.span,
            line: self.at.line,
        };
        let unit = self.scopes.unit_mut();
        unit.has_implied_arrays = true;
        unit.planned_arrays.push(planned);
        unit.variables
            .insert(name.key.clone(), Variable::Array(variable));
        Ok(variable)
    }

    pub(super) fn report_suspected_typos(&mut self) {
        for (name, error) in std::mem::take(&mut self.scopes.body_mut().suspected_typos) {
            self.reporter.error_unless_unparsed(&[&name], error);
        }
    }

    pub(super) fn report_unset_variables(&mut self) {
        let unset = std::mem::take(&mut self.scopes.body_mut().unset);
        let mut in_order: Vec<_> = unset.iter().map(|(key, &span)| (span, key)).collect();
        in_order.sort();
        for (span, key) in in_order.into_iter().take(limits::ERRORS) {
            let name = self.image.sources.text(span);
            let is_set_elsewhere =
                |body: &Body| body.unit != self.scopes.current && body.variables.contains_key(key);
            let hint = match self.scopes.all().any(is_set_elsewhere) {
                true => Some(
                    "each program unit has its own variables: pass the value, or declare it PUBLIC"
                        .to_owned(),
                ),
                false => did_you_mean(
                    key,
                    self.scopes
                        .variable_names()
                        .filter(|it| !unset.contains_key(*it)),
                ),
            };
            self.reporter
                .warn(SpanDiagnostic::new(span, never_set(name)).hint(hint));
        }
    }

    pub(super) fn make_arrays(&mut self, owner: RoutineId) {
        // A unit that leans on Minimal BASIC for its arrays expects that language's lower bound too.
        let base = self
            .scopes
            .unit()
            .options
            .base
            .unwrap_or(i64::from(!self.scopes.unit().has_implied_arrays));
        for planned in std::mem::take(&mut self.scopes[owner].planned_arrays) {
            self.as_statement(planned.span, planned.line, |this| {
                let bound = |&(lower, upper): &(Option<i64>, i64)| Bounds {
                    lower: Some(this.integer(lower.unwrap_or(base))),
                    upper: this.integer(upper),
                };
                let bounds = planned.bounds.iter().map(bound).collect();
                this.service(Service::Dimension {
                    array: planned.array,
                    kind: planned.kind,
                    bounds,
                });
                Ok(())
            });
        }
    }

    /// What is left of a declaration for run time: arrays whose bounds are not constants.
    pub(super) fn dimension(&mut self, declaration: &Declaration) -> Checked {
        for declared in declaration
            .items
            .iter()
            .filter(|declared| constant_bounds(declared).is_none())
        {
            let name = &declared.name;
            if let Some(Variable::Array(ArrayVariable { array, .. })) =
                self.scopes.find_variable(&name.key)
            {
                let bounds = self.bounds_from_base(&declared.bounds)?;
                self.service(Service::Dimension {
                    array,
                    kind: kind_of(name),
                    bounds,
                });
            }
        }
        Ok(())
    }

    /// A lower bound that is not written is the unit's OPTION BASE.
    pub(super) fn bounds_from_base(&mut self, exprs: &[Expr]) -> Checked<Vec<Bounds>> {
        let base = self.integer(self.scopes.unit().options.base.unwrap_or(1));
        let mut bounds = self.bounds(exprs)?;
        for bound in &mut bounds {
            bound.lower = bound.lower.or(Some(base));
        }
        Ok(bounds)
    }

    pub(super) fn bounds(&mut self, exprs: &[Expr]) -> Checked<Vec<Bounds>> {
        let bound = |expr: &Expr| match &expr.kind {
            ExprKind::Range(ends) => Ok(Bounds {
                lower: Some(self.number(&ends[0])?),
                upper: self.number(&ends[1])?,
            }),
            _ => Ok(Bounds {
                lower: None,
                upper: self.number(expr)?,
            }),
        };
        exprs.iter().map(bound).collect()
    }
}

/// The value of a signed whole number.
pub fn constant(expr: &Expr) -> Option<i64> {
    match &expr.kind {
        ExprKind::Number(text) => text.parse().ok(),
        ExprKind::Negate(inner) => constant(inner).map(|value| -value),
        ExprKind::Group(inner) => constant(inner),
        _ => None,
    }
}

fn constant_bounds(declared: &DeclaredName) -> Option<Vec<(Option<i64>, i64)>> {
    let bound = |expr: &Expr| match &expr.kind {
        ExprKind::Range(ends) => Some((Some(constant(&ends[0])?), constant(&ends[1])?)),
        _ => Some((None, constant(expr)?)),
    };
    declared.bounds.iter().map(bound).collect()
}
