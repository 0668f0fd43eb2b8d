//! Where a run's text goes.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use super::printer::Printer;
use super::terminal::Stream;
use crate::listing::{Diagnostic, printable};
use crate::session::{Stop, TextOutput};

/// Shows a diagnostic on standard error.
pub fn report(diagnostic: &Diagnostic) {
    let text = match anstream::AutoStream::choice(&io::stderr()) {
        anstream::ColorChoice::Never => format!("{diagnostic}\n"),
        _ => diagnostic.styled() + "\n",
    };
    write_message(&text);
}

/// Shows lines of plain text on standard error.
pub fn say(text: &str) {
    write_message(&(printable(text.trim_end()) + "\n"));
}

fn write_message(text: &str) {
    // There is nowhere left to complain if standard error is closed.
    let _ = Stream::Messages.write_all(text.as_bytes());
}

pub struct Console {
    sink: Sink,
    is_redirected: bool,
    has_printed: bool,
    line_is_open: bool,
    /// The end of that line.
    open_line: String,
    printer: Option<Printer>,
}

enum Sink {
    Standard(BufWriter<Stream>),
    Captured { output: String, messages: String },
}

impl Console {
    pub const MAX_CAPTURED_BYTES: usize = 64 << 20;
    const OPEN_LINE_BYTES: usize = 1000;

    pub fn standard() -> Self {
        Self::new(Sink::Standard(BufWriter::new(Stream::Output)))
    }

    pub fn capturing() -> Self {
        Self::new(Sink::Captured {
            output: String::new(),
            messages: String::new(),
        })
    }

    fn new(sink: Sink) -> Self {
        Self {
            sink,
            is_redirected: !io::stdout().is_terminal(),
            has_printed: false,
            line_is_open: false,
            open_line: String::new(),
            printer: None,
        }
    }

    /// What standard output and standard error would have got.
    pub fn captured(&self) -> (&str, &str) {
        match &self.sink {
            Sink::Standard(_) => ("", ""),
            Sink::Captured { output, messages } => (output, messages),
        }
    }

    /// Without this, what goes to the printer is printed with the rest.
    pub fn connect_printer(&mut self, path: &Path) -> Result<(), Stop> {
        self.printer = Printer::open(path)?;
        Ok(())
    }

    pub fn close_printer(&mut self, went_well: bool) -> Result<(), Stop> {
        (self.printer.take()).map_or(Ok(()), |printer| printer.close(went_well))
    }

    fn note_open_line(&mut self, text: &str) {
        self.line_is_open = !text.ends_with('\n');
        let end = match text.rsplit_once('\n') {
            Some((_, end)) => {
                self.open_line.clear();
                end
            }
            None => text,
        };
        if self.open_line.len() + end.len() > Self::OPEN_LINE_BYTES {
            self.open_line.clear();
        }
        let start = end.ceil_char_boundary(end.len().saturating_sub(Self::OPEN_LINE_BYTES));
        self.open_line.push_str(&end[start..]);
    }
}

impl TextOutput for Console {
    fn is_line_open(&self) -> bool {
        self.line_is_open
    }

    fn take_open_line(&mut self) -> String {
        std::mem::take(&mut self.open_line)
    }

    fn is_filter(&self) -> bool {
        self.has_printed && self.is_redirected
    }

    fn is_beside_messages(&self) -> bool {
        matches!(self.sink, Sink::Standard(_)) && !self.is_redirected && io::stderr().is_terminal()
    }

    fn say(&mut self, text: &str) {
        say(text);
    }

    fn print(&mut self, text: &str) -> Result<(), Stop> {
        if text.is_empty() {
            return Ok(());
        }
        let text = printable(text);
        self.has_printed = true;
        self.note_open_line(&text);
        match &mut self.sink {
            Sink::Standard(out) => out.write_all(text.as_bytes()).map_err(Stop::of_output),
            Sink::Captured { output, .. } => capture(output, &text),
        }
    }

    fn send_to_printer(&mut self, text: &str) -> Result<(), Stop> {
        match &mut self.printer {
            Some(printer) => printer.print(text),
            None => self.print(text),
        }
    }

    fn notice(&mut self, diagnostic: &Diagnostic) -> Result<(), Stop> {
        if let Sink::Captured { messages, .. } = &mut self.sink {
            return capture(messages, &format!("{diagnostic}\n"));
        }
        let flushed = self.flush();
        report(diagnostic);
        flushed
    }

    fn flush(&mut self) -> Result<(), Stop> {
        if let Some(printer) = &mut self.printer {
            printer.flush()?;
        }
        match &mut self.sink {
            Sink::Standard(out) => out.flush().map_err(Stop::of_output),
            Sink::Captured { .. } => Ok(()),
        }
    }
}

fn capture(captured: &mut String, text: &str) -> Result<(), Stop> {
    if captured.len() + text.len() > Console::MAX_CAPTURED_BYTES {
        let limit = Console::MAX_CAPTURED_BYTES >> 20;
        let message = format!("a test may print at most {limit} MiB");
        return Err(Stop::Limit(Diagnostic::error(message)));
    }
    captured.push_str(text);
    Ok(())
}
