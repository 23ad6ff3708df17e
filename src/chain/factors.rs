//! N = (I - Q)^-1 of a listed chain, factored once for every start.
//!
//! Most states of a track are only ever entered from a little way behind. These *plain* states need no factors: one
//! sweep in order carries mass through them all. Only the rest, the *hubs*, are eliminated, as a chain of their own
//! whose steps run from hub to hub. A hub is the end of a step back, or of a step across one of the cuts that keep
//! those runs short.

use super::{Budget, Elimination, FLOOR, Matrix, Real, Row, Side};
use crate::error::Result;
use crate::pace::Pace;
use std::mem::take;
use std::ops::Range;

const NO_HUB: u32 = u32::MAX;

pub struct Factors<S: Real> {
    /// In order, each with the visits that one arrival makes: one over the chance of moving on.
    plain: Vec<(u32, f64)>,
    hubs: Vec<u32>,
    elimination: Elimination<S>,
}

/// The states between two cuts, as ranges of `plain` and `hubs`.
struct Stretch {
    plain: Range<usize>,
    hubs: Range<usize>,
}

#[derive(Default)]
struct Layout {
    plain: Vec<(u32, f64)>,
    hubs: Vec<u32>,
    /// For each hub, the first plain state after it.
    next_plain: Vec<u32>,
    stretches: Vec<Stretch>,
}

impl<S: Real> Factors<S> {
    /// `order` lists the states that the walk passes through, so that most steps go forward. All other places absorb.
    pub async fn new(matrix: &Matrix, order: &[u32], mut budget: Budget, pace: &Pace) -> Result<Self> {
        budget.reserve((16 + 3 * size_of::<S>() as u64) * matrix.places() as u64)?;
        let layout = Layout::new(matrix, order, pace).await;
        let rows = layout.hub_rows(matrix, &mut budget, pace).await?;
        Ok(Self { plain: layout.plain, hubs: layout.hubs, elimination: Elimination::new(rows, budget, pace).await? })
    }

