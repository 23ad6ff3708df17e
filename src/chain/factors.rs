//! N = (I - Q)^-1 of a listed chain, factored once for every start.
//!
//! Most states of a track are only ever entered from a little way behind. These, the *interior*, need no factors: one
//! sweep in order carries mass through them all. Only the rest, the *separator*, is eliminated, as a chain of its own.
//! Its members are the states that a step back leads to, or a step across one of the cuts that keep the sweeps short.

use super::separator::Dissection;
use super::{Budget, Elimination, Real, Side, TransitionMatrix};
use crate::error::Result;
use crate::meter::WorkMeter;
use std::mem::take;

pub struct Factors<S: Real> {
    /// In order, each with the visits that one arrival makes: one over the chance of moving on.
    interior: Vec<(u32, f64)>,
    separator: Vec<u32>,
    elimination: Elimination<S>,
}

impl<S: Real> Factors<S> {
    /// `order` lists the states that the walk passes through, so that most steps go forward. All other nodes absorb.
    pub async fn new(matrix: &TransitionMatrix, order: &[u32], mut budget: Budget, meter: &WorkMeter) -> Result<Self> {
        budget.reserve((16 + 3 * size_of::<S>() as u64) * matrix.nodes() as u64)?;
        let dissection = Dissection::new(matrix, order, meter).await;
        let rows = dissection.separator_rows(matrix, &mut budget, meter).await?;
        Ok(Self {
            interior: dissection.interior,
            separator: dissection.separator,
            elimination: Elimination::new(rows, budget, meter).await?,
        })
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(&self.interior[..]) as u64 + self.elimination.bytes()
    }

    pub fn inverse_pivots(&self) -> impl Iterator<Item = S> + '_ {
        self.elimination.inverse_pivots()
    }

    /// Takes and gives a value for each node. See [`super::Scalar::floored`] for `floor`.
    ///
    /// - [`Side::Row`] turns starting mass into visits, and into the mass that ends on each node that absorbs.
    /// - [`Side::Column`] turns what a visit collects, or what absorption does, into the expected total.
    pub async fn solve(&self, matrix: &TransitionMatrix, side: Side, values: &mut [S], floor: f64, meter: &WorkMeter) {
        if !self.separator.is_empty() {
            let mut trial = values.to_vec();
            let mut at_separator: Vec<S> = Vec::with_capacity(self.separator.len());
            if side == Side::Column {
                self.separator.iter().for_each(|&member| trial[member as usize] = S::default());
            }
            self.sweep(matrix, side, &mut trial, floor, meter).await;
            for members in self.separator.chunks(matrix.batch()) {
                at_separator.extend(members.iter().map(|&member| match side {
                    Side::Row => trial[member as usize],
                    Side::Column => pull(matrix, member as usize, values[member as usize], &trial),
                }));
                meter.spend(20_000 * S::COST * members.len() / matrix.batch()).await;
            }
            self.elimination.solve(side, &mut at_separator, floor, meter).await;
            if side == Side::Row {
                for (members, visits) in self.separator.chunks(matrix.batch()).zip(at_separator.chunks(matrix.batch()))
                {
                    members
                        .iter()
                        .zip(visits)
                        .for_each(|(&member, &visits)| push(matrix, member as usize, visits, values));
                    meter.spend(20_000 * S::COST * members.len() / matrix.batch()).await;
                }
                self.sweep(matrix, side, values, floor, meter).await;
            }
            self.separator.iter().zip(at_separator).for_each(|(&member, value)| values[member as usize] = value);
            if side == Side::Row {
                return;
            }
        }
        self.sweep(matrix, side, values, floor, meter).await;
    }

    async fn sweep(&self, matrix: &TransitionMatrix, side: Side, values: &mut [S], floor: f64, meter: &WorkMeter) {
        let mut batches = self.interior.chunks(matrix.batch());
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
fn push<S: Real>(matrix: &TransitionMatrix, state: usize, mass: S, values: &mut [S]) {
    let (nodes, chances) = matrix.row(state);
    for (&node, &chance) in nodes.iter().zip(chances) {
        values[node as usize] = values[node as usize] + mass * S::from(chance);
    }
}

#[inline(always)]
fn pull<S: Real>(matrix: &TransitionMatrix, state: usize, own: S, values: &[S]) -> S {
    let (nodes, chances) = matrix.row(state);
    // The nearest state, just worked out, comes last, so that the rest need not wait for it.
    nodes.iter().zip(chances).rev().fold(own, |sum, (&node, &chance)| sum + values[node as usize] * S::from(chance))
}

fn push_through<S: Real>(matrix: &TransitionMatrix, interior: &[(u32, f64)], values: &mut [S], floor: f64) {
    for &(state, stay) in interior {
        if values[state as usize] != S::default() {
            let visits = (values[state as usize] * S::from(stay)).floored(floor);
            push(matrix, state as usize, visits, values);
            values[state as usize] = visits;
        }
    }
}

fn pull_through<S: Real>(matrix: &TransitionMatrix, interior: &[(u32, f64)], values: &mut [S], floor: f64) {
    for &(state, stay) in interior.iter().rev() {
        let own = take(&mut values[state as usize]);
        values[state as usize] = (pull(matrix, state as usize, own, values) * S::from(stay)).floored(floor);
    }
}
