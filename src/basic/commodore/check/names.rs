//! Names that are not what they seem: those that hold a keyword, and those that are one variable.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::OutlinedLine;
use super::syntax::{NameKind, NameUse};
use crate::basic::commodore::listing::{LinePart, parts};
use crate::basic::commodore::{CbmKeyword, ListedLine, spell};
use crate::listing::{Diagnostic, Sources, never_set, slip_for};

/// Letters, digits and keywords with no blank or sign between them.
struct Word<'a> {
    tokens: &'a [u8],
    start: usize,
}

impl Word<'_> {
    fn range(&self) -> Range<usize> {
        self.start..self.start + self.tokens.len()
    }

    /// One that stands beside a name, or within one.
    fn hidden_keyword(&self) -> Option<CbmKeyword> {
        let mut keywords = self
            .tokens
            .iter()
            .filter_map(|&byte| CbmKeyword::from_repr(byte));
        let keyword = keywords.next()?;
        let has_name = self.tokens.iter().any(u8::is_ascii_alphabetic);
        (has_name && !self.tokens[0].is_ascii_digit()).then_some(keyword)
    }

    fn explain(&self, keyword: CbmKeyword) -> String {
        let pieces = self.tokens.chunk_by(|a, b| a.is_ascii() && b.is_ascii());
        let read = Vec::from_iter(pieces.map(spell)).join(" ");
        let (word, keyword) = (spell(self.tokens), keyword.spelling());
        format!("`{word}` holds the keyword {keyword}, so it is read as `{read}`")
    }

    /// Without a statement's keyword that has been run together with it, as in `IFSCORE`.
    fn without_statement(self) -> Self {
        match self.tokens {
            [first, rest @ ..]
                if CbmKeyword::from_repr(*first).is_some_and(CbmKeyword::starts_statement)
                    && !rest.is_ascii() =>
            {
                Self {
                    tokens: rest,
                    start: self.start + 1,
                }
            }
            _ => self,
        }
    }
}

fn words(tokens: &[u8]) -> Vec<Word<'_>> {
    let is_letters = |keyword: CbmKeyword| {
        !matches!(
            keyword,
            CbmKeyword::Then | CbmKeyword::Goto | CbmKeyword::Gosub
        ) && keyword.spelling().bytes().all(|c| c.is_ascii_alphabetic())
    };
    let is_in_word = |(byte, part): (u8, LinePart)| {
        part == LinePart::Code
            && (byte.is_ascii_alphanumeric() || CbmKeyword::from_repr(byte).is_some_and(is_letters))
    };
    let marks: Vec<bool> = parts(tokens).map(is_in_word).collect();
    let (mut words, mut start) = (Vec::new(), 0);
    for run in marks.chunk_by(|a, b| a == b) {
        if run[0] {
            let tokens = &tokens[start..start + run.len()];
            words.push(Word { tokens, start });
        }
        start += run.len();
    }
    words
}

/// A hint for a syntax error at `offset`, if a word there may be meant as one name.
pub fn keyword_in_name(tokens: &[u8], offset: usize) -> Option<String> {
    let before = &tokens[..offset.min(tokens.len())];
    let reach = before.trim_ascii_end().len()..=offset;
    let is_near = |word: &Word| word.start <= offset && word.range().end >= *reach.start();
    let near = words(tokens).into_iter().filter(is_near);
    near.map(Word::without_statement)
        .find_map(|word| Some(word.explain(word.hidden_keyword()?)))
}

