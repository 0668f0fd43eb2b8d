//! Text encodings of saved listings.

use std::borrow::Cow;

use strum::{Display, EnumString, VariantNames};

use super::{CodePage, likelihood};

/// Enough of a file to tell its encoding by.
const SAMPLE_BYTES: usize = 1 << 14;

/// How the bytes of a saved listing stand for characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(ascii_case_insensitive)]
pub enum Encoding {
    #[strum(to_string = "utf-8", serialize = "utf8")]
    Utf8,
    #[strum(to_string = "shift-jis", serialize = "shift_jis", serialize = "sjis")]
    ShiftJis,
    #[strum(to_string = "cp1252", serialize = "windows-1252", serialize = "latin1")]
    Cp1252,
    #[strum(to_string = "cp437", serialize = "ibm437")]
    Cp437,
    #[strum(to_string = "cp866", serialize = "ibm866")]
    Cp866,
    #[strum(to_string = "euc-jp", serialize = "eucjp")]
    EucJp,
    #[strum(to_string = "cp1251", serialize = "windows-1251")]
    Cp1251,
    #[strum(to_string = "koi8-r", serialize = "koi8r")]
    Koi8R,
    #[strum(to_string = "utf-16le", serialize = "utf-16", serialize = "utf16")]
    Utf16Le,
    #[strum(to_string = "utf-16be")]
    Utf16Be,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{encoding} has no `{character}` (U+{:04X})", *character as u32)]
pub struct MissingCharacter {
    pub character: char,
    pub encoding: Encoding,
}

impl Encoding {
    pub fn detect(bytes: &[u8]) -> Self {
        let valid = || str::from_utf8(bytes).is_ok().then_some(Self::Utf8);
        (Self::marked(bytes).or_else(valid)).unwrap_or_else(|| Self::likeliest(&sample(bytes)))
    }

    /// What a byte-order mark says.
    fn marked(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [0xff, 0xfe, ..] => Some(Self::Utf16Le),
            [0xfe, 0xff, ..] => Some(Self::Utf16Be),
            [0xef, 0xbb, 0xbf, ..] => Some(Self::Utf8),
            _ => None,
        }
    }

    fn likeliest(sample: &[u8]) -> Self {
        // Of equals, the last is taken.
        let candidates = [
            Self::Koi8R,
            Self::Cp1251,
            Self::Cp866,
            Self::Cp437,
            Self::EucJp,
            Self::ShiftJis,
            Self::Cp1252,
        ];
        candidates
            .into_iter()
            .max_by_key(|encoding| encoding.likelihood(sample))
            .unwrap_or(Self::Cp1252)
    }

    fn likelihood(self, bytes: &[u8]) -> i64 {
        let text = self.decode(bytes);
        if text.contains(char::REPLACEMENT_CHARACTER) {
            i64::MIN
        } else {
            likelihood::score(&text)
        }
    }

    /// For a listing that is known to be for the IBM PC.
    pub(crate) fn detect_from_pc(bytes: &[u8]) -> Self {
        if let Some(marked) = Self::marked(bytes) {
            return marked;
        }
        // Some pairs of box characters happen to be valid UTF-8.
        let are_boxes = |text: &str| {
            let is_foreign = |c| {
                [CodePage::Cp437, CodePage::Cp866]
                    .iter()
                    .all(|page| page.byte(c).is_none())
            };
            bytes.iter().all(|byte| matches!(byte, ..0x80 | 0xb0..0xe0))
                && text.chars().any(is_foreign)
        };
        if bytes.is_ascii() || str::from_utf8(bytes).is_ok_and(|text| !are_boxes(text)) {
            return Self::Utf8;
        }
        match CodePage::detect(bytes) {
            CodePage::Cp437 => Self::Cp437.unless_plainly_wrong(bytes),
            CodePage::Cp866 => Self::Cp866.unless_plainly_wrong(bytes),
        }
    }

