//! Calls and returns: a routine's registers are saved on entry and restored on exit.

use std::mem;

use super::heap::{Bank, Reference};
use super::{Heap, VmError};
use crate::basic::code::{
    Address, ArgumentSource, Block, Bytecode, CallId, Num, Operand, Referent, Register,
    RoutineRegisters,
};
use crate::basic::limits;
use crate::basic::number::Number;

/// An unfinished call.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Activation {
    pub call: CallId,
    /// Of the call instruction.
    pub address: Address,
}

impl<N: Number> Heap<N> {
    pub fn calls(&self) -> &[Activation] {
        &self.calls
    }

    /// Gives the address of the routine. This and `leave` stay out of the dispatch loop, where they
    /// would crowd its own state out of the processor's registers.
    #[inline(never)]
    pub(super) fn enter<X>(
        &mut self,
        numbers: &mut [N],
        program: &Bytecode<X>,
        activation: Activation,
    ) -> Result<Address, VmError> {
        let linkage = &program.linkages[activation.call.index()];
        let base = self.saved_numbers.len() * Block::SIZE;
        if self.calls.len() >= limits::CALL_DEPTH || base > limits::SAVED_VALUES {
            return Err(if base > limits::SAVED_VALUES {
                VmError::TooManySavedValues
            } else {
                VmError::TooDeep
            });
        }
        if N::CAN_BE_LONG {
            for block in &linkage.blocks {
                self.admit_numbers(&numbers[block.first().index()..][..Block::SIZE], numbers)?;
            }
        }
        if linkage.has_more {
            self.enter_other_banks(program, activation.call)?;
        }
        self.calls.push(activation);
        for block in &linkage.blocks {
            let registers = &mut numbers.as_chunks_mut().0[block.index()];
            self.saved_numbers.push(registers.clone());
            *registers = Default::default();
        }
        for &(parameter, source) in &linkage.passes {
            numbers[parameter.index()] = match source {
                ArgumentSource::Register(argument) => numbers[argument.index()].clone(),
                ArgumentSource::Saved(at) => {
                    self.saved_numbers.as_flattened()[base + at as usize].clone()
                }
            };
        }
        Ok(linkage.entry)
    }

    /// Ends the innermost call and delivers its result. Gives the address of the call.
    #[inline(never)]
    pub(super) fn leave<X>(&mut self, numbers: &mut [N], program: &Bytecode<X>) -> Option<Address> {
        let activation = self.calls.pop()?;
        let linkage = &program.linkages[activation.call.index()];
        if linkage.has_more {
            self.leave_other_banks(program, activation.call);
        }
        let result = linkage
            .result
            .map(|(from, to)| (numbers[from.index()].clone(), to));
        for block in linkage.blocks.iter().rev() {
            numbers.as_chunks_mut().0[block.index()] = self.saved_numbers.pop()?;
        }
        if let Some((value, to)) = result {
            numbers[to.index()] = value;
        }
        Some(activation.address)
    }

    /// Arguments may be among the registers that are about to be saved. So they are first
    /// pushed on the saved values, and then change places with the parameters.
    #[inline(never)]
    fn enter_other_banks<X>(&mut self, program: &Bytecode<X>, call: CallId) -> Result<(), VmError> {
        let (call, linkage) = (
            &program.calls[call.index()],
            &program.linkages[call.index()],
        );
        let own = &program.routines[call.routine.index()].registers;
        let texts = self.texts.saved.len();
        let references = self.references.saved.len();
        let handles = self.handles.saved.len();
        if texts + references + handles > limits::SAVED_VALUES {
            return Err(VmError::TooManySavedValues);
        }
        for &text in &call.texts {
            self.admit(self.text(text).len())?;
        }
        for &referent in call.references.iter().filter(|_| linkage.saves_references) {
            self.references.saved.push(self.refer(referent, own).into());
        }
        if !own.texts.is_empty() {
            for &text in &call.texts {
                self.texts.saved.push(self.text(text).clone());
            }
            self.texts.save(&own.texts, texts);
        }
        if linkage.saves_references {
            self.references.save(&own.references, references);
        }
        if !own.arrays.is_empty() {
            for index in 0..own.arrays.len() {
                let handle = match call.arrays.get(index) {
                    Some(borrowed) => self.handles.registers[borrowed.index()],
                    None => self.new_array(),
                };
                self.handles.saved.push(handle);
            }
            self.handles.save(&own.arrays, handles);
        }
        Ok(())
    }

    /// A reference to one of the callee's `own` registers follows the value to where it is saved.
    #[inline(always)]
    fn refer(&self, referent: Referent, own: &RoutineRegisters) -> Reference {
        let reference = match referent {
            Referent::Number(number) => Reference::Register(number.index() as u32),
            Referent::NumberThrough(reference) => {
                self.references.registers[reference.index()].unpacked()
            }
            Referent::Text(text) => self.text_reference(text),
        };
        let Reference::Register(slot) = reference else {
            return reference;
        };
        let saved = if let Referent::Text(_) = referent {
            let position = own
                .texts
                .iter()
                .position(|text| text.slot() == slot as usize);
            position.map(|at| self.texts.saved.len() + at)
        } else {
            let position = Block::position(&own.numbers, Num::new(slot as usize));
            position.map(|at| self.saved_numbers.len() * Block::SIZE + at)
        };
        saved.map_or(reference, |at| Reference::Saved(at as u32))
    }

    #[inline(never)]
    fn leave_other_banks<X>(&mut self, program: &Bytecode<X>, call: CallId) {
        let (call, linkage) = (
            &program.calls[call.index()],
            &program.linkages[call.index()],
        );
        let routine = &program.routines[call.routine.index()];
        let own = &routine.registers;
        if linkage.saves_references {
            self.references.restore(&own.references);
        }
        if let (Some(Operand::Text(from)), Some(Operand::Text(to))) = (routine.result, call.result)
        {
            let result = mem::take(self.text_mut(from));
            self.texts.restore(&own.texts);
            *self.text_mut(to) = result;
        } else {
            self.texts.restore(&own.texts);
        }
        for local in own.arrays.iter().skip(call.arrays.len()) {
            self.free_array(self.handles.registers[local.index()]);
        }
        self.handles.restore(&own.arrays);
    }
}

impl<T: Default> Bank<T> {
    /// The saved values from `base` on go to the first of the `own` registers. The rest are cleared.
    #[inline(always)]
    fn save(&mut self, own: &[impl Register], base: usize) {
        for (at, register) in (base..).zip(own) {
            let value = &mut self.registers[register.slot()];
            match self.saved.get_mut(at) {
                Some(argument) => mem::swap(value, argument),
                None => self.saved.push(mem::take(value)),
            }
        }
    }

    #[inline(always)]
    fn restore(&mut self, own: &[impl Register]) {
        for register in own.iter().rev() {
            self.registers[register.slot()] = self.saved.pop().unwrap_or_default();
        }
    }
}
