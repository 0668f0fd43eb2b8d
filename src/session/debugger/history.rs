//! The history of a machine, as snapshots and what was done after each.
//!
//! A step back goes to the start of the last statement that the program has begun. Typed lines
//! are undone on the way, and count as steps only as long as the program has not run.

use std::rc::Rc;
use std::slice::SliceIndex;
use std::time::Duration;

use super::actions::{Action, Progress, deadline_reached, log_advance};
use super::replay::Replay;
use crate::listing::Diagnostic;
use crate::machine::{Machine, Pause};
use crate::session::HostClock;
use crate::shim::Event;

const MOST_SNAPSHOTS: usize = 24;
/// Of all snapshots together, though the first and the last are kept whatever their size.
const MOST_BYTES: usize = 256 << 20;
/// Beyond this, the oldest actions are dropped.
const MOST_ACTIONS: usize = 1 << 20;
const SHORTEST_INTERVAL: Duration = Duration::from_millis(50);
/// The time to the next checkpoint is at least this many times as long as it took to make its snapshot.
const INTERVAL_PER_SNAPSHOT_TIME: u32 = 20;
/// Pictures and files are copied only at their next change, so that time is estimated.
const BYTES_COPIED_PER_NANOSECOND: u64 = 2;
/// How much further `back` looks each time that it has found too few statements.
const WIDENING: u32 = 8;
const STEPS_BETWEEN_CHECKS: u64 = 256;

struct Checkpoint {
    snapshot: Box<dyn Machine>,
    bytes: usize,
    progress: Progress,
    actions: Vec<Action>,
    /// How many checkpoints have been joined to make it.
    weight: u64,
}

impl Checkpoint {
    fn new(snapshot: Box<dyn Machine>, progress: Progress, actions: Vec<Action>) -> Self {
        Self {
            bytes: snapshot.footprint(),
            snapshot,
            progress,
            actions,
            weight: 1,
        }
    }

    fn time(&self) -> Duration {
        self.snapshot.clock().now
    }
}

pub struct History {
    clock: Rc<dyn HostClock>,
    checkpoints: Vec<Checkpoint>,
    progress: Progress,
    next_snapshot: Option<Duration>,
    steps: u64,
    /// The machine's time, after its last run or step.
    now: Duration,
}

impl History {
    pub fn new(clock: Rc<dyn HostClock>) -> Self {
        Self {
            clock,
            checkpoints: Vec::new(),
            progress: Progress::default(),
            next_snapshot: None,
            steps: 0,
            now: Duration::ZERO,
        }
    }

    /// Forgets all, and starts from a machine that stands before a statement.
    pub fn restart(&mut self, machine: &dyn Machine) {
        *self = Self {
            progress: Progress::before_a_statement(),
            now: machine.clock().now,
            ..Self::new(self.clock.clone())
        };
        self.add_checkpoint(machine);
    }

    pub fn is_in_typed_line(&self, machine: &dyn Machine) -> bool {
        self.progress.is_in_typed_line(machine)
    }

    pub fn run(&mut self, machine: &mut dyn Machine, deadline: Duration) -> Pause {
        let pause = self.progress.run(machine, deadline, self.clock.set_alarm());
        let reached = deadline_reached(machine, deadline, &pause);
        self.log_advance(machine, reached, Some(&pause));
        pause
    }

    pub fn step(&mut self, machine: &mut dyn Machine, deadline: Duration) -> Option<Pause> {
        let (pause, _) = self.progress.step(machine, deadline);
        self.steps += 1;
        self.log_advance(machine, deadline, pause.as_ref());
        pause
    }

    pub fn input(&mut self, machine: &mut dyn Machine, event: Event) {
        self.log(Action::Input(event.clone()));
        machine.input(event);
    }

    pub fn execute(&mut self, machine: &mut dyn Machine, code: &str) -> Result<(), Diagnostic> {
        self.log(Action::Execute(code.to_owned()));
        self.adding_code(|_| machine.execute(code))
    }

    pub fn enter(&mut self, machine: &mut dyn Machine, lines: &str) -> Result<(), Vec<Diagnostic>> {
        self.log(Action::Enter(lines.to_owned()));
        self.adding_code(|progress| progress.enter(machine, lines))
    }

