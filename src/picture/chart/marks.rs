//! The shapes of each kind of series.

use super::drawing::{Frame, Point, Shape, TEXT, text_width};
use super::{Drawing, Mark, Plot, Series, Tone};
use crate::chain::ExtFloat;
use plotters::style::text_anchor::HPos;

const STROKE: f64 = 2.0;
const RADIUS: f64 = 3.0;
const BAND_STRENGTH: f64 = 0.2;
const PALE_STRENGTH: f64 = 0.4;

impl Drawing {
    pub(super) fn series(&mut self, plot: &Plot, index: usize, frame: &Frame) {
        let series = &plot.series[index];
        if series.has_bars() {
            return self.bars(plot, index, frame);
        }
        let points = self.points(&series.values, frame);
        if let Mark::Band(tops) = &series.mark {
            let outline = points.into_iter().chain(self.points(tops, frame).into_iter().rev()).flatten().collect();
            let colour = self.palette.tint(self.palette.colour(series.tone), BAND_STRENGTH);
            // Under the grid's lines and everything else.
            return self.shapes.insert(0, (Shape::Area(outline), colour));
        }
        for run in points.split(Option::is_none).filter(|run| !run.is_empty()) {
            self.line(series, run.iter().flatten().copied().collect());
        }
    }

    /// A sample of a series for the legend.
    pub(super) fn key(&mut self, series: &Series, (left, level): Point) {
        let colour = self.palette.colour(series.tone);
        let block = Shape::Block((left + 4.0, level - 6.0), (left + 16.0, level + 5.0));
        match series.mark {
            Mark::Bars | Mark::SplitBars(_) => self.shapes.push((block, colour)),
            Mark::Band(_) => self.shapes.push((block, self.palette.tint(colour, BAND_STRENGTH))),
            Mark::Line | Mark::Dashed => self.line(series, vec![(left, level), (left + 17.0, level)]),
            Mark::Points | Mark::Joined => self.shapes.push((Shape::Dot((left + 12.0, level), RADIUS + 1.0), colour)),
        }
    }

    fn points(&self, values: &[ExtFloat], frame: &Frame) -> Vec<Option<Point>> {
        let point =
            |(&across, &value): (&f64, &ExtFloat)| Some((across, frame.level(value).filter(|_| across.is_finite())?));
        self.places.iter().zip(values).map(point).collect()
    }

    fn line(&mut self, series: &Series, mut points: Vec<Point>) {
        let colour = self.palette.colour(series.tone);
        points.dedup_by(|next, kept| (next.0 - kept.0).abs() + (next.1 - kept.1).abs() < 1.0);
        let roomy = points.windows(2).all(|pair| pair[1].0 - pair[0].0 > 2.0 * RADIUS);
        if series.mark == Mark::Points || series.mark == Mark::Joined && roomy || points.len() == 1 {
            self.shapes.extend(points.iter().map(|&point| (Shape::Dot(point, RADIUS), colour)));
        }
        match series.mark {
            Mark::Points => {}
            Mark::Dashed => self.dashes(&points, 1.5, colour),
            _ => self.shapes.push((Shape::Path(points, STROKE), colour)),
        }
    }

    pub(super) fn dashes(&mut self, points: &[Point], width: f64, colour: u32) {
        let (dash, period) = (3.0 * width, 6.0 * width);
        let mut walked = 0f64;
        for pair in points.windows(2) {
            let (from, across, down) = (pair[0], pair[1].0 - pair[0].0, pair[1].1 - pair[0].1);
            let length = (across * across + down * down).sqrt();
            let at = |along: f64| (along / length).clamp(0.0, 1.0);
            let mut start = (walked / period).floor() * period - walked;
            while start < length {
                if start + dash > 0.0 && length > 0.0 {
                    let ends = [at(start), at(start + dash)].map(|part| (from.0 + part * across, from.1 + part * down));
                    self.shapes.push((Shape::Path(ends.into(), width), colour));
                }
                start += period;
            }
            walked += length;
        }
    }

    fn bars(&mut self, plot: &Plot, index: usize, frame: &Frame) {
        let series = &plot.series[index];
        let count = |series: &[Series]| series.iter().filter(|series| series.has_bars()).count() as f64;
        let (before, beside) = (count(&plot.series[..index]), count(&plot.series));
        // Gaps between thin bars would shimmer, so those touch.
        let group =
            if frame.slot < 3.5 { frame.slot } else { (frame.slot * 0.8).min(frame.slot - 1.0).min(72.0 * beside) };
        let width = (group / beside).max(1.0);
        let base = frame.level(ExtFloat::ZERO).map_or(self.bottom, |level| level.clamp(self.top, self.bottom));
        let colour = self.palette.colour(series.tone);
        let labels: Vec<_> = series.values.iter().take(12).map(|&value| plot.y.format.text(value)).collect();
        let fits = |label: &String| text_width(label, TEXT) + 4.0 < frame.slot;
        let labelled = plot.series.len() == 1 && plot.xs.len() <= 12 && labels.iter().all(fits);
        let mut last = (f64::NAN, 0.0);
        for (at, point) in self.points(&series.values, frame).into_iter().enumerate() {
            let Some((across, level)) = point else { continue };
            let left = across - group / 2.0 + before * width;
            let (top, bottom) = (level.min(base), level.max(base));
            let hidden = (left - last.0).abs() < 0.5 && bottom - top <= last.1;
            if !hidden && top < bottom {
                let pale = matches!(series.mark, Mark::SplitBars(split) if plot.xs[at] > split);
                let colour = if pale { self.palette.tint(colour, PALE_STRENGTH) } else { colour };
                self.shapes.push((Shape::Block((left, top), (left + width, bottom)), colour));
                last = (left, bottom - top);
            }
            if labelled {
                self.text(&labels[at], (across, top - 9.0), HPos::Center, TEXT, Tone::Ink);
            }
        }
    }
}
