//! Questions about boards that differ a little from the current one, and the generator that asks them.

mod ends;
mod feet;
mod generate;
mod layout;
mod polish;
mod search;
mod survey;
#[cfg(test)]
mod tests;

pub use ends::means_by_end;
pub use feet::means_by_foot;
pub use generate::{Generated, Goal, Mix, Wish, generate};
pub use layout::Jump;
pub use survey::{Influence, Outcome, PARADOX_SQUARES, Paradoxes, by_die, influences, paradoxes};

use crate::analysis::{GameSolver, Summary};
use crate::chain::ExtFloat;
use crate::error::Result;
use crate::game::{Draft, Game};
use crate::meter::WorkMeter;

/// The work between two answers so far.
const SHOW_EVERY: u64 = 30_000_000;

async fn summary_of(draft: Draft, meter: &WorkMeter) -> Result<Summary> {
    let start = draft.start;
    meter.spend(2_000 + 50 * draft.squares()).await;
    GameSolver::new(draft, meter).await?.summary(start, meter).await
}

/// Absent if the board is not allowed, and infinite if its game can never finish.
async fn mean_of(draft: Draft, meter: &WorkMeter) -> Result<Option<ExtFloat>> {
    if Game::new(draft.clone()).is_err() {
        return Ok(None);
    }
    Ok(Some(summary_of(draft, meter).await?.mean.unwrap_or(ExtFloat::INFINITY)))
}
