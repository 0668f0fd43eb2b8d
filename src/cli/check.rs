//! `typein check`.

use super::arguments::{Check, ListingArguments};
use crate::host::{files_in, report, say};
use crate::listing::Diagnostic;
use crate::listing::names::{is_listing, is_script};
use crate::session::Stop;

pub fn check(Check { each, listing }: &Check) -> Result<(), Stop> {
    if !each && !listing.files().iter().any(|path| path.is_dir()) {
        return check_together(listing);
    }
    let files = files_in(listing.files(), |path| is_listing(path) || is_script(path))?;
    if files.is_empty() {
        return Err(Stop::unusable("found no listing"));
    }
    let mut faulty = Vec::new();
    for file in &files {
        if let Err(stop) = check_together(&listing.for_file(file.clone())) {
            stop.diagnostics().iter().for_each(report);
            faulty.push(file.display().to_string());
        }
    }
    if faulty.is_empty() {
        say(&format!("checked {}, and found no errors", files.len()));
        return Ok(());
    }
    let message = format!(
        "checked {}, and found errors in {}",
        files.len(),
        faulty.len()
    );
    Err(Stop::failed(
        Diagnostic::error(message).note(faulty.join("\n")),
    ))
}

fn check_together(listing: &ListingArguments) -> Result<(), Stop> {
    let (program, _) = listing.resolve(None)?;
    program.check()?.iter().for_each(report);
    Ok(())
}
