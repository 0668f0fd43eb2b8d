//! A PAL Commodore 64, with a system ROM of our own.

mod board;
mod cartridge;
mod cia;
mod controls;
mod drive;
mod filter;
mod floats;
mod hooks;
pub mod images;
mod interrupts;
mod memory;
mod peripherals;
mod report;
mod rom;
mod sid;
mod sound;
mod start;
pub mod text;
mod traps;
mod user_roms;
mod variables;
mod vic;

use std::rc::Rc;
use std::sync::Arc;

use super::computer::{ADDRESSES, Chip, Computer, ComputerOutput, CpuHalt, MemoryImage};
use crate::cpu::{Cpu, Registers, Step};
use crate::shim::sound::SoundSource;
use crate::shim::{Clock, Event, Frame, KeyboardState, TextScreen};
use board::Board;
#[cfg(any(test, fuzzing))]
pub use drive::Drive;
pub use filter::reads_player;
pub use floats::{Accumulator, Float, MathError};
pub use hooks::Hooks;
pub use rom::Roms;
pub use user_roms::MAX_BOOT_SECONDS;
use vic::{CYCLES_PER_FRAME, FrameBuffers};

const CYCLES_PER_SECOND: u64 = 985_248;

#[derive(Clone)]
pub struct C64 {
    cpu: Cpu,
    board: Board,
    program: Rc<MemoryImage>,
    halt: Option<CpuHalt>,
    output: Vec<ComputerOutput>,
    /// Present when the user's ROMs take the place of the built-in one.
    user_roms: Option<user_roms::RomWatch>,
    hooks: Option<Hooks>,
    is_at_hook: bool,
    /// The cycle that is time zero.
    launched_at: u64,
    /// The last instruction that was run outside the ROMs.
    caller: u16,
    before_caller: u16,
    /// The last handler of interrupts that has been looked at for mistakes.
    checked_handler: Option<u16>,
    needs_display: bool,
    is_transcribing: bool,
    /// For a program that parts its words that way, and is a filter all the same.
    pub is_cursor_right_blank: bool,
    is_line_open: bool,
    drive: drive::Drive,
    pending_line: peripherals::PendingLine,
    /// The warnings that have been given.
    warned: Vec<String>,
    /// The last picture that was asked for, and its colour numbers.
    picture: Option<(Arc<Frame>, Rc<[u8]>)>,
}

impl C64 {
    /// Runs at least one instruction, and stops at a cycle of the board's, at a JAM, or on entering
    /// or leaving a ROM. Gives what the last step did.
    #[inline(never)]
    fn run_cpu(&mut self, until: u64) -> Step {
        let mut cpu = self.cpu.clone();
        let is_in_rom = self.board.memory.is_system(cpu.registers.pc);
        let mut previous = self.caller;
        let (step, last) = loop {
            let from = cpu.registers.pc;
            let step = cpu.step(&mut self.board);
            if step == Step::Jammed
                || self.board.now() >= until
                || self.board.memory.is_system(cpu.registers.pc) != is_in_rom
            {
                break (step, from);
            }
            previous = from;
        };
        self.cpu = cpu;
        if !is_in_rom {
            (self.before_caller, self.caller) = (previous, last);
        }
        match step {
            Step::Jammed => self.handle_jam(),
            Step::Ran if !is_in_rom && !self.is_in_program() => self.check_call(),
            Step::Ran | Step::Interrupted => {}
        }
        step
    }

    /// Runs one instruction, for a look at what it has done.
    fn step_and_watch(&mut self) {
        let before = self.cpu.registers;
        let may_open_display = !self.needs_display && self.is_in_program();
        self.board.used_screen_or_keys = false;
        // One that an interrupt puts off is seen when it does run.
        if self.run_cpu(0) == Step::Ran {
            self.watch_user_roms(before);
        }
        let now_at = self.cpu.registers.pc;
        if may_open_display && filter::needs_display_after(&self.board, before.pc, now_at) {
            self.open_display();
        }
    }

    pub fn open_display(&mut self) {
        if !std::mem::replace(&mut self.needs_display, true) {
            self.board.watch_text_screen(memory::Blocks::default());
        }
    }

    pub fn is_line_open(&self) -> bool {
        self.is_line_open
    }

    pub fn end_output_line(&mut self) {
        if self.is_line_open {
            self.print('\n');
        }
    }

    fn case(&self) -> text::Case {
        text::case(self.board.vic().registers(), &self.board.memory)
    }

    fn characters(&self) -> TextScreen {
        text::screen(self.board.vic().registers(), &self.board.memory)
    }
}

