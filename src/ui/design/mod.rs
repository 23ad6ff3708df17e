//! The Design tab: what each part of a board does, and help with making a better one.

mod compare;

use super::kit::segmented;
use super::state::use_app;
use super::track::{dice, generate, influences, preview};
use crate::format::Config;
use leptos::prelude::*;
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Influences,
    Generate,
    Compare,
    Dice,
}

/// What the tab remembers while another is open.
#[derive(Clone, Copy)]
struct Desk {
    part: RwSignal<Part>,
    pinned: RwSignal<Option<Arc<Config>>>,
    form: RwSignal<generate::Form>,
}

/// Call once for the page: a jump being placed is previewed whichever tab is open.
pub fn install() {
    provide_context(Desk {
        part: RwSignal::new(Part::Influences),
        pinned: RwSignal::new(None),
        form: RwSignal::default(),
    });
    preview::paint();
}

pub fn tab() -> AnyView {
    const PARTS: [(Part, &str); 4] = [
        (Part::Influences, "What each jump does"),
        (Part::Generate, "Generate"),
        (Part::Compare, "Compare"),
        (Part::Dice, "Other dice"),
    ];
    let (app, desk) = (use_app(), expect_context::<Desk>());
    let part = Memo::new(move |_| if app.is_track.get() { desk.part.get() } else { Part::Compare });
    let chooser = move || {
        app.is_track
            .get()
            .then(|| segmented("Design tools", &PARTS, move || part.get(), move |part| desk.part.set(part)))
    };
    let content = move || {
        let part = part.get();
        untrack(|| match part {
            Part::Influences => influences::panel(),
            Part::Generate => generate::panel(desk.form),
            Part::Compare => compare::panel(desk.pinned),
            Part::Dice => dice::panel(),
        })
    };
    view! { {chooser}{content} }.into_any()
}
