//! Statements from C64 Studio. ACME turns each of them away.

use std::iter::repeat_n;
use std::rc::Rc;

use super::Assembler;
use super::symbols::Target;
use crate::asm::fault::{AsmError, Outcome};
use crate::asm::output::{Layout, Segment};
use crate::asm::symbol_table::{Role, SymbolKey};
use crate::asm::syntax::{Kind, Name, Token, Word};
use crate::asm::value::{AsmValue, Charset};

impl Assembler<'_> {
    /// `!basic [[line,] [text...,] target]`: one line of BASIC that starts the machine code.
    pub(super) fn basic_stub(&mut self) -> Outcome {
        const BASIC_START: u16 = 0x0801;
        const SYS: u8 = 0x9e;
        const FRAME: usize = 8;
        if self.pass.here.is_none() {
            (self.pass.output).start_segment(BASIC_START, Segment::default());
            self.pass.here = Some(BASIC_START);
        }
        let (line, text, target) = self.stub_arguments()?;
        let here = usize::from(self.here());
        let after = |digits| here + FRAME + digits + text.len();
        let needs_five = target.unwrap_or(after(4)) > 9999;
        if needs_five && !std::mem::replace(&mut self.has_long_stub, true) && !self.is_first_pass()
        {
            return Err(self.refuse("needs more room than it was given").fatal());
        }
        let digits = if self.has_long_stub { 5 } else { 4 };
        let end = after(digits);
        self.pass.start.get_or_insert(target.unwrap_or(end) as u16);
        let mut bytes: Vec<_> = Layout::WORD.bytes(end as i64 - 2).collect();
        bytes.extend(Layout::WORD.bytes(line).chain([SYS]));
        bytes.extend(format!("{:digits$}", target.unwrap_or(end)).bytes());
        bytes.extend(text.into_iter().chain([0; 3]));
        self.emit(bytes.into_iter())
    }

    fn stub_arguments(&mut self) -> Outcome<(i64, Vec<u8>, Option<usize>)> {
        const USUAL_LINE: i64 = 10;
        let (mut line, mut text) = (USUAL_LINE, Vec::new());
        if self.tokens.kind().ends_statement() {
            return Ok((line, text, None));
        }
        let mut argument = self.number()?;
        if self.tokens.take(Kind::Comma) {
            line = self.fitted(argument, Layout::WORD);
            loop {
                let start = self.tokens.position();
                let value = self.value()?;
                let is_text = self.tokens.take(Kind::Comma);
                if let (AsmValue::String(bytes), true) = (&value, is_text) {
                    text.extend(bytes.iter().map(|&byte| self.pass.charset.convert(byte)));
                    continue;
                }
                self.tokens.jump(start);
                argument = self.number()?;
                if !self.tokens.take(Kind::Comma) {
                    break;
                }
                text.push(self.fitted(argument, Layout::BYTE) as u8);
            }
        }
        let target = self.fitted(argument, Layout::WORD) as u16;
        Ok((line, text, Some(target.into())))
    }

    /// `!lzone name`
    pub(super) fn labelled_zone(&mut self) -> Outcome {
        let title = self.tokens.position();
        let target = self.target()?;
        self.label(target);
        self.tokens.jump(title);
        self.zone()
    }

    /// Reads on after the first part of a name such as `VIC.BORDER`, and gives the whole name.
    pub(super) fn dotted_name(&mut self, first: Name) -> Name {
        if !self.tokens.is_glued() {
            return first;
        }
        match self.tokens.take_run(|kind| matches!(kind, Kind::Local(_))) {
            Some(rest) => {
                self.assumptions.is_studio = true;
                let whole = [&self.tokens.names()[first].text, self.tokens.text(rest)].concat();
                self.tokens.intern(&whole)
            }
            None => first,
        }
    }

    /// Reads on after the first part of a name such as `row##n`, which has the value of `n` in it.
    pub(super) fn pasted(&mut self, mut name: Name) -> Outcome<Name> {
        while self.tokens.kind() == Kind::Hash
            && self.tokens.is_glued()
            && self.tokens.ahead().nth(1) == Some(Kind::Hash)
        {
            self.assumptions.is_studio = true;
            self.tokens.advance();
            self.tokens.advance();
            let Token { kind, span } = self.tokens.peek();
            let key = self
                .key(kind)
                .ok_or_else(|| self.tokens.expected("a name"))?;
            self.tokens.advance();
            let value = self.read(key, span);
            let Some(number) = self.to_number(&value, span)?.as_int() else {
                self.pass.unknowns = vec![(self.symbol(key), span)];
                return Err(self.needed_now());
            };
            let whole = format!("{}{number}", self.tokens.names()[name].text);
            self.charge(16 * whole.len())?;
            name = self.tokens.intern(&whole);
        }
        Ok(name)
    }

    /// What a global name in an expression stands for: `zone.label` reaches into a zone.
    pub(super) fn qualified_key(&mut self, first: Name) -> SymbolKey {
        let second = self.tokens.kind();
        let whole = self.dotted_name(first);
        let global = self.symbols.find(SymbolKey::Global(whole));
        let (Kind::Local(label), true) = (second, whole != first) else {
            return SymbolKey::Global(whole);
        };
        let is_defined = global.is_some_and(|id| self.symbols[id].definition.is_some());
        let Some(&zone) = self.zone_titles.get(&first).filter(|_| !is_defined) else {
            return SymbolKey::Global(whole);
        };
        let key = SymbolKey::Scoped(label, zone);
        let id = self.symbol(key);
        // It was used before its zone was known, and those operands must stay wide.
        if let (Some(_), AsmValue::Number(number)) = (global, &mut self.symbols[id].value) {
            number.sizing.once_unknown = true;
            number.sizing.fits_byte = false;
        }
        key
    }

    /// `!ct 'A', 1, 'B', 2` adds to the table in use, or starts from the raw one.
    pub(super) fn table_from_pairs(&mut self) -> Outcome<Charset> {
        let outer = std::mem::take(&mut self.pass.charset);
        let mut table = match &outer {
            Charset::Table(table) => **table,
            _ => std::array::from_fn(|code| code as u8),
        };
        let outcome = self.separated(|this| {
            let character = this.byte()?;
            this.tokens
                .expect(Kind::Comma, "`,` and the character's code")?;
            table[usize::from(character)] = this.byte()?;
            Ok(())
        });
        self.pass.charset = outer;
        outcome.map(|()| Charset::Table(Rc::new(table)))
    }

    /// `!for i = first to last [step n]`, from after the `=`.
    pub(super) fn for_to(&mut self, counter: Target) -> Outcome {
        let first = self.known_int()?.value;
        if !self.tokens.take_word(Word::To) {
            return Err(self.tokens.expected("`to`").into());
        }
        let last = self.known_int()?.value;
        let mut step = 1;
        if self.tokens.take_word(Word::Step) {
            step = self.known_int()?.value;
        }
        let rounds = match step {
            0 => return Err(self.refuse("cannot count in steps of 0").fatal()),
            _ if first != last && (first < last) != (step > 0) => 0,
            _ => (first.abs_diff(last) / step.unsigned_abs()).saturating_add(1),
        };
        self.count(counter, rounds, |round| {
            first.wrapping_add(step.wrapping_mul(round as i64)).into()
        })
    }

    /// `!repeat n`
    pub(super) fn repeat_times(&mut self) -> Outcome {
        let rounds = self.known_int()?.count()? as u64;
        let body = self.loop_body(rounds)?;
        (0..rounds).try_for_each(|_| self.run_block(body))
    }

    /// `!realign n [, byte]` pads to a multiple of n.
    pub(super) fn realign(&mut self) -> Outcome {
        let size = self.known_int()?;
        let here = usize::from(self.here());
        let aligned = here.checked_next_multiple_of(size.count()?);
        let aligned = aligned.ok_or_else(|| AsmError::new(size.span, "the size must be over 0"))?;
        let byte = self.optional_byte(0)?;
        self.emit(repeat_n(byte, aligned - here))
    }

    /// Assembles `name += value` or the like, or says that no such thing is next.
    pub(super) fn update(&mut self) -> Outcome<bool> {
        let (before, token) = (self.tokens.position(), self.tokens.peek());
        let key = self.take_key()?;
        // To ACME, `name *= value` is a label and then a new program counter.
        let updates = matches!(
            self.tokens.kind(),
            Kind::Plus
                | Kind::Minus
                | Kind::Slash
                | Kind::Percent
                | Kind::Ampersand
                | Kind::Less
                | Kind::Greater
        );
        let operator = updates.then(|| self.operator()).flatten();
        let Some(operator) = operator.filter(|_| self.tokens.take_glued(Kind::Equals)) else {
            self.tokens.jump(before);
            return Ok(false);
        };
        let id = self.symbol(key);
        if self.symbols[id].definition.is_none() {
            return Err(AsmError::new(token.span, "this has no value to change yet").into());
        }
        let (old, change) = (self.symbols[id].read(), self.value()?);
        let new = operator.apply(&old, &change, &self.pass.charset);
        let new = new.map_err(|why| AsmError::new(self.tokens.since(token.span), why))?;
        self.charge(new.weight())?;
        self.define(Target { id, token }, new, Role::Variable);
        Ok(true)
    }
}
