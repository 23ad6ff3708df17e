//! A graph on the cells of a rectangle that is never listed: a product with it takes a few passes over the cells,
//! however many links there are.

mod build;
mod lines;
mod sets;
mod shape;

pub use build::Pattern;
pub use lines::Labels;
pub use shape::{Shape, Shift};

use super::{Side, vectors};
use crate::pace::Pace;
use lines::{Lines, NONE};
use sets::Sets;

/// No link is in two of its parts.
pub struct Grid {
    shape: Shape,
    /// Each cell is linked to the cell at each of these.
    shifts: Vec<Shift>,
    lines: Vec<Lines>,
    /// From and to. Only these can lack their reverse.
    singles: Vec<[u32; 2]>,
}

impl Grid {
    pub fn cells(&self) -> usize {
        self.shape.cells()
    }

    /// Whether a cell has only a few links, all of them shifts or singles.
    pub fn is_sparse(&self) -> bool {
        self.lines.is_empty() && self.shifts.len() <= 128
    }

    /// `out = diagonal × values - A values`, where A counts the links from each cell, or to it for [`Side::Row`].
    /// The values must be zero on walls, and what comes out there means nothing.
    pub async fn product(&self, side: Side, diagonal: Option<&[f64]>, values: &[f64], out: &mut [f64], pace: &Pace) {
        let columns = self.shape.columns;
        let mut sums: Vec<Vec<f64>> = self.lines.iter().map(|lines| vec![0.0; lines.bound]).collect();
        for (row, values) in values.chunks(columns).enumerate().take_while(|_| !self.lines.is_empty()) {
            self.lines.iter().zip(&mut sums).for_each(|(lines, sums)| lines.collect(row, values, sums));
            pace.spend(self.lines.len() * (columns / 2 + 10)).await;
        }
        // A line's sum includes the cell itself.
        let own: f64 = self.lines.iter().map(|lines| lines.times).sum();
        for (row, out) in out[..self.cells()].chunks_mut(columns).enumerate() {
            self.row_product(row, own, diagonal, values, out);
            self.lines.iter().zip(&sums).for_each(|(lines, sums)| lines.subtract(row, sums, out));
            pace.spend((1 + self.shifts.len() + self.lines.len()) * (columns / 4 + 10)).await;
        }
        let (at, from) = if side == Side::Row { (1, 0) } else { (0, 1) };
        for singles in self.singles.chunks(50_000) {
            singles.iter().for_each(|link| out[link[at] as usize] -= values[link[from] as usize]);
            pace.spend(2 * singles.len()).await;
        }
    }

    fn row_product(&self, row: usize, own: f64, diagonal: Option<&[f64]>, values: &[f64], out: &mut [f64]) {
        let (start, own) = (row * out.len(), vectors::Lanes::splat(own));
        match diagonal {
            Some(diagonal) => vectors::update(out, &values[start..], &diagonal[start..], |_, x, d| (d + own) * x),
            None => vectors::update(out, &values[start..], &values[start..], |_, x, _| own * x),
        }
        for &shift in &self.shifts {
            for span in self.shape.spans(shift, row).into_iter().filter(|span| span.length > 0) {
                vectors::add(&mut out[span.column..span.column + span.length], -1.0, &values[span.to..]);
            }
        }
    }

    /// Adds to `ends` the cells at each shift from `cell`, walls included.
    pub fn shifted(&self, cell: usize, ends: &mut Vec<u32>) {
        let Shape { columns, rows, joins_columns, joins_rows } = self.shape;
        let (column, row) = ((cell % columns) as i32, (cell / columns) as i32);
        let along = |to: i32, length: i32, joined: bool| match to {
            _ if (0..length).contains(&to) => Some(to),
            _ => joined.then(|| to.rem_euclid(length)),
        };
        for &(across, up) in &self.shifts {
            let to_row = along(row + up as i32, rows as i32, joins_rows);
            if let (Some(column), Some(row)) = (along(column + across as i32, columns as i32, joins_columns), to_row) {
                ends.push((row * columns as i32 + column) as u32);
            }
        }
    }

    /// Numbers the sets of `open` cells that shifts and lines connect. Every other cell is a set of its own.
    pub async fn components(&self, open: &[bool], singles_reverse: bool, pace: &Pace) -> (Vec<u32>, usize) {
        let mut sets = Sets::new(self.cells());
        let mut apart = open.iter().filter(|&&open| open).count();
        let mut join = |links: &[[u32; 2]], both_ways: bool| {
            for &[from, to] in links.iter().take_while(|_| both_ways || singles_reverse) {
                apart -= usize::from(open[from as usize] && open[to as usize] && sets.join(from, to));
            }
            apart > 1
        };
        self.skeleton(open, &mut join, pace).await;
        sets.numbered()
    }

    /// Hands over batches of links, and whether their reverses are sure to exist, for as long as `visit` says to go on.
    /// They lead to the same `open` cells in the end as all the links do: on a line, each cell leads to its first open one.
    pub async fn skeleton(&self, open: &[bool], visit: &mut dyn FnMut(&[[u32; 2]], bool) -> bool, pace: &Pace) {
        let (columns, rows) = (self.shape.columns, self.shape.rows);
        let (mut links, mut labels) = (Vec::with_capacity(columns), Vec::new());
        for lines in &self.lines {
            let (mut firsts, mut waiting) = (vec![NONE; lines.bound], Vec::new());
            for row in 0..rows {
                lines.row(row, columns, &mut labels);
                links.clear();
                for (cell, &label) in ((row * columns) as u32..).zip(&labels) {
                    match &mut firsts[label as usize] {
                        first @ &mut NONE if open[cell as usize] => *first = cell,
                        &mut NONE => waiting.push([cell, label]),
                        first => links.push([cell, *first]),
                    }
                }
                if row + 1 == rows {
                    let late = waiting.iter().map(|&[cell, label]| [cell, firsts[label as usize]]);
                    links.extend(late.filter(|link| link[1] != NONE));
                }
                if !visit(&links, true) {
                    return;
                }
                pace.spend(6 * columns).await;
            }
        }
        for (&shift, row) in self.shifts.iter().flat_map(|shift| (0..rows).map(move |row| (shift, row))) {
            links.clear();
            self.shape.pairs(shift, row, |from, to| links.push([from as u32, to as u32]));
            if !visit(&links, true) {
                return;
            }
            pace.spend(5 * links.len() + 20).await;
        }
        for singles in self.singles.chunks(10_000) {
            visit(singles, false);
            pace.spend(5 * singles.len()).await;
        }
    }
}
