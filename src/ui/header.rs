//! The bar along the top: the kind of game, examples, undo and sharing.

use super::address;
use super::kit::{copy_button, menu, menu_item, segmented};
use super::state::{App, use_app};
use crate::format::examples::{self, Example};
use crate::format::{Config, View};
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;
use web_sys::Element;

/// The example that the board is, if it is one.
pub fn use_example() -> Memo<Option<usize>> {
    let app = use_app();
    let drafts: Vec<_> = examples::ALL.iter().map(|example| example.config().draft).collect();
    Memo::new(move |_| drafts.iter().position(|draft| *draft == **app.draft.read()))
}

/// Opens another board, looked at in the same way. That is no edit, so the saved draft stays.
fn open(app: App, config: Config) {
    let view = View { layer: config.view.layer, ..app.view.get_untracked() };
    app.replace(Config { view, ..config });
}

pub fn header() -> AnyView {
    let app = use_app();
    let keys = window_event_listener(leptos::ev::keydown, move |event| undo_keys(app, &event));
    on_cleanup(move || keys.remove());
    let controls = move || {
        view! {
            <div class="row boards">{game_switch(app)}{examples_menu(app)}</div>
            <div class="row actions">
                <button type="button" aria-disabled=move || (!app.history.read().can_undo()).to_string() on:click=move |_| app.undo()>"Undo"</button>
                <button type="button" aria-disabled=move || (!app.history.read().can_redo()).to_string() on:click=move |_| app.redo()>"Redo"</button>
                {super::share::actions()}
            </div>
            {copy_button("primary", "Copy link", move || address::url(&app.config.read()))}
        }
    };
    let has_board = Memo::new(move |_| app.broken_link.read().is_none());
    view! { <header class="top"><h1>"Boardwalk"</h1>{super::answer::glance(app)}{move || has_board.get().then(|| untrack(controls))}</header> }
        .into_any()
}

fn game_switch(app: App) -> AnyView {
    // Each kind of game keeps its board while the other is open.
    let set_aside = StoredValue::new(None::<Config>);
    let switch = move |to_track: bool| {
        if to_track != app.is_track.get_untracked() {
            let kept = set_aside.write_value().replace(app.config.get_untracked());
            let fresh = if to_track { examples::CLASSIC } else { examples::ROOK };
            open(app, kept.filter(|kept| kept.draft.track().is_some() == to_track).unwrap_or_else(|| fresh.config()));
        }
    };
    segmented("Kind of game", &[(true, "Dice track"), (false, "Chess piece")], move || app.is_track.get(), switch)
}

fn examples_menu(app: App) -> AnyView {
    let current = use_example();
    let label =
        move || current.get().map_or("Examples".into(), |place| format!("Examples: {}", examples::ALL[place].name));
    let item = move |example: &'static Example| {
        let note = if app.hidden.get_untracked() { "" } else { example.note };
        menu_item(example.name, note, move || open(app, example.config()))
    };
    menu("examples", label, move || examples::ALL.iter().map(item).collect::<Vec<AnyView>>().into_any())
}

fn undo_keys(app: App, event: &KeyboardEvent) {
    use wasm_bindgen::JsCast;
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    let typing =
        target.is_some_and(|target| target.matches("input[type=text], input[type=number], textarea").unwrap_or(false));
    if typing || !(event.ctrl_key() || event.meta_key()) {
        return;
    }
    match (event.key().to_ascii_lowercase().as_str(), event.shift_key()) {
        ("z", false) => app.undo(),
        ("z", true) | ("y", false) => app.redo(),
        _ => return,
    }
    event.prevent_default();
}
