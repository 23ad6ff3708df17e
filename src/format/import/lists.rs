//! Walks the tree of a typed list or a literal, and decides which numbers belong together.

use super::found::Found;
use super::items::{atoms, flattened, has_numbers, is_gap, is_title, items, texts};
use super::phrase::{self, Context, is_number, label};
use super::tree::{self, Node, Token, spelt};
use super::words::{self, Kind, Label, Role, has_digit};
use super::{at_line, record};
use crate::error::{Result, quoted, refuse};

/// How many words before a bracket can name what it holds.
const LONGEST_NAME: usize = 16;

pub fn read(nodes: &[Node], found: &mut Found) -> Result<()> {
    let mut reader = Reader { found, columns: Vec::new(), unclear_headings: None };
    let mut scope = Scope::default();
    let mut lines = nodes.split_inclusive(|node| matches!(node.token, Token::Break));
    let read = lines.try_for_each(|line| reader.line(line, &mut scope)).and_then(|()| reader.close_record(&mut scope));
    read.map_err(at_line(reader.found.line))
}

struct Reader<'a> {
    found: &'a mut Found,
    /// From a row such as `["from", "to"]`.
    columns: Vec<Label>,
    /// A row that may head two columns, in words that do not say which is which.
    unclear_headings: Option<String>,
}

/// The inside of one pair of brackets, or the whole text.
#[derive(Default)]
struct Scope {
    context: Context,
    /// Under a name such as "ladders", where `4, 9` may as well be two feet as one ladder.
    is_list: bool,
    /// Beside `ladders = {…}`, a start and an end are more likely the game's than a jump's.
    holds_lists: bool,
    /// The record being gathered. Several values make a column.
    fields: Vec<(Label, Vec<Node>)>,
}

