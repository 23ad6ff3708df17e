//! One seeded game, a throw at a time, for the page to animate.

use crate::game::{Game, Next, Square, State, Step};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use std::sync::Arc;

pub struct Walk {
    pub game: Arc<Game>,
    random: Xoshiro256PlusPlus,
    /// By seat. `None` has left the game or won it.
    pub tokens: Vec<Option<State>>,
    pub to_move: usize,
    turns: Vec<u64>,
    won: bool,
}

pub struct Played {
    pub seat: usize,
    /// The seat's own count of turns, this one included.
    pub turn: u64,
    pub from: State,
    pub step: Step,
    pub landings: Vec<Square>,
}

impl Walk {
    pub fn new(game: Arc<Game>, seed: u64, players: usize) -> Self {
        let tokens = vec![Some(State::fresh(game.draft().start)); players];
        Self {
            game,
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
            tokens,
            to_move: 0,
            turns: vec![0; players],
            won: false,
        }
    }

    pub fn is_over(&self) -> bool {
        self.won || self.tokens.iter().all(Option::is_none)
    }

    /// The ways that the token to move can go on.
    pub fn choices(&self) -> Vec<Step> {
        let mut steps = Vec::new();
        if let Some(state) = self.tokens[self.to_move].filter(|_| !self.won) {
            self.game.steps(state, |step| steps.push(step));
        }
        steps
    }

    pub fn play(&mut self) -> Option<Played> {
        let (seat, choices) = (self.to_move, self.choices());
        let from = self.tokens[seat].filter(|_| !self.won)?;
        let mut drawn = self.random.random_range(0..choices.iter().map(|step| step.weight).sum::<u128>());
        let step =
            choices.into_iter().find(|step| drawn.checked_sub(step.weight).map(|rest| drawn = rest).is_none())?;
        self.turns[seat] += u64::from(from.begins_turn());
        self.won = matches!(step.next, Next::End(_));
        self.tokens[seat] = if let Next::State(state) = step.next { Some(state) } else { None };
        if self.tokens[seat].is_none_or(State::begins_turn) {
            let mut following = (1..=self.tokens.len()).map(|later| (seat + later) % self.tokens.len());
            self.to_move = following.find(|&next| self.tokens[next].is_some()).unwrap_or(seat);
        }
        let landings = self.game.landings(&step).collect();
        Some(Played { seat, turn: self.turns[seat], from, step, landings })
    }
}
