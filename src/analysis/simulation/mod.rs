//! Seeded games played one after another, to set beside the exact answers. Every draw is of a fixed width, so a seed
//! gives the same games on every platform, and a short run is the beginning of a longer one.

mod record;
mod rider;
#[cfg(test)]
mod tests;
mod walkers;

pub use record::Simulation;

use super::GameSolver;
use crate::chain::{TransitionMatrix, Transitions};
use crate::error::{Result, refuse};
use crate::game::{Engine, Square};
use crate::meter::WorkMeter;
use rand::SeedableRng;
use rider::Rider;
use walkers::{Lister, Places, Random, Table, Thrower, Token, Walker};

pub const MOST_GAMES: u64 = 1_000_000_000;

/// When a run stops short.
#[derive(Clone, Copy)]
struct Limits {
    /// One game is cut off after so many throws or moves, or sooner if they would take half of all the work.
    steps: u64,
    /// The run ends once so many games are cut off, since the others no longer stand for all games.
    cut_off: u64,
    /// No game begins after so much work.
    work: u64,
    /// A board with more steps than this is not tabulated.
    table: u64,
}

const LIMITS: Limits = Limits { steps: 100_000_000, cut_off: 10, work: 60_000_000_000, table: 4_000_000 };

/// Steps between two looks at the meter.
const STRETCH: u32 = 4_096;

impl GameSolver {
    /// Plays `games` games from `start`, handing `show` the results so far now and then.
    pub async fn simulate(
        &self,
        start: Square,
        games: u64,
        seed: u64,
        meter: &WorkMeter,
        show: &dyn Fn(&Simulation),
    ) -> Result<Simulation> {
        Run { start, games, seed, limits: LIMITS }.play(self, meter, show).await
    }
}

struct Run {
    start: Square,
    games: u64,
    seed: u64,
    limits: Limits,
}

impl Run {
    async fn play(&self, solver: &GameSolver, meter: &WorkMeter, show: &dyn Fn(&Simulation)) -> Result<Simulation> {
        if !(1..=MOST_GAMES).contains(&self.games) {
            refuse!("games: {} is outside the limit of 1 to 1,000,000,000.", self.games);
        }
        let (model, limits) = (solver.model(), self.limits);
        let places = Places { model, fates: &solver.chain().classes(meter).await?.by_state };
        let steps = TransitionMatrix::expected_steps(model, meter).await;
        let mut walker: Box<dyn Walker> = match model.game().engine() {
            _ if steps <= limits.table => Box::new(Table::new(places, meter).await),
            Engine::Track(throws) => Box::new(Thrower::new(places, throws)),
            Engine::Piece(moves) if Rider::suits(moves) => Box::new(Rider::new(places, moves, meter).await),
            Engine::Piece(moves) => Box::new(Lister::new(places, moves, (steps / model.states() as u64) as usize)),
        };
        let (mut random, mut visits) = (Random::seed_from_u64(self.seed), vec![0; model.states()]);
        let (first, cost) = (places.of_state(self.start), walker.cost());
        let most_steps = limits.steps.min(LIMITS.work / 2 / cost as u64);
        let mut record = Simulation::new(self.games, most_steps, model.exits());
        let stretch = (STRETCH * 40 / cost.max(40) as u32).max(1);
        // Showing a large board's visits is itself work, so it is done less often.
        let between_shows = 30_000_000.max(300 * model.states() as u64);
        let (mut work, mut shown_at) = (0, 0);
        while record.games() < self.games && record.cut_off < limits.cut_off && work < limits.work {
            if work - shown_at > between_shows {
                shown_at = work;
                show(record.with_visits(places, &visits));
            }
            let mut token = Token { place: first, turns: 0, steps: 0 };
            while (token.place as usize) < visits.len() && token.steps < most_steps {
                let before = token.steps;
                walker.walk(&mut token, (most_steps - before).min(stretch.into()) as u32, &mut random, &mut visits);
                let spent = cost * (token.steps - before) as usize;
                work += spent as u64;
                meter.spend(spent).await;
            }
            match (token.place as usize).checked_sub(visits.len()) {
                None => record.cut_off += 1,
                Some(end) if end < model.exits() => record.finish(end, token.turns),
                Some(_) => record.endless += 1,
            }
            let shares = [(record.games(), self.games), (record.cut_off, limits.cut_off), (work, limits.work)];
            meter.report(shares.iter().map(|&(done, all)| done as f64 / all as f64).fold(0.0, f64::max));
            meter.spend(20).await;
        }
        record.with_visits(places, &visits);
        Ok(record)
    }
}
