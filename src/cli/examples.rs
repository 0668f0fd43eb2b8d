//! `typein examples`: the programs that come inside the binary.

use std::ffi::OsString;
use std::process::ExitCode;

use clap::builder::PossibleValue;
use clap::{Args, Parser, ValueEnum};

use super::arguments::Run;
use super::{conclude, print};
use crate::session::Stop;

#[derive(Args)]
pub struct Choice {
    /// The program to run; without one, all are listed
    name: Option<Example>,
    /// Print the listing instead of running it
    #[arg(long, requires = "name", conflicts_with = "flags")]
    source: bool,
    /// Any flags of `typein run`
    #[arg(allow_hyphen_values = true)]
    flags: Vec<OsString>,
}

#[derive(Clone, Copy)]
struct Example {
    file: &'static str,
    about: &'static str,
    source: &'static str,
}

macro_rules! examples {
    ($($file:literal: $about:literal,)*) => {
        &[$(Example {
            file: $file,
            about: $about,
            source: include_str!(concat!("../../programs/", $file)),
        }),*]
    };
}

const EXAMPLES: &[Example] = examples! {
    "othello.bas": "Othello against the computer, with the mouse (Full BASIC)",
    "puzzle.asm": "A sliding puzzle, with arrows and space as the joystick (6502)",
    "snake.bas": "Snake, with the Left and Right keys (GW-BASIC)",
    "lander.bas": "A moon landing, with arrows and space as the joystick (Commodore BASIC)",
    "tictactoe.panel": "Tic-tac-toe for two, with the mouse (operator panel)",
    "plot.bas": "Sines that add up to a square wave (Full BASIC)",
    "pi.bas": "1000 decimals of pi (Full BASIC)",
    "rocket.asm": "A sprite to fly with the arrows: the start of a game of your own (6502)",
    "raster.asm": "Colour bars that roll down the screen (6502)",
    "cga.bas": "String art in four colours (GW-BASIC)",
    "round.asm": "A round for the SID's three voices (6502)",
    "korobeiniki.bas": "A dance on the PC's speaker (GW-BASIC)",
    "sakura.bas": "A song in beeps (Full BASIC)",
    "tutorial.html": "A fern, straight from the page that teaches it (Full BASIC)",
};

pub fn examples(choice: &Choice) -> ExitCode {
    match choice.name {
        None => conclude(print(&catalogue())),
        Some(example) if choice.source => conclude(print(example.source)),
        Some(example) => (example.run(&choice.flags)).unwrap_or_else(|stop| conclude(Err(stop))),
    }
}

fn catalogue() -> String {
    let line = |example: &Example| format!("{:<13}{}\n", example.name(), example.about);
    EXAMPLES.iter().map(line).collect()
}

#[derive(Parser)]
#[command(name = "typein examples")]
struct RunFlags {
    #[command(flatten)]
    run: Run,
}

impl Example {
    fn name(&self) -> &'static str {
        self.file.split('.').next().unwrap_or(self.file)
    }

    /// A scratch folder is the program's home, so that it leaves no files behind.
    fn run(&self, flags: &[OsString]) -> Result<ExitCode, Stop> {
        let cannot = |why| Stop::cannot("unpack", self.file.as_ref(), why);
        let home = tempfile::tempdir().map_err(cannot)?;
        let path = home.path().join(self.file);
        let words = [OsString::from("typein"), path.clone().into()];
        let run = match RunFlags::try_parse_from(words.iter().chain(flags)) {
            Ok(RunFlags { run }) => run,
            Err(error) => {
                drop(home);
                error.exit()
            }
        };
        if run.record.is_some() || run.watch {
            let (name, file) = (self.name(), self.file);
            return Err(Stop::unusable(format!(
                "--record and --watch need a file: `typein examples {name} --source > {file}` writes one"
            )));
        }
        std::fs::write(&path, self.source).map_err(cannot)?;
        Ok(super::run::run(&run))
    }
}

impl ValueEnum for Example {
    fn value_variants<'a>() -> &'a [Self] {
        EXAMPLES
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()).help(self.about))
    }
}
