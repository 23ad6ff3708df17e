//! The board: its squares, what stands on them, and the tools that change it.

mod canvas;
mod cells;
mod drawing;
mod keys;
mod layers;
mod legend;
mod pointer;
mod readout;
mod slots;
mod stage;
mod tools;
mod viewport;

pub use legend::controls;
pub use stage::{bring_into_view, stage};
pub use tools::tools;
pub use viewport::Frame;

use super::overlay::Overlay;
use super::state::App;
use super::walk::Walker;
use crate::game::{Draft, Square};
use crate::picture::heat::Scale;
use layers::Layers;
use leptos::prelude::*;
use std::sync::Arc;
use std::time::Duration;
use tools::Tool;
use viewport::Viewport;

/// Up to this many squares a side, every square is an element. Larger boards are an image until zoomed in on.
const SMALL_SIDE: usize = 32;

#[derive(Clone, Copy)]
pub struct Board {
    app: App,
    tool: Memo<Tool>,
    chosen_tool: RwSignal<Tool>,
    viewport: Viewport,
    layers: Layers,
    overlay: Memo<Overlay>,
    /// The title of the heat that a tab offers, and whether a layer has since been chosen in its place.
    offered_heat: Memo<Option<String>>,
    heat_declined: RwSignal<bool>,
    /// The heat on show, a layer's or an overlay's, with its colours.
    pub scale: Memo<Option<Arc<Scale>>>,
    walker: Walker,
    is_large: Memo<bool>,
    /// The board that the image and the snakes show.
    drawn: Memo<Arc<Draft>>,
    canvas_is_behind: RwSignal<bool>,
}

pub fn use_board() -> Board {
    expect_context()
}

/// Drawing a large board would hold up the answer to an edit, and be done again when that came. So it waits a moment.
fn drawn_draft(app: App, is_large: Memo<bool>) -> Memo<Arc<Draft>> {
    let overdue = RwSignal::new(None);
    Effect::new(move || {
        let draft = is_large.get().then(|| app.draft.get());
        set_timeout(move || overdue.set(draft), Duration::from_millis(100));
    });
    Memo::new(move |shown: Option<&Arc<Draft>>| {
        let draft = app.draft.get();
        let waits = is_large.get() && app.summary.task.is_working() && overdue.read().as_ref() != Some(&draft);
        shown.filter(|shown| waits && shown.same_grid(&draft)).cloned().unwrap_or(draft)
    })
}

impl Board {
    pub fn new(app: App) -> Self {
        let (viewport, layers) = (Viewport::new(app), Layers::new(app));
        let offered = Memo::new_with_compare(move |_| app.overlay(), |_, _| true);
        let offered_heat = Memo::new(move |_| offered.read().heat.as_ref().map(|heat| heat.title.clone()));
        let heat_declined = RwSignal::new(false);
        Effect::new(move || {
            offered_heat.with(|_| ());
            heat_declined.set(false);
        });
        let overlay = move |_: Option<&Overlay>| {
            let offered = offered.get();
            Overlay { heat: offered.heat.filter(|_| !heat_declined.get()), ..offered }
        };
        let overlay = Memo::new_with_compare(overlay, |_, _| true);
        let squares = Memo::new(move |_| app.draft.read().squares());
        let log = Memo::new(move |_| app.view.read().log_scale);
        let scale = move |last: Option<&Option<Arc<Scale>>>| {
            let heat = overlay
                .read()
                .heat
                .clone()
                .or_else(|| layers.heat.get())
                .filter(|heat| heat.figures.len() == squares.get())?;
            let (log, dark) = (log.get(), app.dark.get());
            last.cloned()
                .flatten()
                .filter(|last| last.is_of(&heat, log, dark))
                .or_else(|| Some(Arc::new(Scale::new(heat, log, dark))))
        };
        let identity = |scale: Option<&Option<Arc<Scale>>>| scale.map(|scale| scale.as_ref().map(Arc::as_ptr));
        let is_large = Memo::new(move |_| app.draft.with(|draft| draft.size.columns.max(draft.size.rows) > SMALL_SIDE));
        let chosen_tool = RwSignal::new(Tool::Start);
        Self {
            app,
            tool: Memo::new(move |_| {
                Some(chosen_tool.get()).filter(|tool| Tool::all(app).contains(tool)).unwrap_or(Tool::all(app)[0])
            }),
            chosen_tool,
            viewport,
            layers,
            overlay,
            offered_heat,
            heat_declined,
            scale: Memo::new_owning(move |last: Option<Option<Arc<Scale>>>| {
                let new = scale(last.as_ref());
                let changed = identity(last.as_ref()) != identity(Some(&new));
                (new, changed)
            }),
            walker: Walker::new(app, viewport.geometry),
            is_large,
            drawn: drawn_draft(app, is_large),
            canvas_is_behind: RwSignal::new(false),
        }
    }

    /// Whether the heatmap on show is still that of an older board.
    pub fn is_painting(self) -> bool {
        self.layers.task().is_some_and(|task| task.is_working()) || self.canvas_is_behind.get()
    }

    /// What the colours mean, in a line. An overlay's tab explains it.
    fn meaning(self) -> String {
        if self.overlay.read().heat.is_some() { String::new() } else { self.layers.meaning() }
    }

    /// The one square that the Tab key stops on.
    fn cursor(self) -> Square {
        self.app.selected.get().unwrap_or_else(|| self.app.draft.read().start)
    }
}
