//! From the typed program to a machine, and what runs on it.

use std::path::Path;

use super::basic::{ProgramText, file_argument, find, split_selection};
use super::shell::Shell;
use crate::host::{ProgramSetup, fresh_seed};
use crate::language::{Language, Selection};
use crate::listing::names::is_disk_image;
use crate::listing::{Diagnostic, SavedFile};
use crate::session::Stop;
use crate::session::debugger::{RunEnd, needs_program};

/// What diagnostics call a program that has no file.
const UNNAMED: &str = "program";

/// What the present machine was made from.
#[derive(PartialEq, Eq)]
pub enum Built {
    Program(ProgramText),
    /// No lines, because there were none or they had errors.
    Empty,
}

impl Shell<'_> {
    pub(super) fn load(&mut self, argument: &str) -> Result<(), Stop> {
        let (argument, selection) = split_selection(argument)?;
        let (path, then_runs) = file_argument(argument, "R")?;
        if self.load_file(&path, selection)? && then_runs {
            self.run("")?;
        }
        Ok(())
    }

    /// Says whether it did: the user may rather keep the present lines.
    fn load_file(&mut self, path: &Path, selection: Option<Selection>) -> Result<bool, Stop> {
        let (file, before) = (find(path)?, self.language.name());
        if !self.may_discard() {
            return Ok(false);
        }
        let image = is_disk_image(&file.path).then(|| file.path.clone());
        self.adopt(self.listings_in(file, selection)?)?;
        if let Some(image) = image {
            self.program.files = vec![image];
        }
        if self.language.name() != before {
            self.prompt
                .tell(&format!("The language is now {}.", self.language.name()));
        }
        Ok(true)
    }

    pub(super) fn listings_in(
        &self,
        file: SavedFile,
        selection: Option<Selection>,
    ) -> Result<Vec<SavedFile>, Stop> {
        let mut program = self.program.clone();
        program.choices.selection = selection;
        program.listings_in(&[file])
    }

    /// Makes these files the program.
    pub(super) fn adopt(&mut self, files: Vec<SavedFile>) -> Result<(), Stop> {
        let (language, mut text) = (self.language_for(&files)?, ProgramText::default());
        if let Some(basic) = language.numbered_lines() {
            text = text.merged(&files, basic, self.program.choices.encoding)?;
        }
        (self.language, self.files) = (language, files);
        (self.saved, self.text) = (text.clone(), text);
        self.forget_machine();
        Ok(())
    }

    /// Microsoft's BASIC stays in force if the files fit it, since detection prefers Full BASIC.
    fn language_for(&self, files: &[SavedFile]) -> Result<&'static dyn Language, Stop> {
        let detected = self.program.language_of(files)?;
        let stays = detected.name() != self.language.name()
            && detected.numbered_lines().is_some()
            && self.language.has_stored_program()
            && self.choices().check_files(files).is_ok();
        Ok(if stays { self.language } else { detected })
    }

    /// For a new machine in the present language.
    fn choices(&self) -> ProgramSetup {
        let mut program = self.program.clone();
        program.choices.language = Some(self.language.name());
        program.choices.seed.get_or_insert_with(fresh_seed);
        program
    }

    pub(super) fn forget_machine(&mut self) {
        self.built = None;
    }

    pub(super) fn run(&mut self, argument: &str) -> Result<(), Stop> {
        let is_line = argument.parse::<u32>().is_ok();
        if !argument.is_empty() && !is_line {
            let (argument, selection) = split_selection(argument)?;
            if !self.load_file(&file_argument(argument, "")?.0, selection)? {
                return Ok(());
            }
        }
        if is_line && !self.language.has_stored_program() {
            return Err(Stop::unusable(
                "only Microsoft's and Commodore's BASICs can RUN from a line",
            ));
        }
        let has_no_image = self.files.is_empty() && self.program.roms.is_none();
        if self.text.is_empty() && (self.language.numbered_lines().is_some() || has_no_image) {
            return Err(Stop::unusable("there is no program to run"));
        }
        self.build().map_err(|stop| self.suggest_dialect(stop))?;
        if is_line {
            self.debugger.enter(&format!("GOTO {argument}")).map(drop)
        } else {
            self.debugger.run().map(drop)
        }
    }

    pub(super) fn proceed(&mut self) -> Result<(), Stop> {
        if !self.is_up_to_date() {
            let why = match self.built {
                Some(Built::Program(_)) => "the program has changed, and cannot continue",
                _ => "there is no run to continue",
            };
            let hint = "RUN starts the program".to_owned();
            return Err(Stop::failed(Diagnostic::error(why).hint(hint)));
        }
        self.debugger.proceed().map(drop)
    }

    /// In GW-BASIC, as in the original, an edit has cleared the variables, and a line can jump
    /// into the program as it is now. Full BASIC keeps the last run's.
    pub(super) fn run_at_once(&mut self, lines: &str) -> Result<(), Stop> {
        if self.built.is_none() || self.language.has_stored_program() && !self.is_up_to_date() {
            self.build_any()?;
        }
        if let (RunEnd::Ended, Some(command)) =
            (self.debugger.enter(lines)?, self.language.result_command())
        {
            self.debugger.command(command)?;
        }
        Ok(())
    }

    pub(super) fn debug(&mut self, line: &str) -> Result<(), Stop> {
        if needs_program(line) && !self.is_up_to_date() {
            self.build()?;
        } else if self.built.is_none() {
            self.build_any()?;
        }
        self.debugger.command(line)
    }

    fn is_up_to_date(&self) -> bool {
        matches!(&self.built, Some(Built::Program(text)) if *text == self.text)
    }

    /// While nothing is edited these are the real files, so that diagnostics point into them.
    fn listing(&self) -> Result<Vec<SavedFile>, Stop> {
        match self.files.first() {
            None => self.unnamed_listing(&self.text),
            Some(_) if self.text == self.saved => Ok(self.files.clone()),
            Some(first) => Ok(vec![self.as_file(&first.path)?]),
        }
    }

    fn unnamed_listing(&self, text: &ProgramText) -> Result<Vec<SavedFile>, Stop> {
        Ok(match self.language.empty_listing() {
            None => Vec::new(),
            Some(empty) if text.is_empty() => vec![SavedFile::new(UNNAMED, empty)],
            Some(_) => vec![self.as_file(Path::new(UNNAMED))?],
        })
    }

    pub(super) fn build(&mut self) -> Result<(), Stop> {
        self.start_machine(&self.listing()?, Built::Program(self.text.clone()))
    }

    /// A BASIC program that is half typed must not keep other lines from running.
    fn build_any(&mut self) -> Result<(), Stop> {
        match self.build() {
            Err(_) if self.language.numbered_lines().is_some() => self.start_machine(
                &self.unnamed_listing(&ProgramText::default())?,
                Built::Empty,
            ),
            outcome => outcome,
        }
    }

    fn start_machine(&mut self, files: &[SavedFile], built: Built) -> Result<(), Stop> {
        let loaded = self.choices().load_from(files)?;
        self.debugger.load(loaded);
        self.built = Some(built);
        Ok(())
    }

    fn suggest_dialect(&self, stop: Stop) -> Stop {
        let mut unchosen = self.program.clone();
        unchosen.choices.language = None;
        let fitting = self
            .listing()
            .and_then(|files| unchosen.language_of(&files));
        match (stop, fitting) {
            (Stop::Failed(mut errors), Ok(fitting))
                if fitting.has_stored_program() && fitting.name() != self.language.name() =>
            {
                let fitting = fitting.name();
                let note = format!("the listing reads better as {fitting}: try LANG {fitting}");
                let last = errors.pop().map(|error| error.note(note));
                Stop::Failed(errors.into_iter().chain(last).collect())
            }
            (stop, _) => stop,
        }
    }
}
