//! From the bytes of a saved file to source text, and from spans of that text to diagnostics.

mod artefacts;
mod code_page;
pub mod control_codes;
mod diagnostic;
mod encoding;
mod file;
mod language;
mod likelihood;
mod mapped;
mod merge;
pub mod names;
mod neighbour;
mod slips;
mod source;
mod suggest;

pub use artefacts::{Notation, clean, clean_all, is_filler};
pub use code_page::CodePage;
pub use diagnostic::{Diagnostic, Missing, Place, Severity, printable};
pub use encoding::{Encoding, MissingCharacter};
pub use file::{Excerpt, SavedFile, SavedText, unreadable};
pub use language::LanguageName;
pub use mapped::MappedText;
pub use merge::{BasicLine, basic_lines, merge, number_of, split_number};
pub use neighbour::Neighbours;
pub use slips::scanning_slip;
pub use source::{Source, Sources, Span};
pub use suggest::{did_you_mean, never_set, slip_for};
