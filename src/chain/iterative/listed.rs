//! Iteration on a listed chain that mixes quickly, and so would fill in under elimination.
//!
//! I - Q is never formed, since rounding its diagonal would leak as much as a rare exit does. Its products are sums of
//! flows along steps, so a rounding is only ever a tiny change to one chance.

use super::krylov::Operator;
use super::refinement::{Problem, Solution};
use crate::chain::{Side, TransitionMatrix};
use crate::later::Boxed;
use crate::meter::WorkMeter;

const ITERATIONS: usize = 1_500;
const WORK: u64 = 5_000_000_000;
const NONE: u32 = u32::MAX;

struct Flows {
    side: Side,
    /// From, to and chance, for each step out of a state that the walk passes through. Staying put is no flow.
    steps: Vec<(u32, u32, f64)>,
}

/// As [`crate::chain::Factors::solve`]. Absent unless every entry settles.
pub async fn solve(
    matrix: &TransitionMatrix,
    order: &[u32],
    side: Side,
    given: &[f64],
    meter: &WorkMeter,
) -> Option<Vec<f64>> {
    let (mut flows, mut outflows) = (Flows { side, steps: Vec::new() }, vec![0.0; given.len()]);
    for &state in order {
        let (nodes, chances) = matrix.row(state as usize);
        for (&node, &chance) in nodes.iter().zip(chances).filter(|&(&node, _)| node != state) {
            flows.steps.push((state, node, chance));
            outflows[state as usize] += chance;
        }
    }
    let absorbs = |node: u32| outflows[node as usize] == 0.0;
    let mut right = given.to_vec();
    for &(from, to, chance) in flows.steps.iter().filter(|step| side == Side::Column && absorbs(step.1)) {
        right[from as usize] += chance * given[to as usize];
    }
    let inverse = |(positive, &outflow): (bool, &f64)| if positive && outflow > 0.0 { 1.0 / outflow } else { 0.0 };
    let inverses: Vec<f64> = flows.positive(&right).into_iter().zip(&outflows).map(inverse).collect();
    meter.spend(10 * flows.steps.len()).await;

    let problem = Problem {
        operator: &flows,
        symmetric: false,
        inverses: &inverses,
        leak: f64::INFINITY,
        multilevel: None,
        line_sums: None,
        iterations: ITERATIONS,
        work: WORK,
    };
    let Solution::Settled(mut values) = problem.solve(&right, meter).await else { return None };
    (0..given.len()).filter(|&node| absorbs(node as u32)).for_each(|node| values[node] = given[node]);
    for &(from, to, chance) in flows.steps.iter().filter(|step| side == Side::Row && absorbs(step.1)) {
        values[to as usize] += values[from as usize] * chance;
    }
    Some(values)
}

impl Flows {
    /// By node, whether the solution is above zero, which graph search decides.
    fn positive(&self, right: &[f64]) -> Vec<bool> {
        let ends = |&(from, to, _): &(u32, u32, f64)| if self.side == Side::Row { [from, to] } else { [to, from] };
        let (mut first, mut next) = (vec![NONE; right.len()], vec![NONE; self.steps.len()]);
        for (index, step) in self.steps.iter().enumerate() {
            next[index] = std::mem::replace(&mut first[ends(step)[0] as usize], index as u32);
        }
        let mut positive: Vec<bool> = right.iter().map(|&value| value > 0.0).collect();
        let mut waiting: Vec<usize> = (0..right.len()).filter(|&node| positive[node]).collect();
        while let Some(node) = waiting.pop() {
            let mut index = first[node] as usize;
            while let Some(step) = self.steps.get(index) {
                let fed = ends(step)[1] as usize;
                waiting.extend((!std::mem::replace(&mut positive[fed], true)).then_some(fed));
                index = next[index] as usize;
            }
        }
        positive
    }

    fn multiply(&self, values: &[f64], out: &mut [f64]) {
        out.fill(0.0);
        for steps in self.steps.chunk_by(|a, b| a.0 == b.0) {
            let (from, mut sum) = (steps[0].0 as usize, 0.0);
            let own = values[from];
            for &(_, to, chance) in steps {
                if self.side == Side::Row {
                    out[to as usize] -= own * chance;
                    sum += own * chance;
                } else {
                    sum += (own - values[to as usize]) * chance;
                }
            }
            out[from] += sum;
        }
    }
}

impl Operator for Flows {
    fn product<'a>(&'a self, values: &'a [f64], out: &'a mut [f64], meter: &'a WorkMeter) -> Boxed<'a, ()> {
        self.multiply(values, out);
        Box::pin(meter.spend(3 * self.steps.len()))
    }

    /// A column's product is made of differences already. A row's flows in and out nearly cancel, so their sums keep
    /// what each addition rounds off (Knuth's two-sum).
    fn residual<'a>(
        &'a self,
        given: &'a [f64],
        x: &'a [f64],
        out: &'a mut [f64],
        [rest, _]: [&'a mut [f64]; 2],
        meter: &'a WorkMeter,
    ) -> Boxed<'a, ()> {
        rest.fill(0.0);
        out.copy_from_slice(given);
        if self.side == Side::Column {
            self.multiply(x, rest);
        }
        for &(from, to, chance) in self.steps.iter().filter(|_| self.side == Side::Row) {
            let flow = x[from as usize] * chance;
            for (node, term) in [(from as usize, -flow), (to as usize, flow)] {
                let sum = out[node] + term;
                let part = sum - out[node];
                rest[node] -= (out[node] - (sum - part)) + (term - part);
                out[node] = sum;
            }
        }
        out.iter_mut().zip(rest).for_each(|(out, rest)| *out -= *rest);
        Box::pin(meter.spend(12 * self.steps.len()))
    }
}
