//! A display, and the person in front of it.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::layout::LayoutKeys;
use super::queue::InputQueue;
use super::typist::Typist;
use super::{Control, Display, PlayerAction};
use crate::listing::Diagnostic;
use crate::machine::Machine;
use crate::session::pace::{Pacer, Speed};
use crate::session::{HostClock, POLL_INTERVAL, Stop};
use crate::shim::{Button, Event, Frame, Key};

/// Gives the name under which it has saved the picture.
type SaveScreenshot = fn(&Frame) -> std::io::Result<String>;

pub struct Viewer {
    display: Box<dyn Display>,
    is_required: bool,
    state: DisplayState,
    pacer: Pacer,
    speed: Speed,
    is_at_full_speed: bool,
    is_muted: bool,
    motion: Motion,
    restart: Restart,
    /// What the player wants to run instead.
    next_files: Option<Vec<PathBuf>>,
    /// What the status line says for the moment, and since when.
    notice: Option<(String, Duration)>,
    last_shown: Duration,
    save_screenshot: SaveScreenshot,
    input: InputQueue,
    layout_keys: LayoutKeys,
    /// The machine's picture when it last stood still, and how long it had polled by then.
    at_rest: Option<(Arc<Frame>, Duration)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum DisplayState {
    Unopened,
    Open,
    Closed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Motion {
    Running,
    Paused,
    Ended,
    Failed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Restart {
    Impossible,
    Possible,
    Wanted,
}

impl Viewer {
    const SHORTEST_REFRESH: Duration = Duration::from_millis(10);
    const NOTICE_TIME: Duration = Duration::from_secs(8);

    /// If the display cannot open, the run stops.
    pub fn required(display: Box<dyn Display>, save_screenshot: SaveScreenshot) -> Self {
        Self {
            is_required: true,
            ..Self::optional(display, save_screenshot)
        }
    }

    /// If the display cannot open, the run goes on unseen.
    pub fn optional(display: Box<dyn Display>, save_screenshot: SaveScreenshot) -> Self {
        Self {
            display,
            is_required: false,
            state: DisplayState::Unopened,
            pacer: Pacer::starting_at(Duration::ZERO, Duration::ZERO),
            speed: Speed::PERIOD,
            is_at_full_speed: false,
            is_muted: false,
            motion: Motion::Running,
            restart: Restart::Impossible,
            next_files: None,
            notice: None,
            last_shown: Duration::ZERO,
            save_screenshot,
            input: InputQueue::default(),
            layout_keys: LayoutKeys::default(),
            at_rest: None,
        }
    }

    /// For a display that is always there.
    #[cfg(target_family = "wasm")]
    pub fn opened(display: Box<dyn Display>) -> Self {
        Self {
            state: DisplayState::Open,
            ..Self::required(display, |_| Err(std::io::ErrorKind::Unsupported.into()))
        }
    }

    #[cfg(target_family = "wasm")]
    pub fn set_speed(&mut self, speed: Speed) {
        self.speed = speed;
    }

    /// Gets ready for a fresh machine, whose run the player may end by asking for another.
    pub fn begin_run(&mut self, title: &str, speed: Speed, clock: &dyn HostClock) {
        (self.speed, self.restart, self.motion) = (speed, Restart::Possible, Motion::Running);
        self.pacer = Pacer::starting_at(Duration::ZERO, clock.now());
        self.input = InputQueue::default();
        self.display.begin_run(title);
        self.show_status();
    }

    pub fn wants_restart(&self) -> bool {
        self.restart == Restart::Wanted
    }

    /// The files that the restart is for, if they are others than before.
    pub fn take_next_files(&mut self) -> Option<Vec<PathBuf>> {
        self.next_files.take()
    }

    pub fn is_open(&self) -> bool {
        self.state == DisplayState::Open
    }

    /// None if the player wants none.
    pub(in crate::session) fn speed_of_sound(&self) -> Option<Speed> {
        (!self.is_muted && !self.is_at_full_speed).then_some(self.speed)
    }

    pub fn was_closed(&self) -> bool {
        self.state == DisplayState::Closed
    }

    /// A display that was closed stays so until the machine draws or polls again.
    pub(in crate::session) fn should_open(&self, machine: &mut dyn Machine) -> bool {
        if self.is_open() || !machine.needs_display() {
            return false;
        }
        machine.picture().is_some_and(|picture| {
            self.at_rest.as_ref().is_none_or(|(before, polled)| {
                !Arc::ptr_eq(before, &picture) || *polled != machine.clock().polling
            })
        })
    }

    /// Returns a warning if the run has to do without.
    pub(in crate::session) fn open(
        &mut self,
        machine: &mut dyn Machine,
        clock: &dyn HostClock,
    ) -> Result<Option<Diagnostic>, Stop> {
        match self.display.open(machine) {
            Ok(()) => {
                (self.state, self.motion) = (DisplayState::Open, Motion::Running);
                self.pacer = Pacer::starting_at(machine.clock().paced, clock.now());
                Ok(None)
            }
            Err(why) if self.is_required => Err(Stop::unusable(why)),
            Err(why) => Ok(Some(Diagnostic::warning(why).hint(
                "the program runs unseen; --screenshot saves its picture".to_owned(),
            ))),
        }
    }

    /// Shows a finished frame, waits until the next is due, and returns the input for it.
    pub(in crate::session) fn watch(
        &mut self,
        machine: &mut dyn Machine,
        clock: &dyn HostClock,
    ) -> Result<Vec<Event>, Stop> {
        self.refresh(machine, clock);
        let speed = if self.is_at_full_speed {
            Speed::Max
        } else {
            self.speed
        };
        let due = self.pacer.due(machine.clock().paced, speed, clock.now());
        self.serve_until(due, machine, clock)?;
        Ok(self.input.next_frame(machine.keyboard()))
    }

    /// Keeps the display and its controls working during a slow frame. Input waits for its end.
    pub(in crate::session) fn watch_within_frame(
        &mut self,
        machine: &mut dyn Machine,
        clock: &dyn HostClock,
    ) -> Result<(), Stop> {
        self.refresh(machine, clock);
        self.serve_until(clock.now(), machine, clock)
    }

    fn refresh(&mut self, machine: &mut dyn Machine, clock: &dyn HostClock) {
        if clock.now() - self.last_shown >= Self::SHORTEST_REFRESH {
            self.last_shown = clock.now();
            self.display.show(machine);
        }
    }

    fn serve_until(
        &mut self,
        due: Duration,
        machine: &mut dyn Machine,
        clock: &dyn HostClock,
    ) -> Result<(), Stop> {
        loop {
            let timeout = if self.motion == Motion::Paused {
                self.display.show(machine);
                POLL_INTERVAL
            } else {
                clock.wait_towards(due)
            };
            match self.next_action(timeout, clock)? {
                Some(PlayerAction::Control(control)) => {
                    self.carry_out(control, clock.now(), || machine.picture())?
                }
                Some(PlayerAction::Open(files)) => self.open_files(files, clock.now())?,
                Some(action) if action.is_press() && self.motion == Motion::Paused => {}
                Some(action) => self.accept(action, machine, clock),
                None if timeout.is_zero() => return Ok(()),
                None => clock.check()?,
            }
        }
    }

    /// Keeps the last picture up until the display is closed, or another run is due.
    pub fn show_last_picture(
        &mut self,
        picture: Option<Arc<Frame>>,
        errors: &[Diagnostic],
        clock: &dyn HostClock,
    ) {
        (self.motion, self.notice) = (Motion::Ended, None);
        if self.is_open() && !errors.is_empty() {
            self.motion = Motion::Failed;
            let errors: Vec<_> = errors.iter().map(Diagnostic::to_string).collect();
            self.display.show_errors(&errors.join("\n\n"));
        }
        self.show_status();
        while self.is_open() && !self.wants_restart() && clock.check().is_ok() {
            match self.next_action(POLL_INTERVAL, clock) {
                Ok(Some(PlayerAction::Input(Event::Press(Button::Key(Key::Escape))))) => {
                    self.state = DisplayState::Closed;
                }
                // The only stop is a restart, which ends the loop.
                Ok(Some(PlayerAction::Control(control))) => {
                    drop(self.carry_out(control, clock.now(), || picture.clone()))
                }
                Ok(Some(PlayerAction::Open(files))) => drop(self.open_files(files, clock.now())),
                _ => {}
            }
        }
    }

    /// Shows a machine that stands still.
    pub(in crate::session) fn show(&mut self, machine: &mut dyn Machine) {
        if self.is_open() {
            self.display.show(machine);
        }
        if self.state != DisplayState::Unopened {
            self.at_rest = machine.picture().zip(Some(machine.clock().polling));
        }
    }

    /// Drops what was done while the machine stood still, but leaves no button stuck.
    pub(in crate::session) fn catch_up(&mut self, machine: &dyn Machine, clock: &dyn HostClock) {
        while self.is_open()
            && let Ok(Some(action)) = self.next_action(Duration::ZERO, clock)
        {
            if !action.is_press() {
                self.accept(action, machine, clock);
            }
        }
    }

    fn accept(&mut self, action: PlayerAction, machine: &dyn Machine, clock: &dyn HostClock) {
        let event = match action {
            PlayerAction::Input(Event::Pointer { .. }) if !machine.has_pointer() => None,
            PlayerAction::Input(event) => Some(event),
            PlayerAction::Press(key) => Some(self.layout_keys.press(key, machine)),
            PlayerAction::Release(key) => self.layout_keys.release(key),
            PlayerAction::Text(text) => return self.type_text(&text, clock),
            PlayerAction::Control(_) | PlayerAction::Open(_) => None,
        };
        if let Some(event) = event {
            self.input.push(event, machine.has_joystick());
        }
    }

    fn type_text(&mut self, text: &str, clock: &dyn HostClock) {
        let most = Typist::MAX_CHARACTERS;
        let refusal = match text.chars().count() {
            0 => "there is no text to paste".to_owned(),
            count if count > most => format!("cannot paste more than {most} characters"),
            _ => return self.input.push_text(text),
        };
        self.notice(clock.now(), &refusal);
        self.show_status();
    }

    fn open_files(&mut self, files: Vec<PathBuf>, now: Duration) -> Result<(), Stop> {
        if self.restart == Restart::Impossible {
            self.notice(now, "only `typein run` takes dropped files");
            self.show_status();
            return Ok(());
        }
        (self.restart, self.next_files) = (Restart::Wanted, Some(files));
        Err(Stop::Enough)
    }

    fn next_action(
        &mut self,
        timeout: Duration,
        clock: &dyn HostClock,
    ) -> Result<Option<PlayerAction>, Stop> {
        let is_stale =
            |(_, made): &mut (String, Duration)| clock.now() - *made >= Self::NOTICE_TIME;
        if self.notice.take_if(is_stale).is_some() {
            self.show_status();
        }
        (self.display.next_event(timeout)).inspect_err(|_| self.state = DisplayState::Closed)
    }

    fn carry_out(
        &mut self,
        control: Control,
        now: Duration,
        picture: impl FnOnce() -> Option<Arc<Frame>>,
    ) -> Result<(), Stop> {
        self.notice = None;
        match control {
            Control::Pause => {
                self.motion = match self.motion {
                    Motion::Running => Motion::Paused,
                    Motion::Paused => Motion::Running,
                    over @ (Motion::Ended | Motion::Failed) => over,
                }
            }
            Control::FullSpeed => self.is_at_full_speed = !self.is_at_full_speed,
            Control::Mute => self.is_muted = !self.is_muted,
            Control::Restart if self.restart == Restart::Impossible => {
                self.notice(now, "only `typein run` can restart");
            }
            Control::Restart => {
                self.restart = Restart::Wanted;
                return Err(Stop::Enough);
            }
            Control::Screenshot => {
                match picture().map(|picture| (self.save_screenshot)(&picture)) {
                    Some(Ok(name)) => self.notice(now, &format!("saved {name}")),
                    Some(Err(why)) => self.notice(now, &format!("cannot save a screenshot: {why}")),
                    None => self.notice(now, "there is no picture to save"),
                }
            }
            Control::Help => self.notice(now, Control::HELP),
        }
        self.show_status();
        Ok(())
    }

    fn notice(&mut self, now: Duration, text: &str) {
        self.notice = Some((text.to_owned(), now));
    }

    fn show_status(&mut self) {
        if self.is_open() {
            self.display.set_status(match (&self.notice, self.motion) {
                (Some((text, _)), _) => text,
                (None, Motion::Ended) => "ended; Esc closes",
                (None, Motion::Failed) => "failed; Esc closes",
                (None, Motion::Paused) => "paused",
                (None, Motion::Running) if self.is_at_full_speed => "full speed",
                (None, Motion::Running) if self.is_muted => "muted",
                (None, Motion::Running) => "",
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::listing::SavedFile;
    use crate::machine::{Settings, load};
    use crate::session::host::StoppedClock;

    struct ClosedAtOnce;

    impl Display for ClosedAtOnce {
        fn open(&mut self, _: &mut dyn Machine) -> Result<(), String> {
            Ok(())
        }

        fn show(&mut self, _: &mut dyn Machine) {}

        fn next_event(&mut self, _: Duration) -> Result<Option<PlayerAction>, Stop> {
            Err(Stop::Enough)
        }

        fn set_status(&mut self, _: &str) {}
    }

    #[test]
    fn a_closed_display_opens_again_for_a_drawing_or_a_poll() {
        for (statement, opens) in [
            ("PRINT 1", false),
            ("PLOT POINTS: 0,0", true),
            ("MOUSE POLL x,y,l,r", true),
        ] {
            let files = [SavedFile::new("a.bas", "CLEAR\nEND\n")];
            let machine = &mut *load(&files, &Settings::default()).unwrap();
            machine.run(Duration::MAX);
            let mut viewer = Viewer::required(Box::new(ClosedAtOnce), |_| unreachable!());
            viewer.open(machine, &StoppedClock).unwrap();
            viewer.show(machine);
            viewer.catch_up(machine, &StoppedClock);
            machine.enter(statement).unwrap();
            machine.run(Duration::MAX);
            assert_eq!(viewer.should_open(machine), opens, "{statement}");
        }
    }
}
