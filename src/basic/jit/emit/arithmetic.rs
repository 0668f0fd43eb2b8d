//! Operators, functions and comparisons. Each gives the interpreter's result to the bit, or leaves.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F32, F64, I32, I64};
use cranelift_codegen::ir::{InstBuilder, InstructionData, Value};

use super::Emitter;
use super::flow::ExitKind;
use super::registers::Held;
use crate::basic::code::{Num, Relation};
use crate::basic::jit::profile::Cause;
use crate::basic::jit::step::{Function, Place, Term};
use crate::basic::number::{Operator, Representation, single};

impl Emitter<'_> {
    /// Among floats, integers pay only where some are at hand.
    pub(super) fn works_in_integers(&self) -> bool {
        let node = self.present();
        let has_integers = node.step.operands().any(|it| self.is_kept_whole(it))
            || node.step.operands().all(|it| self.is_whole(it));
        !self.has_floats() || (has_integers && !node.seen.has_fraction)
    }

    pub(super) fn arithmetic(&mut self, to: Num, left: Term, operator: Operator, right: Term) {
        if self.works_in_integers() {
            let [left, right] = [left, right].map(|term| self.whole_term(term));
            let result = self.on_integers(left, operator, right);
            return self.give(to, Held::Whole(result));
        }
        if let (Term::One(a), Operator::Add | Operator::Sub, Term::One(b)) = (left, operator, right)
            && self.representation == Representation::Double
            && self.is_whole(b)
        {
            // Beside the largest double, such an integer is lost in the rounding.
            let (a, b) = (self.float(a), self.float(b));
            let result = self.unrounded(a, operator, b);
            return self.give(to, Held::Float(result));
        }
        let left = self.float_term(left);
        let right = match (operator, right) {
            (Operator::Div, Term::One(divisor)) => self.float(divisor),
            _ => self.float_term(right),
        };
        if self.representation == Representation::Double && self.is_temporary(to) {
            let result = self.unrounded(left, operator, right);
            self.give(to, Held::Float(result));
            self.here.deferred.unchecked.insert(to);
        } else {
            let result = self.on_floats(left, operator, right);
            self.give(to, Held::Float(result));
        }
    }

    fn whole_term(&mut self, term: Term) -> Value {
        match term {
            Term::One(a) => self.whole(a),
            Term::Product(a, b) => {
                let (a, b) = (self.whole(a), self.whole(b));
                self.on_integers(a, Operator::Mul, b)
            }
        }
    }

    fn float_term(&mut self, term: Term) -> Value {
        match term {
            Term::One(a) => self.unchecked_float(a),
            Term::Product(a, b) => {
                let (a, b) = (self.unchecked_float(a), self.unchecked_float(b));
                match self.representation {
                    // An overflow here shows in the sum.
                    Representation::Double => self.unrounded(a, Operator::Mul, b),
                    _ => self.on_floats(a, Operator::Mul, b),
                }
            }
        }
    }

    pub(super) fn on_integers(&mut self, a: Value, operator: Operator, b: Value) -> Value {
        let result = match operator {
            Operator::Add => self.code.ins().iadd(a, b),
            Operator::Sub => self.code.ins().isub(a, b),
            Operator::Mul => self.product(a, b),
            Operator::Div => {
                self.require_positive(b, Cause::Fraction);
                let quotient = self.code.ins().sdiv(a, b);
                let multiple = self.code.ins().imul(quotient, b);
                let is_exact = self.code.ins().icmp(IntCC::Equal, multiple, a);
                self.require(is_exact, Cause::Fraction);
                return quotient;
            }
        };
        let (bits, constant) = (self.representation.whole_bits(), self.constant(b));
        // Adding a constant can pass only one end of the range.
        let fits = match (operator, constant) {
            (Operator::Add, Some(0..)) => self.test(result, IntCC::SignedLessThan, 1 << (bits - 1)),
            (Operator::Sub, Some(0..)) => {
                self.test(result, IntCC::SignedGreaterThanOrEqual, -1 << (bits - 1))
            }
            _ => self.fits(result, bits),
        };
        self.require(fits, Cause::Fraction);
        result
    }

    fn product(&mut self, a: Value, b: Value) -> Value {
        if self.representation == Representation::Single {
            return self.code.ins().imul(a, b);
        }
        let (product, overflows) = self.code.ins().smul_overflow(a, b);
        self.refuse(overflows, Cause::Fraction);
        if self.representation == Representation::Double {
            // The signs differ and the product is not negative: that is a negative zero.
            let signs = self.code.ins().bxor(a, b);
            let wrong = self.code.ins().band_not(signs, product);
            let is_right = self.test(wrong, IntCC::SignedGreaterThanOrEqual, 0);
            self.require(is_right, Cause::Fraction);
        }
        product
    }

    fn require_positive(&mut self, divisor: Value, cause: Cause) {
        let is_positive = self.test(divisor, IntCC::SignedGreaterThan, 0);
        self.require(is_positive, cause);
    }

    /// A division by zero is caught as an overflow is.
    pub(super) fn on_floats(&mut self, a: Value, operator: Operator, b: Value) -> Value {
        let result = self.unrounded(a, operator, b);
        self.rounded(result)
    }

    fn unrounded(&mut self, a: Value, operator: Operator, b: Value) -> Value {
        match operator {
            Operator::Add => self.code.ins().fadd(a, b),
            Operator::Sub => self.code.ins().fsub(a, b),
            // A sum is ready sooner, and is the same number.
            Operator::Mul if self.is_two(a) => self.code.ins().fadd(b, b),
            Operator::Mul if self.is_two(b) => self.code.ins().fadd(a, a),
            Operator::Mul => self.float_product([a, b]),
            Operator::Div => self.code.ins().fdiv(a, b),
        }
    }

    fn float_product(&mut self, factors: [Value; 2]) -> Value {
        const REMEMBERED: usize = 4;
        let mut recent = self.here.products.iter().rev().take(REMEMBERED);
        if let Some(&(_, product)) = recent.find(|(known, _)| *known == factors) {
            return product;
        }
        let product = self.code.ins().fmul(factors[0], factors[1]);
        self.here.products.push((factors, product));
        product
    }

    fn is_two(&self, float: Value) -> bool {
        matches!(self.definition(float),
            Some(InstructionData::UnaryIeee64 { imm, .. }) if imm.as_f64() == 2.0)
    }

    pub(super) fn rounded(&mut self, float: Value) -> Value {
        if self.representation == Representation::Single {
            return self.nearest_single(float);
        }
        let zero = self.code.ins().fsub(float, float);
        let is_infinite = self.code.ins().fcmp(FloatCC::Unordered, zero, zero);
        self.refuse(is_infinite, Cause::Other);
        float
    }

    /// As `single::nearest`. The processor's own singles round alike, but stop short of the smallest.
    fn nearest_single(&mut self, float: Value) -> Value {
        let single = self.code.ins().fdemote(F32, float);
        let (rounded, bits) = (
            self.code.ins().fpromote(F64, single),
            self.cast(I32, single),
        );
        let [smallest, too_large] = [
            2.0 * f32::MIN_POSITIVE,
            f64::from_bits(single::TOO_LARGE) as f32,
        ]
        .map(|it| i64::from(it.to_bits()) * 2);
        let size = self.code.ins().iadd(bits, bits);
        let [smallest, range] =
            [smallest, too_large - smallest].map(|it| self.code.ins().iconst(I32, it));
        let above = self.code.ins().isub(size, smallest);
        let is_outside = (self.code.ins()).icmp(IntCC::UnsignedGreaterThanOrEqual, above, range);
        let (outside, end) = (self.code.create_block(), self.code.create_block());
        let result = self.code.append_block_param(end, F64);
        self.code.set_cold_block(outside);
        self.code
            .ins()
            .brif(is_outside, outside, &[], end, &[rounded.into()]);
        self.continue_in(outside);
        let (zero, exit) = (
            self.code.ins().f64const(0.0),
            self.exit(ExitKind::Bailout(Cause::Unusual)),
        );
        let is_zero = self.code.ins().fcmp(FloatCC::Equal, float, zero);
        self.code
            .ins()
            .brif(is_zero, end, &[zero.into()], exit, &[]);
        self.continue_in(end);
        result
    }

    pub(super) fn function(&mut self, function: Function, to: Num, a: Num, b: Num) {
        let result = match function {
            Function::Truth(relation) => {
                let holds = self.comparison(Place::Register(a), relation, b);
                Held::Whole(self.code.ins().bmask(I64, holds))
            }
            Function::Root => self.float_function(function, a, b),
            _ if function.takes_floats() && !self.works_in_integers() => {
                self.float_function(function, a, b)
            }
            _ => Held::Whole(self.whole_function(function, a, b)),
        };
        self.give(to, result);
    }

    fn whole_function(&mut self, function: Function, a: Num, b: Num) -> Value {
        let (a, b) = (self.whole(a), self.whole(b));
        match function {
            Function::Floor => a,
            Function::Negate | Function::Abs => {
                if function == Function::Negate && self.has_floats() {
                    self.require(a, Cause::Fraction);
                }
                let result = match function {
                    Function::Negate => self.code.ins().ineg(a),
                    _ => self.code.ins().iabs(a),
                };
                self.require_bits(result, self.representation.whole_bits(), Cause::Fraction);
                result
            }
            Function::Power => self.on_integers(a, Operator::Mul, a),
            Function::Max => self.code.ins().smax(a, b),
            Function::Min => self.code.ins().smin(a, b),
            Function::Modulo => {
                self.require_positive(b, Cause::Unusual);
                let rest = self.code.ins().srem(a, b);
                let (is_negative, raised) = (
                    self.test(rest, IntCC::SignedLessThan, 0),
                    self.code.ins().iadd(rest, b),
                );
                self.code.ins().select(is_negative, raised, rest)
            }
            Function::ShortSum => {
                let sum = self.code.ins().iadd(a, b);
                self.require_short(sum);
                sum
            }
            _ => self.short_function(function, a, b),
        }
    }

    pub(super) fn require_short(&mut self, whole: Value) {
        self.require_bits(whole, i16::BITS, Cause::Other);
    }

    fn short_function(&mut self, function: Function, a: Value, b: Value) -> Value {
        self.require_short(a);
        if a != b {
            self.require_short(b);
        }
        if matches!(function, Function::ShortQuotient | Function::ShortRemainder) {
            self.require_positive(b, Cause::Unusual);
        }
        match function {
            Function::ShortQuotient => self.code.ins().sdiv(a, b),
            Function::ShortRemainder => self.code.ins().srem(a, b),
            Function::And => self.code.ins().band(a, b),
            Function::Or => self.code.ins().bor(a, b),
            Function::Xor => self.code.ins().bxor(a, b),
            _ => a,
        }
    }

    fn float_function(&mut self, function: Function, a: Num, b: Num) -> Held {
        let (a, b) = (self.float(a), self.float(b));
        let mut pick_b_if = |low, high| {
            let is_less = self.code.ins().fcmp(FloatCC::LessThan, low, high);
            Held::Float(self.code.ins().select(is_less, b, a))
        };
        let result = match function {
            Function::Max => return pick_b_if(a, b),
            Function::Min => return pick_b_if(b, a),
            Function::Negate => return Held::Float(self.code.ins().fneg(a)),
            Function::Floor => return Held::Whole(self.floor(a)),
            Function::Abs => self.code.ins().fabs(a),
            // The root of a negative number is NaN, which `rounded` refuses.
            Function::Root => self.code.ins().sqrt(a),
            _ => self.code.ins().fmul(a, a),
        };
        Held::Float(self.rounded(result))
    }

    fn floor(&mut self, float: Value) -> Value {
        let (whole, nearest) = self.nearest_whole(float);
        let is_above = self.code.ins().fcmp(FloatCC::GreaterThan, nearest, float);
        let correction = self.code.ins().uextend(I64, is_above);
        let floor = self.code.ins().isub(whole, correction);
        self.require_bits(floor, self.representation.whole_bits(), Cause::Unusual);
        floor
    }

    pub(super) fn comparison(&mut self, left: Place, relation: Relation, right: Num) -> Value {
        let (a, b) = match left {
            _ if self.has_floats() => (self.read(left), self.held(right)),
            Place::Register(left) => (
                Held::Whole(self.whole(left)),
                Held::Whole(self.whole(right)),
            ),
            _ => (self.read(left), Held::Whole(self.whole(right))),
        };
        self.compare(a, relation, b)
    }

    pub(super) fn compare(&mut self, a: Held, relation: Relation, b: Held) -> Value {
        match (a, b) {
            (Held::Float(a), Held::Float(b)) => {
                self.code.ins().fcmp(float_condition(relation), a, b)
            }
            (Held::Float(_), Held::Whole(b)) => {
                let b = self.converted(b);
                self.compare(a, relation, Held::Float(b))
            }
            (Held::Whole(_), Held::Float(_)) => self.compare(b, relation.mirrored(), a),
            _ => {
                let [a, b] = [a, b].map(|it| self.as_whole(it, Cause::Fraction));
                self.code.ins().icmp(integer_condition(relation), a, b)
            }
        }
    }
}

fn integer_condition(relation: Relation) -> IntCC {
    match relation {
        Relation::Equal => IntCC::Equal,
        Relation::Unequal => IntCC::NotEqual,
        Relation::Less => IntCC::SignedLessThan,
        Relation::AtLeast => IntCC::SignedGreaterThanOrEqual,
        Relation::Greater => IntCC::SignedGreaterThan,
        Relation::AtMost => IntCC::SignedLessThanOrEqual,
    }
}

/// Numbers are always ordered, so equality takes the conditions that need one flag.
fn float_condition(relation: Relation) -> FloatCC {
    match relation {
        Relation::Equal => FloatCC::UnorderedOrEqual,
        Relation::Unequal => FloatCC::OrderedNotEqual,
        Relation::Less => FloatCC::LessThan,
        Relation::AtLeast => FloatCC::GreaterThanOrEqual,
        Relation::Greater => FloatCC::GreaterThan,
        Relation::AtMost => FloatCC::LessThanOrEqual,
    }
}
