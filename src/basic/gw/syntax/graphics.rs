//! The statements that take points.

use super::arguments::ListForm;
use super::parser::Parser;
use super::tree::{Delimited, Expr, OrFault, Parsed, Variable};
use crate::basic::gw::command::{Coordinates, GraphicsCommand as Graphics, LineShape, PutAction};
use crate::basic::gw::listing::Keyword as K;

type Point = Coordinates<Expr, Delimited>;

const PUT_ACTIONS: [(K, PutAction); 5] = [
    (K::Pset, PutAction::Pset),
    (K::Preset, PutAction::Preset),
    (K::And, PutAction::And),
    (K::Or, PutAction::Or),
    (K::Xor, PutAction::Xor),
];

impl Parser<'_> {
    /// `word` has been read. Gives `None` if no such statement starts so.
    pub fn graphics(&mut self, word: K) -> Option<Graphics<Parsed>> {
        Some(match word {
            K::Line => self.line_or_box(),
            K::Pset | K::Preset | K::Circle | K::Paint => self.at_point(word),
            K::Get if self.is_at_point() => Graphics::Get {
                from: self.point(),
                to: self.second_point(),
                array: self.image(),
            },
            K::Put if self.is_at_point() => Graphics::Put {
                at: self.point(),
                array: self.image(),
                action: self.put_action(),
            },
            K::View if self.is_at_end() => Graphics::ResetView,
            K::View => Graphics::View {
                is_screen: self.eat(K::Screen),
                from: self.point(),
                to: self.second_point(),
                fill: self.colour(),
                border: self.further_expression(),
            },
            K::Window => match (self.eat(K::Screen), self.is_at_end()) {
                (_, true) => Graphics::ResetWindow,
                (is_screen, false) => Graphics::Window {
                    is_screen,
                    from: self.point(),
                    to: self.second_point(),
                },
            },
            _ => return None,
        })
    }

    /// As against a file's number in parentheses.
    fn is_at_point(&self) -> bool {
        let mut ahead = *self;
        if ahead.eat(b'(') {
            ahead.expression();
            return ahead.is_at(b',');
        }
        self.is_at(b'@') || self.is_at(K::Step)
    }

    fn point(&mut self) -> Point {
        self.eat(b'@');
        let (is_relative, x) = (self.eat(K::Step), self.expression_after(b'('));
        self.expect(b',');
        Point {
            is_relative,
            x,
            y: self.expression_before(b')'),
        }
    }

    fn second_point(&mut self) -> Point {
        self.expect(b'-');
        self.point()
    }

    fn colour(&mut self) -> Option<Expr> {
        self.eat(b',').then(|| self.argument())?
    }

    fn image(&mut self) -> OrFault<Variable> {
        self.expect(b',');
        self.variable()
    }

    fn put_action(&mut self) -> PutAction {
        if self.eat(b',') {
            match self.choose(&PUT_ACTIONS) {
                Some(action) => return action,
                None => _ = self.fail(),
            }
        }
        PutAction::Xor
    }

    fn line_or_box(&mut self) -> Graphics<Parsed> {
        Graphics::Line {
            from: (!self.is_at(b'-')).then(|| self.point()),
            to: self.second_point(),
            colour: self.colour(),
            shape: self.line_shape(),
            style: self.further_expression(),
        }
    }

    fn line_shape(&mut self) -> LineShape {
        if !self.eat(b',') || self.is_at(b',') {
            LineShape::Line
        } else if self.eat("BF") || self.expect("B") && self.eat("F") {
            LineShape::FilledBox
        } else {
            LineShape::Box
        }
    }

    fn at_point(&mut self, word: K) -> Graphics<Parsed> {
        let at = self.point();
        let mut list = self.arguments(ListForm::AfterPoint);
        let command = match word {
            K::Pset => Graphics::Pset {
                at,
                colour: list.optional(),
            },
            K::Preset => Graphics::Preset {
                at,
                colour: list.optional(),
            },
            K::Circle => Graphics::Circle {
                centre: at,
                radius: list.required(),
                colour: list.optional(),
                start: list.optional(),
                end: list.optional(),
                aspect: list.optional(),
            },
            _ => Graphics::Paint {
                at,
                ink: list.optional(),
                border: list.optional(),
                background: list.optional(),
            },
        };
        list.finish();
        command
    }
}
