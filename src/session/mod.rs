//! The one loop that drives a machine, whoever is watching or steering.
//!
//! Live input reaches the machine only when its time is a whole number of frames, so a list of
//! frame numbers and events is enough to replay a run.

mod capture;
mod choices;
mod control;
pub mod debugger;
mod display;
mod host;
mod memory;
mod pace;
mod real_time;
pub mod script;
mod sound;
mod stop;
mod wall_clock;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

pub use self::choices::Choices;
use self::control::Controller;
pub use self::display::{Control, Display, LayoutKey, PlayerAction, Viewer, wrap};
#[cfg(any(feature = "window", target_family = "wasm"))]
pub use self::display::{Held, HeldSwitches};
pub use self::host::{
    AudioOutput, FileStore, FrameRecorder, HostClock, LineInput, NoInput, POLL_INTERVAL,
    ScreenshotTaker, SoundRecorder, StoppedClock, TextOutput,
};
pub use self::memory::{MemoryFiles, Transcript};
use self::pace::Pacer;
pub use self::pace::Speed;
use self::sound::Sound;
pub use self::stop::Stop;
use self::wall_clock::WallClock;
use crate::listing::Diagnostic;
use crate::machine::{Machine, Output, Pause};
use crate::shim::{Button, Event, Key};

/// A machine, and where its files go.
pub struct LoadedProgram {
    pub machine: Box<dyn Machine>,
    pub folder: Rc<dyn FileStore>,
}

/// Where a run's input comes from.
pub struct Player {
    pub lines: Box<dyn LineInput>,
    pub viewer: Option<Viewer>,
    pub is_script: bool,
}

impl Player {
    /// A script that nobody watches, with no input but its own.
    pub fn for_script() -> Self {
        Self {
            lines: Box::new(NoInput),
            viewer: None,
            is_script: true,
        }
    }
}

pub struct Session<'a> {
    machine: Box<dyn Machine>,
    folder: Rc<dyn FileStore>,
    console: &'a mut dyn TextOutput,
    player: Player,
    controller: Option<Rc<RefCell<dyn Controller>>>,
    clock: Rc<dyn HostClock>,
    time_limit: Option<Duration>,
    /// The last deadline. The machine's own clock may be a little past it.
    time: Duration,
    has_ended: bool,
    /// The machine has asked for a line, and has not got it yet.
    awaits_line: bool,
    /// How long the machine had polled when it last got a line.
    polled_before: Duration,
    last_flushed: Duration,
    /// A script's answers to questions that are yet to be asked.
    replies: VecDeque<Event>,
    /// What makes waits take real time while no display is open.
    unseen_pace: Option<(Pacer, Speed)>,
    wall_clock: Option<WallClock>,
    journal: Option<Vec<(Duration, Event)>>,
    recorder: Option<Box<dyn FrameRecorder>>,
    sound: Sound,
}

impl<'a> Session<'a> {
    const MAX_UNATTENDED_POLLING: Duration = Duration::from_secs(60);
    const FLUSH_INTERVAL: Duration = Duration::from_millis(10);
    /// With nobody watching, frames that pass quicker than this are run several at a time.
    const QUICK_SLICE: Duration = Duration::from_micros(50);
    const MAX_SLICE_FRAMES: u32 = 64;

    pub fn new(
        loaded: LoadedProgram,
        console: &'a mut dyn TextOutput,
        player: Player,
        clock: Rc<dyn HostClock>,
    ) -> Self {
        Self {
            machine: loaded.machine,
            folder: loaded.folder,
            console,
            player,
            controller: None,
            last_flushed: clock.now(),
            clock,
            time_limit: None,
            time: Duration::ZERO,
            has_ended: false,
            awaits_line: false,
            polled_before: Duration::ZERO,
            replies: VecDeque::new(),
            unseen_pace: None,
            wall_clock: None,
            journal: None,
            recorder: None,
            sound: Sound::default(),
        }
    }

    /// The run stops normally at this machine time.
    pub fn stop_at(&mut self, time: Duration) {
        self.time_limit = Some(time);
    }

    pub fn machine(&mut self) -> &mut dyn Machine {
        &mut *self.machine
    }

    /// For work during which no machine time passes.
    pub fn check_clock(&self) -> Result<(), Stop> {
        self.clock.check()
    }

