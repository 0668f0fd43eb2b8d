//! Files as they were saved, and listings that were taken out of them.

use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Diagnostic, Encoding, LanguageName, MappedText, Place};

/// A file as it was saved, or a listing from one.
#[derive(Clone, Debug)]
pub struct SavedFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    /// With this there are no `bytes`.
    pub excerpt: Option<Arc<Excerpt>>,
}

/// A listing that was taken from a page.
#[derive(Debug)]
pub struct Excerpt {
    pub text: MappedText,
    pub page: Arc<SavedText>,
    /// BASIC has none: its dialect is told as that of any other listing.
    pub language: Option<LanguageName>,
}

impl SavedFile {
    pub const MAX_BYTES: usize = 32 << 20;

    pub fn new(path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            path: path.into(),
            bytes: bytes.into(),
            excerpt: None,
        }
    }

    pub fn of_excerpt(excerpt: Excerpt) -> Self {
        Self {
            path: excerpt.page.path.clone(),
            bytes: Vec::new(),
            excerpt: Some(Arc::new(excerpt)),
        }
    }

    pub fn read_from(path: &Path, reader: impl Read) -> Result<Self, Diagnostic> {
        Self::read_up_to(path, reader, Self::MAX_BYTES)
    }

    pub fn read_up_to(
        path: &Path,
        reader: impl Read,
        most_bytes: usize,
    ) -> Result<Self, Diagnostic> {
        let mut bytes = Vec::new();
        (reader.take(most_bytes as u64 + 1).read_to_end(&mut bytes))
            .map_err(|why| unreadable(path, why))?;
        if bytes.len() > most_bytes {
            let limit = most_bytes >> 20;
            return Err(unreadable(path, format!("it is larger than {limit} MiB")));
        }
        Ok(Self::new(path, bytes))
    }

    /// The file name's extension, in lower case.
    pub fn extension(&self) -> String {
        let extension = self.path.extension().unwrap_or_default();
        extension.to_string_lossy().to_lowercase()
    }
}

pub fn unreadable(path: &Path, why: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot read {}: {why}", path.display()))
}

/// A decoded file, with LF line ends.
#[derive(Debug)]
pub struct SavedText {
    pub path: PathBuf,
    pub encoding: Encoding,
    pub text: String,
    line_starts: Vec<u32>,
}

impl SavedText {
    pub fn new(path: &Path, text: &str, encoding: Encoding) -> Self {
        let text = text
            .trim_end_matches(['\r', '\n', '\0'])
            .strip_suffix('\x1a')
            .map_or(text, |text| text.trim_end_matches('\x1a'));
        let text = if text.contains('\r') {
            text.replace("\r\n", "\n").replace('\r', "\n")
        } else {
            text.to_owned()
        };
        let breaks = text.match_indices('\n').map(|(at, _)| at as u32 + 1);
        Self {
            path: path.to_owned(),
            encoding,
            line_starts: std::iter::once(0).chain(breaks).collect(),
            text,
        }
    }

    /// Counted from 1.
    pub fn line_at(&self, offset: usize) -> usize {
        (self.line_starts).partition_point(|&at| at as usize <= offset)
    }

    /// The part of `range` that is on its first line.
    pub fn place(self: &Arc<Self>, range: Range<usize>) -> Place {
        let start = self.text.floor_char_boundary(range.start);
        let line = self.line_at(start);
        let line_start = self.line_starts[line - 1] as usize;
        let line_end = (self.line_starts.get(line)).map_or(self.text.len(), |&at| at as usize - 1);
        let end = (self.text.floor_char_boundary(range.end)).clamp(start, line_end);
        let text = &self.text[line_start..line_end];
        Place::new(self, line, text, start - line_start..end - line_start)
    }
}
