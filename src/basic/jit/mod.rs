//! Compiles the instructions that a program runs most to native code.
//!
//! The interpreter runs first. Once it has worked long enough, a [`profile`] watches it for a while;
//! a [`plan`] takes what was seen; [`emit`] makes a function of it; and [`executable`] calls that.
//! Native code works on the VM's own data. So it can hand a statement back at any time, and does
//! when a guess fails or an error is coming.

mod emit;
mod executable;
mod inline;
mod liveness;
mod loops;
mod plan;
mod policy;
mod profile;
mod step;
#[cfg(any(test, fuzzing))]
pub mod trial;
mod whole;

pub use step::{Effect, Function, JitDialect, Shortcut, ShortcutAction, Step};

use std::ops::RangeInclusive;

use self::executable::{Executable, Outcome};
use self::plan::Plan;
use self::policy::Policy;
use self::profile::Profile;
use super::code::{Address, Bytecode};
use super::number::{Number, Representation};
use super::vm::{Vm, VmExit};
use crate::run::Alarm;

/// Leaving native code and entering it again takes about as long as so many statements.
const EXIT_COST: u64 = 8;
/// While it meets no entry, the interpreter runs for a growing number of statements between two
/// looks. The number then starts again, so that it cannot stay in step with a loop.
const LONGEST_TURN: u64 = 256;
const MISSES_PER_STATEMENT: u64 = 8;

#[derive(Default)]
pub struct Jit(Option<Box<State>>);

/// It holds nothing that a result depends on, so a copy starts afresh.
impl Clone for Jit {
    fn clone(&self) -> Self {
        Self::default()
    }
}

struct State {
    /// Of the program that the rest is about.
    edition: u64,
    policy: Policy,
    phase: Phase,
    profile: Profile,
    /// What `profile` was when its gain was last judged.
    accepted: Profile,
    profiles: u32,
    /// Statements since the last compilation.
    interpreted: u64,
    /// How many of the interpreter's turns in a row have ended where there is no entry.
    misses: u64,
    /// One for each part of the profile.
    executables: Vec<Executable>,
    /// The parts that are yet to be compiled. Between two, the run can be stopped.
    pending: Vec<RangeInclusive<Address>>,
}

#[derive(Clone, Copy)]
enum Phase {
    Waiting { statements: u64 },
    Profiling { instructions: u32 },
}

impl Jit {
    /// Does exactly what [`Vm::run`] does.
    #[inline]
    pub fn run<N: Number, D: JitDialect<N>>(
        &mut self,
        vm: &mut Vm<N>,
        program: &Bytecode<D::Op>,
        dialect: &mut D,
        deadline: u64,
        alarm: Alarm,
    ) -> VmExit {
        if const { N::REPRESENTATION.is_none() } {
            return vm.run(program, dialect, deadline, alarm);
        }
        let state = match &mut self.0 {
            Some(state) if state.edition == vm.edition() => state,
            stale => stale.insert(State::new(vm.edition())),
        };
        state.run(vm, program, dialect, deadline, alarm)
    }
}

fn representation<N: Number>() -> Representation {
    N::REPRESENTATION.expect("other numbers are left to the interpreter")
}

impl State {
    #[cold]
    fn new(edition: u64) -> Box<Self> {
        let policy = Policy::chosen();
        let mut state = Box::new(Self {
            edition,
            policy,
            phase: Phase::Waiting {
                statements: policy.wait(0),
            },
            profile: Profile::default(),
            accepted: Profile::default(),
            profiles: 0,
            interpreted: 0,
            misses: 0,
            executables: Vec::new(),
            pending: Vec::new(),
        });
        state.count(0);
        state
    }

