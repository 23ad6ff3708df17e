//! [`Roaming`] behind a trait object, so that its code is fetched only for a board that needs it.

use super::roaming::Roaming;
use crate::chain::{Solution, StateClasses};
use crate::error::Result;
use crate::game::{Game, Moves, Square};
use crate::later::Boxed;
use crate::meter::WorkMeter;

pub trait Roams {
    fn fates(&self) -> &StateClasses;
    fn degrees(&self) -> &[f64];
    fn can_move(&self, square: Square) -> bool;
    fn land<'a>(&'a self, mass: &'a mut [f64], landed: &'a mut [f64], meter: &'a WorkMeter) -> Boxed<'a, f64>;
    fn turn<'a>(&'a self, mass: &'a mut [f64], next: &'a mut [f64], meter: &'a WorkMeter) -> Boxed<'a, ()>;
    fn row<'a>(&'a self, start: Square, places: usize, meter: &'a WorkMeter) -> Boxed<'a, Solution>;
    fn column<'a>(&'a self, given: &'a [f64], meter: &'a WorkMeter) -> Boxed<'a, Solution>;
}

pub type Build = for<'a> fn(&'a Game, &'a Moves, &'a WorkMeter) -> Boxed<'a, Result<Box<dyn Roams>>>;

pub const BUILD: Build =
    |game, moves, meter| Box::pin(async move { Ok(Box::new(Roaming::new(game, moves, meter).await?) as _) });

impl Roams for Roaming {
    fn fates(&self) -> &StateClasses {
        &self.fates
    }

    fn degrees(&self) -> &[f64] {
        &self.degrees
    }

    fn can_move(&self, square: Square) -> bool {
        self.can_move(square)
    }

    fn land<'a>(&'a self, mass: &'a mut [f64], landed: &'a mut [f64], meter: &'a WorkMeter) -> Boxed<'a, f64> {
        Box::pin(self.land(mass, landed, meter))
    }

    fn turn<'a>(&'a self, mass: &'a mut [f64], next: &'a mut [f64], meter: &'a WorkMeter) -> Boxed<'a, ()> {
        Box::pin(self.turn(mass, next, meter))
    }

    fn row<'a>(&'a self, start: Square, places: usize, meter: &'a WorkMeter) -> Boxed<'a, Solution> {
        Box::pin(self.row(start, places, meter))
    }

    fn column<'a>(&'a self, given: &'a [f64], meter: &'a WorkMeter) -> Boxed<'a, Solution> {
        Box::pin(self.column(given, meter))
    }
}
