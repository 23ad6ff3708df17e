//! Solving a chain whose steps are listed: by elimination in floats, and again in wide floats if those run out.

use crate::analysis::Figures;
use crate::chain::{Budget, FLOOR, Factors, Fates, Matrix, Side, Transitions, Wide};
use crate::error::Result;
use crate::later::{Boxed, later};
use crate::pace::Pace;
use async_lock::OnceCell;
use std::ops::RangeInclusive;

/// Lifting a chance to [`FLOOR`] moves a result by at most the floor times two results, so these are all unharmed.
pub const TRUSTED: RangeInclusive<f64> = 1e-80..=1e25;

type Solve = for<'a> fn(&'a Listed, Side, &'a Figures, &'a Pace) -> Boxed<'a, Result<Figures>>;

pub struct Listed {
    pub matrix: Matrix,
    pub fates: Fates,
    /// The states outside traps.
    pub order: Vec<u32>,
    pub budget: Budget,
    /// Absent where a pivot is too small to trust.
    floats: OnceCell<Result<Option<Factors<f64>>>>,
    wides: OnceCell<Result<Factors<Wide>>>,
}

impl Listed {
    /// `order` lists all the states, so that most steps go forward.
    pub async fn new(chain: &dyn Transitions, mut order: Vec<u32>, mut budget: Budget, pace: &Pace) -> Result<Self> {
        let matrix = Matrix::new(chain, &mut budget, pace).await?;
        let fates = Fates::new(&matrix, pace).await;
        order.retain(|&state| !fates.fates[state as usize].is_trapped());
        Ok(Self { matrix, fates, order, budget, floats: OnceCell::new(), wides: OnceCell::new() })
    }

    async fn floats(&self, pace: &Pace) -> Result<Option<&Factors<f64>>> {
        let factor = async || {
            let factors = Factors::<f64>::new(&self.matrix, &self.order, self.budget, pace).await?;
            let trusted = factors.inverse_pivots().all(|inverse| inverse <= *TRUSTED.end());
            Ok(trusted.then_some(factors))
        };
        self.floats.get_or_init(factor).await.as_ref().map(Option::as_ref).map_err(Clone::clone)
    }

    pub async fn row(&self, start: usize, pace: &Pace) -> Result<Figures> {
        let mut mass = vec![0.0; self.matrix.places()];
        mass[start] = 1.0;
        self.solve(Side::Row, &mass.into(), pace).await
    }

    /// As [`Factors::solve`], with traps absorbing.
    pub async fn solve(&self, side: Side, given: &Figures, pace: &Pace) -> Result<Figures> {
        let trusted = |values: &[f64]| values.iter().all(|value| *value == 0.0 || TRUSTED.contains(value));
        if let (Some(factors), Some(given)) = (self.floats(pace).await?, given.plain().filter(|given| trusted(given))) {
            let mut values = given.to_vec();
            factors.solve(&self.matrix, side, &mut values, FLOOR, pace).await;
            if trusted(&values) {
                return Ok(values.into());
            }
        }
        let wide = later!("worker", Solve, |listed, side, given, pace| Box::pin(listed.solve_wide(side, given, pace)));
        wide.await?(self, side, given, pace).await
    }

    async fn solve_wide(&self, side: Side, given: &Figures, pace: &Pace) -> Result<Figures> {
        let factor = async || {
            let mut budget = self.budget;
            budget.reserve(self.floats(pace).await?.map_or(0, Factors::bytes))?;
            Factors::new(&self.matrix, &self.order, budget, pace).await
        };
        let factors = self.wides.get_or_init(factor).await;
        let mut values: Vec<Wide> = given.iter().map(Option::unwrap_or_default).collect();
        factors.as_ref().map_err(Clone::clone)?.solve(&self.matrix, side, &mut values, FLOOR, pace).await;
        Ok(Figures::tabulate(values.len(), |place| Some(values[place]), pace).await)
    }
}
