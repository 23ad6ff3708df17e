//! The controls for a piece's rules.

use super::size::Resizer;
use super::{draft_field, names, options, presets, squares, start_field, targets_field};
use crate::error::Result;
use crate::format::link::values;
use crate::game::{Draft, Piece};
use crate::ui::kit::checkbox;
use crate::ui::state::use_app;
use leptos::prelude::*;

fn show_pieces(draft: &Draft) -> String {
    draft.piece().map(|rules| values::list(&rules.pieces).replace(',', ", ")).unwrap_or_default()
}

fn read_pieces(draft: &mut Draft, text: &str) -> Result<()> {
    values::pieces(&text.replace(['+', ' '], ","))
        .map(|pieces| draft.piece_mut().map_or((), |rules| rules.set_pieces(pieces)))
}

fn label(piece: Piece) -> String {
    let name = piece.to_string();
    let name = name[..1].to_ascii_uppercase() + &name[1..];
    match piece.legs()[..] {
        [(short, long)] if Piece::FAIRY.contains(&piece) => {
            format!("{name}: {} {short}, {long}", if piece.rides() { "rides" } else { "leaps" })
        }
        _ => name,
    }
}

pub fn common() -> AnyView {
    let pieces = Piece::CHESS.into_iter().chain(Piece::FAIRY).map(|piece| (piece.to_string(), label(piece))).collect();
    let wraps =
        options(&[("none", "Flat board"), ("cylinder", "Cylinder: sides join"), ("torus", "Torus: all edges join")]);
    vec![
        presets("Piece", pieces, show_pieces, read_pieces),
        presets(
            "Edges",
            wraps,
            |draft| draft.piece().map_or("none", |rules| rules.wrap.into()).into(),
            |draft, text| values::choice(text).map(|wrap| draft.piece_mut().map_or((), |rules| rules.wrap = wrap)),
        ),
    ]
    .into_any()
}

pub fn rest(_: Resizer) -> AnyView {
    let app = use_app();
    let set_off = move |off: bool| {
        app.edit(|config| {
            let draft = &mut config.draft;
            if draft.targets.is_empty() {
                draft.move_target(draft.last());
            }
            if let Some(rules) = draft.piece_mut() {
                rules.off = off;
            }
            Ok(())
        });
    };
    view! {
        {start_field()}
        {targets_field()}
        {checkbox("Falling off the board finishes too (leapers only)", move || app.draft.read().piece().is_some_and(|rules| rules.off), set_off)}
        {draft_field(
            "Walls",
            "none; try c3, d4",
            |draft| draft.piece().map(|rules| names(draft, &rules.walls)).unwrap_or_default(),
            |draft, text| squares(draft, text).map(|walls| draft.piece_mut().map_or((), |rules| rules.walls = walls)),
        )}
        {draft_field("Moves like", "bishop, knight", show_pieces, read_pieces)}
        <p class="note">
            "List several pieces to combine their moves. \"leap2-3\" jumps 2 one way and 3 the other; \"ride2-3\" repeats that jump in a line."
        </p>
    }
    .into_any()
}
