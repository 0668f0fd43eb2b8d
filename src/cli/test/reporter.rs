//! What `typein test` says. Write errors are dropped: the verdict stands even if nobody reads it.

use std::io::{self, IsTerminal, Write};

use anstyle::{AnsiColor, Style};
use crossterm::terminal::{self, Clear, ClearType};
use unicode_width::UnicodeWidthChar;

use super::TestResult;
use super::golden::DIFF_HEADER;
use crate::listing::printable;
use crate::session::script::Score;

const GOOD: Style = AnsiColor::Green.on_default();
const BAD: Style = AnsiColor::Red.on_default();
const HUNK: Style = AnsiColor::Cyan.on_default();

/// Keeps a line of progress under the verdicts, on a terminal.
pub struct Reporter {
    columns: Option<usize>,
}

impl Reporter {
    pub fn new() -> Self {
        let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        let size = (io::stderr().is_terminal() && !is_dumb).then(terminal::size);
        Self {
            columns: size.and_then(Result::ok).map(|size| size.0.into()),
        }
    }

    pub fn progress(&self, done: usize, total: usize, failed: usize, name: &str) {
        let Some(mut room) = self.columns else { return };
        let line = printable(&format!("[{done}/{total}, {failed} failed] {name}"));
        let fits = |character: &char| {
            room = room.saturating_sub(character.width().unwrap_or(0));
            room > 0
        };
        let line: String = line.chars().take_while(fits).collect();
        let _ = write!(io::stderr(), "{line}");
    }

    pub fn clear_progress(&self) {
        if self.columns.is_some() {
            let _ = write!(io::stderr(), "\r{}", Clear(ClearType::CurrentLine));
        }
    }
}

pub fn verdict(verdict: &TestResult) {
    let name = match verdict.score {
        Some(Score { passed, checks }) => {
            format!("{}: {passed} of {checks} checks", printable(&verdict.name))
        }
        None => printable(&verdict.name),
    };
    match &verdict.outcome {
        Ok(written) => {
            say(&format!("{GOOD}ok{GOOD:#}    {name}"));
            for file in written {
                say(&format!("wrote {}", printable(file)));
            }
        }
        Err(stop) => {
            say(&format!("{BAD}FAIL{BAD:#}  {name}"));
            for diagnostic in stop.diagnostics() {
                let _ = write!(anstream::stderr(), "{}", colour_diff(&diagnostic.styled()));
            }
        }
    }
}

pub fn summary(passed: usize, failed: usize) {
    let style = if failed == 0 { GOOD } else { BAD };
    say(&format!("{style}{passed} passed, {failed} failed{style:#}"));
}

fn say(line: &str) {
    let _ = writeln!(anstream::stdout(), "{line}");
}

/// The header shows in which column a diff's signs stand.
fn colour_diff(message: &str) -> String {
    let header = format!("+++ {}", DIFF_HEADER.1);
    let mut signs = None;
    let colour = |line: &str| {
        if signs.is_none() && line.trim_start() == header {
            signs = Some(line.len() - header.len());
        }
        let style = match signs.and_then(|column| line.strip_prefix(&" ".repeat(column))) {
            Some(rest) if rest.starts_with('-') => BAD,
            Some(rest) if rest.starts_with('+') => GOOD,
            Some(rest) if rest.starts_with('@') => HUNK,
            _ => Style::new(),
        };
        format!("{style}{line}{style:#}\n")
    };
    message.lines().map(colour).collect()
}
