//! What compiled GW-BASIC asks of its machine.

use std::ops::RangeInclusive;

use super::command::{Command, Coordinates, Stage};
use super::traps::{Cause, Switch};
use super::{GwError, GwRegister, GwValue, Type, TypedName};
use crate::basic::code::{Arr, Num, Str};

/// A register, with the type of what it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    Integer(Num),
    Single(Num),
    Double(Num),
    Text(Str),
}

impl Slot {
    pub fn kind(self) -> Type {
        match self {
            Self::Integer(_) => Type::Integer,
            Self::Single(_) => Type::Single,
            Self::Double(_) => Type::Double,
            Self::Text(_) => Type::Text,
        }
    }
}

/// A value for a use that takes any type.
#[derive(Clone, Copy, Debug)]
pub enum Operand {
    Typed(Slot),
    Open(OpenNumber),
}

/// A number whose type is known only in the run, as VAL's depends on its digits.
#[derive(Clone, Copy, Debug)]
pub struct OpenNumber {
    /// Held as a double in any case.
    pub value: Num,
    pub is_double: Num,
    /// Only a VAL on its own can be an integer, which seeds RND otherwise than its single.
    pub is_integer: Option<Num>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ArrayName {
    pub array: Arr,
    pub kind: Type,
}

/// A variable, or an element whose subscripts are in registers.
#[derive(Clone, Debug)]
pub enum Target {
    Simple(Slot),
    Element(ArrayName, Vec<Num>),
}

impl Target {
    pub fn kind(&self) -> Type {
        match self {
            Self::Simple(slot) => slot.kind(),
            Self::Element(name, _) => name.kind,
        }
    }
}

/// With no subscripts, an array is taken from its first element.
#[derive(Clone, Debug)]
pub struct ArrayPlace {
    pub name: ArrayName,
    pub subscripts: Vec<Num>,
}

/// The stage at which a command's arguments are registers.
#[derive(Clone, Debug)]
pub struct Compiled;

impl Stage for Compiled {
    type Integer = Num;
    type Byte = Num;
    type Address = Num;
    type Single = Num;
    type Bits = Num;
    type Number = Operand;
    type Text = Str;
    type Any = Slot;
    type Ink = Slot;
    type Point = Coordinates<Num>;
    type Array = ArrayPlace;
}

/// The stage at which a command's arguments are values.
#[derive(Clone, Debug)]
pub struct Evaluated;

impl Stage for Evaluated {
    type Integer = i16;
    type Byte = u8;
    type Address = u16;
    type Single = f64;
    type Bits = GwRegister;
    type Number = GwValue;
    type Text = Vec<u8>;
    type Any = GwValue;
    type Ink = Ink;
    type Point = Coordinates;
    type Array = ArrayStart;
}

#[derive(Clone, Debug)]
pub enum Ink {
    Colour(u8),
    Tile(Vec<u8>),
}

/// An array, from the element of this index on.
#[derive(Clone, Copy, Debug)]
pub struct ArrayStart {
    pub name: ArrayName,
    pub first: usize,
}

/// Where PRINT and WRITE go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sink {
    Screen,
    Printer,
    File(Num),
}

#[derive(Clone, Debug)]
pub enum Printing {
    /// Checks that the file is open for output.
    Begin,
    Value(Operand),
    Zone,
    Tab(Num),
    Spaces(Num),
    NewLine,
    /// A format serves one value after another; `position` keeps the place in it.
    Using {
        format: Str,
        position: Num,
        value: Operand,
    },
    /// The format's text up to its next field.
    EndUsing {
        format: Str,
        position: Num,
    },
    Write(Vec<Operand>),
}

#[derive(Clone, Debug)]
pub struct Question {
    /// With its question mark, if it has one.
    pub prompt: Vec<u8>,
    /// `INPUT;` leaves the cursor after the reply.
    pub stays_on_line: bool,
    /// `None` for LINE INPUT.
    pub kinds: Option<Vec<Type>>,
}

/// Statements are known by their index, which stays the same when a program is compiled again.
pub type StatementIndex = usize;

#[derive(Clone, Debug)]
pub enum GwService {
    Command {
        command: Command<Compiled>,
        result: Option<Slot>,
    },
    /// In a text mode, a graphics statement fails before its arguments are looked at.
    RequireGraphics,
    Raise(GwError),
    /// An error that is blamed on another line.
    RaiseAt(GwError, u16),
    /// The last line has run.
    EndOfProgram,
    /// The end of a line that was given while the program stood still.
    Done,
    Trace(u16),

    Dim(ArrayName, Vec<Num>),
    Erase(ArrayName),
    OptionBase(u8),
    DefType(Type, Vec<RangeInclusive<usize>>),
    /// The second variable must exist already.
    Swap {
        a: Target,
        b: Target,
        b_is_never_assigned: bool,
    },
    Justify {
        target: Target,
        text: Str,
        side: Side,
    },
    Replace {
        target: Target,
        start: Num,
        length: Option<Num>,
        text: Str,
    },
    Varptr {
        target: Target,
        result: Slot,
    },
    /// Follows an assignment, in a program that can see where its variables are.
    Assigned {
        target: Target,
        is_literal: bool,
    },
    /// In such a program, a string that was only a step towards a longer one stays as garbage.
    Discarded(Str),
    /// In such a program, DEF FN takes the room of a variable.
    Defined(Num, TypedName),
    Val {
        text: Str,
        result: OpenNumber,
    },
    /// Precedes a function's call of a function. With no way to choose, a recursion never ends.
    RefuseRecursion,

    Print(Sink, Printing),
    /// Gets a whole valid reply, whose values the [`Service::Take`]s that follow hand out.
    Ask(Question),
    Take(Target),
    InputFromFile {
        file: Num,
        target: Target,
        whole_line: bool,
    },
    /// `offset` counts the bytes that the statement has laid out so far.
    Field {
        file: Num,
        offset: Num,
        part: Option<(Num, Target)>,
    },
    Read(Target),
    /// The index of the next DATA statement to read.
    Restore(usize),

    OnError(Option<StatementIndex>),
    Resume(Resumption),
    OnEvent {
        cause: Cause,
        number: Option<Num>,
        handler: Option<StatementIndex>,
    },
    SwitchEvent {
        cause: Cause,
        number: Option<Num>,
        switch: Switch,
    },

    Program(ProgramCommand),
}

/// Where LSET and RSET put their text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

/// Which variables the next program gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kept {
    Nothing,
    Common,
    All,
}

#[derive(Clone, Copy, Debug)]
pub enum Resumption {
    Again,
    Next,
    /// `None` if there is no such line.
    At(Option<StatementIndex>),
}

#[derive(Clone, Debug)]
pub enum ProgramCommand {
    Run(StatementIndex),
    Load(Str),
    RunFile {
        file: Str,
        keeps_files: bool,
    },
    Merge(Str),
    Chain {
        file: Str,
        line: Option<Num>,
        merges: bool,
        kept: Kept,
        deletes: Option<RangeInclusive<u16>>,
    },
    Save {
        file: Str,
        form: SavedForm,
    },
    List {
        lines: RangeInclusive<u16>,
        to: Sink,
        file: Option<Str>,
    },
    Delete(RangeInclusive<u16>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SavedForm {
    Tokenised,
    Text,
    Protected,
}
