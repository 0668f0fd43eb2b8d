//! Instructions for which native code calls the interpreter.

use std::collections::BTreeSet;
use std::mem::offset_of;

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I32;

use super::Emitter;
use super::flow::ExitKind;
use crate::basic::code::Address;
use crate::basic::jit::executable::{FELL_THROUGH, Frame};
use crate::basic::jit::loops::Kind;
use crate::basic::jit::plan::{Node, next};
use crate::basic::jit::profile::Cause;
use crate::basic::jit::step::Effect;

/// Which of the frame's addresses must be found again.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum Refresh {
    Nothing,
    Stacks,
    /// The stacks too.
    Arrays,
}

fn refresh_after(node: &Node) -> Refresh {
    match node.step.effect() {
        Effect::Nothing | Effect::Register(_) | Effect::Referent => Refresh::Nothing,
        Effect::Control | Effect::Loop => Refresh::Stacks,
        Effect::Anything => Refresh::Arrays,
    }
}

impl Emitter<'_> {
    pub(super) fn computed(&mut self) {
        let (function, at) = (
            self.field(offset_of!(Frame, compute)),
            self.code.ins().iconst(I32, self.at.index() as i64),
        );
        let call = self
            .code
            .ins()
            .call_indirect(self.compute, function, &[self.frame, at]);
        self.require(self.code.inst_results(call)[0], Cause::Other);
        self.forget(self.present().step.effect());
    }

    /// Covers as many instructions in a row as it can, and gives the last.
    pub(super) fn interpreted(&mut self) -> Address {
        let (plan, first) = (self.plan, self.at);
        let mut last = first;
        while refresh_after(&plan.nodes[&last]) == Refresh::Nothing
            && !plan.joins.contains(&next(last))
            && (plan.nodes.get(&next(last))).is_some_and(|it| {
                it.is_interpreted && !it.is_computed() && it.seen.shortcuts.is_empty()
            })
        {
            last = next(last);
        }
        let left = self.count_to(self.present().before);
        self.set_field(offset_of!(Frame, left), left);
        self.store_stale();
        self.store_tops();
        let function = self.field(offset_of!(Frame, interpret));
        let [start, end, refresh] = [
            first.index(),
            next(last).index(),
            refresh_after(&plan.nodes[&last]) as usize,
        ]
        .map(|number| self.code.ins().iconst(I32, number as i64));
        let call = self.code.ins().call_indirect(
            self.interpret,
            function,
            &[self.frame, start, end, refresh],
        );
        let (outcome, left) = (
            self.code.inst_results(call)[0],
            self.field(offset_of!(Frame, left)),
        );
        self.code.def_var(self.left, left);
        if refresh_after(&plan.nodes[&last]) != Refresh::Nothing {
            self.load_tops();
        }
        (self.here.counted, self.here.referent) = (plan.nodes[&last].after, None);

        // The call has overwritten every register of the processor that holds floats.
        self.here.kept.retain(|&(_, kind)| kind == Kind::Whole);
        self.here.subscripts.clear();
        self.here.products.clear();
        let mut targets = BTreeSet::new();
        for (_, node) in plan.nodes.range(first..=last) {
            self.forget(node.step.effect());
            targets.extend(node.targets().filter(|target| plan.joins.contains(target)));
        }
        for target in targets {
            let has_jumped = self.test(outcome, IntCC::Equal, target.index() as i64);
            self.branch_off(has_jumped, |this| this.arrive(target));
        }
        let (goes_on, exit) = (
            self.test(outcome, IntCC::Equal, FELL_THROUGH),
            self.exit(ExitKind::Interpreted),
        );
        self.go_on_or(goes_on, exit);
        last
    }
}
