//! Carries values between the VM and the built-in functions that are not plain arithmetic.

use super::Executor;
use super::devices::{Answer, Devices};
use super::exception::{Extype, FROM_A_ROUTINE, Served, overflow_as};
use super::items;
use super::numerals::numeral;
use super::strings::{self, from_units, units};
use crate::basic::code::{Num, Operand, Str};
use crate::basic::full::extype;
use crate::basic::full::function::Function;
use crate::basic::full::service::Counting;
use crate::basic::limits;
use crate::basic::number::{AngleUnit, Binary, FullNumber, Unary};
use crate::basic::vm::{Dimension, Text, VmError, clamped};
use crate::hardware::canvas::utf8;

/// What Windows gives for a key that is down.
const KEY_DOWN: i64 = -128;

impl<N: FullNumber> Executor<'_, N> {
    pub(super) fn function(
        &mut self,
        function: Function,
        arguments: &[Operand],
        result: Operand,
        counting: Counting,
    ) -> Served {
        if let Operand::Number(to) = result
            && let Some(number) = self.computed(function, arguments)?
        {
            self.vm[to] = number;
            return Ok(());
        }
        let answer = self.answer(function, arguments, counting)?;
        if let Answer::Text(text) = &answer {
            self.devices.canvas.time.work_on(text.len());
        }
        self.give(result, answer)
    }

    /// The value of a function, if it depends on the arithmetic.
    fn computed(&self, function: Function, arguments: &[Operand]) -> Served<Option<N>> {
        Ok(Some(match (function, arguments) {
            (Function::Time, _) => N::from_int(self.devices.canvas.time.milliseconds_today())
                .div(&N::from_int(1000))?,
            (Function::Val, &[Operand::Text(text)]) => {
                let text = self.string(text);
                items::number(&text)
                    .ok_or_else(|| Extype::Val.with(format!("\"{text}\"")))?
                    .map_err(overflow_as(Extype::ValOverflow))?
            }
            (Function::Bval, &[Operand::Text(digits), Operand::Number(base)]) => from_radix(
                self.vm.heap.text(digits),
                strings::radix(self.integer(base)?)?,
            )?,
            (Function::UnpackDouble, &[Operand::Text(packed)]) => {
                N::from_f64(strings::unpacked(self.vm.heap.text(packed))?)?
            }
            _ => return Ok(None),
        }))
    }

    fn answer(
        &mut self,
        function: Function,
        arguments: &[Operand],
        counting: Counting,
    ) -> Served<Answer> {
        let heap = &self.vm.heap;
        Ok(match (function, arguments) {
            (_, []) => calendar(function, self.devices),
            (Function::Using, &[Operand::Text(format), value]) => {
                Answer::spelled(&self.using(format, &[value])?)
            }
            (Function::Files, &[Operand::Text(pattern)]) => {
                Answer::whole(self.devices.matching_files(&self.string(pattern))?.len())
            }
            (Function::Pos, &[Operand::Text(text), Operand::Text(sought), ..]) => {
                let [text, sought] = [text, sought].map(|text| units(heap.text(text), counting));
                let from = self.whole(arguments.get(2))?.unwrap_or(1);
                Answer::whole(strings::position(&text, &sought, from))
            }
            (_, &[Operand::Text(text), Operand::Text(sought), ..]) => {
                let from = self.whole(arguments.get(2))?;
                Answer::whole(strings::search(
                    function,
                    heap.text(text),
                    heap.text(sought),
                    from,
                ))
            }
            (_, &[Operand::Text(text), ..]) => {
                let numbers = [self.whole(arguments.get(1))?, self.whole(arguments.get(2))?];
                strings::apply(
                    function,
                    heap.text(text),
                    numbers.map(Option::unwrap_or_default),
                    counting,
                )?
            }
            (Function::Str, &[Operand::Number(number)]) => {
                Answer::spelled(&numeral(&self.vm[number], self.image.variety))
            }
            (Function::Bstr, &[Operand::Number(number), Operand::Number(base)]) => Answer::Text(
                to_radix(&self.vm[number], strings::radix(self.integer(base)?)?)?,
            ),
            (Function::PackDouble, &[Operand::Number(number)]) => {
                Answer::Text(utf8::decode(&self.vm[number].to_f64()?.to_le_bytes()))
            }
            (_, &[Operand::Number(code), ..]) => {
                of_code(function, self.integer(code)?, counting, self.devices)?
            }
            (Function::Maxsize, &[Operand::Array(array)]) => {
                Answer::whole(heap.array(array).capacity())
            }
            (Function::Size, &[Operand::Array(array)]) => Answer::whole(heap.array(array).size()),
            (_, &[Operand::Array(array), ..]) => measure(
                function,
                &heap.array(array).dimensions,
                self.whole(arguments.get(1))?,
            )?,
        })
    }

    pub(super) fn replace(
        &mut self,
        target: Str,
        [first, last]: [Num; 2],
        with: Str,
        counting: Counting,
    ) -> Served {
        let (first, last) = (self.integer(first)?, self.integer(last)?);
        let new = units(self.vm.heap.text(with), counting).into_owned();
        if self.vm.heap.text(target).len() + new.len() > limits::TEXT_LENGTH {
            return Err(VmError::TextTooLong.into());
        }
        self.vm.heap.admit(new.len())?;
        let text = self.vm.heap.text_mut(target);
        match counting {
            Counting::Characters => drop(text.splice(clamped(text.len(), first, last), new)),
            Counting::Bytes | Counting::ShiftJisBytes => {
                let mut own = units(text, counting).into_owned();
                own.splice(clamped(own.len(), first, last), new);
                *text = from_units(&own, counting);
            }
        }
        Ok(())
    }
}

