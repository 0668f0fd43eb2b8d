//! Expressions, and conversions between the types.

use super::open_type::is_open;
use super::registers::numeric_slot;
use super::{GwCompiler, Lowered, Sign, closed};
use crate::basic::code::{Label, Num, Op, Relation};
use crate::basic::gw::dialect::Logic;
use crate::basic::gw::number::{Math, Operator};
use crate::basic::gw::service::{GwService, Slot};
use crate::basic::gw::syntax::tree::{Expr, Infix};
use crate::basic::gw::{Conversion, GwError, GwOp, GwValue, Type};

impl GwCompiler {
    pub(super) fn expression(&mut self, expression: &Expr) -> Lowered<Slot> {
        self.expression_in(None, expression)
    }

    /// `wanted` is where the last instruction may put a value of that type.
    fn expression_in(&mut self, wanted: Option<Slot>, expression: &Expr) -> Lowered<Slot> {
        match expression {
            Expr::Val(_) => self.of_open_type(wanted, expression),
            _ if is_open(expression) => self.of_open_type(wanted, expression),
            Expr::Number(number) => Ok(self.constant(number)),
            Expr::Text(text) => Ok(self.text_constant(text)),
            Expr::Variable(variable) => self
                .target(variable)
                .map(|target| self.load(&target, wanted)),
            Expr::Group(group) => {
                let value = self.expression(&group.value)?;
                closed(group.is_closed).map(|()| value)
            }
            Expr::Negative(operand) => self.negated(operand, wanted),
            Expr::Not(operand) => {
                let a = self.expression(operand)?;
                let all_ones = self.constant(&GwValue::Integer(-1));
                self.logic(Logic::Xor, a, all_ones, wanted)
            }
            Expr::Binary { operator, sides } => {
                let (a, b) = self.sides(sides)?;
                if let (Slot::Text(part), Expr::Binary { .. }) = (a, &sides[0])
                    && self.outline.sees_memory
                {
                    self.service(GwService::Discarded(part));
                }
                self.operation(*operator, a, b, wanted)
            }
            Expr::Call(call) => self.call(call.name, &call.subscripts),
            Expr::Intrinsic { function, argument } => self.intrinsic(*function, argument, wanted),
            Expr::Rnd(argument) => self.random(argument.as_deref(), wanted),
            Expr::Instr {
                arguments,
                is_closed,
            } => self.instr(arguments, *is_closed),
            Expr::Varptr {
                kind,
                variable,
                is_closed,
            } => self.pointer(*kind, variable, *is_closed),
            Expr::Function {
                kind,
                command,
                is_closed,
            } => {
                let command = command.translate(self)?;
                closed(*is_closed).map(|()| self.ask_for(*kind, command))
            }
            Expr::Fault(error) => Err(*error),
        }
    }

    fn of_open_type(&mut self, wanted: Option<Slot>, expression: &Expr) -> Lowered<Slot> {
        self.expression_for(wanted.map_or(Type::Single, Slot::kind), expression)
    }

    /// An open number is compared, or made whole, with all its digits.
    fn sides(&mut self, [a, b]: &[Expr; 2]) -> Lowered<(Slot, Slot)> {
        Ok((
            self.expression_for(Type::Double, a)?,
            self.expression_for(Type::Double, b)?,
        ))
    }

    pub(super) fn result(&mut self, kind: Type, wanted: Option<Slot>) -> Num {
        match wanted {
            Some(slot @ (Slot::Integer(to) | Slot::Single(to) | Slot::Double(to)))
                if slot.kind() == kind =>
            {
                to
            }
            _ => self.spare_number(),
        }
    }

    /// Emits an instruction that has one result.
    pub(super) fn produce(
        &mut self,
        kind: Type,
        wanted: Option<Slot>,
        op: impl FnOnce(Num) -> GwOp,
    ) -> Slot {
        let to = self.result(kind, wanted);
        self.emit(op(to));
        numeric_slot(kind, to)
    }

