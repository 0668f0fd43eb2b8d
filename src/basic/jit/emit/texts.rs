//! Strings. Native code passes whole numbers to the VM's functions for them.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{InstBuilder, Value};

use super::flow::ExitKind;
use super::memory::Pointer;
use super::registers::Held;
use super::{Emitter, WORD};
use crate::basic::code::{Relation, TextCall};
use crate::basic::jit::executable::Frame;
use crate::basic::jit::plan::next;
use crate::basic::jit::profile::Cause;

impl Emitter<'_> {
    pub(super) fn text(&mut self, call: TextCall) {
        let node = self.present();
        let mut left = self.code.use_var(self.left);
        if call.operation.is_service() {
            left = self.plus(left, i64::from(self.here.counted) - i64::from(node.before));
            let has_time = self.test(left, IntCC::SignedGreaterThan, 0);
            self.require(has_time, Cause::Other);
        }
        // Once a string has changed, no check may go back to before it.
        self.check_temporaries(&node.live);
        let given = self.call_text(call);
        match call.result {
            Some(result) => self.give(result, Held::Whole(given)),
            None => {
                self.commit(&node.live);
                left = self.code.ins().isub(left, given);
            }
        }
        self.code.def_var(self.left, left);
        if call.operation.is_service() {
            self.end_service(left);
        }
    }

    fn end_service(&mut self, left: Value) {
        self.commit(&self.present().live);
        let left = self.plus(left, -1);
        self.code.def_var(self.left, left);
        self.here.counted = self.present().after;
        let (at, counted) = (self.at, self.here.counted);
        self.move_to(next(at));
        let (has_time, pause) = (
            self.test(left, IntCC::SignedGreaterThan, 0),
            self.exit(ExitKind::Deadline),
        );
        self.go_on_or(has_time, pause);
        (self.at, self.here.counted) = (at, counted);
    }

    pub(super) fn text_comparison(&mut self, call: TextCall, relation: Relation) -> Value {
        let (order, equal) = (self.call_text(call), self.integer(1));
        self.compare(Held::Whole(order), relation, Held::Whole(equal))
    }

    fn call_text(&mut self, call: TextCall) -> Value {
        let [x, y] = call.numbers.map(|number| match number {
            Some(register) => self.whole_or(register, Cause::Unusual),
            None => self.integer(1),
        });
        let [a, b] = (call.texts).map(|it| self.code.ins().iconst(I32, i64::from(it.bits())));
        let table = Pointer::to(self.field(offset_of!(Frame, texts)));
        let function = self.load(I64, table.plus(call.operation as usize * WORD));
        let arguments = [self.frame, a, b, x, y];
        let called = (self.code.ins()).call_indirect(self.text_callback, function, &arguments);
        let given = self.code.inst_results(called)[0];
        let is_done = self.test(given, IntCC::SignedGreaterThanOrEqual, 0);
        self.require(is_done, Cause::Other);
        given
    }
}
