//! Decides which files are pages, and which of their listings are typed in.

use super::contents::{Contents, first_line};
use super::lost_breaks::numbered::hides_lines;
use super::replaced::hidden_errors;
use super::text::Format;
use super::{Selection, summarise};
use crate::basic::commodore::CommodoreListing;
use crate::basic::full::LineParser;
use crate::basic::gw;
use crate::listing::{
    Diagnostic, Encoding, LanguageName, SavedFile, clean_all, is_filler, number_of,
};
use crate::machine::{self, Machine, Settings};

/// Why files give no listing.
#[derive(Debug)]
pub enum Refusal {
    Faulty(Vec<Diagnostic>),
    /// A file cannot be read, or the reader has to say which listings are meant.
    Unusable(Diagnostic),
}

/// With what there is to say of where it came from.
type Opened<T> = Result<(T, Vec<Diagnostic>), Refusal>;

pub struct Opener<'a> {
    pub files: &'a [SavedFile],
    pub settings: &'a Settings,
    pub selection: Option<&'a Selection>,
}

impl Opener<'_> {
    pub fn load(&self) -> Opened<Box<dyn Machine>> {
        if let Some(unpacked) = self.without_image()? {
            return unpacked.opener().load();
        }
        let errors = match self.load_as_saved() {
            Some(Ok(machine)) => return Ok((machine, Vec::new())),
            Some(Err(errors)) => Some(errors),
            None => None,
        };
        let (listings, mut notices) = self.read_as_pages()?;
        if let Some(errors) = errors.filter(|_| listings.iter().all(|file| file.excerpt.is_none()))
        {
            return Err(Refusal::Faulty(errors));
        }
        match machine::load(&listings, self.settings) {
            Ok(machine) => {
                if machine.has_period_speed() {
                    notices.extend(self.missing_lines(&listings));
                }
                Ok((machine, notices))
            }
            Err(errors) => Err(self.faulty(notices, errors, &listings)),
        }
    }

    /// Gives the warnings of files that have no errors.
    pub fn check(&self) -> Result<Vec<Diagnostic>, Refusal> {
        if let Some(unpacked) = self.without_image()? {
            return unpacked.opener().check();
        }
        let (listings, mut notices) = self.listings()?;
        if self.files.len() > 1 {
            notices.extend(hidden_errors(&listings, self.settings));
        }
        match machine::check(&listings, self.settings) {
            Ok(warnings) => Ok([notices, warnings].concat()),
            Err(errors) => Err(self.faulty(notices, errors, &listings)),
        }
    }

    /// The files, with each page replaced by its listings. These may have errors.
    pub fn listings(&self) -> Opened<Vec<SavedFile>> {
        if let Some(unpacked) = self.without_image()? {
            return unpacked.opener().listings();
        }
        match self.load_as_saved() {
            Some(Ok(_)) => Ok((self.files.to_vec(), Vec::new())),
            _ => self.read_as_pages(),
        }
    }

    /// A row for each listing: the number that selects it, its language, place and first line.
    pub fn table(&self) -> Result<Vec<[String; 4]>, Refusal> {
        if let Some(directory) = self.directory()? {
            return Ok(directory);
        }
        if let Some(unpacked) = self.without_image()? {
            return unpacked.opener().table();
        }
        let pages = match self.load_as_saved() {
            Some(Ok(_)) => self.files.iter().map(|_| None).collect(),
            _ => self.pages()?,
        };
        let (mut rows, mut count) = (Vec::new(), 0);
        for (file, page) in self.files.iter().zip(&pages) {
            match page {
                Some(page) if page.len() == 0 => {
                    return Err(Refusal::Faulty(vec![page.no_listing()]));
                }
                Some(page) => {
                    rows.extend(page.table(count, self.settings));
                    count += page.len();
                }
                None => {
                    let files = std::slice::from_ref(file);
                    let language = machine::language(files, self.settings);
                    let text = crate::language::named(language).tidy(files, self.settings.encoding);
                    rows.push([
                        (if self.files.len() == 1 { "1" } else { "-" }).to_owned(),
                        language.to_string(),
                        file.path.display().to_string(),
                        first_line(&text),
                    ]);
                }
            }
        }
        Ok(rows)
    }

    fn faulty(
        &self,
        notices: Vec<Diagnostic>,
        errors: Vec<Diagnostic>,
        listings: &[SavedFile],
    ) -> Refusal {
        let mut excerpts = listings.iter().filter(|file| file.excerpt.is_some());
        let is_chapter = errors.iter().any(|error| error.missing().is_some());
        let choice = excerpts.nth(1).filter(|_| self.selection.is_none() && !is_chapter).map(|page| {
            let name = page.path.display();
            Diagnostic::notice(format!("--listing takes only some of the listings; `typein tidy {name} --list` numbers them"))
        });
        Refusal::Faulty([notices, summarise(errors, listings), Vec::from_iter(choice)].concat())
    }

    /// Gives nothing where it would take long to fail, or would read a listing as one long comment.
    fn load_as_saved(&self) -> Option<Result<Box<dyn Machine>, Vec<Diagnostic>>> {
        let is_plain = |file: &SavedFile| {
            Format::evident(file) != Some(Format::Html) && !self.is_plainly_no_basic(file)
        };
        (self.selection.is_none() && self.files.iter().all(is_plain))
            .then(|| machine::load(self.files, self.settings))
    }

    fn is_plainly_no_basic(&self, file: &SavedFile) -> bool {
        /// More lines than this are no listing that has lost its breaks.
        const MOST_LINES: usize = 1000;
        const SAMPLE_BYTES: usize = 1 << 20;
        let is_long = file.bytes.len() > SAMPLE_BYTES && file.extension() != "bas";
        let has_few_lines = || {
            file.bytes
                .split(|&byte| byte == b'\n')
                .nth(MOST_LINES)
                .is_none()
        };
        if !is_basic(machine::evident_language(self.files, self.settings))
            || gw::StoredProgram::is_binary(file)
            || CommodoreListing::is_binary(file)
            || !is_long && !has_few_lines()
        {
            return false;
        }
        let encoding = self
            .settings
            .encoding
            .unwrap_or_else(|| Encoding::detect(&file.bytes));
        let sample = &file.bytes[..file.bytes.len().min(SAMPLE_BYTES)];
        let text = clean_all(&encoding.decode(sample).replace('\r', "\n"));
        let mut lines = text
            .as_str()
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty());
        if is_long {
            let mut parser = LineParser::default();
            let mut is_line = |line: &str| {
                number_of(line).is_some()
                    || is_filler(line)
                    || line.contains('&')
                    || parser.accepts(line)
            };
            return !lines.take(MOST_LINES).all(&mut is_line);
        }
        hides_lines(text.as_str())
            || lines.clone().next().is_some() && lines.all(|line| line.starts_with('!'))
    }

    fn pages(&self) -> Result<Vec<Option<Contents>>, Refusal> {
        let contents = |file| Contents::of(file, self.settings.encoding);
        let pages: Result<_, _> = self.files.iter().map(contents).collect();
        pages.map_err(|error| Refusal::Faulty(vec![error]))
    }

    fn read_as_pages(&self) -> Opened<Vec<SavedFile>> {
        let pages = self.pages()?;
        if let Some(empty) = pages.iter().flatten().find(|page| page.len() == 0) {
            return Err(Refusal::Faulty(vec![empty.no_listing()]));
        }
        self.check_selection(pages.iter().flatten().map(Contents::len).sum())?;
        let plain = self
            .files
            .iter()
            .zip(&pages)
            .find(|(_, page)| page.is_none());
        let wanted = match (self.settings.language, plain) {
            (Some(language), _) => {
                Some(Some(language).filter(|&language| !is_basic(Some(language))))
            }
            (None, Some((file, _))) => Some(machine::evident_language(
                std::slice::from_ref(file),
                self.settings,
            )),
            (None, None) => None,
        };
        let (mut listings, mut notices, mut before) = (Vec::new(), Vec::new(), 0);
        for (file, page) in self.files.iter().zip(&pages) {
            let Some(page) = page else {
                listings.push(file.clone());
                continue;
            };
            let indices = match self.selection {
                Some(selection) => {
                    let own = selection
                        .indices()
                        .filter_map(|index| index.checked_sub(before));
                    own.filter(|&index| index < page.len()).collect()
                }
                None => {
                    let is_wanted = |language| wanted.is_none_or(|wanted| wanted == language);
                    let program = page.program(is_wanted, before).map_err(Refusal::Unusable)?;
                    match self.files {
                        [_] => page.without_scraps(program, self.settings),
                        _ => program,
                    }
                }
            };
            before += page.len();
            if !indices.is_empty() {
                listings.extend(page.files(&indices));
                notices.extend(page.notices(&indices));
            }
        }
        Ok((listings, notices))
    }

    fn check_selection(&self, count: usize) -> Result<(), Refusal> {
        let name = self
            .files
            .last()
            .map(|file| file.path.display().to_string())
            .unwrap_or_default();
        if let Some(Selection::Name(wanted)) = self.selection {
            let message =
                format!("there is no listing `{wanted}`: only a disk or a tape has names");
            let error = Diagnostic::error(message).hint(Selection::ADVICE.to_owned());
            return Err(Refusal::Unusable(error));
        }
        match self.selection.map(Selection::highest) {
            Some(highest) if highest > count.max(1) => {
                let error = Diagnostic::error(format!(
                    "there is no listing {highest}: the last is {}",
                    count.max(1)
                ));
                Err(Refusal::Unusable(
                    error.hint(format!("`typein tidy {name} --list` shows them")),
                ))
            }
            _ => Ok(()),
        }
    }

    /// Microsoft's BASICs start all the same, and fail only when they get to the jump.
    fn missing_lines(&self, listings: &[SavedFile]) -> Vec<Diagnostic> {
        let is_basic = is_basic(machine::evident_language(listings, self.settings));
        let errors = is_basic
            .then(|| machine::check(listings, self.settings).err())
            .flatten();
        let jumps = errors
            .into_iter()
            .flatten()
            .filter(|error| error.missing().is_some());
        summarise(jumps.map(Diagnostic::into_warning).collect(), listings)
    }
}

fn is_basic(language: Option<LanguageName>) -> bool {
    !matches!(language, Some(LanguageName::Acme | LanguageName::Panel))
}
