//! Loops over long vectors, four floats at a time. The worker is built for size, which vectorises nothing by itself.

pub use wide::f64x4 as Lanes;

/// Replaces each entry of `a` with the first result of `step`, and sums the second. Past the end, lanes hold zero.
#[inline(always)]
pub fn update_and_sum(a: &mut [f64], b: &[f64], c: &[f64], step: impl Fn(Lanes, Lanes, Lanes) -> [Lanes; 2]) -> f64 {
    let ((b, b_rest), (c, c_rest)) = (b[..a.len()].as_chunks::<4>(), c[..a.len()].as_chunks::<4>());
    let (a, a_rest) = a.as_chunks_mut::<4>();
    let mut sum = Lanes::ZERO;
    for ((a, &b), &c) in a.iter_mut().zip(b).zip(c) {
        let [new, term] = step((*a).into(), b.into(), c.into());
        *a = new.to_array();
        sum += term;
    }
    if !a_rest.is_empty() {
        let [new, term] = step(padded(a_rest), padded(b_rest), padded(c_rest));
        a_rest.iter_mut().zip(new.to_array()).for_each(|(a, new)| *a = new);
        sum += term;
    }
    sum.reduce_add()
}

#[inline(always)]
pub fn update(a: &mut [f64], b: &[f64], c: &[f64], step: impl Fn(Lanes, Lanes, Lanes) -> Lanes) {
    update_and_sum(a, b, c, |a, b, c| [step(a, b, c), Lanes::ZERO]);
}

#[inline(always)]
pub fn fold(a: &[f64], b: &[f64], step: impl Fn(Lanes, Lanes, Lanes) -> Lanes) -> Lanes {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<4>(), b[..a.len()].as_chunks::<4>());
    let mut folded = Lanes::ZERO;
    for (&a, &b) in a.iter().zip(b) {
        folded = step(folded, a.into(), b.into());
    }
    if a_rest.is_empty() { folded } else { step(folded, padded(a_rest), padded(b_rest)) }
}

fn padded(rest: &[f64]) -> Lanes {
    Lanes::from([0, 1, 2, 3].map(|lane| rest.get(lane).copied().unwrap_or(0.0)))
}

/// `values` where `mask` is positive, and otherwise zero.
#[inline(always)]
pub fn only(values: Lanes, mask: Lanes) -> Lanes {
    values & mask.simd_gt(Lanes::ZERO)
}

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    fold(a, b, |sum, a, b| sum + a * b).reduce_add()
}

pub fn sum(a: &[f64]) -> f64 {
    fold(a, a, |sum, a, _| sum + a).reduce_add()
}

/// The greatest size of an entry.
pub fn largest(a: &[f64]) -> f64 {
    fold(a, a, |most, a, _| most.fast_max(a.abs())).to_array().into_iter().fold(0.0, f64::max)
}

pub fn add(a: &mut [f64], times: f64, b: &[f64]) {
    let times = Lanes::splat(times);
    update(a, b, b, |a, b, _| a + times * b);
}

pub fn add_constant(a: &mut [f64], constant: f64) {
    let (fours, rest) = a.as_chunks_mut::<4>();
    fours.iter_mut().for_each(|a| *a = (Lanes::from(*a) + constant).to_array());
    rest.iter_mut().for_each(|a| *a += constant);
}
