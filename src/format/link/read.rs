//! From a link to a validated configuration.

use super::pairs::Pairs;
use super::{NOTE_KEY, VERSION, values, view};
use crate::error::{Error, Result, quoted, refuse};
use crate::format::{Config, examples};
use crate::game::{Draft, Effect, Game, Piece, Size, Square};
use crate::limits;
use std::collections::BTreeSet;

const CUT_SHORT: &str = "The link does not end in v=1, so it may have been cut short.";
const TRACK_KEYS: [&str; 13] = [
    "squares", "path", "corner", "jumps", "again", "miss", "dice", "finish", "arrive", "chain", "bonus", "triple",
    "enter",
];
const PIECE_KEYS: [&str; 3] = ["piece", "walls", "wrap"];

#[derive(Debug)]
pub struct Opened {
    pub config: Config,
    /// Oddities of the link's text. [`Game::notices`] has those of the rules.
    pub notices: Vec<String>,
}

/// Reads a URL or a fragment. An empty fragment is the classic board.
pub fn read(text: &str) -> Result<Opened> {
    let mut pairs = Pairs::split(text)?;
    if pairs.is_empty() {
        return Ok(Opened { config: examples::CLASSIC.config(), notices: Vec::new() });
    }
    let whole = pairs.take("v", version)? == Some(true);
    pairs.unpack()?;
    let config =
        config(&mut pairs).map_err(|error| if whole { error } else { Error::new(format!("{error} {CUT_SHORT}")) })?;
    let mut notices: Vec<String> = pairs.unread_keys().take(10).map(ignored).collect();
    notices.extend((!whole).then(|| CUT_SHORT.into()));
    Ok(Opened { config, notices })
}

/// Whether the version is all there.
fn version(text: &str) -> Result<bool> {
    match text.parse::<u32>() {
        Ok(1..=VERSION) => Ok(true),
        _ if text.is_empty() => Ok(false),
        Ok(newer @ 1..) => {
            refuse!("version {newer} is newer than this copy of Boardwalk, which reads up to {VERSION}.")
        }
        _ => refuse!("{} is not a version number.", quoted(text)),
    }
}

fn ignored(key: &str) -> String {
    let why = match key {
        _ if TRACK_KEYS.contains(&key) => "belongs to a dice track",
        _ if PIECE_KEYS.contains(&key) => "belongs to a chess piece",
        _ => "is unknown",
    };
    format!("The key {} {why}, and was ignored.", quoted(key))
}

fn config(pairs: &mut Pairs) -> Result<Config> {
    let is_piece = pairs.take("game", |text| values::one_of(text, &["track", "piece"]))? == Some(1);
    let mut draft = if is_piece { piece(pairs)? } else { track(pairs)? };
    draft.start = pairs.take("start", |text| draft.square_named(text))?.unwrap_or(0);
    Game::new(draft.clone())?;
    let mut config = Config::new(draft);
    pairs.set("players", &mut config.players, |text| Ok(values::whole(text, 1..=limits::PLAYERS as u64)? as usize))?;
    config.turn = pairs.take("turn", |text| values::whole(text, 0..=limits::TURN))?;
    config.view = view::read(pairs)?;
    texts(pairs, &mut config)?;
    Ok(config)
}

fn texts(pairs: &mut Pairs, config: &mut Config) -> Result<()> {
    pairs.take_text("title", |title| config.set_title(title))?;
    let keys: Vec<String> = pairs.unread_keys().filter(|key| key.starts_with(NOTE_KEY)).map(String::from).collect();
    for key in keys {
        pairs.take_text(&key, |text| match config.draft.square_named(&key[NOTE_KEY.len()..])? {
            square if config.notes.contains_key(&square) => refuse!("the square is given a text twice."),
            square => config.set_note(square, text),
        })?;
    }
    Ok(())
}

fn squares<'a>(draft: &Draft, names: impl Iterator<Item = &'a str>) -> Result<BTreeSet<Square>> {
    names.map(|name| draft.square_named(name)).collect()
}

