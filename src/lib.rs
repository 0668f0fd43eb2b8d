//! Runs listings from old books and tutorials as printed, repeatably.
//!
//! [`command_line`] is the whole `typein` command. [`Machine`] puts one listing inside your own
//! program, which then decides when time passes and what the player does.
//!
//! ```
//! use std::time::Duration;
//! use typein::{Button, Key, Machine, State};
//!
//! let listing = r#"
//! 10 INPUT "Name"; N$
//! 20 K$ = INKEY$: IF K$ = "" THEN 20
//! 30 PRINT N$; " pressed "; K$
//! 40 SCREEN 1: PSET (5, 5), 3
//! "#;
//! let second = Duration::from_secs(1);
//! let mut machine = Machine::load("greet.bas", listing)?;
//!
//! assert_eq!(machine.run(second)?, State::WantsLine);
//! machine.reply("Ada");
//! assert_eq!(machine.run(second)?, State::Running);
//! assert_eq!(machine.evaluate("LEN(N$)")?, "3");
//!
//! let mut untouched = machine.clone();
//! machine.press(Button::Key(Key::Char('y')));
//! assert_eq!(machine.run(second)?, State::Ended);
//! assert_eq!(untouched.run(second)?, State::Running);
//!
//! assert_eq!(machine.take_output(), "Name? Ada\nAda pressed y\n");
//! let picture = machine.picture().expect("a PC has a screen");
//! assert_ne!(picture.pixel(5, 5), picture.pixel(6, 5));
//! # Ok::<(), typein::Error>(())
//! ```

// The page has no use for much that the command needs.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod asm;
mod basic;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod cpu;
mod embed;
mod examples;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod hardware;
#[cfg(not(target_family = "wasm"))]
mod host;
mod language;
mod listing;
mod machine;
mod panel;
#[cfg(not(target_family = "wasm"))]
mod repl;
mod run;
mod session;
mod shim;
#[cfg(target_family = "wasm")]
#[warn(dead_code, unused_imports)]
mod web;

#[cfg(not(target_family = "wasm"))]
pub use cli::command_line;
pub use embed::{Builder, Error, Machine, State};
pub use listing::LanguageName as Language;
pub use shim::{Button, Frame, Key, MouseButton, Port, Rgb, Stick};

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;
