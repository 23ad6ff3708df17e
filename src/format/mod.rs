//! Text in and text out: links, imports, reports and exports.

mod config;
pub mod examples;
pub mod link;
pub mod number;
pub mod report;

pub use config::{Config, Embed, Layer, Tab, View};
