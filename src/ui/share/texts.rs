//! The dialog for the board's title and the short texts on its squares.

use crate::error::{Result, refuse};
use crate::game::Square;
use crate::ui::kit::{button, text_field};
use crate::ui::state::use_app;
use leptos::ev::SubmitEvent;
use leptos::html::Input;
use leptos::prelude::*;

pub fn texts() -> AnyView {
    let app = use_app();
    let title = text_field(
        "Title",
        "Our class's road safety game",
        move || app.config.read().title.clone(),
        move |title| app.try_edit(|config| config.set_title(title.trim())),
    );
    let squares = Memo::new(move |_| app.config.read().notes.keys().copied().collect::<Vec<Square>>());
    let row = move |square: Square| {
        let name = app.draft.read_untracked().name(square);
        let text = move || app.config.read().notes.get(&square).cloned().unwrap_or_default();
        let set = move |text: &str| app.try_edit(|config| config.set_note(square, text.trim()));
        let field = text_field(format!("Text on {name}"), "", text, set);
        view! { <li><b>{name}</b>{field}{button("quiet", "Remove", move || _ = set(""))}</li> }.into_any()
    };
    view! {
        <p class="note">"These travel in the link, and appear on the printed board and in its pictures."</p>
        <label class="line"><b>"Title"</b>{title}</label>
        <ul class="lines">{move || squares.get().into_iter().map(row).collect::<Vec<_>>()}</ul>
        {new_text()}
        <div class="row"><span class="push">{button("", "Print", move || super::print::print(app))}</span></div>
    }
    .into_any()
}

fn new_text() -> AnyView {
    let app = use_app();
    let (square, text, problem) = (NodeRef::<Input>::new(), NodeRef::<Input>::new(), RwSignal::new(None));
    let add = move || -> Result<()> {
        let (Some(square), Some(text)) = (square.get_untracked(), text.get_untracked()) else { return Ok(()) };
        app.try_edit(|config| match config.draft.square_named(&square.value())? {
            _ if text.value().trim().is_empty() => refuse!("Type a text for the square."),
            taken if config.notes.contains_key(&taken) => refuse!("That square has a text already. Change it above."),
            free => config.set_note(free, text.value().trim()),
        })?;
        text.set_value("");
        square.set_value("");
        _ = square.focus();
        Ok(())
    };
    let on_submit = move |event: SubmitEvent| {
        event.prevent_default();
        problem.set(add().err().map(|error| error.to_string()));
    };
    let selected = app.selected.get_untracked().map(|square| app.draft.read_untracked().name(square));
    view! {
        <form class="line" on:submit=on_submit>
            <input type="text" class="short" aria-label="Square" placeholder="Square" autocomplete="off" value=selected node_ref=square />
            <input type="text" aria-label="Text" placeholder="Look both ways" autocomplete="off" node_ref=text />
            <button>"Add text"</button>
        </form>
        {move || problem.get().map(super::problem)}
    }
    .into_any()
}
