//! Hands each statement to the code that lowers it.

use super::Compiler;
use crate::basic::code::Op;
use crate::basic::full::service::{Debugging, Recovery, Service};
use crate::basic::full::syntax::{Checked, Expr, SpanDiagnostic, Statement, StatementKind};
use crate::basic::full::{FullOp, FullVariety};
use crate::listing::Span;

impl Compiler {
    pub(super) fn statement(&mut self, statement: &Statement) -> Checked {
        use StatementKind as S;
        let span = statement.span;
        match &statement.kind {
            // The earlier passes have dealt with these.
            S::Program(_)
            | S::Module(_)
            | S::Routine { .. }
            | S::EndBody(_)
            | S::Merge(_)
            | S::Library(_) => {}
            S::ShareChannels(_) | S::Options { .. } | S::Data(_) | S::Image(_) | S::Remark => {}

            S::Def { value, .. } => self.def(value)?,
            S::Declaration(declaration) => self.dimension(declaration)?,
            S::Let { targets, value } => self.assignment(targets, value)?,
            S::Swap(sides) => self.swap(sides)?,
            S::MatLet { target, value } => self.mat_assignment(target, value)?,
            S::Redim(arrays) => {
                for array in arrays {
                    self.reshaped(array)?;
                }
            }

            S::BlockIf(condition) => self.if_line(span, condition)?,
            S::ElseIf(condition) => self.else_line(span, Some(condition))?,
            S::Else => self.else_line(span, None)?,
            S::For(header) => self.for_line(span, header)?,
            S::Next(name) => self.next_line(span, name.as_ref()),
            S::Do(test) => self.do_line(span, test.as_ref())?,
            S::Loop(test) => self.loop_line(span, test.as_ref())?,
            S::Select(value) => self.select_line(span, value)?,
            S::Case(items) => self.case_line(span, Some(items))?,
            S::CaseElse => self.case_line(span, None)?,
            S::When(handler) => self.when_line(span, handler.as_ref())?,
            S::Use => self.use_line(span)?,
            S::Handler(name) => self.handler_line(span, name)?,
            S::EndBlock(kind) => self.end_line(span, *kind),

            S::If {
                condition,
                then,
                otherwise,
            } => self.if_statement(condition, then, otherwise.as_deref())?,
            S::On {
                index,
                is_gosub,
                lines,
                otherwise,
            } => self.on(index, *is_gosub, lines, otherwise.as_deref())?,
            S::Jump(jump) => {
                let label = self.destination(*jump)?;
                self.image.code.jump(label);
            }
            S::Gosub(line) => {
                let label = self.at.jumps.add(*line, &mut self.image.code);
                self.emit(Op::Dialect(FullOp::Gosub(label)));
            }
            S::Return => self.emit(Op::Dialect(FullOp::Return)),
            S::Call(routine) => self.call(routine.reference()?)?,
            S::End => self.service(Service::End),
            S::Stop => self.service(Service::Stop),
            S::Chain { file, arguments } => {
                let (file, arguments) = (self.text(file)?, self.chain_arguments(arguments)?);
                self.service(Service::Chain { file, arguments });
            }
            S::Cause { extype, message } => {
                let (extype, message) = (self.number(extype)?, self.optional_text(message)?);
                self.service(Service::Cause(extype, message));
            }
            S::Retry => self.recover(span, "RETRY", Recovery::Retry)?,
            S::Continue => self.recover(span, "CONTINUE", Recovery::Continue)?,
            S::ExitHandler => self.recover(span, "EXIT HANDLER", Recovery::Pass)?,

            S::Print {
                is_mat,
                controls,
                parts,
            } => self.print(*is_mat, controls, parts)?,
            S::Write(transfer) => self.write(transfer)?,
            S::Read(transfer) => self.read(transfer)?,
            S::Input(unit, transfer) => self.input(*unit, transfer)?,
            S::Restore(line) => self.restore(*line)?,
            S::Open(clauses) => self.open(clauses)?,
            S::Close(channel) => {
                let channel = self.channel_key(channel)?;
                self.service(Service::Close(channel));
            }
            S::Erase { channel, rest } => {
                let (channel, rest) = (self.channel_key(channel)?, *rest);
                self.service(Service::Erase { channel, rest });
            }
            S::Position(controls) => self.position(controls)?,
            S::Set {
                channel,
                setting,
                value,
            } => self.set_channel(channel, *setting, value)?,
            S::Ask { channel, questions } => self.ask_channel(channel, questions)?,
            S::File {
                command,
                spelling,
                values,
            } => self.file_command(span, *command, spelling, values)?,
            S::GetFileName(target) => self.ask_name("file name? ", target)?,
            S::GetFolderName(target) => self.ask_name("folder name? ", target)?,

            S::Graphics {
                command,
                values,
                status,
            } => self.graphics_command(span, *command, values, status.as_deref())?,
            S::Plot { command, points } => self.plot(*command, points)?,
            S::PlotText {
                command,
                at,
                using,
                items,
            } => self.plot_text(span, *command, at, using.as_ref(), items)?,
            S::MatPlot {
                command,
                limit,
                arrays,
            } => self.mat_plot(span, *command, limit, arrays)?,
            S::MatCells {
                command,
                corners,
                arrays,
            } => self.mat_cells(span, *command, corners, arrays)?,
            S::Draw { picture, transform } => self.draw(span, picture.reference()?, transform)?,
            S::MousePoll(targets) => self.mouse_poll(span, targets)?,
            S::Locate(locate) => self.locate_input(span, locate)?,
            S::OpenScreen { channel, edges } => self.open_screen(span, channel, edges)?,
            S::Window(channel) => {
                let channel = self.channel_key(channel)?;
                self.service(Service::Window(channel));
            }
            S::GetKey(targets) => self.get_key(span, targets)?,
            S::GetMouse(targets) => self.get_mouse(span, targets)?,

            S::Randomize(seed) => {
                let seed = self.optional_number(seed)?;
                self.service(Service::Randomize(seed));
            }
            S::Wait(Some(seconds)) if !seconds.is_text() => {
                let seconds = self.number(seconds)?;
                self.service(Service::Wait(seconds));
            }
            S::Wait(message) => self.pause(message)?,
            S::Beep(values) => self.beep(values)?,
            S::Sound(values) => self.sound(span, values)?,
            S::Play(notes) if self.image.variety == FullVariety::True => {
                let notes = self.text(notes)?;
                self.service(Service::Play(notes));
            }
            S::Play(_) => {
                let hint = "True BASIC plays notes: see `--lang true-basic`".to_owned();
                return Err(unsupported(span, "PLAY").hint(hint));
            }
            S::Debug { on } => self.service(Service::Debug(Debugging::Enable(*on))),
            S::Trace { on, channel } => {
                let channel = self.channel(channel)?;
                self.service(Service::Debug(Debugging::Trace(on.then_some(channel))));
            }
            S::Break => self.service(Service::Debug(Debugging::Break)),
            S::Unsupported { keyword } => return Err(unsupported(span, keyword)),
        }
        Ok(())
    }

    fn beep(&mut self, values: &[Expr]) -> Checked {
        if let [hertz, a] = self.numbers(values)?[..] {
            let (seconds, b) = (self.temp_number(), self.integer(1000));
            self.emit(Op::Div { to: seconds, a, b });
            self.service(Service::Tone { hertz, seconds });
        } else {
            self.service(Service::Beep);
        }
        Ok(())
    }
}

fn unsupported(span: Span, keyword: &str) -> SpanDiagnostic {
    SpanDiagnostic::new(span, format!("{keyword} is not supported"))
        .hint("a listing can start no other program and reach no device".to_owned())
}
