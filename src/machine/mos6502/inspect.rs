//! A 6502 program under a debugger.

use std::time::Duration;

use super::{CodeMachine, MachineCode, statement};
use crate::asm::{self, Probe};
use crate::cpu::disassemble;
use crate::hardware::computer::{Chip, Computer};
use crate::listing::{Diagnostic, Place};
use crate::machine::{Alarm, Caller, Inspect, Machine, Pause, Point, Position, ProcessorView};
use crate::run::cannot_continue;

const JSR: u8 = 0x20;
const BYTES_PER_ROW: usize = 16;
const USUAL_BYTES: u16 = 64;
const USUAL_INSTRUCTIONS: u16 = 10;

impl<C: Computer> Inspect for CodeMachine<C> {
    fn step(&mut self, deadline: Duration) -> Option<Pause> {
        let until = C::cycles_in(deadline);
        loop {
            let now = self.computer.cycles();
            match self.run_to(until.min(now + 1), Alarm::never()) {
                Pause::Deadline if now < until => {}
                pause => return Some(pause),
            }
            if self.computer.is_in_program() {
                return None;
            }
        }
    }

    fn position(&self) -> Position {
        let is_at_point = self.computer.halt().is_none() && self.computer.is_in_program();
        Position {
            point: is_at_point.then(|| Point(self.registers().pc.into())),
            depth: calls(self).count(),
        }
    }

    /// A decimal number is a line, as is `FILE:LINE`. Anything else is an address.
    fn points(&self, target: &str) -> Result<Vec<Point>, Diagnostic> {
        let program = &self.program;
        let (file, line) = target.rsplit_once(':').unwrap_or(("", target));
        let addresses = match line.parse() {
            Ok(line) => program.line_map.addresses(file, line),
            Err(_) => vec![statement::address(target, &program.symbols, self)?],
        };
        if addresses.is_empty() {
            let message = format!("there is no code at line {target}, or after it");
            return Err(Diagnostic::error(message));
        }
        Ok(addresses.into_iter().map(|at| Point(at.into())).collect())
    }

    fn footprint(&self) -> usize {
        self.computer.footprint()
    }

    fn place(&self) -> Option<Place> {
        self.program.place(self.registers().pc)
    }

    /// Each symbol, with the byte at its address.
    fn variables(&self) -> Vec<(String, String)> {
        let shown = |(name, value): (&str, &asm::AsmValue)| {
            let address = u16::try_from(value.as_int()?).ok()?;
            let text = format!("${address:04x}, which holds ${:02x}", self.peek(address));
            Some((name.to_owned(), text))
        };
        let symbols = self.program.symbols.iter();
        symbols.filter_map(shown).collect()
    }

    fn describe_chip(&self, chip: Chip) -> Option<String> {
        self.computer.describe_chip(chip)
    }

    fn nearest_place(&self) -> Option<Place> {
        let previous = || self.program.place(self.computer.previous_instruction()?);
        self.place().or_else(previous)
    }

    fn callers(&self) -> Vec<Caller> {
        let program = &self.program;
        let caller = |call| Caller {
            callee: instruction(call, program, self).0,
            place: program.place(call),
        };
        calls(self).map(caller).collect()
    }

    fn list(&self, listing: ProcessorView) -> Result<String, Diagnostic> {
        let (program, registers) = (&self.program, self.registers());
        let number = |text| statement::address(text, &program.symbols, self);
        Ok(match listing {
            ProcessorView::Registers => format!("pc=${:04X} {registers}\n", registers.pc),
            ProcessorView::Memory { from, count } => {
                dump(number(from)?, count.map_or(Ok(USUAL_BYTES), number)?, self)
            }
            ProcessorView::Disassembly { from, count } => {
                let from = from.map_or(Ok(registers.pc), number)?;
                let count = count.map_or(Ok(USUAL_INSTRUCTIONS), number)?;
                disassembly(from, count, program, self)
            }
        })
    }

    fn enter(&mut self, lines: &str) -> Result<(), Vec<Diagnostic>> {
        for line in lines.lines() {
            self.execute(line).map_err(|error| vec![error])?;
        }
        self.has_run_a_line = true;
        Ok(())
    }

    fn proceed(&mut self) -> Result<(), Diagnostic> {
        match self.computer.halt() {
            Some(_) => Err(cannot_continue()),
            None => Ok(()),
        }
    }
}

/// The addresses of unfinished JSRs. The stack does not say which of its bytes are return
/// addresses, so every pair that points after a JSR is taken for one.
fn calls(machine: &impl Probe) -> impl Iterator<Item = u16> {
    let mut at = 0x101 + u16::from(machine.registers().sp);
    std::iter::from_fn(move || {
        while at < 0x1ff {
            let call = u16::from_le_bytes([machine.peek(at), machine.peek(at + 1)]).wrapping_sub(2);
            let is_call = machine.peek(call) == JSR;
            at += 1 + u16::from(is_call);
            if is_call {
                return Some(call);
            }
        }
        None
    })
}

/// Its text and its length.
fn instruction(address: u16, program: &MachineCode, machine: &dyn Probe) -> (String, u16) {
    disassemble(
        address,
        |at| machine.peek(at),
        |at| program.symbols.name_at(at),
    )
}

fn disassembly(mut address: u16, count: u16, program: &MachineCode, machine: &dyn Probe) -> String {
    let mut text = String::new();
    for _ in 0..count {
        let (instruction, length) = instruction(address, program, machine);
        let is_next = address == machine.registers().pc;
        let source = (program.place(address))
            .map(|place| format!("; {}:{}: {}", place.file, place.line, place.text.trim()));
        let line = format!(
            "{} ${address:04x}  {:8}  {:12} {instruction:24}{}",
            if is_next { '>' } else { ' ' },
            hex(address, length, machine),
            program.symbols.name_at(address).unwrap_or_default(),
            source.unwrap_or_default()
        );
        text.extend([line.trim_end(), "\n"]);
        address = address.wrapping_add(length);
    }
    text
}

fn dump(from: u16, count: u16, machine: &dyn Probe) -> String {
    let row = |offset: u16| {
        let start = from.wrapping_add(offset);
        let length = (count - offset).min(BYTES_PER_ROW as u16);
        format!("${start:04x}  {}\n", hex(start, length, machine))
    };
    (0..count).step_by(BYTES_PER_ROW).map(row).collect()
}

fn hex(from: u16, count: u16, machine: &dyn Probe) -> String {
    let byte = |offset| format!("{:02x}", machine.peek(from.wrapping_add(offset)));
    (0..count).map(byte).collect::<Vec<_>>().join(" ")
}
