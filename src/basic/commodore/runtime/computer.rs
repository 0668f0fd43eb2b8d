//! A C64 with BASIC is a computer like any other.

use std::sync::Arc;

use super::{Failure, Interpreter};
use crate::cpu::Registers;
use crate::hardware::c64::C64;
use crate::hardware::computer::{Chip, Computer, ComputerOutput, CpuHalt};
use crate::shim::sound::SoundSource;
use crate::shim::{Clock, Event, Frame, KeyboardState, TextScreen};

impl Computer for Interpreter {
    const CYCLES_PER_SECOND: u64 = C64::CYCLES_PER_SECOND;
    const CYCLES_PER_FRAME: u64 = C64::CYCLES_PER_FRAME;

    fn advance(&mut self, until: u64) {
        self.run_towards(until);
    }

    fn describe_chip(&self, chip: Chip) -> Option<String> {
        self.memory.c64.describe_chip(chip)
    }

    fn clock(&self) -> Clock {
        let c64 = &self.memory.c64;
        let mut clock = c64.clock();
        if c64.has_hooks() {
            clock.polling = Self::duration_of(self.polling.cycles(c64));
        }
        clock
    }

    fn input(&mut self, event: Event) {
        match event {
            // A player may yet type the reply.
            Event::EndOfInput if self.needs_display() => {}
            Event::EndOfInput => self.fail(Failure {
                message: "the program asks for a line, but the input has ended".to_owned(),
                hint: None,
                position: self.statement_position(),
            }),
            _ => self.memory.c64.input(event),
        }
    }

    fn failure(&self) -> Option<&str> {
        Some(&self.failure.as_ref()?.message)
    }

    fn registers(&self) -> Registers {
        self.memory.c64.registers()
    }

    fn registers_mut(&mut self) -> &mut Registers {
        self.memory.c64.registers_mut()
    }

    fn peek(&self, address: u16) -> u8 {
        self.memory.c64.peek(address)
    }

    fn poke(&mut self, address: u16, value: u8) {
        self.memory.c64.poke(address, value);
    }

    fn cycles(&self) -> u64 {
        self.memory.c64.cycles()
    }

    fn halt(&self) -> Option<CpuHalt> {
        self.memory.c64.halt()
    }

    fn set_halt(&mut self, halt: Option<CpuHalt>) {
        self.memory.c64.set_halt(halt);
    }

    fn take_output(&mut self) -> Vec<ComputerOutput> {
        self.memory.c64.take_output()
    }

    fn text(&self) -> String {
        self.memory.c64.text()
    }

    fn visible_text(&self) -> String {
        self.memory.c64.visible_text()
    }

    fn footprint(&self) -> usize {
        self.memory.c64.footprint()
    }

    fn catch_up(&mut self) {
        self.memory.c64.catch_up();
    }

    fn is_in_program(&self) -> bool {
        self.memory.c64.is_in_program()
    }

    fn has_joystick(&self) -> bool {
        self.memory.c64.has_joystick()
    }

    fn keyboard(&self) -> KeyboardState {
        self.memory.c64.keyboard()
    }

    fn takes_character(&self, character: char) -> bool {
        self.memory.c64.takes_character(character)
    }

    fn has_pointer(&self) -> bool {
        self.memory.c64.has_pointer()
    }

    fn needs_display(&self) -> bool {
        self.memory.c64.needs_display()
    }

    fn picture(&mut self) -> Option<Arc<Frame>> {
        self.memory.c64.picture()
    }

    fn text_screen(&self) -> Option<TextScreen> {
        self.memory.c64.text_screen()
    }

    fn sound(&mut self) -> Option<&mut dyn SoundSource> {
        self.memory.c64.sound()
    }

    fn finish(&mut self) {
        self.memory.c64.finish();
    }
}
