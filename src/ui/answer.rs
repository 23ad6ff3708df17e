//! The answer in plain words.

use super::example::use_example;
use super::kit::{button, focus_soon, task_status};
use super::overlay::{Overlay, use_overlay};
use super::query::Status;
use super::rules::arrival;
use super::screen::{Sheet, use_screen};
use super::state::{App, use_app};
use crate::analysis::Summary;
use crate::chain::ExtFloat;
use crate::format::reasons::{self, Reason};
use crate::format::{examples, number};
use crate::game::{Draft, Feature};
use leptos::prelude::*;

pub fn card() -> AnyView {
    let (app, is_compact) = (use_app(), use_screen().is_compact);
    let title = Memo::new(move |_| app.config.read().title.clone());
    let leads = Memo::new(move |_| !is_compact.get() || app.view.read().embed.is_some());
    view! {
        <section class="card answer" aria-label="The answer" tabindex="0" class:racing=move || app.race.read().is_some()>
            {move || Some(title.get()).filter(|title| !title.is_empty()).map(|title| view! { <h2>{title}</h2> })}
            <p class="note route">{move || route(&app.draft.read())}</p>
            {move || leads.get().then(|| untrack(|| lead(app)))}
            {move || if app.hidden.get() { untrack(riddle) } else { untrack(details) }}
        </section>
    }
    .into_any()
}

/// The headline for a phone's header, with a button for the rest of the card. On a larger screen it is empty.
pub fn glance(app: App) -> AnyView {
    let screen = use_screen();
    let shown = Memo::new(move |_| screen.is_compact.get() && app.broken_link.read().is_none());
    let is_open = move || screen.sheet.get() == Sheet::Answer;
    // Progress, Cancel and what went wrong are in the card.
    let has_failed = Memo::new(move |_| matches!(app.summary.task.status(), Status::Failed(_)));
    Effect::new(move || {
        if has_failed.get() && shown.get() {
            screen.sheet.set(Sheet::Answer);
        }
    });
    let content = move || {
        view! {
            <div class="glance">
                {lead(app)}
                <button type="button" class="more" aria-label="More about the answer" hidden=app.hidden
                    aria-expanded=move || is_open().to_string()
                    on:click=move |_| screen.sheet.set(if untrack(is_open) { Sheet::Low } else { Sheet::Answer })></button>
            </div>
        }
    };
    (move || shown.get().then(|| untrack(content))).into_any()
}

/// Such as "One player, from off the board to square 100".
fn route(draft: &Draft) -> String {
    let off = draft.ends_off();
    let targets = draft.targets.iter().map(|&target| draft.name(target)).chain(off.then(|| "off the board".into()));
    let targets = reasons::some_of(targets, draft.targets.len() + usize::from(off)).replace(" and ", " or ");
    let back = if draft.targets.len() == 1 && draft.targets.contains(&draft.start) && !off { "back to" } else { "to" };
    let who =
        if draft.has(Feature::Dice) { "One player".into() } else { number::capitalised(&reasons::piece_name(draft)) };
    match draft.pad() {
        _ if !draft.has_target() => format!("{who}, with no target"),
        Some(pad) if pad == draft.start => format!("{who}, from off the board to {} {targets}", draft.words().square),
        _ => format!("{who}, from {} {back} {targets}", draft.phrase(draft.start)),
    }
}

fn riddle() -> AnyView {
    view! { <p>"Play a few games, make a guess, then look."</p> }.into_any()
}

/// The headline, or the button that reveals it and then hands it the focus.
fn lead(app: App) -> AnyView {
    let reveal = move || {
        app.set_view(|view| view.hide_answers = false);
        focus_soon(".headline");
    };
    let hidden = move || {
        let unit = move || format!("{}s on average", app.turn_word());
        view! { <p class="headline"><strong>"?"</strong>" "{unit}</p>{button("primary", "Reveal", reveal)} }.into_any()
    };
    (move || if app.hidden.get() { untrack(hidden) } else { untrack(|| headline(app)) }).into_any()
}

