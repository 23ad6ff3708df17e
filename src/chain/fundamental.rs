//! N = (I - Q)^-1 for some of the states of a listed chain: by iteration if that was planned, by elimination in floats,
//! and again in extended floats if those run out.

use super::{Budget, ExtFloat, ExtVector, FLOOR, Factors, Side, TransitionMatrix, iterative};
use crate::error::Result;
use crate::later::{Boxed, later};
use crate::meter::WorkMeter;
use async_lock::OnceCell;
use std::cell::Cell;
use std::ops::RangeInclusive;

/// Lifting a chance to [`FLOOR`] moves a result by at most the floor times two results, so these are all unharmed.
pub const TRUSTED: RangeInclusive<f64> = 1e-80..=1e25;

type Solve = for<'a> fn(
    &'a Fundamental,
    &'a TransitionMatrix,
    Side,
    &'a ExtVector,
    &'a WorkMeter,
) -> Boxed<'a, Result<ExtVector>>;
type Iterate =
    for<'a> fn(&'a TransitionMatrix, &'a [u32], Side, &'a [f64], &'a WorkMeter) -> Boxed<'a, Option<Vec<f64>>>;

pub struct Fundamental {
    /// The states that the walk passes through, and is sure to leave. All other nodes absorb.
    pub order: Vec<u32>,
    budget: Budget,
    /// Until it first stalls.
    pub iterates: Cell<bool>,
    /// Absent where a pivot is too small to trust.
    floats: OnceCell<Result<Option<Factors<f64>>>>,
    extended: OnceCell<Result<Factors<ExtFloat>>>,
}

impl Fundamental {
    pub fn new(order: Vec<u32>, budget: Budget) -> Self {
        Self { order, budget, iterates: Cell::new(false), floats: OnceCell::new(), extended: OnceCell::new() }
    }

    /// As [`Factors::solve`].
    pub async fn solve(
        &self,
        matrix: &TransitionMatrix,
        side: Side,
        given: &ExtVector,
        meter: &WorkMeter,
    ) -> Result<ExtVector> {
        if let Some(given) = given.plain().filter(|_| self.iterates.get()) {
            let iterate = later!("worker", Iterate, |matrix, order, side, given, meter| {
                Box::pin(iterative::listed::solve(matrix, order, side, given, meter))
            });
            match iterate.await?(matrix, &self.order, side, given, meter).await {
                Some(values) => return Ok(values.into()),
                None => self.iterates.set(false),
            }
        }
        let trusted = |values: &[f64]| values.iter().all(|value| *value == 0.0 || TRUSTED.contains(value));
        if let Some((factors, given)) =
            self.floats(matrix, meter).await?.zip(given.plain().filter(|given| trusted(given)))
        {
            let mut values = given.to_vec();
            factors.solve(matrix, side, &mut values, FLOOR, meter).await;
            if trusted(&values) {
                return Ok(values.into());
            }
        }
        let extended = later!("worker", Solve, |all, matrix, side, given, meter| {
            Box::pin(all.solve_extended(matrix, side, given, meter))
        });
        extended.await?(self, matrix, side, given, meter).await
    }

    async fn floats(&self, matrix: &TransitionMatrix, meter: &WorkMeter) -> Result<Option<&Factors<f64>>> {
        let factor = async || {
            let factors = Factors::<f64>::new(matrix, &self.order, self.budget, meter).await?;
            let trusted = factors.inverse_pivots().all(|inverse| inverse <= *TRUSTED.end());
            Ok(trusted.then_some(factors))
        };
        self.floats.get_or_init(factor).await.as_ref().map(Option::as_ref).map_err(Clone::clone)
    }

    async fn solve_extended(
        &self,
        matrix: &TransitionMatrix,
        side: Side,
        given: &ExtVector,
        meter: &WorkMeter,
    ) -> Result<ExtVector> {
        let factor = async || {
            let mut budget = self.budget;
            budget.reserve(self.floats(matrix, meter).await?.map_or(0, Factors::bytes))?;
            Factors::new(matrix, &self.order, budget, meter).await
        };
        let factors = self.extended.get_or_init(factor).await;
        let mut values: Vec<ExtFloat> = given.iter().map(Option::unwrap_or_default).collect();
        factors.as_ref().map_err(Clone::clone)?.solve(matrix, side, &mut values, FLOOR, meter).await;
        Ok(ExtVector::tabulate(values.len(), |node| Some(values[node]), meter).await)
    }
}
