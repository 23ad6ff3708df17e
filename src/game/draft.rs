//! A board and its rules as one plain value, not yet validated.

use super::{Cell, Piece, PieceRules, Size, Square, TrackRules};
use crate::error::{Result, quoted, refuse};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draft {
    pub size: Size,
    pub start: Square,
    pub targets: BTreeSet<Square>,
    pub rules: Rules,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rules {
    Track(TrackRules),
    Piece(PieceRules),
}

impl Draft {
    /// An empty track that fills the grid, from off the board to the last square.
    pub fn new_track(size: Size) -> Self {
        Self { size, start: 0, targets: [size.area()].into(), rules: Rules::Track(TrackRules::new(size.area())) }
    }

    /// A piece's walk from a1 to the far corner.
    pub fn new_piece(size: Size, piece: Piece) -> Self {
        Self { size, start: 0, targets: [size.area() - 1].into(), rules: Rules::Piece(PieceRules::new(piece)) }
    }

    pub fn track(&self) -> Option<&TrackRules> {
        if let Rules::Track(track) = &self.rules { Some(track) } else { None }
    }

    pub fn track_mut(&mut self) -> Option<&mut TrackRules> {
        if let Rules::Track(track) = &mut self.rules { Some(track) } else { None }
    }

    pub fn piece(&self) -> Option<&PieceRules> {
        if let Rules::Piece(piece) = &self.rules { Some(piece) } else { None }
    }

    pub fn piece_mut(&mut self) -> Option<&mut PieceRules> {
        if let Rules::Piece(piece) = &mut self.rules { Some(piece) } else { None }
    }

    /// The last square of a track, or a piece's far corner.
    pub fn last(&self) -> Square {
        self.track().map_or(self.size.area() - 1, |track| track.last)
    }

    /// The length of a list with an entry for every square, a track's square 0 included.
    pub fn squares(&self) -> usize {
        self.last() + 1
    }

    pub fn is_wall(&self, square: Square) -> bool {
        self.piece().is_some_and(|piece| piece.walls.contains(&square))
    }

    /// Whether the two differ in their start at most, and so can share a solver.
    pub fn same_board(&self, other: &Self) -> bool {
        (self.size, &self.targets, &self.rules) == (other.size, &other.targets, &other.rules)
    }

    /// Whether the two have the same squares.
    pub fn same_grid(&self, other: &Self) -> bool {
        let grid = |draft: &Self| (draft.size, draft.last(), draft.track().is_some());
        grid(self) == grid(other)
    }

    /// Where a square is drawn. A track's square 0 is not on the grid.
    pub fn cell_of(&self, square: Square) -> Option<Cell> {
        if square > self.last() {
            return None;
        }
        Some(match self.track() {
            Some(track) => track.corner.mirror(self.size, track.numbering.cell(self.size, square.checked_sub(1)?)),
            None => self.size.cell(square),
        })
    }

    pub fn square_at(&self, cell: Cell) -> Option<Square> {
        let square = self.size.contains(cell).then(|| match self.track() {
            Some(track) => track.numbering.position(self.size, track.corner.mirror(self.size, cell)) + 1,
            None => self.size.index(cell),
        });
        square.filter(|&square| square <= self.last())
    }

    pub fn name(&self, square: Square) -> String {
        if self.track().is_some() { square.to_string() } else { self.size.cell(square).to_string() }
    }

    pub fn square_named(&self, name: &str) -> Result<Square> {
        let name = name.trim();
        if let Some(track) = self.track() {
            if name.is_empty() || !name.bytes().all(|digit| digit.is_ascii_digit()) {
                refuse!("{} is not a square's number.", quoted(name));
            }
            return match name.parse() {
                Ok(square) if square <= track.last => Ok(square),
                _ => refuse!(
                    "square {} is outside the board, which ends at {}.",
                    quoted(name).trim_matches('"'),
                    track.last
                ),
            };
        }
        let Some(cell) = Cell::named(name) else { refuse!("{} is not a square's name, such as a1.", quoted(name)) };
        match self.square_at(cell) {
            Some(square) => Ok(square),
            None => refuse!("square {cell} is outside the {} board.", self.size),
        }
    }
}
