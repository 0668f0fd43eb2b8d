//! One debugger for every machine. Each run at the prompt goes through it.

mod actions;
mod breakpoints;
mod commands;
#[cfg(target_family = "wasm")]
mod frame_by_frame;
mod history;
mod replay;
#[cfg(test)]
mod tests;
mod tracer;
mod views;

use std::cell::RefCell;
use std::rc::Rc;

use self::tracer::{Reason, RunGoal, Tracer};
use super::script::{Script, perform};
use super::{
    AudioOutput, HostClock, LineInput, LoadedProgram, NoInput, Player, ScreenshotTaker, Session,
    Speed, Stop, TextOutput,
};
use crate::listing::Diagnostic;
use crate::machine::{Machine, ProcessorView};
use crate::shim::Frame;

pub use commands::{COMMANDS, needs_program};

/// Why a run has come back to the prompt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunEnd {
    Ended,
    /// By a breakpoint, a watch, Ctrl-C or the window's closing.
    Paused,
}

/// Saves under this name, or else one that is free. Gives the name.
type SavePicture = fn(&Frame, Option<&str>) -> Result<String, Stop>;

pub struct Debugger<'a> {
    /// What the session takes over when the first machine comes.
    unstarted: Option<(&'a mut dyn TextOutput, Player)>,
    session: Option<Session<'a>>,
    tracer: Rc<RefCell<Tracer>>,
    clock: Rc<dyn HostClock>,
    save_picture: SavePicture,
    keeps_real_time: bool,
    /// For the session, once there is one.
    audio: Option<Box<dyn AudioOutput>>,
}

impl<'a> Debugger<'a> {
    pub fn new(
        console: &'a mut dyn TextOutput,
        player: Player,
        clock: Rc<dyn HostClock>,
        save_picture: SavePicture,
    ) -> Self {
        Self {
            unstarted: Some((console, player)),
            session: None,
            tracer: Rc::new(RefCell::new(Tracer::new(clock.clone()))),
            clock,
            save_picture,
            keeps_real_time: false,
            audio: None,
        }
    }

    /// From now on programs know the real date and time, and their waits take real time.
    pub fn keep_real_time(&mut self) {
        self.keeps_real_time = true;
    }

    pub fn play_sound_on(&mut self, output: Box<dyn AudioOutput>) {
        self.audio = Some(output);
    }

    /// Finishes the last machine and takes a new one. Breakpoints and watches are kept.
    pub fn load(&mut self, mut loaded: LoadedProgram) {
        if let Err(stop) = self.finish() {
            stop.diagnostics()
                .iter()
                .for_each(|error| self.report(error));
        }
        self.tracer.borrow_mut().begin(&mut *loaded.machine);
        if let Some(session) = &mut self.session {
            session.load(loaded);
        } else if let Some((console, player)) = self.unstarted.take() {
            let mut session = Session::new(loaded, console, player, self.clock.clone());
            if let Some(output) = self.audio.take() {
                session.play_sound_on(output);
            }
            self.session = Some(session.controlled_by(self.tracer.clone()));
        }
        self.tell_time();
    }

    /// Runs a machine that has just been loaded. After a failure it stays, to be inspected.
    pub fn run(&mut self) -> Result<RunEnd, Stop> {
        self.drive(RunGoal::ArriveAndRun, Session::run_to_end)
    }

    /// Runs lines that were typed at the prompt.
    pub fn enter(&mut self, lines: &str) -> Result<RunEnd, Stop> {
        let (session, tracer) = self.parts()?;
        let entered = tracer.borrow_mut().history.enter(session.machine(), lines);
        entered.map_err(Stop::Failed)?;
        self.drive(RunGoal::Run, Session::run_to_end)
    }

    /// CONT.
    pub fn proceed(&mut self) -> Result<RunEnd, Stop> {
        self.proceed_to(RunGoal::Run)
    }

    /// A failed check, a breakpoint or a watch ends the script, with the machine at that moment.
    pub fn perform(
        &mut self,
        script: &Script,
        screenshots: &mut dyn ScreenshotTaker,
    ) -> Result<(), Stop> {
        let play = |session: &mut Session| {
            // Standard input is the prompt's.
            let player = session.player();
            let lines = std::mem::replace(&mut player.lines, Box::new(NoInput));
            player.is_script = true;
            let outcome = perform(script, session, screenshots);
            let player = session.player();
            (player.lines, player.is_script) = (lines, false);
            outcome
        };
        let outcome = self.drive(RunGoal::ArriveAndRun, play);
        if matches!(outcome, Err(Stop::Failed(_))) {
            self.say_where("the script has stopped");
        }
        outcome.map(drop)
    }

    /// For looking: `:back` does not know of changes that are made through this.
    pub fn machine(&mut self) -> Option<&mut dyn Machine> {
        self.session.as_mut().map(Session::machine)
    }

