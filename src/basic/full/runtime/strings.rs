//! The string functions that need no arithmetic.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::devices::Answer;
use super::exception::{Extype, Served};
use crate::basic::full::function::Function;
use crate::basic::full::service::Counting;
use crate::basic::limits;
use crate::basic::vm::{Text, VmError, clamped};
use crate::hardware::canvas::utf8;
use crate::listing::Encoding;

const CONTROL_NAMES: &str = "NUL SOH STX ETX EOT ENQ ACK BEL BS HT LF VT FF CR SO SI DLE DC1 DC2 DC3 DC4 NAK SYN ETB CAN EM SUB ESC FS GS RS US SP";

/// A function of one string and up to two whole numbers.
pub fn apply(
    function: Function,
    text: &[char],
    [first, second]: [i64; 2],
    counting: Counting,
) -> Served<Answer> {
    let own = units(text, counting);
    let part = |first, last| from_units(&own[clamped(own.len(), first, last)], counting);
    let is_ink = |&c: &char| c != ' ';
    let raw = || utf8::encode(text.iter().copied());
    Ok(Answer::Text(match function {
        Function::Ucase => text.iter().map(char::to_ascii_uppercase).collect(),
        Function::Lcase => text.iter().map(char::to_ascii_lowercase).collect(),
        Function::Ltrim => text[text.iter().position(is_ink).unwrap_or(text.len())..].to_vec(),
        Function::Rtrim => {
            text[..text.iter().rposition(is_ink).map_or(0, |last| last + 1)].to_vec()
        }
        Function::Trim => String::from_iter(text).trim_matches(' ').chars().collect(),
        Function::Repeat => repeated(text, first)?,
        Function::Substr => part(first, second),
        Function::Mid => part(first, first.saturating_add(second).saturating_sub(1)),
        Function::Left => part(1, first),
        Function::Right => part((own.len() as i64 + 1).saturating_sub(first), i64::MAX),
        Function::Ansi => match Encoding::ShiftJis.encode(&String::from_iter(text)) {
            Ok(bytes) => utf8::decode(&bytes),
            Err(missing) => return Err(Extype::Domain.with(missing.to_string())),
        },
        Function::ImportAnsi => from_shift_jis(&raw())?,
        Function::Wide => to_utf16(text),
        Function::ImportWide => from_utf16(&raw())?,
        Function::Ord => return ordinal(&own).map(Answer::Whole),
        Function::Blen if counting == Counting::Characters => {
            return Ok(Answer::whole(raw().len()));
        }
        _ => return Ok(Answer::whole(own.len())),
    }))
}

pub fn unpacked(text: &[char]) -> Served<f64> {
    let packed = utf8::encode(text.iter().copied()).try_into();
    packed
        .map(f64::from_le_bytes)
        .map_err(|_| Extype::Domain.with("UNPACKDBL takes 8 bytes"))
}

/// A string as the units that are being counted.
pub fn units(text: &[char], counting: Counting) -> Cow<'_, [char]> {
    match counting {
        Counting::Characters => text.into(),
        Counting::Bytes => utf8::encode(text.iter().copied())
            .into_iter()
            .map(char::from)
            .collect(),
        Counting::ShiftJisBytes => text
            .iter()
            .flat_map(|&c| shift_jis(c))
            .map(char::from)
            .collect(),
    }
}

/// A stray byte stays as it is, and so do the UTF-8 bytes of a character that Shift-JIS lacks.
fn shift_jis(character: char) -> Vec<u8> {
    match utf8::encode([character]) {
        single if single.len() == 1 => single,
        bytes => Encoding::ShiftJis
            .encode(&character.to_string())
            .unwrap_or(bytes),
    }
}

pub fn from_units(units: &[char], counting: Counting) -> Text {
    let bytes = || Vec::from_iter(units.iter().map(|&unit| unit as u8));
    match counting {
        Counting::Characters => units.to_vec(),
        Counting::Bytes => utf8::decode(&bytes()),
        Counting::ShiftJisBytes => {
            let strays = |_| {
                bytes()
                    .into_iter()
                    .flat_map(|byte| utf8::decode(&[byte]))
                    .collect()
            };
            from_shift_jis(&bytes()).unwrap_or_else(strays)
        }
    }
}

