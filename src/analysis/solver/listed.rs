//! Solving a chain whose steps are listed: by elimination in floats, and again in wide floats if those run out.

use crate::chain::ExtVector;
use crate::chain::{Budget, ExtFloat, FLOOR, Factors, Matrix, Side, StateClasses, Transitions};
use crate::error::Result;
use crate::later::{Boxed, later};
use crate::meter::WorkMeter;
use async_lock::OnceCell;
use std::ops::RangeInclusive;

/// Lifting a chance to [`FLOOR`] moves a result by at most the floor times two results, so these are all unharmed.
pub const TRUSTED: RangeInclusive<f64> = 1e-80..=1e25;

type Solve = for<'a> fn(&'a Listed, Side, &'a ExtVector, &'a WorkMeter) -> Boxed<'a, Result<ExtVector>>;

pub struct Listed {
    pub matrix: Matrix,
    pub fates: StateClasses,
    /// The states outside traps.
    pub order: Vec<u32>,
    pub budget: Budget,
    /// Absent where a pivot is too small to trust.
    floats: OnceCell<Result<Option<Factors<f64>>>>,
    wides: OnceCell<Result<Factors<ExtFloat>>>,
}

impl Listed {
    /// `order` lists all the states, so that most steps go forward.
    pub async fn new(
        chain: &dyn Transitions,
        mut order: Vec<u32>,
        mut budget: Budget,
        meter: &WorkMeter,
    ) -> Result<Self> {
        let matrix = Matrix::new(chain, &mut budget, meter).await?;
        let fates = StateClasses::new(&matrix, meter).await;
        order.retain(|&state| !fates.fates[state as usize].is_trapped());
        Ok(Self { matrix, fates, order, budget, floats: OnceCell::new(), wides: OnceCell::new() })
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
        let mut mass = vec![0.0; self.matrix.places()];
        mass[start] = 1.0;
        self.solve(Side::Row, &mass.into(), meter).await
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
        let wide =
            later!("worker", Solve, |listed, side, given, meter| Box::pin(listed.solve_wide(side, given, meter)));
        wide.await?(self, side, given, meter).await
    }

    async fn solve_wide(&self, side: Side, given: &ExtVector, meter: &WorkMeter) -> Result<ExtVector> {
        let factor = async || {
            let mut budget = self.budget;
            budget.reserve(self.floats(meter).await?.map_or(0, Factors::bytes))?;
            Factors::new(&self.matrix, &self.order, budget, meter).await
        };
        let factors = self.wides.get_or_init(factor).await;
        let mut values: Vec<ExtFloat> = given.iter().map(Option::unwrap_or_default).collect();
        factors.as_ref().map_err(Clone::clone)?.solve(&self.matrix, side, &mut values, FLOOR, meter).await;
        Ok(ExtVector::tabulate(values.len(), |place| Some(values[place]), meter).await)
    }
}
