//! N = (I - Q)^-1 of a listed chain, factored once for every start.
//!
//! Most states of a track are only ever entered from a little way behind. These *plain* states need no factors: one
//! sweep in order carries mass through them all. Only the rest, the *hubs*, are eliminated, as a chain of their own
//! whose steps run from hub to hub. A hub is the end of a step back, or of a step across one of the cuts that keep
//! those runs short.

use super::hubs::Layout;
use super::{Budget, Elimination, Matrix, Real, Side};
use crate::error::Result;
use crate::meter::WorkMeter;
use std::mem::take;

pub struct Factors<S: Real> {
    /// In order, each with the visits that one arrival makes: one over the chance of moving on.
    plain: Vec<(u32, f64)>,
    hubs: Vec<u32>,
    elimination: Elimination<S>,
}

impl<S: Real> Factors<S> {
    /// `order` lists the states that the walk passes through, so that most steps go forward. All other places absorb.
    pub async fn new(matrix: &Matrix, order: &[u32], mut budget: Budget, meter: &WorkMeter) -> Result<Self> {
        budget.reserve((16 + 3 * size_of::<S>() as u64) * matrix.places() as u64)?;
        let layout = Layout::new(matrix, order, meter).await;
        let rows = layout.hub_rows(matrix, &mut budget, meter).await?;
        Ok(Self { plain: layout.plain, hubs: layout.hubs, elimination: Elimination::new(rows, budget, meter).await? })
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(&self.plain[..]) as u64 + self.elimination.bytes()
    }

    pub fn inverse_pivots(&self) -> impl Iterator<Item = S> + '_ {
        self.elimination.inverse_pivots()
    }

    /// Takes and gives a value for each place. See [`super::Scalar::floored`] for `floor`.
    ///
    /// - [`Side::Row`] turns starting mass into visits, and into the mass that ends on each place that absorbs.
    /// - [`Side::Column`] turns what a visit collects, or what absorption does, into the expected total.
    pub async fn solve(&self, matrix: &Matrix, side: Side, values: &mut [S], floor: f64, meter: &WorkMeter) {
        if !self.hubs.is_empty() {
            let mut trial = values.to_vec();
            let mut at_hubs: Vec<S> = Vec::with_capacity(self.hubs.len());
            if side == Side::Column {
                self.hubs.iter().for_each(|&hub| trial[hub as usize] = S::default());
            }
            self.sweep(matrix, side, &mut trial, floor, meter).await;
            for hubs in self.hubs.chunks(matrix.batch()) {
                at_hubs.extend(hubs.iter().map(|&hub| match side {
                    Side::Row => trial[hub as usize],
                    Side::Column => pull(matrix, hub as usize, values[hub as usize], &trial),
                }));
                meter.spend(20_000 * S::COST * hubs.len() / matrix.batch()).await;
            }
            self.elimination.solve(side, &mut at_hubs, floor, meter).await;
            if side == Side::Row {
                for (hubs, visits) in self.hubs.chunks(matrix.batch()).zip(at_hubs.chunks(matrix.batch())) {
                    hubs.iter().zip(visits).for_each(|(&hub, &visits)| push(matrix, hub as usize, visits, values));
                    meter.spend(20_000 * S::COST * hubs.len() / matrix.batch()).await;
                }
                self.sweep(matrix, side, values, floor, meter).await;
            }
            self.hubs.iter().zip(at_hubs).for_each(|(&hub, value)| values[hub as usize] = value);
            if side == Side::Row {
                return;
            }
        }
        self.sweep(matrix, side, values, floor, meter).await;
    }

    async fn sweep(&self, matrix: &Matrix, side: Side, values: &mut [S], floor: f64, meter: &WorkMeter) {
        let mut batches = self.plain.chunks(matrix.batch());
        while let Some(batch) = if side == Side::Row { batches.next() } else { batches.next_back() } {
            match side {
                Side::Row => push_through(matrix, batch, values, floor),
                Side::Column => pull_through(matrix, batch, values, floor),
            }
            meter.spend(40_000 * S::COST * batch.len() / matrix.batch()).await;
        }
    }
}

#[inline(always)]
fn push<S: Real>(matrix: &Matrix, state: usize, mass: S, values: &mut [S]) {
    let (places, chances) = matrix.row(state);
    for (&place, &chance) in places.iter().zip(chances) {
        values[place as usize] = values[place as usize] + mass * S::from(chance);
    }
}

#[inline(always)]
fn pull<S: Real>(matrix: &Matrix, state: usize, own: S, values: &[S]) -> S {
    let (places, chances) = matrix.row(state);
    // The nearest state, just worked out, comes last, so that the rest need not wait for it.
    places.iter().zip(chances).rev().fold(own, |sum, (&place, &chance)| sum + values[place as usize] * S::from(chance))
}

fn push_through<S: Real>(matrix: &Matrix, plain: &[(u32, f64)], values: &mut [S], floor: f64) {
    for &(state, stay) in plain {
        if values[state as usize] != S::default() {
            let visits = (values[state as usize] * S::from(stay)).floored(floor);
            push(matrix, state as usize, visits, values);
            values[state as usize] = visits;
        }
    }
}

fn pull_through<S: Real>(matrix: &Matrix, plain: &[(u32, f64)], values: &mut [S], floor: f64) {
    for &(state, stay) in plain.iter().rev() {
        let own = take(&mut values[state as usize]);
        values[state as usize] = (pull(matrix, state as usize, own, values) * S::from(stay)).floored(floor);
    }
}
