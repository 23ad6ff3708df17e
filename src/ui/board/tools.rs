//! The tool palette, and what each tool does to a square.

use super::{Board, use_board};
use crate::error::Result;
use crate::game::{Draft, Effect, Square};
use crate::ui::kit::toggle;
use crate::ui::state::{App, Placing};
use leptos::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Start,
    Target,
    AddTarget,
    Jump,
    Again,
    Miss,
    Wall,
    Erase,
    Look,
}

impl Tool {
    pub fn all(app: App) -> &'static [Self] {
        use Tool::*;
        match app.is_track.get() {
            _ if app.view.read().embed.is_some() => &[Look],
            true => &[Start, Target, AddTarget, Jump, Again, Miss, Erase, Look],
            false => &[Start, Target, AddTarget, Wall, Erase, Look],
        }
    }

    /// The tool's name, and how to use it.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Start => ("Set start", "Tap a square to start from it."),
            Self::Target => ("Set target", "Tap a square to finish on it."),
            Self::AddTarget => ("Add target", "Tap a square to add it as a further target, or a target to remove it."),
            Self::Jump => ("Snake or ladder", "Drag or tap from one square to another. Pick up either end to move it."),
            Self::Again => ("Throw again", "Tap a square to give another throw there, or to take it away."),
            Self::Miss => ("Miss a turn", "Tap a square to miss a turn there, or to take that away."),
            Self::Wall => ("Wall", "Tap or drag over squares to build walls. Tap a wall to remove it."),
            Self::Erase => ("Erase", "Tap anything to remove it."),
            Self::Look => ("Look", "Tap a square to read its figures."),
        }
    }
}

pub fn tools() -> AnyView {
    let board = use_board();
    let all = Memo::new(move |_| Tool::all(board.app));
    let tool = move |&tool: &Tool| toggle(tool.words().0, move || board.tool.get() == tool, move || board.choose(tool));
    view! { <div class="row tools" role="group" aria-label="Tools">{move || all.get().iter().map(tool).collect::<Vec<AnyView>>()}</div> }.into_any()
}

impl Board {
    pub(super) fn choose(self, tool: Tool) {
        self.chosen_tool.set(tool);
        self.app.placing.set(None);
    }

    pub(super) fn change(self, change: &dyn Fn(&mut Draft) -> Result<()>) {
        self.app.edit(|config| change(&mut config.draft));
    }

    /// A tap, a click or Enter on a square.
    pub(super) fn use_tool(self, square: Square) {
        self.app.selected.set(Some(square));
        match self.tool.get_untracked() {
            Tool::Jump => self.tap_jump(square),
            tool => self.change(&|draft| apply(tool, draft, square)),
        }
    }

    fn tap_jump(self, square: Square) {
        let placing = self.app.placing.get_untracked();
        self.app.placing.set(placing.is_none().then(|| self.pick_up(square)));
        if let Some(placing) = placing.filter(|placing| placing.fixed != square) {
            self.change(&|draft| put_down(draft, placing, square));
        }
    }

    /// The end of a jump that is on this square, or a new jump from it.
    pub(super) fn pick_up(self, square: Square) -> Placing {
        match self.app.draft.read_untracked().jump_touching(square) {
            Some((from, to)) if from == square => Placing { fixed: to, moves_foot: true, replaces: Some(from) },
            Some((from, _)) => Placing { fixed: from, moves_foot: false, replaces: Some(from) },
            None => Placing { fixed: square, moves_foot: false, replaces: None },
        }
    }
}

pub fn put_down(draft: &mut Draft, placing: Placing, square: Square) -> Result<()> {
    let (from, to) = placing.jump(square);
    draft.place_effect(placing.replaces, from, Effect::Jump(to))
}

pub fn apply(tool: Tool, draft: &mut Draft, square: Square) -> Result<()> {
    match tool {
        Tool::Start => draft.start = square,
        Tool::Target => draft.move_target(square),
        Tool::AddTarget => draft.toggle_target(square)?,
        Tool::Again => draft.toggle_effect(square, Effect::Again)?,
        Tool::Miss => draft.toggle_effect(square, Effect::Miss(1))?,
        Tool::Wall => draft.set_wall(square, !draft.is_wall(square)),
        Tool::Erase => draft.erase(square),
        Tool::Jump | Tool::Look => {}
    }
    Ok(())
}
