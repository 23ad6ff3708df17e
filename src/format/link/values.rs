//! The spelling of single values, shared by the link and the page's text fields.

use crate::error::{Result, quoted, refuse};
use crate::game::{Dice, Piece, Size};
use crate::limits;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;
use strum::VariantArray;

/// The items of a comma-separated list.
pub fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split(',').map(str::trim).filter(|item| !item.is_empty())
}

pub fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<String>>().join(",")
}

/// A person's own words, as a link holds them.
pub(super) fn escaped(text: &str) -> String {
    form_urlencoded::byte_serialize(text.as_bytes()).collect()
}

pub fn whole(text: &str, range: RangeInclusive<u64>) -> Result<u64> {
    let text = text.trim();
    let (least, most) = (super::super::number::whole(*range.start()), super::super::number::whole(*range.end()));
    match text.parse() {
        Ok(value) if range.contains(&value) => Ok(value),
        _ if !text.is_empty() && text.bytes().all(|digit| digit.is_ascii_digit()) => {
            refuse!("{} is outside the limit of {least} to {most}.", quoted(text))
        }
        _ => refuse!("{} is not a whole number from {least} to {most}.", quoted(text)),
    }
}

/// One of an enum's lower-case names.
pub fn choice<T: VariantArray + Copy + Into<&'static str>>(text: &str) -> Result<T> {
    let names: Vec<&str> = T::VARIANTS.iter().map(|&variant| variant.into()).collect();
    Ok(T::VARIANTS[one_of(text, &names)?])
}

/// The place of `text` among `names`.
pub fn one_of(text: &str, names: &[&str]) -> Result<usize> {
    match names.iter().position(|&name| name == text) {
        Some(index) => Ok(index),
        None => refuse!("{} is not one of {}.", quoted(text), names.join(", ")),
    }
}

pub fn size(text: &str) -> Result<Size> {
    let Some((columns, rows)) = text.split_once(['x', '×']) else {
        refuse!("{} is not columns x rows, such as 10x10.", quoted(text))
    };
    let side = |text: &str| whole(text, 1..=limits::SIDE as u64).map(|side| side as usize);
    Ok(Size::new(side(columns)?, side(rows)?))
}

fn roll(text: &str) -> Result<i32> {
    match text.trim().replace('−', "-").parse::<i64>() {
        Ok(roll) if roll.unsigned_abs() <= limits::ROLL as u64 => Ok(roll as i32),
        Ok(roll) => refuse!("a roll of {roll} is past the limit of 1,000 either way."),
        Err(_) => refuse!("{} is not a roll: a whole number within 1,000 of zero.", quoted(text)),
    }
}

pub fn rolls(text: &str) -> Result<Vec<i32>> {
    let mut rolls = items(text).map(roll).collect::<Result<Vec<i32>>>()?;
    rolls.sort_unstable();
    rolls.dedup();
    Ok(rolls)
}

/// `d6`, `2d6`, or faces with weights, `1,2,-2:3`. A repeated face adds its weight.
pub fn dice(text: &str) -> Result<Dice> {
    if let Some((count, sides)) = text.trim().split_once(['d', 'D']) {
        let count = if count.is_empty() { Ok(1) } else { count.trim().parse() };
        return match (count, sides.trim().parse()) {
            (Ok(count), Ok(sides)) => Ok(Dice::Sum { count, sides }),
            _ => refuse!("{} is not a die such as d6, a sum such as 2d6, or faces such as 1,2,3:2.", quoted(text)),
        };
    }
    let mut faces: BTreeMap<i32, u32> = BTreeMap::new();
    for item in items(text) {
        let (face, weight) = item.split_once(':').unwrap_or((item, "1"));
        let weight = whole(weight, 1..=limits::FACE_WEIGHT.into());
        let Ok(weight) = weight else {
            refuse!("the weight in {} must be a whole number above zero, up to the limit of 1,000,000.", quoted(item))
        };
        let sum = faces.entry(roll(face)?).or_default();
        *sum = sum.saturating_add(weight as u32);
    }
    Ok(Dice::Faces(faces.into_iter().collect()))
}

pub fn dice_text(dice: &Dice) -> String {
    match dice {
        Dice::Sum { count: 1, sides } => format!("d{sides}"),
        Dice::Sum { count, sides } => format!("{count}d{sides}"),
        Dice::Faces(faces) => list(faces.iter().map(|&(roll, weight)| with_count(roll, weight))),
    }
}

/// `item:count`, or the item alone for a count of 1.
pub fn with_count(item: impl Display, count: u32) -> String {
    if count == 1 { item.to_string() } else { format!("{item}:{count}") }
}

pub fn pieces(text: &str) -> Result<Vec<Piece>> {
    items(&text.to_ascii_lowercase()).map(piece).collect()
}

fn piece(name: &str) -> Result<Piece> {
    let legs = |kind: &str| -> Option<(u32, u32)> {
        let (p, q) = name.strip_prefix(kind)?.split_once('-')?;
        let (p, q): (u32, u32) = (p.trim().parse().ok()?, q.trim().parse().ok()?);
        Some((p.min(q), p.max(q)))
    };
    let named = Piece::CHESS.into_iter().chain(Piece::FAIRY).find(|&piece| <&str>::from(piece) == name);
    match named.or(legs("leap").map(|(p, q)| Piece::Leap(p, q))).or(legs("ride").map(|(p, q)| Piece::Ride(p, q))) {
        Some(piece) => Ok(piece),
        None => refuse!("{} is not a piece. Try a name such as knight, or leap1-2, or ride1-2.", quoted(name)),
    }
}
