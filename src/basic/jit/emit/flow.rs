//! Jumps, joins and exits, which count statements just as the interpreter does.

use cranelift_codegen::ir::condcodes::{CondCode, IntCC};
use cranelift_codegen::ir::{Block, InstBuilder, InstructionData, Value};

use super::{Emitter, Position};
use crate::basic::code::{Address, ServiceId};
use crate::basic::jit::loops::Kind;
use crate::basic::jit::plan::next;
use crate::basic::jit::profile::Cause;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Exit {
    pub at: Address,
    /// The instruction whose check has failed.
    pub blamed: Address,
    /// Statements that have begun, but are not yet taken from the ticks left.
    pub uncounted: u32,
    pub kind: ExitKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ExitKind {
    Deadline,
    Service(ServiceId),
    Bailout(Cause),
    /// The interpreter was the last to work, so the VM is up to date.
    Interpreted,
}

impl Emitter<'_> {
    /// A block that leaves before the present instruction.
    pub(super) fn exit(&mut self, kind: ExitKind) -> Block {
        if let Some(real_call) = self.here.real_call {
            return real_call;
        }
        let restart = self.here.deferred.restart.unwrap_or(self.at);
        let (at, uncounted) = match (kind, self.plan.nodes.get(&restart)) {
            (ExitKind::Interpreted, _) => (Address::default(), 0),
            (_, Some(node)) => (restart, node.before - self.here.counted),
            (_, None) => (restart, 0),
        };
        let blamed = match kind {
            ExitKind::Bailout(Cause::Fraction | Cause::Unusual) => self.at,
            _ => at,
        };
        let exit = Exit {
            at,
            blamed,
            uncounted,
            kind,
        };
        let mut stale = self.here.kept.clone();
        stale.retain(|(register, _)| self.here.stale.contains(register));
        *self
            .exit_blocks
            .entry((exit, stale.clone()))
            .or_insert_with(|| {
                let block = self.code.create_block();
                self.code.set_cold_block(block);
                self.exits.push((exit, stale, block));
                block
            })
    }

    pub(super) fn leave(&mut self, kind: ExitKind) {
        let exit = self.exit(kind);
        self.code.ins().jump(exit, &[]);
    }

    /// Goes on only if the condition holds. The instruction must have changed nothing so far.
    pub(super) fn require(&mut self, holds: Value, cause: Cause) {
        let exit = self.exit(ExitKind::Bailout(cause));
        self.go_on_or(holds, exit);
    }

    pub(super) fn refuse(&mut self, fails: Value, cause: Cause) {
        let (exit, rest) = (
            self.exit(ExitKind::Bailout(cause)),
            self.code.create_block(),
        );
        self.code.ins().brif(fails, exit, &[], rest, &[]);
        self.continue_in(rest);
    }

    pub(super) fn go_on_or(&mut self, holds: Value, otherwise: Block) {
        let rest = self.code.create_block();
        self.code.ins().brif(holds, rest, &[], otherwise, &[]);
        self.continue_in(rest);
    }

    /// The block's only predecessor has been emitted.
    pub(super) fn continue_in(&mut self, block: Block) {
        self.code.seal_block(block);
        self.code.switch_to_block(block);
    }

    /// `path` runs if the condition holds, and does not come back.
    pub(super) fn branch_off(&mut self, holds: Value, path: impl FnOnce(&mut Self)) {
        self.branch(holds, false, path);
    }

    /// As [`Self::branch_off`]. Cranelift lays out a branch's second block right after it.
    pub(super) fn branch(&mut self, holds: Value, is_likely: bool, path: impl FnOnce(&mut Self)) {
        let (rest, at, here) = (self.code.create_block(), self.at, self.here.clone());
        if is_likely {
            let (fails, first) = (self.opposite(holds), self.code.create_block());
            self.code.ins().brif(fails, rest, &[], first, &[]);
            self.continue_in(first);
        } else {
            self.go_on_or(holds, rest);
        }
        path(self);
        self.continue_in(rest);
        (self.at, self.here) = (at, here);
    }

    fn opposite(&mut self, condition: Value) -> Value {
        match self.definition(condition) {
            Some(InstructionData::IntCompare {
                cond, args: [a, b], ..
            }) => self.code.ins().icmp(cond.complement(), a, b),
            Some(InstructionData::FloatCompare {
                cond, args: [a, b], ..
            }) => self.code.ins().fcmp(cond.complement(), a, b),
            _ => {
                let kind = self.code.func.dfg.value_type(condition);
                let zero = self.code.ins().iconst(kind, 0);
                self.code.ins().icmp(IntCC::Equal, condition, zero)
            }
        }
    }

    pub(super) fn jump_if(&mut self, holds: Value, to: Address) {
        self.branch(holds, self.present().seen.jump_lead > 0, |this| {
            this.jump(to)
        });
    }

    /// Ends the present instruction with a jump, at which the run may pause.
    pub(super) fn jump(&mut self, to: Address) {
        let left = self.count_to(self.present().after);
        self.move_to(to);
        let (has_time, pause) = (
            self.test(left, IntCC::SignedGreaterThan, 0),
            self.exit(ExitKind::Deadline),
        );
        self.go_on_or(has_time, pause);
        self.arrive(to);
    }

    pub(super) fn fall_through(&mut self, from: Address) {
        self.count_to(self.plan.nodes[&from].after);
        self.arrive(next(from));
    }

    /// Gives the ticks that are then left.
    pub(super) fn count_to(&mut self, statements: u32) -> Value {
        let left = self.code.use_var(self.left);
        let left = self.plus(left, i64::from(self.here.counted) - i64::from(statements));
        self.code.def_var(self.left, left);
        self.here.counted = statements;
        left
    }

    pub(super) fn move_to(&mut self, address: Address) {
        self.at = address;
        self.here.counted = self.plan.nodes.get(&address).map_or(0, |node| node.before);
    }

    /// Goes to a join, or leaves if that is not compiled. All statements so far are counted.
    pub(super) fn arrive(&mut self, to: Address) {
        self.move_to(to);
        let Some(&block) = self.joins.get(&to) else {
            return self.leave(ExitKind::Bailout(Cause::Other));
        };
        let target = self.plan.loop_at(to);
        self.store_stale_if(|register| !target.stored_late.contains(&register));
        for (register, kind) in target.kept {
            match kind {
                Kind::Whole => self.whole_or(register, Cause::FractionIn(register)),
                Kind::Float => self.float(register),
            };
        }
        let kept = &self.here.kept;
        (self.arriving.entry(to))
            .and_modify(|common| common.retain(|it| kept.contains(it)))
            .or_insert_with(|| kept.clone());
        self.code.ins().jump(block, &[]);
    }

    /// Tells whether any path leads there.
    pub(super) fn begin_join(&mut self, at: Address) -> bool {
        let Some(mut kept) = self.arriving.remove(&at) else {
            return false;
        };
        let registers = self.plan.loop_at(at);
        // Paths that are not yet written bring only this much.
        if self.plan.entries.contains(&at) {
            kept = registers.kept;
        }
        self.code.switch_to_block(self.joins[&at]);
        self.here = Position {
            kept,
            stale: registers.stored_late,
            counted: self.plan.nodes[&at].before,
            ..Position::default()
        };
        true
    }
}
