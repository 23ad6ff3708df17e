//! A token's chances of being in each state, played on turn by turn.

use super::Budget;
use super::careful::{Careful, Spread};
use crate::analysis::GameSolver;
use crate::chain::ExtVector;
use crate::chain::Stepper;
use crate::chain::{ExtFloat, Transitions};
use crate::error::Result;
use crate::meter::WorkMeter;

/// After an underflow, chances from here up still have all their digits.
pub const TRUSTED: f64 = 1e-260;
/// A state with less than this may have passed on chances that the stepper dropped.
const FAINT: f64 = 1e-200;

pub struct Walk<'a> {
    /// By state, the chance of finishing.
    reach: &'a ExtVector,
    numbers: Numbers<'a>,
}

/// `then` is what `now` was at the last mark.
enum Numbers<'a> {
    Floats { stepper: Box<Stepper<'a>>, reach: Vec<f64>, now: Vec<f64>, then: Vec<f64>, underflowed: bool },
    ExtFloat { careful: Careful<'a>, now: Spread, then: Spread },
}

/// Follows only the states from which the walk can finish.
pub async fn careful<'a>(solver: &'a GameSolver, meter: &WorkMeter) -> Result<Careful<'a>> {
    Ok(Careful::new(
        solver.model(),
        solver.chain().classes(meter).await?.by_state.iter().map(|fate| fate.can_finish()).collect(),
    ))
}

impl<'a> Walk<'a> {
    pub async fn new(solver: &'a GameSolver, start: usize, floats: bool, meter: &WorkMeter) -> Result<Self> {
        let (reach, states) = (solver.chain().reach(meter).await?, solver.model().states());
        let numbers = if floats {
            let mut now = vec![0.0; states];
            now[start] = 1.0;
            let reach = (0..states).map(|state| reach.at(state).to_f64()).collect();
            Numbers::Floats {
                stepper: Box::new(Stepper::new(solver.chain(), meter).await?),
                reach,
                now,
                then: Vec::new(),
                underflowed: false,
            }
        } else {
            Numbers::ExtFloat {
                careful: careful(solver, meter).await?,
                now: vec![(start, ExtFloat::ONE)],
                then: Vec::new(),
            }
        };
        Ok(Self { reach, numbers })
    }

    /// Gives the chance of finishing on this turn, and of finishing later.
    pub async fn turn(&mut self, budget: &Budget<'_>) -> Result<(ExtFloat, ExtFloat)> {
        match &mut self.numbers {
            Numbers::Floats { stepper, reach, now, underflowed, .. } => {
                budget.spend(now.len()).await?;
                let finished: f64 = stepper.turn(now, budget.meter).await.finished.iter().sum();
                let (alive, faint) = weigh(now, reach);
                *underflowed |= faint;
                Ok((finished.into(), alive.into()))
            }
            Numbers::ExtFloat { careful, now, .. } => {
                let played = careful.turn(now, budget).await?;
                *now = played.spread;
                Ok((played.finished, now.iter().map(|&(state, chance)| chance * self.reach.at(state)).sum()))
            }
        }
    }

    pub fn reach(&self, state: usize) -> ExtFloat {
        self.reach.at(state)
    }

    pub fn chance(&self, state: usize) -> ExtFloat {
        match &self.numbers {
            Numbers::Floats { now, .. } => now[state].into(),
            Numbers::ExtFloat { now, .. } => chance_in(now, state),
        }
    }

    pub fn underflowed(&self) -> bool {
        matches!(self.numbers, Numbers::Floats { underflowed: true, .. })
    }

    pub fn mark(&mut self) {
        match &mut self.numbers {
            Numbers::Floats { now, then, .. } => then.clone_from(now),
            Numbers::ExtFloat { now, then, .. } => then.clone_from(now),
        }
    }

    /// Whether no state that can finish holds more than `factor` times what it held at the mark.
    pub fn within(&self, factor: ExtFloat) -> bool {
        match &self.numbers {
            Numbers::Floats { now, then, reach, .. } => {
                let factor = factor.to_f64();
                now.iter()
                    .zip(then)
                    .zip(reach)
                    .all(|((&now, &then), &reach)| now <= then * factor + TRUSTED || reach == 0.0)
            }
            Numbers::ExtFloat { now, then, .. } => {
                now.iter().all(|&(state, now)| now <= chance_in(then, state) * factor)
            }
        }
    }
}

fn chance_in(spread: &Spread, state: usize) -> ExtFloat {
    spread.binary_search_by_key(&state, |entry| entry.0).map_or(ExtFloat::ZERO, |index| spread[index].1)
}

/// The chance of finishing from `chances`, and whether any of them is faint. Sums run in lanes, to vectorise.
fn weigh(chances: &[f64], reach: &[f64]) -> (f64, bool) {
    let (mut sums, mut faint) = ([0.0; 8], false);
    for (chances, reach) in chances.chunks(8).zip(reach.chunks(8)) {
        for ((sum, &chance), &reach) in sums.iter_mut().zip(chances).zip(reach) {
            *sum += chance * reach;
            faint |= (chance > 0.0) & (chance < FAINT) & (reach > 0.0);
        }
    }
    (sums.iter().sum(), faint)
}
