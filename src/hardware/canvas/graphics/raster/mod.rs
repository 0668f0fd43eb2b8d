//! Shapes to pixels. Whole coordinates are the centres of pixels, counted from the top left.
//!
//! Every loop runs over a range that is already clipped, so a shape's cost does not grow with its size.

mod area;
mod brush;
mod ellipse;
mod flood;
mod geometry;
mod line;
mod marker;
#[cfg(test)]
mod tests;

pub use brush::{Brush, DrawMode, Hatch, Tally};
pub use ellipse::Ellipse;
pub use geometry::{Point2, Region};
pub use line::{Dashes, Pen, Stroke};
pub use marker::Marker;
