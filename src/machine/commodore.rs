//! Commodore BASIC V2 on a C64.

use std::ops::RangeInclusive;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use super::mos6502::{self, BASIC_START, MachineCode};
use super::{
    Alarm, Caller, Clock, Inspect, Machine, Output, Pause, Point, Position, ProcessorView,
    Settings, Value,
};
use crate::asm::Probe;
use crate::basic::commodore::runtime::{Failure, Interpreter, TokenPosition};
use crate::basic::commodore::{CommodoreListing, ListingReview, syntax_hint, tokenise_text};
use crate::cpu::Registers;
use crate::hardware::computer::{Chip, Computer, ComputerOutput, CpuHalt, MemoryImage};
use crate::listing::{Diagnostic, Place};
use crate::run::cannot_continue;
use crate::shim::sound::SoundSource;
use crate::shim::{Event, Frame, KeyboardState, TextScreen};

/// Where the start screen says `NO BASIC`, and the screen codes that take its place.
const BANNER_END: (u16, &[u8]) = (1172, b"\x02\x01\x13\x09\x03 \x162");

#[derive(Clone)]
struct CommodoreMachine {
    basic: Interpreter,
    listing: Rc<CommodoreListing>,
    /// Until they are given as the first output.
    warnings: Vec<Diagnostic>,
}

pub fn load(
    listing: CommodoreListing,
    settings: &Settings,
) -> Result<Box<dyn Machine>, Diagnostic> {
    let image = MemoryImage::at(BASIC_START, listing.image(BASIC_START));
    let basic = match &settings.roms {
        Some(roms) => {
            Interpreter::watching(mos6502::boot(roms, image, Some("RUN"), true, settings)?)
        }
        None => {
            let mut basic =
                Interpreter::running(image.into(), settings.disk.clone(), settings.seed);
            for (address, &code) in (BANNER_END.0..).zip(BANNER_END.1) {
                basic.poke(address, code);
            }
            basic
        }
    };
    Ok(Box::new(CommodoreMachine {
        basic,
        warnings: ListingReview::of(&listing).warnings_for_a_run(),
        listing: Rc::new(listing),
    }))
}

impl CommodoreMachine {
    /// Runs until the deadline, a pause, or `stops`.
    fn run_until(
        &mut self,
        deadline: Duration,
        stops: impl Fn(&Interpreter) -> bool,
    ) -> Option<Pause> {
        let until = Interpreter::cycles_in(deadline);
        let pause = loop {
            if let Some(pause) = self.take_pause() {
                break Some(pause);
            }
            if self.basic.cycles() >= until {
                break Some(Pause::Deadline);
            }
            self.basic.advance(until);
            if stops(&self.basic) {
                break self.take_pause();
            }
        };
        self.basic.catch_up();
        pause
    }

    fn take_pause(&mut self) -> Option<Pause> {
        let failure = match (self.basic.take_line_result(), self.basic.halt()) {
            (Some(result), _) => result.err(),
            (None, None) => return None,
            (None, Some(CpuHalt::Ended)) => self.basic.last_failure().cloned(),
            (None, Some(CpuHalt::WantsLine)) => {
                self.basic.set_halt(None);
                return Some(Pause::WantsLine);
            }
            (None, Some(CpuHalt::Crashed(crash))) => {
                let error = MachineCode::default().describe(crash);
                return Some(Pause::Failed(error.at(self.place())));
            }
        };
        Some(failure.map_or(Pause::Ended, |failure| {
            Pause::Failed(self.describe(failure))
        }))
    }

    fn describe(&self, failure: Failure) -> Diagnostic {
        let slip = (failure.position.as_ref())
            .filter(|_| failure.message.starts_with("?SYNTAX"))
            .and_then(|position| syntax_hint(&position.tokens, position.offset));
        Diagnostic::error(failure.message)
            .at(self.source_of(failure.position))
            .hint(slip.or(failure.hint.map(str::to_owned)))
    }

    fn source_of(&self, position: Option<TokenPosition>) -> Option<Place> {
        position.map(|at| self.listing.place(at.line, &at.tokens, at.offset))
    }
}

impl Machine for CommodoreMachine {
    fn run_until_alarm(&mut self, deadline: Duration, alarm: Alarm) -> Pause {
        self.run_until(deadline, |_| alarm.is_due())
            .unwrap_or(Pause::Deadline)
    }

    fn evaluate(&self, expression: &str) -> Result<Value, Diagnostic> {
        let value = self.basic.clone().evaluate(&tokenise_text(expression)?);
        value.map_err(|failure| self.describe(failure))
    }

