//! A diagnostic, as the page shows it.

use serde::Serialize;

use crate::listing::{Diagnostic, Place, Severity};

#[derive(Serialize)]
pub struct Message {
    severity: &'static str,
    /// As the command prints it.
    text: String,
    /// Without the source line.
    summary: String,
    mark: Option<Mark>,
}

/// Lines and characters count from 1.
#[derive(Serialize)]
pub struct Mark {
    file: String,
    line: usize,
    column: usize,
    length: usize,
}

impl From<&Place> for Mark {
    fn from(place: &Place) -> Self {
        Self {
            file: place.file.clone(),
            line: place.line,
            column: place.column(),
            length: place.length(),
        }
    }
}

impl From<&Diagnostic> for Message {
    fn from(diagnostic: &Diagnostic) -> Self {
        let advice = diagnostic.advice().map(|advice| format!("\n{advice}"));
        Self {
            severity: match diagnostic.severity() {
                Severity::Error => "error",
                Severity::Warning => "warning",
                Severity::Note => "info",
            },
            text: diagnostic.to_string(),
            summary: diagnostic.message().to_owned() + &advice.unwrap_or_default(),
            mark: diagnostic.place().map(Mark::from),
        }
    }
}
