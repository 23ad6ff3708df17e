//! What lies ahead of every state.

use super::Solver;
use crate::chain::ExtVector;
use crate::chain::{ExtFloat, StateClass, Transitions};
use crate::error::Result;
use crate::game::End;
use crate::meter::WorkMeter;

/// By state of the model.
pub struct Outlook {
    /// The chance of finishing.
    pub reach: ExtVector,
    /// The turns still to begin, given that the walk finishes. Absent where it cannot.
    pub mean: ExtVector,
}

impl Solver {
    pub async fn outlook(&self, meter: &WorkMeter) -> Result<&Outlook> {
        self.outlook.get_or_try_init(|| self.find_outlook(meter)).await
    }

    /// For each square that is no target and can reach one, the mean with that square as the start.
    pub async fn remaining(&self, meter: &WorkMeter) -> Result<ExtVector> {
        let mut remaining = self.outlook(meter).await?.mean.first(self.game().draft().squares());
        for end in self.game().ends() {
            if let End::Square(target) = *end {
                remaining.set(target, None);
            }
        }
        Ok(remaining)
    }

    /// The mean is `N (cost × reach) / reach`.
    async fn find_outlook(&self, meter: &WorkMeter) -> Result<Outlook> {
        let (fates, states) = (&self.fates(meter).await?.fates, self.model.states());
        let mut reach = self.reach(meter).await?.clone();
        let counts = |place: usize| place < states && self.model.begins_turn(place);
        let cost = |place| Some(if counts(place) { reach.at(place) } else { ExtFloat::ZERO });
        let turns = self.solve_column(&ExtVector::tabulate(self.places(), cost, meter).await, meter).await?;
        let mean = |state: usize| fates[state].can_finish().then(|| Some(turns.get(state)? / reach.get(state)?))?;
        let mean = ExtVector::tabulate(states, mean, meter).await;
        reach = reach.first(states);
        Ok(Outlook { reach, mean })
    }

    /// By place. Only where a walk can both finish and fail does this take a solve.
    pub async fn reach(&self, meter: &WorkMeter) -> Result<&ExtVector> {
        let find = async || {
            let fates = &self.fates(meter).await?.fates;
            let in_doubt = |fate: &StateClass| fate.can_finish() && fate.can_fail();
            let any_in_doubt = fates.iter().any(in_doubt);
            let mut known: Vec<f64> = fates.iter().map(|fate| (fate.can_finish() && !any_in_doubt).into()).collect();
            known.resize(self.places() - 1, 1.0);
            known.push(0.0);
            if !any_in_doubt {
                return Ok(known.into());
            }
            let solved = self.solve_column(&known.into(), meter).await?;
            let reach = |place: usize| match fates.get(place) {
                Some(fate) if !fate.can_fail() => Some(ExtFloat::ONE),
                _ => solved.get(place).map(ExtFloat::at_most_one),
            };
            Ok(ExtVector::tabulate(self.places(), reach, meter).await)
        };
        self.reach.get_or_try_init(find).await
    }
}
