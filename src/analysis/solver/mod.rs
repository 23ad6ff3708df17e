//! Everything worked out about one board, kept so that another start or another question reuses it.
//!
//! With Q the steps between the states outside traps, all comes from products with N = (I - Q)^-1. Lists by *place*
//! have the model's states, then its exits, then one entry for leaving the game.

mod details;
mod ever;
mod listed;
mod outlook;
mod stepper;
mod summary;
#[cfg(test)]
mod tests;
mod totals;

pub use outlook::Outlook;
pub use stepper::{Search, Stepper, Turn};
pub use totals::Totals;

use super::{Figures, Model};
use crate::chain::{Budget, Fates, Side, Transitions};
use crate::error::Result;
use crate::game::{Draft, Game, Square};
use crate::pace::Pace;
use async_lock::OnceCell;
use listed::Listed;
use std::cell::RefCell;
use std::rc::Rc;

pub struct Solver {
    model: Model,
    listed: OnceCell<Result<Listed>>,
    /// By place, the chance of finishing.
    reach: OnceCell<Figures>,
    outlook: OnceCell<Outlook>,
    /// The row of N that was last asked for.
    row: RefCell<Option<(Square, Rc<OnceCell<Figures>>)>>,
    pub(super) lengths: super::length::Lengths,
}

impl Solver {
    /// Cheap: the work waits for the first question. The draft's own start plays no part.
    pub async fn new(draft: Draft, pace: &Pace) -> Result<Self> {
        Ok(Self {
            model: Model::new(Game::new(draft)?, pace).await,
            listed: OnceCell::new(),
            reach: OnceCell::new(),
            outlook: OnceCell::new(),
            row: RefCell::default(),
            lengths: Default::default(),
        })
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    pub fn game(&self) -> &Game {
        self.model.game()
    }

    /// What graph search says of each state. It needs no solve.
    pub async fn fates(&self, pace: &Pace) -> Result<&Fates> {
        Ok(&self.listed(pace).await?.fates)
    }

    fn places(&self) -> usize {
        self.model.states() + self.model.exits() + 1
    }

    async fn listed(&self, pace: &Pace) -> Result<&Listed> {
        let list = || Listed::new(&self.model, self.model.order(), Budget::FULL, pace);
        self.listed.get_or_init(list).await.as_ref().map_err(Clone::clone)
    }

    async fn solve(&self, side: Side, given: &Figures, pace: &Pace) -> Result<Figures> {
        self.listed(pace).await?.solve(side, given, pace).await
    }

    /// By place: the visits to each state outside the traps, and the chance of being absorbed at each other place.
    async fn solve_row(&self, start: usize, pace: &Pace) -> Result<Figures> {
        let mut mass = vec![0.0; self.places()];
        mass[start] = 1.0;
        self.solve(Side::Row, &mass.into(), pace).await
    }

    /// Where to keep [`Self::solve_row`] of `start`, until another start is asked about.
    fn row_cell(&self, start: Square) -> Rc<OnceCell<Figures>> {
        let mut row = self.row.borrow_mut();
        row.take_if(|(known, _)| *known != start);
        row.get_or_insert_with(|| (start, Rc::default())).1.clone()
    }
}
