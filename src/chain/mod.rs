//! Absorbing Markov chains that know no game.

mod budget;
mod elimination;
pub mod exact;
mod ext_float;
pub mod ext_vector;
mod factors;
mod fates;
mod grid;
mod hubs;
mod iterative;
mod lumping;
mod matrix;
mod scalar;
mod table;
mod transitions;
pub mod vectors;

pub use budget::Budget;
pub use elimination::{Elimination, Row, Side};
pub use ext_float::ExtFloat;
pub use ext_vector::ExtVector;
pub use factors::Factors;
pub use fates::{StateClass, StateClasses};
pub use grid::{Grid, Labels, Pattern, Shape};
pub use iterative::{Multilevel, Problem, Solution};
pub use lumping::{Goal, Inflow, Lumping, Predecessors};
pub use matrix::Matrix;
pub use scalar::{FLOOR, Real, Scalar};
pub use table::Table;
pub use transitions::{To, Transitions};
