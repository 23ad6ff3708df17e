//! Lays a plot out as shapes, in CSS pixels. No backend is involved, so this code exists once.

use super::plot::Marker;
use super::scale::Scale;
use super::{Palette, Plot, Series, Tone};
use plotters::style::text_anchor::HPos;

pub(super) type Point = (f64, f64);

pub(super) const TEXT: f64 = 12.0;
const LINE: f64 = 18.0;

pub(super) enum Shape {
    Block(Point, Point),
    /// With its width.
    Path(Vec<Point>, f64),
    Area(Vec<Point>),
    /// With its radius.
    Dot(Point, f64),
    Text {
        text: String,
        at: Point,
        align: HPos,
        size: f64,
    },
}

pub struct Drawing {
    pub width: f64,
    pub height: f64,
    /// The top and bottom of the area between the axes.
    pub top: f64,
    pub bottom: f64,
    /// How far across each x value lies.
    pub places: Vec<f64>,
    pub(super) shapes: Vec<(Shape, u32)>,
    pub(super) palette: Palette,
}

/// The area between the axes.
pub(super) struct Frame {
    x: Scale,
    y: Scale,
    left: f64,
    right: f64,
    top: f64,
    bottom: f64,
    /// The room that the bars at one x share.
    pub slot: f64,
}

impl Frame {
    fn across(&self, reduced: f64) -> f64 {
        self.left + self.x.share(reduced) * (self.right - self.left)
    }

    fn down(&self, reduced: f64) -> f64 {
        self.bottom - self.y.share(reduced) * (self.bottom - self.top)
    }

    /// How far down a value lies, if it can be drawn.
    pub fn level(&self, value: crate::chain::ExtFloat) -> Option<f64> {
        Some(self.down(self.y.reduce(value))).filter(|level| level.is_finite())
    }
}

/// An estimate, since an SVG's reader chooses the font.
pub(super) fn text_width(text: &str, size: f64) -> f64 {
    size * text.chars().map(|letter| if " .,:;'iljtfr".contains(letter) { 0.34 } else { 0.62 }).sum::<f64>()
}

impl Drawing {
    /// The chart alone, as the page shows it. A legend adds to `height`.
    pub fn new(plot: &Plot, palette: Palette, width: f64, height: f64) -> Self {
        let mut drawing = Self::blank(palette, width);
        drawing.chart(plot, 0.0, height);
        drawing.finish()
    }

    /// The chart between its title and a caption, as a picture to keep.
    pub fn captioned(plot: &Plot, caption: &str) -> Self {
        const MARGIN: f64 = 24.0;
        let mut drawing = Self::blank(Palette::LIGHT, 760.0);
        drawing.height = MARGIN;
        drawing.paragraph(&plot.title, MARGIN, 18.0, Tone::Ink);
        drawing.height += 8.0;
        drawing.chart(plot, MARGIN, 360.0);
        drawing.height += 8.0;
        drawing.paragraph(caption, MARGIN, TEXT, Tone::Muted);
        drawing.height += MARGIN - 6.0;
        drawing.finish()
    }

    fn blank(palette: Palette, width: f64) -> Self {
        Self { width, height: 0.0, top: 0.0, bottom: 0.0, places: Vec::new(), shapes: Vec::new(), palette }
    }

    fn finish(mut self) -> Self {
        self.shapes.insert(0, (Shape::Block((0.0, 0.0), (self.width, self.height)), self.palette.card));
        self
    }

    /// The index of the x value nearest to a place.
    pub fn nearest(&self, across: f64) -> Option<usize> {
        let gap = |index: &usize| (self.places[*index] - across).abs();
        (0..self.places.len()).filter(|index| gap(index).is_finite()).min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }

    pub(super) fn text(&mut self, text: &str, at: Point, align: HPos, size: f64, tone: Tone) {
        // XML has no way to write a control character.
        let text: String = text.chars().filter(|letter| !letter.is_control()).collect();
        if !text.is_empty() {
            self.shapes.push((Shape::Text { text, at, align, size }, self.palette.colour(tone)));
        }
    }

