//! Decides what is compiled, where it can be entered, and what its loops keep in the processor.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use super::liveness::{self, Live};
use super::loops::{self, LoopRegisters};
use super::profile::{Profile, Seen};
use super::representation;
use super::step::{Effect, Function, JitDialect, Step};
use crate::basic::code::{
    Address, Arr, Banks, Bytecode, Call, CallId, Linkage, Num, Op, Operand, Referent,
    RoutineRegisters, Usage,
};
use crate::basic::number::{Number, Representation};
use crate::basic::vm::Vm;
use crate::basic::vm::raw::{MOST_ARRAYS, Shape, UsedArrays};

/// A call saves its routine's registers one by one.
const MOST_SAVED: usize = 16;

pub struct Node {
    pub step: Step,
    /// As in the instruction: counts of statements.
    pub before: u32,
    pub after: u32,
    pub seen: Seen,
    pub live: Live,
    pub is_of_dialect: bool,
    /// Whether native code calls the interpreter for it.
    pub is_interpreted: bool,
}

/// A call that concerns only numbers, and references to them.
pub struct PlainCall<'a> {
    pub id: CallId,
    pub call: &'a Call,
    pub linkage: &'a Linkage,
    pub own: &'a RoutineRegisters,
}

pub struct Plan<'a> {
    pub representation: Representation,
    pub banks: Banks,
    pub nodes: BTreeMap<Address, Node>,
    /// By the address of the instruction.
    pub calls: BTreeMap<Address, PlainCall<'a>>,
    pub constants: BTreeMap<Num, [u64; 2]>,
    pub usages: Vec<Usage>,
    /// The registers that a reference may point to.
    pub referents: BTreeSet<Num>,
    pub arrays: UsedArrays,
    /// Where more than one path may meet.
    pub joins: BTreeSet<Address>,
    /// The joins at which the interpreter can hand over. Every jump backwards is to one of them.
    pub entries: BTreeSet<Address>,
    loops: Vec<(RangeInclusive<Address>, LoopRegisters)>,
}

pub fn next(address: Address) -> Address {
    Address::new(address.index() + 1)
}

impl Node {
    /// Whether native code has the dialect work out its number, which is quicker than interpreting.
    pub fn is_computed(&self) -> bool {
        self.is_interpreted
            && self.is_of_dialect
            && matches!(self.step.effect(), Effect::Register(_))
    }

    pub fn targets(&self) -> impl Iterator<Item = Address> {
        self.seen.targets_with(self.step)
    }
}

impl<'a> PlainCall<'a> {
    fn at<X>(address: Address, program: &'a Bytecode<X>) -> Option<(Address, Self)> {
        let Op::Call(id) = program.code.get(address.index())?.op else {
            return None;
        };
        let (call, linkage) = (&program.calls[id.index()], &program.linkages[id.index()]);
        let own = &program.routines[call.routine.index()].registers;
        let is_plain = own.texts.is_empty()
            && own.arrays.is_empty()
            && !matches!(call.result, Some(Operand::Text(_)))
            && own.numbers.len() + own.references.len() <= MOST_SAVED
            // `DEF FNA(X,X)` has a block twice.
            && BTreeSet::from_iter(&own.numbers).len() == own.numbers.len()
            && !call
                .references
                .iter()
                .any(|it| matches!(it, Referent::Text(_)));
        is_plain.then_some((
            address,
            Self {
                id,
                call,
                linkage,
                own,
            },
        ))
    }
}

impl<'a> Plan<'a> {
    pub fn new<N: Number, D: JitDialect<N>>(
        profile: &Profile,
        part: RangeInclusive<Address>,
        program: &'a Bytecode<D::Op>,
        vm: &Vm<N>,
    ) -> Self {
        let node = |(&address, seen): (&Address, &Seen)| {
            let instruction = program.code.get(address.index())?;
            let node = Node {
                step: Step::of::<N, D>(&instruction.op, program),
                before: instruction.before,
                after: instruction.after,
                seen: seen.clone(),
                live: Live::after::<N, D>(address, program),
                is_of_dialect: matches!(instruction.op, Op::Dialect(_)),
                is_interpreted: false,
            };
            Some((address, node))
        };
        let registers = (0..program.usages.len()).map(Num::new);
        let constants = registers.filter(|it| program.usages[it.index()] == Usage::Constant);
        let mut usages = program.usages.clone();
        for routine in &program.routines {
            // A return reads it.
            if let Some(Operand::Number(result)) = routine.result {
                usages[result.index()] = Usage::Variable;
            }
        }
        let returned_to = profile.instructions.values().flat_map(|seen| &seen.targets);
        let call_sites = (returned_to.map(|target| Address::new(target.index().saturating_sub(1))))
            .chain(profile.instructions.keys().copied());
        let mut plan = Self {
            representation: representation::<N>(),
            banks: program.banks,
            nodes: (profile.instructions.range(part.clone()))
                .filter_map(node)
                .collect(),
            calls: call_sites
                .filter_map(|site| PlainCall::at(site, program))
                .collect(),
            constants: constants.map(|it| (it, vm[it].words())).collect(),
            usages,
            referents: liveness::all_referents(program).collect(),
            arrays: UsedArrays {
                registers: Vec::new(),
                has_references: !program.subscripts.is_empty(),
            },
            joins: BTreeSet::new(),
            entries: BTreeSet::new(),
            loops: Vec::new(),
        };
        // The other parts come in by a jump, or at the start.
        for (&at, seen) in profile
            .instructions
            .iter()
            .filter(|(at, _)| !part.contains(at))
        {
            let step = Step::of::<N, D>(&program.code[at.index()].op, program);
            plan.entries
                .extend(seen.targets_with(step).chain([next(at)]));
        }
        let arrays: BTreeSet<Arr> = plan
            .nodes
            .values()
            .filter_map(|it| it.step.array())
            .collect();
        let shaped = |array| {
            let shape = Shape::of(vm.heap.array(array));
            (
                array,
                Some(shape).filter(|&it| it != Shape::default() && !profile.arrays_change),
            )
        };
        plan.arrays.registers = arrays.into_iter().take(MOST_ARRAYS).map(shaped).collect();
        plan.complete(&profile.fractional);
        plan
    }

