//! The commands and their flags.

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueHint};
use strum::VariantNames;

use super::display::DisplayKind;
use crate::basic::number::Arithmetic;
use crate::host::read_script;
use crate::host::{ProgramSetup, piped};
use crate::language::Selection;
use crate::listing::names::is_script;
use crate::listing::{Encoding, LanguageName};
use crate::machine::{MachineKind, StartAddress};
use crate::session::Choices;
use crate::session::script::{Script, parse_address, parse_duration, parse_start};
use crate::session::{Speed, Stop};

const STATUSES: &str = "Status: 0 done; 1 the program or a check failed; \
    2 a wrong call or an unreadable file; 3 a limit was reached; 130 interrupted.";

const FIRST_STEPS: &str = "Examples:
  typein examples snake   # play a bundled game
  typein game.bas         # run a listing
  typein tutorial.html    # run the listings of a saved page
  typein                  # type a program in";

/// Runs listings from old books and tutorials as printed.
#[derive(Parser)]
#[command(
    name = "typein",
    version,
    args_conflicts_with_subcommands = true,
    subcommand_negates_reqs = true,
    after_help = format!("{FIRST_STEPS}\n\n{STATUSES}")
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<CliCommand>,
    #[command(flatten)]
    pub run: Run,
}

#[derive(Subcommand)]
pub enum CliCommand {
    /// Run a listing or a play script (also plain `typein FILE...`)
    #[command(after_help = format!("Example: typein run game.bas --headless --for 5s --screenshot game.png\n\n{STATUSES}"))]
    Run(Run),
    /// Type a program in, and run lines at once (also plain `typein`)
    #[command(after_help = "Example: typein repl --lang gw-basic")]
    Repl(Repl),
    /// Step through a listing, backwards too, from before its first statement
    #[command(arg_required_else_help = true)]
    #[command(after_help = "Example: typein debug game.bas --script game.play")]
    Debug(Repl),
    /// Run play scripts, and listings that have a NAME.out or NAME.err beside them
    #[command(after_help = "Example: typein test --junit results.xml\n\n\
        Status: 0 all passed; 1 a test failed; 2 a wrong call, or no tests were found.")]
    Test(Test),
    /// Report every error in a listing or a play script, and run nothing
    #[command(arg_required_else_help = true)]
    #[command(after_help = "Example: typein check game.bas")]
    Check(Check),
    /// Print a listing, or that of a page, as clean UTF-8, merged, with lost line breaks put back
    #[command(
        arg_required_else_help = true,
        after_help = "Example: typein tidy pasted.bas > game.bas"
    )]
    Tidy(Tidy),
    /// Write a .prg or a .d64 for a real C64, from BASIC or assembler
    #[command(
        arg_required_else_help = true,
        after_help = "Example: typein pack game.bas sprites.prg scores.seq -o game.d64"
    )]
    Pack(Pack),
    /// Assemble 6502 source into a file, with ACME's flags
    Asm(super::asm::Flags),
    /// List the bundled programs, run one, or print its source
    #[command(after_help = "Example: typein examples snake --source > snake.bas")]
    Examples(super::examples::Choice),
    /// Print a completion script for a shell
    #[command(after_help = "Example: source <(typein completions bash)")]
    Completions {
        /// The shell that is to read it
        shell: clap_complete::Shell,
    },
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "The listing")]
pub struct ListingArguments {
    /// Listings or pages that hold them, typed in one after another; a .play script; - for standard input
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = None)]
    files: Vec<PathBuf>,
    /// Which of a page's listings to type in, such as 2, 1-3 or 1,4; or which program of a .d64 or .t64
    #[arg(long = "listing", value_name = "NUMBERS|NAME")]
    selection: Option<Selection>,
    /// The listing's language, instead of the one detected
    #[arg(long, value_name = "LANGUAGE", value_parser = EnumParser::<LanguageName>::new())]
    lang: Option<LanguageName>,
    /// The listing's encoding, instead of the one detected
    #[arg(long, value_parser = EnumParser::<Encoding>::new())]
    encoding: Option<Encoding>,
    /// Full BASIC's default OPTION ARITHMETIC
    #[arg(long, value_name = "MODE", value_parser = EnumParser::<Arithmetic>::new())]
    arithmetic: Option<Arithmetic>,
    /// The only folder whose files the program may open [default: the listing's]
    #[arg(long, value_hint = ValueHint::DirPath)]
    dir: Option<PathBuf>,
    /// What a 6502 program runs on [default: c64]
    #[arg(long, value_parser = EnumParser::<MachineKind>::new())]
    machine: Option<MachineKind>,
    /// Where a 6502 program is loaded: $0400, 0x400 or 1024
    #[arg(long, value_name = "ADDR", value_parser = parse_address)]
    load: Option<u16>,
    /// Where a 6502 program starts: an address or a label [default: its SYS address, else its load address]
    #[arg(long, value_name = "ADDR", value_parser = parse_start)]
    start: Option<StartAddress>,
    /// A folder with a C64's kernal, basic and chargen, to use instead of the built-in ROM
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    roms: Option<PathBuf>,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "The run")]
pub struct Run {
    /// Where the picture shows [default: a window where one can open, else the terminal]
    #[arg(long, value_name = "WHERE")]
    pub display: Option<DisplayKind>,
    /// Run with no display, on the machine's clock, with a fixed seed
    #[arg(long, conflicts_with = "display")]
    pub headless: bool,
    /// Take input and checks from a play script; headless unless --display is given
    #[arg(long, value_name = "FILE.play", value_hint = ValueHint::FilePath)]
    pub script: Option<PathBuf>,
    /// Keep the run as a test: a script that replays it exactly, and its last picture
    #[arg(long, value_name = "FILE.play", value_hint = ValueHint::FilePath)]
    pub record: Option<PathBuf>,
    /// A multiple of the machine's period speed, and of the pace of its waits
    #[arg(long, value_name = "max|N", default_value = "1")]
    pub speed: Speed,
    /// Run the listing again whenever it, its script or a file that it includes is saved
    #[arg(long)]
    pub watch: bool,
    /// What RANDOMIZE and other sources of randomness start from
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Stop normally after this much machine time, such as 5s
    #[arg(long = "for", value_name = "TIME", value_parser = parse_duration)]
    pub machine_time: Option<Duration>,
    /// Give up after this much real time, with status 3
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    pub timeout: Option<Duration>,
    /// Save the last picture
    #[arg(long, value_name = "FILE.png", value_hint = ValueHint::FilePath)]
    pub screenshot: Option<PathBuf>,
    /// Save the whole run as an animation
    #[arg(long, value_name = "FILE.gif", value_hint = ValueHint::FilePath)]
    pub gif: Option<PathBuf>,
    /// Save the whole run's sound
    #[arg(long, value_name = "FILE.wav", value_hint = ValueHint::FilePath)]
    pub wav: Option<PathBuf>,
    /// Play no sound
    #[arg(long)]
    pub mute: bool,
    /// Where LPRINT writes [default: standard output]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub printer: Option<PathBuf>,
    #[command(flatten)]
    pub listing: ListingArguments,
}