    pub fn lines(&mut self) -> &mut dyn LineInput {
        match (&mut self.session, &mut self.unstarted) {
            (Some(session), _) => &mut *session.player().lines,
            (None, Some((_, player))) => &mut *player.lines,
            (None, None) => unreachable!("there is a session, or else its parts"),
        }
    }

    pub fn console(&mut self) -> &mut dyn TextOutput {
        match (&mut self.session, &mut self.unstarted) {
            (Some(session), _) => session.console(),
            (None, Some((console, _))) => *console,
            (None, None) => unreachable!("there is a session, or else its parts"),
        }
    }

    /// Closes the program's output and files.
    pub fn finish(&mut self) -> Result<(), Stop> {
        self.session.as_mut().map_or(Ok(()), Session::finish)
    }

    fn report(&mut self, diagnostic: &Diagnostic) {
        // Output that cannot be written is reported when the prompt next flushes it.
        let _ = self.console().notice(diagnostic);
    }

    fn parts(&mut self) -> Result<(&mut Session<'a>, &RefCell<Tracer>), Stop> {
        let absent = || {
            let hint = "RUN starts it; a :break before that stops it on the way".to_owned();
            Stop::failed(Diagnostic::error("the program has not been started").hint(hint))
        };
        Ok((self.session.as_mut().ok_or_else(absent)?, &self.tracer))
    }

    /// Real time has gone on while the prompt waited.
    fn tell_time(&mut self) {
        if let Some(session) = self.session.as_mut().filter(|_| self.keeps_real_time) {
            session.keep_real_date();
            session.keep_real_time(Speed::PERIOD);
        }
    }

    fn proceed_to(&mut self, goal: RunGoal) -> Result<RunEnd, Stop> {
        let goal = self.pass_stop_statement(goal)?;
        self.drive(goal, |session| {
            session.answer_open_question()?;
            session.run_to_end()
        })
    }

    /// A breakpoint may be on the statement after a STOP.
    fn pass_stop_statement(&mut self, goal: RunGoal) -> Result<RunGoal, Stop> {
        let (session, tracer) = self.parts()?;
        let passed = tracer.borrow_mut().history.proceed(session.machine());
        Ok(match (passed.map_err(Stop::failed)?, goal) {
            (true, RunGoal::Run) => RunGoal::ArriveAndRun,
            _ => goal,
        })
    }

    fn drive(
        &mut self,
        goal: RunGoal,
        work: impl FnOnce(&mut Session<'a>) -> Result<(), Stop>,
    ) -> Result<RunEnd, Stop> {
        let outcome = work(self.begin(goal)?);
        self.conclude(outcome)
    }

    fn begin(&mut self, goal: RunGoal) -> Result<&mut Session<'a>, Stop> {
        self.tell_time();
        let (session, tracer) = self.parts()?;
        session.resume();
        tracer.borrow_mut().set_goal(goal, session.machine());
        Ok(session)
    }

    fn conclude(&mut self, outcome: Result<(), Stop>) -> Result<RunEnd, Stop> {
        let (session, tracer) = self.parts()?;
        session.clock.clear_interrupt();
        let reason = tracer.borrow_mut().take_reason();
        let reason = match outcome {
            Err(Stop::Interrupted) => {
                session.reopen_display()?;
                reason.unwrap_or(Reason::Interrupted)
            }
            // If it is the pipe that was closed, showing the state says so again.
            Err(Stop::Enough) => Reason::Closed,
            outcome => {
                let history = &mut tracer.borrow_mut().history;
                history.end_line(session.machine());
                return Stop::worst(outcome, session.show_state()).map(|()| RunEnd::Ended);
            }
        };
        // CONT asks the question again, and lines typed until then do not answer it.
        if session.awaits_line() && !tracer.borrow().history.is_in_typed_line(session.machine()) {
            session.show_state()?;
            if let Some((machine, _)) = tracer.borrow_mut().history.back(1) {
                session.restore(machine);
            }
        }
        session.show_state()?;
        self.say_where(&reason.to_string());
        Ok(RunEnd::Paused)
    }

    /// Shows the source line, and for a processor the instruction too.
    fn say_where(&mut self, why: &str) {
        let Some(machine) = self.machine() else {
            return;
        };
        let mut text = match machine.place() {
            Some(place) => format!("{why} at {place}\n{:>5} | {}\n", place.line, place.text),
            None => format!("{why}\n"),
        };
        let instruction = ProcessorView::Disassembly {
            from: None,
            count: Some("1"),
        };
        if machine.list(ProcessorView::Registers).is_ok() {
            text += &machine.list(instruction).unwrap_or_default();
        }
        self.console().say(&text);
    }
}
