//! Performs a play script on a small listing of each kind, and keeps nothing.

use std::rc::Rc;
use std::time::Duration;

use super::{check_refusal, render};
use crate::listing::{Diagnostic, SavedFile};
use crate::machine::{self, Settings};
use crate::session::script::{Script, parse, perform};
use crate::session::{
    FileStore, LoadedProgram, Player, ScreenshotTaker, Session, Stop, StoppedClock, TextOutput,
};
use crate::shim::{Change, DiskError, DiskPath, Frame};

const TIME_LIMIT: Duration = Duration::from_millis(300);
const LISTINGS: [(&str, &str); 4] = [
    (
        "full.bas",
        "DIM v(3)\nDO\nINPUT a\nLET v(1) = a\nLOOP\nEND\n",
    ),
    ("gw.bas", "10 DEFINT A: INPUT A\n20 A$=INKEY$: GOTO 20\n"),
    ("a.asm", "* = $c000\nstart rts\n"),
    (
        "a.panel",
        "panel 40 40\nfield every 50ms\nreverse PSB256\nend\n",
    ),
];

pub fn run(bytes: &[u8]) {
    let script = match parse(&SavedFile::new("script.play", bytes)) {
        Ok(script) => script,
        Err(errors) => return check_refusal(&errors),
    };
    for (name, listing) in LISTINGS {
        let settings = Settings {
            language: None,
            ..script.choices.settings()
        };
        if let Err(stop) = play(&script, SavedFile::new(name, listing), &settings) {
            render(stop.diagnostics());
        }
    }
}

fn play(script: &Script, listing: SavedFile, settings: &Settings) -> Result<(), Stop> {
    let program = LoadedProgram {
        machine: machine::load(&[listing], settings).map_err(Stop::Failed)?,
        folder: Rc::new(Discard),
    };
    let player = Player::for_script();
    let mut console = Discard;
    let mut session = Session::new(program, &mut console, player, Rc::new(StoppedClock));
    session.stop_at(TIME_LIMIT);
    let outcome = perform(script, &mut session, &mut Discard);
    Stop::worst(outcome, session.finish())
}

struct Discard;

impl FileStore for Discard {
    fn carry_out(&self, _: &DiskPath, _: &Change) -> Result<(), DiskError> {
        Ok(())
    }
}

impl ScreenshotTaker for Discard {
    fn take(&mut self, _: &Frame, _: &DiskPath) -> Result<(), Stop> {
        Ok(())
    }
}

impl TextOutput for Discard {
    fn print(&mut self, _: &str) -> Result<(), Stop> {
        Ok(())
    }

    fn is_line_open(&self) -> bool {
        false
    }

    fn take_open_line(&mut self) -> String {
        String::new()
    }

    fn is_filter(&self) -> bool {
        true
    }

    fn send_to_printer(&mut self, _: &str) -> Result<(), Stop> {
        Ok(())
    }

    fn notice(&mut self, diagnostic: &Diagnostic) -> Result<(), Stop> {
        render(std::slice::from_ref(diagnostic));
        Ok(())
    }

    fn say(&mut self, _: &str) {}

    fn flush(&mut self) -> Result<(), Stop> {
        Ok(())
    }
}

#[test]
fn the_listings_load() {
    for (name, listing) in LISTINGS {
        let loaded = machine::load(&[SavedFile::new(name, listing)], &Settings::default());
        assert_eq!(loaded.err(), None);
    }
}