fn piece(pairs: &mut Pairs) -> Result<Draft> {
    let mut draft = Draft::new_piece(pairs.take("size", values::size)?.unwrap_or(Size::new(8, 8)), Piece::Rook);
    let walls = pairs.take("walls", |text| squares(&draft, values::items(text)))?;
    let mut off = false;
    let targets = pairs.take("target", |text| {
        off = values::items(text).any(|name| name == "off");
        squares(&draft, values::items(text).filter(|&name| name != "off"))
    })?;
    draft.targets = targets.unwrap_or(draft.targets);
    if let Some(rules) = draft.piece_mut() {
        (rules.walls, rules.off) = (walls.unwrap_or_default(), off);
        pairs.set("wrap", &mut rules.wrap, values::choice)?;
        if let Some(pieces) = pairs.take("piece", values::pieces)? {
            rules.set_pieces(pieces);
        }
    }
    Ok(draft)
}

fn track(pairs: &mut Pairs) -> Result<Draft> {
    let size = pairs.take("size", values::size)?.unwrap_or(Size::new(10, 10));
    let mut draft = Draft::new_track(size);
    if let Some(track) = draft.track_mut() {
        pairs.set("squares", &mut track.last, |text| Ok(values::whole(text, 1..=size.area() as u64)? as Square))?;
        pairs.set("path", &mut track.numbering, values::choice)?;
        pairs.set("corner", &mut track.corner, values::choice)?;
        pairs.set("dice", &mut track.dice, values::dice)?;
        pairs.set("finish", &mut track.finish, values::choice)?;
        pairs.set("arrive", &mut track.arrive, values::choice)?;
        pairs.set("chain", &mut track.chain, |text| Ok(values::one_of(text, &["on", "off"])? == 0))?;
        pairs.set("bonus", &mut track.bonus, values::rolls)?;
        pairs.set("triple", &mut track.triple, values::choice)?;
        pairs.set("enter", &mut track.enter, values::rolls)?;
    }
    draft.targets = pairs.take("target", |text| squares(&draft, values::items(text)))?.unwrap_or([draft.last()].into());
    for (key, effect) in [("jumps", jump as ReadEffect), ("again", again), ("miss", miss)] {
        pairs.take(key, |text| values::items(text).try_for_each(|item| place(effect(&draft, item)?, &mut draft)))?;
    }
    Ok(draft)
}

type ReadEffect = fn(&Draft, &str) -> Result<(Square, Effect)>;

fn jump(draft: &Draft, item: &str) -> Result<(Square, Effect)> {
    match item.split_once('-') {
        Some((from, to)) if !from.is_empty() && !to.is_empty() => {
            Ok((draft.square_named(from)?, Effect::Jump(draft.square_named(to)?)))
        }
        _ => refuse!("{} is not a pair of squares, such as 4-14.", quoted(item)),
    }
}

fn again(draft: &Draft, item: &str) -> Result<(Square, Effect)> {
    Ok((draft.square_named(item)?, Effect::Again))
}

fn miss(draft: &Draft, item: &str) -> Result<(Square, Effect)> {
    let (square, turns) = item.split_once(':').unwrap_or((item, "1"));
    let Ok(turns) = values::whole(turns, 1..=limits::MISSED_TURNS.into()) else {
        refuse!("the turns missed in {} must be above zero, up to the limit of {}.", quoted(item), limits::MISSED_TURNS)
    };
    Ok((draft.square_named(square)?, Effect::Miss(turns as u8)))
}

fn place((square, effect): (Square, Effect), draft: &mut Draft) -> Result<()> {
    match draft.track_mut().and_then(|track| track.effects.insert(square, effect)) {
        Some(other) if other != effect => {
            refuse!(
                "square {square} has two effects, \"{}\" and \"{}\".",
                other.describe(square),
                effect.describe(square)
            )
        }
        _ => Ok(()),
    }
}
