//! The mean as the board grows.

use super::equations;
use crate::analysis::exact::{Comparison, Growth, Mean, Series};
use crate::chain::ExtFloat;
use crate::format::number;
use crate::format::reasons::piece_name;
use crate::format::table::{Entry, Table};
use crate::format::typeset::Equation;
use crate::game::{Draft, Piece, Size};
use crate::limits;
use crate::picture::chart::{Axis, Format, Mark, Plot};
use crate::ui::chart::chart;
use crate::ui::kit::{checkbox, data_table, number_field, segmented, task_status, toggle};
use crate::ui::query::use_query;
use crate::ui::state::use_app;
use crate::worker::exact::CompareSizes;
use leptos::prelude::*;
use std::sync::Arc;

const SHORT_DIGITS: usize = 6;

pub fn panel() -> AnyView {
    let app = use_app();
    let (shape, largest, chosen) = (RwSignal::new(None), RwSignal::new(None), RwSignal::new(Vec::<Piece>::new()));
    let growth = Memo::new(move |_| {
        let Size { columns, rows } = app.draft.read().size;
        Growth {
            square: shape.get().unwrap_or(columns == rows),
            largest: largest.get().unwrap_or((columns + 4).clamp(12, 40)),
        }
    });
    let offered = Memo::new(move |_| {
        let draft = app.draft.read();
        let differs = |piece: &Piece| draft.piece().is_some_and(|rules| rules.pieces != [*piece]);
        Piece::CHESS.into_iter().filter(|&piece| piece != Piece::Pawn).filter(differs).collect::<Vec<_>>()
    });
    let asked = use_query(move || {
        let others = offered.get().into_iter().filter(|piece| chosen.read().contains(piece)).collect();
        Some(CompareSizes { growth: growth.get(), others })
    });
    let rival = move |piece: Piece| {
        let flip = move |chosen: &mut Vec<Piece>| {
            if chosen.extract_if(.., |other| *other == piece).count() == 0 {
                chosen.push(piece);
            }
        };
        toggle(
            crate::format::number::capitalised(&piece.to_string()),
            move || chosen.read().contains(&piece),
            move || chosen.update(flip),
        )
    };
    let rivals = move || {
        let rivals: Vec<AnyView> = offered.get().into_iter().map(rival).collect();
        (!rivals.is_empty())
            .then(|| view! { <div class="row" role="group" aria-label="Compare with">"Compare with "{rivals}</div> })
    };
    let shapes = [(true, "n × n"), (false, "n columns")];
    let field = number_field(
        "Largest n",
        2..=limits::SIDE as u64,
        move || growth.get().largest as u64,
        move |n| largest.set(Some(n as usize)),
    );
    let in_full = RwSignal::new(false);
    view! {
        <div class="row">
            {segmented("How the board grows", &shapes, move || growth.get().square, move |square| shape.set(Some(square)))}
            " up to n = "{field}
        </div>
        {rivals}
        {task_status("Solving each size", asked.task)}
        {chart(move || Some(plot(&*asked.latest()?, &app.draft.read(), app.turn_word())))}
        {move || Some(findings(&*asked.latest()?, &app.draft.read()))}
        <div class="sizes">{data_table(move || Some(table(asked.latest()?, &app.draft.read(), in_full.get())))}</div>
        {checkbox("Write long fractions in full", move || in_full.get(), move |on| in_full.set(on))}
    }
    .into_any()
}

fn name(series: &Series, draft: &Draft) -> String {
    match series.piece {
        Some(piece) => crate::format::number::capitalised(&piece.to_string()),
        None if draft.track().is_some() => "Mean turns".into(),
        None => crate::format::number::capitalised(piece_name(draft).trim_start_matches("the ")),
    }
}

fn plot(comparison: &Comparison, draft: &Draft, turn: &str) -> Plot {
    let (x, y) = (Axis::new("n", Format::Whole), Axis::new(&format!("mean {turn}s"), Format::Figure));
    let mut plot =
        Plot::new("The mean as the board grows", x, y, comparison.sizes.iter().map(|size| size.columns as f64));
    plot.names = comparison.sizes.iter().copied().map(size_name).collect();
    for series in &comparison.series {
        let mean = |index| series.means.get(index).and_then(Mean::value).unwrap_or(ExtFloat::from(f64::NAN));
        plot = plot.with(&name(series, draft), Mark::Joined, (0..comparison.sizes.len()).map(mean));
    }
    let grows_through_it = draft.size.rows == draft.size.columns
        && comparison.sizes.iter().all(|size| size.rows == size.columns)
        || comparison.sizes.iter().all(|size| size.rows == draft.size.rows);
    if grows_through_it { plot.mark_x("this board", draft.size.columns as f64) } else { plot }
}

fn size_name(size: Size) -> String {
    format!("{} × {}", size.columns, size.rows)
}

fn findings(comparison: &Comparison, draft: &Draft) -> AnyView {
    let fit = |series: &Series| {
        let fit = series.fit.as_ref()?;
        let (first, last) = fit.sizes;
        let words = format!(
            "{}: every size tried from n = {first} to {last} fits this exactly. That is a pattern, not a proof.",
            name(series, draft)
        );
        Some((words, vec![Equation::of_fit(fit)]))
    };
    let fits: Vec<_> = comparison.series.iter().filter_map(fit).collect();
    let mut notes = String::from(if draft.track().is_some() {
        "Snakes and ladders keep their numbers, and a target on the last square follows it."
    } else {
        "Squares keep their names, and a target in the far corner follows it."
    });
    if let Some(last) = comparison.cramped.checked_sub(1) {
        notes += &format!(" Up to {}, whatever does not fit is left out.", size_name(comparison.sizes[last]));
    }
    let mut means = comparison.series.iter().flat_map(|series| &series.means);
    if let Some(Mean::Refused(reason)) = means.find(|mean| matches!(mean, Mean::Refused(_))) {
        notes += &format!(" A dash is a board that was not solved. {reason}");
    }
    let fits = if fits.is_empty() {
        view! { <p>"No simple polynomial fits these sizes."</p> }.into_any()
    } else {
        equations(fits)
    };
    view! { {fits}<p class="note">{notes}</p> }.into_any()
}

fn table(comparison: Arc<Comparison>, draft: &Draft, in_full: bool) -> Table {
    let names: Vec<String> = comparison.series.iter().map(|series| name(series, draft)).collect();
    let columns: Vec<&str> = ["Board"].into_iter().chain(names.iter().map(String::as_str)).collect();
    Table::new("The mean by size", &columns, comparison.series[0].means.len(), move |row, column| {
        let Some(series) = column.checked_sub(1) else { return Entry::Text(size_name(comparison.sizes[row])) };
        match &comparison.series[series].means[row] {
            Mean::Exact(mean) if in_full || mean.digits() <= SHORT_DIGITS => {
                Entry::Spelled(mean.to_string(), mean.value)
            }
            Mean::Never => Entry::Spelled("never".into(), ExtFloat::INFINITY),
            mean => mean
                .value()
                .map_or(Entry::Blank, |mean| Entry::Number(mean, |mean| format!("≈ {}", number::figure(mean)))),
        }
    })
}
