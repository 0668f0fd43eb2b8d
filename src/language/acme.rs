//! ACME's assembler at the prompt.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use strum::IntoEnumIterator;

use super::commodore::CommodoreBasicLanguage;
use super::tokens::{LineToken, TokenKind, plain_tokens};
use super::{Language, in_upper_case, tidy_in_a_row};
use crate::asm::Directive;
use crate::cpu::{Mnemonic, Mode, Model};
use crate::listing::{Encoding, LanguageName, Notation, SavedFile};

pub struct Acme;

impl Language for Acme {
    fn name(&self) -> LanguageName {
        LanguageName::Acme
    }

    fn tokens(&self, line: &str) -> Vec<LineToken> {
        let mut tokens: Vec<LineToken> = Vec::new();
        for token in plain_tokens(line, 0, &[";"]) {
            let begins_directive = |mark: &mut LineToken| {
                mark.spelling == "!"
                    && mark.range.end == token.range.start
                    && Directive::named(&token.spelling).is_some()
            };
            let mark = tokens.pop_if(begins_directive);
            tokens.push(match mark {
                Some(mark) => {
                    LineToken::new(TokenKind::Reserved, line, mark.range.start..token.range.end)
                }
                None => token,
            });
        }
        tokens
    }

    fn keywords(&self) -> &'static BTreeSet<String> {
        static WORDS: LazyLock<BTreeSet<String>> =
            LazyLock::new(|| in_upper_case(Mnemonic::iter().map(Into::into)));
        &WORDS
    }

    fn has_case_sensitive_names(&self) -> bool {
        true
    }

    fn manual(&self, topic: &str) -> &'static str {
        const DIRECTIVES: &str = include_str!("../../docs/directives.md");
        let name = topic.trim_start_matches('!').to_lowercase();
        let is_listed = |end| DIRECTIVES.contains(&format!("`!{name}{end}"));
        match Mnemonic::from_name(topic) {
            Some(_) => include_str!("../../docs/instructions.md"),
            None if is_listed(' ') || is_listed('`') => DIRECTIVES,
            None => include_str!("../../docs/assembler.md"),
        }
    }

    fn help_details(&self, topic: &str) -> String {
        Mnemonic::from_name(topic).map(opcodes).unwrap_or_default()
    }

    fn prompt_summary(&self) -> &'static str {
        "A line is assembled and run at once."
    }

    fn empty_listing(&self) -> Option<&'static str> {
        None
    }

    fn result_command(&self) -> Option<&'static str> {
        Some(":regs")
    }

    fn tidy(&self, files: &[SavedFile], encoding: Option<Encoding>) -> String {
        match files {
            [file] if file.extension() == "prg" => outline(file),
            _ => tidy_in_a_row(files, encoding, Notation::Assembler),
        }
    }
}

/// A built program has no text but the lines of BASIC that start it.
fn outline(program: &SavedFile) -> String {
    let [low, high, code @ ..] = &program.bytes[..] else {
        return String::new();
    };
    let basic = match [*low, *high] == [0x01, 0x08] {
        true => CommodoreBasicLanguage.tidy(std::slice::from_ref(program), None),
        false => String::new(),
    };
    format!("{basic}; {} bytes at ${high:02x}{low:02x}\n", code.len())
}

/// A line for each of an instruction's addressing modes.
fn opcodes(mnemonic: Mnemonic) -> String {
    let line = |mode| {
        let opcode = Model::Nmos6502.encode(mnemonic, mode)?;
        let operand = match mode {
            Mode::Implied => "",
            Mode::Immediate => " #byte",
            Mode::ZeroPage => " zp",
            Mode::ZeroPageX => " zp,x",
            Mode::ZeroPageY => " zp,y",
            Mode::Absolute | Mode::Relative => " address",
            Mode::AbsoluteX => " address,x",
            Mode::AbsoluteY => " address,y",
            Mode::Indirect => " (address)",
            Mode::IndirectX => " (zp,x)",
            Mode::IndirectY => " (zp),y",
            Mode::ZeroPageIndirect | Mode::AbsoluteIndirectX | Mode::ZeroPageRelative => {
                return None;
            }
        };
        Some(format!("    ${opcode:02x}  {mnemonic}{operand}\n"))
    };
    Mode::iter().filter_map(line).collect()
}
