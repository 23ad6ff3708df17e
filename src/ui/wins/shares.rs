//! Chances that add up to one, as labelled bars.

use crate::analysis::race::Race;
use crate::chain::Wide;
use crate::format::spoken;
use crate::ui::walk::SEAT_COLOURS;
use leptos::prelude::*;

/// `name` is each chance's `data-figure`. The first bars take `colours`, and the rest the accent.
pub fn share_bars(name: &'static str, shares: Vec<(String, Wide)>, colours: &[&'static str]) -> AnyView {
    let most = shares.iter().fold(f64::MIN_POSITIVE, |most, (_, share)| share.to_f64().max(most));
    let in_doubt = shares.iter().filter(|(_, share)| !share.is_zero()).count() > 1;
    let bar = |(place, (label, share)): (usize, (String, Wide))| {
        view! {
            <li>
                <span>{label}</span>
                <span class="bar"><span style:background=colours.get(place).copied() style:width=format!("{}%", 100.0 * share.to_f64() / most)></span></span>
                <strong data-figure=name data-value=share.to_string()>{spoken::short_of_certain(share, in_doubt)}</strong>
            </li>
        }
        .into_any()
    };
    view! { <ul class="shares">{shares.into_iter().enumerate().map(bar).collect::<Vec<_>>()}</ul> }.into_any()
}

/// Each seat's chance in its token's colour, and nobody's where that is possible.
pub fn seat_bars(name: &'static str, race: &Race, label: &dyn Fn(usize) -> String) -> AnyView {
    let seats = race.seats.iter().enumerate().map(|(seat, &chance)| (label(seat), chance));
    let colours: Vec<_> = SEAT_COLOURS.into_iter().cycle().take(race.seats.len()).chain(["var(--muted)"]).collect();
    share_bars(name, seats.chain((!race.nobody.is_zero()).then(|| ("Nobody".into(), race.nobody))).collect(), &colours)
}
