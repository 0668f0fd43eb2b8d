//! Simple variables and functions: seven bytes each, in the order in which they were first set.

use std::fmt;

use super::{CbmValue, Descriptor, Workspace};
use crate::basic::commodore::runtime::error::{CbmError, Result};
use crate::basic::commodore::runtime::{cells, cost};
use crate::hardware::c64::{Accumulator, Float};

const MARK: u8 = 0x80;
const NAME_SIZE: u16 = 2;
const ENTRY_SIZE: u16 = 7;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CbmType {
    Float,
    Integer,
    String,
}

impl CbmType {
    /// In an array.
    pub fn size(self) -> u16 {
        match self {
            Self::Float => 5,
            Self::Integer => 2,
            Self::String => 3,
        }
    }
}

/// Two characters, whose top bits tell the type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct CbmName(pub [u8; 2]);

impl CbmName {
    pub const TIME: Self = Self(*b"TI");
    pub const TIME_STRING: Self = Self([b'T', b'I' | MARK]);
    pub const STATUS: Self = Self(*b"ST");

    pub fn kind(self) -> CbmType {
        match self.0.map(|byte| byte & MARK != 0) {
            [true, true] => CbmType::Integer,
            [false, true] => CbmType::String,
            [_, false] => CbmType::Float,
        }
    }

    pub fn is_function(self) -> bool {
        self.kind() == CbmType::Float && self.0[0] & MARK != 0
    }
}

impl fmt::Display for CbmName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let characters = self.0.iter().map(|byte| char::from(byte & !MARK));
        let stem: String = characters.filter(char::is_ascii_graphic).collect();
        match self.kind() {
            CbmType::Float => write!(f, "{stem}"),
            CbmType::Integer => write!(f, "{stem}%"),
            CbmType::String => write!(f, "{stem}$"),
        }
    }
}

/// A simple variable or an array's element, by the address of its value.
#[derive(Clone, Copy)]
pub struct Variable {
    pub name: CbmName,
    pub address: u16,
}

impl Workspace {
    pub fn name(&mut self) -> Result<CbmName> {
        let first = self.peek();
        if !first.is_ascii_uppercase() {
            return Err(CbmError::Syntax.into());
        }
        self.advance();
        let mut second = None;
        while let byte @ (b'A'..=b'Z' | b'0'..=b'9') = self.peek() {
            second.get_or_insert(byte);
            self.advance();
        }
        let second = second.unwrap_or(0);
        self.charge(cost::VARIABLE);
        Ok(CbmName(if self.take(b'$') {
            [first, second | MARK]
        } else if self.take(b'%') {
            [first | MARK, second | MARK]
        } else {
            [first, second]
        }))
    }

    /// Of a loop's variable, a function or its parameter.
    pub fn float_name(&mut self) -> Result<CbmName> {
        let name = self.name()?;
        match name.kind() {
            CbmType::Float => Ok(name),
            CbmType::Integer => Err(CbmError::Syntax.into()),
            CbmType::String => Err(CbmError::TypeMismatch.into()),
        }
    }

    /// The entry of the function whose name follows FN.
    pub fn function(&mut self) -> Result<Variable> {
        let CbmName([first, second]) = self.float_name()?;
        self.variable(CbmName([first | MARK, second]))
    }

    pub fn variables(&self) -> impl Iterator<Item = Variable> {
        let entries = self.word(cells::VARIABLES)..self.word(cells::ARRAYS);
        entries.step_by(ENTRY_SIZE.into()).map(|entry| Variable {
            name: CbmName(self.array(entry)),
            address: entry.wrapping_add(NAME_SIZE),
        })
    }

    pub fn find_variable(&mut self, name: CbmName) -> Option<Variable> {
        let mut passed = 0;
        let found = self.variables().find(|variable| {
            passed += u32::from(variable.name != name);
            variable.name == name
        });
        self.charge(cost::VARIABLE_PASSED * passed);
        found
    }

    /// Makes it if it is new, which moves the arrays up.
    pub fn variable(&mut self, name: CbmName) -> Result<Variable> {
        if let Some(variable) = self.find_variable(name) {
            return Ok(variable);
        }
        match name {
            CbmName::TIME | CbmName::STATUS => return Err(CbmError::Syntax.into()),
            CbmName::TIME_STRING => return Ok(Variable { name, address: 0 }),
            _ => {}
        }
        let (entry, end) = (self.word(cells::ARRAYS), self.word(cells::ARRAYS_END));
        let new_end = self.reserve(end, ENTRY_SIZE.into())?;
        let arrays = entry.wrapping_add(ENTRY_SIZE);
        self.shift(entry, end, arrays);
        self.set_word(cells::ARRAYS, arrays);
        self.set_word(cells::ARRAYS_END, new_end);
        self.set_bytes(entry, &[name.0[0], name.0[1], 0, 0, 0, 0, 0]);
        let address = entry.wrapping_add(NAME_SIZE);
        Ok(Variable { name, address })
    }

    pub fn float(&self, address: u16) -> Float {
        Float(self.array(address))
    }

    pub fn value(&self, Variable { name, address }: Variable) -> CbmValue {
        match name.kind() {
            CbmType::Float => CbmValue::Number(self.float(address).into()),
            CbmType::Integer => {
                CbmValue::Number(i32::from(i16::from_be_bytes(self.array(address))).into())
            }
            CbmType::String => CbmValue::String(Descriptor(address)),
        }
    }

    /// Reading a variable does not make it.
    pub fn value_of(&mut self, name: CbmName) -> Result<CbmValue> {
        if let Some(variable) = self.find_variable(name) {
            return Ok(self.value(variable));
        }
        Ok(match name {
            CbmName::TIME => CbmValue::Number(self.jiffies().cast_signed().into()),
            CbmName::STATUS => {
                CbmValue::Number(i32::from(self.byte(cells::STATUS).cast_signed()).into())
            }
            CbmName::TIME_STRING => {
                let time = self.jiffies() / 60;
                let text = format!("{:02}{:02}{:02}", time / 3600, time / 60 % 60, time % 60);
                CbmValue::String(self.new_string(text.as_bytes())?)
            }
            _ if name.kind() == CbmType::String => CbmValue::String(Descriptor::EMPTY),
            _ => CbmValue::Number(Accumulator::ZERO),
        })
    }

    pub fn assign(&mut self, Variable { name, address }: Variable, value: CbmValue) -> Result {
        match name.kind() {
            CbmType::Float => self.set_bytes(address, &value.number()?.rounded()?.0),
            CbmType::Integer => {
                let rounded = Accumulator::from(value.number()?.rounded()?);
                self.set_bytes(address, &rounded.to_integer()?.to_be_bytes());
            }
            CbmType::String if address == 0 => self.set_time(value.string()?)?,
            CbmType::String => self.assign_string(Descriptor(address), value.string()?)?,
        }
        Ok(())
    }

    fn set_time(&mut self, string: Descriptor) -> Result {
        let digits = self.take_string(string);
        if digits.len() != 6 || !digits.iter().all(u8::is_ascii_digit) {
            return Err(CbmError::IllegalQuantity.into());
        }
        let pair = |pair: &[u8]| u32::from((pair[0] - b'0') * 10 + (pair[1] - b'0'));
        let jiffies = (digits.chunks(2).map(pair)).fold(0, |time, part| (time + part) * 60);
        self.set_jiffies(jiffies);
        Ok(())
    }
}
