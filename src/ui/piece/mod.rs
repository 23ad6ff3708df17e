//! The views that only a chess piece has.

pub mod mobility;
pub mod rules;
pub mod rivals;