#[derive(Args, Default)]
pub struct Repl {
    /// Where the picture shows [default: a window where one can open, else none]
    #[arg(long, value_name = "window|none", hide_possible_values = true)]
    pub display: Option<DisplayKind>,
    /// Play no sound
    #[arg(long)]
    pub mute: bool,
    /// Play a script first, and stop where one of its checks fails
    #[arg(long, value_name = "FILE.play", value_hint = ValueHint::FilePath)]
    pub script: Option<PathBuf>,
    /// What RANDOMIZE and other sources of randomness start from
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub listing: ListingArguments,
}

#[derive(Args)]
pub struct Check {
    /// Check the files one by one, as those under a folder are, and not typed in together
    #[arg(long)]
    pub each: bool,
    #[command(flatten)]
    pub listing: ListingArguments,
}

#[derive(Args)]
pub struct Tidy {
    /// Number the listings that a page, a .d64 or a .t64 holds, instead of printing them
    #[arg(long, conflicts_with = "selection")]
    pub list: bool,
    #[command(flatten)]
    pub listing: ListingArguments,
}

#[derive(Args)]
pub struct Pack {
    /// The file to write
    #[arg(long, short, value_name = "FILE.prg|FILE.d64", value_hint = ValueHint::FilePath)]
    pub output: PathBuf,
    #[command(flatten)]
    pub listing: ListingArguments,
}

