//! Where the token is after so many turns.

use super::careful::Careful;
use super::powers::{MOST_STATES, SmallChain};
use super::{Budget, Turn};
use crate::analysis::GameSolver;
use crate::chain::ExtVector;
use crate::chain::{ExtFloat, Stepper, Transitions};
use crate::error::Result;
use crate::game::Square;
use crate::meter::WorkMeter;
use serde::{Deserialize, Serialize};
use std::f64::consts::LOG10_E;

/// Turns times states up to which stepping is quicker than looking for a short cut.
const NEAR: u64 = 10_000_000;
/// The work between two frames that are kept, and the floats that all of them may hold.
const FRAME_WORK: u64 = 20_000_000;
const FRAME_FLOATS: usize = 4_000_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StateDistribution {
    pub turn: u64,
    /// By square, the chance that the token stands there.
    pub squares: ExtVector,
    pub finished: ExtFloat,
    /// The chance that it has left by the last square, or is in a turn that never ends.
    pub gone: ExtFloat,
}

#[derive(Clone)]
struct Frame {
    turn: u64,
    /// By state.
    chances: Vec<f64>,
    finished: f64,
    gone: f64,
}

/// Moments of the walk from one start, kept so that the slider need not begin again from turn 0.
#[derive(Default)]
pub(super) struct Frames {
    start: Square,
    kept: Vec<Frame>,
    latest: Option<Frame>,
}

impl Frames {
    fn before(&mut self, start: Square, turn: u64) -> Option<Frame> {
        if self.start != start {
            *self = Self { start, ..Self::default() };
        }
        self.kept.iter().chain(&self.latest).filter(|frame| frame.turn <= turn).max_by_key(|frame| frame.turn).cloned()
    }

    fn keep(&mut self, start: Square, frame: &Frame) {
        let room = (self.kept.len() + 1) * frame.chances.len() <= FRAME_FLOATS;
        if self.start == start && room && self.kept.last().is_none_or(|last| last.turn < frame.turn) {
            self.kept.push(frame.clone());
        }
    }
}

impl GameSolver {
    pub async fn whereabouts(&self, start: Square, turn: u64, meter: &WorkMeter) -> Result<StateDistribution> {
        let (model, budget) = (self.model(), || Budget::new("following the token that far", meter));
        let spread = |chances: &mut dyn Iterator<Item = (usize, ExtFloat)>, finished, gone| {
            let mut squares = vec![ExtFloat::ZERO; self.game().draft().squares()];
            chances.for_each(|(state, chance)| squares[model.state(state).square] += chance);
            StateDistribution { turn, squares: squares.into_iter().map(Some).collect(), finished, gone }
        };
        let far = turn.saturating_mul(model.states() as u64) > NEAR;
        let (mut stepped, mut left, mut finished) = (turn, ExtFloat::ONE, None);
        // A larger board's curve can take longer than stepping to this turn.
        let curve_is_quick = model.states() <= MOST_STATES || self.lengths.slot(start).is_initialized();
        if (curve_is_quick && (far || turn > 200)) || turn.saturating_mul(model.states() as u64) > 10 * NEAR {
            let curve = self.length(start, meter).await?;
            let last = curve.stepped() as u64;
            // In a geometric tail the token's chances keep their proportions. Traps take no part in that.
            let echo = (turn > last && curve.never.is_zero()).then(|| curve.tail.decay()).flatten();
            if let Some(decay) = echo {
                stepped = last - (curve.lag as u64 - (turn - last) % curve.lag as u64) % curve.lag as u64;
                left = ExtFloat::exp10(-(decay.to_f64() * (turn - stepped) as f64) * LOG10_E);
                finished = Some(curve.at(Turn::new(turn)).done);
            } else if far && turn > 2_000 {
                let (everywhere, budget) = (Careful::new(model, vec![true; model.states()]), budget());
                if let Some(chain) = SmallChain::new(everywhere, start, true, &budget).await? {
                    let column = chain.after(turn, &budget).await?;
                    let chances = &mut chain.states.iter().copied().zip(column.live().iter().copied());
                    return Ok(spread(chances, column.finished(), column.lost()));
                }
            }
        }
        let frame = self.frame(start, stepped, &budget()).await?;
        let chances = &mut frame.chances.iter().map(|&chance| left * chance.into()).enumerate();
        Ok(spread(chances, finished.unwrap_or(frame.finished.into()), frame.gone.into()))
    }

    async fn frame(&self, start: Square, turn: u64, budget: &Budget<'_>) -> Result<Frame> {
        let (frames, states) = (&self.lengths.frames, self.model().states());
        let mut frame = frames.borrow_mut().before(start, turn).unwrap_or_else(|| {
            let chances = (0..states).map(|state| f64::from(state == start)).collect();
            Frame { turn: 0, chances, finished: 0.0, gone: 0.0 }
        });
        let mut stepper = Stepper::new(self.chain(), budget.meter).await?;
        let mut kept_at = budget.used();
        while frame.turn < turn && frame.chances.iter().any(|&chance| chance > 0.0) {
            let before = budget.used();
            let played = stepper.turn(&mut frame.chances, budget.meter).await;
            frame.turn += 1;
            frame.finished += played.finished.iter().sum::<f64>();
            frame.gone += played.lost;
            budget.spend(0).await?;
            if frame.turn.is_multiple_of(64) && frame.finished + frame.gone < 0.5 {
                budget.allows((budget.used() - before) as f64 * (turn - frame.turn) as f64)?;
            }
            if budget.used() - kept_at > FRAME_WORK {
                frames.borrow_mut().keep(start, &frame);
                kept_at = budget.used();
            }
        }
        let mut frames = frames.borrow_mut();
        if frames.start == start {
            frames.latest = Some(frame.clone());
        }
        Ok(frame)
    }
}
