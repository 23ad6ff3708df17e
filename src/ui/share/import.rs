//! The Import dialog: text in, a preview of what was understood, then one undoable step.

use crate::format::import::Imported;
use crate::format::{Config, number};
use crate::game::{Effect, Square};
use crate::limits;
use crate::picture::sheet::Sheet;
use crate::ui::kit::{button, dialog, later_view};
use crate::ui::query::{Status, use_query};
use crate::ui::state::{App, use_app};
use crate::worker::files::AskImport;
use leptos::ev::{self, DragEvent, Event};
use leptos::prelude::*;
use std::sync::Arc;
use wasm_bindgen::prelude::*;
use web_sys::{File, FileReader, HtmlInputElement};

const MOST_LISTED: usize = 40;
const HINT: &str = "Ladders: 1-38, 4-14, 9-31\nSnakes: 16 to 6, 47 to 26\nThrow again: 39\nMiss a turn: 46";

pub fn import_dialog(open: RwSignal<bool>) -> AnyView {
    let (app, file) = (use_app(), RwSignal::new(Vec::new()));
    let carries_files =
        |event: &DragEvent| event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0));
    let over = window_event_listener(ev::dragover, move |event| {
        if carries_files(&event) {
            event.prevent_default();
        }
    });
    let dropped = window_event_listener(ev::drop, move |event| {
        if let Some(dropped) = event.data_transfer().and_then(|data| data.files()?.get(0)) {
            event.prevent_default();
            read(app, &dropped, file);
            open.set(true);
        }
    });
    on_cleanup(move || [over, dropped].into_iter().for_each(WindowListenerHandle::remove));
    dialog(
        "Import a board",
        open,
        move || later_view!(open: RwSignal<bool>, file: RwSignal<Vec<u8>> => content(open, file)),
    )
}

fn read(app: App, source: &File, file: RwSignal<Vec<u8>>) {
    let reader = FileReader::new().unwrap_throw();
    let finished = reader.clone();
    let done = Closure::once_into_js(move || match finished.result().ok().filter(JsValue::is_object) {
        Some(buffer) => _ = file.try_set(js_sys::Uint8Array::new(&buffer).to_vec()),
        None => app.alert("The file could not be read."),
    });
    reader.set_onloadend(Some(done.unchecked_ref()));
    // One byte past the limit is enough to be refused by name.
    _ = source
        .slice_with_i32_and_i32(0, limits::TEXT_BYTES as i32 + 1)
        .and_then(|part| reader.read_as_array_buffer(&part));
}

fn content(open: RwSignal<bool>, file: RwSignal<Vec<u8>>) -> AnyView {
    let app = use_app();
    let asked = use_query(move || {
        let file = file.get();
        (!file.trim_ascii().is_empty()).then(|| AskImport { file, current: app.config.get() })
    });
    let choose = move |event: Event| {
        let input = event_target::<HtmlInputElement>(&event);
        if let Some(chosen) = input.files().and_then(|files| files.get(0)) {
            read(app, &chosen, file);
        }
        input.set_value("");
    };
    let apply = move || {
        let Some(imported) = asked.answer() else { return };
        open.set(false);
        if app.adopt(imported.config.clone()) {
            file.set(Vec::new());
        }
    };
    let outcome = move || match (asked.task.status(), asked.latest()) {
        (Status::Failed(error), _) => super::problem(error.to_string()),
        (_, Some(imported)) => preview(&imported, &app.config.read(), Arc::new(apply)),
        _ => ().into_any(),
    };
    view! {
        <p class="note">"Paste cells from a spreadsheet, a typed list or code, or drop a file here. Boardwalk's own CSV, reports and links work too."</p>
        <textarea aria-label="Text to import" rows="6" spellcheck="false" placeholder=HINT autofocus
            prop:value=move || String::from_utf8_lossy(&file.read()).into_owned()
            on:input=move |event| file.set(event_target_value(&event).into_bytes())></textarea>
        <label class="choose-file">"Choose a file"<input type="file" on:change=choose /></label>
        {outcome}
    }
    .into_any()
}

fn preview(imported: &Imported, current: &Config, apply: Arc<dyn Fn() + Send + Sync>) -> AnyView {
    let (config, draft) = (&imported.config, &imported.config.draft);
    let grown = !imported.whole && current.draft.track().is_some() && draft.last() > current.draft.last();
    let size = format!("{} × {}", draft.size.columns, draft.size.rows);
    let (effect, action) = match current.draft.track() {
        _ if imported.whole => (format!("A whole {size} board, with its own rules."), "Open this board"),
        Some(_) if grown => (
            format!(
                "These need more than your {} squares. The board will be {size}, with {}.",
                current.draft.last(),
                draft.last()
            ),
            "Grow the board and import",
        ),
        Some(_) => ("These replace what is on your board. Its size and rules stay.".into(), "Put on the board"),
        None => (format!("These go on a new {size} dice track."), "Put on the board"),
    };
    let line = |text: String| view! { <li>{text}</li> }.into_any();
    let understood: Vec<AnyView> = understood(config, current).into_iter().map(line).collect();
    let left_out: Vec<AnyView> = imported.notices().iter().cloned().map(line).collect();
    view! {
        <div class="preview">
            <div aria-hidden="true" inner_html=Sheet::plain(config).thumbnail()></div>
            <div class="stack" role="status"><ul>{understood}</ul><p>{effect}</p><ul class="note">{left_out}</ul></div>
        </div>
        <div class="row"><span class="push">{button("primary", action, move || apply())}</span></div>
    }
    .into_any()
}

/// A line for each kind of square, such as "2 ladders: 4 → 14, 9 → 31".
fn understood(config: &Config, current: &Config) -> Vec<String> {
    let mut kinds =
        ["ladder", "snake", "throw-again square", "miss-a-turn square", "text"].map(|kind| (kind, Vec::new()));
    let name = |square: Square| config.draft.name(square);
    for (&square, effect) in config.draft.track().into_iter().flat_map(|track| &track.effects) {
        let (kind, item) = match *effect {
            Effect::Jump(to) => (usize::from(to < square), format!("{square}\u{a0}→\u{a0}{to}")),
            Effect::Card(_) | Effect::Repeat | Effect::Hold => continue,
            Effect::Again => (2, name(square)),
            Effect::Miss(1) => (3, name(square)),
            Effect::Miss(turns) => (3, format!("{square} ({turns} turns)")),
        };
        kinds[kind].1.push(item);
    }
    let new_notes = config.notes.keys().filter(|_| config.notes != current.notes);
    kinds[4].1.extend(new_notes.map(|&square| format!("on {}", name(square))));
    let lines = kinds.iter().filter(|(_, items)| !items.is_empty()).map(|(kind, items)| {
        let more = if items.len() > MOST_LISTED { ", …" } else { "" };
        format!(
            "{}: {}{more}",
            number::counted(items.len() as u64, kind),
            items[..items.len().min(MOST_LISTED)].join(", ")
        )
    });
    (config.title != current.title && !config.title.is_empty())
        .then(|| format!("Title: {}", config.title))
        .into_iter()
        .chain(lines)
        .collect()
}
