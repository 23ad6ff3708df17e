//! Sparse state elimination after Grassmann, Taksar and Heyman.
//!
//! Taking out state k reroutes each pair of steps i → k → j as `q[i][j] += q[i][k] * q[k][j] / pivot`. The pivot is the
//! sum of k's steps to other places, never `1 - q[k][k]`, so nothing is subtracted and no digits cancel. The next
//! state is always one with the fewest such pairs (Markowitz's order).

mod dense;
mod inverse;

use super::{Budget, FLOOR, Scalar};
use crate::error::Result;
use crate::pace::Pace;
use dense::Dense;
use nalgebra::DMatrix;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem::take;

/// A step to a state, and its chance.
type Step<S> = (u32, S);

/// A state's steps to *other* states, each once, and its chance of leaving the states altogether.
#[derive(Clone, Default)]
pub struct Row<S> {
    pub steps: Vec<Step<S>>,
    pub escape: S,
}

/// Which product with N = (I - Q)^-1 is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// `b N`: the visits to each state, from the mass that starts on each.
    Row,
    /// `N b`: the total collected from each state, from what each visit collects.
    Column,
}

/// A state that was taken out, with the steps that then led out of it and into it.
struct Pivot<S> {
    state: usize,
    inverse: S,
    outward: Vec<Step<S>>,
    inward: Vec<Step<S>>,
}

pub struct Elimination<S: Scalar> {
    pivots: Vec<Pivot<S>>,
    dense_states: Vec<usize>,
    dense: Dense<S>,
}

/// A scattered multiply-add takes as long as this many dense ones.
const SPARSE_COST: u64 = 12;

impl<S: Scalar> Elimination<S> {
    /// Escape must be possible, sooner or later, from every state.
    pub async fn new(rows: Vec<Row<S>>, mut budget: Budget, pace: &Pace) -> Result<Self> {
        let states = rows.len();
        budget.reserve(150 * states as u64)?;
        let mut graph = Graph::new(rows, pace).await;
        let mut pivots = Vec::new();
        let dense_cost = |left: u64| left.pow(3) / 3 * S::COST as u64;
        while let Some(state) = graph.cheapest() {
            let (pairs, left) = (u64::from(graph.pairs(state)), (states - pivots.len()) as u64);
            if pairs * 2 * SPARSE_COST > left * left {
                break;
            }
            // Pivots only get dearer, so the rest takes at least this, whether sparse or dense.
            budget.has_room(graph.steps * (size_of::<Step<S>>() as u64 * 3 / 2 + 6))?;
            budget.has_time((pairs * left * SPARSE_COST).min(dense_cost(left)))?;
            let mut pivot = graph.take_out(state);
            let mut work = 50;
            for source in take(&mut graph.sources[state]) {
                work += graph.reroute(source, &mut pivot);
                if work > 20_000 {
                    budget.spend(work as u64 * SPARSE_COST / 2)?;
                    pace.spend(take(&mut work) * (1 + S::COST)).await;
                }
            }
            graph.release(&pivot);
            budget.spend(work as u64 * SPARSE_COST / 2)?;
            pace.spend(work * (1 + S::COST)).await;
            pivots.push(pivot);
        }
        let dense_states: Vec<usize> = (0..states).filter(|&state| graph.queued[state] != GONE).collect();
        let left = dense_states.len();
        budget.has_room((left as u64).pow(2) * size_of::<S>() as u64 + graph.steps * size_of::<Step<S>>() as u64)?;
        budget.has_time(dense_cost(left as u64) / 2)?;
        (0..).zip(&dense_states).for_each(|(index, &state)| graph.slots[state] = index);
        let mut steps = Vec::with_capacity((left + 1) * left);
        for &state in &dense_states {
            let (row, start) = (take(&mut graph.rows[state]), steps.len());
            steps.resize(start + left, S::default());
            row.steps.iter().for_each(|&(to, chance)| steps[start + graph.slots[to as usize] as usize] = chance);
            steps.push(row.escape);
            pace.spend(2 * left).await;
        }
        drop(graph);
        Ok(Self { pivots, dense_states, dense: Dense::new(DMatrix::from_vec(left + 1, left, steps), pace).await })
    }

    pub fn inverse_pivots(&self) -> impl Iterator<Item = S> + '_ {
        self.pivots.iter().map(|pivot| pivot.inverse).chain(self.dense.inverse_pivots.iter().copied())
    }

    /// Multiplies `values` by N. See [`Scalar::floored`] for `floor`.
    pub async fn solve(&self, side: Side, values: &mut [S], floor: f64, pace: &Pace) {
        for batch in self.pivots.chunks(64) {
            pace.spend(S::COST * scatter(batch, side, values, floor)).await;
        }
        let mut dense: Vec<S> = self.dense_states.iter().map(|&state| values[state]).collect();
        self.dense.solve(side, &mut dense, floor, pace).await;
        self.dense_states.iter().zip(dense).for_each(|(&state, value)| values[state] = value.floored(floor));
        for batch in self.pivots.rchunks(64) {
            pace.spend(S::COST * gather(batch, side, values, floor)).await;
        }
    }
}

fn scatter<S: Scalar>(pivots: &[Pivot<S>], side: Side, values: &mut [S], floor: f64) -> usize {
    let mut work = pivots.len();
    for pivot in pivots {
        if values[pivot.state] != S::default() {
            let value = (values[pivot.state] * pivot.inverse).floored(floor);
            let steps = if side == Side::Row { &pivot.outward } else { &pivot.inward };
            steps.iter().for_each(|&(to, chance)| values[to as usize] = values[to as usize] + value * chance);
            work += 2 * steps.len();
        }
    }
    work
}

