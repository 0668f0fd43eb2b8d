//! A bitmap, and all the state that says how to draw on it.
//!
//! A point goes through the current picture's [`Transform`], then through the view from window
//! coordinates to pixels, and is drawn by `raster`, which knows only pixels.

mod axes;
mod bitmap;
mod boxes;
mod cells;
mod error;
mod files;
mod palette;
mod plot;
mod printing;
mod queries;
mod raster;
mod settings;
mod style;
mod text;
mod transform;
mod view;
mod windows;

use std::sync::Arc;

use crate::shim::Frame;
use bitmap::Bitmap;
use palette::ColourTable;
use raster::Pen;
use style::{BeamMode, Style};
use view::View;
use windows::Windows;

pub use axes::Ruling;
pub use bitmap::Obstacle;
pub use boxes::KeptBox;
pub use error::{GraphicsError, Invalid};
pub use palette::{Colour, mixture};
pub use plot::Space;
pub use raster::{Dashes, DrawMode, Marker, Point2};
pub use style::Role;
pub use transform::{Angle, Transform};

#[derive(Clone, Default)]
pub struct CanvasGraphics {
    pub bitmap: Bitmap,
    pub view: View,
    pub palette: ColourTable,
    pub style: Style,
    /// Where the last line ended, while its pen is down.
    beam: Pen,
    /// The whole transform of each picture being drawn, the innermost last.
    pictures: Vec<Transform>,
    /// Only a screen that is shared with text has them.
    windows: Option<Windows>,
}

impl CanvasGraphics {
    pub fn enter_picture(&mut self, transform: Transform) {
        self.pictures.push(transform.then(self.transform()));
    }

    pub fn leave_picture(&mut self) {
        self.pictures.pop();
    }

    pub fn clear(&mut self) {
        self.interrupt_beam();
        match self.windows {
            Some(_) => self.clear_window(),
            None => self.bitmap.clear(self.palette.background()),
        }
    }

    /// Draws something, and leaves the pen as it was.
    pub fn keeping_beam(&mut self, draw: impl FnOnce(&mut Self)) {
        let beam = self.beam;
        draw(self);
        self.beam = beam;
    }

    pub fn transform(&self) -> Transform {
        self.pictures.last().copied().unwrap_or(Transform::IDENTITY)
    }

    /// The window coordinates of a pixel, counted from the top left.
    /// A transform that has no inverse is left as it is.
    pub fn locate(&self, x_pixel: i32, y_pixel: i32, undo_transform: bool) -> (f64, f64) {
        let pixel = Point2::new(x_pixel.into(), y_pixel.into());
        let point = self.view.to_window(pixel);
        let transform = self.pictures.last().filter(|_| undo_transform);
        let Point2 { x, y } = transform.and_then(|t| t.undo(point)).unwrap_or(point);
        (x, y)
    }

    pub fn open(&mut self) {
        self.bitmap.open();
    }

    pub fn is_open(&self) -> bool {
        self.bitmap.is_open()
    }

    /// What is on show, once the canvas is open: the same `Arc` until something is drawn.
    pub fn picture(&mut self) -> Option<Arc<Frame>> {
        self.bitmap.shown()
    }

    /// About how many pixels were touched since the last call.
    pub fn take_work(&mut self) -> u64 {
        self.bitmap.take_work()
    }

    /// Lifts the pen, unless the beam mode keeps it down.
    pub fn interrupt_beam(&mut self) {
        if self.style.beam_mode == BeamMode::Rigorous {
            self.beam = Pen::default();
        }
    }

    fn replace_bitmap(&mut self, frame: Frame) {
        self.view.resize(frame.width(), frame.height());
        self.bitmap.replace(frame);
        self.beam = Pen::default();
    }
}
