//! The row of four figures under the headline.

use crate::chain::ExtFloat;
use crate::format::number;
use crate::ui::query::{Task, use_query};
use crate::worker::length::{AskLandmarks, AskShortest};
use leptos::prelude::*;

/// A figure over its meaning, for a `.figures` row. `name` and `value` are exposed as data attributes.
pub fn figure(name: &'static str, value: Option<ExtFloat>, text: String, meaning: impl Into<String>) -> AnyView {
    let meaning: String = meaning.into();
    view! { <div><strong data-figure=name data-value=value.map(|value| value.to_string())>{text}</strong>" "{meaning}</div> }.into_any()
}

pub fn key_figures() -> AnyView {
    let (shortest, landmarks) = (use_query(|| Some(AskShortest)), use_query(|| Some(AskLandmarks)));
    let row = move || {
        let (quickest, marks) = (shortest.latest(), landmarks.latest());
        if marks.as_deref().is_some_and(Option::is_none) {
            return None;
        }
        let quickest = quickest.and_then(|game| Some(ExtFloat::from(game.as_ref().as_ref()?.turns as f64)));
        let marks = marks.as_deref().and_then(Option::as_ref);
        let turn = |name, turn: Option<ExtFloat>, task: Task, meaning| {
            let absent = if task.is_working() { "…" } else { "unknown" };
            figure(name, turn, turn.map_or(absent.into(), number::figure), meaning)
        };
        let figures = vec![
            turn("shortest", quickest, shortest.task, "shortest game"),
            turn("mode", marks.and_then(|marks| marks.mode), landmarks.task, "most likely"),
            turn("median", marks.and_then(|marks| marks.median), landmarks.task, "half end by"),
            turn("nine-in-ten", marks.and_then(|marks| marks.nine_in_ten), landmarks.task, "9 in 10 end by"),
        ];
        Some(view! { <div class="figures">{figures}</div> }.into_any())
    };
    row.into_any()
}
