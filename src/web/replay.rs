//! Plays a script as `typein run --script` does: unseen, and at full speed.

use std::rc::Rc;

use super::devices::Devices;
use super::project::{self, Listings, Project};
use super::report::{Report, Reporter, State};
use crate::machine::Machine;
use crate::session::script::{self, Script};
use crate::session::{LoadedProgram, MemoryFiles, Player, Session, Stop, StoppedClock};

pub fn replay(project: &Project, script: &str) -> Report {
    let (devices, folder) = (Devices::default(), project.folder());
    let mut reporter = Reporter::new(devices.clone(), folder.clone());
    let mut machine = None;
    let outcome = load(project, script, &folder, &devices).and_then(|(loaded, script)| {
        let (outcome, after) = play(loaded, &script, &folder, devices.clone());
        machine = Some(after);
        outcome
    });
    let state = match outcome {
        Ok(()) => State::Ended,
        Err(stop) => {
            devices.report(stop.diagnostics());
            State::Failed
        }
    };
    reporter.report(state, machine.as_deref_mut().map(|it| it as _))
}

fn load(
    project: &Project,
    script: &str,
    folder: &Rc<MemoryFiles>,
    devices: &Devices,
) -> Result<(LoadedProgram, Script), Stop> {
    let script = script::parse(&project::read(folder, script)?).map_err(Stop::Failed)?;
    // Files come without their folders.
    let names = script.files.iter().filter_map(|path| path.file_name());
    let names = Vec::from_iter(names.map(|name| name.display().to_string()));
    let listings = match &names[..] {
        [] => Listings::read(
            project.listing_names(),
            folder,
            &script.choices.or(&project.choices()),
        ),
        names => Listings::read(names, folder, &script.choices),
    };
    let (loaded, notices) = listings?.load()?;
    devices.report(&notices);
    Ok((loaded, script))
}

fn play(
    loaded: LoadedProgram,
    script: &Script,
    mut folder: &MemoryFiles,
    mut console: Devices,
) -> (Result<(), Stop>, Box<dyn Machine>) {
    let player = Player::for_script();
    let mut session = Session::new(loaded, &mut console, player, Rc::new(StoppedClock));
    let played = script::perform(script, &mut session, &mut folder);
    (
        Stop::worst(played, session.finish()),
        session.into_machine(),
    )
}
