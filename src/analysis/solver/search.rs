//! The model's steps for a breadth-first search, without going over a rider's lines again and again.

use super::Solver;
use crate::analysis::Model;
use crate::chain::{To, Transitions};
use crate::error::Result;
use crate::game::{Engine, Moves};
use crate::meter::WorkMeter;

/// For one search, which asks about each state once.
pub struct Search<'a> {
    model: &'a Model,
    riding: Option<&'a Moves>,
    /// By square and ride, how often its line has been listed. Opposite rides share a line.
    listings: Vec<u8>,
}

impl Solver {
    pub async fn search(&self, meter: &WorkMeter) -> Result<Search<'_>> {
        let riding = match (self.game().engine(), self.roaming(meter).await?) {
            (Engine::Piece(moves), Some(_)) => Some(moves),
            _ => None,
        };
        let counts = |moves: &Moves| moves.rides().len() as u64 / 2 * self.model.states() as u64;
        let riding = riding.filter(|moves| (1..200_000_000).contains(&counts(moves)));
        Ok(Search { model: &self.model, riding, listings: vec![0; riding.map_or(0, counts) as usize] })
    }
}

impl Search<'_> {
    /// Visits where `state` leads, some places perhaps twice. A big rider's line is listed only for the first two of
    /// its squares that ask, which changes neither the least number of turns to any place nor the period.
    pub fn steps(&mut self, state: usize, visit: &mut dyn FnMut(To)) {
        let Some(moves) = self.riding else { return self.model.row(state, &mut |to, _| visit(to)) };
        let (size, rides, mut ends) = (moves.size(), moves.rides(), Vec::new());
        let (origin, lines, mut skipped) = (size.cell(state), rides.len() / 2, false);
        let open = |square: &usize| *square != state && !moves.walls()[*square] && !moves.walls()[state];
        let step = |from, offset| moves.shifted(from, offset).filter(|&cell| open(&size.index(cell)));
        // The rides are sorted, so each has its opposite as far from the other end.
        for (line, &(across, up)) in rides[..lines].iter().enumerate() {
            let (listings, before) = (self.listings[state * lines + line] + 1, ends.len());
            if listings > 2 {
                skipped = true;
                continue;
            }
            for ride in [(across, up), (-across, -up)] {
                let along = std::iter::successors(step(origin, ride), |&cell| step(cell, ride));
                ends.extend(along.map(|cell| size.index(cell)));
            }
            ends[before..].iter().for_each(|&square| self.listings[square * lines + line] = listings);
            self.listings[state * lines + line] = listings;
        }
        ends.extend(moves.leaps().iter().filter_map(|&leap| step(origin, leap)).map(|cell| size.index(cell)));
        moves.add_pawn_moves(state, &mut ends);
        if ends.is_empty() && !skipped {
            visit(To::State(state));
        }
        ends.into_iter().for_each(|square| visit(self.model.to(moves.arrive(square))));
    }
}
