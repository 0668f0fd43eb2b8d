//! A computer of no period: a console, a bitmap, a keyboard, a mouse, a beeper, files and a clock.

mod clock;
mod console;
mod controls;
mod file;
pub mod graphics;
mod layout;
mod sliders;
mod storage;
pub mod utf8;

use std::sync::Arc;
use std::time::Duration;

pub use file::{Access, FileError, OpenFile, Seek};
pub use layout::LineLayout;
pub use sliders::SliderError;
pub use storage::Storage;

use self::clock::CanvasClock;
use self::console::LineConsole;
use self::controls::CanvasControls;
use self::graphics::CanvasGraphics;
use super::beeper::{Beeper, Channel, Signal};
use crate::shim::{Disk, Event, Frame};

const KEY_POLL: Duration = Duration::from_micros(20);

#[derive(Clone, Default)]
pub struct Canvas {
    pub console: LineConsole,
    pub controls: CanvasControls,
    pub graphics: CanvasGraphics,
    pub time: CanvasClock,
    pub storage: Storage,
    pub beeper: Beeper,
    /// When the last note that has been queued is over.
    music_ends: Duration,
}

impl Canvas {
    pub fn new(disk: Disk) -> Self {
        let mut canvas = Self::default();
        canvas.storage.disk = disk;
        canvas
    }

    pub fn input(&mut self, event: Event) {
        match event {
            Event::Clock(real) => self.time.set_real(real),
            event => self.controls.input(event),
        }
    }

    /// It does not wait for the tone to end.
    pub fn beep(&mut self, signal: Signal, length: Duration) {
        let now = self.time.clock().now;
        self.beeper
            .play(Channel::Speaker, signal, now, Some(length), now);
    }

    /// Gives how long it is until all the notes are over.
    pub fn queue_note(&mut self, signal: Signal, held: Duration, length: Duration) -> Duration {
        let now = self.time.clock().now;
        let start = self.music_ends.max(now);
        (self.beeper).play(Channel::Speaker, signal, start, Some(held), now);
        self.music_ends = start + length;
        self.music_ends - now
    }

    /// From now on, what is printed also goes into the picture, and the arrow keys can be read.
    pub fn share_screen(&mut self) {
        self.graphics = CanvasGraphics::shared_with_text();
        self.console.keep_for_picture();
        self.controls.types_arrows = true;
    }

    /// Text waits until the picture is open, so that a program which only prints needs no window.
    pub fn draw_printed(&mut self) {
        if self.graphics.is_open()
            && let Some(text) = self.console.take_undrawn()
        {
            self.graphics.print(&text);
            self.time.work_on(self.graphics.take_work());
        }
    }

    /// Tells whether there is such a window.
    pub fn select_window(&mut self, key: i64) -> bool {
        self.draw_printed();
        self.graphics.select_window(key)
    }

    /// `typed` is a reply that is not yet entered.
    pub fn picture(&mut self, typed: &str) -> Option<Arc<Frame>> {
        if typed.is_empty() || !self.graphics.has_text() || !self.graphics.is_open() {
            return self.graphics.picture();
        }
        let mut copy = self.graphics.clone();
        copy.print(typed);
        copy.picture()
    }

    /// Looking at the keyboard opens the bitmap, whose window has the keys.
    pub fn poll_keys(&mut self) {
        self.graphics.open();
        self.time.poll(KEY_POLL);
    }

    /// The next key, echoed.
    pub fn read_key(&mut self) -> Option<char> {
        let key = self.controls.take_key()?;
        self.console.echo_key(key);
        Some(key)
    }

    /// The next line, echoed.
    pub fn read_line(&mut self) -> Option<String> {
        let reply = self.controls.take_line()?;
        self.console.reply(&reply.text, reply.echo);
        Some(reply.text)
    }
}
