//! Gathers a listing's errors and warnings.

use super::unparsed::UnparsedLines;
use crate::basic::full::image::BodyKind;
use crate::basic::full::syntax::{
    Checked, JoinedLine, LineParser, ParsedLine, SpanDiagnostic, StatementKind, words,
};
use crate::basic::limits;
use crate::listing::{BasicLine, Diagnostic, Sources, Span};

#[derive(Clone, Debug, Default)]
pub struct Reporter {
    errors: Vec<SpanDiagnostic>,
    warnings: Vec<SpanDiagnostic>,
    pub unparsed: UnparsedLines,
    /// The listing's numbered lines, for naming the one that an error is in.
    numbered: Vec<(Span, u32)>,
}

impl Reporter {
    /// A line with a syntax error is reported, and then taken as empty.
    pub fn parse<'a>(&mut self, lines: &'a [JoinedLine]) -> Vec<ParsedLine<'a>> {
        let mut parsed = Vec::with_capacity(lines.len());
        let (mut parser, mut failed) = (LineParser::default(), Vec::new());
        for joined in lines {
            if failed.len() >= limits::ERRORS {
                break;
            }
            let line = joined.line();
            let (number, span) = (line.number(), line.span);
            self.numbered.extend(number.map(|number| (span, number)));
            let outcome = parser.parse(joined, &mut self.warnings);
            parsed.push(outcome.unwrap_or_else(|error| {
                failed.push((error, line));
                self.unparsed.add(line.text);
                ParsedLine {
                    number,
                    span,
                    statement: None,
                    true_form: None,
                }
            }));
        }
        for (error, line) in failed {
            let hint = missing_call(&error, line, &parsed);
            self.error(error.hint(hint));
        }
        parsed
    }

    pub fn warn(&mut self, warning: SpanDiagnostic) {
        self.warnings.push(warning);
    }

    pub fn error(&mut self, error: SpanDiagnostic) {
        self.errors.push(error);
    }

    pub fn record(&mut self, outcome: Checked) {
        self.errors.extend(outcome.err());
    }

    /// For errors in the outline, which an unparsed line may explain.
    pub fn outline_error(&mut self, error: SpanDiagnostic) {
        self.error_unless_unparsed(&[], error);
    }

    /// For errors that an unparsed line with one of these words would explain too.
    pub fn error_unless_unparsed(&mut self, words: &[&str], error: SpanDiagnostic) {
        if !self.unparsed.may_explain(words) {
            self.error(error);
        }
    }

    /// Takes the warnings so far, or else the errors.
    pub fn finish(&mut self, sources: &Sources) -> Result<Vec<Diagnostic>, Vec<Diagnostic>> {
        let mut errors = std::mem::take(&mut self.errors);
        let warnings = std::mem::take(&mut self.warnings);
        if errors.is_empty() {
            return Ok(self.describe(warnings, Diagnostic::warning, sources));
        }
        errors.sort_by_key(|error| error.span);
        errors.dedup();
        Err(self.describe(errors, Diagnostic::error, sources))
    }

    fn describe(
        &self,
        all: Vec<SpanDiagnostic>,
        make: fn(String) -> Diagnostic,
        sources: &Sources,
    ) -> Vec<Diagnostic> {
        let describe = |found: SpanDiagnostic| {
            let diagnostic = make(found.message)
                .at(sources.place(found.span))
                .hint(found.hint)
                .for_lack_of(found.missing.map(|missing| *missing));
            let mut lines = self.numbered.iter();
            match lines.find(|(line, _)| line.contains(found.span)) {
                Some((_, number)) => diagnostic.note(format!("in line {number}")),
                None => diagnostic,
            }
        };
        all.into_iter().take(limits::ERRORS).map(describe).collect()
    }
}

/// A hint for an error at the name of a SUB or a PICTURE that stands where a statement should.
fn missing_call(error: &SpanDiagnostic, line: BasicLine, program: &[ParsedLine]) -> Option<String> {
    let is_blamed = |&(at, word): &(usize, &str)| line.span.part(at..at + word.len()) == error.span;
    let (at, word) = words(line.text).find(is_blamed)?;
    let before = words(&line.text[..at])
        .last()
        .map(|(_, it)| it.to_uppercase());
    if !matches!(before.as_deref(), None | Some("THEN" | "ELSE")) {
        return None;
    }
    program
        .iter()
        .find_map(|line| match &line.statement.as_ref()?.kind {
            StatementKind::Routine { header, .. }
                if header.name.text.eq_ignore_ascii_case(word) =>
            {
                let arguments = if header.parameters.is_empty() {
                    ""
                } else {
                    "(...)"
                };
                match header.kind {
                    BodyKind::Sub => Some(format!("to run the SUB, write CALL {word}{arguments}")),
                    BodyKind::Picture => {
                        Some(format!("to draw the PICTURE, write DRAW {word}{arguments}"))
                    }
                    _ => Some(format!(
                        "a function gives a value: write LET x={word}{arguments}"
                    )),
                }
            }
            _ => None,
        })
}
