//! Instructions by what they do, in the few forms that the compiler tells apart.

use crate::basic::code::{
    Address, Arr, Bytecode, Counter, Num, Op, Ref, Relation, ServiceId, TextCall, TextOperation,
};
use crate::basic::number::Operator;
use crate::basic::vm::{ControlEntry, Stack, VmDialect};

pub trait JitDialect<N>: VmDialect<N> {
    fn step(op: &Self::Op) -> Step;

    /// For an instruction that is about to run.
    fn shortcut(&self, _op: &Self::Op) -> Option<Shortcut> {
        None
    }

    /// The stack that shortcuts work on.
    #[inline]
    fn control(&mut self) -> Option<&mut Stack<ControlEntry>> {
        None
    }

    fn shortcut_of(&self, op: &Op<Self::Op>) -> Option<Shortcut> {
        match op {
            Op::Dialect(op) => self.shortcut(op),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Step {
    /// If it `is_stored`, the value is rounded as a variable holds it.
    Copy {
        to: Place,
        from: Place,
        is_stored: bool,
    },
    Arithmetic {
        to: Num,
        left: Term,
        operator: Operator,
        right: Term,
    },
    /// A function of one number has it as both `a` and `b`.
    Function {
        function: Function,
        to: Num,
        a: Num,
        b: Num,
    },
    Locate {
        to: Ref,
        element: Place,
    },
    Jump(Address),
    Branch {
        left: Place,
        relation: Relation,
        right: Num,
        to: Address,
    },
    JumpIfBeyond {
        counter: Counter,
        to: Address,
    },
    Next {
        counter: Counter,
        to: Address,
    },
    Text(TextCall),
    /// The call compares.
    TextBranch {
        call: TextCall,
        relation: Relation,
        to: Address,
    },
    Call,
    Return,
    Service(ServiceId),
    /// One that the interpreter carries out.
    Other(Effect),
}

#[derive(Clone, Copy, Debug)]
pub enum Place {
    Register(Num),
    Vector(Arr, Num),
    Matrix(Arr, Num, Num),
    Through(Ref),
}

#[derive(Clone, Copy, Debug)]
pub enum Term {
    One(Num),
    Product(Num, Num),
}

/// A short is a whole number of 16 bits. The bitwise functions take those too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Negate,
    Abs,
    Floor,
    Root,
    Power,
    /// With the sign of the divisor.
    Modulo,
    Max,
    Min,
    /// -1 if it holds, and otherwise 0.
    Truth(Relation),
    Short,
    ShortSum,
    ShortQuotient,
    ShortRemainder,
    And,
    Or,
    Xor,
}

/// What an instruction may change besides strings, references and elements. Native code relies on
/// it for memory safety: only the last three may move a stack, and only the last an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Nothing,
    Register(Num),
    /// Any register that is passed by reference.
    Referent,
    /// The dialect's stack, and the program counter.
    Control,
    /// Those, and any register.
    Loop,
    Anything,
}

/// What an instruction comes to while the top of the dialect's stack has this key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shortcut {
    pub key: u64,
    pub action: ShortcutAction,
    pub to: Address,
}

/// Each then jumps, unless it says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShortcutAction {
    Keep,
    Pop,
    /// Pushes the key, whatever the top is.
    Push,
    /// Goes on if the register is not zero.
    PopUnless(Num),
    /// Steps the variable. Past the limit it pops, and goes on.
    Next {
        loop_key: u64,
        variable: Num,
        step: u64,
        is_integer: bool,
    },
}

impl Place {
    fn register(self) -> Option<Num> {
        match self {
            Self::Register(register) => Some(register),
            _ => None,
        }
    }

    fn subscripts(self) -> [Option<Num>; 2] {
        match self {
            Self::Vector(_, index) => [Some(index), None],
            Self::Matrix(_, row, column) => [Some(row), Some(column)],
            Self::Register(_) | Self::Through(_) => [None; 2],
        }
    }
}

