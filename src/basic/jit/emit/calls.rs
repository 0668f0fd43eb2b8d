//! Calls and returns. They save and restore registers as the interpreter does, and then jump.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{InstBuilder, Value};

use super::flow::ExitKind;
use super::memory::Pointer;
use super::registers::Held;
use super::stacks::{StackName, StackTop};
use super::{Emitter, WORD};
use crate::basic::code::{Address, Block, Num, Referent};
use crate::basic::jit::plan::PlainCall;
use crate::basic::jit::profile::Cause;
use crate::basic::jit::step::Effect;
use crate::basic::vm::PackedReference;

/// The `Activation`, as one word.
fn activation(call: &PlainCall, site: Address) -> i64 {
    (site.index() << 32 | call.id.index()) as i64
}

impl Emitter<'_> {
    /// Each parameter, with the value of its argument.
    pub(super) fn arguments(&mut self, call: &PlainCall) -> Vec<(Num, Held)> {
        let parameters = call.linkage.passes.iter().map(|&(parameter, _)| parameter);
        let copied = call.call.copies.iter().map(|(_, from)| from);
        let arguments = call.call.numbers.iter().chain(copied);
        parameters.zip(arguments.map(|&it| self.held(it))).collect()
    }

    pub(super) fn call(&mut self) {
        let call = &self.plan.calls[&self.at];
        let passed = self.arguments(call);
        self.check_temporaries(&self.present().live);
        self.try_inlining(&passed);
        let activations = self.room_on(StackName::Calls, 1);
        let saved = self.room_on(StackName::Blocks, call.linkage.blocks.len());
        let references = (call.linkage.saves_references)
            .then(|| self.room_on(StackName::References, call.own.references.len()));
        self.commit(&self.present().live);

        if let Some(references) = references {
            self.pass_references(call, references, saved);
        }
        let word = self.integer(activation(call, self.at));
        self.store(activations.first(), word);
        self.push(activations);
        for (register, position) in self.plan.lasting_numbers(call) {
            let place = saved.first().plus(position * self.number_size());
            if self.here.stale.contains(&register) {
                let held = self.held(register);
                self.write_at(place, held);
            } else {
                self.copy_number(place, self.register(register));
            }
            match passed.iter().find(|(parameter, _)| *parameter == register) {
                Some(&(_, argument)) => self.set(register, argument),
                None if self.is_temporary(register) => {}
                None => {
                    let zero = self.integer(0);
                    self.set(register, Held::Whole(zero));
                }
            }
        }
        self.push(saved);
        self.jump(call.linkage.entry);
    }

    fn pass_references(&mut self, call: &PlainCall, saved: StackTop, saved_numbers: StackTop) {
        let register = self.reference_registers();
        let (bytes, shift) = (
            self.bytes_below(saved_numbers),
            self.integer(self.number_size().ilog2().into()),
        );
        let first_saved = self.code.ins().ushr(bytes, shift);
        let first_saved = self.plus(first_saved, i64::from(PackedReference::SAVED) << 32);
        let old: Vec<Value> = call
            .own
            .references
            .iter()
            .map(|&it| self.load(I64, register(it)))
            .collect();
        let argument = |referent: &Referent| match *referent {
            Referent::Number(number) => match Block::position(&call.own.numbers, number) {
                Some(position) => self.plus(first_saved, position as i64),
                None => self.integer(number.index() as i64),
            },
            // The callee's own references never point to its registers.
            Referent::NumberThrough(reference) => {
                match call.own.references.iter().position(|&it| it == reference) {
                    Some(position) => old[position],
                    None => {
                        let reference = self.load(I64, register(reference));
                        self.following_saved(reference, &call.own.numbers, first_saved)
                    }
                }
            }
            Referent::Text(_) => unreachable!("a plain call passes no strings"),
        };
        let arguments: Vec<Value> = call.call.references.iter().map(argument).collect();
        for (index, &reference) in call.own.references.iter().enumerate() {
            self.store(saved.first().plus(index * WORD), old[index]);
            match arguments.get(index) {
                Some(&new) if new == old[index] => {}
                Some(&new) => self.store(register(reference), new),
                None => {
                    let first_register = self.integer(0);
                    self.store(register(reference), first_register);
                }
            }
        }
        self.push(saved);
    }

    /// A reference to one of these blocks follows the value to where it is saved.
    fn following_saved(&mut self, reference: Value, blocks: &[Block], first_saved: Value) -> Value {
        let mut result = reference;
        for (index, block) in blocks.iter().enumerate() {
            let within = self.plus(reference, -(block.first().index() as i64));
            let is_within = self.test(within, IntCC::UnsignedLessThan, Block::SIZE as i64);
            let block_saved = self.plus(first_saved, (index * Block::SIZE) as i64);
            let saved = self.code.ins().iadd(block_saved, within);
            result = self.code.ins().select(is_within, saved, result);
        }
        result
    }

    pub(super) fn return_to(&mut self, targets: &[Address]) {
        let activations = self.top_of(StackName::Calls, 1);
        let innermost = self.load(I64, activations.first());
        for &target in targets {
            if let Some((site, call)) = self.plan.call_before(target) {
                let is_it = self.test(innermost, IntCC::Equal, activation(call, site));
                self.branch_off(is_it, |this| {
                    this.restore(call, target);
                    this.pop(activations);
                    this.jump(target);
                });
            }
        }
        self.leave(ExitKind::Bailout(Cause::Other));
    }

    fn restore(&mut self, call: &PlainCall, target: Address) {
        let saved = self.top_of(StackName::Blocks, call.linkage.blocks.len());
        if call.linkage.saves_references {
            let references = self.top_of(StackName::References, call.own.references.len());
            let register = self.reference_registers();
            for (index, &reference) in call.own.references.iter().enumerate() {
                let old = self.load(I64, references.first().plus(index * WORD));
                self.store(register(reference), old);
            }
            self.pop(references);
        }
        let result = call.linkage.result.map(|(from, to)| (self.held(from), to));
        let late = self.plan.loop_at(target).stored_late;
        for (register, position) in self.plan.lasting_numbers(call) {
            let place = saved.first().plus(position * self.number_size());
            if result.is_some_and(|(_, to)| to == register) {
                continue;
            }
            if late.contains(&register) {
                let held = self.read_at(place);
                self.set(register, held);
            } else {
                self.copy_number(self.register(register), place);
                self.here.stale.remove(&register);
                self.forget(Effect::Register(register));
            }
        }
        self.pop(saved);
        if let Some((value, to)) = result {
            self.set(to, value);
        }
    }

    /// Word by word, since a wider load would wait for the narrower stores before it.
    fn copy_number(&mut self, to: Pointer, from: Pointer) {
        for offset in (0..self.number_size()).step_by(WORD) {
            let word = self.load(I64, from.plus(offset));
            self.store(to.plus(offset), word);
        }
    }
}
