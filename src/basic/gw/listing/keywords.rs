//! The table of reserved words and operators.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeywordKind {
    /// It starts a statement.
    Statement,
    Function,
    /// It starts a statement, and is a function too.
    Both,
    /// The original has it, and here it raises an error that says so.
    Unsupported,
    /// An operator, or a later word of a statement.
    Other,
}

/// The 8-bit BASICs find it anywhere, even inside what looks like a name. Their programs may use
/// the other words as names.
const RUNS_TOGETHER: u8 = 1;
/// Numbers after it are line numbers.
const TAKES_LINES: u8 = 2;
/// A name or a number may follow it without a blank.
const PREFIX: u8 = 4;
/// In the other BASICs it is a name.
const TANDY: u8 = 8;

/// Words that are not stored as one token: names that some statements give a meaning to, and
/// keywords with a `$` after them.
const UNRESERVED: [&str; 14] = [
    "ACCESS", "ALL", "APPEND", "AS", "BASE", "BF", "OUTPUT", "RANDOM", "SEG", "SHARED", "ENVIRON$",
    "ERDEV$", "INPUT$", "VARPTR$",
];

struct Row {
    /// In a stored program. One above 255 takes two bytes, the high one first.
    code: u16,
    spelling: &'static str,
    kind: KeywordKind,
    flags: u8,
}

