//! GW-BASIC on an IBM PC.

use std::sync::Arc;
use std::time::Duration;

pub use crate::basic::gw::runtime::describe;

use super::{Alarm, Clock, Machine, Output, Pace, Pause, Settings, Value};
use crate::basic::driver::Driver;
use crate::basic::gw::runtime::Runtime;
use crate::basic::gw::{GwCompiler, Variety};
use crate::hardware::pc::{Pc, PcModel};
use crate::listing::Diagnostic;
use crate::shim::sound::SoundSource;
use crate::shim::{Event, Frame, KeyboardState, TextScreen};

const FRAME_LENGTH: Duration = Duration::from_millis(20);

pub fn load(
    compiler: GwCompiler,
    warnings: Vec<Diagnostic>,
    settings: &Settings,
) -> Result<Box<dyn Machine>, Vec<Diagnostic>> {
    let listing = &compiler.listing;
    let model = match listing.variety {
        Variety::Tandy => PcModel::Tandy,
        Variety::Gw | Variety::EightBit => PcModel::Ibm,
    };
    let pc = Pc::new(
        model,
        settings.disk.clone(),
        listing.code_page,
        settings.seed,
    );
    let runtime = Runtime::new(compiler, pc, warnings)
        .map_err(|error| vec![Diagnostic::error(error.message())])?;
    Ok(Box::new(Driver::new(runtime)))
}

/// The lines that will fail if they are reached.
pub fn check(compiler: &GwCompiler) -> Vec<Diagnostic> {
    compiler
        .flaws()
        .into_iter()
        .map(|flaw| describe(compiler, flaw))
        .collect()
}

impl Machine for Driver<Runtime> {
    fn run_until_alarm(&mut self, deadline: Duration, alarm: Alarm) -> Pause {
        self.advance(deadline, Pace::Running, alarm)
            .unwrap_or(Pause::Deadline)
    }

    fn clock(&self) -> Clock {
        self.runtime().pc.time.clock()
    }

    fn frame_length(&self) -> Duration {
        FRAME_LENGTH
    }

    fn input(&mut self, event: Event) {
        self.runtime_mut().receive(event);
    }

    fn has_joystick(&self) -> bool {
        self.runtime().pc.game_port.is_used
    }

    fn keyboard(&self) -> KeyboardState {
        let pc = &self.runtime().pc;
        KeyboardState {
            is_scanned: false,
            is_reading_line: pc.screen.is_editing,
            is_busy: pc.keyboard.has_strokes(),
        }
    }

    fn takes_character(&self, character: char) -> bool {
        self.runtime().pc.screen.code_page.byte(character).is_some()
    }

    fn take_output(&mut self) -> Vec<Output> {
        let has_ended = self.has_ended();
        self.runtime_mut().take_output(has_ended)
    }

    fn needs_display(&self) -> bool {
        self.runtime().pc.screen.needs_display
    }

    fn picture(&mut self) -> Option<Arc<Frame>> {
        let pc = &mut self.runtime_mut().pc;
        Some(pc.screen.picture(pc.time.now))
    }

    fn text(&self) -> String {
        self.runtime().pc.screen.text()
    }

    fn text_screen(&self) -> Option<TextScreen> {
        self.runtime().pc.screen.cells()
    }

    fn sound(&mut self) -> Option<&mut dyn SoundSource> {
        Some(&mut self.runtime_mut().pc.speaker.beeper)
    }

    fn evaluate(&self, expression: &str) -> Result<Value, Diagnostic> {
        self.value_of(expression)
    }

    fn execute(&mut self, statement: &str) -> Result<(), Diagnostic> {
        self.run_direct(statement)
    }

    fn finish(&mut self) {
        self.runtime_mut().finish();
    }

    fn snapshot(&self) -> Box<dyn Machine> {
        Box::new(self.clone())
    }
}
