//! Carries out a script's steps.

use std::sync::Arc;
use std::time::Duration;

use super::{Condition, Period, Script, ScriptStep};
use crate::listing::{Diagnostic, Place};
use crate::machine::Machine;
use crate::session::{ScreenshotTaker, Session, Stop};
use crate::shim::{Button, Event, Frame};

/// How long a tapped button stays down, and then up.
const TAP: Period = Period::Time(Duration::from_millis(100));

pub fn perform(
    script: &Script,
    session: &mut Session,
    screenshots: &mut dyn ScreenshotTaker,
) -> Result<(), Stop> {
    let mut performer = Performer {
        session,
        screenshots,
        has_failed: false,
    };
    script.steps.iter().try_for_each(|(span, step)| {
        let locate = |failure: StepFailure| failure.at(script.sources.place(*span));
        performer.step(step).map_err(locate)
    })
}

/// How many of a script's checks have held.
#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    pub passed: usize,
    pub checks: usize,
}

/// As [`perform`], but goes on after a failure. If it is the program's, no more time passes.
pub fn perform_all(
    script: &Script,
    session: &mut Session,
    screenshots: &mut dyn ScreenshotTaker,
    score: &mut Score,
) -> Result<(), Stop> {
    let mut performer = Performer {
        session,
        screenshots,
        has_failed: false,
    };
    let mut errors = Vec::new();
    for (span, step) in &script.steps {
        let mut outcome = performer.step(step);
        if let Err(failure @ StepFailure::Run(Stop::Failed(_))) = outcome {
            errors.extend_from_slice(failure.at(script.sources.place(*span)).diagnostics());
            performer.has_failed = true;
            outcome = performer.step(step);
        }
        match outcome.map_err(|failure| failure.at(script.sources.place(*span))) {
            Ok(()) => score.passed += usize::from(step.is_check()),
            Err(Stop::Failed(more)) => errors.extend(more),
            Err(Stop::Limit(limit)) if !errors.is_empty() => {
                errors.push(limit);
                break;
            }
            Err(stop) => return Err(stop),
        }
    }
    match errors.is_empty() {
        true => Ok(()),
        false => Err(Stop::Failed(errors)),
    }
}

pub fn picture_of(machine: &mut dyn Machine) -> Result<Arc<Frame>, Stop> {
    let missing = || Diagnostic::error("the program has no picture to take a screenshot of");
    machine.picture().ok_or_else(|| Stop::failed(missing()))
}

enum StepFailure {
    /// The step itself went wrong.
    Step(Stop),
    /// The run stopped while the step let time pass.
    Run(Stop),
}

impl From<Diagnostic> for StepFailure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Step(Stop::failed(diagnostic))
    }
}

impl StepFailure {
    fn at(self, place: Place) -> Stop {
        match self {
            Self::Step(stop) => stop.map(|error| error.at(place.clone())),
            Self::Run(stop) => stop.map(|error| error.note(format!("the script was at {place}"))),
        }
    }
}

struct Performer<'a, 'console> {
    session: &'a mut Session<'console>,
    screenshots: &'a mut dyn ScreenshotTaker,
    /// The program has, and the script goes on all the same.
    has_failed: bool,
}

impl Performer<'_, '_> {
    fn step(&mut self, step: &ScriptStep) -> Result<(), StepFailure> {
        self.session.check_clock().map_err(StepFailure::Run)?;
        match step {
            ScriptStep::Input(event) => self.session.input(event.clone()),
            ScriptStep::Reply(event) => self.session.reply(event.clone()),
            ScriptStep::Tap(button) => self.tap(*button)?,
            ScriptStep::Wait(period) => self.wait(*period)?,
            ScriptStep::WaitUntil(condition, timeout) => self.wait_until(condition, *timeout)?,
            ScriptStep::Expect(condition) if condition.holds(self.session) => {}
            ScriptStep::Expect(condition) => {
                return Err(condition.mismatch(self.session).into());
            }
            ScriptStep::Print(code) => {
                let value = self.session.machine().evaluate(code)?;
                self.session
                    .print_lines(&value.text)
                    .map_err(StepFailure::Run)?;
            }
            ScriptStep::Execute(code) => self.session.execute(code)?,
            ScriptStep::Screen => {
                let text = self.session.machine().text();
                self.session.print_lines(&text).map_err(StepFailure::Run)?;
            }
            ScriptStep::Screenshot(name) => picture_of(self.session.machine())
                .and_then(|frame| self.screenshots.take(&frame, name))
                .map_err(StepFailure::Step)?,
        }
        Ok(())
    }

    fn tap(&mut self, button: Button) -> Result<(), StepFailure> {
        self.session.input(Event::Press(button));
        self.wait(TAP)?;
        self.session.input(Event::Release(button));
        self.wait(TAP)
    }

    fn wait(&mut self, period: Period) -> Result<(), StepFailure> {
        if self.has_failed {
            return Ok(());
        }
        let goal = self.session.time().saturating_add(self.length(period));
        self.session.run_until(goal).map_err(StepFailure::Run)
    }

    fn wait_until(&mut self, condition: &Condition, timeout: Period) -> Result<(), StepFailure> {
        let timeout = self.length(timeout);
        let goal = self.session.time().saturating_add(timeout);
        while !condition.holds(self.session) {
            if self.session.has_ended() && self.sound_may_change(condition, goal) {
                let before = self.session.sound_time();
                self.wait(Period::Frames(1))?;
                if self.session.sound_time() > before {
                    continue;
                }
            }
            let why = if self.session.has_ended() {
                "the program has ended".to_owned()
            } else if self.has_failed {
                "the program has failed".to_owned()
            } else if self.session.time() >= goal {
                format!("the script waited for {timeout:?} of machine time")
            } else {
                self.session.run_frame(goal).map_err(StepFailure::Run)?;
                continue;
            };
            return Err(condition.mismatch(self.session).note(why).into());
        }
        Ok(())
    }

    /// The notes that a program has queued go on after it.
    fn sound_may_change(&mut self, condition: &Condition, goal: Duration) -> bool {
        let (time, machine) = (self.session.sound_time(), self.session.machine());
        let now = machine.clock().now;
        condition.concerns_sound()
            && (machine.sound()).is_some_and(|source| time < source.quiet_from(now).min(goal))
    }

    fn length(&mut self, period: Period) -> Duration {
        match period {
            Period::Time(time) => time,
            Period::Frames(count) => self.session.machine().frame_length() * count,
        }
    }
}
