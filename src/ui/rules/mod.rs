//! The "Board and rules" card: a control in plain words for every rule.

mod list;
mod piece;
mod size;
mod track;

pub use track::arrival;

use super::kit::{choose, labelled, later_view, text_field};
use super::state::{App, use_app};
use crate::error::Result;
use crate::format::link::values;
use crate::format::number::counted;
use crate::game::{Draft, Square};
use crate::limits;
use leptos::prelude::*;
use std::collections::BTreeSet;

pub fn panel() -> AnyView {
    let app = use_app();
    let (more, resizer) = (RwSignal::new(false), size::Resizer::new(app));
    let common = move || if app.is_track.get() { untrack(track::common) } else { untrack(piece::common) };
    let rest = move || more.get().then(|| untrack(|| later_view!(resizer: size::Resizer => more_rules(resizer))));
    let clear = move |_| {
        app.edit(|config| {
            config.draft.clear_features();
            Ok(())
        });
    };
    view! {
        <section class="stack rules" aria-labelledby="rules-title">
            <div class="row">
                <h2 id="rules-title">"Board and rules"</h2>
                <button type="button" class="link push" aria-disabled=move || (!app.draft.read().has_features()).to_string()
                    on:click=clear>"Clear the board"</button>
            </div>
            <div class="row">
                {resizer.steppers()}{common}{players(app)}
                <button type="button" class="opens" aria-expanded=move || more.get().to_string()
                    on:click=move |_| more.update(|more| *more = !*more)>"More rules"</button>
            </div>
            {rest}
        </section>
    }
    .into_any()
}

fn more_rules(resizer: size::Resizer) -> AnyView {
    let app = use_app();
    let form = move || {
        let rest = if app.is_track.get() { track::rest } else { piece::rest };
        untrack(|| view! { <div class="form">{rest(resizer)}</div> })
    };
    form.into_any()
}

fn players(app: App) -> AnyView {
    let labels = (1..=limits::PLAYERS as u64).map(|count| counted(count, "player")).collect();
    let pick = move |place: usize| {
        app.edit(|config| {
            config.players = place + 1;
            Ok(())
        });
    };
    choose("Players", Signal::stored(labels), Signal::derive(move || app.players.get() - 1), Callback::new(pick))
}

/// A labelled field that shows part of the draft as text, and reads it back.
fn draft_field(
    label: &'static str,
    hint: &'static str,
    show: fn(&Draft) -> String,
    read: fn(&mut Draft, &str) -> Result<()>,
) -> AnyView {
    let app = use_app();
    let apply = move |text: &str| app.try_edit(|config| read(&mut config.draft, text));
    labelled(label, text_field(label, hint, move || show(&app.draft.read()), apply))
}

fn start_field() -> AnyView {
    draft_field(
        "Start on",
        "",
        |draft| draft.name(draft.start),
        |draft, text| draft.square_named(text).map(|start| draft.start = start),
    )
}

fn targets_field() -> AnyView {
    let read = |draft: &mut Draft, text: &str| squares(draft, text).map(|targets| draft.targets = targets);
    draft_field("Finish on", "", |draft| names(draft, &draft.targets), read)
}

fn names(draft: &Draft, squares: &BTreeSet<Square>) -> String {
    values::list(squares.iter().map(|&square| draft.name(square))).replace(',', ", ")
}

fn squares(draft: &Draft, text: &str) -> Result<BTreeSet<Square>> {
    values::items(&text.replace([' ', ';'], ",")).map(|name| draft.square_named(name)).collect()
}

/// A drop-down list of presets, with one more entry for a setting that is none of them.
fn presets(
    name: &'static str,
    options: Vec<(String, String)>,
    show: fn(&Draft) -> String,
    read: fn(&mut Draft, &str) -> Result<()>,
) -> AnyView {
    let app = use_app();
    let options = Memo::new(move |_| {
        let (mut options, now) = (options.clone(), show(&app.draft.read()));
        if options.iter().all(|(text, _)| *text != now) {
            options.push((now.clone(), format!("{name}: {now}")));
        }
        options
    });
    let labels = Memo::new(move |_| options.get().into_iter().map(|(_, label)| label).collect());
    let chosen =
        Memo::new(move |_| options.read().iter().position(|(text, _)| *text == show(&app.draft.read())).unwrap_or(0));
    let pick = move |place: usize| {
        let (text, _) = options.get_untracked().swap_remove(place);
        app.edit(|config| read(&mut config.draft, &text));
    };
    choose(name, labels.into(), chosen.into(), Callback::new(pick))
}

fn options(options: &[(&str, &str)]) -> Vec<(String, String)> {
    options.iter().map(|&(text, label)| (text.into(), label.into())).collect()
}
