//! Where BASIC and the KERNAL keep their state. Programs read and set all of these.

/// 255 after a string expression, and 0 after a numeric one.
pub const IS_STRING: u16 = 13;
/// 128 for a `%` variable.
pub const IS_INTEGER: u16 = 14;
/// The file that PRINT or INPUT is using, or 0.
pub const CHANNEL: u16 = 19;
/// The last address or line number that was read.
pub const ADDRESS: u16 = 20;
/// Points after the descriptors of unassigned strings.
pub const TEMPORARIES_END: u16 = 22;
pub const STRING: u16 = 34;

pub const PROGRAM: u16 = 43;
pub const VARIABLES: u16 = 45;
pub const ARRAYS: u16 = 47;
pub const ARRAYS_END: u16 = 49;
pub const STRINGS: u16 = 51;
pub const TOP: u16 = 55;

/// Its high byte is 255 in direct mode.
pub const LINE: u16 = 57;
pub const STOPPED_LINE: u16 = 59;
/// Where CONT goes on. Its high byte is 0 if it cannot.
pub const STOPPED_TEXT: u16 = 61;
pub const DATA_LINE: u16 = 63;
pub const DATA_TEXT: u16 = 65;
pub const INPUT_TEXT: u16 = 67;
pub const VARIABLE_NAME: u16 = 69;
pub const VARIABLE: u16 = 71;
pub const LOOP_VARIABLE: u16 = 73;
pub const WAIT_MASK: u16 = 73;
pub const WAIT_INVERSION: u16 = 74;
pub const FOUND_LINE: u16 = 95;
pub const ACCUMULATOR: u16 = 97;
/// Where the accumulator points at a string's descriptor.
pub const DESCRIPTOR: u16 = 100;
pub const ROUNDING: u16 = 112;
pub const TEXT: u16 = 122;
pub const SEED: u16 = 139;

pub const STATUS: u16 = 144;
pub const STOP_KEY: u16 = 145;
/// Three bytes, high first.
pub const JIFFIES: u16 = 160;
pub const NAME_LENGTH: u16 = 183;
pub const FILE: u16 = 184;
pub const SECONDARY: u16 = 185;
pub const DEVICE: u16 = 186;
pub const NAME: u16 = 187;
pub const KEY_COUNT: u16 = 198;
pub const COLUMN: u16 = 211;
pub const STACK: u16 = 256;
pub const INPUT_BUFFER: u16 = 512;
pub const KEY_BUFFER: u16 = 631;

pub const ERROR_VECTOR: u16 = 768;
pub const PROMPT_VECTOR: u16 = 770;
pub const OPERAND_VECTOR: u16 = 778;
pub const STATEMENT_VECTOR: u16 = 776;
/// A, X, Y and the status, before and after SYS.
pub const SYS_REGISTERS: u16 = 780;
pub const STOP_VECTOR: u16 = 808;

/// The most that the input buffer holds, without the zero after it.
pub const INPUT_LENGTH: u8 = 88;

/// Machine code that BASIC calls.
pub mod routine {
    pub const CHRGET: u16 = 0x0073;
    pub const CHRGOT: u16 = 0x0079;
    pub const USR: u16 = 0x0310;
    /// Shows `READY.`, and goes on at the prompt.
    pub const READY: u16 = 0xa474;
    pub const OPEN: u16 = 0xffc0;
    pub const CLOSE: u16 = 0xffc3;
    pub const CHKIN: u16 = 0xffc6;
    pub const CHKOUT: u16 = 0xffc9;
    pub const CLRCHN: u16 = 0xffcc;
    pub const CHRIN: u16 = 0xffcf;
    pub const CHROUT: u16 = 0xffd2;
    pub const LOAD: u16 = 0xffd5;
    pub const SAVE: u16 = 0xffd8;
    pub const GETIN: u16 = 0xffe4;
    pub const CLALL: u16 = 0xffe7;
}
