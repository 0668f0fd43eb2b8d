//! Runs one test, and holds the result against the files beside it.
//!
//! `NAME.in` is the input, and `NAME.out` the exact output. With a `NAME.err` the run must fail,
//! and say each line of that file.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use super::discover::TestCase;
use crate::host::{
    Console, Lines, ProgramSetup, ScreenshotMode, Screenshots, Watchdog, Writes, beside, folder_of,
    read_file_up_to, read_script, save,
};
use crate::listing::Diagnostic;
use crate::listing::names::is_script;
use crate::session::script::{Score, perform, perform_all};
use crate::session::{Player, Session, Stop, TextOutput};

/// What a diff calls its two sides.
pub const DIFF_HEADER: (&str, &str) = ("expected", "found");
const MAX_DIFF_LINES: usize = 60;
const MAX_DIFF_TIME: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goldens {
    Compare,
    /// Rewrites output and pictures that differ. Checks and `NAME.err` must still hold.
    Update,
}

impl TestCase {
    /// Returns the names of the goldens that it wrote. With a `score`, it goes on after a failure.
    pub fn run(
        &self,
        goldens: Goldens,
        timeout: Duration,
        score: Option<&mut Score>,
    ) -> Result<Vec<String>, Stop> {
        match (
            self.compare(goldens, timeout, score),
            self.link_that_leads_out(),
        ) {
            // The details could show a stranger any file, as in the log of a public build.
            (Err(Stop::Failed(_)), Some(link)) => {
                let why = format!(
                    "{} is a symbolic link that leads out of its folder",
                    link.display()
                );
                let error = Diagnostic::error("the test has failed, and the details are withheld");
                Err(Stop::failed(error.note(why)))
            }
            (outcome, _) => outcome,
        }
    }

    fn link_that_leads_out(&self) -> Option<PathBuf> {
        let folder = folder_of(&self.path).canonicalize().ok()?;
        let is_inside = |path: &PathBuf| {
            path.canonicalize()
                .is_ok_and(|real| real.starts_with(&folder))
        };
        self.files_beside().find(|path| !is_inside(path))
    }

    fn files_beside(&self) -> impl Iterator<Item = PathBuf> {
        ["in", "out", "err"]
            .into_iter()
            .filter_map(|extension| beside(&self.path, extension))
    }

    fn compare(
        &self,
        goldens: Goldens,
        timeout: Duration,
        mut score: Option<&mut Score>,
    ) -> Result<Vec<String>, Stop> {
        let mut written = Vec::new();
        let screenshots = match goldens {
            Goldens::Compare => ScreenshotMode::Compare(self.submission.as_deref()),
            Goldens::Update => ScreenshotMode::Update(&mut written),
        };
        let mut console = Console::capturing();
        let outcome = self.play(&mut console, screenshots, timeout, score.as_deref_mut());
        let (output, messages) = console.captured();
        let outcome = match (self.read("err")?, outcome) {
            (_, Err(Stop::Interrupted)) => return Err(Stop::Interrupted),
            (Some(expected), outcome) => require_failure(&expected, outcome, messages),
            (None, outcome) => outcome,
        };
        match (
            outcome,
            score.filter(|_| beside(&self.path, "out").is_some()),
        ) {
            (outcome, Some(score)) => {
                // A failed run must not write a golden.
                let goldens = if outcome.is_ok() {
                    goldens
                } else {
                    Goldens::Compare
                };
                let compared = self.check_output(output, goldens);
                (score.checks, score.passed) = (
                    score.checks + 1,
                    score.passed + usize::from(compared.is_ok()),
                );
                written.extend(outcome.and(compared)?);
            }
            (outcome, None) => {
                written.extend(outcome.and_then(|()| self.check_output(output, goldens))?)
            }
        }
        Ok(written)
    }

    fn play(
        &self,
        console: &mut Console,
        mode: ScreenshotMode,
        timeout: Duration,
        mut score: Option<&mut Score>,
    ) -> Result<(), Stop> {
        let mut program = ProgramSetup {
            files: Vec::from_iter(self.submission.clone()),
            writes: Writes::Dropped,
            ..ProgramSetup::default()
        };
        let script = is_script(&self.path)
            .then(|| read_script(&self.path))
            .transpose()?;
        if let (Some(script), Some(score)) = (&script, &mut score) {
            score.checks = script.checks();
        }
        match &script {
            Some(script) => program.complete_from(script)?,
            None => program.files.push(self.path.clone()),
        }
        let player = Player {
            lines: Box::new(Lines::given(self.read("in")?.unwrap_or_default())),
            viewer: None,
            is_script: script.is_some(),
        };
        let (loaded, notices) = program.load()?;
        notices
            .iter()
            .try_for_each(|notice| console.notice(notice))?;
        let mut session = Session::new(
            loaded,
            console,
            player,
            Rc::new(Watchdog::start(Some(timeout))),
        );
        let screenshots = &mut Screenshots {
            script: &self.path,
            mode,
        };
        let outcome = match (&script, score) {
            (Some(script), Some(score)) => perform_all(script, &mut session, screenshots, score),
            (Some(script), None) => perform(script, &mut session, screenshots),
            (None, _) => session.run_to_end(),
        };
        Stop::worst(outcome, session.finish())
    }

