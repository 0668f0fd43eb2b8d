//! The 6526 CIA: two ports, two timers, a clock and an interrupt line, after its data sheet.
//!
//! The chip lags behind the CPU until it is touched or [`Cia::next_event`] comes. Nothing is wired
//! to CNT, SP or FLAG, so the shift register can only send, and only it moves CNT.

mod serial;
#[cfg(test)]
mod tests;
mod time_of_day;
mod timer;

use super::CYCLES_PER_SECOND;
use serial::ShiftRegister;
use time_of_day::TimeOfDay;
use timer::Timer;

const PORT_A: u8 = 0x0;
const PORT_B: u8 = 0x1;
const DIRECTION_A: u8 = 0x2;
const DIRECTION_B: u8 = 0x3;
const TIMER_A_LOW: u8 = 0x4;
const TIMER_A_HIGH: u8 = 0x5;
const TIMER_B_LOW: u8 = 0x6;
const TIMER_B_HIGH: u8 = 0x7;
const TENTHS: u8 = 0x8;
const HOURS: u8 = 0xb;
const SERIAL: u8 = 0xc;
const INTERRUPTS: u8 = 0xd;
const CONTROL_A: u8 = 0xe;

/// The bits of the interrupt register.
mod flag {
    pub const TIMER_A: u8 = 0x01;
    pub const TIMER_B: u8 = 0x02;
    pub const ALARM: u8 = 0x04;
    pub const SERIAL: u8 = 0x08;
    pub const ALL: u8 = 0x1f;
}

/// The bits of the control registers that are not the timers' own.
mod control {
    pub const COUNTS_CNT: u8 = 0x20;
    pub const A_SENDS: u8 = 0x40;
    pub const A_50_HZ: u8 = 0x80;
    pub const B_COUNTS_A: u8 = 0x40;
    pub const B_SETS_ALARM: u8 = 0x80;
}

const MAINS_PERIOD: u64 = CYCLES_PER_SECOND.div_ceil(50);

/// The levels on the lines of ports A and B.
pub type Ports = [u8; 2];

#[derive(Clone, Default)]
pub struct Cia {
    /// How many cycles have been run.
    time: u64,
    data: Ports,
    direction: Ports,
    a: Timer,
    b: Timer,
    clock: TimeOfDay,
    serial: ShiftRegister,
    flags: u8,
    mask: u8,
    /// The line follows the flags by a cycle, and the mask by two.
    interrupt_coming: bool,
    interrupts: bool,
}

impl Cia {
    pub fn interrupts(&self) -> bool {
        self.interrupts
    }

    pub fn may_interrupt(&self) -> bool {
        self.mask != 0
    }

    /// What a program can only write: the timers' latches, and the mask of interrupts.
    pub fn written(&self) -> ([u16; 2], u8) {
        ([self.a.latch(), self.b.latch()], self.mask)
    }

    /// What the chip puts on its ports. An input floats high.
    pub fn outputs(&self) -> Ports {
        let [a, mut b] = [0, 1].map(|port| self.data[port] | !self.direction[port]);
        for (timer, line) in [(&self.a, 6), (&self.b, 7)] {
            if let Some(level) = timer.output() {
                b = b & !(1 << line) | u8::from(level) << line;
            }
        }
        [a, b]
    }

    /// The first cycle in which the interrupt line might change by itself.
    pub fn next_event(&self) -> u64 {
        if (self.may_interrupt() || self.interrupt_coming) && !self.interrupts {
            self.time + self.quiet_cycles()
        } else {
            u64::MAX
        }
    }

    pub fn run_to(&mut self, time: u64) {
        while self.time < time {
            match self.quiet_cycles().min(time - self.time) {
                0 => self.tick(),
                cycles => {
                    self.a.skip(cycles);
                    self.b.skip(cycles);
                    self.time += cycles;
                }
            }
        }
    }

