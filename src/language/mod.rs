//! What the prompt and `tidy` need to know of each language; and pages, which may hold any.

mod acme;
mod commodore;
mod full;
mod manual;
mod microsoft;
mod pages;
mod panel;
mod tokens;

use std::collections::BTreeSet;

pub use self::manual::Manual;
pub use self::pages::{Opener, Refusal, Selection, summarise, typed_lines};
pub use self::tokens::{LineToken, TokenKind};
use crate::basic::full::FullVariety;
use crate::basic::gw::Variety;
use crate::listing::{Diagnostic, Encoding, LanguageName, Notation, SavedFile, Sources};

pub trait Language {
    fn name(&self) -> LanguageName;

    /// Of a line that may be unfinished or wrong, after its line number.
    fn tokens(&self, line: &str) -> Vec<LineToken>;

    /// In upper case.
    fn keywords(&self) -> &'static BTreeSet<String>;

    fn has_case_sensitive_names(&self) -> bool {
        false
    }

    /// The page of the docs that covers a topic.
    fn manual(&self, topic: &str) -> &'static str;

    /// What HELP shows below the page's rows.
    fn help_details(&self, _topic: &str) -> String {
        String::new()
    }

    /// What becomes of a line at the prompt, in a sentence.
    fn prompt_summary(&self) -> &'static str;

    /// What a machine is made from when there is no listing, if it needs anything.
    fn empty_listing(&self) -> Option<&'static str>;

    /// A debugger's command that shows the result of a line that has been run at once.
    fn result_command(&self) -> Option<&'static str> {
        None
    }

    /// The files as one text: clean UTF-8, a line for each line.
    fn tidy(&self, files: &[SavedFile], encoding: Option<Encoding>) -> String;

    /// Whether the machine holds the program's lines. It can then list them and start at any, and
    /// an edit clears its variables.
    fn has_stored_program(&self) -> bool {
        false
    }

    /// For a language whose program is edited at the prompt.
    fn numbered_lines(&self) -> Option<&dyn NumberedLines> {
        None
    }
}

/// The part of a BASIC that editing by line numbers needs.
pub trait NumberedLines: Language {
    fn last_number(&self) -> u32;

    /// How many blocks a line opens, less those that it closes.
    fn change_of_depth(&self, words: &[&str]) -> isize;

    /// Whether a number after these words names a line.
    fn is_line_target(&self, before: &[&str], number: u32) -> bool;

    /// The lines of a program, with files typed in after it.
    fn merge(
        &self,
        program: &str,
        files: &[SavedFile],
        encoding: Option<Encoding>,
    ) -> Result<Vec<String>, Diagnostic>;

    /// As LIST would show a typed line, if not as it is.
    fn as_listed(&self, _typed: &str) -> Option<String> {
        None
    }

    /// What parts the statements of one line, if it can have several.
    fn separator(&self) -> Option<&'static str> {
        None
    }

    /// What ends a line that the next one continues.
    fn continuation(&self) -> Option<&'static str> {
        None
    }
}

/// The one that the prompt starts in.
pub const DEFAULT: LanguageName = LanguageName::FullBasic;

pub fn named(name: LanguageName) -> &'static dyn Language {
    match name {
        LanguageName::FullBasic => &full::FullBasicLanguage(FullVariety::Decimal),
        LanguageName::TrueBasic => &full::FullBasicLanguage(FullVariety::True),
        LanguageName::GwBasic => &microsoft::MicrosoftBasic(Variety::Gw),
        LanguageName::TandyBasic => &microsoft::MicrosoftBasic(Variety::Tandy),
        LanguageName::MsBasic => &microsoft::MicrosoftBasic(Variety::EightBit),
        LanguageName::CommodoreBasic => &commodore::CommodoreBasicLanguage,
        LanguageName::Acme => &acme::Acme,
        LanguageName::Panel => &panel::PanelLanguage,
    }
}

const BASIC_PROMPT_SUMMARY: &str = "A numbered line edits the program; any other runs at once.";

fn in_upper_case(words: impl IntoIterator<Item = &'static str>) -> BTreeSet<String> {
    words.into_iter().map(str::to_ascii_uppercase).collect()
}

fn tidy_lines<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    lines.flat_map(|line| [line.trim_end(), "\n"]).collect()
}

fn tidy_in_a_row(files: &[SavedFile], encoding: Option<Encoding>, notation: Notation) -> String {
    let text = |file| {
        tidy_lines(
            Sources::default()
                .add(file, encoding, notation)
                .text()
                .lines(),
        )
    };
    files.iter().map(text).collect()
}
