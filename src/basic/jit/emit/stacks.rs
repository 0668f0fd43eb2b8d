//! Pushing and popping, within the room that the VM's stacks have.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value};
use cranelift_frontend::Variable;

use super::Emitter;
use super::memory::Pointer;
use crate::basic::code::Block;
use crate::basic::jit::executable::Frame;
use crate::basic::jit::plan::Plan;
use crate::basic::jit::profile::Cause;
use crate::basic::jit::step::Step;
use crate::basic::vm::raw::RawStack;
use crate::basic::vm::{Activation, ControlEntry, PackedReference};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StackName {
    Calls,
    Blocks,
    References,
    Control,
}

/// The items that are being pushed or popped.
#[derive(Clone, Copy)]
pub struct StackTop {
    stack: StackName,
    /// The stack's top without them, and with them.
    below: Value,
    above: Value,
}

impl StackTop {
    pub fn first(self) -> Pointer {
        Pointer::to(self.below)
    }
}

impl StackName {
    pub fn used_by(plan: &Plan) -> impl Iterator<Item = Self> {
        let is_used = |stack: &Self| match stack {
            Self::Calls => {
                !plan.calls.is_empty()
                    || plan
                        .nodes
                        .values()
                        .any(|it| matches!(it.step, Step::Return))
            }
            Self::Blocks => !plan.calls.is_empty(),
            Self::References => plan.calls.values().any(|it| it.linkage.saves_references),
            Self::Control => plan.nodes.values().any(|it| !it.seen.shortcuts.is_empty()),
        };
        [Self::Calls, Self::Blocks, Self::References, Self::Control]
            .into_iter()
            .filter(is_used)
    }

    fn offset(self) -> usize {
        match self {
            Self::Calls => offset_of!(Frame, vm.calls),
            Self::Blocks => offset_of!(Frame, vm.saved_blocks),
            Self::References => offset_of!(Frame, vm.saved_references),
            Self::Control => offset_of!(Frame, vm.control),
        }
    }
}

impl Emitter<'_> {
    pub(super) fn load_tops(&mut self) {
        for (stack, variable) in self.tops.clone() {
            let top = self.field(stack.offset() + offset_of!(RawStack, top));
            self.code.def_var(variable, top);
        }
    }

    pub(super) fn store_tops(&mut self) {
        for (stack, variable) in self.tops.clone() {
            let top = self.code.use_var(variable);
            self.set_field(stack.offset() + offset_of!(RawStack, top), top);
        }
    }

    fn top(&self, stack: StackName) -> Variable {
        let found = self.tops.iter().find(|(name, _)| *name == stack);
        found.expect("the plan tells which stacks are used").1
    }

    fn bytes(&self, stack: StackName, count: usize) -> i64 {
        let size = match stack {
            StackName::Calls => size_of::<Activation>(),
            StackName::Blocks => Block::SIZE * self.number_size(),
            StackName::References => size_of::<PackedReference>(),
            StackName::Control => size_of::<ControlEntry>(),
        };
        (count * size) as i64
    }

    /// Room for so many more items.
    pub(super) fn room_on(&mut self, stack: StackName, count: usize) -> StackTop {
        let below = self.code.use_var(self.top(stack));
        let above = self.plus(below, self.bytes(stack, count));
        let end = self.field(stack.offset() + offset_of!(RawStack, end));
        let fits = self
            .code
            .ins()
            .icmp(IntCC::UnsignedLessThanOrEqual, above, end);
        self.require(fits, Cause::Other);
        StackTop {
            stack,
            below,
            above,
        }
    }

    /// So many of the last items.
    pub(super) fn top_of(&mut self, stack: StackName, count: usize) -> StackTop {
        let above = self.code.use_var(self.top(stack));
        let below = self.plus(above, -self.bytes(stack, count));
        let start = self.field(stack.offset() + offset_of!(RawStack, start));
        // Signed, since a stack that has no room starts just above zero.
        let has_them = self
            .code
            .ins()
            .icmp(IntCC::SignedGreaterThanOrEqual, below, start);
        self.require(has_them, Cause::Other);
        StackTop {
            stack,
            below,
            above,
        }
    }

    pub(super) fn bytes_below(&mut self, top: StackTop) -> Value {
        let start = self.field(top.stack.offset() + offset_of!(RawStack, start));
        self.code.ins().isub(top.below, start)
    }

    pub(super) fn push(&mut self, top: StackTop) {
        self.code.def_var(self.top(top.stack), top.above);
    }

    pub(super) fn pop(&mut self, top: StackTop) {
        self.code.def_var(self.top(top.stack), top.below);
    }
}
