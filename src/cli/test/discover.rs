//! Finds golden tests.

use std::path::{Path, PathBuf};

use crate::host::{beside, files_in};
use crate::listing::Diagnostic;
use crate::listing::names::{is_listing, is_page, is_script};
use crate::session::Stop;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TestCase {
    /// A script, or a listing that runs by itself. The goldens are beside it.
    pub path: PathBuf,
    /// What the script plays in the place of its own listing.
    pub submission: Option<PathBuf>,
}

impl TestCase {
    pub fn name(&self) -> String {
        (self.submission.as_ref().unwrap_or(&self.path).display()).to_string()
    }
}

/// The tests in these files and under these folders, in order of name.
pub fn discover(paths: &[PathBuf], script: Option<&Path>) -> Result<Vec<TestCase>, Stop> {
    let is_test = |path: &Path| match script {
        Some(_) => is_listing(path),
        None => is_script(path) || is_listing_with_golden(path),
    };
    let case = |path: PathBuf| match script {
        Some(script) if is_listing(&path) || is_page(&path) => Ok(TestCase {
            path: script.to_owned(),
            submission: Some(path),
        }),
        Some(_) => Err(Stop::cannot("test", &path, "it is no listing or page")),
        None if is_script(&path) || is_listing(&path) || is_page(&path) => Ok(TestCase {
            path: script_beside(&path)
                .filter(|_| !is_script(&path))
                .unwrap_or(path),
            submission: None,
        }),
        None => Err(Stop::cannot(
            "test",
            &path,
            "it is no script, listing or page",
        )),
    };
    let mut cases = files_in(paths, is_test)?
        .into_iter()
        .map(case)
        .collect::<Result<Vec<_>, _>>()?;
    cases.sort();
    cases.dedup();
    Ok(cases)
}

/// Names the files under the folders that a pupil may have meant as a listing.
pub fn left_out(paths: &[PathBuf]) -> Result<Option<Diagnostic>, Stop> {
    const MOST_NAMES: usize = 10;
    let is_doubtful = |path: &Path| is_page(path) || path.extension().is_none();
    let folders = Vec::from_iter(paths.iter().filter(|path| path.is_dir()).cloned());
    let files = files_in(&folders, is_doubtful)?;
    let names = files.iter().take(MOST_NAMES);
    let names = Vec::from_iter(names.map(|path| path.display().to_string())).join(", ");
    let more = if files.len() > MOST_NAMES {
        ", ..."
    } else {
        ""
    };
    Ok((!files.is_empty()).then(|| {
        Diagnostic::warning(format!(
            "not marked, since not named as listings: {names}{more}"
        ))
        .hint("rename a listing to end in `.bas` or `.asm`".to_owned())
    }))
}

/// Where a script has the same name, the goldens are the script's.
fn is_listing_with_golden(path: &Path) -> bool {
    is_listing(path)
        && beside(path, "out")
            .or_else(|| beside(path, "err"))
            .is_some()
        && script_beside(path).is_none()
}

fn script_beside(path: &Path) -> Option<PathBuf> {
    beside(path, "play")
}
