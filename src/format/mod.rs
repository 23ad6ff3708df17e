//! Text in and text out: links, imports, reports and exports.

mod config;
pub mod examples;
pub mod link;
pub mod mobility;
pub mod number;
pub mod report;
pub mod simulation;

pub use config::{Config, Embed, Layer, Tab, View};
