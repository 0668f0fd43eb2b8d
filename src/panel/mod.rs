//! The panel language: one screen of elements that are bound to registers.

mod draw;
mod expression;
mod items;
mod project;
mod read;
mod registers;
mod shown;
mod syntax;
mod watched;

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use self::project::{Element, Function, Kind, Phase, Project, Trigger};
use self::registers::PanelRegisters;
use self::shown::Shown;
use self::syntax::{Part, Rule};
use self::watched::WatchedBits;
use crate::listing::{Diagnostic, Encoding, Notation, Place, SavedFile, Sources, Span};
use crate::shim::{Button, Event, Frame, MouseButton};

pub const SCAN: Duration = Duration::from_millis(10);
/// How often the fields may be gone through before they must have come to rest.
const MAX_ROUNDS: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Finger {
    Up,
    /// With the index of the button that took the press.
    Down(Option<usize>),
}

#[derive(Clone, Copy, Debug, Default)]
struct FieldState {
    /// Whether the field has seen its start, or its bit at 1.
    has_fired: bool,
    /// How often its bit had been left off when the field last looked.
    times_off: u64,
    periods: u128,
}

#[derive(Clone)]
pub struct Panel {
    project: Rc<Project>,
    registers: PanelRegisters,
    /// One for each field.
    field_states: Vec<FieldState>,
    watched: WatchedBits,
    pointer: (i32, i32),
    finger: Finger,
    /// The last function of the listing that has been run.
    last_run: Span,
    pub failure: Option<Diagnostic>,
    drawn: Option<(Vec<Shown>, Arc<Frame>)>,
}

impl Panel {
    pub fn load(files: &[SavedFile], encoding: Option<Encoding>) -> Result<Self, Vec<Diagnostic>> {
        let project = read::read(files, encoding)?;
        let mut panel = Self {
            field_states: vec![FieldState::default(); project.fields.len()],
            watched: WatchedBits::of(&project.fields),
            project: Rc::new(project),
            registers: PanelRegisters::default(),
            pointer: (0, 0),
            finger: Finger::Up,
            last_run: Span::default(),
            failure: None,
            drawn: None,
        };
        panel.failure = panel.settle().err();
        Ok(panel)
    }

    pub fn next_scan(&self) -> Duration {
        self.registers.now + SCAN
    }

    pub fn scan(&mut self) {
        self.registers.now += SCAN;
        self.failure = self.settle().err();
    }

    pub fn input(&mut self, event: Event) {
        const TOUCH: Button = Button::Mouse(MouseButton::Left);
        match event {
            Event::Pointer { x, y } => self.pointer = (x, y),
            _ if self.failure.is_some() => {}
            Event::Press(TOUCH) => self.failure = self.touch(Phase::Press).err(),
            Event::Release(TOUCH) => self.failure = self.touch(Phase::Release).err(),
            _ => {}
        }
    }

    pub fn picture(&mut self) -> Arc<Frame> {
        let shown = self.shown();
        self.drawn.take_if(|(before, _)| *before != shown);
        let (_, frame) = self.drawn.get_or_insert_with(|| {
            let frame = Arc::new(draw::picture(&self.project, &shown));
            (shown, frame)
        });
        frame.clone()
    }

    /// The bytes of the last picture.
    pub fn footprint(&self) -> usize {
        self.drawn
            .as_ref()
            .map_or(0, |(_, frame)| frame.footprint())
    }

    pub fn captions(&self) -> String {
        shown::captions(self.shown())
    }

    pub fn evaluate(&self, text: &str) -> Result<u16, Diagnostic> {
        with_line(Rule::expression_line, text, |parsed, _| {
            expression::evaluate(&parsed, &self.registers)
        })
    }

    pub fn execute(&mut self, statement: &str) -> Result<(), Diagnostic> {
        with_line(Rule::statement, statement, |function, sources| {
            self.perform(&[items::function(&function)?], sources)
        })?;
        self.settle()
    }

