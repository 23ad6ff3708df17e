//! Pictures as plain data and text, which need no browser.

pub mod art;
pub mod board;
pub mod chart;
pub mod geometry;
pub mod heat;
pub mod sheet;
pub mod zones;
