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
    let tab = Memo::new(move |_| app.view.read().tab);
    let chart = move || {
        let tab = tab.get();
        (shows != Embed::Board && !app.hidden.get()).then(|| untrack(|| chart(tab)))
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

/// Design and The maths are for working in, so they give the length's chart instead.
fn chart(tab: Tab) -> AnyView {
    if matches!(tab, Tab::Wins | Tab::Simulate) {
        return view! { <section class="stack" aria-label="The chart">{tabs::panel(tab)}</section> }.into_any();
    }
    let app = use_app();
    view! {
        <section class="stack" aria-label="The chart">
            <h2>{move || format!("The chance of ending on each {}", app.turn_word())}</h2>
            <div class="only-chart">{tabs::panel(Tab::Length)}</div>
        </section>
    }
    .into_any()
}