impl Reader<'_> {
    fn line(&mut self, line: &[Node], scope: &mut Scope) -> Result<()> {
        self.found.line = line[0].line;
        let cells = items(line);
        if !has_numbers(line) && cells.len() == 2 && !spelt(line).contains(['=', '{', '(']) {
            self.unclear_headings = Some(spelt(line));
        }
        if self.found.is_empty() && scope.fields.is_empty() && is_title(&cells, scope.context) {
            words::refuse_date(&spelt(cells[0]))?;
            self.found.skip(&spelt(line));
            return Ok(());
        }
        let (before, said) = (scope.context, label(line));
        scope.is_list = said.plural && line.iter().any(|node| matches!(node.token, Token::Assign));
        self.rows(line, scope)?;
        // "Ladders:" heads the lines below it, but "4-14 ladder" speaks only for itself.
        let is_heading = said.plural && !is_number(&line[0]) || !has_numbers(line) || spelt(line).trim().ends_with(':');
        scope.context = if is_heading { scope.context } else { before };
        if said.mixed && !has_numbers(line) {
            scope.context.kind = Some(Kind::Jump);
        }
        // A bullet starts a new record.
        if line.last().is_some_and(|node| matches!(node.token, Token::Break) && node.text != "\n") {
            self.close_record(scope)?;
        }
        Ok(())
    }

    /// In `4,14; 16,6` the semicolon is the stronger.
    fn rows(&mut self, nodes: &[Node], scope: &mut Scope) -> Result<()> {
        let has_commas = nodes.iter().any(|node| node.text == ",");
        nodes.split(|node| has_commas && node.text == ";").try_for_each(|row| self.row(row, scope))
    }

    fn row(&mut self, row: &[Node], scope: &mut Scope) -> Result<()> {
        let Some(first) = row.iter().find(|node| !is_gap(node)) else { return Ok(()) };
        self.found.line = first.line;
        if let Some(atoms) = atoms(row) {
            let cells = texts(&atoms);
            if let Some(columns) = record::headings(&cells) {
                self.columns = columns;
                return Ok(());
            } else if cells.len() == self.columns.len() {
                let fields: Vec<_> = self.columns.iter().copied().zip(cells).collect();
                return record::read(&fields, scope.context.kind, self.found);
            }
        }
        // A table on its side: "From, 4, 16".
        let lead = row.iter().position(is_number).unwrap_or(0);
        if let Some(values) = atoms(&row[lead..]).filter(|values| values.len() > 1 && values.iter().all(is_number))
            && is_field(label(&row[..lead]))
            && !has_numbers(&row[..lead])
        {
            return self.field(label(&row[..lead]), values, scope);
        }
        let (mut loose, mut others) = (Vec::new(), 0);
        for item in items(row) {
            self.found.line = item[0].line;
            let before = loose.len();
            self.item(&flattened(item), scope, &mut loose)?;
            others += usize::from(
                loose.len() == before && has_numbers(item) && !matches!(item, [Node { token: Token::Quoted, .. }]),
            );
        }
        self.pair_up(&loose, others > 0, scope)
    }

    /// Numbers that nothing joins are a pair only when their line or brackets hold just the two.
    fn pair_up(&mut self, loose: &[Node], beside_others: bool, scope: &Scope) -> Result<()> {
        let Some(last) = loose.last() else { return Ok(()) };
        self.found.line = last.line;
        match (loose, &self.unclear_headings) {
            ([_], _) => refuse!("{} has no partner. Write each snake or ladder as from-to, such as 4-14.", last.text),
            ([_, _], Some(headings)) if self.found.is_empty() => {
                refuse!(
                    "the headings {} do not say which column is which. Name them From and To.",
                    quoted(headings.trim())
                )
            }
            ([from, to], _) if !beside_others && !scope.is_list => {
                self.found.jump(scope.context.kind, words::number(&from.text)?, words::number(&to.text)?)
            }
            _ => refuse!(
                "nothing says how the numbers {} pair up. Join each pair, as in 4-14, or head the columns From and To.",
                quoted(&spelt(loose))
            ),
        }
    }

    /// In order: a record's field, another setting, headings, a caption, a lone number, brackets, a phrase.
    fn item(&mut self, item: &[Node], scope: &mut Scope, loose: &mut Vec<Node>) -> Result<()> {
        let is_value = |node: &Node| matches!(node.token, Token::Assign | Token::Number | Token::Group(_));
        let (key, rest) = item.split_at(item.iter().position(is_value).unwrap_or(item.len()));
        let assigned = rest.first().is_some_and(|node| matches!(node.token, Token::Assign));
        let value = &rest[usize::from(assigned)..];
        let name = label(key);
        let special = matches!(name.kind.or(scope.context.kind), Some(Kind::Again | Kind::Miss));
        let column = match value {
            [Node { token: Token::Group(members), .. }]
            | [Node { token: Token::Word, .. }, Node { token: Token::Group(members), .. }] => atoms(members),
            _ => atoms(value),
        };
        match (column, value) {
            (Some(values), _) if is_field(name) && !values.is_empty() => self.field(name, values, scope)?,
            (_, [Node { token: Token::Number | Token::Word | Token::Quoted, .. }])
            | (_, [Node { token: Token::Other | Token::Arrow, .. }, Node { token: Token::Number, .. }])
                if assigned && !key.is_empty() && (name.kind.is_none() || name.unknown && !special) =>
            {
                self.found.notice(format!("The value of {} was left out.", quoted(&spelt(key))))
            }
            (Some(names), _) if names.len() > 1 && !has_numbers(item) => match record::headings(&texts(&names)) {
                Some(columns) => self.columns = columns,
                None if key.is_empty() => self.unclear_headings = Some(spelt(item)),
                None => self.heading(item, scope)?,
            },
            _ if !has_numbers(item) => self.heading(item, scope)?,
            (_, [number])
                if is_number(number)
                    && !special
                    && !name.unknown
                    && key.iter().all(|node| matches!(node.token, Token::Word)) =>
            {
                scope.context.kind = name.kind.or(scope.context.kind);
                loose.push(number.clone());
            }
            _ if item.iter().any(|node| matches!(node.token, Token::Group(_) | Token::Quoted)) => {
                self.groups(item, scope)?
            }
            _ => phrase::read(item, &mut scope.context, self.found)?,
        }
        Ok(())
    }

    fn heading(&mut self, item: &[Node], scope: &mut Scope) -> Result<()> {
        let text = spelt(item);
        let said = Label::of(&text);
        let roles: Vec<_> = words::words(&text).iter().filter_map(|word| Label::of(word).role).collect();
        if roles == [Role::To, Role::From] && !said.unknown {
            refuse!("{} puts the end first. Use two columns, or write each pair as from-to.", quoted(&text));
        } else if said.kind == Some(Kind::Miss) && said.unknown {
            return phrase::read(item, &mut scope.context, self.found);
        } else if said.kind.is_some() || said.unknown {
            self.close_record(scope)?;
            scope.context = Context { kind: said.kind, turns: None };
        }
        if said.kind.is_none() && said.unknown {
            self.found.skip(&text);
        }
        Ok(())
    }

    /// An item such as `ladders = new Map([…])` or `4: {to: 14}`.
    fn groups(&mut self, item: &[Node], scope: &mut Scope) -> Result<()> {
        let mut fields = Vec::new();
        let mut lead: Vec<Node> = Vec::new();
        for (place, node) in item.iter().enumerate() {
            let next = item.get(place + 1).map_or("", |next| next.text.as_str());
            let parsed;
            let members = match &node.token {
                Token::Group(members)
                    if node.text == "(" && members.len() == 1 && label(&lead).plural && is_number(&members[0]) =>
                {
                    scope.context = Context { kind: label(&lead).kind, turns: None };
                    self.found.skip(&spelt(&item[place..=place]));
                    continue;
                }
                Token::Group(members) => members,
                Token::Quoted if next != ":" => {
                    parsed = tree::unquoted(node, self.found)?;
                    &parsed
                }
                Token::Number if place == 0 && next == ":" && item.len() == 3 && item[2].text == "{" => {
                    fields.push((Label::of("from"), vec![node.clone()]));
                    continue;
                }
                Token::Number => {
                    let rest = &item[place..];
                    if rest.iter().any(|node| matches!(node.token, Token::Group(_) | Token::Quoted)) {
                        refuse!(
                            "{} is not understood. Write each snake or ladder as from-to, such as 4-14.",
                            quoted(&spelt(item))
                        );
                    }
                    return phrase::read(rest, &mut scope.context, self.found);
                }
                _ => {
                    lead.drain(..lead.len().saturating_sub(LONGEST_NAME));
                    lead.push(node.clone());
                    continue;
                }
            };
            let said = label(&lead);
            let is_named = lead.iter().any(|node| matches!(node.token, Token::Assign));
            let is_vector = node.text != "(" || lead.last().is_some_and(|name| name.text == "c");
            let context = if said.kind.is_some() { Context { kind: said.kind, turns: None } } else { scope.context };
            let is_list = is_named && is_vector && (said.plural || said.kind.is_none());
            scope.holds_lists |= is_named && said.plural;
            let mut inner = Scope { context, is_list, holds_lists: false, fields: std::mem::take(&mut fields) };
            self.rows(members, &mut inner)?;
            self.close_record(&mut inner)?;
            // "Snakes: (16, 6), (47, 26)" names the brackets after the first too.
            if node.text == "(" && lead.last().is_some_and(|node| node.text == ":") {
                scope.context = context;
            }
        }
        Ok(())
    }

    fn field(&mut self, name: Label, values: Vec<Node>, scope: &mut Scope) -> Result<()> {
        if scope.fields.iter().any(|(other, _)| (other.role, other.kind) == (name.role, name.kind)) {
            self.close_record(scope)?;
        }
        scope.fields.push((name, values));
        Ok(())
    }

    fn close_record(&mut self, scope: &mut Scope) -> Result<()> {
        let fields = std::mem::take(&mut scope.fields);
        let longest = fields.iter().map(|(_, values)| values.len()).max().unwrap_or(0);
        let line = self.found.line;
        for index in 0..longest {
            let present = fields.iter().filter_map(|(name, values)| Some((*name, values.get(index)?)));
            self.found.line = present.clone().next().map_or(line, |(_, value)| value.line);
            let row: Vec<_> = present.map(|(name, value)| (name, value.text.as_str())).collect();
            let Some((_, number)) = row.iter().find(|(_, text)| has_digit(text)) else { continue };
            if scope.holds_lists && row.iter().all(|(name, _)| name.kind.is_none()) {
                refuse!(
                    "it is unclear whether {} belongs to a jump. Move it into a list, or remove it.",
                    quoted(number)
                );
            }
            record::read(&row, scope.context.kind, self.found)?;
        }
        self.found.line = line;
        Ok(())
    }
}

/// "Miss a turn" and "throw-again squares" head a list, although they hold the name of a field.
fn is_field(name: Label) -> bool {
    name.role.is_some() && !matches!(name.kind, Some(Kind::Again | Kind::Miss))
}
