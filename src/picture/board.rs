//! Everything that stands on a board, drawn with as much detail as there is room for.

use super::art::{self, Inks};
use super::geometry::{Geometry, Point, Rect};
use crate::game::{Draft, Effect, Numbering, Square};

/// More things than this in view would be a blur, and slow to draw.
pub const MOST_THINGS: usize = 600;
/// More than this in view would hide the heatmap if each were drawn in full.
const CROWD: usize = 60;

pub struct Scene<'a> {
    pub draft: &'a Draft,
    pub geometry: Geometry,
    /// The part in view.
    pub window: Rect,
    /// The width of a square on screen or on paper, in pixels.
    pub square_pixels: f64,
    pub inks: Inks,
}

impl Scene<'_> {
    /// How much to enlarge a marker so that it shows on tiny squares.
    pub fn marker_size(&self) -> f64 {
        (30.0 / self.square_pixels).max(1.0)
    }

    pub fn rect(&self, square: Square) -> Rect {
        self.geometry.rect(self.draft, square)
    }

    /// A frame that singles out a square, with the same weight of line at any zoom.
    pub fn mark(&self, square: Square, colour: &str) -> String {
        art::mark(self.rect(square), self.marker_size() / 2.0, 300.0 / self.square_pixels, colour, self.inks)
    }

    fn thread(&self, from: Square, to: Square) -> String {
        art::thread(self.rect(from).centre(), self.rect(to).centre(), to < from, 30.0 / self.square_pixels, self.inks)
    }

    /// Whether a jump has an end on a square that can be read.
    fn is_close(&self, from: Square, to: Square) -> bool {
        self.square_pixels >= 30.0 && [from, to].iter().any(|&end| self.rect(end).meets(self.window))
    }

    pub fn jump(&self, from: Square, to: Square) -> String {
        let (foot, tip) = (self.rect(from).centre(), self.rect(to).centre());
        if self.square_pixels < 10.0 || (tip - foot).norm() * self.square_pixels > 3000.0 {
            self.thread(from, to)
        } else if to < from {
            art::snake(foot, tip, self.inks)
        } else {
            art::ladder(foot, tip, self.inks)
        }
    }

    /// Jumps, special squares, targets and the start, as SVG in [`art::UNIT`]s. Where `lit` lists any jumps by their
    /// feet, the others fade.
    pub fn art(&self, lit: &[Square]) -> String {
        let (size, inks) = (self.marker_size(), self.inks);
        let mut svg = self.spiral_fence();
        let effects = self.effects_in_view();
        for &(square, effect) in &effects {
            let centre = self.rect(square).centre();
            let body = match *effect {
                Effect::Jump(to) if effects.len() > CROWD && !lit.contains(&square) && !self.is_close(square, to) => {
                    self.thread(square, to)
                }
                Effect::Jump(to) => self.jump(square, to),
                Effect::Card(_) | Effect::Repeat | Effect::Hold => String::new(),
                Effect::Again => art::again(centre, size.min(2.0), inks),
                Effect::Miss(turns) => art::miss(centre, turns, size.min(2.0), inks),
            };
            svg +=
                &if lit.is_empty() || lit.contains(&square) { body } else { format!(r#"<g opacity=".2">{body}</g>"#) };
        }
        let targets = self.draft.targets.iter().map(|&target| self.rect(target)).filter(|rect| rect.meets(self.window));
        svg.extend(targets.take(MOST_THINGS).map(|rect| art::target(rect.centre(), size, inks)));
        if self.draft.cell_of(self.draft.start).is_some() {
            svg += &art::start(self.rect(self.draft.start).centre(), size, inks);
        }
        svg
    }

    /// The line between the coils of a spiral, without which its way is hard to follow.
    fn spiral_fence(&self) -> String {
        if self.square_pixels < 10.0 || self.draft.track().is_none_or(|track| track.numbering != Numbering::Spiral) {
            return String::new();
        }
        let square = |point: Point| self.geometry.square_at(self.draft, point).filter(|&square| square > 0);
        let span = |from: f64, to: f64| (from.max(0.0) as usize..to.ceil() as usize).map(|place| place as f64);
        let mut edges = Vec::new();
        for top in span(self.window.top, self.window.bottom()) {
            for corner in span(self.window.left, self.window.right()).map(|left| Point::new(left, top)) {
                for (across, along) in [(Point::x(), Point::y()), (Point::y(), Point::x())] {
                    if square(corner).zip(square(corner + across)).is_some_and(|(here, next)| here.abs_diff(next) > 1) {
                        edges.push([corner + across, corner + across + along]);
                    }
                }
            }
        }
        art::fence(&edges, self.inks)
    }

    /// Ladders first, so that snakes lie over them. Where too many cross the window, only those with an end in it.
    fn effects_in_view(&self) -> Vec<(Square, &Effect)> {
        let Some(track) = self.draft.track() else { return Vec::new() };
        let ends = |square: Square, effect: &Effect| (self.rect(square), self.rect(effect.jump().unwrap_or(square)));
        let select = |shows: &dyn Fn((Rect, Rect)) -> bool| -> Option<Vec<(Square, &Effect)>> {
            let all = track.effects.iter().map(|(&square, effect)| (square, effect));
            let shown: Vec<_> =
                all.filter(|&(square, effect)| shows(ends(square, effect))).take(MOST_THINGS + 1).collect();
            (shown.len() <= MOST_THINGS).then_some(shown)
        };
        let shown = select(&|(foot, tip)| foot.joined(tip).meets(self.window))
            .or_else(|| select(&|(foot, tip)| foot.meets(self.window) || tip.meets(self.window)));
        let (mut ladders, others): (Vec<_>, Vec<_>) =
            shown.into_iter().flatten().partition(|&(square, effect)| effect.jump() > Some(square));
        ladders.extend(others);
        ladders
    }
}
