//! Work on strings, in one form for the VM and for native code.

use super::{Num, Str};

/// Each gives a string or a number. A string goes to the first of the call's strings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, strum::EnumCount)]
pub enum TextOperation {
    Copy,
    Append,
    Slice,
    Length,
    /// Gives 0, 1 or 2 for less, equal and greater.
    Compare,
    /// STR$. From here on they are the usual cases of services.
    Digits,
    /// CHR$.
    Character,
    /// ORD.
    Code,
    Position,
    Substring,
    Middle,
    Left,
    Right,
}

#[derive(Clone, Copy, Debug)]
pub struct TextCall {
    pub operation: TextOperation,
    pub texts: [Str; 2],
    /// One that is left out counts as 1.
    pub numbers: [Option<Num>; 2],
    pub result: Option<Num>,
}

impl TextOperation {
    /// A service takes a tick wherever it stands, and a run may pause before it and after it.
    pub fn is_service(self) -> bool {
        self as u8 >= Self::Digits as u8
    }
}
