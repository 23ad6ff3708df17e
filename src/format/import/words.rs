//! The words that people use for snakes, ladders and their ends, and the ways they write a square's number.

use crate::error::{Result, quoted, refuse};
use crate::game::Square;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Ladder,
    Snake,
    /// Either of the two.
    Jump,
    Again,
    Miss,
}

/// What a column or a key holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    From,
    To,
    /// The lower end, where a ladder starts and a snake ends.
    Low,
    High,
    Square,
    Type,
    Turns,
    Text,
}

const KINDS: [(Kind, &str); 5] = [
    (Kind::Ladder, "ladder up climb foot feet"),
    (Kind::Snake, "snake chute slide shoot serpent down head mouth tail"),
    (Kind::Jump, "jump portal teleport transition link"),
    (Kind::Again, "again reroll extra another"),
    (Kind::Miss, "miss missed skip lose wait"),
];

const ROLES: [(Role, &str); 8] = [
    (Role::From, "from start starting source src origin begin beginning entry"),
    (Role::To, "to end ending dest dst destination target finish goto exit stop"),
    (Role::Low, "foot feet bottom base tail low lower"),
    (Role::High, "top head mouth high upper"),
    (Role::Type, "type kind effect action category"),
    (Role::Text, "text"),
    (Role::Turns, "turn"),
    (Role::Square, "square sq cell space tile position pos field"),
];

const FILLERS: &str = "a an the of at on in is are it and or with there you your that which one go goe lead take move \
    land if back throw roll number no num point board list pair const let var";
const MONTHS: &str = "jan feb mar apr may jun jul aug sep sept oct nov dec";

/// What some words say, taken together.
#[derive(Clone, Copy, Debug, Default)]
pub struct Label {
    pub kind: Option<Kind>,
    /// Only when every word is known and they agree.
    pub role: Option<Role>,
    /// "Ladders" and not "ladder", so a list may follow.
    pub plural: bool,
    /// Both "snake" and "ladder".
    pub mixed: bool,
    pub unknown: bool,
}

impl Label {
    pub fn of(text: &str) -> Self {
        let mut label = Self::default();
        let mut clash = false;
        // An initial counts only by itself, since "ladder's" holds an S too.
        let text = match text.trim() {
            "L" | "l" => "ladder",
            "S" | "s" => "snake",
            _ => text,
        };
        for word in words(text) {
            let (kind, role) = (look_up(&KINDS, &word), look_up(&ROLES, &word));
            label.unknown |= kind.is_none() && role.is_none() && !among(FILLERS, &word);
            label.plural |= kind.is_some_and(|kind| kind != Kind::Miss) && word.ends_with('s');
            label.kind = match (label.kind, kind) {
                (Some(old), Some(new)) if old != new && old != Kind::Jump && new != Kind::Jump => {
                    label.mixed = true;
                    None
                }
                (Some(old), None | Some(Kind::Jump)) => Some(old),
                _ => kind,
            };
            label.role = match (label.role, role) {
                (None | Some(Role::Square), Some(_)) => role,
                (old, new) => {
                    clash |= new.is_some_and(|new| new != Role::Square && Some(new) != old);
                    old
                }
            };
        }
        label.kind = if label.mixed { Some(Kind::Jump) } else { label.kind };
        label.role = label.role.filter(|_| !clash && !label.unknown);
        label
    }
}

/// In lower case, with `snake_head` and `snakeHead` taken apart.
pub fn words(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut after_lower = false;
    for letter in text.chars() {
        if after_lower && letter.is_uppercase() {
            spaced.push(' ');
        }
        after_lower = letter.is_lowercase();
        spaced.push(if letter.is_alphanumeric() { letter.to_ascii_lowercase() } else { ' ' });
    }
    spaced.split_whitespace().map(String::from).collect()
}

fn among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| word.strip_prefix(known).is_some_and(|rest| rest.is_empty() || rest == "s"))
}

fn look_up<T: Copy>(table: &[(T, &str)], word: &str) -> Option<T> {
    table.iter().find(|(_, list)| among(list, word)).map(|&(meaning, _)| meaning)
}

pub fn has_digit(text: &str) -> bool {
    text.contains(char::is_numeric)
}

/// Spreadsheets turn 4-10 into 04-Oct or 04/10/2026, and which number came first is lost.
pub fn refuse_date(text: &str) -> Result<()> {
    let parts: Vec<&str> = text.split(['-', '/', '.']).map(str::trim).collect();
    let numbers = parts.iter().filter(|part| part.parse::<u32>().is_ok()).count();
    let months = parts.iter().filter(|part| among(MONTHS, &part.to_ascii_lowercase())).count();
    let has_year = parts.iter().any(|part| part.len() == 4);
    if numbers + months == parts.len() && (months == 1 && numbers > 0 || numbers == 3 && has_year) {
        refuse!(
            "{} looks like a pair that a spreadsheet turned into a date. Put the two squares in separate columns, \
             headed From and To.",
            quoted(text)
        );
    }
    Ok(())
}

/// A spreadsheet's `#REF!`, `#N/A` and `###` stand where a number was, and are no comments.
pub fn is_comment(text: &str) -> bool {
    let Some(rest) = text.strip_prefix('#') else { return text.starts_with("//") };
    let is_error =
        ["REF!", "DIV/0!", "VALUE!", "NAME?", "NUM!", "NULL!", "N/A"].iter().any(|code| rest.starts_with(code));
    !is_error && !rest.trim_start_matches('#').starts_with([',', ';'])
}

/// `1.40e+01` as `14`, if it is whole.
fn without_exponent(text: &str) -> Option<String> {
    let (mantissa, power) = text.split_once(['e', 'E'])?;
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let (fraction, power) = (fraction.trim_end_matches('0'), usize::from(power.parse::<u8>().ok()?));
    (!whole.is_empty() && fraction.len() <= power).then(|| format!("{whole}{fraction:0<power$}"))
}

/// `14`, and the `14.0`, `14L`, `1.4e+01` and `1,400` of spreadsheets and code.
pub fn number(text: &str) -> Result<Square> {
    let bare = text.trim_matches(|mark: char| mark.is_whitespace() || "\"'".contains(mark));
    let bare = [".0", ".00", ",0", ",00", "L"].iter().find_map(|end| bare.strip_suffix(end)).unwrap_or(bare);
    let bare = without_exponent(bare).unwrap_or(bare.into());
    let groups: Vec<&str> = bare.split([',', ' ', '_', '\'', '\u{a0}', '\u{202f}']).collect();
    let digits = groups.concat();
    let grouped = groups.len() == 1 || groups[0].len() <= 3 && groups[1..].iter().all(|group| group.len() == 3);
    if !grouped || digits.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
        refuse_date(text)?;
        refuse!("{} is not a square's number, which is whole and not negative, such as 14.", quoted(text.trim()));
    }
    match digits.parse() {
        Ok(square) if square <= crate::limits::SIDE.pow(2) => Ok(square),
        _ => refuse!("{} is past the limit of 1,000,000 squares.", quoted(text.trim())),
    }
}
