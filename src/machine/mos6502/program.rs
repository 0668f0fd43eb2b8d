//! From source or built files to machine code, and the address at which it starts.

use super::includes::DiskIncludes;
use super::stub::{self, BASIC_START};
use crate::asm::{self, AsmValue, LineMap, Options, Symbols};
use crate::hardware::computer::{ADDRESSES, CARTRIDGE_BANK, Crash, MemoryImage};
use crate::listing::{Diagnostic, Place, SavedFile, did_you_mean};
use crate::machine::{MachineKind, Settings, StartAddress};

/// What a file's name says that it holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum FileKind {
    Source,
    /// Machine code alone.
    Plain,
    /// Machine code after its load address.
    Addressed,
    Unsupported(&'static str),
}

impl FileKind {
    fn of(file: &SavedFile) -> Option<Self> {
        Some(match file.extension().as_str() {
            "asm" | "a" | "s" | "src" => Self::Source,
            "bin" => Self::Plain,
            "prg" | "p00" => Self::Addressed,
            "d71" | "d81" | "g64" => Self::Unsupported("a disk image other than a .d64"),
            "tap" => Self::Unsupported("a tape image other than a .t64"),
            "crt" => Self::Unsupported("a cartridge image"),
            _ => return None,
        })
    }
}

/// Whether a file's name says that it is for a 6502.
pub fn is_program(file: &SavedFile) -> bool {
    FileKind::of(file).is_some()
}

/// Whether a file's name says that it holds no text.
pub fn is_built(file: &SavedFile) -> bool {
    FileKind::of(file).is_some_and(|contents| contents != FileKind::Source)
}

/// Whether a `.prg` file is a BASIC program, and not the start of machine code that follows it.
pub fn is_basic(file: &SavedFile, settings: &Settings) -> bool {
    let is_as_saved = (settings.start_address.is_none() && settings.load_address.is_none())
        && (settings.roms.is_none() && settings.board == MachineKind::C64);
    match file.bytes.strip_prefix(&BASIC_START.to_le_bytes()) {
        Some(program) if is_as_saved && file.extension() == "prg" => {
            stub::is_linked(program) && !stub::leads_to_code(program)
        }
        _ => false,
    }
}

/// Machine code, with what is known of its source.
#[derive(Default)]
pub struct MachineCode {
    pub image: MemoryImage,
    pub(super) symbols: Symbols,
    pub(super) line_map: LineMap,
    /// Where its `!basic` leads, even if that stands where BASIC would not find it.
    stub_target: Option<u16>,
}

/// With any warnings; or else the errors.
type Built = Result<(MachineCode, Vec<Diagnostic>), Vec<Diagnostic>>;

impl MachineCode {
    pub fn build(files: &[SavedFile], settings: &Settings) -> Built {
        let refuse = |message: String| vec![Diagnostic::error(message)];
        let (mut program, mut warnings) = match (files, files.iter().find(|file| is_built(file))) {
            ([], _) => return Err(refuse("no listing is named".to_owned())),
            (_, None) => Self::assemble(files, settings)?,
            ([_], Some(file)) => (Self::unpack(file, settings).map_err(|e| vec![e])?, vec![]),
            (_, Some(file)) => {
                let name = file.path.display();
                return Err(refuse(format!(
                    "{name} cannot run together with other files"
                )));
            }
        };
        let (name, length) = (files[0].path.display(), program.image.bytes.len());
        if length == 0 {
            return Err([refuse(format!("{name} holds no code")), warnings].concat());
        }
        if usize::from(program.image.load_address) + length > ADDRESSES {
            let at = program.image.load_address;
            return Err(refuse(format!(
                "the {length} bytes of {name} do not fit into memory at ${at:04X}"
            )));
        }
        let chosen = (settings.start_address.as_ref()).map(|start| program.address_of(start));
        program.image.start = (chosen.transpose().map_err(|error| vec![error])?)
            .or_else(|| program.declared_start())
            .unwrap_or_else(|| program.likely_start(&mut warnings));
        Ok((program, warnings))
    }

    fn assemble(files: &[SavedFile], settings: &Settings) -> Built {
        let options = Options {
            encoding: settings.encoding,
            origin: settings.load_address,
            ignore_to: true,
            ..Options::default()
        };
        let mut includes = DiskIncludes {
            disk: &settings.disk,
            folders: &settings.folders,
            listing: &files[0].path,
        };
        let assembly = asm::assemble(files, &options, &mut includes)?;
        let mut image = MemoryImage::at(assembly.load_address, assembly.bytes);
        if assembly.requests.is_magic_desk && image.load_address == stub::CARTRIDGE {
            image.cartridge = Some(image.bytes[..].into());
            image.bytes.truncate(CARTRIDGE_BANK);
        }
        let program = Self {
            image,
            stub_target: assembly.start,
            symbols: assembly.symbols,
            line_map: assembly.line_map,
        };
        Ok((program, assembly.warnings))
    }

