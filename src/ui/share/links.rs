//! The Share dialog: the link, one that hides the answers, and a frame for another page.

use crate::format::markup::escaped;
use crate::format::{Config, Embed};
use crate::picture::sheet::Sheet;
use crate::ui::address;
use crate::ui::kit::{checkbox, copy_button, segmented};
use crate::ui::state::use_app;
use leptos::prelude::*;
use web_sys::{FocusEvent, HtmlTextAreaElement};

fn snippet(config: &Config) -> String {
    let (width, height) = match config.view.embed {
        Some(Embed::Both) => (900, 690),
        Some(Embed::Chart) => (600, 470),
        _ => (520, 810),
    };
    // On a narrow screen the chart goes under the board, and the frame must grow for it.
    let growth = if config.view.embed == Some(Embed::Both) { ";min-height:min(1180px,(740px - 100vw)*99)" } else { "" };
    format!(
        r#"<iframe src="{}" title="{}" width="{width}" height="{height}" loading="lazy" style="max-width:100%;border:0{growth}"></iframe>"#,
        escaped(&address::url(config)),
        escaped(Sheet::plain(config).title())
    )
}

pub fn share() -> AnyView {
    let app = use_app();
    let (hide, embed) = (RwSignal::new(app.hidden.get_untracked()), RwSignal::new(Embed::Board));
    let shared = move |embed: Option<Embed>| {
        let mut config = app.config.get();
        (config.view.hide_answers, config.view.embed) = (hide.get(), embed);
        config
    };
    let choices = [(Embed::Board, "Board"), (Embed::Chart, "Chart"), (Embed::Both, "Both")];
    view! {
        {checkbox("Hide the answers, so that people can guess first", move || hide.get(), move |hidden| hide.set(hidden))}
        <h3>"Link"</h3>
        <p class="note">"It holds the whole board, with the tab and the layer that you have open."</p>
        {copyable("Link", "Copy the link", Signal::derive(move || address::url(&shared(None))))}
        <h3>"Embed"</h3>
        <p class="note">"A live, read-only view for a blog or a lesson page. The chart is that of Length, or of Who wins, Simulate, Zones or Other sizes if you have it open."</p>
        {segmented("What the embed shows", &choices, move || embed.get(), move |choice| embed.set(choice))}
        {copyable("HTML snippet", "Copy the snippet", Signal::derive(move || snippet(&shared(Some(embed.get())))))}
    }
    .into_any()
}

fn copyable(name: &'static str, action: &'static str, text: Signal<String>) -> AnyView {
    let select = |event: FocusEvent| event_target::<HtmlTextAreaElement>(&event).select();
    view! {
        <textarea aria-label=name readonly rows="3" prop:value=text on:focus=select></textarea>
        <div class="row">{copy_button("", action, move || text.get())}</div>
    }
    .into_any()
}
