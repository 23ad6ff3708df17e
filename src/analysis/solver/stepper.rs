//! The chain turn by turn, for questions about when the walk ends.

use super::Solver;
use crate::analysis::Model;
use crate::chain::{Factors, Matrix, Side, To, Transitions};
use crate::error::Result;
use crate::pace::Pace;

/// Pushes a distribution over the model's states on by whole turns. Chances under about 1e-290 are dropped.
pub struct Stepper<'a> {
    matrix: &'a Matrix,
    /// Carries mass through the further throws of a turn, where a turn can have any.
    throws: Option<Factors<f64>>,
    /// The states in mid-turn: those that the turn gets past, and those of turns that never end.
    passing: Vec<u32>,
    endless: Vec<u32>,
    /// By place.
    next: Vec<f64>,
}

/// What became of the mass that a turn took out of play.
pub struct Turn<'a> {
    /// By exit.
    pub finished: &'a [f64],
    /// Gone by the last square, or caught in a turn that never ends. Mass in any other trap stays in play.
    pub lost: f64,
}

impl Solver {
    pub async fn stepper(&self, pace: &Pace) -> Result<Stepper<'_>> {
        let listed = self.listed(pace).await?;
        let mid_turn = |state: &u32| !self.model.begins_turn(*state as usize);
        let endless: Vec<u32> =
            listed.fates.traps().filter(|trap| trap.iter().all(mid_turn)).flatten().copied().collect();
        let mut is_endless = vec![false; self.model.states()];
        endless.iter().for_each(|&state| is_endless[state as usize] = true);
        let mut passing = self.model.order();
        passing.retain(|state| mid_turn(state) && !is_endless[*state as usize]);
        let mut throws = None;
        if !passing.is_empty() {
            throws = Some(Factors::new(&listed.matrix, &passing, listed.budget, pace).await?);
        }
        Ok(Stepper { matrix: &listed.matrix, throws, passing, endless, next: Vec::new() })
    }

    pub async fn search(&self, _pace: &Pace) -> Result<Search<'_>> {
        Ok(Search { model: &self.model })
    }
}

impl Stepper<'_> {
    /// `mass` has an entry for each state, and is zero on those in mid-turn, before and after.
    pub async fn turn(&mut self, mass: &mut Vec<f64>, pace: &Pace) -> Turn<'_> {
        let (states, batch) = (self.matrix.states(), self.matrix.batch());
        self.next.clear();
        self.next.resize(self.matrix.places(), 0.0);
        for first in (0..states).step_by(batch) {
            pace.spend(throw(self.matrix, first, &mass[first..states.min(first + batch)], &mut self.next)).await;
        }
        if let Some(throws) = &self.throws {
            throws.solve(self.matrix, Side::Row, &mut self.next, 0.0, pace).await;
        }
        let caught: f64 = self.endless.iter().map(|&state| self.next[state as usize]).sum();
        self.passing.iter().chain(&self.endless).for_each(|&state| self.next[state as usize] = 0.0);
        std::mem::swap(mass, &mut self.next);
        self.next.clear();
        self.next.extend(mass.drain(states..));
        let lost = caught + self.next.pop().unwrap_or(0.0);
        Turn { finished: &self.next, lost }
    }
}

/// Gives the work done.
fn throw(matrix: &Matrix, first: usize, mass: &[f64], next: &mut [f64]) -> usize {
    let mut work = mass.len();
    for (state, &mass) in (first..).zip(mass) {
        if mass > 1e-290 {
            let (places, chances) = matrix.row(state);
            places.iter().zip(chances).for_each(|(&place, chance)| next[place as usize] += mass * chance);
            work += places.len();
        }
    }
    work
}

/// The steps of the model, for one breadth-first search that asks about each state once.
pub struct Search<'a> {
    model: &'a Model,
}

impl Search<'_> {
    /// Visits where `state` leads, some places perhaps twice. A big rider's line is listed only for the first two of
    /// its squares that ask, which changes neither the least number of turns to any place nor the period.
    pub fn steps(&mut self, state: usize, visit: &mut dyn FnMut(To)) {
        self.model.row(state, &mut |to, _| visit(to));
    }
}
