//! The Who wins tab: each seat's chance, and how long the whole game takes.

mod ahead;
mod fair;
mod growth;
mod whole_game;

pub use ahead::live_odds;
pub use whole_game::table_line;

use super::choices::section;
use super::figures::{figure, seat_bars};
use super::kit::{stepper, task_status};
use super::query::use_query;
use super::state::use_app;
use crate::analysis::race::Race;
use crate::format::spoken;
use crate::limits;
use crate::worker::length::AskWholeGames;
use leptos::prelude::*;

pub fn panel() -> AnyView {
    let app = use_app();
    let games = use_query(|| Some(AskWholeGames));
    let set_players = move |players: u64| {
        app.edit(|config| {
            config.players = players as usize;
            Ok(())
        });
    };
    let odds = move || {
        Some(match &games.latest()?[app.players.get() - 1] {
            Ok(game) => vec![
                seat_bars("seat", &game.race, &|seat| format!("{} to play", spoken::ordinal(seat))),
                advantage(&game.race),
            ]
            .into_any(),
            Err(reason) => {
                view! { <p class="note" role="status">{format!("The odds need the whole curve. {reason}")}</p> }
                    .into_any()
            }
        })
    };
    view! {
        <div class="row wins-players">
            {stepper("players", 1..=limits::PLAYERS as u64, move || app.players.get() as u64, set_players)}
            <span class="note">"Tokens never knock each other back."</span>
        </div>
        {task_status("Working out the odds", games.task)}
        {odds}
        {whole_game::whole_game(games)}
        <div>
            {section("ahead", "Who is ahead?", ahead::who_is_ahead)}
            {section("fair", "Make it fair with head starts", fair::fair_starts)}
            {section("players", "As more people play", move || growth::charts(games))}
        </div>
    }
    .into_any()
}

fn advantage(race: &Race) -> AnyView {
    let Some(advantage) = race.advantage() else { return ().into_any() };
    let times = |name, ratio, meaning| figure(name, Some(ratio), format!("{}×", spoken::ratio(ratio)), meaning);
    let figures = vec![
        times("over-equal-share", advantage.over_equal_share, "an equal share"),
        times("over-second", advantage.over_second, "the second's"),
        times("over-last", advantage.over_last, "the last's"),
    ];
    view! { <div class="wins-part"><h2>"The first player's chance is"</h2><div class="figures">{figures}</div></div> }
        .into_any()
}
