//! Device 8: a disk drive on the serial bus, whose disk is the program's folder or a `.d64` file.
//!
//! It has a 1541's files, directory, blocks and command channel, but no processor of its own.

mod blocks;
mod channel;
mod commands;
mod directory;
mod floppy;
mod folder;
mod medium;
mod records;
mod status;

use crate::shim::{Change, Disk, DiskPath};
use channel::Channel;
use medium::Medium;
use status::Status;

const DEVICE: u8 = 8;
const LOAD_CHANNEL: usize = 0;
const SAVE_CHANNEL: usize = 1;
const COMMAND_CHANNEL: usize = 15;
const MAX_MESSAGE_BYTES: usize = 255;

/// Bits of the system's status byte.
const TIMED_OUT: u8 = 0x02;
const END_OF_FILE: u8 = 0x40;
const ABSENT: u8 = 0x80;

/// A byte for the computer.
#[derive(Clone, Copy)]
struct Reply {
    byte: u8,
    is_last: bool,
}

impl Reply {
    fn next_of(bytes: &[u8], read: &mut usize) -> Option<Self> {
        let byte = *bytes.get(*read)?;
        *read += 1;
        let is_last = *read == bytes.len();
        Some(Self { byte, is_last })
    }
}

/// What the bus has told the drive to do.
#[derive(Clone, Copy, Default, PartialEq)]
enum Role {
    #[default]
    Idle,
    Listening(usize),
    Opening(usize),
    Talking(usize),
}

#[derive(Clone, Default)]
pub struct Drive {
    medium: Medium,
    role: Role,
    channels: [Channel; COMMAND_CHANNEL],
    /// The name or the command that is coming in.
    message: Vec<u8>,
    status: Status,
    status_bytes_read: usize,
    warning: Option<String>,
}

impl Drive {
    pub fn new(disk: Disk) -> Self {
        Self {
            medium: Medium::new(disk),
            ..Self::default()
        }
    }

    /// The bytes of the files that are changed, or being written.
    pub fn footprint(&self) -> usize {
        self.medium.footprint() + self.channels.iter().map(Channel::footprint).sum::<usize>()
    }

    /// Obeys a byte that calls a device or chooses its channel. Gives status bits.
    pub fn attend(&mut self, byte: u8) -> u8 {
        const NOBODY: u8 = 0x1f;
        let (device, channel) = (byte & 0x1f, usize::from(byte & 0x0f));
        match (byte, self.role) {
            (0x20..=0x5f, _) => {
                self.end_message();
                self.role = match (device, byte) {
                    (DEVICE, ..0x40) => Role::Listening(LOAD_CHANNEL),
                    (DEVICE, _) => Role::Talking(LOAD_CHANNEL),
                    _ => Role::Idle,
                };
            }
            (_, Role::Idle) => return ABSENT,
            (_, Role::Talking(_)) => self.role = Role::Talking(channel),
            (0xe0..=0xef, _) if channel == COMMAND_CHANNEL => self.close_all(),
            (0xe0..=0xef, _) => self.close(channel),
            (0xf0.., _) if channel != COMMAND_CHANNEL => self.role = Role::Opening(channel),
            _ => self.role = Role::Listening(channel),
        }
        if self.role == Role::Idle && device != NOBODY {
            ABSENT
        } else {
            0
        }
    }

    /// Takes a byte from the computer. Gives status bits.
    pub fn listen(&mut self, byte: u8) -> u8 {
        match self.role {
            Role::Idle | Role::Talking(_) => return ABSENT,
            Role::Opening(_) | Role::Listening(COMMAND_CHANNEL) => {
                if self.message.len() < MAX_MESSAGE_BYTES {
                    self.message.push(byte);
                }
            }
            Role::Listening(channel) => {
                if let Err(failure) = self.channels[channel].write(byte) {
                    self.report(failure);
                }
            }
        }
        0
    }

    /// Gives the computer a byte, and status bits.
    pub fn talk(&mut self) -> (u8, u8) {
        const NOTHING: (u8, u8) = (b'\r', END_OF_FILE | TIMED_OUT);
        let Role::Talking(channel) = self.role else {
            return NOTHING;
        };
        let reply = match self.channels.get_mut(channel) {
            Some(channel) => channel.read(),
            None => Ok(self.read_status()),
        };
        match reply {
            Ok(Some(Reply { byte, is_last })) => (byte, if is_last { END_OF_FILE } else { 0 }),
            Ok(None) => NOTHING,
            Err(failure) => {
                self.report(failure);
                (b'\r', END_OF_FILE)
            }
        }
    }

    fn read_status(&mut self) -> Option<Reply> {
        let reply = Reply::next_of(self.status.line().as_bytes(), &mut self.status_bytes_read)?;
        if reply.is_last {
            self.report(Status::Ok);
        }
        Some(reply)
    }

    pub fn close_all(&mut self) {
        (0..COMMAND_CHANNEL).for_each(|channel| self.close(channel));
    }

    pub fn take_changes(&mut self) -> Vec<(DiskPath, Change)> {
        self.medium.take_changes()
    }

    /// What the user should know of the last status, since the program may never read it.
    pub fn take_warning(&mut self) -> Option<String> {
        self.warning.take()
    }

    fn report(&mut self, status: Status) {
        (self.status, self.status_bytes_read) = (status, 0);
        self.warning = status.warning().or(self.warning.take());
    }

    fn end_message(&mut self) {
        let message = std::mem::take(&mut self.message);
        let outcome = match self.role {
            Role::Listening(channel) if channel != COMMAND_CHANNEL => {
                match self.channels[channel].end_of_message() {
                    Some(status) => Ok(status),
                    None => return,
                }
            }
            _ if message.is_empty() => return,
            Role::Opening(channel) => {
                self.close(channel);
                Channel::open(&self.medium, channel, &message).map(|opened| {
                    self.channels[channel] = opened;
                    Status::Ok
                })
            }
            _ => self.obey(without_return(&message)),
        };
        self.report(outcome.unwrap_or_else(|failure| failure));
    }

    fn close(&mut self, channel: usize) {
        if let Err(failure) = std::mem::take(&mut self.channels[channel]).close(&mut self.medium) {
            self.report(failure);
        }
    }
}

fn without_return(message: &[u8]) -> &[u8] {
    message.strip_suffix(b"\r").unwrap_or(message)
}

/// The parts before and after the first `separator`.
fn split_at_first(text: &[u8], separator: u8) -> Option<(&[u8], &[u8])> {
    let at = text.iter().position(|&byte| byte == separator)?;
    Some((&text[..at], &text[at + 1..]))
}

/// Skips a drive number such as `0:`.
fn after_drive(text: &[u8]) -> &[u8] {
    split_at_first(text, b':').map_or(text, |(_, name)| name)
}

/// The first letter of a word, as a capital, whether it is shifted or not.
fn initial(word: &[u8]) -> Option<u8> {
    word.first().map(|code| (code & 0x7f).to_ascii_uppercase())
}
