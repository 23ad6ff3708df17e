//! Absorbing Markov chains that know no game.

mod transitions;
mod wide;

pub use transitions::{To, Transitions};
pub use wide::Wide;
