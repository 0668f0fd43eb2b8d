//! Reads a line without running it, for its faults, its names and its jumps.

use std::ops::Range;

use crate::basic::commodore::CbmKeyword::{self, *};
use crate::basic::commodore::listing::{CbmLexeme, LAST_LINE, lexemes};

/// The original's stack holds far fewer brackets.
const DEEPEST: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlawKind {
    /// With what should stand there.
    Syntax(&'static str),
    TypeMismatch,
    TooDeep,
    /// Text after a jump's line number, which the original never looks at.
    Ignored,
}

#[derive(Clone, Debug)]
pub struct LineFlaw {
    pub kind: FlawKind,
    pub tokens: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NameKind {
    Simple,
    Array,
    Function,
}

#[derive(Clone, Debug)]
pub struct NameUse {
    /// Without blanks, and with its `$` or `%`.
    pub spelling: String,
    pub kind: NameKind,
    pub is_assigned: bool,
    pub tokens: Range<usize>,
}

impl NameUse {
    /// The part that counts.
    pub fn short(&self) -> String {
        let letters = self.spelling.trim_end_matches(['$', '%']);
        letters[..letters.len().min(2)].to_owned() + &self.spelling[letters.len()..]
    }
}

/// What a line holds, up to its first flaw.
#[derive(Default)]
pub struct LineOutline {
    pub lexemes: Vec<(CbmLexeme, Range<usize>)>,
    pub names: Vec<NameUse>,
    pub jumps: Vec<(u16, Range<usize>)>,
    pub flaw: Option<LineFlaw>,
}

impl LineOutline {
    pub fn of(tokens: &[u8]) -> Self {
        let mut reader = Reader {
            tokens,
            next: 0,
            depth: 0,
            outline: Self {
                lexemes: lexemes(tokens),
                ..Self::default()
            },
        };
        reader.outline.flaw = reader.statements().err();
        reader.outline
    }

    /// A slip or a sentence would pass for a name with blanks in it, so those count as faults here.
    pub fn is_flawless(&self, tokens: &[u8]) -> bool {
        let is_spaced = |(lexeme, range): &(CbmLexeme, Range<usize>)| {
            matches!(lexeme, CbmLexeme::Name | CbmLexeme::Number)
                && tokens[range.clone()].contains(&b' ')
        };
        self.flaw.is_none() && !self.lexemes.iter().any(is_spaced)
    }
}

/// Without blanks.
pub fn characters(tokens: &[u8]) -> String {
    let bytes = tokens.iter().filter(|&&byte| byte != b' ');
    bytes.map(|&byte| char::from(byte)).collect()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Operand {
    Number,
    Text,
}

type Parsed<T = ()> = Result<T, LineFlaw>;

struct Reader<'a> {
    tokens: &'a [u8],
    next: usize,
    depth: usize,
    outline: LineOutline,
}

impl Reader<'_> {
    fn peek(&self) -> Option<CbmLexeme> {
        Some(self.outline.lexemes.get(self.next)?.0)
    }

    fn here(&self) -> Range<usize> {
        let end = self.tokens.len();
        (self.outline.lexemes.get(self.next)).map_or(end..end, |(_, range)| range.clone())
    }

    fn flaw<T>(&self, kind: FlawKind) -> Parsed<T> {
        let tokens = self.here();
        Err(LineFlaw { kind, tokens })
    }

    fn take(&mut self, lexeme: CbmLexeme) -> bool {
        let is_there = self.peek() == Some(lexeme);
        self.next += usize::from(is_there);
        is_there
    }

    fn take_word(&mut self, keyword: CbmKeyword) -> bool {
        self.take(CbmLexeme::Keyword(keyword))
    }

    fn take_sign(&mut self, sign: u8) -> bool {
        self.take(CbmLexeme::Sign(sign))
    }

    fn expect(&mut self, lexeme: CbmLexeme, what: &'static str) -> Parsed {
        match self.take(lexeme) {
            true => Ok(()),
            false => self.flaw(FlawKind::Syntax(what)),
        }
    }

    fn expect_word(&mut self, keyword: CbmKeyword) -> Parsed {
        self.expect(CbmLexeme::Keyword(keyword), keyword.spelling())
    }

    fn expect_sign(&mut self, sign: &'static str) -> Parsed {
        self.expect(CbmLexeme::Sign(sign.as_bytes()[0]), sign)
    }

    fn is_at_end(&self) -> bool {
        matches!(self.peek(), None | Some(CbmLexeme::Sign(b':')))
    }

    fn skip_to_end(&mut self) {
        while !self.is_at_end() {
            self.next += 1;
        }
    }

    fn statements(&mut self) -> Parsed {
        while self.peek().is_some() {
            if self.take_word(If) {
                self.condition()?;
            } else if !self.take_sign(b':') {
                self.statement()?;
                if !self.is_at_end() {
                    return self.flaw(FlawKind::Syntax("the end of the statement"));
                }
            }
        }
        Ok(())
    }

    fn condition(&mut self) -> Parsed {
        self.expression()?;
        if self.peek() != Some(CbmLexeme::Keyword(Goto)) {
            self.expect_word(Then)?;
        }
        match self.peek() {
            Some(CbmLexeme::Number) => self.jump(),
            _ => Ok(()),
        }
    }

    fn statement(&mut self) -> Parsed {
        use Operand::{Number, Text};
        let keyword = match self.peek() {
            Some(CbmLexeme::Name) => return self.assignment(),
            Some(CbmLexeme::Keyword(keyword)) if keyword.starts_statement() => keyword,
            _ => return self.flaw(FlawKind::Syntax("a statement")),
        };
        self.next += 1;
        match keyword {
            Let => self.assignment(),
            For => self.for_loop(),
            Next | Run | Load | Save | Verify if self.is_at_end() => Ok(()),
            Next | Read | Dim => self.targets(),
            Goto | Gosub | Run => self.jump(),
            Go => self.expect_word(To).and_then(|()| self.jump()),
            On => self.computed_jump(),
            Input | InputFile | Get => self.input(keyword),
            Print => self.print_items(),
            PrintFile | Cmd => self.print_to_file(),
            Def => self.definition(),
            Poke => self.arguments(&[Number, Number], 2),
            Wait => self.arguments(&[Number, Number, Number], 2),
            Open => self.arguments(&[Number, Number, Number, Text], 1),
            Close => self.arguments(&[Number], 1),
            Load | Save | Verify => self.arguments(&[Text, Number, Number], 1),
            // Machine code may read on in any way.
            Sys => self.value(Number).map(|()| self.skip_to_end()),
            Data | Rem | List => {
                self.skip_to_end();
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn assignment(&mut self) -> Parsed {
        let operand = self.target()?;
        self.expect_word(Equal)?;
        self.value(operand)
    }

    fn for_loop(&mut self) -> Parsed {
        let start = self.next;
        self.assignment()?;
        let (_, name) = &self.outline.lexemes[start];
        if matches!(self.tokens[name.end - 1], b'%' | b'$') {
            self.next = start;
            return self.flaw(FlawKind::Syntax("a variable without `%` or `$`"));
        }
        self.expect_word(To)?;
        self.value(Operand::Number)?;
        match self.take_word(Step) {
            true => self.value(Operand::Number),
            false => Ok(()),
        }
    }

    fn line_number(&mut self) -> Parsed {
        let digits = characters(&self.tokens[self.here()]);
        let digits = digits.split(['.', 'E']).next().unwrap_or_default();
        match digits.parse() {
            Ok(number) if number <= LAST_LINE => self.outline.jumps.push((number, self.here())),
            _ => return self.flaw(FlawKind::Syntax("a line number")),
        }
        self.next += 1;
        Ok(())
    }

    fn end_of_jump(&self) -> Parsed {
        match self.is_at_end() {
            true => Ok(()),
            false => self.flaw(FlawKind::Ignored),
        }
    }

    /// Without a number it goes to line 0.
    fn jump(&mut self) -> Parsed {
        match self.peek() {
            Some(CbmLexeme::Number) => self.line_number()?,
            _ => self.outline.jumps.push((0, self.here())),
        }
        self.end_of_jump()
    }

    fn computed_jump(&mut self) -> Parsed {
        self.value(Operand::Number)?;
        if !self.take_word(Gosub) {
            self.expect(CbmLexeme::Keyword(Goto), "GOTO or GOSUB")?;
        }
        loop {
            if self.peek() == Some(CbmLexeme::Number) {
                self.line_number()?;
            }
            if !self.take_sign(b',') {
                return self.end_of_jump();
            }
        }
    }

    fn input(&mut self, keyword: CbmKeyword) -> Parsed {
        if keyword == InputFile || keyword == Get && self.take_sign(b'#') {
            self.value(Operand::Number)?;
            self.expect_sign(",")?;
        } else if keyword == Input && self.take(CbmLexeme::Text) {
            self.expect_sign(";")?;
        }
        self.targets()
    }

    fn targets(&mut self) -> Parsed {
        self.target()?;
        while self.take_sign(b',') {
            self.target()?;
        }
        Ok(())
    }

    fn print_to_file(&mut self) -> Parsed {
        self.value(Operand::Number)?;
        if !self.is_at_end() {
            self.expect_sign(",")?;
        }
        self.print_items()
    }

    fn print_items(&mut self) -> Parsed {
        while !self.is_at_end() {
            if self.take_word(Tab) || self.take_word(Spc) {
                self.value(Operand::Number)?;
                self.expect_sign(")")?;
            } else if !self.take_sign(b',') && !self.take_sign(b';') {
                self.expression()?;
            }
        }
        Ok(())
    }

    fn definition(&mut self) -> Parsed {
        self.expect_word(Fn)?;
        self.name(NameKind::Function, true)?;
        self.expect_sign("(")?;
        self.target()?;
        self.expect_sign(")")?;
        self.expect_word(Equal)?;
        self.value(Operand::Number)
    }

    fn arguments(&mut self, operands: &[Operand], needed: usize) -> Parsed {
        for (index, &operand) in operands.iter().enumerate() {
            if index >= needed && self.peek() != Some(CbmLexeme::Sign(b',')) {
                break;
            }
            if index > 0 {
                self.expect_sign(",")?;
            }
            self.value(operand)?;
        }
        Ok(())
    }

    fn target(&mut self) -> Parsed<Operand> {
        self.variable(true)
    }

    fn variable(&mut self, is_assigned: bool) -> Parsed<Operand> {
        let following = self.outline.lexemes.get(self.next + 1);
        if !matches!(following, Some((CbmLexeme::Sign(b'('), _))) {
            return self.name(NameKind::Simple, is_assigned);
        }
        let operand = self.name(NameKind::Array, is_assigned)?;
        self.expect_sign("(")?;
        self.value(Operand::Number)?;
        while self.take_sign(b',') {
            self.value(Operand::Number)?;
        }
        self.expect_sign(")").map(|()| operand)
    }

    fn name(&mut self, kind: NameKind, is_assigned: bool) -> Parsed<Operand> {
        let tokens = self.here();
        if self.peek() != Some(CbmLexeme::Name) {
            return self.flaw(FlawKind::Syntax("a name"));
        }
        let name = NameUse {
            spelling: characters(&self.tokens[tokens.clone()]),
            kind,
            is_assigned,
            tokens,
        };
        if is_assigned && kind == NameKind::Simple && matches!(&*name.short(), "TI" | "ST") {
            return self.flaw(FlawKind::Syntax("a name that does not start with TI or ST"));
        }
        let is_text = name.spelling.ends_with('$');
        self.outline.names.push(name);
        self.next += 1;
        Ok(if is_text {
            Operand::Text
        } else {
            Operand::Number
        })
    }

    fn value(&mut self, wanted: Operand) -> Parsed {
        self.typed(wanted, Self::expression)
    }

    fn typed(&mut self, wanted: Operand, read: fn(&mut Self) -> Parsed<Operand>) -> Parsed {
        let start = self.next;
        if read(self)? == wanted {
            return Ok(());
        }
        self.next = start;
        self.flaw(FlawKind::TypeMismatch)
    }

    /// Only types matter here, so the operators fall into three ranks.
    fn expression(&mut self) -> Parsed<Operand> {
        let left = self.comparison()?;
        while self.take_word(And) || self.take_word(Or) {
            self.require_number(left)?;
            self.typed(Operand::Number, Self::comparison)?;
        }
        Ok(left)
    }

    fn comparison(&mut self) -> Parsed<Operand> {
        let mut left = self.arithmetic()?;
        loop {
            let signs = [Less, Equal, Greater, Less, Equal, Less];
            if signs.iter().filter(|&&sign| self.take_word(sign)).count() == 0 {
                return Ok(left);
            }
            self.typed(left, Self::arithmetic)?;
            left = Operand::Number;
        }
    }

    fn arithmetic(&mut self) -> Parsed<Operand> {
        let left = self.operand()?;
        while let Some(CbmLexeme::Keyword(sign @ (Plus | Minus | Times | Divide | Power))) =
            self.peek()
        {
            if sign != Plus {
                self.require_number(left)?;
            }
            self.next += 1;
            self.typed(left, Self::operand)?;
        }
        Ok(left)
    }

    fn require_number(&self, operand: Operand) -> Parsed {
        match operand {
            Operand::Number => Ok(()),
            Operand::Text => self.flaw(FlawKind::TypeMismatch),
        }
    }

    fn operand(&mut self) -> Parsed<Operand> {
        if self.depth == DEEPEST {
            return self.flaw(FlawKind::TooDeep);
        }
        self.depth += 1;
        let operand = self.term();
        self.depth -= 1;
        operand
    }

    fn term(&mut self) -> Parsed<Operand> {
        use Operand::{Number, Text};
        let lexeme = match self.peek() {
            Some(CbmLexeme::Name) => return self.variable(false),
            Some(lexeme) => lexeme,
            None => return self.flaw(FlawKind::Syntax("a value")),
        };
        self.next += 1;
        match lexeme {
            CbmLexeme::Number => Ok(Number),
            CbmLexeme::Text => Ok(Text),
            CbmLexeme::Sign(b'(') | CbmLexeme::Keyword(Plus | Fre | Pos | Usr) => {
                self.of_any_type(lexeme)
            }
            CbmLexeme::Keyword(Minus) => self.typed(Number, Self::operand).map(|()| Number),
            CbmLexeme::Keyword(Not) => self.typed(Number, Self::comparison).map(|()| Number),
            CbmLexeme::Keyword(Fn) => {
                self.name(NameKind::Function, false)?;
                self.call(&[Number], 1, Number)
            }
            CbmLexeme::Keyword(Len | Val | Asc) => self.call(&[Text], 1, Number),
            CbmLexeme::Keyword(Str | Chr) => self.call(&[Number], 1, Text),
            CbmLexeme::Keyword(Left | Right) => self.call(&[Text, Number], 2, Text),
            CbmLexeme::Keyword(Mid) => self.call(&[Text, Number, Number], 2, Text),
            CbmLexeme::Keyword(function) if (Sgn..=Peek).contains(&function) => {
                self.call(&[Number], 1, Number)
            }
            _ => {
                self.next -= 1;
                self.flaw(FlawKind::Syntax("a value"))
            }
        }
    }

    /// What follows a bracket, a plus sign, or a function that takes numbers and strings alike.
    fn of_any_type(&mut self, before: CbmLexeme) -> Parsed<Operand> {
        match before {
            CbmLexeme::Keyword(Plus) => self.operand(),
            CbmLexeme::Keyword(_) => {
                self.expect_sign("(")?;
                self.expression()?;
                self.expect_sign(")").map(|()| Operand::Number)
            }
            _ => {
                let inner = self.expression()?;
                self.expect_sign(")").map(|()| inner)
            }
        }
    }

    fn call(&mut self, operands: &[Operand], needed: usize, result: Operand) -> Parsed<Operand> {
        self.expect_sign("(")?;
        self.arguments(operands, needed)?;
        self.expect_sign(")").map(|()| result)
    }
}
