//! The words that mean something in some place. None of them is reserved.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use strum::EnumString;

use crate::asm::output::Layout;
use crate::asm::value::{Binary, Function};

/// A pseudo-op, without its `!`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Directive {
    Data(Layout),
    Hex,
    Fill,
    Skip,
    Align,
    ConvTab,
    Text,
    Pet,
    Scr,
    Raw,
    ScrXor,
    Xor,
    To,
    Source,
    Binary,
    Zone,
    SymbolList,
    If,
    IfDef,
    IfNotDef,
    For,
    Do,
    While,
    Set,
    EndOfFile,
    Warn,
    Error,
    Serious,
    Macro,
    InitMem,
    PseudoPc,
    Cpu,
    LongRegisters,
    ShortRegisters,
    Address,
    Cbm,
    RealPc,
    Basic,
    LabelledZone,
    Repeat,
    End,
    Realign,
    Media,
    MediaTables,
    Bank,
    /// It steers C64 Studio's messages, listing or debugger, and changes no byte.
    Ignored,
    /// One of C64 Studio's that is refused.
    Unsupported,
}

impl Directive {
    pub const SPELLINGS: &[(&[&str], Self)] = &[
        (&["byte", "by", "8", "08"], Self::Data(Layout::BYTE)),
        (&["word", "wo", "16", "le16"], Self::Data(Layout::WORD)),
        (&["24", "le24"], Self::Data(Layout::low_first(3))),
        (&["32", "le32", "dword"], Self::Data(Layout::low_first(4))),
        (&["be16"], Self::Data(Layout::high_first(2))),
        (&["be24"], Self::Data(Layout::high_first(3))),
        (&["be32"], Self::Data(Layout::high_first(4))),
        (&["hex", "h"], Self::Hex),
        (&["fill", "fi"], Self::Fill),
        (&["skip"], Self::Skip),
        (&["align"], Self::Align),
        (&["convtab", "ct"], Self::ConvTab),
        (&["text", "tx"], Self::Text),
        (&["pet"], Self::Pet),
        (&["scr"], Self::Scr),
        (&["raw"], Self::Raw),
        (&["scrxor"], Self::ScrXor),
        (&["xor"], Self::Xor),
        (&["to"], Self::To),
        (&["source", "src"], Self::Source),
        (&["binary", "bin", "bi"], Self::Binary),
        (&["zone", "zn", "subzone", "sz"], Self::Zone),
        (&["symbollist", "sl"], Self::SymbolList),
        (&["if"], Self::If),
        (&["ifdef"], Self::IfDef),
        (&["ifndef"], Self::IfNotDef),
        (&["for"], Self::For),
        (&["do"], Self::Do),
        (&["while"], Self::While),
        (&["set"], Self::Set),
        (&["endoffile", "eof"], Self::EndOfFile),
        (&["warn", "message"], Self::Warn),
        (&["error"], Self::Error),
        (&["serious"], Self::Serious),
        (&["macro"], Self::Macro),
        (&["initmem"], Self::InitMem),
        (&["pseudopc"], Self::PseudoPc),
        (&["cpu"], Self::Cpu),
        (&["al", "rl"], Self::LongRegisters),
        (&["as", "rs"], Self::ShortRegisters),
        (&["address", "addr"], Self::Address),
        (&["cbm"], Self::Cbm),
        (&["realpc"], Self::RealPc),
        (&["basic"], Self::Basic),
        (&["lzone"], Self::LabelledZone),
        (&["repeat"], Self::Repeat),
        (&["end"], Self::End),
        (&["realign"], Self::Realign),
        (&["nowarn", "list", "trace"], Self::Ignored),
        (&["media"], Self::Media),
        (&["mediasrc"], Self::MediaTables),
        (&["bank"], Self::Bank),
        (
            &["jumplist", "ifdefparam", "ifndefparam"],
            Self::Unsupported,
        ),
    ];

    /// Whether only C64 Studio has it.
    pub fn is_studios(self) -> bool {
        use Directive::*;
        matches!(
            self,
            Basic | LabelledZone | Repeat | Realign | Media | MediaTables | Bank | Ignored
        )
    }

    pub fn named(name: &str) -> Option<Self> {
        static BY_NAME: LazyLock<FxHashMap<&str, Directive>> = LazyLock::new(|| {
            let rows = Directive::SPELLINGS.iter();
            rows.flat_map(|(spellings, directive)| spellings.iter().map(|&it| (it, *directive)))
                .collect()
        });
        match name.bytes().any(|byte| byte.is_ascii_uppercase()) {
            true => BY_NAME.get(&*name.to_ascii_lowercase()).copied(),
            false => BY_NAME.get(name).copied(),
        }
    }
}

/// A word of an operand or of a pseudo-op's arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Word {
    X,
    Y,
    Not,
    Else,
    In,
    While,
    Until,
    To,
    Step,
    Once,
    Again,
    Overlay,
    Invisible,
    Peek,
    PeekW,
    #[strum(disabled)]
    Operator(Binary),
    #[strum(disabled)]
    Function(Function),
}

impl Word {
    pub fn named(lower_case: &str) -> Option<Self> {
        let operator = match lower_case {
            "div" => Binary::IntegerDivide,
            "mod" => Binary::Remainder,
            "asl" | "lsl" => Binary::ShiftLeft,
            "asr" => Binary::ShiftRight,
            "lsr" => Binary::LogicalShiftRight,
            "and" => Binary::And,
            "xor" | "eor" => Binary::Xor,
            "or" => Binary::Or,
            other => {
                return (other.parse().ok()).or_else(|| other.parse().ok().map(Self::Function));
            }
        };
        Some(Self::Operator(operator))
    }
}
