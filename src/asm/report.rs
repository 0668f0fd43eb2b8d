//! The source, line by line, with the address and the bytes that each line gave.

use std::fmt::Write;
use std::sync::Arc;

use super::limits;
use crate::listing::{Source, Span};

const BYTES_SHOWN: usize = 8;

/// It follows the assembler forwards only, so a macro's bytes go with its call, and a loop's with
/// its last line.
#[derive(Default)]
pub struct Report {
    text: String,
    /// The files being read, innermost last.
    open: Vec<OpenFile>,
    needs_heading: bool,
    /// Of the line in hand.
    address: usize,
    bytes: Vec<u8>,
}

struct OpenFile {
    source: Arc<Source>,
    lines: Vec<Span>,
    in_hand: usize,
}

impl Report {
    /// The included file takes the place of the line that includes it.
    pub fn enter(&mut self, source: Arc<Source>) {
        let room = if self.is_full() { 0 } else { usize::MAX };
        let lines = source.lines().map(|(span, _)| span).take(room).collect();
        self.open.push(OpenFile {
            source,
            lines,
            in_hand: 0,
        });
        self.needs_heading = true;
    }

    pub fn leave(&mut self) {
        self.finish_line();
        self.open.pop();
        self.needs_heading = true;
        if let Some(file) = self.open.last_mut() {
            file.in_hand += 1;
        }
    }

    /// Writes the lines before the one that holds `span`.
    pub fn reach(&mut self, span: Span) {
        while (self.open.last()).is_some_and(|file| file.is_on_later_line(span)) {
            self.finish_line();
        }
    }

    pub fn note(&mut self, address: usize, bytes: impl Iterator<Item = u8>) {
        if self.bytes.is_empty() {
            self.address = address;
        }
        let room = BYTES_SHOWN + 1 - self.bytes.len();
        self.bytes.extend(bytes.take(room));
    }

    pub fn into_text(mut self) -> String {
        if self.is_full() {
            let limit = limits::REPORT_BYTES >> 20;
            self.text += &format!("; ******** A report may hold {limit} MiB, so it ends here.\n");
        }
        self.text
    }

    fn is_full(&self) -> bool {
        self.text.len() > limits::REPORT_BYTES
    }

    fn finish_line(&mut self) {
        let Some(file) = self.open.last_mut() else {
            return;
        };
        let Some(&line) = file.lines.get(file.in_hand) else {
            return;
        };
        file.in_hand += 1;
        if std::mem::take(&mut self.needs_heading) {
            let path = file.source.path().display();
            let _ = writeln!(self.text, "\n; ******** Source: {path}");
        }
        let mut code = String::new();
        if !self.bytes.is_empty() {
            code = format!("{:04x} ", self.address);
        }
        for (index, byte) in self.bytes.drain(..).enumerate() {
            let _ = match index {
                BYTES_SHOWN => write!(code, "..."),
                _ => write!(code, "{byte:02x}"),
            };
        }
        let (number, text) = (file.in_hand, file.source.text_of(line));
        let _ = writeln!(self.text, "{number:6}  {code:24}{text}");
    }
}

impl OpenFile {
    fn is_on_later_line(&self, span: Span) -> bool {
        let end = self.source.text().len();
        let next = self.lines.get(self.in_hand + 1);
        next.is_some_and(|next| next.part(0..0) <= span) && span <= self.source.span(end..end)
    }
}
