//! Finds files under folders.

use std::fs;
use std::path::{Path, PathBuf};

use crate::session::Stop;

/// The paths that are files, and the wanted files under those that are folders, in order of name.
pub fn files_in(
    paths: &[PathBuf],
    is_wanted: impl Fn(&Path) -> bool,
) -> Result<Vec<PathBuf>, Stop> {
    let mut files = Vec::new();
    for path in paths {
        let metadata = fs::metadata(path).map_err(|why| Stop::cannot("read", path, why))?;
        match metadata.is_dir() {
            true => search(path, &is_wanted, &mut files)?,
            false => files.push(path.clone()),
        }
    }
    files.sort();
    files.dedup();
    Ok(files)
}

fn search(
    folder: &Path,
    is_wanted: &dyn Fn(&Path) -> bool,
    files: &mut Vec<PathBuf>,
) -> Result<(), Stop> {
    let unreadable = |why| Stop::cannot("read", folder, why);
    for entry in fs::read_dir(folder).map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        let path = entry.path();
        if entry.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        }
        if entry.file_type().map_err(unreadable)?.is_dir() {
            // Build tools such as cargo mark their folders, which may hold copies of tests.
            if !path.join("CACHEDIR.TAG").exists() {
                search(&path, is_wanted, files)?;
            }
        } else if is_wanted(&path) {
            files.push(path.strip_prefix(".").unwrap_or(&path).to_owned());
        }
    }
    Ok(())
}
