//! `typein examples`.

use std::ffi::OsString;
use std::process::ExitCode;

use clap::builder::PossibleValue;
use clap::{Args, Parser, ValueEnum};

use super::arguments::Run;
use super::{conclude, print};
use crate::examples::{EXAMPLES, Example};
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