    fn complete(&mut self, fractional: &BTreeSet<Num>) {
        self.arrays.has_references &= self
            .nodes
            .values()
            .any(|node| node.step.follows_reference());
        let interpreted: Vec<bool> = self
            .nodes
            .iter()
            .map(|(&at, node)| !self.can_compile(at, node))
            .collect();
        for ((at, node), is_interpreted) in self.nodes.iter_mut().zip(interpreted) {
            node.is_interpreted = is_interpreted;
            if let Some(call) = self.calls.get(at) {
                node.seen.targets = vec![call.linkage.entry];
            }
        }
        let ranges = self.find_joins();
        self.loops = loops::choose(self, ranges, fractional);
    }

    pub fn whole_constant(&self, register: Num) -> Option<i64> {
        self.representation.whole(*self.constants.get(&register)?)
    }

    /// The callee's registers that matter, each with its place among the saved values.
    pub fn lasting_numbers(&self, call: &PlainCall) -> Vec<(Num, usize)> {
        let registers = call.linkage.blocks.iter().flat_map(|it| it.registers());
        let lasts = |it: Num| !matches!(self.usages[it.index()], Usage::Unused | Usage::Temporary);
        registers.zip(0..).filter(|&(it, _)| lasts(it)).collect()
    }

    /// The plain call that a return to this address ends.
    pub fn call_before(&self, address: Address) -> Option<(Address, &PlainCall<'a>)> {
        let site = Address::new(address.index().checked_sub(1)?);
        Some((site, self.calls.get(&site)?))
    }

    /// Of the innermost loop around an address.
    pub fn loop_at(&self, address: Address) -> LoopRegisters {
        let around = self
            .loops
            .iter()
            .filter(|(range, _)| range.contains(&address));
        let innermost = around.min_by_key(|(range, _)| range.end().index() - range.start().index());
        innermost.map(|(_, it)| it.clone()).unwrap_or_default()
    }

    fn can_compile(&self, at: Address, Node { step, seen, .. }: &Node) -> bool {
        let has_floats = self.representation != Representation::Decimal;
        if seen.is_unusual
            || step
                .array()
                .is_some_and(|array| self.arrays.registers.iter().all(|it| it.0 != array))
        {
            return false;
        }
        match *step {
            Step::Other(_) => false,
            Step::Copy { .. } | Step::Locate { .. } | Step::Jump(_) | Step::Service(_) => true,
            Step::Text(_) | Step::TextBranch { .. } => true,
            Step::Call => self.calls.contains_key(&at),
            Step::Return => seen
                .targets
                .iter()
                .all(|&to| self.call_before(to).is_some()),
            Step::Function { function, b, .. } => match function {
                Function::Power if self.whole_constant(b) != Some(2) => false,
                Function::Root => has_floats,
                _ => !seen.has_fraction || (has_floats && function.takes_floats()),
            },
            Step::Arithmetic { .. }
            | Step::Branch { .. }
            | Step::JumpIfBeyond { .. }
            | Step::Next { .. } => has_floats || !seen.has_fraction,
        }
    }

    /// Gives the last address of each loop, by its first.
    fn find_joins(&mut self) -> BTreeMap<Address, Address> {
        let mut loops = BTreeMap::new();
        for (&at, node) in &self.nodes {
            let is_call = matches!(node.step, Step::Call | Step::Return);
            for target in node.targets() {
                self.joins.insert(target);
                if target <= at || is_call {
                    self.entries.insert(target);
                }
                if target <= at && !is_call {
                    loops.insert(target, at);
                }
            }
            let stops = match node.step {
                Step::Service(_) => true,
                Step::Text(call) => call.operation.is_service() && node.is_interpreted,
                _ => false,
            };
            if stops {
                self.entries.insert(next(at));
            }
            if matches!(node.step, Step::Next { .. }) || !node.seen.shortcuts.is_empty() {
                self.joins.insert(next(at));
            }
        }
        self.joins.extend(&self.entries);
        self.joins
            .retain(|address| self.nodes.contains_key(address));
        self.entries
            .retain(|address| self.nodes.contains_key(address));
        loops
    }
}

impl Function {
    pub(super) fn takes_floats(self) -> bool {
        matches!(
            self,
            Self::Negate
                | Self::Abs
                | Self::Floor
                | Self::Root
                | Self::Power
                | Self::Max
                | Self::Min
                | Self::Truth(_)
        )
    }
}
