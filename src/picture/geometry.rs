//! Where things lie in a picture of the board, in squares from its top left corner.

use crate::game::{Cell, Draft, Square};
use nalgebra::Vector2;

pub type Point = Vector2<f64>;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

/// The grid, and any start pad next to its first square.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Geometry {
    pub grid: Rect,
    pub pad: Option<Rect>,
}

impl Rect {
    pub fn right(self) -> f64 {
        self.left + self.width
    }

    pub fn bottom(self) -> f64 {
        self.top + self.height
    }

    pub fn centre(self) -> Point {
        Point::new(self.left + self.width / 2.0, self.top + self.height / 2.0)
    }

    pub fn contains(self, point: Point) -> bool {
        (self.left..self.right()).contains(&point.x) && (self.top..self.bottom()).contains(&point.y)
    }

    pub fn meets(self, other: Self) -> bool {
        self.left < other.right() && other.left < self.right() && self.top < other.bottom() && other.top < self.bottom()
    }

    /// The least rectangle that holds both.
    pub fn joined(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Self {
            left,
            top,
            width: self.right().max(other.right()) - left,
            height: self.bottom().max(other.bottom()) - top,
        }
    }
}

impl Geometry {
    /// The pad goes to the side of the grid if `beside`, and otherwise under or over it.
    pub fn new(draft: &Draft, beside: bool) -> Self {
        let grid = Rect { left: 0.0, top: 0.0, width: draft.size.columns as f64, height: draft.size.rows as f64 };
        // The pad grows with the board, so that it can be seen and tapped, but never dwarfs a thin one.
        let unit = (grid.width.max(grid.height) / 10.0).min(2.0 * grid.width.min(grid.height)).max(1.0);
        let (depth, gap) = (0.8 * unit, 0.04 * unit);
        let pad = draft.pad().and(draft.cell_of(draft.on_board().start)).map(|first| {
            let (width, height) = if beside { (depth, unit) } else { (2.4 * unit, depth) };
            let place = |far: bool, outside: bool, size: f64, length: f64| match (far, outside) {
                (false, false) => 0.0,
                (false, true) => -size - gap,
                (true, false) => length - size,
                (true, true) => length + gap,
            };
            let left = place(first.column > 0, beside, width, grid.width);
            Rect { left, top: place(first.row == 0, !beside, height, grid.height), width, height }
        });
        Self { grid, pad }
    }

    pub fn bounds(&self) -> Rect {
        self.pad.map_or(self.grid, |pad| pad.joined(self.grid))
    }

    pub fn rect(&self, draft: &Draft, square: Square) -> Rect {
        match draft.cell_of(square) {
            Some(cell) => Rect {
                left: cell.column as f64,
                top: self.grid.height - 1.0 - cell.row as f64,
                width: 1.0,
                height: 1.0,
            },
            None => self.pad.unwrap_or_default(),
        }
    }

    pub fn centre(&self, draft: &Draft, square: Square) -> Point {
        self.rect(draft, square).centre()
    }

    pub fn square_at(&self, draft: &Draft, point: Point) -> Option<Square> {
        if !self.grid.contains(point) {
            return self.pad.filter(|pad| pad.contains(point)).and(draft.pad());
        }
        draft.square_at(Cell { column: point.x as usize, row: draft.size.rows.checked_sub(1 + point.y as usize)? })
    }

    /// The squares that a straight line passes over, in order.
    pub fn squares_along(&self, draft: &Draft, from: Point, to: Point) -> Vec<Square> {
        let steps = ((to - from).amax() * 2.0).ceil().max(1.0);
        let points = (0..=steps as usize).map(|step| from + (to - from) * step as f64 / steps);
        let mut squares: Vec<Square> = points.filter_map(|point| self.square_at(draft, point)).collect();
        squares.dedup();
        squares
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::random;

    #[test]
    fn every_square_is_found_where_it_is_drawn() {
        for (index, game) in random::games(3, 200).iter().enumerate() {
            let (draft, geometry) = (game.draft(), Geometry::new(game.draft(), index % 3 == 0));
            for square in 0..draft.squares() {
                assert_eq!(geometry.square_at(draft, geometry.centre(draft, square)), Some(square));
            }
        }
    }
}
