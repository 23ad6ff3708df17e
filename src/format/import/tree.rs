//! Typed lists, JSON and the literals of programming languages, as one loose tree of words, numbers and brackets.

use super::found::Found;
use super::words::{self, has_digit};
use crate::error::{Result, quoted, refuse};

const DEEPEST: usize = 32;
const QUOTES: [(char, char); 5] = [('"', '"'), ('\'', '\''), ('`', '`'), ('“', '”'), ('‘', '’')];
const ARROWS: [&str; 19] =
    ["-->", "->", "–>", "—>", "==>", "=>", ">", "→", "⟶", "➔", "➜", "➡", "⇒", "↑", "↓", "↗", "↘", "↦", "--"];

#[derive(Clone, Debug)]
pub struct Node {
    pub line: usize,
    /// As typed, or a string's contents, or a group's opening bracket.
    pub text: String,
    pub token: Token,
}

#[derive(Clone, Debug)]
pub enum Token {
    Number,
    Word,
    /// A string with digits that is more than one number.
    Quoted,
    /// A dash or an arrow.
    Arrow,
    /// `:`, `=` or `<-`.
    Assign,
    /// A comma, semicolon, bar or tab.
    Separator,
    /// The end of a line, or a bullet.
    Break,
    /// A sign that means nothing here, and so keeps the numbers beside it from being read.
    Other,
    Group(Vec<Node>),
}

/// `line` is that of the text's first character.
pub fn parse(text: &str, line: usize, found: &mut Found) -> Result<Vec<Node>> {
    Scanner { rest: text, line, at_margin: true, found }.until(None, 0)
}

/// The contents of a string such as `"4-14, 9-31"`. It may hold no further string.
pub fn unquoted(string: &Node, found: &mut Found) -> Result<Vec<Node>> {
    let is_plain = !QUOTES.iter().any(|&(opening, _)| string.text.contains(opening));
    match is_plain.then(|| parse(&string.text, string.line, found)) {
        Some(Ok(nodes)) => Ok(nodes),
        _ => refuse!("{} is not understood.", quoted(&string.text)),
    }
}

/// The link in one of our own reports.
pub fn report_link(nodes: &[Node]) -> Option<&str> {
    let members =
        nodes.iter().find_map(|node| if let Token::Group(members) = &node.token { Some(members) } else { None })?;
    let is_link = |member: &&[Node]| member[0].text.eq_ignore_ascii_case("link") && member[2].text.contains("game=");
    members.windows(3).find(is_link).map(|member| member[2].text.as_str())
}

/// The nodes much as they were typed.
pub fn spelt(nodes: &[Node]) -> String {
    let mut text = String::new();
    for node in nodes {
        if text.ends_with(|end: char| end.is_alphanumeric() || ",:;".contains(end))
            && node.text.starts_with(char::is_alphanumeric)
        {
            text.push(' ');
        }
        text += &node.text;
        if let Token::Group(members) = &node.token {
            text += &spelt(members);
            text.extend(node.text.chars().filter_map(closing));
        }
    }
    text
}

fn closing(bracket: char) -> Option<char> {
    [('(', ')'), ('[', ']'), ('{', '}')].iter().find(|pair| pair.0 == bracket).map(|pair| pair.1)
}

struct Scanner<'a> {
    rest: &'a str,
    line: usize,
    at_margin: bool,
    found: &'a mut Found,
}

