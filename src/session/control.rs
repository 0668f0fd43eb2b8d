//! A session that stops and goes on as a debugger tells it.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use super::{LoadedProgram, Player, Session, Stop, TextOutput};
use crate::listing::Diagnostic;
use crate::machine::{Machine, Pause};
use crate::shim::Event;

/// Stands between a session and its machine, and so sees all that is done to it.
pub trait Controller {
    /// As [`Machine::run`]. `None` interrupts the session.
    fn run(&mut self, machine: &mut dyn Machine, deadline: Duration) -> Option<Pause>;

    fn input(&mut self, machine: &mut dyn Machine, event: Event);

    fn execute(&mut self, machine: &mut dyn Machine, statement: &str) -> Result<(), Diagnostic>;
}

impl Session<'_> {
    pub fn controlled_by(mut self, controller: Rc<RefCell<dyn Controller>>) -> Self {
        self.controller = Some(controller);
        self
    }

    pub fn player(&mut self) -> &mut Player {
        &mut self.player
    }

    pub fn console(&mut self) -> &mut dyn TextOutput {
        self.console
    }

    pub fn awaits_line(&self) -> bool {
        self.awaits_line
    }

    /// Goes on with a machine that has run before.
    pub fn take_over(&mut self, awaits_line: bool, has_ended: bool) {
        self.resume();
        (self.awaits_line, self.has_ended) = (awaits_line, has_ended);
    }

    pub fn into_machine(self) -> Box<dyn Machine> {
        self.machine
    }

    /// Takes another program, with the same console, display and player.
    pub fn load(&mut self, loaded: LoadedProgram) {
        self.folder = loaded.folder;
        self.replies.clear();
        self.restore(loaded.machine);
    }

    /// Takes a machine that stands before a statement.
    pub fn restore(&mut self, machine: Box<dyn Machine>) {
        self.machine = machine;
        self.awaits_line = false;
    }

    /// Gets ready to run on from wherever the machine now is.
    pub fn resume(&mut self) {
        self.clock.clear_interrupt();
        let clock = self.machine.clock();
        (self.time, self.polled_before) = (clock.now, clock.polling);
        self.has_ended = false;
        if let Some(viewer) = &mut self.player.viewer {
            viewer.catch_up(&*self.machine, &*self.clock);
        }
    }

    /// A machine asks only once, so this makes up for a question that was left unanswered.
    pub fn answer_open_question(&mut self) -> Result<(), Stop> {
        if self.awaits_line {
            self.find_line()?;
        }
        Ok(())
    }

    /// Brings the console and the picture up to date, and leaves a fresh line for a prompt.
    pub fn show_state(&mut self) -> Result<(), Stop> {
        self.carry_out_output()?;
        if let Some(viewer) = &mut self.player.viewer {
            viewer.show(&mut *self.machine);
        }
        self.console.end_line()?;
        self.console.flush()
    }

    /// Opens the display if the program has drawn, even though it was closed.
    pub fn reopen_display(&mut self) -> Result<(), Stop> {
        self.open_display_if_needed()
    }
}
