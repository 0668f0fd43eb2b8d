//! `typein test`.

mod discover;
mod golden;
mod junit;
#[cfg(test)]
mod mutation;
mod pool;
mod reporter;

use std::num::NonZero;
use std::time::{Duration, Instant};

use super::arguments::Test;
use crate::host::{Console, Watchdog, ensure_apart, ensure_writable, read_script, save};
use crate::listing::Diagnostic;
use crate::listing::names::is_script;
use crate::session::Stop;
use crate::session::TextOutput;
use crate::session::script::Score;
use discover::{TestCase, discover};
use golden::Goldens;
use reporter::Reporter;

/// How one test went.
struct TestResult {
    name: String,
    /// The goldens that it wrote, if it passed.
    outcome: Result<Vec<String>, Stop>,
    /// With `--keep-going`.
    score: Option<Score>,
    time: Duration,
}

pub fn test(arguments: &Test) -> Result<(), Stop> {
    let script = arguments.script.as_deref();
    if let Some(path) = script {
        if !is_script(path) {
            return Err(Stop::cannot(
                "play",
                path,
                "a script's name ends in `.play`",
            ));
        }
        read_script(path)?;
        (discover::left_out(&arguments.paths)?.iter()).for_each(crate::host::report);
    }
    let found = discover(&arguments.paths, script)?;
    let is_wanted = |case: &&TestCase| {
        let name = case.name();
        arguments.filter.is_empty() || arguments.filter.iter().any(|part| name.contains(part))
    };
    let cases: Vec<_> = found.iter().filter(is_wanted).collect();
    if arguments.list {
        let mut console = Console::standard();
        let listed = (cases.iter()).try_for_each(|case| console.print_lines(&case.name()));
        return Stop::worst(listed, console.flush());
    }
    if cases.is_empty() {
        let hint = match found.len() {
            0 if script.is_some() => "the script plays every listing under the folder".to_owned(),
            0 => "a test is a NAME.play, or a listing with a NAME.out beside it".to_owned(),
            _ => "no name matches --filter; --list shows the names".to_owned(),
        };
        let error = Diagnostic::error("found no tests").hint(hint);
        return Err(Stop::Unusable(error));
    }
    if arguments.update && script.is_some() && cases.len() > 1 {
        return Err(Stop::unusable(
            "with --script, --update takes the one listing that is right",
        ));
    }
    if let Some(path) = &arguments.junit {
        let inputs: Vec<_> = found.iter().flat_map(TestCase::inputs).collect();
        ensure_apart(&[path], &inputs)?;
        ensure_writable(path)?;
    }
    let results = run_all(&cases, arguments)?;
    if let Some(path) = &arguments.junit {
        let report = junit::report(&results);
        save(path, report.as_bytes())?;
    }
    match failures(&results) {
        0 => Ok(()),
        _ => Err(Stop::Failed(Vec::new())),
    }
}

fn run_all(cases: &[&TestCase], arguments: &Test) -> Result<Vec<TestResult>, Stop> {
    let goldens = if arguments.update {
        Goldens::Update
    } else {
        Goldens::Compare
    };
    let run = |&case: &&TestCase| {
        let (case, timeout, started) = (case.clone(), arguments.timeout, Instant::now());
        let (name, mut score) = (case.name(), arguments.keep_going.then(Score::default));
        let ran = Watchdog::run_on_thread(timeout, move || {
            Ok((case.run(goldens, timeout, score.as_mut()), score))
        });
        let (outcome, score) = ran.unwrap_or_else(|stop| (Err(stop), None));
        TestResult {
            name,
            outcome,
            score: score.filter(|it| it.checks > 0),
            time: started.elapsed(),
        }
    };
    let cores = || std::thread::available_parallelism().ok();
    let jobs = arguments.jobs.or_else(cores).map_or(1, NonZero::get);
    let reporter = Reporter::new();
    let mut results = Vec::new();
    pool::in_order(cases, jobs, run, |finished| {
        for (done, case) in cases.iter().enumerate() {
            reporter.progress(done, cases.len(), failures(&results), &case.name());
            let verdict = finished.next();
            reporter.clear_progress();
            let is_whole =
                |verdict: &TestResult| !matches!(verdict.outcome, Err(Stop::Interrupted));
            let verdict = verdict.filter(is_whole).ok_or(Stop::Interrupted)?;
            reporter::verdict(&verdict);
            results.push(verdict);
        }
        Ok(())
    })?;
    let failed = failures(&results);
    reporter::summary(results.len() - failed, failed);
    Ok(results)
}

fn failures(results: &[TestResult]) -> usize {
    let has_failed = |verdict: &&TestResult| verdict.outcome.is_err();
    results.iter().filter(has_failed).count()
}
