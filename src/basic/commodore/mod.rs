//! Commodore BASIC V2: its tokens, and listings of it.

mod check;
mod keywords;
mod listing;
pub mod runtime;

pub use check::{Evidence, ListingReview, accepts, syntax_hint};
pub use keywords::{CbmKeyword, PI};
pub use listing::{
    CbmLexeme, CommodoreListing, LAST_LINE, ListedLine, MOST_TYPED, lexemes_of_text, list, spell,
    split_line_number, tokenise, tokenise_text, without_margin,
};
