//! A table of results, for the page to show and to save as CSV.

use crate::chain::ExtFloat;
use std::sync::Arc;

/// Entries are made on demand, so a table of a million rows costs only the page that is shown.
#[derive(Clone)]
pub struct Table {
    pub title: String,
    pub columns: Vec<String>,
    pub rows: usize,
    entry: Arc<dyn Fn(usize, usize) -> Entry + Send + Sync>,
}

#[derive(Clone)]
pub enum Entry {
    Blank,
    /// Sorts in the order of the rows.
    Text(String),
    /// Shown through the function, sorted by value and saved unrounded.
    Number(ExtFloat, fn(ExtFloat) -> String),
    /// Shown and saved as the text, such as a fraction, and sorted by the value.
    Spelled(String, ExtFloat),
}

impl Table {
    /// `entry` takes a row and a column.
    pub fn new(
        title: &str,
        columns: &[&str],
        rows: usize,
        entry: impl Fn(usize, usize) -> Entry + Send + Sync + 'static,
    ) -> Self {
        Self {
            title: title.into(),
            columns: columns.iter().map(|&name| name.into()).collect(),
            rows,
            entry: Arc::new(entry),
        }
    }

    pub fn of_rows(title: &str, columns: &[&str], rows: Vec<Vec<Entry>>) -> Self {
        Self::new(title, columns, rows.len(), move |row, column| rows[row][column].clone())
    }

    pub fn entry(&self, row: usize, column: usize) -> Entry {
        (self.entry)(row, column)
    }

    /// Rises with the entry's value, blanks last in either direction.
    pub fn sort_key(&self, row: usize, column: usize, falling: bool) -> f64 {
        let key = match self.entry(row, column) {
            Entry::Blank => return f64::MAX,
            Entry::Text(_) => row as f64,
            Entry::Number(value, _) | Entry::Spelled(_, value) => match value.parts() {
                (0.0, _) => 0.0,
                // Beyond a float's range, and so beyond every plain figure, only the logarithm is compared.
                (mantissa, 1000..) => 1e302 * value.abs().log10().ln().copysign(mantissa),
                (mantissa, ..-1000) => 1e-302 / value.abs().log10().abs().ln().copysign(mantissa),
                _ => value.to_f64().clamp(-1e305, 1e305),
            },
        };
        if falling { -key } else { key }
    }

    pub fn csv(&self) -> String {
        let mut text = csv_line(self.columns.iter().map(|name| inert(name)));
        (0..self.rows).for_each(|row| text += &self.csv_row(row));
        text
    }

    fn csv_row(&self, row: usize) -> String {
        csv_line((0..self.columns.len()).map(|column| match self.entry(row, column) {
            Entry::Blank => String::new(),
            Entry::Text(text) | Entry::Spelled(text, _) => inert(&text),
            Entry::Number(value, _) => value.to_string(),
        }))
    }
}

impl Entry {
    pub fn whole(count: usize) -> Self {
        Self::Number((count as f64).into(), super::number::figure)
    }

    pub fn figure(value: impl Into<ExtFloat>) -> Self {
        Self::Number(value.into(), super::number::figure)
    }

    pub fn percent(chance: impl Into<ExtFloat>) -> Self {
        Self::Number(chance.into(), super::number::percent)
    }

    pub fn shown(&self) -> String {
        match self {
            Self::Blank => "–".into(),
            Self::Text(text) | Self::Spelled(text, _) => text.clone(),
            Self::Number(value, show) => show(*value),
        }
    }
}

/// A leading apostrophe stops a spreadsheet from running text as a formula.
pub fn inert(text: &str) -> String {
    if text.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t', '\r']) {
        format!("'{text}")
    } else {
        text.into()
    }
}

fn csv_line(fields: impl Iterator<Item = String>) -> String {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(64).from_writer(Vec::new());
    writer.write_record(fields).expect("a list of bytes takes any write");
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn csv_keeps_text_as_text_and_figures_unrounded() {
        let row = vec![Entry::Text("=1+1<script>\"&".into()), Entry::figure(-1.0 / 3.0), Entry::Blank];
        let table = Table::of_rows("", &["name", "change", "none"], vec![row]);
        assert_eq!(table.csv(), "name,change,none\n\"'=1+1<script>\"\"&\",-0.3333333333333333,\n");
    }

    #[test]
    fn figures_sort_by_value_beyond_a_float() {
        let values = [
            -ExtFloat::exp10(400.0),
            (-2.0).into(),
            ExtFloat::ZERO,
            ExtFloat::exp10(-500.0),
            ExtFloat::exp10(-400.0),
            ExtFloat::ONE,
            ExtFloat::exp10(400.0),
            ExtFloat::exp10(500.0),
            ExtFloat::INFINITY,
        ];
        let table = Table::new("", &["value"], 10, move |row, _| {
            values.get(row).map_or(Entry::Blank, |&value| Entry::figure(value))
        });
        assert!((1..10).all(|row| table.sort_key(row - 1, 0, false) < table.sort_key(row, 0, false)));
    }
}
