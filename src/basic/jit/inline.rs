//! Finds the paths through a routine that change only its own numbers. A call that takes such a path
//! needs no saving and restoring: it is a small function, or the base case of a recursion.

use super::plan::{Plan, next};
use super::step::{Place, Step};
use crate::basic::code::{Address, Block, Num, Usage};

/// For all the paths of one call together.
const MOST_INSTRUCTIONS: usize = 24;
/// How many calls may be unfinished on a path. `vm::raw` keeps room for them.
const DEEPEST: usize = 2;

pub struct Path {
    pub at: Address,
    /// Where the instruction jumps, and where it goes on. What is left out needs a real call.
    pub jumped: Option<Box<Path>>,
    pub following: Option<Box<Path>>,
}

impl Path {
    pub fn through(site: Address, plan: &Plan) -> Option<Box<Self>> {
        let entry = plan.calls[&site].linkage.entry;
        Self::from(entry, &[site], plan, &mut { MOST_INSTRUCTIONS })
    }

    /// `sites` has the unfinished calls.
    fn from(at: Address, sites: &[Address], plan: &Plan, room: &mut usize) -> Option<Box<Self>> {
        let (node, (&site, outer)) = (plan.nodes.get(&at)?, sites.split_last()?);
        *room = room.checked_sub(1)?;
        let is_own = |it: Num| {
            plan.usages[it.index()] == Usage::Temporary
                || Block::position(&plan.calls[&site].own.numbers, it).is_some()
        };
        let mut onward = |to: Address| match to > at {
            true => Self::from(to, sites, plan, room),
            false => None,
        };
        let (jumped, following) = match node.step {
            Step::Return if outer.is_empty() => (None, None),
            Step::Return => (Some(Self::from(next(site), outer, plan, room)?), None),
            _ if node.is_interpreted || node.step.follows_reference() => return None,
            Step::Call if sites.len() < DEEPEST => {
                let linkage = plan.calls[&at].linkage;
                if linkage.result.is_some_and(|(_, to)| !is_own(to)) {
                    return None;
                }
                let sites = [sites, &[at]].concat();
                (Self::from(linkage.entry, &sites, plan, room), None)
            }
            Step::Jump(to) => (onward(to), None),
            Step::Branch { to, .. } => (onward(to), onward(next(at))),
            Step::Copy {
                to: Place::Register(to),
                ..
            }
            | Step::Arithmetic { to, .. }
            | Step::Function { to, .. }
                if is_own(to) =>
            {
                (None, onward(next(at)))
            }
            _ => return None,
        };
        let returns = matches!(node.step, Step::Return) || jumped.is_some() || following.is_some();
        returns.then(|| {
            Box::new(Self {
                at,
                jumped,
                following,
            })
        })
    }
}
