//! HELP, from the reference pages.

use super::command::PromptCommand;
use crate::language::Language;
use crate::listing::{Diagnostic, did_you_mean};
use crate::session::Stop;

static PROMPT: Manual = Manual(include_str!("../../docs/repl.md"));

/// A page of the docs, whose table rows each begin with forms in backquotes.
struct Manual(&'static str);

impl Manual {
    /// The forms and the meaning of each row with a form that starts with `topic`, or else holds
    /// it, or else of each row whose meaning does.
    fn about(&self, topic: &str) -> Vec<(&'static str, &'static str)> {
        let wanted: Vec<String> = words(topic).map(str::to_ascii_uppercase).collect();
        let is_wanted = |word: &str, wanted: &str| {
            word.eq_ignore_ascii_case(wanted)
                || word.trim_end_matches('$').eq_ignore_ascii_case(wanted)
        };
        let starts = |form: &str| {
            let pairs = words(form).zip(&wanted);
            form.starts_with(':') == topic.starts_with(':')
                && pairs
                    .filter(|(word, wanted)| is_wanted(word, wanted))
                    .count()
                    == wanted.len()
        };
        let holds = |form: &str| (wanted.iter()).all(|one| words(form).any(|word| word == one));
        let mentions =
            |text: &str| (wanted.iter()).all(|one| words(text).any(|word| is_wanted(word, one)));
        let rows = |fits: &dyn Fn(&str, &str) -> bool| -> Vec<_> {
            self.rows()
                .filter(|(forms, meaning)| !wanted.is_empty() && fits(forms, meaning))
                .map(|(forms, meaning)| (forms, meaning.trim_end_matches([' ', '|'])))
                .collect()
        };
        let searches = [
            rows(&|forms, _| forms_in(forms).any(starts)),
            rows(&|forms, _| forms_in(forms).any(holds)),
            rows(&|_, meaning| !topic.starts_with(':') && mentions(meaning)),
        ];
        searches
            .into_iter()
            .find(|rows| !rows.is_empty())
            .unwrap_or_default()
    }

    /// The cells of each row that describes a form.
    fn rows(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.0
            .lines()
            .filter(|line| line.starts_with("| `"))
            .filter_map(|line| line[2..].split_once(" | "))
    }

    /// The words that the forms write in capitals.
    fn keywords(&self) -> impl Iterator<Item = &'static str> {
        let forms = self.rows().flat_map(|(forms, _)| forms_in(forms));
        forms
            .flat_map(words)
            .filter(|word| word.starts_with(|c: char| c.is_ascii_uppercase()))
    }
}

fn forms_in(cell: &str) -> impl Iterator<Item = &str> {
    cell.split('`').skip(1).step_by(2)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !(c.is_ascii_alphanumeric() || c == '$'))
        .filter(|word| !word.is_empty())
}

pub fn help(topic: &str, language: &dyn Language) -> Result<String, Stop> {
    if topic.is_empty() {
        return Ok(overview(language));
    }
    let is_ours = topic.starts_with(':') || PromptCommand::parse(topic, language).is_some();
    let own = Manual(language.manual(topic));
    let manual = if is_ours { &PROMPT } else { &own };
    let entry = |(forms, meaning): (&str, &str)| {
        format!("{}\n    {meaning}\n", forms.replace("`, `", "\n")).replace('`', "")
    };
    let entries: String = manual.about(topic).into_iter().map(entry).collect();
    if entries.is_empty() {
        let hint = did_you_mean(topic, manual.keywords());
        let error = Diagnostic::error(format!("there is no help on {topic}"));
        return Err(Stop::failed(error.hint(hint)));
    }
    Ok(entries + &language.help_details(topic))
}

fn overview(language: &dyn Language) -> String {
    let lines = language.prompt_summary();
    let table = summary(PromptCommand::names(language));
    format!("{lines}\n\n{table}\n:help lists the debugger's commands.\n")
}

/// A line for each of these commands of the prompt or the debugger.
pub fn summary(names: impl Iterator<Item = &'static str>) -> String {
    let rows: Vec<_> = (names.filter_map(|name| PROMPT.about(name).first().copied())).collect();
    let width = rows.iter().map(|(forms, _)| forms.len()).max().unwrap_or(0);
    let line = |(forms, meaning)| format!("  {forms:width$}  {meaning}\n").replace('`', "");
    rows.into_iter().map(line).collect()
}

#[cfg(test)]
mod tests {
    use strum::IntoEnumIterator;

    use super::*;
    use crate::cpu::{Mnemonic, Model};
    use crate::language::named;
    use crate::listing::LanguageName;
    use crate::session::debugger::COMMANDS;

    #[test]
    fn every_command_has_its_line() {
        let names = PromptCommand::names(named(LanguageName::GwBasic))
            .chain(COMMANDS.iter().map(|one| one.name));
        for name in names {
            assert!(summary([name].into_iter()).trim_start().starts_with(name));
        }
    }

    #[test]
    fn every_instruction_that_can_run_has_help() {
        for mnemonic in Mnemonic::iter().filter(|&mnemonic| Model::Nmos6502.has(mnemonic)) {
            assert!(
                help(mnemonic.into(), named(LanguageName::Acme)).is_ok(),
                "{mnemonic}"
            );
        }
    }
}
