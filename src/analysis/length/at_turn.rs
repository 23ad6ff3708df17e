//! The chances at one turn that was asked about, right in their leading digits however small they are.

use super::powers::{SmallChain, dot};
use super::tail::{KNOTS, Tail};
use super::walk::{TRUSTED, Walk, careful};
use super::{Budget, Distribution, Turn};
use crate::analysis::GameSolver;
use crate::chain::ExtFloat;
use crate::error::Result;
use crate::game::Square;
use crate::meter::WorkMeter;
use serde::{Deserialize, Serialize};

/// Up to here, playing the turns is quicker than squaring.
const FEW_TURNS: u64 = 2_000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct AtTurn {
    pub turn: u64,
    /// P(T = t).
    pub exactly: ExtFloat,
    /// P(T <= t).
    pub within: ExtFloat,
    /// P(T > t), including walks that never finish.
    pub later: ExtFloat,
}

impl AtTurn {
    fn new(curve: &Distribution, turn: u64, exactly: ExtFloat, done: ExtFloat, alive: ExtFloat) -> Self {
        let later = alive + curve.never;
        // The smaller of two figures that add up to 1 has the sounder digits.
        match later {
            rest if rest < done => Self { turn, exactly, within: ExtFloat::ONE - rest, later },
            _ => Self { turn, exactly, within: done, later: ExtFloat::ONE - done },
        }
    }
}

impl GameSolver {
    pub async fn at_turn(&self, start: Square, turn: u64, meter: &WorkMeter) -> Result<AtTurn> {
        let curve = self.length(start, meter).await?;
        if let Some(known) = curve.read(turn) {
            return Ok(known);
        }
        if let Some(shortest) = self.shortest(start, meter).await?.filter(|shortest| turn <= shortest.turns) {
            let chance = if turn == shortest.turns { shortest.chance } else { ExtFloat::ZERO };
            return Ok(AtTurn::new(&curve, turn, chance, chance, curve.reach - chance));
        }
        let mut walk = Walk::new(self, start, false, meter).await?;
        let budget = Budget::new("working out so small a chance", meter);
        if turn > FEW_TURNS
            && let Some(chain) = SmallChain::new(careful(self, meter).await?, start, false, &budget).await?
        {
            let before = chain.after(turn - 1, &budget).await?;
            let after = chain.one_turn.apply(&before, &budget).await?;
            let reach: Vec<ExtFloat> = chain.states.iter().map(|&state| walk.reach(state)).collect();
            let exactly = dot(before.live(), &chain.one_turn.finishing());
            return Ok(AtTurn::new(&curve, turn, exactly, after.finished(), dot(after.live(), &reach)));
        }
        match curve.cut_off().filter(|&last| turn > last) {
            None => replay(&curve, &mut walk, turn, &budget).await,
            // A curve that was given up early leaves budget for one turn some way beyond it.
            Some(last) if turn / 8 <= last => {
                let mut walk = Walk::new(self, start, true, meter).await?;
                let found = replay(&curve, &mut walk, turn, &budget).await.ok();
                let trusted = |at: &AtTurn| !walk.underflowed() || at.exactly.log10() >= TRUSTED.log10();
                found.filter(trusted).ok_or_else(|| curve.out_of_reach())
            }
            Some(_) => Err(curve.out_of_reach()),
        }
    }
}

async fn replay(curve: &Distribution, walk: &mut Walk<'_>, turn: u64, budget: &Budget<'_>) -> Result<AtTurn> {
    let (mut exactly, mut done, mut alive) = (ExtFloat::ZERO, ExtFloat::ZERO, curve.reach);
    for _ in 0..turn {
        let ended = alive.is_zero();
        (exactly, alive) = walk.turn(budget).await?;
        done += exactly;
        if ended {
            break;
        }
    }
    Ok(AtTurn::new(curve, turn, exactly, done, alive))
}

impl Distribution {
    /// The chances at `turn`, if the curve holds them to full relative accuracy.
    fn read(&self, turn: u64) -> Option<AtTurn> {
        let point = self.at(Turn::new(turn));
        if turn <= self.stepped() as u64 || matches!(self.tail, Tail::Empty) {
            let sound = !self.underflowed || point.exactly.to_f64() >= TRUSTED || self.skips(turn as usize);
            return sound.then(|| AtTurn::new(self, turn, point.exactly, point.done, point.alive));
        }
        if matches!(self.tail, Tail::Sampled(_)) {
            return self.is_smooth_at(turn).then(|| AtTurn::new(self, turn, point.exactly, point.done, point.alive));
        }
        let (base, fall) = self.tail.echo(&self.head, Turn::new(turn))?;
        let fallen = |chance| chance * ExtFloat::exp10(-fall.to_f64() * std::f64::consts::LOG10_E);
        Some(AtTurn::new(self, turn, fallen(base.exactly), point.done, fallen(base.alive)))
    }

    /// Whether a sampled tail changes so little from one knot to the next that interpolating it loses no digits.
    fn is_smooth_at(&self, turn: u64) -> bool {
        // A turn on which no game ends is judged by the one before it.
        let turn = Turn::new(if self.at(Turn::new(turn)).exactly.is_zero() { turn - 1 } else { turn });
        let next_knot = Turn { at: turn.at * (1.0 + 1.0 / KNOTS as f64).into(), ..turn };
        let (here, there) = (self.at(turn).exactly, self.at(next_knot).exactly);
        (here / self.reach).to_f64() > 1e-120 && (there / here - ExtFloat::ONE).abs() < 0.1.into()
    }

    /// Whether no game ends on `turn` though plenty end just before it, as when a knight is on the wrong colour.
    fn skips(&self, turn: usize) -> bool {
        let before = &self.head[turn.saturating_sub(3)..turn];
        self.head[turn].exactly.is_zero() && before.iter().any(|point| point.exactly.to_f64() > 1e-100)
    }
}
