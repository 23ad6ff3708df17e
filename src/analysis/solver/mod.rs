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

use super::Model;
use crate::chain::ExtVector;
use crate::chain::{Budget, Matrix, Side, Solution, StateClasses, Transitions};
use crate::error::{Error, Result};
use crate::game::{Draft, Engine, Game, Square};
use crate::later::later;
use crate::meter::WorkMeter;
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
    reach: OnceCell<ExtVector>,
    outlook: OnceCell<Outlook>,
    /// The row of N that was last asked for.
    row: RefCell<Option<(Square, Rc<OnceCell<ExtVector>>)>>,
    pub(super) lengths: super::length::Lengths,
}

impl Solver {
    /// Cheap: the work waits for the first question. The draft's own start plays no part.
    pub async fn new(draft: Draft, meter: &WorkMeter) -> Result<Self> {
        Ok(Self {
            model: Model::new(Game::new(draft)?, meter).await,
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
    pub async fn fates(&self, meter: &WorkMeter) -> Result<&StateClasses> {
        Ok(match self.roaming(meter).await? {
            Some(roaming) => roaming.fates(),
            None => &self.listed(meter).await?.fates,
        })
    }

    fn places(&self) -> usize {
        self.model.states() + self.model.exits() + 1
    }

    async fn listed(&self, meter: &WorkMeter) -> Result<&Listed> {
        let list = async || {
            tangle::check(&self.model, meter).await?;
            Listed::new(&self.model, self.model.order(), Budget::FULL, meter).await
        };
        self.listed.get_or_init(list).await.as_ref().map_err(Clone::clone)
    }

    async fn roaming(&self, meter: &WorkMeter) -> Result<Option<&dyn Roams>> {
        // A failed fetch is tried again, but a refusal is remembered.
        let build = async || {
            Ok::<_, Error>(match self.game().engine() {
                Engine::Piece(moves) if Roaming::suits(moves) => {
                    match later!("worker", roams::Build, roams::BUILD).await?(self.game(), moves, meter).await {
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
    async fn solve_row(&self, start: usize, meter: &WorkMeter) -> Result<ExtVector> {
        let iterated = match self.roaming(meter).await?.filter(|_| !self.stalled.get()) {
            Some(roaming) => match roaming.row(start, self.places(), meter).await {
                Solution::Settled(row) => return Ok(row.into()),
                unsettled => Some(unsettled),
            },
            None => None,
        };
        let mut mass = vec![0.0; self.places()];
        mass[start] = 1.0;
        self.eliminate(Side::Row, &mass.into(), iterated, meter).await
    }

    /// By place: the expected total, from what a visit to each state, or absorption at each other place, is worth.
    async fn solve_column(&self, given: &ExtVector, meter: &WorkMeter) -> Result<ExtVector> {
        let iterated = match self.roaming(meter).await?.filter(|_| !self.stalled.get()).zip(given.plain()) {
            Some((roaming, given)) => match roaming.column(given, meter).await {
                Solution::Settled(column) => return Ok(column.into()),
                unsettled => Some(unsettled),
            },
            None => None,
        };
        self.eliminate(Side::Column, given, iterated, meter).await
    }

    /// `iterated` is what came of iterating, if that was tried first.
    async fn eliminate(
        &self,
        side: Side,
        given: &ExtVector,
        iterated: Option<Solution>,
        meter: &WorkMeter,
    ) -> Result<ExtVector> {
        let hopeless = match &iterated {
            Some(Solution::Faint(..)) => Matrix::expected_steps(&self.model, meter).await > 1_000_000,
            _ => false,
        };
        let solve = async || self.listed(meter).await?.solve(side, given, meter).await;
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
    fn row_cell(&self, start: Square) -> Rc<OnceCell<ExtVector>> {
        let mut row = self.row.borrow_mut();
        row.take_if(|(known, _)| *known != start);
        row.get_or_insert_with(|| (start, Rc::default())).1.clone()
    }
}
