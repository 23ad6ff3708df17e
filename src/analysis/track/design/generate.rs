//! A board made to a wish.

use super::layout::{Kind, Layout, Random};
use super::search::{Board, Search};
use super::survey::Outcome;
use crate::analysis::GameSolver;
use crate::error::{Result, refuse};
use crate::game::{Draft, Game, Square};
use crate::limits;
use crate::meter::WorkMeter;
use rand::SeedableRng;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// The work allowed for a search. A precise one may finish its polishing past it.
const BUDGET: u64 = 10_000_000_000;
/// A search that has gone so many steps without getting nearer is stuck.
const PATIENCE: usize = 1_500;
const POLISH_ROUNDS: usize = 25;
const ATTEMPTS: usize = 40;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wish {
    pub mix: Mix,
    pub goal: Goal,
    /// The first squares of the jumps to keep. Squares that do something else are always kept.
    pub locked: BTreeSet<Square>,
    pub seed: u64,
}

/// How many jumps the board is to have, the locked ones included.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mix {
    Exactly { snakes: usize, ladders: usize },
    AtMost(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Goal {
    /// To within 1%.
    Mean(f64),
    /// To six decimals, or eight digits if that is fewer.
    PreciseMean(f64),
    /// Nine whole games in ten end within so many rounds, in each of which every player has a turn.
    NineInTen { rounds: u64, players: usize },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Generated {
    pub draft: Draft,
    pub outcome: Outcome,
    /// What the goal measures, on this board.
    pub figure: f64,
    pub crossings: usize,
}

impl Goal {
    pub fn value(self) -> f64 {
        match self {
            Self::Mean(mean) | Self::PreciseMean(mean) => mean,
            Self::NineInTen { rounds, .. } => rounds as f64,
        }
    }

    fn tolerance(self) -> f64 {
        match self {
            Self::PreciseMean(mean) => (5e-9 * mean).max(4.9e-7),
            _ => 0.01 * self.value(),
        }
    }

    pub fn is_met_by(self, figure: f64) -> bool {
        let late = matches!(self, Self::NineInTen { .. }) && figure > self.value();
        (figure - self.value()).abs() <= self.tolerance() && !late
    }
}

/// The nearest board that the budget finds, which may fall short of the wish. The same wish gives the same board.
pub async fn generate(draft: &Draft, wish: &Wish, meter: &WorkMeter) -> Result<Generated> {
    let mut fixed = draft.clone();
    let Some(track) = fixed.track_mut() else { refuse!("Only a dice track has snakes and ladders to generate.") };
    if !(1.0..=limits::TURN as f64).contains(&wish.goal.value()) {
        refuse!("The length wished for must be from 1 to 10^15 turns for each player.");
    }
    track.effects.retain(|square, effect| effect.jump().is_none() || wish.locked.contains(square));
    let locked_ladders = track.jumps().filter(|(from, to)| to > from).count();
    let kinds = kinds(wish.mix, track.jumps().count() - locked_ladders, locked_ladders)?;
    let empty = Layout::new(&Game::new(fixed)?);
    let mut search = Search { kinds, looks: 1.0, random: Random::seed_from_u64(wish.seed), meter };

    let (board, figure) = match wish.goal {
        Goal::NineInTen { players, .. } => search.for_percentile(&empty, wish.goal, players).await?,
        Goal::PreciseMean(_) => search.for_digits(&empty, wish.goal).await?,
        Goal::Mean(aim) => {
            let mut board = search.first_board(&empty, aim, BUDGET / 2).await?;
            search.approach(&mut board, aim, search.tidying_steps()).await?;
            let mean = board.mean();
            (board, mean)
        }
    };
    if board.has_trap() || board.summary.mean.is_none() {
        refuse!(
            "No board was found on which a token cannot get stuck. Allow more snakes, or change the dice or the finish."
        );
    }
    let (draft, crossings) = (board.layout.draft(), board.layout.crossings());
    Ok(Generated { draft, outcome: Outcome::from(&board.summary), figure, crossings })
}

/// The jumps still to place, snakes and ladders by turns so that neither gets the best places.
fn kinds(mix: Mix, locked_snakes: usize, locked_ladders: usize) -> Result<Vec<Kind>> {
    let free = |wanted: usize, locked: usize, things: &str| {
        if wanted > limits::GENERATED_JUMPS {
            refuse!("{wanted} {things} is past the generator's limit of {}.", limits::GENERATED_JUMPS);
        } else if wanted < locked {
            refuse!("The wish allows fewer {things} than are locked: {wanted} against {locked}.");
        }
        Ok(wanted - locked)
    };
    Ok(match mix {
        Mix::AtMost(jumps) => vec![Kind::Either; free(jumps, locked_snakes + locked_ladders, "jumps")?],
        Mix::Exactly { snakes, ladders } => {
            let (snakes, ladders) = (free(snakes, locked_snakes, "snakes")?, free(ladders, locked_ladders, "ladders")?);
            let snakes_among = |first: usize| first * snakes / (snakes + ladders);
            let kind = |index| if snakes_among(index + 1) > snakes_among(index) { Kind::Snake } else { Kind::Ladder };
            (0..snakes + ladders).map(kind).collect()
        }
    })
}

impl Search<'_> {
    /// Enough to try each jump in many other places.
    fn tidying_steps(&self) -> usize {
        (40 * self.kinds.len()).min(PATIENCE)
    }

    /// Steps until the mean is close, and at least `least` times while work is plentiful.
    async fn approach(&mut self, board: &mut Board, aim: f64, least: usize) -> Result<()> {
        let mut current = board.clone();
        let (mut steps, mut improved_at) = (0, 0);
        while !self.kinds.is_empty() && steps - improved_at < PATIENCE && self.meter.spent() < BUDGET {
            let share = self.meter.spent() as f64 / BUDGET as f64;
            let tidied = (steps as f64 / least as f64).max(4.0 * share);
            if board.is_close(aim) && (steps >= least || tidied >= 1.0) {
                break;
            }
            self.step(&mut current, aim).await?;
            steps += 1;
            if current.cost(aim) < board.cost(aim) - 1.0 {
                improved_at = steps;
            }
            if current.is_close(aim) || current.cost(aim) < board.cost(aim) {
                *board = current.clone();
            }
            self.advance(0.5 * tidied.min(1.0) + 0.4 * share.max((steps - improved_at) as f64 / PATIENCE as f64));
        }
        Ok(())
    }

    fn advance(&self, done: f64) {
        self.meter.report(done.max(self.meter.progress().unwrap_or(0.0)));
    }

    /// Comes close and polishes, and begins again from another board if the digits still differ.
    async fn for_digits(&mut self, empty: &Layout, goal: Goal) -> Result<(Board, f64)> {
        let aim = goal.value();
        self.looks = 0.2;
        let mut best = self.first_board(empty, aim, BUDGET / 2).await?;
        let mut board = best.clone();
        for attempt in 1..=ATTEMPTS {
            self.approach(&mut board, aim, 10 * self.kinds.len()).await?;
            for round in 0..POLISH_ROUNDS {
                if goal.is_met_by(board.mean()) || self.meter.spent() > 2 * BUDGET {
                    break;
                }
                self.polish(&mut board, aim, goal.tolerance(), round).await?;
                self.advance(0.5 + 0.5 * self.meter.spent() as f64 / BUDGET as f64);
            }
            if board.cost(aim) < best.cost(aim) {
                best = board;
            }
            let hopeless = attempt >= 3 && !best.is_close(aim) || self.kinds.is_empty();
            if goal.is_met_by(best.mean()) && !best.has_trap() || hopeless || self.meter.spent() > BUDGET {
                break;
            }
            board = self.first_board(empty, aim, BUDGET).await?;
        }
        let mean = best.mean();
        Ok((best, mean))
    }

    /// The percentile is dear, but it keeps nearly in step with the mean. So this aims at a mean, measures, and
    /// corrects the aim.
    async fn for_percentile(&mut self, empty: &Layout, goal: Goal, players: usize) -> Result<(Board, f64)> {
        let mut aim = (goal.value() / (0.7 + 1.1 / players as f64)).max(1.0);
        let mut board = self.first_board(empty, aim, BUDGET / 4).await?;
        let gap = |figure: f64| (figure / goal.value() - 0.999).abs();
        let mut best: Option<(Board, f64)> = None;
        for round in 0..60 {
            self.approach(&mut board, aim, if round == 1 { self.tidying_steps() } else { 0 }).await?;
            let figure = self.nine_in_ten(&board, players).await?;
            let met = round > 0 && goal.is_met_by(figure);
            if met || round == 1 || best.as_ref().is_none_or(|best| gap(figure) < gap(best.1)) {
                best = Some((board.clone(), figure));
            }
            // A mean out of reach is no failure while the percentile lies on the other side of the wish.
            let stuck = !board.is_close(aim) && (figure > goal.value()) == (board.mean() > aim);
            if met || stuck || !figure.is_finite() || self.meter.spent() > BUDGET {
                break;
            }
            aim = if round < 2 { board.mean() } else { aim } * 0.997 * goal.value() / figure;
        }
        Ok(best.expect("the first round always sets it"))
    }

    /// Infinite if the game cannot end.
    async fn nine_in_ten(&self, board: &Board, players: usize) -> Result<f64> {
        if board.summary.mean.is_none() {
            return Ok(f64::INFINITY);
        }
        let solver = GameSolver::new(board.layout.draft(), self.meter).await?;
        let length = solver.length(solver.game().draft().start, self.meter).await?;
        Ok(length.game_percentile(players, 0.9)?.to_f64())
    }
}
