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
        .or_else(|| code::read(&code::with_plain_fractions(text)))
        .or_else(|| first_sound(readings(text).filter_map(|rows| table::read(&rows, None)), Result::is_ok))
        .or_else(|| arrows::typed(text))?;
    Some(chain.and_then(places::Chain::config))
}

/// Of several ways to read a text, the first that works, or else the first.
fn first_sound<T>(mut readings: impl Iterator<Item = T>, is_sound: fn(&T) -> bool) -> Option<T> {
    let first = readings.next()?;
    Some(if is_sound(&first) { first } else { readings.find(is_sound).unwrap_or(first) })
}