/// True BASIC's POSR, and CPOS and its kin, which look for any one of some characters.
pub fn search(function: Function, text: &[char], sought: &[char], from: Option<i64>) -> usize {
    let place = |default: i64| from.unwrap_or(default).clamp(0, text.len() as i64 + 1) as usize;
    let (first, last) = (place(1).max(1), place(i64::MAX).min(text.len()));
    if function == Function::Posr {
        let text =
            String::from_iter(&text[..text.len().min((last + sought.len()).saturating_sub(1))]);
        let found = text.rfind(&String::from_iter(sought)).filter(|_| last > 0);
        return found.map_or(0, |at| text[..at].chars().count() + 1);
    }
    let (set, is_wanted) = (
        FxHashSet::from_iter(sought),
        matches!(function, Function::Cpos | Function::Cposr),
    );
    let fits = |place: &usize| set.contains(&text[place - 1]) == is_wanted;
    let found = match function {
        Function::Cpos | Function::Ncpos => (first..=text.len()).find(fits),
        _ => (1..=last).rfind(fits),
    };
    found.unwrap_or(0)
}

/// Nothing for a negative number. One too large for a 32-bit target stays large there.
pub fn count_of(number: i64) -> Option<usize> {
    (number >= 0).then(|| usize::try_from(number).unwrap_or(usize::MAX))
}

pub fn position(text: &[char], sought: &[char], from: i64) -> usize {
    let start = count_of(from.saturating_sub(1)).unwrap_or(0);
    match text.get(start..) {
        Some(rest) if sought.is_empty() && (start == 0 || !rest.is_empty()) => start + 1,
        Some(rest) if !sought.is_empty() => find(rest, sought).map_or(0, |at| start + at + 1),
        _ => 0,
    }
}

/// Trying each place in turn takes the product of the lengths, so long strings go another way.
fn find(text: &[char], sought: &[char]) -> Option<usize> {
    const SHORT: usize = 64;
    if sought.len() <= SHORT {
        return text
            .windows(sought.len())
            .position(|window| window == sought);
    }
    let text = String::from_iter(text);
    let at = text.find(&String::from_iter(sought))?;
    Some(text[..at].chars().count())
}

fn ordinal(units: &[char]) -> Served<i64> {
    let name: String = units
        .iter()
        .take(8)
        .collect::<String>()
        .to_ascii_uppercase();
    match units {
        [] => Ok(0),
        [only] => Ok(u32::from(*only).into()),
        _ if name == "DEL" => Ok(127),
        _ => CONTROL_NAMES
            .split(' ')
            .position(|known| known == name)
            .map(|code| code as i64)
            .ok_or_else(|| Extype::Ord.with(format!("\"{name}\""))),
    }
}

pub fn character(code: i64, counting: Counting) -> Served<Text> {
    let unit = u32::try_from(code)
        .ok()
        .filter(|&code| counting == Counting::Characters || code < 256)
        .and_then(char::from_u32);
    Ok(from_units(
        &[unit.ok_or_else(|| Extype::Chr.with(code.to_string()))?],
        counting,
    ))
}

fn repeated(text: &[char], times: i64) -> Served<Text> {
    let times = count_of(times).ok_or_else(|| Extype::Repeat.with(times.to_string()))?;
    if text.len().saturating_mul(times) > limits::TEXT_LENGTH {
        Err(VmError::TextTooLong.into())
    } else {
        Ok(text.repeat(times))
    }
}

pub fn radix(base: i64) -> Served<u32> {
    if base == 2 || base == 16 {
        Ok(base as u32)
    } else {
        Err(Extype::Radix.with(base.to_string()))
    }
}

fn to_utf16(text: &[char]) -> Text {
    utf8::decode(
        &text
            .iter()
            .collect::<String>()
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    )
}

fn from_utf16(bytes: &[u8]) -> Served<Text> {
    let (pairs, []) = bytes.as_chunks() else {
        return Err(Extype::Domain.with("UTF-16 has an even number of bytes"));
    };
    let text: Result<Text, _> =
        char::decode_utf16(pairs.iter().copied().map(u16::from_le_bytes)).collect();
    text.map_err(|error| {
        let unit = error.unpaired_surrogate();
        Extype::Domain.with(format!("{unit:04X} is half of a UTF-16 character"))
    })
}

fn from_shift_jis(bytes: &[u8]) -> Served<Text> {
    let text: Text = Encoding::ShiftJis.decode(bytes).chars().collect();
    match text.iter().position(|&c| c == char::REPLACEMENT_CHARACTER) {
        Some(at) => Err(Extype::Domain.with(format!("character {} is not Shift-JIS", at + 1))),
        None => Ok(text),
    }
}
