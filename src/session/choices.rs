//! What the command line or a script can choose for a run.

use crate::basic::number::Arithmetic;
use crate::language::Selection;
use crate::listing::{Encoding, LanguageName};
use crate::machine::{MachineKind, Settings, StartAddress};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choices {
    /// Which listings of the pages among the files.
    pub selection: Option<Selection>,
    pub language: Option<LanguageName>,
    pub encoding: Option<Encoding>,
    pub arithmetic: Option<Arithmetic>,
    pub board: Option<MachineKind>,
    pub load_address: Option<u16>,
    pub start_address: Option<StartAddress>,
    pub seed: Option<u64>,
}

impl Choices {
    /// With `other`'s where these leave something open.
    pub fn or(&self, other: &Self) -> Self {
        Self {
            selection: (self.selection.clone()).or(other.selection.clone()),
            language: self.language.or(other.language),
            encoding: self.encoding.or(other.encoding),
            arithmetic: self.arithmetic.or(other.arithmetic),
            board: self.board.or(other.board),
            load_address: self.load_address.or(other.load_address),
            start_address: (self.start_address.clone()).or(other.start_address.clone()),
            seed: self.seed.or(other.seed),
        }
    }

    /// With an empty disk, and the built-in ROM.
    pub fn settings(&self) -> Settings {
        Settings {
            language: self.language,
            encoding: self.encoding,
            arithmetic: self.arithmetic,
            seed: self.seed.unwrap_or_default(),
            board: self.board.unwrap_or_default(),
            load_address: self.load_address,
            start_address: self.start_address.clone(),
            ..Settings::default()
        }
    }

    /// The lines of a script that make the same choices.
    pub fn script_lines(&self) -> impl Iterator<Item = String> {
        let lines = [
            (self.selection.as_ref()).map(|selection| match selection {
                Selection::Numbers(_) => format!("listing {selection}"),
                Selection::Name(name) => format!("listing \"{}\"", name.replace(['"', '\n'], "?")),
            }),
            self.language.map(|name| format!("lang {name}")),
            self.encoding.map(|name| format!("encoding {name}")),
            self.arithmetic.map(|name| format!("arithmetic {name}")),
            self.board.map(|name| format!("machine {name}")),
            self.load_address.map(|at| format!("load ${at:04x}")),
            (self.start_address.as_ref()).map(|at| format!("start {at}")),
            Some(format!("seed {}", self.seed.unwrap_or_default())),
        ];
        lines.into_iter().flatten()
    }
}
