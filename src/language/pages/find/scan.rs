//! Finds the listings of one block. Each grows both ways from a line that is plainly code.

use std::cell::OnceCell;

use super::fit::{Fit, Parsers, Syntax, first_word, may_start_listing};
use super::lines::{PageLine, lines_of};
use super::prose::{Case, is_capitalised, is_sentence};
use super::wrap::is_number;
use super::{Draft, DraftLine};
use crate::language::pages::keywords;
use crate::language::pages::lost_breaks::offset_in;
use crate::language::pages::text::{Block, Label, Page};
use crate::listing::{Diagnostic, MappedText, clean_all, number_of, split_number};

/// How many lines that are no code may stand within a listing, as at the turn of a page.
const LONGEST_GAP: usize = 200;
const USUAL_STEP: u32 = 10;

pub struct Scanner<'a> {
    pub(super) page: &'a Page,
    pub(super) parsers: &'a mut Parsers,
    pub(super) lines: Vec<PageLine>,
    block: Block,
    fits: Vec<[Option<Fit>; 2]>,
    /// Whether the block is meant to be all code, so that a line of it that is none is a mistake.
    is_all_code: bool,
    has_block_ifs: OnceCell<bool>,
    warnings: Vec<Diagnostic>,
}

/// What the lines so far say of the next.
#[derive(Clone, Copy)]
struct Context {
    syntax: Syntax,
    /// Of the nearest line that is taken.
    number: Option<u32>,
    case: Case,
    is_double_spaced: bool,
    /// The listing numbers only some of its lines.
    is_mixed: bool,
    /// The nearest line is a program's END.
    has_ended: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(
        page: &'a Page,
        block: &Block,
        is_called_code: bool,
        parsers: &'a mut Parsers,
    ) -> Self {
        let text = page.text.as_str();
        let lines = lines_of(text, block.range.clone(), parsers);
        let is_prose = |line: &&PageLine| {
            let line = &text[line.range()];
            !line.contains(['=', '"', ';', '!', '\'']) && is_sentence(line)
        };
        // A newsgroup's archive, or a scanned book, may have a whole text in one block.
        let is_all_code = (is_called_code || block.code.is_some())
            && lines
                .iter()
                .filter(is_prose)
                .nth(1 + lines.len() / 20)
                .is_none();
        Self {
            page,
            parsers,
            fits: vec![[None; 2]; lines.len()],
            lines,
            block: block.clone(),
            is_all_code,
            has_block_ifs: OnceCell::new(),
            warnings: Vec::new(),
        }
    }

    pub fn drafts(&mut self, syntaxes: &[Syntax]) -> Vec<Draft> {
        let (mut drafts, mut free, mut index) = (Vec::new(), 0, 0);
        while index < self.lines.len() {
            match syntaxes.iter().find(|&&syntax| self.is_seed(index, syntax)) {
                Some(&syntax) => {
                    let (draft, last) = self.grow(index, free, syntax);
                    drafts.push(draft);
                    (free, index) = (last + 1, last + 1);
                }
                None => index += 1,
            }
        }
        if drafts.is_empty() && (self.block.code.is_some() || self.is_all_code) {
            drafts.extend(
                syntaxes
                    .iter()
                    .filter_map(|&syntax| self.whole_block(syntax)),
            );
        }
        drafts
    }

    fn is_seed(&mut self, index: usize, syntax: Syntax) -> bool {
        let text = self.text(index).trim_start();
        if !may_start_listing(text, syntax) {
            return false;
        }
        match (syntax, self.fit(index, syntax), self.number(index)) {
            (_, Fit::Code, _) => true,
            (Syntax::Basic, Fit::Faulty | Fit::Words | Fit::Assignment, Some(number)) => {
                let is_alone = self
                    .lines
                    .get(index + 1)
                    .is_none_or(|next| next.follows_blank);
                let may_be_heading = !is_round(number) && is_alone && !text.contains(['=', '"']);
                !may_be_heading && !self.starts_capitalised(index) || self.is_all_code
            }
            (Syntax::Basic, Fit::Words, None) => {
                !text.contains(char::is_lowercase)
                    || !first_word(text).contains(char::is_lowercase) && !is_sentence(text)
            }
            (Syntax::Assembler, Fit::Comment, _) => self.parsers.hidden_statements(text) > 0,
            _ => false,
        }
    }