    /// A PC's listing may have been saved again on another system.
    fn unless_plainly_wrong(self, bytes: &[u8]) -> Self {
        const MARGIN: i64 = 20;
        let sample = sample(bytes);
        let high_bytes = sample.iter().filter(|byte| !byte.is_ascii()).count() as i64;
        match Self::detect(bytes) {
            Self::Cp1252
                if !bytes.contains(&b'"') && bytes.contains(&0x93) && bytes.contains(&0x94) =>
            {
                Self::Cp1252
            }
            other
                if other != Self::Utf8
                    && other.likelihood(&sample)
                        > (3 * high_bytes).max(self.likelihood(&sample) + MARGIN) =>
            {
                other
            }
            _ => self,
        }
    }

    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        match self.codec() {
            Ok(codec) => codec.decode_with_bom_removal(bytes).0,
            Err(page) => page.decode(bytes).into(),
        }
    }

    /// The bytes of each such character that [`Self::decode`] gives. Not for UTF-16.
    pub(super) fn characters_beyond_ascii(self, bytes: &[u8]) -> Vec<&[u8]> {
        let Ok(codec) = self.codec() else {
            return (bytes.chunks(1).filter(|byte| !self.decode(byte).is_ascii())).collect();
        };
        let marked = bytes.strip_prefix("\u{feff}".as_bytes());
        let bytes = marked.filter(|_| self == Self::Utf8).unwrap_or(bytes);
        let mut decoder = codec.new_decoder_without_bom_handling();
        let (mut characters, mut start, mut text) = (Vec::new(), 0, String::with_capacity(16));
        for end in 1..=bytes.len() {
            let _ = decoder.decode_to_string(&bytes[end - 1..end], &mut text, false);
            // A second character shows that this byte has cut the first one short.
            let first_end = end - usize::from(text.chars().count() > 1);
            for (character, end) in text.drain(..).zip([first_end, end]) {
                characters.extend((!character.is_ascii()).then(|| &bytes[start..end]));
                start = end;
            }
        }
        characters
    }

    /// The bytes that `text` has in a file of this encoding.
    pub fn encode(self, text: &str) -> Result<Vec<u8>, MissingCharacter> {
        if let Some(character) = text.chars().find(|&c| !c.is_ascii() && !self.has(c)) {
            return Err(MissingCharacter {
                character,
                encoding: self,
            });
        }
        let units = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
        Ok(match (self, self.codec()) {
            (Self::Utf16Le, _) => units().flat_map(u16::to_le_bytes).collect(),
            (Self::Utf16Be, _) => units().flat_map(u16::to_be_bytes).collect(),
            (_, Ok(codec)) => codec.encode(text).0.into_owned(),
            (_, Err(page)) => page.encode(text),
        })
    }

    fn has(self, character: char) -> bool {
        match self.codec() {
            Ok(codec) => !codec.encode(character.encode_utf8(&mut [0; 4])).2,
            Err(page) => page.byte(character).is_some(),
        }
    }

    /// The encoding of the strings that an assembler makes of such a file's text.
    pub fn of_strings(self) -> Self {
        match self {
            Self::Utf16Le | Self::Utf16Be => Self::Utf8,
            other => other,
        }
    }

    pub(crate) fn code_page(self) -> Option<CodePage> {
        self.codec().err()
    }

    /// A codec of the web's, or else one of the PC's code pages.
    fn codec(self) -> Result<&'static encoding_rs::Encoding, CodePage> {
        match self {
            Self::Utf8 => Ok(encoding_rs::UTF_8),
            Self::ShiftJis => Ok(encoding_rs::SHIFT_JIS),
            Self::Cp1252 => Ok(encoding_rs::WINDOWS_1252),
            Self::EucJp => Ok(encoding_rs::EUC_JP),
            Self::Cp1251 => Ok(encoding_rs::WINDOWS_1251),
            Self::Koi8R => Ok(encoding_rs::KOI8_R),
            Self::Utf16Le => Ok(encoding_rs::UTF_16LE),
            Self::Utf16Be => Ok(encoding_rs::UTF_16BE),
            Self::Cp437 => Err(CodePage::Cp437),
            Self::Cp866 => Err(CodePage::Cp866),
        }
    }
}

/// Whole lines, of those that are not plain ASCII.
fn sample(bytes: &[u8]) -> Vec<u8> {
    let mut sample = Vec::new();
    let lines = bytes.split_inclusive(|byte| matches!(byte, b'\r' | b'\n'));
    for line in lines.filter(|line| !line.is_ascii()) {
        sample.extend(line);
        if sample.len() >= SAMPLE_BYTES {
            break;
        }
    }
    sample
}

#[cfg(test)]
mod tests {
    use super::Encoding::{self, *};

    #[test]
    fn a_frame_is_not_russian() {
        let text = format!("10 PRINT \"╔{0}╗\"\n20 PRINT \"╚{0}╝\"\n", "═".repeat(30));
        assert_eq!(
            Encoding::detect_from_pc(&Cp437.encode(&text).unwrap()),
            Cp437
        );
    }

    #[test]
    fn short_texts_are_told_apart() {
        let cases: [(&str, &[Encoding]); 5] = [
            ("PRINT \"黒の番です\"", &[Utf8, ShiftJis, EucJp]),
            (
                "PRINT \"Игра окончена, ваш счет\"",
                &[Utf8, Cp866, Cp1251, Koi8R],
            ),
            ("PRINT \"ИГРА ОКОНЧЕНА\"", &[Cp866, Cp1251, Koi8R]),
            ("PRINT \"Größe und Höhe\"", &[Cp1252, Cp437]),
            ("PRINT “hello”", &[Cp1252]),
        ];
        for (text, encodings) in cases {
            for encoding in encodings {
                let bytes = encoding.encode(text).unwrap();
                assert_eq!(Encoding::detect(&bytes).decode(&bytes), text, "{encoding}");
            }
        }
    }
}
