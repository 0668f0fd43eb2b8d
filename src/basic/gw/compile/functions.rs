//! Calls of built-in functions.

use super::registers::numeric_slot;
use super::{GwCompiler, Lowered, closed};
use crate::basic::code::{Num, Op, Relation};
use crate::basic::gw::command::{Command, StringFunction, Translate};
use crate::basic::gw::number::Math;
use crate::basic::gw::service::{Compiled, GwService, Slot};
use crate::basic::gw::syntax::tree::{Expr, Intrinsic, Variable};
use crate::basic::gw::{Conversion, GwError, GwOp, Type};

impl GwCompiler {
    pub(super) fn intrinsic(
        &mut self,
        function: Intrinsic,
        argument: &Expr,
        wanted: Option<Slot>,
    ) -> Lowered<Slot> {
        let value = match function {
            Intrinsic::Convert(kind) => self.expression_for(kind, argument)?,
            _ => self.expression(argument)?,
        };
        match (function, value) {
            (Intrinsic::Len, Slot::Text(of)) => {
                let to = self.result(Type::Integer, wanted);
                self.code.emit(Op::Length { to, of });
                Ok(Slot::Integer(to))
            }
            (Intrinsic::Len, _) => Err(GwError::TYPE_MISMATCH),
            (Intrinsic::Convert(kind), _) => {
                Ok(numeric_slot(kind, self.number_as(kind, value, wanted)?))
            }
            (Intrinsic::Math(function), _) => self.math(function, value, wanted),
        }
    }

    pub(super) fn random(
        &mut self,
        argument: Option<&Expr>,
        wanted: Option<Slot>,
    ) -> Lowered<Slot> {
        let argument = argument.map(|argument| self.single(argument)).transpose()?;
        Ok(self.produce(Type::Single, wanted, |to| GwOp::Random { to, argument }))
    }

    fn math(&mut self, function: Math, value: Slot, wanted: Option<Slot>) -> Lowered<Slot> {
        Ok(match (function, value) {
            (Math::Abs | Math::Int, Slot::Text(_)) | (Math::Int | Math::Fix, Slot::Integer(_)) => {
                value
            }
            (Math::Abs | Math::Int | Math::Fix, Slot::Double(a)) => {
                self.produce(Type::Double, wanted, |to| GwOp::DoubleMath {
                    function,
                    to,
                    a,
                })
            }
            (Math::Sgn, Slot::Double(a)) => self.sign_of_double(a, wanted)?,
            _ => {
                let kind = if function == Math::Sgn {
                    Type::Integer
                } else {
                    Type::Single
                };
                let a = self.as_single(value)?;
                let to = self.produce(kind, wanted, |to| GwOp::Math { function, to, a });
                self.saturating(to, super::Sign::Positive)
            }
        })
    }

    /// It is `(a < 0) - (a > 0)`.
    fn sign_of_double(&mut self, a: Num, wanted: Option<Slot>) -> Lowered<Slot> {
        let b = self.whole(0)?;
        let [below, above] = [Relation::Less, Relation::Greater].map(|relation| {
            self.produce(Type::Integer, None, |to| GwOp::CompareDouble {
                relation,
                to,
                a,
                b,
            })
        });
        let (a, b) = (self.as_single(below)?, self.as_single(above)?);
        let to = self.result(Type::Integer, wanted);
        self.code.emit(Op::Sub { to, a, b });
        Ok(Slot::Integer(to))
    }

    pub(super) fn instr(
        &mut self,
        (a, b, c): &(Expr, Expr, Option<Expr>),
        is_closed: bool,
    ) -> Lowered<Slot> {
        let function = match self.expression(a)? {
            Slot::Text(text) => {
                let sought = self.text(b)?;
                closed(c.is_none())?;
                StringFunction::Instr {
                    first: None,
                    text,
                    sought,
                }
            }
            first => StringFunction::Instr {
                first: Some(self.ranged(Conversion::Position, first)?),
                text: self.text(b)?,
                sought: self.text(c.as_ref().ok_or(GwError::SYNTAX)?)?,
            },
        };
        closed(is_closed).map(|()| self.ask_for(Type::Integer, function.into()))
    }

    /// The result is converted to `kind` as an assignment converts.
    pub(super) fn ask_for(&mut self, kind: Type, command: Command<Compiled>) -> Slot {
        let result = self.spare(kind);
        self.service(GwService::Command {
            command,
            result: Some(result),
        });
        result
    }

    pub(super) fn pointer(
        &mut self,
        kind: Type,
        variable: &Variable,
        is_closed: bool,
    ) -> Lowered<Slot> {
        if self.is_never_assigned(variable) {
            return Err(GwError::ILLEGAL_CALL);
        }
        let (result, target) = (self.spare(kind), self.target(variable)?);
        closed(is_closed)?;
        self.service(GwService::Varptr { target, result });
        Ok(result)
    }
}
