//! Charts. A [`Plot`] is plain data, a [`Drawing`] lays it out as shapes, and plotters paints those on any backend.

mod drawing;
mod marks;
mod paint;
mod plot;
mod scale;
#[cfg(test)]
mod tests;

pub use drawing::Drawing;
pub use paint::Palette;
pub use plot::{Axis, Format, Mark, Plot, Series, Tone};
