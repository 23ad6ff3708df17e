//! The entries around the chosen one, as a table.

use super::Viewer;
use crate::format::matrix::symbol;
use crate::picture::heat::Shade;
use crate::ui::kit::toggle;
use crate::ui::state::use_app;
use leptos::prelude::*;
use std::ops::Range;

const SIDE: usize = 8;

/// The rows and the columns on show. They turn like pages, so that choosing an entry does not move it.
pub fn window(viewer: Viewer) -> [Range<usize>; 2] {
    let (size, (row, column)) = (viewer.size(), viewer.chosen.get());
    [row, column].map(|index| {
        if size <= super::BY_HAND { 0..size } else { index / SIDE * SIDE..size.min((index / SIDE + 1) * SIDE) }
    })
}

pub fn table(viewer: Viewer) -> AnyView {
    let (app, window) = (use_app(), Memo::new(move |_| window(viewer)));
    let content = move || {
        let (sheet, scale, [rows, columns]) = (viewer.sheet.get()?, viewer.scale.get()?, window.get());
        let cell = |row: usize, column: usize| {
            let shade = scale.shade(row * sheet.matrix.size() + column);
            let colour = (shade != Shade::Zero).then(|| shade.colour(app.dark.get()));
            view! {
                <td class:chosen=move || viewer.chosen.get() == (row, column)
                    style:background=colour.map(|colour| colour.to_string()) style:color=colour.map(|colour| colour.ink().to_string())
                    on:pointerenter=move |_| viewer.pointed.set(Some((row, column)))
                    on:click=move |_| viewer.choose((row, column))>{sheet.brief(row, column)}</td>
            }
            .into_any()
        };
        let line = |row: usize| {
            let choose = move || viewer.choose((row, viewer.chosen.get_untracked().1));
            let name = toggle(sheet.label(row), move || viewer.chosen.get().0 == row, choose);
            let cells: Vec<_> = columns.clone().map(|column| cell(row, column)).collect();
            view! { <tr><th scope="row">{name}</th>{cells}</tr> }.into_any()
        };
        let head = |name: String| view! { <th scope="col">{name}</th> }.into_any();
        let names = [symbol(sheet.matrix.which)].into_iter().chain(columns.clone().map(|column| sheet.label(column)));
        let (heads, lines): (Vec<_>, Vec<_>) = (names.map(head).collect(), rows.map(line).collect());
        Some(
            view! { <table aria-label="Entries of the matrix"><thead><tr>{heads}</tr></thead><tbody>{lines}</tbody></table> },
        )
    };
    view! {
        <div class="scroll entries" tabindex="0" role="group" aria-label="Entries of the matrix"
            on:pointerleave=move |_| viewer.pointed.set(None)>{content}</div>
    }
    .into_any()
}
