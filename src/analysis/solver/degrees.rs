//! How many moves a piece has from each square.

use super::Solver;
use crate::error::Result;
use crate::game::Engine;
use crate::meter::WorkMeter;

impl Solver {
    /// By square, with any leaps off the board that end the walk. Empty for a track.
    pub async fn degrees(&self, meter: &WorkMeter) -> Result<Vec<f64>> {
        let Engine::Piece(moves) = self.game().engine() else { return Ok(Vec::new()) };
        if let Some(roaming) = self.roaming(meter).await? {
            return Ok(roaming.degrees().to_vec());
        }
        let (mut degrees, mut squares) = (Vec::new(), Vec::new());
        for square in 0..moves.size().area() {
            degrees.push((moves.list(square, &mut squares) + squares.len()) as f64);
            meter.spend(10 * (1 + squares.len() + moves.leaps().len() + moves.rides().len())).await;
        }
        Ok(degrees)
    }
}
