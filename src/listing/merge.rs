//! Several BASIC files, typed in one after another.

use std::collections::BTreeMap;

use super::{Source, Span};

/// A line of BASIC, with any lines that continue it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BasicLine<'a> {
    pub span: Span,
    pub text: &'a str,
}

impl BasicLine<'_> {
    pub fn number(&self) -> Option<u32> {
        number_of(self.text)
    }
}

/// The digits that a line starts with, and the rest of it.
pub fn split_number(line: &str) -> (&str, &str) {
    let line = line.trim_start();
    line.split_at(line.bytes().take_while(u8::is_ascii_digit).count())
}

pub fn number_of(line: &str) -> Option<u32> {
    split_number(line).0.parse().ok()
}

/// The lines of a file that are not blank. One that starts with `&` continues the line before it.
pub fn basic_lines(source: &Source) -> Vec<BasicLine<'_>> {
    let mut ranges: Vec<std::ops::Range<usize>> = Vec::new();
    let mut start = 0;
    for line in source.text().split('\n') {
        let end = start + line.len();
        match (line.trim_start().chars().next(), ranges.last_mut()) {
            (None, _) => {}
            (Some('&'), Some(last)) => last.end = end,
            _ => ranges.push(start..end),
        }
        start = end + 1;
    }
    let line = |range: std::ops::Range<usize>| BasicLine {
        span: source.span(range.clone()),
        text: &source.text()[range],
    };
    ranges.into_iter().map(line).collect()
}

/// A later line replaces the earlier line of the same number. Unnumbered lines stay after the
/// numbered line that they follow. A file whose numbers do not rise is added at the end as it is.
pub fn merge<'a>(files: impl IntoIterator<Item = Vec<BasicLine<'a>>>) -> Vec<BasicLine<'a>> {
    let mut numbered: BTreeMap<u32, Group> = BTreeMap::new();
    let (mut before, mut after) = (Vec::new(), Vec::new());
    for lines in files {
        let numbers: Vec<u32> = lines.iter().filter_map(BasicLine::number).collect();
        let Some(&first) = numbers
            .first()
            .filter(|_| numbers.is_sorted_by(|a, b| a < b))
        else {
            if numbered.is_empty() {
                &mut before
            } else {
                &mut after
            }
            .extend(lines);
            continue;
        };
        let mut runs = lines.chunk_by(|_, next| next.number().is_none());
        for run in &mut runs {
            match run[0].number() {
                None => numbered.entry(first).or_default().leading = run.to_vec(),
                Some(number) => numbered.entry(number).or_default().replace(run),
            }
        }
    }
    let merged = numbered
        .into_values()
        .flat_map(|group| [group.leading, group.lines])
        .flatten();
    before.into_iter().chain(merged).chain(after).collect()
}

/// A numbered line with the unnumbered ones around it.
#[derive(Default)]
struct Group<'a> {
    leading: Vec<BasicLine<'a>>,
    lines: Vec<BasicLine<'a>>,
}

impl<'a> Group<'a> {
    fn replace(&mut self, run: &[BasicLine<'a>]) {
        match (self.lines.first_mut(), run) {
            (Some(old), [only]) => *old = *only,
            _ => self.lines = run.to_vec(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::listing::{Notation, Sources};

    fn check(files: &[&str], expected: &str) {
        let mut sources = Sources::default();
        let files: Vec<_> = files
            .iter()
            .map(|text| sources.add_text("a", text, Notation::FullBasic))
            .collect();
        let merged = merge(files.iter().map(|file| basic_lines(file)));
        assert_eq!(
            merged
                .iter()
                .map(|line| line.text)
                .collect::<Vec<_>>()
                .join("|"),
            expected
        );
    }

    #[test]
    fn later_lines_replace_and_interleave() {
        check(&["10 a\n30 c", "20 b\n　......\n30 d"], "10 a|20 b|30 d");
    }

    #[test]
    fn unnumbered_lines_keep_their_neighbours() {
        check(
            &["!top\n10 a\nx\n30 c", "10 A\n20 b\ny"],
            "!top|10 A|x|20 b|y|30 c",
        );
    }

    #[test]
    fn files_without_rising_numbers_are_left_in_order() {
        check(&["20 a\n10 b"], "20 a|10 b");
        check(&["10 a", "sub\nend sub"], "10 a|sub|end sub");
    }

    #[test]
    fn continuation_lines_join() {
        check(&["10 a &\n & b\n20 c"], "10 a &\n & b|20 c");
    }
}
