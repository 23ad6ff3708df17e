//! Everything worked out about one board, kept so that another start or another question reuses it.
//!
//! With Q the steps between the states outside traps, all comes from products with N = (I - Q)^-1. Lists by *place*
//! have the model's states, then its exits, then one entry for leaving the game.

mod degrees;
mod details;
mod ever;
mod groups;
mod listed;
mod outlook;
mod roaming;
mod roams;
mod search;
mod stepper;
mod stops;
mod summary;
mod tangle;
#[cfg(test)]
mod tests;
mod totals;

pub(super) use roaming::grid_of;
pub use stepper::Stepper;
pub use totals::Totals;

use super::{Figures, Model};
use crate::chain::{Budget, Fates, Matrix, Side, Solution, Transitions};
use crate::error::{Error, Result};
use crate::game::{Draft, Engine, Game, Square};
use crate::later::later;
use crate::pace::Pace;
use async_lock::OnceCell;
use listed::Listed;
use outlook::Outlook;
use roaming::Roaming;
use roams::Roams;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

pub struct Solver {
    model: Model,
    listed: OnceCell<Result<Listed>>,
    /// Absent where the steps are better listed.
    roaming: OnceCell<Result<Option<Box<dyn Roams>>>>,
    /// Whether iterating has failed on this board, and elimination has not.
    stalled: Cell<bool>,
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
            roaming: OnceCell::new(),
            stalled: Cell::new(false),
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
        Ok(match self.roaming(pace).await? {
            Some(roaming) => roaming.fates(),
            None => &self.listed(pace).await?.fates,
        })
    }

    fn places(&self) -> usize {
        self.model.states() + self.model.exits() + 1
    }

    async fn listed(&self, pace: &Pace) -> Result<&Listed> {
        let list = async || {
            tangle::check(&self.model, pace).await?;
            Listed::new(&self.model, self.model.order(), Budget::FULL, pace).await
        };
        self.listed.get_or_init(list).await.as_ref().map_err(Clone::clone)
    }

    async fn roaming(&self, pace: &Pace) -> Result<Option<&dyn Roams>> {
        // A failed fetch is tried again, but a refusal is remembered.
        let build = async || {
            Ok::<_, Error>(match self.game().engine() {
                Engine::Piece(moves) if Roaming::suits(moves) => {
                    match later!("worker", roams::Build, roams::BUILD).await?(self.game(), moves, pace).await {
                        // Very many riders can cross in more ways than a small board has moves.
                        Err(_) if self.model.states() <= 5_000 => Ok(None),
                        built => built.map(Some),
                    }
                }
                _ => Ok(None),
            })
        };
        self.roaming.get_or_try_init(build).await?.as_ref().map(Option::as_deref).map_err(Clone::clone)
    }

    /// By place: the visits to each state outside the traps, and the chance of being absorbed at each other place.
    async fn solve_row(&self, start: usize, pace: &Pace) -> Result<Figures> {
        let iterated = match self.roaming(pace).await?.filter(|_| !self.stalled.get()) {
            Some(roaming) => match roaming.row(start, self.places(), pace).await {
                Solution::Settled(row) => return Ok(row.into()),
                unsettled => Some(unsettled),
            },
            None => None,
        };
        let mut mass = vec![0.0; self.places()];
        mass[start] = 1.0;
        self.eliminate(Side::Row, &mass.into(), iterated, pace).await
    }

    /// By place: the expected total, from what a visit to each state, or absorption at each other place, is worth.
    async fn solve_column(&self, given: &Figures, pace: &Pace) -> Result<Figures> {
        let iterated = match self.roaming(pace).await?.filter(|_| !self.stalled.get()).zip(given.plain()) {
            Some((roaming, given)) => match roaming.column(given, pace).await {
                Solution::Settled(column) => return Ok(column.into()),
                unsettled => Some(unsettled),
            },
            None => None,
        };
        self.eliminate(Side::Column, given, iterated, pace).await
    }

    /// `iterated` is what came of iterating, if that was tried first.
    async fn eliminate(&self, side: Side, given: &Figures, iterated: Option<Solution>, pace: &Pace) -> Result<Figures> {
        let hopeless = match &iterated {
            Some(Solution::Faint(..)) => Matrix::expected_steps(&self.model, pace).await > 1_000_000,
            _ => false,
        };
        let solve = async || self.listed(pace).await?.solve(side, given, pace).await;
        match (if hopeless { None } else { Some(solve().await) }, iterated) {
            (Some(solved), None) | (Some(solved @ Ok(_)), _) => {
                self.stalled.set(solved.is_ok());
                solved
            }
            (_, Some(Solution::Faint(mut values, faint))) => {
                faint.into_iter().for_each(|square| values[square] = f64::NAN);
                Ok(values.into())
            }
            _ => Err(Error::new(
                "The iterative solver did not converge on this board, and the direct one would pass the limit of \
                 1 GB of memory or its work budget, so there is no answer to show. Try a smaller board.",
            )),
        }
    }

    /// Where to keep [`Self::solve_row`] of `start`, until another start is asked about.
    fn row_cell(&self, start: Square) -> Rc<OnceCell<Figures>> {
        let mut row = self.row.borrow_mut();
        row.take_if(|(known, _)| *known != start);
        row.get_or_insert_with(|| (start, Rc::default())).1.clone()
    }
}