#[derive(Args)]
pub struct Test {
    /// Scripts, listings, and folders to search for them
    #[arg(value_name = "PATH", default_value = ".")]
    pub paths: Vec<PathBuf>,
    /// Play this one script on every listing, instead of running their own tests
    #[arg(long, value_name = "FILE.play", value_hint = ValueHint::FilePath)]
    pub script: Option<PathBuf>,
    /// Go on after a check that fails, and count those that hold
    #[arg(long)]
    pub keep_going: bool,
    /// Write the golden output and pictures that differ or are missing
    #[arg(long)]
    pub update: bool,
    /// Print the tests' names, and run nothing
    #[arg(long, conflicts_with = "update")]
    pub list: bool,
    /// Take only the tests whose names contain this; may be repeated
    #[arg(long, short, value_name = "TEXT")]
    pub filter: Vec<String>,
    /// How many tests run at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    pub jobs: Option<std::num::NonZero<usize>>,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with = "list")]
    pub junit: Option<PathBuf>,
    /// Give up on a test after this much real time
    #[arg(long, value_name = "TIME", value_parser = parse_duration, default_value = "60s")]
    pub timeout: Duration,
}

impl Run {
    /// Forgets what was said about the old listing, but keeps the folders that the user has named.
    pub fn replace_listing(&mut self, files: Vec<PathBuf>) {
        self.script = None;
        self.listing = ListingArguments {
            files,
            dir: self.listing.dir.take(),
            roms: self.listing.roms.take(),
            ..ListingArguments::default()
        };
    }
}

impl ListingArguments {
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// The same choices, for another file.
    pub fn for_file(&self, file: PathBuf) -> Self {
        Self {
            files: vec![file],
            ..self.clone()
        }
    }

    /// The program, and its script if one is given or is among the files.
    pub fn resolve(
        &self,
        script: Option<&PathBuf>,
    ) -> Result<(ProgramSetup, Option<Script>), Stop> {
        let (mut scripts, files): (Vec<_>, Vec<_>) =
            self.files.iter().cloned().partition(|path| is_script(path));
        scripts.extend(script.cloned());
        let script = match &scripts[..] {
            [] => None,
            [path] => Some(read_script(path)?),
            _ => {
                return Err(Stop::unusable(
                    "a run takes one script; `typein test` takes many",
                ));
            }
        };
        if files.iter().any(|path| piped::is_standard_input(path)) {
            // It must be read before anything asks whether standard input is a terminal.
            piped::listing().map_err(Stop::Unusable)?;
        }
        let mut program = ProgramSetup {
            files,
            choices: Choices {
                selection: self.selection.clone(),
                language: self.lang,
                encoding: self.encoding,
                arithmetic: self.arithmetic,
                board: self.machine,
                load_address: self.load,
                start_address: self.start.clone(),
                seed: None,
            },
            folder: self.dir.clone(),
            roms: self.roms.clone(),
            ..ProgramSetup::default()
        };
        if let Some(script) = &script {
            program.complete_from(script)?;
        }
        Ok((program, script))
    }
}

/// Takes every spelling that an enum knows, and offers its main ones in help and completions.
#[derive(Clone)]
pub struct EnumParser<T>(std::marker::PhantomData<T>);

impl<T> EnumParser<T> {
    pub fn new() -> Self {
        Self(std::marker::PhantomData)
    }
}

impl<T: FromStr + VariantNames + Clone + Send + Sync + 'static> TypedValueParser for EnumParser<T> {
    type Value = T;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &std::ffi::OsStr,
    ) -> Result<T, clap::Error> {
        let parse = |name: &str| {
            let unknown = |_| format!("use one of: {}", T::VARIANTS.join(", "));
            name.parse().map_err(unknown)
        };
        parse.parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(T::VARIANTS.iter().map(PossibleValue::new)))
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_argument_is_explained() {
        let typein = Arguments::command();
        for command in typein.get_subcommands() {
            for argument in command.get_arguments() {
                assert!(
                    argument.get_help().is_some(),
                    "{command} {}",
                    argument.get_id()
                );
            }
        }
        typein.debug_assert();
    }
}
