//! Paints a drawing with plotters: on the page's canvas, or as SVG text.

use super::drawing::{Point, Shape};
use super::{Drawing, Tone};
use plotters::backend::{DrawingBackend, SVGBackend};
use plotters::style::text_anchor::{Pos, VPos};
use plotters::style::{Color, FontDesc, FontFamily, FontStyle, RGBColor};

const FONTS: &str = "Inter, system-ui, sans-serif";
/// Backends take whole coordinates, so an SVG is drawn this many times too large and scaled back by its view box.
const SVG_ZOOM: f64 = 4.0;
/// The SVG backend divides every font size by this.
const SVG_FONT_SHRINK: f64 = 1.24;

#[derive(Clone, Copy)]
pub struct Palette {
    pub(super) card: u32,
    pub(super) grid: u32,
    ink: u32,
    muted: u32,
    pale: u32,
    /// One for each seat.
    hues: [u32; 12],
}

impl Palette {
    pub const LIGHT: Self = Self {
        card: 0xffffff,
        grid: 0xe7e2da,
        ink: 0x211d19,
        muted: 0x6b635a,
        pale: 0xbdb2ed,
        hues: [
            0x5b3fd1, 0xc75410, 0x14795f, 0xb5236b, 0x1c76b8, 0x8c7000, 0x57504a, 0xc42b2b, 0x4d7c0f, 0x9333b8,
            0x0e7f8c, 0x24357a,
        ],
    };
    pub const DARK: Self = Self {
        card: 0x211e1b,
        grid: 0x3b3631,
        ink: 0xf1ede6,
        muted: 0xaaa196,
        pale: 0x5f548b,
        hues: [
            0xa996ff, 0xf7a35c, 0x53c9a5, 0xf27eb5, 0x6cbcf5, 0xdcc651, 0xcfc8bf, 0xff7a70, 0xa3d65c, 0xdd9af5,
            0x5fd8e0, 0x8494d8,
        ],
    };

    pub fn new(dark: bool) -> Self {
        if dark { Self::DARK } else { Self::LIGHT }
    }

    pub fn css(&self, tone: Tone) -> String {
        format!("#{:06x}", self.colour(tone))
    }

    /// As `0xrrggbb`.
    pub fn colour(&self, tone: Tone) -> u32 {
        match tone {
            Tone::Hue(index) => self.hues[index % self.hues.len()],
            Tone::Pale => self.pale,
            Tone::Ink => self.ink,
            Tone::Muted => self.muted,
        }
    }

    /// A colour mixed with the card's, keeping `strength` of it.
    pub(super) fn tint(&self, colour: u32, strength: f64) -> u32 {
        let (own, card) = (colour.to_be_bytes(), self.card.to_be_bytes());
        let mix = |index: usize| (f64::from(own[index]) * strength + f64::from(card[index]) * (1.0 - strength)) as u8;
        u32::from_be_bytes([0, mix(1), mix(2), mix(3)])
    }
}

impl Drawing {
    /// The size of a backend with `zoom` of its pixels to each of the drawing's.
    pub fn pixels(&self, zoom: f64) -> (u32, u32) {
        ((self.width * zoom).round() as u32, (self.height * zoom).round() as u32)
    }

    /// Says whether the backend took every shape.
    pub fn paint(&self, backend: &mut impl DrawingBackend, zoom: f64) -> bool {
        self.paint_zoomed(backend, zoom, zoom)
    }

    fn paint_zoomed(&self, backend: &mut impl DrawingBackend, zoom: f64, font_zoom: f64) -> bool {
        let pixel = |&(x, y): &Point| ((x * zoom).round() as i32, (y * zoom).round() as i32);
        let length = |length: f64| (length * zoom).round().max(1.0) as u32;
        let painted = self.shapes.iter().all(|(shape, colour)| {
            let [_, red, green, blue] = colour.to_be_bytes();
            let colour = RGBColor(red, green, blue);
            match shape {
                Shape::Block(from, to) => backend.draw_rect(pixel(from), pixel(to), &colour.filled(), true),
                Shape::Path(points, width) => {
                    backend.draw_path(points.iter().map(pixel), &colour.stroke_width(length(*width)))
                }
                Shape::Area(points) => backend.fill_polygon(points.iter().map(pixel), &colour.filled()),
                Shape::Dot(centre, radius) => {
                    backend.draw_circle(pixel(centre), length(*radius), &colour.filled(), true)
                }
                Shape::Text { text, at, align, size } => {
                    let font = FontDesc::new(FontFamily::Name(FONTS), size * font_zoom, FontStyle::Normal);
                    backend.draw_text(text, &font.color(&colour).pos(Pos::new(*align, VPos::Center)), pixel(at))
                }
            }
            .is_ok()
        });
        painted && backend.present().is_ok()
    }

    pub fn svg(&self) -> String {
        let mut svg = String::new();
        let (large, shown) = (self.pixels(SVG_ZOOM), self.pixels(1.0));
        self.paint_zoomed(&mut SVGBackend::with_string(&mut svg, large), SVG_ZOOM, SVG_ZOOM * SVG_FONT_SHRINK);
        let size = |(width, height): (u32, u32)| format!("<svg width=\"{width}\" height=\"{height}\"");
        size(shown) + &svg[size(large).len()..]
    }
}
