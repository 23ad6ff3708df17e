//! A chance of any smallness.

use crate::chain::ExtFloat;
use serde::{Deserialize, Serialize};
use std::f64::consts::{LOG2_E, LOG10_2};
use std::fmt;

/// `value * 2^shift`. A game that lasts 10^15 turns has a chance too small even for a [`ExtFloat`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chance {
    value: ExtFloat,
    shift: i64,
}

impl Chance {
    pub fn new(value: ExtFloat, shift: i64) -> Self {
        let (mantissa, exponent) = value.parts();
        match i32::try_from(shift + i64::from(exponent)) {
            _ if value.is_zero() => value.into(),
            Ok(exponent) => ExtFloat::new(mantissa, exponent).into(),
            Err(_) => Self { value, shift },
        }
    }

    /// `value * exp(-fall)`.
    pub fn fallen(value: ExtFloat, fall: f64) -> Self {
        let power = -fall * LOG2_E;
        Self::new(value * power.fract().exp2().into(), power.trunc() as i64)
    }

    pub fn wide(self) -> Option<ExtFloat> {
        (self.shift == 0).then_some(self.value)
    }

    pub fn plus(self, other: ExtFloat) -> Self {
        if other.is_zero() { self } else { (other + self.wide().unwrap_or(ExtFloat::ZERO)).into() }
    }

    pub fn log10(self) -> f64 {
        self.value.log10() + self.shift as f64 * LOG10_2
    }
}

impl From<ExtFloat> for Chance {
    fn from(value: ExtFloat) -> Self {
        Self { value, shift: 0 }
    }
}

impl fmt::Display for Chance {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let power = self.log10();
        match self.wide() {
            Some(value) => value.fmt(formatter),
            None => write!(formatter, "{}e{}", 10f64.powf(power - power.floor()), power.floor()),
        }
    }
}
