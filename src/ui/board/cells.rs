//! The squares in view as one ARIA grid, which also carries their colours and numbers.

use super::{Board, Frame, readout};
use crate::format::Config;
use crate::game::{Cell, Square};
use crate::picture::geometry::Rect;
use crate::picture::heat::{Scale, Shade};
use leptos::ev::FocusEvent;
use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

/// Under this many pixels a square of a large board has no room for its number.
const SMALLEST_NUMBERED: f64 = 30.0;

/// The square of the cell that holds an element.
pub fn square_of(board: Board, element: &Element) -> Option<Square> {
    let name = element.closest("[data-square]").ok()??.get_attribute("data-square")?;
    board.app.draft.read_untracked().square_named(&name).ok()
}

/// The squares that get an element. Of a large board seen from afar, that is only the keyboard's.
fn listed(board: Board) -> Rect {
    let Frame { geometry, window, pixels } = board.viewport.frame.get();
    if !board.is_large.get() {
        return geometry.grid;
    }
    let cursor = Some(geometry.rect(&board.app.draft.read(), board.cursor())).filter(|rect| rect.meets(geometry.grid));
    let wanted = if pixels >= SMALLEST_NUMBERED { window } else { cursor.unwrap_or_default() };
    let (left, top) = (wanted.left.floor().max(0.0), wanted.top.floor().max(0.0));
    let (right, bottom) =
        (wanted.right().ceil().min(geometry.grid.width), wanted.bottom().ceil().min(geometry.grid.height));
    Rect { left, top, width: (right - left).max(0.0), height: (bottom - top).max(0.0) }
}

pub fn grid(board: Board) -> AnyView {
    let (app, frame, node) = (board.app, board.viewport.frame, NodeRef::<Div>::new());
    let listed = Memo::new(move |_| listed(board));
    let pixels = Memo::new(move |_| frame.read().pixels);
    let roomy = Memo::new(move |_| pixels.get() >= SMALLEST_NUMBERED);
    // The keyboard must find a way in even when its square has been panned out of view.
    let tab_stop = Memo::new(move |_| {
        let (draft, geometry, cursor) = (app.draft.get(), board.viewport.geometry.get(), board.cursor());
        let in_view = draft.cell_of(cursor).is_none() || geometry.rect(&draft, cursor).meets(listed.get());
        if in_view { cursor } else { geometry.square_at(&draft, listed.get().centre()).unwrap_or(0) }
    });
    let has_focus = StoredValue::new(false);
    let refocus = move || {
        let (Some(Some(node)), Some(true)) = (node.try_get_untracked(), has_focus.try_get_value()) else { return };
        if let Ok(Some(cell)) = node.query_selector("[tabindex='0']") {
            _ = cell.unchecked_into::<HtmlElement>().focus();
        }
    };
    let rows = move || {
        // Elements are reused as the board pans, so the focus is put on the right one once these rows are in place.
        queue_microtask(refocus);
        let (config, scale) = (app.config.read(), board.scale.get());
        let painter = Painter {
            config: &config,
            scale: scale.as_deref(),
            dark: app.dark.get(),
            roomy: roomy.get(),
            tab_stop: tab_stop.get(),
        };
        let pad = board.viewport.geometry.get().pad.map(|pad| painter.pad(pad, listed.get()));
        (painter.rows(listed.get()), pad)
    };
    let on_focus = move |event: FocusEvent| {
        has_focus.set_value(true);
        let square = square_of(board, &event_target(&event));
        if square != app.selected.get_untracked() {
            app.selected.set(square);
        }
        app.pointed.set(square);
    };
    let on_blur = move |event: FocusEvent| {
        let cell = event_target::<Element>(&event);
        // A cell that is removed while focused also blurs, and then the grid keeps its claim.
        queue_microtask(move || {
            let focus_is_outside =
                node.try_get_untracked().flatten().is_some_and(|node| !node.matches(":focus-within").unwrap_or(false));
            if cell.is_connected() && focus_is_outside {
                has_focus.set_value(false);
                app.pointed.set(None);
            }
        });
    };
    view! {
        <div class="cells" role="grid" aria-label="Board" node_ref=node class:bare=move || !roomy.get() && board.is_large.get()
            aria-rowcount=move || app.draft.with(|draft| draft.size.rows + usize::from(draft.track().is_some()))
            aria-colcount=move || app.draft.read().size.columns
            style=("--square", move || format!("{:.3}px", pixels.get()))
            style:left=move || frame.with(|frame| frame.length(listed.get().left - frame.window.left))
            style:top=move || frame.with(|frame| frame.length(listed.get().top - frame.window.top))
            on:focusin=on_focus on:focusout=on_blur>
            {rows}
        </div>
    }
    .into_any()
}

struct Painter<'a> {
    config: &'a Config,
    scale: Option<&'a Scale>,
    dark: bool,
    roomy: bool,
    tab_stop: Square,
}

impl Painter<'_> {
    fn rows(&self, listed: Rect) -> Vec<AnyView> {
        let draft = &self.config.draft;
        let row = |from_top: usize| {
            let row = draft.size.rows.saturating_sub(1 + from_top);
            let squares = (listed.left as usize..listed.right() as usize)
                .map(|column| (column, draft.square_at(Cell { column, row })));
            let is_row = squares.clone().any(|(_, square)| square.is_some());
            let gap = || view! { <div></div> }.into_any();
            let cells: Vec<AnyView> =
                squares.map(|(column, square)| square.map_or_else(gap, |square| self.cell(square, column))).collect();
            view! { <div role=is_row.then_some("row") aria-rowindex=is_row.then_some(from_top + 1)>{cells}</div> }
                .into_any()
        };
        (listed.top as usize..listed.bottom() as usize).map(row).collect()
    }

    fn pad(&self, pad: Rect, listed: Rect) -> AnyView {
        let length = |squares: f64| format!("calc(var(--square) * {squares})");
        view! {
            <div class="pad" role="row" aria-rowindex=self.config.draft.size.rows + 1
                style:left=length(pad.left - listed.left) style:top=length(pad.top - listed.top)
                style:width=length(pad.width) style:height=length(pad.height)>{self.cell(0, 0)}</div>
        }
        .into_any()
    }

    fn cell(&self, square: Square, column: usize) -> AnyView {
        let draft = &self.config.draft;
        let shade = Shade::of(square, draft, self.scale, self.dark);
        let (colour, name) = (shade.colour(self.dark), draft.name(square));
        let is_pad = square == 0 && draft.track().is_some();
        let figure =
            self.scale.filter(|_| (self.roomy || is_pad) && shade != Shade::Wall).and_then(|scale| scale.label(square));
        let class = match shade {
            Shade::Unreachable => "unreachable",
            Shade::Wall => "wall",
            _ if name.len() > 4 => "long",
            _ => "",
        };
        view! {
            <div role="gridcell" class=class data-square=name.clone() aria-colindex=column + 1
                aria-label=readout::spoken(self.config, self.scale, square)
                tabindex=if square == self.tab_stop { "0" } else { "-1" }
                style=("--back", colour.to_string()) style:color=colour.ink().to_string()>
                <b>{if is_pad && draft.start == 0 { "Start".into() } else { name.clone() }}</b>
                <i>{figure.unwrap_or_default()}</i>
                {self.config.notes.get(&square).map(|note| view! { <small>{note.clone()}</small> })}
            </div>
        }
        .into_any()
    }
}
