//! Temporaries are stored only if they are needed after the next lasting change.
//!
//! Until then the state is as it was before the first of them, and an exit goes back to there.

use std::collections::BTreeSet;

use super::Emitter;
use super::registers::Held;
use crate::basic::code::{Address, Num, Usage};
use crate::basic::jit::liveness::Live;
use crate::basic::jit::step::Effect;

#[derive(Clone, Default)]
pub struct Deferred {
    pub restart: Option<Address>,
    unstored: BTreeSet<Num>,
    /// These may have overflowed, which any sum or product of theirs will show.
    pub unchecked: BTreeSet<Num>,
}

impl Emitter<'_> {
    pub(super) fn is_temporary(&self, register: Num) -> bool {
        matches!(
            self.plan.usages[register.index()],
            Usage::Temporary | Usage::SavedTemporary
        )
    }

    /// Ends an instruction that only gives a number.
    pub(super) fn give(&mut self, register: Num, held: Held) {
        self.here.deferred.unchecked.remove(&register);
        if self.here.real_call.is_some() {
            self.keep_inlined(register, held);
        } else if self.is_temporary(register) && !matches!(held, Held::Decimal(_)) {
            self.here.deferred.restart.get_or_insert(self.at);
            self.here.deferred.unstored.insert(register);
            self.keep_only(register, held);
        } else {
            self.here.deferred.unstored.remove(&register);
            self.commit(&self.present().live);
            self.set(register, held);
        }
    }

    /// After this, [`Self::commit`] cannot fail.
    pub(super) fn check_temporaries(&mut self, live: &Live) {
        for register in self.here.deferred.unchecked.clone() {
            if live.contains(register) {
                self.float(register);
            }
        }
    }

    /// Call after an instruction's checks, and before it changes anything.
    pub(super) fn commit(&mut self, live: &Live) {
        let (needed, spent): (Vec<Num>, Vec<Num>) = self
            .here
            .deferred
            .unstored
            .iter()
            .partition(|&&it| live.contains(it));
        let values: Vec<Held> = needed.iter().map(|&it| self.held(it)).collect();
        self.here.deferred = Deferred::default();
        for (register, held) in needed.into_iter().zip(values) {
            self.write_at(self.register(register), held);
        }
        for register in spent {
            self.forget(Effect::Register(register));
        }
    }
}
