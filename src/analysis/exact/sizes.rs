//! The same game on boards of other sizes.

use super::{Fraction, Polynomial};
use crate::analysis::GameSolver;
use crate::chain::ExtFloat;
use crate::error::{Error, Result};
use crate::game::{Draft, Piece, Size};
use crate::meter::WorkMeter;
use serde::{Deserialize, Serialize};

const MOST_SIZES: usize = 40;
/// For each fraction. Past it, the rest of that series is in floats.
const EXACT_WORK: u64 = 20_000_000;

/// Which boards to try: n × n, or n columns by the board's own rows, for n up to `largest`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Growth {
    pub square: bool,
    pub largest: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mean {
    Exact(Fraction),
    Rounded(ExtFloat),
    /// The target is out of reach.
    Never,
    Refused(Error),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Series {
    /// Absent for the board's own rules.
    pub piece: Option<Piece>,
    /// By size, as far as the work has come.
    pub means: Vec<Mean>,
    pub fit: Option<Polynomial>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    /// Evenly spaced, and the n of each is its columns.
    pub sizes: Vec<Size>,
    /// How many of the first sizes are too small for something on the board.
    pub cramped: usize,
    pub series: Vec<Series>,
}

impl Mean {
    pub fn value(&self) -> Option<ExtFloat> {
        match self {
            Self::Exact(fraction) => Some(fraction.value),
            Self::Rounded(value) => Some(*value),
            Self::Never | Self::Refused(_) => None,
        }
    }

    async fn of(draft: Draft, try_exactly: bool, meter: &WorkMeter) -> Result<Self> {
        let start = draft.start;
        let solver = GameSolver::new(draft, meter).await?;
        if try_exactly && let Some(Ok(mean)) = meter.within(EXACT_WORK, super::mean(solver.model(), start, meter)).await
        {
            return Ok(mean.map_or(Self::Never, Self::Exact));
        }
        Ok(solver.summary(start, meter).await?.mean.map_or(Self::Never, Self::Rounded))
    }
}

impl Comparison {
    /// Solves the board's own game, and each of `others` in place of its piece. Calls `show` after each size.
    pub async fn new(
        draft: &Draft,
        growth: Growth,
        others: &[Piece],
        show: &dyn Fn(&Self),
        meter: &WorkMeter,
    ) -> Result<Self> {
        let size = |n| Size::new(n, if growth.square { n } else { draft.size.rows });
        size(growth.largest).check()?;
        let stride = (growth.largest - 1).div_ceil(MOST_SIZES).max(1);
        let mut sizes: Vec<Size> = (2..=growth.largest).rev().step_by(stride).map(size).collect();
        sizes.reverse();
        let pieces = [None].into_iter().chain(others.iter().copied().map(Some));
        let series = pieces.map(|piece| Series { piece, means: Vec::new(), fit: None }).collect();
        let mut comparison = Self { sizes: sizes.clone(), cramped: 0, series };
        for (index, size) in sizes.into_iter().enumerate() {
            let resized = draft.resized(size);
            if !resized.lost.is_empty() && comparison.cramped == index {
                comparison.cramped += 1;
            }
            for series in &mut comparison.series {
                let mut draft = resized.draft.clone();
                if let (Some(rules), Some(piece)) = (draft.piece_mut(), series.piece) {
                    rules.set_pieces(vec![piece]);
                }
                let try_exactly = !series.means.iter().any(|mean| matches!(mean, Mean::Rounded(_)));
                series.means.push(Mean::of(draft, try_exactly, meter).await.unwrap_or_else(Mean::Refused));
                series.refit(&comparison.sizes);
            }
            show(&comparison);
        }
        Ok(comparison)
    }
}

impl Series {
    /// Fits the last run of exact means, and keeps the fit only if the rounded means after it agree.
    fn refit(&mut self, sizes: &[Size]) {
        let mut points = Vec::new();
        for (size, mean) in sizes.iter().zip(&self.means) {
            match mean {
                Mean::Exact(fraction) => points.push((size.columns, fraction)),
                Mean::Rounded(_) => break,
                Mean::Never | Mean::Refused(_) => points.clear(),
            }
        }
        self.fit = Polynomial::through(&points).filter(|fit| {
            let later = sizes.iter().zip(&self.means).filter(|(size, _)| size.columns > fit.sizes.1);
            later
                .filter_map(|(size, mean)| Some(mean.value()?.to_f64() / fit.at(size.columns)))
                .all(|ratio| (ratio - 1.0).abs() < 1e-8)
        });
    }
}