    /// For a block of code that has no line to grow from, such as one of constants.
    fn whole_block(&mut self, syntax: Syntax) -> Option<Draft> {
        let is_code = |fit| {
            matches!(
                fit,
                Fit::Words | Fit::Assignment | Fit::Faulty | Fit::Comment
            )
        };
        (0..self.lines.len())
            .all(|index| is_code(self.fit(index, syntax)))
            .then(|| {
                let lines = (0..self.lines.len())
                    .map(|index| self.draft_line(index, syntax))
                    .collect();
                self.draft(syntax, lines)
            })
    }

    /// With the index of its last line. Lines before `free` belong to another.
    fn grow(&mut self, seed: usize, free: usize, syntax: Syntax) -> (Draft, usize) {
        let mut lines = self.lines_before(seed, free, syntax);
        let first = seed - lines.len();
        let first_number = lines
            .iter()
            .find_map(DraftLine::number)
            .or(self.number(seed));
        let mut next = seed;
        loop {
            let (line, last) = self.whole_line(next, syntax);
            lines.push(line);
            let is_mixed = self.number(seed).is_none();
            let context = Context {
                is_mixed,
                ..self.context(next, syntax)
            };
            let (taken, following) = self.lines_after(last, context, first_number);
            let end = taken.last().copied().unwrap_or(last);
            lines.extend(
                taken
                    .into_iter()
                    .map(|index| self.draft_line(index, syntax)),
            );
            match following {
                Some(following) => next = following,
                None => {
                    if first > free {
                        self.warn_of_neighbour(first - 1, first, syntax);
                    }
                    self.warn_of_neighbour(end + 1, end + 1, syntax);
                    let mut draft = self.draft(syntax, lines);
                    draft.follows_new =
                        first > 0 && self.text(first - 1).trim().eq_ignore_ascii_case("NEW");
                    return (draft, end);
                }
            }
        }
    }

    /// A line that touches a listing may be a slip of it, or a comment that has lost its mark.
    fn warn_of_neighbour(&mut self, index: usize, lower_of_pair: usize, syntax: Syntax) {
        if self
            .lines
            .get(lower_of_pair)
            .is_none_or(|line| line.follows_blank)
        {
            return;
        }
        let text = self.text(index).trim();
        let is_heading = Case::of(text) == Case::Capitalised && text.len() > 3
            || !text.is_ascii()
            || text.ends_with(':');
        let is_doubtful = match self.fit(index, syntax) {
            Fit::Sentence => self.is_all_code,
            Fit::Other | Fit::Faulty => !is_heading && text.contains(char::is_alphabetic),
            _ => false,
        };
        if is_doubtful {
            self.warn(index, "this line is left out, as no part of the listing");
        }
    }

    fn lines_before(&mut self, seed: usize, free: usize, syntax: Syntax) -> Vec<DraftLine> {
        let (mut first, mut context) = (seed, self.context(seed, syntax));
        context.has_ended = false;
        while first > free {
            let is_adjacent = !self.lines[first].follows_blank;
            let rises = self
                .number(first - 1)
                .zip(context.number)
                .is_some_and(|(this, next)| this < next);
            if !self.belongs(first - 1, context, is_adjacent, rises) {
                break;
            }
            first -= 1;
            context.number = self.number(first).or(context.number);
        }
        if first > free
            && !self.lines[first].follows_blank
            && self.cut_prose_off(first - 1, context)
        {
            first -= 1;
        }
        (first..seed)
            .map(|index| self.draft_line(index, syntax))
            .collect()
    }