macro_rules! keywords {
    ($($code:literal $name:ident $spelling:literal $kind:ident $($flag:ident)*;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Keyword {
            $($name,)*
        }

        static ROWS: &[Row] = &[
            $(Row { code: $code, spelling: $spelling, kind: KeywordKind::$kind, flags: 0 $(| $flag)* },)*
        ];

        impl Keyword {
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            fn with_code(code: u16) -> Option<Self> {
                match code {
                    $($code => Some(Self::$name),)*
                    _ => None,
                }
            }
        }
    };
}

keywords! {
    0x81 End "END" Statement RUNS_TOGETHER;
    0x82 For "FOR" Statement RUNS_TOGETHER;
    0x83 Next "NEXT" Statement RUNS_TOGETHER;
    0x84 Data "DATA" Statement RUNS_TOGETHER;
    0x85 Input "INPUT" Statement RUNS_TOGETHER;
    0x86 Dim "DIM" Statement RUNS_TOGETHER;
    0x87 Read "READ" Statement RUNS_TOGETHER;
    0x88 Let "LET" Statement RUNS_TOGETHER;
    0x89 Goto "GOTO" Statement RUNS_TOGETHER TAKES_LINES;
    0x8a Run "RUN" Statement RUNS_TOGETHER TAKES_LINES;
    0x8b If "IF" Statement RUNS_TOGETHER;
    0x8c Restore "RESTORE" Statement RUNS_TOGETHER TAKES_LINES;
    0x8d Gosub "GOSUB" Statement RUNS_TOGETHER TAKES_LINES;
    0x8e Return "RETURN" Statement RUNS_TOGETHER TAKES_LINES;
    0x8f Rem "REM" Statement RUNS_TOGETHER;
    0x90 Stop "STOP" Statement RUNS_TOGETHER;
    0x91 Print "PRINT" Statement RUNS_TOGETHER;
    0x92 Clear "CLEAR" Statement RUNS_TOGETHER;
    0x93 List "LIST" Statement TAKES_LINES;
    0x94 New "NEW" Statement;
    0x95 On "ON" Statement RUNS_TOGETHER;
    0x96 Wait "WAIT" Statement;
    0x97 Def "DEF" Statement RUNS_TOGETHER;
    0x98 Poke "POKE" Statement RUNS_TOGETHER;
    0x99 Cont "CONT" Unsupported;
    0x9c Out "OUT" Statement;
    0x9d Lprint "LPRINT" Statement RUNS_TOGETHER;
    0x9e Llist "LLIST" Statement TAKES_LINES;
    0xa0 Width "WIDTH" Statement;
    0xa1 Else "ELSE" Other RUNS_TOGETHER TAKES_LINES;
    0xa2 Tron "TRON" Statement;
    0xa3 Troff "TROFF" Statement;
    0xa4 Swap "SWAP" Statement;
    0xa5 Erase "ERASE" Statement;
    0xa6 Edit "EDIT" Unsupported TAKES_LINES;
    0xa7 Error "ERROR" Statement RUNS_TOGETHER;
    0xa8 Resume "RESUME" Statement RUNS_TOGETHER TAKES_LINES;
    0xa9 Delete "DELETE" Statement TAKES_LINES;
    0xaa Auto "AUTO" Unsupported TAKES_LINES;
    0xab Renum "RENUM" Unsupported TAKES_LINES;
    0xac Defstr "DEFSTR" Statement RUNS_TOGETHER;
    0xad Defint "DEFINT" Statement RUNS_TOGETHER;
    0xae Defsng "DEFSNG" Statement RUNS_TOGETHER;
    0xaf Defdbl "DEFDBL" Statement RUNS_TOGETHER;
    0xb0 Line "LINE" Statement;
    0xb1 While "WHILE" Statement RUNS_TOGETHER;
    0xb2 Wend "WEND" Statement RUNS_TOGETHER;
    0xb3 Call "CALL" Unsupported;
    0xb7 Write "WRITE" Statement;
    0xb8 Option "OPTION" Statement;
    0xb9 Randomize "RANDOMIZE" Statement RUNS_TOGETHER;
    0xba Open "OPEN" Statement;
    0xbb Close "CLOSE" Statement;
    0xbc Load "LOAD" Statement;
    0xbd Merge "MERGE" Statement;
    0xbe Save "SAVE" Statement;
    0xbf Color "COLOR" Statement;
    0xc0 Cls "CLS" Statement RUNS_TOGETHER;
    0xc1 Motor "MOTOR" Statement;
    0xc2 Bsave "BSAVE" Statement;
    0xc3 Bload "BLOAD" Statement;
    0xc4 Sound "SOUND" Statement;
    0xc5 Beep "BEEP" Statement;
    0xc6 Pset "PSET" Statement;
    0xc7 Preset "PRESET" Statement;
    0xc8 Screen "SCREEN" Both;
    0xc9 Key "KEY" Statement;
    0xca Locate "LOCATE" Statement RUNS_TOGETHER;
    0xcc To "TO" Other RUNS_TOGETHER;
    0xcd Then "THEN" Other RUNS_TOGETHER TAKES_LINES;
    0xce Tab "TAB(" Other RUNS_TOGETHER PREFIX;
    0xcf Step "STEP" Other RUNS_TOGETHER;
    0xd0 Usr "USR" Unsupported PREFIX;
    0xd1 Fn "FN" Other RUNS_TOGETHER PREFIX;
    0xd2 Spc "SPC(" Other RUNS_TOGETHER PREFIX;
    0xd3 Not "NOT" Other RUNS_TOGETHER;
    0xd4 Erl "ERL" Function TAKES_LINES;
    0xd5 Err "ERR" Function;
    0xd6 String "STRING$" Function RUNS_TOGETHER;
    0xd7 Using "USING" Other RUNS_TOGETHER;
    0xd8 Instr "INSTR" Function RUNS_TOGETHER;
    0xd9 Apostrophe "'" Other;
    0xda Varptr "VARPTR" Function;
    0xdb Csrlin "CSRLIN" Function;
    0xdc Point "POINT" Function;
    0xdd Off "OFF" Other;
    0xde Inkey "INKEY$" Function RUNS_TOGETHER;
    0xe6 Greater ">" Other;
    0xe7 Equal "=" Other;
    0xe8 Less "<" Other;
    0xe9 Plus "+" Other;
    0xea Minus "-" Other;
    0xeb Times "*" Other;
    0xec Divide "/" Other;
    0xed Power "^" Other;
    0xee And "AND" Other RUNS_TOGETHER;
    0xef Or "OR" Other RUNS_TOGETHER;
    0xf0 Xor "XOR" Other;
    0xf1 Eqv "EQV" Other;
    0xf2 Imp "IMP" Other;
    0xf3 Mod "MOD" Other;
    0xf4 Quotient "\\" Other;
    0xfd81 Cvi "CVI" Function;
    0xfd82 Cvs "CVS" Function;
    0xfd83 Cvd "CVD" Function;
    0xfd84 Mki "MKI$" Function;
    0xfd85 Mks "MKS$" Function;
    0xfd86 Mkd "MKD$" Function;
    0xfd8b Exterr "EXTERR" Function;
    0xfe81 Files "FILES" Statement;
    0xfe82 Field "FIELD" Statement;
    0xfe83 System "SYSTEM" Statement;
    0xfe84 Name "NAME" Statement;
    0xfe85 Lset "LSET" Statement;
    0xfe86 Rset "RSET" Statement;
    0xfe87 Kill "KILL" Statement;
    0xfe88 Put "PUT" Statement;
    0xfe89 Get "GET" Statement;
    0xfe8a Reset "RESET" Statement;
    0xfe8b Common "COMMON" Statement;
    0xfe8c Chain "CHAIN" Statement;
    0xfe8d Date "DATE$" Both;
    0xfe8e Time "TIME$" Both;
    0xfe8f Paint "PAINT" Statement;
    0xfe90 Com "COM" Other;
    0xfe91 Circle "CIRCLE" Statement;
    0xfe92 Draw "DRAW" Statement;
    0xfe93 Play "PLAY" Both;
    0xfe94 Timer "TIMER" Both;
    0xfe95 Erdev "ERDEV" Function;
    0xfe96 Ioctl "IOCTL" Unsupported;
    0xfe97 Chdir "CHDIR" Statement;
    0xfe98 Mkdir "MKDIR" Statement;
    0xfe99 Rmdir "RMDIR" Statement;
    0xfe9a Shell "SHELL" Unsupported;
    0xfe9b Environ "ENVIRON" Statement;
    0xfe9c View "VIEW" Statement;
    0xfe9d Window "WINDOW" Statement;
    0xfe9e Pmap "PMAP" Function;
    0xfe9f Palette "PALETTE" Statement;
    0xfea0 Lcopy "LCOPY" Statement;
    0xfea1 Calls "CALLS" Unsupported;
    0xfea4 Noise "NOISE" Statement TANDY;
    0xfea5 Pcopy "PCOPY" Statement;
    0xfea6 Term "TERM" Unsupported TANDY;
    0xfea7 Lock "LOCK" Statement;
    0xfea8 Unlock "UNLOCK" Statement;
    0xff81 Left "LEFT$" Function RUNS_TOGETHER;
    0xff82 Right "RIGHT$" Function RUNS_TOGETHER;
    0xff83 Mid "MID$" Both RUNS_TOGETHER;
    0xff84 Sgn "SGN" Function RUNS_TOGETHER;
    0xff85 Int "INT" Function RUNS_TOGETHER;
    0xff86 Abs "ABS" Function RUNS_TOGETHER;
    0xff87 Sqr "SQR" Function RUNS_TOGETHER;
    0xff88 Rnd "RND" Function RUNS_TOGETHER;
    0xff89 Sin "SIN" Function RUNS_TOGETHER;
    0xff8a Log "LOG" Function RUNS_TOGETHER;
    0xff8b Exp "EXP" Function RUNS_TOGETHER;
    0xff8c Cos "COS" Function RUNS_TOGETHER;
    0xff8d Tan "TAN" Function RUNS_TOGETHER;
    0xff8e Atn "ATN" Function RUNS_TOGETHER;
    0xff8f Fre "FRE" Function RUNS_TOGETHER;
    0xff90 Inp "INP" Function;
    0xff91 Pos "POS" Function RUNS_TOGETHER;
    0xff92 Len "LEN" Function RUNS_TOGETHER;
    0xff93 Str "STR$" Function RUNS_TOGETHER;
    0xff94 Val "VAL" Function RUNS_TOGETHER;
    0xff95 Asc "ASC" Function RUNS_TOGETHER;
    0xff96 Chr "CHR$" Function RUNS_TOGETHER;
    0xff97 Peek "PEEK" Function RUNS_TOGETHER;
    0xff98 Space "SPACE$" Function RUNS_TOGETHER;
    0xff99 Oct "OCT$" Function;
    0xff9a Hex "HEX$" Function;
    0xff9b Lpos "LPOS" Function;
    0xff9c Cint "CINT" Function;
    0xff9d Csng "CSNG" Function;
    0xff9e Cdbl "CDBL" Function;
    0xff9f Fix "FIX" Function;
    0xffa0 Pen "PEN" Function;
    0xffa1 Stick "STICK" Function;
    0xffa2 Strig "STRIG" Both;
    0xffa3 Eof "EOF" Function;
    0xffa4 Loc "LOC" Function;
    0xffa5 Lof "LOF" Function;
}

impl Keyword {
    fn row(self) -> &'static Row {
        &ROWS[self as usize]
    }

    fn has(self, flag: u8) -> bool {
        self.row().flags & flag != 0
    }

    /// The words that statements start with.
    pub fn statements() -> impl Iterator<Item = Self> {
        Self::of_kind(KeywordKind::Statement)
    }

    pub fn functions() -> impl Iterator<Item = Self> {
        Self::of_kind(KeywordKind::Function)
    }

    /// Every word that a program can use, reserved or not. Some come more than once.
    pub fn spellings() -> impl Iterator<Item = &'static str> {
        let reserved = Self::statements()
            .chain(Self::functions())
            .chain(Self::of_kind(KeywordKind::Other));
        let words = reserved.filter(|word| !word.is_sign());
        words
            .map(|word| word.spelling().trim_end_matches('('))
            .chain(UNRESERVED)
    }

    fn of_kind(kind: KeywordKind) -> impl Iterator<Item = Self> {
        let all = Self::ALL.iter().copied();
        all.filter(move |word| word.kind() == kind || word.kind() == KeywordKind::Both)
    }

    /// `word` is in upper case.
    pub fn spelled(word: &[u8]) -> Option<Self> {
        static TABLE: LazyLock<FxHashMap<&[u8], Keyword>> = LazyLock::new(|| {
            let entry = |&word: &Keyword| (word.spelling().as_bytes(), word);
            Keyword::ALL.iter().map(entry).collect()
        });
        TABLE.get(word).copied()
    }

    /// The word whose code `stored` starts with.
    pub fn stored_at(stored: &[u8]) -> Option<Self> {
        Self::with_code(match *stored {
            [high @ 0xfd..=0xff, low, ..] => u16::from_be_bytes([high, low]),
            _ => (*stored.first()?).into(),
        })
    }

    /// The longest word of the 8-bit BASICs that `text`, in upper case, starts with.
    pub fn run_together_at(text: &[u8]) -> Option<Self> {
        static BY_INITIAL: LazyLock<FxHashMap<u8, Vec<Keyword>>> = LazyLock::new(|| {
            let mut words = FxHashMap::<_, Vec<_>>::default();
            for &word in Keyword::ALL.iter().filter(|word| word.has(RUNS_TOGETHER)) {
                words
                    .entry(word.spelling().as_bytes()[0])
                    .or_default()
                    .push(word);
            }
            words
        });
        let words = BY_INITIAL.get(text.first()?)?.iter().copied();
        let found = words.filter(|word| text.starts_with(word.spelling().as_bytes()));
        found.max_by_key(|word| word.spelling().len())
    }

    /// Such as `PRINT`, `TAB(`, `MID$` or `<`.
    pub fn spelling(self) -> &'static str {
        self.row().spelling
    }

    pub fn kind(self) -> KeywordKind {
        self.row().kind
    }

    pub fn code(self) -> impl ExactSizeIterator<Item = u8> {
        let code = self.row().code;
        code.to_be_bytes()
            .into_iter()
            .skip(usize::from(code <= 0xff))
    }

    pub fn is_sign(self) -> bool {
        self.spelling().len() == 1
    }

    pub fn starts_remark(self) -> bool {
        matches!(self, Self::Rem | Self::Apostrophe)
    }

    pub fn is_tandys(self) -> bool {
        self.has(TANDY)
    }

    pub fn is_prefix(self) -> bool {
        self.has(PREFIX)
    }

    pub fn takes_line_numbers(self) -> bool {
        self.has(TAKES_LINES)
    }
}
