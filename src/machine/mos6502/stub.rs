//! How a C64 program says where it starts: by a line of BASIC such as `10 SYS 2061`, or by the
//! header of a cartridge.

use std::ops::RangeInclusive;

use crate::basic::commodore::CbmKeyword;

/// Where a C64 keeps its BASIC program. The byte before it is a zero, which some files include.
pub const BASIC_START: u16 = 0x0801;
pub const CARTRIDGE: u16 = 0x8000;

const SYS: u8 = CbmKeyword::Sys.token();
const REM: u8 = CbmKeyword::Rem.token();
const DATA: u8 = CbmKeyword::Data.token();
const PLUS: u8 = CbmKeyword::Plus.token();
const TIMES: u8 = CbmKeyword::Times.token();
const EQUALS: u8 = CbmKeyword::Equal.token();
/// Without END and NEW, which are the first and the last.
const STATEMENTS: RangeInclusive<u8> = CbmKeyword::For.token()..=CbmKeyword::Get.token();
const OPERATORS: RangeInclusive<u8> = PLUS..=CbmKeyword::Less.token();
/// A line's link and its number.
const HEADER: usize = 4;

/// The text of each line, as BASIC finds them after loading: it mends the links, and a link whose
/// high byte is zero ends the program.
fn lines(mut program: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let (header, rest) = program.split_at_checked(HEADER)?;
        let text = rest.split(|&byte| byte == 0).next()?;
        program = rest.get(text.len() + 1..).unwrap_or_default();
        (header[1] != 0).then_some(text)
    })
}

/// The lines whose links point at their ends, which machine code hardly ever does by chance.
fn linked_part(program: &[u8]) -> &[u8] {
    let mut end = 0;
    for text in lines(program) {
        let link = u16::from_le_bytes([program[end], program[end + 1]]);
        let next = end + HEADER + text.len() + 1;
        if usize::from(link) != usize::from(BASIC_START) + next {
            break;
        }
        end = next;
    }
    &program[..end.min(program.len())]
}

pub fn is_linked(program: &[u8]) -> bool {
    !linked_part(program).is_empty()
}

/// Those that do something, without their spaces.
fn statements(program: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let unspaced = |text: &[u8]| text.iter().copied().filter(|&byte| byte != b' ').collect();
    lines(program)
        .flat_map(|line| line.split(|&byte| byte == REM).next())
        .flat_map(|line| line.split(|&byte| byte == b':'))
        .map(unspaced)
        .filter(|statement: &Vec<u8>| !statement.is_empty())
}

/// The address of the first `SYS` that begins a statement.
pub fn sys_address(program: &[u8]) -> Option<u16> {
    statements(program).find_map(|statement| {
        let operand = statement.strip_prefix(&[SYS])?;
        let operand = operand.strip_prefix(b"(").unwrap_or(operand);
        sum_of_products(sum(operand))
    })
}

/// Whether it has a `SYS`, and bytes after its last line.
pub fn leads_to_code(program: &[u8]) -> bool {
    let length: usize = lines(program).map(|text| HEADER + text.len() + 1).sum();
    // Some tools save a byte or two too many.
    program.len() > length + 4 && lines(program).any(|text| text.contains(&SYS))
}

pub fn needs_interpreter(program: &[u8]) -> bool {
    let Some(first) = statements(program).next() else {
        return is_linked(program);
    };
    let Some(operand) = first.strip_prefix(&[SYS]) else {
        return is_linked(program);
    };
    let does_something = |statement: Vec<u8>| match statement[0] {
        b'A'..=b'Z' => statement.contains(&EQUALS),
        token => STATEMENTS.contains(&token) && token != DATA,
    };
    !is_plain_number(operand) || statements(linked_part(program)).skip(1).any(does_something)
}

/// Whether [`sys_address`] reads all of an expression. A title may follow it.
fn is_plain_number(operand: &[u8]) -> bool {
    let operand = operand.strip_prefix(b"(").unwrap_or(operand);
    let number = sum(operand);
    let rest = &operand[number.len()..];
    let next = rest.strip_prefix(b")").unwrap_or(rest).first();
    sum_of_products(number).is_some()
        && !next.is_some_and(|next| OPERATORS.contains(next) || b".,E".contains(next))
}

fn sum(text: &[u8]) -> &[u8] {
    let is_understood = |byte: &&u8| matches!(**byte, b'0'..=b'9' | PLUS | TIMES);
    &text[..text.iter().take_while(is_understood).count()]
}

fn sum_of_products(text: &[u8]) -> Option<u16> {
    let number = |digits| str::from_utf8(digits).ok()?.parse().ok();
    text.split(|&byte| byte == PLUS)
        .try_fold(0_u16, |sum, term| {
            let mut factors = term.split(|&byte| byte == TIMES);
            let product = factors.try_fold(1_u16, |all, factor| all.checked_mul(number(factor)?));
            sum.checked_add(product?)
        })
}

/// The header is two addresses, for reset and for RESTORE, and then `CBM80`.
pub fn cartridge_start(cartridge: &[u8]) -> Option<u16> {
    match *cartridge {
        [low, high, _, _, 0xc3, 0xc2, 0xcd, b'8', b'0', ..] => {
            Some(u16::from_le_bytes([low, high]))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::sys_address;

    #[test]
    fn finds_the_address_however_the_line_is_written() {
        for (program, address) in [
            (&b"\x0b\x08\x0a\x00\x9e2061\0\0\0"[..], Some(2061)),
            (b"\x0b\x08\x00\x00\x9e (49152):\x8f hi\0", Some(49152)),
            (
                b"\x09\x08\x01\x00\x8f:\x9e1\0\x14\x08\x02\x00\x9e4096\0",
                Some(4096),
            ),
            (b"\x0b\x08\x0a\x00\x9e99999\0\0\0", None),
            (b"\x0b\x08\x0a\x00\x99\0\0\0\x0a\x00\x9e2061", None),
            (b"\x0b\x08\x0a\x00\x9e8\xac256\xaa13\0", Some(2061)),
            (b"\xa9\x01", None),
        ] {
            assert_eq!(sys_address(program), address, "{program:?}");
        }
    }
}
