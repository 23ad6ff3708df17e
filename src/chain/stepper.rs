//! The chain turn by turn, for questions about when the walk ends.

use super::{Factors, MatrixFree, Side, Solver, TransitionMatrix};
use crate::error::Result;
use crate::meter::WorkMeter;

/// Pushes a distribution over the states on by whole turns. Chances under about 1e-290 are dropped.
pub struct Stepper<'a> {
    turns: Turns<'a>,
    nodes: usize,
    /// By node.
    next: Vec<f64>,
}

enum Turns<'a> {
    Direct(Box<Steps<'a>>),
    MatrixFree(&'a dyn MatrixFree),
}

struct Steps<'a> {
    matrix: &'a TransitionMatrix,
    /// Carries mass through the further steps of a turn, where a turn can have any.
    further: Option<Factors<f64>>,
    /// The states in mid-turn: those that the turn gets past, and those of turns that never end.
    passing: Vec<u32>,
    endless: Vec<u32>,
}

/// What became of the mass that a turn took out of play.
pub struct Turn<'a> {
    /// By exit.
    pub finished: &'a [f64],
    /// Lost, or caught in a turn that never ends. Mass in any other trap stays in play.
    pub lost: f64,
}

impl<'a> Stepper<'a> {
    pub async fn new(solver: &'a Solver, meter: &WorkMeter) -> Result<Self> {
        let stepper = |turns| Ok(Self { turns, nodes: solver.nodes(), next: Vec::new() });
        if let Some(method) = solver.matrix_free() {
            return stepper(Turns::MatrixFree(method));
        }
        let direct = solver.direct(meter).await?;
        let mid_turn = |state: &u32| !solver.begins_turn(*state as usize);
        let endless: Vec<u32> =
            direct.classes.traps().filter(|trap| solver.is_endless_turn(trap)).flatten().copied().collect();
        let mut is_endless = vec![false; solver.states()];
        endless.iter().for_each(|&state| is_endless[state as usize] = true);
        let mut passing = solver.transitions().order();
        passing.retain(|state| mid_turn(state) && !is_endless[*state as usize]);
        let mut further = None;
        if !passing.is_empty() {
            further = Some(Factors::new(&direct.matrix, &passing, direct.budget, meter).await?);
        }
        stepper(Turns::Direct(Box::new(Steps { matrix: &direct.matrix, further, passing, endless })))
    }

    /// `mass` has an entry for each state, and is zero on those in mid-turn, before and after.
    pub async fn turn(&mut self, mass: &mut Vec<f64>, meter: &WorkMeter) -> Turn<'_> {
        self.next.clear();
        self.next.resize(self.nodes, 0.0);
        match &self.turns {
            Turns::Direct(steps) => steps.turn(mass, &mut self.next, meter).await,
            Turns::MatrixFree(method) => method.turn(mass, &mut self.next, meter).await,
        }
        let states = mass.len();
        std::mem::swap(mass, &mut self.next);
        self.next.clear();
        self.next.extend(mass.drain(states..));
        let lost = self.next.pop().unwrap_or(0.0);
        Turn { finished: &self.next, lost }
    }
}

impl Steps<'_> {
    async fn turn(&self, mass: &[f64], next: &mut [f64], meter: &WorkMeter) {
        let batch = self.matrix.batch();
        for (index, mass) in mass.chunks(batch).enumerate() {
            meter.spend(push(self.matrix, index * batch, mass, next)).await;
        }
        if let Some(further) = &self.further {
            further.solve(self.matrix, Side::Row, next, 0.0, meter).await;
        }
        next[next.len() - 1] += self.endless.iter().map(|&state| next[state as usize]).sum::<f64>();
        self.passing.iter().chain(&self.endless).for_each(|&state| next[state as usize] = 0.0);
    }
}

/// Gives the work done.
fn push(matrix: &TransitionMatrix, first: usize, mass: &[f64], next: &mut [f64]) -> usize {
    let mut work = mass.len();
    for (state, &mass) in (first..).zip(mass) {
        if mass > 1e-290 {
            let (nodes, chances) = matrix.row(state);
            nodes.iter().zip(chances).for_each(|(&node, chance)| next[node as usize] += mass * chance);
            work += nodes.len();
        }
    }
    work
}
