//! Play, step, restart, the walk's settings and its commentary.

use super::Walker;
use crate::ui::kit::{button, checkbox, labelled, later_view, menu, number_field, segmented};
use leptos::prelude::*;

const SPEEDS: [(f64, &str); 5] = [(0.5, "½×"), (1.0, "1×"), (2.0, "2×"), (4.0, "4×"), (30.0, "30×")];

impl Walker {
    pub fn controls(self) -> AnyView {
        let label = move || match (self.playing.get(), self.walk.read().is_over()) {
            (true, _) => "Pause",
            (false, true) => "Play another",
            (false, false) => "Play",
        };
        let speed = move || {
            format!(
                "Speed {}",
                SPEEDS.iter().find(|(speed, _)| *speed == self.speed.get()).map_or("", |(_, name)| name)
            )
        };
        let restart = move || {
            self.playing.set(false);
            untrack(|| self.restart());
        };
        let commentary = move || {
            let (roll, words) = self.latest.get()?;
            Some(
                view! { {roll.map(|roll| view! { <b class="die" aria-hidden="true">{roll}</b> })}<span>{words}</span> },
            )
        };
        let walker = self;
        let settings = move || later_view!(walker: Walker => walker.settings());
        view! {
            <div class="row walk">
                <button type="button" class="primary play" class:pause=self.playing on:click=move |_| untrack(|| self.play_or_pause())>{label}</button>
                <button type="button" aria-disabled=move || self.walk.read().is_over().to_string() on:click=move |_| untrack(|| self.step())>"Step"</button>
                {button("", "Restart", restart)}
                {menu("up", speed, settings)}
                <p class="commentary note" aria-live=move || if self.playing.get() { "off" } else { "polite" }>{commentary}</p>
            </div>
        }
        .into_any()
    }

    fn settings(self) -> AnyView {
        let app = self.app;
        let seed = number_field(
            "Seed",
            0..=u64::MAX,
            move || app.view.read().seed,
            move |seed| app.set_view(|view| view.seed = seed),
        );
        view! {
            {segmented("Speed", &SPEEDS, move || self.speed.get(), move |speed| self.speed.set(speed))}
            {checkbox("Race all the players", move || self.racing.get(), move |racing| self.racing.set(racing))}
            {labelled("Seed", seed)}
            <p class="note">"The same seed plays the same game, and the link carries it."</p>
        }
        .into_any()
    }
}
