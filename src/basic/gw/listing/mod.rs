//! A program as its numbered lines.
//!
//! As in the original, a typed line is stored in tokenised form, and that form is what runs, what
//! LIST spells out and what SAVE writes.

mod file;
mod keywords;
mod lexer;
mod line;
mod stored;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

pub use self::file::{END_OF_FILE, FIRST_ADDRESS};
pub use self::keywords::Keyword;
#[cfg(test)]
pub use self::keywords::KeywordKind;
pub use self::line::{DIRECT_LINE, Lexeme, Line};
pub use self::stored::Token;
use self::stored::Translation;
use super::service::SavedForm;
use super::{GwError, LocatedError};
use crate::listing::{
    CodePage, Encoding, LanguageName, Notation, SavedFile, Source, Sources, Span,
};

/// How many files' texts are kept for diagnostics. Beyond that, the program's own listing serves.
const MERGED_TEXTS: usize = 100;
/// Stands for the line feed that continues a line, so that the line stays one in a diagnostic.
const LINE_FEED: &str = "◙";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Variety {
    #[default]
    Gw,
    /// With the screens and the three voices of the Tandy 1000 and the PCjr.
    Tandy,
    /// As in the 8-bit books: keywords may run together with names, and a FOR loop runs at least once.
    EightBit,
}

