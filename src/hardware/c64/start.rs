//! From power-on to the program's first instruction.

use std::rc::Rc;

use super::board::Board;
use super::rom::{self, Roms};
use super::variables::{PROGRAM_END, RANDOM_SEED, SYS_TARGET};
use super::vic::CYCLES_PER_FRAME;
use super::{C64, Float, Hooks, drive, filter, peripherals, user_roms};
use crate::cpu::{Cpu, Registers};
use crate::hardware::computer::MemoryImage;
use crate::shim::Disk;

impl C64 {
    /// A C64 that has just been told to `SYS` to the program.
    pub fn with_built_in_rom(program: Rc<MemoryImage>, disk: Disk, seed: u64) -> Self {
        Self::launched(rom::built_in(), program, disk, seed)
    }

    /// The same, for an owner that supplies routines and chooses where the processor goes on.
    pub fn with_hooks(program: Rc<MemoryImage>, disk: Disk, seed: u64, hooks: Hooks) -> Self {
        Self {
            hooks: Some(hooks),
            ..Self::launched(rom::built_in_without(hooks.is_hook), program, disk, seed)
        }
    }

    fn launched(roms: Roms, program: Rc<MemoryImage>, disk: Disk, seed: u64) -> Self {
        let mut c64 = Self::new(roms, rom::power_on(), program, disk);
        // The first trap that it meets is the launch.
        c64.run_cpu(u64::MAX);
        c64.start_clock(seed);
        c64
    }

    /// A C64 at which `command` has just been typed, unless the ROMs never show their prompt.
    pub fn with_user_roms(
        roms: Roms,
        program: Rc<MemoryImage>,
        command: Option<&str>,
        shows_basic: bool,
        disk: Disk,
        seed: u64,
    ) -> Option<Self> {
        let power_on = user_roms::power_on(&roms);
        let mut c64 = Self::new(roms, power_on, program, disk);
        c64.needs_display = shows_basic;
        c64.boot_user_roms(command)?;
        c64.start_clock(seed);
        Some(c64)
    }

    fn new(roms: Roms, power_on: u16, program: Rc<MemoryImage>, disk: Disk) -> Self {
        Self {
            cpu: Cpu::new(Registers {
                pc: power_on,
                ..Registers::default()
            }),
            board: Board::new(roms),
            caller: program.start,
            before_caller: program.start,
            checked_handler: None,
            program,
            halt: None,
            output: Vec::new(),
            user_roms: None,
            hooks: None,
            is_at_hook: false,
            launched_at: 0,
            needs_display: false,
            is_transcribing: true,
            is_cursor_right_blank: false,
            is_line_open: false,
            drive: drive::Drive::new(disk),
            pending_line: peripherals::PendingLine::default(),
            warned: Vec::new(),
            picture: None,
        }
    }

    /// Sets what BASIC would have, which takes no time.
    pub(super) fn install_basic_state(&mut self) {
        for (address, bytes) in rom::basic_state() {
            self.board.memory.write_all(address, bytes);
        }
        self.board
            .memory
            .write_all(RANDOM_SEED, &Float::FIRST_SEED.0);
    }

    /// Leaves memory as loading the program and a `SYS` to it would.
    pub(super) fn install_program(&mut self) {
        let (program, memory) = (&self.program, &mut self.board.memory);
        let end = (program.load_address).wrapping_add(program.bytes.len() as u16);
        match program.cartridge.clone() {
            Some(banks) => memory.insert_cartridge(banks),
            None => memory.write_all(program.load_address, &program.bytes),
        }
        memory.write_all(PROGRAM_END, &end.to_le_bytes());
        memory.write_all(SYS_TARGET, &program.start.to_le_bytes());
    }

    /// The moment of the launch is a C64 program's only source of randomness, so the seed moves it.
    fn start_clock(&mut self, seed: u64) {
        /// Has no factor in common with a frame, and sets neighbouring seeds far apart.
        const STRIDE: u64 = 7_919;
        let delay = seed % CYCLES_PER_FRAME * STRIDE % CYCLES_PER_FRAME;
        self.board.idle(delay);
        self.launched_at = self.board.now();
        if !self.needs_display {
            self.board.watch_text_screen(filter::TEXT_SCREEN);
        }
    }
}
