//! Values with names: a row under its headings, or the keys of one object.

use super::found::Found;
use super::words::{self, Kind, Label, Role};
use crate::error::{Result, quoted, refuse};
use crate::format::table::inert;
use crate::game::{Effect, Square};

const MOST_COLUMNS: usize = 64;
const BLANKS: [&str; 8] = ["", "-", "–", "—", "na", "n/a", "null", "none"];

/// The meaning of each heading, if together they say where a jump starts and ends, or what a square does.
pub fn headings(cells: &[&str]) -> Option<Vec<Label>> {
    if cells.len() > MOST_COLUMNS || cells.iter().any(|cell| cell.trim().parse::<usize>().is_ok()) {
        return None;
    }
    let mut labels: Vec<Label> = cells.iter().map(|cell| Label::of(cell)).collect();
    let has = |labels: &[Label], role| labels.iter().any(|label| label.role == Some(role));
    let by_square = has(&labels, Role::Square);
    let jumps = (by_square || has(&labels, Role::From)) && has(&labels, Role::To)
        || has(&labels, Role::Low) && has(&labels, Role::High);
    for label in labels.iter_mut().filter(|label| label.role.is_none() && !label.unknown) {
        match label.kind {
            _ if label.mixed => (label.role, label.kind) = (Some(Role::Type), None),
            Some(Kind::Miss) if by_square => label.role = Some(Role::Turns),
            Some(Kind::Miss | Kind::Again) if !by_square => label.role = Some(Role::Square),
            _ => {}
        }
    }
    (jumps || by_square && (has(&labels, Role::Type) || has(&labels, Role::Text))).then_some(labels)
}

/// The values that describe one square. Side by side, a row may hold several.
#[derive(Default)]
struct Entry<'a> {
    kind: Option<Kind>,
    values: [Option<&'a str>; Role::Text as usize + 1],
}

/// `kind` is what a heading further up says that they are.
pub fn read(fields: &[(Label, &str)], kind: Option<Kind>, found: &mut Found) -> Result<()> {
    let mut entries: Vec<Entry> = Vec::new();
    for &(label, value) in fields {
        let Some(role) = label.role else { continue };
        let named = label.kind.filter(|_| !matches!(role, Role::Turns | Role::Type));
        let free = |entry: &Entry| entry.values[role as usize].is_none();
        let alike = entries.iter().position(|entry| free(entry) && named.is_some() && entry.kind == named);
        let last = entries.last().filter(|entry| free(entry) && (named.is_none() || entry.kind.is_none()));
        let index = alike.unwrap_or(entries.len() - usize::from(last.is_some()));
        if index == entries.len() {
            entries.push(Entry::default());
        }
        entries[index].kind = entries[index].kind.or(named);
        entries[index].values[role as usize] = Some(value);
    }
    entries.iter().try_for_each(|entry| entry.read(kind, found))
}

impl Entry<'_> {
    fn value(&self, role: Role) -> Option<&str> {
        let value = self.values[role as usize]?.split(" #").next()?.split("//").next()?.trim();
        (!BLANKS.iter().any(|blank| value.eq_ignore_ascii_case(blank))).then_some(value)
    }

    fn number(&self, role: Role) -> Result<Option<Square>> {
        self.value(role).map(words::number).transpose()
    }

    fn read(&self, section: Option<Kind>, found: &mut Found) -> Result<()> {
        let text = self.values[Role::Text as usize].filter(|text| !text.is_empty()).map(as_typed);
        let name = self.value(Role::Type).unwrap_or_default().to_ascii_lowercase();
        let kind = match name.as_str() {
            "" => self.kind.or(section),
            "title" | "text" => None,
            "l" => Some(Kind::Ladder),
            "s" | "c" => Some(Kind::Snake),
            _ => Some(named_kind(&name)?),
        };
        let (from, to) = self.ends(kind)?;
        let turns = self.number(Role::Turns)?.filter(|&turns| turns > 0 || kind == Some(Kind::Miss));
        match (from, to, kind) {
            (None, None, None) if name == "title" => found.title = Some((found.line, text.unwrap_or_default().into())),
            (None, None, _) if turns.is_none() && text.is_none() => {}
            (None, None, _) => refuse!("the square is missing."),
            (None, Some(to), _) => refuse!("a jump ends on {to}, but where it starts is missing."),
            (Some(from), None, None | Some(Kind::Miss)) if kind.is_some() || turns.is_some() => {
                found.miss(from, turns.unwrap_or(1))?
            }
            (Some(from), ..) if turns.is_some() && kind != Some(Kind::Miss) => {
                refuse!("square {from} has turns to miss as well as another effect.")
            }
            (Some(from), None, Some(Kind::Again)) => found.effect(from, Effect::Again)?,
            (Some(from), Some(to), Some(Kind::Again | Kind::Miss)) => {
                refuse!(
                    "square {from} is not a snake or ladder, so it cannot lead to {to}. Missed turns go under Turns."
                )
            }
            (Some(_), None, None) if text.is_some() => {}
            (Some(from), _, None) if self.lists_every_square() && to.is_none_or(|to| to == from) => {
                found.notice("Squares that lead nowhere else were left plain.".into())
            }
            (Some(from), None, _) => refuse!("a jump starts on {from}, but where it ends is missing."),
            (Some(from), Some(to), _) => found.jump(kind, from, to)?,
        }
        if let (Some(square), Some(text)) = (from, text) {
            found.note(square, text);
        }
        Ok(())
    }

    fn lists_every_square(&self) -> bool {
        self.values[Role::Square as usize].is_some() && self.values[Role::To as usize].is_some()
    }

    fn ends(&self, kind: Option<Kind>) -> Result<(Option<Square>, Option<Square>)> {
        let (low, high) = (self.number(Role::Low)?, self.number(Role::High)?);
        let (start, end) = match kind {
            Some(Kind::Ladder) => (low, high),
            Some(Kind::Snake) => (high, low),
            _ if low.or(high).is_none() => (None, None),
            _ => refuse!("a top and a bottom do not say which way the jump goes. Add a Type column: snake or ladder."),
        };
        let one = |squares: &[Option<Square>]| match squares.iter().flatten().collect::<Vec<_>>()[..] {
            [first, second, ..] => refuse!("both {first} and {second} are given for one end of a jump."),
            ref squares => Ok(squares.first().map(|&&square| square)),
        };
        Ok((one(&[start, self.number(Role::From)?, self.number(Role::Square)?])?, one(&[end, self.number(Role::To)?])?))
    }
}

fn named_kind(name: &str) -> Result<Kind> {
    match Label::of(name) {
        Label { kind: Some(Kind::Miss), unknown: true, .. } => {
            refuse!("{} is not understood. Write \"miss\", and the number of turns under Turns.", quoted(name))
        }
        Label { kind: Some(kind), .. } => Ok(kind),
        _ => refuse!("{} is not a type of square: use ladder, snake, again or miss.", quoted(name)),
    }
}

/// Without the apostrophe that an export puts before text that looks like a formula.
fn as_typed(text: &str) -> &str {
    text.strip_prefix('\'').filter(|bare| inert(bare) == text).unwrap_or(text)
}
