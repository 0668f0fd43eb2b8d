//! A program that the reader plays or debugs.

use std::rc::Rc;
use std::time::Duration;

use jiff::civil::DateTime;
use serde::Deserialize;

use super::devices::Devices;
use super::editor::language_of;
use super::exports::real_time;
use super::input::Input;
use super::project::{Listings, Project, parsed};
use super::report::{Inspection, Report, Reporter, State};
use crate::language;
use crate::listing::number_of;
use crate::session::debugger::{Debugger, RunEnd};
use crate::session::script::{program_line, replay_commands, script_text};
use crate::session::{Choices, HeldSwitches, MemoryFiles, Player, PlayerAction, Session};
use crate::session::{Speed, Stop, Viewer};
use crate::shim::Event;

/// How long a run that never waits keeps its worker from the page's messages.
const LONGEST_TURN: Duration = Duration::from_millis(15);

#[derive(Deserialize)]
pub struct Start {
    project: Project,
    mode: Mode,
    seed: u32,
    #[serde(deserialize_with = "parsed")]
    date: DateTime,
    #[serde(deserialize_with = "parsed")]
    speed: Speed,
    breakpoints: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Mode {
    Run,
    /// Stands before the first statement.
    Debug,
    /// Without the real date, and without the debugger: a script could repeat neither.
    Record,
}

pub struct Run {
    project: Project,
    choices: Choices,
    mode: Mode,
    state: State,
    devices: Devices,
    debugger: Debugger<'static>,
    reporter: Reporter,
    held: HeldSwitches<String>,
    /// The debugger's numbers for the editor's.
    breakpoints: Vec<u64>,
    has_line_numbers: bool,
    recording: Option<String>,
}

impl Run {
    pub fn start(start: Start) -> Self {
        let (devices, folder) = (Devices::default(), start.project.folder());
        devices.buffers().date = (start.date, real_time());
        devices.buffers().is_live = true;
        let player = Player {
            lines: Box::new(devices.clone()),
            viewer: Some(Viewer::opened(Box::new(devices.clone()))),
            is_script: false,
        };
        // A worker has one run, and ends with it.
        let console = Box::leak(Box::new(devices.clone()));
        let no_screenshot = |_: &_, _: Option<&_>| {
            Err(Stop::unusable(
                "to keep a screenshot, open Files and choose Save the picture",
            ))
        };
        let mut run = Self {
            choices: Choices {
                seed: Some(start.seed.into()),
                ..start.project.choices()
            },
            project: start.project,
            mode: start.mode,
            state: State::Failed,
            debugger: Debugger::new(console, player, Rc::new(devices.clone()), no_screenshot),
            reporter: Reporter::new(devices.clone(), folder.clone()),
            devices,
            held: HeldSwitches::default(),
            breakpoints: Vec::new(),
            has_line_numbers: false,
            recording: None,
        };
        if let Err(stop) = run.load(&folder, start.speed, &start.breakpoints) {
            run.devices.report(stop.diagnostics());
        }
        run
    }

    fn load(
        &mut self,
        folder: &Rc<MemoryFiles>,
        speed: Speed,
        lines: &[usize],
    ) -> Result<(), Stop> {
        let listings = Listings::read(self.project.listing_names(), folder, &self.choices)?;
        self.has_line_numbers = language::named(language_of(&listings))
            .numbered_lines()
            .is_some();
        let (loaded, notices) = listings.load()?;
        self.devices.report(&notices);
        if self.mode != Mode::Record {
            self.debugger.keep_real_time();
        }
        self.debugger.play_sound_on(Box::new(self.devices.clone()));
        self.debugger.load(loaded);
        self.set_speed(speed);
        self.set_breakpoints(lines);
        if self.mode == Mode::Debug {
            self.state = State::Paused;
            return self.debugger.command(":where");
        }
        if let Some(session) = self
            .debugger
            .session()
            .filter(|_| self.mode == Mode::Record)
        {
            session.keep_journal();
        }
        self.state = State::Running;
        self.debugger.begin_run()
    }

