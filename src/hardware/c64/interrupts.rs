//! Warnings for the two usual mistakes in a handler of interrupts.

use super::C64;
use crate::cpu::{Mnemonic, Mode, Model};

/// A handler may put off its acknowledgement, but not for this many interrupts in a row.
const MOST_UNACKNOWLEDGED: u32 = 100;
const LONGEST_HANDLER: u32 = 400;

impl C64 {
    pub(super) fn check_interrupts(&mut self) {
        let Some(handler) = self.board.irq_handler else {
            return;
        };
        if self.board.unacknowledged >= MOST_UNACKNOWLEDGED {
            self.board.unacknowledged = 0;
            let message = "the VIC's interrupt is never acknowledged, so its handler starts again at once: \
                           write 1 to $d019 there, or $0f for all four causes";
            self.warn_once_at(handler, message.to_owned());
        }
        if self.checked_handler.replace(handler) != Some(handler)
            && let Some(rts) = self.final_rts(handler, &mut { LONGEST_HANDLER })
        {
            let message = "this RTS ends a handler of interrupts, which no JSR has called: \
                           end it with `jmp $ea31`, or with RTI if the vector is at $fffe";
            self.warn_once_at(rts, message.to_owned());
        }
    }

    /// The RTS that code comes to whichever way it branches, unless it works on the stack itself.
    fn final_rts(&self, mut at: u16, steps_left: &mut u32) -> Option<u16> {
        let mut pushed = 0;
        loop {
            *steps_left = steps_left.checked_sub(1)?;
            let byte = |offset| self.board.peek(at.wrapping_add(offset));
            let (mnemonic, mode) = Model::Nmos6502.decode(byte(0))?;
            let next = at.wrapping_add(1 + mode.operand_size());
            at = match (mnemonic, mode) {
                _ if self.board.memory.is_system(at) => return None,
                (Mnemonic::Rts, _) => return Some(at).filter(|_| pushed == 0),
                (Mnemonic::Jmp, Mode::Absolute) => u16::from_le_bytes([byte(1), byte(2)]),
                (
                    Mnemonic::Rti | Mnemonic::Jmp | Mnemonic::Txs | Mnemonic::Brk | Mnemonic::Jam,
                    _,
                ) => return None,
                (_, Mode::Relative) if let distance @ 1..128 = byte(1) => {
                    self.final_rts(next.wrapping_add(distance.into()), steps_left)?;
                    next
                }
                (Mnemonic::Pha | Mnemonic::Php, _) => {
                    pushed += 1;
                    next
                }
                (Mnemonic::Pla | Mnemonic::Plp, _) => {
                    pushed -= 1;
                    next
                }
                _ => next,
            };
        }
    }
}
