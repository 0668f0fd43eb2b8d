//! Verdicts as JUnit XML, which CI services read.

use std::time::Duration;

use super::{TestResult, failures};
use crate::listing::{Diagnostic, printable};
use crate::session::script::Score;

pub fn report(verdicts: &[TestResult]) -> String {
    let time: Duration = verdicts.iter().map(|verdict| verdict.time).sum();
    let totals = format!(
        r#"name="typein" tests="{}" failures="{}" errors="0" time="{:.3}""#,
        verdicts.len(),
        failures(verdicts),
        time.as_secs_f64()
    );
    let cases: String = verdicts.iter().map(case).collect();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <testsuites {totals}>\n  <testsuite {totals}>\n{cases}  </testsuite>\n</testsuites>\n"
    )
}

fn case(verdict: &TestResult) -> String {
    let (name, time) = (escape(&verdict.name), verdict.time.as_secs_f64());
    let start = format!(r#"    <testcase classname="typein" name="{name}" time="{time:.3}""#);
    let score = verdict.score.map(|Score { passed, checks }| {
        format!(
            r#"<properties><property name="checks" value="{checks}"/><property name="passed" value="{passed}"/></properties>"#
        )
    });
    let failure = verdict.outcome.as_ref().err().map(|stop| {
        let errors = stop.diagnostics();
        let message = escape(errors.first().map_or("", Diagnostic::message));
        let details: Vec<_> = errors.iter().map(Diagnostic::to_string).collect();
        format!(
            r#"<failure message="{message}">{}</failure>"#,
            escape(&details.join("\n"))
        )
    });
    let parts = score.into_iter().chain(failure);
    match parts
        .map(|part| format!("      {part}\n"))
        .collect::<String>()
    {
        none if none.is_empty() => format!("{start}/>\n"),
        parts => format!("{start}>\n{parts}    </testcase>\n"),
    }
}

/// XML has no way at all to write control characters, or the last two of the basic plane.
fn escape(text: &str) -> String {
    printable(text)
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_can_be_written() {
        assert_eq!(
            escape("<a>&\"\x1b\u{ffff}"),
            "&lt;a&gt;&amp;&quot;␛\u{fffd}"
        );
    }
}
