//! A game as a chain: its states numbered, throw by throw.

use crate::chain::{To, Transitions};
use crate::game::{Effect, Game, Next, Phase, State};
use crate::meter::WorkMeter;

const UNNUMBERED: u32 = u32::MAX;

/// State `s` below the number of squares is a turn about to begin on square `s`. Every square has one, even a target
/// or a snake's head, since any square can be the start. Extra throws and missed turns follow, where they can occur.
pub struct Model {
    game: Game,
    squares: usize,
    extra: Vec<State>,
    /// By square and streak.
    again: Vec<[u32; 3]>,
    /// By square, the state with one turn left to miss; longer waits follow it.
    missing: Vec<u32>,
}

impl Model {
    pub async fn new(game: Game, meter: &WorkMeter) -> Self {
        let squares = game.draft().squares();
        let mut model = Self { game, squares, extra: Vec::new(), again: Vec::new(), missing: Vec::new() };
        let Some(track) = model.game.draft().track() else { return model };
        if track.bonus.is_empty() && track.effects.values().all(|effect| matches!(effect, Effect::Jump(_))) {
            return model;
        }
        model.again = vec![[UNNUMBERED; 3]; squares];
        model.missing = vec![UNNUMBERED; squares];
        let mut found = Vec::new();
        let mut index = 0;
        while index < model.states() {
            model.game.steps(model.state(index), |step| found.push(step.next));
            meter.spend(4 * found.len()).await;
            for next in found.drain(..) {
                if let Next::State(state) = next {
                    model.number(state);
                }
            }
            index += 1;
        }
        model
    }

    fn number(&mut self, state: State) {
        let next = self.states() as u32;
        match state.phase {
            Phase::Again { streak } if self.again[state.square][streak as usize] == UNNUMBERED => {
                self.again[state.square][streak as usize] = next;
                self.extra.push(state);
            }
            Phase::Missing { left } if self.missing[state.square] == UNNUMBERED => {
                self.missing[state.square] = next;
                self.extra.extend((1..=left).map(|left| State { phase: Phase::Missing { left }, ..state }));
            }
            _ => {}
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    #[inline]
    pub fn state(&self, index: usize) -> State {
        if index < self.squares { State::fresh(index) } else { self.extra[index - self.squares] }
    }

    #[inline]
    pub fn index(&self, state: State) -> usize {
        match state.phase {
            Phase::Fresh => state.square,
            Phase::Again { streak } => self.again[state.square][streak as usize] as usize,
            Phase::Missing { left } => self.missing[state.square] as usize + left as usize - 1,
        }
    }

    /// As [`Self::index`], for a state that may never occur on this board.
    pub fn find(&self, state: State) -> Option<usize> {
        let first = match state.phase {
            Phase::Fresh => 0,
            Phase::Again { streak } => self.again.get(state.square)?[streak as usize],
            Phase::Missing { .. } => *self.missing.get(state.square)?,
        };
        (first != UNNUMBERED).then(|| self.index(state))
    }

    #[inline]
    pub fn to(&self, next: Next) -> To {
        match next {
            Next::State(state) => To::State(self.index(state)),
            Next::End(end) => To::Exit(end),
            Next::Gone => To::Lost,
        }
    }
}

impl Transitions for Model {
    fn states(&self) -> usize {
        self.squares + self.extra.len()
    }

    fn exits(&self) -> usize {
        self.game.ends().len()
    }

    fn begins_turn(&self, state: usize) -> bool {
        self.state(state).begins_turn()
    }

    /// The states square by square, so that a throw forward is a step forward.
    fn order(&self) -> Vec<u32> {
        let mut order = Vec::with_capacity(self.states());
        for square in 0..self.squares {
            if let Some(&last_wait) = self.missing.get(square).filter(|&&state| state != UNNUMBERED) {
                let waits = self.extra[last_wait as usize - self.squares..].iter();
                let waits = waits.take_while(|wait| wait.square == square && wait.begins_turn()).count();
                order.extend((last_wait..last_wait + waits as u32).rev());
            }
            order.extend(self.again.get(square).into_iter().flatten().filter(|&&state| state != UNNUMBERED));
            order.push(square as u32);
        }
        order
    }

    fn row(&self, state: usize, visit: &mut dyn FnMut(To, u128)) {
        self.game.steps(self.state(state), |step| visit(self.to(step.next), step.weight));
    }
}