    fn paragraph(&mut self, text: &str, margin: f64, size: f64, tone: Tone) {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            match lines.last_mut() {
                Some(line) if text_width(line, size) + text_width(word, size) < self.width - 2.0 * margin => {
                    line.extend([" ", word])
                }
                _ => lines.push(word.into()),
            }
        }
        for line in lines {
            self.text(&line, (margin, self.height + 0.75 * size), HPos::Left, size, tone);
            self.height += 1.5 * size;
        }
    }

    fn chart(&mut self, plot: &Plot, margin: f64, height: f64) {
        self.heading(plot, margin);
        (self.top, self.bottom) = (self.height + 12.0, self.height + height - 3.0 * LINE);
        self.height = self.bottom + 2.0 * LINE + 2.0;
        let frame = self.axes(plot, margin);
        self.places = plot.xs.iter().map(|&x| frame.across(frame.x.reduce(x))).collect();
        for index in 0..plot.series.len() {
            self.series(plot, index, &frame);
        }
        let mut row = 0.0;
        for marker in &plot.markers {
            row += f64::from(self.marker(marker, row, &frame));
        }
    }

    /// The y axis's label, and a legend after it that wraps.
    fn heading(&mut self, plot: &Plot, margin: f64) {
        const KEY: f64 = 22.0;
        const GAP: f64 = 14.0;
        self.text(&plot.y.label, (margin, self.height + LINE / 2.0), HPos::Left, TEXT, Tone::Muted);
        let listed = if plot.series.len() > 1 { &plot.series[..] } else { &[] };
        let room = |series: &Series| KEY + text_width(&series.name, TEXT);
        let right = self.width - margin;
        let mut across = right + GAP - listed.iter().map(|series| room(series) + GAP).sum::<f64>();
        if !listed.is_empty() && across < margin + text_width(&plot.y.label, TEXT) + GAP {
            (across, self.height) = (margin, self.height + LINE);
        }
        for series in listed {
            if across > margin && across + room(series) > right + 1.0 {
                (across, self.height) = (margin, self.height + LINE);
            }
            let level = self.height + LINE / 2.0;
            self.key(series, (across, level));
            self.text(&series.name, (across + KEY, level), HPos::Left, TEXT, Tone::Ink);
            across += room(series) + GAP;
        }
        self.height += LINE;
    }

    fn axes(&mut self, plot: &Plot, margin: f64) -> Frame {
        let bars = plot.series.iter().any(Series::has_bars);
        let mut ys: Vec<_> = plot.markers.iter().filter(|marker| !marker.vertical).map(|marker| marker.at).collect();
        plot.columns().iter().for_each(|(_, values)| ys.extend_from_slice(values));
        let mut y = Scale::fitting(&plot.y, &ys);
        if !plot.y.log && !plot.y.tight {
            y.include(0.0);
        } else if plot.y.log && bars {
            // Even the shortest bar needs some height.
            y.include(y.low - 0.1);
        }
        y.open();
        let step = y.step((self.bottom - self.top) / 34.0);
        y.round_out(step);
        let levels = y.ticks(step);
        let left = margin + 8.0 + levels.iter().map(|(_, label)| text_width(label, TEXT)).fold(0.0, f64::max);
        let right = (self.width - margin - 6.0).max(left + 1.0);

        let mut x = Scale::fitting(&plot.x, &plot.xs);
        let gaps = plot.xs.windows(2).map(|pair| x.reduce(pair[1]) - x.reduce(pair[0]));
        let gap = gaps.filter(|gap| *gap > 0.0 && gap.is_finite()).reduce(f64::min).unwrap_or(1.0);
        let padding = if bars { gap / 2.0 } else { (x.high - x.low) / 80.0 };
        (x.low, x.high) = (x.low - padding, x.high + padding);
        x.open();
        let slot = gap / (x.high - x.low) * (right - left);
        let frame = Frame { x, y, left, right, top: self.top, bottom: self.bottom, slot };

        for (at, label) in levels {
            let level = frame.down(at).round();
            self.shapes.push((Shape::Block((left, level), (right, level + 1.0)), self.palette.grid));
            self.text(&label, (left - 6.0, level), HPos::Right, TEXT, Tone::Muted);
        }
        self.x_labels(plot, &frame);
        frame
    }

    fn x_labels(&mut self, plot: &Plot, frame: &Frame) {
        let span = frame.right - frame.left;
        let mut parts = if plot.xs.len() <= 12 { 12.0 } else { 8.0 };
        let ticks = loop {
            let step = frame.x.step(parts);
            let ticks = frame.x.ticks(step);
            let room = span * step / (frame.x.high - frame.x.low);
            if parts < 3.0 || ticks.iter().all(|(_, label)| text_width(label, TEXT) + 12.0 < room) {
                break ticks;
            }
            parts -= 1.0;
        };
        for (at, label) in ticks {
            let across = frame.across(at).min(self.width - text_width(&label, TEXT) / 2.0);
            self.text(&label, (across, frame.bottom + 13.0), HPos::Center, TEXT, Tone::Muted);
        }
        self.text(&plot.x.label, (frame.right, frame.bottom + 29.0), HPos::Right, TEXT, Tone::Muted);
    }

    /// Says whether the marker's label took up `row`, counted from the top.
    fn marker(&mut self, marker: &Marker, row: f64, frame: &Frame) -> bool {
        let width = text_width(&marker.label, TEXT);
        let (ends, (left, level)) = if marker.vertical {
            let across = frame.across(frame.x.reduce(marker.at)).round() + 0.5;
            if !(frame.left..=frame.right + 1.0).contains(&across) {
                return false;
            }
            let left = if across + width + 6.0 < frame.right { across + 6.0 } else { across - width - 6.0 };
            ([(across, frame.top), (across, frame.bottom)], (left, frame.top + 11.0 + row * LINE))
        } else {
            let Some(level) = frame.level(marker.at) else { return false };
            ([(frame.left, level), (frame.right, level)], (frame.right - width - 4.0, level - 11.0))
        };
        self.dashes(&ends, 1.0, self.palette.colour(Tone::Ink));
        if width > 0.0 {
            let backing = Shape::Block((left - 2.0, level - 8.0), (left + width + 2.0, level + 7.0));
            self.shapes.push((backing, self.palette.card));
        }
        self.text(&marker.label, (left + width / 2.0, level), HPos::Center, TEXT, Tone::Ink);
        marker.vertical
    }
}
