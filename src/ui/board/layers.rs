//! The heatmap's layers, and the questions behind them.

use crate::chain::ExtVector;
use crate::format::Layer;
use crate::game::Square;
use crate::limits;
use crate::picture::heat::{Heat, HeatKind};
use crate::ui::query::{Asked, Task, query_about, use_query};
use crate::ui::state::App;
use crate::worker::mobility::AskMobility;
use crate::worker::solve::{AskDetails, AskEverLands, AskRemaining, AskSummary};
use leptos::prelude::*;
use std::sync::Arc;

#[derive(Clone, Copy)]
pub struct Layers {
    app: App,
    pub layer: Memo<Layer>,
    /// Whether the heatmap is for a walk from the square under the pointer.
    pub follows_pointer: RwSignal<bool>,
    pub followed: Memo<Option<Square>>,
    pub heat: Memo<Option<Heat>>,
    pub remaining: Asked<ExtVector>,
    ever: Asked<ExtVector>,
    moves: Asked<ExtVector>,
    share: Asked<ExtVector>,
}

/// The layers that suit the game, each with its name in the menu.
pub fn offered(is_track: bool) -> Vec<(Layer, &'static str)> {
    let mut layers = vec![
        (Layer::Visits, "expected visits"),
        (Layer::Landings, "landings"),
        (Layer::Remaining, if is_track { "turns left" } else { "moves left" }),
        (Layer::Ever, "chance of ever landing"),
    ];
    if !is_track {
        layers.extend([(Layer::Moves, "moves from each square"), (Layer::Share, "long-run share of time")]);
    }
    layers.push((Layer::None, "no heatmap"));
    layers
}

fn figures_of<A: Send + Sync + 'static>(
    answers: [Asked<A>; 2],
    part: fn(&A) -> &ExtVector,
) -> Memo<Option<Arc<ExtVector>>> {
    Memo::new_owning(move |_| {
        (answers.iter().find_map(|asked| asked.latest()).map(|answer| Arc::new(part(&answer).clone())), true)
    })
}

impl Layers {
    pub fn new(app: App) -> Self {
        let layer = Memo::new(move |_| match app.view.read().layer {
            _ if app.hidden.get() || !app.solvable.get() => Layer::None,
            layer if offered(app.is_track.get()).iter().any(|&(offered, _)| offered == layer) => layer,
            _ => Layer::Visits,
        });
        let follows_pointer = RwSignal::new(false);
        let followed = Memo::new(move |_| {
            follows_pointer.get().then(|| app.pointed.get())?.filter(|&square| !app.draft.read().is_wall(square))
        });
        let elsewhere = move |wanted: Layer| followed.get().filter(|_| layer.get() == wanted);
        let visits = [use_query(move || Some(AskSummary(Some(elsewhere(Layer::Visits)?)))), app.summary];
        let landings = [use_query(move || Some(AskDetails(Some(elsewhere(Layer::Landings)?)))), app.details];
        let (visits, landings) =
            (figures_of(visits, |summary| &summary.visits), figures_of(landings, |details| &details.landings));
        let is_huge = Memo::new(move |_| app.draft.read().size.area() > limits::PER_SQUARE_SOLVES);
        // The line under the board gives the turns left from any square that is pointed at.
        let remaining = query_about(app.draft, move || {
            let for_readout =
                layer.get() != Layer::None && !app.dragging.get() && (!is_huge.get() || app.selected.read().is_some());
            (layer.get() == Layer::Remaining || for_readout).then_some(AskRemaining)
        });
        let only =
            move || -> Option<Square> { is_huge.get().then(|| app.selected.get().unwrap_or(app.draft.read().last())) };
        let ever = query_about(app.draft, move || {
            (layer.get() == Layer::Ever).then(|| AskEverLands { start: followed.get(), only: only() })
        });
        let [moves, share] = [(Layer::Moves, AskMobility::Moves), (Layer::Share, AskMobility::Share)]
            .map(|(wanted, query)| query_about(app.draft, move || (layer.get() == wanted).then_some(query)));
        let heat = move || {
            let turns = format!("{}s", app.turn_word());
            let from =
                followed.get().map(|square| format!(" from {}", app.draft.read().name(square))).unwrap_or_default();
            let own_landings = || followed.get().is_none().then(|| landings.get())?;
            Some(match layer.get() {
                Layer::Visits => Heat {
                    landings: own_landings(),
                    ..Heat::new(
                        format!("Expected visits{from}"),
                        format!("{turns} a game"),
                        HeatKind::Amount,
                        visits.get()?,
                    )
                },
                Layer::Landings => {
                    let landings = landings.get()?;
                    Heat {
                        landings: Some(landings.clone()),
                        ..Heat::new(format!("Landings{from}"), "landings a game", HeatKind::Amount, landings)
                    }
                }
                Layer::Remaining => {
                    let title = if app.is_track.get() { "Turns left" } else { "Moves left" };
                    Heat::new(title, format!("{turns} left"), HeatKind::Range, remaining.latest()?)
                }
                Layer::Ever => Heat::new(
                    format!("Chance of ever landing{from}"),
                    "ever land here",
                    HeatKind::Chance,
                    ever.latest()?,
                ),
                Layer::Moves => {
                    Heat::new("Moves from each square", "moves to choose from", HeatKind::Amount, moves.latest()?)
                }
                Layer::Share => Heat::new("Long-run share of time", "of the time", HeatKind::Chance, share.latest()?),
                Layer::None => return None,
            })
        };
        Self {
            app,
            layer,
            follows_pointer,
            followed,
            heat: Memo::new_owning(move |_| (heat(), true)),
            remaining,
            ever,
            moves,
            share,
        }
    }

    /// The query behind the layer, unless it is the headline's own.
    pub fn task(self) -> Option<Task> {
        match self.layer.get() {
            Layer::Landings => Some(self.app.details.task),
            Layer::Remaining => Some(self.remaining.task),
            Layer::Ever => Some(self.ever.task),
            Layer::Moves => Some(self.moves.task),
            Layer::Share => Some(self.share.task),
            Layer::Visits | Layer::None => None,
        }
    }

    /// What the layer's figures mean, in a line.
    pub fn meaning(self) -> String {
        let turn = self.app.turn_word();
        match self.layer.get() {
            Layer::Visits => format!("The heatmap shows how many {turn}s begin on each square in an average game."),
            Layer::Landings => {
                "The heatmap shows how often each square is landed on in an average game, even in passing.".into()
            }
            Layer::Remaining => {
                format!("The heatmap shows how many {turn}s it takes, on average, to finish from each square.")
            }
            Layer::Ever if self.app.draft.read().size.area() > limits::PER_SQUARE_SOLVES => {
                "Past the limit of 10,000 squares, this chance is worked out only for the square that you select."
                    .into()
            }
            Layer::Ever => "The heatmap shows the chance of landing on each square at least once in a game.".into(),
            Layer::Moves => "The heatmap shows how many squares the piece can move to from each square.".into(),
            Layer::Share => {
                "The heatmap shows where the piece spends its time if it wanders for ever, with no target.".into()
            }
            Layer::None => String::new(),
        }
    }
}
