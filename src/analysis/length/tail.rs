//! What follows the stepped turns of a distribution.

use super::distribution::{Point, Turn, first_turn};
use crate::chain::ExtFloat;
use std::f64::consts::LOG10_E;

/// The relative difference within which two turns count as having the same shape.
pub const SETTLED: f64 = 1e-11;
const LONGEST_PERIOD: usize = 256;
/// Sampled tails are kept as this many interleaved strands, so that any period which divides it stays smooth.
pub const STRANDS: usize = 12;
/// Knots in each doubling of the turn.
pub const KNOTS: usize = 256;
/// Knots behind each interpolated figure.
const STENCIL: usize = 10;

#[derive(Clone, Debug)]
pub enum Tail {
    /// Every game that finishes has finished.
    Empty,
    /// The head's last `period` turns repeat for ever, shrinking by `exp(-decay)` a turn.
    Geometric {
        period: usize,
        decay: ExtFloat,
    },
    Sampled(Samples),
    Unknown,
}

impl Tail {
    /// The geometric tail of a head whose walk has the same shape as it had `lag` turns before, if the chance of
    /// finishing repeats too.
    pub fn geometric(head: &[Point], lag: usize) -> Option<Self> {
        let hazard = |back: usize| {
            let turn = head.len() - 1 - back;
            head[turn].exactly / head[turn].alive
        };
        let repeats = |period: usize| {
            (period..lag + period).rev().all(|back| {
                let (then, now) = (hazard(back), hazard(back % period));
                (then - now).abs() <= now * SETTLED.into()
            })
        };
        let longest = lag.min(LONGEST_PERIOD).min(head.len() - 1 - lag);
        let period = (1..=longest).find(|&period| lag.is_multiple_of(period) && repeats(period))?;
        Self::repeating(head, period)
    }

    /// The rate is the mass absorbed over the mass that could be, which stays accurate however small it is.
    pub fn repeating(head: &[Point], period: usize) -> Option<Self> {
        let cycle = &head[head.len() - period..];
        let odds = cycle.iter().map(|point| point.exactly).sum::<ExtFloat>() / cycle[period - 1].alive;
        let decay = if odds.to_f64() < 1e-20 { odds } else { odds.to_f64().ln_1p().into() };
        (!decay.is_zero()).then(|| Self::Geometric { period, decay: decay / (period as f64).into() })
    }

    pub fn decay(&self) -> Option<ExtFloat> {
        if let Self::Geometric { decay, .. } = self { Some(*decay) } else { None }
    }

    pub fn period(&self) -> usize {
        match self {
            Self::Geometric { period, .. } => *period,
            Self::Sampled(_) => STRANDS,
            Self::Empty | Self::Unknown => 1,
        }
    }

    /// In a geometric tail, the point of the head that `turn` repeats, and minus the logarithm of how much smaller
    /// it has become.
    pub fn echo(&self, head: &[Point], turn: Turn) -> Option<(Point, ExtFloat)> {
        let Self::Geometric { period, decay } = *self else { return None };
        let first = head.len() - period;
        let base = first + strand(turn, first as u64, period);
        Some((head[base], decay * (turn.at - (base as f64).into())))
    }

    pub fn at(&self, head: &[Point], turn: Turn) -> Option<Point> {
        if let Self::Sampled(samples) = self {
            return (turn.at <= samples.last_turn()).then(|| samples.at(turn));
        }
        let (base, fall) = self.echo(head, turn)?;
        let left = ExtFloat::exp10(-fall.to_f64().min(1e9) * LOG10_E);
        let gone = if fall.to_f64() < 1e-20 { fall } else { (-(-fall.to_f64()).exp_m1()).into() };
        Some(Point { exactly: base.exactly * left, done: base.done + base.alive * gone, alive: base.alive * left })
    }
}

/// How many turns `turn` lies past one that is a whole number of periods from `first`.
fn strand(turn: Turn, first: u64, period: usize) -> usize {
    let period = period as u64;
    ((turn.phase % period + period - first % period) % period) as usize
}

