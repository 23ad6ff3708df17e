//! Far turns of a small chain, by repeated squaring of its dense matrix.

use super::Budget;
use super::careful::Careful;
use crate::chain::ExtFloat;
use crate::error::Result;
use nalgebra::{DMatrix, DVector};
use std::collections::BTreeMap;

pub const MOST_STATES: usize = 1_100;
/// The product of two floats this small is still a full float.
const FLOOR: f64 = 1e-150;

/// A dense chance for each live state, then for having finished and for being lost. The live ones are to be
/// multiplied by two to the `shift`.
#[derive(Clone)]
pub struct Column {
    pub chances: Vec<ExtFloat>,
}

impl Column {
    pub fn live(&self) -> &[ExtFloat] {
        &self.chances[..self.chances.len() - 2]
    }

    pub fn finished(&self) -> ExtFloat {
        self.chances[self.chances.len() - 2]
    }

    pub fn lost(&self) -> ExtFloat {
        self.chances[self.chances.len() - 1]
    }
}

/// What some number of turns does: for each state, the [`Column`] that it leads to.
#[derive(Clone)]
pub struct Leap {
    size: usize,
    entries: Vec<ExtFloat>,
    /// Whether chances under [`FLOOR`] may be dropped, so that floats always serve.
    rough: bool,
    plain: Option<DMatrix<f64>>,
}

pub struct SmallChain {
    /// The model's states, the start first.
    pub states: Vec<usize>,
    pub one_turn: Leap,
}

impl SmallChain {
    /// The open states on which a turn can begin after `start`, unless they are too many.
    pub async fn new(mut careful: Careful<'_>, start: usize, rough: bool, budget: &Budget<'_>) -> Result<Option<Self>> {
        let (mut states, mut numbers, mut turns) = (vec![start], BTreeMap::from([(start, 0)]), Vec::new());
        while let Some(&state) = states.get(turns.len()) {
            let played = careful.turn(&[(state, ExtFloat::ONE)], budget).await?;
            for &(state, _) in &played.spread {
                numbers.entry(state).or_insert_with(|| {
                    states.push(state);
                    states.len() - 1
                });
            }
            if states.len() > MOST_STATES {
                return Ok(None);
            }
            turns.push(played);
        }
        let size = states.len() + 2;
        let mut entries = vec![ExtFloat::ZERO; size * size];
        for (column, played) in entries.chunks_mut(size).zip(turns) {
            played.spread.iter().for_each(|(state, chance)| column[numbers[state]] = *chance);
            column[size - 2..].copy_from_slice(&[played.finished, played.lost]);
        }
        entries[(size - 2) * (size + 1)] = ExtFloat::ONE;
        entries[(size - 1) * (size + 1)] = ExtFloat::ONE;
        Ok(Some(Self { states, one_turn: Leap::new(size, entries, rough) }))
    }

    pub fn column(&self, chance: &dyn Fn(usize) -> ExtFloat, finished: ExtFloat) -> Column {
        Column { chances: self.states.iter().map(|&state| chance(state)).chain([finished, ExtFloat::ZERO]).collect() }
    }

    /// Where a walk from the start is after so many turns.
    pub async fn after(&self, mut turns: u64, budget: &Budget<'_>) -> Result<Column> {
        let mut column =
            self.column(&|state| if state == self.states[0] { ExtFloat::ONE } else { ExtFloat::ZERO }, ExtFloat::ZERO);
        let mut leap = self.one_turn.clone();
        while turns > 0 {
            if turns % 2 == 1 {
                column = leap.apply(&column, budget).await?;
            }
            turns /= 2;
            if turns > 0 {
                leap = leap.then(&leap, budget).await?;
            }
        }
        Ok(column)
    }
}

impl Leap {
    fn new(size: usize, mut entries: Vec<ExtFloat>, rough: bool) -> Self {
        // Rounding in a column's sum would double with each squaring and swamp a small chance of finishing.
        for column in entries.chunks_mut(size) {
            let total: ExtFloat = column.iter().copied().sum();
            column.iter_mut().for_each(|entry| *entry = *entry / total);
        }
        let fits = rough || entries.iter().all(|entry| entry.is_zero() || entry.to_f64() >= FLOOR);
        let plain = fits.then(|| DMatrix::from_vec(size, size, floats(&entries)));
        Self { size, entries, rough, plain }
    }

    /// For each live state, the sum of `values` over where it leads.
    pub fn expected(&self, values: &[ExtFloat]) -> Vec<ExtFloat> {
        self.entries.chunks(self.size).take(self.size - 2).map(|column| dot(column, values)).collect()
    }

    /// For each live state, the chance of finishing.
    pub fn finishing(&self) -> Vec<ExtFloat> {
        self.entries.chunks(self.size).take(self.size - 2).map(|column| column[self.size - 2]).collect()
    }

    pub async fn apply(&self, column: &Column, budget: &Budget<'_>) -> Result<Column> {
        let chances = match &self.plain {
            Some(plain) if self.rough => {
                budget.spend(plain.len() / 2 + 20 * self.size).await?;
                (plain * DVector::from_vec(floats(&column.chances))).iter().map(|&chance| chance.into()).collect()
            }
            _ => self.wide_product(&column.chances, budget).await?,
        };
        Ok(Column { chances })
    }

    pub async fn power(&self, times: usize, budget: &Budget<'_>) -> Result<Self> {
        let mut power = self.clone();
        for bit in (0..times.ilog2()).rev() {
            power = power.then(&power, budget).await?;
            if times >> bit & 1 == 1 {
                power = power.then(self, budget).await?;
            }
        }
        Ok(power)
    }

    /// These turns followed by `next`'s.
    pub async fn then(&self, next: &Self, budget: &Budget<'_>) -> Result<Self> {
        let mut entries = Vec::with_capacity(self.entries.len());
        if let (Some(first), Some(second)) = (&self.plain, &next.plain) {
            for from in (0..self.size).step_by(64) {
                let block = second * first.columns(from, 64.min(self.size - from));
                entries.extend(block.iter().map(|&chance| ExtFloat::from(chance)));
                budget.spend(block.len() * (self.size / 8 + 20)).await?;
            }
        } else {
            for column in self.entries.chunks(self.size) {
                entries.extend(next.wide_product(column, budget).await?);
            }
        }
        Ok(Self::new(self.size, entries, self.rough))
    }

    async fn wide_product(&self, chances: &[ExtFloat], budget: &Budget<'_>) -> Result<Vec<ExtFloat>> {
        let (mut sums, mut work) = (vec![ExtFloat::ZERO; self.size], self.size);
        for (column, &chance) in self.entries.chunks(self.size).zip(chances).filter(|(_, chance)| !chance.is_zero()) {
            work += self.size;
            for (sum, &entry) in sums.iter_mut().zip(column).filter(|(_, entry)| !entry.is_zero()) {
                *sum += entry * chance;
                work += 4;
            }
        }
        budget.spend(work).await?;
        Ok(sums)
    }
}

pub fn dot(a: &[ExtFloat], b: &[ExtFloat]) -> ExtFloat {
    a.iter().zip(b).map(|(&a, &b)| a * b).sum()
}

fn floats(chances: &[ExtFloat]) -> Vec<f64> {
    chances.iter().map(|chance| chance.to_f64()).map(|chance| if chance < FLOOR { 0.0 } else { chance }).collect()
}