    fn negated(&mut self, operand: &Expr, wanted: Option<Slot>) -> Lowered<Slot> {
        if let Expr::Number(GwValue::Integer(positive @ 1..)) = *operand {
            return Ok(self.constant(&GwValue::Integer(-positive)));
        }
        Ok(match self.expression(operand)? {
            Slot::Double(a) => self.produce(Type::Double, wanted, |to| GwOp::DoubleMath {
                function: Math::Negate,
                to,
                a,
            }),
            Slot::Integer(from) | Slot::Single(from) => {
                let to = self.result(Type::Single, wanted);
                self.code.emit(Op::Negate { to, from });
                Slot::Single(to)
            }
            text @ Slot::Text(_) => text,
        })
    }

    pub(super) fn operation(
        &mut self,
        infix: Infix,
        a: Slot,
        b: Slot,
        wanted: Option<Slot>,
    ) -> Lowered<Slot> {
        let operator = match infix {
            Infix::Arithmetic(operator) => operator,
            Infix::Relation(relation) => return self.comparison(relation, a, b, wanted),
            Infix::Power => {
                let (a, b) = (self.as_single(a)?, self.as_single(b)?);
                let to = self.produce(Type::Single, wanted, |to| GwOp::Power { to, a, b });
                return Ok(self.saturating(
                    to,
                    Sign::OfPower {
                        base: a,
                        exponent: b,
                    },
                ));
            }
            Infix::Logic(logic) => return self.logic(logic, a, b, wanted),
        };
        if let (Operator::Add, Slot::Text(first), Slot::Text(from)) = (operator, a, b) {
            let to = if wanted == Some(a) {
                first
            } else {
                self.spare_text()
            };
            if to != first {
                self.code.emit(Op::CopyText { to, from: first });
            }
            self.code.emit(Op::Append { to, from });
            return Ok(Slot::Text(to));
        }
        if is_either_double(a, b) {
            let (a, b) = (
                self.number_as(Type::Double, a, None)?,
                self.number_as(Type::Double, b, None)?,
            );
            let to = self.produce(Type::Double, wanted, |to| GwOp::Double {
                operator,
                to,
                a,
                b,
            });
            let sign = Sign::of_operation(Slot::Double(a), operator, Slot::Double(b));
            return Ok(self.saturating(to, sign));
        }
        let (a, b) = (self.as_single(a)?, self.as_single(b)?);
        if let (Operator::Add, Some(Slot::Integer(_))) = (operator, wanted) {
            return Ok(self.produce(Type::Integer, wanted, |to| GwOp::AddInteger { to, a, b }));
        }
        let to = self.result(Type::Single, wanted);
        self.code.emit(match operator {
            Operator::Add => Op::Add { to, a, b },
            Operator::Sub => Op::Sub { to, a, b },
            Operator::Mul => Op::Mul { to, a, b },
            Operator::Div => Op::Div { to, a, b },
        });
        let sign = Sign::of_operation(Slot::Single(a), operator, Slot::Single(b));
        Ok(self.saturating(Slot::Single(to), sign))
    }

    fn logic(&mut self, logic: Logic, a: Slot, b: Slot, wanted: Option<Slot>) -> Lowered<Slot> {
        let mut operand = |value: Slot| {
            if value.kind() == Type::Double {
                self.number_as(Type::Integer, value, None)
            } else {
                self.as_single(value)
            }
        };
        let (a, b) = (operand(a)?, operand(b)?);
        // A division by zero that is let pass gives the largest single.
        let kind = if matches!(logic, Logic::Quotient | Logic::Modulo) {
            Type::Single
        } else {
            Type::Integer
        };
        let to = self.produce(kind, wanted, |to| GwOp::Logic { logic, to, a, b });
        Ok(self.saturating(to, Sign::Of(Slot::Single(a))))
    }

