//! What `typein` says about a listing, and how it is laid out.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet};

use super::SavedText;

/// A marked part of one line of a file as it was saved.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    pub text: String,
    /// Bytes of `text`, on character boundaries.
    marked: Range<usize>,
    /// How many characters of a very long line come before `text`.
    skipped: usize,
    whole: WholeFile,
}

/// It takes no part in comparing or printing a place.
#[derive(Clone, Default)]
struct WholeFile(Option<Arc<SavedText>>);

impl PartialEq for WholeFile {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for WholeFile {}

impl fmt::Debug for WholeFile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("..")
    }
}

impl Place {
    pub(super) fn new(
        file: &Arc<SavedText>,
        line: usize,
        text: &str,
        marked: Range<usize>,
    ) -> Self {
        const MARGIN: usize = 400;
        const LONGEST_START: usize = 10_000;
        let from = match marked.start {
            ..=LONGEST_START => 0,
            start => text.floor_char_boundary(start - MARGIN),
        };
        let to = text.ceil_char_boundary((marked.start + MARGIN).min(text.len()));
        let offset = |at: usize| printable(&text[from..at.min(to)]).len();
        Self {
            file: printable(&file.path.display().to_string()),
            line,
            marked: offset(marked.start)..offset(marked.end),
            text: printable(&text[from..to]),
            skipped: text[..from].chars().count(),
            whole: WholeFile(Some(file.clone())),
        }
    }

    /// The lines of its file that are at most so far away, each with its number.
    pub fn lines_around(&self, distance: usize) -> impl Iterator<Item = (usize, &str)> {
        let lines = self.whole.0.iter().flat_map(|file| file.text.lines());
        (1..)
            .zip(lines)
            .filter(move |(number, _)| self.line.abs_diff(*number) <= distance)
    }

    /// How many characters are marked.
    pub fn length(&self) -> usize {
        self.text[self.marked.clone()].chars().count()
    }

    /// Counted in characters, from 1.
    pub fn column(&self) -> usize {
        self.skipped + self.text[..self.marked.start].chars().count() + 1
    }

    fn elements(&self) -> Vec<Element<'_>> {
        let snippet = Snippet::source(&self.text)
            .line_start(self.line)
            .annotation(AnnotationKind::Primary.span(self.marked.clone()));
        if self.skipped == 0 {
            return vec![snippet.path(&self.file).into()];
        }
        let origin = Origin::path(&self.file)
            .line(self.line)
            .char_column(self.column());
        vec![origin.into(), snippet.into()]
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
    Note,
}

/// What an error finds to be missing, which another part of the program could supply.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Missing {
    Name(String),
    Line(u32),
    /// The address at which machine code starts.
    Origin,
}

/// An error, a warning or a note. It holds the source lines that it shows, so it can be printed anywhere.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(Box<Parts>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Parts {
    severity: Severity,
    message: String,
    place: Option<Place>,
    notes: Vec<(String, Option<Place>)>,
    hint: Option<String>,
    missing: Option<Missing>,
}

impl Diagnostic {
    pub(crate) fn error(message: impl Into<String>) -> Self {
        Self::new(Severity::Error, message.into())
    }

    pub(crate) fn warning(message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, message.into())
    }

    pub(crate) fn notice(message: impl Into<String>) -> Self {
        Self::new(Severity::Note, message.into())
    }

    pub(crate) fn new(severity: Severity, message: String) -> Self {
        Self(Box::new(Parts {
            severity,
            message,
            place: None,
            notes: Vec::new(),
            hint: None,
            missing: None,
        }))
    }

    pub(crate) fn at(mut self, place: impl Into<Option<Place>>) -> Self {
        self.0.place = place.into();
        self
    }

    /// What to do about it. `None` keeps the present hint.
    pub(crate) fn hint(mut self, hint: impl Into<Option<String>>) -> Self {
        self.0.hint = hint.into().or(self.0.hint.take());
        self
    }

    pub(crate) fn note(mut self, note: impl Into<String>) -> Self {
        self.0.notes.push((note.into(), None));
        self
    }

    /// A note with a source line of its own, such as the call that led here.
    pub(crate) fn note_at(mut self, place: Place, note: impl Into<String>) -> Self {
        self.0.notes.push((note.into(), Some(place)));
        self
    }

    pub(crate) fn into_warning(mut self) -> Self {
        self.0.severity = Severity::Warning;
        self
    }

    pub(crate) fn for_lack_of(mut self, missing: Option<Missing>) -> Self {
        self.0.missing = missing;
        self
    }

    pub(crate) fn missing(&self) -> Option<&Missing> {
        self.0.missing.as_ref()
    }

    pub(crate) fn severity(&self) -> Severity {
        self.0.severity
    }

    /// The headline, without the source line.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    #[cfg(target_family = "wasm")]
    pub(crate) fn advice(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }

    pub(crate) fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    /// With ANSI colours, for a stream that strips them where they are not wanted.
    pub(crate) fn styled(&self) -> String {
        self.render(&Renderer::styled())
    }

    fn render(&self, renderer: &Renderer) -> String {
        let Parts {
            severity,
            message,
            place,
            notes,
            hint,
            ..
        } = &*self.0;
        let level = match severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let plain_notes = notes.iter().filter(|(_, place)| place.is_none());
        let first = Group::with_title(level.primary_title(printable(message)))
            .elements(place.iter().flat_map(Place::elements))
            .elements(plain_notes.map(|(note, _)| Level::NOTE.message(printable(note))))
            .elements(
                hint.iter()
                    .map(|hint| Level::HELP.with_name("hint").message(printable(hint))),
            );
        let placed_notes = notes.iter().filter_map(|(note, place)| {
            let title = Level::NOTE.secondary_title(printable(note));
            Some(Group::with_title(title).elements(place.as_ref()?.elements()))
        });
        renderer.render(
            &std::iter::once(first)
                .chain(placed_notes)
                .collect::<Vec<_>>(),
        )
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render(&Renderer::plain()))
    }
}

impl std::error::Error for Diagnostic {}

/// Replaces control characters, but for tab and newline, so that text cannot steer a terminal.
pub fn printable(text: &str) -> String {
    const CONTROL_PICTURES: u32 = 0x2400;
    let visible = |c: char| match c {
        '\t' | '\n' => c,
        '\0'..='\x1f' => char::from_u32(CONTROL_PICTURES + u32::from(c)).unwrap_or(c),
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(visible).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_far_column_is_named_without_keeping_its_whole_line() {
        let line = "é".repeat(50_000) + "?";
        let file = Arc::new(SavedText::new(
            "a".as_ref(),
            "",
            crate::listing::Encoding::Utf8,
        ));
        let place = Place::new(&file, 3, &line, 100_000..100_001);
        assert!(place.text.len() < 1000);
        let shown = Diagnostic::error("odd").at(place).to_string();
        assert!(
            shown.contains("a:3:50001") && shown.contains("é?"),
            "{shown}"
        );
    }
}
