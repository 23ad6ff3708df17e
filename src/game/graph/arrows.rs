//! One turn on a graph.

use super::GraphRules;
use crate::error::{Error, Result};
use crate::game::{Cause, Square, State, Step, Weight};
use std::collections::BTreeSet;

#[derive(Debug)]
pub struct Arrows {
    /// By place: where each arrow leads, and its whole weight.
    rows: Vec<Vec<(Square, u128)>>,
    targets: Vec<Square>,
}

impl Arrows {
    pub(in crate::game) fn new(graph: &GraphRules, targets: &BTreeSet<Square>) -> Result<Self> {
        let row = |from: Square| {
            let blame =
                |error: Error| Error::new(format!("from {}, {error}", graph.places[from].name)).in_key("arrows");
            let weights = Weight::made_whole(graph.arrows_from(from).map(|(_, weight)| weight)).map_err(blame)?;
            Ok(graph.arrows_from(from).map(|(to, _)| to).zip(weights).collect())
        };
        Ok(Self {
            rows: (0..graph.places.len()).map(row).collect::<Result<_>>()?,
            targets: targets.iter().copied().collect(),
        })
    }

    pub(in crate::game) fn steps(&self, from: Square, mut visit: impl FnMut(Step)) {
        if self.rows[from].is_empty() {
            visit(Step::certain(Cause::Stuck, State::fresh(from)));
        }
        self.rows[from].iter().for_each(|&(to, weight)| visit(Step::picked(weight, to, &self.targets)));
    }
}
