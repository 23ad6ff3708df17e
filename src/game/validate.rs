//! What makes a draft unplayable. Each message starts with the link key at fault.

use super::{Draft, Effect, PieceRules, Rules, Size, Square, TrackRules, Wrap};
use crate::error::{Result, refuse};
use crate::limits;

impl Size {
    pub fn check(self) -> Result<()> {
        if ![self.columns, self.rows].iter().all(|side| (1..=limits::SIDE).contains(side)) {
            refuse!("size: {self} is outside the limit of 1 to 1,000 squares a side.");
        }
        Ok(())
    }
}

pub(super) fn check(draft: &Draft) -> Result<()> {
    draft.size.check()?;
    match &draft.rules {
        Rules::Track(track) => check_track(draft, track)?,
        Rules::Piece(piece) => check_piece(draft, piece)?,
    }
    if draft.targets.is_empty() && !draft.piece().is_some_and(|piece| piece.off) {
        refuse!("target: the list is empty, so the walk has nowhere to end.");
    }
    for (key, &square) in draft.targets.iter().map(|target| ("target", target)).chain([("start", &draft.start)]) {
        on_board(draft, key, square)?;
        if draft.is_wall(square) {
            refuse!("{key}: {} is on a wall.", draft.name(square));
        }
    }
    Ok(())
}

fn on_board(draft: &Draft, key: &str, square: Square) -> Result<()> {
    if square > draft.last() {
        refuse!(
            "{key}: square {} is outside the board, which ends at {}.",
            draft.name(square),
            draft.name(draft.last())
        );
    }
    Ok(())
}

fn within_limit(key: &str, count: usize, things: &str) -> Result<()> {
    if count > limits::FEATURES {
        refuse!("{key}: {count} {things} is past the limit of 20,000.");
    }
    Ok(())
}

fn check_track(draft: &Draft, track: &TrackRules) -> Result<()> {
    if !(1..=draft.size.area()).contains(&track.last) {
        refuse!("squares: a {} grid holds 1 to {} squares, not {}.", draft.size, draft.size.area(), track.last);
    }
    if draft.targets.contains(&0) {
        refuse!("target: square 0 is off the board and cannot be a target.");
    }
    let jumps = track.jumps().count();
    within_limit("jumps", jumps, "snakes and ladders")?;
    within_limit("again and miss", track.effects.len() - jumps, "special squares")?;
    for (&square, &effect) in &track.effects {
        let key = effect.key();
        on_board(draft, key, square)?;
        match effect {
            _ if square == 0 => refuse!("{key}: square 0 is off the board, so nothing can happen there."),
            Effect::Jump(to) if to == square => refuse!("jumps: {square}-{to} leads to its own square."),
            Effect::Jump(to) => on_board(draft, key, to)?,
            Effect::Miss(0) => refuse!("miss: square {square} misses zero turns. Leave it out instead."),
            Effect::Miss(turns) if turns > limits::MISSED_TURNS => {
                refuse!("miss: square {square} is past the limit of {} missed turns.", limits::MISSED_TURNS)
            }
            Effect::Miss(_) | Effect::Again => {}
        }
    }
    Ok(())
}

fn check_piece(draft: &Draft, rules: &PieceRules) -> Result<()> {
    if rules.pieces.is_empty() {
        refuse!("piece: the list is empty. Try rook, knight or leap1-2.");
    }
    if let Some(still) = rules.pieces.iter().find(|piece| piece.legs() == [(0, 0)]) {
        refuse!("piece: {still} is a leap of zero, which goes nowhere.");
    }
    within_limit("walls", rules.walls.len(), "walls")?;
    rules.walls.iter().try_for_each(|&wall| on_board(draft, "walls", wall))?;
    if rules.off && !rules.only_leaps() {
        refuse!("target: only leapers can fall off the board, so \"off\" cannot go with a rider or a pawn.");
    }
    if rules.off && rules.wrap == Wrap::Torus {
        refuse!("target: a torus has no edge, so \"off\" cannot be reached.");
    }
    Ok(())
}

impl Effect {
    /// The link key that lists such effects.
    pub fn key(self) -> &'static str {
        match self {
            Self::Jump(_) => "jumps",
            Self::Again => "again",
            Self::Miss(_) => "miss",
        }
    }
}
