//! The animated walk in words.

use super::number::{capitalised, counted};
use crate::analysis::walk::{Played, Walk};
use crate::game::{Cause, Draft, Motion, Next, Phase, State};

/// Such as "Turn 6: rolled 4, from 30 to 34".
pub fn narrate(walk: &Walk, played: &Played) -> String {
    let (draft, racing) = (walk.game.draft(), walk.tokens.len() > 1);
    let word = draft.words().turn;
    let who = if racing { format!("Player {}, {word}", played.seat + 1) } else { capitalised(word) };
    let ending = match (played.step.next, played.step.cause) {
        (Next::End(_), _) if racing => ". The winner!".into(),
        (Next::End(_), _) => format!(". Finished in {}!", counted(played.turn, word)),
        (Next::Gone, _) => ". Off the end, without reaching a target.".into(),
        (Next::State(_), Cause::Missed) => String::new(),
        (Next::State(State { phase: Phase::Again { .. }, .. }), _) => ". Throw again!".into(),
        (Next::State(State { phase: Phase::Missing { left }, .. }), _) => {
            format!(". Miss {}!", counted(left.into(), "turn"))
        }
        (Next::State(_), _) => String::new(),
    };
    format!("{who} {}: {}{}{ending}", played.turn, action(draft, played), jumps(played))
}

fn action(draft: &Draft, Played { from, step, .. }: &Played) -> String {
    let here = draft.name(from.square);
    let motion = match step.motion {
        Motion::Counted { bounced: true, onto, .. } => format!("from {here} to the end and back to {}", onto.square),
        Motion::Counted { onto, .. } | Motion::Went(onto) => format!("from {here} to {}", draft.name(onto.square)),
        Motion::SentBack => "so back to 0".into(),
        Motion::FellOff => format!("from {here} off the board"),
        Motion::Stayed => format!("stays on {here}"),
    };
    let and = if step.motion == Motion::Stayed { "and " } else { "" };
    let rolled = |roll: i32, double: bool| format!("rolled {roll}{}", if double { ", a double" } else { "" });
    match (step.cause, step.next) {
        (Cause::Rolled { roll, double }, Next::State(State { phase: Phase::Opening { .. }, .. })) => {
            format!("{}, which draws a card", rolled(roll, double))
        }
        (Cause::Rolled { roll, double }, _) => format!("{}, {and}{motion}", rolled(roll, double)),
        (Cause::ThirdBonus { roll, .. }, _) => format!("rolled {roll}, a third bonus in a row, {and}{motion}"),
        (Cause::Drew(card), _) => format!("the card on {here} says \"{}\"", card.describe()),
        (Cause::Repeated, _) => format!("the same again, {and}{motion}"),
        (Cause::TookJump, _) => format!("took the jump {motion}"),
        (Cause::DeclinedJump, _) => format!("declined the jump on {here}"),
        (Cause::Picked, _) => motion,
        (Cause::Stuck, _) => format!("no move from {here}"),
        (Cause::Missed, _) => format!("missed, on {here}"),
        (Cause::Held, _) => format!("held on {here}"),
    }
}

fn jumps(Played { landings, .. }: &Played) -> String {
    let jump =
        |ends: &[usize]| format!(", {} to {}", if ends[1] > ends[0] { "up a ladder" } else { "down a snake" }, ends[1]);
    let rest = landings.last().filter(|_| landings.len() > 4).map(|last| format!(", and on to {last}"));
    landings.windows(2).take(3).map(jump).chain(rest).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::link;
    use crate::game::Game;
    use std::sync::Arc;

    fn story(link: &str, players: usize) -> Vec<String> {
        let mut walk = Walk::new(Arc::new(Game::new(link::read(link).unwrap().config.draft).unwrap()), 1, players);
        std::iter::from_fn(|| walk.play().map(|played| narrate(&walk, &played))).collect()
    }

    #[test]
    fn a_walk_tells_of_jumps_repeated_turns_and_missed_ones() {
        assert_eq!(
            story("size=6x1&dice=1&jumps=1-3&again=3&miss=4", 1),
            [
                "Turn 1: rolled 1, from 0 to 1, up a ladder to 3. Throw again!",
                "Turn 1: rolled 1, from 3 to 4. Miss 1 turn!",
                "Turn 2: missed, on 4",
                "Turn 3: rolled 1, from 4 to 5",
                "Turn 4: rolled 1, from 5 to 6. Finished in 4 turns!"
            ]
        );
    }

    #[test]
    fn players_take_turns_and_the_first_home_ends_the_game() {
        let story = story("game=piece&piece=pawn&size=1x5&start=a3", 2);
        assert_eq!(story[1..], ["Player 2, move 1: from a3 to a4", "Player 1, move 2: from a4 to a5. The winner!"]);
    }
}
