//! String expressions.

use super::Compiler;
use crate::basic::code::{Op, Operand, Str, TextCall, TextOperation};
use crate::basic::full::function::Function;
use crate::basic::full::image::Literal;
use crate::basic::full::service::{Counting, Service};
use crate::basic::full::syntax::{Checked, Clause, Expr, ExprKind, Operator};

impl Compiler {
    pub(super) fn text_literal(&mut self, text: &str) -> Str {
        let register = self.image.code.text();
        self.image
            .literals
            .push(Literal::Text(register, text.to_owned()));
        register
    }

    pub(super) fn kept_text(&mut self, from: Str) -> Str {
        if self.at.temporaries.holds_text(from) {
            return from;
        }
        let to = self.temp_text();
        self.emit(Op::CopyText { to, from });
        to
    }

    pub(super) fn text(&mut self, expr: &Expr) -> Checked<Str> {
        self.text_in(None, expr)
    }

    pub(super) fn optional_text(&mut self, clause: &Clause) -> Checked<Option<Str>> {
        clause.as_ref().map(|expr| self.text(expr)).transpose()
    }

    /// `wanted` is where the last instruction may put the value.
    pub(super) fn text_in(&mut self, wanted: Option<Str>, expr: &Expr) -> Checked<Str> {
        match &expr.kind {
            ExprKind::Text(text) => Ok(self.text_literal(text)),
            ExprKind::Group(inner) => self.text_in(wanted, inner),
            ExprKind::Binary(..) if expr.is_text() => self.joined(&pieces(expr)),
            ExprKind::Reference(reference) if expr.is_text() => {
                // A variable may be among the arguments, and a function may write its result in steps.
                let temporary = wanted
                    .filter(|&to| reference.slice.is_none() && self.at.temporaries.holds_text(to));
                let result =
                    |this: &mut Self| Operand::Text(temporary.unwrap_or_else(|| this.temp_text()));
                let Operand::Text(from) = self.value_of(reference, &result)? else {
                    return Err(expr.error("a string is needed here"));
                };
                match &reference.slice {
                    Some(ends) => self.substring(wanted, from, ends),
                    None => Ok(from),
                }
            }
            ExprKind::Substring(parts) => {
                let [whole, ends @ ..] = &**parts;
                let from = self.text(whole)?;
                self.substring(wanted, from, ends)
            }
            _ => Err(expr
                .error("a string is needed here")
                .hint("STR$ gives the digits of a number".to_owned())),
        }
    }

    fn substring(&mut self, wanted: Option<Str>, from: Str, ends: &[Expr; 2]) -> Checked<Str> {
        let (first, last) = self.pair(ends)?;
        let to = wanted.unwrap_or_else(|| self.temp_text());
        match self.scopes.unit().options.counting {
            Counting::Characters => self.emit(Op::Slice {
                to,
                from,
                first,
                last,
            }),
            counting => self.service(Service::Function {
                function: Function::Substr,
                arguments: vec![
                    Operand::Text(from),
                    Operand::Number(first),
                    Operand::Number(last),
                ],
                result: Operand::Text(to),
                counting,
            }),
        }
        Ok(to)
    }

    pub(super) fn joined(&mut self, pieces: &[&Expr]) -> Checked<Str> {
        let to = self.temp_text();
        for (index, piece) in pieces.iter().enumerate() {
            let mark = self.at.temporaries.mark();
            match self.text_in((index == 0).then_some(to), piece)? {
                from if index > 0 => self.emit(Op::Append { to, from }),
                from if from != to => self.emit(Op::CopyText { to, from }),
                _ => {}
            }
            self.at.temporaries.release(mark);
        }
        Ok(to)
    }
}

/// The strings that an expression joins, in order.
pub fn pieces<'e, 'a>(mut expr: &'e Expr<'a>) -> Vec<&'e Expr<'a>> {
    let mut pieces = Vec::new();
    while let ExprKind::Binary(Operator::Join | Operator::Add, sides) = &expr.kind {
        pieces.push(&sides[1]);
        expr = &sides[0];
    }
    pieces.push(expr);
    pieces.reverse();
    pieces
}

/// The form in which the VM knows a common string function.
pub fn text_call(service: &Service) -> Option<TextCall> {
    let Service::Function {
        function,
        arguments,
        result,
        counting: Counting::Characters,
    } = service
    else {
        return None;
    };
    let operation = match function {
        Function::Str => TextOperation::Digits,
        Function::Chr => TextOperation::Character,
        Function::Ord => TextOperation::Code,
        Function::Pos => TextOperation::Position,
        Function::Substr => TextOperation::Substring,
        Function::Mid => TextOperation::Middle,
        Function::Left => TextOperation::Left,
        Function::Right => TextOperation::Right,
        _ => return None,
    };
    let (mut texts, mut numbers, mut number_result) = (Vec::new(), Vec::new(), None);
    match *result {
        Operand::Text(to) => texts.push(to),
        Operand::Number(to) => number_result = Some(to),
        Operand::Array(_) => return None,
    }
    for argument in arguments {
        match *argument {
            Operand::Text(text) => texts.push(text),
            Operand::Number(number) => numbers.push(number),
            Operand::Array(_) => return None,
        }
    }
    Some(TextCall {
        operation,
        texts: [*texts.first()?, *texts.last()?],
        numbers: [numbers.first().copied(), numbers.get(1).copied()],
        result: number_result,
    })
}
