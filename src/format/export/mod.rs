//! A board as files for other programs.

mod prism;
mod squares;

pub use prism::prism;
pub use squares::squares;
