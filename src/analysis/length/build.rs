//! Steps a distribution until its tail is known, or the work budget is spent.

use super::distribution::NEGLIGIBLE;
use super::powers::{MOST_STATES, SmallChain, dot};
use super::tail::{KNOTS, SETTLED, STRANDS, Samples, Tail};
use super::walk::{Walk, careful};
use super::{Budget, Distribution, Point, nodes};
use crate::analysis::GameSolver;
use crate::chain::{ExtFloat, Transitions};
use crate::error::Result;
use crate::meter::WorkMeter;
use std::rc::Rc;

const MOST_TURNS: usize = 500_000;
/// Up to a board of about 100 by 100, a longer wait usually reaches the tail. Beyond that it does not.
const HOPEFUL_STATES: usize = 15_000;
const MOST_KNOTS: usize = 100_000;
/// Work too small for anyone to wait for.
const TRIFLE: u64 = 3_000_000;
/// How closely a tail must give back the solver's reach and mean.
const AGREEMENT: f64 = 1e-7;

/// From any state of the model. In mid-turn, the rest of that turn is turn 1.
pub async fn distribution(solver: &GameSolver, start: usize, meter: &WorkMeter) -> Result<Distribution> {
    let (curve, mean) = if start < solver.game().draft().squares() {
        let summary = solver.summary(start, meter).await?;
        (
            Distribution::new(summary.reach, summary.trouble.map_or(ExtFloat::ZERO, |trouble| trouble.chance)),
            summary.mean,
        )
    } else {
        let outlook = solver.chain().hitting_times(meter).await?;
        let (reach, under_way) = (outlook.reach.at(start), f64::from(!solver.model().begins_turn(start)));
        (Distribution::new(reach, ExtFloat::ONE - reach), outlook.mean.get(start).map(|mean| mean + under_way.into()))
    };
    let Some(mean) = mean else { return Ok(curve) };
    let floats_serve = mean.to_f64() < 1e100 && curve.reach.to_f64() > 1e-100;
    let walk = Walk::new(solver, start, floats_serve, meter).await?;
    let mut budget = Budget::new("the curve", meter);
    if solver.model().states() <= HOPEFUL_STATES {
        budget.limit *= 4;
    }
    let show = |curve: &Distribution| _ = solver.lengths.so_far.replace(Some((start, Rc::new(curve.clone()))));
    let mut builder = Builder { curve, mean, walk, budget, show: &show, shown_at: 10 * TRIFLE };

    // Squaring takes over where stepping has cost as much as squaring would.
    let states = solver.model().states().min(MOST_STATES) as u64;
    let switch = |builder: &Builder| {
        let squaring_pays = builder.curve.stepped() >= KNOTS * STRANDS && builder.budget.used() >= states.pow(3) / 4;
        squaring_pays || builder.is_hopeless()
    };
    if builder.step(&switch).await.is_ok_and(|done| !done) {
        let careful = careful(solver, meter).await?;
        // A spent budget leaves the curve cut off, which is no error.
        if let Ok(chain) = SmallChain::new(careful, start, floats_serve, &builder.budget).await {
            let _ = match chain {
                Some(chain) => builder.sample(&chain).await,
                None => builder.step(&Builder::is_hopeless).await,
            };
        }
    }
    solver.lengths.so_far.take();
    builder.curve.underflowed = builder.walk.underflowed();
    Ok(builder.curve)
}

struct Builder<'a> {
    curve: Distribution,
    mean: ExtFloat,
    walk: Walk<'a>,
    budget: Budget<'a>,
    /// Offers the curve so far to those who wait for it, whenever the work has grown by half.
    show: &'a dyn Fn(&Distribution),
    shown_at: u64,
}

