//! The system around a session: standard streams, files, real time, signals and displays.

mod alarm;
mod audio;
mod beside;
mod calendar;
mod console;
mod files;
mod folder;
mod gif;
mod lines;
mod output_file;
pub mod piped;
mod printer;
mod program;
mod recording;
mod save_watch;
mod screenshots;
mod search;
mod seed;
mod signals;
mod terminal;
mod watchdog;
mod wav;
#[cfg_attr(not(feature = "window"), path = "no_window.rs")]
mod window;

pub use self::audio::Loudspeaker;
pub use self::beside::{beside, listing_beside};
pub use self::console::{Console, report, say};
pub use self::files::{read_file, read_file_up_to};
pub use self::folder::{RealFolder, Writes};
pub use self::gif::GifRecorder;
pub use self::lines::{Lines, wait_for_line};
pub use self::output_file::{ensure_apart, ensure_writable, save};
pub use self::program::{ProgramSetup, folder_of, read_script};
pub use self::recording::Recording;
pub use self::save_watch::SaveWatch;
pub use self::screenshots::{ScreenshotMode, Screenshots, save_numbered, save_picture};
pub use self::search::files_in;
pub use self::seed::fresh_seed;
pub use self::signals::{
    catch_signals, clear_interrupt, ended_by_termination, is_interrupted, is_terminated,
};
#[cfg(any(test, fuzzing))]
pub use self::terminal::decode_all as decode_terminal_input;
pub use self::terminal::{Terminal, give_back, or_terminal};
pub use self::watchdog::Watchdog;
pub use self::wav::WavRecorder;
pub use self::window::with_window;