    /// A statement that fails leaves no trace.
    fn execute(&mut self, statement: &str) -> Result<(), Diagnostic> {
        let mut basic = self.basic.clone();
        (basic.run_at_once(&tokenise_text(statement)?))
            .map_err(|failure| self.describe(failure))?;
        basic.catch_up();
        self.basic = basic;
        Ok(())
    }

    fn take_output(&mut self) -> Vec<Output> {
        let output = self.basic.take_output().into_iter();
        let convert = |output| match output {
            ComputerOutput::Text(text) => Output::Text(text),
            ComputerOutput::File(path, change) => Output::File(path, change),
            ComputerOutput::Warning { message, .. } => Output::Notice(Diagnostic::warning(message)),
        };
        let warnings = self.warnings.drain(..).map(Output::Notice);
        warnings.chain(output.map(convert)).collect()
    }

    fn clock(&self) -> Clock {
        self.basic.clock()
    }

    fn frame_length(&self) -> Duration {
        Interpreter::duration_of(Interpreter::CYCLES_PER_FRAME)
    }

    fn input(&mut self, event: Event) {
        self.basic.input(event);
    }

    fn has_joystick(&self) -> bool {
        self.basic.has_joystick()
    }

    fn keyboard(&self) -> KeyboardState {
        self.basic.keyboard()
    }

    fn takes_character(&self, character: char) -> bool {
        self.basic.takes_character(character)
    }

    fn has_pointer(&self) -> bool {
        self.basic.has_pointer()
    }

    fn needs_display(&self) -> bool {
        self.basic.needs_display()
    }

    fn picture(&mut self) -> Option<Arc<Frame>> {
        self.basic.picture()
    }

    fn text(&self) -> String {
        self.basic.text()
    }

    fn visible_text(&self) -> String {
        self.basic.visible_text()
    }

    fn text_screen(&self) -> Option<TextScreen> {
        self.basic.text_screen()
    }

    fn sound(&mut self) -> Option<&mut dyn SoundSource> {
        self.basic.sound()
    }

    fn finish(&mut self) {
        self.basic.finish();
    }

    fn snapshot(&self) -> Box<dyn Machine> {
        Box::new(self.clone())
    }
}

impl Probe for CommodoreMachine {
    fn peek(&self, address: u16) -> u8 {
        self.basic.peek(address)
    }

    fn registers(&self) -> Registers {
        self.basic.registers()
    }
}

impl Inspect for CommodoreMachine {
    fn step(&mut self, deadline: Duration) -> Option<Pause> {
        self.run_until(deadline, |basic| basic.point().is_some())
    }

    fn position(&self) -> Position {
        Position {
            point: self.basic.point(),
            depth: self.basic.depth(),
        }
    }

    fn points(&self, target: &str) -> Result<Vec<Point>, Diagnostic> {
        let first = (target.parse().ok()).and_then(|line| self.basic.first_point(line));
        let first = first.ok_or_else(|| Diagnostic::error(format!("there is no line {target}")))?;
        Ok(vec![first])
    }

    fn place(&self) -> Option<Place> {
        let failed = self.basic.last_failure().and_then(|it| it.position.clone());
        self.source_of(failed.or_else(|| self.basic.statement_position()))
    }

    fn variables(&self) -> Vec<(String, String)> {
        self.basic.variables()
    }

    fn bounds(&self, name: &str) -> Option<Vec<RangeInclusive<i64>>> {
        self.basic.bounds(name)
    }

    fn describe_chip(&self, chip: Chip) -> Option<String> {
        self.basic.describe_chip(chip)
    }

    fn callers(&self) -> Vec<Caller> {
        let caller = |position| Caller {
            callee: "GOSUB".to_owned(),
            place: self.source_of(position),
        };
        self.basic.callers().map(caller).collect()
    }

    fn footprint(&self) -> usize {
        self.basic.footprint()
    }

    fn list(&self, view: ProcessorView) -> Result<String, Diagnostic> {
        match view {
            ProcessorView::Registers | ProcessorView::Disassembly { from: None, .. } => {
                let error = Diagnostic::error("Commodore BASIC does not run on the 6502 here");
                Err(error.hint("`:mem` and `:dis` show what is at an address".to_owned()))
            }
            _ => mos6502::show(view, None, self),
        }
    }

    fn enter(&mut self, lines: &str) -> Result<(), Vec<Diagnostic>> {
        let statements = lines.lines().collect::<Vec<_>>().join(":");
        let tokens = tokenise_text(&statements).map_err(|error| vec![error])?;
        (self.basic.enter_host_line(&tokens)).map_err(|failure| vec![self.describe(failure)])
    }

    fn end_line(&mut self) {
        self.basic.end_line();
    }

    fn proceed(&mut self) -> Result<(), Diagnostic> {
        match self.basic.proceed() {
            true => Ok(()),
            false => Err(cannot_continue()),
        }
    }
}
