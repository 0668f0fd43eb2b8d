//! The instruction set.

use std::cmp::Ordering;

use super::CallId;

/// Declares a typed index into one of a program's tables or register banks. The disassembler
/// shows it after its prefix.
macro_rules! index_type {
    ($($(#[$doc:meta])* $name:ident $prefix:literal;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(transparent)]
        pub struct $name(u32);

        impl $name {
            pub fn new(index: usize) -> Self {
                Self(index as u32)
            }

            #[inline(always)]
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                write!(f, "{}{}", $prefix, self.0)
            }
        }
    )*};
}
pub(super) use index_type;

index_type! {
    /// A register that holds a number.
    Num "n";
    /// Number registers side by side, which a call saves in one move.
    Block "block";
    /// A register that holds an array, or shares one with a caller.
    Arr "a";
    /// A register that points to a variable or an array element.
    Ref "r";
    /// The place of an instruction.
    Address "@";
    /// A place in the code that may not have been reached yet.
    Label "label";
    /// A list of subscript registers.
    Subscripts "subscripts";
    /// An entry of the dialect's own table of statements that need its machine.
    ServiceId "service";
}

impl Block {
    pub const SIZE: usize = 4;

    pub fn of(register: Num) -> Self {
        Self::new(register.index() / Self::SIZE)
    }

    pub fn first(self) -> Num {
        Num::new(self.index() * Self::SIZE)
    }

    pub fn registers(self) -> impl Iterator<Item = Num> {
        (self.first().index()..).take(Self::SIZE).map(Num::new)
    }

    /// Where a register comes among those of `blocks`.
    #[inline(always)]
    pub fn position(blocks: &[Self], register: Num) -> Option<usize> {
        let at = blocks
            .iter()
            .position(|&block| block == Self::of(register))?;
        Some(at * Self::SIZE + register.index() % Self::SIZE)
    }
}

impl Num {
    pub(super) fn next_in_block(self) -> Option<Self> {
        Some(Self(self.0 + 1)).filter(|&next| Block::of(next) == Block::of(self))
    }
}

/// A string operand. Working on a string where it lies avoids a copy.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Str(u32);

impl std::fmt::Debug for Str {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.direct() {
            Ok(index) => write!(f, "s{index}"),
            Err(reference) => write!(f, "*{reference:?}"),
        }
    }
}

impl Str {
    const INDIRECT: u32 = 1 << 31;

    pub fn register(index: usize) -> Self {
        Self(index as u32)
    }

    pub fn through(reference: Ref) -> Self {
        Self(reference.0 | Self::INDIRECT)
    }

    /// As native code passes it.
    #[cfg_attr(
        not(all(feature = "jit", unix, target_arch = "x86_64")),
        allow(dead_code)
    )]
    pub fn bits(self) -> u32 {
        self.0
    }

    /// The register's index, or else the reference to follow.
    #[inline(always)]
    pub fn direct(self) -> Result<usize, Ref> {
        if self.0 & Self::INDIRECT == 0 {
            Ok(self.0 as usize)
        } else {
            Err(Ref(self.0 & !Self::INDIRECT))
        }
    }
}

/// A register of any bank.
pub trait Register: Copy {
    /// Its place in its bank.
    fn slot(self) -> usize;
}

macro_rules! registers {
    ($($name:ident)*) => {$(
        impl Register for $name {
            #[inline(always)]
            fn slot(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}
registers!(Str Arr Ref);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Equal,
    Unequal,
    Less,
    AtLeast,
    Greater,
    AtMost,
}

impl Relation {
    pub fn from_symbol(symbol: &str) -> Self {
        match (
            symbol.contains('<'),
            symbol.contains('='),
            symbol.contains('>'),
        ) {
            (true, _, true) => Self::Unequal,
            (true, true, _) => Self::AtMost,
            (true, false, _) => Self::Less,
            (_, true, true) => Self::AtLeast,
            (_, false, true) => Self::Greater,
            (false, _, false) => Self::Equal,
        }
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            Self::Less => Self::AtLeast,
            Self::AtLeast => Self::Less,
            Self::Greater => Self::AtMost,
            Self::AtMost => Self::Greater,
        }
    }

    /// With the two sides exchanged.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Equal | Self::Unequal => self,
            Self::Less => Self::Greater,
            Self::AtLeast => Self::AtMost,
            Self::Greater => Self::Less,
            Self::AtMost => Self::AtLeast,
        }
    }

    #[inline]
    pub fn holds(self, order: Ordering) -> bool {
        match self {
            Self::Equal => order.is_eq(),
            Self::Unequal => order.is_ne(),
            Self::Less => order.is_lt(),
            Self::AtLeast => order.is_ge(),
            Self::Greater => order.is_gt(),
            Self::AtMost => order.is_le(),
        }
    }
}

