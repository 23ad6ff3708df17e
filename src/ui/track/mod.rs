//! The views that only a dice track has.

pub mod dice;
pub mod generate;
pub mod influences;
pub mod preview;
pub mod rules;
