//! A warning for a program that has drawn, and yet shows nothing.

use std::time::Duration;

use super::devices::Devices;
use crate::basic::full::graphics::GraphicsCommand;
use crate::basic::full::service::Drawing;
use crate::hardware::canvas::graphics::Obstacle;
use crate::listing::{Diagnostic, Place};

/// A program that has waited or polled for so long is taken to have shown its picture.
const PATIENCE: Duration = Duration::from_secs(3);

/// The statements that would be blamed.
#[derive(Clone, Default)]
pub struct UnseenPicture {
    first_outside: Option<Place>,
    first_hiding: Option<Place>,
    has_warned: bool,
}

impl Devices {
    /// Call after each graphics statement.
    pub fn note_drawing(&mut self, drawing: &Drawing, place: impl FnOnce() -> Option<Place>) {
        let is_outside = self.canvas.graphics.bitmap.obstacle() == Some(Obstacle::Outside);
        let first = match drawing.command {
            GraphicsCommand::SetDrawModeHidden => &mut self.unseen.first_hiding,
            command if is_outside && command.draws(drawing.inputs.len()) => {
                &mut self.unseen.first_outside
            }
            _ => return,
        };
        if first.is_none() {
            *first = place();
        }
    }

    pub fn warn_of_unseen_picture(&mut self, has_ended: bool) {
        if self.unseen.has_warned || !(has_ended || self.canvas.time.clock().paced >= PATIENCE) {
            return;
        }
        let [left, right, bottom, top] = self.canvas.graphics.view.window();
        let (message, hint, place) = match self.canvas.graphics.bitmap.obstacle() {
            None => return,
            Some(Obstacle::Outside) => (
                "everything that has been drawn is outside the window",
                format!(
                    "x goes from {left} to {right} and y from {bottom} to {top}; \
                     SET WINDOW left,right,bottom,top chooses other ranges"
                ),
                self.unseen.first_outside.clone(),
            ),
            Some(Obstacle::Hidden) => (
                "the picture has stayed hidden",
                "SET DRAW MODE EXPLICIT shows what has been drawn".to_owned(),
                self.unseen.first_hiding.clone(),
            ),
        };
        if place.is_some() {
            self.unseen.has_warned = true;
            self.notice(Diagnostic::warning(message).at(place).hint(hint));
        }
    }
}
