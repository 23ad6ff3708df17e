//! Rows under headings, from a spreadsheet, Markdown or columns lined up with spaces.

use super::found::Found;
use super::words::{Kind, Label, has_digit, is_comment};
use super::{at_line, lists, record, tree};
use crate::error::{Result, quoted, refuse};

struct Row {
    line: usize,
    cells: Vec<String>,
    /// A quotation mark opens here and swallows the lines below.
    unclosed: bool,
}

/// False if the text has no row of headings.
pub fn read(text: &str, found: &mut Found) -> Result<bool> {
    let delimited = b"\t;,|".iter().map(|&separator| split(text, separator));
    let aligned = ["  ", " "].into_iter().map(|gap| align(text, gap));
    let Some(rows) = delimited.chain(aligned).find(|rows| rows.iter().any(|row| row.headings().is_some())) else {
        return Ok(false);
    };
    let mut table = Table::default();
    for row in &rows {
        found.line = row.line;
        table.read(row, found).map_err(at_line(row.line))?;
    }
    Ok(true)
}

fn split(text: &str, separator: u8) -> Vec<Row> {
    let mut reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut rows, mut record) = (Vec::new(), csv::StringRecord::new());
    let (mut start, mut line) = (0, 1);
    while reader.read_record(&mut record).unwrap_or(false) {
        let end = reader.position().byte() as usize;
        let source = text.get(start..end).unwrap_or_default();
        let blank_lines = source.len() - source.trim_start_matches('\n').len();
        let unclosed = source.trim().contains('\n') && source.matches('"').count() % 2 == 1;
        rows.push(Row { line: line + blank_lines, cells: record.iter().map(String::from).collect(), unclosed });
        (start, line) = (end, line + source.matches('\n').count());
    }
    rows
}

fn align(text: &str, gap: &str) -> Vec<Row> {
    let cells = |line: &str| line.split(gap).map(str::trim).filter(|cell| !cell.is_empty()).map(String::from).collect();
    (1..).zip(text.lines()).map(|(line, text)| Row { line, cells: cells(text), unclosed: false }).collect()
}

impl Row {
    fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| cell.trim()).filter(|cell| !cell.is_empty())
    }

    fn text(&self) -> String {
        self.filled().collect::<Vec<_>>().join(", ")
    }

    fn headings(&self) -> Option<Vec<Label>> {
        let is_code = |cell: &str| {
            cell.contains(['{', '=', '>', '→'])
                || cell.contains('(') != cell.contains(')')
                || cell.contains('[') != cell.contains(']')
        };
        if self.filled().any(is_code) {
            return None;
        }
        record::headings(&self.cells.iter().map(String::as_str).collect::<Vec<_>>())
    }
}

#[derive(Default)]
struct Table {
    names: Vec<String>,
    columns: Vec<Label>,
    /// From a row such as "Ladders,,Snakes": each holds from its column to the next one named.
    sections: Vec<Option<Kind>>,
}

impl Table {
    fn read(&mut self, row: &Row, found: &mut Found) -> Result<()> {
        let text = row.text();
        let is_aside = is_comment(&text) || text.to_ascii_lowercase().starts_with("total");
        if row.unclosed {
            refuse!("a quotation mark is opened and never closed.");
        } else if !text.contains(char::is_alphanumeric) {
        } else if let Some(columns) = row.headings() {
            (self.names, self.columns) = (row.cells.clone(), columns);
        } else if is_aside {
            found.skip(&text);
        } else if !has_digit(&text) && !row.filled().any(|cell| cell.eq_ignore_ascii_case("title")) {
            self.caption(row, found)?;
        } else if !self.columns.is_empty() {
            self.values(row, found)?;
        } else if holds_jumps(&text) {
            refuse!("{} comes before the headings, so it is unclear which column is which.", quoted(&text));
        } else {
            found.skip(&text);
        }
        Ok(())
    }

    /// A row of words alone.
    fn caption(&mut self, row: &Row, found: &mut Found) -> Result<()> {
        let is_section = |label: Label| label.kind.is_some() && !label.unknown;
        if row.filled().all(|cell| is_section(Label::of(cell))) {
            self.sections = row.cells.iter().map(|cell| Label::of(cell).kind).collect();
        } else if row.filled().count() > 1 && !self.columns.is_empty() {
            return self.values(row, found);
        } else {
            self.sections.clear();
            found.skip(&row.text());
        }
        Ok(())
    }

    fn values(&self, row: &Row, found: &mut Found) -> Result<()> {
        let mut fields = Vec::new();
        let mut section = self.sections.iter().find_map(|&kind| kind);
        for index in 0..row.cells.len().max(self.columns.len()) {
            let cell = row.cells.get(index).map_or("", String::as_str);
            let name = self.names.get(index).map_or("", |name| name.trim());
            section = self.sections.get(index).copied().flatten().or(section);
            match self.columns.get(index) {
                Some(&label) if label.role.is_some() => {
                    fields.push((Label { kind: label.kind.or(section), ..label }, cell))
                }
                _ if cell.trim().is_empty() => {}
                _ if !name.is_empty() => found.notice(format!("The column {} was left out.", quoted(name))),
                _ if index == 0 => found.notice("The first column has no heading, and was left out.".into()),
                _ if has_digit(cell) => {
                    refuse!("{} is in a column with no heading.", quoted(cell.trim()));
                }
                _ => found.skip(cell),
            }
        }
        record::read(&fields, None, found)
    }
}

fn holds_jumps(text: &str) -> bool {
    let mut found = Found::default();
    let read = tree::parse(text, 1, &mut found).and_then(|nodes| lists::read(&nodes, &mut found));
    !found.is_empty() || read.is_err() && !text.contains(char::is_alphabetic) && text.contains(',')
}
