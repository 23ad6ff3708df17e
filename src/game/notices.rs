//! Rules that are allowed but can never apply, which usually means a slip.

use super::{Arrive, Engine, Game, Triple};

impl Game {
    pub fn notices(&self) -> Vec<String> {
        let (Engine::Track(throws), Some(track)) = (self.engine(), self.draft().track()) else { return Vec::new() };
        let can_roll = |roll: &i32| throws.faces().iter().any(|face| face.roll == *roll);
        let mut notices = Vec::new();
        for (key, rolls) in [("bonus", &track.bonus), ("enter", &track.enter)] {
            if let Some(roll) = rolls.iter().find(|roll| !can_roll(roll)) {
                notices.push(format!("{key}: the dice cannot roll {roll}, so that rule never applies to it."));
            }
        }
        if track.triple != Triple::None && track.bonus.is_empty() {
            notices.push("triple: no roll earns a bonus throw, so the rule for three in a row never applies.".into());
        }
        if track.arrive == Arrive::Pass && self.ends().len() > 1 {
            notices.push("arrive: passing counts only with one target, so each of these must be landed on.".into());
        }
        if let Some((square, effect)) = track.effects.iter().find(|(square, _)| self.draft().targets.contains(square)) {
            let effect = effect.describe(*square);
            notices.push(format!("Landing on the target {square} ends the walk, so its \"{effect}\" never applies."));
        }
        notices
    }
}
