//! The usual cases of instructions that work on a dialect's stack of loops and GOSUBs.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F64, I64};
use cranelift_codegen::ir::{Block, InstBuilder, Value};

use super::Emitter;
use super::registers::Held;
use super::stacks::{StackName, StackTop};
use crate::basic::code::{Address, Num, Relation};
use crate::basic::jit::plan::Node;
use crate::basic::jit::step::{Shortcut, ShortcutAction};
use crate::basic::number::Operator;
use crate::basic::vm::ControlEntry;

impl Emitter<'_> {
    /// Where none applies, it calls the interpreter.
    pub(super) fn shortcuts(&mut self, node: &Node) -> Option<Address> {
        if let [
            Shortcut {
                key,
                action: ShortcutAction::Push,
                to,
            },
        ] = node.seen.shortcuts[..]
        {
            let (top, key) = (
                self.room_on(StackName::Control, 1),
                self.integer(key as i64),
            );
            self.store(top.first().plus(offset_of!(ControlEntry, key)), key);
            self.push(top);
            self.jump(to);
            return None;
        }
        let otherwise = self.code.create_block();
        self.code.set_cold_block(otherwise);
        let (top, here) = (self.top_of(StackName::Control, 1), self.here.clone());
        for &shortcut in &node.seen.shortcuts {
            let applies = self.has(top, offset_of!(ControlEntry, key), shortcut.key);
            self.branch(applies, true, |this| {
                this.shortcut(shortcut, top, otherwise)
            });
        }
        self.code.ins().jump(otherwise, &[]);
        self.continue_in(otherwise);
        self.here = here;
        Some(self.interpreted())
    }

    fn has(&mut self, top: StackTop, field: usize, word: u64) -> Value {
        let found = self.load(I64, top.first().plus(field));
        self.test(found, IntCC::Equal, word as i64)
    }

    fn shortcut(&mut self, Shortcut { action, to, .. }: Shortcut, top: StackTop, otherwise: Block) {
        match action {
            ShortcutAction::Push => drop(self.code.ins().jump(otherwise, &[])),
            ShortcutAction::Keep => self.jump(to),
            ShortcutAction::Pop => {
                self.pop(top);
                self.jump(to);
            }
            ShortcutAction::PopUnless(condition) => {
                let has_ended = self.sign_is(condition, Relation::Equal);
                self.branch_off(has_ended, |this| {
                    this.pop(top);
                    this.jump(to);
                });
                self.fall_through(self.at);
            }
            ShortcutAction::Next {
                loop_key,
                variable,
                step,
                is_integer,
            } => {
                for (field, word) in [
                    (offset_of!(ControlEntry, loop_key), loop_key),
                    (offset_of!(ControlEntry, step), step),
                ] {
                    let is_same = self.has(top, field, word);
                    self.go_on_or(is_same, otherwise);
                }
                let sum = self.stepped(variable, step, is_integer);
                self.set(variable, sum);
                let limit = self.load(F64, top.first().plus(offset_of!(ControlEntry, limit)));
                let relation = if f64::from_bits(step) < 0.0 {
                    Relation::AtLeast
                } else {
                    Relation::AtMost
                };
                let is_within = self.compare(sum, relation, Held::Float(limit));
                self.jump_if(is_within, to);
                self.pop(top);
                self.fall_through(self.at);
            }
        }
    }

    fn stepped(&mut self, variable: Num, step: u64, is_integer: bool) -> Held {
        let whole_step = self.representation.whole([step, 0]);
        match whole_step.filter(|_| is_integer || !self.present().seen.has_fraction) {
            Some(step) => {
                let (value, step) = (self.whole(variable), self.integer(step));
                let sum = self.on_integers(value, Operator::Add, step);
                if is_integer {
                    self.require_short(sum);
                }
                Held::Whole(sum)
            }
            None => {
                let (value, step) = (
                    self.float(variable),
                    self.code.ins().f64const(f64::from_bits(step)),
                );
                Held::Float(self.on_floats(value, Operator::Add, step))
            }
        }
    }
}
