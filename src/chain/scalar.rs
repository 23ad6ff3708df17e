//! The numbers that an elimination runs on. It never subtracts, so they need not either.

use super::ExtFloat;
use super::vectors::{Lanes, only, splat};
use bytemuck::cast;
use std::fmt::Debug;
use std::ops::{Add, Mul};

/// The least chance that a float factor holds. The product of two is still a normal float.
pub const FLOOR: f64 = 1e-150;

/// How many walks are carried side by side.
pub const WALKS: usize = 8;

/// The default is zero.
pub trait Scalar: Copy + Debug + Default + PartialEq + Add<Output = Self> + Mul<Output = Self> + 'static {
    /// The work of one multiply-add.
    const COST: usize = 1;

    fn recip(self) -> Self;

    /// Lifts a positive number that is on its way to underflow up to `floor`, so that only a true zero is ever zero.
    /// With a floor of zero it drops such a number instead, since subnormal floats are slow.
    #[inline(always)]
    fn floored(self, _floor: f64) -> Self {
        self
    }

    /// Adds a multiple of each of four rows to `sum`: the inner loop of a dense elimination.
    fn add_rows(sum: &mut [Self], times: [Self; 4], rows: [&[Self]; 4]) {
        for (times, row) in times.into_iter().zip(rows).filter(|(times, _)| *times != Self::default()) {
            sum.iter_mut().zip(row).for_each(|(sum, &entry)| *sum = *sum + times * entry);
        }
    }
}

/// A scalar that stands for a real number.
pub trait Real: Scalar + From<f64> + Into<ExtFloat> {
    /// A chance too small to change any figure.
    const TRACE: Self;

    /// Adds `chance` of each of several walks' `mass` to its `sum`.
    #[inline(always)]
    fn pass_on(sum: &mut [Self; WALKS], chance: f64, mass: &[Self; WALKS]) {
        sum.iter_mut().zip(mass).for_each(|(sum, &mass)| *sum = *sum + mass * chance.into());
    }

    /// [`Scalar::floored`] at [`FLOOR`], for several walks.
    #[inline(always)]
    fn floor_all(_mass: &mut [Self; WALKS]) {}
}

impl Real for ExtFloat {
    const TRACE: Self = Self::TRACE;
}

impl Real for f64 {
    const TRACE: Self = FLOOR;

    #[inline(always)]
    fn pass_on(sum: &mut [Self; WALKS], chance: f64, mass: &[Self; WALKS]) {
        let ([a, b], [c, d]): ([Lanes; 2], [Lanes; 2]) = (cast(*sum), cast(*mass));
        *sum = cast([a + c * splat(chance), b + d * splat(chance)]);
    }

    #[inline(always)]
    fn floor_all(mass: &mut [Self; WALKS]) {
        let [a, b]: [Lanes; 2] = cast(*mass);
        *mass = cast([only(a.fast_max(splat(FLOOR)), a), only(b.fast_max(splat(FLOOR)), b)]);
    }
}

impl Scalar for f64 {
    #[inline(always)]
    fn recip(self) -> Self {
        1.0 / self
    }

    #[inline(always)]
    fn floored(self, floor: f64) -> Self {
        if self < FLOOR && self > 0.0 { tiny(self, floor) } else { self }
    }

    fn add_rows(sum: &mut [Self], times: [Self; 4], rows: [&[Self]; 4]) {
        super::vectors::add_four(sum, times, rows);
    }
}

#[cold]
fn tiny(value: f64, floor: f64) -> f64 {
    if value < 1e-290 { floor } else { value.max(floor) }
}

impl Scalar for ExtFloat {
    const COST: usize = 8;

    fn recip(self) -> Self {
        Self::ONE / self
    }
}
