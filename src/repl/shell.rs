//! Reads lines, and decides what each one is.

use std::rc::Rc;

use super::basic::{OpenBlock, ProgramText};
use super::command::PromptCommand;
use super::editor::Vocabulary;
use super::help::help;
use super::prompt::{Prompt, Typed};
use super::running::Built;
use crate::host::{Console, Loudspeaker, ProgramSetup, report};
use crate::host::{Screenshots, Watchdog, is_terminated, save_picture, wait_for_line};
use crate::language::{self, Language, NumberedLines, TokenKind, typed_lines};
use crate::listing::{Diagnostic, SavedFile, number_of, split_number};
use crate::session::debugger::Debugger;
use crate::session::script::Script;
use crate::session::{Player, Stop, Viewer};

/// What happens before the first prompt.
pub enum Opening {
    Prompt,
    /// The program is loaded, and stands before its first statement.
    Debug,
    /// The script is played, up to a check that fails.
    Script(Script),
}

pub struct Shell<'a> {
    pub(super) debugger: Debugger<'a>,
    pub(super) prompt: Prompt,
    /// The choices that were made on the command line.
    pub(super) program: ProgramSetup,
    pub(super) language: &'static dyn Language,
    /// As they were last loaded or saved.
    pub(super) files: Vec<SavedFile>,
    /// What those files hold, in BASIC.
    pub(super) saved: ProgramText,
    pub(super) text: ProgramText,
    pub(super) built: Option<Built>,
    block: OpenBlock,
    is_leaving: bool,
}

impl<'a> Shell<'a> {
    pub fn new(
        program: ProgramSetup,
        console: &'a mut Console,
        viewer: Option<Viewer>,
    ) -> Result<Self, Stop> {
        let prompt = Prompt::open()?;
        let player = Player {
            lines: prompt.replies(),
            viewer,
            is_script: false,
        };
        Ok(Self {
            debugger: Debugger::new(
                console,
                player,
                Rc::new(Watchdog::start(None)),
                save_picture,
            ),
            prompt,
            language: language::named(program.choices.language.unwrap_or(language::DEFAULT)),
            program,
            files: Vec::new(),
            saved: ProgramText::default(),
            text: ProgramText::default(),
            built: None,
            block: OpenBlock::default(),
            is_leaving: false,
        })
    }

    /// Only for a person at a terminal.
    pub fn play_sound(&mut self) {
        if self.prompt.is_terminal() {
            self.debugger
                .play_sound_on(Box::new(Loudspeaker::default()));
        }
    }

    /// Returns when the user leaves, or the input ends.
    pub fn interact(mut self, opening: Opening) -> Result<(), Stop> {
        let outcome = self.open(opening).and_then(|()| self.read_lines());
        if outcome.is_err() {
            self.save_unsaved_lines();
        }
        Stop::worst(outcome, self.debugger.finish())
    }

    fn open(&mut self, opening: Opening) -> Result<(), Stop> {
        let files = self.program.read()?;
        if !files.is_empty() || self.program.roms.is_some() {
            self.adopt(self.program.listings_in(&files)?)?;
        }
        let (version, language) = (env!("CARGO_PKG_VERSION"), self.language.name());
        self.prompt.tell(&format!(
            "typein {version}, {language}. HELP lists the commands; BYE leaves."
        ));
        if !matches!(opening, Opening::Script(_)) {
            self.debugger.keep_real_time();
        }
        if let Opening::Prompt = opening {
            return Ok(());
        }
        self.build()?;
        let outcome = match opening {
            Opening::Script(script) => self
                .debugger
                .perform(&script, &mut Screenshots::written_beside(&script.path)),
            _ => self.debugger.command(":where"),
        };
        self.settle(outcome)
    }

    fn read_lines(&mut self) -> Result<(), Stop> {
        while !self.is_leaving {
            let sign = if self.block.is_open() { "| " } else { "> " };
            let outcome = match self.read(sign, &self.block.indent())? {
                Typed::Text(typed) => self.take_text(&typed),
                Typed::Cancelled => {
                    self.block = OpenBlock::default();
                    Ok(())
                }
                // The language says what the block lacks.
                Typed::End if self.block.is_open() => {
                    let unfinished = self.block.take(self.basic()?);
                    self.take_whole(&unfinished)
                }
                Typed::End => self.carry_out(PromptCommand::Bye, ""),
            };
            self.settle(outcome)?;
        }
        Ok(())
    }

    /// Reports an error. Only the loss of standard output ends the session.
    fn settle(&mut self, outcome: Result<(), Stop>) -> Result<(), Stop> {
        let console = self.debugger.console();
        let flushed = console.end_line().and_then(|()| console.flush());
        if let Err(stop) = outcome {
            stop.diagnostics().iter().for_each(report);
        }
        flushed
    }