/// A slow tail, known at knots that grow further apart and interpolated between them.
#[derive(Clone, Debug)]
pub struct Samples {
    /// The turn of the first knot. The others lie whole multiples of [`STRANDS`] after it.
    pub first: u64,
    /// Each turn with the points from there on.
    pub knots: Vec<(ExtFloat, [Point; STRANDS])>,
}

impl Samples {
    pub fn last_turn(&self) -> ExtFloat {
        self.knots[self.knots.len() - 1].0
    }

    fn at(&self, turn: Turn) -> Point {
        let strand = strand(turn, self.first, STRANDS);
        self.along(strand, turn.at - (strand as f64).into())
    }

    /// Lagrange's formula on the nearest knots.
    fn along(&self, strand: usize, at: ExtFloat) -> Point {
        let after = self.knots.partition_point(|knot| knot.0 < at);
        let first = after.saturating_sub(STENCIL / 2).min(self.knots.len().saturating_sub(STENCIL));
        let near = &self.knots[first..self.knots.len().min(first + STENCIL)];
        let mut offsets = [0.0; STENCIL];
        for (offset, knot) in offsets.iter_mut().zip(near) {
            *offset = ((knot.0 - at) / at).to_f64();
        }
        let mut sum = Point::default();
        for (index, (_, points)) in near.iter().enumerate() {
            let others = (0..near.len()).filter(|&other| other != index);
            let weight =
                ExtFloat::from(others.map(|other| offsets[other] / (offsets[other] - offsets[index])).product::<f64>());
            sum.exactly += weight * points[strand].exactly;
            sum.done += weight * points[strand].done;
            sum.alive += weight * points[strand].alive;
        }
        Point { exactly: sum.exactly.abs(), done: sum.done.abs(), alive: sum.alive.abs() }
    }

    /// The likeliest turn and its chance.
    pub fn peak(&self) -> (Turn, ExtFloat) {
        let mut best = (Turn::new(self.first), ExtFloat::ZERO);
        for strand in 0..STRANDS {
            let height = |knot: usize| self.knots[knot].1[strand].exactly;
            let top = (0..self.knots.len()).fold(0, |top, knot| if height(knot) > height(top) { knot } else { top });
            let (mut low, mut high) =
                (self.knots[top.saturating_sub(1)].0, self.knots[(top + 1).min(self.knots.len() - 1)].0);
            for _ in 0..60 {
                let third = (high - low) / 3.0.into();
                if self.along(strand, low + third).exactly < self.along(strand, high - third).exactly {
                    low += third;
                } else {
                    high = high - third;
                }
            }
            let phase = self.first + strand as u64;
            let before = self.on_strand(low + (strand as f64).into(), phase);
            for at in [before, before + (STRANDS as f64).into()] {
                let (turn, height) = (Turn { at, phase }, self.at(Turn { at, phase }).exactly);
                if height > best.1 {
                    best = (turn, height);
                }
            }
        }
        best
    }

    /// The last whole turn up to `at` that shares the strand of `phase`.
    fn on_strand(&self, at: ExtFloat, phase: u64) -> ExtFloat {
        let turn = Turn::floor(at);
        turn.at - (strand(turn, phase, STRANDS) as f64).into()
    }

    /// The first turn on the way up to `peak` whose chance is at least `height`.
    pub fn first_to_reach(&self, height: ExtFloat, peak: Turn) -> ExtFloat {
        let mut first = peak.at;
        for phase in self.first..self.first + STRANDS as u64 {
            let reached = |turn: Turn| self.at(Turn { at: self.on_strand(turn.at, phase), phase }).exactly >= height;
            let top = Turn::floor(first - ExtFloat::ONE);
            if reached(top) {
                first = first_turn(self.knots[0].0 + (STRANDS as f64).into()..top.at, &reached);
            }
        }
        first
    }
}
