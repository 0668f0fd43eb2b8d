//! Errors that a later file hides, by replacing their lines.

use std::collections::BTreeMap;

use crate::language::named;
use crate::listing::{Diagnostic, SavedFile, Severity, number_of};
use crate::machine::{self, Settings};

/// A warning for the first such error of each file.
pub fn hidden_errors(files: &[SavedFile], settings: &Settings) -> Vec<Diagnostic> {
    let language = named(machine::language(files, settings));
    let (mut later, mut warnings) = (BTreeMap::new(), Vec::new());
    for file in files
        .iter()
        .rev()
        .filter(|_| language.numbered_lines().is_some())
    {
        let alone = std::slice::from_ref(file);
        let text = language.tidy(alone, settings.encoding);
        let numbers: Vec<u32> = text.lines().filter_map(number_of).collect();
        if numbers.iter().any(|number| later.contains_key(number)) {
            let errors = machine::check(alone, settings).err().into_iter().flatten();
            let mut errors =
                errors.filter(|it| it.severity() == Severity::Error && it.missing().is_none());
            warnings.extend(errors.find_map(|error| {
                let replacing = later.get(&number_of(&error.place()?.text)?)?;
                let note = format!("the files are typed in together, and {replacing} replaces this line; --each checks them one by one");
                Some(error.into_warning().note(note))
            }));
        }
        later.extend(
            numbers
                .into_iter()
                .map(|number| (number, file.path.display())),
        );
    }
    warnings.reverse();
    warnings
}
