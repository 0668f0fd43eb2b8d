//! Writes a file whole or not at all, so that a failure leaves the older one as it was.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Seek, Write};
use std::path::{Path, PathBuf};

use same_file::{Handle, is_same_file};
use tempfile::NamedTempFile;

use super::folder_of;
use super::terminal::Stream;
use crate::session::Stop;

pub fn save(path: &Path, bytes: &[u8]) -> Result<(), Stop> {
    let saved = OutputFile::holding(path, bytes).and_then(OutputFile::commit);
    saved.map_err(|why| Stop::cannot("write", path, why))
}

/// Tells, before a long run, whether its result could be saved. It changes nothing.
pub fn ensure_writable(path: &Path) -> Result<(), Stop> {
    // To open a named pipe would give its reader an end of file.
    let tried = match is_special(path) {
        true => Ok(()),
        false => OutputFile::create(path).map(drop),
    };
    tried.map_err(|why| Stop::cannot("write", path, why))
}

/// Refuses an output that would replace one of the inputs, or another output.
pub fn ensure_apart(outputs: &[&Path], inputs: &[PathBuf]) -> Result<(), Stop> {
    let files: Vec<_> = outputs.iter().filter(|path| !is_special(path)).collect();
    let is_same = |a: &Path, b: &Path| b.is_file() && is_same_file(a, b).unwrap_or(false);
    let place = |path: &Path| Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?));
    for (index, &&output) in files.iter().enumerate() {
        let is_this = |other: &&&Path| {
            is_same(output, other) || place(output).is_some() && place(output) == place(other)
        };
        let why = if inputs.iter().any(|input| is_same(output, input)) {
            "it is one of the inputs"
        } else if is_stream(output, Handle::stdin()) {
            "it is the standard input"
        } else if stream_at(output).is_none() && files[..index].iter().any(is_this) {
            "it is named for two outputs"
        } else {
            continue;
        };
        return Err(Stop::cannot("write", output, why));
    }
    Ok(())
}

/// A file that is being written. Dropped without [`Self::commit`], it leaves the older one.
pub enum OutputFile {
    Draft(NamedTempFile, PathBuf),
    /// A device or a pipe is written to, never replaced.
    Direct(File),
    /// The name leads to one of the process's own streams, which may be a log that others add to.
    Stream(Stream),
}

impl OutputFile {
    pub fn create(path: &Path) -> io::Result<Self> {
        if let Some(stream) = stream_at(path) {
            return Ok(Self::Stream(stream));
        }
        if is_special(path) {
            return File::options().append(true).open(path).map(Self::Direct);
        }
        Self::draft(path.canonicalize().unwrap_or_else(|_| path.to_owned()))
    }

    pub fn holding(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        let mut file = Self::create(path)?;
        file.write_all(bytes).map(|()| file)
    }

    /// `path` is no link.
    pub fn draft(path: PathBuf) -> io::Result<Self> {
        let permissions = match fs::metadata(&path) {
            Ok(older) if older.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
            Ok(older) if !older.is_file() || older.permissions().readonly() => {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
            older => older.map(|older| older.permissions()),
        };
        let draft = tempfile::Builder::new()
            .prefix(".typein-")
            .make_in(folder_of(&path), |name| File::create_new(name))?;
        if let Ok(permissions) = permissions {
            draft.as_file().set_permissions(permissions)?;
        }
        Ok(Self::Draft(draft, path))
    }

    /// Where there is no older result to keep, the file can be read while it grows.
    pub fn visible_if_new(self) -> io::Result<Self> {
        match self {
            Self::Draft(draft, path) if !fs::metadata(&path).is_ok_and(|older| older.len() > 0) => {
                Ok(Self::Direct(draft.persist(path)?))
            }
            other => Ok(other),
        }
    }

    /// Whether what is written could reach a screen.
    pub fn is_shown(&self) -> bool {
        match self {
            Self::Draft(..) => false,
            Self::Direct(file) => file.is_terminal(),
            Self::Stream(_) => true,
        }
    }

    pub fn commit(mut self) -> io::Result<()> {
        self.flush()?;
        if let Self::Draft(draft, path) = self {
            draft.persist(path)?;
        }
        Ok(())
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Draft(draft, _) => draft.as_file_mut(),
            Self::Direct(file) => file,
            Self::Stream(stream) => stream,
        }
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}

impl Seek for OutputFile {
    fn seek(&mut self, position: io::SeekFrom) -> io::Result<u64> {
        match self {
            Self::Draft(draft, _) => draft.as_file_mut().seek(position),
            Self::Direct(file) => file.seek(position),
            Self::Stream(_) => Err(io::ErrorKind::NotSeekable.into()),
        }
    }
}

/// A device, a pipe, or a descriptor that the caller has opened.
fn is_special(path: &Path) -> bool {
    ["/dev/fd", "/proc/self/fd"]
        .iter()
        .any(|folder| path.starts_with(folder))
        || fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

fn stream_at(path: &Path) -> Option<Stream> {
    match path.to_str() {
        Some("/dev/stdout" | "/dev/fd/1" | "/proc/self/fd/1") => Some(Stream::Output),
        Some("/dev/stderr" | "/dev/fd/2" | "/proc/self/fd/2") => Some(Stream::Messages),
        _ if is_stream(path, Handle::stdout()) => Some(Stream::Output),
        _ if is_stream(path, Handle::stderr()) => Some(Stream::Messages),
        _ => None,
    }
}

fn is_stream(path: &Path, stream: io::Result<Handle>) -> bool {
    path.is_file() && Handle::from_path(path).is_ok_and(|file| stream.is_ok_and(|own| own == file))
}
