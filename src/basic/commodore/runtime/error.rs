//! The original's errors, and the one other reason to leave a statement unfinished.

use strum::{Display, FromRepr};

use super::memory::CbmValue;
use crate::hardware::c64::MathError;

pub type Result<T = ()> = std::result::Result<T, Abort>;

pub enum Abort {
    Error(CbmError),
    /// USR has this argument, and its machine code has yet to run.
    Usr(CbmValue),
}

/// By its number. The first nine are the KERNAL's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, FromRepr)]
#[strum(serialize_all = "title_case")]
#[repr(u8)]
pub enum CbmError {
    TooManyFiles = 1,
    FileOpen,
    FileNotOpen,
    FileNotFound,
    DeviceNotPresent,
    NotInputFile,
    NotOutputFile,
    MissingFileName,
    IllegalDeviceNumber,
    NextWithoutFor,
    Syntax,
    ReturnWithoutGosub,
    OutOfData,
    IllegalQuantity,
    Overflow,
    OutOfMemory,
    #[strum(serialize = "undef'd statement")]
    UndefinedStatement,
    BadSubscript,
    #[strum(serialize = "redim'd array")]
    RedimensionedArray,
    DivisionByZero,
    IllegalDirect,
    TypeMismatch,
    StringTooLong,
    FileData,
    FormulaTooComplex,
    #[strum(serialize = "can't continue")]
    CannotContinue,
    #[strum(serialize = "undef'd function")]
    UndefinedFunction,
    Verify,
    Load,
    Break,
}

impl CbmError {
    /// Any number that is no error's counts as the KERNAL's 0, the STOP key.
    pub fn numbered(number: u8) -> Self {
        Self::from_repr(number).unwrap_or(Self::Break)
    }

    pub fn message(self, line: Option<u16>) -> String {
        let words = self.to_string().to_ascii_uppercase();
        format!("?{words}  ERROR{}", in_line(line))
    }

    pub fn hint(self) -> Option<&'static str> {
        Some(match self {
            Self::DeviceNotPresent => {
                "the disk is device 8, as in LOAD \"NAME\",8; there is no tape and no printer"
            }
            Self::FileNotFound => "the disk is the program's folder, or the one that --dir names",
            Self::OutOfMemory => {
                "the stack also runs out, after about 24 GOSUBs without RETURN or 9 open loops"
            }
            Self::BadSubscript => "without DIM, subscripts go up to 10",
            _ => return None,
        })
    }
}

/// The end of a message; a line in direct mode has no number.
pub fn in_line(line: Option<u16>) -> String {
    line.map(|line| format!(" IN {line}")).unwrap_or_default()
}

impl From<CbmError> for Abort {
    fn from(error: CbmError) -> Self {
        Self::Error(error)
    }
}

impl From<MathError> for Abort {
    fn from(error: MathError) -> Self {
        Self::Error(match error {
            MathError::Overflow => CbmError::Overflow,
            MathError::DivisionByZero => CbmError::DivisionByZero,
            MathError::IllegalQuantity => CbmError::IllegalQuantity,
        })
    }
}
