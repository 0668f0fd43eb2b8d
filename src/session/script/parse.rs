//! From the text of a script to its steps.

use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use pest::Parser;
use strum::VariantNames;

use super::buttons;
use super::{Condition, Period, Script, ScriptStep};
use crate::listing::{Diagnostic, Notation, SavedFile, Span, did_you_mean};
use crate::machine::StartAddress;
use crate::shim::{Button, DiskPath, Event, MouseButton, Rgb};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/play.pest"]
struct Grammar;

type Pair<'a> = pest::iterators::Pair<'a, Rule>;

const DEFAULT_TIMEOUT: Period = Period::Time(Duration::from_secs(10));
const MAX_LINE_BYTES: usize = 10_000;
const MAX_ERRORS: usize = 20;

const FORMS: [&str; 23] = [
    "program FILE...",
    "listing 1-3,5",
    "lang LANGUAGE",
    "encoding ENCODING",
    "arithmetic MODE",
    "machine c64 | bare",
    "load ADDRESS",
    "start ADDRESS",
    "seed NUMBER",
    "wait 250ms | 2s | 3 frames",
    "wait until CONDITION [within 10s]",
    "key NAME",
    "hold NAME... [for 3 frames]",
    "release NAME...",
    r#"type "text\n""#,
    r#"reply "text" | eof"#,
    "move X Y",
    "click X Y [right]",
    r#"expect [not] text "..." | line "..." | pixel X Y #rrggbb | tone HERTZ | tone none | ended | EXPRESSION"#,
    "print EXPRESSION",
    "do STATEMENT",
    "screen",
    "screenshot FILE.png",
];

pub fn parse(file: &SavedFile) -> Result<Script, Vec<Diagnostic>> {
    let mut script = Script {
        path: file.path.clone(),
        ..Script::default()
    };
    let source = script.sources.add(file, None, Notation::Script);
    let errors: Vec<_> = source
        .lines()
        .filter_map(|(span, text)| {
            let script = &mut script;
            LineReader { script, span }.read(text).err()
        })
        .take(MAX_ERRORS)
        .collect();
    if errors.is_empty() {
        Ok(script)
    } else {
        Err(errors)
    }
}

/// A length of time, written as in scripts.
pub fn parse_duration(text: &str) -> Result<Duration, &'static str> {
    let mut pairs = Grammar::parse(Rule::lone_duration, text).ok();
    let pair = pairs.as_mut().and_then(Iterator::next);
    pair.and_then(duration)
        .ok_or("write a time such as 250ms, 5s or 2min")
}

pub fn parse_address(text: &str) -> Result<u16, &'static str> {
    let hexadecimal = ["$", "0x", "0X"].iter().find_map(|p| text.strip_prefix(p));
    hexadecimal
        .map_or_else(|| text.parse(), |digits| u16::from_str_radix(digits, 16))
        .map_err(|_| "write an address up to $ffff, such as $0400, 0x400 or 1024")
}

pub fn parse_start(text: &str) -> Result<StartAddress, &'static str> {
    let is_label = text.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && text
            .chars()
            .all(|c| c.is_alphanumeric() || "_.".contains(c));
    match is_label {
        true => Ok(StartAddress::Label(text.to_owned())),
        false => parse_address(text).map(StartAddress::Number),
    }
}

/// Adds one line to a script.
struct LineReader<'a> {
    script: &'a mut Script,
    span: Span,
}