    /// A listing's first line may stand after the words that announce it.
    fn cut_prose_off(&mut self, index: usize, context: Context) -> bool {
        let (Some(next), text) = (context.number, self.text(index)) else {
            return false;
        };
        let starts = text
            .split([' ', ']', ':', '：'])
            .map(|word| offset_in(text, word));
        let mut earlier = starts
            .filter(|&at| at > 0 && number_of(&text[at..]).is_some_and(|number| number < next));
        let Some(at) = earlier.by_ref().take(8).find(|&at| {
            matches!(
                self.parsers.fit(&text[at..], Syntax::Basic),
                Fit::Code | Fit::Assignment
            )
        }) else {
            return false;
        };
        self.lines[index] = self.lines[index].without_start(at);
        self.fits[index] = [None; 2];
        true
    }

    /// The lines that are taken between `last` and the next that is plainly code, and that line.
    fn lines_after(
        &mut self,
        last: usize,
        context: Context,
        first_number: Option<u32>,
    ) -> (Vec<usize>, Option<usize>) {
        let mut following = None;
        for index in (last + 1..self.lines.len()).take(LONGEST_GAP) {
            let (fit, is_adjacent) = (
                self.fit(index, context.syntax),
                !self.lines[index].follows_blank,
            );
            let starts_over = context.syntax == Syntax::Basic
                && self
                    .number(index)
                    .is_some_and(|number| Some(number) <= first_number);
            let changes_kind = context.syntax == Syntax::Basic
                && !is_adjacent
                && self.number(index).is_some() != context.number.is_some()
                && (context.has_ended || !self.is_all_code && !context.is_double_spaced);
            let is_own_line = match fit {
                Fit::Code => true,
                _ if self.lines[index].was_split && self.number(index).is_some() => true,
                Fit::Faulty | Fit::Words | Fit::Assignment => self.belongs(
                    index,
                    context,
                    is_adjacent && index == last + 1,
                    self.rises(index, context),
                ),
                _ => self.rises(index, context) && self.is_lone_line_number(index),
            };
            match fit {
                _ if is_own_line && (starts_over || changes_kind) => break,
                _ if is_own_line => {
                    following = Some(index);
                    break;
                }
                Fit::Command
                    if context.number.is_some() || !self.is_all_code || context.has_ended =>
                {
                    break;
                }
                Fit::Sentence
                    if !(self.is_all_code || is_adjacent && self.rises(index, context)) =>
                {
                    break;
                }
                _ => {}
            }
        }
        match following {
            Some(end) => (
                (last + 1..end)
                    .filter(|&index| self.belongs_inside(index, end, context))
                    .collect(),
                following,
            ),
            None => {
                let later = last + 1..self.lines.len();
                let is_taken = |&index: &usize| {
                    self.belongs(
                        index,
                        context,
                        !self.lines[index].follows_blank,
                        self.rises(index, context),
                    )
                };
                (later.take_while(is_taken).collect(), None)
            }
        }
    }

