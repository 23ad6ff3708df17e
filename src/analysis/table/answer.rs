//! The figures of a table.

use crate::chain::ExtFloat;
use crate::game::Square;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TableOdds {
    /// The chance that each seat wins. Where two move together, the second has the chance of a catch.
    pub seats: Vec<ExtFloat>,
    /// The chance that nobody ever wins. Graph search decides whether it is zero.
    pub draw: ExtFloat,
    /// By all seats together, given that somebody wins. Where two move together, these are rounds.
    pub turns: Option<ExtFloat>,
    /// The chance that the game is won on each of those turns, from the first, as far as that was followed. Empty where
    /// tokens never meet.
    pub pmf: Vec<f64>,
    /// The chance of a catch on each square that can see one.
    pub catches: Vec<(Square, f64)>,
}
