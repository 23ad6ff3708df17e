//! The chain's steps, listed for a file.

use crate::analysis::Model;
use crate::chain::{To, Transitions};
use crate::error::{Result, refuse};
use crate::format::number;
use crate::game::Feature;
use crate::meter::WorkMeter;
use num_integer::Integer;
use std::collections::BTreeMap;

/// Where a state leads, and with what chance as a fraction in lowest terms. The ends are numbered after the states,
/// and leaving the game after them.
pub type Steps = Vec<(usize, u128, u128)>;

/// Those of every state that the start can reach, and of every place that a person has named.
pub async fn steps(model: &Model, limit: usize, file: &str, meter: &WorkMeter) -> Result<BTreeMap<usize, Steps>> {
    let (draft, first_end) = (model.game().draft(), model.states());
    let named = draft.on_board().filter(|square| !draft.has(Feature::Grid) && !draft.targets.contains(square));
    let mut waiting: Vec<usize> = named.chain([draft.start]).collect();
    let (mut all, mut count) = (BTreeMap::new(), 0);
    while let Some(state) = waiting.pop() {
        if state >= first_end || all.contains_key(&state) {
            continue;
        }
        let mut weights: BTreeMap<usize, u128> = BTreeMap::new();
        model.row(state, &mut |to, weight| {
            let next = match to {
                To::State(next) => next,
                To::Exit(end) => first_end + end,
                To::Lost => first_end + model.exits(),
            };
            *weights.entry(next).or_default() += weight;
        });
        count += weights.len();
        if count > limit {
            refuse!("The chain is past the limit of {} steps for {file}.", number::whole(limit as u64));
        }
        let total: u128 = weights.values().sum();
        let step = |(&next, weight): (&usize, &u128)| (next, weight / weight.gcd(&total), total / weight.gcd(&total));
        all.insert(state, weights.iter().map(step).collect());
        waiting.extend(weights.keys());
        meter.spend(200 * weights.len()).await;
    }
    Ok(all)
}

/// `name`, and what the token is in the middle of.
pub fn with_phase(name: String, model: &Model, state: usize) -> String {
    model.state(state).phase.describe().map_or(name.clone(), |phase| format!("{name}, {phase}"))
}
