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
use crate::game::{Draft, Feature};
use leptos::prelude::*;

const TOPICS: [(Topic, &str); 5] = [
    (Topic::Exact, "Exact"),
    (Topic::Zones, "Zones"),
    (Topic::Matrices, "Matrices"),
    (Topic::Sizes, "Sizes"),
    (Topic::Mobility, "Mobility"),
];

fn applies(topic: Topic, draft: &Draft) -> bool {
    match topic {
        Topic::Exact | Topic::Matrices => true,
        Topic::Zones => draft.has_target(),
        Topic::Sizes => draft.has_target() && draft.has(Feature::Grid),
        Topic::Mobility => draft.has(Feature::Mobility),
    }
}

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
    let offered = Memo::new(move |_| {
        TOPICS.into_iter().filter(|&(topic, _)| applies(topic, &app.draft.read())).collect::<Vec<_>>()
    });
    let topic = Memo::new(move |_| {
        Some(app.view.read().topic).filter(|&topic| applies(topic, &app.draft.read())).unwrap_or_default()
    });
    let choices = move || {
        segmented("Topic", &offered.get(), move || topic.get(), move |topic| app.set_view(|view| view.topic = topic))
    };
    let content = move || {
        let topic = topic.get();
        untrack(|| topic_panel(topic))
    };
    view! { <div class="switches topics">{choices}</div>{content} }.into_any()
}
