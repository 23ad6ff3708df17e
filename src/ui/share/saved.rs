//! The dialog for boards saved by name in this browser, and for drafts that were set aside.

use super::storage;
use crate::error::{Result, refuse};
use crate::format::{Config, link, number};
use crate::ui::kit::button;
use crate::ui::state::use_app;
use leptos::ev::{self, SubmitEvent};
use leptos::prelude::*;

pub fn saved_boards(open: RwSignal<bool>) -> AnyView {
    let app = use_app();
    let name = RwSignal::new(app.config.read_untracked().title.clone());
    let (changed, problem) = (Trigger::new(), RwSignal::new(None));
    // Kept until the dialog closes, so that a slip can be put right.
    let deleted = RwSignal::new(None::<(String, String)>);
    let other_tab = window_event_listener(ev::storage, move |_| changed.notify());
    on_cleanup(move || other_tab.remove());
    let attempt = move |outcome: Result<()>| {
        problem.set(outcome.err().map(|error| error.to_string()));
        changed.notify();
    };
    let save = move || match name.get_untracked().trim() {
        "" => refuse!("Give the board a name."),
        name => storage::save_board(name, &storage::stored_form(&app.config.read_untracked())),
    };
    let on_submit = move |event: SubmitEvent| {
        event.prevent_default();
        attempt(save());
    };
    let save_label = move || {
        changed.track();
        if storage::board(name.read().trim()).is_some() { "Replace" } else { "Save" }
    };
    let row = move |label: String, stored: String, deletable: bool| {
        let opened = link::read(&stored).map(|opened| opened.config);
        let about = opened.as_ref().map_or_else(ToString::to_string, summary);
        let board = (label.clone(), stored);
        let delete = move |_| {
            storage::delete_board(&board.0);
            deleted.set(Some(board.clone()));
            changed.notify();
        };
        let delete = deletable.then(
            || view! { <button class="quiet" aria-label=format!("Delete {label}") on:click=delete>"Delete"</button> },
        );
        let load = button("link", label, move || {
            attempt(opened.clone().map(|config| {
                open.set(false);
                super::replace_board(app, config);
            }))
        });
        view! { <li><span>{load}<small class="note">{about}</small></span>{delete}</li> }.into_any()
    };
    let list = move || {
        changed.track();
        let boards = match storage::boards() {
            Ok(boards) => boards.into_iter().map(|(name, stored)| row(name, stored, true)),
            Err(error) => return super::problem(error.to_string()),
        };
        let earlier = (1..)
            .zip(storage::earlier_drafts())
            .map(|(age, stored)| row(format!("Earlier draft {age}"), stored, false));
        let rows: Vec<AnyView> = boards
            .chain(storage::draft().map(|stored| row("Your draft".into(), stored, false)))
            .chain(earlier)
            .collect();
        view! { <ul class="lines">{rows}</ul> }.into_any()
    };
    let undelete = move || {
        let (name, stored) = deleted.get()?;
        Some(button("link", format!("Bring back {name}"), move || {
            attempt(storage::save_board(&name, &stored));
            deleted.set(None);
        }))
    };
    view! {
        <p class="note">"Boards are kept in this browser only. Your draft is saved as you go."</p>
        <form class="line" on:submit=on_submit>
            <input type="text" aria-label="Name" placeholder="A name for this board" autocomplete="off" maxlength="100" prop:value=name
                on:input=move |event| name.set(event_target_value(&event)) />
            <button class="primary">{save_label}</button>
        </form>
        {move || problem.get().map(super::problem)}
        {list}
        {undelete}
    }
    .into_any()
}

fn summary(config: &Config) -> String {
    let what = match (config.draft.track(), config.draft.piece()) {
        (Some(track), _) => number::counted(track.jumps().count() as u64, "jump"),
        (_, piece) => link::values::list(piece.into_iter().flat_map(|piece| &piece.pieces)),
    };
    let size = config.draft.size;
    format!(
        "{} × {}, {what}{}{}",
        size.columns,
        size.rows,
        if config.title.is_empty() { "" } else { ": " },
        config.title
    )
}
