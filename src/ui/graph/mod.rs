//! What only a graph has: its arrows on the board, their editor, and its matrix in Rules. All but the table of rules
//! is loaded on demand.

mod canvas;
mod convert;
mod edits;
mod gestures;
mod hand;
mod hint;
mod matrix;
mod place;
pub mod rules;
mod tables;

pub use canvas::canvas;
pub use convert::offers;
pub use hint::hint;
pub use tables::in_place_of_the_board;
