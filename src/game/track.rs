//! The rules of a dice track, as a person sets them.

use super::{Corner, Dice, Numbering, Square};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use strum::{EnumString, IntoStaticStr, VariantArray};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TrackRules {
    pub last: Square,
    pub numbering: Numbering,
    pub corner: Corner,
    pub effects: BTreeMap<Square, Effect>,
    pub dice: Dice,
    pub finish: Finish,
    pub arrive: Arrive,
    /// Whether the square that a jump leads to acts too.
    pub chain: bool,
    /// Rolls that earn another throw, sorted.
    pub bonus: Vec<i32>,
    pub triple: Triple,
    /// The only rolls that leave square 0, sorted. Empty when any roll does.
    pub enter: Vec<i32>,
}

/// What a square does to a token that lands on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effect {
    Jump(Square),
    Again,
    Miss(u8),
}

/// What a roll past the last square does.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Finish {
    #[default]
    Exact,
    Over,
    Bounce,
}

/// Whether a lone target must be landed on, or may be passed.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Arrive {
    #[default]
    Land,
    Pass,
}

/// What the third bonus roll in a row does.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Triple {
    #[default]
    None,
    Start,
    Void,
}

impl TrackRules {
    /// An empty track under the default rules.
    pub fn new(last: Square) -> Self {
        Self {
            last,
            numbering: Numbering::default(),
            corner: Corner::default(),
            effects: BTreeMap::new(),
            dice: Dice::default(),
            finish: Finish::default(),
            arrive: Arrive::default(),
            chain: true,
            bonus: Vec::new(),
            triple: Triple::default(),
            enter: Vec::new(),
        }
    }

    /// Snakes and ladders as `(from, to)`, sorted.
    pub fn jumps(&self) -> impl Iterator<Item = (Square, Square)> + '_ {
        self.effects.iter().filter_map(|(&from, effect)| Some((from, effect.jump()?)))
    }

    pub fn jump_from(&self, square: Square) -> Option<Square> {
        self.effects.get(&square)?.jump()
    }
}

impl Effect {
    pub fn jump(self) -> Option<Square> {
        if let Self::Jump(to) = self { Some(to) } else { None }
    }

    /// The effect in words, such as "snake to 6".
    pub fn describe(self, square: Square) -> String {
        match self {
            Self::Jump(to) if to > square => format!("ladder to {to}"),
            Self::Jump(to) => format!("snake to {to}"),
            Self::Again => "throw again".into(),
            Self::Miss(1) => "miss a turn".into(),
            Self::Miss(turns) => format!("miss {turns} turns"),
        }
    }
}
