//! A few words and numbers with no comma between them: `4-14`, `snake from 16 down to 6`, `46: miss 2 turns`.

use super::found::Found;
use super::tree::{Node, Token, spelt};
use super::words::{self, Kind, Label, Role};
use crate::error::{Result, quoted, refuse};
use crate::game::Effect;

/// What the headings so far say of the numbers that follow.
#[derive(Clone, Copy, Default)]
pub struct Context {
    pub kind: Option<Kind>,
    /// From a heading such as "Miss 2 turns".
    pub turns: Option<usize>,
}

pub fn is_number(node: &Node) -> bool {
    matches!(node.token, Token::Number)
}

pub fn label(nodes: &[Node]) -> Label {
    let words = nodes.iter().filter(|node| matches!(node.token, Token::Word | Token::Quoted));
    Label::of(&words.map(|node| node.text.as_str()).collect::<Vec<_>>().join(" "))
}

/// The places of the numbers, if each is joined to exactly one other.
pub fn pairs(nodes: &[Node]) -> Option<Vec<[usize; 2]>> {
    let mut places: Vec<usize> = (0..nodes.len()).filter(|&place| is_number(&nodes[place])).collect();
    // The count in "Ladder 2: 4-14".
    if places.len() == 3 && label(&nodes[..places[0]]).kind.is_some() && nodes[places[0] + 1].text == ":" {
        places.remove(0);
    }
    let (pairs, []) = places.as_chunks::<2>() else { return None };
    let mut before = 0;
    for &[from, to] in pairs {
        let lead = &nodes[before..from];
        let signed = matches!(lead, [Node { token: Token::Arrow, .. }] | [.., Node { token: Token::Other, .. }]);
        let adjacent = to == from + 1 && pairs.len() == 1 && nodes[to].text != "000";
        if signed || before > 0 && joins(lead) || !(adjacent || joins(&nodes[from + 1..to])) {
            return None;
        }
        before = to + 1;
    }
    (!pairs.is_empty() && !joins(&nodes[before..])).then(|| pairs.to_vec())
}

/// Whether the nodes between two numbers lead from the first to the second.
fn joins(between: &[Node]) -> bool {
    let is_to = |node: &Node| Label::of(&node.text).role == Some(Role::To);
    match between {
        [Node { token: Token::Arrow | Token::Assign, text, .. }] => text != "<-",
        [.., Node { token: Token::Arrow, .. }] => false,
        _ => between.iter().any(is_to) && !between.iter().any(|node| matches!(node.token, Token::Other)),
    }
}

pub fn read(nodes: &[Node], context: &mut Context, found: &mut Found) -> Result<()> {
    let text = spelt(nodes);
    words::refuse_date(&text)?;
    let said = label(nodes);
    if let Some(kind @ (Kind::Again | Kind::Miss)) = said.kind.or(context.kind) {
        *context = if said.kind.is_some() { Context { kind: Some(kind), turns: None } } else { *context };
        return special(nodes, context, found);
    }
    let Some(pairs) = pairs(nodes) else {
        refuse!("{} is not a pair of squares. Write each snake or ladder as from-to, such as 4-14.", quoted(&text))
    };
    if said.unknown && said.kind.is_none_or(|_| said.mixed) {
        refuse!("it is unclear whether {} is a snake or ladder. Write the pair alone, or remove it.", quoted(&text));
    }
    let mut before = 0;
    for &[from, to] in &pairs {
        context.kind = label(&nodes[before..from]).kind.or(context.kind);
        let kind = if pairs.len() == 1 { said.kind.or(context.kind) } else { context.kind };
        found.line = nodes[from].line;
        found.jump(kind, words::number(&nodes[from].text)?, words::number(&nodes[to].text)?)?;
        before = to + 1;
    }
    Ok(())
}

/// Squares that earn another throw or miss turns.
fn special(nodes: &[Node], context: &mut Context, found: &mut Found) -> Result<()> {
    let misses = context.kind == Some(Kind::Miss);
    let mut unclear = label(nodes).unknown;
    let mut squares = Vec::new();
    let mut turns = None;
    for (place, node) in nodes.iter().enumerate().filter(|(_, node)| is_number(node)) {
        let number = words::number(&node.text)?;
        let counts_turns = nodes.get(place + 1).is_some_and(|next| Label::of(&next.text).role == Some(Role::Turns));
        match &nodes[..place] {
            _ if counts_turns && misses => unclear |= context.turns.replace(number).is_some_and(|_| squares.len() > 1),
            // The 2 of "52:2", but not the 52 of "miss 2: 52".
            [lead @ .., square, Node { token: Token::Assign, .. }] if is_number(square) => {
                unclear |=
                    !misses || squares.len() > 1 || lead.last().is_some_and(|node| matches!(node.token, Token::Word));
                turns = Some(number);
            }
            [.., Node { token: Token::Arrow | Token::Other, .. }] => unclear = true,
            before => {
                unclear |= counts_turns
                    || !squares.is_empty()
                        && before
                            .last()
                            .is_some_and(|node| label(std::slice::from_ref(node)).kind.is_some() || node.text == "to");
                squares.push(number);
            }
        }
    }
    if unclear {
        refuse!("{} is not understood. Write \"throw again: 39, 44\" or \"miss 2 turns: 46\".", quoted(&spelt(nodes)));
    }
    for square in squares {
        if misses {
            found.miss(square, turns.or(context.turns).unwrap_or(1))?
        } else {
            found.effect(square, Effect::Again)?
        }
    }
    Ok(())
}
