//! Iterative solves on a [`Grid`], judged by their true residuals.
//!
//! A first pass gets close. Each further pass solves for the error that the true residual implies, and the answer
//! stands once that is negligible in every entry.

mod krylov;
mod multilevel;

pub use multilevel::Multilevel;

use super::vectors::{self, Lanes, only};
use super::{Grid, Side};
use crate::pace::Pace;
use krylov::{Coarser, Goal, Operator, Scratch, System};

/// A correction below this share of an entry leaves it settled.
const SETTLED: f64 = 3e-10;
/// Entries below this are too near underflow to settle.
const SMALLEST: f64 = 1e-280;

/// `(degrees - A) x = given`, on the cells with a positive entry in `inverses`. Every entry of x is positive.
pub struct Problem<'a> {
    pub grid: &'a Grid,
    pub side: Side,
    pub symmetric: bool,
    pub degrees: &'a [f64],
    /// One over the degree, or zero.
    pub inverses: &'a [f64],
    /// The weight of all the links that leave those cells.
    pub leak: f64,
    pub multilevel: Option<&'a Multilevel>,
    /// Of one pass.
    pub iterations: usize,
    pub work: u64,
}

pub enum Solution {
    Settled(Vec<f64>),
    /// Right as a whole, but some entries are so far below the rest that they did not settle. They are zero, and listed.
    Faint(Vec<f64>, Vec<usize>),
    Stalled,
}

impl Problem<'_> {
    pub async fn solve(&self, given: &[f64], pace: &Pace) -> Solution {
        let system = System {
            operator: Operator::Grid { grid: self.grid, side: self.side, degrees: self.degrees },
            inverses: self.inverses,
            coarser: self
                .multilevel
                .map_or(Coarser::Constant(1.0 / self.leak), |all| Coarser::Levels(&all.levels, &all.last)),
        };
        // Callers add a few entries to the solution, which should not have to move for that.
        let (mut x, mut correction) = (vec![0.0; given.len() + 8], vec![0.0; given.len()]);
        x.truncate(given.len());
        let (mut residual, mut scratch) = (given.to_vec(), Scratch::default());
        let (mut until, mut whole_settled) = (pace.spent() + self.work, false);
        for pass in 0..60 {
            if pass > 0 {
                true_residual(&system, given, &x, &mut residual, &mut correction, &mut scratch, pace).await;
            }
            // Once the large entries are settled, their rounding would drown the residuals of the small ones.
            let noise = Lanes::splat(if whole_settled { 1e-14 } else { 0.0 });
            let keep = |r: Lanes, x: Lanes, inverse: Lanes| only(r, r.abs() * inverse - noise * x.abs());
            vectors::update(&mut residual, &x, self.inverses, keep);
            let scale = vectors::largest(&residual);
            if scale == 0.0 {
                return self.finish(x, &[]);
            }
            let balanced =
                |r: Lanes, x: Lanes, inverse: Lanes| [r / scale, only(Lanes::ONE, r.abs() * inverse - x * 1e-7)];
            let unbalanced = vectors::update_and_sum(&mut residual, &x, self.inverses, balanced);
            let reduction = if unbalanced > 0.0 {
                1e-11
            } else if pass == 1 {
                0.05
            } else {
                1e-3
            };
            let goal = Goal { reduction, iterations: self.iterations, until, reports: pass == 0 && x.len() > 50_000 };
            correction.fill(0.0);
            pace.spend(3 * x.len()).await;
            let met = match self.symmetric {
                true => system.conjugate_gradients(&mut residual, &mut correction, goal, &mut scratch, pace).await,
                false => system.bicgstab(&mut residual, &mut correction, goal, &mut scratch, pace).await,
            };
            vectors::add(&mut x, scale, &correction);
            // From here on, how far each entry is from settled.
            vectors::update(&mut correction, &x, &x, |change, x, _| (change * scale).abs() - x * SETTLED);
            let unsettled = vectors::fold(&correction, &x, |most, excess, _| most.fast_max(excess));
            let unsettled = unsettled.to_array().into_iter().fold(0.0, f64::max);
            // One-way links can make x so vast that no residual would show its error.
            let vast = !self.symmetric && vectors::largest(&x) > 1e9 * vectors::largest(given);
            if vast || !vectors::sum(&x).is_finite() || !whole_settled && (!met || pass > 5) {
                return Solution::Stalled;
            }
            if unsettled == 0.0 && unbalanced == 0.0 && met || whole_settled && (!met || scale < SMALLEST || pass == 59)
            {
                return self.finish(x, &correction);
            }
            if !whole_settled && unsettled <= SETTLED * vectors::largest(&x) {
                (whole_settled, until) = (true, pace.spent() + self.work / 8);
            }
        }
        Solution::Stalled
    }

    /// Clears the entries that have an `excess` or are too small.
    fn finish(&self, mut x: Vec<f64>, excess: &[f64]) -> Solution {
        let mut faint = Vec::new();
        for (cell, (x, &inverse)) in x.iter_mut().zip(self.inverses).enumerate() {
            if inverse > 0.0 && (*x < SMALLEST || excess.get(cell).is_some_and(|&excess| excess > 0.0)) {
                *x = 0.0;
                faint.push(cell);
            }
        }
        if faint.is_empty() { Solution::Settled(x) } else { Solution::Faint(x, faint) }
    }
}

/// Neighbouring entries of x are nearly equal, so a plain product would lose the residual to rounding. The top 30 bits
/// of x make an exact product, and the rest is too small for its rounding to matter.
async fn true_residual(
    system: &System<'_>,
    given: &[f64],
    x: &[f64],
    residual: &mut [f64],
    part: &mut [f64],
    scratch: &mut Scratch,
    pace: &Pace,
) {
    let (rounder, image) = (Lanes::splat(vectors::largest(x) * f64::from(1 << 23)), scratch.spare(x.len()));
    vectors::update(part, x, x, |_, x, _| (x + rounder) - rounder);
    system.product(part, residual, pace).await;
    vectors::update(part, x, x, |top, x, _| x - top);
    system.product(part, image, pace).await;
    vectors::update(residual, given, image, |top, given, rest| (given - top) - rest);
}
