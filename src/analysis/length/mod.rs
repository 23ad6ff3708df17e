//! How long the game lasts, turn by turn: the distribution of T and all that is read from it.

mod at_turn;
mod build;
mod careful;
mod distribution;
mod nodes;
mod outline;
mod powers;
mod shortest;
mod tail;
#[cfg(test)]
mod tests;
mod walk;
mod whereabouts;

pub use at_turn::AtTurn;
pub use distribution::{Distribution, Point, Turn};
pub use nodes::nodes;
pub use outline::Outline;
pub use shortest::Shortest;
pub use whereabouts::StateDistribution;

use super::GameSolver;
use crate::error::{Result, refuse};
use crate::meter::WorkMeter;
use async_lock::OnceCell;
use distribution::larger;
use std::cell::RefCell;
use std::rc::Rc;

/// The work that one question about length may take: a few seconds.
const WORK: u64 = 3_000_000_000;
/// Turns of all distributions that are kept for the next question.
const KEPT_TURNS: usize = 1_000_000;

struct Budget<'a> {
    meter: &'a WorkMeter,
    from: u64,
    limit: u64,
    /// What was being worked out, to name in a refusal.
    job: &'static str,
}

impl<'a> Budget<'a> {
    fn new(job: &'static str, meter: &'a WorkMeter) -> Self {
        Self { meter, from: meter.spent(), limit: WORK, job }
    }

    fn used(&self) -> u64 {
        self.meter.spent() - self.from
    }

    /// Refuses unless so much more work fits.
    fn allows(&self, work: f64) -> Result<()> {
        if self.used() as f64 + work > self.limit as f64 {
            refuse!("On this board, {} would pass the work budget.", self.job);
        }
        Ok(())
    }

    async fn spend(&self, work: usize) -> Result<()> {
        self.meter.spend(work).await;
        self.meter.report(self.used() as f64 / self.limit as f64);
        self.allows(0.0)
    }
}

type Slot = Rc<OnceCell<Rc<Distribution>>>;

/// What a solver remembers about length.
#[derive(Default)]
pub struct Lengths {
    /// By start, the most recently used last.
    curves: RefCell<Vec<(usize, Slot)>>,
    /// The head of a slow distribution that is still being stepped, with its start.
    so_far: RefCell<Option<(usize, Rc<Distribution>)>>,
    frames: RefCell<whereabouts::Frames>,
}

impl Lengths {
    fn slot(&self, start: usize) -> Slot {
        let mut curves = self.curves.borrow_mut();
        let kept = curves.iter().position(|(state, _)| *state == start).map(|index| curves.remove(index).1);
        let size = |slot: &Slot| slot.get().map_or(100, |curve| curve.size());
        while kept.is_none() && curves.iter().map(|(_, slot)| size(slot)).sum::<usize>() > KEPT_TURNS {
            curves.remove(0);
        }
        let slot = kept.unwrap_or_default();
        curves.push((start, slot.clone()));
        slot
    }
}

impl GameSolver {
    /// The distribution of the length of a walk from `start`, as far as the work budget allows. `start` is a square,
    /// or any other state of the model.
    pub async fn length(&self, start: usize, meter: &WorkMeter) -> Result<Rc<Distribution>> {
        let slot = self.lengths.slot(start);
        slot.get_or_try_init(async || build::distribution(self, start, meter).await.map(Rc::new)).await.cloned()
    }

    /// While [`Self::length`] is at work on a slow board, the curve as if it had been cut off a moment ago.
    pub fn length_so_far(&self, start: usize) -> Option<Rc<Distribution>> {
        self.lengths.so_far.borrow().as_ref().filter(|(state, _)| *state == start).map(|(_, curve)| curve.clone())
    }
}