impl<'a> Scanner<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        self.line += taken.matches('\n').count();
        taken
    }

    fn until(&mut self, opened: Option<(char, usize)>, depth: usize) -> Result<Vec<Node>> {
        let mut nodes = Vec::new();
        while let Some(next) = self.rest.chars().next() {
            let line = self.line;
            if ")]}".contains(next) {
                self.take(1);
                return match opened {
                    Some((bracket, _)) if closing(bracket) == Some(next) => Ok(nodes),
                    _ => refuse!("Line {line}: \"{next}\" closes a bracket that is not open."),
                };
            } else if closing(next).is_some() {
                if depth == DEEPEST {
                    refuse!("Line {line}: the brackets are nested past the limit of {DEEPEST} deep.");
                }
                self.at_margin = false;
                let text = self.take(1).into();
                nodes.push(Node { line, text, token: Token::Group(self.until(Some((next, line)), depth + 1)?) });
            } else if !self.comment()? {
                nodes.extend(self.token(next).map(|(token, text)| Node { line, text, token }));
            }
        }
        match opened {
            Some((bracket, line)) => refuse!("Line {line}: \"{bracket}\" is never closed. Was the text cut short?"),
            None => Ok(nodes),
        }
    }

    fn comment(&mut self) -> Result<bool> {
        let rest = self.rest;
        let numbers_something = !self.at_margin && rest.starts_with('#') && rest.get(1..2).is_some_and(has_digit);
        let length = if let Some(inside) = rest.strip_prefix("/*") {
            let Some(end) = inside.find("*/") else { refuse!("Line {}: the comment is never closed.", self.line) };
            end + 4
        } else if words::is_comment(rest) && !numbers_something {
            rest.find('\n').unwrap_or(rest.len())
        } else {
            return Ok(false);
        };
        self.found.line = self.line;
        let comment = self.take(length);
        if has_digit(comment) {
            self.found.skip(comment);
        }
        Ok(true)
    }

    /// The length of a leading `-`, `•`, `3.` or `3)`.
    fn bullet(&self) -> Option<usize> {
        let count = self.rest.trim_start_matches(|digit: char| digit.is_ascii_digit());
        let counted = count.len() < self.rest.len();
        let after = count.strip_prefix(|mark| if counted { ".)" } else { "-–*•·" }.contains(mark))?;
        after.starts_with([' ', '\t', '\n']).then(|| self.rest.len() - after.len())
    }

    fn token(&mut self, next: char) -> Option<(Token, String)> {
        let rest = self.rest;
        if next != '\n' && next.is_whitespace() && (next != '\t' || self.at_margin) {
            self.take(next.len_utf8());
            return None;
        }
        let at_margin = std::mem::replace(&mut self.at_margin, next == '\n');
        let (token, length) = if let Some(length) = at_margin.then(|| self.bullet()).flatten() {
            (Token::Break, length)
        } else if let Some(string) = self.string(next) {
            return Some(string);
        } else if let Some(arrow) = ARROWS.iter().find(|&&arrow| rest.starts_with(arrow)) {
            (Token::Arrow, arrow.len())
        } else if rest.starts_with("<-") {
            (Token::Assign, 2)
        } else if next.is_alphanumeric() {
            word(rest)
        } else {
            let token = match next {
                '\n' => Some(Token::Break),
                ',' | ';' | '|' | '\t' | '，' => Some(Token::Separator),
                ':' | '=' => Some(Token::Assign),
                '-' | '‐'..='―' | '−' => Some(Token::Arrow),
                '.' if rest.get(1..2).is_some_and(has_digit) => Some(Token::Other),
                '.' | '!' | '*' | '_' | '#' | '&' | '\u{200b}' | '\u{fe0f}' | '\u{feff}' => None,
                _ => Some(Token::Other),
            };
            let text = self.take(next.len_utf8());
            return token.map(|token| (token, text.into()));
        };
        Some((token, self.take(length).into()))
    }

    fn string(&mut self, opening: char) -> Option<(Token, String)> {
        let ends = QUOTES.iter().find(|pair| pair.0 == opening)?;
        let inside = &self.rest[opening.len_utf8()..];
        let mut escaped = false;
        let length = inside.find(|next| {
            let stops = next == '\n' || !escaped && (next == ends.1 || next == opening);
            escaped = !escaped && next == '\\';
            stops
        })?;
        inside[length..].starts_with(ends.1).then_some(())?;
        let source = self.take(opening.len_utf8() + length + ends.1.len_utf8());
        let text: String = serde_json::from_str(source).unwrap_or_else(|_| inside[..length].into());
        let token = match words::number(&text) {
            Ok(_) => Token::Number,
            _ if has_digit(&text) => Token::Quoted,
            _ => Token::Word,
        };
        Some((token, text))
    }
}

/// The word or number that `text` starts with, and its length. `4to14` is three.
fn word(text: &str) -> (Token, usize) {
    let is_joint = |text: &str| text.strip_prefix("to").is_some_and(|to| to.starts_with(char::is_numeric));
    let after_digits = text.trim_start_matches(char::is_numeric);
    let numeric = after_digits.len() < text.len();
    if is_joint(after_digits) {
        return if numeric { (Token::Number, text.len() - after_digits.len()) } else { (Token::Word, 2) };
    }
    let inner = |letter: char| letter.is_alphanumeric() || if numeric { "._+" } else { "_'’" }.contains(letter);
    let word = text[..text.find(|letter| !inner(letter)).unwrap_or(text.len())].trim_end_matches('.');
    let is_number = numeric && (words::number(word).is_ok() || !word.contains(char::is_alphabetic));
    (if is_number { Token::Number } else { Token::Word }, word.len())
}
