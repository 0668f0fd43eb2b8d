//! Lists of arguments. A wrong number of them is an error of the run, which `check` does not report.

use super::parser::Parser;
use super::tree::{Delimited, Expr};
use crate::basic::gw::GwError;
use crate::basic::gw::listing::Keyword;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ListForm {
    /// Commas or TO separate them, and one may be left out before a comma.
    Statement,
    /// As those of a statement, but each follows a comma.
    AfterPoint,
    /// In parentheses.
    Function,
}

pub struct ArgumentList<'p, 'a> {
    pub parser: &'p mut Parser<'a>,
    form: ListForm,
    pub has_begun: bool,
}

impl<'a> Parser<'a> {
    pub fn arguments(&mut self, form: ListForm) -> ArgumentList<'_, 'a> {
        ArgumentList {
            parser: self,
            form,
            has_begun: false,
        }
    }

    /// `None` if it is left out before a comma.
    pub fn argument(&mut self) -> Option<Expr> {
        (!self.is_at(b',')).then(|| self.plain_argument())
    }

    fn plain_argument(&mut self) -> Expr {
        if self.eat(b'#') {
            self.reject(GwError::SYNTAX);
        }
        self.expression()
    }

    /// A file's number, which may have `#` before it.
    pub fn file_number(&mut self) -> Expr {
        self.eat(b'#');
        self.expression()
    }
}

impl<'a> ArgumentList<'_, 'a> {
    /// Moves to the next argument, if there is one.
    fn advance(&mut self) -> bool {
        let parser = &mut *self.parser;
        let has_next = match (self.form, self.has_begun) {
            (ListForm::Statement, false) => !parser.is_at_end(),
            (ListForm::Statement, true) => parser.eat(b',') || parser.eat(Keyword::To),
            (ListForm::Function, false) => parser.eat(b'('),
            (ListForm::Function, true) | (ListForm::AfterPoint, _) => parser.eat(b','),
        };
        self.has_begun |= has_next;
        has_next
    }

    fn given(&mut self, parse: fn(&mut Parser<'a>) -> Expr) -> Option<Expr> {
        let is_omitted = self.form != ListForm::Function && self.parser.is_at(b',');
        (!is_omitted).then(|| parse(self.parser))
    }

    fn next(&mut self, parse: fn(&mut Parser<'a>) -> Expr) -> Option<Expr> {
        self.advance().then(|| self.given(parse))?
    }

    fn or_fault(&mut self, argument: Option<Expr>) -> Expr {
        argument.unwrap_or_else(|| {
            Expr::Fault(self.parser.reject(match (self.form, self.has_begun) {
                (ListForm::Statement, false) => GwError::MISSING_OPERAND,
                _ => GwError::SYNTAX,
            }))
        })
    }

    pub fn optional(&mut self) -> Option<Expr> {
        self.next(Parser::plain_argument)
    }

    pub fn required(&mut self) -> Expr {
        let argument = self.optional();
        self.or_fault(argument)
    }

    pub fn optional_file(&mut self) -> Option<Expr> {
        self.next(Parser::file_number)
    }

    pub fn file(&mut self) -> Expr {
        let argument = self.optional_file();
        self.or_fault(argument)
    }

    /// As [`Self::optional`], for the statements that may end in a comma.
    pub fn optional_or_end(&mut self) -> Option<Expr> {
        self.skip_last_comma();
        self.optional()
    }

    pub fn skip_last_comma(&mut self) {
        let parser = &mut *self.parser;
        let is_last = |this: &mut Parser| {
            ((this.eat(b',') || this.eat(Keyword::To)) && this.is_at_end()).then_some(())
        };
        if self.has_begun && parser.attempt(is_last).is_some() {
            parser.report(GwError::MISSING_OPERAND, parser.span());
        }
    }

    /// A function looks for the sign after this argument before it checks the argument's type.
    pub fn checked_after(&mut self, sign: u8, value: Expr) -> Expr {
        if self.parser.is_at(sign) {
            return value;
        }
        self.parser.reject(GwError::SYNTAX);
        Expr::Group(Box::new(Delimited {
            value,
            is_closed: false,
        }))
    }

    /// A function's only argument.
    pub fn sole(&mut self) -> Expr {
        let value = self.required();
        self.checked_after(b')', value)
    }

    /// The string that is the first of a function's arguments.
    pub fn first_text(&mut self) -> Expr {
        let value = self.required();
        self.checked_after(b',', value)
    }

    /// Reads on to the end of the list. Tells whether all has been right so far.
    pub fn finish(&mut self) -> bool {
        while self.advance() {
            self.parser.reject(GwError::SYNTAX);
            self.given(Parser::plain_argument);
        }
        if self.form == ListForm::Function && self.has_begun {
            self.parser.expect(b')');
        }
        self.parser.completion.is_ok()
    }
}
