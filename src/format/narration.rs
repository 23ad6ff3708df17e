//! The animated walk in words.

use super::number::counted;
use crate::analysis::walk::{Played, Walk};
use crate::game::{Next, Phase, Square, State};

/// Such as "Turn 6: rolled 4, from 30 to 34".
pub fn narrate(walk: &Walk, played: &Played) -> String {
    let word = if walk.game.draft().track().is_some() { "turn" } else { "move" };
    let racing = walk.tokens.len() > 1;
    let who = if racing {
        format!("Player {}, {word}", played.seat + 1)
    } else {
        word[..1].to_ascii_uppercase() + &word[1..]
    };
    let ending = match played.step.next {
        Next::End(_) if racing => ". The winner!".into(),
        Next::End(_) => format!(". Finished in {}!", counted(played.turn, word)),
        Next::Gone => ". Off the end, without reaching a target.".into(),
        Next::State(State { phase: Phase::Again { .. }, .. }) => ". Throw again!".into(),
        Next::State(State { phase: Phase::Missing { left }, .. }) if played.step.roll.is_some() => {
            format!(". Miss {}!", counted(left.into(), "turn"))
        }
        Next::State(_) => String::new(),
    };
    format!("{who} {}: {}{ending}", played.turn, action(walk, played))
}

fn action(walk: &Walk, Played { from, step, landings, .. }: &Played) -> String {
    let name = |square: Square| walk.game.draft().name(square);
    let mut words = match (step.roll, landings.first(), step.next) {
        (None, Some(&to), _) => format!("from {} to {}", name(from.square), name(to)),
        (None, None, Next::End(_)) => format!("from {} off the board", name(from.square)),
        (None, None, _) if from.phase == Phase::Fresh => format!("no move from {}", name(from.square)),
        (None, None, _) => format!("missed, on {}", from.square),
        (Some(roll), Some(to), _) => format!("rolled {roll}, from {} to {to}", from.square),
        (Some(roll), None, Next::State(next)) if next.square != from.square => {
            format!("rolled {roll}, a third bonus in a row, so back to 0")
        }
        (Some(roll), None, _) => format!("rolled {roll}, and stays on {}", from.square),
    };
    for jump in landings.windows(2).take(3) {
        words += &format!(", {} to {}", if jump[1] > jump[0] { "up a ladder" } else { "down a snake" }, jump[1]);
    }
    if let [_, _, _, _, .., last] = landings[..] {
        words += &format!(", and on to {last}");
    }
    words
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
