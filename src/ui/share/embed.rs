//! The compact, read-only view that another page shows in a frame.

use crate::format::{Embed, Tab};
use crate::ui::state::use_app;
use crate::ui::{address, answer, board, page, tabs};
use leptos::prelude::*;

pub fn embed(shows: Embed) -> AnyView {
    let app = use_app();
    let full_app = move || {
        let mut config = app.config.get();
        config.view.embed = None;
        address::url(&config)
    };
    let board = (shows != Embed::Chart).then(|| {
        view! { <section class="board-side" aria-label="The board">{board::stage()}{board::controls()}</section> }
    });
    // The maths has no chart of its own.
    let tab = Memo::new(move |_| Some(app.view.read().tab).filter(|&tab| tab != Tab::Maths).unwrap_or_default());
    let chart = move || {
        let tab = tab.get();
        (shows != Embed::Board && !app.hidden.get())
            .then(|| view! { <section class="stack only-chart" aria-label="The chart">{untrack(|| tabs::panel(tab))}</section> })
    };
    view! {
        <main class="embed" class:both=shows == Embed::Both>
            <h1 class="unseen">"Boardwalk"</h1>
            {answer::card()}{board}{chart}
            <a class="full-app" href=full_app target="_blank" rel="noopener">"Open in Boardwalk"</a>
        </main>
        {page::message()}
    }
    .into_any()
}
