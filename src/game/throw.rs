//! One throw on a track.

use super::{Arrive, Effect, Face, Finish, Next, Phase, Square, State, Step, TrackRules, Triple};
use crate::error::{Result, refuse};
use std::collections::BTreeSet;

/// What a landing comes to once every jump has been followed.
#[derive(Clone, Copy, Debug)]
enum Outcome {
    Rest(u32),
    Again(u32),
    Miss(u32, u8),
    End(u32),
}

#[derive(Debug)]
pub struct Throws {
    rules: TrackRules,
    faces: Vec<Face>,
    /// For each square, so that a long chain of jumps is followed once and not on every throw.
    outcomes: Vec<Outcome>,
    /// The target at this square and every square beyond it, under `arrive=pass`.
    passed_at: Square,
    targets: BTreeSet<Square>,
}

impl Throws {
    pub(super) fn new(rules: &TrackRules, targets: &BTreeSet<Square>) -> Result<Self> {
        let lone_target = targets.first().filter(|_| targets.len() == 1 && rules.arrive == Arrive::Pass);
        let mut throws = Self {
            rules: rules.clone(),
            faces: rules.dice.faces()?,
            outcomes: (0..=rules.last as u32).map(Outcome::Rest).collect(),
            passed_at: lone_target.copied().unwrap_or(rules.last + 1),
            targets: targets.clone(),
        };
        throws.mark_special_squares();
        throws.follow_jumps()?;
        Ok(throws)
    }

    fn mark_special_squares(&mut self) {
        for (&square, effect) in &self.rules.effects {
            match *effect {
                Effect::Again => self.outcomes[square] = Outcome::Again(square as u32),
                Effect::Miss(turns) => self.outcomes[square] = Outcome::Miss(square as u32, turns),
                Effect::Jump(_) => {}
            }
        }
        for (end, &target) in (0..).zip(&self.targets) {
            self.outcomes[target] = Outcome::End(end);
        }
        self.outcomes[self.passed_at..].fill(Outcome::End(0));
    }

    fn follow_jumps(&mut self) -> Result<()> {
        let jumps = if self.rules.chain { downstream_first(&self.rules)? } else { self.rules.jumps().collect() };
        for (from, to) in jumps {
            if !self.reaches_target(from) {
                self.outcomes[from] = self.after_jump(to);
            }
        }
        Ok(())
    }

    pub fn faces(&self) -> &[Face] {
        &self.faces
    }

    /// Whether a landing here ends the walk before the square can act.
    pub fn reaches_target(&self, square: Square) -> bool {
        square >= self.passed_at || self.targets.contains(&square)
    }

    /// Where the jump on this square leads, if there is one and it can act.
    pub fn jump_from(&self, square: Square) -> Option<Square> {
        self.rules.jump_from(square).filter(|_| !self.reaches_target(square))
    }

    #[inline]
    pub(super) fn steps(&self, state: State, mut visit: impl FnMut(Step)) {
        if let Phase::Missing { left } = state.phase {
            let phase = if left > 1 { Phase::Missing { left: left - 1 } } else { Phase::Fresh };
            return visit(Step { weight: 1, roll: None, landed: None, next: Next::State(State { phase, ..state }) });
        }
        for face in &self.faces {
            let (landed, next) = self.throw(state, face.roll);
            visit(Step { weight: face.weight, roll: Some(face.roll), landed, next });
        }
    }

    /// Plays one roll, and gives the first square landed on and what comes next.
    #[inline]
    pub fn throw(&self, state: State, roll: i32) -> (Option<Square>, Next) {
        let bonus = !self.rules.bonus.is_empty() && self.rules.bonus.binary_search(&roll).is_ok();
        let streak = match state.phase {
            _ if !bonus || self.rules.triple == Triple::None => 0,
            Phase::Again { streak } => streak + 1,
            _ => 1,
        };
        if streak == 3 {
            let square = if self.rules.triple == Triple::Start { 0 } else { state.square };
            return (None, Next::State(State::fresh(square)));
        }
        let landed = self.moved(state.square, roll);
        let outcome = landed.map_or(Outcome::Rest(state.square as u32), |square| self.outcomes[square]);
        (landed, self.settle(outcome, bonus, streak))
    }

    /// What a jump to `to` would lead to, for a token that would otherwise have gone on in `phase`.
    pub fn jump_onto(&self, to: Square, phase: Phase) -> Next {
        match phase {
            Phase::Again { streak } => self.settle(self.after_jump(to), true, streak),
            _ => self.settle(self.after_jump(to), false, 0),
        }
    }

    fn after_jump(&self, to: Square) -> Outcome {
        if self.rules.chain || self.reaches_target(to) { self.outcomes[to] } else { Outcome::Rest(to as u32) }
    }

    #[inline]
    fn settle(&self, outcome: Outcome, bonus: bool, streak: u8) -> Next {
        let (square, phase) = match outcome {
            Outcome::End(end) => return Next::End(end as usize),
            Outcome::Miss(square, left) => (square, Phase::Missing { left }),
            Outcome::Rest(square) if !bonus => (square, Phase::Fresh),
            Outcome::Rest(square) | Outcome::Again(square) => (square, Phase::Again { streak }),
        };
        let square = square as Square;
        if square == self.rules.last { Next::Gone } else { Next::State(State { square, phase }) }
    }

    #[inline]
    fn moved(&self, from: Square, roll: i32) -> Option<Square> {
        if from == 0 && !self.rules.enter.is_empty() {
            return self.rules.enter.binary_search(&roll).is_ok().then_some(1);
        }
        let (to, last) = (from.saturating_add_signed(roll as isize), self.rules.last);
        match self.rules.finish {
            _ if roll == 0 => None,
            _ if to <= last => Some(to),
            Finish::Exact => None,
            Finish::Over => Some(last),
            Finish::Bounce => Some((2 * last).saturating_sub(to)),
        }
    }
}

/// The jumps, each after the one that it leads onto.
fn downstream_first(rules: &TrackRules) -> Result<Vec<(Square, Square)>> {
    let mut ordered = Vec::new();
    let mut seen = BTreeSet::new();
    for (mut square, _) in rules.jumps() {
        let mut run = Vec::new();
        while let Some(to) = rules.jump_from(square).filter(|_| seen.insert(square)) {
            run.push((square, to));
            square = to;
        }
        if let Some(&(from, to)) = run.iter().find(|&&(from, _)| from == square) {
            refuse!("jumps: {from}-{to} leads back to {from} through other jumps, in a loop that never ends.");
        }
        ordered.extend(run.into_iter().rev());
    }
    Ok(ordered)
}
