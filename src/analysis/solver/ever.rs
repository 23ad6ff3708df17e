//! The chance of ever landing on a square.

use super::Solver;
use super::listed::Listed;
use crate::analysis::{Figures, Model};
use crate::chain::{Budget, Side, To, Transitions, Wide};
use crate::error::{Result, refuse};
use crate::game::Square;
use crate::limits;
use crate::pace::Pace;

impl Solver {
    /// By square, snake heads and ladder feet included. Absent on a track's square 0.
    pub async fn ever_lands(&self, start: Square, pace: &Pace) -> Result<Figures> {
        let first = usize::from(self.game().draft().track().is_some());
        let squares = self.game().draft().squares();
        if squares - first > limits::PER_SQUARE_SOLVES {
            refuse!("This takes a solve for each square, so past the limit of 10,000 squares it is given for one.");
        }
        let mut chances = Figures::from(vec![f64::NAN; squares]);
        for square in first..squares {
            chances.set(square, Some(self.ever_lands_on(start, square, pace).await?));
            pace.report(square as f64 / squares as f64);
        }
        Ok(chances)
    }

    /// For one square of a board of any size.
    pub async fn ever_lands_on(&self, start: Square, square: Square, pace: &Pace) -> Result<Wide> {
        let chain = UntilLanding { model: &self.model, square };
        let listed = Listed::new(&chain, self.model.order(), Budget::FULL, pace).await?;
        let fate = listed.fates.fates[start];
        if !fate.can_finish() || !fate.can_fail() {
            return Ok(f64::from(fate.can_finish()).into());
        }
        let mut mass = vec![0.0; listed.matrix.places()];
        mass[start] = 1.0;
        Ok(listed.solve(Side::Row, &mass.into(), pace).await?.at(chain.states()))
    }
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
