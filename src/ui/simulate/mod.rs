//! The Simulate tab: seeded games set beside the exact answers.

mod plots;
mod theory;
mod verdict;

use super::chart::chart;
use super::figures::{among, differences};
use super::kit::{button, labelled, number_field, segmented, task_status};
use super::overlay::use_overlay;
use super::query::use_query;
use super::state::{App, use_app};
use crate::analysis::simulation::Simulation;
use crate::chain::ExtFloat;
use crate::format::Setting;
use crate::format::number;
use crate::picture::heat::{Heat, HeatKind};
use crate::ui::kept::kept;
use crate::worker::length::AskOutline;
use crate::worker::simulation::AskSimulation;
use leptos::prelude::*;
use std::sync::Arc;
use theory::Theory;

/// Number fields hold whole numbers exactly only so far.
const LAST_SEED: u64 = (1 << 53) - 1;

/// Which visits the board shows.
#[derive(Clone, Copy, PartialEq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
enum Visits {
    Simulated,
    Exact,
    Difference,
    Off,
}

pub fn simulate() -> AnyView {
    let app = use_app();
    let (games, visits) = (kept(Setting::Games, 0), kept(Setting::SimulatedVisits, Visits::Simulated));
    let seed = Memo::new(move |_| app.view.read().seed);
    let run = use_query(move || {
        Some(AskSimulation { games: Some(games.get()).filter(|&games| games > 0)?, seed: seed.get() })
    });
    let outline = use_query(|| Some(AskOutline { far: false }));
    use_overlay(move || Some(heat(app, &*run.answer()?, visits.get())?.into()));

    let play = |count: u64| {
        let start = move || {
            games.set(count);
            run.task.retry();
        };
        view! {
            <button type="button" aria-label=format!("Play {}", number::counted(count, "game")) on:click=move |_| start()
                aria-pressed=move || (games.get() == count).to_string()>{number::whole(count)}</button>
        }.into_any()
    };
    let set_seed = move |seed: u64| app.set_view(|view| view.seed = seed);
    let seeding = vec![
        labelled("Seed", number_field("Seed", 0..=LAST_SEED, move || seed.get(), set_seed)),
        button("", "Next seed", move || set_seed(seed.get_untracked() % LAST_SEED + 1)),
        view! { <span class="note">"The same seed plays the same games."</span> }.into_any(),
    ];
    let verdict = move || run.answer().map(|answer| verdict::verdict(app, &answer, run.task.status()));
    let lengths = chart(move || plots::lengths(run.answer().as_deref(), outline.answer().as_deref(), app.turn_word()));
    let means = chart(move || plots::means(&*run.answer()?, Theory::of(app), app.turn_word(), among(app)));
    let choices = [
        (Visits::Simulated, "Simulated"),
        (Visits::Exact, "Exact"),
        (Visits::Difference, "Difference"),
        (Visits::Off, "Off"),
    ];
    let painting = segmented("Visits on the board", &choices, move || visits.get(), move |chosen| visits.set(chosen));
    view! {
        <div class="row"><span>"Play"</span>{Vec::from([1, 1_000, 1_000_000].map(play))}<span>"games"</span></div>
        {task_status("Playing", run.task)}
        {verdict}
        {lengths}
        {means}
        <div class="row switches painting" hidden=move || games.get() == 0><span class="note">"Visits on the board"</span>{painting}</div>
        <div class="row seeding">{seeding}</div>
    }
    .into_any()
}

fn heat(app: App, run: &Simulation, visits: Visits) -> Option<Heat> {
    let (title, kind, figures) = match visits {
        Visits::Off => return None,
        Visits::Simulated => {
            // A game is stopped as it enters a trap, where it would have stayed for ever.
            let (summary, mut seen) = (app.summary.answer()?, run.visits.clone());
            let traps = summary.trouble.iter().flat_map(|trouble| &trouble.traps).map(|&trap| trap as usize);
            let entered = traps.filter(|&trap| run.endless > 0 && summary.visits.at(trap).is_infinite());
            entered.for_each(|trap| seen.set(trap, Some(ExtFloat::INFINITY)));
            ("Simulated visits", HeatKind::Amount, Arc::new(seen))
        }
        Visits::Exact => ("Expected visits", HeatKind::Amount, Arc::new(app.summary.answer()?.visits.clone())),
        Visits::Difference => {
            let gaps = differences(&run.visits, &app.summary.answer()?.visits);
            ("Simulated minus expected visits", HeatKind::Around(ExtFloat::ZERO), gaps)
        }
    };
    Some(Heat::new(title, format!("{}s a game", app.turn_word()), kind, figures))
}
