//! What a debugger and a diagnostic need to know of a run.

use std::ops::RangeInclusive;

use super::Interpreter;
use super::entry::{Entry, Hook};
use super::error::CbmError;
use super::memory::{CbmValue, StackFrame, TextPosition, Variable};
use crate::hardware::computer::Computer;
use crate::run::{Point, abridged};

/// A token of a line as memory holds it now.
#[derive(Clone, Debug)]
pub struct TokenPosition {
    pub line: u16,
    pub tokens: Vec<u8>,
    pub offset: usize,
}

#[derive(Clone, Debug)]
pub struct Failure {
    pub message: String,
    pub hint: Option<&'static str>,
    pub position: Option<TokenPosition>,
}

impl Failure {
    pub fn plain(message: String) -> Self {
        Self {
            message,
            hint: None,
            position: None,
        }
    }
}

impl Interpreter {
    pub fn last_failure(&self) -> Option<&Failure> {
        self.failure.as_ref()
    }

    /// A syntax error is where the reading stopped. Any other belongs to the whole statement.
    pub(super) fn failure_of(&self, error: CbmError) -> Failure {
        let exact = (error == CbmError::Syntax).then(|| self.token_at(self.memory.position()));
        Failure {
            message: error.message(self.memory.line()),
            hint: error.hint(),
            position: exact.flatten().or_else(|| self.statement_position()),
        }
    }

    pub fn statement_position(&self) -> Option<TokenPosition> {
        self.token_at(TextPosition {
            line: self.memory.line()?,
            text: self.progress.statement,
        })
    }

    fn token_at(&self, TextPosition { line, text }: TextPosition) -> Option<TokenPosition> {
        let mut numbered = self.memory.lines().filter(|stored| stored.number == line);
        numbered.find_map(|stored| {
            let tokens = self.memory.tokens(stored);
            let offset = usize::from(text.checked_sub(stored.text())?);
            (offset <= tokens.len()).then_some(TokenPosition {
                line,
                tokens,
                offset,
            })
        })
    }

    /// The statement that is about to run, if the machine is between two.
    pub fn point(&self) -> Option<Point> {
        let is_between =
            self.hook() == Some(Hook::Entry(Entry::Statement)) && self.memory.owed == 0;
        (is_between && self.halt().is_none()).then(|| Point(self.progress.statement.into()))
    }

    pub fn first_point(&self, number: u16) -> Option<Point> {
        let line = self.memory.lines().find(|line| line.number == number)?;
        Some(Point(self.memory.after_blanks(line.text()).into()))
    }

    fn calls(&self) -> impl Iterator<Item = TextPosition> {
        (self.memory.frames(self.progress.stack_pointer)).filter_map(|(_, frame)| match frame {
            StackFrame::Call(back) => Some(back),
            StackFrame::Loop(_) => None,
        })
    }

    pub fn depth(&self) -> usize {
        self.calls().count()
    }

    /// The unfinished GOSUBs, the innermost first.
    pub fn callers(&self) -> impl Iterator<Item = Option<TokenPosition>> {
        self.calls().map(|TextPosition { line, text }| {
            let text = text.wrapping_sub(1);
            self.token_at(TextPosition { line, text })
        })
    }

    pub fn variables(&self) -> Vec<(String, String)> {
        let shown = |variable: Variable| match self.memory.value(variable) {
            string @ CbmValue::String(_) => format!("\"{}\"", self.spelling(string)),
            number => self.spelling(number),
        };
        let simple = (self.memory.variables())
            .filter(|variable| !variable.name.is_function())
            .map(|variable| (variable.name.to_string(), shown(variable)));
        let arrays = self.memory.arrays().map(|array| {
            let elements = abridged(array.elements().len(), array.elements().map(shown));
            (format!("{}()", array.name), elements)
        });
        simple.chain(arrays).collect()
    }

    pub fn bounds(&self, name: &str) -> Option<Vec<RangeInclusive<i64>>> {
        let bare = name.trim_end_matches("()").to_uppercase();
        let stem = bare.trim_end_matches(['$', '%']);
        let short = format!("{stem:.2}{}", &bare[stem.len()..]);
        let is_simple = (self.memory.variables()).any(|it| it.name.to_string() == short);
        if !stem.chars().all(char::is_alphanumeric) || (is_simple && !name.ends_with("()")) {
            return None;
        }
        let array = (self.memory.arrays()).find(|it| it.name.to_string() == short)?;
        Some(
            self.memory
                .lengths(array)
                .rev()
                .map(|length| 0..=i64::from(length) - 1)
                .collect(),
        )
    }

    /// Without padding.
    pub(super) fn spelling(&self, value: CbmValue) -> String {
        match value {
            CbmValue::Number(number) => match number.to_text() {
                Ok(text) => text.trim_start().to_owned(),
                Err(error) => error.to_string(),
            },
            CbmValue::String(string) => self.memory.c64.spell(&self.memory.string(string)),
        }
    }
}
