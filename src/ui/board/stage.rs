//! The frame that holds the board, bottom layer first: image, squares, drawings.

use super::{Board, canvas, cells, drawing, keys, pointer, readout, use_board};
use crate::picture::geometry::Point;
use crate::ui::kit::{button, text_field};
use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::ResizeObserver;

/// The header, the tools and the rows of controls, which should be on screen together with the board.
const CHROME_HEIGHT: f64 = 240.0;
const ZOOM_BAR_HEIGHT: f64 = 42.0;

pub fn stage() -> AnyView {
    let board = use_board();
    let (outer, inner) = (NodeRef::<Div>::new(), NodeRef::<Div>::new());
    measure_room(board, outer);
    let (frame, pointers) = (board.viewport.frame, pointer::Pointers::new(board, inner));
    let cramped = Memo::new(move |_| board.viewport.is_cramped() || board.viewport.is_zoomed());
    view! {
        <div class="stage" node_ref=outer>
            <div class="frame" node_ref=inner class:zoomed=move || board.viewport.is_zoomed() class:grabs=move || pointers.wants_touches()
                style:width=move || frame.with(|frame| frame.length(frame.window.width))
                style:height=move || frame.with(|frame| frame.length(frame.window.height))
                on:pointerdown=move |event| pointers.down(&event) on:pointermove=move |event| pointers.moved(&event)
                on:pointerup=move |event| pointers.up(&event) on:pointercancel=move |event| pointers.up(&event)
                on:pointerleave=move |event| pointers.left(&event) on:click=move |event| pointers.click(&event)
                on:wheel=move |event| pointers.wheel(&event) on:keydown=move |event| keys::press(board, &event)>
                {move || board.is_large.get().then(|| untrack(|| canvas::image(board)))}
                {cells::grid(board)}
                {drawing::drawing(board)}
            </div>
        </div>
        {readout::line(board)}
        {move || cramped.get().then(|| untrack(|| zoom_bar(board)))}
    }
    .into_any()
}

/// On a phone the board is a screen or more above the tabs that paint on it.
pub fn bring_into_view() {
    let stage = document().query_selector(".stage").ok().flatten();
    stage.filter(|stage| stage.get_bounding_client_rect().top() < 0.0).inspect(web_sys::Element::scroll_into_view);
}

fn measure_room(board: Board, outer: NodeRef<Div>) {
    // Decided from the board and not from the room, which the zoom bar itself changes.
    let is_fine = Memo::new(move |_| board.app.draft.read().size.rows > 21);
    let measure = move || {
        let Some(Some(outer)) = outer.try_get_untracked() else { return };
        let width = f64::from(outer.client_width());
        let screen = window().inner_height().ok().and_then(|height| height.as_f64()).unwrap_or(width);
        let chrome = CHROME_HEIGHT + if is_fine.get_untracked() { ZOOM_BAR_HEIGHT } else { 0.0 };
        let room = Point::new(width, (screen - chrome).max(width.min(440.0) * 1.1));
        if width > 0.0 && room != board.viewport.room.get_untracked() {
            board.viewport.room.set(room);
        }
    };
    Effect::new(move || {
        is_fine.get();
        measure();
    });
    let listener = window_event_listener(leptos::ev::resize, move |_| measure());
    on_cleanup(move || listener.remove());
    outer.on_load(move |outer| {
        measure();
        // Waiting a frame keeps the observer from being triggered by its own result.
        let later = Closure::<dyn Fn()>::new(move || request_animation_frame(measure)).into_js_value();
        ResizeObserver::new(later.unchecked_ref()).unwrap_throw().observe(&outer);
    });
}

fn zoom_bar(board: Board) -> AnyView {
    let (app, viewport) = (board.app, board.viewport);
    let find = move |name: &str| {
        let draft = app.draft.get_untracked();
        let square = draft.square_named(name)?;
        viewport.visit(viewport.geometry.get_untracked().rect(&draft, square));
        app.selected.set(Some(square));
        Ok(())
    };
    view! {
        <div class="row zoom">
            {button("", "Zoom in", move || viewport.zoom(2.0))}
            {button("", "Zoom out", move || viewport.zoom(0.5))}
            {button("", "Whole board", move || viewport.show_all())}
            {text_field("Find a square", "Find a square", String::new, find)}
        </div>
    }
    .into_any()
}