    pub fn advance(&mut self, inputs: Vec<Input>) -> Report {
        // Input may come faster than turns end, so it gets no turn of its own.
        let turn = if inputs.is_empty() {
            LONGEST_TURN
        } else {
            Duration::ZERO
        };
        for input in inputs {
            if let Err(stop) = self.accept(input) {
                self.devices.report(stop.diagnostics());
            }
        }
        let until = real_time() + turn;
        while self.state == State::Running && self.devices.lead().is_zero() && real_time() < until {
            self.run_frame();
        }
        let is_running = self.state == State::Running;
        let remark = self.devices.buffers().remark.clone();
        let still = self.debugger.machine().filter(|_| !is_running);
        Report {
            wait: self.devices.lead().as_secs_f64() * 1000.0,
            inspection: still.map(|machine| Inspection::of(machine, &remark)),
            wants_line: is_running && self.debugger.session().is_some_and(|it| it.awaits_line()),
            recording: self.recording.take(),
            ..self.reporter.report(self.state, self.debugger.machine())
        }
    }

    fn run_frame(&mut self) {
        match self.debugger.run_frame() {
            Ok(None) => {}
            Ok(Some(RunEnd::Paused)) => self.state = State::Paused,
            Ok(Some(RunEnd::Ended)) => self.finish(State::Ended),
            Err(stop) => {
                self.devices.report(stop.diagnostics());
                self.finish(State::Failed);
            }
        }
    }

    fn finish(&mut self, state: State) {
        self.state = state;
        self.devices.buffers().remark.clear();
        if let Some(session) = self
            .debugger
            .session()
            .filter(|_| self.mode == Mode::Record)
        {
            let program = program_line(self.project.listing_names());
            let settings = Vec::from_iter(program.into_iter().chain(self.choices.script_lines()));
            self.recording = Some(script_text(&settings, &replay_commands(session)));
            self.mode = Mode::Run;
        }
        if let Err(stop) = self.debugger.finish() {
            self.devices.report(stop.diagnostics());
        }
    }

    fn accept(&mut self, input: Input) -> Result<(), Stop> {
        let mut actions = Vec::new();
        match input {
            Input::Press(stroke) => {
                actions.extend((stroke.meaning()).map(|meant| self.held.press(stroke.code, meant)))
            }
            Input::Release(code) => actions.extend(self.held.release(code)),
            Input::ReleaseAll {} => actions = self.held.release_all(),
            Input::Pointer(x, y) => actions.push(PlayerAction::Input(Event::Pointer { x, y })),
            Input::Text(text) => actions.push(PlayerAction::Text(text)),
            Input::Reply(text) => {
                (self.devices.buffers().lines).push_back(Event::Line { text, echo: true })
            }
            Input::Speed(speed) => self.set_speed(speed),
            Input::Pause {} => self.pause(),
            Input::Stop {} => self.finish(State::Ended),
            Input::Command(line) => self.command(&line)?,
            Input::Breakpoints(lines) => self.set_breakpoints(&lines),
        }
        self.devices.buffers().actions.extend(actions);
        Ok(())
    }

    fn pause(&mut self) {
        if self.state == State::Running && self.mode != Mode::Record {
            self.devices.buffers().is_interrupted = true;
            while self.state == State::Running {
                self.run_frame();
            }
        }
    }

    fn command(&mut self, line: &str) -> Result<(), Stop> {
        if self.mode == Mode::Record {
            return Err(Stop::unusable(
                "the debugger cannot be used during a recording",
            ));
        }
        self.pause();
        let moment =
            |run: &mut Self| (run.debugger.machine()).map(|it| (it.clock().now, it.position()));
        let before = moment(self);
        if self.debugger.begin_command(line)? {
            self.state = State::Running;
        } else if moment(self) != before {
            self.state = State::Paused;
        }
        Ok(())
    }

    fn set_speed(&mut self, speed: Speed) {
        let player = self.debugger.session().map(Session::player);
        if let Some(viewer) = player.and_then(|player| player.viewer.as_mut()) {
            viewer.set_speed(speed);
        }
    }

    fn set_breakpoints(&mut self, lines: &[usize]) {
        if self.mode == Mode::Record {
            return;
        }
        let remark = self.devices.buffers().remark.clone();
        for number in self.breakpoints.drain(..) {
            self.debugger.remove_breakpoint(number);
        }
        for &line in lines {
            let target = self.target_for(line);
            self.breakpoints.push(self.debugger.add_breakpoint(target));
        }
        self.devices.buffers().remark = remark;
    }

    /// In a numbered listing, the debugger takes a number for one of BASIC's.
    fn target_for(&self, line: usize) -> String {
        let mut from_there = self.project.text.lines().skip(line.saturating_sub(1));
        match from_there
            .find(|text| !text.trim().is_empty())
            .and_then(number_of)
        {
            Some(number) if self.has_line_numbers => number.to_string(),
            _ => line.to_string(),
        }
    }
}
