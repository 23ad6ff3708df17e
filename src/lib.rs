//! How long a board game takes, where the token lands and who wins, solved as an absorbing Markov chain.

// Much of the crate serves only the page or its worker. The wasm32 lint run has both, and finds true dead code.
#![cfg_attr(not(all(target_arch = "wasm32", feature = "page", feature = "worker")), allow(dead_code, unused_imports))]

mod analysis;
mod chain;
mod error;
mod format;
mod game;
mod limits;
mod pace;
mod picture;
mod worker;

pub use error::Error;
pub use format::mobility::{boards, moves};
pub use format::report::{Options, Report, solve};
pub use format::simulation::simulate;
