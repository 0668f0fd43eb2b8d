//! Runs compiled GW-BASIC on a PC.
//!
//! [`Runtime`] owns everything, and dispatches. Each family of statements is a type
//! or a set of functions that borrows only the parts that it needs.

mod arguments;
mod clock;
mod colours;
mod commands;
mod direct_mode;
mod environment;
mod errors;
mod events;
mod files;
mod graphics;
mod inspect;
mod interpreter;
mod joysticks;
mod keys;
mod line_editor;
mod macro_language;
mod memory;
mod program;
mod run;
mod screen;
mod serve;
mod sound;

use std::rc::Rc;

use self::environment::Environment;
use self::events::EventSources;
use self::files::FileTable;
use self::files::input::InputStatements;
use self::files::open::FileStatements;
use self::files::print::OutputStatements;
use self::graphics::{GraphicsState, GraphicsStatements};
use self::interpreter::{Interpreter, MemorySize};
use self::keys::Keys;
use self::line_editor::LineEditor;
use self::memory::AddressSpace;
use self::program::ProgramStatements;
use self::sound::SoundStatements;
use crate::basic::gw::traps::Cause;
use crate::basic::gw::{GwCompiler, GwError};
use crate::basic::music::Music;
use crate::hardware::pc::Pc;
use crate::hardware::pc::screen::PcScreen;
use crate::listing::Diagnostic;
use crate::run::Output;
use crate::shim::{Button, Event};

pub use self::errors::describe;

#[derive(Clone)]
pub struct Runtime {
    pub pc: Pc,
    basic: Interpreter,
    output: Vec<Output>,
    keys: Keys,
    /// The reply that INPUT is waiting for.
    editor: Option<LineEditor>,
    graphics: GraphicsState,
    music: Music,
    files: FileTable,
    events: EventSources,
    environment: Environment,
    /// What DEF SEG chose; `None` for BASIC's own segment.
    segment: Option<u16>,
    has_warned_of_poke: bool,
}

/// Moves what the screen has shown to the end of the output.
fn collect_transcript(screen: &mut PcScreen, output: &mut Vec<Output>) {
    let text = screen.take_transcript();
    if !text.is_empty() {
        output.push(Output::Text(text));
    }
}

impl Runtime {
    pub fn new(compiler: GwCompiler, pc: Pc, warnings: Vec<Diagnostic>) -> Result<Self, GwError> {
        let mut basic = Interpreter::new(Rc::new(compiler), MemorySize::default());
        basic.start_at(0)?;
        Ok(Self {
            pc,
            basic,
            output: warnings.into_iter().map(Output::Notice).collect(),
            keys: Keys::default(),
            editor: None,
            graphics: GraphicsState::default(),
            music: Music::default(),
            files: FileTable::default(),
            events: EventSources::default(),
            environment: Environment::default(),
            segment: None,
            has_warned_of_poke: false,
        })
    }

    pub fn receive(&mut self, event: Event) {
        let (pc, traps) = (&mut self.pc, &mut self.basic.dialect.traps);
        match event {
            Event::Press(Button::Key(key)) => self.keys.press(pc, traps, key),
            Event::Release(Button::Key(key)) => pc.keyboard.release(key),
            Event::Press(Button::Joystick(port, switch)) => {
                if let Some(stick) = pc.game_port.set(port, switch, true) {
                    traps.signal((Cause::Strig, stick * 2));
                }
            }
            Event::Release(Button::Joystick(port, switch)) => {
                _ = pc.game_port.set(port, switch, false)
            }
            Event::Line { text, echo } => {
                if let Some(loss) = pc.screen.code_page.loss_in(&text) {
                    collect_transcript(&mut pc.screen, &mut self.output);
                    self.output.push(Output::Notice(Diagnostic::warning(loss)));
                }
                let line = pc.screen.code_page.encode(&text);
                self.keys.lines.push_back((line, echo));
            }
            Event::EndOfInput => self.keys.has_ended = true,
            Event::Clock(date_time) => pc.time.calendar.set(date_time, pc.time.now),
            Event::Press(Button::Mouse(_))
            | Event::Release(Button::Mouse(_))
            | Event::Pointer { .. } => {}
        }
    }

    pub fn take_output(&mut self, has_ended: bool) -> Vec<Output> {
        collect_transcript(&mut self.pc.screen, &mut self.output);
        let saving = &mut self.files.saving;
        if has_ended {
            saving.make_due();
        }
        saving.save_if_due(&mut self.pc.dos.disk, self.pc.time.now, &mut self.output);
        std::mem::take(&mut self.output)
    }

    /// Closes the program's files, and ends an open line of output.
    pub fn finish(&mut self) {
        self.files.close_files(&mut self.pc.dos.disk);
        self.pc.screen.end_transcript();
    }

    /// Lines that were loaded may be in another code page.
    fn adopt_code_page(&mut self) {
        self.pc.set_code_page(self.basic.compiler.listing.code_page);
    }

    fn graphics(&mut self) -> GraphicsStatements<'_> {
        GraphicsStatements {
            basic: &mut self.basic,
            screen: &mut self.pc.screen,
            time: &mut self.pc.time,
            state: &mut self.graphics,
        }
    }

    fn sound(&mut self) -> SoundStatements<'_> {
        SoundStatements {
            basic: &mut self.basic,
            music: &mut self.music,
            speaker: &mut self.pc.speaker,
            time: &mut self.pc.time,
        }
    }

    fn memory(&mut self) -> AddressSpace<'_> {
        AddressSpace {
            basic: &mut self.basic,
            pc: &mut self.pc,
            keys: &mut self.keys,
            files: &mut self.files,
            output: &mut self.output,
            has_warned: &mut self.has_warned_of_poke,
            segment: self.segment,
        }
    }

    fn open_files(&mut self) -> FileStatements<'_> {
        FileStatements {
            basic: &mut self.basic,
            files: &mut self.files,
            screen_column: self.pc.screen.cursor_column() as u8,
            dos: &mut self.pc.dos,
        }
    }

    fn input(&mut self) -> InputStatements<'_> {
        InputStatements {
            basic: &mut self.basic,
            files: &mut self.files,
            pc: &mut self.pc,
            keys: &mut self.keys,
            editor: &mut self.editor,
        }
    }

    fn writer(&mut self) -> OutputStatements<'_> {
        self.program().io
    }

    fn program(&mut self) -> ProgramStatements<'_> {
        let io = OutputStatements {
            basic: &mut self.basic,
            files: &mut self.files,
            dos: &mut self.pc.dos,
            screen: &mut self.pc.screen,
            output: &mut self.output,
        };
        ProgramStatements {
            io,
            time: &mut self.pc.time,
        }
    }
}
