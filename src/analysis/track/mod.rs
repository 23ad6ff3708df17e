//! The questions that only a dice track has.

pub mod design;