/// The registers of a FOR loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counter {
    pub value: Num,
    pub limit: Num,
    pub step: Num,
}

/// An instruction, with `X` for those that only one dialect has.
///
/// An instruction that fails has changed nothing. Each with `Store` in its name rounds its result
/// as a variable holds it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u8)]
#[rustfmt::skip]
pub enum Op<X> {
    Move { to: Num, from: Num },
    Store { to: Num, from: Num },
    Negate { to: Num, from: Num },
    Add { to: Num, a: Num, b: Num },
    Sub { to: Num, a: Num, b: Num },
    Mul { to: Num, a: Num, b: Num },
    Div { to: Num, a: Num, b: Num },
    AddStore { to: Num, a: Num, b: Num },
    SubStore { to: Num, a: Num, b: Num },
    /// `c + a * b`, rounded twice.
    AddProduct { to: Num, c: Num, a: Num, b: Num },
    /// `c - a * b`, rounded twice.
    SubProduct { to: Num, c: Num, a: Num, b: Num },
    /// `c * d + a * b`, rounded three times.
    AddProducts { to: Num, c: Num, d: Num, a: Num, b: Num },
    /// `c * d - a * b`, rounded three times.
    SubProducts { to: Num, c: Num, d: Num, a: Num, b: Num },

    Jump { to: Address },
    JumpIfLess { a: Num, b: Num, to: Address },
    JumpUnlessLess { a: Num, b: Num, to: Address },
    JumpIfEqual { a: Num, b: Num, to: Address },
    JumpUnlessEqual { a: Num, b: Num, to: Address },
    /// Compares an element of a vector with `b`.
    JumpIfElement { relation: Relation, array: Arr, index: Num, b: Num, to: Address },
    JumpIfText { relation: Relation, a: Str, b: Str, to: Address },
    /// Jumps if the counter has passed its limit, in the direction of its step.
    JumpIfBeyond { counter: Counter, to: Address },
    /// Steps the counter, and jumps unless it has passed its limit.
    Next { counter: Counter, to: Address },
    /// `Next`, for a step that is known to be positive.
    NextUp { counter: Counter, to: Address },

    LoadVector { to: Num, array: Arr, index: Num },
    StoreVector { from: Num, array: Arr, index: Num },
    LoadMatrix { to: Num, array: Arr, row: Num, column: Num },
    StoreMatrix { from: Num, array: Arr, row: Num, column: Num },
    /// Points `to` at an element of an array of any rank and type.
    Locate { to: Ref, array: Arr, subscripts: Subscripts },
    LoadThrough { to: Num, from: Ref },
    StoreThrough { to: Ref, from: Num },

    CopyText { to: Str, from: Str },
    Append { to: Str, from: Str },
    /// Characters `first` to `last`, counted from 1 and clamped to the string.
    Slice { to: Str, from: Str, first: Num, last: Num },
    Length { to: Num, of: Str },

    Call(CallId),
    Return,
    /// Stops the VM, for the machine to carry the service out.
    Service(ServiceId),
    Dialect(X),
}

impl<X> Op<X> {
    pub(super) fn target_mut(&mut self) -> Option<&mut Address> {
        match self {
            Self::Jump { to }
            | Self::JumpIfLess { to, .. }
            | Self::JumpUnlessLess { to, .. }
            | Self::JumpIfEqual { to, .. }
            | Self::JumpUnlessEqual { to, .. }
            | Self::JumpIfElement { to, .. }
            | Self::JumpIfText { to, .. }
            | Self::JumpIfBeyond { to, .. }
            | Self::Next { to, .. }
            | Self::NextUp { to, .. } => Some(to),
            _ => None,
        }
    }

    /// The jump that is taken when `a` stands in `relation` to `b`.
    pub fn jump_if(relation: Relation, a: Num, b: Num, to: Address) -> Self {
        match relation {
            Relation::Equal => Self::JumpIfEqual { a, b, to },
            Relation::Unequal => Self::JumpUnlessEqual { a, b, to },
            Relation::Less => Self::JumpIfLess { a, b, to },
            Relation::AtLeast => Self::JumpUnlessLess { a, b, to },
            Relation::Greater => Self::JumpIfLess { a: b, b: a, to },
            Relation::AtMost => Self::JumpUnlessLess { a: b, b: a, to },
        }
    }
}
