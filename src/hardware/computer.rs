//! A 6502 and what it is wired to.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use super::c64::MathError;
use crate::cpu::Registers;
use crate::shim::sound::SoundSource;
use crate::shim::{Change, Clock, DiskPath, Event, Frame, KeyboardState, TextScreen};

pub const ADDRESSES: usize = 0x1_0000;
const NANOSECONDS_PER_SECOND: u128 = 1_000_000_000;

/// Machine code, and where it goes.
#[derive(Clone, Default)]
pub struct MemoryImage {
    pub load_address: u16,
    pub bytes: Vec<u8>,
    pub start: u16,
    /// The banks of a Magic Desk cartridge. The bytes are then its first.
    pub cartridge: Option<Rc<[u8]>>,
}

/// The size of a cartridge's bank.
pub const CARTRIDGE_BANK: usize = 0x2000;

impl MemoryImage {
    /// It starts with its first byte.
    pub fn at(load_address: u16, bytes: Vec<u8>) -> Self {
        Self {
            load_address,
            bytes,
            start: load_address,
            cartridge: None,
        }
    }
}

/// Why the processor stands still.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CpuHalt {
    Ended,
    WantsLine,
    Crashed(Crash),
}

/// `caller` is the last instruction that was run outside the ROMs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crash {
    Jam {
        address: u16,
        opcode: u8,
    },
    /// A BRK went through the system's own vector.
    Break {
        caller: u16,
    },
    /// A BRK went through a vector that leads to another.
    UnhandledBreak {
        address: u16,
    },
    NoRoutine {
        address: u16,
        caller: u16,
    },
    Math {
        error: MathError,
        routine: u16,
        caller: u16,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chip {
    Vic,
    Sprites,
    Cias,
    Sid,
}

/// What a computer has for its host.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ComputerOutput {
    Text(String),
    File(DiskPath, Change),
    Warning { message: String, caller: u16 },
}

pub trait Computer: Clone + 'static {
    const CYCLES_PER_SECOND: u64;
    const CYCLES_PER_FRAME: u64;

    fn registers(&self) -> Registers;

    fn registers_mut(&mut self) -> &mut Registers;

    /// Reads as the processor would, but has no effect.
    fn peek(&self, address: u16) -> u8;

    /// Writes as the processor would, but takes no time.
    fn poke(&mut self, address: u16, value: u8);

    /// Since the program was started.
    fn cycles(&self) -> u64;

    fn clock(&self) -> Clock;

    /// Runs at least one instruction, and stops once [`Self::cycles`] has reached `until`.
    fn advance(&mut self, until: u64);

    fn halt(&self) -> Option<CpuHalt>;

    fn set_halt(&mut self, halt: Option<CpuHalt>);

    /// Why the program has ended, if the system's software has found fault with it.
    fn failure(&self) -> Option<&str> {
        None
    }

    /// The instruction that was run before the last one outside the ROMs, if that is kept.
    fn previous_instruction(&self) -> Option<u16> {
        None
    }

    /// A chip's registers by name, if the computer has it.
    fn describe_chip(&self, _: Chip) -> Option<String> {
        None
    }

    fn take_output(&mut self) -> Vec<ComputerOutput>;

    /// What a person could read now.
    fn text(&self) -> String;

    fn visible_text(&self) -> String {
        self.text()
    }

    /// About how many bytes the memory, the files and the pictures take.
    fn footprint(&self) -> usize {
        ADDRESSES
    }

    /// Brings the chips that lag behind the processor to the present.
    fn catch_up(&mut self) {}

    /// Whether the next instruction is the program's own, and not a ROM's.
    fn is_in_program(&self) -> bool {
        true
    }

    fn input(&mut self, _: Event) {}

    fn has_joystick(&self) -> bool {
        false
    }

    fn keyboard(&self) -> KeyboardState {
        KeyboardState::default()
    }

    fn takes_character(&self, _character: char) -> bool {
        false
    }

    fn has_pointer(&self) -> bool {
        false
    }

    fn needs_display(&self) -> bool {
        false
    }

    fn picture(&mut self) -> Option<Arc<Frame>> {
        None
    }

    fn text_screen(&self) -> Option<TextScreen> {
        None
    }

    fn sound(&mut self) -> Option<&mut dyn SoundSource> {
        None
    }

    /// Ends an open output line and closes the program's files.
    fn finish(&mut self) {}

    /// Rounds up, as [`Self::duration_of`] rounds down, so that a run reaches its deadline.
    fn cycles_in(time: Duration) -> u64 {
        let scaled = time.as_nanos() * u128::from(Self::CYCLES_PER_SECOND);
        u64::try_from(scaled.div_ceil(NANOSECONDS_PER_SECOND)).unwrap_or(u64::MAX)
    }

    fn duration_of(cycles: u64) -> Duration {
        let scaled = u128::from(cycles) * NANOSECONDS_PER_SECOND;
        Duration::from_nanos_u128(scaled / u128::from(Self::CYCLES_PER_SECOND))
    }
}