impl Computer for C64 {
    const CYCLES_PER_SECOND: u64 = CYCLES_PER_SECOND;
    const CYCLES_PER_FRAME: u64 = CYCLES_PER_FRAME;

    fn registers(&self) -> Registers {
        self.cpu.registers
    }

    fn registers_mut(&mut self) -> &mut Registers {
        &mut self.cpu.registers
    }

    fn peek(&self, address: u16) -> u8 {
        self.board.peek(address)
    }

    fn poke(&mut self, address: u16, value: u8) {
        self.board.poke(address, value);
    }

    fn cycles(&self) -> u64 {
        self.board.now() - self.launched_at
    }

    fn advance(&mut self, until: u64) {
        if (self.needs_display || !self.is_in_program()) && self.user_roms.is_none() {
            self.run_cpu(until.saturating_add(self.launched_at));
        } else {
            self.step_and_watch();
        }
    }

    fn footprint(&self) -> usize {
        let picture = self.picture.as_ref();
        ADDRESSES
            + 2 * self.board.vic().screen().colour_numbers().len()
            + picture.map_or(0, |(frame, numbers)| frame.footprint() + numbers.len())
            + self.drive.footprint()
    }

    fn catch_up(&mut self) {
        self.board.catch_up();
        self.check_interrupts();
    }

    fn previous_instruction(&self) -> Option<u16> {
        Some(self.before_caller)
    }

    fn describe_chip(&self, chip: Chip) -> Option<String> {
        Some(report::describe(chip, &self.board))
    }

    fn is_in_program(&self) -> bool {
        !self.board.memory.is_system(self.cpu.registers.pc)
    }

    fn halt(&self) -> Option<CpuHalt> {
        self.halt
    }

    fn set_halt(&mut self, halt: Option<CpuHalt>) {
        self.halt = halt;
    }

    fn clock(&self) -> Clock {
        let now = Self::duration_of(self.cycles());
        Clock {
            now,
            paced: now,
            polling: now,
        }
    }

    fn input(&mut self, event: Event) {
        match event {
            Event::Line { text, echo } => self.accept_line(&text, echo),
            // The user's ROMs may only be blinking the cursor.
            Event::EndOfInput if self.user_roms.is_some() => {}
            // The keyboard has no end of file to tell the program of.
            Event::EndOfInput => _ = self.halt.get_or_insert(CpuHalt::Ended),
            _ => self.board.operate(&event, self.case()),
        }
    }

    fn has_joystick(&self) -> bool {
        true
    }

    fn keyboard(&self) -> KeyboardState {
        const KEY_BUFFER_LENGTH: u8 = 10;
        KeyboardState {
            is_scanned: true,
            is_reading_line: self.is_editing() && !self.is_in_program(),
            is_busy: self.board.memory.ram(variables::KEY_COUNT) == KEY_BUFFER_LENGTH,
        }
    }

    fn takes_character(&self, character: char) -> bool {
        controls::can_type(character)
    }

    /// The mouse is the light pen, once the program has asked where that is.
    fn has_pointer(&self) -> bool {
        self.board.vic().light_pen_is_used()
    }

    fn take_output(&mut self) -> Vec<ComputerOutput> {
        std::mem::take(&mut self.output)
    }

    fn needs_display(&self) -> bool {
        self.needs_display
    }

    fn picture(&mut self) -> Option<Arc<Frame>> {
        // The beam has had no time to draw what the program did last.
        let still: Option<FrameBuffers> =
            (self.halt.is_some()).then(|| self.board.vic().still(&self.board.memory));
        let screen = still.as_ref().unwrap_or(self.board.vic().screen());
        let numbers = screen.colour_numbers();
        self.picture.take_if(|(_, shown)| **shown != *numbers);
        let convert = || (Arc::new(screen.frame()), numbers.into());
        Some(self.picture.get_or_insert_with(convert).0.clone())
    }

    fn text(&self) -> String {
        self.characters().text()
    }

    fn visible_text(&self) -> String {
        text::visible(self.board.vic().registers(), &self.board.memory)
    }

    fn text_screen(&self) -> Option<TextScreen> {
        text::is_plain(self.board.vic().registers(), &self.board.memory).then(|| self.characters())
    }

    fn sound(&mut self) -> Option<&mut dyn SoundSource> {
        Some(self)
    }

    fn finish(&mut self) {
        self.release_withheld();
        self.drive.close_all();
        self.pass_on_files();
        self.end_output_line();
    }
}
