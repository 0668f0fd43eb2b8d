//! What a host hands to a session, which itself makes no system call.

use std::time::Duration;

use jiff::civil::DateTime;

use super::Stop;
use crate::listing::Diagnostic;
use crate::machine::Alarm;
use crate::shim::sound::Samples;
use crate::shim::{Change, DiskError, DiskPath, Event, Frame};

/// The longest that a session waits for anything before it asks whether to stop.
pub const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// Real time, and what stops a run from outside.
pub trait HostClock {
    /// Since some fixed moment.
    fn now(&self) -> Duration;

    fn local_time(&self) -> DateTime;

    fn sleep(&self, time: Duration);

    /// One that is due well within [`POLL_INTERVAL`], if the host has a timer.
    fn set_alarm(&self) -> Alarm {
        Alarm::never()
    }

    /// Fails at an interrupt, at the timeout, or when another run is due.
    fn check(&self) -> Result<(), Stop>;

    fn is_interrupted(&self) -> bool;

    /// The last interrupt has been dealt with.
    fn clear_interrupt(&self);

    fn sleep_until(&self, due: Duration) -> Result<(), Stop> {
        while let timeout = self.wait_towards(due)
            && !timeout.is_zero()
        {
            self.check()?;
            self.sleep(timeout);
        }
        Ok(())
    }

    /// How long to wait at one go for something that is due then.
    fn wait_towards(&self, due: Duration) -> Duration {
        due.saturating_sub(self.now()).min(POLL_INTERVAL)
    }
}

/// Where a run's text goes.
pub trait TextOutput {
    fn print(&mut self, text: &str) -> Result<(), Stop>;

    fn is_line_open(&self) -> bool;

    /// What has been printed on the open line, for an editor that draws it again.
    fn take_open_line(&mut self) -> String {
        String::new()
    }

    /// Whether text has gone to a pipe or a file, and so nobody watches the run.
    fn is_filter(&self) -> bool {
        false
    }

    /// Whether printed text and diagnostics come to the same place.
    fn is_beside_messages(&self) -> bool {
        false
    }

    fn send_to_printer(&mut self, text: &str) -> Result<(), Stop> {
        self.print(text)
    }

    /// As `say`, for a diagnostic, which comes after all that has been printed.
    fn notice(&mut self, diagnostic: &Diagnostic) -> Result<(), Stop>;

    /// Shows lines that are typein's own.
    fn say(&mut self, text: &str);

    fn flush(&mut self) -> Result<(), Stop> {
        Ok(())
    }

    fn end_line(&mut self) -> Result<(), Stop> {
        self.print(if self.is_line_open() { "\n" } else { "" })
    }

    /// Prints whole lines, apart from any that the program has left open.
    fn print_lines(&mut self, text: &str) -> Result<(), Stop> {
        self.end_line()?;
        self.print(text)?;
        self.print(if text.ends_with('\n') { "" } else { "\n" })
    }
}

/// Replies for a program that wants lines.
pub trait LineInput {
    /// The next line or the end of input, unless neither comes within `timeout`.
    fn next(&mut self, timeout: Duration) -> Result<Option<Event>, Stop>;

    fn has_editor(&self) -> bool {
        false
    }

    /// Waits for the line in an editor, if there is one.
    fn edit(&mut self, _console: &mut dyn TextOutput) -> Result<Option<Event>, Stop> {
        Ok(None)
    }
}

/// The input of a run that has none.
pub struct NoInput;

impl LineInput for NoInput {
    fn next(&mut self, _: Duration) -> Result<Option<Event>, Stop> {
        Ok(Some(Event::EndOfInput))
    }
}

/// Where the changes go that a program makes to its disk.
pub trait FileStore {
    fn carry_out(&self, path: &DiskPath, change: &Change) -> Result<(), DiskError>;
}

/// Takes each picture of a run, with its machine time.
pub trait FrameRecorder {
    fn add(&mut self, picture: std::sync::Arc<Frame>, time: Duration) -> Result<(), Stop>;

    fn finish(self: Box<Self>, time: Duration) -> Result<(), Stop>;
}

/// Takes all the samples of a run, from machine time 0.
pub trait SoundRecorder {
    fn add(&mut self, samples: &Samples) -> Result<(), Stop>;

    /// The recording is to be `length` samples long, if it is not yet.
    fn finish(self: Box<Self>, length: u64) -> Result<(), Stop>;
}

/// Plays samples as they come, without making the run wait.
pub trait AudioOutput {
    /// At a multiple of their own speed. Says whether there is a device to play them.
    fn play(&mut self, samples: &[i16], speed: f64) -> bool;
}

/// What a script's `screenshot` does.
pub trait ScreenshotTaker {
    fn take(&mut self, picture: &Frame, name: &DiskPath) -> Result<(), Stop>;
}

/// For a run that has nothing to do with real time.
pub struct StoppedClock;

impl HostClock for StoppedClock {
    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn local_time(&self) -> DateTime {
        DateTime::default()
    }

    fn sleep(&self, _: Duration) {}

    fn check(&self) -> Result<(), Stop> {
        Ok(())
    }

    fn is_interrupted(&self) -> bool {
        false
    }

    fn clear_interrupt(&self) {}
}
