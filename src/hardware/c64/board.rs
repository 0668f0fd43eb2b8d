//! The wiring: what the CPU's bus reaches, and when the chips catch up with it.
//!
//! Only the CPU runs cycle by cycle. A chip catches up when it is touched, when RAM that it is
//! reading changes, and when it might next take the bus or move an interrupt line.

use super::cia::{Cia, Ports};
use super::controls::{Controls, RESTORE};
use super::memory::{Area, Blocks, Memory};
use super::rom::Roms;
use super::sid::Sid;
use super::text::Case;
use super::variables::IRQ_VECTOR;
use super::vic::Vic;
use crate::cpu::Bus;
use crate::shim::{Button, Event};

/// The line of CIA 1's port B that is also the VIC's input for the light pen.
const LIGHT_PEN_LINE: u8 = 0x10;
const HARDWARE_IRQ_VECTOR: u16 = 0xfffe;

/// What answers in the I/O area, with the register.
enum Device {
    Vic(u8),
    Sid(u8),
    Colours,
    Cia1(u8),
    Cia2(u8),
    Nothing,
}

impl Device {
    #[inline]
    fn at(address: u16) -> Self {
        let [low, page] = address.to_le_bytes();
        match page {
            0xd0..=0xd3 => Self::Vic(low % 64),
            0xd4..=0xd7 => Self::Sid(low % 32),
            0xd8..=0xdb => Self::Colours,
            0xdc => Self::Cia1(low % 16),
            0xdd => Self::Cia2(low % 16),
            _ => Self::Nothing,
        }
    }

    /// Whether it belongs to the picture, the keyboard or the joysticks.
    fn is_screen_or_keys(&self) -> bool {
        matches!(self, Self::Vic(_) | Self::Colours | Self::Cia1(0 | 1))
    }
}

#[derive(Clone)]
pub struct Board {
    pub memory: Memory,
    /// Set by any access to the picture, the keyboard or the joysticks; the owner clears it.
    pub used_screen_or_keys: bool,
    /// Where the last IRQ has led.
    pub irq_handler: Option<u16>,
    /// How many IRQs have been taken since the VIC's line was last let go.
    pub unacknowledged: u32,
    controls: Controls,
    vic: Vic,
    pub sid: Sid,
    cia1: Cia,
    cia2: Cia,
    /// How many cycles have begun.
    now: u64,
    next_event: u64,
    /// The last cycle in which the VIC gave the bus back.
    resumed_at: u64,
    /// Where a write to RAM needs more than a store.
    watched: Blocks,
    /// Where a write counts as a use of the screen.
    text_screen: Blocks,
    irq: bool,
    nmi_held: bool,
    nmi_edge: bool,
    is_pen_line_low: bool,
}

impl Board {
    pub fn new(roms: Roms) -> Self {
        Self {
            memory: Memory::new(roms),
            controls: Controls::default(),
            used_screen_or_keys: false,
            irq_handler: None,
            unacknowledged: 0,
            vic: Vic::default(),
            sid: Sid::default(),
            cia1: Cia::default(),
            cia2: Cia::default(),
            now: 0,
            next_event: 0,
            resumed_at: 0,
            watched: Blocks::default(),
            text_screen: Blocks::default(),
            irq: false,
            nmi_held: false,
            nmi_edge: false,
            is_pen_line_low: false,
        }
    }

    #[inline]
    pub fn now(&self) -> u64 {
        self.now
    }

    pub fn vic(&self) -> &Vic {
        &self.vic
    }

    pub fn cias(&self) -> [&Cia; 2] {
        [&self.cia1, &self.cia2]
    }

    pub fn has_timed_nmi(&self) -> bool {
        self.cia2.may_interrupt()
    }

