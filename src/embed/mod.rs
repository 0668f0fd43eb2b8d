//! The library's face: one machine, driven by another program.

mod builder;
mod error;
mod play;

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

pub use self::builder::Builder;
pub use self::error::Error;
use crate::machine::{self, Output, Pause};
use crate::session::{FileStore, MemoryFiles, TextOutput, Transcript};
use crate::shim::sound::{SAMPLE_RATE, Samples, periods_in};
use crate::shim::{Button, DiskPath, Event, Folder, Frame, Key};

/// A listing on its stand-in machine.
///
/// It keeps its own time and starts from a fixed seed, so the same calls give the same result.
/// Its files are in memory. A clone goes on by itself.
pub struct Machine {
    inner: Box<dyn machine::Machine>,
    has_finished: bool,
    awaits_line: bool,
    files: MemoryFiles,
    transcript: Transcript,
    /// How many samples come before those that are yet to be taken, if anyone listens.
    listened: Option<u64>,
}

/// Where [`Machine::run`] has left the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum State {
    /// The time is up, and the program has more to do.
    Running,
    /// It has just asked for a line. Answer with [`Machine::reply`], or with keys.
    WantsLine,
    /// It is over.
    Ended,
}

impl Machine {
    /// How many samples a second of sound has.
    pub const SAMPLE_RATE: u32 = SAMPLE_RATE;

    /// Reads a listing as it was saved, or a page that holds one program. The language is told
    /// from `file_name` and the content.
    pub fn load(file_name: &str, listing: impl AsRef<[u8]>) -> Result<Self, Error> {
        Self::builder(file_name, listing).load()
    }

    /// As [`Machine::load`], with choices: see [`Builder`].
    pub fn builder(file_name: &str, listing: impl AsRef<[u8]>) -> Builder {
        Builder::new(file_name, listing.as_ref())
    }

    /// Lets this much machine time pass, or less if the program ends or asks for a line.
    pub fn run(&mut self, time: Duration) -> Result<State, Error> {
        let state = match self.inner.run(self.inner.clock().now.saturating_add(time)) {
            Pause::Deadline => Ok(State::Running),
            Pause::WantsLine => Ok(State::WantsLine),
            Pause::Ended => Ok(State::Ended),
            Pause::Failed(diagnostic) => Err(Error::from_one(diagnostic)),
        };
        match state {
            Ok(State::Running) => self.collect_output(),
            Ok(State::WantsLine) => {
                self.awaits_line = true;
                self.collect_output();
            }
            Ok(State::Ended) | Err(_) => self.finish(),
        }
        state
    }

    fn finish(&mut self) {
        if !std::mem::replace(&mut self.has_finished, true) {
            self.inner.finish();
        }
        self.collect_output();
    }

    fn collect_output(&mut self) {
        for output in self.inner.take_output() {
            // Memory takes whatever the machine's own disk has taken.
            match output {
                Output::Text(text) | Output::Printer(text) => drop(self.transcript.print(&text)),
                Output::Notice(notice) => self.transcript.notices.push(notice),
                Output::File(path, change) => drop(self.files.carry_out(&path, &change)),
            }
        }
    }

    /// Runs one statement of the listing's own language, and leaves the program where it was.
    ///
    /// ```
    /// # use typein::Machine;
    /// let mut machine = Machine::load("a.bas", "PRINT lives\nEND")?;
    /// machine.execute("LET lives = 9")?;
    /// machine.run(std::time::Duration::from_secs(1))?;
    /// assert_eq!(machine.take_output(), " 9 \n");
    /// # Ok::<(), typein::Error>(())
    /// ```
    pub fn execute(&mut self, statement: &str) -> Result<(), Error> {
        let outcome = self.inner.execute(statement);
        self.collect_output();
        outcome.map_err(Error::from_one)
    }

