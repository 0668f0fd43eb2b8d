//! The commands that start with a colon.

use self::Arguments::{Nothing, Optional, Required};
use super::breakpoints::Breakpoint;
use super::tracer::RunGoal;
use super::{Debugger, RunEnd, views};
use crate::language::Manual;
use crate::listing::{Diagnostic, did_you_mean};
use crate::machine::{Chip, Machine, ProcessorView};
use crate::session::Stop;
use crate::session::script::picture_of;

/// What each one means is in `docs/repl.md`, where `:help` reads it.
pub struct DebugCommand {
    /// With its colon.
    pub name: &'static str,
    arguments: Arguments,
    action: Handler,
}

/// With how they are written.
#[derive(Clone, Copy)]
enum Arguments {
    Nothing,
    Optional(&'static str),
    Required(&'static str),
}

type Function<T> = fn(&mut Debugger, &str) -> Result<T, Stop>;

enum Handler {
    AtOnce(Function<()>),
    /// Says how far the program is to run.
    Running(Function<RunGoal>),
}

const fn command(name: &'static str, arguments: Arguments, action: Function<()>) -> DebugCommand {
    DebugCommand {
        name,
        arguments,
        action: Handler::AtOnce(action),
    }
}

const fn running(
    name: &'static str,
    arguments: Arguments,
    goal: Function<RunGoal>,
) -> DebugCommand {
    DebugCommand {
        name,
        arguments,
        action: Handler::Running(goal),
    }
}

/// A name that is cut short means the first that starts so.
pub const COMMANDS: &[DebugCommand] = &[
    command(
        ":break",
        Optional("[LINE|LABEL [if CONDITION]]"),
        set_breakpoint,
    ),
    command(":watch", Required("EXPRESSION"), set_watch),
    command(":delete", Optional("[NUMBER]"), delete),
    running(":step", Optional("[COUNT]"), step),
    running(":next", Optional("[COUNT]"), next),
    running(":finish", Nothing, finish),
    running(":continue", Nothing, proceed),
    command(":back", Optional("[COUNT]"), back),
    command(":print", Required("EXPRESSION"), print),
    command(":where", Nothing, position),
    command(":list", Optional("[COUNT]"), list),
    command(":vars", Nothing, variables),
    command(":stack", Nothing, stack),
    command(":screen", Nothing, screen),
    command(":screenshot", Optional("[FILE.png]"), screenshot),
    command(":regs", Nothing, registers),
    command(":mem", Required("ADDRESS [COUNT]"), memory),
    command(":dis", Optional("[ADDRESS [COUNT]]"), disassemble),
    command(":vic", Nothing, |debugger, _| chip(debugger, Chip::Vic)),
    command(":sprites", Nothing, |debugger, _| {
        chip(debugger, Chip::Sprites)
    }),
    command(":cia", Nothing, |debugger, _| chip(debugger, Chip::Cias)),
    command(":sid", Nothing, |debugger, _| chip(debugger, Chip::Sid)),
    command(":help", Nothing, help),
];

fn find(name: &str) -> Option<&'static DebugCommand> {
    let name = name.to_lowercase();
    (COMMANDS.iter()).find(|command| name.len() > 1 && command.name.starts_with(&name))
}

/// Whether a line is about the program as it is now, rather than about its last run.
pub fn needs_program(line: &str) -> bool {
    let name = find(first_word(line).0).map(|command| command.name);
    matches!(name, Some(":break" | ":step" | ":next" | ":continue"))
}

impl Debugger<'_> {
    /// Carries out a line that starts with a colon.
    pub fn command(&mut self, line: &str) -> Result<(), Stop> {
        if let Some(goal) = self.interpret(line)?
            && self.proceed_to(goal)? == RunEnd::Ended
        {
            self.console().say("the program has ended");
        }
        Ok(())
    }

    /// Does all that a command asks for but run the program.
    pub(super) fn interpret(&mut self, line: &str) -> Result<Option<RunGoal>, Stop> {
        let (name, rest) = first_word(line);
        let Some(command) = find(name) else {
            let hint = did_you_mean(name, COMMANDS.iter().map(|command| command.name));
            let error = Diagnostic::error(format!("there is no command {name}"));
            let error = error.hint(":help lists the commands".to_owned()).hint(hint);
            return Err(Stop::failed(error));
        };
        let (fits, written) = match command.arguments {
            Nothing => (rest.is_empty(), ""),
            Optional(written) => (true, written),
            Required(written) => (!rest.is_empty(), written),
        };
        if !fits {
            let usage = format!("write it as {} {written}", command.name);
            return Err(refusal(usage.trim_end()));
        }
        match command.action {
            Handler::AtOnce(action) => action(self, rest).map(|()| None),
            Handler::Running(goal) => goal(self, rest).map(Some),
        }
    }

