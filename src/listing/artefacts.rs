//! Undoes what printing and copying did to a listing, outside its strings and comments.

use super::MappedText;

/// What the cleaner must know of a language: where its strings and comments are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    FullBasic,
    GwBasic,
    Assembler,
    /// Play scripts and panels.
    Script,
}

impl Notation {
    fn starts_comment(self, c: char) -> bool {
        match self {
            Self::FullBasic => c == '!' || c == '\'',
            Self::GwBasic => c == '\'',
            Self::Assembler => c == ';',
            Self::Script => false,
        }
    }

    /// Whether what follows `so_far` is unquoted text of DATA, IMAGE or REM.
    fn is_in_data(self, so_far: &str, was_in_data: bool, context: Context) -> bool {
        let ends_with = |word: &str| {
            let start = so_far.len().saturating_sub(word.len());
            so_far
                .get(start..)
                .is_some_and(|end| end.eq_ignore_ascii_case(word))
                && so_far[..start]
                    .bytes()
                    .rev()
                    .take(12)
                    .all(|byte| byte.is_ascii_digit() || byte == b' ')
        };
        let is_basic = matches!(self, Self::FullBasic | Self::GwBasic);
        was_in_data
            || (is_basic
                && matches!(context, Context::Code)
                && ["data ", "image", "rem "].into_iter().any(ends_with))
    }

    fn has_escapes(self) -> bool {
        matches!(self, Self::Assembler | Self::Script)
    }
}

/// Text for a parser. `saved` has LF line ends. Every line keeps its place.
pub fn clean(saved: &str, notation: Notation) -> MappedText {
    let mut cleaned = MappedText::default();
    if saved.is_ascii() && !saved.contains("...") && !saved.contains("```") {
        cleaned.push(saved, 0);
        return cleaned;
    }
    let mut start = 0;
    for line in saved.split_inclusive('\n') {
        let content = line.trim_end_matches('\n');
        match content {
            _ if is_filler(content) => {}
            _ if content.is_ascii() => cleaned.push(content, start),
            _ => clean_line(content, start, notation, &mut cleaned),
        }
        cleaned.push(&line[content.len()..], start + content.len());
        start += line.len();
    }
    cleaned
}

fn clean_line(line: &str, start: usize, notation: Notation, cleaned: &mut MappedText) {
    let mut context = Context::Code;
    let line_start = cleaned.len();
    let mut is_data = false;
    for (index, saved) in line.char_indices() {
        is_data = notation.is_in_data(&cleaned.as_str()[line_start..], is_data, context);
        if let Some(meant) = context.read(saved, notation, is_data) {
            cleaned.push(meant.encode_utf8(&mut [0; 4]), start + index);
        }
    }
}

/// Cleans strings and comments too, for text in which it is not yet known where they end.
pub fn clean_all(text: &str) -> MappedText {
    let mut cleaned = MappedText::default();
    if text.is_ascii() {
        cleaned.push(text, 0);
        return cleaned;
    }
    for (index, saved) in text.char_indices() {
        if let Some(meant) = plain(saved) {
            cleaned.push(meant.encode_utf8(&mut [0; 4]), index);
        }
    }
    cleaned.push("", text.len());
    cleaned
}

#[derive(Clone, Copy)]
enum Context {
    Code,
    /// With the quote that opened the string, as it was saved.
    Quoted(char),
    Escaped(char),
    Comment,
}

impl Context {
    /// The character that the author meant by `c`, if any. `is_data` keeps letters and signs as they are.
    fn read(&mut self, c: char, notation: Notation, is_data: bool) -> Option<char> {
        match *self {
            Self::Code => {
                let meant = plain(c).map(|meant| {
                    if is_data && !matches!(meant, ' ' | '"') {
                        c
                    } else {
                        meant
                    }
                })?;
                if notation.starts_comment(meant) && !is_data {
                    *self = Self::Comment;
                } else if meant == '"' || (meant == '\'' && notation == Notation::Assembler) {
                    *self = Self::Quoted(c);
                }
                return Some(meant);
            }
            Self::Quoted(quote)
                if c == quote || (!quote.is_ascii() && plain(c) == plain(quote)) =>
            {
                *self = Self::Code;
                return plain(c);
            }
            Self::Quoted(quote) if c == '\\' && notation.has_escapes() => {
                *self = Self::Escaped(quote);
            }
            Self::Escaped(quote) => *self = Self::Quoted(quote),
            Self::Quoted(_) | Self::Comment => {}
        }
        Some(c)
    }
}

/// The ASCII that a typographer's character stands for. One that has no width stands for nothing.
fn plain(c: char) -> Option<char> {
    const FULL_WIDTH_OFFSET: u32 = 0xfee0;
    Some(match c {
        _ if c.is_ascii() => c,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => return None,
        '！'..='～' => char::from_u32(u32::from(c) - FULL_WIDTH_OFFSET)?,
        '“' | '”' | '„' | '″' => '"',
        '‘' | '’' | '′' => '\'',
        '‐'..='―' | '−' => '-',
        '×' => '*',
        _ if c.is_whitespace() => ' ',
        _ => c,
    })
}

/// A Markdown fence, or a row of dots that stands for lines printed earlier.
pub fn is_filler(line: &str) -> bool {
    let line = line.trim();
    line.starts_with("```")
        || (line.len() >= 3
            && line
                .chars()
                .all(|c| matches!(c, '.' | '…' | '⋮' | '・' | '．')))
}
