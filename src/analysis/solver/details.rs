//! The answers that follow the first: variance, ends and landings.

use super::Solver;
use super::summary::entered_traps;
use crate::analysis::Details;
use crate::chain::ExtVector;
use crate::chain::{ExtFloat, Transitions};
use crate::error::Result;
use crate::game::{Engine, Square};
use crate::meter::WorkMeter;

impl Solver {
    pub async fn details(&self, start: Square, meter: &WorkMeter) -> Result<Details> {
        let cell = self.row_cell(start);
        let row = cell.get_or_try_init(|| self.solve_row(start, meter)).await?;
        let fate = self.fates(meter).await?.fates[start];
        let mut ends: Vec<ExtFloat> = (self.model.states()..self.places() - 1).map(|exit| row.at(exit)).collect();
        let total: ExtFloat = ends.iter().copied().sum();
        if !fate.can_fail() {
            ends.iter_mut().for_each(|end| *end = *end / total);
        }
        let variance = if fate.can_finish() { Some(self.variance(start, row, meter).await?) } else { None };
        Ok(Details { variance, ends, landings: self.landings(row, meter).await? })
    }

    async fn variance(&self, start: Square, row: &ExtVector, meter: &WorkMeter) -> Result<ExtFloat> {
        let outlook = self.outlook(meter).await?;
        let (mean, reach) = (outlook.mean.at(start), outlook.reach.at(start));
        // T² is the sum, over the turns, of twice the turns still to begin less one.
        let share = |state| {
            let left = outlook.mean.get(state).filter(|_| self.model.begins_turn(state))?;
            Some(row.at(state) * outlook.reach.at(state) * (left + left - ExtFloat::ONE))
        };
        let variance = ExtVector::tabulate(self.model.states(), share, meter).await.sum() / reach - mean * mean;
        if variance > mean * mean * 0.01.into() || mean > 1e13.into() {
            return Ok(variance);
        }
        if self.roaming(meter).await?.is_some() {
            // Only a piece that nearly always finishes at once comes here, and a mean near 1 has few digits to lose.
            return Ok(if variance > 1e-11.into() { variance } else { ExtFloat::ZERO });
        }
        // That difference has lost digits. Sum instead the squares of how far each step shifts the expected total.
        let (matrix, reach_from) = (&self.listed(meter).await?.matrix, self.reach(meter).await?);
        let mut variance = ExtFloat::ZERO;
        for state in 0..self.model.states() {
            let (places, chances) = matrix.row(state);
            let Some(before) = outlook.mean.get(state).map(ExtFloat::to_f64) else { continue };
            let cost = f64::from(self.model.begins_turn(state));
            for (&place, &chance) in places.iter().zip(chances) {
                let shift = outlook.mean.at(place as usize).to_f64() - before + cost;
                if shift.abs() > 1e-13 * before {
                    variance += row.at(state) * reach_from.at(place as usize) * (chance * shift * shift).into();
                }
            }
            meter.spend(20 * places.len()).await;
        }
        Ok(variance / reach)
    }

    /// By square, the landings on which a track's square acts. Without chains, arriving by a jump is not one.
    pub async fn uses(&self, start: Square, meter: &WorkMeter) -> Result<Vec<ExtFloat>> {
        let cell = self.row_cell(start);
        let mut uses = self.first_landings(cell.get_or_try_init(|| self.solve_row(start, meter)).await?, meter).await?;
        if let (Engine::Track(throws), Some(track)) = (self.game().engine(), self.game().draft().track()) {
            if track.chain {
                self.follow_jumps(&mut uses);
            }
            track.effects.keys().filter(|&&at| throws.reaches_target(at)).for_each(|&at| uses[at] = ExtFloat::ZERO);
        }
        Ok(uses)
    }

    /// By square, from a row of N.
    pub(super) async fn landings(&self, row: &ExtVector, meter: &WorkMeter) -> Result<ExtVector> {
        if let (Some(roaming), Some(visits)) = (self.roaming(meter).await?.filter(|_| !self.stalled.get()), row.plain())
        {
            let faint = |square: &usize| visits[*square].is_nan();
            let mut mass: Vec<f64> = visits[..self.model.states()].iter().map(|visits| visits.max(0.0)).collect();
            let mut landings = vec![0.0; mass.len()];
            roaming.land(&mut mass, &mut landings, meter).await;
            let endless = entered_traps(roaming.fates(), row).flatten().map(|&square| square as usize);
            endless.filter(|&square| roaming.can_move(square)).for_each(|square| landings[square] = f64::INFINITY);
            (0..mass.len()).filter(faint).for_each(|square| landings[square] = f64::NAN);
            return Ok(landings.into());
        }
        let mut landings = self.first_landings(row, meter).await?;
        self.follow_jumps(&mut landings);
        let off_board = self.game().draft().track().map(|_| 0);
        Ok(ExtVector::tabulate(landings.len(), |at| (Some(at) != off_board).then(|| landings[at]), meter).await)
    }

    /// Before any jump is taken.
    async fn first_landings(&self, row: &ExtVector, meter: &WorkMeter) -> Result<Vec<ExtFloat>> {
        let fates = self.fates(meter).await?;
        let mut steps_from = row.first(self.model.states());
        entered_traps(fates, row).flatten().for_each(|&state| steps_from.set(state as usize, Some(ExtFloat::INFINITY)));
        let mut landings = vec![ExtFloat::ZERO; self.game().draft().squares()];
        let mut landed = Vec::new();
        for state in 0..self.model.states() {
            let visits = steps_from.at(state);
            if !visits.is_zero() {
                let mut total = 0.0;
                self.game().steps(self.model.state(state), |step| {
                    total += float(step.weight);
                    landed.extend(step.landed.map(|square| (square, float(step.weight))));
                });
                meter.spend(15 * landed.len()).await;
                landed.drain(..).for_each(|(square, weight)| landings[square] += visits * (weight / total).into());
            }
        }
        Ok(landings)
    }

    /// Adds the landings at the far ends of jumps to the first landings.
    fn follow_jumps(&self, landings: &mut [ExtFloat]) {
        let (Engine::Track(throws), Some(track)) = (self.game().engine(), self.game().draft().track()) else { return };
        let jumps = || track.jumps().filter(|&(from, _)| !throws.reaches_target(from));
        if !track.chain {
            let carried: Vec<_> = jumps().map(|(from, to)| (to, landings[from])).collect();
            return carried.into_iter().for_each(|(to, count)| landings[to] += count);
        }
        // A jump is followed once, after all that lead onto it.
        let mut waiting = vec![0u16; landings.len()];
        jumps().for_each(|(_, to)| waiting[to] += 1);
        let mut ready: Vec<_> = jumps().filter(|&(from, _)| waiting[from] == 0).collect();
        while let Some((from, to)) = ready.pop() {
            let carried = landings[from];
            landings[to] += carried;
            waiting[to] -= 1;
            ready.extend(throws.jump_from(to).filter(|_| waiting[to] == 0).map(|next| (to, next)));
        }
    }
}

/// Converting all 128 bits is a slow call, and few weights need it.
#[inline(always)]
fn float(weight: u128) -> f64 {
    u32::try_from(weight).map_or_else(|_| weight as f64, f64::from)
}
