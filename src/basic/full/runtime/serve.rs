//! The statements that the VM stops for.

use std::time::Duration;

use rustc_hash::FxHashSet;

use super::channels::{CONSOLE, channel_key};
use super::devices::{Answer, ChainArgument, Devices, NextProgram};
use super::exception::{Exception, Extype, Served};
use crate::basic::code::{Address, Label, Num, Operand, Str};
use crate::basic::driver::{RunProgress, VmHost};
use crate::basic::full::FullBasic;
use crate::basic::full::image::Image;
use crate::basic::full::service::{Debugging, Service};
use crate::basic::jit::Jit;
use crate::basic::number::{Arithmetic, FullNumber, Twister};
use crate::basic::vm::{TICK_NANOSECONDS, Vm, VmExit};
use crate::hardware::beeper::Signal;
use crate::listing::Diagnostic;
use crate::run::{Alarm, Pace, Pause};

const LONGEST_WAIT: Duration = Duration::from_secs(1 << 31);

/// What the services remember between statements.
#[derive(Clone, Default)]
pub struct ServiceState {
    /// Statements whose non-fatal exception has been reported.
    pub warned: FxHashSet<usize>,
    /// An exception stops at this many unfinished calls: the rest are the paused program's.
    pub floor: usize,
    /// Of the last exception.
    pub message: String,
    pub mouse_was_down: bool,
    debugging: bool,
    trace_channel: Option<i64>,
    channel_owners: i64,
}

pub struct Executor<'a, N> {
    pub image: &'a Image,
    pub vm: &'a mut Vm<N>,
    pub jit: &'a mut Jit,
    pub dialect: &'a mut FullBasic,
    pub state: &'a mut ServiceState,
    pub devices: &'a mut Devices,
}

/// What follows a service.
pub(super) enum Continuation {
    Next,
    /// As `Next`, for a service that takes no machine time.
    NextAtOnce,
    Jump(Address),
    /// The service needs input, and is tried again: at the latest, at this time.
    Await(Option<Duration>),
    Pause(Pause),
}

impl<N: FullNumber> VmHost for Executor<'_, N> {
    fn tick(&self) -> Duration {
        let is_long =
            |it: &Arithmetic| matches!(it, Arithmetic::DecimalHigh | Arithmetic::Rational);
        let has_long_numbers = match N::IS_MIXED {
            true => {
                is_long(&self.image.arithmetic)
                    || self.image.declared_arithmetics.iter().any(is_long)
            }
            false => is_long(&N::arithmetic()),
        };
        Duration::from_nanos(if has_long_numbers {
            10_000
        } else {
            TICK_NANOSECONDS
        })
    }

    fn now(&self) -> Duration {
        self.devices.canvas.time.clock().now
    }

    fn sleep(&mut self, deadline: Duration) {
        self.devices.canvas.time.pass_sleep(deadline);
    }

    fn charge(&mut self, time: Duration) {
        self.devices.canvas.time.work(time - self.vm.take_prepaid());
    }

    fn counters(&self) -> (Address, u64) {
        (self.vm.pc(), self.vm.ticks())
    }

    fn is_between_statements(&self) -> bool {
        self.image.program().begins_statement(self.vm.pc())
    }

    fn may_pause(&self) -> bool {
        !self.vm.has_fallen_through()
    }

    fn run_vm(&mut self, pace: Pace, mut tick_limit: u64, alarm: Alarm) -> VmExit {
        if N::IS_MIXED {
            // Any jump may lead to another unit.
            N::put_in_force(self.image.arithmetic_at(self.vm.pc()));
            tick_limit = self.vm.ticks();
        }
        let program = self.image.program();
        match pace {
            Pace::Running => self
                .jit
                .run(self.vm, program, self.dialect, tick_limit, alarm),
            Pace::Stepping => self.vm.step(program, self.dialect),
        }
    }

    fn handle(&mut self, stop: VmExit, deadline: Duration) -> RunProgress {
        let outcome = match stop {
            VmExit::Paused => return RunProgress::Continued,
            VmExit::Service(service) => self.serve(&self.image.services[service.index()]),
            VmExit::Error(fault) => Err(self.explain(fault)),
        };
        self.devices.canvas.draw_printed();
        match outcome.unwrap_or_else(|exception| self.raise(exception, self.protection())) {
            Continuation::Next => self.vm.jump(Address::new(self.vm.pc().index() + 1)),
            Continuation::NextAtOnce => {
                self.vm.jump(Address::new(self.vm.pc().index() + 1));
                return RunProgress::Jumped;
            }
            Continuation::Jump(address) => self.vm.jump(address),
            Continuation::Await(limit) => {
                let until = limit.map_or(deadline, |limit| limit.min(deadline));
                self.devices.canvas.time.await_input(until);
                return RunProgress::Continued;
            }
            Continuation::Pause(pause) => return RunProgress::Paused(pause),
        }
        self.charge(self.tick());
        RunProgress::Jumped
    }
}