    /// Works the keys, a joystick or the light pen.
    pub fn operate(&mut self, event: &Event, case: Case) {
        match *event {
            Event::Press(Button::Key(RESTORE)) => self.nmi_edge |= !self.nmi_held,
            Event::Press(button) => self.controls.press(button, case),
            Event::Release(button) => self.controls.release(button),
            Event::Pointer { x, y } => self.controls.point(x, y),
            _ => return,
        }
        self.vic.aim_light_pen(self.controls.pen());
        self.sense_light_pen_line();
        self.settle();
    }

    pub fn watch_text_screen(&mut self, blocks: Blocks) {
        self.text_screen = blocks;
        self.watch_ram();
    }

    /// Lets time pass without the CPU.
    pub fn idle(&mut self, cycles: u64) {
        self.now += cycles;
        self.catch_up();
    }

    /// Lets up to so many of the CPU's cycles pass, but none after one in which an interrupt line
    /// may have moved. Says how many.
    pub fn work(&mut self, cycles: u64) -> u64 {
        let worked = cycles.min(self.next_event.saturating_sub(self.now).saturating_add(1));
        self.now += worked;
        if self.now > self.next_event {
            self.wait_for_bus();
        }
        worked
    }

    /// Brings every chip to the present, as [`Self::peek`] needs.
    pub fn catch_up(&mut self) {
        self.vic.run_to(self.now, &self.memory);
        self.sid.run_to(self.now);
        self.cia1.run_to(self.now);
        self.cia2.run_to(self.now);
        self.settle();
    }

    /// What the CPU would read, without the effects of reading it.
    pub fn peek(&self, address: u16) -> u8 {
        let io = || match Device::at(address) {
            Device::Vic(register) => self.vic.peek(register),
            Device::Sid(register) => self.sid.read(register),
            Device::Colours => self.memory.colour(address),
            Device::Cia1(register) => self.cia1.peek(register, |out| self.controls.levels(out)),
            Device::Cia2(register) => self.cia2.peek(register, empty_serial_bus),
            Device::Nothing => 0xff,
        };
        self.memory.read(address).unwrap_or_else(io)
    }

    /// Writes as the CPU would, but takes no time.
    #[inline(never)]
    pub fn poke(&mut self, address: u16, value: u8) {
        if self.memory.area(address) == Area::Io {
            self.write_io(address, value);
        } else {
            self.write_ram(address, value);
        }
    }

    #[inline]
    pub fn write_ram(&mut self, address: u16, value: u8) {
        if self.watched.contains(address) {
            self.used_screen_or_keys |= self.text_screen.contains(address);
            self.vic.run_to(self.now, &self.memory);
        }
        self.memory.write(address, value);
    }

    /// The device at an address, brought to the present.
    #[inline]
    fn touch(&mut self, address: u16) -> Device {
        let device = Device::at(address);
        self.used_screen_or_keys |= device.is_screen_or_keys();
        match device {
            Device::Vic(_) => self.vic.run_to(self.now, &self.memory),
            Device::Sid(_) => self.sid.run_to(self.now),
            Device::Cia1(_) => self.cia1.run_to(self.now),
            Device::Cia2(_) => self.cia2.run_to(self.now),
            Device::Colours | Device::Nothing => {}
        }
        device
    }

    #[inline(never)]
    fn read_beyond_ram(&mut self, address: u16) -> u8 {
        if let Some(value) = self.memory.read(address) {
            return value;
        }
        let device = self.touch(address);
        let value = self.peek(address);
        match device {
            Device::Vic(register) => self.vic.note_read(register),
            Device::Cia1(register) => {
                self.cia1.note_read(register);
                self.settle();
            }
            Device::Cia2(register) => {
                self.cia2.note_read(register);
                self.settle();
            }
            Device::Sid(_) | Device::Colours | Device::Nothing => {}
        }
        value
    }

