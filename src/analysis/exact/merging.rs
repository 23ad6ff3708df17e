//! From a game's model to the small chain between its groups of states, within the limits.

use super::riders::Riders;
use crate::analysis::Model;
use crate::chain::{Goal, Inflow, Lumping, Predecessors, Table};
use crate::error::{Result, refuse};
use crate::game::{Engine, Square};
use crate::limits;
use crate::meter::WorkMeter;

pub(super) struct Merged {
    pub lumping: Lumping,
    pub table: Table,
    /// The start's group.
    pub start: usize,
}

impl Merged {
    /// Absent if the walk cannot reach the goal.
    pub async fn new(model: &Model, start: Square, goal: Goal<'_>, meter: &WorkMeter) -> Result<Option<Self>> {
        let (inflow, _) = inflow(model, start, meter).await?;
        let Some(lumping) = Lumping::new(model, &*inflow, goal, limits::EXACT_STATES, meter).await else {
            refuse!("This board is past the limit for exact fractions, which is 2,000 states after zones are merged.")
        };
        let Some(start) = lumping.group_of(start) else { return Ok(None) };
        Ok(Some(Self { table: lumping.merged(model, meter).await, lumping, start }))
    }
}

/// The steps of a walk from `start`, and how many groups it is affordable to sort them into.
pub(super) async fn inflow<'a>(
    model: &'a Model,
    start: Square,
    meter: &WorkMeter,
) -> Result<(Box<dyn Inflow + 'a>, usize)> {
    // Very many riders can cross in too many ways for their lines to be summed, and then their moves are stored.
    if let Engine::Piece(moves) = model.game().engine()
        && !moves.rides().is_empty()
        && !moves.has_pawn()
        && let Ok(riders) = Riders::new(model.game().draft(), moves, start, meter).await
    {
        let most = if riders.steps() <= limits::MERGED_STEPS as u64 { usize::MAX } else { limits::EXACT_STATES };
        return Ok((Box::new(riders), most));
    }
    match Predecessors::new(model, start, limits::MERGED_STEPS, meter).await {
        Some(stored) => Ok((Box::new(stored), usize::MAX)),
        None => refuse!("Zones and exact fractions are past their limit of 25 million possible moves on this board."),
    }
}
