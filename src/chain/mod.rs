//! Absorbing Markov chains that know no game.

mod budget;
mod dense;
mod elimination;
mod factors;
mod fates;
mod matrix;
mod scalar;
mod transitions;
mod wide;

pub use budget::Budget;
pub use elimination::{Elimination, Row, Side};
pub use factors::Factors;
pub use fates::{Fate, Fates};
pub use matrix::Matrix;
pub use scalar::{FLOOR, Real, Scalar};
pub use transitions::{To, Transitions};
pub use wide::Wide;
