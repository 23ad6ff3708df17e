//! Turns played in wide numbers, on just the states that hold a chance. Many times slower than the solver's stepper,
//! but nothing underflows.

use super::Budget;
use crate::analysis::Model;
use crate::chain::{ExtFloat, To, Transitions};
use crate::error::Result;
use std::collections::VecDeque;

/// The work of following one step, in multiply-adds.
const STEP_WORK: usize = 25;
const UNSEEN: u32 = u32::MAX;

/// States with their chances, in rising order of state.
pub type Spread = Vec<(usize, ExtFloat)>;

pub struct Played {
    pub spread: Spread,
    pub finished: ExtFloat,
    /// What left the game or stepped onto a state that is not open.
    pub lost: ExtFloat,
}

pub struct Careful<'a> {
    model: &'a Model,
    /// The states that are followed.
    pub open: Vec<bool>,
    /// Whether a state closes after the turn that first reaches it, which leaves only the quickest ways.
    quickest: bool,
    /// Whether each state throws only once a turn. That finds the same routes, but may miss some of their chance.
    skims: bool,
    /// Whether a chance that came back to a state has been dropped.
    pub dropped: bool,
    waiting: Vec<ExtFloat>,
    /// What has already thrown again from each state in this turn.
    thrown: Vec<ExtFloat>,
    /// The state from which each was first reached.
    parents: Vec<u32>,
    /// The state from which a target was first reached.
    finisher: Option<usize>,
}

impl<'a> Careful<'a> {
    pub fn new(model: &'a Model, open: Vec<bool>) -> Self {
        let zeros = vec![ExtFloat::ZERO; open.len()];
        let parents = vec![UNSEEN; open.len()];
        let (waiting, thrown) = (zeros.clone(), zeros);
        Self { model, open, quickest: false, skims: false, dropped: false, waiting, thrown, parents, finisher: None }
    }

    pub fn quickest_from(mut self, start: usize, skims: bool) -> Self {
        self.open[start] = false;
        Self { quickest: true, skims, ..self }
    }

    /// The states along the first way found to a target, from the start on. Only for [`Self::quickest_from`].
    pub fn route(&self) -> Vec<usize> {
        let parent = |&state: &usize| (self.parents[state] != UNSEEN).then(|| self.parents[state] as usize);
        let mut route: Vec<usize> = std::iter::successors(self.finisher, parent).collect();
        route.reverse();
        route
    }

    pub async fn turn(&mut self, from: &[(usize, ExtFloat)], budget: &Budget<'_>) -> Result<Played> {
        let (mut finished, mut lost) = (ExtFloat::ZERO, ExtFloat::ZERO);
        let (mut reached, mut steps, mut again) = (Vec::new(), Vec::new(), VecDeque::new());
        let mut beginnings = from.iter().copied();
        while let Some((state, chance)) = beginnings.next().or_else(|| self.next_throw(&mut again)) {
            steps.clear();
            self.model.row(state, &mut |to, weight| steps.push((to, weight as f64)));
            let share = chance / steps.iter().map(|step| step.1).sum::<f64>().into();
            for &(to, weight) in &steps {
                let chance = share * weight.into();
                match to {
                    To::Exit(_) => {
                        finished += chance;
                        self.finisher.get_or_insert(state);
                    }
                    To::State(to) if self.open[to] => {
                        if self.waiting[to].is_zero() {
                            reached.extend(self.thrown[to].is_zero().then_some(to));
                            again.extend((!self.model.begins_turn(to)).then_some(to));
                        }
                        if self.parents[to] == UNSEEN {
                            self.parents[to] = state as u32;
                        }
                        self.waiting[to] += chance;
                    }
                    _ => lost += chance,
                }
            }
            budget.spend(STEP_WORK * (steps.len() + 2)).await?;
        }
        reached.sort_unstable();
        let mut spread = Vec::with_capacity(reached.len());
        for state in reached {
            self.thrown[state] = ExtFloat::ZERO;
            self.open[state] = !self.quickest;
            spread.extend(self.model.begins_turn(state).then(|| (state, std::mem::take(&mut self.waiting[state]))));
        }
        Ok(Played { spread, finished, lost })
    }

    /// Extra throws can loop, so a state throws again until what comes back to it is below rounding.
    fn next_throw(&mut self, again: &mut VecDeque<usize>) -> Option<(usize, ExtFloat)> {
        loop {
            let state = again.pop_front()?;
            let chance = std::mem::take(&mut self.waiting[state]);
            if self.thrown[state].is_zero() || (!self.skims && chance > self.thrown[state] * 1e-19.into()) {
                self.thrown[state] += chance;
                return Some((state, chance));
            }
            self.dropped = true;
        }
    }
}
