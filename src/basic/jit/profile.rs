//! What has been seen of a program. It guides guesses, and native code checks each of them.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::ops::RangeInclusive;

use super::representation;
use super::step::{Effect, Shortcut, ShortcutAction, Step};
use crate::basic::code::{Address, Num};
use crate::basic::number::{Number, Representation};
use crate::basic::vm::Vm;

/// Keeps one compilation short enough for Ctrl-C not to wait on it.
pub const LONGEST_PART: usize = 300;
const MOST_INSTRUCTIONS: usize = 10 * LONGEST_PART;
const MOST_TARGETS: usize = 16;

#[derive(Clone, Debug, Default)]
pub struct Seen {
    /// An operand or the result has not been whole.
    pub has_fraction: bool,
    /// It has needed a case that native code lacks.
    pub is_unusual: bool,
    /// How many more times it has jumped than it has gone on.
    pub jump_lead: i64,
    pub targets: Vec<Address>,
    pub shortcuts: Vec<Shortcut>,
}

/// Why native code has left the next instruction to the interpreter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cause {
    Fraction,
    Unusual,
    /// A loop was to keep this register as an integer.
    FractionIn(Num),
    /// An array no longer has the shape that it was compiled for.
    Reshaped,
    /// Nothing can be learnt: an error is coming, a stack is full, or the code is not compiled.
    Other,
}

#[derive(Clone, Default)]
pub struct Profile {
    pub instructions: BTreeMap<Address, Seen>,
    /// The registers that have held what is not whole.
    pub fractional: BTreeSet<Num>,
    pub arrays_change: bool,
    /// What native code would have saved of late, in the time of a simple instruction.
    gain: i64,
    has_changed: bool,
}

impl Profile {
    pub fn len(&self) -> usize {
        self.instructions.len()
    }

    pub fn take_changed(&mut self) -> bool {
        mem::take(&mut self.has_changed)
    }

    pub fn take_gain(&mut self) -> i64 {
        mem::take(&mut self.gain)
    }

    pub fn is_full(&self) -> bool {
        self.len() == MOST_INSTRUCTIONS
    }

    /// The stretches of code that are compiled one by one.
    pub fn parts(&self) -> Vec<RangeInclusive<Address>> {
        let addresses: Vec<Address> = self.instructions.keys().copied().collect();
        let parts = addresses.chunks(LONGEST_PART);
        parts.map(|part| part[0]..=part[part.len() - 1]).collect()
    }

    /// Of a program that is short enough.
    pub fn include_all(&mut self, length: usize) {
        for index in (0..length).filter(|_| length <= 2 * LONGEST_PART) {
            self.update(Address::new(index), |_| false);
        }
    }

    pub fn note_start<N: Number>(
        &mut self,
        at: Address,
        step: Step,
        shortcut: Option<Shortcut>,
        vm: &Vm<N>,
    ) {
        let mut has_fraction = false;
        for register in step.operands().chain(shortcut.and_then(Shortcut::register)) {
            has_fraction |= self.holds_fraction(register, vm);
        }
        self.gain += match step {
            _ if shortcut.is_some() => 3,
            Step::Call | Step::Return => 3,
            Step::Service(_) => -10,
            Step::Other(Effect::Register(_)) => -1,
            Step::Other(_) => -4,
            _ if has_fraction && representation::<N>() == Representation::Decimal => 0,
            _ => 1,
        };
        let mut is_unusual = false;
        for register in step.subscripts() {
            is_unusual |= self.holds_fraction(register, vm);
        }
        if let Some(limit) = step.limit() {
            self.holds_fraction(limit, vm);
        }
        self.update(at, |seen| {
            raise(&mut seen.has_fraction, has_fraction)
                | raise(&mut seen.is_unusual, is_unusual)
                | shortcut.is_some_and(|shortcut| add_shortcut(seen, shortcut))
        });
    }

    pub fn note_end<N: Number>(&mut self, at: Address, step: Step, vm: &Vm<N>) {
        let has_fraction = match step.effect() {
            Effect::Register(result) => self.holds_fraction(result, vm),
            _ => false,
        };
        let is_new_target = !vm.has_fallen_through() && step.target().is_none();
        self.update(at, |seen| {
            seen.jump_lead += if vm.has_fallen_through() { -1 } else { 1 };
            raise(&mut seen.has_fraction, has_fraction)
                | (is_new_target && add(&mut seen.targets, vm.pc()))
        });
    }

    #[inline]
    pub fn note_exit(&mut self, at: Address, cause: Cause) {
        match cause {
            Cause::Fraction => self.update(at, |seen| raise(&mut seen.has_fraction, true)),
            Cause::Unusual => self.update(at, |seen| raise(&mut seen.is_unusual, true)),
            Cause::FractionIn(register) => self.has_changed |= self.fractional.insert(register),
            Cause::Reshaped => self.has_changed |= raise(&mut self.arrays_change, true),
            Cause::Other => {}
        }
    }

    fn holds_fraction<N: Number>(&mut self, register: Num, vm: &Vm<N>) -> bool {
        let is_fraction = representation::<N>().whole(vm[register].words()).is_none();
        if is_fraction {
            self.fractional.insert(register);
        }
        is_fraction
    }

    /// `change` tells whether it has changed anything.
    fn update(&mut self, at: Address, change: impl FnOnce(&mut Seen) -> bool) {
        let is_new = !self.instructions.contains_key(&at);
        if !(is_new && self.is_full()) {
            self.has_changed |= is_new | change(self.instructions.entry(at).or_default());
        }
    }
}

impl Seen {
    /// Where its instruction may jump to.
    pub fn targets_with(&self, step: Step) -> impl Iterator<Item = Address> {
        let shortcuts = self.shortcuts.iter().map(|shortcut| shortcut.to);
        (step.target().into_iter())
            .chain(self.targets.iter().copied())
            .chain(shortcuts)
    }
}

impl Shortcut {
    pub(super) fn register(self) -> Option<Num> {
        match self.action {
            ShortcutAction::PopUnless(register)
            | ShortcutAction::Next {
                variable: register, ..
            } => Some(register),
            ShortcutAction::Keep | ShortcutAction::Pop | ShortcutAction::Push => None,
        }
    }
}

fn raise(flag: &mut bool, holds: bool) -> bool {
    holds && !mem::replace(flag, true)
}

fn add<T: PartialEq>(list: &mut Vec<T>, item: T) -> bool {
    let is_added = list.len() < MOST_TARGETS && !list.contains(&item);
    if is_added {
        list.push(item);
    }
    is_added
}

/// One is kept for each key.
fn add_shortcut(seen: &mut Seen, shortcut: Shortcut) -> bool {
    seen.shortcuts.iter().all(|old| old.key != shortcut.key) && add(&mut seen.shortcuts, shortcut)
}