    fn unpack(file: &SavedFile, settings: &Settings) -> Result<Self, Diagnostic> {
        let name = file.path.display();
        let (own_address, bytes) = match (FileKind::of(file), without_p00_header(&file.bytes)) {
            (Some(FileKind::Unsupported(kind)), _) => {
                let message = format!("{name} is {kind}, which is not supported");
                let hint = "take the program out of it as a .prg file".to_owned();
                return Err(Diagnostic::error(message).hint(hint));
            }
            (Some(FileKind::Addressed), [low, high, bytes @ ..]) => {
                (Some(u16::from_le_bytes([*low, *high])), bytes)
            }
            (Some(FileKind::Addressed), _) => return Ok(Self::default()),
            _ => (None, &file.bytes[..]),
        };
        let fills_memory = (bytes.len() == ADDRESSES).then_some(0);
        let load_address = settings.load_address.or(own_address).or(fills_memory);
        let load_address = load_address.ok_or_else(|| {
            Diagnostic::error(format!("{name} does not say where it belongs"))
                .hint("give its address, as in --load '$c000'".to_owned())
        })?;
        Ok(Self {
            image: MemoryImage::at(load_address, bytes.to_vec()),
            ..Self::default()
        })
    }

    fn address_of(&self, start: &StartAddress) -> Result<u16, Diagnostic> {
        let name = match start {
            StartAddress::Number(address) => return Ok(*address),
            StartAddress::Label(name) => name,
        };
        let value = self.symbols.value(name).and_then(AsmValue::as_int);
        value
            .and_then(|value| value.try_into().ok())
            .ok_or_else(|| {
                let close = did_you_mean(name, self.symbols.iter().map(|(name, _)| name));
                let otherwise = "name a global label of the source, or an address such as '$c000'";
                Diagnostic::error(format!("there is no label `{name}` to start at"))
                    .hint(close.unwrap_or_else(|| otherwise.to_owned()))
            })
    }

    fn declared_start(&self) -> Option<u16> {
        stub::sys_address(self.bytes_from(BASIC_START))
            .or_else(|| stub::cartridge_start(self.bytes_from(stub::CARTRIDGE)))
            .or(self.stub_target)
    }

    /// The load address, unless the source has only sprites, music or other data there.
    fn likely_start(&self, warnings: &mut Vec<Diagnostic>) -> u16 {
        let lowest = self.image.load_address;
        let elsewhere = (self.line_map.first_instruction())
            .filter(|_| self.line_map.holds_only_data(lowest) && !self.begins_with_basic());
        let Some(start) = elsewhere else {
            return lowest;
        };
        let message = format!("there is only data at ${lowest:04X}, so the run starts here");
        let hint = format!("say where to start, as in --start '${start:04x}'");
        warnings.push(
            Diagnostic::warning(message)
                .at(self.place(start))
                .hint(hint),
        );
        start
    }

    fn bytes_from(&self, address: u16) -> &[u8] {
        let offset = address.checked_sub(self.image.load_address);
        let rest = offset.and_then(|offset| self.image.bytes.get(offset.into()..));
        rest.unwrap_or_default()
    }

    /// Whether it is a BASIC program that names no machine code to start.
    pub fn is_plain_basic(&self) -> bool {
        self.begins_with_basic() && self.declared_start().is_none()
    }

    /// Whether its BASIC does more than a `SYS` to a number.
    pub fn needs_interpreter(&self) -> bool {
        stub::needs_interpreter(self.bytes_from(BASIC_START))
    }

    pub fn begins_with_basic(&self) -> bool {
        stub::is_linked(self.bytes_from(BASIC_START))
    }

    pub fn place(&self, address: u16) -> Option<Place> {
        self.line_map.place(address)
    }

    /// Puts an error at the source line of an instruction, or else names its address.
    pub fn locate(&self, error: Diagnostic, instruction: u16) -> Diagnostic {
        match self.place(instruction) {
            Some(place) => error.at(place),
            None => error.note(format!("the last instruction was at ${instruction:04X}")),
        }
    }

    pub fn describe(&self, crash: Crash) -> Diagnostic {
        let error = |message: String, hint: &str| Diagnostic::error(message).hint(hint.to_owned());
        match crash {
            Crash::Jam { address, opcode } => error(
                format!("the processor jammed on opcode ${opcode:02X} at ${address:04X}"),
                "it may have run into data: is an RTS or a JMP missing before this, or does a `!byte` stand among the instructions?",
            )
            .at(self.place(address)),
            Crash::UnhandledBreak { address } => error(
                format!("the BRK at ${address:04X} has no handler in the vector at $FFFE"),
                "empty memory reads as BRK: end the program with a jump to itself, `jmp *`",
            )
            .at(self.place(address)),
            Crash::Break { caller } => {
                let hint = "a BRK is a zero byte: is an RTS or a JMP missing before it?";
                self.locate(error(format!("BRK at ${caller:04X}"), hint), caller)
            }
            Crash::NoRoutine { address, caller } => {
                let message = format!("the built-in ROM has no routine at ${address:04X}");
                let hint = "--roms runs the program with ROM files of your own";
                self.locate(error(message, hint), caller)
            }
            Crash::Math {
                error,
                routine,
                caller,
            } => {
                let message = format!("{error} in BASIC's routine at ${routine:04X}");
                self.locate(Diagnostic::error(message), caller)
            }
        }
    }
}

/// A `.p00` file is a `.prg` after a signature and the name that it had on a C64.
fn without_p00_header(bytes: &[u8]) -> &[u8] {
    const HEADER: usize = 26;
    if bytes.starts_with(b"C64File\0") {
        bytes.get(HEADER..).unwrap_or_default()
    } else {
        bytes
    }
}
