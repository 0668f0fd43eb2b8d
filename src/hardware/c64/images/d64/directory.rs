//! Track 18: the disk's name, and the entries of its files.

use std::ops::Range;

use super::{Block, D64, Damage, DiskFault, Sector};
use crate::hardware::c64::images::{FileType, NAME_BYTES, PADDING};

pub const HEADER: Block = Block::new(18, 0);
pub const FIRST_ENTRIES: Block = Block::new(18, 1);

// In the header.
const FORMAT: usize = 2;
const DISK_NAME: Range<usize> = 144..160;
/// The ID, a blank and the format's name.
const DISK_ID: Range<usize> = 162..167;
const LABEL: Range<usize> = 144..171;

// In an entry, whose first two bytes belong to the block.
const TYPE: usize = 2;
const FIRST_BLOCK: usize = 3;
const NAME: Range<usize> = 5..21;
const SIDE_SECTOR: usize = 21;
const RECORD_LENGTH: usize = 23;
const BLOCK_COUNT: usize = 30;
const ENTRY_BYTES: usize = 32;

const CLOSED: u8 = 0x80;
const LOCKED: u8 = 0x40;

#[derive(Clone, Debug)]
pub struct DirectoryEntry {
    pub padded_name: [u8; NAME_BYTES],
    pub file_type: FileType,
    pub is_closed: bool,
    pub is_locked: bool,
    pub block_count: u16,
    pub(super) first_block: Block,
    /// The first of the blocks that list a relative file's other blocks.
    pub(super) side_sector: Block,
    pub(super) slot: Slot,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slot {
    block: Block,
    offset: usize,
}

impl DirectoryEntry {
    /// That of an empty file, which is on no disk.
    pub fn new(name: &[u8], file_type: FileType) -> Self {
        Self {
            padded_name: padded(name),
            file_type,
            is_closed: true,
            is_locked: false,
            block_count: 0,
            first_block: Block::default(),
            side_sector: Block::default(),
            slot: Slot::default(),
        }
    }

    pub fn name(&self) -> &[u8] {
        let mut parts = self.padded_name.split(|&byte| byte == PADDING);
        parts.next().unwrap_or_default()
    }

    pub(super) fn is_on_disk(&self) -> bool {
        self.slot.block.track != 0
    }

    fn parse(bytes: &[u8], slot: Slot) -> Self {
        Self {
            padded_name: padded(&bytes[NAME]),
            file_type: match bytes[TYPE] & 7 {
                1 => FileType::Seq,
                2 => FileType::Prg,
                3 => FileType::Usr,
                4 => FileType::Rel(bytes[RECORD_LENGTH]),
                _ => FileType::Del,
            },
            is_closed: bytes[TYPE] & CLOSED != 0,
            is_locked: bytes[TYPE] & LOCKED != 0,
            block_count: u16::from_le_bytes([bytes[BLOCK_COUNT], bytes[BLOCK_COUNT + 1]]),
            first_block: Block::link_in(&bytes[FIRST_BLOCK..]),
            side_sector: Block::link_in(&bytes[SIDE_SECTOR..]),
            slot,
        }
    }
}

fn padded(name: &[u8]) -> [u8; NAME_BYTES] {
    std::array::from_fn(|index| name.get(index).copied().unwrap_or(PADDING))
}

fn no_entries() -> Sector {
    let mut sector = [0; _];
    sector[1] = u8::MAX;
    sector
}

impl D64 {
    /// The disk's name, and the five characters that a directory shows after it.
    pub fn label(&self) -> (&[u8], &[u8]) {
        let header = self.sector(HEADER);
        (&header[DISK_NAME], &header[DISK_ID])
    }