    fn write_io(&mut self, address: u16, value: u8) {
        match self.touch(address) {
            Device::Colours => return self.memory.set_colour(address, value),
            Device::Sid(register) => return self.sid.write(register, value),
            Device::Nothing if address >> 8 == 0xde => {
                return self.memory.write_cartridge_register(value);
            }
            Device::Nothing => return,
            Device::Vic(register) => self.vic.write(register, value),
            Device::Cia1(register) => {
                self.cia1.write(register, value);
                self.sense_light_pen_line();
            }
            Device::Cia2(register) => {
                self.cia2.write(register, value);
                self.vic.run_to(self.now, &self.memory);
                self.memory.choose_video_bank(self.cia2.outputs()[0]);
            }
        }
        self.watch_ram();
        self.settle();
    }

    /// A key, joystick 1's button or the program itself can pull the line low.
    fn sense_light_pen_line(&mut self) {
        let is_low = self.controls.levels(self.cia1.outputs())[1] & LIGHT_PEN_LINE == 0;
        if !std::mem::replace(&mut self.is_pen_line_low, is_low) && is_low {
            self.vic.run_to(self.now, &self.memory);
            self.vic.strobe_light_pen();
        }
    }

    fn watch_ram(&mut self) {
        self.watched = self.vic.watched(&self.memory).union(self.text_screen);
    }

    /// Waits until the VIC leaves the bus to the CPU.
    #[cold]
    fn wait_for_bus(&mut self) {
        loop {
            self.vic.run_to(self.now, &self.memory);
            match self.vic.cycles_to_steal() {
                0 => return self.run_due_chips(),
                stolen => {
                    self.now += stolen;
                    self.resumed_at = self.now;
                }
            }
        }
    }

    #[cold]
    fn run_due_chips(&mut self) {
        self.vic.run_to(self.now, &self.memory);
        for cia in [&mut self.cia1, &mut self.cia2] {
            if self.now > cia.next_event() {
                cia.run_to(self.now);
            }
        }
        self.settle();
    }

    #[cold]
    fn note_irq(&mut self) {
        self.irq_handler = Some(
            self.memory
                .word(match self.memory.area(HARDWARE_IRQ_VECTOR) {
                    Area::Ram => HARDWARE_IRQ_VECTOR,
                    _ => IRQ_VECTOR,
                }),
        );
        self.unacknowledged = self.unacknowledged.saturating_add(self.vic.irq().into());
    }

    /// Takes up the interrupt lines, and finds out how long they and the bus can be left alone.
    fn settle(&mut self) {
        if !self.vic.irq() {
            self.unacknowledged = 0;
        }
        self.irq = self.vic.irq() || self.cia1.interrupts();
        self.nmi_edge |= self.cia2.interrupts() && !self.nmi_held;
        self.nmi_held = self.cia2.interrupts();
        let timers = self.cia1.next_event().min(self.cia2.next_event());
        self.next_event = timers.min(self.vic.next_event());
    }
}

impl Bus for Board {
    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.now += 1;
        if self.now > self.next_event {
            self.wait_for_bus();
        }
        match self.memory.area(address) {
            Area::Ram => self.memory.ram(address),
            _ => self.read_beyond_ram(address),
        }
    }

    /// BA does not stop a write: it falls three cycles early, and no more writes come in a row.
    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.now += 1;
        if self.now > self.next_event {
            self.run_due_chips();
        }
        if self.memory.area(address) == Area::Io || self.watched.contains(address) {
            self.poke(address, value);
        } else {
            self.memory.write(address, value);
        }
    }

    #[inline(always)]
    fn has_waited(&self) -> bool {
        self.resumed_at == self.now
    }

    #[inline(always)]
    fn irq(&mut self) -> bool {
        if self.irq {
            self.note_irq();
        }
        self.irq
    }

    #[inline(always)]
    fn nmi(&mut self) -> bool {
        std::mem::take(&mut self.nmi_edge)
    }
}

/// With no drive on the serial bus, CIA 2 hears only its own clock and data lines, inverted.
fn empty_serial_bus([a, b]: Ports) -> Ports {
    [a & !((a & 0x30) << 2), b]
}
