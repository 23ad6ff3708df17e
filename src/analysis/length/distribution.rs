//! The distribution of the game's length T: a head that was stepped turn by turn, and a tail that continues it.

use super::tail::{STRANDS, Tail};
use super::walk::TRUSTED;
use crate::chain::ExtFloat;
use crate::error::{Error, Result};
use std::ops::Range;

/// ExtVector this close, relatively, count as equal, and the earlier turn wins.
const TIE: f64 = 1e-12;
/// A share of the finishing games so small that it changes no sum.
pub const NEGLIGIBLE: f64 = 1e-30;
/// Floats hold every whole number up to here.
const WHOLE: f64 = (1u64 << 53) as f64;

/// The chances at one turn. Each is summed directly, since one minus another may round to nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Point {
    /// P(T = t).
    pub exactly: ExtFloat,
    /// P(T <= t).
    pub done: ExtFloat,
    /// P(t < T < infinity).
    pub alive: ExtFloat,
}

/// A turn of any size. A tail is smooth only along turns a whole period apart, so `phase` says which of those
/// strands is meant. In a tail, `at` may lie between whole turns.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    pub at: ExtFloat,
    pub phase: u64,
}

impl Turn {
    pub fn new(turn: u64) -> Self {
        Self { at: (turn as f64).into(), phase: turn }
    }

    /// The whole turn at or before `at`, where floats can tell turns apart.
    pub fn floor(at: ExtFloat) -> Self {
        if at.to_f64() < WHOLE { Self::new(at.to_f64() as u64) } else { Self { at, phase: 0 } }
    }
}

#[derive(Clone, Debug)]
pub struct Distribution {
    pub reach: ExtFloat,
    /// The chance of never finishing.
    pub never: ExtFloat,
    /// By turn, from turn 0.
    pub(super) head: Vec<Point>,
    pub(super) tail: Tail,
    /// Whether some chance in the head fell out of a float's range, so that its tiniest figures are unsound.
    pub(super) underflowed: bool,
    /// Whether no turn after the head can be likelier than one within it.
    pub(super) falling: bool,
    /// With a geometric tail, a number of turns after which the token's whereabouts repeat in proportion.
    pub(super) lag: usize,
}

impl Distribution {
    /// Before any turn is played.
    pub(super) fn new(reach: ExtFloat, never: ExtFloat) -> Self {
        let tail = if reach.is_zero() { Tail::Empty } else { Tail::Unknown };
        let head = vec![Point { alive: reach, ..Point::default() }];
        Self { reach, never, head, tail, underflowed: false, falling: false, lag: 0 }
    }

    /// Of a token that has left the game.
    pub fn never_finishing() -> Self {
        Self::new(ExtFloat::ZERO, ExtFloat::ONE)
    }

    pub(super) fn push(&mut self, exactly: ExtFloat, alive: ExtFloat) {
        self.head.push(Point { exactly, done: self.head[self.stepped()].done + exactly, alive });
    }

    /// The last turn of the head.
    pub fn stepped(&self) -> usize {
        self.head.len() - 1
    }

    /// The number of points held.
    pub(super) fn size(&self) -> usize {
        self.head.len() + if let Tail::Sampled(samples) = &self.tail { samples.knots.len() * STRANDS } else { 0 }
    }

    /// The turn past which nothing is known, or nothing worth adding is left.
    pub fn horizon(&self) -> ExtFloat {
        let stepped = Turn::new(self.stepped() as u64).at;
        match &self.tail {
            Tail::Empty | Tail::Unknown => stepped,
            Tail::Sampled(samples) => samples.last_turn(),
            Tail::Geometric { decay, .. } => {
                let decades = (self.head[self.stepped()].alive / self.reach).log10() - NEGLIGIBLE.log10();
                stepped + ExtFloat::from(decades.max(0.0) * std::f64::consts::LN_10) / *decay
            }
        }
    }

    /// Where the work budget ended the curve with games still to finish.
    pub fn cut_off(&self) -> Option<u64> {
        let left = self.head[self.stepped()].alive / self.reach;
        (matches!(self.tail, Tail::Unknown) && left.to_f64() > 1e-15).then_some(self.stepped() as u64)
    }

