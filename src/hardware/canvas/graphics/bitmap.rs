//! The bitmap that is drawn on, and the one on show.

use std::sync::Arc;

use super::raster::{Brush, DrawMode, Region, Tally};
use crate::shim::{Frame, Rgb};

pub const DEFAULT_SIDE: u32 = 501;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Obstacle {
    Outside,
    Hidden,
}

/// Pixels are shared with whoever holds a picture or a clone, and copied at the next change.
#[derive(Clone, Default)]
pub struct Bitmap {
    frame: Option<Arc<Frame>>,
    /// What stays on show while drawing is hidden.
    frozen: Option<Arc<Frame>>,
    open: bool,
    tally: Tally,
    has_drawn: bool,
    has_been_revealed: bool,
}

impl Bitmap {
    pub fn frame(&mut self) -> &Arc<Frame> {
        self.frame.get_or_insert_with(blank)
    }

    pub fn brush(&mut self, region: Region, colour: Rgb, mode: DrawMode) -> Brush<'_> {
        (self.open, self.has_drawn) = (true, true);
        let frame = Arc::make_mut(self.frame.get_or_insert_with(blank));
        Brush::new(frame, region, colour, mode, &mut self.tally)
    }

    pub fn clear(&mut self, colour: Rgb) {
        self.open = true;
        let pixels = Arc::make_mut(self.frame.get_or_insert_with(blank)).pixels_mut();
        pixels.fill(colour);
        self.tally.work += pixels.len() as u64;
    }

    /// Moves a region's pixels up, and fills the rows that are left.
    pub fn scroll(&mut self, region: Region, distance: i32, colour: Rgb) {
        self.open = true;
        let frame = Arc::make_mut(self.frame.get_or_insert_with(blank));
        let (width, columns) = (frame.width() as usize, region.columns());
        let row = |y: i32| {
            let start = y as usize * width + columns.start as usize;
            start..start + columns.len()
        };
        for y in region.rows().filter(|_| !columns.is_empty()) {
            match y.saturating_add(distance) {
                from if from < region.rows().end => {
                    frame.pixels_mut().copy_within(row(from), row(y).start)
                }
                _ => frame.pixels_mut()[row(y)].fill(colour),
            }
        }
        self.tally.work += (columns.len() * region.rows().len()) as u64;
    }

    pub fn fill(&mut self, region: Region, colour: Rgb) {
        self.scroll(region, i32::MAX, colour);
    }

    pub fn replace(&mut self, frame: Frame) {
        self.charge(frame.pixels().len());
        self.frame = Some(Arc::new(frame));
        if self.frozen.is_some() && !self.open {
            self.frozen.clone_from(&self.frame);
        }
    }

    pub fn hide(&mut self) {
        if self.frozen.is_none() {
            self.frozen = Some(self.frame().clone());
        }
    }

    pub fn show(&mut self) {
        (self.frozen, self.has_been_revealed) = (None, true);
    }

    /// Why nothing that has been drawn so far could be seen.
    pub fn obstacle(&self) -> Option<Obstacle> {
        match (self.has_drawn, self.tally.has_painted) {
            (true, false) => Some(Obstacle::Outside),
            (true, true) if self.frozen.is_some() && !self.has_been_revealed => {
                Some(Obstacle::Hidden)
            }
            _ => None,
        }
    }

    pub fn open(&mut self) {
        self.open = true;
    }

    pub fn is_open(&self) -> bool {
        self.open
    }

    pub fn shown(&mut self) -> Option<Arc<Frame>> {
        self.open
            .then(|| self.frozen.clone().unwrap_or_else(|| self.frame().clone()))
    }

    /// In bytes.
    pub fn footprint(&self) -> usize {
        let frames = self.frame.iter().chain(&self.frozen);
        frames.map(|frame| frame.footprint()).sum()
    }

    pub fn charge(&mut self, pixels: usize) {
        self.tally.work += pixels as u64;
    }

    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.tally.work)
    }
}

fn blank() -> Arc<Frame> {
    Arc::new(Frame::new(DEFAULT_SIDE, DEFAULT_SIDE, Rgb::WHITE))
}
