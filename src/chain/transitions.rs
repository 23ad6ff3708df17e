//! All that a solver sees of a game.

/// Where a step leads. Numbered in this order, the states, the exits and `Lost` are the chain's *nodes*.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum To {
    State(usize),
    /// One of the absorbing states that count as finishing.
    Exit(usize),
    /// Absorbed without finishing.
    Lost,
}

/// A chain whose steps have whole weights and cost one turn or none.
pub trait Transitions {
    fn states(&self) -> usize;

    fn exits(&self) -> usize;

    /// Whether a step from this state costs a turn.
    fn begins_turn(&self, state: usize) -> bool;

    /// Visits each step from `state`, at least one. Its chance is its weight over the sum of the row's weights.
    /// Several steps may lead to one node.
    fn row(&self, state: usize, visit: &mut dyn FnMut(To, u128));

    /// All the states, in an order in which most steps go forward. It affects speed alone.
    fn order(&self) -> Vec<u32> {
        (0..self.states() as u32).collect()
    }
}
