//! What a call does to the number registers, worked out ahead of the run.

use super::{Address, Block, Call, Num, Operand, Referent, Routine};

/// Where an argument is, once the callee's blocks are saved.
#[derive(Clone, Copy, Debug)]
pub enum ArgumentSource {
    Register(Num),
    /// Among the values of those blocks.
    Saved(u32),
}

#[derive(Clone, Debug, Default)]
pub struct Linkage {
    pub entry: Address,
    pub blocks: Box<[Block]>,
    /// Each parameter, and its argument.
    pub passes: Box<[(Num, ArgumentSource)]>,
    /// The callee's register for its result, and the caller's.
    pub result: Option<(Num, Num)>,
    /// False if the callee has no references, or a recursion passes each on unchanged.
    pub saves_references: bool,
    /// Whether strings, arrays or references are concerned too.
    pub has_more: bool,
}

impl Linkage {
    pub(super) fn new(call: &Call, routine: &Routine) -> Self {
        let own = &routine.registers;
        let source = |&argument: &Num| match Block::position(&own.numbers, argument) {
            Some(position) => ArgumentSource::Saved(position as u32),
            None => ArgumentSource::Register(argument),
        };
        let parameters = own.numbers.iter().flat_map(|block| block.registers());
        let result = match (routine.result, call.result) {
            (Some(Operand::Number(from)), Some(Operand::Number(to))) => Some((from, to)),
            _ => None,
        };
        let unchanged = own.references.iter().map(|&it| Referent::NumberThrough(it));
        let saves_references = !unchanged.eq(call.references.iter().copied());
        Self {
            entry: routine.entry,
            blocks: own.numbers.as_slice().into(),
            passes: (parameters.zip(call.numbers.iter().map(source)))
                .chain(call.copies.iter().map(|(to, from)| (*to, source(from))))
                .collect(),
            result,
            saves_references,
            has_more: saves_references
                || own.texts.len() + own.arrays.len() > 0
                || matches!(call.result, Some(Operand::Text(_))),
        }
    }
}
