//! Boards, dice, pieces and rules. A [`Draft`] is what a person edits; a [`Game`] is a draft that passed validation,
//! and [`Game::steps`] is the one place where the rules are played.

mod dice;
mod draft;
mod edit;
mod grid;
mod moves;
mod notices;
mod piece;
#[cfg(test)]
pub mod random;
mod step;
mod throw;
mod track;
mod validate;

pub use dice::{Dice, Face};
pub use draft::{Draft, Rules};
pub use edit::Resized;
pub use grid::{Cell, Corner, Numbering, Size};
pub use moves::Moves;
pub use piece::{Piece, PieceRules, Wrap};
pub use step::{End, Engine, Game, Next, Phase, State, Step};
pub use throw::Throws;
pub use track::{Arrive, Effect, Finish, TrackRules, Triple};

/// On a track, the square's number, with 0 off the board. For a piece, `row * columns + column`.
pub type Square = usize;
