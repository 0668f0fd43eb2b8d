//! Places that hold values, and assignment to them.

use super::Compiler;
use super::scope::{ArrayVariable, Variable};
use super::strings::pieces;
use crate::basic::code::{Arr, Num, Op, Operand, Ref, Str};
use crate::basic::full::keywords;
use crate::basic::full::service::{Debugging, Service};
use crate::basic::full::syntax::{Checked, Expr, Name, Reference, counted};
use crate::listing::{Missing, did_you_mean};

#[derive(Clone, Copy, Debug)]
pub enum AssignTarget {
    Number(Num),
    NumberThrough(Ref),
    Vector(Arr, Num),
    Matrix(Arr, Num, Num),
    Text {
        text: Str,
        max_length: Option<Num>,
        slice: Option<(Num, Num)>,
    },
}

impl Compiler {
    pub(super) fn place_to_read(&mut self, reference: &Reference) -> Checked<AssignTarget> {
        let Reference {
            name, arguments, ..
        } = reference;
        let is_new = self
            .scopes
            .find_variable(&name.key)
            .or(self.scopes.own_result(&name.key))
            .is_none();
        if is_new && self.scopes.body().is_read_only {
            return Err(name
                .error("is not a name in this program")
                .hint(did_you_mean(&name.key, self.scopes.variable_names())));
        }
        if is_new && arguments.is_empty() {
            (self.scopes.unit_mut().unset).insert(name.key.clone(), name.span);
        }
        // Minimal BASIC's arrays have names of one letter. A longer one is more likely a typo.
        if is_new && !arguments.is_empty() && name.key.trim_end_matches('$').chars().count() > 1 {
            let names = self
                .scopes
                .routine_names()
                .chain(self.scopes.variable_names().cloned())
                .chain(super::builtin::names());
            let error = name
                .error("is neither a function nor an array")
                .for_lack_of(Missing::Name(name.text.to_owned()))
                .hint(did_you_mean(name.text, names))
                .hint(keywords::usage(name.text));
            self.scopes
                .unit_mut()
                .suspected_typos
                .insert(name.key.clone(), error);
        }
        self.whole_place(reference)
    }

    pub(super) fn place(&mut self, target: &Expr) -> Checked<AssignTarget> {
        let reference = target.reference()?;
        let unit = self.scopes.unit_mut();
        unit.suspected_typos.remove(&reference.name.key);
        unit.unset.remove(&reference.name.key);
        match (self.whole_place(reference)?, &reference.slice) {
            (
                AssignTarget::Text {
                    text, max_length, ..
                },
                Some(ends),
            ) => Ok(AssignTarget::Text {
                text,
                max_length,
                slice: Some(self.pair(ends)?),
            }),
            (place, None) => Ok(place),
            _ => Err(reference
                .name
                .error("is not a string, so it has no substrings")),
        }
    }

    fn whole_place(
        &mut self,
        Reference {
            name, arguments, ..
        }: &Reference,
    ) -> Checked<AssignTarget> {
        if arguments.is_empty() {
            let own = self
                .scopes
                .body()
                .variables
                .get(&name.key)
                .copied()
                .or(self.scopes.own_result(&name.key));
            return match own.map_or_else(|| self.variable(name), Ok)? {
                Variable::Number(number) => Ok(AssignTarget::Number(number)),
                Variable::NumberThrough(reference) => Ok(AssignTarget::NumberThrough(reference)),
                Variable::Text { text, max_length } => Ok(AssignTarget::Text {
                    text,
                    max_length,
                    slice: None,
                }),
                Variable::Array(_) => Err(name.error("is an array, so it needs subscripts here")),
            };
        }
        let ArrayVariable {
            array, max_length, ..
        } = self.subscripted(name, arguments.len())?;
        Ok(match (name.is_text(), &self.numbers(arguments)?[..]) {
            (false, &[index]) => AssignTarget::Vector(array, index),
            (false, &[row, column]) => AssignTarget::Matrix(array, row, column),
            (false, subscripts) => AssignTarget::NumberThrough(self.locate(array, subscripts)),
            (true, subscripts) => AssignTarget::Text {
                text: Str::through(self.locate(array, subscripts)),
                max_length,
                slice: None,
            },
        })
    }

