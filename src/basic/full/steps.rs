//! Full BASIC's instructions, as the compiler of native code takes them.

use super::dialect::{FullBasic, FullOp};
use crate::basic::jit::{Effect, Function, JitDialect, Step};
use crate::basic::number::{Binary, FullNumber, Unary};

impl<N: FullNumber> JitDialect<N> for FullBasic {
    fn step(op: &FullOp) -> Step {
        let (function, to, a, b) = match *op {
            FullOp::Unary {
                function, to, a, ..
            } => match function {
                Unary::Int => (Function::Floor, to, a, a),
                Unary::Abs => (Function::Abs, to, a, a),
                Unary::Sqr => (Function::Root, to, a, a),
                _ => return Step::giving(to),
            },
            FullOp::Binary {
                function, to, a, b, ..
            } => match function {
                Binary::Power => (Function::Power, to, a, b),
                Binary::Mod => (Function::Modulo, to, a, b),
                Binary::Max => (Function::Max, to, a, b),
                // These are slow, so the alarm is looked at after them.
                Binary::Perm | Binary::Comb => return Step::Other(Effect::Loop),
                Binary::Min => (Function::Min, to, a, b),
                _ => return Step::giving(to),
            },
            FullOp::Random(to) => return Step::giving(to),
            FullOp::Gosub(_) | FullOp::Return => return Step::Other(Effect::Control),
        };
        Step::Function { function, to, a, b }
    }
}
