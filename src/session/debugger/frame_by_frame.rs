//! The debugger, for a host that gets its input only between two calls.

use std::time::Duration;

use super::breakpoints::Breakpoint;
use super::tracer::RunGoal;
use super::{Debugger, RunEnd};
use crate::session::{Session, Stop};

impl<'a> Debugger<'a> {
    pub fn session(&mut self) -> Option<&mut Session<'a>> {
        self.session.as_mut()
    }

    /// As [`Self::run`], but leaves the running to [`Self::run_frame`].
    pub fn begin_run(&mut self) -> Result<(), Stop> {
        self.begin(RunGoal::ArriveAndRun).map(drop)
    }

    /// As [`Self::command`]. Says whether there are now frames to run.
    pub fn begin_command(&mut self, line: &str) -> Result<bool, Stop> {
        let Some(goal) = self.interpret(line)? else {
            return Ok(false);
        };
        let goal = self.pass_stop_statement(goal)?;
        self.begin(goal).map(|_| true)
    }

    /// Gives nothing while the program or its sound goes on.
    pub fn run_frame(&mut self) -> Result<Option<RunEnd>, Stop> {
        let (session, _) = self.parts()?;
        let goes_on = match session.has_ended() {
            true => session.play_while_waiting(),
            false => session.run_frame(Duration::MAX).map(|()| true),
        };
        match goes_on {
            Ok(true) => Ok(None),
            outcome => self.conclude(outcome.map(drop)).map(Some),
        }
    }

    /// Gives its number.
    pub fn add_breakpoint(&mut self, target: String) -> u64 {
        self.set(Breakpoint::Place {
            target,
            condition: None,
            points: Vec::new(),
        })
    }

    pub fn remove_breakpoint(&mut self, number: u64) {
        self.tracer.borrow_mut().breakpoints.remove(number);
    }
}
