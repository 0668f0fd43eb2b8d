//! The library's errors.

use std::fmt;

use crate::listing::{Diagnostic, Severity};
use crate::session::Stop;

/// What is wrong with a listing or its run. It displays as the command reports it, with source lines.
///
/// A listing may have several errors. The methods tell of the first, and [`Error::each`] gives all.
///
/// ```
/// let error = typein::Machine::load("sum.bas", "LET a = 1\nPRINT a +* 2\nEND").unwrap_err();
/// assert_eq!(error.file(), Some("sum.bas"));
/// assert_eq!((error.line(), error.column()), (Some(2), Some(10)));
/// assert_eq!(error.message(), "a value is needed here, not `*`");
/// assert_eq!(error.each().count(), 1);
/// ```
#[derive(Clone)]
pub struct Error(Vec<Diagnostic>);

impl Error {
    pub(super) fn from_one(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }

    pub(super) fn from_stop(stop: impl Into<Stop>) -> Self {
        Self(stop.into().diagnostics().to_vec())
    }

    fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.0.iter().filter(|it| it.severity() == Severity::Error)
    }

    /// Each error by itself.
    pub fn each(&self) -> impl Iterator<Item = Self> {
        self.errors().cloned().map(Self::from_one)
    }

    /// The headline, without the source line or the hint.
    pub fn message(&self) -> &str {
        self.errors().next().map_or("", Diagnostic::message)
    }

    /// The name of the file that it is in, if it is in one.
    pub fn file(&self) -> Option<&str> {
        Some(&self.errors().next()?.place()?.file)
    }

    /// The line of that file, counted from 1. It is not the BASIC line number.
    pub fn line(&self) -> Option<usize> {
        Some(self.errors().next()?.place()?.line)
    }

    /// Counted in characters, from 1.
    pub fn column(&self) -> Option<usize> {
        Some(self.errors().next()?.place()?.column())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let diagnostics: Vec<String> = self.0.iter().map(Diagnostic::to_string).collect();
        f.write_str(&diagnostics.join("\n"))
    }
}

/// As `Display`, since this is what `unwrap` and a failing `main` print.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
