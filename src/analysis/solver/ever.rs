//! The chance of ever landing on a square: the expected landings there, over the landings that the first one leads to.

use super::Solver;
use super::listed::{Listed, TRUSTED};
use super::stops::Stops;
use crate::analysis::Model;
use crate::chain::ExtVector;
use crate::chain::{Budget, Elimination, ExtFloat, Real, Row, To, Transitions};
use crate::error::{Result, refuse};
use crate::game::{Engine, Square};
use crate::limits;
use crate::meter::WorkMeter;

impl Solver {
    /// By square, snake heads and ladder feet included. Absent on a track's square 0.
    pub async fn ever_lands(&self, start: Square, meter: &WorkMeter) -> Result<ExtVector> {
        let first = usize::from(self.game().draft().track().is_some());
        let squares = self.game().draft().squares();
        if squares - first > limits::PER_SQUARE_SOLVES {
            refuse!("This takes a solve for each square, so past the limit of 10,000 squares it is given for one.");
        }
        let many_moves = matches!(self.game().engine(), Engine::Piece(moves) if moves.leaps().len() + 100 * moves.rides().len() > 32);
        let roams = self.roaming(meter).await?.is_some();
        let mut chances = match roams && many_moves {
            true => ExtVector::from(vec![f64::NAN; squares]),
            false => self.all_at_once(start, meter).await?,
        };
        let landings = if roams && many_moves { Some(self.landings_from(start, meter).await?) } else { None };
        let (mut budget, mut spent) = (Budget::FULL, meter.spent());
        for square in first..squares {
            if chances.get(square).is_none() {
                let chance = match &landings {
                    Some(landings) => self.by_returns(start, square, landings.at(square), meter).await?,
                    None => self.by_stopping(start, square, meter).await?,
                };
                chances.set(square, Some(chance));
                budget.spend(meter.spent() - std::mem::replace(&mut spent, meter.spent()))?;
                meter.report(square as f64 / squares as f64);
            }
        }
        Ok(chances)
    }

    /// For one square of a board of any size.
    pub async fn ever_lands_on(&self, start: Square, square: Square, meter: &WorkMeter) -> Result<ExtFloat> {
        if self.roaming(meter).await?.is_none() {
            return self.by_stopping(start, square, meter).await;
        }
        let Some(landings) = self.landings_from(start, meter).await?.get(square) else {
            refuse!("That chance is too small to work out on a board of this size.")
        };
        self.by_returns(start, square, landings, meter).await
    }

    async fn landings_from(&self, start: Square, meter: &WorkMeter) -> Result<ExtVector> {
        let cell = self.row_cell(start);
        self.landings(cell.get_or_try_init(|| self.solve_row(start, meter)).await?, meter).await
    }

    /// For a piece, whose future after a landing depends on the square alone.
    async fn by_returns(
        &self,
        start: Square,
        square: Square,
        landings: ExtFloat,
        meter: &WorkMeter,
    ) -> Result<ExtFloat> {
        if landings.is_infinite() {
            let (cell, fates) = (self.row_cell(start), self.fates(meter).await?);
            let row = cell.get_or_try_init(|| self.solve_row(start, meter)).await?;
            let trap = fates.traps().find(|trap| trap.contains(&(square as u32))).unwrap_or_default();
            return Ok(trap.iter().map(|&state| row.at(state as usize)).sum::<ExtFloat>().at_most_one());
        }
        if landings.is_zero() || self.game().draft().targets.contains(&square) {
            return Ok(landings.at_most_one());
        }
        Ok((landings / self.solve_row(square, meter).await?.at(square)).at_most_one())
    }

    /// Factors the game afresh, with the square as its only target.
    pub(super) async fn by_stopping(&self, start: Square, square: Square, meter: &WorkMeter) -> Result<ExtFloat> {
        let chain = UntilLanding { model: &self.model, square };
        let listed = Listed::new(&chain, self.model.order(), Budget::FULL, meter).await?;
        let fate = listed.fates.fates[start];
        if !fate.can_finish() || !fate.can_fail() {
            return Ok(f64::from(fate.can_finish()).into());
        }
        Ok(listed.row(start, meter).await?.at(chain.states()).at_most_one())
    }