    fn check_output(&self, output: &str, goldens: Goldens) -> Result<Option<String>, Stop> {
        let path = beside(&self.path, "out").unwrap_or_else(|| self.path.with_extension("out"));
        let missing = || Diagnostic::error(format!("the golden {} is missing", path.display()));
        let error = match self.read("out")? {
            Some(expected) if is_same_text(&expected, output) => return Ok(None),
            None if goldens == Goldens::Update
                && self.submission.is_some()
                && !output.is_empty() =>
            {
                missing()
            }
            None if is_script(&self.path) || beside(&self.path, "err").is_some() => {
                return Ok(None);
            }
            Some(expected) => {
                let expected = with_line_feeds(&expected);
                difference(&path, &expected, output)
            }
            None => missing(),
        };
        if goldens == Goldens::Compare {
            let hint = "`typein test --update` records the present output".to_owned();
            return Err(Stop::failed(error.hint(hint)));
        }
        if path.is_symlink() {
            return Err(Stop::cannot("write", &path, "it is a symbolic link"));
        }
        save(&path, output.as_bytes())?;
        Ok(Some(path.display().to_string()))
    }

    fn read(&self, extension: &str) -> Result<Option<Vec<u8>>, Stop> {
        let Some(path) = beside(&self.path, extension) else {
            return Ok(None);
        };
        // CR LF can double a golden.
        let file = read_file_up_to(&path, 2 * Console::MAX_CAPTURED_BYTES);
        Ok(Some(file.map_err(Stop::Unusable)?.bytes))
    }

    /// The files that the test consists of.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let mut program = ProgramSetup::default();
        program.files.extend(self.submission.clone());
        if is_script(&self.path) {
            // A faulty script fails when it is run.
            let _ = read_script(&self.path).and_then(|script| program.complete_from(&script));
        }
        let files = program.files.into_iter().chain([self.path.clone()]);
        files.chain(self.files_beside()).collect()
    }
}

/// A golden as Windows may have saved it or checked it out.
fn with_line_feeds(golden: &[u8]) -> String {
    let (text, ..) = encoding_rs::UTF_8.decode(golden);
    text.replace("\r\n", "\n")
}

fn is_same_text(golden: &[u8], output: &str) -> bool {
    golden == output.as_bytes() || with_line_feeds(golden) == output
}

fn require_failure(expected: &[u8], outcome: Result<(), Stop>, notices: &str) -> Result<(), Stop> {
    let Err(stop) = outcome else {
        let error = Diagnostic::error("the run went well, but its .err file expects a failure");
        return Err(Stop::failed(error));
    };
    let errors = stop.diagnostics().iter().map(|error| format!("{error}\n"));
    let said = errors.fold(notices.to_owned(), |said, error| said + &error);
    let expected = with_line_feeds(expected);
    let Some(missing) = expected.lines().find(|line| !said.contains(line)) else {
        return Ok(());
    };
    let error = Diagnostic::error(format!("the failure does not say `{missing}`"));
    Err(Stop::failed(
        error.note(format!("it says:\n{}", said.trim_end())),
    ))
}

fn difference(path: &Path, expected: &str, found: &str) -> Diagnostic {
    let diff = similar::TextDiff::configure()
        .timeout(MAX_DIFF_TIME)
        .diff_lines(expected, found)
        .unified_diff()
        .header(DIFF_HEADER.0, DIFF_HEADER.1)
        .to_string();
    let shown: Vec<_> = diff.split_terminator('\n').take(MAX_DIFF_LINES).collect();
    let error = Diagnostic::error(format!("the output differs from {}", path.display()));
    let mut error = error.note(shown.join("\n"));
    if let more @ 1.. = diff.split_terminator('\n').count() - shown.len() {
        error = error.note(format!("lines of the diff that are left out: {more}"));
    }
    if expected.split_whitespace().eq(found.split_whitespace()) {
        return error.note("they differ only in spaces or line ends");
    }
    error
}