    pub(super) fn read(&mut self, sign: &str, draft: &str) -> Result<Typed, Stop> {
        let Some(mut editor) = self.prompt.editor() else {
            // A pipe is shared with the program's INPUT.
            return Ok(wait_for_line(self.debugger.lines())?.map_or(Typed::End, Typed::Text));
        };
        let variables = self.debugger.machine().map(|machine| machine.variables());
        let vocabulary = Vocabulary {
            language: self.language,
            program: self.text.clone(),
            variables: variables
                .into_iter()
                .flatten()
                .map(|(name, _)| name)
                .collect(),
        };
        match editor.read(sign, draft, vocabulary) {
            _ if is_terminated() => Err(Stop::Interrupted),
            typed => Ok(typed),
        }
    }

    /// The language, if its program is edited by line numbers.
    pub(super) fn basic(&self) -> Result<&'static dyn NumberedLines, Stop> {
        let name = self.language.name();
        (self.language.numbered_lines())
            .ok_or_else(|| Stop::unusable(format!("{name} has no numbered lines")))
    }

    pub(super) fn print(&mut self, lines: &str) -> Result<(), Stop> {
        self.debugger.console().print(lines)
    }

    /// One line, or all that were pasted.
    pub(super) fn take_text(&mut self, typed: &str) -> Result<(), Stop> {
        if self.language.numbered_lines().is_some()
            && typed.lines().any(|line| typed_lines(line).is_some())
        {
            report(&Diagnostic::warning(
                "this text has lost its line breaks; LIST shows where they are put back",
            ));
            let lines = typed
                .lines()
                .flat_map(|line| typed_lines(line).unwrap_or(vec![line]));
            return self.take_lines(&lines.collect::<Vec<_>>().join("\n"));
        }
        self.take_lines(typed)
    }

    fn take_lines(&mut self, typed: &str) -> Result<(), Stop> {
        if self.is_whole_listing(typed) {
            self.prompt.tell("That is a whole listing: RUN starts it.");
            return self.start_over(ProgramText::new(typed));
        }
        let earlier = self.prompt.queue(typed);
        while let Some(line) = self.prompt.next_queued(earlier) {
            if !self.is_leaving {
                let outcome = self.take_line(&line);
                self.settle(outcome)?;
            }
        }
        Ok(())
    }

    /// Whether these are lines of a BASIC that needs no line numbers, not all with numbers, of which one is END.
    fn is_whole_listing(&self, typed: &str) -> bool {
        let lines = || typed.lines().filter(|line| !line.trim().is_empty());
        let is_end = |line| match &self.language.tokens(line)[..] {
            [word, rest @ ..] => {
                word.spelling == "END" && rest.iter().all(|t| t.kind == TokenKind::Comment)
            }
            [] => false,
        };
        let is_direct = |line| number_of(line).is_none() && !split_number(line).1.starts_with('&');
        let is_command = |line| {
            PromptCommand::parse(line, self.language)
                .is_some_and(|(c, _)| c != PromptCommand::Merge)
        };
        self.language.numbered_lines().is_some()
            && !self.language.has_stored_program()
            && lines().count() > 1
            && lines().any(is_end)
            && lines().any(is_direct)
            && !lines().any(is_command)
    }

    fn take_line(&mut self, line: &str) -> Result<(), Stop> {
        let line = line.trim_end();
        if line.is_empty() {
            return Ok(());
        }
        if line.trim_start().starts_with(':') {
            return self.debug(line.trim_start());
        }
        if let Some((command, argument)) = PromptCommand::parse(line, self.language) {
            return self.carry_out(command, argument);
        }
        if self.language.numbered_lines().is_none() {
            return self.run_at_once(line);
        }
        match self.block.add(line, self.basic()?)? {
            Some(whole) => self.take_whole(&whole),
            None => Ok(()),
        }
    }

    fn take_whole(&mut self, lines: &str) -> Result<(), Stop> {
        match split_number(lines) {
            ("", _) => self.run_at_once(lines),
            _ => self.text.enter(lines.trim_start(), self.basic()?),
        }
    }

    fn carry_out(&mut self, command: PromptCommand, argument: &str) -> Result<(), Stop> {
        match command {
            PromptCommand::Cont | PromptCommand::New | PromptCommand::Bye
                if !argument.is_empty() =>
            {
                Err(Stop::unusable(format!(
                    "`{argument}` cannot follow this command"
                )))
            }
            PromptCommand::Run => self.run(argument),
            PromptCommand::Cont => self.proceed(),
            PromptCommand::Load => self.load(argument),
            PromptCommand::Help => self.print(&help(argument, self.language)?),
            PromptCommand::List => self.list(argument),
            PromptCommand::New => self.start_over(ProgramText::default()),
            PromptCommand::Save => self.save(argument),
            PromptCommand::Merge => self.merge(argument),
            PromptCommand::Renum => self.renumber(argument),
            PromptCommand::Delete => self.delete(argument),
            PromptCommand::Auto => self.auto(argument),
            PromptCommand::Edit => self.edit(argument),
            PromptCommand::Lang => self.change_language(argument),
            PromptCommand::Bye => {
                self.is_leaving = self.may_leave();
                Ok(())
            }
        }
    }
}