    pub fn inverse_pivots(&self) -> impl Iterator<Item = S> + '_ {
        self.elimination.inverse_pivots()
    }

    /// Takes and gives a value for each place. See [`super::Scalar::floored`] for `floor`.
    ///
    /// - [`Side::Row`] turns starting mass into visits, and into the mass that ends on each place that absorbs.
    /// - [`Side::Column`] turns what a visit collects, or what absorption does, into the expected total.
    pub async fn solve(&self, matrix: &Matrix, side: Side, values: &mut [S], floor: f64, pace: &Pace) {
        if !self.hubs.is_empty() {
            let mut trial = values.to_vec();
            let mut at_hubs: Vec<S> = Vec::with_capacity(self.hubs.len());
            if side == Side::Column {
                self.hubs.iter().for_each(|&hub| trial[hub as usize] = S::default());
            }
            self.sweep(matrix, side, &mut trial, floor, pace).await;
            for hubs in self.hubs.chunks(matrix.batch()) {
                at_hubs.extend(hubs.iter().map(|&hub| match side {
                    Side::Row => trial[hub as usize],
                    Side::Column => pull(matrix, hub as usize, values[hub as usize], &trial),
                }));
                pace.spend(20_000 * S::COST * hubs.len() / matrix.batch()).await;
            }
            self.elimination.solve(side, &mut at_hubs, floor, pace).await;
            if side == Side::Row {
                for (hubs, visits) in self.hubs.chunks(matrix.batch()).zip(at_hubs.chunks(matrix.batch())) {
                    hubs.iter().zip(visits).for_each(|(&hub, &visits)| push(matrix, hub as usize, visits, values));
                    pace.spend(20_000 * S::COST * hubs.len() / matrix.batch()).await;
                }
                self.sweep(matrix, side, values, floor, pace).await;
            }
            self.hubs.iter().zip(at_hubs).for_each(|(&hub, value)| values[hub as usize] = value);
            if side == Side::Row {
                return;
            }
        }
        self.sweep(matrix, side, values, floor, pace).await;
    }

    async fn sweep(&self, matrix: &Matrix, side: Side, values: &mut [S], floor: f64, pace: &Pace) {
        let mut batches = self.plain.chunks(matrix.batch());
        while let Some(batch) = if side == Side::Row { batches.next() } else { batches.next_back() } {
            match side {
                Side::Row => push_through(matrix, batch, values, floor),
                Side::Column => pull_through(matrix, batch, values, floor),
            }
            pace.spend(40_000 * S::COST * batch.len() / matrix.batch()).await;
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

impl Layout {
    async fn new(matrix: &Matrix, order: &[u32], pace: &Pace) -> Self {
        // By place, the first and the last position in the order of the other states that step to it.
        let mut entered = vec![[u32::MAX, 0]; matrix.places()];
        let mut stays = Vec::with_capacity(order.len());
        for batch in order.chunks(matrix.batch()) {
            note_steps(matrix, batch, &mut entered, &mut stays);
            pace.spend(40_000 * batch.len() / matrix.batch()).await;
        }
        // A cut makes about a row's width of hubs, so it pays once a stretch has a few times that many of its own.
        let width = matrix.steps().div_ceil(matrix.states());
        let mut layout = Self { plain: Vec::with_capacity(order.len()), ..Self::default() };
        let (mut cut, mut steps_back) = (0, 0);
        for ((position, &state), stay) in (0..).zip(order).zip(stays) {
            let [first, last] = entered[state as usize];
            if first < cut || last > position {
                layout.hubs.push(state);
                layout.next_plain.push(layout.plain.len() as u32);
                steps_back += usize::from(last > position);
            } else {
                layout.plain.push((state, stay));
            }
            if steps_back == width + width / 2 {
                layout.cut();
                (cut, steps_back) = (position + 1, 0);
            }
        }
        layout.cut();
        pace.spend(4 * order.len()).await;
        layout
    }

    fn cut(&mut self) {
        let (plain, hubs) = self.stretches.last().map_or((0, 0), |last| (last.plain.end, last.hubs.end));
        self.stretches.push(Stretch { plain: plain..self.plain.len(), hubs: hubs..self.hubs.len() });
    }

    /// For each hub, where the walk from it next meets a hub or is absorbed.
    async fn hub_rows<S: Real>(&self, matrix: &Matrix, budget: &mut Budget, pace: &Pace) -> Result<Vec<Row<S>>> {
        let width = matrix.steps().div_ceil(matrix.states()) * S::COST;
        let run = |stretch: &Stretch, hub: usize| &self.plain[self.next_plain[hub] as usize..stretch.plain.end];
        let runs = self.stretches.iter().flat_map(|stretch| stretch.hubs.clone().map(move |hub| run(stretch, hub)));
        budget.spend(runs.map(|run| 4 * run.len() as u64 * width as u64).sum())?;
        let mut hub_at = vec![NO_HUB; matrix.places()];
        (0..).zip(&self.hubs).for_each(|(index, &hub)| hub_at[hub as usize] = index);
        let mut mass = vec![S::default(); matrix.places()];
        let mut listed = vec![false; matrix.places()];
        let (mut rows, mut outlets, mut bytes) = (Vec::with_capacity(self.hubs.len()), Vec::new(), 0);
        for stretch in self.stretches.iter().filter(|stretch| !stretch.hubs.is_empty()) {
            let (plain, hubs) = (&self.plain[stretch.plain.clone()], &self.hubs[stretch.hubs.clone()]);
            plain.iter().for_each(|&(state, _)| listed[state as usize] = true);
            for batch in plain.chunks(matrix.batch()) {
                batch.iter().for_each(|&(state, _)| list_ends(matrix, state, &mut listed, &mut outlets));
                pace.spend(batch.len() * width).await;
            }
            hubs.iter().for_each(|&hub| list_ends(matrix, hub, &mut listed, &mut outlets));
            for hub in stretch.hubs.clone() {
                push(matrix, self.hubs[hub] as usize, S::from(1.0), &mut mass);
                for batch in run(stretch, hub).chunks(matrix.batch()) {
                    push_through(matrix, batch, &mut mass, FLOOR);
                    batch.iter().for_each(|&(state, _)| mass[state as usize] = S::default());
                    pace.spend(2 * batch.len() * width).await;
                }
                let row = collect_row(hub as u32, &outlets, &hub_at, &mut mass);
                bytes += (100 + row.steps.capacity() * size_of::<(u32, S)>()) as u64;
                budget.has_room(bytes)?;
                rows.push(row);
                pace.spend(100 + 3 * outlets.len()).await;
            }
            outlets.drain(..).for_each(|place| listed[place as usize] = false);
            if matrix.states() > 100_000 {
                pace.report(rows.len() as f64 / self.hubs.len() as f64);
            }
        }
        Ok(rows)
    }
}

fn note_steps(matrix: &Matrix, states: &[u32], entered: &mut [[u32; 2]], stays: &mut Vec<f64>) {
    for &state in states {
        let (places, chances) = matrix.row(state as usize);
        let (position, mut onward, mut loops) = (stays.len() as u32, 0.0, false);
        for (&place, &chance) in places.iter().zip(chances) {
            if place == state {
                loops = true;
            } else {
                let span = &mut entered[place as usize];
                *span = [span[0].min(position), position];
                onward += chance;
            }
        }
        stays.push(if loops { 1.0 / onward } else { 1.0 });
    }
}

#[inline(always)]
fn list_ends(matrix: &Matrix, state: u32, listed: &mut [bool], outlets: &mut Vec<u32>) {
    for &place in matrix.ends(state as usize) {
        if !listed[place as usize] {
            listed[place as usize] = true;
            outlets.push(place);
        }
    }
}

fn collect_row<S: Real>(own: u32, outlets: &[u32], hub_at: &[u32], mass: &mut [S]) -> Row<S> {
    let reached = outlets.iter().filter(|&&place| mass[place as usize] != S::default()).count();
    let mut row = Row { steps: Vec::with_capacity(reached), escape: S::default() };
    for &place in outlets {
        let chance = take(&mut mass[place as usize]);
        match hub_at[place as usize] {
            NO_HUB => row.escape = row.escape + chance,
            hub if hub != own && chance != S::default() => row.steps.push((hub, chance)),
            _ => {}
        }
    }
    row
}