/// Words that hold a keyword and yet cause no error. Each gets one warning.
pub fn silent_keywords(lines: &[OutlinedLine], sources: &Sources) -> Vec<Diagnostic> {
    let names = lines.iter().flat_map(|line| &line.outline.names);
    let assigned = names.filter(|name| name.is_assigned).map(NameUse::short);
    let assigned: FxHashSet<String> = assigned
        .chain(["TI", "TI$", "ST"].map(String::from))
        .collect();
    let (mut warnings, mut seen) = (Vec::new(), FxHashSet::default());
    for OutlinedLine { line, outline } in lines {
        let unset = outline
            .names
            .iter()
            .filter(|name| !assigned.contains(&name.short()));
        let unset: FxHashSet<usize> = unset.map(|name| name.tokens.start).collect();
        for word in words(&line.tokens).into_iter().map(Word::without_statement) {
            let follows_blank = line.tokens[..word.start].ends_with(b" ");
            let has_unset_name = word.range().any(|at| unset.contains(&at));
            let is_suspect = |&keyword: &CbmKeyword| match keyword {
                CbmKeyword::Or | CbmKeyword::And => {
                    word.tokens[0].is_ascii()
                        && word.tokens.last().is_some_and(u8::is_ascii_alphabetic)
                        && (has_unset_name || follows_blank)
                }
                CbmKeyword::Not => has_unset_name,
                _ => false,
            };
            if let Some(keyword) = word.hidden_keyword().filter(is_suspect)
                && seen.insert(word.tokens)
            {
                let place = sources.place(line.span_of(word.range()));
                warnings.push(Diagnostic::warning(word.explain(keyword)).at(place));
            }
        }
        if let Some(remark) = assignment_as_remark(&line.tokens) {
            let warning = Diagnostic::warning("this name starts with REM, so the rest is a remark");
            warnings.push(warning.at(sources.place(line.span_of(remark))));
        }
    }
    warnings
}

/// Old programs count on a first value of zero, so only a likely slip is reported.
pub fn unset_variables(lines: &[OutlinedLine], sources: &Sources) -> Vec<Diagnostic> {
    let uses = || {
        lines
            .iter()
            .flat_map(|it| it.outline.names.iter().map(move |name| (it.line, name)))
    };
    let assigned = || uses().map(|(_, name)| name).filter(|name| name.is_assigned);
    let spellings: FxHashSet<&str> = assigned().map(|name| &*name.spelling).collect();
    let mut known: FxHashSet<String> = assigned().map(NameUse::short).collect();
    let unset =
        uses().filter(|(_, name)| name.kind == NameKind::Simple && known.insert(name.short()));
    let warning = |(line, name): (&ListedLine, &NameUse)| {
        let hint = slip_for(&name.spelling, &spellings)?;
        let place = sources.place(line.span_of(name.tokens.clone()));
        Some(
            Diagnostic::warning(never_set(&name.spelling))
                .at(place)
                .hint(hint),
        )
    };
    unset.filter_map(warning).collect()
}

/// As in `REMAINDER=5`.
fn assignment_as_remark(tokens: &[u8]) -> Option<Range<usize>> {
    let start = parts(tokens).position(|(_, part)| part == LinePart::Remark)?;
    let letters = tokens[start..]
        .iter()
        .take_while(|c| c.is_ascii_alphabetic());
    let end = start + letters.count();
    (end > start && tokens[end..].trim_ascii_start().starts_with(b"=")).then_some(start - 1..end)
}

pub fn aliases(lines: &[OutlinedLine], sources: &Sources) -> Vec<Diagnostic> {
    let (mut warnings, mut seen) = (Vec::new(), FxHashSet::default());
    let mut firsts = FxHashMap::default();
    for OutlinedLine { line, outline } in lines {
        for name in &outline.names {
            if !seen.insert((&name.spelling, name.kind)) {
                continue;
            }
            let (span, short) = (line.span_of(name.tokens.clone()), name.short());
            let warning = |message: String| {
                let hint = "only the first two characters of a name count".to_owned();
                Diagnostic::warning(message)
                    .at(sources.place(span))
                    .hint(hint)
            };
            let spelling = &name.spelling;
            if name.kind == NameKind::Simple && matches!(&*short, "TI" | "TI$" | "ST") {
                if !matches!(
                    &**spelling,
                    "TI" | "TI$" | "ST" | "TIME" | "TIME$" | "STATUS"
                ) {
                    warnings.push(warning(format!("`{spelling}` is the system's `{short}`")));
                }
                continue;
            }
            let (first, first_span) = *firsts.entry((short, name.kind)).or_insert((spelling, span));
            if first != spelling {
                let things = match name.kind {
                    NameKind::Simple => "variable",
                    NameKind::Array => "array",
                    NameKind::Function => "function",
                };
                let message = format!("`{spelling}` and `{first}` are one {things}");
                let note = format!("`{first}` is first used here");
                warnings.push(warning(message).note_at(sources.place(first_span), note));
            }
        }
    }
    warnings
}
