//! Solving a chain whose steps are listed: by elimination in floats, and again in extended floats if those run out.

use super::{Budget, ExtFloat, ExtVector, FLOOR, Factors, Side, StateClasses, TransitionMatrix, Transitions};
use crate::error::Result;
use crate::later::{Boxed, later};
use crate::meter::WorkMeter;
use async_lock::OnceCell;
use std::ops::RangeInclusive;

/// Lifting a chance to [`FLOOR`] moves a result by at most the floor times two results, so these are all unharmed.
pub const TRUSTED: RangeInclusive<f64> = 1e-80..=1e25;

type Solve = for<'a> fn(&'a Direct, Side, &'a ExtVector, &'a WorkMeter) -> Boxed<'a, Result<ExtVector>>;

pub struct Direct {
    pub matrix: TransitionMatrix,
    pub classes: StateClasses,
    /// The states outside traps.
    pub order: Vec<u32>,
    pub budget: Budget,
    /// Absent where a pivot is too small to trust.
    floats: OnceCell<Result<Option<Factors<f64>>>>,
    extended: OnceCell<Result<Factors<ExtFloat>>>,
}

impl Direct {
    pub async fn new(chain: &dyn Transitions, meter: &WorkMeter) -> Result<Self> {
        let (mut order, mut budget) = (chain.order(), Budget::FULL);
        let matrix = TransitionMatrix::new(chain, &mut budget, meter).await?;
        let classes = StateClasses::new(&matrix, meter).await;
        order.retain(|&state| !classes.by_state[state as usize].is_trapped());
        Ok(Self { matrix, classes, order, budget, floats: OnceCell::new(), extended: OnceCell::new() })
    }

    async fn floats(&self, meter: &WorkMeter) -> Result<Option<&Factors<f64>>> {
        let factor = async || {
            let factors = Factors::<f64>::new(&self.matrix, &self.order, self.budget, meter).await?;
            let trusted = factors.inverse_pivots().all(|inverse| inverse <= *TRUSTED.end());
            Ok(trusted.then_some(factors))
        };
        self.floats.get_or_init(factor).await.as_ref().map(Option::as_ref).map_err(Clone::clone)
    }

    pub async fn row(&self, start: usize, meter: &WorkMeter) -> Result<ExtVector> {
        let mut mass = vec![0.0; self.matrix.nodes()];
        mass[start] = 1.0;
        self.solve(Side::Row, &mass.into(), meter).await
    }

    /// From each node, the expected sum of `reward` over the nodes visited. A trap counts once, on entry.
    pub async fn totals(&self, reward: &dyn Fn(usize) -> ExtFloat, meter: &WorkMeter) -> Result<ExtVector> {
        let given = ExtVector::tabulate(self.matrix.nodes(), |node| Some(reward(node)), meter).await;
        self.solve(Side::Column, &given, meter).await
    }

    /// From each node, the expected number of visits to the nodes that count.
    pub async fn count(&self, counts: &dyn Fn(usize) -> bool, meter: &WorkMeter) -> Result<ExtVector> {
        self.totals(&|node| if counts(node) { ExtFloat::ONE } else { ExtFloat::ZERO }, meter).await
    }

    /// As [`Factors::solve`], with traps absorbing.
    pub async fn solve(&self, side: Side, given: &ExtVector, meter: &WorkMeter) -> Result<ExtVector> {
        let trusted = |values: &[f64]| values.iter().all(|value| *value == 0.0 || TRUSTED.contains(value));
        if let (Some(factors), Some(given)) = (self.floats(meter).await?, given.plain().filter(|given| trusted(given)))
        {
            let mut values = given.to_vec();
            factors.solve(&self.matrix, side, &mut values, FLOOR, meter).await;
            if trusted(&values) {
                return Ok(values.into());
            }
        }
        let extended =
            later!("worker", Solve, |direct, side, given, meter| Box::pin(direct.solve_extended(side, given, meter)));
        extended.await?(self, side, given, meter).await
    }

    async fn solve_extended(&self, side: Side, given: &ExtVector, meter: &WorkMeter) -> Result<ExtVector> {
        let factor = async || {
            let mut budget = self.budget;
            budget.reserve(self.floats(meter).await?.map_or(0, Factors::bytes))?;
            Factors::new(&self.matrix, &self.order, budget, meter).await
        };
        let factors = self.extended.get_or_init(factor).await;
        let mut values: Vec<ExtFloat> = given.iter().map(Option::unwrap_or_default).collect();
        factors.as_ref().map_err(Clone::clone)?.solve(&self.matrix, side, &mut values, FLOOR, meter).await;
        Ok(ExtVector::tabulate(values.len(), |node| Some(values[node]), meter).await)
    }
}
