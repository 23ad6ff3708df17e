//! Sums over every turn, however many there are.

use super::tail::{KNOTS, Tail};
use super::{Distribution, Turn, larger};
use crate::chain::ExtFloat;
use crate::error::{Result, refuse};
use num_integer::Integer;

/// A turn that stands for `weight` turns around it.
pub struct Node {
    pub turn: Turn,
    pub weight: ExtFloat,
}

/// Nodes on which a weighted sum of any product of these distributions' figures equals its sum over all turns, to
/// rounding. They end where the first curve that was cut off ends.
///
/// Each stepped turn is a node. The tails are smooth, so a run of n turns a period apart is replaced by the three
/// nodes of Gauss's rule for n equally spaced points.
pub fn nodes(curves: &[&Distribution]) -> Result<Vec<Node>> {
    let cut_off = curves.iter().filter_map(|curve| curve.cut_off()).min();
    let stepped = cut_off.unwrap_or(curves.iter().map(|curve| curve.stepped() as u64).max().unwrap_or(0));
    let mut nodes: Vec<Node> =
        (1..=stepped).map(|turn| Node { turn: Turn::new(turn), weight: ExtFloat::ONE }).collect();
    if cut_off.is_some() {
        return Ok(nodes);
    }
    let mut period = 1;
    for curve in curves {
        period = period.lcm(&curve.tail.period());
        if period > 10_000 {
            refuse!("These tokens fall into cycles of so many lengths that comparing them would pass the work budget.");
        }
    }
    let horizons: Vec<ExtFloat> = curves.iter().map(|curve| curve.horizon()).collect();
    let (cycle, mut from) = (ExtFloat::from(period as f64), Turn::new(stepped + 1).at);
    loop {
        let running = curves.iter().zip(&horizons).filter(|(_, horizon)| **horizon >= from);
        let spans = running.map(|(curve, _)| smooth_span(&curve.tail, from));
        let Some(span) = spans.reduce(|a, b| if b < a { b } else { a }) else { return Ok(nodes) };
        let count = if span / cycle < 4.0.into() { ExtFloat::ONE } else { Turn::floor(span / cycle).at };
        for strand in 0..period as u64 {
            let middle = from + (strand as f64).into() + (count - ExtFloat::ONE) * cycle * 0.5.into();
            let mut add = |at, weight| nodes.push(Node { turn: Turn { at, phase: stepped + 1 + strand }, weight });
            if count == ExtFloat::ONE {
                add(middle, count);
                continue;
            }
            let offset_squared = (count * count * 3.0.into() - 7.0.into()) / 20.0.into();
            let side = count * (count * count - ExtFloat::ONE) / (offset_squared * 24.0.into());
            add(middle - offset_squared.sqrt() * cycle, side);
            add(middle, count - side - side);
            add(middle + offset_squared.sqrt() * cycle, side);
        }
        from += count * cycle;
    }
}

/// A number of turns from `turn` on over which a polynomial of degree five fits the tail.
fn smooth_span(tail: &Tail, turn: ExtFloat) -> ExtFloat {
    match tail {
        Tail::Geometric { decay, .. } => larger(turn / 32.0.into(), ExtFloat::from(0.002) / *decay),
        _ => turn / (KNOTS as f64).into(),
    }
}
