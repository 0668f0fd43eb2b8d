//! A 6502's registers, memory and code, as text.

use super::{MachineCode, statement};
use crate::asm::{Probe, Symbols};
use crate::cpu::disassemble;
use crate::listing::Diagnostic;
use crate::machine::ProcessorView;

const BYTES_PER_ROW: usize = 16;
const USUAL_BYTES: u16 = 64;
const USUAL_INSTRUCTIONS: u16 = 10;

/// `program` gives names and source lines.
pub fn show(
    view: ProcessorView,
    program: Option<&MachineCode>,
    machine: &dyn Probe,
) -> Result<String, Diagnostic> {
    let symbols = program.map(|it| it.symbols.clone()).unwrap_or_default();
    let registers = machine.registers();
    let number = |text| statement::address(text, &symbols, machine);
    Ok(match view {
        ProcessorView::Registers => format!("pc=${:04X} {registers}\n", registers.pc),
        ProcessorView::Memory { from, count } => dump(
            number(from)?,
            count.map_or(Ok(USUAL_BYTES), number)?,
            machine,
        ),
        ProcessorView::Disassembly { from, count } => {
            let from = from.map_or(Ok(registers.pc), number)?;
            let count = count.map_or(Ok(USUAL_INSTRUCTIONS), number)?;
            disassembly(from, count, &symbols, program, machine)
        }
    })
}

/// Its text and its length.
pub fn instruction(address: u16, symbols: &Symbols, machine: &dyn Probe) -> (String, u16) {
    disassemble(address, |at| machine.peek(at), |at| symbols.name_at(at))
}

fn disassembly(
    mut address: u16,
    count: u16,
    symbols: &Symbols,
    program: Option<&MachineCode>,
    machine: &dyn Probe,
) -> String {
    let mut text = String::new();
    for _ in 0..count {
        let (instruction, length) = instruction(address, symbols, machine);
        let is_next = address == machine.registers().pc;
        let source = (program.and_then(|program| program.place(address)))
            .map(|place| format!("; {}:{}: {}", place.file, place.line, place.text.trim()));
        let line = format!(
            "{} ${address:04x}  {:8}  {:12} {instruction:24}{}",
            if is_next { '>' } else { ' ' },
            hex(address, length, machine),
            symbols.name_at(address).unwrap_or_default(),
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
