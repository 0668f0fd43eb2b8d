//! What the reader works on: a listing, and the files beside it.

use std::fmt::Display;
use std::rc::Rc;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize};

use crate::language::{Opener, Selection};
use crate::listing::{Diagnostic, LanguageName, SavedFile, unreadable};
use crate::machine::Settings;
use crate::session::{Choices, LoadedProgram, MemoryFiles, Stop};
use crate::shim::{DiskPath, Folder};

#[derive(Clone, Deserialize, Serialize)]
pub struct File {
    pub name: String,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

#[derive(Clone, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Project {
    /// Of the editor's text.
    pub name: String,
    pub text: String,
    /// If not, the text only shows what `sources` hold.
    pub is_editable: bool,
    /// The files that the listing was taken from, and which of their listings.
    pub sources: Vec<String>,
    pub selection: Option<String>,
    /// Instead of the one that is detected.
    pub language: Option<String>,
    pub files: Vec<File>,
}

impl Project {
    /// The names of the files that run.
    pub fn listing_names(&self) -> &[String] {
        match self.is_editable {
            true => std::slice::from_ref(&self.name),
            false => &self.sources,
        }
    }

    pub fn choices(&self) -> Choices {
        let selection = self.selection.as_ref().filter(|_| !self.is_editable);
        Choices {
            selection: selection.and_then(|text| Selection::from_str(text).ok()),
            language: (self.language.as_ref()).and_then(|name| LanguageName::from_str(name).ok()),
            ..Choices::default()
        }
    }

    /// Those that no program could name are left out.
    pub fn folder(&self) -> Rc<MemoryFiles> {
        let folder = MemoryFiles::default();
        let files = self.files.iter().map(|file| (&file.name, &file.bytes[..]));
        let listing = (self.is_editable).then_some((&self.name, self.text.as_bytes()));
        for (name, bytes) in files.chain(listing) {
            if let Ok(path) = DiskPath::default().join(name) {
                folder.insert(path, bytes.to_vec());
            }
        }
        Rc::new(folder)
    }
}

/// Listings, with all that is needed to open them.
pub struct Listings {
    pub files: Vec<SavedFile>,
    pub settings: Settings,
    selection: Option<Selection>,
    folder: Rc<MemoryFiles>,
}

impl Listings {
    pub fn read(
        names: &[String],
        folder: &Rc<MemoryFiles>,
        choices: &Choices,
    ) -> Result<Self, Stop> {
        let files = names.iter().map(|name| read(folder, name));
        let files = files.collect::<Result<Vec<_>, _>>()?;
        if files.is_empty() {
            return Err(Stop::unusable("there is no listing among the files"));
        }
        Ok(Self {
            settings: Settings {
                disk: folder.disk_for(&files),
                ..choices.settings()
            },
            files,
            selection: choices.selection.clone(),
            folder: folder.clone(),
        })
    }

    pub fn opener(&self) -> Opener<'_> {
        Opener {
            files: &self.files,
            settings: &self.settings,
            selection: self.selection.as_ref(),
        }
    }

    pub fn load(self) -> Result<(LoadedProgram, Vec<Diagnostic>), Stop> {
        let ((machine, notices), folder) = (self.opener().load()?, self.folder);
        Ok((LoadedProgram { machine, folder }, notices))
    }
}

pub fn read(folder: &MemoryFiles, name: &str) -> Result<SavedFile, Stop> {
    let bytes = (DiskPath::default().join(name)).and_then(|path| folder.read(&path));
    let bytes = bytes.map_err(|why| Stop::Unusable(unreadable(name.as_ref(), why)))?;
    SavedFile::read_from(name.as_ref(), &bytes[..]).map_err(Stop::Unusable)
}

/// A value that the page spells as the command line does.
pub fn parsed<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(from: D) -> Result<T, D::Error> {
    (String::deserialize(from)?.parse()).map_err(serde::de::Error::custom)
}
