//! How likely a piece is, by its spelling and by which names are used as labels.

use rustc_hash::{FxHashMap, FxHashSet};

use super::piece::is_spelled_as_name;
use super::{Kind, Piece};
use crate::asm::Form;
use crate::cpu::Mnemonic;

/// What a statement adds to a reading. A word of a comment adds nothing.
pub type Score = i32;
const STATEMENT: Score = 8;
const KNOWN_NAME: Score = 1;
const USED_LABEL: Score = 4;
/// An unused label that is spelled as no word is.
const ODD_LABEL: Score = -1;
const UNUSED_LABEL: Score = -7;
/// Such as `and then`.
const PROSE_INSTRUCTION: Score = -3;
/// Comments hold old code more often than they are empty.
pub const CODE_AT_COMMENT_START: Score = -7;
const STRAY_WORD: Score = -20;
/// A reading that scores this little less than the best puts it in doubt.
pub const UNCERTAINTY: Score = 2;

/// What the last reading says of the names in the text.
#[derive(Default)]
pub struct Names<'a> {
    /// With where the first statement that uses each starts, and how many do.
    used: FxHashMap<&'a str, (usize, usize)>,
    defined: FxHashSet<&'a str>,
    /// Places where a name is only mentioned, since a likelier place defines it.
    mentions: FxHashSet<usize>,
    /// Places that were chosen among several that may define a name.
    guesses: FxHashSet<usize>,
}

impl<'a> Names<'a> {
    pub fn learn(&mut self, text: &'a str, reading: &[Piece]) {
        self.used.clear();
        let mut definitions: FxHashMap<(&str, usize), Vec<usize>> = FxHashMap::default();
        let mut zone = 0;
        for (index, piece) in reading.iter().enumerate() {
            let written = &text[piece.range.clone()];
            let opens_zone = ["!z", "!Z", "!macro"]
                .iter()
                .any(|start| written.starts_with(start));
            zone += usize::from(opens_zone);
            for name in piece.uses(text) {
                self.used.entry(name).or_insert((piece.range.start, 0)).1 += 1;
            }
            if let Some(name) = piece
                .defines(text)
                .filter(|name| !name.starts_with(['+', '-', '@']))
            {
                let scope = match name.starts_with('.') {
                    // Macros have names of their own, and may share one.
                    _ if written.starts_with("!macro") => usize::MAX - index,
                    true => zone,
                    false => 0,
                };
                definitions.entry((name, scope)).or_default().push(index);
            }
        }
        self.defined = definitions.keys().map(|&(name, _)| name).collect();
        for ((name, _), mut rivals) in definitions.into_iter().filter(|(_, all)| all.len() > 1) {
            rivals.sort_by_cached_key(|&index| Evidence::of(text, reading, index, name));
            let (best, second) = (rivals[0], rivals[1]);
            if Evidence::of(text, reading, second, name) <= Evidence::Possible {
                self.guesses.insert(reading[best].range.start);
            }
            let is_optional =
                |&&index: &&usize| Evidence::of(text, reading, index, name) != Evidence::Certain;
            let mentions = rivals[1..].iter().filter(is_optional);
            self.mentions
                .extend(mentions.map(|&index| reading[index].range.start));
        }
    }

    pub fn score(&self, text: &str, piece: &Piece) -> Score {
        let written = &text[piece.range.clone()];
        let known = piece
            .uses(text)
            .filter(|name| self.defined.contains(name))
            .count()
            .min(1) as Score;
        match piece.form() {
            None => STRAY_WORD,
            Some(Form::Label) => self.score_of_label(written, piece.range.start),
            Some(Form::Separator) if written == ":" => 0,
            Some(Form::Instruction(_)) if known == 0 && !piece.is_plainly_code(text) => {
                PROSE_INSTRUCTION
            }
            Some(Form::MacroCall) if known == 0 && !self.defined.is_empty() => KNOWN_NAME,
            Some(Form::Assignment) if !piece.is_plainly_code(text) => {
                let name = piece.defines(text).unwrap_or_default();
                let is_used =
                    self.used.contains_key(name) && !self.mentions.contains(&piece.range.start);
                if is_used { STATEMENT } else { ODD_LABEL }
            }
            // The title of a zone is no label, so the word after `!zone` is seldom one.
            Some(Form::Directive) if written.eq_ignore_ascii_case("!zone") => {
                STATEMENT - USED_LABEL + 1
            }
            Some(_) => STATEMENT + known * KNOWN_NAME,
        }
    }

    fn score_of_label(&self, name: &str, at: usize) -> Score {
        match self.used.get(name) {
            _ if self.mentions.contains(&at) => 2 * UNUSED_LABEL,
            Some(_) if self.guesses.contains(&at) => UNCERTAINTY,
            // In `asl x`, the only use of `x` cannot vouch for the label `x`.
            Some(&(user, 1)) if user < at && at - user <= "asl ".len() => UNUSED_LABEL,
            Some(_) => USED_LABEL,
            None if name.starts_with(['.', '@']) => UNCERTAINTY,
            None if is_spelled_as_name(name) && !self.defined.contains(name) => ODD_LABEL,
            None => UNUSED_LABEL,
        }
    }
}

/// How likely a word is to define the name that it spells, from the likeliest down.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    /// It can be neither an operand nor a word of a comment.
    Certain,
    /// Execution cannot run into it, or data follow it.
    Likely,
    Possible,
    /// It ends a comment on a statement that uses it, or may be an operand.
    Unlikely,
}

impl Evidence {
    fn of(text: &str, reading: &[Piece], index: usize, name: &str) -> Self {
        use Mnemonic::{Asl, Dec, Inc, Jmp, Lsr, Rol, Ror, Rti, Rts};
        let written = |piece: &Piece| &text[piece.range.clone()];
        let mut earlier = reading[..index].iter().rev();
        let Some(before) = earlier.clone().next() else {
            return Self::Certain;
        };
        let statement = earlier.find(|piece| piece.form().is_some());
        let starts_line = text[before.range.end..reading[index].range.start].contains('\n');
        let has_colon = reading
            .get(index + 1)
            .is_some_and(|next| written(next) == ":");
        let names_data = reading
            .get(index + 1)
            .is_some_and(|next| next.form() == Some(Form::Directive));
        match (&before.kind, before.form(), statement.and_then(Piece::form)) {
            _ if starts_line || reading[index].is_plainly_code(text) => Self::Certain,
            (_, Some(Form::Instruction(Asl | Lsr | Rol | Ror | Inc | Dec)), _)
                if written(before).len() == 3 =>
            {
                Self::Unlikely
            }
            (_, Some(Form::Directive), _) if written(before).eq_ignore_ascii_case("!zone") => {
                Self::Unlikely
            }
            (_, Some(Form::MacroCall), _) if !written(before).contains(' ') => Self::Unlikely,
            (Kind::Statement(_) | Kind::Stray, ..) => Self::Certain,
            _ if has_colon || names_data => Self::Likely,
            _ if statement.is_some_and(|last| last.uses(text).any(|used| used == name)) => {
                Self::Unlikely
            }
            (.., Some(Form::Instruction(Jmp | Rts | Rti) | Form::Directive)) => Self::Likely,
            _ => Self::Possible,
        }
    }
}
