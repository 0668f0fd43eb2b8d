//! The panel language at the prompt and in the editor.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::tokens::{LineToken, TokenKind, plain_tokens};
use super::{Language, in_upper_case, tidy_in_a_row};
use crate::listing::{Encoding, LanguageName, Notation, SavedFile};

/// A word with a hyphen is two tokens.
const KEYWORDS: &str = "
    set reset reverse if panel end at size text rectangle dynamic lamp numeric display button
    register bit enable invisible font color colour background border align signed unsigned hex
    digits decimals field on start rise every press release";

pub struct PanelLanguage;

impl Language for PanelLanguage {
    fn name(&self) -> LanguageName {
        LanguageName::Panel
    }

    fn tokens(&self, line: &str) -> Vec<LineToken> {
        let mut tokens = plain_tokens(line, 0, &["#"]);
        // After these words, a `#` begins a colour.
        while let [.., word, last] = &tokens[..]
            && matches!(
                &*word.spelling,
                "COLOR" | "COLOUR" | "BACKGROUND" | "BORDER"
            )
            && last.kind == TokenKind::Comment
            && let colour = (last.range.start..last.range.start + "#rrggbb".len())
            && line.get(colour.clone()).is_some()
        {
            tokens.pop();
            tokens.push(LineToken::new(TokenKind::Number, line, colour.clone()));
            tokens.extend(plain_tokens(line, colour.end, &["#"]));
        }
        tokens
    }

    fn keywords(&self) -> &'static BTreeSet<String> {
        static WORDS: LazyLock<BTreeSet<String>> =
            LazyLock::new(|| in_upper_case(KEYWORDS.split_whitespace()));
        &WORDS
    }

    fn manual(&self, _: &str) -> &'static str {
        include_str!("../../docs/panel.md")
    }

    fn prompt_summary(&self) -> &'static str {
        "A line is a function, and runs at once."
    }

    fn empty_listing(&self) -> Option<&'static str> {
        Some("panel 480 272\n")
    }

    fn tidy(&self, files: &[SavedFile], encoding: Option<Encoding>) -> String {
        tidy_in_a_row(files, encoding, Notation::Script)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colour_is_no_comment() {
        use TokenKind::{Comment, Number, Word};
        let tokens = PanelLanguage.tokens("color #1c64d8 border #000000 # blue");
        let kinds = Vec::from_iter(tokens.iter().map(|token| token.kind));
        assert_eq!(kinds, [Word, Number, Word, Number, Comment]);
    }
}
