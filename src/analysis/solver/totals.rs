//! Expected totals on any chain that shares a model's states, for questions about a board with one thing changed.

use super::listed::Listed;
use crate::analysis::{Figures, Model};
use crate::chain::{Budget, Fate, Side, Transitions, Wide};
use crate::error::Result;
use crate::pace::Pace;

pub struct Totals(Listed);

impl Totals {
    pub async fn new(chain: &dyn Transitions, model: &Model, pace: &Pace) -> Result<Self> {
        Ok(Self(Listed::new(chain, model.order(), Budget::FULL, pace).await?))
    }

    pub fn fate(&self, state: usize) -> Fate {
        self.0.fates.fates[state]
    }

    /// From each place, the expected sum of `reward` over the places visited. A trap counts once, on entry.
    pub async fn of(&self, reward: &dyn Fn(usize) -> Wide, pace: &Pace) -> Result<Figures> {
        let given = Figures::tabulate(self.0.matrix.places(), |place| Some(reward(place)), pace).await;
        self.0.solve(Side::Column, &given, pace).await
    }

    /// From each place, the expected number of visits to the places that count.
    pub async fn count(&self, counts: &dyn Fn(usize) -> bool, pace: &Pace) -> Result<Figures> {
        self.of(&|place| if counts(place) { Wide::ONE } else { Wide::ZERO }, pace).await
    }
}
