//! The clock, console, display and loudspeaker of a run in a worker.
//!
//! A worker gets its messages only between two calls, so nothing here waits. The clock goes ahead
//! of real time instead, and the worker then pauses for the difference.

use std::cell::{RefCell, RefMut};
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use jiff::civil::DateTime;

use super::exports::real_time;
use super::report::{ConsoleEntry, Sound};
use crate::listing::Diagnostic;
use crate::machine::Machine;
use crate::session::{AudioOutput, Display, HostClock, LineInput, PlayerAction, Stop, TextOutput};
use crate::shim::Event;

#[derive(Clone, Default)]
pub struct Devices(Rc<RefCell<Buffers>>);

/// What has come from the page, and what is to go there.
#[derive(Default)]
pub struct Buffers {
    pub actions: VecDeque<PlayerAction>,
    pub lines: VecDeque<Event>,
    pub is_interrupted: bool,
    /// The local time at some real time.
    pub date: (DateTime, Duration),
    /// Whether printed text and diagnostics are read together.
    pub is_live: bool,
    pub console: Vec<ConsoleEntry>,
    /// The debugger's latest message.
    pub remark: String,
    pub sound: Sound,
    is_line_open: bool,
    slept_until: Duration,
}

impl Devices {
    pub fn buffers(&self) -> RefMut<'_, Buffers> {
        self.0.borrow_mut()
    }

    /// How far the clock is ahead of real time.
    pub fn lead(&self) -> Duration {
        self.buffers().slept_until.saturating_sub(real_time())
    }

    pub fn report(&self, diagnostics: &[Diagnostic]) {
        let entries = diagnostics
            .iter()
            .map(|it| ConsoleEntry::Message(it.into()));
        self.buffers().console.extend(entries);
    }
}

impl HostClock for Devices {
    fn now(&self) -> Duration {
        real_time().max(self.buffers().slept_until)
    }

    fn local_time(&self) -> DateTime {
        let (date, then) = self.buffers().date;
        date.saturating_add(self.now().saturating_sub(then))
    }

    fn sleep(&self, time: Duration) {
        let until = self.now() + time;
        self.buffers().slept_until = until;
    }

    fn check(&self) -> Result<(), Stop> {
        match self.is_interrupted() {
            true => Err(Stop::Interrupted),
            false => Ok(()),
        }
    }

    fn is_interrupted(&self) -> bool {
        self.buffers().is_interrupted
    }

    fn clear_interrupt(&self) {
        self.buffers().is_interrupted = false;
    }
}

impl TextOutput for Devices {
    fn print(&mut self, text: &str) -> Result<(), Stop> {
        if text.is_empty() {
            return Ok(());
        }
        let mut buffers = self.buffers();
        buffers.is_line_open = !text.ends_with('\n');
        match buffers.console.last_mut() {
            Some(ConsoleEntry::Text(before)) => before.push_str(text),
            _ => buffers.console.push(ConsoleEntry::Text(text.to_owned())),
        }
        Ok(())
    }

    fn is_line_open(&self) -> bool {
        self.buffers().is_line_open
    }

    fn is_beside_messages(&self) -> bool {
        self.buffers().is_live
    }

    fn notice(&mut self, diagnostic: &Diagnostic) -> Result<(), Stop> {
        self.report(std::slice::from_ref(diagnostic));
        Ok(())
    }

    fn say(&mut self, text: &str) {
        self.buffers().remark = text.trim_end().to_owned();
    }
}

impl LineInput for Devices {
    fn next(&mut self, _: Duration) -> Result<Option<Event>, Stop> {
        Ok(self.buffers().lines.pop_front())
    }
}

/// The picture is taken with each report.
impl Display for Devices {
    fn open(&mut self, _: &mut dyn Machine) -> Result<(), String> {
        Ok(())
    }

    fn show(&mut self, _: &mut dyn Machine) {}

    fn next_event(&mut self, timeout: Duration) -> Result<Option<PlayerAction>, Stop> {
        let action = self.buffers().actions.pop_front();
        if action.is_none() {
            self.sleep(timeout);
        }
        Ok(action)
    }

    fn set_status(&mut self, status: &str) {
        self.report(&Vec::from_iter(
            (!status.is_empty()).then(|| Diagnostic::notice(status)),
        ));
    }
}

impl AudioOutput for Devices {
    fn play(&mut self, samples: &[i16], speed: f64) -> bool {
        let sound = &mut self.buffers().sound;
        sound.speed = speed;
        (sound.samples).extend(samples.iter().flat_map(|sample| sample.to_le_bytes()));
        true
    }
}