fn calendar(function: Function, devices: &Devices) -> Answer {
    let now = devices.canvas.time.date_time();
    match function {
        Function::Date => {
            Answer::Whole(i64::from(now.year() % 100) * 1000 + i64::from(now.day_of_year()))
        }
        Function::DateText => Answer::spelled(&now.strftime("%Y%m%d").to_string()),
        _ => Answer::spelled(&now.strftime("%H:%M:%S").to_string()),
    }
}

/// The functions of one whole number.
fn of_code(
    function: Function,
    code: i64,
    counting: Counting,
    devices: &mut Devices,
) -> Served<Answer> {
    let low_bytes = |count: usize| Answer::Text(utf8::decode(&code.to_le_bytes()[..count]));
    Ok(match function {
        Function::Byte => low_bytes(1),
        Function::Word => low_bytes(2),
        Function::Dword => low_bytes(4),
        Function::Extext => {
            Answer::spelled(extype::text((code % i64::from(FROM_A_ROUTINE)) as i32))
        }
        Function::GetKeyState => {
            devices.canvas.poll_keys();
            let is_down = devices.canvas.controls.is_virtual_key_held(code);
            Answer::Whole(if is_down { KEY_DOWN } else { 0 })
        }
        _ => Answer::Text(strings::character(code, counting)?),
    })
}

/// LBOUND, UBOUND or SIZE of one dimension, which a vector need not name.
fn measure(function: Function, dimensions: &[Dimension], number: Option<i64>) -> Served<Answer> {
    let chosen = number
        .or((dimensions.len() == 1).then_some(1))
        .and_then(|number| usize::try_from(number.saturating_sub(1)).ok())
        .and_then(|index| dimensions.get(index));
    Ok(match function {
        Function::Lbound => Answer::Whole(chosen.ok_or(Extype::LboundDimension)?.lower),
        Function::Ubound => Answer::Whole(chosen.ok_or(Extype::UboundDimension)?.upper()),
        _ => Answer::whole(chosen.ok_or(Extype::SizeDimension)?.size),
    })
}

fn from_radix<N: FullNumber>(digits: &[char], radix: u32) -> Served<N> {
    let refuse = || {
        Extype::Bval.with(format!(
            "\"{}\"",
            digits.iter().take(40).collect::<String>()
        ))
    };
    if digits.is_empty() {
        return Err(refuse());
    }
    digits.iter().try_fold(N::default(), |value, digit| {
        let digit = N::from_int(digit.to_digit(radix).ok_or_else(refuse)?.into());
        value
            .mul(&N::from_int(radix.into()))
            .and_then(|shifted| shifted.add(&digit))
            .map_err(overflow_as(Extype::FunctionOverflow))
    })
}

fn to_radix<N: FullNumber>(number: &N, radix: u32) -> Served<Text> {
    let (zero, base, angle) = (N::default(), N::from_int(radix.into()), AngleUnit::Radians);
    let (mut rest, mut digits) = (number.unary(Unary::Round, angle)?, Text::new());
    if rest.less(&zero)? {
        return Err(Extype::Bstr.with(number.text()));
    }
    while digits.is_empty() || zero.less(&rest)? {
        let digit = rest.binary(Binary::Mod, &base, angle)?;
        digits.push(
            char::from_digit(digit.to_int()? as u32, radix)
                .unwrap_or('0')
                .to_ascii_uppercase(),
        );
        rest = rest.sub(&digit)?.div(&base)?.unary(Unary::Round, angle)?;
    }
    digits.reverse();
    Ok(digits)
}
