//! The link: a configuration as form-encoded `key=value` pairs that a person can read and edit.

mod packed;
mod pairs;
mod read;
#[cfg(test)]
mod tests;
pub mod values;
mod view;
mod write;

pub use read::{Opened, read};
pub use write::{shortest, write};

/// The newest format that this release reads, and the one that it writes.
const VERSION: u32 = 1;
/// Followed by a square's name, the key of that square's text.
const NOTE_KEY: &str = "text.";
