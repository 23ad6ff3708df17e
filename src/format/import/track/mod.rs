//! Snakes and ladders from a table, a typed list or a program. The readers note every pair with the list that it
//! stands in, and `found` then takes only the lists that the text says are jumps.

mod board;
mod brackets;
mod found;
mod items;
mod lines;
mod lists;
mod phrase;
mod record;
mod table;
mod words;

use crate::error::Result;
use crate::format::Config;

/// The board, and what was left out of it.
pub fn read(text: &str, current: &Config) -> Result<(Config, Vec<String>)> {
    let mut found = found::Found::default();
    if !table::read(text, &mut found)? {
        lines::read(text, 1, &mut found)?;
    }
    let (facts, notices) = found.choose(text)?;
    Ok((board::with(facts, current)?, notices))
}
