//! Puts what was taken onto a board.

use super::found::{Claim, Fact};
use super::words::Kind;
use crate::error::{Result, refuse};
use crate::format::Config;
use crate::format::import::rows::at_line;
use crate::game::{Draft, Effect, Game, Seating, Size, Square};
use crate::limits;
use crate::sort::sort;
use std::collections::BTreeMap;

/// Replaces the board's jumps and special squares, and its texts if the file has some.
pub fn with(claims: Vec<Claim>, current: &Config) -> Result<Config> {
    if claims.iter().all(|claim| matches!(claim.fact, Ok(Fact::Notice(_)))) {
        refuse!("No snake or ladder was found. Write pairs such as 4-14, columns From and To, or a matrix.");
    }
    let mut draft = current.draft.track().map_or(Draft::new_track(Size::new(10, 10)), |_| current.draft.clone());
    let (mut effects, mut title) = (BTreeMap::new(), None);
    let (mut notes, mut bonus, mut optional) = (Vec::new(), Vec::new(), Vec::new());
    for Claim { line, list, fact } in claims {
        let mut put = |square, effect| put(&mut effects, line, square, effect).map_err(at_line(line));
        match fact? {
            Fact::Jump(from, to) => put(from, jump(list.kind, from, to))?,
            Fact::Miss(square, turns) => put(square, miss(turns))?,
            Fact::Effect(square, effect) => put(square, Ok(effect))?,
            Fact::Optional(square) => optional.push(square),
            Fact::Bonus(roll) => bonus.push(roll as i32),
            Fact::Note(square, text) => notes.push((line, square, text)),
            Fact::Title(text) => title = Some((line, text)),
            Fact::Side(side) if side * side < draft.last() => draft = Draft::new_track(Size::new(side, side)),
            Fact::Side(side) => fill(&mut draft, Size::new(side, side)),
            Fact::Notice(_) => {}
        }
    }
    let ends = effects.iter().map(|(&from, (_, effect))| from.max(effect.jump().unwrap_or(0)));
    grow(&mut draft, ends.chain(notes.iter().map(|note| note.1)).max().unwrap_or(0));
    if let Some(track) = draft.track_mut() {
        track.effects = effects.iter().map(|(&square, (_, effect))| (square, effect.clone())).collect();
        track.optional = optional.into_iter().collect();
        track.bonus.extend(bonus);
        sort(&mut track.bonus);
        track.bonus.dedup();
    }
    Game::new(draft.clone()).map_err(|error| match error.square().and_then(|square| effects.get(&square)) {
        Some(&(line, _)) => at_line(line)(error),
        None => error,
    })?;

    let mut config = current.clone();
    if current.draft.track().is_none() {
        config.seating = Seating::default();
    }
    config.set_draft(draft);
    if let Some((line, title)) = title {
        config.set_title(&title).map_err(at_line(line))?;
    }
    if !notes.is_empty() {
        config.notes.clear();
    }
    for (line, square, text) in notes {
        if config.notes.get(&square).is_some_and(|other| *other != text) {
            refuse!("Line {line}: square {square} is given a second text.");
        }
        config.set_note(square, &text).map_err(at_line(line))?;
    }
    Ok(config)
}

fn jump(kind: Option<Kind>, from: Square, to: Square) -> Result<Effect> {
    match kind {
        _ if from == to => refuse!("{from} to {to} leads to its own square."),
        Some(Kind::Snake) if to > from => {
            refuse!("the snake from {from} to {to} goes up. A snake goes down, so its head comes first.")
        }
        Some(Kind::Ladder) if to < from => {
            refuse!("the ladder from {from} to {to} goes down. A ladder goes up, so its foot comes first.")
        }
        _ => Ok(Effect::Jump(to)),
    }
}

fn miss(turns: usize) -> Result<Effect> {
    match u8::try_from(turns) {
        Ok(turns @ 1..=limits::MISSED_TURNS) => Ok(Effect::Miss(turns)),
        _ => refuse!("missing {turns} turns is outside the limit of 1 to {}.", limits::MISSED_TURNS),
    }
}

/// Each effect is kept with the line that gave it.
fn put(all: &mut BTreeMap<Square, (usize, Effect)>, line: usize, square: Square, new: Result<Effect>) -> Result<()> {
    let new = new?;
    if square == 0 {
        refuse!("square 0 is off the board, so it cannot have a {}. Squares count from 1.", new.describe(0));
    }
    let (line, old) = all.entry(square).or_insert((line, new.clone()));
    if *old != new {
        let (new, old) = (new.describe(square), old.describe(square));
        refuse!("square {square} has two effects, \"{new}\" and, on line {line}, \"{old}\".");
    }
    Ok(())
}

fn grow(draft: &mut Draft, highest: Square) {
    if highest > draft.size.area() {
        let side = (highest - 1).isqrt() + 1;
        fill(draft, Size::new(side, side));
    } else if highest > draft.last() {
        fill(draft, draft.size);
    }
}

/// Lengthens the track to the whole of a grid.
fn fill(draft: &mut Draft, size: Size) {
    let (ends_the_game, last) = (draft.targets.remove(&draft.last()), size.area());
    draft.size = size;
    draft.targets.extend(ends_the_game.then_some(last));
    draft.track_mut().into_iter().for_each(|track| track.last = last);
}
