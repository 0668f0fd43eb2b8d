//! Builds the tree from what the grammar has matched.

mod declarations;
mod expressions;
mod graphics;
mod input_output;
mod statements;
mod true_forms;

use super::normalize::{NormalizedLine, RuleMatch};
use super::{Checked, Name, ParsedLine, Rule, SpanDiagnostic};
use crate::listing::{BasicLine, Span};

pub struct TreeBuilder<'a, 'r> {
    line: BasicLine<'a>,
    normalized: &'r NormalizedLine,
    warnings: &'r mut Vec<SpanDiagnostic>,
    operators: usize,
    /// How many THENs and ELSEs come before the statement.
    depth: usize,
    true_form: Option<Span>,
}

impl<'a, 'r> TreeBuilder<'a, 'r> {
    pub fn new(
        line: BasicLine<'a>,
        normalized: &'r NormalizedLine,
        warnings: &'r mut Vec<SpanDiagnostic>,
    ) -> Self {
        Self {
            line,
            normalized,
            warnings,
            operators: 0,
            depth: 0,
            true_form: None,
        }
    }

    pub fn line(&mut self, matches: &[RuleMatch]) -> Checked<ParsedLine<'a>> {
        let mut line = ParsedLine {
            number: None,
            span: self.line.span,
            statement: None,
            true_form: None,
        };
        for found in matches {
            match found.rule {
                Rule::line_number => line.number = Some(self.integer(found)?),
                Rule::remark | Rule::comment | Rule::EOI => break,
                _ => line.statement = Some(self.statement(found)?),
            }
        }
        line.true_form = self.true_form;
        Ok(line)
    }

    /// Notes a form that only True BASIC has.
    fn mark(&mut self, found: &RuleMatch) {
        self.true_form = self.true_form.or(Some(self.span(found)));
    }

    /// Something that the grammar promises.
    pub fn required<T>(&self, part: Option<T>) -> Checked<T> {
        part.ok_or_else(|| SpanDiagnostic::incomplete(self.line.span))
    }

    fn part<'m>(&self, found: &'m RuleMatch, rule: Rule) -> Checked<&'m RuleMatch> {
        found
            .find(rule)
            .ok_or_else(|| SpanDiagnostic::incomplete(self.span(found)))
    }

    fn text(&self, found: &RuleMatch) -> &'a str {
        &self.line.text[self.normalized.in_line(&found.range)]
    }

    /// A match may have taken the blanks after it.
    fn span(&self, found: &RuleMatch) -> Span {
        let start = self.normalized.in_line(&found.range).start;
        self.line
            .span
            .part(start..start + self.text(found).trim_ascii_end().len())
    }

    fn error(&self, found: &RuleMatch, message: impl Into<String>) -> SpanDiagnostic {
        SpanDiagnostic::new(self.span(found), message)
    }

    /// The text of some parts in upper case, with one blank between words.
    fn words<'m>(&self, parts: impl IntoIterator<Item = &'m RuleMatch>) -> String {
        let mut words = String::new();
        for word in parts
            .into_iter()
            .flat_map(|part| self.text(part).split_whitespace())
        {
            if !words.is_empty() {
                words.push(' ');
            }
            words.push_str(word);
        }
        words.make_ascii_uppercase();
        words
    }

    /// One of the words that a rule lists.
    fn listed_word<T: std::str::FromStr>(&self, word: &RuleMatch) -> Checked<T> {
        self.required(self.words([word]).parse().ok())
    }

    fn integer(&self, digits: &RuleMatch) -> Checked<u32> {
        let too_large = |_| self.error(digits, "this number is too large");
        self.text(digits).parse().map_err(too_large)
    }

    fn as_name(&self, word: &RuleMatch) -> Name<'a> {
        Name::new(self.text(word), self.span(word))
    }

    fn name(&self, found: &RuleMatch) -> Checked<Name<'a>> {
        Ok(self.as_name(self.part(found, Rule::name)?))
    }

    /// Builds the first part of a rule, if there is one.
    fn optional<T>(
        &mut self,
        found: &RuleMatch,
        rule: Rule,
        build: impl FnOnce(&mut Self, &RuleMatch) -> Checked<T>,
    ) -> Checked<Option<T>> {
        found.find(rule).map(|part| build(self, part)).transpose()
    }

    /// Builds each part of a rule.
    fn each<T>(
        &mut self,
        found: &RuleMatch,
        rule: Rule,
        build: impl Fn(&mut Self, &RuleMatch) -> Checked<T>,
    ) -> Checked<Vec<T>> {
        // Unused capacity would double a long listing's trees, and fresh memory is slow.
        let mut built = Vec::with_capacity(found.all(rule).count());
        for part in found.all(rule) {
            built.push(build(self, part)?);
        }
        Ok(built)
    }
}