impl Term {
    fn factors(self) -> [Option<Num>; 2] {
        match self {
            Self::One(a) => [Some(a), None],
            Self::Product(a, b) => [Some(a), Some(b)],
        }
    }
}

impl Step {
    /// An instruction that the interpreter carries out, and that only gives a number.
    pub fn giving(result: Num) -> Self {
        Self::Other(Effect::Register(result))
    }

    #[rustfmt::skip]
    pub(super) fn of<N, D: JitDialect<N>>(op: &Op<D::Op>, program: &Bytecode<D::Op>) -> Self {
        use Operator::{Add, Div, Mul, Sub};
        use Place::{Matrix, Register, Through, Vector};
        use Term::{One, Product};
        let load = |to, from| Self::Copy { to: Register(to), from, is_stored: false };
        let store = |to, from| Self::Copy { to, from: Register(from), is_stored: true };
        let work = |to, left, operator, right| Self::Arithmetic { to, left, operator, right };
        let branch = |left, relation, right, to| Self::Branch { left, relation, right, to };
        let text = |operation, texts, numbers, result| TextCall { operation, texts, numbers, result };
        match *op {
            Op::Move { to, from } => load(to, Register(from)),
            Op::LoadVector { to, array, index } => load(to, Vector(array, index)),
            Op::LoadMatrix { to, array, row, column } => load(to, Matrix(array, row, column)),
            Op::LoadThrough { to, from } => load(to, Through(from)),
            Op::Store { to, from } => store(Register(to), from),
            Op::StoreVector { from, array, index } => store(Vector(array, index), from),
            Op::StoreMatrix { from, array, row, column } => store(Matrix(array, row, column), from),
            Op::StoreThrough { to, from } => store(Through(to), from),

            Op::Negate { to, from } => Self::Function { function: Function::Negate, to, a: from, b: from },
            // Native code computes only on numbers that storing leaves as they are.
            Op::Add { to, a, b } | Op::AddStore { to, a, b } => work(to, One(a), Add, One(b)),
            Op::Sub { to, a, b } | Op::SubStore { to, a, b } => work(to, One(a), Sub, One(b)),
            Op::Mul { to, a, b } => work(to, One(a), Mul, One(b)),
            Op::Div { to, a, b } => work(to, One(a), Div, One(b)),
            Op::AddProduct { to, c, a, b } => work(to, One(c), Add, Product(a, b)),
            Op::SubProduct { to, c, a, b } => work(to, One(c), Sub, Product(a, b)),
            Op::AddProducts { to, c, d, a, b } => work(to, Product(c, d), Add, Product(a, b)),
            Op::SubProducts { to, c, d, a, b } => work(to, Product(c, d), Sub, Product(a, b)),

            Op::Jump { to } => Self::Jump(to),
            Op::JumpIfLess { a, b, to } => branch(Register(a), Relation::Less, b, to),
            Op::JumpUnlessLess { a, b, to } => branch(Register(a), Relation::AtLeast, b, to),
            Op::JumpIfEqual { a, b, to } => branch(Register(a), Relation::Equal, b, to),
            Op::JumpUnlessEqual { a, b, to } => branch(Register(a), Relation::Unequal, b, to),
            Op::JumpIfElement { relation, array, index, b, to } => branch(Vector(array, index), relation, b, to),
            Op::JumpIfBeyond { counter, to } => Self::JumpIfBeyond { counter, to },
            Op::Next { counter, to } | Op::NextUp { counter, to } => Self::Next { counter, to },

            Op::Locate { to, array, subscripts } => match program.subscripts[subscripts.index()][..] {
                [index] => Self::Locate { to, element: Vector(array, index) },
                [row, column] => Self::Locate { to, element: Matrix(array, row, column) },
                _ => Self::Other(Effect::Nothing),
            },
            Op::CopyText { to, from } => Self::Text(text(TextOperation::Copy, [to, from], [None; 2], None)),
            Op::Append { to, from } => Self::Text(text(TextOperation::Append, [to, from], [None; 2], None)),
            Op::Slice { to, from, first, last } => {
                Self::Text(text(TextOperation::Slice, [to, from], [Some(first), Some(last)], None))
            }
            Op::Length { to, of } => Self::Text(text(TextOperation::Length, [of; 2], [None; 2], Some(to))),
            Op::JumpIfText { relation, a, b, to } => {
                Self::TextBranch { call: text(TextOperation::Compare, [a, b], [None; 2], None), relation, to }
            }
            Op::Call(_) => Self::Call,
            Op::Return => Self::Return,
            Op::Service(service) => match program.text_call(service) {
                Some(&call) => Self::Text(call),
                None => Self::Service(service),
            },
            Op::Dialect(ref op) => D::step(op),
        }
    }

