//! An array is its name, its size, the number of its dimensions, their lengths from the last to the
//! first, and its elements, of which the first subscript changes fastest.

use super::{CbmName, Variable, Workspace};
use crate::basic::commodore::runtime::error::{CbmError, Result};
use crate::basic::commodore::runtime::{cells, cost};

const SIZE: u16 = 2;
const DIMENSIONS: u16 = 4;
const LENGTHS: u16 = 5;
const UNDECLARED_BOUND: u16 = 10;

#[derive(Clone, Copy)]
pub struct StoredArray {
    pub name: CbmName,
    address: u16,
    first_element: u16,
    end: u16,
    dimensions: u8,
}

impl StoredArray {
    pub fn elements(self) -> impl ExactSizeIterator<Item = Variable> {
        let Self { name, .. } = self;
        let addresses = (self.first_element..self.end).step_by(name.kind().size().into());
        addresses.map(move |address| Variable { name, address })
    }
}

impl Workspace {
    pub fn arrays(&self) -> impl Iterator<Item = StoredArray> {
        let first = self.array_at(self.word(cells::ARRAYS));
        std::iter::successors(first, |array| self.array_at(array.end))
    }

    fn array_at(&self, address: u16) -> Option<StoredArray> {
        let dimensions = self.byte(address.checked_add(DIMENSIONS)?);
        let end = address.checked_add(self.word(address + SIZE))?;
        (address < end && address < self.word(cells::ARRAYS_END)).then(|| StoredArray {
            name: CbmName(self.array(address)),
            address,
            first_element: address.wrapping_add(LENGTHS + 2 * u16::from(dimensions)),
            end,
            dimensions,
        })
    }

    /// From the last dimension to the first.
    pub fn lengths(&self, array: StoredArray) -> impl DoubleEndedIterator<Item = u16> {
        let at = move |index| array.address.wrapping_add(LENGTHS + 2 * u16::from(index));
        (0..array.dimensions).map(move |index| u16::from_be_bytes(self.array(at(index))))
    }

    pub fn dimension(&mut self, name: CbmName, bounds: &[u16]) -> Result<StoredArray> {
        if self.arrays().any(|array| array.name == name) {
            return Err(CbmError::RedimensionedArray.into());
        }
        let dimensions = u8::try_from(bounds.len()).map_err(|_| CbmError::OutOfMemory)?;
        let lengths = bounds.iter().rev().map(|bound| bound + 1);
        let data =
            (lengths.clone().map(u32::from)).fold(name.kind().size().into(), u32::saturating_mul);
        let header = LENGTHS + 2 * u16::from(dimensions);
        let address = self.word(cells::ARRAYS_END);
        let end = self.reserve(address, data.saturating_add(header.into()))?;

        let mut bytes = [&name.0[..], &(end - address).to_le_bytes(), &[dimensions]].concat();
        bytes.extend(lengths.flat_map(u16::to_be_bytes));
        bytes.resize((end - address).into(), 0);
        self.set_bytes(address, &bytes);
        self.set_word(cells::ARRAYS_END, end);
        self.charge(cost::BYTE / 2 * data);
        Ok(StoredArray {
            name,
            address,
            first_element: address + header,
            end,
            dimensions,
        })
    }

    /// Makes the array if it is new.
    pub fn element(&mut self, name: CbmName, subscripts: &[u16]) -> Result<Variable> {
        let known = self.arrays().find(|array| array.name == name);
        let array = match known {
            Some(array) => array,
            None => self.dimension(name, &vec![UNDECLARED_BOUND; subscripts.len()])?,
        };
        if subscripts.len() != usize::from(array.dimensions) {
            return Err(CbmError::BadSubscript.into());
        }
        let mut index = 0_u16;
        for (length, &subscript) in self.lengths(array).zip(subscripts.iter().rev()) {
            if subscript >= length {
                return Err(CbmError::BadSubscript.into());
            }
            index = index.wrapping_mul(length).wrapping_add(subscript);
        }
        let address = (array.first_element).wrapping_add(index.wrapping_mul(name.kind().size()));
        Ok(Variable { name, address })
    }
}
