//! Reads a typed list or a program line by line, and works out which heading each line is under.

use super::found::{Found, List};
use super::items::{counts, is_title, items, label, numbers_in, tidied};
use super::lists::{Reader, Scope};
use super::words::{self, Kind, Label, Role};
use super::{phrase, record};
use crate::error::{Error, Result, quoted};
use crate::format::import::tree::{self, Node, Token, spelt};

#[derive(Default)]
struct Heading {
    list: List,
    turns: Option<usize>,
    indent: usize,
    /// The indent of its first item, and whether that starts with a word. A list's items are written alike.
    first: Option<(usize, bool)>,
    /// The latest line of a list that began on its heading's own line, and so ends at a blank one.
    runs_to: Option<usize>,
}

pub fn read(text: &str, first_line: usize, found: &mut Found) -> Result<()> {
    let tree = tree::parse(text, first_line)?;
    tree.comments.iter().for_each(|&(line, comment)| found.skip(line, comment));
    let (mut reader, mut heading) = (Reader { found, columns: Vec::new(), above: None }, Heading::default());
    let mut scope = Scope { is_text: true, ..Scope::default() };
    if reader.grid(&tree.nodes, &scope.list) {
        return Ok(());
    }
    let lines: Vec<_> = tree.nodes.split(|node| node.is(Token::Break)).filter(|line| !line.is_empty()).collect();
    for (line, is_count) in lines.iter().zip(counts(&lines)) {
        let line: Vec<Node> = line.iter().filter(|node| !(is_count && node.is_number())).cloned().collect();
        let Some(first) = line.first() else { continue };
        if is_title(&line) || heading.ends_before(first) {
            heading = Heading::default();
        }
        if is_title(&line) {
            reader.found.skip(first.line, &spelt(&line));
        } else if holds_values(&line) {
            heading.values(&line, &mut reader, &mut scope);
        } else {
            reader.close_record(&mut scope);
            heading.words(&line, &mut reader);
        }
    }
    reader.close_record(&mut scope);
    Ok(())
}

fn ends_in_colon(line: &[Node]) -> bool {
    line.last().is_some_and(|node| node.text == ":")
}

/// False for headings, also for "Ladders (9)" and "Miss 2 turns:".
fn holds_values(line: &[Node]) -> bool {
    let counts_turns = ends_in_colon(line) && line[0].is_word() && label(line).role == Some(Role::Turns);
    numbers_in(&tidied(line)) > usize::from(counts_turns)
        || !ends_in_colon(line) && line.iter().any(|node| node.is(Token::Assign))
}

impl Heading {
    fn ends_before(&mut self, next: &Node) -> bool {
        self.first.is_some_and(|(indent, _)| indent > self.indent && next.indent <= self.indent)
            || self.runs_to.as_mut().is_some_and(|last| std::mem::replace(last, next.line) + 1 < next.line)
    }

    fn values(&mut self, line: &[Node], reader: &mut Reader, scope: &mut Scope) {
        let Node { indent, bulleted, .. } = line[0];
        let is_unlike = line[0].is_word() && self.first.is_some_and(|(_, worded)| !worded);
        let (list, turns) = if is_unlike { Default::default() } else { (self.list.clone(), self.turns) };
        if bulleted || list.name != scope.list.name && scope.list.kind.is_some() {
            reader.close_record(scope);
        }
        (scope.list, scope.turns) = (list, turns);
        scope.is_plural = label(line).plural && line.iter().any(|node| node.is(Token::Assign));
        reader.rows(line, scope);
        reader.above = None;
        self.first.get_or_insert((indent, line[0].is_word()));

        // "Ladders: 4-14," heads the lines below it too.
        let lead = line.iter().position(|node| node.is_number() || node.is(Token::Group)).unwrap_or(0);
        if label(&line[..lead]).plural && line[lead].is_number() && scope.list.kind.is_some_and(Kind::is_jump) {
            let first = Some((indent, line[lead - 1].is_word() && !line[lead - 1].label().plural));
            *self = Self { list: scope.list.clone(), turns: None, indent, first, runs_to: Some(line[0].line) };
        }
    }

    /// A heading, or a remark that ends one.
    fn words(&mut self, line: &[Node], reader: &mut Reader) {
        let (Node { line: number, indent, .. }, text) = (&line[0], spelt(line));
        let is_section = line.len() == 1 && line[0].text == "[";
        let (said, is_marked) =
            (if is_section { Label::of(&text) } else { label(line) }, is_section || ends_in_colon(line));
        let is_name = is_marked && !(said.kind == Some(Kind::Both) && said.unknown) || !said.unknown && !said.glued;
        let kind = said.kind.filter(|_| is_name || said.is_special());
        let is_inside = self.list.kind.is_some() && (*indent > self.indent || !is_marked && self.first.is_none());
        if kind.is_some() || !is_inside {
            let list = if kind.is_some() || is_marked { List::new(&text, kind, false) } else { List::default() };
            *self = Self { list, indent: *indent, ..Self::default() };
        }
        if kind.is_none() {
            reader.found.skip(*number, &text);
        }

        let roles: Vec<_> = words::words(&text).iter().filter_map(|word| Label::of(word).role).collect();
        let fault = match said.is_special().then(|| phrase::special(line, kind, &mut self.turns)) {
            Some(read) => read.err(),
            None => (roles == [Role::To, Role::From] && !Label::of(&text).unknown).then(|| {
                Error::new(format!("{} puts the end first. Use two columns, or write from-to.", quoted(&text)))
            }),
        };
        fault.into_iter().for_each(|fault| reader.found.add(*number, &self.list, Err(fault)));
        let cells: Vec<String> = items(line).into_iter().map(spelt).collect();
        reader.above = <[String; 2]>::try_from(cells).ok().map(|[from, to]| (*number, record::as_columns(&from, &to)));
    }
}
