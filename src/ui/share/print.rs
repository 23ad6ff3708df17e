//! Printing gives a board to play on, from the menu or from the browser's own command.

use crate::error::Result;
use crate::format::plan;
use crate::later::{arrived, later};
use crate::picture::drawing::can_be_drawn;
use crate::ui::board::{Board, use_board};
use crate::ui::kit::finish_typing;
use crate::ui::state::App;
use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::UnwrapThrowExt;

/// With more, a square would be under 5 mm wide.
const WIDEST: usize = 40;

fn fits(app: App) -> bool {
    let draft = app.draft.get_untracked();
    draft.size.columns.max(draft.size.rows) <= WIDEST && can_be_drawn(&draft)
}

pub fn print(app: App) {
    if fits(app) {
        _ = window().print();
    } else if !can_be_drawn(&app.draft.read_untracked()) {
        app.alert("This graph is too large to draw, so it cannot be printed. Export its arrows instead.");
    } else {
        app.alert(format!(
            "The limit for a board on one page is {WIDEST} squares a side. Save it as a picture instead."
        ));
    }
}

/// The style sheet hides all else while the sheet exists. Printing does not wait, so if the code that draws the sheet
/// has not arrived, the browser's menu prints the page as it is.
pub fn prepare_for_printing(app: App) {
    let sheet = document().create_element("div").unwrap_throw();
    sheet.set_class_name("print-sheet");
    let (finished, board) = (sheet.clone(), use_board());
    window_event_listener_untyped("beforeprint", move |_| {
        finish_typing();
        if let Some(svg) = arrived(drawer()).and_then(|draw| draw(app, board)) {
            sheet.set_inner_html(&svg);
            _ = document().body().map(|body| body.append_child(&sheet));
            mark_page(true);
        }
    });
    window_event_listener_untyped("afterprint", move |_| {
        finished.remove();
        mark_page(false);
    });
    // Once the release is stored for offline use, which boot.js announces, loading the rest costs no download.
    window_event_listener_untyped("boardwalk-stored", |_| spawn_local(async { _ = drawer().await }));
    window_event_listener(ev::keydown, |event| {
        if (event.ctrl_key() || event.meta_key()) && event.key() == "p" && arrived(drawer()).is_none() {
            event.prevent_default();
            spawn_local(async {
                _ = drawer().await;
                _ = window().print();
            });
        }
    });
}

type Draw = fn(App, Board) -> Option<String>;

fn drawer() -> impl Future<Output = Result<Draw>> {
    later!("page", Draw, draw)
}

fn draw(app: App, board: Board) -> Option<String> {
    (fits(app) && app.broken_link.read_untracked().is_none()).then(|| {
        let mut config = app.config.get_untracked();
        if let Some(policy) = untrack(|| app.policy.answer().filter(|_| !app.hidden.get())) {
            plan::write_on(&mut config, &app.game.read_untracked(), &policy);
        }
        board.sheet(&config).svg()
    })
}

fn mark_page(printing: bool) {
    _ = document().document_element().map(|root| root.class_list().toggle_with_force("printing", printing));
}
