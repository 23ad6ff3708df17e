//! What a sheet shows.

use crate::format::Config;
use crate::game::{Feature, Square};
use crate::picture::heat::{Colour, Scale, Shade};

pub struct Sheet<'a> {
    pub config: &'a Config,
    /// Without one, the board is plain and shows the way round, for playing on.
    pub scale: Option<&'a Scale>,
    /// A line under the title, which may be empty.
    pub headline: &'a str,
    /// The address of an image with a pixel for each square, where [`Self::needs_bitmap`].
    pub bitmap: Option<&'a str>,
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
}