fn gather<S: Scalar>(pivots: &[Pivot<S>], side: Side, values: &mut [S], floor: f64) -> usize {
    let mut work = pivots.len();
    for pivot in pivots.iter().rev() {
        let steps = if side == Side::Row { &pivot.inward } else { &pivot.outward };
        let sum = steps.iter().fold(values[pivot.state], |sum, &(from, chance)| sum + values[from as usize] * chance);
        values[pivot.state] = (sum * pivot.inverse).floored(floor);
        work += 2 * steps.len();
    }
    work
}

const GONE: u32 = u32::MAX;

/// The states that are left.
struct Graph<S> {
    rows: Vec<Row<S>>,
    /// The states with a step to each, and some that are gone.
    sources: Vec<Vec<u32>>,
    inflows: Vec<u32>,
    /// The key that each state has in `queue`, which is never above its true count of pairs; or `GONE`.
    queued: Vec<u32>,
    queue: BinaryHeap<Reverse<u64>>,
    /// For the ends of the pivot's steps, one more than the step's index. Otherwise zero.
    slots: Vec<u32>,
    /// By slot, the last source found to have that step already.
    seen: Vec<u32>,
    pivot_escape: S,
    /// Those of the pivots included.
    steps: u64,
}

impl<S: Scalar> Graph<S> {
    async fn new(rows: Vec<Row<S>>, pace: &Pace) -> Self {
        let states = rows.len();
        let mut sources = vec![Vec::new(); states];
        for (source, row) in (0..).zip(&rows) {
            row.steps.iter().for_each(|&(to, _)| sources[to as usize].push(source));
            pace.spend(20 + 10 * row.steps.len()).await;
        }
        let mut graph = Self {
            inflows: sources.iter().map(|sources| sources.len() as u32).collect(),
            steps: rows.iter().map(|row| row.steps.len() as u64).sum(),
            queued: vec![GONE - 1; states],
            queue: BinaryHeap::with_capacity(states),
            slots: vec![0; states],
            seen: Vec::new(),
            pivot_escape: S::default(),
            rows,
            sources,
        };
        for state in 0..states {
            graph.requeue(state);
            pace.spend(20).await;
        }
        graph
    }

    #[inline(always)]
    fn pairs(&self, state: usize) -> u32 {
        self.inflows[state].saturating_mul(self.rows[state].steps.len() as u32).min(GONE - 2)
    }

    /// A rise in the count of pairs waits until the state comes up.
    fn requeue(&mut self, state: usize) {
        let pairs = self.pairs(state);
        if pairs < self.queued[state] {
            self.queued[state] = pairs;
            self.queue.push(Reverse(u64::from(pairs) << 32 | state as u64));
        }
    }

    fn cheapest(&mut self) -> Option<usize> {
        loop {
            let Reverse(key) = self.queue.pop()?;
            let (pairs, state) = ((key >> 32) as u32, key as u32 as usize);
            if pairs == self.queued[state] {
                if pairs == self.pairs(state) {
                    return Some(state);
                }
                self.queued[state] = GONE - 1;
                self.requeue(state);
            }
        }
    }

    fn take_out(&mut self, state: usize) -> Pivot<S> {
        let Row { steps: mut outward, escape } = take(&mut self.rows[state]);
        self.queued[state] = GONE;
        self.pivot_escape = escape.floored(FLOOR);
        let mut total = self.pivot_escape;
        for (slot, (to, chance)) in (1..).zip(&mut outward) {
            *chance = chance.floored(FLOOR);
            total = total + *chance;
            self.slots[*to as usize] = slot;
            self.inflows[*to as usize] -= 1;
        }
        self.seen.clear();
        self.seen.resize(outward.len() + 1, GONE);
        Pivot { state, inverse: total.recip(), outward, inward: Vec::with_capacity(self.inflows[state] as usize) }
    }

    /// Replaces the step from `source` to the pivot, and gives the work done.
    #[inline(never)]
    fn reroute(&mut self, source: u32, pivot: &mut Pivot<S>) -> usize {
        let row = &mut self.rows[source as usize];
        let Some(at) = row.steps.iter().position(|&(to, _)| to as usize == pivot.state) else { return 1 };
        let chance = row.steps.swap_remove(at).1.floored(FLOOR);
        pivot.inward.push((source, chance));
        let times = chance * pivot.inverse;
        row.escape = row.escape + times * self.pivot_escape;
        let (slots, seen, outward) = (&self.slots[..], &mut self.seen[..], &pivot.outward[..]);
        for (to, chance) in &mut row.steps {
            let slot = slots[*to as usize] as usize;
            if slot != 0 {
                *chance = *chance + times * outward[slot - 1].1;
                seen[slot] = source;
            }
        }
        for (&(to, chance), &seen) in outward.iter().zip(&seen[1..]) {
            if seen != source && to != source {
                row.steps.push((to, times * chance));
                self.sources[to as usize].push(source);
                self.inflows[to as usize] += 1;
                self.steps += 1;
            }
        }
        let work = 2 * row.steps.len() + 8;
        self.requeue(source as usize);
        work
    }

    fn release(&mut self, pivot: &Pivot<S>) {
        for &(to, _) in &pivot.outward {
            self.slots[to as usize] = 0;
            self.requeue(to as usize);
        }
    }
}
