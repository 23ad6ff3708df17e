//! Chances that add up to one, as labelled bars.

use crate::analysis::race::Race;
use crate::chain::ExtFloat;
use crate::format::spoken;
use crate::picture::chart::{Palette, Tone};
use crate::ui::state::use_app;
use leptos::prelude::*;

/// `name` is each chance's `data-figure`.
pub fn share_bars(name: &'static str, shares: Vec<(String, ExtFloat)>) -> AnyView {
    bars(name, shares, &[], ExtFloat::ZERO)
}

/// Each seat's chance in its token's colour, and nobody's where that is possible.
pub fn seat_bars(name: &'static str, race: &Race, label: &dyn Fn(usize) -> String) -> AnyView {
    let seats = race.seats.iter().enumerate().map(|(seat, &chance)| (label(seat), chance));
    let shares = seats.chain((!race.nobody.is_zero()).then(|| ("Nobody".into(), race.nobody))).collect();
    let palette = Palette::new(use_app().dark.get());
    let colours: Vec<String> =
        (0..race.seats.len()).map(Tone::Hue).chain([Tone::Muted]).map(|tone| palette.css(tone)).collect();
    bars(name, shares, &colours, race.floor)
}

/// The first bars take `colours`, and the rest the accent. A share under `floor` gets no figure.
fn bars(name: &'static str, shares: Vec<(String, ExtFloat)>, colours: &[String], floor: ExtFloat) -> AnyView {
    let contested = shares.iter().filter(|(_, share)| !share.is_zero() || *share < floor).count() > 1;
    let bar = |(place, (label, share)): (usize, (String, ExtFloat))| {
        let text = if share < floor { "next to none".into() } else { spoken::short_of_certain(share, contested) };
        let width = format!("{:.2}%", 100.0 * share.to_f64());
        view! {
            <li>
                <span>{label}</span>
                <span class="bar"><span style:background=colours.get(place).cloned() style:width=width></span></span>
                <strong data-figure=name data-value=share.to_string()>{text}</strong>
            </li>
        }
        .into_any()
    };
    view! { <ul class="shares">{shares.into_iter().enumerate().map(bar).collect::<Vec<_>>()}</ul> }.into_any()
}