    /// A machine copies the code that it shares with a snapshot only when it adds to it. So that
    /// time counts as the snapshot's too.
    fn adding_code<T>(&mut self, add: impl FnOnce(&mut Progress) -> T) -> T {
        let started = self.clock.now();
        let outcome = add(&mut self.progress);
        let earliest = started + (self.clock.now() - started) * INTERVAL_PER_SNAPSHOT_TIME;
        self.next_snapshot = self.next_snapshot.map(|due| due.max(earliest));
        outcome
    }

    /// Says whether the machine has gone on to the statement after a STOP.
    pub fn proceed(&mut self, machine: &mut dyn Machine) -> Result<bool, Diagnostic> {
        self.log(Action::Proceed);
        self.progress.proceed(machine)
    }

    pub fn end_line(&mut self, machine: &mut dyn Machine) {
        self.log(Action::EndLine);
        machine.end_line();
    }

    /// The machine as it was `count` steps ago, or as early as is known, and how many steps that
    /// is. What came later is forgotten. Gives nothing at the very start, or after Ctrl-C.
    pub fn back(&mut self, count: u64) -> Option<(Box<dyn Machine>, u64)> {
        let clock = self.clock.clone();
        // Steps are slow to replay, so they are counted only over the last stretch of machine time.
        let mut stretch = self.checkpoints.first()?.snapshot.frame_length();
        let (first, begun, moves_before_last) = loop {
            self.thin();
            let first = self.checkpoint_before(self.now.saturating_sub(stretch), stretch)?;
            let all = self.replay(first..).step_until(&*clock, |_| false)?;
            // A checkpoint that a run has made cannot tell whether it stands before a statement.
            if all.statements_begun > count || (first == 0 && stretch >= self.now) {
                break (first, all.statements_begun, all.moves_before_statement);
            }
            stretch = stretch.saturating_mul(WIDENING);
        };
        let count = Some(count.min(begun)).filter(|&count| count > 0)?;
        // That a statement is about to begin shows only once it has, so one replay finds the
        // moment and another stops at it.
        let moves = if count == 1 {
            moves_before_last
        } else {
            let has_begun = |now: &Replay| now.statements_begun > begun - count;
            (self.replay(first..).step_until(&*clock, has_begun)?).moves_before_statement
        };
        let past = (self.replay(first..)).step_until(&*clock, |now| now.moves == moves)?;
        self.checkpoints.truncate(first + 1);
        self.checkpoints[first].actions = past.done;
        (self.progress, self.now) = (past.progress, past.machine.clock().now);
        self.thin();
        Some((past.machine, count))
    }

    /// The last checkpoint before a machine time. If that is earlier by more than `slack`, a new
    /// one is made at the time. Gives nothing after Ctrl-C.
    fn checkpoint_before(&mut self, time: Duration, slack: Duration) -> Option<usize> {
        let found = self.checkpoints.iter().rposition(|one| one.time() < time);
        let index = found.unwrap_or(0);
        if time.saturating_sub(self.checkpoints[index].time()) <= slack {
            return Some(index);
        }
        let there = self.replay(index..=index).run_until(&*self.clock, time)?;
        self.checkpoints[index].actions = there.done;
        let later = Checkpoint::new(there.machine, there.progress, there.pending.into());
        self.checkpoints.insert(index + 1, later);
        Some(index + 1)
    }

    fn replay(&self, range: impl SliceIndex<[Checkpoint], Output = [Checkpoint]>) -> Replay {
        let checkpoints = &self.checkpoints[range];
        let (start, actions) = (
            &checkpoints[0],
            checkpoints.iter().flat_map(|one| &one.actions),
        );
        Replay::new(
            start.snapshot.snapshot(),
            start.progress.clone(),
            actions.cloned().collect(),
        )
    }

    fn log(&mut self, action: Action) {
        if let Some(checkpoint) = self.checkpoints.last_mut() {
            checkpoint.actions.push(action);
        }
    }

    fn log_advance(&mut self, machine: &dyn Machine, deadline: Duration, pause: Option<&Pause>) {
        self.now = machine.clock().now;
        if let Some(checkpoint) = self.checkpoints.last_mut() {
            log_advance(&mut checkpoint.actions, deadline, pause);
        }
        if (pause.is_some() || self.steps.is_multiple_of(STEPS_BETWEEN_CHECKS))
            && self
                .next_snapshot
                .is_some_and(|due| self.clock.now() >= due)
        {
            self.add_checkpoint(machine);
        }
    }

