//! Maps native code into memory and calls it. All of typein's `unsafe` for that is here.
//!
//! It is sound because of these invariants.
//! 1. The code comes from [`emit`] alone. It is writable only before it is executable.
//! 2. The code reaches memory only through the [`Frame`]. It checks every subscript, reference and
//!    end of a stack against the sizes there, or against a shape that has been compared with those.
//!    Registers are constants of the code: `emit` checks
//!    them against the plan's banks, and [`Executable::run`] checks those against the VM's.
//! 3. Any bits are a valid value of what the code writes: numbers that have a `Representation`,
//!    references, activations and control entries.
//! 4. The frame's addresses are found anew before each run. During it, Rust works on the VM only in
//!    [`compute`] and [`text`], which move nothing that the frame points to, and in [`interpret`], which finds them again after every
//!    instruction whose `Effect` can move them.
//! 5. The code never calls itself, so BASIC's recursion takes none of the processor's stack.

#![allow(unsafe_code)]

use std::mem;

use memmap2::{Mmap, MmapMut};
use strum::{EnumCount, VariantArray};

use super::emit::{self, Exit, ExitKind, Refresh};
use super::plan::Plan;
use super::profile::Cause;
use super::step::JitDialect;
use crate::basic::code::{Address, Banks, Block, Bytecode, Str, TextOperation};
use crate::basic::number::{Number, Representation};
use crate::basic::vm::raw::{RawVm, UsedArrays};
use crate::basic::vm::{Vm, VmExit};
use crate::run::Alarm;

/// What [`interpret`] gives, unless it is the address of a jump.
pub const FELL_THROUGH: i64 = -1;
const STOPPED: i64 = -2;

/// Takes the number of an entry, and gives that of an exit.
type Function = unsafe extern "C" fn(*mut Frame, u32) -> u32;
type Callback = unsafe extern "C" fn(*mut Frame, u32, u32, Refresh) -> i64;
type TextCallback = unsafe extern "C" fn(*mut Frame, Str, Str, i64, i64) -> i64;

#[repr(C)]
pub struct Frame {
    /// The ticks before the deadline.
    pub left: i64,
    pub interpret: Callback,
    pub compute: unsafe extern "C" fn(*mut Frame, u32) -> u32,
    /// One for each [`TextOperation`].
    pub texts: &'static [TextCallback; TextOperation::COUNT],
    /// The [`Host`] that those are made for.
    host: *mut (),
    pub vm: RawVm,
}

struct Host<'a, N, D: JitDialect<N>> {
    vm: &'a mut Vm<N>,
    program: &'a Bytecode<D::Op>,
    dialect: &'a mut D,
    arrays: &'a UsedArrays,
    deadline: i64,
    alarm: Alarm,
    /// Of the interpreter's last turn, if that ends the run.
    outcome: Outcome,
}

#[derive(Clone, Copy)]
pub enum Outcome {
    Stopped(VmExit),
    /// The interpreter is to go on.
    Bailout {
        blamed: Address,
        cause: Cause,
    },
}

pub struct Executable {
    memory: Mmap,
    frame: Box<Frame>,
    /// By address.
    entries: Vec<Option<u16>>,
    exits: Vec<Exit>,
    arrays: UsedArrays,
    banks: Banks,
    representation: Representation,
}

impl Executable {
    /// Gives nothing if the processor is not supported, or the system will not map code.
    pub fn new<N: Number, D: JitDialect<N>>(plan: &Plan) -> Option<Self> {
        let code = emit::compile(plan)?;
        let mut memory = MmapMut::map_anon(code.bytes.len()).ok()?;
        memory.copy_from_slice(&code.bytes);
        let mut entries = vec![None; plan.entries.last().map_or(0, |last| last.index() + 1)];
        for (number, entry) in (0..).zip(&plan.entries) {
            entries[entry.index()] = Some(number);
        }
        Some(Self {
            memory: memory.make_exec().ok()?,
            frame: Box::new(Frame {
                left: 0,
                interpret: interpret::<N, D>,
                compute: compute::<N, D>,
                texts: text_callbacks::<N, D>(),
                host: std::ptr::null_mut(),
                vm: RawVm::default(),
            }),
            entries,
            exits: code.exits,
            arrays: plan.arrays.clone(),
            banks: plan.banks,
            representation: plan.representation,
        })
    }

