//! What the built-in ROM's traps reach: the disk drive, and the host's lines as typed keys.

use std::collections::VecDeque;

use super::variables::{COLUMN, IO_STATUS, KEY_BUFFER, KEY_COUNT};
use super::{C64, text};
use crate::hardware::computer::{ComputerOutput, CpuHalt};

/// One more character would take the cursor out of the screen editor's line.
const MAX_LINE_COLUMNS: usize = 79;

/// A line from the host, on its way through the screen editor.
#[derive(Clone, Default)]
pub struct PendingLine {
    keys: VecDeque<u8>,
    /// A terminal has shown the line already.
    is_shown: bool,
}

impl C64 {
    pub(super) fn call_device(&mut self) {
        let status = self.drive.attend(self.cpu.registers.a);
        self.add_status(status);
        self.pass_on_files();
        if let Some(warning) = self.drive.take_warning() {
            self.warn_once(warning);
        }
    }

    pub(super) fn send_to_device(&mut self) {
        let status = self.drive.listen(self.cpu.registers.a);
        self.add_status(status);
    }

    pub(super) fn receive_from_device(&mut self) {
        let (byte, status) = self.drive.talk();
        self.cpu.registers.a = byte;
        self.add_status(status);
    }

    pub(super) fn pass_on_files(&mut self) {
        let changes = self.drive.take_changes().into_iter();
        self.output
            .extend(changes.map(|(path, change)| ComputerOutput::File(path, change)));
    }

    /// Asks the host, unless the key buffer holds a whole line.
    pub(super) fn ask_for_line(&mut self) {
        let memory = &self.board.memory;
        let mut waiting = (0..memory.ram(KEY_COUNT)).map(|n| memory.ram(KEY_BUFFER + u16::from(n)));
        self.pending_line.is_shown = false;
        if !waiting.any(|key| key == b'\r') {
            self.halt = Some(CpuHalt::WantsLine);
        }
    }

    pub(super) fn accept_line(&mut self, line: &str, echo: bool) {
        let room = MAX_LINE_COLUMNS.saturating_sub(self.board.memory.ram(COLUMN).into());
        if line.chars().count() > room {
            self.warn_once("a line of input is cut to fit two rows of the screen".to_owned());
        }
        let case = self.case();
        let keys = line
            .chars()
            .take(room)
            .map(|c| text::typed(c, case).unwrap_or(b'?'));
        self.pending_line.keys.extend(keys.chain([b'\r']));
        if let Some(lost) = line.chars().find(|&c| text::typed(c, case).is_none()) {
            let code = u32::from(lost);
            self.warn_once(format!(
                "the keyboard has no `{lost}` (U+{code:04X}), so it becomes `?`"
            ));
        }
        self.pending_line.is_shown = !echo;
    }

    /// The editor has run out of keys. If the host has given none, somebody will have to type.
    pub(super) fn type_key(&mut self) {
        match self.pending_line.keys.pop_front() {
            Some(key) => {
                self.board.memory.write(KEY_BUFFER, key);
                self.board.memory.write(KEY_COUNT, 1);
            }
            None if self.needs_display => {}
            None => self.open_display(),
        }
    }

    pub(super) fn is_typing_line(&self) -> bool {
        !self.pending_line.keys.is_empty()
    }

    pub fn echoes_input(&self) -> bool {
        !self.pending_line.is_shown
    }

    fn add_status(&mut self, bits: u8) {
        let memory = &mut self.board.memory;
        memory.write(IO_STATUS, memory.ram(IO_STATUS) | bits);
    }

    pub fn warn_once(&mut self, message: String) {
        self.warn_once_at(self.caller, message);
    }

    pub(super) fn warn_once_at(&mut self, caller: u16, message: String) {
        if !self.warned.contains(&message) {
            self.warned.push(message.clone());
            self.output
                .push(ComputerOutput::Warning { message, caller });
        }
    }
}
