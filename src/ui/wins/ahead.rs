//! Races from different squares: who is ahead, the fairest starts, and the live odds of the animated walk.

use super::shares::seat_bars;
use crate::analysis::race::Race;
use crate::chain::ExtFloat;
use crate::error::{Result, refuse};
use crate::format::{number, spoken};
use crate::game::{Draft, Square, State};
use crate::limits::PLAYERS;
use crate::ui::kit::{choose, later_view, task_status, text_field};
use crate::ui::overlay::{Overlay, use_overlay};
use crate::ui::query::use_query;
use crate::ui::state::use_app;
use crate::worker::length::{AskFairest, AskOdds};
use leptos::prelude::*;

fn player(seat: usize) -> String {
    format!("Player {}", seat + 1)
}

fn framed(marks: Vec<Square>) -> Option<Overlay> {
    Some(Overlay { marks, ..Overlay::default() })
}

pub fn who_is_ahead() -> AnyView {
    let app = use_app();
    // Names, so that a square which an edit of the board removes falls back to the start.
    let typed = RwSignal::new(vec![String::new(); PLAYERS]);
    let squares = Memo::new(move |_| {
        let draft = app.draft.get();
        typed.read()[..app.players.get()]
            .iter()
            .map(|name| resting_square(&draft, name).unwrap_or(draft.start))
            .collect::<Vec<_>>()
    });
    let chosen = RwSignal::new(0);
    let to_move = Signal::derive(move || chosen.get().min(app.players.get() - 1));
    let odds = use_query(move || {
        Some(AskOdds {
            tokens: squares.get().into_iter().map(|square| Some(State::fresh(square))).collect(),
            to_move: to_move.get(),
        })
    });
    use_overlay(move || framed(squares.get()));
    let field = move |seat: usize| {
        let name = move || squares.read().get(seat).map_or(String::new(), |&square| app.draft.read().name(square));
        let place = move |text: &str| {
            resting_square(&app.draft.read_untracked(), text)?;
            typed.update(|typed| typed[seat] = text.into());
            Ok(())
        };
        let label = format!("{} is on", player(seat));
        view! { <label>{label.clone()}{text_field(label, "", name, place)}</label> }.into_any()
    };
    let fields = move || {
        let players = app.players.get();
        untrack(|| (0..players).map(field).collect::<Vec<_>>())
    };
    let names = Signal::derive(move || (0..app.players.get()).map(player).collect());
    view! {
        <div class="wins-squares">
            {fields}
            <label>"Next to play"{choose("Next to play", names, to_move, Callback::new(move |seat| chosen.set(seat)))}</label>
        </div>
        {move || odds.latest().map(|race| seat_bars("ahead", &race, &player))}
        {task_status("Working out the odds", odds.task)}
        <p class="note">"To watch the odds swing in a real game, choose Race all the players in the Speed menu under the board, then Play."</p>
    }
    .into_any()
}

/// The named square, if a player who is still in the game can stand there.
fn resting_square(draft: &Draft, name: &str) -> Result<Square> {
    let square = draft.square_named(name)?;
    let jump = draft.track().filter(|track| track.chain).and_then(|track| track.jump_from(square));
    match jump {
        _ if square == draft.start => Ok(square),
        _ if draft.is_wall(square) => refuse!("{} is a wall.", draft.name(square)),
        _ if draft.targets.contains(&square) => {
            refuse!("{} is a target: a player there has already won.", draft.name(square))
        }
        Some(to) => refuse!("Nobody stays on {square}: it leads to {to}."),
        None => Ok(square),
    }
}

pub fn fair_starts() -> AnyView {
    let app = use_app();
    let asked = use_query(move || Some(AskFairest(app.players.get())).filter(|ask| ask.0 > 1));
    let as_it_is = use_query(move || {
        Some(AskOdds { tokens: vec![Some(State::fresh(app.draft.read().start)); app.players.get()], to_move: 0 })
    });
    use_overlay(move || framed(asked.answer()?.starts.clone()));
    let content = move || {
        if app.players.get() == 1 {
            return Some(view! { <p>"A game for one is as fair as can be. Add a player."</p> }.into_any());
        }
        let (fairest, before, draft) = (asked.answer()?, as_it_is.answer()?, app.draft.get());
        let label = |seat: usize| match fairest.starts[seat] {
            0 if draft.track().is_some() => format!("{} starts off the board", spoken::ordinal(seat)),
            square => format!("{} starts on {}", spoken::ordinal(seat), draft.name(square)),
        };
        let verdict = format!(
            "The gap between the best seat and the worst is then {} percentage points, against {} from one start. {}",
            gap(&fairest.race),
            gap(&before),
            if fairest.proved {
                "No other squares for the later players do better."
            } else {
                "These are the best found: there are too many choices to try them all."
            },
        );
        Some(view! { {seat_bars("fair", &fairest.race, &label)}<p class="note">{verdict}</p> }.into_any())
    };
    vec![content.into_any(), task_status("Trying start squares", asked.task)].into_any()
}

fn gap(race: &Race) -> String {
    let seats = || race.seats.iter().map(|seat| seat.to_f64());
    let gap = seats().fold(0.0, f64::max) - seats().fold(1.0, f64::min);
    number::figure(if gap < 1e-14 { ExtFloat::ZERO } else { (100.0 * gap).into() })
}

/// Each token's chance while the animated walk has a race on.
pub fn live_odds() -> AnyView {
    let app = use_app();
    let racing = Memo::new(move |_| app.race.read().is_some());
    (move || racing.get().then(|| untrack(|| later_view!(=> race_odds())))).into_any()
}

fn race_odds() -> AnyView {
    let app = use_app();
    let odds = use_query(move || {
        let race = app.race.get().filter(|_| !app.hidden.get())?;
        Some(AskOdds { tokens: race.tokens, to_move: race.to_move })
    });
    let content = move || {
        let bars = seat_bars("live", &*odds.latest()?, &player);
        Some(view! { <p class="note">"Chances of winning the race on the board, as it stands"</p>{bars} }.into_any())
    };
    content.into_any()
}
