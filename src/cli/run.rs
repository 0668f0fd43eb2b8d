//! `typein run`.

use std::path::Path;
use std::process::ExitCode;
use std::rc::Rc;
use std::sync::Arc;

use super::arguments::Run;
use super::conclude;
use super::display::{DisplayKind, with_viewer};
use crate::host::{Console, GifRecorder, Lines, ProgramSetup, SaveWatch};
use crate::host::{Loudspeaker, Recording, Screenshots, WavRecorder};
use crate::host::{Watchdog, give_back, is_interrupted, or_terminal};
use crate::host::{ensure_apart, ensure_writable, fresh_seed, save};
use crate::listing::Diagnostic;
use crate::listing::names::{is_listing, is_page, is_script};
use crate::session::script::{Script, perform, picture_of};
use crate::session::{HostClock, POLL_INTERVAL};
use crate::session::{LoadedProgram, Player, Session, Stop, Viewer};
use crate::shim::Frame;

pub fn run(arguments: &Run) -> ExitCode {
    let plan = match Plan::new(arguments) {
        Ok(plan) => plan,
        Err(stop) => return conclude(Err(stop)),
    };
    let unseen = (!plan.is_live).then_some(DisplayKind::None);
    let wanted = arguments.display.or(unseen);
    with_viewer(wanted, or_terminal, plan.title(), |viewer| plan.run(viewer))
}

struct Plan<'a> {
    arguments: &'a Run,
    program: ProgramSetup,
    script: Option<Script>,
    /// Whether a person plays, in real time and with real randomness.
    is_live: bool,
}

/// What is left when one run is over.
struct Ending {
    errors: Vec<Diagnostic>,
    status: ExitCode,
    player: Player,
    picture: Option<Arc<Frame>>,
    /// Whether the picture is to stay up.
    keeps_picture: bool,
}

impl<'a> Plan<'a> {
    fn new(arguments: &'a Run) -> Result<Self, Stop> {
        let (mut program, script) = arguments.listing.resolve(arguments.script.as_ref())?;
        if script.is_some() && arguments.record.is_some() {
            return Err(Stop::unusable(
                "--record is for a run that has no script yet",
            ));
        }
        check_outputs(arguments, &program, script.as_ref())?;
        let is_live = !arguments.headless && script.is_none();
        program.choices.seed =
            (arguments.seed.or(program.choices.seed)).or_else(|| is_live.then(fresh_seed));
        Ok(Self {
            arguments,
            program,
            script,
            is_live,
        })
    }

    fn title(&self) -> String {
        let name = self.program.files.last().and_then(|path| path.file_name());
        format!("{} - typein", name.unwrap_or_default().display())
    }

    /// Runs the program, and again for as long as a key or a saved file asks for it.
    fn run(&self, viewer: Option<Viewer>) -> ExitCode {
        let is_script = self.script.is_some();
        let lines = if is_script {
            Lines::piped()
        } else {
            Lines::standard()
        };
        let player = Player {
            lines: Box::new(lines),
            viewer,
            is_script,
        };
        let mut watchdog = self.watchdog();
        let mut ending = self.run_once(player, &watchdog);
        let mut arguments = self.arguments.clone();
        while ending.wants_another_run(&watchdog, self.arguments.watch) {
            let viewer = ending.player.viewer.as_mut();
            if let Some(files) = viewer.and_then(Viewer::take_next_files) {
                arguments.replace_listing(files);
            }
            let plan = Plan::new(&arguments);
            watchdog = plan.as_ref().unwrap_or(self).watchdog();
            ending = match plan {
                Ok(plan) => plan.run_once(ending.player, &watchdog),
                Err(stop) => self.refuse(stop, ending.player),
            };
        }
        if self.arguments.watch && is_interrupted() {
            return conclude(Err(Stop::Interrupted));
        }
        ending.status
    }

    fn watchdog(&self) -> Watchdog {
        let saves = self.arguments.watch.then(|| {
            let (named, script) = (self.arguments.listing.files(), &self.arguments.script);
            let files = named.iter().chain(script).chain(&self.program.files);
            SaveWatch::over(files.cloned().chain(self.program.included_files()))
        });
        Watchdog::start(self.arguments.timeout).watching(saves)
    }

