//! Languages near to ours, which deserve one message in the place of many.

use super::{Diagnostic, Place, split_number};

/// The languages that one of our parsers may be handed by mistake.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Neighbours {
    StructuredBasics,
    HomeComputerBasics,
    Assemblers,
}

/// Marks are in lower case, parted by `|`. `^` and `~` stand for a statement's start and end, and a
/// last `#` for any digit.
struct Neighbour {
    name: &'static str,
    kind: Neighbours,
    /// One of these is enough.
    marks: &'static str,
    /// It takes two of these, since each could be a single slip.
    weak_marks: &'static str,
}

#[rustfmt::skip]
const NEIGHBOURS: [Neighbour; 11] = {
    use Neighbours::{Assemblers, HomeComputerBasics, StructuredBasics};
    const fn row(name: &'static str, kind: Neighbours, marks: &'static str, weak_marks: &'static str) -> Neighbour {
        Neighbour { name, kind, marks, weak_marks }
    }
    [
        row("QBasic", StructuredBasics,
            " as integer| as long| as single| as double| as string|dim shared |^end type",
            "^const |^cls~|^screen #|^locate #|^color #|^defint |^randomize timer"),
        row("BBC BASIC", HomeComputerBasics,
            "^def proc|^defproc|^endproc~|^vdu #|^vdu#|^gcol #|^gcol#|^*fx",
            "^mode #|^mode#|^proc|^colour #|^colour#|^repeat~|^until |^envelope |^move |^clg~"),
        row("N88-BASIC", HomeComputerBasics,
            "gosub *|gosub*|goto *|goto*|then *|^console #|^console ,|^color=(|^get@|^put@|kacnv$|kmid$",
            "^*|^roll #|^cls 3"),
        row("MSX BASIC", HomeComputerBasics,
            "^put sprite|^putsprite|^vpoke|^on sprite|^onsprite|^sprite on|^spriteon|^on interval|^oninterval|^set page",
            ""),
        row("ZX Spectrum BASIC", HomeComputerBasics,
            "^border #|^paper #|^ink #|^print at |^bright #|^flash #|^print ink |^print paper ",
            "^pause #|^plot #|^beep .|^beep #|^over #|^inverse #"),
        row("TRS-80 BASIC", HomeComputerBasics,
            "^print@|^print @|^?@|^set(|^set (|^reset(|^reset (|^pmode #|^pmode#|^pcls",
            ""),
        row("Applesoft BASIC", HomeComputerBasics,
            "^htab |^htab#|^vtab |^vtab#|^hplot|^hcolor|^hgr~|^hgr2~|^hlin |^vlin |^onerr goto|^pr##",
            "^home~|^gr~|^text~|^inverse~|^normal~|^flash~|^get "),
        row("KickAssembler", Assemblers,
            "basicupstart|^.const |^.var |^.pc |^.pc=|^.label |^.for |^.for(|^.fill |^#import",
            ""),
        row("ca65", Assemblers,
            "^.segment|^.proc |^.endproc|^.setcpu|^.import |^.export |.res #|^.endmacro|^.zeropage|.asciiz|^.org \
             |^.include~|^.code~",
            ""),
        row("DASM", Assemblers,
            "^processor #|^seg~|^seg |^seg.u| subroutine~|^subroutine~|dc.b |dc.w |ds.b |^mac |^repend~",
            ""),
        row("Turbo Macro Pro", Assemblers,
            ".null~|.shift~|.screen~|.block~|^.bend~|^.endm~|.rta |^.offs ",
            ""),
    ]
};

impl Neighbours {
    /// The error for the first of these faulty lines that gives its language away.
    pub fn suggested_by<'a>(
        self,
        faults: impl IntoIterator<Item = &'a Place>,
    ) -> Option<Diagnostic> {
        let mut weak: Vec<(&str, &str)> = Vec::new();
        for place in faults {
            let code = statements_of(&place.text);
            for neighbour in NEIGHBOURS.iter().filter(|it| it.kind == self) {
                for mark in found_in(&code, neighbour.weak_marks) {
                    if !weak.contains(&(neighbour.name, mark)) {
                        weak.push((neighbour.name, mark));
                    }
                }
                let mut own = weak.iter().filter(|(name, _)| *name == neighbour.name);
                if found_in(&code, neighbour.marks).next().is_some() || own.nth(1).is_some() {
                    return Some(self.error(neighbour.name).at(place.clone()));
                }
            }
        }
        None
    }

    fn error(self, name: &str) -> Diagnostic {
        let hint = match self {
            Self::StructuredBasics => "typein runs Full BASIC, and GW-BASIC with line numbers",
            Self::HomeComputerBasics => {
                "typein runs the BASICs of the IBM PC and the C64, and Full BASIC"
            }
            Self::Assemblers => "typein reads ACME's syntax, and runs any assembler's .prg file",
        };
        Diagnostic::error(format!("this looks like {name}, which is not supported"))
            .hint(hint.to_owned())
    }
}

fn found_in(code: &str, marks: &'static str) -> impl Iterator<Item = &'static str> {
    (marks.split_terminator('|')).filter(|mark| match mark.strip_suffix('#') {
        Some(start) => {
            (code.split(start).skip(1)).any(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        }
        None => code.contains(mark),
    })
}

/// In lower case, without its number, comments and strings, and each between `^` and `~`.
fn statements_of(line: &str) -> String {
    let parts = split_number(line).1.split('"').step_by(2);
    let code: String = parts.map(str::to_ascii_lowercase).collect();
    let end = [code.find(['!', ';', '\'']), code.find("rem ")];
    let code = &code[..end.into_iter().flatten().min().unwrap_or(code.len())];
    let after_then = code.split("then ").skip(1);
    let statements = [code]
        .into_iter()
        .chain(after_then)
        .flat_map(|it| it.split(':'));
    statements.flat_map(|it| ["^", it.trim(), "~"]).collect()
}
