//! Mutates the project's own scripts in seeded ways, and performs those that can still be read.

use std::time::Duration;

use crate::fuzz::mutation::Mutator;
use crate::fuzz::own_files;
use crate::host::{Console, ProgramSetup, Screenshots, Watchdog, Writes};
use crate::listing::SavedFile;
use crate::session::script::{parse, perform};
use crate::session::{Player, Session, Stop};

fn exercise(file: &SavedFile) -> Result<(), Stop> {
    let mut script = parse(file).map_err(|errors| {
        assert!(errors.iter().all(|error| error.place().is_some()));
        Stop::Failed(errors)
    })?;
    let mut program = ProgramSetup {
        writes: Writes::Dropped,
        ..ProgramSetup::default()
    };
    program.complete_from(&script)?;
    let scratch = tempfile::tempdir().unwrap();
    script.path = scratch.path().join("mutated.play");
    let player = Player::for_script();
    let mut console = Console::capturing();
    let mut session = Session::new(
        program.load()?.0,
        &mut console,
        player,
        std::rc::Rc::new(Watchdog::start(None)),
    );
    session.stop_at(Duration::from_secs(1));
    let outcome = perform(
        &script,
        &mut session,
        &mut Screenshots::written_beside(&script.path),
    );
    Stop::worst(outcome, session.finish())
}

#[test]
fn a_mutated_script_is_performed_or_refused() {
    let scripts = own_files(&["tests/panel", "tests/gw-basic", "tests/bare"], "play");
    Mutator::new(1).try_copies(&scripts, 200, |file| {
        if let Err(stop) = exercise(file) {
            assert!(
                stop.diagnostics()
                    .iter()
                    .all(|error| !error.styled().is_empty())
            );
        }
    });
}
