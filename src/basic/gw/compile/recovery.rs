//! What the original does, rather than stop, where an instruction fails.

use super::GwCompiler;
use crate::basic::code::{Address, Num};
use crate::basic::gw::number::Operator;
use crate::basic::gw::service::{ArrayName, Slot};

#[derive(Clone, Debug)]
pub enum Recovery {
    /// After an overflow or a division by zero, the result is the largest number of its type.
    Saturate { to: Slot, sign: Sign },
    /// An array that is used without a DIM gets one.
    Dimension {
        name: ArrayName,
        subscripts: Box<[Num]>,
    },
}

#[derive(Clone, Copy, Debug)]
pub enum Sign {
    Positive,
    Of(Slot),
    OfProduct(Slot, Slot),
    OfPower { base: Num, exponent: Num },
}

impl Sign {
    pub fn of_operation(a: Slot, operator: Operator, b: Slot) -> Self {
        match operator {
            Operator::Add | Operator::Sub => Self::Of(a),
            Operator::Mul | Operator::Div => Self::OfProduct(a, b),
        }
    }
}

impl GwCompiler {
    pub fn recovery_at(&self, address: Address) -> Option<&Recovery> {
        let index = self.recoveries.binary_search_by_key(&address, |it| it.0);
        Some(&self.recoveries[index.ok()?].1)
    }

    /// For the last instruction. Gives its result.
    pub(super) fn saturating(&mut self, to: Slot, sign: Sign) -> Slot {
        self.recover_by(Recovery::Saturate { to, sign });
        to
    }

    /// For the last instruction.
    pub(super) fn dimensioning(&mut self, name: ArrayName, subscripts: &[Num]) {
        let subscripts = subscripts.into();
        self.recover_by(Recovery::Dimension { name, subscripts });
    }

    fn recover_by(&mut self, recovery: Recovery) {
        let last = Address::new(self.code.here().index() - 1);
        self.recoveries.push((last, recovery));
    }
}
