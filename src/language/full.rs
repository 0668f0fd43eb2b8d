//! Full BASIC at the prompt.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::tokens::{LineToken, after_number, before_list, plain_tokens};
use super::{BASIC_PROMPT_SUMMARY, Language, NumberedLines, in_upper_case, tidy_lines};
use crate::basic::full::{self, FullVariety};
use crate::listing::{
    Diagnostic, Encoding, LanguageName, Notation, SavedFile, Sources, basic_lines, merge,
};

pub struct FullBasicLanguage(pub FullVariety);

impl Language for FullBasicLanguage {
    fn name(&self) -> LanguageName {
        match self.0 {
            FullVariety::Decimal => LanguageName::FullBasic,
            FullVariety::True => LanguageName::TrueBasic,
        }
    }

    fn tokens(&self, line: &str) -> Vec<LineToken> {
        plain_tokens(line, after_number(line), &["!", "REM"])
    }

    fn keywords(&self) -> &'static BTreeSet<String> {
        static WORDS: LazyLock<BTreeSet<String>> =
            LazyLock::new(|| in_upper_case(full::keywords::all()));
        &WORDS
    }

    /// True BASIC's page has only what is its own.
    fn manual(&self, topic: &str) -> &'static str {
        const FULL: &str = include_str!("../../docs/full-basic.md");
        const TRUE: &str = include_str!("../../docs/true-basic.md");
        let form = format!("`{}", topic.to_uppercase());
        if TRUE.contains(&form) && !FULL.contains(&form) {
            TRUE
        } else {
            FULL
        }
    }

    fn prompt_summary(&self) -> &'static str {
        BASIC_PROMPT_SUMMARY
    }

    fn empty_listing(&self) -> Option<&'static str> {
        Some("")
    }

    fn numbered_lines(&self) -> Option<&dyn NumberedLines> {
        Some(self)
    }

    fn tidy(&self, files: &[SavedFile], encoding: Option<Encoding>) -> String {
        let source = |file| Sources::default().add(file, encoding, Notation::FullBasic);
        let sources: Vec<_> = files.iter().map(source).collect();
        let lines = merge(sources.iter().map(|source| basic_lines(source)));
        tidy_lines(lines.iter().map(|line| line.text))
    }
}

impl NumberedLines for FullBasicLanguage {
    fn last_number(&self) -> u32 {
        999_999_999
    }

    fn change_of_depth(&self, words: &[&str]) -> isize {
        match words {
            [_, "=", ..] => 0,
            ["IF", .., "THEN"] | ["FOR" | "DO" | "SELECT" | "WHEN" | "EXTERNAL", ..] => 1,
            ["DEF" | "FUNCTION", ..] if words.contains(&"=") => 0,
            [
                "DEF" | "SUB" | "FUNCTION" | "PICTURE" | "HANDLER" | "MODULE",
                _,
                ..,
            ] => 1,
            ["NEXT" | "LOOP" | "ENDIF", ..] | ["END", _, ..] => -1,
            _ => 0,
        }
    }

    fn is_line_target(&self, before: &[&str], _: u32) -> bool {
        matches!(before, [.., "THEN" | "ELSE" | "RESTORE" | "USING"])
            || matches!(
                before_list(before),
                [.., "GOTO" | "GOSUB"] | [.., "GO", "TO" | "SUB"]
            )
    }

    fn merge(
        &self,
        program: &str,
        files: &[SavedFile],
        encoding: Option<Encoding>,
    ) -> Result<Vec<String>, Diagnostic> {
        let mut sources = Sources::default();
        let mut all = vec![sources.add_text("program", program, Notation::FullBasic)];
        all.extend(
            files
                .iter()
                .map(|file| sources.add(file, encoding, Notation::FullBasic)),
        );
        all.retain(|source| !source.text().trim().is_empty());
        let texts = match &all[..] {
            [only] => vec![only.text().trim_end()],
            _ => (merge(all.iter().map(|source| basic_lines(source))).iter())
                .map(|line| line.text)
                .collect(),
        };
        Ok(texts
            .into_iter()
            .flat_map(str::lines)
            .map(str::to_owned)
            .collect())
    }

    fn continuation(&self) -> Option<&'static str> {
        Some("&")
    }
}
