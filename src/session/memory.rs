//! A host's files and console, where there is no system to have them.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::{FileStore, ScreenshotTaker, Stop, TextOutput};
use crate::listing::names::is_disk_image;
use crate::listing::{Diagnostic, SavedFile};
use crate::shim::{Change, Disk, DiskError, DiskImage, DiskPath, Entry, Folder, Frame};

/// A folder exists while it holds a file.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles(RefCell<BTreeMap<DiskPath, Rc<Vec<u8>>>>);

impl MemoryFiles {
    pub fn insert(&self, path: DiskPath, bytes: Vec<u8>) {
        self.0.borrow_mut().insert(path, Rc::new(bytes));
    }

    pub fn paths(&self) -> Vec<DiskPath> {
        self.0.borrow().keys().cloned().collect()
    }

    /// A disk that starts with the files as they are now. A `.d64` among the listings is in the drive.
    pub fn disk_for(&self, listings: &[SavedFile]) -> Disk {
        let mut disk = Disk::new(Rc::new(self.clone()));
        let image = listings.iter().find(|file| is_disk_image(&file.path));
        disk.image = image.map(|image| DiskImage {
            bytes: Rc::new(image.bytes.clone()),
            path: (image.path.file_name())
                .and_then(|name| DiskPath::default().join(name.to_str()?).ok()),
        });
        disk
    }
}

impl Folder for MemoryFiles {
    fn read(&self, path: &DiskPath) -> Result<Rc<Vec<u8>>, DiskError> {
        match self.0.borrow().get(path) {
            Some(bytes) => Ok(bytes.clone()),
            None if self.list(path).is_ok() => Err(DiskError::IsFolder),
            None => Err(DiskError::Missing),
        }
    }

    fn require_file(&self, path: &DiskPath) -> Result<(), DiskError> {
        self.read(path).map(drop)
    }

    fn list(&self, folder: &DiskPath) -> Result<Vec<Entry>, DiskError> {
        let entry = |path: &DiskPath| {
            let (name, rest) = path.names().strip_prefix(folder.names())?.split_first()?;
            Some(Entry {
                name: name.clone(),
                is_folder: !rest.is_empty(),
            })
        };
        let mut entries: Vec<Entry> = self.0.borrow().keys().filter_map(entry).collect();
        entries.dedup();
        match entries.is_empty() && !folder.names().is_empty() {
            true => Err(DiskError::MissingFolder),
            false => Ok(entries),
        }
    }
}

impl FileStore for MemoryFiles {
    fn carry_out(&self, path: &DiskPath, change: &Change) -> Result<(), DiskError> {
        let mut files = self.0.borrow_mut();
        match change {
            Change::File(bytes) | Change::Grown { bytes, .. } => {
                drop(files.insert(path.clone(), bytes.clone()))
            }
            Change::Removed => drop(files.remove(path)),
            Change::RenamedTo(new) => {
                let bytes = files.remove(path).ok_or(DiskError::Missing)?;
                files.insert(new.clone(), bytes);
            }
            Change::Folder => {}
        }
        Ok(())
    }
}

impl ScreenshotTaker for &MemoryFiles {
    fn take(&mut self, picture: &Frame, name: &DiskPath) -> Result<(), Stop> {
        self.insert(name.clone(), picture.to_png());
        Ok(())
    }
}

/// Keeps what a run prints and says until it is taken.
#[derive(Clone, Debug, Default)]
pub struct Transcript {
    pub text: String,
    pub notices: Vec<Diagnostic>,
    is_line_open: bool,
}

impl TextOutput for Transcript {
    fn print(&mut self, text: &str) -> Result<(), Stop> {
        self.text.push_str(text);
        self.is_line_open = text
            .chars()
            .next_back()
            .map_or(self.is_line_open, |last| last != '\n');
        Ok(())
    }

    fn is_line_open(&self) -> bool {
        self.is_line_open
    }

    fn notice(&mut self, diagnostic: &Diagnostic) -> Result<(), Stop> {
        self.notices.push(diagnostic.clone());
        Ok(())
    }

    fn say(&mut self, text: &str) {
        self.notices.push(Diagnostic::notice(text.trim_end()));
    }
}
