//! Inlined calls. Nothing is stored until the return, so wherever a check
//! fails, or the time would run out, the real call can still be made.

use cranelift_codegen::ir::Value;
use cranelift_codegen::ir::condcodes::IntCC;

use super::flow::ExitKind;
use super::registers::Held;
use super::temporaries::Deferred;
use super::{Emitter, Position};
use crate::basic::code::{Address, Num};
use crate::basic::jit::inline::Path;
use crate::basic::jit::loops::Kind;
use crate::basic::jit::plan::next;
use crate::basic::jit::profile::Cause;
use crate::basic::jit::step::Step;

/// The state at the call. In a recursion the callee has the same registers, and so the same variables.
struct Caller<'a> {
    at: Address,
    position: Position,
    values: Vec<(Num, Kind, Value)>,
    outer: Option<&'a Caller<'a>>,
}

impl Emitter<'_> {
    /// The code that follows is reached if the call is still to be made.
    pub(super) fn try_inlining(&mut self, passed: &[(Num, Held)]) {
        let Some(path) = Path::through(self.at, self.plan) else {
            return;
        };
        let (caller, real_call) = (self.caller(None), self.code.create_block());
        self.here.real_call = Some(real_call);
        self.enter_inlined(passed);
        self.follow(&path, self.present().after - self.here.counted, &caller);
        self.continue_in(real_call);
        self.return_to_caller(&caller);
    }

    fn caller<'c>(&mut self, outer: Option<&'c Caller<'c>>) -> Caller<'c> {
        let kept = self.here.kept.clone().into_iter();
        Caller {
            at: self.at,
            position: self.here.clone(),
            values: kept
                .filter_map(|(register, kind)| Some((register, kind, self.kept(register, kind)?)))
                .collect(),
            outer,
        }
    }

    fn enter_inlined(&mut self, passed: &[(Num, Held)]) {
        self.here.deferred = Deferred::default();
        for (register, _) in self.plan.lasting_numbers(&self.plan.calls[&self.at]) {
            let held = match passed.iter().find(|(parameter, _)| *parameter == register) {
                Some(&(_, argument)) => argument,
                None => Held::Whole(self.integer(0)),
            };
            self.keep_inlined(register, held);
        }
    }

    pub(super) fn keep_inlined(&mut self, register: Num, held: Held) {
        let held = match held {
            Held::Decimal(_) => Held::Whole(self.as_whole(held, Cause::Other)),
            _ => held,
        };
        self.keep_only(register, held);
    }

    /// `ticks` are those that are not yet counted before the path.
    fn follow(&mut self, path: &Path, ticks: u32, caller: &Caller) {
        self.at = path.at;
        let node = self.present();
        let ticks = ticks + node.after - node.before;
        let go = |this: &mut Self, path: &Option<Box<Path>>, caller: &Caller| match path {
            Some(path) => this.follow(path, ticks, caller),
            None => this.leave(ExitKind::Bailout(Cause::Other)),
        };
        match node.step {
            Step::Return => {
                let linkage = self.plan.calls[&caller.at].linkage;
                let result = linkage.result.map(|(from, to)| (to, self.held(from)));
                let Some(outer) = caller.outer else {
                    return self.end_inlined(result, ticks, caller);
                };
                self.return_to_caller(caller);
                if let Some((to, value)) = result {
                    self.give(to, value);
                }
                go(self, &path.jumped, outer);
            }
            Step::Call => {
                let passed = self.arguments(&self.plan.calls[&path.at]);
                let inner = self.caller(Some(caller));
                self.enter_inlined(&passed);
                go(self, &path.jumped, &inner);
            }
            Step::Jump(_) => go(self, &path.jumped, caller),
            Step::Branch {
                left,
                relation,
                right,
                ..
            } => {
                let holds = self.comparison(left, relation, right);
                let is_likely = path.following.is_none();
                self.branch(holds, is_likely, |this| go(this, &path.jumped, caller));
                go(self, &path.following, caller);
            }
            step => {
                self.compute_step(step);
                go(self, &path.following, caller);
            }
        }
    }

    fn end_inlined(&mut self, result: Option<(Num, Held)>, ticks: u32, caller: &Caller) {
        let left = self.code.use_var(self.left);
        let left = self.plus(left, -i64::from(ticks));
        let has_time = self.test(left, IntCC::SignedGreaterThan, 0);
        self.require(has_time, Cause::Other);
        self.return_to_caller(caller);
        self.commit(&self.present().live);
        self.code.def_var(self.left, left);
        if let Some((to, value)) = result {
            self.set(to, value);
        }
        self.arrive(next(caller.at));
    }

    fn return_to_caller(&mut self, caller: &Caller) {
        (self.at, self.here) = (caller.at, caller.position.clone());
        for &(register, kind, value) in &caller.values {
            self.keep(register, kind, value);
        }
    }
}
