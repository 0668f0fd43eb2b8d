//! Which temporaries are still needed after an instruction.

use super::step::{Effect, JitDialect, Step};
use crate::basic::code::{Address, Bytecode, Call, Num, Op, Referent};

/// In a longer statement, all count as needed.
const FARTHEST: usize = 64;

#[derive(Clone)]
pub enum Live {
    All,
    Only(Vec<Num>),
}

fn referents(call: &Call) -> impl Iterator<Item = Num> {
    call.references
        .iter()
        .filter_map(|referent| match *referent {
            Referent::Number(register) => Some(register),
            _ => None,
        })
}

/// The registers that a reference may point to.
pub fn all_referents<X>(program: &Bytecode<X>) -> impl Iterator<Item = Num> {
    program.calls.iter().flat_map(referents)
}

impl Live {
    pub fn after<N, D: JitDialect<N>>(at: Address, program: &Bytecode<D::Op>) -> Self {
        let statement = program.code[at.index()].after;
        let rest = program.code[at.index()..]
            .iter()
            .take_while(|it| it.after == statement);
        let (mut live, mut overwritten, mut has_branched) = (Vec::new(), Vec::new(), false);
        for (distance, instruction) in rest.enumerate() {
            let step = Step::of::<N, D>(&instruction.op, program);
            let repeats_a_part = |to: Address| {
                to.index() <= at.index() + distance && program.code[to.index()].before == statement
            };
            if distance > FARTHEST
                || step.target().is_some_and(repeats_a_part)
                || matches!(step, Step::Other(_) | Step::Service(_))
            {
                return Self::All;
            }
            let mut read: Vec<Num> = step
                .operands()
                .chain(step.subscripts())
                .chain(step.limit())
                .collect();
            if let Op::Call(call) = instruction.op {
                let call = &program.calls[call.index()];
                live.extend(referents(call));
                read.extend(
                    call.numbers
                        .iter()
                        .chain(call.copies.iter().map(|(_, from)| from)),
                );
            }
            if distance > 0 {
                live.extend(read.into_iter().filter(|it| !overwritten.contains(it)));
                if let (Effect::Register(result), false) = (step.effect(), has_branched) {
                    overwritten.push(result);
                }
            }
            has_branched |= step.target().is_some();
        }
        Self::Only(live)
    }

    pub fn contains(&self, register: Num) -> bool {
        match self {
            Self::All => true,
            Self::Only(live) => live.contains(&register),
        }
    }
}