    /// Leaves an empty directory.
    pub fn clear(&mut self, name: &[u8], [first, second]: [u8; 2]) {
        let header = self.sector_mut(HEADER);
        header.fill(0);
        header[..FORMAT].copy_from_slice(&FIRST_ENTRIES.as_link());
        header[FORMAT] = b'A';
        header[LABEL].fill(PADDING);
        header[DISK_NAME].copy_from_slice(&padded(name));
        header[DISK_ID].copy_from_slice(&[first, second, PADDING, b'2', b'A']);
        *self.sector_mut(FIRST_ENTRIES) = no_entries();
        self.mark_only([HEADER, FIRST_ENTRIES]);
    }

    pub fn entries(&self) -> Result<Vec<DirectoryEntry>, Damage> {
        let used = self.slots()?.filter(|&slot| self.slot(slot)[TYPE] != 0);
        let entry = |slot| DirectoryEntry::parse(self.slot(slot), slot);
        Ok(used.map(entry).collect())
    }

    /// The header and the entries, as the bytes of a file.
    pub fn raw_directory(&self) -> Result<Vec<u8>, Damage> {
        let blocks = [vec![HEADER], self.chain(FIRST_ENTRIES)?].concat();
        let data = |block| &self.sector(block)[2..];
        Ok(blocks.into_iter().flat_map(data).copied().collect())
    }

    pub fn rename(&mut self, entry: &DirectoryEntry, name: &[u8]) {
        self.slot_mut(entry.slot)[NAME].copy_from_slice(&padded(name));
    }

    pub(super) fn remove_entry(&mut self, entry: &DirectoryEntry) {
        self.slot_mut(entry.slot)[TYPE] = 0;
    }

    pub(super) fn put_entry(&mut self, entry: &DirectoryEntry) {
        let (number, record_length) = match entry.file_type {
            FileType::Del => (0, 0),
            FileType::Seq => (1, 0),
            FileType::Prg => (2, 0),
            FileType::Usr => (3, 0),
            FileType::Rel(length) => (4, length),
        };
        let bytes = self.slot_mut(entry.slot);
        bytes[TYPE..].fill(0);
        bytes[TYPE] = number | CLOSED | if entry.is_locked { LOCKED } else { 0 };
        bytes[FIRST_BLOCK..][..2].copy_from_slice(&entry.first_block.as_link());
        bytes[NAME].copy_from_slice(&entry.padded_name);
        bytes[SIDE_SECTOR..][..2].copy_from_slice(&entry.side_sector.as_link());
        bytes[RECORD_LENGTH] = record_length;
        bytes[BLOCK_COUNT..].copy_from_slice(&entry.block_count.to_le_bytes());
    }

    pub(super) fn free_slot(&mut self) -> Result<Slot, DiskFault> {
        let mut last = FIRST_ENTRIES;
        for slot in self.slots()? {
            if self.slot(slot)[TYPE] == 0 {
                return Ok(slot);
            }
            last = slot.block;
        }
        let block = self.allocate_for_entries(last)?;
        self.sector_mut(last)[..2].copy_from_slice(&block.as_link());
        *self.sector_mut(block) = no_entries();
        Ok(Slot { block, offset: 0 })
    }

    fn slots(&self) -> Result<impl Iterator<Item = Slot> + use<>, Damage> {
        let slots_in = |block| {
            let offsets = (0..size_of::<Sector>()).step_by(ENTRY_BYTES);
            offsets.map(move |offset| Slot { block, offset })
        };
        let blocks = self.chain(FIRST_ENTRIES)?;
        // Entries can share their blocks, so their number is all that bounds the files' size.
        match blocks.get(Block::all_on(HEADER.track).count()) {
            Some(_) => Err(Damage::LongDirectory),
            None => Ok(blocks.into_iter().flat_map(slots_in)),
        }
    }

    fn slot(&self, slot: Slot) -> &[u8] {
        &self.sector(slot.block)[slot.offset..][..ENTRY_BYTES]
    }

    fn slot_mut(&mut self, slot: Slot) -> &mut [u8] {
        &mut self.sector_mut(slot.block)[slot.offset..][..ENTRY_BYTES]
    }
}
