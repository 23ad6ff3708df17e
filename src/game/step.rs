//! The validated game and its step function. The matrix, the animated walk and the simulation all go through it.

use super::{Draft, Moves, Rules, Square, Throws, validate};
use crate::error::Result;
use serde::{Deserialize, Serialize};

/// All that the future of a token depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    pub square: Square,
    pub phase: Phase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    /// About to begin a turn.
    Fresh,
    /// About to throw again in the same turn. Bonus rolls in a row are counted only where a rule looks at them.
    Again { streak: u8 },
    /// About to sit out a turn; `left` includes it.
    Missing { left: u8 },
}

/// A place where the walk ends well.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum End {
    Square(Square),
    Off,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    State(State),
    /// An index into [`Game::ends`].
    End(usize),
    /// The token stands on a last square that is no target, and has left the game.
    Gone,
}

/// One way that a state can go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// The chance is this over the sum of the state's weights.
    pub weight: u128,
    pub roll: Option<i32>,
    /// The first square landed on, if the token moved. [`Game::landings`] gives the rest.
    pub landed: Option<Square>,
    pub next: Next,
}

#[derive(Debug)]
pub enum Engine {
    Track(Throws),
    Piece(Moves),
}

#[derive(Debug)]
pub struct Game {
    draft: Draft,
    ends: Vec<End>,
    engine: Engine,
}

impl State {
    pub const fn fresh(square: Square) -> Self {
        Self { square, phase: Phase::Fresh }
    }

    /// Whether a step from here begins a turn, played or missed.
    pub fn begins_turn(self) -> bool {
        !matches!(self.phase, Phase::Again { .. })
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.draft == other.draft
    }
}

impl Game {
    pub fn new(draft: Draft) -> Result<Self> {
        validate::check(&draft)?;
        let off = draft.piece().is_some_and(|piece| piece.off).then_some(End::Off);
        let ends = draft.targets.iter().copied().map(End::Square).chain(off).collect();
        let engine = match &draft.rules {
            Rules::Track(track) => Engine::Track(Throws::new(track, &draft.targets)?),
            Rules::Piece(piece) => Engine::Piece(Moves::new(draft.size, piece, &draft.targets)),
        };
        Ok(Self { draft, ends, engine })
    }

    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    /// The targets in rising order, then `off`.
    pub fn ends(&self) -> &[End] {
        &self.ends
    }

    pub fn end_name(&self, end: End) -> String {
        match end {
            End::Square(square) => self.draft.name(square),
            End::Off => "off".into(),
        }
    }

    /// Visits every way that `state` can go on. There is always at least one.
    #[inline]
    pub fn steps(&self, state: State, visit: impl FnMut(Step)) {
        match &self.engine {
            Engine::Track(throws) => throws.steps(state, visit),
            Engine::Piece(moves) => moves.steps(state.square, visit),
        }
    }

    /// Every square landed on in a step whose first landing is `first`: that one, then the far end of each jump taken.
    pub fn landings(&self, first: Square) -> impl Iterator<Item = Square> + '_ {
        let most = if self.draft.track().is_some_and(|track| track.chain) { usize::MAX } else { 2 };
        std::iter::successors(Some(first), |&square| match &self.engine {
            Engine::Track(throws) => throws.jump_from(square),
            Engine::Piece(_) => None,
        })
        .take(most)
    }
}
