//! What the original takes without a word, or refuses without saying why.

use rustc_hash::FxHashSet;

use super::GwCompiler;
use crate::basic::gw::listing::{Keyword, Lexeme, Line, Token};
use crate::basic::gw::syntax::tree::{Expr, StatementKind};
use crate::basic::gw::{GwError, LocatedError, Name, Type};
use crate::basic::limits;
use crate::listing::{Diagnostic, Place, Span, did_you_mean, never_set, scanning_slip, slip_for};

/// Of a longer program, names are not compared with each other.
const MOST_NAMES: usize = 2_000;

impl GwCompiler {
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let at = |span| self.listing.sources.place(span);
        let cut_short = self.listing.cut_short_at.map(|span| {
            let message = "loading stops here, as in the original: a bare number deletes a line, and there is no such line";
            (Diagnostic::warning(message).at(at(span)))
                .hint("to keep an empty line, put REM in it".to_owned())
        });
        let loss = (self.listing.first_loss.as_ref())
            .map(|(span, loss)| Diagnostic::warning(loss).at(at(*span)));
        let slips = self
            .neighbouring(Token::Number, Token::Name)
            .filter_map(|span| {
                let hint = scanning_slip(self.listing.sources.text(span))?;
                let warning = Diagnostic::warning("this is read as a number and a name");
                Some(warning.at(at(span)).hint(hint))
            });
        let all = slips.chain(self.unset_variables()).take(limits::ERRORS);
        all.chain(cut_short).chain(loss).collect()
    }

    /// PRINT takes a name and a number for two items, even in `PRINT AT 3,4`.
    pub fn misread_items(&self) -> Vec<Place> {
        let spans = self.neighbouring(Token::Name, Token::Number);
        let spans = spans.filter(|&span| self.listing.sources.text(span).contains(' '));
        (spans
            .take(limits::ERRORS)
            .map(|span| self.listing.sources.place(span)))
        .collect()
    }

    fn neighbouring(&self, first: Token, second: Token) -> impl Iterator<Item = Span> {
        let pairs = (self.listing.lines()).flat_map(|line| line.lexemes.array_windows());
        let pairs = pairs.filter(move |[a, b]| a.token == first && b.token == second);
        pairs.map(|[a, b]: &[Lexeme; 2]| a.span.to(b.span))
    }

    /// Old programs count on a first value of zero, so only a likely slip is reported.
    fn unset_variables(&self) -> impl Iterator<Item = Diagnostic> {
        let assigned = &self.outline.assigned;
        let names: Vec<String> = assigned.iter().map(ToString::to_string).collect();
        let faulty: FxHashSet<u16> = self.flaws().iter().map(|flaw| flaw.line).collect();
        let lines = self
            .listing
            .lines()
            .filter(move |it| !faulty.contains(&it.number));
        let mut seen = FxHashSet::default();
        lines
            .flat_map(|line| variables_of(line))
            .filter_map(move |(name, span)| {
                if assigned.contains(&name.stem)
                    || !seen.insert(name.stem)
                    || seen.len() + names.len() > MOST_NAMES
                {
                    return None;
                }
                let hint = slip_for(&name.stem.to_string(), &names)?;
                let warning = Diagnostic::warning(never_set(self.listing.sources.text(span)));
                Some(warning.at(self.listing.sources.place(span)).hint(hint))
            })
    }

    /// For a misspelt keyword, and for a string that is assigned to a number.
    pub fn hint_for(&self, LocatedError { error, line, span }: LocatedError) -> Option<String> {
        let statements = &self.outline.statements[self.line_start(line).ok()?..];
        let mut of_line = statements.iter().take_while(|it| it.line == line);
        let statement = of_line.find(|it| it.span.contains(span))?;
        let text = self.listing.sources.text(statement.span);
        let (word, rest) =
            text.split_at(text.bytes().take_while(u8::is_ascii_alphanumeric).count());
        match statement.kind() {
            StatementKind::Let {
                target,
                value: Expr::Text(_),
            } if error == GwError::TYPE_MISMATCH && target.name.kind != Some(Type::Text) => {
                Some(format!(
                    "a string variable's name ends in `$`: write `{}$`",
                    target.name.stem
                ))
            }
            _ if error != GwError::SYNTAX || rest.trim_start().starts_with(['=', '$', '%']) => None,
            _ if word.len() < 3 || Keyword::spellings().any(|it| it.eq_ignore_ascii_case(word)) => {
                None
            }
            _ => did_you_mean(word, Keyword::spellings()),
        }
    }
}

fn variables_of(line: &Line) -> impl Iterator<Item = (Name, Span)> {
    let pairs = line.lexemes.array_windows();
    let named = pairs.filter(|[before, it]| it.token == Token::Name && !before.is(Keyword::Fn));
    named.map(|[_, it]: &[Lexeme; 2]| (Name::read(line.characters(it)), it.span))
}
