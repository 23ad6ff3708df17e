//! Dice as whole weights, so that floats and fractions come from one model.

use crate::error::{Result, refuse};
use crate::limits;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Dice {
    /// The sum of `count` fair dice.
    Sum { count: u32, sides: u32 },
    /// Rolls with their weights, sorted by roll and each roll once.
    Faces(Vec<(i32, u32)>),
}

/// One possible roll. The widest sum allowed, 99d2, needs 99 bits of weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Face {
    pub roll: i32,
    pub weight: u128,
}

impl Default for Dice {
    fn default() -> Self {
        Self::die(6)
    }
}

impl Dice {
    pub const fn die(sides: u32) -> Self {
        Self::Sum { count: 1, sides }
    }

    /// Every possible roll, in rising order.
    pub fn faces(&self) -> Result<Vec<Face>> {
        self.check()?;
        Ok(match *self {
            Self::Faces(ref faces) => {
                faces.iter().map(|&(roll, weight)| Face { roll, weight: weight.into() }).collect()
            }
            Self::Sum { count, sides } => {
                let mut ways = vec![1u128];
                for _ in 0..count {
                    let mut wider = vec![0; ways.len() + sides as usize - 1];
                    for (sum, weight) in ways.iter().enumerate() {
                        wider[sum..sum + sides as usize].iter_mut().for_each(|ways| *ways += weight);
                    }
                    ways = wider;
                }
                (count as i32..).zip(ways).map(|(roll, weight)| Face { roll, weight }).collect()
            }
        })
    }

    fn check(&self) -> Result<()> {
        let (values, furthest) = match *self {
            Self::Sum { count: 0, .. } | Self::Sum { sides: 0, .. } => {
                refuse!("dice: there must be at least one die, with at least one side.")
            }
            Self::Sum { count, sides } => {
                (u64::from(count) * u64::from(sides - 1) + 1, u64::from(count) * u64::from(sides))
            }
            Self::Faces(ref faces) => {
                for &(roll, weight) in faces {
                    if weight == 0 {
                        refuse!("dice: the face {roll} has a weight of zero. Leave it out instead.");
                    } else if weight > limits::FACE_WEIGHT {
                        refuse!("dice: the weight of face {roll} is past the limit of 1,000,000.");
                    }
                }
                let Some(furthest) = faces.iter().map(|(roll, _)| roll.unsigned_abs()).max() else {
                    refuse!("dice: the list is empty. Try d6, 2d6 or 1,2,3.")
                };
                (faces.len() as u64, furthest.into())
            }
        };
        if values > limits::DICE_VALUES as u64 {
            refuse!("dice: {values} distinct values is past the limit of {}.", limits::DICE_VALUES);
        }
        if furthest > limits::ROLL as u64 {
            refuse!("dice: a roll of {furthest} squares is past the limit of 1,000 either way.");
        }
        Ok(())
    }
}
