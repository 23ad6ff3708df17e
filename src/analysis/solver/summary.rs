//! The first answer: one row of N, and what it sums to.

use super::Solver;
use crate::analysis::{NonAbsorption, Summary};
use crate::chain::ExtVector;
use crate::chain::{ExtFloat, StateClasses, Transitions};
use crate::error::Result;
use crate::game::Square;
use crate::meter::WorkMeter;

impl Solver {
    pub async fn summary(&self, start: Square, meter: &WorkMeter) -> Result<Summary> {
        let (fates, cell) = (self.fates(meter).await?, self.row_cell(start));
        let row = cell.get_or_try_init(|| self.solve_row(start, meter)).await?;
        let (squares, states, fate) = (self.game().draft().squares(), self.model.states(), fates.fates[start]);
        let mut visits = row.first(squares);
        for state in squares..states {
            if self.model.begins_turn(state) {
                let square = self.model.state(state).square;
                visits.set(square, Some(visits.at(square) + row.at(state)));
            }
            meter.spend(8).await;
        }
        if !fate.can_fail() {
            return Ok(Summary { reach: ExtFloat::ONE, mean: Some(visits.sum()), visits, trouble: None });
        }
        let trouble = Some(self.trouble(fates, row, &mut visits, meter).await);
        if !fate.can_finish() {
            return Ok(Summary { reach: ExtFloat::ZERO, mean: None, visits, trouble });
        }
        // A turn counts as far as the walk can still finish from it.
        let reach = self.reach(meter).await?;
        let turns = |state| self.model.begins_turn(state).then(|| row.at(state) * reach.at(state));
        let mean = ExtVector::tabulate(states, turns, meter).await.sum() / reach.at(start);
        Ok(Summary { reach: reach.at(start), mean: Some(mean), visits, trouble })
    }

    /// By state, the turns expected to begin there on a walk from the state `from`: infinite in a trap.
    pub async fn row_of_n(&self, from: usize, meter: &WorkMeter) -> Result<ExtVector> {
        let row = self.solve_row(from, meter).await?;
        let mut turns = row.first(self.model.states());
        for &state in entered_traps(self.fates(meter).await?, &row).flatten() {
            turns.set(state as usize, Some(ExtFloat::INFINITY));
        }
        let mid_turn = (0..self.model.states()).filter(|&state| !self.model.begins_turn(state));
        mid_turn.for_each(|state| turns.set(state, Some(ExtFloat::ZERO)));
        Ok(turns)
    }

    /// Also makes the visits infinite in each trap that the walk can enter.
    async fn trouble(
        &self,
        fates: &StateClasses,
        row: &ExtVector,
        visits: &mut ExtVector,
        meter: &WorkMeter,
    ) -> NonAbsorption {
        let gone = row.at(self.places() - 1);
        let mut trouble =
            NonAbsorption { chance: gone, traps: Vec::new(), endless_turn: false, leaves: !gone.is_zero() };
        let mut in_trap = vec![false; visits.len()];
        for trap in entered_traps(fates, row) {
            let mut turns_begin = false;
            for &state in trap {
                let token = self.model.state(state as usize);
                trouble.chance += row.at(state as usize);
                in_trap[token.square] = true;
                if token.begins_turn() {
                    turns_begin = true;
                    visits.set(token.square, Some(ExtFloat::INFINITY));
                }
                meter.spend(10).await;
            }
            trouble.endless_turn |= !turns_begin;
        }
        trouble.traps = (0..).zip(in_trap).filter_map(|(square, in_trap)| in_trap.then_some(square)).collect();
        trouble.chance = trouble.chance.at_most_one();
        trouble
    }
}

pub(super) fn entered_traps<'a>(fates: &'a StateClasses, row: &'a ExtVector) -> impl Iterator<Item = &'a [u32]> {
    fates.traps().filter(|trap| trap.iter().any(|&state| row.get(state as usize) != Some(ExtFloat::ZERO)))
}
