//! A program as its tokenised lines, each of which knows its source.

mod image;
mod keystrokes;
mod lexemes;
mod spelling;
mod style;
#[cfg(test)]
mod tests;
mod tokens;

use std::collections::BTreeMap;
use std::ops::Range;

use self::keystrokes::{Untypable, keystrokes};
pub use self::lexemes::{CbmLexeme, lexemes};
pub use self::spelling::spell;
use self::spelling::spellings;
pub use self::style::without_margin;
use self::style::{LetterCase, Style, chooses_both_cases};
use self::tokens::tokenise_keys;
pub use self::tokens::{LinePart, list, parts, split_line_number, tokenise};
use crate::basic::limits;
use crate::listing::{Diagnostic, Encoding, Notation, Place, SavedFile, Source, Sources, Span};

pub const LAST_LINE: u16 = 63999;
/// Even with a name for each code, a program that fits into memory is shorter.
pub const MOST_TYPED: usize = 1 << 18;

#[derive(Clone, Debug)]
pub struct ListedLine {
    pub number: u16,
    pub tokens: Vec<u8>,
    /// Of its number and its statements, without checksums.
    pub span: Span,
    /// One for each token, within the span.
    origins: Vec<Range<usize>>,
}

impl ListedLine {
    /// The source of some of the tokens. Beyond them, it is the last one's.
    pub fn span_of(&self, tokens: Range<usize>) -> Span {
        let origin = |index: usize| self.origins.get(index).or(self.origins.last());
        match origin(tokens.start).zip(origin(tokens.end.saturating_sub(1).max(tokens.start))) {
            Some((first, last)) => self.span.part(first.start..last.end),
            None => self.span,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct CommodoreListing {
    pub sources: Sources,
    /// How many lines of text could not be typed in, for more than a misspelt control code.
    pub refused_lines: usize,
    /// Whether its text has comments or commands between the lines.
    pub has_unnumbered_lines: bool,
    /// Whether it has petcat's heading, or Ahoy!'s brackets.
    pub has_own_marks: bool,
    /// In the order of memory, where the numbers of a `.prg` file need not rise.
    lines: Vec<ListedLine>,
    /// A `.prg` file after its load address, with whatever follows its last line.
    saved: Option<Vec<u8>>,
}

impl CommodoreListing {
    /// Types in files one after another. A `.prg` file on its own is kept byte for byte.
    pub fn read(files: &[SavedFile], encoding: Option<Encoding>) -> Result<Self, Vec<Diagnostic>> {
        match Self::read_leniently(files, encoding) {
            (listing, errors) if errors.is_empty() => Ok(listing),
            (_, errors) => Err(errors),
        }
    }

    /// As much as can be read, and the errors in the rest.
    pub fn read_leniently(
        files: &[SavedFile],
        encoding: Option<Encoding>,
    ) -> (Self, Vec<Diagnostic>) {
        let name = |file: &SavedFile| file.path.display().to_string();
        if let [file] = files
            && Self::is_binary(file)
        {
            return (Self::of_prg(&name(file), &file.bytes), Vec::new());
        }
        let mut typist = Typist::default();
        for file in files {
            if Self::is_binary(file) {
                let lines = listed(&mut typist.sources, &name(file), &file.bytes);
                (typist.lines).extend(lines.into_iter().map(|line| (line.number, line)));
            } else {
                let source = typist.sources.add(file, encoding, Notation::GwBasic);
                typist.type_in(&source);
            }
        }
        typist.finish()
    }

    /// Whether a file starts with the address at which one of Commodore's machines keeps BASIC.
    pub fn is_binary(file: &SavedFile) -> bool {
        matches!(file.bytes[..], [0x01, 0x04 | 0x08 | 0x10 | 0x12 | 0x1c, ..])
            || (file.extension() == "prg" && file.bytes.contains(&0))
    }

    /// The lines' source is the text that `tidy` shows.
    pub fn of_prg(name: &str, prg: &[u8]) -> Self {
        let mut sources = Sources::default();
        Self {
            lines: listed(&mut sources, name, prg),
            sources,
            saved: Some(prg.get(2..).unwrap_or_default().to_vec()),
            ..Self::default()
        }
    }

    pub fn lines(&self) -> &[ListedLine] {
        &self.lines
    }

    /// The program as memory holds it from `start` on. A `.prg` file keeps the links that it has.
    pub fn image(&self, start: u16) -> Vec<u8> {
        let lines = self.lines.iter().map(|line| (line.number, &*line.tokens));
        (self.saved.clone()).unwrap_or_else(|| image::link(lines, start))
    }

    /// Where the token at `offset` of a line in memory was written. A line that the program has
    /// changed or loaded is shown as it would be listed.
    pub fn place(&self, number: u16, tokens: &[u8], offset: usize) -> Place {
        let is_same = |line: &&ListedLine| line.number == number && line.tokens == tokens;
        if let Some(line) = self.lines.iter().find(is_same) {
            return self.sources.place(line.span_of(offset..offset + 1));
        }
        let mut sources = Sources::default();
        let lines = spelled(&mut sources, "memory", &[(number, tokens)]);
        let place = |line: &ListedLine| sources.place(line.span_of(offset..offset + 1));
        lines.first().map(place).unwrap_or_default()
    }
}

fn listed(sources: &mut Sources, name: &str, prg: &[u8]) -> Vec<ListedLine> {
    let memory = &prg[prg.len().min(2)..prg.len().min(u16::MAX.into())];
    spelled(sources, name, &image::lines(memory).collect::<Vec<_>>())
}

/// Adds a text of the lines to the sources: in small letters, if the program shows both cases.
fn spelled(sources: &mut Sources, name: &str, lines: &[(u16, &[u8])]) -> Vec<ListedLine> {
    let case = match lines.iter().any(|line| chooses_both_cases(&spell(line.1))) {
        true => LetterCase::Small,
        false => LetterCase::Capitals,
    };
    let (mut text, mut all_origins) = (String::new(), Vec::new());
    for &(number, tokens) in lines {
        let mut line = format!("{number} ");
        let append = |spelling: String| {
            line.push_str(&spelling);
            line.len() - spelling.len()..line.len()
        };
        all_origins.push(spellings(tokens, case).map(append).collect());
        text.extend([line.trim_end(), "\n"]);
    }
    let source = sources.add_text(name, &text, Notation::GwBasic);
    let line = |((&(number, tokens), origins), (span, _)): ((&(u16, &[u8]), _), _)| ListedLine {
        number,
        tokens: tokens.to_vec(),
        span,
        origins,
    };
    (lines.iter().zip(all_origins).zip(source.lines()).map(line)).collect()
}

/// Enters lines of text, each in the place of an earlier one of its number.
#[derive(Default)]
struct Typist {
    sources: Sources,
    lines: BTreeMap<u16, ListedLine>,
    errors: Vec<Diagnostic>,
    /// Bytes of statements so far.
    typed: usize,
    refused_lines: usize,
    has_unnumbered_lines: bool,
    has_own_marks: bool,
}

impl Typist {
    fn type_in(&mut self, source: &Source) {
        let style = Style::of(source.text());
        let heading = source
            .text()
            .trim_start()
            .lines()
            .next()
            .unwrap_or_default();
        self.has_own_marks |=
            style.has_brackets || heading.starts_with(';') && heading.trim_end().ends_with("01==");
        for (span, text) in source.lines() {
            if self.typed > MOST_TYPED {
                break;
            }
            self.enter(span, text, style);
        }
    }

    fn enter(&mut self, span: Span, text: &str, style: Style) {
        let Some(layout) = style.layout(text) else {
            return self.skip(span, text.trim());
        };
        let number = text[layout.number.clone()].parse().ok();
        let Some(number) = number.filter(|&number| number <= LAST_LINE) else {
            let message = format!("line numbers end at {LAST_LINE}");
            return self.refuse(span.part(layout.number), &message, None);
        };
        self.typed += layout.statements.len();
        if self.typed > MOST_TYPED {
            let limit = MOST_TYPED >> 10;
            return self.refuse(
                span,
                &format!("the listing has over {limit} KiB of text"),
                None,
            );
        }
        let (start, end) = (layout.number.start, layout.statements.end);
        let (span, text) = (span.part(start..end), &text[start..end]);
        let (tokens, origins, faults) = translate(text, layout.statements.start - start, style);
        let is_character = |fault: &Untypable| !text[fault.range.clone()].starts_with('{');
        self.refused_lines += usize::from(faults.iter().any(is_character));
        for fault in faults {
            self.report(span.part(fault.range), &fault.message, fault.hint);
        }
        if tokens.is_empty() {
            self.lines.remove(&number);
            return;
        }
        let line = ListedLine {
            number,
            tokens,
            span,
            origins,
        };
        self.lines.insert(number, line);
    }

    fn skip(&mut self, span: Span, text: &str) {
        self.has_unnumbered_lines |= !text.is_empty();
        if text.eq_ignore_ascii_case("new") && !self.lines.is_empty() {
            let hint = "put each program into a file of its own";
            self.refuse(
                span,
                "NEW would erase the lines before it",
                Some(hint.to_owned()),
            );
        } else if !is_outside_program(text) {
            let hint = "join it to the line before, if it is the rest of that";
            self.refuse(span, "this line has no number", Some(hint.to_owned()));
        }
    }

    fn refuse(&mut self, span: Span, message: &str, hint: Option<String>) {
        self.refused_lines += 1;
        self.report(span, message, hint);
    }

    fn report(&mut self, span: Span, message: &str, hint: Option<String>) {
        if self.errors.len() < limits::ERRORS {
            let error = Diagnostic::error(message).at(self.sources.place(span));
            self.errors.push(error.hint(hint));
        }
    }

    fn finish(mut self) -> (CommodoreListing, Vec<Diagnostic>) {
        let mut size = 2;
        let first_beyond = self.lines.values().find(|line| {
            size += image::size_of_line(&line.tokens);
            size > image::MAX_BYTES
        });
        if let Some(line) = first_beyond {
            let message = format!(
                "the program outgrows the {} bytes of BASIC's memory",
                image::MAX_BYTES
            );
            self.refuse(line.span, &message, None);
        }
        let listing = CommodoreListing {
            sources: self.sources,
            lines: self.lines.into_values().collect(),
            refused_lines: self.refused_lines,
            has_unnumbered_lines: self.has_unnumbered_lines,
            has_own_marks: self.has_own_marks,
            saved: None,
        };
        (listing, self.errors)
    }
}

/// The comments of petcat and CBM prg Studio, and what the screen shows around a listing.
fn is_outside_program(line: &str) -> bool {
    let is = |word: &&str| line.eq_ignore_ascii_case(word);
    line.starts_with([';', '#', '!']) || ["", "ready.", "run", "list", "new"].iter().any(is)
}

/// The tokens of `line[start..]`, their origins, and what cannot be typed. A remark may hold anything.
fn translate(
    line: &str,
    start: usize,
    style: Style,
) -> (Vec<u8>, Vec<Range<usize>>, Vec<Untypable>) {
    let (keys, mut faults) = keystrokes(line, start..line.len(), style);
    let (tokens, origins) = tokenise_keys(&keys);
    if let Some(remark) = parts(&tokens).position(|(_, part)| part == LinePart::Remark) {
        faults.retain(|fault| fault.range.start < origins[remark].start);
    }
    (tokens, origins, faults)
}

/// A line without a number, or an expression. Its letters are unshifted, whatever their case.
pub fn tokenise_text(text: &str) -> Result<Vec<u8>, Diagnostic> {
    let mut sources = Sources::default();
    let source = sources.add_text("statement", text.trim(), Notation::GwBasic);
    let (tokens, _, faults) = translate(source.text(), 0, Style::default());
    match faults.into_iter().next() {
        Some(fault) => {
            let place = sources.place(source.span(fault.range));
            Err(Diagnostic::error(fault.message).at(place).hint(fault.hint))
        }
        None => Ok(tokens),
    }
}

/// Those of `line[start..]`, each with its bytes in the line.
pub fn lexemes_of_text(line: &str, start: usize) -> Vec<(CbmLexeme, Range<usize>)> {
    let (tokens, origins, _) = translate(line, start, Style::default());
    let mut lexemes = lexemes(&tokens);
    for (_, range) in &mut lexemes {
        *range = origins[range.start].start..origins[range.end - 1].end;
    }
    // One name in braces may stand for several signs.
    lexemes.dedup_by(|later, earlier| later.1.start < earlier.1.end);
    lexemes
}

/// The tokens of a numbered line on its own: as it stands, and without what may be a checksum.
pub fn tokenise_printed(line: &str) -> impl Iterator<Item = Vec<u8>> {
    Style::ANY.into_iter().filter_map(|style| {
        let statements = style.layout(line)?.statements;
        let (tokens, _, faults) = translate(&line[..statements.end], statements.start, style);
        let is_name =
            |fault: &Untypable| fault.range.len() > 1 && line[fault.range.clone()].starts_with('{');
        (!tokens.is_empty() && faults.iter().all(is_name)).then_some(tokens)
    })
}
