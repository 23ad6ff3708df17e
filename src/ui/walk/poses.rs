//! The way that a token takes across the board in one throw.

use crate::analysis::walk::Played;
use crate::game::{Draft, Finish, Next, Square};
use crate::picture::art::spine;
use crate::picture::geometry::{Geometry, Point};
use std::collections::VecDeque;

const HOP: f64 = 170.0;
const MOST_HOPS: usize = 24;
const MOST_JUMPS: usize = 8;
const REST: f64 = 420.0;

#[derive(Clone, Copy, PartialEq)]
pub struct Pose {
    pub point: Point,
    /// The square that the token is on or making for.
    pub square: Square,
    /// How long it takes to get there at the ordinary speed.
    pub milliseconds: f64,
}

impl Pose {
    pub fn on(square: Square, draft: &Draft, geometry: &Geometry, milliseconds: f64) -> Self {
        Self { point: geometry.centre(draft, square), square, milliseconds }
    }
}

pub fn follow(played: &Played, draft: &Draft, geometry: &Geometry) -> VecDeque<Pose> {
    let on = |square: Square, milliseconds: f64| Pose::on(square, draft, geometry, milliseconds);
    let mut poses = VecDeque::new();
    match (played.step.roll, played.landings.first()) {
        (Some(roll), Some(&first)) => {
            poses.extend(hops(draft, played.from.square, roll, first).map(|square| on(square, HOP)))
        }
        (None, Some(&first)) => poses.push_back(on(first, 2.0 * HOP)),
        (_, None) => {}
    }
    for jump in played.landings.windows(2).take(MOST_JUMPS) {
        let (foot, tip) = (on(jump[0], HOP), on(jump[1], 4.0 * HOP));
        poses.push_back(foot);
        if tip.square > foot.square {
            poses.push_back(tip);
        } else {
            let slide = spine(foot.point, tip.point);
            let every = slide.len().div_ceil(24);
            poses.extend(slide.into_iter().step_by(every).map(|point| Pose {
                point,
                square: tip.square,
                milliseconds: 36.0,
            }));
        }
    }
    let rests_on = match played.step.next {
        Next::State(state) => state.square,
        _ => played.landings.last().copied().unwrap_or(played.from.square),
    };
    poses.extend([on(rests_on, HOP / 2.0), on(rests_on, REST)]);
    poses
}

/// Every square counted off, by way of the last one in a bounce. A very long roll skips to its end.
fn hops(draft: &Draft, from: Square, roll: i32, landed: Square) -> impl Iterator<Item = Square> {
    let bounced = draft
        .track()
        .is_some_and(|track| track.finish == Finish::Bounce && from.saturating_add_signed(roll as isize) > track.last);
    let turn = if bounced && (from, landed) != (0, 1) { draft.last() } else { from.max(landed) };
    let squares = (from + 1..=turn).chain((landed..turn).rev());
    squares.take(MOST_HOPS)
}
