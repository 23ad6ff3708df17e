//! The entries around the chosen one, as a table.

use super::Viewer;
use crate::format::matrix::symbol;
use crate::ui::kit::toggle;
use leptos::prelude::*;
use std::ops::Range;

const SIDE: usize = 8;

/// The rows and the columns on show. They turn like pages, so that choosing an entry does not move it.
pub fn window(viewer: Viewer) -> [Range<usize>; 2] {
    let (size, (row, column)) = (viewer.size(), viewer.chosen.get());
    let side = if size <= super::BY_HAND { size } else { SIDE };
    [row, column].map(|index| (index / side * side).min(size - side)).map(|first| first..first + side)
}

pub fn table(viewer: Viewer) -> AnyView {
    let window = Memo::new(move |_| window(viewer));
    let content = move || {
        let (sheet, shading, [rows, columns]) = (viewer.sheet.get()?, viewer.shading.get()?, window.get());
        let cell = |row: usize, column: usize| {
            let colour = shading.colour(sheet.matrix.entry(row, column));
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
