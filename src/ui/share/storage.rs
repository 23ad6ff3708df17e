//! The draft and the saved boards in the browser's storage, each as its link. A board has a key of its own, so that
//! two tabs cannot undo each other's saves.

use crate::error::{Error, Result};
use crate::format::{Config, View, link};
use crate::ui::state::App;
use leptos::prelude::*;
use web_sys::Storage;

const DRAFT: &str = "boardwalk.draft";
/// One a line, newest first.
const EARLIER_DRAFTS: &str = "boardwalk.earlier-drafts";
const MOST_EARLIER_DRAFTS: usize = 10;
/// Followed by the board's name.
const BOARD: &str = "boardwalk.board.";

fn storage() -> Result<Storage> {
    let blocked = "This browser blocks storage, so boards and the draft are not saved. Copy the link to keep a board.";
    window().local_storage().ok().flatten().ok_or_else(|| Error::new(blocked))
}

fn get(key: &str) -> Option<String> {
    storage().ok()?.get_item(key).ok()?
}

fn set(key: &str, value: &str) -> Result<()> {
    let full = "This browser's storage is full, so the board was not saved. Delete a saved board, or copy the link.";
    storage()?.set_item(key, value).map_err(|_| Error::new(full))
}

/// The board without the way that it is being looked at.
pub fn stored_form(config: &Config) -> String {
    link::shortest(&Config { view: View::default(), ..config.clone() })
}

pub fn draft() -> Option<String> {
    get(DRAFT)
}

pub fn earlier_drafts() -> Vec<String> {
    get(EARLIER_DRAFTS).unwrap_or_default().lines().map(String::from).collect()
}

/// A stored draft that is not the board being edited came from another visit or another tab, and is set aside.
fn replace_draft(before: &str, after: &str) -> Result<()> {
    if let Some(other) = draft().filter(|stored| stored != before && stored != after) {
        let mut earlier = earlier_drafts();
        earlier.retain(|draft| *draft != other && draft != before);
        earlier.insert(0, other);
        earlier.truncate(MOST_EARLIER_DRAFTS);
        set(EARLIER_DRAFTS, &earlier.join("\n"))?;
    }
    set(DRAFT, after)
}

/// Saves the draft after each of the person's own edits, and says once if that fails.
pub fn keep_draft(app: App) {
    let mut saved = (app.edits.get_untracked(), app.config.get_untracked());
    let failing = StoredValue::new(false);
    Effect::new(move || {
        let now = (app.edits.get(), app.config.get());
        if app.dragging.get() {
            return;
        }
        if now.0 != saved.0 && now.1.view.embed.is_none() {
            let (before, after) = (saved.1.clone(), now.1.clone());
            app.chore(move || {
                let outcome = replace_draft(&stored_form(&before), &stored_form(&after));
                if let (Err(error), false) = (&outcome, failing.get_value()) {
                    app.alert(error.to_string());
                }
                failing.set_value(outcome.is_err());
            });
        }
        saved = now;
    });
}

/// Names and links, by name.
pub fn boards() -> Result<Vec<(String, String)>> {
    let storage = storage()?;
    let keys = js_sys::Object::keys(&storage).sort();
    let board = |key: String| Some((key.strip_prefix(BOARD)?.to_string(), get(&key)?));
    Ok(keys.iter().filter_map(|key| board(key.as_string()?)).collect())
}

pub fn board(name: &str) -> Option<String> {
    get(&format!("{BOARD}{name}"))
}

pub fn save_board(name: &str, link: &str) -> Result<()> {
    set(&format!("{BOARD}{name}"), link)
}

pub fn delete_board(name: &str) {
    _ = storage().map(|storage| storage.remove_item(&format!("{BOARD}{name}")));
}
