//! Snakes, ladders and special squares as a list to edit.

use crate::error::{Result, quoted, refuse};
use crate::format::link::values;
use crate::game::{Draft, Effect, Square};
use crate::limits;
use crate::ui::kit::{button, labelled, text_field};
use crate::ui::state::{App, use_app};
use leptos::prelude::*;

const PAGE: usize = 40;

pub fn effects() -> AnyView {
    let (app, shown) = (use_app(), RwSignal::new(PAGE));
    let count = Memo::new(move |_| app.draft.read().track().map_or(0, |track| track.effects.len()));
    // Clears the field after each addition.
    let additions = RwSignal::new(0u32);
    let add = move |text: &str| {
        app.try_edit(|config| add_jumps(&mut config.draft, text))?;
        additions.update(|count| *count += 1);
        Ok(())
    };
    let field = NodeRef::<leptos::html::Div>::new();
    leptos::prelude::Effect::new(move || {
        additions.track();
        let input = field.get_untracked().and_then(|field| field.query_selector("input").ok().flatten());
        if let Some(input) = input {
            wasm_bindgen::JsCast::unchecked_into::<web_sys::HtmlInputElement>(input).set_value("");
        }
    });
    view! {
        <h3>"Snakes, ladders and special squares"</h3>
        <div node_ref=field>{labelled("Add snakes and ladders", text_field("Add snakes and ladders", "from-to: 4-14, 16-6", String::new, add))}</div>
        <ul class="effects">
            <For each=move || 0..count.get().min(shown.get()) key=|place| *place children=move |place| line(app, place) />
        </ul>
        {move || (count.get() > shown.get()).then(|| button("link", "Show more", move || shown.update(|shown| *shown += PAGE)))}
    }
    .into_any()
}

fn add_jumps(draft: &mut Draft, text: &str) -> Result<()> {
    values::items(&text.replace(';', ",")).try_for_each(|item| {
        let Some((from, to)) = item.split_once(['-', '–', '→']).or_else(|| item.split_once("to")) else {
            refuse!("{} is not a pair of squares, such as 4-14.", quoted(item))
        };
        draft.place_effect(None, draft.square_named(from)?, Effect::Jump(draft.square_named(to)?))
    })
}

/// The line for whichever effect is at this place in the sorted list.
fn line(app: App, place: usize) -> AnyView {
    let entry = Memo::new(move |last: Option<&(Square, Effect)>| {
        let entry = app
            .draft
            .read()
            .track()
            .and_then(|track| track.effects.iter().nth(place).map(|(&square, effect)| (square, effect.clone())));
        entry.or(last.cloned()).unwrap_or((0, Effect::Again))
    });
    let change = move |text: &str, first: bool| {
        let (old, effect) = entry.get_untracked();
        app.try_edit(|config| {
            let draft = &mut config.draft;
            let (square, effect) = match effect {
                _ if first => (draft.square_named(text)?, effect),
                Effect::Jump(_) => (old, Effect::Jump(draft.square_named(text)?)),
                _ => (old, Effect::Miss(values::whole(text, 1..=limits::MISSED_TURNS.into())? as u8)),
            };
            draft.place_effect(Some(old), square, effect)
        })
    };
    let words = move || match entry.get() {
        (square, Effect::Jump(to)) => (if to > square { "Ladder" } else { "Snake" }, "to", to),
        (_, Effect::Miss(turns)) => ("Miss", "for", turns.into()),
        (_, effect) => (effect.key(), "", 0),
    };
    let has_second = Memo::new(move |_| entry.get().1 != Effect::Again);
    let second = move || {
        let name = format!("Item {}: where it leads, or the turns missed", place + 1);
        has_second
            .get()
            .then(|| untrack(|| text_field(name, "", move || words().2.to_string(), move |text| change(text, false))))
    };
    let remove = move |event: leptos::ev::MouseEvent| {
        // The list closes up, so the last line is the one that goes, and would take the focus with it.
        let line = event_target::<web_sys::Element>(&event)
            .parent_element()
            .filter(|line| line.next_element_sibling().is_none());
        let above = line.and_then(|line| {
            line.previous_element_sibling().or_else(|| line.parent_element()?.previous_element_sibling())
        });
        if let Some(control) = above.and_then(|above| above.query_selector("input").ok().flatten()) {
            _ = wasm_bindgen::JsCast::unchecked_into::<web_sys::HtmlElement>(control).focus();
        }
        app.edit(|config| {
            config.draft.erase(entry.get_untracked().0);
            Ok(())
        });
    };
    view! {
        <li>
            <span class="kind">{move || words().0}</span>
            {text_field(format!("Item {}: its square", place + 1), "", move || entry.get().0.to_string(), move |text| change(text, true))}
            <span class="note">{move || words().1}</span>
            {second}
            <button type="button" class="quiet push" aria-label=move || format!("Remove {}", entry.get().1.title(entry.get().0)) on:click=remove>"×"</button>
        </li>
    }
    .into_any()
}