    /// A file as the program has left it. One that is still open may lack its last bytes.
    ///
    /// ```
    /// # use typein::Machine;
    /// let mut machine = Machine::load("a.bas", r#"10 OPEN "O", 1, "BEST": PRINT #1, "Ada""#)?;
    /// machine.run(std::time::Duration::from_secs(1))?;
    /// assert_eq!(machine.file_names(), ["BEST"]);
    /// assert!(machine.file("BEST").unwrap().starts_with(b"Ada\r\n"));
    /// # Ok::<(), typein::Error>(())
    /// ```
    pub fn file(&self, name: &str) -> Option<Vec<u8>> {
        let path = DiskPath::default().join(name).ok()?;
        Some(self.files.read(&path).ok()?.to_vec())
    }

    /// Of all its files, in order, with `/` after each folder.
    pub fn file_names(&self) -> Vec<String> {
        self.files.paths().iter().map(DiskPath::to_string).collect()
    }

    /// The warnings since the last call, as the command reports them.
    ///
    /// ```
    /// # use typein::Machine;
    /// let mut machine = Machine::load("a.bas", "LET score = 1\nPRINT scroe\nEND")?;
    /// assert!(machine.take_warnings()[0].contains("did you mean `score`?"));
    /// # Ok::<(), typein::Error>(())
    /// ```
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.collect_output();
        self.transcript
            .notices
            .drain(..)
            .map(|it| it.to_string())
            .collect()
    }

    /// Answers INPUT with a whole line, which is echoed to the output.
    pub fn reply(&mut self, line: &str) {
        self.awaits_line = false;
        self.inner.input(Event::Line {
            text: line.to_owned(),
            echo: true,
        });
    }

    /// Holds a key, a mouse button or a joystick switch down.
    pub fn press(&mut self, button: Button) {
        self.awaits_line &= button != Button::Key(Key::Enter);
        self.inner.input(Event::Press(button));
    }

    /// Lets it go.
    pub fn release(&mut self, button: Button) {
        self.inner.input(Event::Release(button));
    }

    /// Moves the mouse to a pixel of the picture, counted from the top left.
    pub fn point(&mut self, x: i32, y: i32) {
        self.inner.input(Event::Pointer { x, y });
    }

    /// What the program has printed since the last call.
    pub fn take_output(&mut self) -> String {
        self.collect_output();
        std::mem::take(&mut self.transcript.text)
    }

    /// The text on the screen, a line for each row.
    pub fn text(&self) -> String {
        self.inner.text()
    }

    /// The last whole picture, if the machine has one to show.
    pub fn picture(&mut self) -> Option<Arc<Frame>> {
        self.inner.picture()
    }

    /// From now on the machine makes sound, for [`Machine::take_samples`]. A clone makes none.
    pub fn listen(&mut self) {
        let now = self.inner.clock().now;
        self.listened.get_or_insert(periods_in(now, SAMPLE_RATE));
        if let Some(source) = self.inner.sound() {
            source.listen(true, now);
        }
    }

    /// The sound since the last call, in one channel. Once the program has ended, that includes
    /// the notes that it has left playing.
    pub fn take_samples(&mut self) -> Vec<i16> {
        let Some(listened) = &mut self.listened else {
            return Vec::new();
        };
        let now = self.inner.clock().now;
        let samples = match self.inner.sound() {
            Some(source) if self.has_finished => source.take_samples(source.quiet_from(now)),
            Some(source) => source.take_samples(now),
            None => Samples {
                start: periods_in(now, SAMPLE_RATE),
                values: Vec::new(),
            },
        };
        let mut values = vec![0; samples.start.saturating_sub(*listened) as usize];
        values.extend(samples.values);
        *listened += values.len() as u64;
        values
    }

    /// The value of an expression in the listing's own language. Looking changes nothing.
    pub fn evaluate(&self, expression: &str) -> Result<String, Error> {
        match self.inner.evaluate(expression) {
            Ok(value) => Ok(value.text),
            Err(diagnostic) => Err(Error::from_one(diagnostic)),
        }
    }
}

impl Clone for Machine {
    fn clone(&self) -> Self {
        Self {
            inner: self.inner.snapshot(),
            listened: None,
            files: self.files.clone(),
            transcript: self.transcript.clone(),
            ..*self
        }
    }
}

impl fmt::Debug for Machine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Machine")
            .field("time", &self.inner.clock().now)
            .finish_non_exhaustive()
    }
}
