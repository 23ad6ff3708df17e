//! The polynomial that a run of exact values lies on, if there is a simple one.

use super::Fraction;
use num_integer::Integer;
use serde::{Deserialize, Serialize};

const HIGHEST_DEGREE: usize = 4;
/// Any d + 1 points lie on a polynomial of degree d, so a fit counts only when this many more do too.
const SPARE_POINTS: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Polynomial {
    /// The constant first, all over `denominator`.
    pub coefficients: Vec<i64>,
    pub denominator: i64,
    /// The first and the last of the sizes that lie on it.
    pub sizes: (usize, usize),
}

impl Polynomial {
    /// The fit of least degree through the last points, which must be evenly spaced. The smallest boards are often
    /// exceptions, so the fit may start late.
    pub(super) fn through(points: &[(usize, &Fraction)]) -> Option<Self> {
        // Long fractions lie on no simple polynomial, and short ones cannot overflow what follows.
        let (mut values, mut denominator) = (Vec::<i128>::new(), 1i128);
        for (_, value) in points.iter().rev() {
            let (Ok(above), Ok(below)) = (value.numerator.parse::<u64>(), value.denominator.parse::<u64>()) else {
                break;
            };
            let widening = i128::from(below) / denominator.gcd(&below.into());
            if above >> 50 > 0 || (denominator * widening) >> 20 > 0 {
                break;
            }
            denominator *= widening;
            values.iter_mut().for_each(|value| *value *= widening);
            values.push(i128::from(above) * denominator / i128::from(below));
        }

        // Newton's backward differences, from the last point.
        let mut leading = Vec::new();
        for _ in 0..=HIGHEST_DEGREE {
            leading.push(*values.first()?);
            values = values.windows(2).map(|pair| pair[0] - pair[1]).collect();
            let spare = values.iter().take_while(|&&difference| difference == 0).count();
            if spare >= SPARE_POINTS {
                let size = |back: usize| points[points.len() - 1 - back].0;
                let sizes = (size(leading.len() + spare - 1), size(0));
                return Self::expanded(&leading, denominator, sizes, size(0) - size(1));
            }
        }
        None
    }

    pub(super) fn at(&self, size: usize) -> f64 {
        let sum =
            self.coefficients.iter().rev().fold(0.0, |high, &coefficient| high * size as f64 + coefficient as f64);
        sum / self.denominator as f64
    }

    /// Multiplies out the sum over k of `differences[k]` (n - last)(n - last + stride)... / (k! stride^k).
    fn expanded(differences: &[i128], denominator: i128, sizes: (usize, usize), stride: usize) -> Option<Self> {
        let (mut coefficients, mut scale) = (Vec::<i128>::new(), 1);
        for (order, difference) in differences.iter().enumerate().rev() {
            let root = sizes.1 as i128 - (order * stride) as i128;
            coefficients.insert(0, 0);
            for power in 1..coefficients.len() {
                coefficients[power - 1] -= root * coefficients[power];
            }
            coefficients[0] += difference * scale;
            scale *= (order * stride).max(1) as i128;
        }
        let common = coefficients.iter().fold(denominator * scale, |common, coefficient| common.gcd(coefficient));
        let reduced = |value: i128| i64::try_from(value / common).ok();
        Some(Self {
            coefficients: coefficients.into_iter().map(reduced).collect::<Option<_>>()?,
            denominator: reduced(denominator * scale)?,
            sizes,
        })
    }
}
