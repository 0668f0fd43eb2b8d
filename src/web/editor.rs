//! What the editor asks about its text.

use std::collections::BTreeSet;

use serde::Serialize;

use super::message::Message;
use super::project::{Listings, Project};
use crate::language::{self, LineToken, Manual, TokenKind};
use crate::listing::LanguageName;
use crate::machine;
use crate::session::Stop;

#[derive(Serialize)]
pub struct Checked {
    language: String,
    messages: Vec<Message>,
}

pub fn check(project: &Project) -> Checked {
    let listings = Listings::read(
        project.listing_names(),
        &project.folder(),
        &project.choices(),
    );
    let language = listings.as_ref().map_or(language::DEFAULT, language_of);
    let warnings = listings.and_then(|listings| listings.opener().check().map_err(Stop::from));
    let diagnostics = warnings.unwrap_or_else(|stop| stop.diagnostics().to_vec());
    Checked {
        language: language.to_string(),
        messages: diagnostics.iter().map(Message::from).collect(),
    }
}

pub fn language_of(listings: &Listings) -> LanguageName {
    match listings.opener().listings() {
        Ok((found, _)) => machine::language(&found, &listings.settings),
        Err(_) => machine::language(&listings.files, &listings.settings),
    }
}

/// A token's kind, and where it starts and ends in UTF-16.
type Coloured = (&'static str, usize, usize);

pub fn colour(language: LanguageName, lines: &[String]) -> Vec<Vec<Coloured>> {
    let language = language::named(language);
    let coloured = |line: &str, token: LineToken| {
        let kind = match token.kind {
            TokenKind::Word if language.keywords().contains(&token.spelling) => "keyword",
            TokenKind::Reserved => "keyword",
            TokenKind::Number => "number",
            TokenKind::Text => "string",
            TokenKind::Comment => "comment",
            TokenKind::Word | TokenKind::Sign => return None,
        };
        let offset = |byte| Some(line.get(..byte)?.encode_utf16().count());
        Some((kind, offset(token.range.start)?, offset(token.range.end)?))
    };
    let tokens = |line: &String| {
        let tokens = language.tokens(line).into_iter();
        tokens.filter_map(|token| coloured(line, token)).collect()
    };
    lines.iter().map(tokens).collect()
}

/// It is empty for a word that has none.
pub fn help(language: LanguageName, word: &str) -> String {
    let language = language::named(language);
    match Manual(language.manual(word)).entries(word) {
        entries if entries.is_empty() => entries,
        entries => entries + &language.help_details(word),
    }
}

#[derive(Serialize)]
pub struct Words {
    keywords: &'static BTreeSet<String>,
    names: BTreeSet<String>,
}

/// What can complete a word.
pub fn words(language: LanguageName, text: &str) -> Words {
    let language = language::named(language);
    let keywords = language.keywords();
    let names = text.lines().flat_map(|line| {
        let tokens = language.tokens(line).into_iter();
        tokens
            .filter(|token| token.kind == TokenKind::Word && !keywords.contains(&token.spelling))
            .filter_map(|token| Some(line.get(token.range)?.to_owned()))
    });
    Words {
        keywords,
        names: names.collect(),
    }
}
