//! The board with its title, legend and rules as one SVG, to save or to print.

mod column;
mod legend;
mod squares;
mod subject;
mod text;

pub use subject::Sheet;

use super::art::{self, Inks, UNIT};
use super::board::{MOST_THINGS, Scene};
use super::geometry::Geometry;
use crate::format::markup::escaped;
use crate::format::rule_book::rule_book;
use crate::game::Feature;
use column::{Column, INNER, MARGIN, WIDTH};
use squares::Squares;
use text::INK;

impl<'a> Sheet<'a> {
    fn scene(&self) -> Scene<'a> {
        let draft = &self.config.draft;
        let geometry = Geometry::new(draft, false);
        let window = geometry.bounds();
        let square_pixels = (INNER / window.width).min(830.0 / window.height).min(190.0);
        Scene { draft, geometry, window, square_pixels, inks: Inks::new(false) }
    }

    /// The squares and what stands on them, with no words. A chess piece is shown large.
    pub fn thumbnail(&self) -> String {
        let scene = self.scene();
        let (ground, grid) = (Squares { sheet: self, scene: &scene }.ground(), scene.geometry.grid);
        let (width, height) = (grid.width * UNIT, grid.height * UNIT);
        let size = width.min(height) * 0.7;
        let middle = format!(r#"fill="{INK}" text-anchor="middle""#);
        let piece = text::text(width / 2.0, height / 2.0 + size * 0.33, size, &middle, art::symbol(scene.draft));
        format!(r#"<svg viewBox="0 0 {width} {height}">{ground}{}{piece}</svg>"#, scene.art(&[]))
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
    use crate::format::{Config, examples, link};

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
