//! Pictures as plain data and text, which need no browser.

pub mod chart;
