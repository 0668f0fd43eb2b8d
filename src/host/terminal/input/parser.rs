//! Cuts the terminal's bytes into reports.
//!
//! crossterm's reader will not do: it hides some answers, takes others for keys, and drops a
//! key's place on the US layout.

use std::time::Duration;

use crossterm::event::{KeyCode, KeyModifiers};

use super::{Answer, KeyReport, Report, csi};

const ESCAPE: u8 = 0x1b;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
/// More than a display accepts, so a text that is cut here is refused whole.
const MAX_PASTE_BYTES: usize = 1 << 20;
const MAX_SEQUENCE_BYTES: usize = 1024;
/// After so long, an Escape with no sequence after it was a key.
const KEY_PATIENCE: Duration = Duration::from_millis(25);
/// After so long, the rest of a sequence or a paste will not come.
const SEQUENCE_PATIENCE: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Parser {
    unfinished: Vec<u8>,
    paste: Option<Vec<u8>>,
}

/// How many bytes something took, and what it means.
type Parsed = (usize, Option<Report>);

impl Parser {
    pub fn take(&mut self, bytes: &[u8]) -> Vec<Report> {
        let bytes = [&self.unfinished, bytes].concat();
        let (mut rest, mut reports) = (&bytes[..], Vec::new());
        while let Some((length, report)) = self.next(rest) {
            rest = &rest[length..];
            reports.extend(report);
        }
        self.unfinished = match rest.len() {
            ..=MAX_SEQUENCE_BYTES => rest.to_vec(),
            _ => Vec::new(),
        };
        reports
    }

    pub fn after_silence(&mut self, silence: Duration) -> Option<Report> {
        let key = match self.unfinished[..] {
            _ if self.paste.is_some() => None,
            [ESCAPE] => Some(KeyReport::plain(KeyCode::Esc, KeyModifiers::NONE)),
            [ESCAPE, byte @ ..0x80] => Some(with_alt(key_of(byte.into()))),
            _ => None,
        };
        let patience = key.map_or(SEQUENCE_PATIENCE, |_| KEY_PATIENCE);
        if silence < patience {
            return None;
        }
        self.unfinished.clear();
        key.map(Report::Key).or_else(|| self.end_paste())
    }

    /// None until more has come.
    fn next(&mut self, bytes: &[u8]) -> Option<Parsed> {
        match &mut self.paste {
            Some(_) if bytes.starts_with(PASTE_END) => Some((PASTE_END.len(), self.end_paste())),
            Some(_) if PASTE_END.starts_with(bytes) => None,
            Some(text) => {
                if text.len() < MAX_PASTE_BYTES {
                    text.push(bytes[0]);
                }
                Some((1, None))
            }
            None if bytes.starts_with(PASTE_START) => {
                self.paste = Some(Vec::new());
                Some((PASTE_START.len(), None))
            }
            None => parse(bytes),
        }
    }

    fn end_paste(&mut self) -> Option<Report> {
        let text = self.paste.take()?;
        Some(Report::Text(String::from_utf8_lossy(&text).into_owned()))
    }
}

fn parse(bytes: &[u8]) -> Option<Parsed> {
    Some(match *bytes {
        [] | [ESCAPE] | [ESCAPE, b'[' | b'O' | b'_'] | [ESCAPE, b'[', b'['] => return None,
        [ESCAPE, ESCAPE, ..] => {
            let key = KeyReport::plain(KeyCode::Esc, KeyModifiers::NONE);
            (1, Some(Report::Key(key)))
        }
        // The oldest form of a mouse report: three bytes, each 32 too high.
        [ESCAPE, b'[', b'M', ..] => {
            let [button, x, y] = bytes[3..].first_chunk()?.map(|byte| i32::from(byte) - 32);
            (6, Some(csi::mouse(button, x, y, false)))
        }
        // The Linux console's function keys.
        [ESCAPE, b'[', b'[', letter @ b'A'..=b'E', ..] => {
            let key = KeyReport::plain(KeyCode::F(letter - b'A' + 1), KeyModifiers::NONE);
            (4, Some(Report::Key(key)))
        }
        [ESCAPE, b'[' | b'O', ref rest @ ..] => {
            let end = rest.iter().position(|byte| !(b' '..=b'?').contains(byte))?;
            match (str::from_utf8(&rest[..end]), rest[end]) {
                (Ok(parameters), last @ b'@'..=b'~') => (end + 3, csi::meaning(parameters, last)),
                _ => (end + 2, None),
            }
        }
        [ESCAPE, b'_', b'G', ref rest @ ..] => {
            let end = rest.windows(2).position(|pair| pair == b"\x1b\\")?;
            let is_able = rest[..end].ends_with(b";OK");
            let answer = is_able.then_some(Report::Answer(Answer::KittyGraphics));
            (end + 5, answer)
        }
        [ESCAPE, ref rest @ ..] => match valid_start(rest)?.chars().next() {
            Some(first) => {
                let key = with_alt(key_of(first));
                (1 + first.len_utf8(), Some(Report::Key(key)))
            }
            None => (1, None),
        },
        _ => characters(valid_start(bytes)?),
    })
}

