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

    /// For a misspelt keyword, a string that is assigned to a number, and forms of other languages.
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
            _ if let Some(hint) = self.hint_for_form(error, text) => Some(hint),
            _ if error != GwError::SYNTAX || rest.trim_start().starts_with(['=', '$', '%']) => None,
            _ if word.len() < 3 || Keyword::spellings().any(|it| it.eq_ignore_ascii_case(word)) => {
                None
            }
            _ => did_you_mean(word, Keyword::spellings()),
        }
    }

    fn hint_for_form(&self, error: GwError, statement: &str) -> Option<String> {
        use Keyword::*;
        use Token::Word;
        let lexed = self.listing.tokens(statement);
        let tokens = Vec::from_iter(lexed.iter().map(|(token, _)| *token));
        let spelt = |index: usize| statement[lexed[index].1.clone()].to_ascii_uppercase();
        let has_twice = |sign: &str| {
            (1..tokens.len()).any(|index| spelt(index - 1) == sign && spelt(index) == sign)
        };
        let reserved = |index| {
            format!(
                "`{}` is a reserved word, and cannot name a variable",
                spelt(index)
            )
        };
        let has_screen =
            || (self.listing.lines()).any(|line| line.lexemes.iter().any(|it| it.is(Screen)));
        let hint = match (error, &tokens[..]) {
            (GwError::TYPE_MISMATCH, _) if (0..tokens.len()).any(|it| spelt(it) == "INKEY") => {
                "did you mean `INKEY$`?"
            }
            (GwError::ILLEGAL_CALL, [Word(Screen), Token::Number]) => {
                "this machine has no such mode; SCREEN 1, 2, 7, 8 and 9 have graphics on a PC"
            }
            (GwError::ILLEGAL_CALL, [Word(Line | Circle | Pset | Preset | Paint | Draw), ..])
                if !has_screen() =>
            {
                "a program starts in text mode: choose one with graphics first, such as SCREEN 1"
            }
            (error, _) if error != GwError::SYNTAX => return None,
            _ if has_twice("=") => "one `=` compares",
            _ if has_twice("&") || has_twice("|") => "conditions are joined by AND and OR",
            (_, [Word(End), Word(If), ..]) => {
                "there is no block IF: all of an IF stands on its one line"
            }
            (_, [Word(If), ..])
                if !tokens.contains(&Word(Then)) && !tokens.contains(&Word(Goto)) =>
            {
                "IF needs a THEN after its condition"
            }
            (
                _,
                [
                    Word(Circle | Pset | Preset | Paint),
                    Token::Name | Token::Number,
                    ..,
                ],
            ) => "a point is written in brackets: `(x, y)`",
            (_, [Word(Dim | For | Let | Read | Input), Word(_), ..]) => return Some(reserved(1)),
            (_, [Word(_), _, ..]) if spelt(1) == "=" => return Some(reserved(0)),
            _ => return None,
        };
        Some(hint.to_owned())
    }
}

fn variables_of(line: &Line) -> impl Iterator<Item = (Name, Span)> {
    let pairs = line.lexemes.array_windows();
    let named = pairs.filter(|[before, it]| it.token == Token::Name && !before.is(Keyword::Fn));
    named.map(|[_, it]: &[Lexeme; 2]| (Name::read(line.characters(it)), it.span))
}