    fn print(&mut self, text: &str) -> Result<(), Stop> {
        if !text.is_empty() {
            self.console().print_lines(text)?;
        }
        self.console().flush()
    }

    fn show(
        &mut self,
        look: impl FnOnce(&dyn Machine) -> Result<String, Diagnostic>,
    ) -> Result<(), Stop> {
        let text = look(self.parts()?.0.machine()).map_err(Stop::failed)?;
        self.print(&text)
    }

    /// One that cannot be found is kept, because the listing may have been edited since its run.
    pub(super) fn set(&mut self, mut breakpoint: Breakpoint) -> u64 {
        if let Some(Err(error)) = self.machine().map(|machine| breakpoint.locate(machine)) {
            let warning = Diagnostic::warning(error.message());
            self.report(&warning.note("it is set all the same, in case that changes"));
        }
        let text = breakpoint.to_string();
        let number = self.tracer.borrow_mut().breakpoints.add(breakpoint);
        self.console().say(&format!("{number}: {text}"));
        number
    }

    fn depth(&mut self) -> Result<usize, Stop> {
        Ok(self.parts()?.0.machine().position().depth)
    }
}

fn refusal(message: impl Into<String>) -> Stop {
    Stop::failed(Diagnostic::error(message))
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

fn given(text: &str) -> Option<&str> {
    Some(text).filter(|text| !text.is_empty())
}

fn number(text: &str) -> Result<u64, Stop> {
    let number = given(text).map_or(Some(1), |text| text.parse().ok());
    (number.filter(|&number| number > 0))
        .ok_or_else(|| refusal(format!("{text} is not a whole number from 1 up")))
}

fn set_breakpoint(debugger: &mut Debugger, text: &str) -> Result<(), Stop> {
    if text.is_empty() {
        let listing = debugger.tracer.borrow().breakpoints.listing();
        return debugger.print(&listing);
    }
    let (target, rest) = first_word(text);
    let condition = match first_word(rest) {
        ("", _) => None,
        (word, condition) if word.eq_ignore_ascii_case("if") && !condition.is_empty() => {
            Some(condition.to_owned())
        }
        _ => return Err(refusal(format!("only `if CONDITION` may follow {target}"))),
    };
    debugger.set(Breakpoint::Place {
        target: target.to_owned(),
        condition,
        points: Vec::new(),
    });
    Ok(())
}

fn set_watch(debugger: &mut Debugger, expression: &str) -> Result<(), Stop> {
    debugger.set(Breakpoint::Watch {
        expression: expression.to_owned(),
        value: None,
    });
    Ok(())
}

fn delete(debugger: &mut Debugger, text: &str) -> Result<(), Stop> {
    let breakpoints = &mut debugger.tracer.borrow_mut().breakpoints;
    if text.is_empty() {
        breakpoints.clear();
    } else if breakpoints.remove(number(text)?).is_none() {
        let error = Diagnostic::error(format!("no breakpoint or watch has the number {text}"));
        return Err(Stop::failed(error.hint(":break lists them".to_owned())));
    }
    Ok(())
}

fn step(_: &mut Debugger, count: &str) -> Result<RunGoal, Stop> {
    let (count, depth) = (number(count)?, usize::MAX);
    Ok(RunGoal::Steps { count, depth })
}

fn next(debugger: &mut Debugger, count: &str) -> Result<RunGoal, Stop> {
    let (count, depth) = (number(count)?, debugger.depth()?);
    Ok(RunGoal::Steps { count, depth })
}

fn finish(debugger: &mut Debugger, _: &str) -> Result<RunGoal, Stop> {
    let depth = debugger.depth()?.checked_sub(1);
    let depth = depth.ok_or_else(|| refusal("the program is not inside a call"))?;
    Ok(RunGoal::Steps { count: 1, depth })
}

fn proceed(_: &mut Debugger, _: &str) -> Result<RunGoal, Stop> {
    Ok(RunGoal::Run)
}

fn back(debugger: &mut Debugger, count: &str) -> Result<(), Stop> {
    let count = number(count)?;
    let (session, tracer) = debugger.parts()?;
    session.clock.clear_interrupt();
    let past = tracer.borrow_mut().history.back(count);
    let was_interrupted = session.clock.is_interrupted();
    session.clock.clear_interrupt();
    let why = match past {
        Some((machine, taken)) => {
            session.restore(machine);
            session.show_state()?;
            if taken < count {
                "as far back as is known,"
            } else {
                "back"
            }
        }
        None if was_interrupted => "interrupted; still",
        None => return Err(refusal("there is no earlier step")),
    };
    debugger.say_where(why);
    Ok(())
}

fn print(debugger: &mut Debugger, expression: &str) -> Result<(), Stop> {
    debugger.show(|machine| match machine.bounds(expression) {
        Some(bounds) => views::table(machine, expression.trim_end_matches("()"), &bounds),
        None => Ok(machine.evaluate(expression)?.text + "\n"),
    })
}

fn list(debugger: &mut Debugger, count: &str) -> Result<(), Stop> {
    const USUAL_DISTANCE: u64 = 5;
    let distance = given(count).map_or(Ok(USUAL_DISTANCE), number)?;
    debugger.show(|machine| match machine.nearest_place() {
        Some(place) => Ok(views::source_around(
            &place,
            distance.try_into().unwrap_or(usize::MAX),
        )),
        None => Err(Diagnostic::error(
            "the machine is at no line of the listing",
        )),
    })
}

fn screenshot(debugger: &mut Debugger, name: &str) -> Result<(), Stop> {
    let picture = picture_of(debugger.parts()?.0.machine())?;
    let name = (debugger.save_picture)(&picture, given(name.trim_matches('"')))?;
    debugger.console().say(&format!("saved {name}"));
    Ok(())
}

fn chip(debugger: &mut Debugger, chip: Chip) -> Result<(), Stop> {
    let absent = || Diagnostic::error("only a C64 has this chip");
    debugger.show(|machine| machine.describe_chip(chip).ok_or_else(absent))
}

fn position(debugger: &mut Debugger, _: &str) -> Result<(), Stop> {
    debugger.parts()?.0.show_state()?;
    debugger.say_where("stopped");
    Ok(())
}

fn variables(debugger: &mut Debugger, _: &str) -> Result<(), Stop> {
    let line = |(name, value)| format!("{name} = {value}\n");
    debugger.show(|machine| Ok(machine.variables().into_iter().map(line).collect()))
}

fn stack(debugger: &mut Debugger, _: &str) -> Result<(), Stop> {
    debugger.show(|machine| {
        let here = ("at".to_owned(), machine.place());
        let callers = machine.callers().into_iter();
        let callers = callers.map(|call| (format!("in {}, called at", call.callee), call.place));
        let lines = std::iter::once(here).chain(callers).map(|line| match line {
            (what, Some(place)) => format!("{what} {place}: {}\n", place.text.trim()),
            (what, None) => format!("{what} no line of the listing\n"),
        });
        Ok(lines.collect())
    })
}

fn screen(debugger: &mut Debugger, _: &str) -> Result<(), Stop> {
    debugger.show(|machine| Ok(machine.text()))
}

fn registers(debugger: &mut Debugger, _: &str) -> Result<(), Stop> {
    debugger.show(|machine| machine.list(ProcessorView::Registers))
}

fn memory(debugger: &mut Debugger, text: &str) -> Result<(), Stop> {
    let (from, count) = address_and_count(text);
    debugger.show(|machine| machine.list(ProcessorView::Memory { from, count }))
}

fn disassemble(debugger: &mut Debugger, text: &str) -> Result<(), Stop> {
    let (from, count) = address_and_count(text);
    let from = given(from);
    debugger.show(|machine| machine.list(ProcessorView::Disassembly { from, count }))
}

/// A comma parts them, or else a space that has no operator beside it.
fn address_and_count(text: &str) -> (&str, Option<&str>) {
    let is_operator = |c: char| "+-*/&|^<>=(".contains(c);
    let spaced = || {
        text.rsplit_once(' ').filter(|(from, count)| {
            (from.trim() == "*" || !from.trim_end().ends_with(is_operator))
                && !count.starts_with(is_operator)
        })
    };
    let (from, count) = text.rsplit_once(',').or_else(spaced).unwrap_or((text, ""));
    (from.trim(), given(count.trim()))
}

fn help(debugger: &mut Debugger, _: &str) -> Result<(), Stop> {
    debugger.print(&Manual::PROMPT.summary(COMMANDS.iter().map(|command| command.name)))
}
