//! What was done to a machine, and where in that `:back` may stop.

use std::time::Duration;

use crate::listing::Diagnostic;
use crate::machine::{Alarm, Machine, Pause};
use crate::shim::Event;

/// A machine is pure, so doing the same to a snapshot gives the same machine.
#[derive(Clone, Debug)]
pub enum Action {
    /// Steps that met no pause.
    Steps {
        deadline: Duration,
        count: u64,
    },
    /// A run that reached its deadline.
    Run(Duration),
    /// A run that paused before its deadline.
    RunToPause(Duration),
    Input(Event),
    Execute(String),
    Enter(String),
    Proceed,
    EndLine,
}

/// What a machine is in the middle of.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    /// Nothing of the program's present statement has run.
    is_fresh: bool,
    has_program_run: bool,
    typed: Option<TypedLine>,
}

#[derive(Clone, Debug)]
struct TypedLine {
    /// It may call the program or jump into it, and its file tells the two apart.
    file: Option<String>,
}

impl TypedLine {
    fn begun_in(machine: &dyn Machine) -> Self {
        Self {
            file: machine.place().map(|place| place.file),
        }
    }
}

impl Progress {
    pub fn before_a_statement() -> Self {
        Self {
            is_fresh: true,
            ..Self::default()
        }
    }

    pub fn has_program_run(&self) -> bool {
        self.has_program_run
    }

    pub fn is_in_typed_line(&self, machine: &dyn Machine) -> bool {
        (self.typed.as_ref()).is_some_and(|line| line.file == TypedLine::begun_in(machine).file)
    }

    /// Takes a step, and says whether it began a statement of the program.
    pub fn step(&mut self, machine: &mut dyn Machine, deadline: Duration) -> (Option<Pause>, bool) {
        let is_program = !self.is_in_typed_line(machine);
        let before = (machine.clock().now, machine.position());
        let pause = machine.step(deadline);
        let has_moved =
            pause != Some(Pause::Deadline) || before != (machine.clock().now, machine.position());
        let has_begun = is_program && has_moved && std::mem::take(&mut self.is_fresh);
        self.is_fresh |= pause.is_none()
            && machine.position().point.is_some()
            && !self.is_in_typed_line(machine);
        self.note(pause.as_ref());
        (pause, has_begun)
    }

    pub fn run(&mut self, machine: &mut dyn Machine, deadline: Duration, alarm: Alarm) -> Pause {
        let pause = machine.run_until_alarm(deadline, alarm);
        self.is_fresh &= self.typed.is_some();
        self.note(Some(&pause));
        pause
    }

    pub fn enter(&mut self, machine: &mut dyn Machine, lines: &str) -> Result<(), Vec<Diagnostic>> {
        self.typed = None;
        machine.enter(lines)?;
        self.typed = Some(TypedLine::begun_in(machine));
        Ok(())
    }

    /// Says whether the machine has gone on to the statement after a STOP.
    pub fn proceed(&mut self, machine: &mut dyn Machine) -> Result<bool, Diagnostic> {
        let before = machine.position();
        machine.proceed()?;
        let has_moved = machine.position() != before;
        self.is_fresh |= has_moved;
        Ok(has_moved)
    }

    fn note(&mut self, pause: Option<&Pause>) {
        self.has_program_run |= self.typed.is_none();
        if matches!(pause, Some(Pause::Ended | Pause::Failed(_))) {
            self.typed = None;
        }
    }
}

/// The deadline that repeats a run, which an alarm may have ended early.
pub fn deadline_reached(machine: &dyn Machine, deadline: Duration, pause: &Pause) -> Duration {
    match pause {
        Pause::Deadline => deadline.min(machine.clock().now),
        _ => deadline,
    }
}

/// Adds a step or a run. How a run is cut into slices makes no difference, so slices are joined.
pub fn log_advance(actions: &mut Vec<Action>, deadline: Duration, pause: Option<&Pause>) {
    let Some(pause) = pause else {
        return match actions.last_mut() {
            Some(Action::Steps {
                deadline: last,
                count,
            }) if *last == deadline => *count += 1,
            _ => actions.push(Action::Steps { deadline, count: 1 }),
        };
    };
    let is_covered = |action: &mut Action| match *action {
        Action::Steps { deadline: last, .. } | Action::Run(last) => last <= deadline,
        _ => false,
    };
    while actions.pop_if(is_covered).is_some() {}
    actions.push(match pause {
        Pause::Deadline => Action::Run(deadline),
        _ => Action::RunToPause(deadline),
    });
}
