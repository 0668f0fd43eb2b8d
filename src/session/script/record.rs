//! From a run's journal to a script that replays it.

use std::collections::HashSet;
use std::time::Duration;

use super::buttons;
use crate::session::Session;
use crate::shim::{Button, Event};

/// The commands that replay a session's journal.
pub fn replay_commands(session: &mut Session) -> Vec<String> {
    let frame = session.machine().frame_length();
    let mut commands = commands(&moments(session.journal(), session.time()), frame);
    commands.extend(session.has_ended().then(|| "expect ended".to_owned()));
    commands
}

/// The setting that names these files, if there are any.
pub fn program_line(names: &[String]) -> Option<String> {
    let written = |name: &String| match name.contains([' ', '\t']) {
        true => format!("\"{name}\""),
        false => name.clone(),
    };
    let names: Vec<_> = names.iter().map(written).collect();
    (!names.is_empty()).then(|| format!("program {}", names.join(" ")))
}

pub fn script_text(settings: &[String], commands: &[String]) -> String {
    format!("{}\n\n{}\n", settings.join("\n"), commands.join("\n"))
}

#[derive(Clone, Copy, PartialEq)]
enum Moment<'a> {
    Wait(Duration),
    Input(&'a Event),
}

/// Leaves out the moves of the pointer that the machine cannot have seen.
fn moments(journal: &[(Duration, Event)], end: Duration) -> Vec<Moment<'_>> {
    let mut moments = Vec::new();
    let (mut now, mut pointer) = (Duration::ZERO, None);
    for (index, (time, event)) in journal.iter().enumerate() {
        if matches!(event, Event::Pointer { .. }) {
            let next = journal.get(index + 1);
            let is_overtaken = matches!(next, Some((then, Event::Pointer { .. })) if then == time);
            if is_overtaken || pointer.replace(event) == Some(event) {
                continue;
            }
        }
        moments.extend((*time > now).then(|| Moment::Wait(*time - now)));
        moments.push(Moment::Input(event));
        now = *time;
    }
    moments.extend((end > now).then(|| Moment::Wait(end - now)));
    moments
}

fn commands(mut moments: &[Moment], frame: Duration) -> Vec<String> {
    let mut commands = Vec::new();
    while let Some(first) = moments.first() {
        let (command, used) = match first {
            Moment::Wait(time) => (Some(format!("wait {}", period(*time, frame))), 1),
            Moment::Input(Event::Press(_)) => hold(moments, frame),
            Moment::Input(Event::Release(_)) => {
                let buttons = released(moments);
                (Some(format!("release {}", names(&buttons))), buttons.len())
            }
            Moment::Input(Event::Pointer { x, y }) => (Some(format!("move {x} {y}")), 1),
            Moment::Input(Event::Line { text, .. }) => (Some(format!("reply {}", quoted(text))), 1),
            Moment::Input(Event::EndOfInput) => (Some("reply eof".to_owned()), 1),
            Moment::Input(Event::Clock(_)) => (None, 1),
        };
        commands.extend(command);
        moments = &moments[used..];
    }
    commands
}

/// The presses that come first, with their releases if nothing else comes in between.
fn hold(moments: &[Moment], frame: Duration) -> (Option<String>, usize) {
    let pressed = moments.iter().map_while(|moment| match moment {
        Moment::Input(Event::Press(button)) => Some(*button),
        _ => None,
    });
    let pressed = until_repeated(pressed);
    let hold = format!("hold {}", names(&pressed));
    match &moments[pressed.len()..] {
        [Moment::Wait(time), later @ ..] if released(later).starts_with(&pressed) => (
            Some(format!("{hold} for {}", period(*time, frame))),
            2 * pressed.len() + 1,
        ),
        _ => (Some(hold), pressed.len()),
    }
}

fn released(moments: &[Moment]) -> Vec<Button> {
    let buttons = moments.iter().map_while(|moment| match moment {
        Moment::Input(Event::Release(button)) => Some(*button),
        _ => None,
    });
    until_repeated(buttons)
}

/// A command names a button once. Auto-repeat takes a line of its own.
fn until_repeated(buttons: impl Iterator<Item = Button>) -> Vec<Button> {
    let mut seen = HashSet::new();
    buttons.take_while(|&button| seen.insert(button)).collect()
}

fn names(buttons: &[Button]) -> String {
    let names: Vec<_> = buttons.iter().copied().map(buttons::name).collect();
    names.join(" ")
}

fn period(time: Duration, frame: Duration) -> String {
    let is_whole = time.as_nanos().is_multiple_of(frame.as_nanos());
    match u32::try_from(time.as_nanos() / frame.as_nanos()) {
        Ok(1) if is_whole => "1 frame".to_owned(),
        Ok(frames) if is_whole => format!("{frames} frames"),
        _ => format!("{}s", time.as_secs_f64()),
    }
}

fn quoted(text: &str) -> String {
    let escaped = text.chars().map(|character| match character {
        '"' | '\\' => format!("\\{character}"),
        _ if character == ' ' || buttons::is_legible(character) => character.to_string(),
        _ => character.escape_unicode().to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shim::{Key, MouseButton, Port, Stick};

    #[test]
    fn unseen_moves_are_dropped_and_the_waits_around_them_merged() {
        let frame = Duration::from_millis(20);
        let (at, click) = (
            |x, y| Event::Pointer { x, y },
            Button::Mouse(MouseButton::Left),
        );
        let journal = [
            (2, at(1, 1)),
            (2, at(5, 6)),
            (4, at(5, 6)),
            (9, at(5, 6)),
            (9, Event::Press(click)),
            (12, at(5, 6)),
            (12, Event::Release(click)),
        ];
        let journal = journal.map(|(frames, event)| (frame * frames, event));
        assert_eq!(
            commands(&moments(&journal, Duration::from_millis(250)), frame).join("; "),
            "wait 2 frames; move 5 6; wait 7 frames; hold mouse-left for 3 frames; wait 0.01s"
        );
    }

    #[test]
    fn a_repeat_within_one_frame_takes_a_line_of_its_own() {
        let (frame, right) = (Duration::from_millis(20), Button::Key(Key::Right));
        let journal = [Event::Press(right), Event::Press(right)].map(|event| (frame, event));
        assert_eq!(
            commands(&moments(&journal, frame), frame),
            ["wait 1 frame", "hold right", "hold right"]
        );
    }

    #[test]
    fn every_kind_of_button_is_read_as_it_was_written() {
        let keys = " #\"Aé\t\u{a0}\u{3}".chars().map(Key::Char);
        let keys = keys
            .chain([Key::Function(10), Key::PageUp, Key::Keypad('-')])
            .map(Button::Key);
        let sticks = [Port::One, Port::Two].map(|port| Button::Joystick(port, Stick::Fire));
        for button in keys.chain(sticks) {
            assert_eq!(buttons::named(&buttons::name(button)), Some(button));
        }
    }
}
