//! Full BASIC's FOR and NEXT.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value};

use super::Emitter;
use super::registers::Held;
use crate::basic::code::{Address, Counter, Num, Relation};
use crate::basic::jit::profile::Cause;
use crate::basic::jit::step::Effect;
use crate::basic::number::Operator;

impl Emitter<'_> {
    pub(super) fn jump_if_beyond(&mut self, counter: Counter, to: Address) {
        let [value, limit] = self.alike(counter.value, counter.limit);
        if let Some(sign @ (1 | -1)) = self.constant_sign(counter.step) {
            let beyond = if sign > 0 {
                Relation::Greater
            } else {
                Relation::Less
            };
            let is_beyond = self.compare(value, beyond, limit);
            return self.jump_if(is_beyond, to);
        }
        let rising = self.sign_is(counter.step, Relation::Greater);
        let falling = self.sign_is(counter.step, Relation::Less);
        let is_above = self.compare(value, Relation::Greater, limit);
        let is_below = self.compare(value, Relation::Less, limit);
        let (over, under) = (
            self.code.ins().band(rising, is_above),
            self.code.ins().band(falling, is_below),
        );
        let is_beyond = self.code.ins().bor(over, under);
        self.jump_if(is_beyond, to);
    }

    pub(super) fn next(&mut self, counter: Counter, to: Address) {
        // With the time checked first, going round again takes one branch.
        let (at, counted) = (self.at, self.here.counted);
        let left = self.code.use_var(self.left);
        let has_time = self.test(
            left,
            IntCC::SignedGreaterThan,
            i64::from(self.present().after - counted),
        );
        self.require(has_time, Cause::Other);
        let go_on_while = |this: &mut Self, relation| {
            // After the last check, the sum can take the counter's own register.
            let (sum, limit) = this.sum_and_limit(counter);
            this.set(counter.value, sum);
            this.count_to(this.present().after);
            let is_within = this.compare(sum, relation, limit);
            this.branch_off(is_within, |this| this.arrive(to));
            this.store_stale_if(|register| register == counter.value);
            this.forget(Effect::Register(counter.value));
        };
        let step = counter.step;
        match self.constant_sign(step) {
            Some(1) => go_on_while(self, Relation::AtMost),
            Some(-1) => go_on_while(self, Relation::AtLeast),
            _ => {
                let rising = self.sign_is(step, Relation::Greater);
                self.branch(rising, true, |this| {
                    go_on_while(this, Relation::AtMost);
                    this.fall_through(at);
                });
                let falling = self.sign_is(step, Relation::Less);
                self.require(falling, Cause::Unusual);
                go_on_while(self, Relation::AtLeast);
            }
        }
    }

    fn sum_and_limit(&mut self, Counter { value, limit, step }: Counter) -> (Held, Held) {
        if !self.works_in_integers() {
            let (value, step) = (self.float(value), self.float(step));
            let sum = self.on_floats(value, Operator::Add, step);
            return (Held::Float(sum), Held::Float(self.float(limit)));
        }
        let (value, step) = (self.whole(value), self.whole(step));
        if !self.has_floats() || self.is_whole(limit) {
            // The sum is exact, and is within the range of integers for as long as the loop goes on.
            let limit = self.whole(limit);
            (
                Held::Whole(self.code.ins().iadd(value, step)),
                Held::Whole(limit),
            )
        } else {
            let sum = self.on_integers(value, Operator::Add, step);
            (Held::Whole(sum), Held::Float(self.float(limit)))
        }
    }

    fn constant_sign(&self, register: Num) -> Option<i64> {
        self.plan.whole_constant(register).map(i64::signum)
    }

    fn alike(&mut self, a: Num, b: Num) -> [Held; 2] {
        match !self.has_floats() || (self.is_whole(a) && self.is_whole(b)) {
            true => [a, b].map(|it| Held::Whole(self.whole(it))),
            false => [a, b].map(|it| Held::Float(self.float(it))),
        }
    }

    /// Whether the register stands in this relation to zero.
    pub(super) fn sign_is(&mut self, register: Num, relation: Relation) -> Value {
        let [held, _] = self.alike(register, register);
        let zero = Held::Whole(self.integer(0));
        self.compare(held, relation, zero)
    }
}
