//! What has happened in a run since the page last heard of it.

use std::rc::Rc;
use std::sync::Arc;

use serde::Serialize;

use super::devices::Devices;
use super::message::{Mark, Message};
use super::project::File;
use crate::machine::{Machine, ProcessorView};
use crate::session::MemoryFiles;
use crate::shim::{Folder, Frame, Rgb};

const MOST_VARIABLES: usize = 500;

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum State {
    Running,
    Paused,
    Ended,
    #[default]
    Failed,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub state: State,
    /// The milliseconds until a running program is to go on.
    pub wait: f64,
    pub wants_line: bool,
    /// Whether what is printed is no part of the picture.
    pub has_console: bool,
    pub console: Vec<ConsoleEntry>,
    /// If it has changed.
    pub picture: Option<Picture>,
    pub sound: Sound,
    pub written: Vec<File>,
    pub removed: Vec<String>,
    /// Of a machine that stands still.
    pub inspection: Option<Inspection>,
    /// The script of a recorded run that is over.
    pub recording: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub enum ConsoleEntry {
    Text(String),
    Message(Message),
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Picture {
    size: (u32, u32),
    shown_size: (u32, u32),
    border: String,
    #[serde(with = "serde_bytes")]
    rgba: Vec<u8>,
}

#[derive(Default, Serialize)]
pub struct Sound {
    /// Of 16 bits, with the low byte first.
    #[serde(with = "serde_bytes")]
    pub samples: Vec<u8>,
    pub speed: f64,
}

#[derive(Serialize)]
pub struct Inspection {
    mark: Option<Mark>,
    remark: String,
    variables: Vec<(String, String)>,
}

impl Inspection {
    pub fn of(machine: &dyn Machine, remark: &str) -> Self {
        let mut variables = machine.variables();
        if variables.len() > MOST_VARIABLES {
            let more = variables.split_off(MOST_VARIABLES).len();
            variables.push((format!("{more} more"), ":vars shows them".to_owned()));
        }
        let registers = machine.list(ProcessorView::Registers).unwrap_or_default();
        Self {
            mark: machine.nearest_place().as_ref().map(Mark::from),
            remark: format!("{remark}\n{registers}").trim().to_owned(),
            variables,
        }
    }
}

/// Remembers what the page has been told.
pub struct Reporter {
    devices: Devices,
    folder: Rc<MemoryFiles>,
    known_files: MemoryFiles,
    known_picture: Option<Arc<Frame>>,
}

impl Reporter {
    pub fn new(devices: Devices, folder: Rc<MemoryFiles>) -> Self {
        Self {
            devices,
            known_files: (*folder).clone(),
            folder,
            known_picture: None,
        }
    }

    pub fn report(&mut self, state: State, machine: Option<&mut dyn Machine>) -> Report {
        let (written, removed) = self.changed_files();
        let has_console = machine.as_ref().is_none_or(|it| it.console().is_some());
        let picture = machine.and_then(|machine| self.changed_picture(machine, has_console));
        let mut buffers = self.devices.buffers();
        Report {
            state,
            has_console,
            console: std::mem::take(&mut buffers.console),
            picture,
            sound: std::mem::take(&mut buffers.sound),
            written,
            removed,
            ..Report::default()
        }
    }

    /// A canvas beside a console is shown only once it has been drawn on.
    fn changed_picture(&mut self, machine: &mut dyn Machine, has_console: bool) -> Option<Picture> {
        let is_needed = machine.needs_display() || !has_console || self.known_picture.is_some();
        let frame = is_needed.then(|| machine.picture()).flatten()?;
        match &self.known_picture {
            Some(known) if Arc::ptr_eq(known, &frame) => return None,
            None if has_console && frame.is_blank() => return None,
            _ => {}
        }
        let opaque = |colour: &Rgb| (colour.0 << 8 | 0xff).to_be_bytes();
        let picture = Picture {
            size: (frame.width(), frame.height()),
            shown_size: frame.shown_size(),
            border: frame.border.to_string(),
            rgba: Vec::from_iter(frame.pixels().iter().map(opaque)).into_flattened(),
        };
        self.known_picture = Some(frame);
        Some(picture)
    }

    fn changed_files(&mut self) -> (Vec<File>, Vec<String>) {
        let known = std::mem::replace(&mut self.known_files, (*self.folder).clone());
        let written = self.folder.paths().into_iter().filter_map(|path| {
            let bytes = self.folder.read(&path).ok()?;
            let is_known = known.read(&path).is_ok_and(|old| Rc::ptr_eq(&old, &bytes));
            (!is_known).then(|| File {
                name: path.to_string(),
                bytes: bytes.to_vec(),
            })
        });
        let paths = known.paths();
        let removed = paths.iter().filter(|path| self.folder.read(path).is_err());
        (
            written.collect(),
            removed.map(ToString::to_string).collect(),
        )
    }
}
