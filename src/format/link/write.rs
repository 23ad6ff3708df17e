//! From a configuration to its link: lists sorted, defaults left out and `v` last.

use super::values::{dice_text, escaped, list, with_count};
use super::{NOTE_KEY, VERSION, packed, view};
use crate::format::Config;
use crate::game::{Draft, Effect, Piece, PieceRules, Rules, Square, TrackRules};
use std::collections::BTreeSet;

type Pairs = Vec<(&'static str, String)>;

/// Chat apps and mail start to cut links at about this length.
const READABLE_LENGTH: usize = 2_000;

/// The readable fragment, without its `#`.
pub fn write(config: &Config) -> String {
    format!("{}v={VERSION}", body(config))
}

/// The fragment to hand on: readable up to 2,000 characters, and compressed past that.
pub fn shortest(config: &Config) -> String {
    let mut body = body(config);
    if body.len() + "v=1".len() > READABLE_LENGTH {
        body = std::cmp::min_by_key(format!("z={}&", packed::pack(&body)), body, String::len);
    }
    format!("{body}v={VERSION}")
}

/// Every pair but `v`, each followed by `&`.
fn body(config: &Config) -> String {
    let draft = &config.draft;
    let (bare, always): (Draft, &[&str]) = match &draft.rules {
        Rules::Track(track) => {
            (Draft { targets: [track.last].into(), ..Draft::new_track(draft.size) }, &["game", "size"])
        }
        Rules::Piece(_) => (Draft::new_piece(draft.size, Piece::Rook), &["game", "size", "piece", "start", "target"]),
    };
    // First, so that a link cut short gives no answer away.
    let mut link = String::from(if config.view.hide_answers { "answers=hidden&" } else { "" });
    for ((key, value), (_, default)) in pairs(config).into_iter().zip(pairs(&Config::new(bare))) {
        if value != default || always.contains(&key) {
            link += &format!("{key}={value}&");
        }
    }
    for (&square, text) in config.notes.range(..=draft.last()) {
        link += &format!("{NOTE_KEY}{}={}&", draft.name(square), escaped(text));
    }
    link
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
    pairs.extend([("players", config.players.to_string()), ("turn", list(config.turn))]);
    pairs.extend(view::pairs(&config.view));
    pairs.push(("title", escaped(&config.title)));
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
