//! From the names of files to a machine.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::{RealFolder, Writes, listing_beside, piped, read_file};
use crate::language::{self, Language, Opener, summarise};
use crate::listing::names::is_disk_image;
use crate::listing::{Diagnostic, SavedFile};
use crate::machine::{self, Folders, PackedFormat, Settings};
use crate::session::script::{self, Script};
use crate::session::{Choices, LoadedProgram, Stop};
use crate::shim::{Disk, DiskError, DiskImage, DiskPath, Entry, Folder};

const ROM_NAMES: [&str; 3] = ["kernal", "basic", "chargen"];

/// A listing and the choices made for its run. Unlike a machine, it can move between threads.
#[derive(Clone, Debug, Default)]
pub struct ProgramSetup {
    pub files: Vec<PathBuf>,
    pub choices: Choices,
    /// The first file's folder, unless given.
    pub folder: Option<PathBuf>,
    pub writes: Writes,
    /// The folder with a C64's ROMs. With them, there need be no listing.
    pub roms: Option<PathBuf>,
}

pub fn read_script(path: &Path) -> Result<Script, Stop> {
    script::parse(&read_file(path).map_err(Stop::Unusable)?).map_err(Stop::Failed)
}

impl ProgramSetup {
    /// Takes from a script what the command line has left open.
    pub fn complete_from(&mut self, script: &Script) -> Result<(), Stop> {
        self.choices = self.choices.or(&script.choices);
        if self.files.is_empty() {
            self.files.clone_from(&script.files);
            let is_elsewhere = self.folder.is_none() && names_a_listing_elsewhere(script);
            if is_elsewhere && self.writes == Writes::CarriedOut {
                self.writes = Writes::Refused;
            }
        }
        if self.files.is_empty() && self.roms.is_none() {
            let listing = listing_beside(&script.path).ok_or_else(|| {
                let message = format!("{} names no listing", script.path.display());
                let hint = "begin it with `program FILE`, or give it to `--script`".to_owned();
                Stop::Unusable(Diagnostic::error(message).hint(hint))
            })?;
            self.files.push(listing);
        }
        Ok(())
    }

    /// With what there is to say of the pages that its listings came from.
    pub fn load(&self) -> Result<(LoadedProgram, Vec<Diagnostic>), Stop> {
        let files = self.read_some()?;
        let (settings, folder) = self.settings(&files)?;
        let (machine, notices) = self.opener(&files, &settings).load()?;
        Ok((LoadedProgram { machine, folder }, notices))
    }

    /// Takes `listings`, which may be none or may exist only in memory, for those that are named.
    /// The machine is fit for the debugger.
    pub fn load_from(&self, listings: &[SavedFile]) -> Result<LoadedProgram, Stop> {
        let folder = RealFolder::open(self.folder_for(listings), self.writes)?;
        let (settings, folder) = self.settings_over(folder.for_replays(), listings)?;
        let machine = machine::load(listings, &settings)
            .map_err(|errors| Stop::Failed(summarise(errors, listings)))?;
        Ok(LoadedProgram { machine, folder })
    }

    /// Gives the listing's warnings, if it has no errors.
    pub fn check(&self) -> Result<Vec<Diagnostic>, Stop> {
        let files = self.read_some()?;
        Ok(self.opener(&files, &self.settings(&files)?.0).check()?)
    }

    /// Replaces each page by its listings, and says which they are.
    pub fn listings_in(&self, files: &[SavedFile]) -> Result<Vec<SavedFile>, Stop> {
        let (listings, notices) = self.opener(files, &self.settings(files)?.0).listings()?;
        notices.iter().for_each(super::report);
        Ok(listings)
    }

    /// The bytes of a file for a real C64, with any warnings.
    pub fn pack(&self, format: PackedFormat) -> Result<(Vec<u8>, Vec<Diagnostic>), Stop> {
        let (copies, files): (Vec<_>, Vec<_>) =
            self.read_some()?.into_iter().partition(machine::is_copied);
        if let Some(image) = files.iter().find(|file| is_disk_image(&file.path))
            && self.files.len() > 1
        {
            let name = image.path.display();
            let message = format!("{name} cannot be packed together with other files");
            return Err(Stop::unusable(message));
        }
        let listings = self.listings_in(&files)?;
        machine::pack(&listings, &copies, &self.settings(&files)?.0, &format).map_err(Stop::Failed)
    }

    pub fn table_of_listings(&self) -> Result<Vec<[String; 4]>, Stop> {
        let files = self.read_some()?;
        Ok(self.opener(&files, &self.settings(&files)?.0).table()?)
    }

