//! The questions that only a chess piece has.

pub mod mobility;
