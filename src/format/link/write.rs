//! From a configuration to its link: lists sorted, defaults left out and `v` last.

use super::VERSION;
use super::values::{dice_text, list, with_count};
use crate::format::Config;
use crate::game::{Draft, Effect, Piece, PieceRules, Rules, Square, TrackRules};
use std::collections::BTreeSet;

type Pairs = Vec<(&'static str, String)>;

/// The fragment, without its `#`.
pub fn write(config: &Config) -> String {
    let draft = &config.draft;
    let (bare, always): (Draft, &[&str]) = match &draft.rules {
        Rules::Track(track) => {
            (Draft { targets: [track.last].into(), ..Draft::new_track(draft.size) }, &["game", "size"])
        }
        Rules::Piece(_) => (Draft::new_piece(draft.size, Piece::Rook), &["game", "size", "piece", "start", "target"]),
    };
    let mut link = String::new();
    for ((key, value), (_, default)) in pairs(config).into_iter().zip(pairs(&Config::new(bare))) {
        if value != default || always.contains(&key) {
            link += &format!("{key}={value}&");
        }
    }
    format!("{link}v={VERSION}")
}

fn word(choice: impl Into<&'static str>) -> String {
    choice.into().into()
}

/// Every key of this kind of game, in the order written.
fn pairs(config: &Config) -> Pairs {
    let mut pairs = match &config.draft.rules {
        Rules::Track(track) => track_pairs(&config.draft, track),
        Rules::Piece(piece) => piece_pairs(&config.draft, piece),
    };
    let view = &config.view;
    pairs.extend([
        ("players", config.players.to_string()),
        ("turn", list(config.turn)),
        ("tab", word(view.tab)),
        ("layer", word(view.layer)),
        ("scale", word(if view.log_scale { "log" } else { "linear" })),
        ("seed", view.seed.to_string()),
        ("seconds", view.seconds_per_turn.to_string()),
    ]);
    pairs
}

fn track_pairs(draft: &Draft, track: &TrackRules) -> Pairs {
    let effects = |key: &'static str| {
        let items =
            track.effects.iter().filter(|(_, effect)| effect.key() == key).map(|(square, effect)| match *effect {
                Effect::Jump(to) => format!("{square}-{to}"),
                Effect::Again => square.to_string(),
                Effect::Miss(turns) => with_count(square, turns.into()),
            });
        (key, list(items))
    };
    vec![
        ("game", word("track")),
        ("size", draft.size.to_string()),
        ("squares", track.last.to_string()),
        ("path", word(track.numbering)),
        ("corner", word(track.corner)),
        ("start", draft.name(draft.start)),
        ("target", list(&draft.targets)),
        effects("jumps"),
        effects("again"),
        effects("miss"),
        ("dice", dice_text(&track.dice)),
        ("finish", word(track.finish)),
        ("arrive", word(track.arrive)),
        ("chain", word(if track.chain { "on" } else { "off" })),
        ("bonus", list(&track.bonus)),
        ("triple", word(track.triple)),
        ("enter", list(&track.enter)),
    ]
}

fn piece_pairs(draft: &Draft, rules: &PieceRules) -> Pairs {
    let names = |squares: &BTreeSet<Square>| -> Vec<String> {
        let mut cells: Vec<_> = squares.iter().map(|&square| draft.size.cell(square)).collect();
        cells.sort_unstable();
        cells.iter().map(ToString::to_string).collect()
    };
    vec![
        ("game", word("piece")),
        ("size", draft.size.to_string()),
        ("piece", list(&rules.pieces)),
        ("start", draft.name(draft.start)),
        ("target", list(names(&draft.targets).into_iter().chain(rules.off.then(|| word("off"))))),
        ("walls", list(names(&rules.walls))),
        ("wrap", word(rules.wrap)),
    ]
}
