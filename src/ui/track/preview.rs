//! While one end of a jump is being placed, every square shows the mean that it would give.

use crate::picture::heat::{Heat, HeatKind};
use crate::ui::overlay::use_overlay;
use crate::ui::query::{Status, use_query};
use crate::ui::state::{Placing, use_app};
use crate::worker::design::AskPlacings;
use leptos::prelude::*;

pub fn paint() {
    let app = use_app();
    let means = use_query(move || {
        let Placing { fixed, moves_foot, replaces } = app.placing.get().filter(|_| !app.hidden.get())?;
        Some(AskPlacings { fixed, moves_foot, replaces })
    });
    use_overlay(move || {
        let (placing, means) = (app.placing.get()?, means.answer()?);
        let now = app.summary.answer().and_then(|summary| summary.mean);
        let (title, unit) = match placing.moves_foot {
            true => ("Mean of the games that finish, if it began here", "turns if it began here"),
            false => ("Mean of the games that finish, if it ended here", "turns if it ended here"),
        };
        Some(Heat::new(title, unit, now.map_or(HeatKind::Range, HeatKind::Around), means).into())
    });
    Effect::new(move || {
        if let Status::Failed(error) = means.task.status() {
            app.notify(format!("No preview. {error}"));
        }
    });
}
