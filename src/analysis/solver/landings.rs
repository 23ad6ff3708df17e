//! Expected landings by square, from the steps that a walk makes.

use crate::analysis::Model;
use crate::chain::{Absorption, ExtFloat, ExtVector, MatrixFree, Transitions};
use crate::game::{Engine, Game};
use crate::meter::WorkMeter;

pub async fn landings(model: &Model, walk: &Absorption<'_>, meter: &WorkMeter) -> ExtVector {
    if let Some((method, visits)) =
        walk.solver.matrix_free().filter(|_| !walk.solver.has_stalled()).zip(walk.row.plain())
    {
        return arrivals(method, walk, &visits[..model.states()], meter).await;
    }
    let mut landings = first_landings(model, walk, meter).await;
    follow_jumps(model.game(), &mut landings);
    let off_board = model.game().draft().track().map(|_| 0);
    ExtVector::tabulate(landings.len(), |at| (Some(at) != off_board).then(|| landings[at]), meter).await
}

pub async fn uses(model: &Model, walk: &Absorption<'_>, meter: &WorkMeter) -> Vec<ExtFloat> {
    let (game, mut uses) = (model.game(), first_landings(model, walk, meter).await);
    if let (Engine::Track(throws), Some(track)) = (game.engine(), game.draft().track()) {
        if track.chain {
            follow_jumps(game, &mut uses);
        }
        track.effects.keys().filter(|&&at| throws.reaches_target(at)).for_each(|&at| uses[at] = ExtFloat::ZERO);
    }
    uses
}

/// Where the steps are not listed, a state is a square and every move is one landing.
async fn arrivals(method: &dyn MatrixFree, walk: &Absorption<'_>, visits: &[f64], meter: &WorkMeter) -> ExtVector {
    let mut mass: Vec<f64> = visits.iter().map(|visits| visits.max(0.0)).collect();
    let mut landings = vec![0.0; mass.len()];
    method.arrivals(&mut mass, &mut landings, meter).await;
    let endless = walk.traps().flatten().map(|&square| square as usize);
    endless.filter(|&square| method.totals()[square] > 0.0).for_each(|square| landings[square] = f64::INFINITY);
    (0..mass.len()).filter(|&square| visits[square].is_nan()).for_each(|square| landings[square] = f64::NAN);
    landings.into()
}

/// Before any jump is taken.
async fn first_landings(model: &Model, walk: &Absorption<'_>, meter: &WorkMeter) -> Vec<ExtFloat> {
    let (steps_from, mut landings) = (walk.steps(), vec![ExtFloat::ZERO; model.game().draft().squares()]);
    let mut landed = Vec::new();
    for state in 0..model.states() {
        let visits = steps_from.at(state);
        if !visits.is_zero() {
            let mut total = 0.0;
            model.game().steps(model.state(state), |step| {
                total += float(step.weight);
                landed.extend(step.landed.map(|square| (square, float(step.weight))));
            });
            meter.spend(15 * landed.len()).await;
            landed.drain(..).for_each(|(square, weight)| landings[square] += visits * (weight / total).into());
        }
    }
    landings
}

/// Adds the landings at the far ends of jumps to the first landings.
fn follow_jumps(game: &Game, landings: &mut [ExtFloat]) {
    let (Engine::Track(throws), Some(track)) = (game.engine(), game.draft().track()) else { return };
    let jumps = || track.jumps().filter(|&(from, _)| !throws.reaches_target(from));
    if !track.chain {
        let carried: Vec<_> = jumps().map(|(from, to)| (to, landings[from])).collect();
        return carried.into_iter().for_each(|(to, count)| landings[to] += count);
    }
    // A jump is followed once, after all that lead onto it.
    let mut waiting = vec![0u16; landings.len()];
    jumps().for_each(|(_, to)| waiting[to] += 1);
    let mut ready: Vec<_> = jumps().filter(|&(from, _)| waiting[from] == 0).collect();
    while let Some((from, to)) = ready.pop() {
        let carried = landings[from];
        landings[to] += carried;
        waiting[to] -= 1;
        ready.extend(throws.jump_from(to).filter(|_| waiting[to] == 0).map(|next| (to, next)));
    }
}

/// Converting all 128 bits is a slow call, and few weights need it.
#[inline(always)]
fn float(weight: u128) -> f64 {
    u32::try_from(weight).map_or_else(|_| weight as f64, f64::from)
}
