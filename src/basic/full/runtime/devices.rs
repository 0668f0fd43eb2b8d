//! The canvas, and what Full BASIC keeps about it. None of it depends on the arithmetic.

use std::collections::BTreeMap;
use std::time::Duration;

use super::channel::Channel;
use super::unseen::UnseenPicture;
use crate::basic::full::FullVariety;
use crate::basic::full::image::Datum;
use crate::basic::music::Music;
use crate::basic::vm::{Dimension, Text};
use crate::hardware::canvas::Canvas;
use crate::listing::{Diagnostic, Place, SavedFile};
use crate::run::Output;

/// A value that is the same in every arithmetic.
pub enum Answer {
    Whole(i64),
    Text(Text),
}

impl Answer {
    pub fn whole(number: impl TryInto<i64>) -> Self {
        Self::Whole(number.try_into().unwrap_or(i64::MAX))
    }

    pub fn spelled(text: &str) -> Self {
        Self::Text(text.chars().collect())
    }
}

/// An input statement that has not had all of its answer.
#[derive(Clone, Debug, Default)]
pub struct PendingInput {
    pub asked_at: Duration,
    pub host_was_told: bool,
    pub items: Vec<Datum>,
    pub points: Vec<(f64, f64)>,
}

/// The listing that CHAIN has ended the program for.
#[derive(Clone)]
pub struct NextProgram {
    pub file: SavedFile,
    pub arguments: Vec<ChainArgument>,
    /// Of the CHAIN.
    pub place: Option<Place>,
}

/// As text, since the next program may have another arithmetic.
#[derive(Clone)]
pub struct ChainArgument {
    /// None unless it is an array.
    pub dimensions: Vec<Dimension>,
    pub items: Vec<String>,
}

#[derive(Clone, Default)]
pub struct Devices {
    pub canvas: Canvas,
    /// By channel key.
    pub channels: BTreeMap<i64, Channel>,
    /// What the next plain RANDOMIZE starts from.
    pub seed: u64,
    /// An input statement that is under way.
    pub question: Option<PendingInput>,
    pub next_program: Option<NextProgram>,
    pub variety: FullVariety,
    pub music: Music,
    pub unseen: UnseenPicture,
    output: Vec<Output>,
}

/// The input statement or the WAIT that a paused program is in.
#[derive(Clone)]
pub struct Waiting(Option<PendingInput>, Duration);

impl Devices {
    pub fn new(canvas: Canvas, seed: u64) -> Self {
        Self {
            canvas,
            seed,
            ..Self::default()
        }
    }

    /// A program that chains to another keeps its screen.
    pub fn adopt(&mut self, variety: FullVariety) {
        if std::mem::replace(&mut self.variety, variety) != variety {
            self.canvas.console.layout.zone_width = variety.rules().zone_width;
            if variety.rules().shares_screen {
                self.canvas.share_screen();
            }
        }
    }

    pub fn notice(&mut self, diagnostic: Diagnostic) {
        self.collect_text();
        self.output.push(Output::Notice(diagnostic));
    }

    pub fn take_output(&mut self) -> Vec<Output> {
        self.collect_text();
        let changes = self.canvas.storage.disk.take_changes().into_iter();
        self.output
            .extend(changes.map(|(path, change)| Output::File(path, change)));
        std::mem::take(&mut self.output)
    }

    fn collect_text(&mut self) {
        let text = self.canvas.console.take_text();
        if !text.is_empty() {
            self.output.push(Output::Text(text));
        }
    }

    /// Stops waiting, so that another statement can run.
    pub fn suspend(&mut self) -> Waiting {
        let sleep = self.canvas.time.replace_sleep(Duration::ZERO);
        Waiting(self.question.take(), sleep)
    }

    pub fn resume(&mut self, Waiting(question, sleep): Waiting) {
        self.question = question;
        self.canvas.time.replace_sleep(sleep);
    }
}
