//! A coarse map of the shots and blasts, so that an enemy tests one circle and not all of them.
use perro_api::prelude::*;

/// How far beyond its edge a circle is felt.
pub const WAKE: f32 = 44.0;

const CELL: f32 = 24.0;
const COLUMNS: usize = 96;
const ROWS: usize = 60;
const CORNER: Vector2 = Vector2::new(-0.5 * CELL * COLUMNS as f32, -0.5 * CELL * ROWS as f32);

#[derive(Clone, Copy)]
pub struct Circle {
    pub center: Vector2,
    pub radius: f32,
}

impl Circle {
    /// How far a point is from the edge; negative inside.
    pub fn gap(&self, at: Vector2) -> f32 {
        self.center.distance_to(at) - self.radius
    }
}

#[derive(Clone, Default)]
pub struct DangerMap {
    cells: Vec<Option<Circle>>,
}

impl DangerMap {
    pub fn clear(&mut self) {
        self.cells.clear();
        self.cells.resize(COLUMNS * ROWS, None);
    }

    /// Notes the circle in each cell within its reach that has no nearer one.
    pub fn add(&mut self, circle: Circle) {
        let reach = Vector2::splat(circle.radius + WAKE);
        let (low, high) = (cell_of(circle.center - reach), cell_of(circle.center + reach));
        for row in low.1..=high.1 {
            for column in low.0..=high.0 {
                let middle = CORNER + Vector2::new(column as f32 + 0.5, row as f32 + 0.5) * CELL;
                let cell = &mut self.cells[row * COLUMNS + column];
                if cell.is_none_or(|other| circle.gap(middle) < other.gap(middle)) {
                    *cell = Some(circle);
                }
            }
        }
    }

    pub fn nearest(&self, at: Vector2) -> Option<Circle> {
        let (column, row) = cell_of(at);
        *self.cells.get(row * COLUMNS + column)?
    }
}

/// The column and row of a point, or of the nearest cell to it.
fn cell_of(at: Vector2) -> (usize, usize) {
    let cell = (at - CORNER) / CELL;
    ((cell.x as usize).min(COLUMNS - 1), (cell.y as usize).min(ROWS - 1))
}