    /// The size of the chances that the curve leaves out or has lost to underflow.
    pub fn doubt(&self) -> ExtFloat {
        let left_out = match &self.tail {
            Tail::Unknown => self.head[self.stepped()].alive,
            Tail::Sampled(_) => self.reach * NEGLIGIBLE.into(),
            Tail::Empty | Tail::Geometric { .. } => ExtFloat::ZERO,
        };
        left_out + if self.underflowed { TRUSTED.into() } else { ExtFloat::ZERO }
    }

    /// Why a question about the turns past [`Self::cut_off`] has no answer.
    pub fn out_of_reach(&self) -> Error {
        let share = match self.head[self.stepped()].done.to_f64() * 100.0 {
            0.0 if !self.underflowed => "none".into(),
            ..0.1 => "under 0.1%".into(),
            99.9.. => "over 99.9%".into(),
            share => format!("{share:.1}%"),
        };
        let turn = self.stepped();
        Error::new(format!(
            "The work budget covers this board only up to turn {turn}, by when {share} of the games are over."
        ))
    }

    /// Past the horizon of a tail that has no closed form, every game counts as over.
    pub fn at(&self, turn: Turn) -> Point {
        if turn.at.to_f64() <= self.stepped() as f64 {
            return self.head[turn.at.to_f64() as usize];
        }
        self.tail.at(&self.head, turn).unwrap_or(Point { done: self.reach, ..Point::default() })
    }

    /// The least turn by which `share` of the games that finish are over, for a share strictly between 0 and 1.
    pub fn percentile(&self, share: f64) -> Result<ExtFloat> {
        self.game_percentile(1, share)
    }

    /// As [`Self::percentile`], in rounds, for a game that ends when the first of `players` finishes.
    pub fn game_percentile(&self, players: usize, share: f64) -> Result<ExtFloat> {
        // a^n - b^n = (a - b) * spread(a, b), which spares a subtraction.
        let spread = |a: ExtFloat, b: ExtFloat| {
            (1..players).fold((ExtFloat::ONE, ExtFloat::ONE), |(sum, power), _| (sum * a + power * b, power * b)).0
        };
        let someone = self.reach * spread(ExtFloat::ONE, self.never);
        let reached = |turn: Turn| {
            let Point { done, alive, .. } = self.at(turn);
            let later = alive + self.never;
            if share <= 0.5 {
                done * spread(ExtFloat::ONE, later) >= someone * (share * (1.0 - 2.0 * TIE)).into()
            } else {
                alive * spread(later, self.never) <= someone * ((1.0 - share) * (1.0 + 2.0 * TIE)).into()
            }
        };
        if self.cut_off().is_some_and(|last| !reached(Turn::new(last))) {
            return Err(self.out_of_reach());
        }
        Ok(first_turn(ExtFloat::ZERO..self.horizon() + ExtFloat::ONE, &reached))
    }

    /// The likeliest turn.
    pub fn mode(&self) -> Result<ExtFloat> {
        let peak = self.head.iter().map(|point| point.exactly).fold(ExtFloat::ZERO, larger);
        if self.cut_off().is_some() && !self.falling && self.head[self.stepped()].alive > peak {
            return Err(self.out_of_reach());
        }
        let near = |peak: ExtFloat| peak * (1.0 - TIE).into();
        if let Tail::Sampled(samples) = &self.tail {
            let (turn, height) = samples.peak();
            if near(height) > peak {
                return Ok(samples.first_to_reach(near(height), turn));
            }
        }
        let turn = self.head.iter().position(|point| point.exactly >= near(peak)).unwrap_or(0);
        Ok((turn as f64).into())
    }
}

pub fn larger(a: ExtFloat, b: ExtFloat) -> ExtFloat {
    if b > a { b } else { a }
}

/// The first turn after the start of `turns` at which `reached` holds, given that it holds from there to the end.
pub(super) fn first_turn(turns: Range<ExtFloat>, reached: &dyn Fn(Turn) -> bool) -> ExtFloat {
    let (mut low, mut high) = (Turn::floor(turns.start).at, Turn::floor(turns.end).at);
    loop {
        // Halving the exponent first finds 1e400 as quickly as 400.
        let far_apart = high > (low + ExtFloat::ONE) * 4.0.into();
        let middle =
            Turn::floor(if far_apart { ((low + ExtFloat::ONE) * high).sqrt() } else { (low + high) * 0.5.into() });
        if middle.at <= low || middle.at >= high {
            return high;
        }
        *(if reached(middle) { &mut high } else { &mut low }) = middle.at;
    }
}
