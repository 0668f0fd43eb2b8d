//! Notes that wait their turn on one voice.

use std::collections::VecDeque;
use std::time::Duration;

/// How many entries may wait after the one that sounds.
const LENGTH: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entry {
    Note,
    /// It takes a place in the queue, but is not counted as a note.
    Gap,
}

#[derive(Clone, Default)]
pub struct NoteQueue {
    /// When each of the latest entries starts.
    starts: VecDeque<(Duration, Entry)>,
    end: Duration,
}

pub struct Queued {
    pub start: Duration,
    /// When the queue has room for the entry.
    pub accepted: Duration,
}

impl NoteQueue {
    pub fn push(&mut self, entry: Entry, length: Duration, earliest: Duration) -> Queued {
        let start = self.end.max(earliest);
        self.end = start + length;
        self.starts.push_back((start, entry));
        let is_full = self.starts.len() > LENGTH;
        let oldest = self.starts.pop_front_if(|_| is_full);
        Queued {
            start,
            accepted: oldest.map_or(earliest, |(start, _)| start),
        }
    }

    pub fn end(&self) -> Duration {
        self.end
    }

    /// How many notes have not started yet.
    pub fn waiting_notes(&self, now: Duration) -> usize {
        let is_waiting = |&&(start, entry): &&_| start > now && entry == Entry::Note;
        self.starts.iter().filter(is_waiting).count()
    }
}
