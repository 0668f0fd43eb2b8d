//! Tells the dialects of BASIC apart.

use std::collections::BTreeSet;

use super::{Machine, Settings, canvas, evident_language, pc};
use crate::basic::commodore::{CommodoreListing, Evidence, ListingReview, MOST_TYPED};
use crate::basic::full::FullRuntime;
use crate::basic::gw::{
    GwCompiler, GwError, Keyword, LocatedError, StoredProgram, Token, Variety, needs_tandy,
};
use crate::basic::limits;
use crate::listing::{Diagnostic, LanguageName, Neighbours, Place, SavedFile, scanning_slip};

/// How a file starts that QuickBASIC has saved in its own form.
const QUICKBASIC_FILE: [u8; 3] = [0xfc, 0x00, 0x01];

/// A listing that has been read, and is ready to run.
pub enum LoadedListing {
    Machine(Box<dyn Machine>),
    Full(Box<FullRuntime>),
    /// With its warnings. Its errors arise only when they are reached.
    Microsoft(Box<GwCompiler>, Vec<Diagnostic>),
    /// Or the errors in its text. Those in its statements arise only when they are reached.
    Commodore(Result<CommodoreListing, Vec<Diagnostic>>),
}

/// Reads a listing in the dialect that is asked for, or else in the one that fits it best.
pub fn read(files: &[SavedFile], settings: &Settings) -> Result<LoadedListing, Vec<Diagnostic>> {
    for file in files {
        refuse_foreign(file).map_err(|error| vec![error])?;
    }
    let reading = |variety| Reading::new(files, settings, variety);
    let full = || canvas::load(files, settings).map(|it| LoadedListing::Full(it.into()));
    let commodore = || {
        let listing = CommodoreListing::read(files, settings.encoding);
        Ok(LoadedListing::Commodore(listing))
    };
    let by_name = evident_language(files, settings).filter(|&it| it == LanguageName::TrueBasic);
    let outcome = match settings.language.or(by_name) {
        Some(LanguageName::GwBasic) => reading(Variety::Gw).accept(),
        Some(LanguageName::TandyBasic) => reading(Variety::Tandy).accept(),
        Some(LanguageName::MsBasic) => reading(Variety::EightBit).accept(),
        Some(LanguageName::CommodoreBasic) => commodore(),
        Some(_) => full(),
        None if files.iter().any(StoredProgram::is_binary) => pc_reading(reading).accept(),
        None if files.iter().any(CommodoreListing::is_binary) => commodore(),
        None => match CommodoreReading::new(files, settings) {
            Some(commodore) if commodore.is_evident() => Ok(commodore.accept()),
            _ if let Some(microsoft) = misread_by_full_basic(files, reading) => microsoft.accept(),
            commodore => full().or_else(|errors| closest(errors, reading, commodore)),
        },
    };
    outcome.map_err(with_cause)
}

fn refuse_foreign(file: &SavedFile) -> Result<(), Diagnostic> {
    if file.bytes.starts_with(&QUICKBASIC_FILE) {
        let name = file.path.display();
        let message = format!("{name} is a binary file of QuickBASIC, which is not supported");
        return Err(Diagnostic::error(message));
    }
    Ok(())
}

/// Names the likely cause of the errors: another BASIC, an encoding, or a scanner.
fn with_cause(errors: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let places = || errors.iter().filter_map(Diagnostic::place);
    let kinds = [Neighbours::StructuredBasics, Neighbours::HomeComputerBasics];
    if let Some(neighbour) = kinds
        .into_iter()
        .find_map(|kind| kind.suggested_by(places()))
    {
        return vec![neighbour];
    }
    let hinted = |error| {
        let hint = wide_text_hint(&error).or_else(|| slip_hint(&error));
        error.hint(hint)
    };
    errors.into_iter().map(hinted).collect()
}

fn wide_text_hint(error: &Diagnostic) -> Option<String> {
    let text = &error.place()?.text;
    let hint = "this may be UTF-16 without a byte-order mark: see --encoding";
    (3 * text.matches('␀').count() > text.chars().count()).then(|| hint.to_owned())
}

fn slip_hint(error: &Diagnostic) -> Option<String> {
    scanning_slip(&error.place()?.text)
}

fn pc_reading(reading: impl Fn(Variety) -> Reading) -> Reading {
    match reading(Variety::Gw) {
        gw if needs_tandy(&gw.compiler.listing) => reading(Variety::Tandy),
        gw => gw,
    }
}

