//! Direct access to the blocks of a `.d64` file, through a channel that is opened as `#`.

use super::channel::Channel;
use super::floppy::Floppy;
use super::medium::Medium;
use super::status::Status;
use super::{Drive, Reply};
use crate::hardware::c64::images::{Block, Sector};

pub const NEEDS_IMAGE: Status = Status::Unsupported("direct access to blocks, except on a .d64");

#[derive(Clone, Copy)]
pub enum BlockCommand {
    /// `U1` and `U2`, for all 256 bytes.
    ReadWhole,
    WriteWhole,
    /// `B-R` and `B-W`, where the first byte is the offset of the last one that counts.
    Read,
    Write,
    Pointer,
    Allocate,
    Free,
}

#[derive(Clone)]
pub struct BlockBuffer {
    bytes: Sector,
    pointer: u8,
    last: u8,
}

impl Default for BlockBuffer {
    fn default() -> Self {
        Self {
            bytes: [0; _],
            pointer: 1,
            last: u8::MAX,
        }
    }
}

impl BlockBuffer {
    pub fn read(&mut self) -> Reply {
        let reply = Reply {
            byte: self.bytes[usize::from(self.pointer)],
            is_last: self.pointer == self.last,
        };
        self.pointer = self.pointer.wrapping_add(1);
        reply
    }

    pub fn write(&mut self, byte: u8) {
        self.bytes[usize::from(self.pointer)] = byte;
        self.pointer = self.pointer.wrapping_add(1);
    }

    fn transfer(
        &mut self,
        command: BlockCommand,
        floppy: &mut Floppy,
        block: Block,
    ) -> Result<(), Status> {
        match command {
            BlockCommand::ReadWhole => {
                self.bytes = *floppy.image().read_block(block)?;
                (self.pointer, self.last) = (0, u8::MAX);
            }
            BlockCommand::Read => {
                self.bytes = *floppy.image().read_block(block)?;
                (self.pointer, self.last) = (1, self.bytes[0]);
            }
            BlockCommand::Write => {
                self.bytes[0] = self.pointer.wrapping_sub(1).max(1);
                self.pointer = 1;
                floppy.change(|image| image.write_block(block, &self.bytes))?;
            }
            BlockCommand::WriteWhole => {
                floppy.change(|image| image.write_block(block, &self.bytes))?;
            }
            BlockCommand::Pointer | BlockCommand::Allocate | BlockCommand::Free => {
                return Err(Status::BadArguments);
            }
        }
        Ok(())
    }
}

impl Drive {
    pub(super) fn obey_block_command(
        &mut self,
        command: BlockCommand,
        arguments: &[u8],
    ) -> Result<(), Status> {
        let Medium::Floppy(floppy) = &mut self.medium else {
            return Err(NEEDS_IMAGE);
        };
        match (command, &numbers(arguments)?[..]) {
            (BlockCommand::Pointer, &[channel, offset, ..]) => {
                buffer(&mut self.channels, channel)?.pointer = offset;
                Ok(())
            }
            (BlockCommand::Allocate, &[_drive, track, sector, ..]) => {
                let block = Block::new(track, sector);
                match floppy.image().next_free(block)? {
                    Some(free) if free == block => floppy.change(|it| it.set_free(block, false)),
                    other => Err(Status::BlockInUse(other.unwrap_or_default())),
                }
            }
            (BlockCommand::Free, &[_drive, track, sector, ..]) => {
                floppy.change(|image| image.set_free(Block::new(track, sector), true))
            }
            (_, &[channel, _drive, track, sector, ..]) => {
                let block = Block::new(track, sector);
                buffer(&mut self.channels, channel)?.transfer(command, floppy, block)
            }
            _ => Err(Status::BadArguments),
        }
    }
}

fn buffer(channels: &mut [Channel], number: u8) -> Result<&mut BlockBuffer, Status> {
    match channels.get_mut(usize::from(number)) {
        Some(Channel::Block(buffer)) => Ok(buffer),
        _ => Err(Status::NoChannel),
    }
}

/// Whatever is no digit parts them: blanks, commas, or the cursor-right after a printed number.
fn numbers(text: &[u8]) -> Result<Vec<u8>, Status> {
    let words = text.split(|byte| !byte.is_ascii_digit());
    let number = |digits| str::from_utf8(digits).ok()?.parse().ok();
    let numbers: Option<_> = words.filter(|word| !word.is_empty()).map(number).collect();
    numbers.ok_or(Status::BadArguments)
}