    /// The registers that it computes with. A loop's limit is not among them.
    pub(super) fn operands(self) -> impl Iterator<Item = Num> {
        let operands = match self {
            Self::Copy { from, .. } => [[from.register(), None], [None; 2]],
            Self::Arithmetic { left, right, .. } => [left.factors(), right.factors()],
            Self::Function { a, b, .. } => [[Some(a), Some(b)], [None; 2]],
            Self::Branch { left, right, .. } => [[left.register(), Some(right)], [None; 2]],
            Self::JumpIfBeyond { counter, .. } | Self::Next { counter, .. } => {
                [[Some(counter.value), Some(counter.step)], [None; 2]]
            }
            _ => [[None; 2]; 2],
        };
        operands.into_iter().flatten().flatten()
    }

    pub(super) fn limit(self) -> Option<Num> {
        match self {
            Self::JumpIfBeyond { counter, .. } | Self::Next { counter, .. } => Some(counter.limit),
            _ => None,
        }
    }

    fn places(self) -> impl Iterator<Item = Place> {
        let places = match self {
            Self::Copy { to, from, .. } => [Some(to), Some(from)],
            Self::Branch { left: place, .. } | Self::Locate { element: place, .. } => {
                [Some(place), None]
            }
            _ => [None; 2],
        };
        places.into_iter().flatten()
    }

    pub(super) fn follows_reference(self) -> bool {
        self.places()
            .any(|place| matches!(place, Place::Through(_)))
    }

    /// The registers that must be whole: subscripts, and the arguments of string functions.
    pub(super) fn subscripts(self) -> impl Iterator<Item = Num> {
        let of_text = match self {
            Self::Text(call) => call.numbers,
            _ => [None; 2],
        };
        (self.places().flat_map(Place::subscripts).chain(of_text)).flatten()
    }

    pub(super) fn array(self) -> Option<Arr> {
        self.places().find_map(|place| match place {
            Place::Vector(array, _) | Place::Matrix(array, ..) => Some(array),
            Place::Register(_) | Place::Through(_) => None,
        })
    }

    pub(super) fn effect(self) -> Effect {
        match self {
            Self::Copy {
                to: Place::Register(to),
                ..
            }
            | Self::Arithmetic { to, .. }
            | Self::Function { to, .. }
            | Self::Text(TextCall {
                result: Some(to), ..
            }) => Effect::Register(to),
            Self::Copy {
                to: Place::Through(_),
                ..
            } => Effect::Referent,
            Self::Next { counter, .. } => Effect::Register(counter.value),
            Self::Copy { .. }
            | Self::Locate { .. }
            | Self::Jump(_)
            | Self::Branch { .. }
            | Self::Text(_)
            | Self::TextBranch { .. }
            | Self::JumpIfBeyond { .. } => Effect::Nothing,
            Self::Call | Self::Return | Self::Service(_) => Effect::Anything,
            Self::Other(effect) => effect,
        }
    }

    pub(super) fn target(self) -> Option<Address> {
        match self {
            Self::Jump(to)
            | Self::Branch { to, .. }
            | Self::TextBranch { to, .. }
            | Self::JumpIfBeyond { to, .. }
            | Self::Next { to, .. } => Some(to),
            _ => None,
        }
    }
}