    fn run_once(&self, mut player: Player, watchdog: &Watchdog) -> Ending {
        player.is_script = self.script.is_some();
        let give_up = |overdue| {
            give_back();
            crate::host::report(&overdue);
            std::process::exit(super::LIMIT_STATUS.into())
        };
        let hard_timeout = watchdog.hard_timeout(give_up);
        let mut console = Console::standard();
        let loaded = match self.load(&mut console) {
            Ok(loaded) => loaded,
            Err(stop) => return self.refuse(stop, player),
        };
        self.prepare_viewer(&mut player);
        let mut session = Session::new(loaded, &mut console, player, Rc::new(watchdog.clone()));
        let played = self.play_and_record(&mut session);
        drop(hard_timeout);
        let keeps_picture =
            self.script.is_none() && matches!(played, Ok(()) | Err(Stop::Failed(_)));
        let mut outcome = Stop::worst(played, session.finish());
        if let Some(path) = &self.arguments.screenshot {
            let _hard_timeout = watchdog.hard_timeout(give_up);
            outcome = Stop::worst(outcome, screenshot(&mut session, path));
        }
        let is_watched = session.is_watched();
        let picture = is_watched.then(|| session.machine().picture()).flatten();
        let player = session.into_player();
        let closed = console.close_printer(matches!(outcome, Ok(()) | Err(Stop::Enough)));
        let outcome = Stop::worst(outcome, closed);
        Ending {
            errors: (outcome.as_ref().err()).map_or(Vec::new(), |stop| stop.diagnostics().to_vec()),
            status: conclude(outcome),
            picture,
            player,
            keeps_picture,
        }
    }

    fn load(&self, console: &mut Console) -> Result<LoadedProgram, Stop> {
        let (loaded, notices) = self.program.load()?;
        notices.iter().for_each(crate::host::report);
        if let Some(path) = &self.arguments.printer {
            console.connect_printer(path)?;
        }
        Ok(loaded)
    }

    /// The ending of a run that cannot begin.
    fn refuse(&self, stop: Stop, mut player: Player) -> Ending {
        self.prepare_viewer(&mut player);
        Ending {
            errors: stop.diagnostics().to_vec(),
            status: conclude(Err(stop)),
            player,
            picture: None,
            keeps_picture: true,
        }
    }

    fn prepare_viewer(&self, player: &mut Player) {
        if let Some(viewer) = &mut player.viewer {
            viewer.begin_run(&self.title(), self.arguments.speed, &Watchdog::start(None));
        }
    }

    fn play_and_record(&self, session: &mut Session) -> Result<(), Stop> {
        let Some(path) = &self.arguments.record else {
            if self.is_live {
                session.keep_real_date();
            }
            return self.play(session);
        };
        let recording = Recording::begin(path, &self.program, session)?;
        let played = self.play(session);
        Stop::worst(played, recording.finish(session))
    }

    fn play(&self, session: &mut Session) -> Result<(), Stop> {
        if self.is_live {
            session.keep_real_time(self.arguments.speed);
        }
        if let Some(time) = self.arguments.machine_time {
            session.stop_at(time);
        }
        if let Some(path) = &self.arguments.gif {
            session.record_frames(Box::new(GifRecorder::new(path)));
        }
        if let Some(path) = &self.arguments.wav {
            session.record_sound(Box::new(WavRecorder::create(path)?));
        }
        if !self.arguments.mute {
            session.play_sound_on(Box::new(Loudspeaker::default()));
        }
        match &self.script {
            Some(script) => perform(
                script,
                session,
                &mut Screenshots::written_beside(&script.path),
            ),
            None => session.run_to_end(),
        }
    }
}

impl Ending {
    /// Waits for as long as there is a picture to look at, or a file to watch.
    fn wants_another_run(&mut self, watchdog: &Watchdog, watches_files: bool) -> bool {
        if let Some(viewer) = &mut self.player.viewer {
            if self.keeps_picture || watches_files {
                viewer.show_last_picture(self.picture.take(), &self.errors, watchdog);
            }
            if viewer.wants_restart() || viewer.was_closed() {
                return !viewer.was_closed();
            }
        }
        while watches_files && watchdog.check().is_ok() {
            std::thread::sleep(POLL_INTERVAL);
        }
        watchdog.has_seen_save() && !is_interrupted()
    }
}

/// Before the run, so that it is not in vain and costs no file.
fn check_outputs(
    arguments: &Run,
    program: &ProgramSetup,
    script: Option<&Script>,
) -> Result<(), Stop> {
    let media = [&arguments.gif, &arguments.screenshot, &arguments.wav].map(Option::as_deref);
    let texts = [&arguments.printer, &arguments.record].map(Option::as_deref);
    let outputs: Vec<_> = media.into_iter().chain(texts).flatten().collect();
    let mut inputs = Vec::from_iter(script.map(|script| script.path.clone()));
    if outputs.iter().any(|path| path.is_file()) {
        inputs.extend(program.inputs());
    }
    ensure_apart(&outputs, &inputs)?;
    for path in media.into_iter().flatten() {
        // The flag has taken the first of several listings for its own file.
        if path.is_file() && (is_listing(path) || is_page(path) || is_script(path)) {
            return Err(Stop::cannot(
                "write",
                path,
                "it is a listing, a page or a script",
            ));
        }
        ensure_writable(path)?;
    }
    Ok(())
}

fn screenshot(session: &mut Session, path: &Path) -> Result<(), Stop> {
    let frame = picture_of(session.machine())?;
    save(path, &frame.to_png())
}
