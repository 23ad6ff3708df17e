//! Markov chains that know no game. Start at [`Transitions`], which describes one, and [`Solver`], which solves it.

mod absorption;
mod budget;
mod classes;
mod direct;
mod elimination;
pub mod exact;
mod ext_float;
pub mod ext_vector;
mod factors;
mod grid;
mod iterative;
mod lumping;
mod matrix;
mod method;
mod scalar;
mod separator;
pub mod simulation;
mod small_chain;
mod solver;
mod stepper;
#[cfg(test)]
pub mod tests;
mod transitions;
pub mod vectors;

pub use absorption::Absorption;
pub use budget::Budget;
pub use classes::{StateClass, StateClasses};
pub use direct::{Direct, TRUSTED};
pub use elimination::{Elimination, Side, SparseRow};
pub use ext_float::ExtFloat;
pub use ext_vector::ExtVector;
pub use factors::Factors;
pub use grid::{Grid, Labels, Pattern, Shape};
pub use iterative::{Multilevel, Problem, Solution};
pub use lumping::{Lumping, Observed, Predecessors, ReverseEdges};
pub use matrix::TransitionMatrix;
pub use method::{MatrixFree, Method};
pub use scalar::{FLOOR, Real, Scalar};
pub use small_chain::SmallChain;
pub use solver::Solver;
pub use stepper::Stepper;
pub use transitions::{To, Transitions};
