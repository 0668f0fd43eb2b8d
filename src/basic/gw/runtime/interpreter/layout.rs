//! Where the original keeps things in BASIC's segment: the program, then simple variables and arrays in the
//! order of their making, and strings from the top down. What does not fit gets no address, and takes no room.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Location;
use crate::basic::gw::service::ArrayName;
use crate::basic::gw::{FIRST_ADDRESS, Named, TypedName};

const PROGRAM: usize = FIRST_ADDRESS as usize;

/// What CLEAR can set.
#[derive(Clone, Copy, Debug)]
pub struct MemorySize {
    pub total: u16,
    pub stack: u16,
}

impl Default for MemorySize {
    fn default() -> Self {
        Self {
            total: 0xfffe,
            stack: 512,
        }
    }
}

impl MemorySize {
    /// The address after the first string.
    fn top(self) -> usize {
        usize::from(self.total.saturating_sub(self.stack)).saturating_sub(1)
    }
}

#[derive(Clone, Debug)]
struct Record {
    owner: Named,
    /// From the start of its table.
    offset: usize,
    header: Rc<[u8]>,
    /// Of the values after the header.
    length: usize,
}

#[derive(Clone, Debug, Default)]
struct Table {
    records: Vec<Record>,
    /// Where the values of each begin.
    offsets: FxHashMap<Named, usize>,
    length: usize,
}

impl Table {
    fn push(&mut self, owner: Named, header: Rc<[u8]>, length: usize) {
        let offset = self.length;
        self.offsets.insert(owner, offset + header.len());
        self.length += header.len() + length;
        self.records.push(Record {
            owner,
            offset,
            header,
            length,
        });
    }

    fn part(&self, offset: usize) -> Option<Part> {
        let before = self.records.partition_point(|it| it.offset <= offset);
        let record = &self.records[before.checked_sub(1)?];
        let within = offset - record.offset;
        let Some(within) = within.checked_sub(record.header.len()) else {
            return Some(Part::Header(record.header[within]));
        };
        match record.owner {
            _ if within >= record.length => None,
            Named::Simple(slot) => Some(Part::Value(Location::Simple(slot), within)),
            Named::Array(name) => {
                let width = usize::from(name.kind.width());
                let element = Location::Element(name, within / width);
                Some(Part::Value(element, within % width))
            }
            Named::Function(_) => Some(Part::Header(0)),
        }
    }
}

/// What an address is a byte of, and which byte.
pub enum Part {
    Header(u8),
    Value(Location, usize),
    Character(Location, usize),
    Program(usize),
}

#[derive(Clone, Debug)]
pub struct Layout {
    pub program: Rc<Vec<u8>>,
    size: MemorySize,
    simple: Table,
    arrays: Table,
    /// The address and length of each string variable's characters.
    strings: FxHashMap<Location, (usize, usize)>,
    owners: BTreeMap<usize, Location>,
    /// The lowest address that a string has taken since they were last compacted.
    bottom: usize,
}

/// The type, two characters, and then any others after their count.
fn header(name: TypedName) -> Vec<u8> {
    let letters = name.stem.to_string().into_bytes();
    let (first, rest) = letters.split_at(letters.len().min(2));
    let mut header = [&[name.kind.width()], first].concat();
    header.resize(3, 0);
    header.push(rest.len() as u8);
    header.extend(rest.iter().map(|letter| letter | 0x80));
    header
}

impl Layout {
    pub fn new(mut program: Vec<u8>, size: MemorySize) -> Self {
        if PROGRAM + program.len() >= size.top() {
            program = vec![0; 2];
        }
        Self {
            program: program.into(),
            size,
            simple: Table::default(),
            arrays: Table::default(),
            strings: FxHashMap::default(),
            owners: BTreeMap::new(),
            bottom: size.top(),
        }
    }

    pub fn size(&self) -> MemorySize {
        self.size
    }

    /// Forgets all but the program.
    pub fn clear(&mut self, size: MemorySize) {
        *self = Self {
            program: self.program.clone(),
            ..Self::new(Vec::new(), size)
        };
    }

    pub fn simple_start(&self) -> usize {
        PROGRAM + self.program.len()
    }

    pub fn arrays_start(&self) -> usize {
        self.simple_start() + self.simple.length
    }

    pub fn arrays_end(&self) -> usize {
        self.arrays_start() + self.arrays.length
    }

    pub fn free(&self) -> usize {
        self.bottom.saturating_sub(self.arrays_end() + 1)
    }

    pub fn has(&self, owner: Named) -> bool {
        self.simple.offsets.contains_key(&owner) || self.arrays.offsets.contains_key(&owner)
    }

    /// The variables, and then the arrays.
    pub fn owners(&self) -> impl Iterator<Item = Named> {
        let records = self.simple.records.iter().chain(&self.arrays.records);
        records.map(|record| record.owner)
    }

