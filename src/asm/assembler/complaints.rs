//! A source's own warnings and errors.

use super::Assembler;
use crate::asm::fault::{AsmError, Outcome};
use crate::asm::limits;
use crate::asm::value::{Amount, AsmValue};

impl Assembler<'_> {
    /// It waits for the pass that knows all its values.
    pub(super) fn own_warning(&mut self) -> Outcome {
        let unresolved = self.pass.unresolved_uses;
        let fault = self.own_error()?;
        if self.pass.unresolved_uses == unresolved {
            self.warn(fault);
        }
        Ok(())
    }

    /// The text that the arguments spell.
    pub(super) fn own_error(&mut self) -> Outcome<AsmError> {
        const STEPS_PER_VALUE: usize = 64;
        let mut text = String::new();
        self.separated(|this| {
            let value = this.value()?;
            if text.len() < limits::ITEMS {
                text += &this.spelled_out(&value);
            }
            this.charge(STEPS_PER_VALUE * (1 + value.weight()))
        })?;
        Ok(AsmError::new(self.pass.statement, text))
    }

    fn spelled_out(&self, value: &AsmValue) -> String {
        match (value, self.tokens.sources.file(self.pass.statement)) {
            (AsmValue::String(bytes), Some(file)) => {
                file.encoding().of_strings().decode(bytes).into_owned()
            }
            (AsmValue::Number(number), _) => match number.amount {
                Amount::Int(int @ 0..) => format!("{int} (${int:x})"),
                _ => value.to_string(),
            },
            _ => value.to_string(),
        }
    }
}
