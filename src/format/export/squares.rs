//! The snakes, ladders, special squares and texts as CSV, in the form that the importer reads back.

use crate::format::Config;
use crate::format::table::{Entry, Table};
use crate::game::{Effect, Square};

pub fn squares(config: &Config) -> String {
    let number = |number: Option<usize>| number.map_or(Entry::Blank, |number| Entry::Text(number.to_string()));
    let row = |kind: &str, from: Option<Square>, to, turns, text: Option<&String>| {
        let text = text.cloned().map_or(Entry::Blank, Entry::Text);
        vec![Entry::Text(kind.into()), number(from), number(to), number(turns), text]
    };
    let mut rows = Vec::new();
    if !config.title.is_empty() {
        rows.push(row("title", None, None, None, Some(&config.title)));
    }
    for (&square, effect) in config.draft.track().into_iter().flat_map(|track| &track.effects) {
        let (kind, turns) = match *effect {
            Effect::Jump(to) if to > square => ("ladder", None),
            Effect::Jump(_) => ("snake", None),
            Effect::Again | Effect::Card(_) | Effect::Repeat | Effect::Hold => (effect.key(), None),
            Effect::Miss(turns) => ("miss", Some(turns.into())),
        };
        rows.push(row(kind, Some(square), effect.jump(), turns, None));
    }
    rows.extend(config.notes.iter().map(|(&square, text)| row("text", Some(square), None, None, Some(text))));
    Table::of_rows("", &["type", "from", "to", "turns", "text"], rows).csv()
}
