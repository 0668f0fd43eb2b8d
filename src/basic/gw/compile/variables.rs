//! Variables and their elements: reading, assigning and declaring them.

use super::registers::numeric_slot;
use super::{GwCompiler, Lowered};
use crate::basic::code::{Num, Op, Ref, Str};
use crate::basic::gw::command::Translate;
use crate::basic::gw::service::{ArrayName, GwService, Side, Slot, Target};
use crate::basic::gw::syntax::tree::{Expr, OrFault, Replacement, Variable};
use crate::basic::gw::{DIRECT_LINE, GwError, Name, Type};

impl GwCompiler {
    pub(super) fn is_never_assigned(&self, variable: &Variable) -> bool {
        variable.subscripts.is_empty() && !self.outline.assigned.contains(&variable.name.stem)
    }

    pub(super) fn subscripts(&mut self, variable: &Variable) -> Lowered<Vec<Num>> {
        let subscripts = variable.subscripts.iter();
        subscripts.map(|subscript| self.single(subscript)).collect()
    }

    pub(super) fn target(&mut self, variable: &Variable) -> Lowered<Target> {
        let (key, subscripts) = (self.key(variable.name), self.subscripts(variable)?);
        Ok(if subscripts.is_empty() {
            Target::Simple(self.simple(key))
        } else {
            Target::Element(self.array(key), subscripts)
        })
    }

    pub(super) fn text_target(&mut self, variable: &Variable) -> Lowered<Target> {
        let target = self.target(variable)?;
        GwError::TYPE_MISMATCH.unless(target.kind() == Type::Text)?;
        Ok(target)
    }

    fn locate(&mut self, name: ArrayName, subscripts: &[Num]) -> Ref {
        let reference = self.spare_reference();
        self.code.locate(reference, name.array, subscripts.to_vec());
        self.dimensioning(name, subscripts);
        reference
    }

    pub(super) fn load(&mut self, target: &Target, wanted: Option<Slot>) -> Slot {
        let (name, subscripts) = match target {
            Target::Simple(slot) => return *slot,
            Target::Element(name, subscripts) if name.kind == Type::Text => {
                return Slot::Text(Str::through(self.locate(*name, subscripts)));
            }
            Target::Element(name, subscripts) => (*name, subscripts),
        };
        let (array, to) = (name.array, self.result(name.kind, wanted));
        let op = match subscripts[..] {
            [index] => Op::LoadVector { to, array, index },
            [row, column] => Op::LoadMatrix {
                to,
                array,
                row,
                column,
            },
            _ => Op::LoadThrough {
                to,
                from: self.locate(name, subscripts),
            },
        };
        self.code.emit(op);
        self.dimensioning(name, subscripts);
        numeric_slot(name.kind, to)
    }

    pub(super) fn assignment(&mut self, variable: &Variable, value: &Expr) -> Lowered {
        let target = self.target(variable)?;
        // This is met before the subscripts are checked.
        if let Expr::Fault(error) = *value {
            return Err(error);
        }
        self.store(&target, value)?;
        self.note_assigned(target, matches!(value, Expr::Text(_)));
        Ok(())
    }

    /// Only a program that could tell pays for the keeping of its variables' addresses.
    pub(super) fn note_assigned(&mut self, target: Target, is_literal: bool) {
        let is_direct = self.start_of(self.at).line == DIRECT_LINE;
        let takes_room = matches!(target, Target::Simple(_)) || target.kind() == Type::Text;
        if takes_room && (self.outline.sees_memory || is_direct) {
            let is_literal = is_literal && !is_direct;
            self.service(GwService::Assigned { target, is_literal });
        }
    }

    fn store(&mut self, target: &Target, value: &Expr) -> Lowered {
        let (name, subscripts) = match target {
            Target::Simple(slot) => return self.assign(*slot, value),
            Target::Element(name, subscripts) => (*name, subscripts),
        };
        if name.kind == Type::Text {
            let to = Slot::Text(Str::through(self.locate(name, subscripts)));
            return self.assign(to, value);
        }
        let value = self.expression_for(name.kind, value)?;
        let (array, from) = (name.array, self.number_as(name.kind, value, None)?);
        let op = match subscripts[..] {
            [index] => Op::StoreVector { from, array, index },
            [row, column] => Op::StoreMatrix {
                from,
                array,
                row,
                column,
            },
            _ => Op::StoreThrough {
                to: self.locate(name, subscripts),
                from,
            },
        };
        self.code.emit(op);
        self.dimensioning(name, subscripts);
        Ok(())
    }

    pub(super) fn swap(&mut self, a: &Variable, b: &OrFault<Variable>) -> Lowered {
        let (a, b) = (self.target(a)?, b.as_ref().map_err(|&error| error)?);
        let (b, b_is_never_assigned) = (self.target(b)?, self.is_never_assigned(b));
        self.service(GwService::Swap {
            a,
            b,
            b_is_never_assigned,
        });
        Ok(())
    }

    pub(super) fn justify(&mut self, side: Side, target: &Variable, text: &Expr) -> Lowered {
        let (target, text) = (self.text_target(target)?, self.text(text)?);
        self.service(GwService::Justify { target, text, side });
        Ok(())
    }

    pub(super) fn replace(&mut self, replacement: &Replacement) -> Lowered {
        let Replacement {
            target,
            start,
            length,
            text,
        } = replacement;
        let service = GwService::Replace {
            target: self.text_target(target)?,
            start: self.byte(start)?,
            length: length
                .as_ref()
                .map(|length| self.byte(length))
                .transpose()?,
            text: self.text(text)?,
        };
        self.service(service);
        Ok(())
    }

    pub(super) fn dim(&mut self, arrays: &[Variable]) -> Lowered {
        for array in arrays {
            if let Target::Element(name, bounds) = self.target(array)? {
                self.service(GwService::Dim(name, bounds));
            }
        }
        Ok(())
    }

    pub(super) fn erase(&mut self, names: &[Name]) {
        for &name in names {
            let array = self.array(self.key(name));
            self.service(GwService::Erase(array));
        }
    }
}
