//! The chain turn by turn, for questions about when the walk ends.

use super::Solver;
use super::roams::Roams;
use crate::chain::{Factors, Matrix, Side, Transitions};
use crate::error::Result;
use crate::meter::WorkMeter;

/// Pushes a distribution over the model's states on by whole turns. Chances under about 1e-290 are dropped.
pub struct Stepper<'a> {
    turns: Turns<'a>,
    places: usize,
    /// By place.
    next: Vec<f64>,
}

enum Turns<'a> {
    Listed(Box<Throws<'a>>),
    Roaming(&'a dyn Roams),
}

struct Throws<'a> {
    matrix: &'a Matrix,
    /// Carries mass through the further throws of a turn, where a turn can have any.
    further: Option<Factors<f64>>,
    /// The states in mid-turn: those that the turn gets past, and those of turns that never end.
    passing: Vec<u32>,
    endless: Vec<u32>,
}

/// What became of the mass that a turn took out of play.
pub struct Turn<'a> {
    /// By exit.
    pub finished: &'a [f64],
    /// Gone by the last square, or caught in a turn that never ends. Mass in any other trap stays in play.
    pub lost: f64,
}

impl Solver {
    pub async fn stepper(&self, meter: &WorkMeter) -> Result<Stepper<'_>> {
        let stepper = |turns| Ok(Stepper { turns, places: self.places(), next: Vec::new() });
        if let Some(roaming) = self.roaming(meter).await? {
            return stepper(Turns::Roaming(roaming));
        }
        let listed = self.listed(meter).await?;
        let mid_turn = |state: &u32| !self.model.begins_turn(*state as usize);
        let endless: Vec<u32> =
            listed.fates.traps().filter(|trap| trap.iter().all(mid_turn)).flatten().copied().collect();
        let mut is_endless = vec![false; self.model.states()];
        endless.iter().for_each(|&state| is_endless[state as usize] = true);
        let mut passing = self.model.order();
        passing.retain(|state| mid_turn(state) && !is_endless[*state as usize]);
        let mut further = None;
        if !passing.is_empty() {
            further = Some(Factors::new(&listed.matrix, &passing, listed.budget, meter).await?);
        }
        stepper(Turns::Listed(Box::new(Throws { matrix: &listed.matrix, further, passing, endless })))
    }
}

impl Stepper<'_> {
    /// `mass` has an entry for each state, and is zero on those in mid-turn, before and after.
    pub async fn turn(&mut self, mass: &mut Vec<f64>, meter: &WorkMeter) -> Turn<'_> {
        self.next.clear();
        self.next.resize(self.places, 0.0);
        match &self.turns {
            Turns::Listed(throws) => throws.turn(mass, &mut self.next, meter).await,
            Turns::Roaming(roaming) => roaming.turn(mass, &mut self.next, meter).await,
        }
        let states = mass.len();
        std::mem::swap(mass, &mut self.next);
        self.next.clear();
        self.next.extend(mass.drain(states..));
        let lost = self.next.pop().unwrap_or(0.0);
        Turn { finished: &self.next, lost }
    }
}

impl Throws<'_> {
    async fn turn(&self, mass: &[f64], next: &mut [f64], meter: &WorkMeter) {
        let batch = self.matrix.batch();
        for (index, mass) in mass.chunks(batch).enumerate() {
            meter.spend(throw(self.matrix, index * batch, mass, next)).await;
        }
        if let Some(further) = &self.further {
            further.solve(self.matrix, Side::Row, next, 0.0, meter).await;
        }
        next[next.len() - 1] += self.endless.iter().map(|&state| next[state as usize]).sum::<f64>();
        self.passing.iter().chain(&self.endless).for_each(|&state| next[state as usize] = 0.0);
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
