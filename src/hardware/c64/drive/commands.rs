//! The commands of channel 15. Only the first letter of a command's word counts.

use super::blocks::BlockCommand;
use super::channel::Channel;
use super::medium::{FileSystem, Medium};
use super::status::Status;
use super::{Drive, after_drive, initial, split_at_first};
use crate::hardware::c64::images::D64;

const OWN_CODE: Status = Status::Unsupported("access to the drive's memory");

impl Drive {
    pub(super) fn obey(&mut self, command: &[u8]) -> Result<Status, Status> {
        let names = || Ok::<_, Status>(split_at_first(command, b':').ok_or(Status::NoName)?.1);
        let rest = command.get(1..).unwrap_or_default();
        match initial(command) {
            None | Some(b'I') => {}
            Some(b'S') => return scratch(self.medium.files_mut(), names()?),
            Some(b'R') => rename(self.medium.files_mut(), names()?)?,
            Some(b'C') => copy(self.medium.files_mut(), names()?)?,
            Some(b'V') => self.validate()?,
            Some(b'N') => self.format(names())?,
            Some(b'P') => return self.position(rest),
            Some(b'B') => self.obey_block_command(block_command(rest)?, rest)?,
            // A digit and a letter with the same low bits are the same command.
            Some(b'U') => match initial(rest).map(|code| code & 0x0f) {
                Some(1) => self.obey_block_command(BlockCommand::ReadWhole, &rest[1..])?,
                Some(2) => self.obey_block_command(BlockCommand::WriteWhole, &rest[1..])?,
                Some(9 | 10) => return Ok(Status::SwitchedOn),
                _ => return Err(OWN_CODE),
            },
            Some(b'M') => return Err(OWN_CODE),
            Some(_) => return Err(Status::UnknownCommand),
        }
        Ok(Status::Ok)
    }

    fn validate(&mut self) -> Result<(), Status> {
        match &mut self.medium {
            Medium::Folder(_) => Ok(()),
            Medium::Floppy(floppy) => floppy.change(D64::validate),
        }
    }

    /// Without an ID, only the directory is cleared.
    fn format(&mut self, label: Result<&[u8], Status>) -> Result<(), Status> {
        let Medium::Floppy(floppy) = &mut self.medium else {
            return Err(Status::Unsupported("formatting, except of a .d64"));
        };
        let label = label?;
        floppy.change(|image| {
            let first_two = |id: &[u8]| [0, 1].map(|at| id.get(at).copied().unwrap_or(b' '));
            match split_at_first(label, b',') {
                Some((name, id)) => *image = D64::blank(name, first_two(id)),
                None => image.clear(label, first_two(image.label().1)),
            }
            Ok::<_, Status>(())
        })
    }

    /// The bytes are the channel, the record (low, high) and the place within it.
    fn position(&mut self, bytes: &[u8]) -> Result<Status, Status> {
        let [channel, low, high, offset] = [0, 1, 2, 3].map(|at| *bytes.get(at).unwrap_or(&0));
        match self.channels.get_mut(usize::from(channel & 0x0f)) {
            Some(Channel::Relative(records)) => {
                Ok(records.position(u16::from_le_bytes([low, high]), offset))
            }
            None | Some(Channel::Closed) => Err(Status::NoChannel),
            Some(_) => Err(Status::WrongType),
        }
    }
}

/// By the letter after the hyphen, as in `B-P` or `BUFFER-POINTER`.
fn block_command(text: &[u8]) -> Result<BlockCommand, Status> {
    match split_at_first(text, b'-').and_then(|(_, word)| initial(word)) {
        Some(b'R') => Ok(BlockCommand::Read),
        Some(b'W') => Ok(BlockCommand::Write),
        Some(b'P') => Ok(BlockCommand::Pointer),
        Some(b'A') => Ok(BlockCommand::Allocate),
        Some(b'F') => Ok(BlockCommand::Free),
        Some(b'E') => Err(OWN_CODE),
        _ => Err(Status::UnknownCommand),
    }
}

fn each_name(names: &[u8]) -> impl Iterator<Item = &[u8]> {
    names.split(|&byte| byte == b',').map(after_drive)
}

fn scratch(files: &mut dyn FileSystem, names: &[u8]) -> Result<Status, Status> {
    let count: Result<usize, Status> = each_name(names).map(|name| files.scratch(name)).sum();
    count.map(Status::Scratched)
}

fn rename(files: &mut dyn FileSystem, names: &[u8]) -> Result<(), Status> {
    let (new, old) = split_at_first(names, b'=').ok_or(Status::NoName)?;
    files.rename_file(after_drive(old), new)
}

/// The copy has the type of its first part.
fn copy(files: &mut dyn FileSystem, names: &[u8]) -> Result<(), Status> {
    let (new, parts) = split_at_first(names, b'=').ok_or(Status::NoName)?;
    files.require_unused(new)?;
    let (mut bytes, mut file_type) = (Vec::new(), None);
    for name in each_name(parts) {
        let part = files.read(name, None)?;
        file_type.get_or_insert(part.file_type);
        bytes.extend_from_slice(&part.bytes);
        if bytes.len() > files.room_for(new)? {
            return Err(Status::DiskFull);
        }
    }
    files.write(new, file_type.ok_or(Status::NoName)?, &bytes)
}
