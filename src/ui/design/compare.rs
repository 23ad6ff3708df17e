//! Pin a board, and set later edits against it: the figures, both curves, and the difference on every square.

use crate::analysis::length::Outline;
use crate::chain::ExtFloat;
use crate::chain::ExtVector;
use crate::format::number::difference;
use crate::format::table::{Entry, Table};
use crate::format::{Config, number};
use crate::game::Draft;
use crate::picture::chart::{Axis, Format, Mark, Plot, Tone};
use crate::picture::heat::{Heat, HeatKind};
use crate::ui::chart::chart;
use crate::ui::kit::{button, data_table, labelled, segmented, select, task_status};
use crate::ui::overlay::use_overlay;
use crate::ui::query::{query_about, use_query};
use crate::ui::state::use_app;
use crate::worker::design::{AskPinnedProfile, AskProfile, Profile};
use leptos::prelude::*;
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq)]
enum Painted {
    Visits,
    Remaining,
    Layer,
}

fn table(before: &Profile, now: &Profile, turn: &str) -> Table {
    let row = |name: String, before: Option<ExtFloat>, now: Option<ExtFloat>| {
        let change = before.zip(now).map(|(before, now)| Entry::Number(difference(now, before), number::change));
        let entries = [Some(Entry::Text(name)), before.map(Entry::figure), now.map(Entry::figure), change];
        entries.map(|entry| entry.unwrap_or(Entry::Blank)).to_vec()
    };
    let points = Entry::Number(difference(now.reach, before.reach), |change| {
        format!("{} points", number::change(change * 100.0.into()))
    });
    let rows = vec![
        row(format!("Mean {turn}s"), before.mean, now.mean),
        row("Standard deviation".into(), before.deviation, now.deviation),
        row(format!("Half end by {turn}"), before.median, now.median),
        row(format!("9 in 10 end by {turn}"), before.nine_in_ten, now.nine_in_ten),
        vec![
            Entry::Text("Chance of finishing".into()),
            Entry::percent(before.reach),
            Entry::percent(now.reach),
            points,
        ],
    ];
    Table::of_rows("Pinned and now", &["Figure", "Pinned", "Now", "Change"], rows)
}

/// Each outline has its own turns, so each is read at the other's too, along a straight line.
fn plot(before: &Outline, now: &Outline, at_most: bool, turn: &str) -> Plot {
    let mut turns = now.turns.clone();
    for &turn in &before.turns {
        let place = turns.partition_point(|&known| known < turn);
        if turns.get(place) != Some(&turn) {
            turns.insert(place, turn);
        }
    }
    let values = |outline: &Outline| -> Vec<ExtFloat> {
        let (known, values) = (&outline.turns, if at_most { &outline.at_most } else { &outline.exactly });
        let at = |&turn: &ExtFloat| match known.partition_point(|&known| known < turn) {
            next if known.get(next) == Some(&turn) => values[next],
            next if next == 0 || next == known.len() => f64::NAN.into(),
            next => {
                let along = (turn - known[next - 1]) / (known[next] - known[next - 1]);
                values[next - 1] + (values[next] - values[next - 1]) * along
            }
        };
        turns.iter().map(at).collect()
    };
    let (x, y) = (Axis::new(&format!("{turn}s"), Format::Whole), Axis::new("chance", Format::Percent));
    Plot::new("Length, pinned and now", x, y, turns.clone())
        .with_tone("Pinned", Mark::Dashed, Tone::Muted, values(before))
        .with_tone("Now", Mark::Line, Tone::Hue(0), values(now))
}

/// Whether a square of one is the square of the same name on the other.
fn same_squares(one: &Draft, other: &Draft) -> bool {
    one.track().is_some() == other.track().is_some()
        && one.last() == other.last()
        && (one.track().is_some() || one.size == other.size)
}

fn changes(before: &ExtVector, now: &ExtVector) -> Arc<ExtVector> {
    Arc::new(now.iter().zip(before.iter()).map(|(now, before)| Some(difference(now?, before?))).collect())
}

pub fn panel(pinned: RwSignal<Option<Arc<Config>>>) -> AnyView {
    let app = use_app();
    let pin = move || pinned.set(Some(Arc::new(app.config.get_untracked())));
    let content = move || {
        match pinned.get() {
        None => view! {
            <p class="note">"Pin this board, then change anything: the board, the rules or the piece. The two are shown side by side."</p>
            <p>{button("primary", "Pin this board", pin)}</p>
        }
        .into_any(),
        Some(config) => {
            let comparison = untrack(|| comparison(Arc::new(config.draft.clone())));
            let restore = move || {
                app.edit(|now| {
                    *now = Config { view: now.view.clone(), ..Config::clone(&config) };
                    Ok(())
                });
            };
            let actions = [
                button("", "Pin this board instead", pin),
                button("", "Go back to the pinned board", restore),
                button("quiet", "Unpin", move || pinned.set(None)),
            ];
            view! { <div class="row">{Vec::from(actions)}</div>{comparison} }.into_any()
        }
    }
    };
    content.into_any()
}

fn comparison(draft: Arc<Draft>) -> AnyView {
    let app = use_app();
    let pinned = Memo::new(move |_| draft.clone());
    let (before, now) = (query_about(pinned, || Some(AskPinnedProfile)), use_query(|| Some(AskProfile)));
    let (at_most, painted) = (RwSignal::new(false), RwSignal::new(Painted::Visits));
    let is_unchanged = Memo::new(move |_| pinned.get() == app.draft.get());
    let is_alike = Memo::new(move |_| same_squares(&pinned.read(), &app.draft.read()));
    use_overlay(move || {
        let (before, now) = (before.answer()?, now.latest().filter(|_| is_alike.get() && !is_unchanged.get())?);
        let turn = app.turn_word();
        let (title, unit, figures) = match painted.get() {
            Painted::Visits => {
                ("Change in visits".into(), format!("more {turn}s here"), changes(&before.visits, &now.visits))
            }
            Painted::Remaining => (
                format!("Change in {turn}s left"),
                format!("more {turn}s left"),
                changes(&before.remaining, &now.remaining),
            ),
            Painted::Layer => return None,
        };
        (figures.len() == app.draft.read().squares())
            .then(|| Heat::new(title, unit, HeatKind::Around(ExtFloat::ZERO), figures).into())
    });
    let painting = move || match (is_unchanged.get(), is_alike.get()) {
        (true, _) => {
            view! { <p class="note">"This is the pinned board. Change something to see the difference."</p> }.into_any()
        }
        (_, false) => {
            view! { <p class="note">"The two boards have different squares, so the difference cannot be painted."</p> }
                .into_any()
        }
        _ => {
            let options = [
                (Painted::Visits, "the change in visits"),
                (Painted::Remaining, "the change in time left"),
                (Painted::Layer, "the usual layer"),
            ];
            labelled(
                "On the board, show",
                select("On the board, show", &options, move || painted.get(), move |choice| painted.set(choice)),
            )
        }
    };
    let plotted = move || {
        let plot = plot(&before.answer()?.outline, &now.latest()?.outline, at_most.get(), app.turn_word());
        (!plot.xs.is_empty()).then_some(plot)
    };
    view! {
        {painting}
        {data_table(move || Some(table(&*before.answer()?, &*now.latest()?, app.turn_word())))}
        {task_status("Solving the pinned board", before.task)}
        {task_status("Solving this board", now.task)}
        {segmented("Curves", &[(false, "Exactly"), (true, "At most")], move || at_most.get(), move |choice| at_most.set(choice))}
        {chart(plotted)}
    }
    .into_any()
}
