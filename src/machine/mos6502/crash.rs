//! Why a program has come to where it has no code.

use super::CodeMachine;
use crate::cpu::{Mnemonic, Model};
use crate::hardware::computer::{Computer, Crash};
use crate::listing::Diagnostic;

impl<C: Computer> CodeMachine<C> {
    pub(super) fn describe(&self, crash: Crash) -> Diagnostic {
        let effect = self.program.describe(crash);
        match self.cause(crash) {
            Some(cause) => cause.note(effect.message()),
            None => effect,
        }
    }

    fn cause(&self, crash: Crash) -> Option<Diagnostic> {
        let mnemonic = |at| {
            Model::Nmos6502
                .decode(self.computer.peek(at))
                .map(|it| it.0)
        };
        let (reached, last) = match crash {
            Crash::Break { caller: address }
            | Crash::UnhandledBreak { address }
            | Crash::Jam { address, .. }
                if self.program.place(address).is_none() =>
            {
                (address, self.computer.previous_instruction())
            }
            Crash::NoRoutine { address, caller } if mnemonic(caller) == Some(Mnemonic::Rts) => {
                (address, Some(caller))
            }
            _ => return None,
        };
        let place = self
            .program
            .place(last.unwrap_or(reached.wrapping_sub(1)))?;
        let (message, hint) = match last.and_then(mnemonic) {
            Some(mnemonic @ (Mnemonic::Rts | Mnemonic::Rti)) => (
                format!("this `{mnemonic}` has returned to ${reached:04X}, where there is no code"),
                "the stack does not hold a return address here: each PHA or PHP needs its PLA or PLP before the return",
            ),
            Some(mnemonic @ (Mnemonic::Jmp | Mnemonic::Jsr)) => (
                format!("this `{mnemonic}` has led to ${reached:04X}, where there is no code"),
                "is its address right?",
            ),
            _ => (
                "the program has run off its end, after this line".to_owned(),
                "end it with RTS, or with a loop such as `jmp *`",
            ),
        };
        Some(Diagnostic::error(message).at(place).hint(hint.to_owned()))
    }
}
