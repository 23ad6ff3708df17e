//! Mobility square by square, on any board: walls and joined edges count, and targets do not.

use super::{Totals, totals};
use crate::analysis::{GameSolver, piece};
use crate::chain::ExtVector;
use crate::chain::{Budget, ExtFloat, StateClasses, To, TransitionMatrix, Transitions};
use crate::error::{Result, refuse};
use crate::game::{Draft, Engine, Moves, Piece, Size, Wrap};
use crate::meter::WorkMeter;
use serde::{Deserialize, Serialize};

/// The work that the long-run share of a piece with a pawn's move may take.
const WORK: u64 = 20_000_000_000;

/// The total moves of each chess piece on one board.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Census {
    pub totals: Totals,
    /// The bishop's moves from the squares of a1's colour.
    pub dark_bishop: u64,
    /// Of the board's own piece, unless it is a chess piece.
    pub chosen: Option<u64>,
}

/// Whether the closed formulas apply.
pub fn is_plain(draft: &Draft) -> bool {
    draft.piece().is_none_or(|rules| rules.walls.is_empty() && rules.wrap == Wrap::None)
}

/// The board with nothing to end the walk but coming home, and with other pieces if any are given.
async fn homing(draft: &Draft, pieces: &[Piece], meter: &WorkMeter) -> Result<GameSolver> {
    let mut draft = Draft { targets: [draft.start].into(), ..draft.clone() };
    let Some(rules) = draft.piece_mut() else { refuse!("Only a chess piece has moves to count.") };
    rules.off = false;
    if !pieces.is_empty() {
        rules.pieces = pieces.into();
    }
    GameSolver::new(draft, meter).await
}

async fn degrees(solver: &GameSolver, meter: &WorkMeter) -> Vec<f64> {
    let Engine::Piece(moves) = solver.game().engine() else { return Vec::new() };
    piece::degrees::degrees(moves, solver.chain(), meter).await
}

async fn moves_of(draft: &Draft, pieces: &[Piece], meter: &WorkMeter) -> Result<Vec<f64>> {
    Ok(degrees(&homing(draft, pieces, meter).await?, meter).await)
}

pub async fn census(draft: &Draft, meter: &WorkMeter) -> Result<Census> {
    let counted = async |pieces: &[Piece]| moves_of(draft, pieces, meter).await;
    let total = |degrees: &[f64]| degrees.iter().sum::<f64>() as u64;
    let mut census = Census { totals: totals(draft.size), dark_bishop: dark_bishop(draft.size), chosen: None };
    for (index, piece) in Piece::CHESS.into_iter().enumerate().filter(|_| !is_plain(draft)) {
        let degrees = counted(&[piece]).await?;
        census.totals[index] = total(&degrees);
        if piece == Piece::Bishop {
            let is_dark =
                |square: &usize| (square / draft.size.columns + square % draft.size.columns).is_multiple_of(2);
            census.dark_bishop = (0..degrees.len()).filter(is_dark).map(|square| degrees[square] as u64).sum();
        }
        meter.report((index + 1) as f64 / 7.0);
    }
    if !draft.piece().is_some_and(|rules| Piece::CHESS.iter().any(|&piece| rules.pieces == [piece])) {
        census.chosen = Some(total(&counted(&[]).await?));
    }
    Ok(census)
}

/// On a plain board. The moves of one length join the corners of so many boxes, whose colours alternate.
pub(super) fn dark_bishop(size: Size) -> u64 {
    let pairs = (1..size.columns.min(size.rows)).map(|length| {
        let boxes = ((size.columns - length) * (size.rows - length)) as u64;
        if length % 2 == 1 { boxes } else { 2 * boxes.div_ceil(2) }
    });
    2 * pairs.sum::<u64>()
}

/// Absent on a wall.
pub async fn moves_by_square(draft: &Draft, meter: &WorkMeter) -> Result<ExtVector> {
    Ok(without_walls(draft, moves_of(draft, &[], meter).await?.into()))
}

/// The share of its time that a piece can expect to spend on each square, wandering for ever from the start.
pub async fn long_run_share(draft: &Draft, meter: &WorkMeter) -> Result<ExtVector> {
    let solver = homing(draft, &[], meter).await?;
    if let Engine::Piece(moves) = solver.game().engine()
        && moves.has_pawn()
    {
        return Ok(without_walls(draft, one_way_share(solver.game().draft(), moves, meter).await?));
    }
    // Every move can be undone, so the squares that lead home are those that can be reached from it.
    let (mut shares, fates) = (degrees(&solver, meter).await, &solver.chain().classes(meter).await?.by_state);
    shares.iter_mut().zip(fates).filter(|(_, fate)| !fate.can_finish()).for_each(|(share, _)| *share = 0.0);
    shares[draft.start] = shares[draft.start].max(1.0);
    let total: f64 = shares.iter().sum();
    shares.iter_mut().for_each(|share| *share /= total);
    Ok(without_walls(draft, shares.into()))
}

fn without_walls(draft: &Draft, mut figures: ExtVector) -> ExtVector {
    draft.piece().iter().flat_map(|rules| &rules.walls).for_each(|&wall| figures.set(wall, None));
    figures
}

/// The piece ends up in some set of squares that it cannot leave. Within that set, its time is shared as the visits
/// are on a round trip from any one square.
async fn one_way_share(draft: &Draft, moves: &Moves, meter: &WorkMeter) -> Result<ExtVector> {
    let fates =
        StateClasses::new(&TransitionMatrix::new(&Endless(moves), &mut { Budget::FULL }, meter).await?, meter).await;
    let sets: Vec<&[u32]> = fates.traps().filter(|set| !moves.walls()[set[0] as usize]).collect();
    let homes: Vec<usize> = sets.iter().map(|set| set[0] as usize).collect();
    let solver = GameSolver::new(Draft { targets: homes.iter().copied().collect(), ..draft.clone() }, meter).await?;
    let mut chances = vec![ExtFloat::ZERO; draft.squares()];
    if let Some(own) = sets.iter().find(|set| set.contains(&(draft.start as u32))) {
        chances[own[0] as usize] = ExtFloat::ONE;
    } else {
        let ends = solver.details(draft.start, meter).await?.ends;
        solver
            .game()
            .draft()
            .targets
            .iter()
            .zip(ends.iter().map(Option::unwrap_or_default))
            .for_each(|(&home, chance)| chances[home] = chance);
    }
    for (set, home) in sets.into_iter().zip(homes).filter(|(set, _)| set.len() > 1) {
        let chance = chances[home];
        if meter.spent() > WORK {
            refuse!("On this board, the long-run share of a piece with a pawn's move would pass the work budget.");
        } else if !chance.is_zero() {
            let visits = solver.summary(home, meter).await?.visits;
            let scale = chance / visits.sum();
            set.iter().for_each(|&square| chances[square as usize] = visits.at(square as usize) * scale);
        }
    }
    Ok(chances.into_iter().map(Some).collect())
}

/// A walk with no target.
struct Endless<'a>(&'a Moves);

impl Transitions for Endless<'_> {
    fn states(&self) -> usize {
        self.0.size().area()
    }

    fn exits(&self) -> usize {
        0
    }

    fn begins_turn(&self, _: usize) -> bool {
        true
    }

    fn row(&self, from: usize, visit: &mut dyn FnMut(To, u128)) {
        let mut squares = Vec::new();
        self.0.list(from, &mut squares);
        squares.extend(squares.is_empty().then_some(from));
        squares.into_iter().for_each(|to| visit(To::State(to), 1));
    }
}
