//! The animated walk. Each throw is settled first, and the token then follows it pose by pose.

mod controls;
mod poses;
mod tokens;

use super::state::{App, Race};
use crate::analysis::walk::Walk;
use crate::format::narration::narrate;
use crate::game::Square;
use crate::later::later;
use crate::picture::geometry::Geometry;
use leptos::prelude::*;
use poses::Pose;
use std::collections::VecDeque;
use std::time::Duration;

const TRAIL_LENGTH: usize = 14;
/// At and beyond this speed, hops would be shorter than a frame.
const BLUR_SPEED: f64 = 10.0;

#[derive(Clone, Copy)]
pub struct Walker {
    app: App,
    geometry: Memo<Geometry>,
    walk: RwSignal<Walk>,
    /// Where each seat's token is drawn.
    poses: RwSignal<Vec<Pose>>,
    /// The poses still to come of the latest throw, and whose they are.
    queue: StoredValue<(usize, VecDeque<Pose>)>,
    timer: StoredValue<Option<TimeoutHandle>>,
    playing: RwSignal<bool>,
    speed: RwSignal<f64>,
    racing: RwSignal<bool>,
    /// The latest roll and the words for it. `None` before the first.
    latest: RwSignal<Option<(Option<i32>, String)>>,
    trail: RwSignal<Vec<Square>>,
}

impl Walker {
    pub fn new(app: App, geometry: Memo<Geometry>) -> Self {
        let walker = Self {
            app,
            geometry,
            walk: RwSignal::new(Walk::new(app.game.get_untracked(), 0, 1)),
            poses: RwSignal::default(),
            queue: StoredValue::default(),
            timer: StoredValue::default(),
            playing: RwSignal::new(false),
            speed: RwSignal::new(1.0),
            racing: RwSignal::new(false),
            latest: RwSignal::default(),
            trail: RwSignal::default(),
        };
        let setting = Memo::new(move |_| (app.game.get(), geometry.get(), app.view.read().seed, walker.seats()));
        Effect::new(move || {
            setting.with(|_| ());
            untrack(|| walker.restart());
        });
        walker
    }

    fn seats(self) -> usize {
        if self.racing.get() { self.app.players.get() } else { 1 }
    }

    /// Back to the start of the same seeded game. A walk that was playing plays on.
    fn restart(self) {
        let (game, seats) = (self.app.game.get(), self.seats());
        let start = game.draft().start;
        self.poses.set(vec![Pose::on(start, game.draft(), &self.geometry.get(), 0.0); seats]);
        self.walk.set(Walk::new(game, self.app.view.read().seed, seats));
        self.queue.write_value().1.clear();
        self.latest.set(None);
        self.trail.set(vec![start]);
        self.publish_race();
        self.wait(400.0);
    }

    fn publish_race(self) {
        let walk = self.walk.read_untracked();
        let race = (walk.tokens.len() > 1 && !walk.is_over())
            .then(|| Race { tokens: walk.tokens.clone(), to_move: walk.to_move });
        self.app.race.set(race);
    }

    fn wait(self, milliseconds: f64) {
        let timer =
            set_timeout_with_handle(move || untrack(|| self.tick()), Duration::from_millis(milliseconds as u64));
        if let Some(earlier) = std::mem::replace(&mut *self.timer.write_value(), timer.ok()) {
            earlier.clear();
        }
    }

    fn tick(self) {
        let (seat, pose) = self.queue.try_update_value(|(seat, poses)| (*seat, poses.pop_front())).unwrap_or_default();
        match pose {
            Some(pose) => {
                let milliseconds = pose.milliseconds / self.speed.get();
                self.poses.write()[seat] = Pose { milliseconds, ..pose };
                self.wait(milliseconds);
            }
            None if self.playing.get() => self.throw(),
            None => {}
        }
    }

    fn throw(self) {
        leptos::task::spawn_local(async move {
            match later!("page", fn(Walker), Walker::play_throw).await {
                Ok(_) if self.walk.is_disposed() => {}
                Ok(play_throw) => untrack(|| play_throw(self)),
                Err(error) => {
                    self.playing.try_set(false);
                    self.app.alert(error.to_string());
                }
            }
        });
    }

    fn play_throw(self) {
        let (seat, unfinished) = std::mem::take(&mut *self.queue.write_value());
        if let Some(&pose) = unfinished.back() {
            self.poses.write()[seat] = Pose { milliseconds: 0.0, ..pose };
        }
        let Some(played) = self.walk.write().play() else { return self.playing.set(false) };
        let walk = self.walk.read();
        let mut poses = poses::follow(&played, walk.game.draft(), &self.geometry.get());
        let still = window()
            .match_media("(prefers-reduced-motion: reduce)")
            .is_ok_and(|query| query.is_some_and(|query| query.matches()));
        if let Some(&last) = poses.back().filter(|_| still || self.speed.get() >= BLUR_SPEED) {
            poses = [Pose { milliseconds: 900.0, ..last }].into();
        }
        self.latest.set(Some((played.step.roll(), narrate(&walk, &played))));
        self.trail.update(|trail| {
            trail.extend(&played.landings);
            trail.drain(..trail.len().saturating_sub(TRAIL_LENGTH));
        });
        if walk.is_over() {
            self.playing.set(false);
        }
        drop(walk);
        self.queue.set_value((played.seat, poses));
        self.publish_race();
        self.tick();
    }

    /// After a finished game, this moves on to the next seed.
    fn play_or_pause(self) {
        self.playing.update(|playing| *playing = !*playing);
        if self.walk.read().is_over() {
            self.app.set_view(|view| view.seed = view.seed.wrapping_add(1));
        } else if self.playing.get() && self.queue.read_value().1.is_empty() {
            self.throw();
        }
    }

    fn step(self) {
        self.playing.set(false);
        self.throw();
    }
}
