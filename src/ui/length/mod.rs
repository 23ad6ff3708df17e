//! The Length tab: how the game's length is spread, and the chances at any turn.

mod curve;
mod details;
mod key_figures;
mod turn;

pub use key_figures::{figure, key_figures};

use super::kit::task_status;
use super::query::use_query;
use super::state::use_app;
use crate::limits;
use crate::worker::length::{AskLandmarks, AskOutline};
use leptos::prelude::*;

/// The turn shown, and the slider's end, where no game finishes and so no curve suggests them.
const WITHOUT_CURVE: (u64, u64) = (10, 100);

pub fn panel() -> AnyView {
    let app = use_app();
    let log = RwSignal::new(false);
    let landmarks = use_query(|| Some(AskLandmarks));
    let outline = use_query(move || Some(AskOutline { far: log.get() }));
    let finishes = Memo::new(move |_| landmarks.latest().is_none_or(|landmarks| landmarks.is_some()));
    let askable = |turn: f64| (turn as u64).min(limits::TURN);
    let last = Memo::new(move |_| {
        let last = outline.latest().and_then(|outline| outline.turns.last().copied());
        last.map_or(WITHOUT_CURVE.1, |last| askable(last.to_f64()))
    });
    let playing = RwSignal::new(None);
    // Until a turn is asked about, it is the median.
    let turn = Memo::new(move |_| {
        playing.get().or(app.turn.get()).or_else(|| match &*landmarks.latest()? {
            Some(landmarks) => Some(landmarks.median.map_or(last.get(), |median| askable(median.to_f64()))),
            None => Some(WITHOUT_CURVE.0),
        })
    });
    let cut_off = move || {
        let reason = landmarks.answer().filter(|_| !landmarks.task.is_working())?.as_ref().as_ref()?.cut_off.clone()?;
        Some(
            view! { <p class="note" role="status">{format!("Only the start of the curve is known. {reason}")}</p> }
                .into_any(),
        )
    };
    let chart = move || match finishes.get() {
        true => untrack(|| curve::curve(outline, log, turn)),
        false => view! { <p>"No game from this start ever finishes, so there is no length to chart."</p> }.into_any(),
    };
    let parts = vec![
        key_figures(),
        chart.into_any(),
        task_status("Playing out the turns", landmarks.task),
        cut_off.into_any(),
        turn::turn_controls(turn, last, playing),
        details::ends(),
        (move || finishes.get().then(|| untrack(details::details))).into_any(),
    ];
    parts.into_any()
}
