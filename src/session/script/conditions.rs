//! Looking at a machine, and saying what was there instead.

use super::Condition;
use crate::listing::Diagnostic;
use crate::machine::Machine;
use crate::session::Session;
use crate::shim::sound::Tone;

const TONE_TOLERANCE: f64 = 0.02;
const MAX_SHOWN_LINES: usize = 25;

impl Condition {
    /// An expression that has no value, or none yet, does not hold.
    pub(super) fn holds(&self, session: &mut Session) -> bool {
        let has_ended = session.has_ended();
        let machine = session.machine();
        match self {
            Self::Text(text) => machine.text().contains(text),
            Self::Line(text) => machine.text().lines().any(|line| line.trim() == text),
            Self::Not(inner) => !inner.holds(session),
            Self::Pixel { x, y, colour } => {
                machine.picture().and_then(|frame| frame.pixel(*x, *y)) == Some(*colour)
            }
            Self::Tone(hertz) => session.tones().into_iter().any(|tone| match tone {
                Tone::Hertz(found) => (found / hertz - 1.0).abs() <= TONE_TOLERANCE,
                Tone::Noise => false,
            }),
            Self::NoTone => session.tones().is_empty(),
            Self::Ended => has_ended,
            Self::Expression(code) => machine.evaluate(code).is_ok_and(|value| value.holds),
        }
    }

    /// What was expected, and what is there.
    pub(super) fn mismatch(&self, session: &mut Session) -> Diagnostic {
        let machine = session.machine();
        match self {
            Self::Text(text) => {
                Diagnostic::error(format!("expected the text {text:?}")).note(shown(machine))
            }
            Self::Line(text) => {
                Diagnostic::error(format!("expected the line {text:?}")).note(shown(machine))
            }
            Self::Not(inner) => inner.unwanted(session),
            Self::Pixel { x, y, colour } => {
                let found = colour_at(machine, *x, *y);
                Diagnostic::error(format!("expected {colour} at {x}, {y}, but {found}"))
            }
            Self::Tone(hertz) => Diagnostic::error(format!(
                "expected a tone of {hertz} Hz, but {}",
                heard(session)
            )),
            Self::NoTone => Diagnostic::error(format!("expected no tone, but {}", heard(session))),
            Self::Ended => Diagnostic::error(match session.awaits_line() {
                true => "expected the program to have ended, but it waits for a line",
                false => "expected the program to have ended, but it has not",
            }),
            Self::Expression(code) => false_expression(machine, code),
        }
    }

    /// For a condition that holds, and should not.
    fn unwanted(&self, session: &mut Session) -> Diagnostic {
        let error = |what: String| Diagnostic::error(format!("did not expect {what}"));
        match self {
            Self::Text(text) => error(format!("the text {text:?}")).note(shown(session.machine())),
            Self::Line(text) => error(format!("the line {text:?}")).note(shown(session.machine())),
            Self::Pixel { x, y, colour } => error(format!("{colour} at {x}, {y}")),
            Self::Tone(hertz) => error(format!("a tone of {hertz} Hz")),
            Self::NoTone => error("silence".to_owned()),
            Self::Ended => error("the program to have ended".to_owned()),
            Self::Expression(code) => error(format!("`{code}` to hold")),
            Self::Not(inner) => inner.mismatch(session),
        }
    }

    pub(super) fn concerns_sound(&self) -> bool {
        match self {
            Self::Not(inner) => inner.concerns_sound(),
            _ => matches!(self, Self::Tone(_) | Self::NoTone),
        }
    }
}

fn heard(session: &mut Session) -> String {
    let name = |tone| match tone {
        Tone::Hertz(hertz) => format!("{hertz:.1} Hz"),
        Tone::Noise => "noise".to_owned(),
    };
    match &Vec::from_iter(session.tones().into_iter().map(name))[..] {
        [] => "nothing sounds".to_owned(),
        names => format!("there is {}", names.join(" and ")),
    }
}

fn shown(machine: &dyn Machine) -> String {
    let text = machine.text();
    let lines: Vec<_> = text.trim_end().lines().collect();
    match &lines[lines.len().saturating_sub(MAX_SHOWN_LINES)..] {
        [] => "there is no text".to_owned(),
        last => format!("the text is:\n{}", last.join("\n")),
    }
}

fn colour_at(machine: &mut dyn Machine, x: i32, y: i32) -> String {
    let Some(frame) = machine.picture() else {
        return "there is no picture".to_owned();
    };
    match frame.pixel(x, y) {
        Some(colour) => format!("found {colour}"),
        None => format!("the picture is {} by {}", frame.width(), frame.height()),
    }
}

fn false_expression(machine: &dyn Machine, code: &str) -> Diagnostic {
    let value = match machine.evaluate(code) {
        Ok(value) => value.text,
        Err(error) => return error,
    };
    let headline = format!("expected `{code}` to hold, but it is {value}");
    operands(code)
        .into_iter()
        .filter(|operand| *operand != code && !is_literal(operand))
        .filter_map(|operand| Some((operand, machine.evaluate(operand).ok()?.text)))
        .fold(Diagnostic::error(headline), |error, (operand, value)| {
            error.note(format!("`{operand}` is {value}"))
        })
}

/// The things that an expression compares, as far as that can be told without its language.
fn operands(code: &str) -> Vec<&str> {
    const SEPARATORS: [&str; 10] = [
        "<>", "<=", ">=", "!=", "<", ">", "=", " & ", " and ", " or ",
    ];
    let folded = code.to_ascii_lowercase();
    let mut operands = Vec::new();
    let (mut start, mut depth, mut is_quoted) = (0, 0, false);
    for (at, character) in folded.char_indices() {
        match character {
            '"' => is_quoted = !is_quoted,
            _ if is_quoted || at < start => {}
            '(' => depth += 1,
            ')' => depth -= 1,
            _ if depth == 0 => {
                if let Some(found) = SEPARATORS.iter().find(|s| folded[at..].starts_with(**s)) {
                    operands.push(code[start..at].trim());
                    start = at + found.len();
                }
            }
            _ => {}
        }
    }
    operands.push(code[start..].trim());
    operands
}

fn is_literal(operand: &str) -> bool {
    operand.starts_with('"')
        || operand
            .chars()
            .all(|c| c.is_ascii_digit() || "-.".contains(c))
}

#[cfg(test)]
mod tests {
    use super::operands;

    #[test]
    fn operands_are_split_outside_brackets_and_strings() {
        assert_eq!(operands("x<>2 AND a$=\"=\""), ["x", "2", "a$", "\"=\""]);
        assert_eq!(operands("(peek(r) & 15) >= 2"), ["(peek(r) & 15)", "2"]);
    }
}