    fn comparison(
        &mut self,
        relation: Relation,
        a: Slot,
        b: Slot,
        wanted: Option<Slot>,
    ) -> Lowered<Slot> {
        if let (Slot::Text(a), Slot::Text(b)) = (a, b) {
            return Ok(self.produce(Type::Integer, wanted, |to| GwOp::CompareText {
                relation,
                to,
                a,
                b,
            }));
        }
        if is_either_double(a, b) {
            let (a, b) = (
                self.number_as(Type::Double, a, None)?,
                self.number_as(Type::Double, b, None)?,
            );
            return Ok(
                self.produce(Type::Integer, wanted, |to| GwOp::CompareDouble {
                    relation,
                    to,
                    a,
                    b,
                }),
            );
        }
        let (a, b) = (self.as_single(a)?, self.as_single(b)?);
        Ok(self.produce(Type::Integer, wanted, |to| GwOp::Compare {
            relation,
            to,
            a,
            b,
        }))
    }

    pub(super) fn jump_unless(&mut self, condition: &Expr, target: Label) -> Lowered {
        let truth = match condition {
            Expr::Binary {
                operator: Infix::Relation(relation),
                sides,
            } => match self.sides(sides)? {
                (Slot::Integer(a) | Slot::Single(a), Slot::Integer(b) | Slot::Single(b)) => {
                    self.code
                        .branch(target, |to| Op::jump_if(relation.opposite(), a, b, to));
                    return Ok(());
                }
                (a, b) => self.comparison(*relation, a, b, None)?,
            },
            _ => self.expression(condition)?,
        };
        let (a, b) = (self.as_single(truth)?, self.whole(0)?);
        self.code.branch(target, |to| Op::JumpIfEqual { a, b, to });
        Ok(())
    }

    pub(super) fn assign(&mut self, variable: Slot, value: &Expr) -> Lowered {
        let value = self.expression_in(Some(variable), value)?;
        self.copy(variable, value)
    }

    pub(super) fn copy(&mut self, variable: Slot, value: Slot) -> Lowered {
        match (variable, value) {
            _ if variable == value => {}
            (Slot::Text(to), Slot::Text(from)) => self.code.emit(Op::CopyText { to, from }),
            (Slot::Text(_), _) => return Err(GwError::TYPE_MISMATCH),
            (Slot::Integer(to) | Slot::Single(to) | Slot::Double(to), _) => {
                let from = self.number_as(variable.kind(), value, Some(variable))?;
                if from != to {
                    self.code.emit(Op::Move { to, from });
                }
            }
        }
        Ok(())
    }

    /// An integer is held as a single is, so it needs no converting.
    pub(super) fn as_single(&mut self, value: Slot) -> Lowered<Num> {
        self.number_as(Type::Single, value, None)
    }

    pub(super) fn number_as(
        &mut self,
        kind: Type,
        value: Slot,
        wanted: Option<Slot>,
    ) -> Lowered<Num> {
        let (conversion, a) = match (value, kind) {
            (Slot::Text(_), _) | (_, Type::Text) => return Err(GwError::TYPE_MISMATCH),
            (Slot::Integer(same), Type::Integer | Type::Single)
            | (Slot::Single(same), Type::Single)
            | (Slot::Double(same), Type::Double) => return Ok(same),
            (Slot::Single(a), Type::Integer) => (Conversion::Integer, a),
            (Slot::Integer(a) | Slot::Single(a), Type::Double) => (Conversion::SingleToDouble, a),
            (Slot::Double(a), Type::Integer) => (Conversion::DoubleToInteger, a),
            (Slot::Double(a), Type::Single) => (Conversion::DoubleToSingle, a),
        };
        let to = self.result(kind, wanted);
        self.emit(GwOp::Convert { conversion, to, a });
        if conversion == Conversion::DoubleToSingle {
            self.saturating(Slot::Single(to), Sign::Of(value));
        }
        Ok(to)
    }
}

fn is_either_double(a: Slot, b: Slot) -> bool {
    a.kind() == Type::Double || b.kind() == Type::Double
}
