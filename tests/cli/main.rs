//! The `typein` command, as its users call it.

mod architecture;
mod as_printed;
mod asm;
mod bytecode;
mod c64;
mod commands;
mod commodore_listings;
mod debugger;
#[cfg(unix)]
mod docs;
mod encodings;
mod goldens;
#[cfg(unix)]
mod growth;
mod gw_coverage;
mod images;
mod limits;
mod marking;
mod mistakes;
#[cfg(unix)]
mod outputs;
mod pages;
#[cfg(unix)]
mod pty;
mod recording;
mod repl;
mod runs;
mod safety;
mod sandbox;
mod scripts;
mod slow_loops;
mod sound;
#[cfg(unix)]
mod terminal;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;
