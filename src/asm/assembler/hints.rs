//! Messages that take some working out: what is missing, and what was probably meant.

use strum::IntoEnumIterator;

use super::Assembler;
use crate::asm::fault::{AsmError, Unresolved};
use crate::asm::symbol_table::{Role, Symbol, SymbolKey};
use crate::asm::syntax::{Directive, Kind, Token, Word};
use crate::cpu::{Mnemonic, Mode, Model};
use crate::listing::{Missing, Span, did_you_mean};

impl Assembler<'_> {
    /// Blames the symbols that were never defined, and only failing those the ones built on them.
    pub(super) fn explain_missing_symbols(&mut self, passes_complete: bool) {
        let premature = std::mem::take(&mut self.premature);
        let mut unresolved = std::mem::take(&mut self.pass.unresolved);
        unresolved.retain(|missed| {
            passes_complete && premature.iter().all(|early| early.symbol != missed.symbol)
        });
        for early in &premature {
            let symbol = &self.symbols[early.symbol];
            if symbol.definition.is_none() {
                self.log.error(self.undefined(early), &early.trail);
            } else if symbol.value.is_known() {
                self.log.error(self.defined_too_late(early), &early.trail);
            }
        }
        let room = self.options.max_errors.max(1);
        let never_defined = |missed: &&Unresolved| self.symbols[missed.symbol].definition.is_none();
        for missed in unresolved.iter().filter(never_defined).take(room) {
            self.log.error(self.undefined(missed), &missed.trail);
        }
        if self.log.error_count() == 0
            && let Some(missed) = premature.iter().chain(&unresolved).next()
        {
            self.log.error(self.valueless(missed), &missed.trail);
        }
    }

    fn defined_too_late(&self, early: &Unresolved) -> AsmError {
        let name = self.tokens.text(early.span);
        let message = format!("`{name}` must be known here, in the first pass");
        AsmError::new(early.span, message)
            .see(
                self.symbols[early.symbol].defined_at(),
                "it is defined here",
            )
            .hint("define it, and all that it is computed from, further up".to_owned())
    }

    fn valueless(&self, missed: &Unresolved) -> AsmError {
        let symbol = &self.symbols[missed.symbol];
        let hint = match symbol
            .definition
            .as_ref()
            .map(|definition| &definition.role)
        {
            Some(Role::Label(_)) => "the label comes before the first `* =`",
            _ => "it is computed from itself, or from symbols that are",
        };
        AsmError::new(
            missed.span,
            format!("`{}` has no value", self.tokens.text(missed.span)),
        )
        .see(symbol.defined_at(), "it is defined here")
        .hint(hint.to_owned())
    }

    fn undefined(&self, missed: &Unresolved) -> AsmError {
        let written = self.tokens.text(missed.span);
        let fault = |message| AsmError::new(missed.span, message);
        let undefined = || {
            fault(format!("`{written}` is not defined")).for_lack_of(Missing::Name(written.into()))
        };
        match self.symbols[missed.symbol].key {
            SymbolKey::Backward { .. } => {
                fault(format!("no `{written}` label comes before, in this zone"))
            }
            SymbolKey::Forward { .. } => {
                fault(format!("no `{written}` label follows, in this zone"))
            }
            SymbolKey::Global(_) if written.eq_ignore_ascii_case("a") => {
                undefined().hint("only shifts and rotations name the accumulator".to_owned())
            }
            SymbolKey::Global(_) if is_hexadecimal(written) => {
                undefined().hint(format!("a hexadecimal number is written `${written}`"))
            }
            key @ SymbolKey::Global(_) => undefined().hint(self.similar_symbol(written, key)),
            key @ SymbolKey::Scoped(name, _) => {
                let namesake = |symbol: &&Symbol| matches!(symbol.key, SymbolKey::Scoped(other, _) if other == name);
                let elsewhere = self.symbols.defined().find(namesake);
                let note = if written.starts_with('.') {
                    "this one belongs to another zone or macro call"
                } else {
                    "this one is beyond a global label"
                };
                undefined()
                    .see(elsewhere.and_then(Symbol::defined_at), note)
                    .hint(self.similar_symbol(written, key))
            }
        }
    }

    fn similar_symbol(&self, written: &str, key: SymbolKey) -> Option<String> {
        let visible = self
            .symbols
            .defined()
            .filter_map(|symbol| match (symbol.key, key) {
                (SymbolKey::Scoped(_, scope), SymbolKey::Scoped(_, wanted)) if scope != wanted => {
                    None
                }
                (SymbolKey::Global(name) | SymbolKey::Scoped(name, _), _) => {
                    Some(&*self.tokens.names()[name].text)
                }
                _ => None,
            });
        let inherited = self.inherited.iter().flat_map(|symbols| symbols.iter());
        did_you_mean(written, visible.chain(inherited.map(|(name, _)| name)))
    }

    /// An indented word alone on its line is a label, even if an instruction was meant.
    pub(super) fn check_lone_label(&mut self, label: Token) {
        const LONGEST_SLIP: usize = 4;
        let Kind::Global(name) = label.kind else {
            return;
        };
        let spelling = &self.tokens.names()[name];
        let is_alone = matches!(
            self.tokens.kind(),
            Kind::EndOfLine | Kind::EndOfFile | Kind::CloseBrace
        );
        if !self.is_first_pass() || !is_alone || spelling.text.len() > LONGEST_SLIP {
            return;
        }
        if self.options.check_indented_labels
            && self.tokens.last_is_indented()
            && let Some(hint) = self.meant_instruction(label)
        {
            let message = format!("`{}` is taken as a label", spelling.text);
            self.warn(AsmError::new(label.span, message).hint(hint));
        }
    }

    /// The complaint about what follows a label. Often the label is the mistake.
    pub(super) fn not_an_instruction(&self, label: Token) -> AsmError {
        let next = self.tokens.peek();
        let unknown = |word: Token| {
            let message = format!("unknown instruction `{}`", self.tokens.text(word.span));
            AsmError::new(word.span, message).hint(self.meant_instruction(word))
        };
        let word = label
            .kind
            .name()
            .and_then(|name| self.tokens.names()[name].word);
        if word == Some(Word::Else) {
            return AsmError::new(
                label.span,
                "`else` must be on the line of the `}` before it",
            );
        }
        let may_be_instruction = match (label.kind, next.kind) {
            (Kind::Local(_), _) => self.meant_directive(label).is_some(),
            (Kind::Global(_), Kind::Global(_)) => {
                let ends_there = matches!(self.tokens.ahead().nth(1), None | Some(Kind::Comma));
                ends_there && self.tokens.last_is_indented() || self.is_foreign_mnemonic(label)
            }
            (Kind::Global(_), Kind::Local(_)) if self.meant_directive(next).is_some() => false,
            (Kind::Global(_), next) => !matches!(next, Kind::Stray | Kind::UnclosedQuote),
            _ => false,
        };
        match next.kind {
            _ if may_be_instruction => unknown(label),
            Kind::Global(_) => unknown(next),
            Kind::Local(_) if self.meant_directive(next).is_some() => unknown(next),
            _ => self.tokens.expected("an instruction"),
        }
    }

    fn is_foreign_mnemonic(&self, word: Token) -> bool {
        (word.kind.name()).is_some_and(|name| self.tokens.names()[name].mnemonic.is_some())
    }

    fn meant_directive(&self, word: Token) -> Option<String> {
        let name = self.tokens.text(word.span).trim_start_matches('.');
        let ours = match &*name.to_lowercase() {
            "org" => "* = address",
            "equ" => "name = value",
            "db" | "dfb" | "defb" | "byt" | "fcb" => "!byte",
            "dw" | "defw" | "fdb" => "!word",
            "ds" | "defs" | "dsb" => "!fill",
            "asc" | "ascii" | "string" => "!text",
            "include" => "!source",
            "incbin" => "!binary",
            _ => return Directive::named(name).map(|_| format!("did you mean `!{name}`?")),
        };
        Some(format!("ACME writes `{ours}`"))
    }

    fn meant_instruction(&self, word: Token) -> Option<String> {
        let spelling = &self.tokens.names()[word.kind.name()?];
        if let Some(mnemonic) = spelling.mnemonic {
            let cpu = Model::iter().find(|cpu| cpu.has(mnemonic))?;
            return Some(format!("`{mnemonic}` needs `!cpu {cpu}`"));
        }
        if self.macros.contains_key(&self.key(word.kind)?) {
            return Some(format!("a macro is called as `+{}`", spelling.text));
        }
        let mnemonics = Mnemonic::iter().filter(|&mnemonic| self.pass.cpu.has(mnemonic));
        (self.meant_directive(word))
            .or_else(|| did_you_mean(&spelling.text, mnemonics.map(<&str>::from)))
    }
}

