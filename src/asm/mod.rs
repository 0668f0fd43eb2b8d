//! An assembler for the language of ACME 0.97: source to bytes, symbols and a line map.
//!
//! Files are lexed once (`syntax`). The `assembler` then runs through their tokens pass after
//! pass, until every symbol has a value. It does no I/O: other files come through [`Includes`].

mod assembler;
mod assembly;
#[cfg(test)]
mod differential;
mod fault;
mod library;
mod limits;
mod line_map;
mod media;
mod options;
mod output;
mod report;
mod symbol_files;
mod symbol_table;
mod syntax;
#[cfg(test)]
mod tests;
mod value;

use std::path::{Path, PathBuf};

use assembler::Assembler;
pub use assembly::{Assembly, Format, RequestedFile, Symbols};
pub use line_map::LineMap;
pub use options::{Dialect, Options, processor};
pub use syntax::{Directive, Form, Outliner, Statement};
pub use value::AsmValue;

use crate::cpu::{Mnemonic, Model, Registers};
use crate::listing::{Diagnostic, Neighbours, SavedFile};

/// Where `!source`, `!binary` and `!convtab` get their files.
pub trait Includes {
    /// The file, or why it cannot be had. The assembler tries each place where it may be.
    fn read(&mut self, path: &Path) -> Result<SavedFile, String>;

    /// The path of a file whose name differs only in letter case. It is tried last.
    fn match_case(&self, _: &Path) -> Option<PathBuf> {
        None
    }

    /// How to get at a file that was not found, if it may be in a place that is barred.
    fn advice(&self, _written: &Path, _including: &Path) -> Option<String> {
        None
    }
}

/// For source that stands alone.
struct NoIncludes;

impl Includes for NoIncludes {
    fn read(&mut self, _: &Path) -> Result<SavedFile, String> {
        Err("no files can be included here".to_owned())
    }
}

/// A machine that an expression may look at, without disturbing it.
pub trait Probe {
    fn peek(&self, address: u16) -> u8;

    fn registers(&self) -> Registers;
}

/// Assembles the files as one program. A failure holds all errors, and then the warnings.
pub fn assemble(
    files: &[SavedFile],
    options: &Options,
    includes: &mut dyn Includes,
) -> Result<Assembly, Vec<Diagnostic>> {
    let outcome = Assembler::new(options, includes).assemble(files);
    let mut assembly = outcome.map_err(|errors| with_cause(errors, files))?;
    if assembly.bytes.is_empty() && assembly.warnings.is_empty() {
        let hint = "if the listing has lost its line breaks, its first `;` hides all the rest";
        let warning = Diagnostic::warning("the source assembles to nothing");
        assembly.warnings.push(warning.hint(hint.to_owned()));
    }
    Ok(assembly)
}

/// Names the likely cause of all the errors: another assembler's syntax, or lost line breaks.
fn with_cause(errors: Vec<Diagnostic>, files: &[SavedFile]) -> Vec<Diagnostic> {
    let places = errors.iter().filter_map(Diagnostic::place);
    let places = places.filter(|place| !is_labelled_statement(&place.text));
    if let Some(neighbour) = Neighbours::Assemblers.suggested_by(places) {
        return vec![neighbour];
    }
    let lost = files
        .iter()
        .filter(|file| is_one_long_line(file))
        .map(|file| {
            let name = file.path.display();
            Diagnostic::warning(format!(
                "{name} is all one line: it may have lost its line breaks"
            ))
            .hint(format!("`typein tidy {name}` prints it with them put back"))
        });
    errors.into_iter().chain(lost).collect()
}

/// As `.fill sta $0400,x`, whose label is a pseudo-op of other assemblers.
fn is_labelled_statement(line: &str) -> bool {
    let is_operand = |word: &str| word.starts_with(['#', '$']);
    match line.split_whitespace().take(3).collect::<Vec<_>>()[..] {
        [".pc", ..] => false,
        [label, second, ref rest @ ..] if label.starts_with('.') => {
            second.starts_with(['!', '+', '='])
                || Mnemonic::from_name(second).is_some()
                || second.chars().all(char::is_alphabetic) && rest.iter().copied().any(is_operand)
        }
        _ => false,
    }
}

fn is_one_long_line(file: &SavedFile) -> bool {
    const WORDS_OF_A_STATEMENT: usize = 8;
    let text = String::from_utf8_lossy(file.bytes.trim_ascii());
    let is_overlong = |statement: &str| statement.split_whitespace().count() > WORDS_OF_A_STATEMENT;
    !text.contains(['\r', '\n']) && text.split(':').any(is_overlong)
}

/// Assembles typed statements, which may use a program's symbols and any NMOS instruction.
pub fn assemble_line(text: &str, at: u16, symbols: &Symbols) -> Result<Assembly, Vec<Diagnostic>> {
    let options = Options {
        origin: Some(at),
        cpu: Model::Nmos6502,
        ..Options::default()
    };
    Assembler::new(&options, &mut NoIncludes)
        .knowing(symbols, None)
        .assemble(&[SavedFile::new("statement", text)])
}

/// Evaluates an expression that may use a program's symbols, `peek()`, `peekw()` and the
/// registers `a`, `x`, `y`, `sp` and `pc`. A symbol hides the register of its name.
pub fn evaluate(
    expression: &str,
    symbols: &Symbols,
    probe: &dyn Probe,
) -> Result<AsmValue, Diagnostic> {
    let options = Options {
        origin: Some(probe.registers().pc),
        ..Options::default()
    };
    Assembler::new(&options, &mut NoIncludes)
        .knowing(symbols, Some(probe))
        .evaluate(expression)
}