impl<N: FullNumber> Executor<'_, N> {
    fn serve(&mut self, service: &Service) -> Served<Continuation> {
        match *service {
            Service::End | Service::Stop | Service::Done => {
                return Ok(Continuation::Pause(Pause::Ended));
            }
            Service::Raise(extype) => return Err(extype.into()),
            Service::Cause(extype, message) => {
                return Err(Exception {
                    detail: message.map(|message| self.string(message)),
                    ..Exception::new(i32::try_from(self.integer(extype)?).unwrap_or(i32::MAX))
                });
            }
            Service::Message(to) => self.set_string(to, &self.state.message.clone())?,
            Service::Play(notes) => self.devices.play(&self.string(notes))?,
            Service::Recover(recovery, handler) => return Ok(self.recover(recovery, handler)),
            Service::Chain {
                file,
                ref arguments,
            } => return self.chain(file, arguments),
            Service::Randomize(seed) => self.randomize(seed)?,
            Service::Wait(seconds) => {
                let time = self.duration(seconds, Extype::NegativeDelay)?;
                self.devices.canvas.time.sleep(time);
            }
            Service::Beep => {
                self.devices
                    .canvas
                    .beep(Signal::beep(), Signal::BEEP_LENGTH);
                return Ok(Continuation::NextAtOnce);
            }
            Service::Tone { hertz, seconds } => {
                let time = self.duration(seconds, Extype::NegativeDelay)?;
                let signal = self.vm[hertz]
                    .to_f64()
                    .map_or(Signal::Off, Signal::of_hertz);
                self.devices.canvas.beep(signal, time);
                self.devices.canvas.time.sleep(time);
            }
            Service::Debug(debugging) => self.debug(debugging)?,

            Service::Function {
                function,
                ref arguments,
                result,
                counting,
            } => self.function(function, arguments, result, counting)?,
            Service::Replace {
                text,
                first,
                last,
                with,
                counting,
            } => self.replace(text, [first, last], with, counting)?,
            Service::CheckLength { text, longest } => {
                check_length(self.vm.heap.text(text), self.integer(longest)?)?
            }
            Service::CheckLengths { array, longest } => {
                let (array, longest) = (self.vm.heap.array(array), self.integer(longest)?);
                (array.texts.iter().take(array.size()))
                    .try_for_each(|text| check_length(text, longest))?
            }

            Service::Dimension {
                array,
                kind,
                ref bounds,
            } => self.dimension(array, kind, bounds)?,
            Service::CopyArray { to, from } => self.copy_array(to, from)?,
            Service::Reshape { array, ref bounds } => self.reshape(array, bounds)?,
            Service::Mat { target, ref value } => self.mat_assign(target, value)?,
            Service::MatAlong {
                target,
                axis,
                index,
                ref value,
            } => self.assign_along(target, axis, index, value)?,
            Service::Spread {
                ref into,
                ref value,
            } => self.spread(into, value)?,
            Service::Determinant { to, ref of } => self.vm[to] = self.determinant(of)?,
            Service::Dot { to, ref of } => self.vm[to] = self.dot(of)?,

            Service::Read {
                unit,
                pointer,
                into,
                if_missing,
            } => return self.read(unit, pointer, into, if_missing),
            Service::Input(ref input) => return self.input(input),
            Service::Print { channel, ref item } => self.print(self.integer(channel)?, item)?,
            Service::Write { channel, ref items } => self.write(self.integer(channel)?, items)?,
            Service::Using {
                format,
                ref items,
                result,
            } => {
                let text = self.using(format, items)?;
                self.set_string(result, &text)?;
            }
            Service::Channel { key, owner, number } => {
                self.vm[key] =
                    N::from_int(channel_key(self.integer(owner)?, self.integer(number)?)?)
            }
            Service::NewOwner(owner) => {
                self.state.channel_owners += 1;
                self.vm[owner] = N::from_int(self.state.channel_owners);
            }
            Service::CloseOwned(owner) => self.devices.close_owned(self.integer(owner)?)?,
            Service::Open(ref open) => self.open(open)?,
            Service::Close(channel) => self.devices.close(self.integer(channel)?)?,
            Service::Erase { channel, .. } if self.integer(channel)? == CONSOLE => {
                return Err(Extype::EraseConsole.into());
            }
            Service::Erase { channel, rest } => self.file(channel)?.erase(rest)?,
            Service::Position {
                channel,
                pointer,
                if_missing,
                if_there,
            } => {
                let file = self.file(channel)?;
                pointer.into_iter().for_each(|pointer| file.point(pointer));
                let recovery = if file.is_at_end() {
                    if_missing
                } else {
                    if_there
                };
                return Ok(recovery.map_or(Continuation::Next, |label| self.jump(label)));
            }
            Service::Set {
                channel,
                setting,
                value,
            } => self.set(self.integer(channel)?, setting, value)?,
            Service::Ask {
                channel,
                topic,
                ref answers,
            } => self.ask(self.integer(channel)?, topic, answers)?,
            Service::File {
                command,
                ref operands,
            } => self.file_command(command, operands)?,

            Service::Graphics(ref drawing) => self.draw(drawing)?,
            Service::EnterPicture(ref transform, beam) => {
                self.enter_picture(transform.as_ref(), beam)?
            }
            Service::LeavePicture(beam) => self.leave_picture(beam),
            Service::MousePoll(targets) => self.poll_mouse(targets)?,
            Service::GetPoint(request) => return self.get_point(request),
            Service::Slider(slider) => self.poll_slider(slider)?,
            Service::OpenScreen { channel, edges } => {
                let [left, right, bottom, top] = edges.map(|edge| self.vm[edge].to_f64());
                (self.devices)
                    .open_window(self.integer(channel)?, [left?, right?, bottom?, top?])?
            }
            Service::Window(channel) => self.devices.select_window(self.integer(channel)?)?,
            Service::GetMouse(targets) => self.get_mouse(targets)?,
        }
        Ok(Continuation::Next)
    }

    fn randomize(&mut self, given: Option<Num>) -> Served {
        let seed = match given {
            Some(seed) => self.integer(seed)? as u32,
            None => {
                let seed = self.devices.seed;
                self.devices.seed = seed.wrapping_add(1);
                (seed ^ (seed >> 32)) as u32
            }
        };
        self.dialect.random = Twister::seeded(seed);
        Ok(())
    }

    fn chain(&mut self, file: Str, arguments: &[Operand]) -> Served<Continuation> {
        let name = self.string(file);
        let with = |extension| self.devices.saved_file(&format!("{name}{extension}"));
        let found = with("").or_else(|why| with(".bas").or_else(|_| with(".tru")).or(Err(why)));
        let file = found.map_err(|why| Extype::Chain.with(format!("\"{name}\": {why}")))?;
        // Compiling takes time too, so that a program which chains to itself reaches its deadline.
        self.devices
            .canvas
            .time
            .work(Duration::from_micros(100 + file.bytes.len() as u64));
        self.devices.next_program = Some(NextProgram {
            file,
            arguments: arguments
                .iter()
                .map(|&it| self.chain_argument(it))
                .collect(),
            place: self.image.place(self.vm.pc()),
        });
        Ok(Continuation::Pause(Pause::Ended))
    }

    fn chain_argument(&self, argument: Operand) -> ChainArgument {
        let Operand::Array(array) = argument else {
            return ChainArgument {
                dimensions: Vec::new(),
                items: vec![self.shown(argument)],
            };
        };
        let array = self.vm.heap.array(array);
        let items =
            (array.numbers.iter().map(N::text)).chain(array.texts.iter().map(String::from_iter));
        ChainArgument {
            dimensions: array.dimensions.clone(),
            items: items.take(array.size()).collect(),
        }
    }

    fn debug(&mut self, debugging: Debugging) -> Served {
        match debugging {
            Debugging::Enable(on) => self.state.debugging = on,
            _ if !self.state.debugging => {}
            Debugging::Break => self.tolerate(Extype::Break.into())?,
            Debugging::Trace(channel) => {
                let key = self.optional_integer(channel)?;
                if key.is_some_and(|key| self.devices.layout(key).is_err()) {
                    return Err(Extype::TraceChannel.into());
                }
                self.state.trace_channel = key;
            }
            Debugging::Report(name, value) => {
                let line = self
                    .image
                    .statement(self.vm.pc())
                    .and_then(|statement| statement.line);
                let report = format!(
                    "{}{} = {}\n",
                    line.map(|line| format!("{line} ")).unwrap_or_default(),
                    self.string(name),
                    self.shown(value)
                );
                if let Some(channel) = self.state.trace_channel {
                    self.devices
                        .print(channel, |layout, out| layout.verbatim(&report, out))?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn fail(&self, message: &str, hint: &str) -> Continuation {
        Continuation::Pause(Pause::Failed(
            self.located(Diagnostic::error(message))
                .hint(hint.to_owned()),
        ))
    }

    pub(super) fn jump(&self, label: Label) -> Continuation {
        Continuation::Jump(self.image.program().address(label))
    }

    pub(super) fn integer(&self, register: Num) -> Served<i64> {
        Ok(self.vm[register].to_int()?)
    }

    pub(super) fn optional_integer(&self, register: Option<Num>) -> Served<Option<i64>> {
        register.map(|register| self.integer(register)).transpose()
    }

    /// `None` unless there is an operand, and it is a number.
    pub(super) fn whole(&self, operand: Option<&Operand>) -> Served<Option<i64>> {
        match operand {
            Some(&Operand::Number(number)) => self.integer(number).map(Some),
            _ => Ok(None),
        }
    }

    pub(super) fn give(&mut self, target: Operand, answer: Answer) -> Served {
        match (target, answer) {
            (Operand::Number(to), Answer::Whole(number)) => self.vm[to] = N::from_int(number),
            (Operand::Text(to), Answer::Text(text)) => self.vm.heap.set_text(to, text)?,
            _ => {}
        }
        Ok(())
    }

    pub(super) fn duration(&self, seconds: Num, if_negative: Extype) -> Served<Duration> {
        let value = self.vm[seconds].to_f64()?;
        if value < 0.0 {
            return Err(if_negative.with(self.vm[seconds].text()));
        }
        Ok(Duration::try_from_secs_f64(value)
            .unwrap_or(LONGEST_WAIT)
            .min(LONGEST_WAIT))
    }

    pub(super) fn string(&self, text: Str) -> String {
        self.vm.heap.text(text).iter().collect()
    }

    pub(super) fn set_string(&mut self, to: Str, text: &str) -> Served {
        Ok(self.vm.heap.set_text(to, text.chars().collect())?)
    }

    /// A number as STR$ gives it, or a string as it is.
    pub(super) fn shown(&self, value: Operand) -> String {
        match value {
            Operand::Number(number) => self.vm[number].text(),
            Operand::Text(text) => self.string(text),
            Operand::Array(_) => String::new(),
        }
    }
}

fn check_length(text: &[char], longest: i64) -> Served {
    if text.len() as i64 <= longest {
        return Ok(());
    }
    let text = String::from_iter(text);
    Err(Extype::DeclaredLength.with(format!("\"{text}\" has more than {longest} characters")))
}