fn is_hexadecimal(word: &str) -> bool {
    word.len() == 4
        && word.contains(|c: char| c.is_ascii_digit())
        && u16::from_str_radix(word, 16).is_ok()
}

/// The ways in which an instruction can be written.
pub(super) fn modes(mnemonic: Mnemonic, cpu: Model) -> String {
    let modes = Mode::iter().filter(|&mode| cpu.encode(mnemonic, mode).is_some());
    let operands: Vec<_> = modes
        .map(|mode| match mode {
            Mode::Implied => "no operand",
            Mode::Immediate => "`#$12`",
            Mode::ZeroPage => "`$12`",
            Mode::ZeroPageX => "`$12,x`",
            Mode::ZeroPageY => "`$12,y`",
            Mode::Absolute | Mode::Relative => "`$1234`",
            Mode::AbsoluteX => "`$1234,x`",
            Mode::AbsoluteY => "`$1234,y`",
            Mode::Indirect => "`($1234)`",
            Mode::IndirectX => "`($12,x)`",
            Mode::IndirectY => "`($12),y`",
            Mode::ZeroPageIndirect => "`($12)`",
            Mode::AbsoluteIndirectX => "`($1234,x)`",
            Mode::ZeroPageRelative => "`$12, $1234`",
        })
        .collect();
    format!("`{mnemonic}` takes {}", operands.join(", "))
}

pub(super) fn branch_too_far(target: Span, distance: i32) -> AsmError {
    let (direction, reach) = if distance < 0 {
        ("back", 128)
    } else {
        ("ahead", 127)
    };
    let (distance, excess) = (distance.abs(), distance.abs() - reach);
    let message = format!("the branch target is {distance} bytes {direction}, {excess} too far");
    AsmError::new(target, message)
        .hint("branch on the opposite condition around a `jmp`".to_owned())
}
