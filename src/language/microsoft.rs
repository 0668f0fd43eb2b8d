//! Microsoft's BASICs at the prompt.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::tokens::{LineToken, TokenKind, after_number, before_list};
use super::{BASIC_PROMPT_SUMMARY, Language, NumberedLines, in_upper_case, tidy_lines};
use crate::basic::gw::{self, Token, Variety};
use crate::listing::{
    Diagnostic, Encoding, LanguageName, Notation, SavedFile, Sources, basic_lines, merge,
};

pub struct MicrosoftBasic(pub Variety);

impl Language for MicrosoftBasic {
    fn name(&self) -> LanguageName {
        self.0.name()
    }

    fn tokens(&self, line: &str) -> Vec<LineToken> {
        let start = after_number(line);
        let convert = |(token, range): (Token, std::ops::Range<usize>)| {
            let range = start + range.start..start + range.end;
            match token {
                Token::Word(word) if !word.is_sign() => LineToken {
                    kind: TokenKind::Reserved,
                    spelling: word.spelling().to_owned(),
                    range,
                },
                Token::Word(_) | Token::Sign(_) => LineToken::new(TokenKind::Sign, line, range),
                Token::Name => LineToken::new(TokenKind::Word, line, range),
                Token::Number => LineToken::new(TokenKind::Number, line, range),
                Token::Text | Token::Data => LineToken::new(TokenKind::Text, line, range),
                Token::Remark => LineToken::new(TokenKind::Comment, line, range.start..line.len()),
            }
        };
        let tokens = gw::StoredProgram::new(self.0, None).tokens(&line[start..]);
        tokens.into_iter().map(convert).collect()
    }

    fn keywords(&self) -> &'static BTreeSet<String> {
        static WORDS: LazyLock<BTreeSet<String>> =
            LazyLock::new(|| in_upper_case(gw::Keyword::spellings()));
        &WORDS
    }

    fn manual(&self, _: &str) -> &'static str {
        include_str!("../../docs/gw-basic.md")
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

    fn tidy(&self, files: &[SavedFile], encoding: Option<Encoding>) -> String {
        let source = |file: &SavedFile| match file.excerpt {
            Some(_) => Sources::default().add(file, encoding, Notation::GwBasic),
            None => Sources::default().add_text("", &text_of(file, encoding), Notation::GwBasic),
        };
        let sources: Vec<_> = files.iter().map(source).collect();
        let lines = merge(sources.iter().map(|source| basic_lines(source)));
        tidy_lines(lines.iter().map(|line| line.text))
    }
}

fn text_of(file: &SavedFile, encoding: Option<Encoding>) -> String {
    if gw::StoredProgram::is_binary(file) {
        let mut listing = gw::StoredProgram::new(Variety::Gw, encoding);
        listing.merge(file);
        let lines = listing.list(0..=u16::MAX);
        return lines.map(|line| listing.decode(&line) + "\n").collect();
    }
    let encoding = encoding.unwrap_or_else(|| Encoding::detect_from_pc(&file.bytes));
    encoding.decode(&file.bytes).into_owned()
}

impl NumberedLines for MicrosoftBasic {
    fn last_number(&self) -> u32 {
        65529
    }

    fn change_of_depth(&self, words: &[&str]) -> isize {
        let statements = words.split(|&word| matches!(word, ":" | "THEN" | "ELSE"));
        let change = |statement: &[&str]| match statement {
            ["FOR" | "WHILE", ..] => 1,
            ["NEXT", names @ ..] => -(names.split(|&word| word == ",").count() as isize),
            ["WEND", ..] => -1,
            _ => 0,
        };
        statements.map(change).sum()
    }

    fn is_line_target(&self, before: &[&str], number: u32) -> bool {
        match before {
            [.., "ERROR", "GOTO"] | [.., "RESUME"] if number == 0 => false,
            [
                ..,
                "THEN" | "ELSE" | "RETURN" | "RESUME" | "RESTORE" | "RUN" | "EDIT",
            ]
            | [.., "ERL", "=" | "<" | ">"]
            | [.., "ERL", "<" | ">" | "=", "<" | ">" | "="] => true,
            _ => matches!(
                before_list(before),
                [.., "GOTO" | "GOSUB" | "LIST" | "LLIST" | "DELETE"]
            ),
        }
    }

    /// A file is refused rather than taken in part, because SAVE would then lose the rest.
    fn merge(
        &self,
        program: &str,
        files: &[SavedFile],
        encoding: Option<Encoding>,
    ) -> Result<Vec<String>, Diagnostic> {
        let mut listing = gw::StoredProgram::new(self.0, encoding);
        let mut refused = listing.type_in("program", program);
        refused.extend(files.iter().flat_map(|file| listing.merge(file)));
        if let Some(first) = refused.first() {
            let message = "in this dialect each line starts with a number up to 65529";
            return Err(Diagnostic::error(message).at(listing.sources.place(first.span)));
        }
        let text = |span| listing.sources.text(span).to_owned();
        Ok(listing.lines().map(|line| text(line.span)).collect())
    }

    /// With keywords and names in upper case, unless the code page might lack one of its characters.
    fn as_listed(&self, typed: &str) -> Option<String> {
        let mut listing = gw::StoredProgram::new(self.0, None);
        listing.type_in("line", Some(typed).filter(|typed| typed.is_ascii())?);
        String::from_utf8(listing.list(0..=u16::MAX).next()?).ok()
    }

    fn separator(&self) -> Option<&'static str> {
        Some(":")
    }
}
