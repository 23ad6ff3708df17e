//! Sorting a chain's states into plain ones and hubs, and finding the steps from hub to hub.

use super::budget::grow_heap;
use super::scalar::WALKS;
use super::{Budget, Matrix, Real, Row};
use crate::error::Result;
use crate::meter::WorkMeter;
use std::mem::take;
use std::ops::Range;

const NONE: u32 = u32::MAX;

/// The states between two cuts, as ranges of `plain` and `hubs`.
struct Stretch {
    plain: Range<usize>,
    hubs: Range<usize>,
}

#[derive(Default)]
pub struct Layout {
    pub plain: Vec<(u32, f64)>,
    pub hubs: Vec<u32>,
    /// For each hub, the first plain state after it.
    next_plain: Vec<u32>,
    stretches: Vec<Stretch>,
}

impl Layout {
    pub async fn new(matrix: &Matrix, order: &[u32], meter: &WorkMeter) -> Self {
        // By place, the first and the last position in the order of the other states that step to it.
        let mut entered = vec![[u32::MAX, 0]; matrix.places()];
        let mut stays = Vec::with_capacity(order.len());
        for batch in order.chunks(matrix.batch()) {
            note_steps(matrix, batch, &mut entered, &mut stays);
            meter.spend(40_000 * batch.len() / matrix.batch()).await;
        }
        // A cut makes about a row's width of hubs, so it pays once a stretch has that many of its own.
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
            if steps_back == width {
                layout.cut();
                (cut, steps_back) = (position + 1, 0);
            }
        }
        layout.cut();
        meter.spend(4 * order.len()).await;
        layout
    }

    fn cut(&mut self) {
        let (plain, hubs) = self.stretches.last().map_or((0, 0), |last| (last.plain.end, last.hubs.end));
        self.stretches.push(Stretch { plain: plain..self.plain.len(), hubs: hubs..self.hubs.len() });
    }

    /// For each hub, where the walk from it next meets a hub or is absorbed.
    pub async fn hub_rows<S: Real>(
        &self,
        matrix: &Matrix,
        budget: &mut Budget,
        meter: &WorkMeter,
    ) -> Result<Vec<Row<S>>> {
        let width = matrix.steps().div_ceil(matrix.states());
        let groups = |stretch: &Stretch| stretch.hubs.clone().step_by(WALKS);
        let run = |stretch: &Stretch, hub: usize| &self.plain[self.next_plain[hub] as usize..stretch.plain.end];
        let runs = self.stretches.iter().flat_map(|stretch| groups(stretch).map(move |hub| run(stretch, hub).len()));
        let step_cost = 2 * S::COST * S::COST.min(WALKS / 2);
        budget.spend(runs.map(|run| 4 * run as u64 * (width * step_cost) as u64).sum())?;
        let mut hub_at = vec![NONE; matrix.places()];
        (0..).zip(&self.hubs).for_each(|(index, &hub)| hub_at[hub as usize] = index);
        let mut walks = Walks { matrix, slots: vec![NONE; matrix.places()], outlets: Vec::new(), mass: Vec::new() };
        let (mut rows, mut bytes) = (Vec::with_capacity(self.hubs.len()), 0);
        for stretch in self.stretches.iter().filter(|stretch| !stretch.hubs.is_empty()) {
            let plain = run(stretch, stretch.hubs.start);
            budget.has_room(bytes + plain.len() as u64 * size_of::<[S; WALKS]>() as u64)?;
            grow_heap(self.hubs.len());
            walks.mass.clear();
            walks.mass.reserve(plain.len() + 1024);
            for batch in plain.chunks(matrix.batch()) {
                walks.add_slots(batch);
                meter.spend(batch.len() * WALKS).await;
            }
            for first in groups(stretch) {
                let hubs = &self.hubs[first..stretch.hubs.end.min(first + WALKS)];
                for (walk, &hub) in hubs.iter().enumerate() {
                    let mut mass = [S::default(); WALKS];
                    mass[walk] = S::from(1.0);
                    walks.step(hub, 1.0, &mass);
                }
                for batch in run(stretch, first).chunks(matrix.batch()) {
                    walks.carry(batch);
                    meter.spend(batch.len() * width * step_cost).await;
                }
                rows.extend((0..hubs.len()).map(|walk| walks.take_row(walk, (first + walk) as u32, &hub_at)));
                bytes += rows[first..].iter().map(|row| (100 + size_of_val(&row.steps[..])) as u64).sum::<u64>();
                budget.has_room(bytes)?;
                meter.spend(WALKS * (100 + 3 * walks.outlets.len())).await;
            }
            walks.outlets.drain(..).for_each(|place| walks.slots[place as usize] = NONE);
            if matrix.states() > 100_000 {
                meter.report(rows.len() as f64 / self.hubs.len() as f64);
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

/// The walks from several hubs through one stretch, side by side.
struct Walks<'a, S> {
    matrix: &'a Matrix,
    /// By place, its index in `mass`, which has the stretch's plain states and then the outlets.
    slots: Vec<u32>,
    /// The other places that a walk has come to.
    outlets: Vec<u32>,
    mass: Vec<[S; WALKS]>,
}

impl<S: Real> Walks<'_, S> {
    fn add_slots(&mut self, plain: &[(u32, f64)]) {
        (self.mass.len() as u32..).zip(plain).for_each(|(slot, &(state, _))| self.slots[state as usize] = slot);
        self.mass.resize(self.mass.len() + plain.len(), [S::default(); WALKS]);
    }

    #[cold]
    fn add_outlet(&mut self, place: u32) {
        self.add_slots(&[(place, 1.0)]);
        self.outlets.push(place);
    }

    /// Moves `mass` on from `state`, where it makes `stay` visits.
    #[inline(always)]
    fn step(&mut self, state: u32, stay: f64, mass: &[S; WALKS]) {
        let (places, chances) = self.matrix.row(state as usize);
        for (&place, &chance) in places.iter().zip(chances) {
            if place != state {
                if self.slots[place as usize] == NONE {
                    self.add_outlet(place);
                }
                S::pass_on(&mut self.mass[self.slots[place as usize] as usize], chance * stay, mass);
            }
        }
    }

    fn carry(&mut self, plain: &[(u32, f64)]) {
        for &(state, stay) in plain {
            let mut mass = take(&mut self.mass[self.slots[state as usize] as usize]);
            S::floor_all(&mut mass);
            self.step(state, stay, &mass);
        }
    }

    fn take_row(&mut self, walk: usize, own: u32, hub_at: &[u32]) -> Row<S> {
        let first = self.mass.len() - self.outlets.len();
        let reached = self.mass[first..].iter().filter(|mass| mass[walk] != S::default()).count();
        let mut row = Row { steps: Vec::with_capacity(reached), escape: S::default() };
        for (&place, mass) in self.outlets.iter().zip(&mut self.mass[first..]) {
            match (hub_at[place as usize], take(&mut mass[walk])) {
                (NONE, chance) => row.escape = row.escape + chance,
                (hub, chance) if hub != own && chance != S::default() => row.steps.push((hub, chance)),
                _ => {}
            }
        }
        row
    }
}
