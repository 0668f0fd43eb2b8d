//! What can be told of a listing without running it. The original looks at a line only when it gets there.

mod evidence;
mod extensions;
mod names;
mod syntax;

use rustc_hash::FxHashSet;

pub use self::evidence::Evidence;
use self::extensions::foreign_statement;
use self::syntax::{FlawKind, LineFlaw, LineOutline};
use super::listing::{LinePart, parts, tokenise_printed};
use super::{CommodoreListing, ListedLine};
use crate::basic::limits;
use crate::listing::{Diagnostic, Missing, Severity, scanning_slip};

struct OutlinedLine<'a> {
    line: &'a ListedLine,
    outline: LineOutline,
}

pub struct ListingReview<'a> {
    listing: &'a CommodoreListing,
    lines: Vec<OutlinedLine<'a>>,
}

impl<'a> ListingReview<'a> {
    pub fn of(listing: &'a CommodoreListing) -> Self {
        let outlined = |line: &'a ListedLine| OutlinedLine {
            line,
            outline: LineOutline::of(&line.tokens),
        };
        let lines = listing.lines().iter().map(outlined).collect();
        Self { listing, lines }
    }

    pub fn evidence(&self) -> Evidence {
        evidence::evidence(self.listing, &self.lines)
    }

    pub fn faulty_lines(&self) -> usize {
        let flaws = self.lines.iter().filter(|line| line.outline.flaw.is_some());
        flaws.count() + self.listing.refused_lines
    }

    /// Whether no line has a fault, nor a blank within a name or a number.
    pub fn is_flawless(&self) -> bool {
        (self.lines.iter()).all(|line| line.outline.is_flawless(&line.line.tokens))
    }

    /// The warnings, or else the errors and then the warnings.
    pub fn diagnostics(&self) -> Result<Vec<Diagnostic>, Vec<Diagnostic>> {
        let numbers: FxHashSet<u16> = self.lines.iter().map(|it| it.line.number).collect();
        let faults = self
            .lines
            .iter()
            .flat_map(|OutlinedLine { line, outline }| {
                let lost = outline
                    .jumps
                    .iter()
                    .filter(|jump| !numbers.contains(&jump.0));
                let lost = lost.map(|(number, tokens)| {
                    let error =
                        Diagnostic::error(format!("?UNDEF'D STATEMENT  ERROR IN {}", line.number));
                    error
                        .at(self.listing.sources.place(line.span_of(tokens.clone())))
                        .note(format!("there is no line {number}"))
                        .for_lack_of(Some(Missing::Line((*number).into())))
                });
                lost.chain(outline.flaw.iter().map(|flaw| self.describe(line, flaw)))
            });
        let (errors, mut warnings): (Vec<_>, Vec<_>) =
            (faults.take(limits::ERRORS)).partition(|fault| fault.severity() == Severity::Error);
        warnings.extend(names::silent_keywords(&self.lines, &self.listing.sources));
        warnings.extend(names::aliases(&self.lines, &self.listing.sources));
        warnings.extend(self.warnings_for_a_run());
        warnings.truncate(limits::ERRORS);
        match errors.is_empty() {
            true => Ok(warnings),
            false => Err([errors, warnings].concat()),
        }
    }

    /// Those that are sure enough to be given even where nobody has asked for a check.
    pub fn warnings_for_a_run(&self) -> Vec<Diagnostic> {
        let unset = names::unset_variables(&self.lines, &self.listing.sources);
        (other_machine(self.listing)
            .into_iter()
            .chain(unset)
            .take(limits::ERRORS))
        .collect()
    }

    fn describe(&self, line: &ListedLine, flaw: &LineFlaw) -> Diagnostic {
        let error = |name| Diagnostic::error(format!("?{name}  ERROR IN {}", line.number));
        let diagnostic = match flaw.kind {
            FlawKind::Syntax(expected) => {
                let quote = if expected.len() == 1 { "`" } else { "" };
                let hint = syntax_hint(&line.tokens, flaw.tokens.start);
                error("SYNTAX")
                    .note(format!("expected {quote}{expected}{quote}"))
                    .hint(hint)
            }
            FlawKind::TypeMismatch => error("TYPE MISMATCH"),
            FlawKind::TooDeep => error("OUT OF MEMORY").note("the brackets are too deep"),
            FlawKind::Ignored => {
                Diagnostic::warning("what follows a jump's line number is ignored")
                    .hint(scanning_slip(self.listing.sources.text(line.span)))
            }
        };
        diagnostic.at(self
            .listing
            .sources
            .place(line.span_of(flaw.tokens.clone())))
    }
}

/// A warning for a listing that sets the VIC-20's colours or volume, and never the C64's chips.
fn other_machine(listing: &CommodoreListing) -> Option<Diagnostic> {
    let naming = |addresses: &[&[u8; 5]]| {
        listing.lines().iter().find_map(|line| {
            let mut numbers = line.tokens.array_windows();
            let at = numbers.position(|digits| addresses.contains(&digits))?;
            let is_code = parts(&line.tokens).nth(at)?.1 == LinePart::Code;
            is_code.then(|| line.span_of(at..at + 5))
        })
    };
    let own = naming(&[b"53248", b"53280", b"53281", b"54272", b"55296"]);
    let foreign = naming(&[b"36869", b"36878", b"36879", b"38400"]).filter(|_| own.is_none())?;
    let message = "this is an address of the VIC-20, but the program runs on a C64";
    Some(Diagnostic::warning(message).at(listing.sources.place(foreign)))
}

/// The likely cause of a syntax error at a token of a line.
pub fn syntax_hint(tokens: &[u8], offset: usize) -> Option<String> {
    (foreign_statement(tokens, offset).map(|foreign| foreign.hint))
        .or_else(|| scanning_slip(&super::spell(tokens)))
        .or_else(|| names::keyword_in_name(tokens, offset))
}

/// Whether a line of a page is a numbered line of this BASIC.
pub fn accepts(line: &str) -> bool {
    tokenise_printed(line).any(|tokens| LineOutline::of(&tokens).is_flawless(&tokens))
}