    pub(super) fn add_checkpoint(&mut self, machine: &dyn Machine) {
        let started = self.clock.now();
        let checkpoint = Checkpoint::new(machine.snapshot(), self.progress.clone(), Vec::new());
        let copying = Duration::from_nanos(checkpoint.bytes as u64 / BYTES_COPIED_PER_NANOSECOND);
        let cost = copying.max(self.clock.now() - started);
        let interval = SHORTEST_INTERVAL.max(cost * INTERVAL_PER_SNAPSHOT_TIME);
        self.next_snapshot = Some(started + interval);
        self.checkpoints.push(checkpoint);
        self.thin();
    }

    fn thin(&mut self) {
        while (self.checkpoints.len() > MOST_SNAPSHOTS || self.total(|one| one.bytes) > MOST_BYTES)
            && let Some(index) = self.least_useful()
        {
            let later = self.checkpoints.remove(index);
            let earlier = &mut self.checkpoints[index - 1];
            earlier.actions.extend(later.actions);
            earlier.weight += later.weight;
        }
        while self.checkpoints.len() > 1 && self.total(|one| one.actions.len()) > MOST_ACTIONS {
            self.checkpoints.remove(0);
        }
    }

    fn total(&self, measure: fn(&Checkpoint) -> usize) -> usize {
        self.checkpoints.iter().map(measure).sum()
    }

    /// The checkpoint to join to the one before, so that snapshots lie further apart the older they are.
    fn least_useful(&self) -> Option<usize> {
        let weight =
            |checkpoints: &[Checkpoint]| checkpoints.iter().map(|one| one.weight).sum::<u64>();
        let gap = |index: usize| {
            let pair = weight(&self.checkpoints[index - 1..=index]);
            pair as f64 / weight(&self.checkpoints[index..]) as f64
        };
        (1..self.checkpoints.len() - 1).min_by(|&a, &b| gap(a).total_cmp(&gap(b)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::listing::SavedFile;
    use crate::machine::{Settings, load};
    use crate::session::host::StoppedClock;

    fn run_through(listing: &str) -> (History, Box<dyn Machine>) {
        let mut machine = load(&[SavedFile::new("a.bas", listing)], &Settings::default()).unwrap();
        let mut history = History::new(Rc::new(StoppedClock));
        history.restart(&*machine);
        assert_eq!(history.run(&mut *machine, Duration::MAX), Pause::Ended);
        (history, machine)
    }

    #[test]
    fn large_snapshots_are_few_and_still_reach_the_start() {
        for (statements, bytes) in [
            ("OPTION ARITHMETIC NATIVE\nDIM a(3000000)", 24_000_000),
            ("SET BITMAP SIZE 3000, 2000\nPLOT POINTS: 0, 0", 24_000_000),
        ] {
            let (mut history, machine) = run_through(&format!("{statements}\nEND\n"));
            for _ in 0..MOST_SNAPSHOTS {
                history.add_checkpoint(&*machine);
            }
            let large = history.checkpoints.iter().filter(|one| one.bytes >= bytes);
            assert_eq!(large.count(), MOST_BYTES / bytes, "{statements}");
            let (start, _) = history.back(u64::MAX).unwrap();
            assert_eq!(start.clock().now, Duration::ZERO);
        }
    }

    #[test]
    fn long_numbers_count_towards_the_bound() {
        let (_, machine) = run_through(
            "OPTION ARITHMETIC RATIONAL\nDIM a(100)\nLET b = 2 ^ 80000\n\
             FOR i = 1 TO 100\nLET a(i) = b + i\nNEXT i\nEND\n",
        );
        assert!(machine.footprint() >= 100 * 80_000 / 8);
    }

    #[test]
    fn going_back_after_a_long_run_steps_through_its_end_only() {
        let (mut history, _) =
            run_through("10 DEFINT I: FOR I = 1 TO 30000: A = I: NEXT\n20 END\n");
        for _ in 0..3 {
            history.back(1).unwrap();
            let last = history.replay(history.checkpoints.len() - 1..);
            assert!(last.step_until(&StoppedClock, |_| false).unwrap().moves < 100);
        }
    }
}
