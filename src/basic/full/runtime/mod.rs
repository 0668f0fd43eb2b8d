//! Runs Full BASIC on the canvas: its statements, exceptions and direct mode.

mod arrays;
mod channel;
mod channels;
mod devices;
mod drawing;
mod engine;
mod exception;
mod files;
mod folder;
mod functions;
mod graphics;
mod input;
mod inspect;
mod items;
mod mat_parts;
mod numerals;
mod play;
mod print;
mod program;
mod raise;
mod report;
mod serve;
mod strings;
mod unseen;

use std::time::Duration;

use self::devices::{Devices, NextProgram, Waiting};
use self::engine::Engine;
use self::program::{CompiledExpression, LiveProgram};
use self::serve::{Continuation, Executor};
use super::service::Service;
use super::{Compiler, FullChoices, FullVariety, ProgramFiles};
use crate::basic::code::{Address, Extent, Op, RoutineId};
use crate::basic::driver::{BasicRuntime, first_error};
use crate::basic::vm::Dimension;
use crate::hardware::canvas::Canvas;
use crate::listing::{Diagnostic, Encoding, Place, SavedFile};
use crate::run::{Alarm, Caller, Output, Pace, Pause, Point, Position, Value};

/// The machine time that a script's statement or expression may take.
const DIRECT_LIMIT: Duration = Duration::from_secs(60);

#[derive(Clone)]
pub struct FullRuntime {
    program: LiveProgram,
    engine: Box<dyn Engine>,
    devices: Devices,
    choices: FullChoices,
    /// In direct mode: where the program stands, and what it is waiting for.
    suspended: Option<(Address, Waiting)>,
}

fn compile(
    files: &[SavedFile],
    encoding: Option<Encoding>,
    choices: FullChoices,
    devices: &mut Devices,
) -> Result<LiveProgram, Vec<Diagnostic>> {
    let listing = ProgramFiles::gather(files, encoding, &|name| devices.saved_file(name));
    let (compiler, warnings) = Compiler::compile(&listing.map_err(|error| vec![error])?, choices)?;
    devices.adopt(compiler.image.variety);
    for warning in warnings {
        devices.notice(warning);
    }
    Ok(LiveProgram::new(compiler))
}

impl FullRuntime {
    /// Compiles a listing. Its warnings become the first output.
    pub fn load(
        files: &[SavedFile],
        encoding: Option<Encoding>,
        choices: FullChoices,
        seed: u64,
        canvas: Canvas,
    ) -> Result<Self, Vec<Diagnostic>> {
        let mut devices = Devices::new(canvas, seed);
        let program = compile(files, encoding, choices, &mut devices)?;
        Ok(Self {
            engine: engine::new(program.image()),
            program,
            devices,
            choices,
            suspended: None,
        })
    }

    pub fn canvas(&self) -> &Canvas {
        &self.devices.canvas
    }

    pub fn canvas_mut(&mut self) -> &mut Canvas {
        &mut self.devices.canvas
    }

    pub fn variety(&self) -> FullVariety {
        self.program.image().variety
    }

    pub fn is_asking(&self) -> bool {
        self.devices.question.is_some()
    }

    pub fn take_output(&mut self) -> Vec<Output> {
        self.devices.take_output()
    }

    pub fn finish(&mut self) {
        self.devices.close_all();
        self.end_line();
    }

    fn run(&mut self, deadline: Duration, pace: Pace, alarm: Alarm) -> Option<Pause> {
        self.engine.run(
            self.program.image(),
            &mut self.devices,
            deadline,
            pace,
            alarm,
        )
    }

    fn chain(&mut self, next: NextProgram) -> Result<(), Diagnostic> {
        self.suspended = None;
        self.devices.close_all();
        self.program =
            compile(&[next.file], None, self.choices, &mut self.devices).map_err(first_error)?;
        self.engine = engine::new(self.program.image());
        (self
            .engine
            .pass(&self.program.image().parameters, &next.arguments))
        .map_err(|exception| exception.error().at(next.place))
    }

    /// The routine whose names are in view.
    fn scope(&self) -> RoutineId {
        match self.engine.calls().last() {
            Some(activation) => {
                self.program.image().program().calls[activation.call.index()].routine
            }
            None => RoutineId::FIRST,
        }
    }

    fn suspend_for(&mut self, start: Address) {
        self.suspended = Some((self.engine.pc(), self.devices.suspend()));
        self.engine.jump_above_calls(start);
    }
}

impl BasicRuntime for FullRuntime {
    type Expression = CompiledExpression;

