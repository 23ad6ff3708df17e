//! The views that only a dice track has.

pub mod best_play;
pub mod dice;
pub mod generate;
pub mod influences;
mod locks;
pub mod preview;
pub mod rules;
mod verdict;