impl Variety {
    pub fn name(self) -> LanguageName {
        match self {
            Self::Gw => LanguageName::GwBasic,
            Self::Tandy => LanguageName::TandyBasic,
            Self::EightBit => LanguageName::MsBasic,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct StoredProgram {
    /// Where the loading of a text ended early.
    pub cut_short_at: Option<Span>,
    /// The first line with a character that the code page lacks, and a warning about it.
    pub first_loss: Option<(Span, String)>,
    pub variety: Variety,
    pub sources: Sources,
    pub code_page: CodePage,
    /// Of its files. Each one's is detected unless this is given.
    encoding: Option<Encoding>,
    lines: BTreeMap<u16, Rc<Line>>,
    merged_texts: usize,
}

impl StoredProgram {
    pub fn new(variety: Variety, encoding: Option<Encoding>) -> Self {
        let code_page = encoding.and_then(Encoding::code_page).unwrap_or_default();
        Self {
            variety,
            code_page,
            encoding,
            ..Self::default()
        }
    }

    /// No lines, but the same way to read them.
    pub fn emptied(&self) -> Self {
        Self {
            code_page: self.code_page,
            ..Self::new(self.variety, self.encoding)
        }
    }

    /// Whether a file is tokenised or protected.
    pub fn is_binary(file: &SavedFile) -> bool {
        file::image(&file.bytes).is_some()
    }

    pub fn lines(&self) -> impl Iterator<Item = &Rc<Line>> {
        self.lines.values()
    }

    pub fn has_line(&self, number: u16) -> bool {
        self.lines.contains_key(&number)
    }

    /// Types in a file of any form. Gives the lines that could not be taken.
    pub fn merge(&mut self, file: &SavedFile) -> Vec<LocatedError> {
        let name = file.path.display().to_string();
        if self.merged_texts >= MERGED_TEXTS {
            let image = self.image();
            *self = self.emptied();
            self.merge_image("program", &image);
        }
        self.merged_texts += 1;
        if let Some(image) = file::image(&file.bytes) {
            self.merge_image(&name, &image);
            return Vec::new();
        }
        if file.excerpt.is_some() {
            let source = self.sources.add(file, None, Notation::GwBasic);
            return self.enter_all(&source);
        }
        let typed = file.bytes.split(|&byte| byte == END_OF_FILE).next();
        let encoding =
            (self.encoding).unwrap_or_else(|| Encoding::detect_from_pc(typed.unwrap_or_default()));
        let text = encoding.decode(&file.bytes);
        let text = text.split(char::from(END_OF_FILE)).next();
        self.type_in(&name, &join_continued(text.unwrap_or_default()))
    }

    /// Each line of the text replaces the line of its number, and a bare number deletes that line.
    /// Gives the lines that could not be taken.
    pub fn type_in(&mut self, name: &str, text: &str) -> Vec<LocatedError> {
        let source = self.sources.add_text(name, text, Notation::GwBasic);
        self.enter_all(&source)
    }

    fn enter_all(&mut self, source: &Source) -> Vec<LocatedError> {
        if self.encoding.and_then(Encoding::code_page).is_none() {
            self.code_page = self.code_page.or_better_for(source.text());
        }
        self.cut_short_at = None;
        let refused = |(span, text)| {
            let error = self
                .cut_short_at
                .is_none()
                .then(|| self.enter(text, span))?
                .err()?;
            Some(LocatedError {
                error,
                line: DIRECT_LINE,
                span,
            })
        };
        source.lines().filter_map(refused).collect()
    }

    fn enter(&mut self, text: &str, span: Span) -> Result<(), GwError> {
        if self.first_loss.is_none() {
            self.first_loss = self.code_page.loss_in(text).map(|loss| (span, loss));
        }
        let typed = self.as_typed(text);
        let is_blank = |bytes: &[u8]| bytes.iter().all(|&byte| byte <= b' ');
        if is_blank(&typed) {
            return Ok(());
        }
        let (number, end) = lexer::line_number(&typed).ok_or(GwError::DIRECT_STATEMENT_IN_FILE)?;
        if typed.get(end).is_some_and(u8::is_ascii_digit) {
            return Err(GwError::SYNTAX);
        }
        if is_blank(&typed[end..]) {
            if self.lines.remove(&number).is_none() && self.variety != Variety::EightBit {
                self.cut_short_at = Some(span);
            }
        } else {
            let margin = end + usize::from(number != 0 && typed[end] == b' ');
            self.insert(
                number,
                &lexer::tokenise(&typed, margin, self.variety),
                text,
                span,
            );
        }
        Ok(())
    }

    /// A byte for each character. Within a string, what only looks like a quote must not end it.
    fn as_typed(&self, text: &str) -> Vec<u8> {
        let (mut typed, mut is_quoted) = (self.code_page.encode(text), false);
        for (byte, character) in typed.iter_mut().zip(text.chars()) {
            is_quoted ^= character == '"';
            if is_quoted && *byte == b'"' && character != '"' {
                *byte = b'\'';
            }
        }
        typed
    }

    /// The lines' source is the text that LIST would show.
    fn merge_image(&mut self, name: &str, image: &[u8]) {
        let list = |(number, stored)| (number, stored::list(number, stored));
        let lines: Vec<_> = file::lines(image).map(list).collect();
        let texts = || lines.iter().map(|(_, (text, _))| text);
        if self.encoding.and_then(Encoding::code_page).is_none()
            && self.code_page == CodePage::default()
        {
            self.code_page = CodePage::detect(&texts().flatten().copied().collect::<Vec<u8>>());
        }
        let glyphs = |text: &Vec<u8>| {
            text.iter()
                .map(|&byte| self.code_page.glyph(byte))
                .chain(['\n'])
                .collect::<String>()
        };
        let source = self.sources.add_text(
            name,
            &texts().map(glyphs).collect::<String>(),
            Notation::GwBasic,
        );
        for ((number, (_, line)), (span, text)) in lines.into_iter().zip(source.lines()) {
            self.insert(number, &line, text, span);
        }
    }

    fn insert(&mut self, number: u16, line: &Translation, text: &str, span: Span) {
        self.lines
            .insert(number, Rc::new(Line::new(number, line, text, span)));
    }

    /// Tells whether there was any such line.
    pub fn delete(&mut self, numbers: &RangeInclusive<u16>) -> bool {
        let count = self.lines.len();
        self.lines.retain(|number, _| !numbers.contains(number));
        self.lines.len() < count
    }

    /// What LIST shows, a line at a time.
    pub fn list(&self, numbers: RangeInclusive<u16>) -> impl Iterator<Item = Vec<u8>> {
        let lines = self
            .lines()
            .filter(move |line| numbers.contains(&line.number));
        lines.map(|line| stored::list(line.number, &line.stored).0)
    }

    /// These lines as a text file.
    pub fn text_file(&self, numbers: RangeInclusive<u16>) -> Vec<u8> {
        let mut text = Vec::new();
        for line in self.list(numbers) {
            text.extend(
                line.split(|&byte| byte == b'\n')
                    .collect::<Vec<_>>()
                    .join(&b"\n\r"[..]),
            );
            text.extend(b"\r\n");
        }
        text.push(END_OF_FILE);
        text
    }

    pub fn saved(&self, form: SavedForm) -> Vec<u8> {
        match form {
            SavedForm::Text => self.text_file(0..=u16::MAX),
            SavedForm::Tokenised => file::tokenised(&self.image()),
            SavedForm::Protected => file::protected(&self.image()),
        }
    }

    /// The program as the original's memory holds it.
    pub fn image(&self) -> Vec<u8> {
        file::image_of(self.lines().map(|line| (line.number, &line.stored[..])))
    }

    /// A line that is no part of the program.
    pub fn direct_line(&mut self, text: &str) -> Rc<Line> {
        let source = self.sources.add_text("statement", text, Notation::GwBasic);
        let (text, span) = (source.text(), source.span(0..source.text().len()));
        Rc::new(Line::new(DIRECT_LINE, &self.translate(text), text, span))
    }

    /// The tokens of text as it stands, each with its bytes in it.
    pub fn tokens(&self, text: &str) -> Vec<(Token, Range<usize>)> {
        let line = self.translate(text);
        line.tokens(text)
            .map(|(token, _, typed)| (token, typed))
            .collect()
    }

    fn translate(&self, text: &str) -> Translation {
        lexer::tokenise(&self.as_typed(text), 0, self.variety)
    }

    /// A string's bytes as the characters of the program's code page.
    pub fn decode(&self, bytes: &[u8]) -> String {
        self.code_page.decode(bytes)
    }
}

/// Where lines end in CR LF, a line feed of its own continues a line. One that a digit follows is
/// more likely the work of a later editor.
fn join_continued(text: &str) -> Cow<'_, str> {
    if !text.contains("\r\n") {
        return text.into();
    }
    let (mut joined, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(at) = rest.bytes().position(|byte| matches!(byte, b'\r' | b'\n')) {
        joined.push_str(&rest[..at]);
        let (end, length) = match &rest.as_bytes()[at..] {
            [b'\r', b'\n', ..] => ("\n", 2),
            [b'\n', b'\r', ..] => (LINE_FEED, 2),
            [b'\n', next @ ..] if lexer::line_number(next).is_none() => (LINE_FEED, 1),
            _ => ("\n", 1),
        };
        joined.push_str(end);
        rest = &rest[at + length..];
    }
    (joined + rest).into()
}