    pub fn add_simple(&mut self, owner: Named, name: TypedName) {
        let (header, length) = (header(name), usize::from(name.kind.width()));
        if !self.has(owner) && self.make_room(header.len() + length) {
            self.simple.push(owner, header.into(), length);
        }
    }

    /// `counts` has the number of elements in each dimension.
    pub fn add_array(&mut self, array: ArrayName, name: TypedName, counts: &[usize]) {
        let length = counts.iter().product::<usize>() * usize::from(name.kind.width());
        let mut header = header(name);
        header.extend(((1 + 2 * counts.len() + length) as u16).to_le_bytes());
        header.push(counts.len() as u8);
        header.extend(counts.iter().rev().flat_map(|&n| (n as u16).to_le_bytes()));
        if self.make_room(header.len() + length) {
            self.arrays.push(Named::Array(array), header.into(), length);
        }
    }

    pub fn remove_array(&mut self, array: ArrayName) {
        for record in std::mem::take(&mut self.arrays).records {
            if record.owner != Named::Array(array) {
                self.arrays.push(record.owner, record.header, record.length);
            }
        }
        let stays = |string: &Location| !matches!(*string, Location::Element(of, _) if of == array);
        self.strings.retain(|string, _| stays(string));
        self.owners.retain(|_, string| stays(string));
    }

    pub fn address_of(&self, location: Location) -> Option<usize> {
        Some(match location {
            Location::Simple(slot) => {
                self.simple_start() + self.simple.offsets.get(&Named::Simple(slot))?
            }
            Location::Element(name, index) => {
                let first = self.arrays_start() + self.arrays.offsets.get(&Named::Array(name))?;
                first + index * usize::from(name.kind.width())
            }
        })
    }

    pub fn part(&self, address: usize) -> Option<Part> {
        let in_string = || {
            let (start, &string) = self.owners.range(..=address).next_back()?;
            let (_, length) = self.strings.get(&string)?;
            (address - start < *length).then(|| Part::Character(string, address - start))
        };
        match address.checked_sub(self.simple_start()) {
            None => in_string().or(address.checked_sub(PROGRAM).map(Part::Program)),
            Some(offset) => match offset.checked_sub(self.simple.length) {
                None => self.simple.part(offset),
                Some(offset) => self.arrays.part(offset).or_else(in_string),
            },
        }
    }

    /// The address and length of a variable's characters, if they have a place.
    pub fn string(&self, variable: Location) -> Option<(usize, usize)> {
        self.strings.get(&variable).copied()
    }

    pub fn is_in_string_space(&self, variable: Location) -> bool {
        (self.string(variable)).is_some_and(|(address, _)| address >= self.bottom)
    }

    pub fn release(&mut self, variable: Location) -> Option<(usize, usize)> {
        let (address, length) = self.strings.remove(&variable)?;
        if self.owners.get(&address) == Some(&variable) {
            self.owners.remove(&address);
        }
        Some((address, length))
    }

    pub fn point(&mut self, variable: Location, address: usize, length: usize) {
        self.release(variable);
        self.strings.insert(variable, (address, length));
        self.owners.insert(address, variable);
    }

    /// Where the program has these characters: as a whole string, or else as in DATA.
    pub fn literal(&self, text: &[u8]) -> Option<usize> {
        let find = |before: &[u8], after: &[u8]| {
            let sought = [before, text, after].concat();
            let mut windows = self.program.windows(sought.len().max(1));
            Some(PROGRAM + windows.position(|it| it == sought)? + before.len())
        };
        find(b"\"", b"\"").or_else(|| find(b"", b""))
    }

    /// Where the original would run out of string space, the other strings lose their places.
    pub fn allocate(&mut self, variable: Location, length: usize) {
        self.release(variable);
        if !self.make_room(length) {
            self.strings.clear();
            self.owners.clear();
            self.bottom = self.size.top();
        }
        if (1..=self.free()).contains(&length) {
            self.bottom -= length;
            self.point(variable, self.bottom, length);
        }
    }

    pub fn waste(&mut self, length: usize) {
        if self.make_room(length) {
            self.bottom -= length;
        }
    }

    pub fn swap(&mut self, a: Location, b: Location) {
        for (variable, place) in [(b, self.release(a)), (a, self.release(b))] {
            if let Some((address, length)) = place {
                self.point(variable, address, length);
            }
        }
    }

    pub fn compact(&mut self) {
        let movable = self.owners.split_off(&self.simple_start());
        self.bottom = self.size.top();
        for variable in movable.into_values().rev() {
            if let Some((address, length)) = self.strings.get_mut(&variable) {
                self.bottom -= *length;
                *address = self.bottom;
                self.owners.insert(self.bottom, variable);
            }
        }
    }

    fn make_room(&mut self, length: usize) -> bool {
        if self.free() < length {
            self.compact();
        }
        self.free() >= length
    }
}
