//! Chooses the machine for a listing.

use super::dialect::{self, LoadedListing};
use super::{Machine, Output, commodore, mos6502, panel, pc};
use crate::basic::commodore::{CommodoreListing, ListingReview};
use crate::basic::driver::Driver;
use crate::basic::full::FullVariety;
use crate::basic::number::Arithmetic;
use crate::listing::{Diagnostic, Encoding, LanguageName, SavedFile};
use crate::shim::Disk;

/// What a 6502 program runs on.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[strum(serialize_all = "lowercase")]
pub enum MachineKind {
    #[default]
    C64,
    Bare,
}

/// Where a 6502 program starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StartAddress {
    Number(u16),
    Label(String),
}

impl std::fmt::Display for StartAddress {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Number(address) => write!(f, "${address:04x}"),
            Self::Label(name) => f.write_str(name),
        }
    }
}

/// Everything besides the listing and its input that decides how a run goes.
#[derive(Clone, Default)]
pub struct Settings {
    pub language: Option<LanguageName>,
    pub encoding: Option<Encoding>,
    pub arithmetic: Option<Arithmetic>,
    pub seed: u64,
    pub disk: Disk,
    pub folders: mos6502::Folders,
    pub board: MachineKind,
    pub load_address: Option<u16>,
    pub start_address: Option<StartAddress>,
    /// A C64's KERNAL, BASIC and character ROMs, to use instead of the built-in ones.
    pub roms: Option<[SavedFile; 3]>,
}

/// Builds a machine that is about to run the listing. Warnings become its first output.
pub fn load(files: &[SavedFile], settings: &Settings) -> Result<Box<dyn Machine>, Vec<Diagnostic>> {
    match read(files, settings)? {
        LoadedListing::Machine(machine) => Ok(machine),
        LoadedListing::Full(basic) => Ok(Box::new(Driver::new(*basic))),
        LoadedListing::Microsoft(compiler, warnings) => pc::load(*compiler, warnings, settings),
        LoadedListing::Commodore(listing) => {
            commodore::load(listing?, settings).map_err(|e| vec![e])
        }
    }
}

/// Gives a listing's warnings, or else its errors, with those that a run would only meet on its way.
pub fn check(files: &[SavedFile], settings: &Settings) -> Result<Vec<Diagnostic>, Vec<Diagnostic>> {
    let warning = |output| match output {
        Output::Notice(warning) => Some(warning),
        _ => None,
    };
    let warnings = |output: Vec<Output>| Ok(output.into_iter().filter_map(warning).collect());
    match read(files, settings)? {
        LoadedListing::Machine(mut machine) => warnings(machine.take_output()),
        LoadedListing::Full(mut basic) => warnings(basic.take_output()),
        LoadedListing::Microsoft(compiler, warnings) => match pc::check(&compiler) {
            errors if errors.is_empty() => Ok(warnings),
            errors => Err([errors, warnings].concat()),
        },
        LoadedListing::Commodore(listing) => ListingReview::of(&listing?).diagnostics(),
    }
}

/// The language that a listing would be run as.
pub fn language(files: &[SavedFile], settings: &Settings) -> LanguageName {
    evident_language(files, settings).unwrap_or_else(|| match read(files, settings) {
        Ok(LoadedListing::Microsoft(compiler, _)) => compiler.listing.variety.name(),
        Ok(LoadedListing::Commodore(_)) => LanguageName::CommodoreBasic,
        Ok(LoadedListing::Full(basic)) if basic.variety() == FullVariety::True => {
            LanguageName::TrueBasic
        }
        Ok(LoadedListing::Full(_) | LoadedListing::Machine(_)) | Err(_) => LanguageName::FullBasic,
    })
}

/// The one that is asked for, or that the file's name tells.
pub fn evident_language(files: &[SavedFile], settings: &Settings) -> Option<LanguageName> {
    settings.language.or_else(|| match files.first() {
        Some(file) if let Some(excerpt) = &file.excerpt => excerpt.language,
        Some(file) if file.extension() == "panel" => Some(LanguageName::Panel),
        Some(file) if file.extension() == "tru" => Some(LanguageName::TrueBasic),
        Some(file) if mos6502::is_basic(file, settings) => Some(LanguageName::CommodoreBasic),
        Some(file) => mos6502::is_program(file).then_some(LanguageName::Acme),
        None => settings.roms.as_ref().map(|_| LanguageName::Acme),
    })
}

fn read(files: &[SavedFile], settings: &Settings) -> Result<LoadedListing, Vec<Diagnostic>> {
    let machine = match (evident_language(files, settings), settings.board) {
        (Some(LanguageName::Acme), MachineKind::C64) => mos6502::load_c64(files, settings),
        (None | Some(LanguageName::CommodoreBasic), MachineKind::C64)
            if settings.roms.is_some() =>
        {
            let listing = CommodoreListing::read(files, settings.encoding);
            return Ok(LoadedListing::Commodore(listing));
        }
        _ if settings.roms.is_some() => Err(vec![Diagnostic::error("--roms is only for the C64")]),
        (Some(LanguageName::Acme), MachineKind::Bare) => mos6502::load_bare(files, settings),
        (Some(LanguageName::Panel), _) => panel::load(files, settings),
        _ => return dialect::read(files, settings),
    };
    machine.map(LoadedListing::Machine)
}