impl LineReader<'_> {
    fn read(&mut self, text: &str) -> Result<(), Diagnostic> {
        if text.len() > MAX_LINE_BYTES {
            let message = format!("a script's line may hold {MAX_LINE_BYTES} bytes");
            return Err(self.error(self.span, message));
        }
        let mut commands = Grammar::parse(Rule::line, text).map_err(|_| self.malformed(text))?;
        commands.try_for_each(|command| self.command(command))
    }

    fn command(&mut self, command: Pair) -> Result<(), Diagnostic> {
        let span = self.span_of(&command);
        let rule = command.as_rule();
        let parts: Vec<_> = command.into_inner().collect();
        if let (Rule::setting, [setting]) = (rule, &parts[..]) {
            return self.setting(setting);
        }
        let steps = self.steps(rule, &parts)?;
        let steps = steps.into_iter().map(|step| (span, step));
        self.script.steps.extend(steps);
        Ok(())
    }

    fn setting(&mut self, setting: &Pair) -> Result<(), Diagnostic> {
        if !self.script.steps.is_empty() {
            let message = "a setting must come before the run begins";
            return Err(self.error(self.span_of(setting), message));
        }
        let parts: Vec<_> = setting.clone().into_inner().collect();
        let value = &parts[0];
        match setting.as_rule() {
            Rule::listing => {
                let selection = value.as_str().parse();
                let selection = selection.map_err(|why| self.error(self.span_of(value), why))?;
                self.script.choices.selection = Some(selection);
            }
            Rule::lang => self.script.choices.language = Some(self.named("language", value)?),
            Rule::encoding => self.script.choices.encoding = Some(self.named("encoding", value)?),
            Rule::arithmetic => {
                self.script.choices.arithmetic = Some(self.named("arithmetic", value)?)
            }
            Rule::machine => self.script.choices.board = Some(self.named("machine", value)?),
            Rule::load => self.script.choices.load_address = Some(self.address(value)?),
            Rule::start => {
                let start = parse_start(value.as_str());
                let start = start.map_err(|why| self.error(self.span_of(value), why))?;
                self.script.choices.start_address = Some(start);
            }
            Rule::seed => self.script.choices.seed = Some(self.number(value)?),
            _ => {
                let folder = self.script.path.parent().unwrap_or(Path::new(""));
                let files = parts.iter().map(|name| folder.join(name.as_str()));
                self.script.files.extend(files);
            }
        }
        Ok(())
    }

    fn steps(&self, rule: Rule, parts: &[Pair]) -> Result<Vec<ScriptStep>, Diagnostic> {
        let step = match (rule, parts) {
            (Rule::wait, [period]) => ScriptStep::Wait(self.period(period)?),
            (Rule::wait_until, [condition, within @ ..]) => {
                let within = within.first().map(|period| self.period(period));
                let timeout = within.unwrap_or(Ok(DEFAULT_TIMEOUT))?;
                ScriptStep::WaitUntil(self.condition(condition)?, timeout)
            }
            (Rule::key, [name]) => ScriptStep::Tap(self.button(name)?),
            (Rule::hold, [names @ .., period]) if period.as_rule() != Rule::word => {
                let wait = vec![ScriptStep::Wait(self.period(period)?)];
                let (down, up) = (
                    self.each(names, Event::Press)?,
                    self.each(names, Event::Release)?,
                );
                return Ok([down, wait, up].concat());
            }
            (Rule::hold, names) => return self.each(names, Event::Press),
            (Rule::release, names) => return self.each(names, Event::Release),
            (Rule::reply, []) => ScriptStep::Reply(Event::EndOfInput),
            (Rule::reply, [text]) => ScriptStep::Reply(Event::Line {
                text: string(text),
                echo: true,
            }),
            (Rule::type_text, [text]) => {
                let text = string(text);
                return Ok(text
                    .chars()
                    .map(buttons::typing)
                    .map(ScriptStep::Tap)
                    .collect());
            }
            (Rule::move_to, [x, y]) => self.pointer(x, y)?,
            (Rule::click, [x, y, right @ ..]) => {
                let button = right
                    .first()
                    .map_or(MouseButton::Left, |_| MouseButton::Right);
                return Ok(vec![
                    self.pointer(x, y)?,
                    ScriptStep::Tap(Button::Mouse(button)),
                ]);
            }
            (Rule::expect, [condition]) => ScriptStep::Expect(self.condition(condition)?),
            (Rule::print, [code]) => ScriptStep::Print(code.as_str().to_owned()),
            (Rule::execute, [code]) => ScriptStep::Execute(code.as_str().to_owned()),
            (Rule::screen, []) => ScriptStep::Screen,
            (Rule::screenshot, [name]) => ScriptStep::Screenshot(self.picture_file(name)?),
            _ => unreachable!("the grammar has no command {rule:?} of this shape"),
        };
        Ok(vec![step])
    }

    fn each(
        &self,
        names: &[Pair],
        event: fn(Button) -> Event,
    ) -> Result<Vec<ScriptStep>, Diagnostic> {
        let step = |name| self.button(name).map(event).map(ScriptStep::Input);
        names.iter().map(step).collect()
    }

    fn address(&self, word: &Pair) -> Result<u16, Diagnostic> {
        parse_address(word.as_str()).map_err(|why| self.error(self.span_of(word), why))
    }

    fn condition(&self, condition: &Pair) -> Result<Condition, Diagnostic> {
        let parts: Vec<_> = condition.clone().into_inner().collect();
        Ok(match (condition.as_rule(), &parts[..]) {
            (Rule::text, [text]) => Condition::Text(string(text)),
            (Rule::whole_line, [text]) => Condition::Line(string(text).trim().to_owned()),
            (Rule::negation, [inner]) => Condition::Not(self.condition(inner)?.into()),
            (Rule::pixel, [x, y, colour]) => Condition::Pixel {
                x: self.number(x)?,
                y: self.number(y)?,
                colour: Rgb(u32::from_str_radix(colour.as_str(), 16).unwrap_or_default()),
            },
            (Rule::tone, [hertz]) => {
                Condition::Tone(hertz.as_str().parse().unwrap_or(f64::INFINITY))
            }
            (Rule::tone, _) => Condition::NoTone,
            (Rule::ended, _) => Condition::Ended,
            _ => Condition::Expression(condition.as_str().to_owned()),
        })
    }

    fn period(&self, period: &Pair) -> Result<Period, Diagnostic> {
        match period.clone().into_inner().next() {
            Some(count) if period.as_rule() == Rule::frames => {
                self.number(&count).map(Period::Frames)
            }
            _ => duration(period.clone())
                .map(Period::Time)
                .ok_or_else(|| self.error(self.span_of(period), "this time is too long")),
        }
    }

    fn pointer(&self, x: &Pair, y: &Pair) -> Result<ScriptStep, Diagnostic> {
        let (x, y) = (self.number(x)?, self.number(y)?);
        Ok(ScriptStep::Input(Event::Pointer { x, y }))
    }

    fn button(&self, name: &Pair) -> Result<Button, Diagnostic> {
        buttons::named(name.as_str()).ok_or_else(|| {
            let message = format!("no key is called `{}`", name.as_str());
            self.error(self.span_of(name), message)
                .hint(buttons::hint(name.as_str()))
        })
    }

    fn named<T: FromStr + VariantNames>(&self, kind: &str, name: &Pair) -> Result<T, Diagnostic> {
        name.as_str().parse().map_err(|_| {
            let message = format!("no {kind} is called `{}`", name.as_str());
            self.error(self.span_of(name), message)
                .hint(format!("use one of: {}", T::VARIANTS.join(", ")))
        })
    }

    fn picture_file(&self, name: &Pair) -> Result<DiskPath, Diagnostic> {
        let refuse = |message| self.error(self.span_of(name), message);
        if !name.as_str().to_ascii_lowercase().ends_with(".png") {
            return Err(refuse("a screenshot's name must end in `.png`"));
        }
        let path = DiskPath::default().join(name.as_str());
        path.map_err(|_| refuse("a screenshot must be inside the script's folder"))
    }

    fn number<T: FromStr>(&self, digits: &Pair) -> Result<T, Diagnostic> {
        let too_large = |_| self.error(self.span_of(digits), "this number is too large");
        digits.as_str().parse().map_err(too_large)
    }

    /// Says how the line's command is written, which helps more than the rule that failed.
    fn malformed(&self, text: &str) -> Diagnostic {
        fn first_word(text: &str) -> &str {
            text.split_whitespace().next().unwrap_or_default()
        }
        let word = first_word(text);
        let indent = text.len() - text.trim_start().len();
        let span = self.span.part(indent..indent + text.trim().len());
        let forms: Vec<_> = FORMS
            .into_iter()
            .filter(|form| first_word(form).eq_ignore_ascii_case(word))
            .collect();
        if forms.is_empty() {
            let message = format!("no script command is called `{word}`");
            return self
                .error(span.part(0..word.len()), message)
                .hint(did_you_mean(word, FORMS.map(first_word)));
        }
        self.error(span, format!("cannot make sense of this `{word}`"))
            .hint(format!("write `{}`", forms.join("` or `")))
    }

    fn span_of(&self, pair: &Pair) -> Span {
        self.span.part(pair.as_span().start()..pair.as_span().end())
    }

    fn error(&self, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self.script.sources.place(span))
    }
}

fn duration(duration: Pair) -> Option<Duration> {
    let mut parts = duration.into_inner();
    let amount: f64 = parts.next()?.as_str().parse().ok()?;
    let seconds = match parts.next()?.as_rule() {
        Rule::milliseconds => amount / 1000.0,
        Rule::minutes => amount * 60.0,
        _ => amount,
    };
    Duration::try_from_secs_f64(seconds).ok()
}

fn string(string: &Pair) -> String {
    let pieces = string.clone().into_inner();
    pieces
        .map(|piece| match (piece.as_rule(), piece.as_str()) {
            (Rule::escape, r"\n") => "\n".to_owned(),
            (Rule::escape, r"\t") => "\t".to_owned(),
            (Rule::escape, escape) if let Some(digits) = escape.strip_prefix(r"\u{") => {
                let character = buttons::numbered(digits.trim_end_matches('}'));
                character.unwrap_or(char::REPLACEMENT_CHARACTER).to_string()
            }
            (Rule::escape, escape) => escape[1..].to_owned(),
            (_, plain) => plain.to_owned(),
        })
        .collect()
}
