//! The questions that people ask of a game.

mod answers;
pub mod design;
pub mod exact;
pub mod length;
pub mod matrices;
pub mod mobility;
mod model;
pub mod race;
pub mod simulation;
mod solver;
pub mod walk;

pub use answers::{Details, NonAbsorption, Summary};
pub use model::Model;
pub use solver::{Solver, Totals};
