//! The page: Leptos components, and the glue between them and the browser.

mod address;
mod answer;
mod board;
mod chart;
mod choices;
mod design;
mod example;
mod figures;
mod header;
mod help;
mod history;
mod kept;
mod kit;
mod length;
mod long_run;
mod maths;
mod matrices;
mod messages;
mod overlay;
mod page;
mod panel;
mod piece;
mod query;
mod rules;
mod screen;
mod share;
mod simulate;
mod state;
mod storage;
mod tabs;
mod theme;
mod track;
mod walk;
mod wins;
mod workers;

pub use page::start;