    fn opener<'a>(&'a self, files: &'a [SavedFile], settings: &'a Settings) -> Opener<'a> {
        Opener {
            files,
            settings,
            selection: self.choices.selection.as_ref(),
        }
    }

    pub fn check_files(&self, files: &[SavedFile]) -> Result<Vec<Diagnostic>, Stop> {
        machine::check(files, &self.settings(files)?.0).map_err(Stop::Failed)
    }

    pub fn language_of(&self, files: &[SavedFile]) -> Result<&'static dyn Language, Stop> {
        Ok(language::named(machine::language(
            files,
            &self.settings(files)?.0,
        )))
    }

    /// Every file that loading reads.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let roms = (self.roms.iter()).flat_map(|folder| ROM_NAMES.map(|name| folder.join(name)));
        let named = self.files.iter().cloned().chain(roms);
        named.chain(self.included_files()).collect()
    }

    /// The other files that loading the listing asks for, whether they are there or not.
    pub fn included_files(&self) -> Vec<PathBuf> {
        let Ok(files) = self.read() else {
            return Vec::new();
        };
        let Ok((mut settings, folder)) = self.settings(&files) else {
            return Vec::new();
        };
        let log = Rc::new(LoggingFolder {
            folder,
            asked_for: RefCell::default(),
        });
        settings.disk = Disk::new(log.clone());
        // A listing with errors is worth watching most of all.
        let _ = self.opener(&files, &settings).load();
        let real = |path: &DiskPath| self.folder_for(&files).join(path.to_string());
        log.asked_for.take().iter().map(real).collect()
    }

    pub fn read(&self) -> Result<Vec<SavedFile>, Stop> {
        let files = self
            .files
            .iter()
            .map(|path| match piped::is_standard_input(path) {
                true => piped::listing(),
                false => read_file(path),
            });
        files.collect::<Result<_, _>>().map_err(Stop::Unusable)
    }

    fn read_some(&self) -> Result<Vec<SavedFile>, Stop> {
        if self.files.is_empty() && self.roms.is_none() {
            return Err(Stop::unusable("no listing is named"));
        }
        self.read()
    }

    fn folder_for<'a>(&'a self, files: &'a [SavedFile]) -> &'a Path {
        self.folder.as_deref().unwrap_or(home_of(files))
    }

    fn folders(&self, files: &[SavedFile]) -> std::io::Result<Folders> {
        Ok(Folders {
            disk: self.folder_for(files).canonicalize()?,
            working: Path::new(".").canonicalize()?,
            listing: home_of(files).canonicalize()?,
        })
    }

    fn settings(&self, files: &[SavedFile]) -> Result<(Settings, Rc<RealFolder>), Stop> {
        self.settings_over(
            RealFolder::open(self.folder_for(files), self.writes)?,
            files,
        )
    }

    fn settings_over(
        &self,
        folder: RealFolder,
        files: &[SavedFile],
    ) -> Result<(Settings, Rc<RealFolder>), Stop> {
        let folder = Rc::new(folder);
        let mut disk = Disk::new(folder.clone());
        if let Some(path) = self.files.iter().find(|path| is_disk_image(path)) {
            disk.image = Some(DiskImage {
                bytes: read_file(path).map_err(Stop::Unusable)?.bytes.into(),
                path: folder.writable_path(path),
            });
        }
        let settings = Settings {
            disk,
            folders: self.folders(files).unwrap_or_default(),
            roms: self.roms.as_deref().map(read_roms).transpose()?,
            ..self.choices.settings()
        };
        Ok((settings, folder))
    }
}

/// A folder that notes which of its files are asked for.
struct LoggingFolder {
    folder: Rc<RealFolder>,
    asked_for: RefCell<Vec<DiskPath>>,
}

impl Folder for LoggingFolder {
    fn read(&self, path: &DiskPath) -> Result<Rc<Vec<u8>>, DiskError> {
        self.asked_for.borrow_mut().push(path.clone());
        self.folder.read(path)
    }

    fn require_file(&self, path: &DiskPath) -> Result<(), DiskError> {
        self.folder.require_file(path)
    }

    fn list(&self, path: &DiskPath) -> Result<Vec<Entry>, DiskError> {
        self.folder.list(path)
    }
}

/// The first listing's folder becomes the program's.
fn names_a_listing_elsewhere(script: &Script) -> bool {
    let folder = |file: &Path| folder_of(file).canonicalize().ok();
    script.files.first().is_some_and(|listing| {
        let both = folder(listing).zip(folder(&script.path));
        both.is_none_or(|(listing, script)| !listing.starts_with(script))
    })
}

fn read_roms(folder: &Path) -> Result<[SavedFile; 3], Stop> {
    let [kernal, basic, characters] =
        ROM_NAMES.map(|name| read_file(&folder.join(name)).map_err(Stop::Unusable));
    Ok([kernal?, basic?, characters?])
}

fn home_of(files: &[SavedFile]) -> &Path {
    (files.first()).map_or(Path::new("."), |first| folder_of(&first.path))
}

pub fn folder_of(file: &Path) -> &Path {
    let parent = file.parent().filter(|path| !path.as_os_str().is_empty());
    parent.unwrap_or(Path::new("."))
}
