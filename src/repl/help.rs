//! HELP, from the reference pages.

use super::command::PromptCommand;
use crate::language::{Language, Manual};
use crate::listing::{Diagnostic, did_you_mean};
use crate::session::Stop;

pub fn help(topic: &str, language: &dyn Language) -> Result<String, Stop> {
    if topic.is_empty() {
        return Ok(overview(language));
    }
    let is_ours = topic.starts_with(':') || PromptCommand::parse(topic, language).is_some();
    let own = Manual(language.manual(topic));
    let manual = if is_ours { &Manual::PROMPT } else { &own };
    let entries = manual.entries(topic);
    if entries.is_empty() {
        let hint = did_you_mean(topic, manual.keywords());
        let error = Diagnostic::error(format!("there is no help on {topic}"));
        return Err(Stop::failed(error.hint(hint)));
    }
    Ok(entries + &language.help_details(topic))
}

fn overview(language: &dyn Language) -> String {
    let lines = language.prompt_summary();
    let table = Manual::PROMPT.summary(PromptCommand::names(language));
    format!("{lines}\n\n{table}\n:help lists the debugger's commands.\n")
}

#[cfg(test)]
mod tests {
    use strum::IntoEnumIterator;

    use super::*;
    use crate::asm::Directive;
    use crate::cpu::{Mnemonic, Model};
    use crate::language::named;
    use crate::listing::LanguageName;
    use crate::session::debugger::COMMANDS;

    #[test]
    fn every_command_has_its_line() {
        let names = PromptCommand::names(named(LanguageName::GwBasic))
            .chain(COMMANDS.iter().map(|one| one.name));
        for name in names {
            assert!(
                Manual::PROMPT
                    .summary([name].into_iter())
                    .trim_start()
                    .starts_with(name)
            );
        }
    }

    #[test]
    fn every_directive_has_help() {
        let rows = Directive::SPELLINGS.iter();
        let supported = rows.filter(|(_, directive)| *directive != Directive::Unsupported);
        for spelling in supported.flat_map(|(spellings, _)| *spellings) {
            let topic = format!("!{spelling}");
            let entry = help(&topic, named(LanguageName::Acme)).unwrap_or_default();
            assert!(entry.contains(&topic), "{topic}: {entry}");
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
