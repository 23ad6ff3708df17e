//! Getting boards in and out: importing, exporting, printing, sharing and saving.

mod embed;
mod import;
mod links;
mod picture;
mod print;
mod saved;
mod storage;
mod texts;

pub use embed::embed;
pub use print::prepare_for_printing;
pub use storage::{draft, keep_draft};

use super::board::use_board;
use super::kit::{button, dialog, download, file_name, later_view, menu, menu_item, task_status};
use super::query::{Status, use_query};
use super::state::{App, use_app};
use crate::format::{Config, export};
use crate::worker::files::{AskExport, Export};
use leptos::prelude::*;

/// The header's Import button and Export menu, with their dialogs.
pub fn actions() -> AnyView {
    let [importing, sharing, texts, saved] = [(); 4].map(|()| RwSignal::new(false));
    let (dialogs, wanted) = ([sharing, saved, texts], RwSignal::new(None));
    let items = move || later_view!(dialogs: Dialogs, wanted: RwSignal<Option<Export>> => export_menu(dialogs, wanted));
    vec![
        button("", "Import", move || importing.set(true)),
        menu("right export", || "Export".into(), items),
        import::import_dialog(importing),
        dialog("Share or embed", sharing, || later_view!(=> links::share())),
        dialog("Title and texts", texts, || later_view!(=> texts::texts())),
        dialog("Saved boards", saved, move || later_view!(saved: RwSignal<bool> => saved::saved_boards(saved))),
        worked_out_export(wanted),
    ]
    .into_any()
}

type Dialogs = [RwSignal<bool>; 3];

fn export_menu([sharing, saved, texts]: Dialogs, wanted: RwSignal<Option<Export>>) -> AnyView {
    let (app, board) = (use_app(), use_board());
    let squares = move || save(app, "squares", "csv", "text/csv", &export::squares(&app.config.read_untracked()));
    let items = [
        Some(menu_item("Share or embed…", "Hide the answers, or put it on a blog", move || sharing.set(true))),
        Some(menu_item("Saved boards…", "", move || saved.set(true))),
        Some(menu_item("Title and texts…", "", move || texts.set(true))),
        Some(menu_item("Print", "A board to play on, with its rules", move || print::print(app))),
        Some(view! { <hr /> }.into_any()),
        Some(menu_item("Board as PNG", "", move || picture::save_png(app, board))),
        Some(menu_item("Board as SVG", "", move || picture::save_svg(app, board))),
        app.is_track.get().then(|| menu_item("Snakes and ladders as CSV", "", squares)),
        (!app.hidden.get())
            .then(|| menu_item("Report as JSON", "Every figure, unrounded", move || wanted.set(Some(Export::Report)))),
        Some(menu_item("PRISM model", "The chain, for a model checker", move || wanted.set(Some(Export::Prism)))),
    ];
    items.into_iter().flatten().collect::<Vec<AnyView>>().into_any()
}

/// Saves a file once the worker has made it. Meanwhile, or if it fails, a message says how it is getting on.
fn worked_out_export(wanted: RwSignal<Option<Export>>) -> AnyView {
    let app = use_app();
    let asked = use_query(move || Some(AskExport(wanted.get()?, app.config.get())));
    Effect::new(move || {
        let Some(text) = asked.answer() else { return };
        match wanted.get_untracked() {
            Some(Export::Prism) => save(app, "model", "prism", "text/plain", &text),
            _ => save(app, "report", "json", "application/json", &text),
        }
        wanted.set(None);
    });
    Effect::new(move || match asked.task.status() {
        Status::Failed(error) => {
            app.alert(error.to_string());
            wanted.set(None);
        }
        Status::Cancelled => wanted.set(None),
        _ => {}
    });
    view! { <div class="exporting">{task_status("Preparing the file", asked.task)}</div> }.into_any()
}

fn name_for(app: App, what: &str, extension: &str) -> String {
    file_name(&format!("{} {what}", app.config.read_untracked().title), extension)
}

fn save(app: App, what: &str, extension: &str, media_type: &str, text: &str) {
    download(&name_for(app, what, extension), media_type, text);
}

/// One undoable step, which leaves the view as it is.
fn replace_board(app: App, config: Config) -> bool {
    app.edit(|now| {
        *now = Config { view: now.view.clone(), ..config };
        Ok(())
    })
}

fn problem(text: String) -> AnyView {
    view! { <p class="problem" role="alert">{text}</p> }.into_any()
}
