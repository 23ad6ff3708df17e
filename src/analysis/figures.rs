//! A figure for every square, compact enough to pass a million of them between threads.

use crate::chain::Wide;
use serde::{Deserialize, Serialize};

/// An entry may be zero, infinite or absent, and those three mean different things.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Figures {
    /// NaN where absent.
    #[serde(with = "raw")]
    values: Vec<f64>,
    /// Powers of two that scale the values. Empty unless some figure is beyond a float.
    #[serde(with = "raw")]
    exponents: Vec<i32>,
}

impl Figures {
    pub fn len(&self) -> usize {
        self.values.len()
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<Wide> {
        let value = *self.values.get(index).filter(|value| !value.is_nan())?;
        Some(Wide::new(value, self.exponents.get(index).copied().unwrap_or(0)))
    }

    pub fn iter(&self) -> impl Iterator<Item = Option<Wide>> + '_ {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The figures as floats, NaN where absent, if floats hold them all.
    pub fn plain(&self) -> Option<&[f64]> {
        self.exponents.is_empty().then_some(&self.values)
    }
}

/// NaN marks an absent figure.
impl From<Vec<f64>> for Figures {
    fn from(values: Vec<f64>) -> Self {
        Self { values, exponents: Vec::new() }
    }
}

impl FromIterator<Option<Wide>> for Figures {
    fn from_iter<I: IntoIterator<Item = Option<Wide>>>(figures: I) -> Self {
        let mut all = Self::default();
        for figure in figures {
            let (value, exponent) =
                figure.map_or((f64::NAN, 0), |wide| wide.plain().map_or(wide.parts(), |value| (value, 0)));
            if exponent != 0 {
                all.exponents.resize(all.values.len(), 0);
                all.exponents.push(exponent);
            }
            all.values.push(value);
        }
        all
    }
}

/// Serialises a list of numbers as one block of bytes, which is a copy and not a loop.
pub mod raw {
    use bytemuck::Pod;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<T: Pod, S: Serializer>(values: &[T], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(bytemuck::cast_slice(values))
    }

    pub fn deserialize<'de, T: Pod, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
        <&[u8]>::deserialize(deserializer).map(bytemuck::pod_collect_to_vec)
    }
}
