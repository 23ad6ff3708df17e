//! [`Roaming`] behind a trait object, so that its code is fetched only for a board that needs it.

use super::roaming::Roaming;
use crate::chain::{Fates, Solution};
use crate::error::Result;
use crate::game::{Game, Moves, Square};
use crate::later::Boxed;
use crate::pace::Pace;

pub trait Roams {
    fn fates(&self) -> &Fates;
    fn degrees(&self) -> &[f64];
    fn can_move(&self, square: Square) -> bool;
    fn land<'a>(&'a self, mass: &'a mut [f64], landed: &'a mut [f64], pace: &'a Pace) -> Boxed<'a, f64>;
    fn turn<'a>(&'a self, mass: &'a mut [f64], next: &'a mut [f64], pace: &'a Pace) -> Boxed<'a, ()>;
    fn row<'a>(&'a self, start: Square, places: usize, pace: &'a Pace) -> Boxed<'a, Solution>;
    fn column<'a>(&'a self, given: &'a [f64], pace: &'a Pace) -> Boxed<'a, Solution>;
}

pub type Build = for<'a> fn(&'a Game, &'a Moves, &'a Pace) -> Boxed<'a, Result<Box<dyn Roams>>>;

pub const BUILD: Build =
    |game, moves, pace| Box::pin(async move { Ok(Box::new(Roaming::new(game, moves, pace).await?) as _) });

impl Roams for Roaming {
    fn fates(&self) -> &Fates {
        &self.fates
    }

    fn degrees(&self) -> &[f64] {
        &self.degrees
    }

    fn can_move(&self, square: Square) -> bool {
        self.can_move(square)
    }

    fn land<'a>(&'a self, mass: &'a mut [f64], landed: &'a mut [f64], pace: &'a Pace) -> Boxed<'a, f64> {
        Box::pin(self.land(mass, landed, pace))
    }

    fn turn<'a>(&'a self, mass: &'a mut [f64], next: &'a mut [f64], pace: &'a Pace) -> Boxed<'a, ()> {
        Box::pin(self.turn(mass, next, pace))
    }

    fn row<'a>(&'a self, start: Square, places: usize, pace: &'a Pace) -> Boxed<'a, Solution> {
        Box::pin(self.row(start, places, pace))
    }

    fn column<'a>(&'a self, given: &'a [f64], pace: &'a Pace) -> Boxed<'a, Solution> {
        Box::pin(self.column(given, pace))
    }
}
