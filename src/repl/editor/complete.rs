//! What Tab offers.

use std::collections::BTreeSet;
use std::fs;

use rustyline::Context;
use rustyline::completion::{Completer, Pair};

use super::Vocabulary;
use crate::language::TokenKind;
use crate::listing::printable;
use crate::repl::command::PromptCommand;
use crate::session::debugger::COMMANDS;

impl Completer for Vocabulary {
    type Candidate = Pair;

    fn complete(
        &self,
        text: &str,
        at: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let line = text[..at].rsplit('\n').next().unwrap_or_default();
        let (begun, offers) = self.offers(line);
        let pair = |offer: String| Pair {
            display: offer.trim_end_matches('"').to_owned(),
            replacement: offer,
        };
        Ok((at - begun.len(), offers.into_iter().map(pair).collect()))
    }
}

impl Vocabulary {
    /// The end of `line` that can be completed, and what it may become.
    fn offers<'a>(&self, line: &'a str) -> (&'a str, BTreeSet<String>) {
        let after = |mark: fn(char) -> bool| line.rsplit(mark).next().unwrap_or_default();
        if line.matches('"').count() % 2 == 1 {
            return files(after(|c| c == '"'), "\"");
        }
        let command = PromptCommand::parse(line, self.language).map(|(command, _)| command);
        if command.is_some_and(PromptCommand::takes_a_file) && line.trim_start().contains(' ') {
            return files(after(|c| c == ' '), "");
        }
        let begun = after(|c| !c.is_alphanumeric() && !"_$".contains(c));
        let before = line[..line.len() - begun.len()].trim();
        let upper = begun.to_uppercase();
        let fits = |word: &&str| !line.trim().is_empty() && word.to_uppercase().starts_with(&upper);
        if before == ":" && !line.contains(' ') {
            let names = COMMANDS.iter().map(|command| &command.name[1..]);
            return (begun, names.filter(fits).map(str::to_owned).collect());
        }
        let commands = PromptCommand::names(self.language)
            .filter(|_| before.is_empty() || command == Some(PromptCommand::Help));
        let as_typed = |word: &str| {
            if begun.contains(char::is_lowercase) {
                word.to_lowercase()
            } else {
                word.to_owned()
            }
        };
        let keywords = self.language.keywords().iter().map(String::as_str);
        let mut offers: BTreeSet<_> = keywords.filter(fits).map(as_typed).collect();
        offers.extend(commands.filter(|name| fits(name)).map(as_typed));
        for name in self.names().iter().map(String::as_str).filter(fits) {
            if !offers.iter().any(|offer| offer.eq_ignore_ascii_case(name)) {
                offers.insert(self.spelled(name, as_typed));
            }
        }
        (begun, offers)
    }

    fn names(&self) -> BTreeSet<String> {
        let tokens = (self.program.lines()).flat_map(|line| self.language.tokens(line));
        let words = tokens.filter(|token| token.kind == TokenKind::Word);
        let variables = self.variables.iter().map(|name| name.replace("()", ""));
        words.map(|word| word.spelling).chain(variables).collect()
    }

    fn spelled(&self, name: &str, as_typed: impl Fn(&str) -> String) -> String {
        match self.language.has_case_sensitive_names() {
            true => name.to_owned(),
            false => as_typed(&name.to_uppercase()),
        }
    }
}

/// The last part of a path, and the entries that begin so. `closer` follows a file's name.
fn files<'a>(path: &'a str, closer: &str) -> (&'a str, BTreeSet<String>) {
    let (folder, begun) = path.split_at(path.rfind('/').map_or(0, |at| at + 1));
    let entries = fs::read_dir(if folder.is_empty() { "." } else { folder });
    let offer = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let fits = name.to_lowercase().starts_with(&begun.to_lowercase());
        let is_hidden = begun.is_empty() && name.starts_with('.');
        let end = if entry.path().is_dir() { "/" } else { closer };
        (fits && !is_hidden).then(|| printable(&name) + end)
    };
    let entries = entries.into_iter().flatten().flatten();
    (begun, entries.filter_map(offer).collect())
}