    fn subscripted(&mut self, name: &Name, count: usize) -> Checked<ArrayVariable> {
        let variable = match self.scopes.find_variable(&name.key) {
            Some(Variable::Array(variable)) => variable,
            Some(_) => return Err(name.error("is a simple variable, so it has no subscripts")),
            None if self.scopes.find_routine(&name.key).is_some() => {
                return Err(name.error("is a routine, not an array"));
            }
            None => self.imply_array(name, count)?,
        };
        if variable.rank == count {
            Ok(variable)
        } else {
            Err(name.error(format!(
                "takes {}, not {count}",
                counted(variable.rank, "subscript")
            )))
        }
    }

    pub(super) fn locate(&mut self, array: Arr, subscripts: &[Num]) -> Ref {
        let reference = self.temp_reference();
        self.image
            .code
            .locate(reference, array, subscripts.to_vec());
        reference
    }

    /// A place that stays put when the variables in its subscripts change.
    fn pinned(&mut self, place: AssignTarget) -> AssignTarget {
        match place {
            AssignTarget::Vector(array, index) => {
                AssignTarget::Vector(array, self.kept_number(index))
            }
            AssignTarget::Matrix(array, row, column) => {
                AssignTarget::Matrix(array, self.kept_number(row), self.kept_number(column))
            }
            _ => place,
        }
    }

    pub(super) fn load(&mut self, to: Operand, place: AssignTarget) {
        let op = match (to, place) {
            (Operand::Number(to), AssignTarget::Number(from)) => Op::Move { to, from },
            (Operand::Number(to), AssignTarget::NumberThrough(from)) => {
                Op::LoadThrough { to, from }
            }
            (Operand::Number(to), AssignTarget::Vector(array, index)) => {
                Op::LoadVector { to, array, index }
            }
            (Operand::Number(to), AssignTarget::Matrix(array, row, column)) => Op::LoadMatrix {
                to,
                array,
                row,
                column,
            },
            (
                Operand::Text(to),
                AssignTarget::Text {
                    text,
                    slice: Some((first, last)),
                    ..
                },
            ) => Op::Slice {
                to,
                from: text,
                first,
                last,
            },
            (Operand::Text(to), AssignTarget::Text { text, .. }) => Op::CopyText { to, from: text },
            _ => return,
        };
        self.emit(op);
    }

    /// Stores a value that is already worked out.
    pub(super) fn put(&mut self, target: &Expr, place: AssignTarget, value: Operand) -> Checked {
        match (place, value) {
            (AssignTarget::Number(to), Operand::Number(from)) => self.emit(Op::Store { to, from }),
            (AssignTarget::NumberThrough(to), Operand::Number(from)) => {
                self.emit(Op::StoreThrough { to, from })
            }
            (AssignTarget::Vector(array, index), Operand::Number(from)) => {
                self.emit(Op::StoreVector { from, array, index })
            }
            (AssignTarget::Matrix(array, row, column), Operand::Number(from)) => {
                self.emit(Op::StoreMatrix {
                    from,
                    array,
                    row,
                    column,
                })
            }
            (
                AssignTarget::Text {
                    text,
                    max_length,
                    slice,
                },
                Operand::Text(from),
            ) => self.put_text(text, max_length, slice, from),
            (AssignTarget::Text { .. }, _) => {
                return Err(target.error("a numeric variable is needed here, not a string"));
            }
            _ => {
                return Err(target
                    .error("a string variable is needed here")
                    .hint("its name ends in `$`".to_owned()));
            }
        }
        if self.scopes.unit().traces {
            let name = self.image.sources.text(target.span).to_owned();
            let name = self.text_literal(&name);
            self.service(Service::Debug(Debugging::Report(name, value)));
        }
        Ok(())
    }

