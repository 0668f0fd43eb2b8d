//! The choices that are made before a machine starts.

use super::{Error, Machine, play};
use crate::language::Opener;
use crate::listing::{Diagnostic, LanguageName, SavedFile};
use crate::machine::Settings;
use crate::session::{Choices, MemoryFiles, Transcript};
use crate::shim::DiskPath;

/// Chooses a machine's language, seed and files. [`Machine::builder`] makes one.
///
/// ```
/// use typein::{Language, Machine};
///
/// let listing = r#"10 OPEN "I", 1, "NAMES.TXT": INPUT #1, N$: PRINT N$; 7 / 2"#;
/// let mut machine = Machine::builder("greet.bas", listing)
///     .language(Language::GwBasic)
///     .seed(7)
///     .file("NAMES.TXT", "Ada\r\n")
///     .load()?;
/// machine.run(std::time::Duration::from_secs(1))?;
/// assert_eq!(machine.take_output(), "Ada 3.5 \n");
/// # Ok::<(), typein::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Builder {
    file_name: String,
    listing: Vec<u8>,
    choices: Choices,
    files: Vec<(String, Vec<u8>)>,
}

impl Builder {
    pub(super) fn new(file_name: &str, listing: &[u8]) -> Self {
        Self {
            file_name: file_name.to_owned(),
            listing: listing.to_vec(),
            choices: Choices::default(),
            files: Vec::new(),
        }
    }

    /// Instead of the one that is detected.
    pub fn language(mut self, language: LanguageName) -> Self {
        self.choices.language = Some(language);
        self
    }

    /// What RANDOMIZE and other sources of randomness start from. The default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.choices.seed = Some(seed);
        self
    }

    /// A file that the program can open or include. The name may have folders before it.
    pub fn file(mut self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        self.files.push((name.to_owned(), bytes.as_ref().to_vec()));
        self
    }

    /// Gives the machine, before its first statement.
    pub fn load(self) -> Result<Machine, Error> {
        let listing = SavedFile::read_from(self.file_name.as_ref(), &self.listing[..])
            .map_err(Error::from_one)?;
        let files = MemoryFiles::default();
        for (name, bytes) in self.files {
            let outside = || {
                Error::from_one(Diagnostic::error(format!(
                    "`{name}` is not the name of a file within the machine's folder"
                )))
            };
            let path = DiskPath::default()
                .join(&name)
                .ok()
                .filter(|it| it.split().is_some());
            files.insert(path.ok_or_else(outside)?, bytes);
        }
        let opener = Opener {
            settings: &Settings {
                disk: files.disk_for(std::slice::from_ref(&listing)),
                ..self.choices.settings()
            },
            files: &[listing],
            selection: self.choices.selection.as_ref(),
        };
        let (inner, notices) = opener.load().map_err(Error::from_stop)?;
        let mut transcript = Transcript::default();
        transcript.notices = notices;
        Ok(Machine {
            inner,
            has_finished: false,
            awaits_line: false,
            files,
            transcript,
            listened: None,
        })
    }

    /// Loads the machine with a script's settings, such as the seed of a recording, and then
    /// [plays](Machine::play) the script. The builder's own choices come first.
    ///
    /// ```
    /// # use typein::Machine;
    /// let listing = "PRINT 1 / 3\nEND";
    /// let script = "arithmetic rational\nwait until line \"1/3\"";
    /// Machine::builder("third.bas", listing).play(script)?;
    /// # Ok::<(), typein::Error>(())
    /// ```
    pub fn play(mut self, script: &str) -> Result<Machine, Error> {
        let script = play::read(script)?;
        self.choices = self.choices.or(&script.choices);
        let mut machine = self.load()?;
        machine.perform(&script).map(|()| machine)
    }
}
