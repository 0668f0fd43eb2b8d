//! From the files that a reader has to the listings in them.
//!
//! Files that load as they are keep that meaning. Only when they do not are they read as pages:
//! `text` gives a page's visible text, `find` its listings, and `programs` those that go together.
//! `images` takes programs from disks and tapes.

mod contents;
mod find;
mod images;
mod keywords;
mod lost_breaks;
mod missing;
mod open;
mod programs;
mod replaced;
mod selection;
mod text;

pub use self::lost_breaks::typed_lines;
pub use self::missing::summarise;
pub use self::open::{Opener, Refusal};
pub use self::selection::Selection;