    /// The registers and bits that have been written, and their values.
    pub fn variables(&self) -> Vec<(String, String)> {
        self.registers
            .written()
            .map(|(location, value)| (location.to_string(), value.to_string()))
            .collect()
    }

    pub fn last_place(&self) -> Place {
        self.project.sources.place(self.last_run)
    }

    fn perform(&mut self, functions: &[Function], sources: &Sources) -> Result<(), Diagnostic> {
        let failed = functions
            .iter()
            .find(|function| function.run(&mut self.registers).is_none());
        if let Some(last) = failed.or(functions.last())
            && std::ptr::eq(sources, &self.project.sources)
        {
            self.last_run = last.span;
        }
        self.watched.after_list(functions, &self.registers);
        match failed {
            Some(function) => {
                Err(Diagnostic::error("division by zero").at(sources.place(function.span)))
            }
            None => Ok(()),
        }
    }

    fn is_due(&mut self, index: usize) -> bool {
        let state = &mut self.field_states[index];
        let is_on = match self.project.fields[index].trigger {
            Trigger::Start => true,
            Trigger::Rise(bit) => {
                let times_off = self.watched.times_off(bit);
                state.has_fired &= std::mem::replace(&mut state.times_off, times_off) == times_off;
                self.registers.is_on(bit)
            }
            Trigger::Every(period) => {
                let periods = self.registers.now.as_nanos() / period.as_nanos();
                return std::mem::replace(&mut state.periods, periods) < periods;
            }
        };
        !std::mem::replace(&mut state.has_fired, is_on) && is_on
    }

    /// Looks at the fields until none fires, unless a finger is down.
    fn settle(&mut self) -> Result<(), Diagnostic> {
        let mut rounds = 0;
        while self.finger == Finger::Up
            && let Some(first) = self.run_due_fields()?
        {
            if rounds == MAX_ROUNDS {
                return Err(Diagnostic::error("fields trigger each other for ever")
                    .at(self.project.sources.place(first))
                    .note(format!("this one still fires after {MAX_ROUNDS} rounds")));
            }
            rounds += 1;
        }
        Ok(())
    }

    /// Gives the place of the first that has fired.
    fn run_due_fields(&mut self) -> Result<Option<Span>, Diagnostic> {
        let project = self.project.clone();
        let mut first = None;
        for (index, field) in project.fields.iter().enumerate() {
            if self.is_due(index) {
                self.perform(&field.functions, &project.sources)?;
                first.get_or_insert(field.span);
            }
        }
        Ok(first)
    }

    fn touch(&mut self, phase: Phase) -> Result<(), Diagnostic> {
        let project = self.project.clone();
        let takes_it = |element: &Element| {
            element.is_button()
                && element.area.contains(self.pointer)
                && element.is_enabled(&self.registers)
        };
        let button = match (self.finger, phase) {
            (Finger::Up, Phase::Press) => project.elements.iter().rposition(takes_it),
            (Finger::Down(button), Phase::Release) => button,
            _ => return Ok(()),
        };
        self.finger = match phase {
            Phase::Press => Finger::Down(button),
            Phase::Release => Finger::Up,
        };
        if let Some(Kind::Button(lists)) = button.map(|index| &project.elements[index].kind) {
            self.perform(&lists[phase as usize], &project.sources)?;
        }
        self.settle()
    }

    fn shown(&self) -> Vec<Shown> {
        let shown = |(index, element)| {
            Some(Shown {
                is_pressed: self.finger == Finger::Down(Some(index)),
                ..Shown::of(element, &self.registers)?
            })
        };
        let elements = self.project.elements.iter().enumerate();
        elements.filter_map(shown).collect()
    }
}

/// Parses text that is no part of the project.
fn with_line<T>(
    rule: Rule,
    text: &str,
    read: impl FnOnce(Part, &Sources) -> Result<T, Diagnostic>,
) -> Result<T, Diagnostic> {
    let mut sources = Sources::default();
    let source = sources.add_text("line", text, Notation::Script);
    let line = Part::parse(rule, source.span(0..source.text().len()), &sources)?;
    read(line.nth(0)?, &sources)
}