    fn run<N: Number, D: JitDialect<N>>(
        &mut self,
        vm: &mut Vm<N>,
        program: &Bytecode<D::Op>,
        dialect: &mut D,
        deadline: u64,
        alarm: Alarm,
    ) -> VmExit {
        loop {
            if let Phase::Profiling { instructions: 0 } = self.phase {
                self.end_profile(program.code.len());
            }
            if !alarm.is_due()
                && let Some(part) = self.pending.pop()
            {
                self.compile::<N, D>(part, vm, program);
            }
            let start = (vm.pc(), vm.ticks());
            let outcome = (self.executables.iter_mut())
                .find_map(|executable| executable.run(vm, program, dialect, deadline, alarm));
            self.misses = if outcome.is_some() {
                0
            } else {
                self.misses + 1
            };
            match outcome {
                Some(Outcome::Stopped(exit)) => return exit,
                Some(Outcome::Bailout { blamed, cause }) => {
                    self.profile.note_exit(blamed, cause);
                    self.count(EXIT_COST);
                    // Another executable may go on from here.
                    if start != (vm.pc(), vm.ticks()) && !alarm.is_due() {
                        continue;
                    }
                }
                None => {}
            }
            let ticks = vm.ticks();
            let exit = match (self.phase, !self.executables.is_empty()) {
                (Phase::Profiling { .. }, _) => self.watch(vm, program, dialect, alarm),
                (Phase::Waiting { .. }, true) => {
                    let until =
                        deadline.min(ticks + self.misses / MISSES_PER_STATEMENT % LONGEST_TURN);
                    vm.run(program, dialect, until, alarm)
                }
                (Phase::Waiting { statements }, false) => {
                    let until = deadline.min(ticks.saturating_add(statements));
                    vm.run(program, dialect, until, alarm)
                }
            };
            self.count(vm.ticks() - ticks);
            let has_jumped = exit == VmExit::Paused && vm.pc().index() < program.code.len();
            if !has_jumped || vm.ticks() >= deadline || alarm.is_due() {
                return exit;
            }
        }
    }

    #[inline]
    fn count(&mut self, interpreted: u64) {
        self.interpreted += interpreted;
        if let Phase::Waiting { statements } = self.phase {
            self.phase = match statements.saturating_sub(interpreted) {
                0 => Phase::Profiling {
                    instructions: self.policy.profile_length(self.profiles),
                },
                statements => Phase::Waiting { statements },
            };
        }
    }

    /// Interprets as far as the next jump, one instruction at a time.
    #[inline(never)]
    fn watch<N: Number, D: JitDialect<N>>(
        &mut self,
        vm: &mut Vm<N>,
        program: &Bytecode<D::Op>,
        dialect: &mut D,
        alarm: Alarm,
    ) -> VmExit {
        while let Some(instruction) = program.code.get(vm.pc().index()) {
            if let Phase::Profiling { instructions } = &mut self.phase {
                *instructions = instructions.saturating_sub(1);
            }
            let (at, step) = (vm.pc(), Step::of::<N, D>(&instruction.op, program));
            self.profile
                .note_start(at, step, dialect.shortcut_of(&instruction.op), vm);
            let next = Address::new(at.index() + 1);
            let exit = vm.run_before(next, program, dialect, vm.ticks(), alarm);
            if exit != VmExit::Paused {
                return exit;
            }
            self.profile.note_end(at, step, vm);
            if !vm.has_fallen_through() {
                break;
            }
        }
        VmExit::Paused
    }

    #[cold]
    fn end_profile(&mut self, program_length: usize) {
        if self.policy == Policy::Always {
            self.profile.include_all(program_length);
        }
        if self.profile.take_gain() < 0 && self.policy == Policy::Hot {
            self.profile = self.accepted.clone();
        }
        if self.policy.is_worth(self.profile.len(), self.interpreted) {
            self.interpreted = 0;
            if self.profile.take_changed() {
                (self.pending, self.executables) = (self.profile.parts(), Vec::new());
            } else if self.profile.is_full() {
                // The program has moved on to other work.
                self.profile = Profile::default();
            }
        }
        self.accepted = self.profile.clone();
        self.profiles += 1;
        self.phase = Phase::Waiting {
            statements: self.policy.wait(self.profiles),
        };
    }

    #[cold]
    fn compile<N: Number, D: JitDialect<N>>(
        &mut self,
        part: RangeInclusive<Address>,
        vm: &Vm<N>,
        program: &Bytecode<D::Op>,
    ) {
        match Executable::new::<N, D>(&Plan::new::<N, D>(&self.profile, part, program, vm)) {
            Some(executable) => self.executables.push(executable),
            None => (self.policy, self.pending) = (Policy::Off, Vec::new()),
        }
    }
}