fn details() -> AnyView {
    let app = use_app();
    let reason = Memo::new(move |_| Some(reasons::reason(&app.game.read(), app.summary.answer()?.trouble.as_ref()?)));
    use_overlay(move || reason.get().map(|Reason { marks, .. }| Overlay { marks, ..Overlay::default() }));
    let (example, solvable) = (use_example(), app.solvable);
    let notices = move || -> Vec<AnyView> {
        app.game
            .read()
            .notices()
            .into_iter()
            .map(|notice| view! { <p class="caution">{notice}</p> }.into_any())
            .collect()
    };
    view! {
        {move || solvable.get().then(|| untrack(super::maths::exact_mean))}
        {move || Some(view! { <p class="caution">{warning(&*app.summary.answer()?)}" "{reason.get()?.words}</p> })}
        {task_status("Solving", app.summary.task)}
        {arrival()}
        {notices}
        {move || solvable.get().then(|| untrack(|| vec![super::wins::table_line(), super::wins::live_odds()]))}
        {move || example.get().map(|place| view! { <p class="note example">{examples::ALL[place].note}</p> })}
    }
    .into_any()
}

fn headline(app: App) -> AnyView {
    let figure = move |pick: fn(&Summary) -> Option<ExtFloat>| {
        app.summary.latest().and_then(|summary| pick(&summary)).map(|value| value.to_string()).unwrap_or_default()
    };
    let words = move || {
        let waiting = if app.summary.task.is_working() { "…" } else { "No answer" };
        app.summary
            .latest()
            .map_or((waiting.into(), String::new()), |summary| headline_words(&summary, app.turn_word()))
    };
    // Screen readers hear each settled answer once, and nothing of a drag.
    let spoken = Memo::new(move |said: Option<&String>| {
        let settled = app.summary.task.status() == Status::Done && !app.dragging.get();
        if settled { [words().0, words().1].join(" ") } else { said.cloned().unwrap_or_default() }
    });
    view! {
        <p class="headline" tabindex="-1" class:stale=move || app.summary.task.is_working()
            class:warns=move || app.summary.latest().is_some_and(|summary| summary.trouble.is_some())>
            <strong data-figure="mean" data-value=move || figure(|summary| summary.mean)>{move || words().0}</strong>" "
            <span data-figure="reach" data-value=move || figure(|summary| Some(summary.reach))>{move || words().1}</span>
        </p>
        <p class="unseen" role="status">{spoken}</p>
    }
    .into_any()
}

/// The answer in one line, unless it is hidden or still on its way.
pub fn sentence(app: App) -> Option<String> {
    let (figure, unit) = headline_words(&*app.summary.answer().filter(|_| !app.hidden.get())?, app.turn_word());
    Some(format!("{}: {figure} {unit}.", route(&app.draft.read())))
}

fn headline_words(summary: &Summary, turn: &str) -> (String, String) {
    let Some(mean) = summary.mean else { return ("Never".into(), "gets there".into()) };
    let mean = number::figure(mean);
    let unit = format!("{turn}{} on average", if mean == "1" { "" } else { "s" });
    match summary.trouble {
        None => (mean, unit),
        // A chance of failing too small to move the reach must still not read as 100%.
        Some(_) if summary.reach.to_f64() > 0.999_999 => (mean, format!("{unit}, in the games that get there")),
        Some(_) => (mean, format!("{unit}, in the {} of games that get there", number::percent(summary.reach))),
    }
}

fn warning(summary: &Summary) -> String {
    match (&summary.trouble, summary.mean) {
        (Some(trouble), Some(_)) if trouble.chance.to_f64() > 0.999_999 => "Nearly all games never get there.".into(),
        (Some(trouble), Some(_)) => {
            format!("This game may never end: {} of games never get there.", number::percent(trouble.chance))
        }
        _ => "This game can never be finished.".into(),
    }
}
