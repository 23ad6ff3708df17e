//! Races from different squares: who is ahead, and the live odds of the animated walk.

use crate::error::Result;
use crate::format::{Setting, number};
use crate::game::{Game, Square, State};
use crate::limits::PLAYERS;
use crate::ui::choices::{List, lenient_field};
use crate::ui::figures::{check_rests, seat_bars};
use crate::ui::kept::kept;
use crate::ui::kit::{choose, later_view, problem, task_status};
use crate::ui::overlay::{Overlay, use_overlay};
use crate::ui::query::use_query;
use crate::ui::state::use_app;
use crate::worker::length::AskOdds;
use leptos::prelude::*;

fn player(seat: usize) -> String {
    format!("Player {}", seat + 1)
}

pub fn who_is_ahead() -> AnyView {
    let app = use_app();
    let (typed, next) = (kept(Setting::Ahead, List::default()), kept(Setting::NextToPlay, 1usize));
    let name = move |seat: usize| {
        let (typed, draft) = (typed.read().0.get(seat).cloned(), app.draft.get());
        typed.filter(|name| !name.is_empty()).unwrap_or_else(|| draft.name(draft.start))
    };
    let squares = Memo::new(move |_| {
        (0..app.players.get()).map(|seat| resting_square(&app.game.read(), &name(seat))).collect::<Vec<_>>()
    });
    let to_move = Signal::derive(move || next.get().clamp(1, app.players.get()) - 1);
    let odds = use_query(move || {
        let tokens = squares.get().into_iter().map(|square| square.ok().map(|square| Some(State::fresh(square))));
        Some(AskOdds { tokens: tokens.collect::<Option<_>>()?, to_move: to_move.get() })
    });
    use_overlay(move || Some(Overlay { marks: squares.get().into_iter().flatten().collect(), ..Overlay::default() }));
    let field = move |seat: usize| {
        let place = Callback::new(move |text: String| {
            let List(names) = &mut *typed.write();
            names.resize(PLAYERS, String::new());
            names[seat] = text.trim().into();
        });
        let is_refused = Signal::derive(move || squares.read().get(seat).is_some_and(Result::is_err));
        let label = format!("{} is on", player(seat));
        view! { <label>{label.clone()}{lenient_field(label, Signal::derive(move || name(seat)), is_refused, place)}</label> }.into_any()
    };
    let refusal = move || {
        squares.get().into_iter().find_map(Result::err).map(|error| problem(number::capitalised(&error.to_string())))
    };
    let fields = move || {
        let players = app.players.get();
        untrack(|| (0..players).map(field).collect::<Vec<_>>())
    };
    let names = Signal::derive(move || (0..app.players.get()).map(player).collect());
    view! {
        <div class="wins-squares">
            {fields}
            <label>"Next to play"{choose("Next to play", names, to_move, Callback::new(move |seat| next.set(seat + 1)))}</label>
        </div>
        {refusal}
        {move || odds.latest().map(|race| seat_bars("ahead", &race, &player))}
        {task_status("Working out the odds", odds.task)}
        <p class="note">"To watch the odds swing, race the players with the bar under the board."</p>
    }
    .into_any()
}

/// The named square, if a player who is still in the game can stand there.
fn resting_square(game: &Game, name: &str) -> Result<Square> {
    let square = game.draft().square_named(name)?;
    check_rests(game, square).map(|()| square)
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