    /// Gives nothing if the VM is not at an entry.
    #[inline]
    pub fn run<N: Number, D: JitDialect<N>>(
        &mut self,
        vm: &mut Vm<N>,
        program: &Bytecode<D::Op>,
        dialect: &mut D,
        deadline: u64,
        alarm: Alarm,
    ) -> Option<Outcome> {
        let entry = (*self.entries.get(vm.pc().index())?)?;
        let (frame, deadline) = (&mut *self.frame, deadline.min(i64::MAX as u64 / 2) as i64);
        if vm.is_near_call_limits() {
            return None;
        }
        frame.vm.find_stacks(vm, dialect.control());
        if !frame.vm.find_arrays(vm, &self.arrays) {
            let (blamed, cause) = (vm.pc(), Cause::Reshaped);
            return Some(Outcome::Bailout { blamed, cause });
        }
        assert!(
            N::REPRESENTATION == Some(self.representation)
                && size_of::<N>() == self.representation.word_count() * size_of::<u64>()
                && frame.vm.spaces[0].len >= self.banks.blocks * Block::SIZE
                && frame.vm.references.len >= self.banks.references
        );
        frame.left = deadline - vm.ticks() as i64;
        let mut host = Host {
            vm,
            program,
            dialect,
            arrays: &self.arrays,
            deadline,
            alarm,
            outcome: Outcome::Bailout {
                blamed: Address::default(),
                cause: Cause::Other,
            },
        };
        // Set here, the callbacks are sure to have the types of this `host`.
        (frame.interpret, frame.compute) = (interpret::<N, D>, compute::<N, D>);
        frame.texts = text_callbacks::<N, D>();
        frame.host = (&raw mut host).cast();
        // SAFETY: the memory holds a function of this type, and the invariants above hold.
        let exit = unsafe {
            mem::transmute::<*const u8, Function>(self.memory.as_ptr())(frame, entry.into())
        };
        let Exit {
            at,
            blamed,
            uncounted,
            kind,
        } = self.exits[exit as usize];
        let outcome = match kind {
            ExitKind::Interpreted => return Some(host.outcome),
            ExitKind::Deadline => Outcome::Stopped(VmExit::Paused),
            ExitKind::Service(service) => Outcome::Stopped(VmExit::Service(service)),
            ExitKind::Bailout(cause) => Outcome::Bailout { blamed, cause },
        };
        frame.vm.return_stacks(host.vm, host.dialect.control());
        host.vm
            .resume_at(at, (deadline - frame.left) as u64 + u64::from(uncounted));
        Some(outcome)
    }
}

/// Interprets from `start` up to `end`, or to the first jump.
///
/// # Safety
/// Only the code that [`Executable::run`] has called may call it, with the frame that it was given.
unsafe extern "C" fn interpret<N: Number, D: JitDialect<N>>(
    frame: *mut Frame,
    start: u32,
    end: u32,
    refresh: Refresh,
) -> i64 {
    // SAFETY: `run` has set both pointers, and uses neither until the code returns.
    let (host, frame) = unsafe { (&mut *(*frame).host.cast::<Host<N, D>>(), &mut *frame) };
    let (vm, ticks) = (&mut *host.vm, (host.deadline - frame.left) as u64);
    frame.vm.return_stacks(vm, host.dialect.control());
    vm.resume_at(Address::new(start as usize), ticks);
    let exit = vm.run_before(
        Address::new(end as usize),
        host.program,
        host.dialect,
        ticks,
        host.alarm,
    );
    frame.left = host.deadline - vm.ticks() as i64;
    let is_late = host.alarm.is_due();
    if exit != VmExit::Paused || (!vm.has_fallen_through() && (frame.left <= 0 || is_late)) {
        host.outcome = Outcome::Stopped(exit);
        return STOPPED;
    }
    if is_late || (refresh != Refresh::Nothing && vm.is_near_call_limits()) {
        return STOPPED;
    }
    if refresh != Refresh::Nothing {
        frame.vm.find_stacks(vm, host.dialect.control());
    }
    if refresh == Refresh::Arrays && !frame.vm.find_arrays(vm, host.arrays) {
        return STOPPED;
    }
    match vm.has_fallen_through() {
        true => FELL_THROUGH,
        false => vm.pc().index() as i64,
    }
}

/// Gives 1 if the dialect's instruction has succeeded.
///
/// # Safety
/// As for [`interpret`].
unsafe extern "C" fn compute<N: Number, D: JitDialect<N>>(frame: *mut Frame, at: u32) -> u32 {
    // SAFETY: as in `interpret`.
    let host = unsafe { &mut *(*frame).host.cast::<Host<N, D>>() };
    (host
        .vm
        .compute(Address::new(at as usize), host.program, host.dialect))
    .into()
}

#[rustfmt::skip]
fn text_callbacks<N: Number, D: JitDialect<N>>() -> &'static [TextCallback; TextOperation::COUNT] {
    &[
        text::<N, D, 0>, text::<N, D, 1>, text::<N, D, 2>, text::<N, D, 3>, text::<N, D, 4>,
        text::<N, D, 5>, text::<N, D, 6>, text::<N, D, 7>, text::<N, D, 8>, text::<N, D, 9>,
        text::<N, D, 10>, text::<N, D, 11>, text::<N, D, 12>,
    ]
}

/// Gives what `Heap::try_text` gives, or -1.
///
/// # Safety
/// As for [`interpret`].
unsafe extern "C" fn text<N: Number, D: JitDialect<N>, const OPERATION: usize>(
    frame: *mut Frame,
    a: Str,
    b: Str,
    x: i64,
    y: i64,
) -> i64 {
    // SAFETY: as in `interpret`.
    let host = unsafe { &mut *(*frame).host.cast::<Host<N, D>>() };
    let operation = const { TextOperation::VARIANTS[OPERATION] };
    let given = (host.vm.heap).try_text(operation, [a, b], [x, y], D::LONGEST_TEXT);
    given.map_or(-1, |it| it as i64)
}
