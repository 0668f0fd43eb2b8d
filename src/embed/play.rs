//! Play scripts on an embedded machine.

use std::rc::Rc;

use super::{Error, Machine};
use crate::listing::{Diagnostic, SavedFile};
use crate::machine::Pause;
use crate::session::script::{self, Script};
use crate::session::{Choices, LoadedProgram, Player, Session, Stop, StoppedClock};

pub fn read(text: &str) -> Result<Script, Error> {
    script::parse(&SavedFile::new("script", text))
        .map_err(|errors| Error::from_stop(Stop::Failed(errors)))
}

impl Machine {
    /// Plays a script from where the machine is, up to its end or the first check that fails.
    ///
    /// `program` is ignored, and other settings are for [`Builder::play`](super::Builder::play).
    /// `print` and `screen` add to the output, and `screenshot` makes one of the machine's files.
    /// The sound of that time is not kept.
    ///
    /// ```
    /// # use typein::Machine;
    /// let mut machine = Machine::load("square.bas", "INPUT n\nPRINT n * n\nEND")?;
    /// machine.play("reply \"12\"\nwait until ended\nexpect line \"144\"")?;
    ///
    /// let error = machine.play("expect n = 13").unwrap_err();
    /// assert_eq!((error.file(), error.line()), (Some("script"), Some(1)));
    /// # Ok::<(), typein::Error>(())
    /// ```
    pub fn play(&mut self, script: &str) -> Result<(), Error> {
        let script = read(script)?;
        if script.choices != Choices::default() {
            let error =
                Diagnostic::error("a script's settings cannot change a machine that is loaded");
            return Err(Error::from_one(
                error.hint("use `Builder::play`".to_owned()),
            ));
        }
        self.perform(&script)
    }

    pub(super) fn perform(&mut self, script: &Script) -> Result<(), Error> {
        self.collect_output();
        let has_ended = self.has_finished && self.inner.run(self.inner.clock().now) == Pause::Ended;
        let files = Rc::new(self.files.clone());
        let loaded = LoadedProgram {
            machine: self.inner.snapshot(),
            folder: files.clone(),
        };
        let player = Player::for_script();
        let mut session = Session::new(loaded, &mut self.transcript, player, Rc::new(StoppedClock));
        session.take_over(self.awaits_line, has_ended);
        let outcome = script::perform(script, &mut session, &mut &*files);
        let has_ended = session.has_ended();
        self.awaits_line = session.awaits_line();
        (self.inner, self.files) = (session.into_machine(), (*files).clone());
        if self.listened.take().is_some() {
            self.listen();
        }
        if has_ended {
            self.finish();
        }
        outcome.map_err(Error::from_stop)
    }
}
