//! The Who wins tab: each seat's chance, and how long the whole game takes.

mod ahead;
mod growth;
mod shares;
mod whole_game;

pub use ahead::live_odds;
pub use shares::share_bars;
pub use whole_game::table_line;

use super::kit::{disclosure, stepper, task_status};
use super::length::figure;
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
            Ok(game) if game.race.length.is_none() => {
                view! { <p>"Nobody can win: no target can be reached from the start."</p> }.into_any()
            }
            Ok(game) => vec![
                shares::seat_bars("seat", &game.race, &|seat| format!("{} to play", spoken::ordinal(seat))),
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
        {disclosure("As more people play", move || growth::charts(games))}
        {disclosure("Who is ahead?", ahead::who_is_ahead)}
        {disclosure("Make it fair with head starts", ahead::fair_starts)}
    }
    .into_any()
}

fn advantage(race: &Race) -> AnyView {
    let Some(advantage) = race.advantage() else { return ().into_any() };
    let times = |name, ratio, meaning| figure(name, Some(ratio), format!("{}×", spoken::ratio(ratio)), meaning);
    let figures = vec![
        times("over-equal-share", advantage.over_equal_share, "an equal share"),
        times("over-second", advantage.over_second, "the second player's"),
        times("over-last", advantage.over_last, "the last player's"),
    ];
    view! { <div class="wins-part"><h2>"The first player's chance is"</h2><div class="figures">{figures}</div></div> }
        .into_any()
}
