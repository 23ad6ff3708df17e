//! The controls for a dice track's rules.

use super::size::Resizer;
use super::{draft_field, list, options, presets, start_field, targets_field};
use crate::error::Result;
use crate::format::link::values;
use crate::game::{Arrive, Draft, TrackRules};
use crate::ui::kit::{button, labelled, segmented};
use crate::ui::state::use_app;
use leptos::prelude::*;

/// For a frame after the kind of game changes, these controls may still be asked about a piece.
fn show<T: Default>(draft: &Draft, part: impl FnOnce(&TrackRules) -> T) -> T {
    draft.track().map(part).unwrap_or_default()
}

fn set<T>(draft: &mut Draft, value: Result<T>, part: impl FnOnce(&mut TrackRules) -> &mut T) -> Result<()> {
    value.map(|value| draft.track_mut().map_or((), |track| *part(track) = value))
}

fn word(choice: impl Into<&'static str>) -> String {
    choice.into().into()
}

fn show_dice(draft: &Draft) -> String {
    show(draft, |track| values::dice_choice_text(&track.dice))
}

fn read_dice(draft: &mut Draft, text: &str) -> Result<()> {
    set(draft, values::dice_choice(text), |track| &mut track.dice)
}

pub fn common() -> AnyView {
    let dice = options(&[
        ("d6", "One six-sided die"),
        ("2d6", "Two six-sided dice"),
        ("d2", "A coin: 1 or 2"),
        ("d4", "A four-sided die"),
        ("d8", "An eight-sided die"),
        ("d10", "A ten-sided die"),
        ("d12", "A 12-sided die"),
        ("d20", "A 20-sided die"),
    ]);
    let finishes = options(&[
        ("exact", "Exact roll to finish"),
        ("over", "Any roll past the end"),
        ("bounce", "Bounce off the end"),
    ]);
    vec![
        presets("Dice", dice, show_dice, read_dice),
        presets(
            "Finish",
            finishes,
            |draft| show(draft, |track| word(track.finish)),
            |draft, text| set(draft, values::choice(text), |track| &mut track.finish),
        ),
    ]
    .into_any()
}

pub fn rest(resizer: Resizer) -> AnyView {
    let choice = |label: &'static str,
                  choices: &[(&str, &str)],
                  show: fn(&Draft) -> String,
                  read: fn(&mut Draft, &str) -> Result<()>| {
        labelled(label, presets(label, options(choices), show, read))
    };
    vec![
        resizer.squares_field(),
        choice(
            "Numbers run",
            &[("zigzag", "In a zigzag"), ("rows", "In rows"), ("spiral", "In a spiral")],
            |draft| show(draft, |track| word(track.numbering)),
            |draft, text| set(draft, values::choice(text), |track| &mut track.numbering),
        ),
        choice(
            "Square 1 is at the",
            &[("bl", "Bottom left"), ("br", "Bottom right"), ("tl", "Top left"), ("tr", "Top right")],
            |draft| show(draft, |track| word(track.corner)),
            |draft, text| set(draft, values::choice(text), |track| &mut track.corner),
        ),
        start_field(),
        targets_field(),
        draft_field("Any other dice or spinner", "3d4, or faces: 1, 2, 2, -3", show_dice, read_dice),
        draft_field(
            "Rolls that earn another throw",
            "none; try 6",
            |draft| show(draft, |track| values::list(&track.bonus)),
            |draft, text| set(draft, values::rolls(text), |track| &mut track.bonus),
        ),
        choice(
            "Three of those in a row",
            &[("none", "Nothing special"), ("void", "The third is lost"), ("start", "Back to square 0")],
            |draft| show(draft, |track| values::triple_text(track.triple)),
            |draft, text| set(draft, values::triple(text), |track| &mut track.triple),
        ),
        draft_field(
            "Rolls needed to enter on square 1",
            "any roll moves; try 6",
            |draft| show(draft, |track| values::list(&track.enter)),
            |draft, text| set(draft, values::rolls(text), |track| &mut track.enter),
        ),
        choice(
            "The square that a jump leads to",
            &[("true", "Acts too"), ("false", "Does nothing")],
            |draft| show(draft, |track| track.chain.to_string()),
            |draft, text| set(draft, Ok(text == "true"), |track| &mut track.chain),
        ),
        list::effects(),
    ]
    .into_any()
}

/// The three things that a lone target in mid-track can mean.
pub fn arrival() -> AnyView {
    let app = use_app();
    let target = Memo::new(move |_| {
        let draft = app.draft.read();
        draft
            .targets
            .first()
            .copied()
            .filter(|&target| draft.track().is_some() && draft.targets.len() == 1 && target < draft.last())
    });
    let resizer = Resizer::new(app);
    let choices = move || {
        let target = target.get()?;
        let pick =
            move |arrive: Arrive| _ = app.edit(|config| set(&mut config.draft, Ok(arrive), |track| &mut track.arrive));
        let ways = [(Arrive::Land, "Land on it"), (Arrive::Pass, "Get as far as it")];
        Some(view! {
            <div class="row">
                {segmented("What counts as reaching the target", &ways, move || show(&app.draft.read(), |track| track.arrive), pick)}
                {button("", "End the board here", move || resizer.resize(|draft| draft.ended_at(target)))}
            </div>
        })
    };
    choices.into_any()
}
