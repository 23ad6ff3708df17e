//! The turn asked about: its chances, and where the token is by then.

use crate::analysis::length::{AtTurn, StateDistribution};
use crate::format::{number, spoken};
use crate::limits;
use crate::picture::heat::{Heat, HeatKind};
use crate::ui::kit::{button, number_field, slider, task_status};
use crate::ui::overlay::use_overlay;
use crate::ui::query::use_query;
use crate::ui::state::use_app;
use crate::worker::length::{AskAtTurn, AskWhereabouts};
use leptos::prelude::*;
use std::sync::Arc;
use std::time::Duration;

const FRAME: Duration = Duration::from_millis(140);
/// Playing from turn 0 to the slider's end takes at most about this many frames.
const FRAMES: u64 = 200;

/// While it plays, the turn is in `playing`, and the link hears only where it stopped.
pub fn turn_controls(turn: Memo<Option<u64>>, last: Memo<u64>, playing: RwSignal<Option<u64>>) -> AnyView {
    let app = use_app();
    let on_board = RwSignal::new(false);
    let chances = use_query(move || turn.get().map(AskAtTurn));
    let token = use_query(move || turn.get().filter(|_| on_board.get()).map(AskWhereabouts));
    use_overlay(move || {
        let token = token.latest().filter(|token| token.squares.len() == app.draft.read().squares())?;
        let title = format!("Where the token is after {}", number::counted(token.turn, app.turn_word()));
        Some(Heat::new(title, "of games", HeatKind::Chance, Arc::new(token.squares.clone())).into())
    });

    let ask = move |turn: u64| {
        playing.set(None);
        on_board.set(true);
        app.edit(|config| {
            config.turn = Some(turn);
            Ok(())
        });
    };
    let is_playing = Memo::new(move |_| playing.read().is_some());
    let advance = move || {
        let Some(now) = playing.try_get_untracked().flatten().filter(|_| !untrack(|| token.task.is_working())) else {
            return;
        };
        let last = last.get_untracked();
        if now >= last { ask(now) } else { playing.set(Some(last.min(now + last.div_ceil(FRAMES)))) }
    };
    Effect::new(move || {
        if let Some(Ok(timer)) = is_playing.get().then(|| set_interval_with_handle(advance, FRAME)) {
            on_cleanup(move || timer.clear());
        }
    });
    let play_or_pause = move |_| match playing.get_untracked() {
        Some(now) => ask(now),
        None => {
            let paused =
                app.turn.get_untracked().filter(|&turn| on_board.get_untracked() && turn < last.get_untracked());
            on_board.set(true);
            playing.set(Some(paused.unwrap_or(0)));
        }
    };
    let leave_board = move || {
        playing.set(None);
        on_board.set(false);
    };

    let now = move || turn.get().unwrap_or(0);
    let within = move || {
        let text = |at: Arc<AtTurn>| spoken::short_of_certain(at.within, !at.later.is_zero());
        chances.latest().map_or(if chances.task.is_working() { "…" } else { "An unknown share" }.into(), text)
    };
    let unit = move || format!("{}{}.", app.turn_word(), if now() == 1 { "" } else { "s" });
    let others = move || {
        let at = chances.latest()?;
        let (turn, exactly) = (number::whole(at.turn), number::percent(at.exactly));
        let later = spoken::short_of_certain(at.later, !at.within.is_zero());
        Some(format!("Exactly {turn}: {exactly}. More than {turn}: {later}."))
    };
    let hint = move || match on_board.get() {
        true => vec![
            (move || token.latest().map(|token| shares(&token))).into_any(),
            button("link", "Back to the heatmap", leave_board),
        ]
        .into_any(),
        false => {
            format!("Change the {} to see, on the board, where the token is likely to be by then.", app.turn_word())
                .into_any()
        }
    };
    let (most, value) = (Signal::derive(move || last.get() as f64), Signal::derive(move || now() as f64));
    view! {
        <div class="length-turn">
            <p>
                <strong data-figure="within" class:stale=move || chances.task.is_working()>{within}</strong>" of games are over within "
                {number_field("Turn asked about", 0..=limits::TURN, now, ask)}" "{unit}
            </p>
            <p class="note" data-figure="at-turn">{others}</p>
            <div class="length-slider">
                <button type="button" on:click=play_or_pause>{move || if is_playing.get() { "Pause the turns" } else { "Run the turns" }}</button>
                {slider("Turn shown on the board", most, value, Callback::new(move |turn: f64| ask(turn as u64)))}
            </div>
            <p class="note">{hint}</p>
        </div>
        {task_status("Working out that turn", chances.task)}
        {task_status("Following the token", token.task)}
    }
    .into_any()
}

fn shares(token: &StateDistribution) -> String {
    let in_play = (0..token.squares.len()).any(|square| !token.squares.at(square).is_zero());
    let finished = spoken::short_of_certain(token.finished, in_play || !token.gone.is_zero());
    let gone = if token.gone.is_zero() {
        String::new()
    } else {
        format!(" and {} are out of the game", number::percent(token.gone))
    };
    format!("The board shows where the token is: {finished} have finished{gone}. ")
}