    /// Whether a line that is not plainly code goes with the listing beside it.
    fn belongs(
        &mut self,
        index: usize,
        context: Context,
        is_adjacent: bool,
        is_in_order: bool,
    ) -> bool {
        let fit = self.fit(index, context.syntax);
        let has_same_case = match Case::of(self.text(index)) {
            Case::Lower
                if !self.text(index).contains(['=', '"', '$', '#']) && fit == Fit::Faulty =>
            {
                context.case == Case::Lower
            }
            Case::Capitalised => context.case == Case::Capitalised,
            _ => true,
        };
        let text = self.text(index).trim_start();
        let own_number = self
            .number(index)
            .filter(|_| context.syntax == Syntax::Basic);
        match (context.number, own_number, fit) {
            (Some(near), Some(number), Fit::Sentence) => {
                is_adjacent
                    && is_in_order
                    && is_round(number)
                    && number.abs_diff(near) <= USUAL_STEP
                    && text.split(' ').next().is_some_and(is_number)
            }
            (_, _, Fit::Code | Fit::Command | Fit::Sentence) => false,
            _ if is_number(text) => false,
            (Some(near), Some(number), Fit::Other) => {
                is_adjacent
                    && is_in_order
                    && (is_round(number) || text.contains('"'))
                    && number.abs_diff(near) <= 100
                    && split_number(text)
                        .1
                        .trim_start()
                        .starts_with(char::is_alphabetic)
                    && !context.has_ended
            }
            (Some(_), Some(number), _) => {
                let may_be_running_head = !is_round(number)
                    && !context.is_double_spaced
                    && (text.split_whitespace().count() > 2 || fit == Fit::Faulty)
                    && !text.contains(['=', '"']);
                is_adjacent && (is_in_order || fit == Fit::Faulty || self.is_all_code)
                    || is_in_order && has_same_case && !may_be_running_head
            }
            (_, _, Fit::Comment) => {
                is_adjacent
                    || self.is_all_code
                    || context.number.is_none()
                    || context.is_double_spaced
            }
            (Some(_), None, Fit::Words | Fit::Faulty) => {
                (is_adjacent || context.is_mixed) && has_same_case
            }
            (Some(_), None, _) => false,
            (None, ..) if context.has_ended => fit == Fit::Words && starts_routine(text),
            (None, _, Fit::Other) => self.is_all_code && own_number.is_none(),
            (None, _, Fit::Assignment) => true,
            (None, ..) if self.is_all_code => true,
            (None, _, Fit::Words) if context.syntax == Syntax::Assembler => true,
            (None, _, Fit::Faulty) if context.is_double_spaced => has_same_case,
            (None, ..) => {
                has_same_case
                    && (is_adjacent || fit == Fit::Words || text.contains(['=', '"', '#', '$']))
            }
        }
    }

    /// As `belongs`, for a line that has code on both sides.
    fn belongs_inside(&mut self, index: usize, following: usize, context: Context) -> bool {
        let touches = [
            !self.lines[index].follows_blank,
            !self.lines[index + 1].follows_blank,
        ];
        let fit = self.fit(index, context.syntax);
        let is_in_order = self.rises(index, context) && self.number(index) < self.number(following);
        let is_taken = match context.number {
            _ if is_number(self.text(index)) && touches != [true; 2] => return false,
            _ if is_number(self.text(index)) => false,
            _ if fit == Fit::Comment => true,
            Some(_) if self.is_all_code || is_in_order => touches.contains(&true),
            Some(_) => {
                touches == [true; 2]
                    && self
                        .text(index)
                        .contains(|c: char| c.is_ascii_punctuation())
            }
            None => self.is_all_code || touches == [true; 2],
        };
        let is_taken =
            is_taken || self.belongs(index, context, touches.contains(&true), is_in_order);
        let is_near_code =
            keywords::near(first_word(split_number(self.text(index)).1.trim_start()))
                .next()
                .is_some();
        if !is_taken && (is_in_order && (fit != Fit::Other || is_near_code) || touches == [true; 2])
        {
            self.warn(
                index,
                "this line is left out, as a page number or a running head",
            );
        }
        is_taken
    }

    /// A printer that wraps at blanks leaves the number of a long line by itself.
    fn is_lone_line_number(&mut self, index: usize) -> bool {
        is_number(self.text(index))
            && self
                .lines
                .get(index + 1)
                .is_some_and(|next| !next.follows_blank)
            && self.number(index + 1).is_none()
            && matches!(
                self.fit(index + 1, Syntax::Basic),
                Fit::Code | Fit::Assignment | Fit::Faulty
            )
            && self.text(index + 1).trim().len() > 30
    }

    fn rises(&self, index: usize, context: Context) -> bool {
        context.number.is_some() && self.number(index) > context.number
    }

    fn context(&self, index: usize, syntax: Syntax) -> Context {
        let body = split_number(self.text(index)).1.trim();
        Context {
            syntax,
            number: self.number(index).filter(|_| syntax == Syntax::Basic),
            case: Case::of(self.text(index)),
            is_double_spaced: self.lines[index].follows_blank
                && self
                    .lines
                    .get(index + 1)
                    .is_none_or(|next| next.follows_blank),
            is_mixed: false,
            has_ended: syntax == Syntax::Basic
                && body.eq_ignore_ascii_case("END")
                && self.number(index).is_none(),
        }
    }

