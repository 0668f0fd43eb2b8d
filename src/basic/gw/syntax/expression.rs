//! Expressions, by precedence climbing.

use super::parser::Parser;
use super::tree::{Delimited, Expr, Infix, OrFault, Variable};
use crate::basic::code::Relation;
use crate::basic::gw::GwError;
use crate::basic::gw::dialect::Logic;
use crate::basic::gw::listing::{Keyword, Token};
use crate::basic::gw::number::Operator;

/// The loosest comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Precedence {
    Lowest,
    Imp,
    Eqv,
    Xor,
    Or,
    And,
    Not,
    Relation,
    Sum,
    Modulo,
    Quotient,
    Product,
    Sign,
    Power,
}

impl Parser<'_> {
    /// One that comes after an error stands for that error.
    pub fn expression(&mut self) -> Expr {
        let before = self.completion;
        let expression = self.tighter_than(Precedence::Lowest);
        before.map_or_else(Expr::Fault, |()| expression)
    }

    pub fn expression_after(&mut self, sign: u8) -> Expr {
        self.expect(sign);
        self.expression()
    }

    /// One that may follow a comma.
    pub fn further_expression(&mut self) -> Option<Expr> {
        self.eat(b',').then(|| self.expression())
    }

    pub fn expression_before(&mut self, sign: u8) -> Delimited {
        Delimited {
            value: self.expression(),
            is_closed: self.expect(sign),
        }
    }

    /// One that ends the statement.
    pub fn last_expression(&mut self) -> Delimited {
        let (value, is_closed) = (self.expression(), self.is_at_end());
        if !is_closed {
            self.fail();
        }
        Delimited { value, is_closed }
    }

    pub fn is_at_expression(&self) -> bool {
        matches!(self.peek(), Some(Token::Name | Token::Number | Token::Text))
            || matches!(self.peek_sign(0), Some(b'(' | b'+' | b'-'))
            || self.peek_word().is_some()
    }

    fn tighter_than(&mut self, floor: Precedence) -> Expr {
        let mut left = self.operand();
        while let Some((operator, precedence, length)) = self.infix()
            && precedence > floor
        {
            self.skip(length);
            let sides = Box::new([left, self.tighter_than(precedence)]);
            left = Expr::Binary { operator, sides };
        }
        left
    }

    /// The operator that comes next, and how many tokens it takes.
    fn infix(&self) -> Option<(Infix, Precedence, usize)> {
        let (operator, precedence) = match self.peek_sign(0) {
            Some(b'+') => (Infix::Arithmetic(Operator::Add), Precedence::Sum),
            Some(b'-') => (Infix::Arithmetic(Operator::Sub), Precedence::Sum),
            Some(b'*') => (Infix::Arithmetic(Operator::Mul), Precedence::Product),
            Some(b'/') => (Infix::Arithmetic(Operator::Div), Precedence::Product),
            Some(b'\\') => (Infix::Logic(Logic::Quotient), Precedence::Quotient),
            Some(b'^') => (Infix::Power, Precedence::Power),
            Some(b'<' | b'=' | b'>') => return self.relation(),
            _ => match self.peek_word()? {
                Keyword::Mod => (Infix::Logic(Logic::Modulo), Precedence::Modulo),
                Keyword::And => (Infix::Logic(Logic::And), Precedence::And),
                Keyword::Or => (Infix::Logic(Logic::Or), Precedence::Or),
                Keyword::Xor => (Infix::Logic(Logic::Xor), Precedence::Xor),
                Keyword::Eqv => (Infix::Logic(Logic::Eqv), Precedence::Eqv),
                Keyword::Imp => (Infix::Logic(Logic::Imp), Precedence::Imp),
                _ => return None,
            },
        };
        Some((operator, precedence, 1))
    }

    /// Up to three of `<`, `=` and `>`, in any order. A doubled one ends it.
    fn relation(&self) -> Option<(Infix, Precedence, usize)> {
        let (mut signs, mut length) = ([b' '; 3], 0);
        while length < signs.len()
            && let Some(sign @ (b'<' | b'=' | b'>')) = self.peek_sign(length)
            && self.peek_sign(length + 1) != Some(sign)
        {
            signs[length] = sign;
            length += 1;
        }
        let relation = Relation::from_symbol(str::from_utf8(&signs).ok()?);
        (length > 0).then_some((Infix::Relation(relation), Precedence::Relation, length))
    }

    fn operand(&mut self) -> Expr {
        match self.peek() {
            None => Expr::Fault(self.fail_with(GwError::MISSING_OPERAND, self.span())),
            Some(Token::Name) => {
                (self.variable()).map_or_else(Expr::Fault, |found| Expr::Variable(found.into()))
            }
            Some(Token::Number) => match self.number() {
                Some(number) => Expr::Number(number),
                None => Expr::Fault(self.reject(GwError::SYNTAX)),
            },
            _ if let Some(text) = self.characters(Token::Text) => Expr::Text(text.into()),
            _ if self.eat(b'(') => Expr::Group(self.expression_before(b')').into()),
            _ if self.eat(b'-') => Expr::Negative(self.tighter_than(Precedence::Sign).into()),
            _ if self.eat(b'+') => Expr::Group(Box::new(Delimited {
                value: self.tighter_than(Precedence::Sign),
                is_closed: true,
            })),
            _ if self.eat(Keyword::Not) => Expr::Not(self.tighter_than(Precedence::Not).into()),
            _ if self.eat(Keyword::Fn) => self.call().unwrap_or_else(Expr::Fault),
            _ if let Some(word) = self.peek_word() => self.function(word),
            _ => Expr::Fault(self.fail()),
        }
    }

    pub fn variable(&mut self) -> OrFault<Variable> {
        let (name, mut subscripts) = (self.name()?, Vec::new());
        if self.eat(b'(') || self.eat(b'[') {
            subscripts = self.list(|this| Ok(this.expression()));
            if !self.eat(b')') && !self.eat(b']') {
                subscripts.push(Expr::Fault(self.fail()));
            }
        }
        Ok(Variable { name, subscripts })
    }

    fn call(&mut self) -> OrFault<Expr> {
        let (name, mut subscripts) = (self.name()?, Vec::new());
        if self.eat(b'(') {
            subscripts = self.list(|this| Ok(this.expression()));
            if !self.eat(b')') {
                subscripts.push(Expr::Fault(self.fail()));
            }
        }
        Ok(Expr::Call(Box::new(Variable { name, subscripts })))
    }
}