    pub fn time(&self) -> Duration {
        self.time
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// Every event passes through here.
    pub fn input(&mut self, event: Event) {
        if matches!(
            event,
            Event::Line { .. } | Event::EndOfInput | Event::Press(Button::Key(Key::Enter))
        ) {
            self.awaits_line = false;
        }
        if matches!(event, Event::Line { .. }) {
            self.polled_before = self.machine.clock().polling;
        }
        if let Some(journal) = &mut self.journal {
            journal.push((self.time, event.clone()));
        }
        match &self.controller {
            Some(controller) => controller.borrow_mut().input(&mut *self.machine, event),
            None => self.machine.input(event),
        }
    }

    /// Answers the question that is open, or else the next, the moment that it is asked.
    pub fn reply(&mut self, event: Event) {
        if self.awaits_line {
            self.input(event);
        } else {
            self.replies.push_back(event);
        }
    }

    /// Runs one statement at once.
    pub fn execute(&mut self, statement: &str) -> Result<(), Diagnostic> {
        match &self.controller {
            Some(controller) => controller
                .borrow_mut()
                .execute(&mut *self.machine, statement),
            None => self.machine.execute(statement),
        }
    }

    /// Prints text that is not the program's own, after all that is.
    pub fn print_lines(&mut self, text: &str) -> Result<(), Stop> {
        self.carry_out_output()?;
        self.console.print_lines(text)
    }

    pub fn run_to_end(&mut self) -> Result<(), Stop> {
        self.run_until(Duration::MAX)
    }

    /// If the program ends, only its sound goes on.
    pub fn run_until(&mut self, goal: Duration) -> Result<(), Stop> {
        let sound_goal = match self.has_ended {
            true => self
                .sound_time()
                .saturating_add(goal.saturating_sub(self.time)),
            false => goal,
        };
        let mut frames = 1;
        while self.time < goal && !self.has_ended {
            let started = self.clock.now();
            let allowed = self.polling_frames_left()?;
            self.run_slice(frames.min(allowed), goal)?;
            let is_quick =
                !self.needs_every_frame() && self.clock.now() - started < Self::QUICK_SLICE;
            frames = if is_quick { frames * 2 } else { frames / 2 };
            frames = frames.clamp(1, Self::MAX_SLICE_FRAMES);
        }
        if self.has_ended {
            self.play_on(sound_goal)?;
        }
        Ok(())
    }

    /// Runs to the end of the present frame, or to `goal` if that is sooner.
    pub fn run_frame(&mut self, goal: Duration) -> Result<(), Stop> {
        self.run_slice(1, goal)
    }

    /// Closes the program's output and files. Call it once, however the run went.
    pub fn finish(&mut self) -> Result<(), Stop> {
        self.machine.finish();
        let written = Stop::worst(self.carry_out_output(), self.console.flush());
        let recorded = Stop::worst(self.finish_recording(), self.finish_sound());
        Stop::worst(written, recorded)
    }

    /// Leaves the last picture on an open display, and frees the player for another run.
    pub fn into_player(mut self) -> Player {
        if let Some(viewer) = &mut self.player.viewer {
            viewer.show(&mut *self.machine);
        }
        self.player
    }

    fn needs_every_frame(&self) -> bool {
        self.player.viewer.is_some()
            || self.recorder.is_some()
            || self.waits_unseen()
            || self.is_heard()
    }

    fn run_slice(&mut self, frames: u32, goal: Duration) -> Result<(), Stop> {
        let time_limit = self.time_limit.unwrap_or(Duration::MAX);
        if self.time >= time_limit {
            return Err(Stop::Enough);
        }
        self.clock.check()?;
        let frame = self.machine.frame_length();
        let into_frame = self.time.as_nanos() % frame.as_nanos();
        let boundary = self.time - Duration::from_nanos(into_frame as u64) + frame * frames;
        let deadline = boundary.min(goal).min(time_limit);
        self.resume_sound();
        self.listen();
        let ran = self.run_machine(deadline);
        self.time = deadline;
        if matches!(ran, Ok(()) | Err(Stop::Failed(_))) {
            self.open_display_if_needed()?;
            self.pass_on_sound()?;
        }
        ran?;
        self.record_frame()?;
        self.wait_unseen()?;
        if deadline == boundary && !self.has_ended {
            self.serve_viewer()?;
            self.tell_time();
        }
        Ok(())
    }

    fn run_machine(&mut self, deadline: Duration) -> Result<(), Stop> {
        loop {
            let alarm = self.clock.set_alarm();
            let pause = match &self.controller {
                Some(controller) => controller.borrow_mut().run(&mut *self.machine, deadline),
                None => Some(self.machine.run_until_alarm(deadline, alarm)),
            };
            let mut output = self.machine.take_output();
            if let Some(Pause::Failed(error)) = &pause
                && self.console.is_beside_messages()
            {
                drop_repetition(&mut output, error);
            }
            self.carry_out(output)?;
            match pause.ok_or(Stop::Interrupted)? {
                Pause::Deadline if alarm.is_due() && self.machine.clock().now < deadline => {
                    self.serve_within_frame()?
                }
                Pause::Deadline => return self.flush_now_and_then(),
                Pause::WantsLine => self.find_line()?,
                Pause::Failed(diagnostic) => return Err(Stop::failed(diagnostic)),
                Pause::Ended => {
                    self.has_ended = true;
                    return Ok(());
                }
            }
            self.clock.check()?;
        }
    }

    /// The machine gets no input here, so where the alarm has stopped it makes no difference.
    fn serve_within_frame(&mut self) -> Result<(), Stop> {
        self.flush_now_and_then()?;
        self.open_display_if_needed()?;
        match self.player.viewer.as_mut().filter(|v| v.is_open()) {
            Some(viewer) => viewer.watch_within_frame(&mut *self.machine, &*self.clock),
            None => Ok(()),
        }
    }

    fn carry_out_output(&mut self) -> Result<(), Stop> {
        let output = self.machine.take_output();
        self.carry_out(output)
    }

    fn carry_out(&mut self, output: Vec<Output>) -> Result<(), Stop> {
        let mut outcome = Ok(());
        // A closed pipe must not cost the program its files, so nothing is skipped.
        for output in output {
            let done = match output {
                Output::Text(text) => self.console.print(&text),
                Output::Printer(text) => self.console.send_to_printer(&text),
                Output::Notice(diagnostic) => self.console.notice(&diagnostic),
                Output::File(path, change) => {
                    (self.folder.carry_out(&path, &change)).map_err(|why| {
                        Stop::unusable(format!("cannot {} {path}: {why}", change.verb()))
                    })
                }
            };
            outcome = Stop::worst(outcome, done);
        }
        outcome
    }

    fn flush_now_and_then(&mut self) -> Result<(), Stop> {
        if self.clock.now() - self.last_flushed < Self::FLUSH_INTERVAL {
            return Ok(());
        }
        self.last_flushed = self.clock.now();
        self.console.flush()
    }

    /// Without a display the machine stands still until its line comes. With one it runs on,
    /// because the line may as well be typed there.
    fn find_line(&mut self) -> Result<(), Stop> {
        self.open_display_if_needed()?;
        self.awaits_line = true;
        if let Some(reply) = self.replies.pop_front() {
            self.input(reply);
            return Ok(());
        }
        if self.is_watched() && !self.player.is_script {
            return self.console.flush();
        }
        // An editor keeps the thread until it has its line.
        while self.player.lines.has_editor() && self.play_while_waiting()? {}
        if let Some(event) = self.player.lines.edit(self.console)? {
            self.input(event);
            self.tell_time();
            return Ok(());
        }
        let mut timeout = Duration::ZERO;
        loop {
            match self.player.lines.next(timeout)? {
                Some(Event::EndOfInput) if self.player.is_script => return Ok(()),
                Some(event) => break self.input(event),
                None if self.play_while_waiting()? => timeout = Duration::ZERO,
                None => timeout = POLL_INTERVAL,
            }
            self.console.flush()?;
            self.clock.check()?;
        }
        self.tell_time();
        Ok(())
    }

    pub fn is_watched(&self) -> bool {
        self.player.viewer.as_ref().is_some_and(Viewer::is_open)
    }

    fn open_display_if_needed(&mut self) -> Result<(), Stop> {
        if let Some(viewer) = &mut self.player.viewer
            && viewer.should_open(&mut *self.machine)
            && let Some(warning) = viewer.open(&mut *self.machine, &*self.clock)?
        {
            self.player.viewer = None;
            self.console.notice(&warning)?;
        }
        Ok(())
    }

    fn serve_viewer(&mut self) -> Result<(), Stop> {
        let Some(viewer) = self.player.viewer.as_mut().filter(|v| v.is_open()) else {
            return Ok(());
        };
        let events = viewer.watch(&mut *self.machine, &*self.clock)?;
        if self.player.is_script {
            return Ok(());
        }
        if self.awaits_line
            && let Some(line @ Event::Line { .. }) = self.player.lines.next(Duration::ZERO)?
        {
            self.input(line);
        }
        events.into_iter().for_each(|event| self.input(event));
        Ok(())
    }

    /// How many frames may pass before a run that nobody steers has polled for too long.
    fn polling_frames_left(&self) -> Result<u32, Stop> {
        if self.player.is_script || self.time_limit.is_some() || self.is_watched() {
            return Ok(u32::MAX);
        }
        let polled = self
            .machine
            .clock()
            .polling
            .saturating_sub(self.polled_before);
        let left = Self::MAX_UNATTENDED_POLLING.saturating_sub(polled);
        if left.is_zero() {
            let message = format!(
                "the program has polled for {:?} of machine time, and no input can come",
                Self::MAX_UNATTENDED_POLLING
            );
            let hint = "stop it in time with --for, or give it input with --script".to_owned();
            return Err(Stop::Limit(Diagnostic::error(message).hint(hint)));
        }
        Ok((left.div_duration_f32(self.machine.frame_length()) as u32).max(1))
    }
}

/// Microsoft's BASICs print their own error, in the words that the diagnostic begins with.
fn drop_repetition(output: &mut [Output], error: &Diagnostic) {
    let last_text = output.iter_mut().rev().find_map(|output| match output {
        Output::Text(text) => Some(text),
        _ => None,
    });
    if let Some(text) = last_text
        && let Some(line) = text.lines().next_back()
        && line.split(' ').count() > 1
        && error.message().starts_with(line)
    {
        text.truncate(text.trim_end_matches('\n').len() - line.len());
    }
}
