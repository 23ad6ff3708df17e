//! A matrix in a program: nested lists, dictionaries, MATLAB's `[a b; c d]`, R's `matrix(c(…))` and `rbind(…)`.

use super::places::Chain;
use super::table;
use crate::error::Result;
use crate::format::import::rows::Row;
use crate::format::import::tree::{self, Node, Token, spelt};

/// The first literal that is a chain, or else the fault in the first that looks like one.
pub fn read(text: &str) -> Option<Result<Chain>> {
    let tree = tree::parse(text, 1).ok()?;
    let mut literals = Literals { text, tables: Vec::new(), names: Vec::new() };
    literals.gather(&tree.nodes, false);
    let chains = literals.tables.iter().filter_map(|rows| {
        let names = literals.names.iter().take(20).find(|names| names.len() == rows.len());
        Some((rows[0].line, table::read(rows, names.map(Vec::as_slice))?))
    });
    let (line, mut chain) = super::first_sound(chains, |(_, chain)| chain.is_ok())?;
    if let (Ok(chain), true) = (&mut chain, literals.tables.len() > 1) {
        chain.notice(format!("The chain on line {line} was taken, and the program's other lists were left out."));
    }
    Some(chain)
}

/// SymPy's `Rational(1, 2)` and Python's `Fraction(1, 2)` as `1/2`.
pub fn with_plain_fractions(text: &str) -> String {
    let text = text.replace("Rational(", "Fraction(");
    let mut pieces = text.split("Fraction(");
    let mut plain = pieces.next().unwrap_or_default().to_string();
    for piece in pieces {
        plain.truncate(plain.trim_end_matches(|letter: char| letter.is_alphabetic() || letter == '.').len());
        let (parts, rest) = piece.split_once(')').unwrap_or((piece, ""));
        plain.extend([&parts.replace(' ', "").replace(',', "/"), rest]);
    }
    plain
}

struct Literals<'a> {
    text: &'a str,
    tables: Vec<Vec<Row>>,
    /// Lists of strings, which may name the places.
    names: Vec<Vec<String>>,
}

fn is_flat(group: &Node) -> bool {
    !group.members.iter().any(|member| member.is(Token::Group))
}

/// The key of the node at `at`, as in `Rain = c(…)` or `"Rain": …`.
fn key(nodes: &[Node], at: usize) -> Option<String> {
    match nodes[..at]
        .rsplit(|node| node.is(Token::Separator) || node.is(Token::Break) || node.is(Token::Group))
        .next()?
    {
        [key, sign, ..] if sign.is(Token::Assign) => Some(key.text.clone()),
        _ => None,
    }
}

impl Literals<'_> {
    /// `fills_columns` is true inside R's `matrix(…)` without `byrow`.
    fn gather(&mut self, nodes: &[Node], fills_columns: bool) {
        for (at, group) in nodes.iter().enumerate().filter(|(_, node)| node.is(Token::Group)) {
            let members = &group.members;
            let inner: Vec<usize> = (0..members.len()).filter(|&at| members[at].is(Token::Group)).collect();
            let values = || members.iter().filter(|node| !node.is(Token::Separator) && !node.is(Token::Break));
            if inner.is_empty() && values().all(|node| node.is(Token::Quoted)) {
                self.names.push(values().map(|name| name.text.clone()).collect());
            } else if inner.is_empty() {
                self.tables.extend(self.flat(group, fills_columns));
            } else if inner.len() > 1
                && inner.iter().all(|&at| is_flat(&members[at]) && members[at].members.iter().any(Node::is_number))
            {
                self.tables.push(self.nested(members, &inner));
            } else {
                let by_row = members.windows(3).any(|three| ["byrow=T", "byrow=TRUE"].contains(&spelt(three).as_str()));
                self.gather(members, at > 0 && nodes[at - 1].text == "matrix" && !by_row);
            }
        }
    }

    fn nested(&self, members: &[Node], inner: &[usize]) -> Vec<Row> {
        let is_keyed = |&at: &usize| members[at].members.iter().any(|node| node.is(Token::Assign));
        let cells = |at: usize| self.lines(&members[at]).into_iter().flat_map(|row| row.cells);
        if !inner.iter().all(is_keyed) {
            return inner
                .iter()
                .map(|&at| Row::new(members[at].line, key(members, at).into_iter().chain(cells(at)).collect()))
                .collect();
        }
        // A dictionary of dictionaries holds arrows, and a list of them a table under its keys.
        let mut rows = Vec::new();
        for &at in inner {
            let (line, entries) = (members[at].line, self.entries(&members[at]));
            if let Some(from) = key(members, at) {
                rows.extend(rows.is_empty().then(|| Row::new(line, ["from", "to", "weight"].map(String::from).into())));
                rows.extend(entries.into_iter().map(|(to, weight)| Row::new(line, vec![from.clone(), to, weight])));
            } else {
                let (keys, values): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
                rows.extend(rows.is_empty().then(|| Row::new(line, keys.clone())));
                let value = |key| {
                    keys.iter().take(16).position(|own| own == key).map_or(String::new(), |at| values[at].clone())
                };
                rows.push(Row::new(line, rows[0].cells.iter().take(16).map(value).collect()));
            }
        }
        // Only chances make a dictionary of dictionaries a chain.
        let is_chance = |row: &Row| row.cell(2).contains(['.', '/', '%']);
        if key(members, inner[0]).is_some() && !rows.iter().any(is_chance) {
            rows.truncate(1);
        }
        rows
    }

    fn entries(&self, group: &Node) -> Vec<(String, String)> {
        let entry = |entry: &[Node]| match entry {
            [key, sign, value @ ..] if sign.is(Token::Assign) => Some((key.text.clone(), spelt(value))),
            _ => None,
        };
        group.members.split(|node| node.is(Token::Separator) || node.is(Token::Break)).filter_map(entry).collect()
    }

    /// Rows between semicolons or on lines of their own, or else one run of entries to fold into a square.
    fn flat(&self, group: &Node, fills_columns: bool) -> Option<Vec<Row>> {
        let rows = self.lines(group);
        let cells: Vec<(usize, &String)> =
            rows.iter().flat_map(|row| row.cells.iter().map(|cell| (row.line, cell))).collect();
        let size = cells.len().isqrt();
        if size * size != cells.len() || size < 2 || rows.len() == size && !fills_columns {
            return (rows.len() > 1).then_some(rows);
        }
        let cell =
            |row: usize, column: usize| cells[if fills_columns { column * size + row } else { row * size + column }];
        Some(
            (0..size)
                .map(|row| Row::new(cell(row, 0).0, (0..size).map(|column| cell(row, column).1.clone()).collect()))
                .collect(),
        )
    }

    /// A number such as `1e-3` or `1.` is several nodes, so cells come from the source.
    fn lines(&self, group: &Node) -> Vec<Row> {
        let source = &self.text[group.span.start + 1..group.span.end - 1];
        let rows = (group.line..).zip(source.lines()).flat_map(|(line, text)| {
            let code = ["#", "//", " %", "..."].iter().fold(text, |code, mark| code.split(mark).next().unwrap_or(code));
            code.split(';').map(move |row| {
                let cells: Vec<&str> =
                    if row.contains(',') { row.split(',').collect() } else { row.split_whitespace().collect() };
                let cells = cells.into_iter().map(|cell| cell.trim().trim_matches(['"', '\'']));
                Row::new(line, cells.filter(|cell| !cell.is_empty()).map(String::from).collect())
            })
        });
        rows.filter(|row| !row.cells.is_empty()).collect()
    }
}
