//! A 6502 program under a debugger.

use std::time::Duration;

use super::views::{instruction, show};
use super::{CodeMachine, statement};
use crate::asm::{self, Probe};
use crate::hardware::computer::{Chip, Computer};
use crate::listing::{Diagnostic, Place};
use crate::machine::{Alarm, Caller, Inspect, Machine, Pause, Point, Position, ProcessorView};
use crate::run::cannot_continue;

const JSR: u8 = 0x20;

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
            callee: instruction(call, &program.symbols, self).0,
            place: program.place(call),
        };
        calls(self).map(caller).collect()
    }

    fn list(&self, view: ProcessorView) -> Result<String, Diagnostic> {
        show(view, Some(&self.program), self)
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
