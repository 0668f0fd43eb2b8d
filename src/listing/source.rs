//! Source text and spans of it.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Encoding, Excerpt, MappedText, Notation, Place, SavedFile, SavedText, clean};

/// One file, decoded and cleaned for a parser.
#[derive(Debug)]
pub struct Source {
    saved: Arc<SavedText>,
    /// What was cleaned, if it is not the whole file.
    excerpt: Option<Arc<Excerpt>>,
    cleaned: MappedText,
    base: usize,
}

impl Source {
    pub fn path(&self) -> &Path {
        &self.saved.path
    }

    pub fn encoding(&self) -> Encoding {
        self.saved.encoding
    }

    /// What a parser reads: LF line ends and no print artefacts.
    pub fn text(&self) -> &str {
        self.cleaned.as_str()
    }

    /// The span of a range of [`Self::text`].
    pub fn span(&self, range: Range<usize>) -> Span {
        Span {
            start: (self.base + range.start) as u32,
            end: (self.base + range.end) as u32,
        }
    }

    /// Each line of [`Self::text`], without its line end.
    pub fn lines(&self) -> impl Iterator<Item = (Span, &str)> {
        let mut start = 0;
        self.text().split_terminator('\n').map(move |line| {
            let span = self.span(start..start + line.len());
            start += line.len() + 1;
            (span, line)
        })
    }

    pub fn text_of(&self, span: Span) -> &str {
        self.text().get(self.range(span)).unwrap_or_default()
    }

    /// The bytes that the characters beyond ASCII have in the file, by their offsets in
    /// [`Self::text`]. There are none for a listing from a page, or where encoding gives them again.
    pub fn saved_characters(&self, file: &[u8]) -> FxHashMap<usize, Vec<u8>> {
        fn offsets(text: &str) -> impl Iterator<Item = usize> {
            text.match_indices(|c: char| !c.is_ascii())
                .map(|(at, _)| at)
        }
        let is_unicode = self.encoding() != self.encoding().of_strings()
            || self.encoding() == Encoding::Utf8 && str::from_utf8(file).is_ok();
        if self.excerpt.is_some() || is_unicode {
            return FxHashMap::default();
        }
        let saved = offsets(&self.saved.text).zip(self.encoding().characters_beyond_ascii(file));
        let saved: FxHashMap<usize, &[u8]> = saved.collect();
        let entry = |at| Some((at, saved.get(&self.cleaned.origin(at))?.to_vec()));
        offsets(self.text()).filter_map(entry).collect()
    }

    fn range(&self, span: Span) -> Range<usize> {
        let length = self.text().len();
        let local = |offset: u32| (offset as usize).saturating_sub(self.base).min(length);
        local(span.start)..local(span.end)
    }

    fn place(&self, span: Span) -> Place {
        let Range { start, end } = self.range(span);
        let (start, end) = (self.cleaned.origin(start), self.cleaned.origin(end));
        self.saved.place(match &self.excerpt {
            // Markup may stand between the last byte and the next.
            Some(excerpt) if start < end => {
                excerpt.text.origin(start)..excerpt.text.origin(end - 1) + 1
            }
            Some(excerpt) => excerpt.text.origin(start)..0,
            None => start..end,
        })
    }
}

/// A stretch of text in one of the [`Sources`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    /// From the start of this span to the end of a later one.
    pub fn to(self, last: Self) -> Self {
        Self {
            start: self.start,
            end: last.end.max(self.start),
        }
    }

    pub fn contains(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    /// A part of this span, counted in bytes from its start.
    pub fn part(self, range: Range<usize>) -> Self {
        Self {
            start: self.start + range.start as u32,
            end: self.start + range.end as u32,
        }
    }
}

/// All the files of one program. They share one range of offsets, which keeps a [`Span`] small.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: Vec<Arc<Source>>,
}

impl Sources {
    /// Decodes and cleans a file. Its encoding is detected unless one is given.
    pub fn add(
        &mut self,
        file: &SavedFile,
        encoding: Option<Encoding>,
        notation: Notation,
    ) -> Arc<Source> {
        if let Some(excerpt) = &file.excerpt {
            return self.add_saved(excerpt.page.clone(), Some(excerpt.clone()), notation);
        }
        let encoding = encoding.unwrap_or_else(|| Encoding::detect(&file.bytes));
        let saved = SavedText::new(&file.path, &encoding.decode(&file.bytes), encoding);
        self.add_saved(saved.into(), None, notation)
    }

    /// Adds text that no file holds, such as an expression typed at a prompt.
    pub fn add_text(&mut self, name: &str, text: &str, notation: Notation) -> Arc<Source> {
        let saved = SavedText::new(Path::new(name), text, Encoding::Utf8);
        self.add_saved(saved.into(), None, notation)
    }

    fn add_saved(
        &mut self,
        saved: Arc<SavedText>,
        excerpt: Option<Arc<Excerpt>>,
        notation: Notation,
    ) -> Arc<Source> {
        let text = (excerpt.as_ref()).map_or(&*saved.text, |excerpt| excerpt.text.as_str());
        let source = Arc::new(Source {
            cleaned: clean(text, notation),
            saved,
            excerpt,
            base: self
                .files
                .last()
                .map_or(0, |last| last.base + last.text().len() + 1),
        });
        self.files.push(source.clone());
        source
    }

    /// The file that holds a span.
    pub fn file(&self, span: Span) -> Option<&Arc<Source>> {
        let after = self
            .files
            .partition_point(|file| file.base <= span.start as usize);
        self.files[..after].last()
    }

    pub fn text(&self, span: Span) -> &str {
        self.file(span).map_or("", |file| file.text_of(span))
    }

    /// Where a span is in the file as saved.
    pub fn place(&self, span: Span) -> Place {
        self.file(span)
            .map(|file| file.place(span))
            .unwrap_or_default()
    }
}
