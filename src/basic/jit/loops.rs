//! Chooses what loops and recursions keep in the processor. Any choice would be correct.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use super::plan::{PlainCall, Plan, next};
use super::step::{Effect, Step};
use crate::basic::code::{Address, Num, Usage};
use crate::basic::number::Representation;

/// More than these would not fit the processor's registers.
const MOST_KEPT: usize = 12;
/// A loop with no more than these also keeps those of the loop around it.
const MOST_CARRIED: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Whole,
    Float,
}

pub type Kept = BTreeSet<(Num, Kind)>;
type Stretch = RangeInclusive<Address>;

#[derive(Clone, Default)]
pub struct LoopRegisters {
    /// What every join of the loop has in the processor.
    pub kept: Kept,
    /// Those of them that are stored only when the loop is left.
    pub stored_late: BTreeSet<Num>,
}

/// `ends` has the last address of each loop, by its first.
pub fn choose(
    plan: &Plan,
    ends: BTreeMap<Address, Address>,
    fractional: &BTreeSet<Num>,
) -> Vec<(Stretch, LoopRegisters)> {
    let mut loops: Vec<(Stretch, LoopRegisters)> = Vec::new();
    for (head, end) in ends {
        let Some(mut own) = of_loop(plan, head..=end, fractional) else {
            continue;
        };
        if let Some((_, outer)) = loops.iter().rfind(|(it, _)| it.contains(&end)) {
            own.carry(outer);
        }
        loops.push((head..=end, own));
    }
    let recursions = plan.calls.iter().filter_map(|(site, call)| {
        let routine = routine_from(plan, call.linkage.entry);
        let registers = of_recursion(plan, call, routine.clone(), fractional);
        routine.contains(site).then_some((routine, registers))
    });
    loops.extend(recursions);
    loops
}

impl LoopRegisters {
    fn carry(&mut self, outer: &Self) {
        let wholes = self.kept.union(&outer.kept);
        if wholes.filter(|(_, kind)| *kind == Kind::Whole).count() <= MOST_CARRIED
            && self.kept.union(&outer.kept).count() <= MOST_KEPT
        {
            self.kept.extend(&outer.kept);
            self.stored_late.extend(&outer.stored_late);
        }
    }
}

/// The registers that a loop reads before it writes them, unless it may change any.
fn of_loop(plan: &Plan, range: Stretch, fractional: &BTreeSet<Num>) -> Option<LoopRegisters> {
    let (mut read, mut written) = (Vec::new(), BTreeSet::new());
    let mut needs_memory = false;
    for node in plan.nodes.range(range).map(|(_, node)| node) {
        let step = node.step;
        let operands = step.operands().chain(step.subscripts()).chain(step.limit());
        let of_shortcuts = node.seen.shortcuts.iter().filter_map(|it| it.register());
        for register in operands
            .filter(|_| !node.is_interpreted)
            .chain(of_shortcuts.clone())
        {
            if !(written.contains(&register)
                || read.contains(&register)
                || plan.usages[register.index()] != Usage::Variable)
            {
                read.push(register);
            }
        }
        needs_memory |=
            step.follows_reference() || (node.is_interpreted && node.seen.shortcuts.is_empty());
        written.extend(of_shortcuts);
        match step.effect() {
            Effect::Register(register) => drop(written.insert(register)),
            Effect::Anything => return None,
            _ => {}
        }
    }
    let kept = |register| with_kind(plan, register, !fractional.contains(&register));
    let kept: Kept = read.into_iter().filter_map(kept).take(MOST_KEPT).collect();
    written.retain(|&register| !needs_memory && kept.iter().any(|&(it, _)| it == register));
    Some(LoopRegisters {
        kept,
        stored_late: written,
    })
}

/// A routine's own variables go between the processor and the saved values, and nowhere else.
fn of_recursion(
    plan: &Plan,
    call: &PlainCall,
    routine: Stretch,
    fractional: &BTreeSet<Num>,
) -> LoopRegisters {
    let steps = || plan.nodes.range(routine.clone()).map(|(_, it)| it.step);
    let is_used = |register| {
        call.linkage.passes.iter().any(|&(it, _)| it == register)
            || steps().any(|it| it.effect() == Effect::Register(register))
    };
    // Among floats, integers pay only as subscripts.
    let wants_integers = plan.representation == Representation::Decimal
        || steps().any(|step| step.subscripts().next().is_some());
    let kept: Kept = (plan.lasting_numbers(call).into_iter())
        .map(|(register, _)| register)
        .filter(|&it| plan.usages[it.index()] == Usage::Variable && is_used(it))
        .filter_map(|it| with_kind(plan, it, wants_integers && !fractional.contains(&it)))
        .take(MOST_CARRIED)
        .collect();
    let stored_late = kept.iter().map(|&(register, _)| register).collect();
    LoopRegisters { kept, stored_late }
}

fn with_kind(plan: &Plan, register: Num, is_whole: bool) -> Option<(Num, Kind)> {
    match (is_whole, plan.representation) {
        (true, _) => Some((register, Kind::Whole)),
        (false, Representation::Decimal) => None,
        (false, _) => Some((register, Kind::Float)),
    }
}

/// As far as a run can come from a routine's entry without a call or a return.
fn routine_from(plan: &Plan, entry: Address) -> Stretch {
    let mut end = entry;
    for (&at, node) in plan.nodes.range(entry..) {
        if at > end {
            break;
        }
        let following =
            Some(next(at)).filter(|_| !matches!(node.step, Step::Jump(_) | Step::Return));
        end = following
            .into_iter()
            .chain(node.step.target())
            .fold(end, Address::max);
    }
    entry..=end
}
