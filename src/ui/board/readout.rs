//! A square in words: for screen readers, and on the line under the board.

use super::Board;
use crate::format::{Config, number};
use crate::game::{Effect, Square};
use crate::picture::heat::Scale;
use crate::ui::kit::button;
use crate::ui::state::Placing;
use leptos::prelude::*;

/// Such as "16, snake to 6".
fn named(config: &Config, square: Square) -> String {
    let draft = &config.draft;
    let roles = [
        (draft.cell_of(square).is_none(), "off the board"),
        (draft.start == square, "start"),
        (draft.targets.contains(&square), "target"),
        (draft.is_wall(square), "wall"),
    ];
    let mut words = draft.name(square);
    let effect = draft.track().and_then(|track| track.effects.get(&square)).map(|effect| effect.describe(square));
    let note = config.notes.get(&square).map(|note| format!("“{note}”"));
    for part in
        roles.iter().filter(|(holds, _)| *holds).map(|&(_, role)| role).chain(effect.as_deref()).chain(note.as_deref())
    {
        words.extend([", ", part]);
    }
    words
}

fn shown_figure(scale: Option<&Scale>, square: Square) -> Option<String> {
    let heat = &scale?.heat;
    Some(heat.with_unit(&heat.in_full(heat.figures.get(square)?)))
}

pub fn spoken(config: &Config, scale: Option<&Scale>, square: Square) -> String {
    let named = named(config, square);
    shown_figure(scale, square).map_or(named.clone(), |figure| format!("{named}: {figure}"))
}

/// The figure on show, then those of the main layers.
fn figures(board: Board, square: Square) -> Vec<String> {
    let (app, turn) = (board.app, board.app.turn_word());
    if app.hidden.get() || app.draft.read().is_wall(square) {
        return Vec::new();
    }
    let main = [
        (app.summary.answer().and_then(|summary| summary.visits.get(square)), format!("{turn}s a game")),
        (app.details.answer().and_then(|details| details.landings.get(square)), "landings a game".into()),
        (board.layers.remaining.answer().and_then(|remaining| remaining.get(square)), format!("{turn}s left")),
    ];
    let scale = board.scale.get();
    let others = main.into_iter().filter(|(_, unit)| scale.as_ref().is_none_or(|scale| scale.heat.unit != *unit));
    let others = others.filter_map(|(value, unit)| Some(number::with_unit(&number::figure(value?), &unit)));
    shown_figure(scale.as_deref(), square).into_iter().chain(others).collect()
}

pub fn line(board: Board) -> AnyView {
    let app = board.app;
    let content = move || {
        let square = app.pointed.get().or_else(|| app.selected.get().filter(|_| board.is_large.get()));
        match (app.placing.get(), square) {
            (Some(placing), _) => {
                let figure = square.and_then(|square| {
                    Some(format!("{square}: {}. ", shown_figure(board.scale.get().as_deref(), square)?))
                });
                view! { <b>{figure}</b>{placing_hint(board, placing)} }.into_any()
            }
            (None, Some(square)) => {
                view! { <b>{named(&app.config.read(), square)}</b>" "{figures(board, square).join(" · ")} }.into_any()
            }
            (None, None) => format!("{} {}", board.tool.get().words().1, board.meaning()).into_any(),
        }
    };
    view! { <p class="board-line note">{content}</p> }.into_any()
}

fn placing_hint(board: Board, placing: Placing) -> AnyView {
    let app = board.app;
    let moved = placing.replaces.and_then(|from| Some((from, app.draft.read().track()?.jump_from(from)?)));
    let words = match moved {
        Some((from, to)) => format!("Tap a new square for this end of {}. ", Effect::Jump(to).title(from)),
        None => format!("From {}: tap a higher square for a ladder, a lower one for a snake. ", placing.fixed),
    };
    let instead = moved.filter(|_| !placing.moves_foot).map(|(_, fixed)| {
        button("link", format!("Draw a new one from {fixed}"), move || {
            app.placing.set(Some(Placing { fixed, moves_foot: false, replaces: None }))
        })
    });
    view! { <span role="status">{words}</span>{instead}" "{button("link", "Cancel", move || app.placing.set(None))} }
        .into_any()
}
