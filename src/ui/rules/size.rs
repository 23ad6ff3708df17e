//! Resizing the board.

use crate::format::Config;
use crate::format::reasons::some_of;
use crate::game::{Draft, Resized, Size};
use crate::limits;
use crate::ui::kit::{labelled, number_field, stepper};
use crate::ui::state::App;
use leptos::prelude::*;

/// A run of resizes with no other edit between them all start from the same board, so growing it again brings back
/// what shrinking it cut off.
#[derive(Clone, Copy)]
pub struct Resizer {
    app: App,
    /// The board before the run, and after its latest step.
    run: StoredValue<Option<(Config, Config)>>,
}

impl Resizer {
    pub fn new(app: App) -> Self {
        Self { app, run: StoredValue::new(None) }
    }

    pub fn resize(self, resize: impl FnOnce(&Draft) -> Resized) {
        let now = self.app.config.get_untracked();
        let mut origin = now.clone();
        if let Some((before, _)) =
            self.run.get_value().filter(|(_, after)| (&after.draft, &after.notes) == (&now.draft, &now.notes))
        {
            (origin.draft, origin.notes) = (before.draft, before.notes);
        }
        let Resized { draft, mut lost } = resize(&origin.draft);
        let cut_off = origin.notes.keys().filter(|&&square| origin.draft.counterpart(square, &draft).is_none());
        lost.extend(cut_off.map(|&square| format!("the text on {}", origin.draft.name(square))));
        let mut after = origin.clone();
        after.set_draft(draft);
        self.run.set_value(Some((origin, after.clone())));
        let changed = self.app.edit(|config| {
            *config = after;
            Ok(())
        });
        if changed && !lost.is_empty() {
            let (count, verb) = (lost.len(), if lost.len() == 1 { "fits" } else { "fit" });
            let things = some_of(lost.into_iter(), count);
            self.app.notify(format!(
                "T{} no longer {verb}. Undo, or grow the board again, to get everything back.",
                &things[1..]
            ));
        }
    }

    pub fn steppers(self) -> AnyView {
        let size = move || self.app.draft.read().size;
        let set = move |size: Size| {
            let before = self.app.draft.get_untracked();
            self.resize(|draft| draft.resized(size));
            let (was_partial, last) = (
                before.track().is_some() && before.last() < before.size.area(),
                self.app.draft.read_untracked().last(),
            );
            if was_partial && last != before.last() && self.app.message.read_untracked().is_none() {
                self.app.notify(format!(
                    "The track now fills the grid, and ends at {last}. More rules sets the number of squares."
                ));
            }
        };
        let sides = || 1..=limits::SIDE as u64;
        vec![
            stepper(
                "columns",
                sides(),
                move || size().columns as u64,
                move |columns| set(Size { columns: columns as usize, ..untrack(size) }),
            ),
            stepper(
                "rows",
                sides(),
                move || size().rows as u64,
                move |rows| set(Size { rows: rows as usize, ..untrack(size) }),
            ),
        ]
        .into_any()
    }

    pub fn squares_field(self) -> AnyView {
        let set = move |squares: u64| {
            self.resize(|draft| {
                // A grid whose last row the squares reach into already fits, and is probably the one on the box.
                let (squares, size) = (squares as usize, draft.size);
                let fits = squares.div_ceil(size.columns) == size.rows;
                draft.refitted(if fits { size } else { Size::fitting(squares) }, squares)
            });
        };
        let most = (limits::SIDE * limits::SIDE) as u64;
        labelled(
            "Number of squares",
            number_field("Number of squares", 1..=most, move || self.app.draft.read().last() as u64, set),
        )
    }
}
