//! Everything that the text may be saying, and the one rule for what is taken.

use super::words::Kind;
use crate::error::{Result, quoted, refuse};
use crate::format::import::MOST_NOTICES;
use crate::format::import::rows::at_line;
use crate::game::{Effect, Square};
use crate::sort::{collected, sort};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

pub enum Fact {
    Jump(Square, Square),
    Effect(Square, Effect),
    Miss(Square, usize),
    /// A jump that may be declined.
    Optional(Square),
    /// A roll that earns another throw.
    Bonus(usize),
    Note(Square, String),
    Title(String),
    /// Of a square board.
    Side(usize),
    /// How the list was read, for the person to check.
    Notice(String),
}

/// What a name or a heading says of the numbers under it. The default is a list with no name.
#[derive(Clone, Default)]
pub struct List {
    pub name: Rc<str>,
    pub kind: Option<Kind>,
    /// The name stands right before the pair, as in "Ages 5-7" or `size = (8, 6)`, so there may be no list at all.
    pub doubtful: bool,
}

impl List {
    pub fn new(name: &str, kind: Option<Kind>, doubtful: bool) -> Self {
        Self { name: quoted(name.trim()).into(), kind, doubtful: doubtful && kind.is_none() }
    }

    pub fn of_kind(&self, kind: Option<Kind>) -> Self {
        Self { kind: kind.or(self.kind), ..self.clone() }
    }
}

pub struct Claim {
    pub line: usize,
    pub list: List,
    /// An error counts only if its list is taken.
    pub fact: Result<Fact>,
}

impl Claim {
    pub fn is_pair(&self) -> bool {
        matches!(self.fact, Ok(Fact::Jump(..)))
    }
}

#[derive(Default)]
pub struct Found {
    pub claims: Vec<Claim>,
    /// What claims nothing, by line and in quotes.
    pub asides: Vec<(usize, Rc<str>)>,
}

impl Found {
    pub fn add(&mut self, line: usize, list: &List, fact: Result<Fact>) {
        self.claims.push(Claim { line, list: list.clone(), fact });
    }

    pub fn skip(&mut self, line: usize, text: &str) {
        self.asides.push((line, quoted(text.trim()).into()));
    }

    /// The claims that are taken, and notices of all else. A special square speaks for itself.
    pub fn choose(self, text: &str) -> Result<(Vec<Claim>, Vec<String>)> {
        let lines: Vec<&str> = text.lines().collect();
        let source = |line: usize| quoted(lines.get(line - 1).unwrap_or(&"").trim().trim_end_matches([',', ';']));
        let mut notices = Vec::new();
        let named = self.claims.iter().filter(|claim| claim.list.kind.is_some_and(Kind::is_jump));
        let mut lists: BTreeSet<Rc<str>> = collected(named.map(|claim| claim.list.name.clone()));
        if lists.is_empty()
            && let Some(Claim { line, list, .. }) = only_list(&self.claims, source)?
        {
            lists.insert(list.name.clone());
            if !list.name.is_empty() {
                notices.push(format!("Line {line}: {} was read as the list of snakes and ladders.", list.name));
            }
        }
        let (taken, left): (Vec<_>, Vec<_>) =
            self.claims.into_iter().partition(|claim| claim.list.kind.is_some() || lists.contains(&claim.list.name));
        for claim in &taken {
            match claim.fact.as_ref().map_err(|error| at_line(claim.line)(error.clone()))? {
                Fact::Notice(notice) if notices.len() < MOST_NOTICES && !notices.contains(notice) => {
                    notices.push(notice.clone())
                }
                _ => {}
            }
        }

        // Pairs are what a person would miss, so they are the last to be cut from a long list of notices.
        let used: BTreeSet<usize> = taken.iter().map(|claim| claim.line).collect();
        let mut seen = BTreeSet::new();
        let pairs = left.iter().filter(|claim| claim.is_pair());
        let mut left: Vec<_> = (pairs.chain(&left).map(|claim| (claim.line, claim.list.name.clone())))
            .chain(self.asides)
            .map(|(line, name)| (line, Some(name.to_string()).filter(|name| used.contains(&line) && !name.is_empty())))
            .filter(|piece| seen.insert(piece.clone()))
            .collect();
        let more = left.drain(left.len().min(MOST_NOTICES)..).count();
        sort(&mut left);
        let notice =
            |(line, name): (_, Option<_>)| format!("Line {line}: {} was left out.", name.unwrap_or(source(line)));
        notices.splice(..0, left.into_iter().map(notice));
        notices.extend((more > 0).then(|| format!("{more} more lines or pieces were left out.")));
        Ok((taken, notices))
    }
}

/// Where no list is named as jumps, one may be beyond doubt, as the only run of pairs. This is its first claim.
fn only_list(claims: &[Claim], source: impl Fn(usize) -> String) -> Result<Option<&Claim>> {
    let mut pairs: BTreeMap<&str, (&Claim, usize)> = BTreeMap::new();
    for claim in claims.iter().filter(|claim| claim.is_pair()) {
        pairs.entry(&claim.list.name).or_insert((claim, 0)).1 += 1;
    }
    if pairs.values().any(|&(_, count)| count > 1) {
        pairs.retain(|_, (_, count)| *count > 1);
        if let Some(&(nameless, _)) = pairs.get("") {
            return Ok(Some(nameless));
        }
    }
    match pairs.into_values().collect::<Vec<_>>()[..] {
        [] => Ok(claims.iter().find(|claim| claim.list.kind.is_none() && !claim.list.doubtful)),
        [(claim, count)] if count > 1 || !claim.list.doubtful => Ok(Some(claim)),
        [.., (Claim { line, .. }, _)] => refuse!(
            "Line {line}: it is unclear whether {} holds snakes or ladders. Head each list Snakes or Ladders.",
            source(*line)
        ),
    }
}