    /// A register's value, without the effects of reading it. `wiring` says what the outside makes
    /// of the chip's outputs.
    pub fn peek(&self, register: u8, wiring: impl Fn(Ports) -> Ports) -> u8 {
        let byte = usize::from(register & 1);
        match register {
            PORT_A | PORT_B => wiring(self.outputs())[byte],
            DIRECTION_A | DIRECTION_B => self.direction[byte],
            TIMER_A_LOW | TIMER_A_HIGH => self.a.counter()[byte],
            TIMER_B_LOW | TIMER_B_HIGH => self.b.counter()[byte],
            TENTHS..=HOURS => self.clock.peek((register - TENTHS).into()),
            SERIAL => self.serial.data(),
            INTERRUPTS => self.flags | u8::from(self.interrupts) << 7,
            CONTROL_A => self.a.control(),
            _ => self.b.control(),
        }
    }

    /// The effects of reading a register.
    pub fn note_read(&mut self, register: u8) {
        match register {
            TENTHS..=HOURS => self.clock.note_read((register - TENTHS).into()),
            INTERRUPTS => (self.flags, self.interrupt_coming, self.interrupts) = (0, false, false),
            _ => {}
        }
    }

    pub fn write(&mut self, register: u8, value: u8) {
        match register {
            PORT_A | PORT_B => self.data[usize::from(register & 1)] = value,
            DIRECTION_A | DIRECTION_B => self.direction[usize::from(register & 1)] = value,
            TIMER_A_LOW => self.a.set_latch_low(value),
            TIMER_A_HIGH => self.a.set_latch_high(value),
            TIMER_B_LOW => self.b.set_latch_low(value),
            TIMER_B_HIGH => self.b.set_latch_high(value),
            TENTHS..=HOURS => self.write_clock((register - TENTHS).into(), value),
            SERIAL => self.serial.write(value),
            INTERRUPTS if value & 0x80 != 0 => self.mask |= value & flag::ALL,
            INTERRUPTS => self.mask &= !value,
            CONTROL_A => {
                if (value ^ self.a.control()) & control::A_SENDS != 0 {
                    self.serial.stop();
                }
                self.a.set_control(value);
            }
            _ => self.b.set_control(value),
        }
    }

    fn write_clock(&mut self, part: usize, value: u8) {
        if self.b.control() & control::B_SETS_ALARM != 0 {
            self.clock.set_alarm(part, value);
        } else {
            self.clock.set_time(part, value);
        }
        self.check_alarm();
    }

    fn check_alarm(&mut self) {
        if self.clock.take_alarm() {
            self.flags |= flag::ALARM;
        }
    }

    fn a_counts_cycles(&self) -> bool {
        self.a.control() & control::COUNTS_CNT == 0
    }

    fn b_counts_cycles(&self) -> bool {
        self.b.control() & (control::COUNTS_CNT | control::B_COUNTS_A) == 0
    }

    /// For how many cycles nothing happens but that the timers count down.
    fn quiet_cycles(&self) -> u64 {
        let is_raised = self.interrupt_coming || self.flags & self.mask != 0;
        if (is_raised && !self.interrupts) || !self.serial.is_quiet() {
            return 0;
        }
        let to_mains_pulse = MAINS_PERIOD - 1 - self.time % MAINS_PERIOD;
        to_mains_pulse
            .min(self.a.quiet_cycles(self.a_counts_cycles()))
            .min(self.b.quiet_cycles(self.b_counts_cycles()))
    }

    fn tick(&mut self) {
        self.time += 1;
        self.interrupts |= self.interrupt_coming;
        let a_underflows = self.a.tick(self.a_counts_cycles());
        if a_underflows {
            self.flags |= flag::TIMER_A;
        }
        let was_cnt_high = self.serial.is_cnt_high();
        if (self.serial).tick(a_underflows && self.a.control() & control::A_SENDS != 0) {
            self.flags |= flag::SERIAL;
        }
        let b_counts = match self.b.control() & (control::COUNTS_CNT | control::B_COUNTS_A) {
            0 => true,
            control::COUNTS_CNT => !was_cnt_high && self.serial.is_cnt_high(),
            control::B_COUNTS_A => a_underflows,
            _ => a_underflows && was_cnt_high,
        };
        if self.b.tick(b_counts) {
            self.flags |= flag::TIMER_B;
        }
        if self.time.is_multiple_of(MAINS_PERIOD) {
            let is_50_hz = self.a.control() & control::A_50_HZ != 0;
            self.clock.pulse(if is_50_hz { 5 } else { 6 });
            self.check_alarm();
        }
        self.interrupt_coming = self.flags & self.mask != 0;
    }
}
