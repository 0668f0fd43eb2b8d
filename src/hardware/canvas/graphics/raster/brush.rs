//! Putting colour on pixels: clipping, draw modes and hatching.

use std::ops::Range;

use super::geometry::{Region, clipped};
use crate::shim::{Frame, Rgb};

/// How a colour combines with the one under it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DrawMode {
    Overwrite,
    NotXor,
    Xor,
    Mask,
    Merge,
}

/// In the order of SET AREA STYLE INDEX.
#[derive(Clone, Copy, strum::VariantArray)]
pub enum Hatch {
    Horizontal,
    Vertical,
    Falling,
    Rising,
    Grid,
    DiagonalGrid,
}

impl Hatch {
    const SPACING: i32 = 8;

    fn covers(self, x: i32, y: i32) -> bool {
        let on = |value: i32| value % Self::SPACING == 0;
        match self {
            Self::Horizontal => on(y),
            Self::Vertical => on(x),
            Self::Falling => on(x - y),
            Self::Rising => on(x + y),
            Self::Grid => on(x) || on(y),
            Self::DiagonalGrid => on(x - y) || on(x + y),
        }
    }
}

/// A set of a frame's pixels.
pub(super) struct Visited {
    width: usize,
    bits: Vec<u64>,
}

impl Visited {
    pub fn new(frame: &Frame) -> Self {
        Self {
            width: frame.width() as usize,
            bits: vec![0; frame.pixels().len().div_ceil(64)],
        }
    }

    pub fn contains(&self, x: i32, y: i32) -> bool {
        let (word, bit) = self.place(x, y);
        self.bits[word] & bit != 0
    }

    pub fn insert(&mut self, x: i32, y: i32) {
        let (word, bit) = self.place(x, y);
        self.bits[word] |= bit;
    }

    fn place(&self, x: i32, y: i32) -> (usize, u64) {
        let index = y as usize * self.width + x as usize;
        (index / 64, 1 << (index % 64))
    }
}

/// What has been done to a frame.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    /// About how many pixels were visited.
    pub work: u64,
    /// Whether any lay within the region.
    pub has_painted: bool,
}

/// Draws one statement's shapes.
pub struct Brush<'a> {
    pub colour: Rgb,
    pub hatch: Option<Hatch>,
    pub(super) frame: &'a mut Frame,
    /// Lies within the frame.
    pub(super) region: Region,
    pub(super) tally: &'a mut Tally,
    mode: DrawMode,
    /// Kept in the modes where painting a pixel twice would undo it.
    painted: Option<Visited>,
}

impl<'a> Brush<'a> {
    pub fn new(
        frame: &'a mut Frame,
        region: Region,
        colour: Rgb,
        mode: DrawMode,
        tally: &'a mut Tally,
    ) -> Self {
        let painted = matches!(mode, DrawMode::Xor | DrawMode::NotXor).then(|| Visited::new(frame));
        Self {
            colour,
            hatch: None,
            frame,
            region,
            tally,
            mode,
            painted,
        }
    }

    #[inline]
    pub fn dot(&mut self, x: i32, y: i32) {
        self.tally.work += 1;
        if !self.region.contains(x, y) || self.hatch.is_some_and(|hatch| !hatch.covers(x, y)) {
            return;
        }
        if let Some(painted) = &mut self.painted {
            if painted.contains(x, y) {
                return;
            }
            painted.insert(x, y);
        }
        self.tally.has_painted = true;
        let index = self.index(x, y);
        let (pixel, Rgb(colour)) = (&mut self.frame.pixels_mut()[index].0, self.colour);
        *pixel = match self.mode {
            DrawMode::Overwrite => colour,
            DrawMode::NotXor => *pixel ^ colour ^ Rgb::WHITE.0,
            DrawMode::Xor => *pixel ^ colour,
            DrawMode::Mask => *pixel & colour,
            DrawMode::Merge => *pixel | colour,
        };
    }

    /// Colours a share of a pixel, from 0 to 1. Only overwriting can blend.
    pub fn tint(&mut self, x: i32, y: i32, share: f64) {
        self.tally.work += 1;
        if self.mode != DrawMode::Overwrite {
            if share >= 0.5 {
                self.dot(x, y);
            }
        } else if share > 0.0 && self.region.contains(x, y) {
            self.tally.has_painted = true;
            let index = self.index(x, y);
            let pixel = &mut self.frame.pixels_mut()[index];
            let (under, over) = (pixel.channels(), self.colour.channels());
            let blend = |c: usize| {
                (f64::from(under[c]) * (1.0 - share) + f64::from(over[c]) * share + 0.5) as u8
            };
            *pixel = Rgb::new(blend(0), blend(1), blend(2));
        }
    }

    /// The pixels of a row whose centres lie from `first` to `last`.
    pub(super) fn span(&mut self, y: i32, first: f64, last: f64) {
        self.run(y, clipped(first, last, self.region.columns()));
    }

    /// The columns must be within the region.
    pub(super) fn run(&mut self, y: i32, columns: Range<i32>) {
        self.tally.work += 1;
        if columns.is_empty() || !self.region.rows().contains(&y) {
            return;
        }
        if self.mode == DrawMode::Overwrite && self.hatch.is_none() {
            self.tally.has_painted = true;
            let start = self.index(columns.start, y);
            self.frame.pixels_mut()[start..][..columns.len()].fill(self.colour);
            self.tally.work += columns.len() as u64;
        } else {
            columns.for_each(|x| self.dot(x, y));
        }
    }

    fn index(&self, x: i32, y: i32) -> usize {
        y as usize * self.frame.width() as usize + x as usize
    }
}