/// None if the bytes are only the beginning of a character.
fn valid_start(bytes: &[u8]) -> Option<&str> {
    match str::from_utf8(bytes) {
        Ok(text) => Some(text),
        Err(error) if error.valid_up_to() == 0 && error.error_len().is_none() => None,
        Err(error) => str::from_utf8(&bytes[..error.valid_up_to()]).ok(),
    }
}

fn characters(text: &str) -> Parsed {
    let is_command = |c: char| c.is_control() && !matches!(c, '\r' | '\n' | '\t');
    let run = text.split(is_command).next().unwrap_or_default();
    match text.chars().next() {
        None => (1, None),
        Some(first) if run.is_empty() || run == "\n" => {
            (first.len_utf8(), Some(Report::Key(key_of(first))))
        }
        Some(_) => (run.len(), Some(Report::Characters(run.to_owned()))),
    }
}

fn key_of(character: char) -> KeyReport {
    let with_control = |sign: u8| {
        let sign = char::from(sign.to_ascii_lowercase());
        KeyReport::plain(KeyCode::Char(sign), KeyModifiers::CONTROL)
    };
    match character {
        '\r' | '\t' => KeyReport::of_character(character),
        '\x7f' => KeyReport::plain(KeyCode::Backspace, KeyModifiers::NONE),
        '\0' => with_control(b' '),
        '\x01'..' ' => with_control(character as u8 + b'@'),
        _ => KeyReport::of_character(character),
    }
}

fn with_alt(key: KeyReport) -> KeyReport {
    KeyReport {
        modifiers: key.modifiers | KeyModifiers::ALT,
        ..key
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::shim::{Button, Event, MouseButton};

    fn key(code: KeyCode, modifiers: KeyModifiers, physical: Option<KeyCode>) -> Report {
        Report::Key(KeyReport {
            physical,
            ..KeyReport::plain(code, modifiers)
        })
    }

    /// The forms are those of xterm's "Control Sequences" and kitty's two protocols.
    #[test]
    fn a_sequence_means_the_same_wherever_it_is_cut() {
        use KeyCode::{Char, F, Up};
        let (none, control) = (KeyModifiers::NONE, KeyModifiers::CONTROL);
        let left = Button::Mouse(MouseButton::Left);
        let mouse = |at, change| Report::Mouse { at, change };
        for (text, meant) in [
            ("ц", Report::Characters("ц".into())),
            ("\x1d", key(Char(']'), control, None)),
            ("\x1bц", key(Char('ц'), KeyModifiers::ALT, None)),
            ("\x1bOA", key(Up, none, Some(Up))),
            ("\x1b[1;5A", key(Up, control, Some(Up))),
            ("\x1b[[B", key(F(2), none, None)),
            ("\x1b[13~", key(F(3), none, Some(F(3)))),
            ("\x1b[24~", key(F(12), none, Some(F(12)))),
            (
                "\x1b[1089::99;133u",
                key(Char('с'), control, Some(Char('c'))),
            ),
            ("\x1b[101;;233u", key(Char('é'), none, Some(Char('e')))),
            ("\x1b[0;;26085:26412u", Report::Text("日本".into())),
            (
                "\x1b[200~a\x1b[A\x03\x1b[201~",
                Report::Text("a\x1b[A\x03".into()),
            ),
            ("\x1b[M !#", mouse((0, 2), Some(Event::Press(left)))),
            ("\x1b[32;1;3M", mouse((0, 2), Some(Event::Press(left)))),
            ("\x1b[<0;0;-4m", mouse((-1, -5), Some(Event::Release(left)))),
            ("\x1b[<64;1;1M", mouse((0, 0), None)),
            ("\x1b_Gi=1;OK\x1b\\", Report::Answer(Answer::KittyGraphics)),
            ("\x1b[6;20;10t", Report::Answer(Answer::CellSize(10, 20))),
        ] {
            for cut in 0..text.len() {
                let (mut parser, (head, tail)) = (Parser::default(), text.as_bytes().split_at(cut));
                let reports = [parser.take(head), parser.take(tail)].concat();
                assert_eq!(reports, std::slice::from_ref(&meant), "{text:?}");
            }
        }
    }

    proptest! {
        #[test]
        fn ctrl_c_is_heard_after_any_bytes_and_a_silence(
            bytes in "(\x1b|\\[|O|_G|M|\\[200~|[0-9]{1,12}|[-;:<?$]|[u~tScymA]|ц|\x07){0,30}",
            cut in 0..3usize,
        ) {
            let mut parser = Parser::default();
            parser.take(&bytes.as_bytes()[..bytes.len().saturating_sub(cut)]);
            parser.after_silence(SEQUENCE_PATIENCE);
            let heard = key(KeyCode::Char('c'), KeyModifiers::CONTROL, None);
            prop_assert_eq!(parser.take(b"\x03"), [heard]);
        }
    }
}