    fn advance(&mut self, deadline: Duration, pace: Pace, alarm: Alarm) -> Option<Pause> {
        loop {
            let pause = self.run(deadline, pace, alarm);
            let Some(next) = self.devices.next_program.take() else {
                if self.suspended.is_none() {
                    (self.devices).warn_of_unseen_picture(pause == Some(Pause::Ended));
                }
                return pause;
            };
            if let Err(error) = self.chain(next) {
                return Some(Pause::Failed(error));
            }
        }
    }

    fn continue_after(&mut self, _: &Pause) -> bool {
        let (image, pc) = (self.program.image(), self.engine.pc().index());
        let Op::Service(service) = image.program().code[pc].op else {
            return false;
        };
        let is_stop = matches!(image.services[service.index()], Service::Stop);
        self.engine.jump(Address::new(pc + usize::from(is_stop)));
        is_stop
    }

    fn begin_direct(&mut self, lines: &str) -> Result<(), Vec<Diagnostic>> {
        let start = self.program.add_statements(lines, self.scope())?;
        self.engine.fit(self.program.image());
        self.suspend_for(start);
        Ok(())
    }

    fn is_in_direct_mode(&self) -> bool {
        self.suspended.is_some()
    }

    fn run_at_once(&mut self) -> Result<(), Diagnostic> {
        let deadline = self.canvas().time.clock().now + DIRECT_LIMIT;
        let pause = self.run(deadline, Pace::Running, Alarm::never());
        match (pause, self.devices.next_program.take()) {
            (Some(Pause::WantsLine), _) | (_, Some(_)) => {
                Err(Diagnostic::error("INPUT and CHAIN cannot be used here"))
            }
            (Some(Pause::Failed(diagnostic)), _) => Err(diagnostic),
            (Some(Pause::Deadline), _) => Err(Diagnostic::error(format!(
                "this is not done after {DIRECT_LIMIT:?} of machine time"
            ))),
            (Some(Pause::Ended) | None, _) => Ok(()),
        }
    }

    fn end_direct(&mut self, _: bool) -> bool {
        let Some((pc, waiting)) = self.suspended.take() else {
            return false;
        };
        self.engine.return_to(self.program.image(), pc);
        self.devices.resume(waiting);
        true
    }

    fn compile_expression(&mut self, text: &str) -> Result<CompiledExpression, Diagnostic> {
        let expression = self.program.expression(text, self.scope())?;
        self.engine.fit(self.program.image());
        Ok(expression)
    }

    fn evaluate_in_place(&mut self, expression: &CompiledExpression) -> Option<Value> {
        let is_done = self.engine.try_compute(self.program.image(), expression);
        is_done.then(|| self.engine.value(expression.value))?
    }

    fn evaluate(mut self, expression: &CompiledExpression) -> Result<Value, Diagnostic> {
        self.suspend_for(expression.code.start);
        self.run_at_once()?;
        self.end_direct(false);
        let value = self.engine.value(expression.value);
        value.ok_or_else(|| Diagnostic::error("an array has no single value"))
    }

    fn position(&self) -> Position {
        let pc = self.engine.pc();
        let begins_statement = self.program.image().program().begins_statement(pc);
        Position {
            point: begins_statement.then_some(Point(pc.index())),
            depth: self.engine.calls().len(),
        }
    }

    fn points(&self, target: &str) -> Result<Vec<Point>, Diagnostic> {
        self.program.points(target)
    }

    fn place(&self) -> Option<Place> {
        self.program.image().place(self.engine.pc())
    }

    fn variables(&self) -> Vec<(String, String)> {
        let variables = self.program.compiler().variables(self.scope()).into_iter();
        variables
            .map(|(name, variable)| (name.to_owned(), self.engine.show(variable)))
            .collect()
    }

    fn dimensions(&self, array: &str) -> Option<Vec<Dimension>> {
        let name = array.trim_end_matches("()").to_lowercase();
        let array = self
            .program
            .compiler()
            .array_seen_from(self.scope(), &name)?;
        Some(self.engine.dimensions(array))
    }

    fn callers(&self) -> impl Iterator<Item = Caller> {
        let image = self.program.image();
        self.engine.calls().iter().rev().map(|activation| Caller {
            callee: image.callee(activation.call).to_string(),
            place: image.place(activation.address),
        })
    }

    fn footprint(&self) -> usize {
        let canvas = self.canvas();
        self.engine.footprint()
            + canvas.storage.disk.footprint()
            + canvas.graphics.bitmap.footprint()
    }

    fn disassemble(&self, from: Option<Point>, extent: Extent) -> String {
        let from = from.map_or(self.engine.pc(), |Point(index)| Address::new(index));
        self.program.disassemble(from, extent)
    }

    fn end_line(&mut self) {
        self.devices.canvas.console.end_line();
    }
}