    /// With the index of the last line that it holds.
    fn whole_line(&mut self, index: usize, syntax: Syntax) -> (DraftLine, usize) {
        let mut line = self.draft_line(index, syntax);
        if syntax == Syntax::Assembler {
            return (line, index);
        }
        let joined = self.unwrapped(index);
        if joined.last > index {
            (line.text, line.fit, line.parts) = (joined.text, Fit::Code, 1 + joined.last - index);
        }
        (line, joined.last)
    }

    fn draft_line(&mut self, index: usize, syntax: Syntax) -> DraftLine {
        DraftLine {
            text: self.mapped(index),
            fit: self.fit(index, syntax),
            line: self.lines[index],
            parts: 1,
        }
    }

    fn draft(&mut self, syntax: Syntax, lines: Vec<DraftLine>) -> Draft {
        Draft {
            syntax,
            lines,
            label: self.block.code.or(self.is_all_code.then_some(Label::None)),
            follows_new: false,
            warnings: std::mem::take(&mut self.warnings),
        }
    }

    pub(super) fn warn(&mut self, index: usize, message: &str) {
        let start = self.lines[index].range().end - self.text(index).trim_start().len();
        self.warnings
            .push(Diagnostic::warning(message).at(self.page.place(start)));
    }

    pub(super) fn fit(&mut self, index: usize, syntax: Syntax) -> Fit {
        let text = self.text(index);
        *self.fits[index][syntax as usize].get_or_insert_with(|| {
            match self.lines[index].was_split {
                true => self.parsers.fit(&text.replace('\n', " "), syntax),
                false => self.parsers.fit(text, syntax),
            }
        })
    }

    pub(super) fn text(&self, index: usize) -> &'a str {
        &self.page.text.as_str()[self.lines[index].range()]
    }

    /// A line that was split off may have been wrapped too.
    pub(super) fn mapped(&self, index: usize) -> MappedText {
        let mut mapped = MappedText::default();
        for (count, part) in self.text(index).lines().enumerate() {
            let start = offset_in(self.page.text.as_str(), part);
            mapped.insert(if count == 0 { "" } else { " " });
            mapped.append(&self.page.text, start..start + part.len());
        }
        mapped
    }

    pub(super) fn number(&self, index: usize) -> Option<u32> {
        let text = self.text(index).trim_start();
        match text.chars().next() {
            Some('０'..='９') => number_of(clean_all(text).as_str()),
            _ => number_of(text),
        }
    }

    pub(super) fn indent(&self, index: usize) -> usize {
        self.text(index)
            .chars()
            .take_while(|c| c.is_whitespace())
            .map(|c| if c == '\t' { 8 } else { 1 })
            .sum()
    }

    fn starts_capitalised(&self, index: usize) -> bool {
        is_capitalised(split_number(self.text(index)).1.trim_start())
    }

    /// Where it has, a line that ends in THEN is whole.
    pub(super) fn has_block_ifs(&self) -> bool {
        *self.has_block_ifs.get_or_init(|| {
            let text = self.page.text.as_str()[self.block.range.clone()].to_ascii_uppercase();
            text.lines().any(|line| {
                ["END IF", "ENDIF"]
                    .iter()
                    .any(|end| split_number(line).1.trim_start().starts_with(end))
            })
        })
    }
}

/// Line numbers mostly are, and page numbers and counts mostly are not.
fn is_round(number: u32) -> bool {
    number.is_multiple_of(5)
}

pub fn starts_routine(line: &str) -> bool {
    let word = first_word(line.trim_start());
    ["EXTERNAL", "MODULE", "MERGE", "SUB", "FUNCTION"]
        .iter()
        .any(|start| word.eq_ignore_ascii_case(start))
}
