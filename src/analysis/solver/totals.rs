//! Expected totals on any chain that shares a model's states, for questions about a board with one thing changed.

use super::listed::Listed;
use crate::analysis::Model;
use crate::chain::ExtVector;
use crate::chain::{Budget, ExtFloat, Side, StateClass, Transitions};
use crate::error::Result;
use crate::meter::WorkMeter;

pub struct Totals(Listed);

impl Totals {
    pub async fn new(chain: &dyn Transitions, model: &Model, meter: &WorkMeter) -> Result<Self> {
        Ok(Self(Listed::new(chain, model.order(), Budget::FULL, meter).await?))
    }

    pub fn fate(&self, state: usize) -> StateClass {
        self.0.fates.fates[state]
    }

    /// From each place, the expected sum of `reward` over the places visited. A trap counts once, on entry.
    pub async fn of(&self, reward: &dyn Fn(usize) -> ExtFloat, meter: &WorkMeter) -> Result<ExtVector> {
        let given = ExtVector::tabulate(self.0.matrix.places(), |place| Some(reward(place)), meter).await;
        self.0.solve(Side::Column, &given, meter).await
    }

    /// From each place, the expected number of visits to the places that count.
    pub async fn count(&self, counts: &dyn Fn(usize) -> bool, meter: &WorkMeter) -> Result<ExtVector> {
        self.of(&|place| if counts(place) { ExtFloat::ONE } else { ExtFloat::ZERO }, meter).await
    }
}
