//! Everything that a link holds, as one plain value. Undo is a stack of these, and results are derived from it.

use crate::game::Draft;
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Config {
    pub draft: Draft,
    pub players: usize,
    /// The turn asked about.
    pub turn: Option<u64>,
    pub view: View,
}

/// How the board is looked at. None of it changes a figure of the report, and undo leaves it alone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct View {
    pub tab: Tab,
    pub layer: Layer,
    pub log_scale: bool,
    /// For the animated walk and the simulation.
    pub seed: u64,
    pub seconds_per_turn: u32,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Tab {
    #[default]
    Length,
    Wins,
    Simulate,
    Design,
    Maths,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Layer {
    #[default]
    Visits,
    Landings,
    Remaining,
    /// The chance of ever landing on each square.
    Ever,
    /// A piece's moves from each square.
    Moves,
    /// A piece's long-run share of time on each square.
    Share,
    None,
}

impl Config {
    pub fn new(draft: Draft) -> Self {
        Self { draft, players: 2, turn: None, view: View::default() }
    }
}

impl Default for View {
    fn default() -> Self {
        Self { tab: Tab::default(), layer: Layer::default(), log_scale: false, seed: 1, seconds_per_turn: 10 }
    }
}
