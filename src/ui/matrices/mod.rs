//! The matrices: P, Q and N as a picture and as numbers, tied to the board.

mod board;
mod numbers;
mod picture;
mod series;
mod shading;

use super::kit::{button, checkbox, copy_button, download, file_name, number_field, segmented, task_status};
use super::query::{Status, use_query};
use super::state::use_app;
use crate::analysis::matrices::{Matrix, Stand, Which};
use crate::format::matrix::Sheet;
use crate::format::number;
use crate::limits;
use crate::worker::matrices::{AskMatrix, AskMatrixFractions};
use leptos::prelude::*;
use shading::Shading;
use std::sync::Arc;

/// A matrix up to this size opens as fractions.
const BY_HAND: usize = 12;
/// A larger matrix would overflow TeX, so only the numbers on show are copied.
const MOST_LATEX: usize = 120;

/// A row and a column.
type At = (usize, usize);

#[derive(Clone, Copy)]
struct Viewer {
    sheet: Memo<Option<Sheet>>,
    shading: Memo<Option<Arc<Shading>>>,
    /// The chosen entry by what it stands for, so that it outlasts a change of matrix.
    choice: RwSignal<Option<[Stand; 2]>>,
    chosen: Memo<At>,
    pointed: RwSignal<Option<At>>,
}

impl Viewer {
    fn size(self) -> usize {
        self.sheet.read().as_ref().map_or(1, |sheet| sheet.matrix.size())
    }

    fn choose(self, (row, column): At) {
        let Some(sheet) = self.sheet.get_untracked() else { return };
        self.pointed.set(None);
        self.choice.set(Some([row, column].map(|index| sheet.matrix.stands[index.min(sheet.matrix.size() - 1)])));
    }

    fn in_focus(self) -> At {
        self.pointed.get().filter(|&(row, column)| row.max(column) < self.size()).unwrap_or_else(|| self.chosen.get())
    }
}

/// Without a choice, the start's row and its largest entry.
fn locate(matrix: &Matrix, choice: Option<[Stand; 2]>) -> At {
    let find = |side: usize| matrix.stands.iter().position(|&stand| Some(stand) == choice.map(|choice| choice[side]));
    let row = find(0).unwrap_or(matrix.start);
    let larger = |best, column| {
        if matrix.entry(row, column) > matrix.entry(row, best) * 1.000_001.into() { column } else { best }
    };
    (row, find(1).unwrap_or_else(|| (0..matrix.size()).fold(0, larger)))
}

fn introduction(which: Which, turn: &str) -> String {
    match which {
        Which::P(power) => format!(
            "The chance of going from each row's square to each column's in {}. Every row adds up to 1.",
            number::counted(power, turn)
        ),
        Which::Q(power) => format!(
            "P without the ways of ending. A row adds up to the chance of still playing after {}.",
            number::counted(power, turn)
        ),
        Which::N => format!("From each row's square, the {turn}s that you can expect to begin on each column's."),
    }
}

pub fn panel() -> AnyView {
    let app = use_app();
    let (letter, power, wants_fractions) = (RwSignal::new('P'), RwSignal::new(1), RwSignal::new(None::<bool>));
    let which = Memo::new(move |_| match letter.get() {
        'P' => Which::P(power.get()),
        'Q' => Which::Q(power.get()),
        _ => Which::N,
    });
    let asked = use_query(move || Some(AskMatrix(which.get())));
    // The last matrix stays on show, with its own board, until the next one comes.
    let shown = Memo::new_with_compare(
        move |old: Option<&Option<(Arc<Matrix>, _)>>| match asked.answer() {
            Some(matrix) => Some((matrix, app.draft.get())),
            None => old.cloned().flatten().filter(|_| asked.task.is_working()),
        },
        |old, new| {
            let identity = |shown: Option<&Option<(Arc<Matrix>, _)>>| Some(Arc::as_ptr(&shown?.as_ref()?.0));
            identity(old) != identity(new)
        },
    );
    let size = Memo::new(move |_| shown.read().as_ref().map(|(matrix, _)| matrix.size()));
    let as_fractions =
        Memo::new(move |_| size.get().is_some_and(|size| wants_fractions.get().unwrap_or(size <= BY_HAND)));
    let fractions = use_query(move || as_fractions.get().then(|| AskMatrixFractions(which.get())));
    let sheet = move |_: Option<&Option<Sheet>>| {
        let (matrix, draft) = shown.get()?;
        Some(Sheet { matrix, draft, fractions: asked.answer().and(fractions.answer()) })
    };
    let shading = move |_: Option<&Option<Arc<Shading>>>| Some(Arc::new(Shading::new(&shown.get()?.0, app.dark.get())));
    let choice = RwSignal::new(None);
    let viewer = Viewer {
        sheet: Memo::new_with_compare(sheet, |_, _| true),
        shading: Memo::new_with_compare(shading, |_, _| true),
        choice,
        chosen: Memo::new(move |_| shown.read().as_ref().map_or((0, 0), |(matrix, _)| locate(matrix, choice.get()))),
        pointed: RwSignal::new(None),
    };
    board::paint(viewer);

    let has_power = Memo::new(move |_| letter.get() != 'N');
    let power_field = move || {
        let field = || number_field("Power", 0..=limits::TURN, move || power.get(), move |to| power.set(to));
        has_power.get().then(|| view! { <span class="note">"to the power"</span>{untrack(field)} })
    };
    let is_shown = Memo::new(move |_| size.get().is_some());
    let body = move || {
        let tick = checkbox("As fractions", move || as_fractions.get(), move |on| wants_fractions.set(Some(on)));
        let trouble = move || match fractions.task.status() {
            Status::Failed(reason) => view! { <p class="note">{reason.to_string()}</p> }.into_any(),
            _ => untrack(|| task_status("Working out the fractions", fractions.task)),
        };
        let meaning = move || {
            let (row, column) = viewer.in_focus();
            viewer.sheet.read().as_ref().map(|sheet| sheet.meaning(row, column))
        };
        view! {
            {picture::figure(viewer)}
            <p class="meaning" role="status">{meaning}</p>
            {numbers::table(viewer)}
            <div class="row">{tick}<span class="push">{exports(viewer)}</span></div>
            {trouble}
            {series::explanation(viewer)}
        }
    };
    view! {
        <div class="row">
            {segmented("Matrix", &[('P', "P"), ('Q', "Q"), ('N', "N")], move || letter.get(), move |to| letter.set(to))}
            {power_field}
        </div>
        <p class="note">{move || introduction(which.get(), app.turn_word())}</p>
        {task_status("Working out the matrix", asked.task)}
        {move || is_shown.get().then(|| untrack(body))}
    }
    .into_any()
}

fn exports(viewer: Viewer) -> AnyView {
    let save = move || {
        if let Some(sheet) = viewer.sheet.get_untracked() {
            download(&file_name(&sheet.title(), "csv"), "text/csv", &sheet.table().csv());
        }
    };
    let is_whole = Memo::new(move |_| viewer.size() <= MOST_LATEX);
    let latex = move || {
        let [rows, columns] =
            if is_whole.get() { [0, 0].map(|first| first..viewer.size()) } else { numbers::window(viewer) };
        viewer.sheet.read().as_ref().map(|sheet| sheet.latex(rows, columns)).unwrap_or_default()
    };
    let copy =
        move || copy_button("quiet", if is_whole.get() { "Copy as LaTeX" } else { "Copy this part as LaTeX" }, latex);
    view! { {button("quiet", "Save as CSV", save)}{copy} }.into_any()
}
