//! What a run of nodes between commas looks like.

use super::phrase::{self, Context, is_number, label};
use super::tree::{Node, Token};

pub fn is_gap(node: &Node) -> bool {
    matches!(node.token, Token::Separator | Token::Break)
}

pub fn items(nodes: &[Node]) -> Vec<&[Node]> {
    nodes.split(is_gap).filter(|item| !item.is_empty()).collect()
}

pub fn has_numbers(nodes: &[Node]) -> bool {
    nodes.iter().any(|node| match &node.token {
        Token::Group(members) => has_numbers(members),
        token => matches!(token, Token::Number | Token::Quoted),
    })
}

/// The values, if each item is a single one.
pub fn atoms(nodes: &[Node]) -> Option<Vec<Node>> {
    let atom = |item: &[Node]| match item {
        [atom @ Node { token: Token::Number | Token::Word | Token::Quoted, .. }] => Some(atom.clone()),
        _ => None,
    };
    items(nodes).into_iter().map(atom).collect()
}

pub fn texts(nodes: &[Node]) -> Vec<&str> {
    nodes.iter().map(|node| node.text.as_str()).collect()
}

/// Opens the brackets of `4-14 (ladder)` and `board[4] = 14`.
pub fn flattened(item: &[Node]) -> Vec<Node> {
    let (mut flat, has_number) = (Vec::new(), item.iter().any(is_number));
    for (place, node) in item.iter().enumerate() {
        let is_index = node.text == "[" && item.get(place + 1).is_some_and(|next| next.text == "=");
        match &node.token {
            Token::Group(members) if is_index || has_number && !has_numbers(members) => {
                flat.extend(members.iter().filter(|member| !is_gap(member)).cloned())
            }
            _ => flat.push(node.clone()),
        }
    }
    flat
}

/// Words with a stray number or a date, such as "Class 4B board, 2026".
pub fn is_title(cells: &[&[Node]], context: Context) -> bool {
    let line = cells.concat();
    let said = label(&line);
    let is_word =
        |node: &Node| matches!(node.token, Token::Word | Token::Quoted) && !node.text.starts_with(char::is_numeric);
    let holds_data = |node: &Node| match &node.token {
        Token::Group(members) => node.text != "(" || members.len() > 1 && has_numbers(members),
        _ => false,
    };
    cells.first().is_some_and(|first| is_word(&first[0]) || first.get(1).is_some_and(is_word))
        && has_numbers(&line)
        && (said.mixed || said.kind.or(context.kind).is_none() && said.role.is_none())
        && !line.iter().any(holds_data)
        && cells.iter().all(|cell| phrase::pairs(cell).is_none())
        && cells.iter().filter(|cell| cell.last().is_some_and(is_number)).count() < 2
}
