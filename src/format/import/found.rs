//! What has been understood so far, and how it goes onto a board.

use super::words::Kind;
use super::{Imported, at_line};
use crate::error::{Result, quoted, refuse};
use crate::format::Config;
use crate::game::{Draft, Effect, Game, Size, Square};
use crate::limits;
use std::collections::BTreeMap;

const MOST_NOTICES: usize = 12;

#[derive(Default)]
pub struct Found {
    /// The line being read.
    pub line: usize,
    pub title: Option<(usize, String)>,
    effects: BTreeMap<Square, Effect>,
    /// Where each effect was given.
    lines: BTreeMap<Square, usize>,
    notes: Vec<(usize, Square, String)>,
    notices: Vec<String>,
}

impl Found {
    pub fn is_empty(&self) -> bool {
        self.effects.is_empty() && self.notes.is_empty() && self.title.is_none()
    }

    pub fn jump(&mut self, kind: Option<Kind>, from: Square, to: Square) -> Result<()> {
        match kind {
            _ if from == to => refuse!("{from} to {to} leads to its own square."),
            Some(Kind::Snake) if to > from => {
                refuse!("the snake from {from} to {to} goes up. A snake goes down, so its head comes first.")
            }
            Some(Kind::Ladder) if to < from => {
                refuse!("the ladder from {from} to {to} goes down. A ladder goes up, so its foot comes first.")
            }
            _ => self.effect(from, Effect::Jump(to)),
        }
    }

    pub fn miss(&mut self, square: Square, turns: usize) -> Result<()> {
        match u8::try_from(turns) {
            Ok(turns @ 1..=limits::MISSED_TURNS) => self.effect(square, Effect::Miss(turns)),
            _ => refuse!("missing {turns} turns is outside the limit of 1 to {}.", limits::MISSED_TURNS),
        }
    }

    pub fn effect(&mut self, square: Square, effect: Effect) -> Result<()> {
        if square == 0 {
            refuse!("square 0 is off the board, so it cannot have a {}. Squares count from 1.", effect.describe(0));
        }
        let first_line = *self.lines.entry(square).or_insert(self.line);
        match self.effects.insert(square, effect.clone()) {
            Some(other) if other != effect => refuse!(
                "square {square} has two effects, \"{}\" and, on line {first_line}, \"{}\".",
                effect.describe(square),
                other.describe(square)
            ),
            _ => Ok(()),
        }
    }

    pub fn note(&mut self, square: Square, text: &str) {
        self.notes.push((self.line, square, text.into()));
    }

    pub fn skip(&mut self, text: &str) {
        self.notice(format!("Line {}: {} was left out.", self.line, quoted(text.trim())));
    }

    pub fn notice(&mut self, notice: String) {
        if self.notices.len() <= MOST_NOTICES && !self.notices.contains(&notice) {
            let full = self.notices.len() == MOST_NOTICES;
            self.notices.push(if full { format!("More was left out, from line {} on.", self.line) } else { notice });
        }
    }

    /// Replaces the board's jumps and special squares, and its texts if the file has some.
    pub fn onto(self, current: &Config) -> Result<Imported> {
        if self.is_empty() {
            refuse!("No snake or ladder was found. Write pairs such as 4-14, or columns headed From and To.");
        }
        let ends = self.effects.iter().map(|(&from, effect)| from.max(effect.jump().unwrap_or(0)));
        let highest = ends.chain(self.notes.iter().map(|note| note.1)).max().unwrap_or(0);
        let mut config = current.clone();
        config.set_draft(track_holding(highest, &current.draft, self.effects));
        if let Err(error) = Game::new(config.draft.clone()) {
            let cause = error.to_string();
            let looping = cause.strip_prefix("jumps: ").and_then(|cause| cause.split_once('-')?.0.parse().ok());
            match looping.and_then(|square| self.lines.get(&square)) {
                Some(line) => refuse!("Line {line}: {}", cause.trim_start_matches("jumps: ")),
                None => return Err(error),
            }
        }
        if let Some((line, title)) = &self.title {
            config.set_title(title).map_err(at_line(*line))?;
        }
        if !self.notes.is_empty() {
            config.notes.clear();
        }
        for (line, square, text) in &self.notes {
            if config.notes.get(square).is_some_and(|other| other != text) {
                refuse!("Line {line}: square {square} is given a second text.");
            }
            config.set_note(*square, text).map_err(at_line(*line))?;
        }
        Ok(Imported { config, whole: false, notices: self.notices })
    }
}

fn track_holding(highest: Square, current: &Draft, effects: BTreeMap<Square, Effect>) -> Draft {
    let mut draft = if current.track().is_some() { current.clone() } else { Draft::new_track(Size::new(10, 10)) };
    let mut last = draft.last();
    if highest > last {
        if highest > draft.size.area() {
            let side = (highest - 1).isqrt() + 1;
            draft.size = Size::new(side, side);
        }
        if draft.targets.remove(&last) {
            draft.targets.insert(draft.size.area());
        }
        last = draft.size.area();
    }
    if let Some(track) = draft.track_mut() {
        (track.last, track.effects) = (last, effects);
    }
    draft
}
