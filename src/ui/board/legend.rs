//! Under the board: the choice of layer, its legend and its table.

use super::{Board, layers, use_board};
use crate::chain::ExtFloat;
use crate::format::number::counted;
use crate::format::reasons::some_of;
use crate::format::table::{Entry, Table};
use crate::game::Draft;
use crate::picture::heat::{Heat, HeatKind, Scale, Shade};
use crate::ui::kit::{checkbox, choose, data_table, dialog, later_view, menu, menu_item, task_status};
use leptos::prelude::*;
use std::sync::Arc;

pub fn controls() -> AnyView {
    let board = use_board();
    let layers = move || (!board.app.hidden.get()).then(|| untrack(|| layer_row(board)));
    view! { {layers} {board.walker.controls()} }.into_any()
}

fn layer_row(board: Board) -> AnyView {
    let (app, layers, table_open) = (board.app, board.layers, RwSignal::new(false));
    let offered = move || layers::offered(app.is_track.get());
    let labels = Memo::new(move |_| {
        let from_tab = board.offered_heat.get().map(|title| title[..1].to_ascii_lowercase() + &title[1..]);
        offered().iter().map(|&(_, name)| name).chain(from_tab.as_deref()).map(|name| format!("Show: {name}")).collect()
    });
    let chosen = Memo::new(move |_| match board.overlay.read().heat {
        Some(_) => offered().len(),
        None => offered().iter().position(|&(layer, _)| layer == layers.layer.get()).unwrap_or(0),
    });
    let pick = Callback::new(move |place: usize| {
        let layer = untrack(offered).get(place).map(|&(layer, _)| layer);
        board.heat_declined.set(layer.is_some());
        app.set_view(|view| view.layer = layer.unwrap_or(view.layer));
    });
    let options = move || {
        vec![
            checkbox(
                "Logarithmic scale",
                move || app.view.read().log_scale,
                move |log| app.set_view(|view| view.log_scale = log),
            ),
            checkbox(
                "Follow the pointer: start from any square",
                move || layers.follows_pointer.get(),
                move |on| layers.follows_pointer.set(on),
            ),
            menu_item("Show as a table", "", move || table_open.set(true)),
        ]
        .into_any()
    };
    view! {
        <div class="row layers">
            {choose("Heatmap", labels.into(), chosen.into(), pick)}
            {menu("up", || "Options".into(), options)}
            {move || board.scale.get().map(|scale| legend(board, &scale))}
        </div>
        {move || layers.task().map(|task| untrack(|| task_status("Working out the heatmap", task)))}
        {dialog("The heatmap as a table", table_open, move || later_view!(board: Board => table(board)))}
    }
    .into_any()
}

/// The legend looks at about this many squares to see which special shades are in use.
const MOST_SEARCHED: usize = 4_000;

fn legend(board: Board, scale: &Scale) -> AnyView {
    let (draft, dark, heat) = (board.app.draft.get(), board.app.dark.get(), &scale.heat);
    if heat.kind == HeatKind::Zones {
        return view! { <p class="legend note">{heat.title.clone()}</p> }.into_any();
    }
    let searched = (0..draft.squares()).step_by((draft.squares() / MOST_SEARCHED) | 1).chain([draft.start]);
    let shades: Vec<Shade> = searched.map(|square| Shade::of(square, &draft, Some(scale), dark)).collect();
    let zero = if matches!(heat.kind, HeatKind::Around(_)) { "no figure" } else { "none" };
    let specials = [(Shade::Zero, zero), (Shade::Unreachable, "out of reach"), (Shade::Infinite, "for ever")];
    let special = |(shade, name): (Shade, &'static str)| {
        let swatch = view! { <i class:unreachable=shade == Shade::Unreachable style=("--back", shade.colour(dark).to_string())></i> };
        view! { <span>{swatch}{name}</span> }.into_any()
    };
    let specials: Vec<AnyView> =
        specials.into_iter().filter(|&(shade, _)| shades.contains(&shade)).map(special).collect();
    let stops = scale.stops().map(|colour| colour.to_string()).join(",");
    let ramp = (!scale.high.is_zero() || !scale.low.is_zero()).then(|| {
        view! {
            <span>
                {heat.in_brief(scale.low)}
                <i class="ramp" style:background=format!("linear-gradient(to right,{stops})")></i>
                {format!("{}{}", heat.with_unit(&heat.in_brief(scale.high)), if scale.log { " (log)" } else { "" })}
            </span>
        }
    });
    let title = view! { <b class="unseen">{heat.title.clone()}</b> };
    view! { <p class="legend note">{title}{specials}{ramp}</p> }.into_any()
}

fn table(board: Board) -> AnyView {
    let heat = move || Some((board.scale.get()?.heat.clone(), board.app.draft.get()));
    view! {
        <p>{move || board.meaning()}" "{move || heat().map_or(Some("There is no heatmap on show.".into()), |(heat, draft)| few_values(&heat, &draft))}</p>
        {data_table(move || heat().map(|(heat, draft)| rows(heat, draft)))}
    }
    .into_any()
}

fn rows(heat: Heat, draft: Arc<Draft>) -> Table {
    let title = heat.title.clone();
    let column =
        if title.eq_ignore_ascii_case(&heat.unit) { title.clone() } else { format!("{title} ({})", heat.unit) };
    Table::new(&title, &["Square", &column], draft.squares(), move |square, column| {
        match (column, heat.figures.get(square), heat.kind) {
            (0, ..) => Entry::Text(draft.name(square)),
            (_, None, _) => Entry::Blank,
            (_, Some(chance), HeatKind::Chance) => Entry::percent(chance),
            (_, Some(zone), HeatKind::Zones) => Entry::Spelled(heat.in_full(zone), zone),
            (_, Some(value), _) => Entry::figure(value),
        }
    })
}

/// Such as "It is 70 on 49 squares and 63 on 14 squares.", where so few values occur.
fn few_values(heat: &Heat, draft: &Draft) -> Option<String> {
    let mut counts: Vec<(ExtFloat, u64)> = Vec::new();
    for value in
        (0..draft.squares()).filter(|&square| !draft.is_wall(square)).filter_map(|square| heat.figures.get(square))
    {
        let is_same = |known: ExtFloat| {
            known == value || !known.is_infinite() && (known - value).abs() <= known.abs() * 1e-8.into()
        };
        match counts.iter().position(|&(known, _)| is_same(known)) {
            Some(place) => counts[place].1 += 1,
            None if counts.len() < 5 => counts.push((value, 1)),
            None => return None,
        }
    }
    let parts = counts.iter().map(|&(value, count)| format!("{} on {}", heat.in_full(value), counted(count, "square")));
    (!counts.is_empty()).then(|| format!("It is {}.", some_of(parts, counts.len())))
}