    /// Makes each landing a state, and reads the returns to it off N's diagonal. Absent where that would lose digits.
    async fn all_at_once(&self, start: Square, meter: &WorkMeter) -> Result<ExtVector> {
        let stops = Stops::new(&self.model, meter).await;
        let listed = Listed::new(&stops, stops.order(), Budget::FULL, meter).await?;
        let row = listed.row(start, meter).await?;
        let returns = match returns::<f64>(&stops, &listed, meter).await? {
            floats if floats.iter().flatten().all(|count| count.to_f64() <= *TRUSTED.end()) => floats,
            _ => returns::<ExtFloat>(&stops, &listed, meter).await?,
        };
        // By state, the index of its trap and the chance of entering that.
        let mut traps = vec![None; stops.states()];
        for (index, trap) in listed.fates.traps().enumerate() {
            let entered: ExtFloat = trap.iter().map(|&state| row.at(state as usize)).sum();
            trap.iter()
                .for_each(|&state| traps[state as usize] = Some((index, entered)).filter(|_| !entered.is_zero()));
        }
        let chance = |square: Square| {
            let (stops, returns) = (&stops.by_square[square], &returns[square]);
            let mut endless = stops.iter().filter_map(|&stop| traps[stop as usize]);
            let passing = stops.iter().filter(|&&stop| !listed.fates.fates[stop as usize].is_trapped());
            let landings: Vec<ExtFloat> = passing.map(|&stop| row.at(stop as usize)).collect();
            match endless.next() {
                None => first_landings(landings, returns.clone()),
                Some(trap) => {
                    let alone = endless.all(|other| other == trap) && landings.iter().all(|count| count.is_zero());
                    alone.then_some(trap.1)
                }
            }
        };
        let on_board = |square| square > 0 || self.game().draft().track().is_none();
        let chance = |square| chance(square).filter(|_| on_board(square)).map(ExtFloat::at_most_one);
        Ok(ExtVector::tabulate(returns.len(), chance, meter).await)
    }
}

/// By square, N between each two of its stops outside the traps, row by row.
async fn returns<S: Real>(stops: &Stops<'_>, listed: &Listed, meter: &WorkMeter) -> Result<Vec<Vec<ExtFloat>>> {
    let passes = |place: u32| listed.fates.fates.get(place as usize).is_some_and(|fate| !fate.is_trapped());
    let mut rows = vec![Row { steps: Vec::new(), escape: S::from(1.0) }; stops.states()];
    for &state in &listed.order {
        let (row, (places, chances)) = (&mut rows[state as usize], listed.matrix.row(state as usize));
        row.escape = S::default();
        for (&place, &chance) in places.iter().zip(chances).filter(|&(&place, _)| place != state) {
            match row.steps.iter_mut().find(|step| step.0 == place) {
                Some(step) => step.1 = step.1 + S::from(chance),
                None if passes(place) => row.steps.push((place, S::from(chance))),
                None => row.escape = row.escape + S::from(chance),
            }
        }
        meter.spend(places.len() * (8 + places.len())).await;
    }
    let pairs = |stops: &[u32]| {
        let passing = || stops.iter().copied().filter(|&stop| passes(stop));
        passing().flat_map(|from| passing().map(move |to| (from, to))).collect::<Vec<_>>()
    };
    // A step of next to no chance makes the elimination keep track of the pair.
    for (from, to) in stops.by_square.iter().flat_map(|stops| pairs(stops)).filter(|(from, to)| from != to) {
        rows[from as usize].steps.push((to, S::TRACE));
    }
    let elimination = Elimination::new(rows, listed.budget, meter).await?;
    let inverse = elimination.selected_inverse(listed.budget, meter).await?;
    let entry = |(from, to): (u32, u32)| inverse.entry(from as usize, to as usize).into();
    Ok(stops.by_square.iter().map(|stops| pairs(stops).into_iter().map(entry).collect()).collect())
}

/// The sum of f in `f returns = landings`: f is the chance that the first landing is of each kind.
fn first_landings(mut landings: Vec<ExtFloat>, mut returns: Vec<ExtFloat>) -> Option<ExtFloat> {
    let kinds = landings.len();
    if kinds > 1 && returns.iter().any(|count| count.to_f64() > 1e5) {
        return None;
    }
    for (pivot, other) in (0..kinds).flat_map(|pivot| (0..kinds).map(move |other| (pivot, other))) {
        if other != pivot {
            let times = returns[pivot * kinds + other] / returns[pivot * kinds + pivot];
            returns
                .chunks_mut(kinds)
                .chain([&mut landings[..]])
                .for_each(|row| row[other] = row[other] - times * row[pivot]);
        }
    }
    Some((0..kinds).map(|kind| landings[kind] / returns[kind * kinds + kind]).sum())
}

/// The game, changed so that its only exit is a landing on one square.
struct UntilLanding<'a> {
    model: &'a Model,
    square: Square,
}

impl Transitions for UntilLanding<'_> {
    fn states(&self) -> usize {
        self.model.states()
    }

    fn exits(&self) -> usize {
        1
    }

    fn begins_turn(&self, state: usize) -> bool {
        self.model.begins_turn(state)
    }

    fn row(&self, state: usize, visit: &mut dyn FnMut(To, u128)) {
        let game = self.model.game();
        game.steps(self.model.state(state), |step| {
            let lands = step.landed.is_some_and(|first| game.landings(first).any(|square| square == self.square));
            match self.model.to(step.next) {
                _ if lands => visit(To::Exit(0), step.weight),
                To::Exit(_) => visit(To::Lost, step.weight),
                to => visit(to, step.weight),
            }
        });
    }
}
