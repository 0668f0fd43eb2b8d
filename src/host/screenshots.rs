//! What a script's `screenshot` does.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::rc::Rc;

use super::{RealFolder, Writes, folder_of};
use crate::listing::Diagnostic;
use crate::session::{FileStore, ScreenshotTaker, Stop};
use crate::shim::{Change, DiskError, DiskPath, Folder, Frame, Rgb};

/// The pictures beside one script.
pub struct Screenshots<'a> {
    pub script: &'a Path,
    pub mode: ScreenshotMode<'a>,
}

pub enum ScreenshotMode<'a> {
    Write,
    /// With the listing, if the script plays many: each gets its own pictures of a failure.
    Compare(Option<&'a Path>),
    /// Writes those that differ, and adds their names to the list.
    Update(&'a mut Vec<String>),
}

impl<'a> Screenshots<'a> {
    pub fn written_beside(script: &'a Path) -> Self {
        let mode = ScreenshotMode::Write;
        Self { script, mode }
    }
}

impl ScreenshotTaker for Screenshots<'_> {
    fn take(&mut self, frame: &Frame, name: &DiskPath) -> Result<(), Stop> {
        let script = self.script;
        let folder = RealFolder::open(folder_of(script), Writes::CarriedOut)?;
        let failures: Vec<_> = match self.mode {
            ScreenshotMode::Write => Vec::new(),
            ScreenshotMode::Compare(listing) => failure_pictures(name, listing).collect(),
            ScreenshotMode::Update(_) => failure_pictures(name, None).collect(),
        };
        for path in &failures {
            // A picture that is left over does no harm.
            let _ = folder.carry_out(path, &Change::Removed);
        }
        match &mut self.mode {
            ScreenshotMode::Write => write(&folder, name, frame),
            ScreenshotMode::Compare(_) => {
                compare(&folder, script, name, frame, &failures).map_err(Stop::failed)
            }
            ScreenshotMode::Update(_)
                if golden(&folder, name).is_ok_and(|old| difference(&old, frame).is_none()) =>
            {
                Ok(())
            }
            ScreenshotMode::Update(written) => {
                write(&folder, name, frame)?;
                written.push(shown(script, name));
                Ok(())
            }
        }
    }
}

fn write(folder: &RealFolder, name: &DiskPath, frame: &Frame) -> Result<(), Stop> {
    let written = folder.carry_out(name, &Change::File(Rc::new(frame.to_png())));
    written.map_err(|why| Stop::unusable(format!("cannot write {name}: {why}")))
}

fn shown(script: &Path, name: &DiskPath) -> String {
    script
        .with_file_name(name.to_string())
        .display()
        .to_string()
}

fn golden(folder: &RealFolder, name: &DiskPath) -> Result<Frame, String> {
    let unreadable = |why: String| format!("cannot read {name}: {why}");
    match folder.read(name) {
        Ok(bytes) => Frame::from_png(&bytes).map_err(|why| unreadable(why.to_string())),
        Err(DiskError::Missing) => Err(format!("the golden picture {name} is missing")),
        Err(why) => Err(unreadable(why.to_string())),
    }
}

fn compare(
    folder: &RealFolder,
    script: &Path,
    name: &DiskPath,
    found: &Frame,
    failures: &[DiskPath],
) -> Result<(), Diagnostic> {
    let hint = || "`typein test --update` records the present picture".to_owned();
    let golden = golden(folder, name).map_err(|why| Diagnostic::error(why).hint(hint()))?;
    let Some(how) = difference(&golden, found) else {
        return Ok(());
    };
    let mut error = Diagnostic::error(format!("the picture differs from {name}")).note(how);
    for (path, picture) in failures.iter().zip([found, &marked(&golden, found)]) {
        error = error.note(match write(folder, path, picture) {
            Ok(()) => format!("see {}", shown(script, path)),
            Err(_) => format!("{} cannot be written", shown(script, path)),
        });
    }
    Err(error.hint(hint()))
}

/// Where a failed comparison leaves the actual picture, and the one that marks the differences.
fn failure_pictures(golden: &DiskPath, listing: Option<&Path>) -> impl Iterator<Item = DiskPath> {
    let label = listing.map_or(String::new(), |path| {
        let name = path.to_string_lossy();
        name.replace(|c: char| !c.is_alphanumeric(), "-") + "."
    });
    ["actual.png", "diff.png"]
        .into_iter()
        .filter_map(move |ending| {
            let (folder, name) = golden.split()?;
            let name = Path::new(name).with_extension(format!("{label}{ending}"));
            folder.join(name.to_str()?).ok()
        })
}

/// Magenta where the pictures differ, and a pale grey copy where they agree.
fn marked(golden: &Frame, found: &Frame) -> Frame {
    const MARK: Rgb = Rgb::new(255, 0, 255);
    let (width, height) = (
        golden.width().max(found.width()),
        golden.height().max(found.height()),
    );
    let mut marked = Frame::new(width, height, MARK);
    for (x, y) in (0..height as i32).flat_map(|y| (0..width as i32).map(move |x| (x, y))) {
        if let Some(colour) = golden.pixel(x, y).filter(|&c| found.pixel(x, y) == Some(c)) {
            let pale = 192
                + colour
                    .channels()
                    .map(|channel| channel / 12)
                    .iter()
                    .sum::<u8>();
            marked.set(x, y, Rgb::new(pale, pale, pale));
        }
    }
    marked
}

fn difference(golden: &Frame, found: &Frame) -> Option<String> {
    let size = |frame: &Frame| format!("{} by {}", frame.width(), frame.height());
    if size(golden) != size(found) {
        return Some(format!("expected {}, found {}", size(golden), size(found)));
    }
    let pairs = golden.pixels().iter().zip(found.pixels()).enumerate();
    let mut unequal = pairs.filter(|(_, (expected, found))| expected != found);
    let (index, (expected, found)) = unequal.next()?;
    let width = golden.width() as usize;
    Some(format!(
        "at {}, {}: expected {expected}, found {found}; differing pixels: {}",
        index % width,
        index / width,
        unequal.count() + 1
    ))
}

/// Saves a picture in the working folder, under the first name that is free.
pub fn save_numbered(picture: &Frame) -> io::Result<String> {
    for name in (1..=u16::MAX).map(|number| format!("typein-{number}.png")) {
        match File::create_new(&name) {
            Err(why) if why.kind() == io::ErrorKind::AlreadyExists => {}
            file => return file?.write_all(&picture.to_png()).map(|()| name),
        }
    }
    Err(io::ErrorKind::AlreadyExists.into())
}

/// As [`save_numbered`], unless there is a name.
pub fn save_picture(picture: &Frame, name: Option<&str>) -> Result<String, Stop> {
    match name {
        None => save_numbered(picture)
            .map_err(|why| Stop::unusable(format!("cannot save a screenshot: {why}"))),
        Some(name) if name.to_ascii_lowercase().ends_with(".png") => {
            super::save(name.as_ref(), &picture.to_png()).map(|()| name.to_owned())
        }
        Some(_) => Err(Stop::unusable("a screenshot's name must end in `.png`")),
    }
}