/// A faultless listing of Microsoft's with `INPUT "...";`, INKEY$ or `?`, which Full BASIC would take and run otherwise.
fn misread_by_full_basic(
    files: &[SavedFile],
    reading: impl Fn(Variety) -> Reading,
) -> Option<Reading> {
    // Most listings are spared a second reading.
    let may_have_form = |file: &SavedFile| {
        let letters = file.bytes.iter().filter(|byte| !b" \0".contains(byte));
        let letters: Vec<u8> = letters.map(u8::to_ascii_uppercase).collect();
        (letters.array_windows()).any(|word| matches!(word, b"INKEY$" | b"INPUT\""))
            || (letters.array_windows())
                .any(|pair| matches!(pair, [b'0'..=b'9' | b'N' | b'E', b'?']))
    };
    let reading = files
        .iter()
        .any(may_have_form)
        .then(|| pc_reading(reading))?;
    let has_form = reading.compiler.listing.lines().any(|line| {
        let tokens: Vec<Token> = line.lexemes.iter().map(|lexeme| lexeme.token).collect();
        let prompt = [Token::Word(Keyword::Input), Token::Text, Token::Sign(b';')];
        let sources = &reading.compiler.listing.sources;
        (line.lexemes.iter()).any(|lexeme| sources.text(lexeme.span) == "?")
            || tokens.contains(&Token::Word(Keyword::Inkey))
            || tokens.windows(3).any(|it| it == prompt)
    });
    (has_form && reading.refused.is_empty() && reading.flaws.is_empty()).then_some(reading)
}

/// For a listing that Full BASIC has refused. Of two that fit equally well, Full BASIC comes first,
/// and then GW-BASIC.
fn closest(
    errors: Vec<Diagnostic>,
    reading: impl Fn(Variety) -> Reading,
    commodore: Option<CommodoreReading>,
) -> Result<LoadedListing, Vec<Diagnostic>> {
    let mut best = pc_reading(&reading);
    if best.may_read_better_as(Variety::EightBit) {
        best = std::cmp::min_by_key(best, reading(Variety::EightBit), Reading::faulty);
    }
    let places = errors.iter().map(Diagnostic::place);
    let lines = places.map(|place| place.map(|place| (&place.file, place.line)));
    let mut unread = lines.collect::<BTreeSet<_>>().len();
    let length = best.compiler.listing.lines().count();
    if errors.len() >= limits::ERRORS {
        // Full BASIC gave up counting.
        unread = unread.max(length / 2);
    }
    if let Some(commodore) = commodore.filter(|it| it.is_closer_than(best.unread().min(unread))) {
        return Ok(commodore.accept());
    }
    let are_slips = errors.iter().all(|error| slip_hint(error).is_some());
    if best.unread() >= unread || are_slips || length == 0 {
        return Err(with_other_dialect(errors, &best));
    }
    if let Some(neighbour) = Neighbours::StructuredBasics.suggested_by(&best.syntax_errors()) {
        return Err(vec![neighbour]);
    }
    if best.lines_with(|error| error == GwError::UNDEFINED_LINE) >= unread {
        best.warn_of_missing_line();
    }
    best.accept()
}

/// Adds a note to the first error that the other reading does not have.
fn with_other_dialect(mut errors: Vec<Diagnostic>, other: &Reading) -> Vec<Diagnostic> {
    let listing = &other.compiler.listing;
    let line_of = |place: &Place| (place.file.clone(), place.line);
    let faults = other.flaws.iter().take(limits::ERRORS);
    let faults: Vec<_> = (faults.map(|flaw| line_of(&listing.sources.place(flaw.span)))).collect();
    let is_taken = |error: &Diagnostic| {
        error
            .place()
            .is_some_and(|it| !faults.contains(&line_of(it)))
    };
    if let Some(index) = errors.iter().position(is_taken)
        && other.refused.is_empty()
        && slip_hint(&errors[index]).is_none()
    {
        let name = listing.variety.name();
        let note =
            format!("the listing was read as Full BASIC; `--lang {name}` would take this line");
        errors[index] = errors[index].clone().note(note);
    }
    errors
}

/// A listing, taken for Commodore BASIC V2.
struct CommodoreReading {
    listing: CommodoreListing,
    errors: Vec<Diagnostic>,
    evidence: Evidence,
    faulty: usize,
    /// Whether no slip could hide in it, as `LTE A=1` would.
    is_flawless: bool,
}

impl CommodoreReading {
    fn new(files: &[SavedFile], settings: &Settings) -> Option<Self> {
        if files.iter().any(|file| file.bytes.len() > MOST_TYPED) {
            return None;
        }
        let (listing, errors) = CommodoreListing::read_leniently(files, settings.encoding);
        let review = ListingReview::of(&listing);
        Some(Self {
            evidence: review.evidence(),
            faulty: review.faulty_lines(),
            is_flawless: errors.is_empty() && !listing.has_unnumbered_lines && review.is_flawless(),
            listing,
            errors,
        })
    }

    /// Whether it is meant for a Commodore even if another BASIC takes it.
    fn is_evident(&self) -> bool {
        self.faulty == 0 && self.evidence > Evidence::None
    }

