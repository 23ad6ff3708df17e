//! Which example is open.

use super::state::use_app;
use crate::format::examples;
use leptos::prelude::*;

/// The example that the board is, if it is one.
pub fn use_example() -> Memo<Option<usize>> {
    let app = use_app();
    let drafts: Vec<_> = examples::ALL.iter().map(|example| example.config().draft).collect();
    Memo::new(move |_| drafts.iter().position(|draft| *draft == **app.draft.read()))
}
