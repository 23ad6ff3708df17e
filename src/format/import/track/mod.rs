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
use found::{Claim, Found};

/// The board, and what was left out of it.
pub fn read(text: &str, current: &Config) -> Result<(Config, Vec<String>)> {
    let (facts, notices) = gather(text)?.choose(text)?;
    Ok((board::with(facts, current)?, notices))
}

/// Whether the text calls any pair a snake or a ladder.
pub fn is_named_in(text: &str) -> bool {
    let is_named = |claim: &Claim| claim.is_pair() && claim.list.kind.is_some_and(|kind| kind != words::Kind::Jump);
    gather(text).is_ok_and(|found| found.claims.iter().any(is_named))
}

fn gather(text: &str) -> Result<Found> {
    let mut found = Found::default();
    if !table::read(text, &mut found)? {
        lines::read(text, 1, &mut found)?;
    }
    Ok(found)
}
