//! The board with its title, legend and rules as one SVG, to save or to print.

mod legend;
mod squares;
mod text;

use super::art::{Inks, UNIT};
use super::board::{MOST_THINGS, Scene};
use super::geometry::Geometry;
use super::heat::{Colour, Scale, Shade};
use crate::format::Config;
use crate::format::markup::escaped;
use crate::format::rule_book::rule_book;
use crate::game::{Feature, Square};
use squares::Squares;
use text::{INK, text, wrap};

const WIDTH: f64 = 800.0;
const MARGIN: f64 = 20.0;
const INNER: f64 = WIDTH - 2.0 * MARGIN;

pub struct Sheet<'a> {
    pub config: &'a Config,
    /// Without one, the board is plain and shows the way round, for playing on.
    pub scale: Option<&'a Scale>,
    /// A line under the title, which may be empty.
    pub headline: &'a str,
    /// The address of an image with a pixel for each square, where [`Self::needs_bitmap`].
    pub bitmap: Option<&'a str>,
}

/// Blocks set one under another.
struct Column {
    svg: String,
    y: f64,
}

impl Column {
    fn paragraph(&mut self, words: &str, size: f64, bold: bool, indent: f64) {
        let weight = if bold { r#"font-weight="700""# } else { "" };
        for line in wrap(words, (INNER - indent) / size / if bold { 1.08 } else { 1.0 }) {
            self.y += size * 1.35;
            self.svg += &text(MARGIN + indent, self.y, size, weight, &line);
        }
    }

    fn list(&mut self, heading: &str, items: &[String]) {
        if !items.is_empty() {
            self.y += 12.0;
            self.paragraph(heading, 16.0, true, 0.0);
        }
        for item in items {
            self.svg += &text(MARGIN, self.y + 14.0 * 1.35, 14.0, "", "•");
            self.paragraph(item, 14.0, false, 14.0);
        }
    }
}

impl<'a> Sheet<'a> {
    pub fn plain(config: &'a Config) -> Self {
        Self { config, scale: None, headline: "", bitmap: None }
    }

    pub fn title(&self) -> &str {
        let Config { draft, title, .. } = self.config;
        match draft.has(Feature::Dice) {
            _ if !title.trim().is_empty() => title,
            true if draft.paths().is_empty() => "A race with dice",
            true => "Snakes and Ladders",
            false => "A random walk",
        }
    }

    pub fn colour(&self, square: Square) -> Colour {
        let draft = &self.config.draft;
        let is_pale = self.scale.is_none() && draft.has(Feature::Route);
        match draft.cell_of(square) {
            // Little ink, and room to write.
            Some(cell) if is_pale => Colour::hex([0xfdf0d5, 0xffffff][(cell.column + cell.row) % 2]),
            None if is_pale => Colour::hex(0xffffff),
            _ => Shade::of(square, draft, self.scale, false).colour(false),
        }
    }

    /// Whether the squares are too many for a shape each.
    pub fn needs_bitmap(&self) -> bool {
        self.config.draft.size.area() > 10_000
    }

    fn scene(&self) -> Scene<'a> {
        let draft = &self.config.draft;
        let geometry = Geometry::new(draft, false);
        let window = geometry.bounds();
        let square_pixels = (INNER / window.width).min(830.0 / window.height).min(190.0);
        Scene { draft, geometry, window, square_pixels, inks: Inks::new(false) }
    }

    /// The squares and what stands on them, with no words.
    pub fn thumbnail(&self) -> String {
        let scene = self.scene();
        let (ground, grid) = (Squares { sheet: self, scene: &scene }.ground(), scene.geometry.grid);
        format!(r#"<svg viewBox="0 0 {} {}">{ground}{}</svg>"#, grid.width * UNIT, grid.height * UNIT, scene.art(&[]))
    }

    pub fn svg(&self) -> String {
        let (draft, scene) = (&self.config.draft, self.scene());
        let Scene { window, square_pixels, .. } = scene;
        let squares = Squares { sheet: self, scene: &scene };

        let mut column = Column { svg: String::new(), y: 4.0 };
        column.paragraph(self.title(), 28.0, true, 0.0);
        column.paragraph(self.headline, 16.0, false, 0.0);
        column.y += 18.0;
        column.svg += &format!(
            r#"<g transform="translate({:.1} {:.1}) scale({:.6})">{}{}{}</g>"#,
            (WIDTH - window.width * square_pixels) / 2.0,
            column.y - window.top * square_pixels,
            square_pixels / UNIT,
            squares.ground(),
            scene.art(&[]),
            squares.writing()
        );
        column.y += window.height * square_pixels + 6.0;
        column.legend(self);
        if draft.has(Feature::Jumps) && draft.feature_count() > MOST_THINGS {
            let words =
                format!("Jumps and special squares are not drawn past the limit of {MOST_THINGS}. The CSV lists them.");
            column.paragraph(&words, 14.0, false, 0.0);
        }
        column.list("Rules", &rule_book(draft));
        let unfitted = self.config.notes.iter().filter(|&(&square, _)| squares.fitted_note(square).is_none());
        let notes: Vec<String> = unfitted.map(|(&square, note)| format!("{}: {note}", draft.name(square))).collect();
        column.list("* On the squares", &notes);

        let height = (column.y + MARGIN).ceil();
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" preserveAspectRatio="xMidYMin" font-family="Helvetica, Arial, sans-serif" fill="{INK}" role="img"><title>{}</title><rect width="100%" height="100%" fill="#ffffff"/>{}</svg>"##,
            escaped(self.title()),
            column.svg
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::{examples, link};

    fn plain(config: &Config) -> String {
        Sheet::plain(config).svg()
    }

    #[test]
    fn texts_stay_text_and_none_is_lost() {
        let mut config = examples::CLASSIC.config();
        config.set_title("=1+1<script>\"&\u{1}").unwrap();
        config.set_note(2, "<b>Go").unwrap();
        config.set_note(4, &"W".repeat(80)).unwrap();
        let svg = plain(&config);
        assert!(svg.contains(">=1+1&lt;script&gt;&quot;&amp; </text>") && svg.contains(">&lt;b&gt;Go</text>"));
        assert!(!svg.contains(['\u{1}']) && !svg.contains("<script") && !svg.contains("<b>"));
        assert!(svg.contains(">4*</text>"));
        assert_eq!(svg.matches('W').count(), 80);
    }

    #[test]
    fn a_number_lies_over_its_rim_in_any_drawing_program() {
        let svg = plain(&examples::CLASSIC.config());
        let copies: Vec<&str> = svg.split("<text").filter(|text| text.contains(">55</text>")).collect();
        assert_eq!(copies.iter().map(|text| text.contains("stroke")).collect::<Vec<_>>(), [true, false]);
        assert!(!svg.contains("paint-order"));
    }

    #[test]
    fn a_pointer_leads_from_each_square_to_the_next() {
        for (link, pointers) in [("size=4x4", 15), ("size=4x4&path=spiral&squares=10", 9), ("size=4x4&path=rows", 12)] {
            assert_eq!(plain(&link::read(link).unwrap().config).matches("<polygon").count(), pointers, "{link}");
        }
    }
}
