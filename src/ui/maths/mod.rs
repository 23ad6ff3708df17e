//! The maths tab: one topic at a time, and the link says which.

mod equations;
mod exact;
mod fraction;
mod sizes;
mod zones;

pub use fraction::exact_mean;

use super::kit::segmented;
use super::state::use_app;
use crate::format::Topic;
use leptos::prelude::*;

/// The last is for pieces only.
const TOPICS: [(Topic, &str); 5] = [
    (Topic::Exact, "Exact"),
    (Topic::Zones, "Zones"),
    (Topic::Matrices, "Matrices"),
    (Topic::Sizes, "Other sizes"),
    (Topic::Mobility, "Mobility"),
];

fn topic_panel(topic: Topic) -> AnyView {
    match topic {
        Topic::Exact => exact::panel(),
        Topic::Zones => zones::panel(),
        Topic::Matrices => super::matrices::panel(),
        Topic::Sizes => sizes::panel(),
        Topic::Mobility => super::piece::mobility::mobility(),
    }
}

pub fn panel() -> AnyView {
    let app = use_app();
    let topic = Memo::new(move |_| match app.view.read().topic {
        Topic::Mobility if app.is_track.get() => Topic::Exact,
        topic => topic,
    });
    let choices = move || {
        let offered = &TOPICS[..TOPICS.len() - usize::from(app.is_track.get())];
        segmented("Topic", offered, move || topic.get(), move |topic| app.set_view(|view| view.topic = topic))
    };
    let content = move || {
        let topic = topic.get();
        untrack(|| topic_panel(topic))
    };
    view! { <div class="switches topics">{choices}</div>{content} }.into_any()
}
