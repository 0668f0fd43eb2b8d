//! An NMOS 6502 at 1 MHz with 64 KiB of RAM, and nothing else.
//!
//! With nothing to interrupt it, a jump or branch to itself lasts for ever, so that is where a
//! program ends.

use super::computer::{ADDRESSES, Computer, ComputerOutput, CpuHalt, Crash, MemoryImage};
use crate::cpu::{Bus, Cpu, Mnemonic, Model, Registers, Step};
use crate::shim::Clock;

const BRK: u8 = 0x00;

#[derive(Clone)]
pub struct Bare {
    cpu: Cpu,
    ram: Box<[u8; ADDRESSES]>,
    cycles: u64,
    halt: Option<CpuHalt>,
    output: Vec<ComputerOutput>,
}

struct CountingBus<'a> {
    ram: &'a mut [u8; ADDRESSES],
    cycles_left: i64,
}

impl Bus for CountingBus<'_> {
    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.cycles_left -= 1;
        self.ram[usize::from(address)]
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.cycles_left -= 1;
        self.ram[usize::from(address)] = value;
    }
}

/// Runs at least one instruction. Gives the cycles that it took, and whether it stopped at an
/// instruction that left the program counter where it was.
#[inline(never)]
fn run_cpu(stored: &mut Cpu, ram: &mut [u8; ADDRESSES], cycles: i64) -> (u64, bool) {
    // A copy of the `Registers` alone is packed into one of the host's, at half the speed.
    let mut cpu = stored.clone();
    let mut bus = CountingBus {
        ram,
        cycles_left: cycles,
    };
    let stands_still = loop {
        let from = cpu.registers.pc;
        if cpu.step(&mut bus) == Step::Jammed || cpu.registers.pc == from {
            break true;
        }
        if bus.cycles_left <= 0 {
            break false;
        }
    };
    *stored = cpu;
    (cycles.abs_diff(bus.cycles_left), stands_still)
}

impl Bare {
    /// The program and zeros, with the registers as a reset leaves them.
    pub fn holding(program: &MemoryImage) -> Self {
        let mut ram = Box::new([0; ADDRESSES]);
        ram[program.load_address.into()..][..program.bytes.len()].copy_from_slice(&program.bytes);
        Self {
            cpu: Cpu::new(Registers {
                sp: 0xfd,
                status: 0x04,
                pc: program.start,
                ..Registers::default()
            }),
            ram,
            cycles: 0,
            halt: None,
            output: Vec::new(),
        }
    }

    /// What it means that the last instruction has left the program counter where it was.
    fn standstill(&self) -> Option<CpuHalt> {
        let pc = self.cpu.registers.pc;
        match Model::Nmos6502.decode(self.peek(pc))?.0 {
            // The stack has moved, so next time it goes elsewhere.
            Mnemonic::Rts | Mnemonic::Rti => None,
            Mnemonic::Jam => Some(CpuHalt::Crashed(Crash::Jam {
                address: pc,
                opcode: self.peek(pc),
            })),
            Mnemonic::Brk => Some(CpuHalt::Crashed(self.unhandled_break())),
            _ => Some(CpuHalt::Ended),
        }
    }

    /// The vector leads to a BRK. The one that led there has left its address on the stack.
    fn unhandled_break(&self) -> Crash {
        let stacked =
            |depth| self.peek(0x0100 | u16::from(self.cpu.registers.sp.wrapping_add(depth)));
        let earlier = u16::from_le_bytes([stacked(5), stacked(6)]).wrapping_sub(2);
        let was_break = stacked(4) & 0x30 == 0x30 && self.peek(earlier) == BRK;
        let address = if was_break {
            earlier
        } else {
            self.cpu.registers.pc
        };
        Crash::UnhandledBreak { address }
    }

    fn report(&self) -> String {
        format!(
            "stopped at ${:04X} after {} cycles\n{}\n",
            self.cpu.registers.pc, self.cycles, self.cpu.registers
        )
    }
}

impl Computer for Bare {
    const CYCLES_PER_SECOND: u64 = 1_000_000;
    /// There is no picture, but scripts and hosts count in frames.
    const CYCLES_PER_FRAME: u64 = 20_000;

    fn peek(&self, address: u16) -> u8 {
        self.ram[usize::from(address)]
    }

    fn registers(&self) -> Registers {
        self.cpu.registers
    }

    fn halt(&self) -> Option<CpuHalt> {
        self.halt
    }

    fn set_halt(&mut self, halt: Option<CpuHalt>) {
        self.halt = halt;
    }

    fn registers_mut(&mut self) -> &mut Registers {
        &mut self.cpu.registers
    }

    fn poke(&mut self, address: u16, value: u8) {
        self.ram[usize::from(address)] = value;
    }

    fn cycles(&self) -> u64 {
        self.cycles
    }

    fn advance(&mut self, until: u64) {
        let allowed = i64::try_from(until.saturating_sub(self.cycles)).unwrap_or(i64::MAX);
        let (taken, stands_still) = run_cpu(&mut self.cpu, &mut self.ram, allowed);
        self.cycles += taken;
        if stands_still {
            self.halt = self.standstill();
            if self.halt == Some(CpuHalt::Ended) {
                self.output.push(ComputerOutput::Text(self.report()));
            }
        }
    }

    fn clock(&self) -> Clock {
        Clock {
            now: Self::duration_of(self.cycles),
            ..Clock::default()
        }
    }

    fn take_output(&mut self) -> Vec<ComputerOutput> {
        std::mem::take(&mut self.output)
    }

    fn text(&self) -> String {
        match self.halt {
            Some(CpuHalt::Ended) => self.report(),
            _ => String::new(),
        }
    }
}
