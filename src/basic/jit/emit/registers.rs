//! Reading and writing numbers, as integers or as floats.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::immediates::Ieee64;
use cranelift_codegen::ir::types::{F64, I64};
use cranelift_codegen::ir::{InstBuilder, InstructionData, MemFlagsData, Type, Value};

use super::memory::Pointer;
use super::{Emitter, WORD};
use crate::basic::code::Num;
use crate::basic::jit::loops::Kind;
use crate::basic::jit::profile::Cause;
use crate::basic::jit::step::{Effect, Place};
use crate::basic::number::{ALIGNER, Decimal, Representation};

/// A number on its way from one place to another.
#[derive(Clone, Copy)]
pub enum Held {
    Whole(Value),
    Float(Value),
    Decimal([Value; 2]),
}

impl Emitter<'_> {
    pub(super) fn has_floats(&self) -> bool {
        self.representation != Representation::Decimal
    }

    pub(super) fn kept(&mut self, register: Num, kind: Kind) -> Option<Value> {
        let key = self.here.kept.get(&(register, kind))?;
        Some(self.code.use_var(self.variables[key]))
    }

    pub(super) fn keep(&mut self, register: Num, kind: Kind, value: Value) -> Value {
        let declare = || {
            self.code
                .declare_var(if kind == Kind::Whole { I64 } else { F64 })
        };
        let variable = *self
            .variables
            .entry((register, kind))
            .or_insert_with(declare);
        self.code.def_var(variable, value);
        self.here.kept.insert((register, kind));
        value
    }

    /// Drops the variables of registers that may have changed in memory.
    pub(super) fn forget(&mut self, effect: Effect) {
        let kept = &mut self.here.kept;
        match effect {
            Effect::Nothing | Effect::Control => {}
            Effect::Register(changed) => kept.retain(|&(register, _)| register != changed),
            Effect::Referent => {
                kept.retain(|(register, _)| !self.plan.referents.contains(register))
            }
            Effect::Loop | Effect::Anything => kept.clear(),
        }
    }

    pub(super) fn is_kept_whole(&self, register: Num) -> bool {
        self.here.kept.contains(&(register, Kind::Whole))
    }

    /// Whether it is an integer without a conversion.
    pub(super) fn is_whole(&self, register: Num) -> bool {
        self.is_kept_whole(register) || self.plan.whole_constant(register).is_some()
    }

    pub(super) fn whole(&mut self, register: Num) -> Value {
        self.whole_or(register, Cause::Fraction)
    }

    pub(super) fn whole_or(&mut self, register: Num, cause: Cause) -> Value {
        if let Some(constant) = self.plan.whole_constant(register) {
            return self.integer(constant);
        }
        if let Some(whole) = self.kept(register, Kind::Whole) {
            return whole;
        }
        let held = self.held(register);
        let whole = self.as_whole(held, cause);
        self.keep(register, Kind::Whole, whole)
    }

    pub(super) fn as_whole(&mut self, held: Held, cause: Cause) -> Value {
        let whole = match held {
            Held::Whole(whole) => return whole,
            Held::Decimal([low, high]) => {
                self.refuse(high, cause);
                low
            }
            Held::Float(float) => {
                // Comparing bits refuses a negative zero too.
                let (whole, nearest) = self.nearest_whole(float);
                let [nearest, float] = [nearest, float].map(|it| self.cast(I64, it));
                let is_exact = self.code.ins().icmp(IntCC::Equal, nearest, float);
                self.require(is_exact, cause);
                whole
            }
        };
        self.require_bits(whole, self.representation.whole_bits(), cause);
        whole
    }

    /// A float that is too large gives an index that is out of range for every array.
    pub(super) fn subscript(&mut self, register: Num) -> Value {
        if self.is_whole(register) || !self.has_floats() {
            return self.whole_or(register, Cause::Unusual);
        }
        let float = self.float(register);
        if let Some(&(_, whole)) = self.here.subscripts.iter().find(|(it, _)| *it == float) {
            return whole;
        }
        let (whole, nearest) = self.nearest_whole(float);
        self.here.subscripts.push((float, whole));
        let differs = self
            .code
            .ins()
            .fcmp(FloatCC::OrderedNotEqual, nearest, float);
        self.refuse(differs, Cause::Unusual);
        whole
    }

    /// As an integer and as a float.
    pub(super) fn nearest_whole(&mut self, float: Value) -> (Value, Value) {
        let aligner = self.code.ins().f64const(ALIGNER);
        let sum = self.code.ins().fadd(float, aligner);
        let bits = self.cast(I64, sum);
        (
            self.plus(bits, -(ALIGNER.to_bits() as i64)),
            self.code.ins().fsub(sum, aligner),
        )
    }

    pub(super) fn require_bits(&mut self, whole: Value, bits: u32, cause: Cause) {
        let fits = self.fits(whole, bits);
        self.require(fits, cause);
    }

    pub(super) fn fits(&mut self, whole: Value, bits: u32) -> Value {
        if bits < i32::BITS {
            let raised = self.plus(whole, 1 << (bits - 1));
            self.test(raised, IntCC::UnsignedLessThan, 1 << bits)
        } else {
            let shift = self.integer((bits - 1).into());
            let sign = self.code.ins().sshr(whole, shift);
            let raised = self.plus(sign, 1);
            self.test(raised, IntCC::UnsignedLessThan, 2)
        }
    }

    pub(super) fn cast(&mut self, to: Type, value: Value) -> Value {
        self.code.ins().bitcast(to, MemFlagsData::new(), value)
    }

    /// The float of an integer.
    pub(super) fn converted(&mut self, whole: Value) -> Value {
        match self.constant(whole) {
            Some(constant) => self.code.ins().f64const(constant as f64),
            None => self.code.ins().fcvt_from_sint(F64, whole),
        }
    }

    pub(super) fn constant(&self, whole: Value) -> Option<i64> {
        match self.definition(whole)? {
            InstructionData::UnaryImm { imm, .. } => Some(imm.bits()),
            _ => None,
        }
    }

    pub(super) fn float(&mut self, register: Num) -> Value {
        let float = self.unchecked_float(register);
        if self.here.deferred.unchecked.remove(&register) {
            self.rounded(float);
        }
        float
    }

    pub(super) fn unchecked_float(&mut self, register: Num) -> Value {
        if let Some(&[bits, _]) = self.plan.constants.get(&register) {
            return self.code.ins().f64const(Ieee64::with_bits(bits));
        }
        if let Some(float) = self.kept(register, Kind::Float) {
            return float;
        }
        let float = match self.kept(register, Kind::Whole) {
            Some(whole) => self.converted(whole),
            None => self.load(F64, self.register(register)),
        };
        self.keep(register, Kind::Float, float)
    }

    pub(super) fn held(&mut self, register: Num) -> Held {
        if self.is_whole(register) {
            Held::Whole(self.whole(register))
        } else if self.has_floats() {
            Held::Float(self.float(register))
        } else {
            self.read_at(self.register(register))
        }
    }

    pub(super) fn read(&mut self, place: Place) -> Held {
        if let Place::Register(register) = place {
            return self.held(register);
        }
        let pointer = self.place(place);
        self.read_at(pointer)
    }

    pub(super) fn read_at(&mut self, pointer: Pointer) -> Held {
        match self.has_floats() {
            true => Held::Float(self.load(F64, pointer)),
            false => Held::Decimal([0, WORD].map(|word| self.load(I64, pointer.plus(word)))),
        }
    }

    pub(super) fn write_at(&mut self, pointer: Pointer, held: Held) {
        match held {
            Held::Float(float) => match self.definition(float) {
                Some(InstructionData::UnaryIeee64 { imm, .. }) => {
                    let bits = self.integer(imm.bits() as i64);
                    self.store(pointer, bits);
                }
                _ => self.store(pointer, float),
            },
            Held::Whole(whole) if self.has_floats() => {
                let float = self.converted(whole);
                self.write_at(pointer, Held::Float(float));
            }
            Held::Whole(whole) => {
                let zero = self.integer(0);
                self.write_at(pointer, Held::Decimal([whole, zero]));
            }
            Held::Decimal([low, high]) => {
                self.store(pointer, low);
                self.store(pointer.plus(WORD), high);
            }
        }
    }

    pub(super) fn set(&mut self, register: Num, held: Held) {
        let can_wait = self.plan.loop_at(self.at).stored_late.contains(&register);
        if can_wait && !matches!(held, Held::Decimal(_)) {
            self.here.stale.insert(register);
        } else {
            self.here.stale.remove(&register);
            self.write_at(self.register(register), held);
        }
        self.keep_only(register, held);
    }

    pub(super) fn store_stale(&mut self) {
        self.store_stale_if(|_| true);
    }

    pub(super) fn store_stale_if(&mut self, is_due: impl Fn(Num) -> bool) {
        let due: Vec<Num> = self.here.stale.extract_if(.., |&it| is_due(it)).collect();
        for register in due {
            let held = self.held(register);
            self.write_at(self.register(register), held);
        }
    }

    pub(super) fn keep_only(&mut self, register: Num, held: Held) {
        self.forget(Effect::Register(register));
        match held {
            Held::Whole(whole) => drop(self.keep(register, Kind::Whole, whole)),
            Held::Float(float) => drop(self.keep(register, Kind::Float, float)),
            Held::Decimal(_) => {}
        }
    }

    pub(super) fn copy(&mut self, to: Place, from: Place, is_stored: bool) {
        let mut held = self.read(from);
        if let Held::Decimal([low, high]) = held {
            if !self.present().seen.has_fraction {
                held = Held::Whole(self.as_whole(held, Cause::Fraction));
            } else if is_stored {
                let is_short =
                    self.test(high, IntCC::UnsignedLessThan, 1 << Decimal::EXPONENT_BITS);
                self.require(is_short, Cause::Unusual);
                let raised = self.plus(low, Decimal::LARGEST_STORED);
                let fits = self.test(
                    raised,
                    IntCC::UnsignedLessThanOrEqual,
                    2 * Decimal::LARGEST_STORED,
                );
                self.require(fits, Cause::Unusual);
            }
        }
        if let Place::Register(register) = to {
            return self.give(register, held);
        }
        if let (Place::Register(register), true) = (from, self.has_floats()) {
            held = Held::Float(self.float(register));
        }
        let pointer = self.place(to);
        self.commit(&self.present().live);
        self.write_at(pointer, held);
        self.forget(self.present().step.effect());
    }
}
