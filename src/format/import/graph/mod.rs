//! Any Markov chain, from its transition matrix or a table of its arrows.

mod arrows;
mod chance;
mod code;
mod latex;
mod matrix;
mod places;
mod table;
#[cfg(test)]
mod tests;

use super::rows::readings;
use crate::error::Result;
use crate::format::Config;

/// The graph and what to say about it, or `None` if the text holds no chain.
pub fn read(text: &str) -> Option<Result<(Config, Vec<String>)>> {
    let chain = latex::rows(text)
        .and_then(|rows| matrix::read(&rows, None))
        .or_else(|| code::read(text))
        .or_else(|| readings(text).find_map(|rows| table::read(&rows, None)))
        .or_else(|| arrows::typed(text))?;
    Some(chain.and_then(places::Chain::config))
}
