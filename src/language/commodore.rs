//! Commodore BASIC V2 at the prompt, which keeps its lines in capitals.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::LazyLock;

use super::microsoft::MicrosoftBasic;
use super::tokens::{LineToken, TokenKind, after_number, before_list};
use super::{
    BASIC_PROMPT_SUMMARY, Language, NumberedLines, in_upper_case, tidy_in_a_row, tidy_lines,
};
use crate::basic::commodore::{
    CbmKeyword, CbmLexeme, CommodoreListing, LAST_LINE, ListedLine, lexemes_of_text, spell,
    tokenise_text,
};
use crate::basic::gw::Variety;
use crate::listing::{Diagnostic, Encoding, LanguageName, Notation, SavedFile, split_number};

pub struct CommodoreBasicLanguage;

/// Without the bracket of `TAB(`. An operator has none.
fn word(keyword: CbmKeyword) -> Option<&'static str> {
    Some(keyword.spelling().trim_end_matches('(')).filter(|word| word.len() > 1)
}

impl Language for CommodoreBasicLanguage {
    fn name(&self) -> LanguageName {
        LanguageName::CommodoreBasic
    }

    fn tokens(&self, line: &str) -> Vec<LineToken> {
        let convert = |(lexeme, range): (CbmLexeme, Range<usize>)| {
            let kind = match lexeme {
                CbmLexeme::Keyword(keyword) if let Some(word) = word(keyword) => {
                    return LineToken {
                        kind: TokenKind::Reserved,
                        spelling: word.to_owned(),
                        range,
                    };
                }
                CbmLexeme::Keyword(_) | CbmLexeme::Sign(_) => TokenKind::Sign,
                CbmLexeme::Name => TokenKind::Word,
                CbmLexeme::Number => TokenKind::Number,
                CbmLexeme::Text | CbmLexeme::Data => TokenKind::Text,
                CbmLexeme::Remark => TokenKind::Comment,
            };
            LineToken::new(kind, line, range)
        };
        let lexemes = lexemes_of_text(line, after_number(line));
        lexemes.into_iter().map(convert).collect()
    }

    fn keywords(&self) -> &'static BTreeSet<String> {
        static WORDS: LazyLock<BTreeSet<String>> =
            LazyLock::new(|| in_upper_case(CbmKeyword::ALL.iter().copied().filter_map(word)));
        &WORDS
    }

    fn manual(&self, _: &str) -> &'static str {
        include_str!("../../docs/commodore-basic.md")
    }

    fn prompt_summary(&self) -> &'static str {
        BASIC_PROMPT_SUMMARY
    }

    fn empty_listing(&self) -> Option<&'static str> {
        Some("")
    }

    fn has_stored_program(&self) -> bool {
        true
    }

    fn numbered_lines(&self) -> Option<&dyn NumberedLines> {
        Some(self)
    }

    /// One file keeps its spelling. Several get the same one, since a listing has but one case.
    fn tidy(&self, files: &[SavedFile], encoding: Option<Encoding>) -> String {
        let Ok(listing) = CommodoreListing::read(files, encoding) else {
            return tidy_in_a_row(files, encoding, Notation::GwBasic);
        };
        let text = |line: &ListedLine| match files {
            [_] => listing.sources.text(line.span).to_owned(),
            _ => in_capitals(&listing, line),
        };
        let lines: Vec<String> = listing.lines().iter().map(text).collect();
        tidy_lines(lines.iter().map(String::as_str))
    }
}

/// The line as it was written, if that means the same among lines in capitals.
fn in_capitals(listing: &CommodoreListing, line: &ListedLine) -> String {
    let text = listing.sources.text(line.span);
    let statements = split_number(text).1;
    let is_same = tokenise_text(statements).is_ok_and(|tokens| tokens == line.tokens);
    if is_same && !statements.trim_start().starts_with(char::is_lowercase) {
        text.to_owned()
    } else {
        format!("{} {}", line.number, spell(&line.tokens))
    }
}

impl NumberedLines for CommodoreBasicLanguage {
    fn last_number(&self) -> u32 {
        LAST_LINE.into()
    }

    fn change_of_depth(&self, words: &[&str]) -> isize {
        MicrosoftBasic(Variety::EightBit).change_of_depth(words)
    }

    fn is_line_target(&self, before: &[&str], _: u32) -> bool {
        matches!(before, [.., "THEN" | "RUN"])
            || matches!(
                before_list(before),
                [.., "GOTO" | "GOSUB" | "LIST"] | [.., "GO", "TO"]
            )
    }

    fn merge(
        &self,
        program: &str,
        files: &[SavedFile],
        encoding: Option<Encoding>,
    ) -> Result<Vec<String>, Diagnostic> {
        let own = encoding.and_then(|encoding| encoding.encode(program).ok());
        let own = SavedFile::new("program", own.unwrap_or_else(|| program.into()));
        let listing = CommodoreListing::read(&[&[own], files].concat(), encoding)
            .map_err(|mut errors| errors.swap_remove(0))?;
        let lines = listing.lines().iter();
        Ok(lines.map(|line| in_capitals(&listing, line)).collect())
    }

    fn as_listed(&self, typed: &str) -> Option<String> {
        let (number, statements) = split_number(typed);
        let tokens = tokenise_text(statements).ok()?;
        Some(format!(
            "{} {}",
            number.parse::<u16>().ok()?,
            spell(&tokens)
        ))
    }

    fn separator(&self) -> Option<&'static str> {
        Some(":")
    }
}