    fn put_text(
        &mut self,
        text: Str,
        max_length: Option<Num>,
        slice: Option<(Num, Num)>,
        mut from: Str,
    ) {
        if let Some((first, last)) = slice {
            let changed = if max_length.is_some() {
                self.kept_text(text)
            } else {
                text
            };
            self.service(Service::Replace {
                text: changed,
                first,
                last,
                with: from,
                counting: self.scopes.unit().options.counting,
            });
            from = changed;
        }
        if let Some(max_length) = max_length {
            self.service(Service::CheckLength {
                text: from,
                longest: max_length,
            });
        }
        if from != text {
            self.emit(Op::CopyText { to: text, from });
        }
    }

    pub(super) fn assign(&mut self, target: &Expr, value: Operand) -> Checked {
        let place = self.place(target)?;
        self.put(target, place, value)
    }

    pub(super) fn assignment(&mut self, targets: &[Expr], value: &Expr) -> Checked {
        if let Some(target) = targets.iter().find(|it| value.is_text() && !it.is_text()) {
            let name = &target.reference()?.name;
            let hint = format!(
                "a string variable's name ends in `$`: write `{}$`",
                name.text
            );
            return Err(name
                .error("holds a number, and cannot take a string")
                .hint(hint));
        }
        if let [target] = targets
            && !self.scopes.unit().traces
        {
            return self.single_assignment(target, value);
        }
        let may_move = self.may_call(value)
            || targets.iter().any(|target| {
                target
                    .reference()
                    .is_ok_and(|reference| reference.arguments.is_empty())
            });
        let mut places = Vec::new();
        for target in targets {
            let place = self.place(target)?;
            places.push(if may_move { self.pinned(place) } else { place });
        }
        let value = self.value_for(&targets[0], value)?;
        targets
            .iter()
            .zip(places)
            .try_for_each(|(target, place)| self.put(target, place, value))
    }

    fn value_for(&mut self, target: &Expr, value: &Expr) -> Checked<Operand> {
        if target.is_text() {
            self.text(value).map(Operand::Text)
        } else {
            self.number(value).map(Operand::Number)
        }
    }

    fn single_assignment(&mut self, target: &Expr, value: &Expr) -> Checked {
        match self.place(target)? {
            AssignTarget::Number(to) => self.store_number(to, value),
            AssignTarget::Text {
                text,
                max_length: None,
                slice: None,
            } => self.text_assignment(target, text, value),
            place => {
                let place = if self.may_call(value) {
                    self.pinned(place)
                } else {
                    place
                };
                let value = self.value_for(target, value)?;
                self.put(target, place, value)
            }
        }
    }

    /// `LET a$=a$&b$` appends, and so does not cost the length of `a$`.
    fn text_assignment(&mut self, target: &Expr, to: Str, value: &Expr) -> Checked {
        let (pieces, sources) = (pieces(value), &self.image.sources);
        let appends = sources
            .text(pieces[0].span)
            .eq_ignore_ascii_case(sources.text(target.span))
            && !value.mentions(&|name| {
                name.key == "rnd" || self.scopes.find_function(&name.key).is_some()
            });
        let op = match &pieces[1..] {
            [only] if appends => Op::Append {
                to,
                from: self.text(only)?,
            },
            rest @ [_, ..] if appends => Op::Append {
                to,
                from: self.joined(rest)?,
            },
            _ => match self.text_in(Some(to), value)? {
                from if from == to => return Ok(()),
                from => Op::CopyText { to, from },
            },
        };
        self.emit(op);
        Ok(())
    }

    pub(super) fn swap(&mut self, targets: &[Expr; 2]) -> Checked {
        let mut sides = Vec::new();
        for target in targets {
            let (place, value) = (self.place(target)?, self.temp_like(target.is_text()));
            self.load(value, place);
            sides.push((target, self.pinned(place), value));
        }
        let values: Vec<Operand> = sides.iter().rev().map(|&(.., value)| value).collect();
        sides
            .into_iter()
            .zip(values)
            .try_for_each(|((target, place, _), value)| self.put(target, place, value))
    }
}