    /// `faulty` lines speak against the closest other BASIC.
    fn is_closer_than(&self, faulty: usize) -> bool {
        match self.evidence {
            Evidence::None => self.is_flawless && faulty > 0 && !self.listing.lines().is_empty(),
            Evidence::Likely => self.faulty <= faulty,
            Evidence::Certain => self.faulty <= faulty.max(self.listing.lines().len().div_ceil(2)),
        }
    }

    fn accept(self) -> LoadedListing {
        LoadedListing::Commodore(match self.errors.is_empty() {
            true => Ok(self.listing),
            false => Err(self.errors),
        })
    }
}

/// A listing, taken for one of Microsoft's BASICs.
struct Reading {
    compiler: Box<GwCompiler>,
    /// Lines that could not even be typed in.
    refused: Vec<LocatedError>,
    flaws: Vec<LocatedError>,
    warnings: Vec<Diagnostic>,
}

impl Reading {
    fn new(files: &[SavedFile], settings: &Settings, variety: Variety) -> Self {
        let mut listing = StoredProgram::new(variety, settings.encoding);
        let refused = files.iter().flat_map(|file| listing.merge(file)).collect();
        let compiler = Box::new(GwCompiler::new(listing));
        Self {
            flaws: compiler.flaws(),
            compiler,
            refused,
            warnings: Vec::new(),
        }
    }

    /// How many lines are wrong, as against only unsupported.
    fn faulty(&self) -> usize {
        self.refused.len() + self.lines_with(|error| error.unsupported.is_none())
    }

    /// A second reading is worth its time only if it would see a faulty line otherwise.
    fn may_read_better_as(&self, variety: Variety) -> bool {
        let listing = &self.compiler.listing;
        let mut other = listing.emptied();
        other.variety = variety;
        let faulty: BTreeSet<_> = self.flaws.iter().map(|flaw| flaw.line).collect();
        let lines = listing.lines().filter(|line| faulty.contains(&line.number));
        let mut texts = lines.map(|line| listing.sources.text(line.span));
        listing.cut_short_at.is_some()
            || texts.any(|text| listing.tokens(text) != other.tokens(text))
    }

    /// How many lines speak against this reading. Jumps to missing lines count only beside worse faults.
    fn unread(&self) -> usize {
        let is_jump = |flaw: &LocatedError| flaw.error == GwError::UNDEFINED_LINE;
        let may_run = self.refused.is_empty() && self.flaws.iter().all(is_jump);
        if may_run { 0 } else { self.faulty() }
    }

    fn lines_with(&self, is_wanted: impl Fn(GwError) -> bool) -> usize {
        let flaws = self.flaws.iter().filter(|flaw| is_wanted(flaw.error));
        flaws.map(|flaw| flaw.line).collect::<BTreeSet<_>>().len()
    }

    fn syntax_errors(&self) -> Vec<Place> {
        let faults = self.flaws.iter().filter(|it| it.error == GwError::SYNTAX);
        let place = |flaw: &LocatedError| self.compiler.listing.sources.place(flaw.span);
        faults.take(limits::ERRORS).map(place).collect()
    }

    /// Such a listing still starts, since much of it may run.
    fn home_computer(&self) -> Option<Diagnostic> {
        let places = [self.syntax_errors(), self.compiler.misread_items()].concat();
        let error = Neighbours::HomeComputerBasics.suggested_by(&places)?;
        Some(
            error
                .into_warning()
                .note("it is read as Microsoft's BASIC for the PC"),
        )
    }

    /// For when nothing else speaks against Full BASIC, whose results may differ.
    fn warn_of_missing_line(&mut self) {
        let jump = self
            .flaws
            .iter()
            .find(|flaw| flaw.error == GwError::UNDEFINED_LINE);
        self.warnings.extend(jump.map(|jump| {
            Diagnostic::warning("there is no such line, so the listing is read as GW-BASIC")
                .at(self.compiler.listing.sources.place(jump.span))
                .hint("Full BASIC would not start; `--lang` chooses the dialect".to_owned())
        }));
    }

    fn accept(mut self) -> Result<LoadedListing, Vec<Diagnostic>> {
        if self.refused.is_empty() {
            match self.home_computer() {
                Some(warning) => self.warnings.push(warning),
                None => self.warnings.extend(self.compiler.warnings()),
            }
            return Ok(LoadedListing::Microsoft(self.compiler, self.warnings));
        }
        let explain = |&flaw: &LocatedError| {
            pc::describe(&self.compiler, flaw)
                .hint("each line must start with a number from 0 to 65529".to_owned())
        };
        Err(self
            .refused
            .iter()
            .take(limits::ERRORS)
            .map(explain)
            .collect())
    }
}
