//! Makes the files that a real C64 loads.

use std::path::Path;

use super::mos6502::{self, BASIC_START};
use super::{Settings, evident_language};
use crate::basic::commodore::{CommodoreListing, ListingReview};
use crate::hardware::c64::images::{D64, DirectoryEntry, FileType, NAME_BYTES};
use crate::listing::{Diagnostic, LanguageName, SavedFile};

const DISK_ID: [u8; 2] = *b"01";

/// With any warnings; or else the errors.
pub type Packed = Result<(Vec<u8>, Vec<Diagnostic>), Vec<Diagnostic>>;

pub enum PackedFormat {
    Prg,
    /// With the disk's name.
    D64(Vec<u8>),
}

impl PackedFormat {
    pub fn of(path: &Path) -> Option<Self> {
        match &*path.extension()?.to_string_lossy().to_lowercase() {
            "prg" => Some(Self::Prg),
            "d64" => Some(Self::D64(petscii_name(path))),
            _ => None,
        }
    }
}

/// Whether a file goes onto a disk as it is.
pub fn is_copied(file: &SavedFile) -> bool {
    copied_type(file).is_some()
}

fn copied_type(file: &SavedFile) -> Option<FileType> {
    match file.extension().as_str() {
        "prg" if file.bytes.contains(&0) || !file.bytes.is_ascii() => Some(FileType::Prg),
        "seq" => Some(FileType::Seq),
        "usr" => Some(FileType::Usr),
        _ => None,
    }
}

/// The listings make one program. On a disk it comes first, and the copies follow it.
pub fn pack(
    listings: &[SavedFile],
    copies: &[SavedFile],
    settings: &Settings,
    format: &PackedFormat,
) -> Packed {
    let PackedFormat::D64(name) = format else {
        return program(&[listings, copies].concat(), settings);
    };
    let (mut disk, mut warnings) = (D64::blank(name, DISK_ID), Vec::new());
    if let Some(first) = listings.first() {
        let bytes;
        (bytes, warnings) = program(listings, settings)?;
        add(&mut disk, &first.path, FileType::Prg, &bytes)?;
    }
    for file in copies {
        let file_type = copied_type(file).unwrap_or(FileType::Prg);
        add(&mut disk, &file.path, file_type, &file.bytes)?;
    }
    Ok((disk.bytes().to_vec(), warnings))
}

fn program(files: &[SavedFile], settings: &Settings) -> Packed {
    let refuse = |message| Err(vec![Diagnostic::error(message)]);
    let is_data = |file: &&SavedFile| copied_type(file).is_some_and(|it| it != FileType::Prg);
    if let Some(data) = files.iter().find(is_data) {
        let name = data.path.display();
        return refuse(format!("{name} is no program, so it needs a .d64"));
    }
    match (files, evident_language(files, settings)) {
        ([file], _) if is_copied(file) => Ok((file.bytes.clone(), Vec::new())),
        (_, Some(LanguageName::Acme)) => mos6502::pack(files, settings),
        (_, None | Some(LanguageName::CommodoreBasic)) => basic(files, settings),
        (_, Some(language)) => refuse(format!("a C64 cannot run {language}")),
    }
}

/// A C64 loads a program with faulty statements too, so they only get warnings.
fn basic(files: &[SavedFile], settings: &Settings) -> Packed {
    let listing = CommodoreListing::read(files, settings.encoding)?;
    if listing.lines().is_empty() {
        return Err(vec![Diagnostic::error("the listing has no lines")]);
    }
    let found = ListingReview::of(&listing).diagnostics();
    let warnings = found.unwrap_or_else(|errors| errors).into_iter();
    let bytes = [&BASIC_START.to_le_bytes()[..], &listing.image(BASIC_START)].concat();
    Ok((bytes, warnings.map(Diagnostic::into_warning).collect()))
}

fn add(
    disk: &mut D64,
    path: &Path,
    file_type: FileType,
    bytes: &[u8],
) -> Result<(), Vec<Diagnostic>> {
    let refusal = |why: String| {
        let message = format!("cannot put {} on the disk: {why}", path.display());
        vec![Diagnostic::error(message)]
    };
    let name = petscii_name(path);
    if (disk.entries().iter().flatten()).any(|entry| entry.name() == name) {
        let name = name.escape_ascii();
        return Err(refusal(format!("another file is named {name}")));
    }
    let written = disk.write(&DirectoryEntry::new(&name, file_type), bytes);
    written.map_err(|fault| refusal(fault.to_string()))
}

/// Without the extension, in unshifted letters. What LOAD could not spell becomes a hyphen.
fn petscii_name(path: &Path) -> Vec<u8> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    // A program that was taken from an image has its own name after that file's.
    let own = stem.split_once("64#").map_or(&*stem, |(_, own)| own);
    let code = |character: char| match character.to_ascii_uppercase() {
        '"' | '#' | '$' | '*' | ',' | ':' | '=' | '?' | '@' => b'-',
        plain @ ' '..='_' => plain as u8,
        _ => b'-',
    };
    own.chars().take(NAME_BYTES).map(code).collect()
}
