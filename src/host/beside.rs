//! Files that share a name.

use std::path::{Path, PathBuf};

use crate::listing::names::{LISTING_EXTENSIONS, PAGE_EXTENSIONS};

/// The listing that shares a script's name.
pub fn listing_beside(script: &Path) -> Option<PathBuf> {
    let mut extensions = LISTING_EXTENSIONS.iter().chain(&PAGE_EXTENSIONS);
    extensions.find_map(|e| beside(script, e))
}

/// The file that differs only in its extension, in lower or upper case.
pub fn beside(path: &Path, extension: &str) -> Option<PathBuf> {
    [extension.to_owned(), extension.to_uppercase()]
        .map(|extension| path.with_extension(extension))
        .into_iter()
        .find(|path| path.is_file())
}
