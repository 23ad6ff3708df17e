//! Text in and text out: links, imports, reports and exports.

pub mod as_graph;
pub mod collection;
mod config;
pub mod examples;
pub mod export;
pub mod generate;
pub mod import;
pub mod link;
pub mod long_run;
pub mod markup;
pub mod matrix;
pub mod mobility;
pub mod narration;
pub mod number;
pub mod plan;
pub mod reasons;
pub mod report;
pub mod rule_book;
pub mod simulation;
pub mod spoken;
pub mod table;
pub mod table_words;
pub mod typeset;

pub use config::{Config, Embed, Layer, Setting, Tab, Topic, View};