impl Builder<'_> {
    async fn turn(&mut self) -> Result<ExtFloat> {
        let (exactly, alive) = self.walk.turn(&self.budget).await?;
        self.curve.push(exactly, alive);
        if self.budget.used() > self.shown_at / 2 * 3 {
            self.shown_at = self.budget.used();
            (self.show)(&self.curve);
        }
        Ok(alive)
    }

    /// Whether an eighth of the budget has gone with next to no games ending, and the rest would stop far short of
    /// the mean.
    fn is_hopeless(&self) -> bool {
        let turn = self.curve.stepped();
        self.budget.used() > self.budget.limit / 8
            && self.mean > (32.0 * turn as f64).into()
            && self.curve.head[turn].done * self.mean < self.curve.reach * (1e-6 * turn as f64).into()
    }

    /// Steps until `pause`, and says whether the curve is done. Every so often the walk is marked; when it later
    /// stands in the same proportions as at the mark, it will go on repeating them.
    async fn step(&mut self, pause: &dyn Fn(&Self) -> bool) -> Result<bool> {
        let (mut marked, mut spent_at) = (self.curve.stepped(), None);
        self.walk.mark();
        while !pause(self) && self.curve.stepped() < MOST_TURNS {
            let alive = self.turn().await?;
            let (turn, left) = (self.curve.stepped(), (alive / self.curve.reach).to_f64());
            if alive.is_zero() {
                self.curve.tail = if self.walk.underflowed() { Tail::Unknown } else { Tail::Empty };
                return Ok(true);
            }
            // With nothing left to sum, a geometric tail is only worth a little more waiting.
            if left < 1e-100 || (left < NEGLIGIBLE && turn > 2 * *spent_at.get_or_insert(turn) + 200) {
                return Ok(true);
            }
            let lag = turn - marked;
            if lag.is_multiple_of(STRANDS) && !self.curve.falling {
                self.curve.falling = self.walk.within(ExtFloat::ONE);
            }
            let window = 4 + marked / 8;
            if lag >= window && self.settled(marked) {
                return self.sharpen().await.map(|()| true);
            }
            if lag >= 2 * window + STRANDS {
                marked = turn;
                self.walk.mark();
            }
        }
        Ok(false)
    }

    fn settled(&mut self, marked: usize) -> bool {
        let (then, now) = (self.curve.head[marked], self.curve.head[self.curve.stepped()]);
        let (shrunk, lag) = (now.alive / then.alive, self.curve.stepped() - marked);
        let same_hazard = (then.exactly * shrunk - now.exactly).abs() <= now.exactly * SETTLED.into();
        let same_shape = same_hazard && self.walk.within(shrunk * (1.0 + SETTLED).into());
        self.curve.lag = lag;
        same_shape && Tail::geometric(&self.curve.head, lag).is_some_and(|tail| self.accept(tail))
    }

    /// Where steps are cheap, doubles the head, which brings the tail's rate to a float's last digits.
    async fn sharpen(&mut self) -> Result<()> {
        if self.budget.used() < TRIFLE
            && (self.curve.head[self.curve.stepped()].alive / self.curve.reach).to_f64() > 1e-50
        {
            for _ in 0..self.curve.stepped() {
                self.turn().await?;
            }
            self.curve.tail = Tail::repeating(&self.curve.head, self.curve.tail.period()).unwrap_or(Tail::Unknown);
        }
        Ok(())
    }

    /// Keeps a tail only if the whole curve then has the solver's reach and mean.
    fn accept(&mut self, tail: Tail) -> bool {
        self.curve.tail = tail;
        let agrees = |sum: ExtFloat, expected: ExtFloat| (sum - expected).abs() <= expected * AGREEMENT.into();
        let sound = match self.curve.tail {
            Tail::Geometric { .. } => agrees(self.curve.geometric_mean(), self.mean),
            _ => {
                self.curve.sums().is_ok_and(|(reach, mean)| agrees(reach, self.curve.reach) && agrees(mean, self.mean))
            }
        };
        if !sound {
            self.curve.tail = Tail::Unknown;
        }
        sound
    }

    /// Continues the curve in leaps that double in length.
    async fn sample(&mut self, chain: &SmallChain) -> Result<bool> {
        let budget = &self.budget;
        let reach: Vec<ExtFloat> = chain.states.iter().map(|&state| self.walk.reach(state)).collect();
        let mut finishing = vec![chain.one_turn.finishing()];
        while finishing.len() < STRANDS {
            finishing.push(chain.one_turn.expected(&finishing[finishing.len() - 1]));
        }
        let mut column = chain.column(&|state| self.walk.chance(state), self.curve.head[self.curve.stepped()].done);
        let mut leap = chain.one_turn.power(STRANDS, budget).await?;
        let first = self.curve.stepped() as u64 + 1;
        let (mut turn, mut stride) = (ExtFloat::from(first as f64), ExtFloat::from(STRANDS as f64));
        let mut knots = Vec::new();
        while knots.len() < MOST_KNOTS {
            let mut point =
                Point { exactly: ExtFloat::ZERO, done: column.finished(), alive: dot(column.live(), &reach) };
            let left = point.alive / self.curve.reach;
            let points = std::array::from_fn(|strand| {
                let exactly = dot(column.live(), &finishing[strand]);
                point = Point { exactly, done: point.done + exactly, alive: point.alive - exactly };
                point
            });
            knots.push((turn, points));
            if left.to_f64() < NEGLIGIBLE {
                return Ok(self.accept(Tail::Sampled(Samples { first, knots })));
            }
            budget.spend(5 * STRANDS * reach.len()).await?;
            while turn >= stride * (2.0 * KNOTS as f64).into() {
                leap = leap.then(&leap, budget).await?;
                stride += stride;
            }
            column = leap.apply(&column, budget).await?;
            turn += stride;
        }
        Ok(false)
    }
}

impl Distribution {
    /// The reach and the mean that the curve itself adds up to.
    pub(super) fn sums(&self) -> Result<(ExtFloat, ExtFloat)> {
        let (mut reach, mut turns) = (ExtFloat::ZERO, ExtFloat::ZERO);
        for node in nodes(&[self])? {
            let chance = node.weight * self.at(node.turn).exactly;
            reach += chance;
            turns += chance * node.turn.at;
        }
        Ok((reach, turns / reach))
    }

    /// The mean as the sum of what is alive after each turn, with a geometric tail's part in closed form.
    fn geometric_mean(&self) -> ExtFloat {
        let (head, cycle) = self.head.split_at(self.head.len() - self.tail.period());
        let alive = |points: &[Point]| points.iter().map(|point| point.alive).sum::<ExtFloat>();
        let absorbed: ExtFloat = cycle.iter().map(|point| point.exactly).sum();
        (alive(head) + alive(cycle) * (absorbed + cycle[cycle.len() - 1].alive) / absorbed) / self.reach
    }
}
