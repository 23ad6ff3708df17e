//! Everything worked out about one board, kept so that another start or another question reuses it.

use super::Model;
use crate::error::Result;
use crate::game::{Draft, Game};
use crate::pace::Pace;

pub struct Solver {
    model: Model,
}

impl Solver {
    /// Cheap: the work waits for the first question. The draft's own start plays no part.
    pub async fn new(draft: Draft, pace: &Pace) -> Result<Self> {
        Ok(Self { model: Model::new(Game::new(draft)?, pace).await })
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    pub fn game(&self) -> &Game {
        self.model.game()
    }
}
