//! SAVE and MERGE, and the care for lines that are not saved.

use std::io::Write;
use std::path::{Path, PathBuf};

use crate::host::{piped, report, save};
use crate::language::Selection;
use crate::listing::names::is_commodore_file;
use crate::listing::{Diagnostic, Encoding, MissingCharacter, SavedFile};
use crate::repl::editor::state_folder;
use crate::repl::prompt::{Typed, is_yes};
use crate::repl::shell::Shell;
use crate::session::Stop;

const DISCARD: &str = "The program has unsaved lines. Discard them?";

impl Shell<'_> {
    pub(in crate::repl) fn save(&mut self, argument: &str) -> Result<(), Stop> {
        let own = self.own_file().map(Path::to_owned);
        let mut path = match argument {
            "" => own
                .clone()
                .ok_or_else(|| Stop::unusable("the program has no file yet: SAVE \"name\""))?,
            _ => file_argument(argument, "A")?.0,
        };
        if path.extension().is_none() && !path.is_file() {
            path.as_mut_os_string().push(".bas");
        }
        if is_commodore_file(&path) {
            let message = format!("SAVE writes text, which {} cannot hold", path.display());
            let hint = "SAVE \"name.bas\"; `typein pack` makes a .prg or a .d64 of that";
            return Err(Stop::failed(
                Diagnostic::error(message).hint(hint.to_owned()),
            ));
        }
        let question = format!("{} exists. Replace it?", path.display());
        if own.as_ref() != Some(&path) && path.is_file() && !self.prompt.confirm(&question) {
            return Ok(());
        }
        let file = self.as_file(&path)?;
        save(&path, &file.bytes)?;
        self.prompt.tell(&format!("Saved {}.", path.display()));
        (self.files, self.saved) = (vec![file], self.text.clone());
        Ok(())
    }

    pub(in crate::repl) fn merge(&mut self, argument: &str) -> Result<(), Stop> {
        let (argument, selection) = split_selection(argument)?;
        let listings = self.listings_in(find(&file_argument(argument, "")?.0)?, selection)?;
        if self
            .program
            .language_of(&listings)?
            .numbered_lines()
            .is_none()
            && listings[0].excerpt.is_some()
        {
            return Err(Stop::unusable(
                "MERGE takes only BASIC; LOAD takes any listing",
            ));
        }
        self.text = (self.text).merged(&listings, self.basic()?, self.program.choices.encoding)?;
        Ok(())
    }

    /// A program that was put together from several files, or taken from a page, has none.
    fn own_file(&self) -> Option<&Path> {
        match &self.files[..] {
            [file] if file.excerpt.is_none() && !piped::is_standard_input(&file.path) => {
                Some(&file.path)
            }
            _ => None,
        }
    }

    /// Refuses a line that would not be read back as it is.
    pub(in crate::repl) fn as_file(&self, path: &Path) -> Result<SavedFile, Stop> {
        let encoding = self.program.choices.encoding.unwrap_or(Encoding::Utf8);
        let encode = |text: &str| {
            let bytes = encoding.encode(text).ok()?;
            (encoding.decode(&bytes) == text.trim_start_matches('\u{feff}')).then_some(bytes)
        };
        if let Some(bytes) = encode(&self.text.whole()) {
            return Ok(SavedFile::new(path, bytes));
        }
        let mut characters = (self.text.keyed())
            .flat_map(|(key, line)| line.chars().map(move |character| (key, character)));
        let lacks = |character: char| encode(&character.to_string()).is_none();
        let message = match characters.find(|&(_, character)| lacks(character)) {
            Some((key, character)) => {
                format!(
                    "{}, which is in line {key}",
                    MissingCharacter {
                        character,
                        encoding
                    }
                )
            }
            None => format!("{encoding} cannot hold this program"),
        };
        let hint = "change the line, or start typein without --encoding to use UTF-8".to_owned();
        Err(Stop::failed(Diagnostic::error(message).hint(hint)))
    }

    fn has_unsaved_lines(&self) -> bool {
        self.text != self.saved && !self.text.is_empty()
    }

    pub(in crate::repl) fn may_discard(&self) -> bool {
        !self.has_unsaved_lines() || self.prompt.confirm(DISCARD)
    }

    /// If the terminal can give no answer, the lines are kept in a file.
    pub(in crate::repl) fn may_leave(&self) -> bool {
        let editor = self.prompt.editor().filter(|_| self.has_unsaved_lines());
        match editor.map(|mut editor| editor.ask(DISCARD)) {
            Some(Typed::Text(answer)) => is_yes(&answer),
            Some(Typed::Cancelled) => false,
            Some(Typed::End) => {
                self.save_unsaved_lines();
                true
            }
            None => true,
        }
    }

    pub(in crate::repl) fn save_unsaved_lines(&self) {
        if !self.has_unsaved_lines() || !self.prompt.is_terminal() {
            return;
        }
        let write = || -> std::io::Result<PathBuf> {
            let folder = state_folder().unwrap_or_else(std::env::temp_dir);
            let mut file = tempfile::Builder::new()
                .prefix("unsaved-")
                .suffix(".bas")
                .tempfile_in(folder)?;
            file.write_all(self.text.whole().as_bytes())?;
            Ok(file.keep()?.1)
        };
        match write() {
            Ok(path) => self
                .prompt
                .tell(&format!("The lines are kept in {}.", path.display())),
            Err(why) => {
                report(&Diagnostic::error(format!(
                    "cannot keep the lines in a file: {why}"
                )));
                self.prompt.tell(&self.text.whole());
            }
        }
    }
}

/// Takes `--listing 2` off the end of a command, where it stands as on the command line.
pub fn split_selection(argument: &str) -> Result<(&str, Option<Selection>), Stop> {
    match argument.rsplit_once(" --listing ") {
        Some((name, numbers)) => Ok((
            name.trim_end(),
            Some(numbers.parse().map_err(Stop::unusable)?),
        )),
        None => Ok((argument, None)),
    }
}

/// A name, with or without quotes, and whether the letter `option` follows it.
pub fn file_argument(argument: &str, option: &str) -> Result<(PathBuf, bool), Stop> {
    let (name, rest) = match argument.strip_prefix('"') {
        Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
        None => argument.split_once(',').unwrap_or((argument, "")),
    };
    match rest.trim_matches([',', ' ']) {
        _ if name.is_empty() => Err(Stop::unusable("a file's name is missing")),
        "" => Ok((name.into(), false)),
        rest if rest.eq_ignore_ascii_case(option) => Ok((name.into(), true)),
        rest => Err(Stop::unusable(format!(
            "`{rest}` cannot follow the file's name here"
        ))),
    }
}

/// Reads a listing whose name may lack its `.bas`.
pub fn find(path: &Path) -> Result<SavedFile, Stop> {
    let names = ["", "bas", "BAS"].map(|extension| path.with_added_extension(extension));
    let found = names.iter().find(|name| name.is_file());
    crate::host::read_file(found.map_or(path, PathBuf::as_path)).map_err(Stop::Unusable)
}
