//! What a file's name says that it is.

use std::path::Path;

pub const LISTING_EXTENSIONS: [&str; 12] = [
    "bas", "tru", "asm", "a", "s", "src", "prg", "p00", "bin", "panel", "d64", "t64",
];
/// A search takes a page only through a script: any folder may have a text and a `.out` of one name.
pub const PAGE_EXTENSIONS: [&str; 4] = ["html", "htm", "md", "txt"];

pub fn is_script(path: &Path) -> bool {
    has_extension(path, "play")
}

/// Whether it is one of a C64's binary files.
pub fn is_commodore_file(path: &Path) -> bool {
    (["prg", "p00", "d64", "t64"].iter()).any(|e| has_extension(path, e))
}

pub fn is_disk_image(path: &Path) -> bool {
    has_extension(path, "d64")
}

pub fn is_listing(path: &Path) -> bool {
    LISTING_EXTENSIONS.iter().any(|e| has_extension(path, e))
}

pub fn is_page(path: &Path) -> bool {
    PAGE_EXTENSIONS.iter().any(|e| has_extension(path, e))
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|e| e.eq_ignore_ascii_case(extension))
}
