//! The views that only a chess piece has.

pub mod mobility;
pub mod rivals;
pub mod rules;
