//! The shortest possible game, its chance, and one way to play it.

use super::Budget;
use super::walk::{TRUSTED, Walk, careful};
use crate::analysis::piece::ride_search::RideSearch;
use crate::analysis::{GameSolver, Model};
use crate::chain::{ExtFloat, To, Transitions};
use crate::error::Result;
use crate::game::{Engine, Moves, Square};
use crate::meter::WorkMeter;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::iter::successors;

/// Above this many squares a rider's moves are too many to follow one by one.
const RIDER_SQUARES: usize = 2_500;
/// Turns times states that are quickly stepped.
const FEW_STEPS: u64 = 20_000_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shortest {
    pub turns: u64,
    /// Of all games that short together.
    pub chance: ExtFloat,
    /// The start, then every square that one such game lands on.
    pub route: Vec<Square>,
    /// That game's rolls, on a track.
    pub rolls: Vec<i32>,
}

impl GameSolver {
    /// Absent if no game finishes.
    pub async fn shortest(&self, start: Square, meter: &WorkMeter) -> Result<Option<Shortest>> {
        if self.summary(start, meter).await?.mean.is_none() {
            return Ok(None);
        }
        if let Engine::Piece(moves) = self.game().engine()
            && !moves.rides().is_empty()
            && self.model().states() > RIDER_SQUARES
            && let Some(shortest) = self.shortest_ride(moves, start, meter).await?
        {
            return Ok(Some(shortest));
        }
        let Some((skimmed, dropped)) = self.quickest(start, true, meter).await? else { return Ok(None) };
        if !dropped {
            return Ok(Some(skimmed));
        }
        // Extra throws can loop for a long time, which the solver's stepper sums in one go.
        if skimmed.turns * self.model().states() as u64 <= FEW_STEPS
            && let Some(chance) = self.float_chance(start, skimmed.turns, meter).await?
        {
            return Ok(Some(Shortest { chance, ..skimmed }));
        }
        Ok(self.quickest(start, false, meter).await?.map(|(shortest, _)| shortest))
    }

    /// A shortest game reaches each of its states as early as any game can, so later arrivals are not followed.
    /// Also says whether any chance was dropped within a turn.
    async fn quickest(&self, start: Square, skims: bool, meter: &WorkMeter) -> Result<Option<(Shortest, bool)>> {
        let mut careful = careful(self, meter).await?.quickest_from(start, skims);
        let budget = Budget::new("finding the shortest game", meter);
        let (mut spread, mut turns) = (vec![(start, ExtFloat::ONE)], 0);
        while !spread.is_empty() {
            let played = careful.turn(&spread, &budget).await?;
            turns += 1;
            if !played.finished.is_zero() {
                return Ok(Some((retold(self.model(), &careful.route(), turns, played.finished), careful.dropped)));
            }
            spread = played.spread;
        }
        Ok(None)
    }

    /// Searches line by line for a route, then steps the whole board for its chance. Absent if that is too small for
    /// floats.
    async fn shortest_ride(&self, moves: &Moves, start: Square, meter: &WorkMeter) -> Result<Option<Shortest>> {
        let mut search = RideSearch::new(self.model(), moves);
        let budget = Budget::new("finding the shortest game", meter);
        let mut parents = vec![None; self.model().states()];
        let (mut queue, mut finishes) = (VecDeque::from([start]), false);
        let mut last = start;
        while !finishes && let Some(square) = queue.pop_front() {
            let mut steps = 0;
            search.steps(square, &mut |to| {
                steps += 1;
                match to {
                    To::State(to) if to != start && parents[to].is_none() => {
                        parents[to] = Some(square as u32);
                        queue.push_back(to);
                    }
                    _ => finishes |= matches!(to, To::Exit(_)),
                }
            });
            last = square;
            budget.spend(10 * steps + 10).await?;
        }
        let mut route: Vec<usize> = successors(Some(last), |&square| Some(parents[square]? as usize)).collect();
        route.reverse();
        let turns = route.len() as u64;
        Ok(self.float_chance(start, turns, meter).await?.map(|chance| retold(self.model(), &route, turns, chance)))
    }

    /// The chance of finishing on `turn`, unless it is too small for floats.
    async fn float_chance(&self, start: Square, turn: u64, meter: &WorkMeter) -> Result<Option<ExtFloat>> {
        let (mut walk, mut chance) = (Walk::new(self, start, true, meter).await?, ExtFloat::ZERO);
        let budget = Budget::new("finding the shortest game", meter);
        for _ in 0..turn {
            chance = walk.turn(&budget).await?.0;
        }
        Ok((chance.to_f64() >= TRUSTED).then_some(chance))
    }
}

/// The landings and rolls that lead through `states` and on to a target.
fn retold(model: &Model, states: &[usize], turns: u64, chance: ExtFloat) -> Shortest {
    let game = model.game();
    let mut shortest = Shortest { turns, chance, route: vec![model.state(states[0]).square], rolls: Vec::new() };
    for (index, &state) in states.iter().enumerate() {
        let mut taken = None;
        game.steps(model.state(state), |step| {
            let leads_on = match states.get(index + 1) {
                Some(&next) => model.to(step.next) == To::State(next),
                None => matches!(model.to(step.next), To::Exit(_)),
            };
            taken = taken.or(leads_on.then_some(step));
        });
        let Some(step) = taken else { continue };
        shortest.rolls.extend(step.roll());
        shortest.route.extend(game.landings(&step));
    }
    shortest
}
