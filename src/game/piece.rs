//! The rules of a piece's walk, as a person sets them.

use super::Square;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::fmt;
use strum::{EnumString, IntoStaticStr, VariantArray};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PieceRules {
    /// The piece has the union of their moves. Sorted by name.
    pub pieces: Vec<Piece>,
    pub walls: BTreeSet<Square>,
    pub wrap: Wrap,
    /// Whether leaping off the board is a target.
    pub off: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Piece {
    King,
    Queen,
    Rook,
    Bishop,
    Knight,
    Pawn,
    Nightrider,
    Wazir,
    Ferz,
    Dabbaba,
    Alfil,
    Camel,
    Zebra,
    Giraffe,
    /// The shorter leg comes first.
    Leap(u32, u32),
    Ride(u32, u32),
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Wrap {
    #[default]
    None,
    Cylinder,
    Torus,
}

impl PieceRules {
    pub fn new(piece: Piece) -> Self {
        Self { pieces: vec![piece], walls: BTreeSet::new(), wrap: Wrap::None, off: false }
    }

    pub fn set_pieces(&mut self, mut pieces: Vec<Piece>) {
        pieces.sort_by_cached_key(Piece::to_string);
        pieces.dedup();
        self.pieces = pieces;
    }

    /// Only such pieces can fall off the board.
    pub fn only_leaps(&self) -> bool {
        self.pieces.iter().all(|&piece| piece != Piece::Pawn && !piece.rides())
    }
}

impl Piece {
    pub const CHESS: [Self; 6] = [Self::King, Self::Queen, Self::Rook, Self::Bishop, Self::Knight, Self::Pawn];
    pub const FAIRY: [Self; 8] = [
        Self::Nightrider,
        Self::Wazir,
        Self::Ferz,
        Self::Dabbaba,
        Self::Alfil,
        Self::Camel,
        Self::Zebra,
        Self::Giraffe,
    ];

    /// Whether the piece repeats its step in a line.
    pub fn rides(self) -> bool {
        matches!(self, Self::Queen | Self::Rook | Self::Bishop | Self::Nightrider | Self::Ride(..))
    }

    /// The steps that the piece takes in every direction. A pawn has none: it only goes forward.
    pub fn legs(self) -> Vec<(u32, u32)> {
        match self {
            Self::King | Self::Queen => vec![(0, 1), (1, 1)],
            Self::Rook | Self::Wazir => vec![(0, 1)],
            Self::Bishop | Self::Ferz => vec![(1, 1)],
            Self::Knight | Self::Nightrider => vec![(1, 2)],
            Self::Pawn => vec![],
            Self::Dabbaba => vec![(0, 2)],
            Self::Alfil => vec![(2, 2)],
            Self::Camel => vec![(1, 3)],
            Self::Zebra => vec![(2, 3)],
            Self::Giraffe => vec![(1, 4)],
            Self::Leap(short, long) | Self::Ride(short, long) => vec![(short, long)],
        }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.into())?;
        match self {
            Self::Leap(short, long) | Self::Ride(short, long) => write!(formatter, "{short}-{long}"),
            _ => Ok(()),
        }
    }
}

impl Wrap {
    pub fn joins_columns(self) -> bool {
        self != Self::None
    }

    pub fn joins_rows(self) -> bool {
        self == Self::Torus
    }
}
