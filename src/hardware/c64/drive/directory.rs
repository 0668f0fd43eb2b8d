//! The directory as a BASIC program, whose line numbers are the files' sizes in blocks.

use crate::hardware::c64::images::{DirectoryEntry, PADDING};

const LOAD_ADDRESS: [u8; 2] = [0x01, 0x04];
/// Any link but zero will do, as BASIC mends them.
const LINK: [u8; 2] = [0x01, 0x01];
/// With its link, number and final zero, an entry is 32 bytes long.
const ENTRY_COLUMNS: usize = 27;

pub struct Directory {
    pub name: Vec<u8>,
    pub id: Vec<u8>,
    pub entries: Vec<DirectoryEntry>,
    pub free_blocks: u16,
}

impl Directory {
    pub fn as_program(&self) -> Vec<u8> {
        let mut program = LOAD_ADDRESS.to_vec();
        let mut line = |number: u16, text: &[u8]| {
            let shown = |&byte: &u8| {
                if matches!(byte, 0 | PADDING) {
                    b' '
                } else {
                    byte
                }
            };
            program.extend(LINK.into_iter().chain(number.to_le_bytes()));
            program.extend(text.iter().map(shown).chain([0]));
        };
        line(0, &[b"\x12\"", &*self.name, b"\" ", &self.id].concat());
        for entry in &self.entries {
            line(entry.block_count, &text_of(entry));
        }
        let free = format!("{:25}", "BLOCKS FREE.");
        line(self.free_blocks, free.as_bytes());
        program.extend([0, 0]);
        program
    }
}

fn text_of(entry: &DirectoryEntry) -> Vec<u8> {
    let indent = 4_usize.saturating_sub(entry.block_count.to_string().len());
    // The closing quotation mark takes the place of the first padding, and the rest shows after it.
    let mut name = [&entry.padded_name[..], b" "].concat();
    name[entry.name().len()] = b'"';
    let before = if entry.is_closed { ' ' } else { '*' };
    let after = if entry.is_locked { "<" } else { "" };
    let file_type = format!("{before}{}{after}", entry.file_type);
    let mut text = [&*b" ".repeat(indent), b"\"", &name, file_type.as_bytes()].concat();
    text.resize(ENTRY_COLUMNS, b' ');
    text
}
