//! A forecast that refuses a hopeless track at once, where finding out by trying would itself take long.

use crate::analysis::Model;
use crate::chain::{Budget, TransitionMatrix, Transitions};
use crate::error::Result;
use crate::meter::WorkMeter;

/// A chain with fewer steps than this is quick to try.
const MANY_STEPS: u64 = 30_000_000;

/// Jumps that pass over one square tie their ends together, and about seven in ten of those end in a dense matrix.
pub async fn check(model: &Model, meter: &WorkMeter) -> Result<()> {
    let Some(track) = model.game().draft().track().filter(|track| track.last > 100_000) else { return Ok(()) };
    let steps = TransitionMatrix::expected_steps(model, meter).await;
    if steps < MANY_STEPS {
        return Ok(());
    }
    // Jumps that share an end count once, and ladders alone tie nothing together.
    let middle = track.last / 2;
    let (mut seen, mut snakes, mut ladders) = (vec![false; track.last + 1], 0u64, 0u64);
    for (_, to) in track.jumps().filter(|&(from, to)| (from < middle) != (to < middle)) {
        if !std::mem::replace(&mut seen[to], true) {
            *(if to < middle { &mut snakes } else { &mut ladders }) += 1;
        }
    }
    let dense = (snakes + ladders.min(snakes)) * 7 * model.states() as u64 / (10 * track.last as u64);
    Budget::FULL.has_room(4 * steps + 80 * model.states() as u64 + 8 * dense * dense)
}
