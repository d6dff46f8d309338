//! Where the grid's rows lie. All have one height except the open one.
//!
//! A million rows are taller than a browser lets an element be, so the grid keeps its own scroll position and
//! the scroll bar shows it to scale.

use std::ops::Range;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Geometry {
    pub rows: u32,
    pub row_height: f64,
    pub open: u32,
    pub open_height: f64,
    pub viewport: f64,
}

const TALLEST_ELEMENT: f64 = 4_000_000.0;

impl Geometry {
    pub fn top(&self, index: u32) -> f64 {
        let extra = if index > self.open { self.open_height - self.row_height } else { 0.0 };
        f64::from(index) * self.row_height + extra
    }

    fn index_at(&self, y: f64) -> u32 {
        let below = self.top(self.open + 1);
        if y < below {
            ((y / self.row_height) as u32).min(self.open)
        } else {
            self.open + 1 + ((y - below) / self.row_height) as u32
        }
    }

    pub fn visible(&self, scroll: f64) -> Range<u32> {
        self.index_at(scroll).min(self.rows)..self.index_at(scroll + self.viewport).saturating_add(1).min(self.rows)
    }

    fn furthest(&self) -> f64 {
        (self.top(self.rows) - self.viewport).max(0.0)
    }

    pub fn clamp(&self, scroll: f64) -> f64 {
        scroll.clamp(0.0, self.furthest())
    }

    /// The nearest position that shows the open row, with a row of context on each side where there is room.
    pub fn reveal(&self, scroll: f64) -> f64 {
        let context = ((self.viewport - self.open_height) / 2.0).clamp(0.0, self.row_height);
        let top = self.top(self.open) - context;
        let lowest = top + self.open_height + 2.0 * context - self.viewport;
        let far = scroll < lowest - self.viewport;
        self.clamp(if far { top } else { scroll.max(lowest).min(top) })
    }

    /// The height of what the scroll bar scrolls.
    pub fn track(&self) -> f64 {
        self.top(self.rows).min(TALLEST_ELEMENT)
    }

    /// Pixels of grid for each pixel of the scroll bar's position.
    pub fn scale(&self) -> f64 {
        (self.furthest() / (self.track() - self.viewport).max(1.0)).max(1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HUGE: Geometry = Geometry { rows: 1_100_000, row_height: 70.0, open: 5, open_height: 200.0, viewport: 600.0 };

    #[test]
    fn the_end_of_the_scroll_bar_is_the_last_row() {
        let scroll = (HUGE.track() - HUGE.viewport) * HUGE.scale();
        assert_eq!(HUGE.visible(scroll), 1_099_991..1_100_000);
    }

    #[test]
    fn rows_below_the_open_one_make_room_for_it() {
        assert_eq!((HUGE.top(5), HUGE.top(6)), (350.0, 550.0));
        assert_eq!(HUGE.visible(0.0), 0..7);
        assert_eq!(HUGE.visible(540.0).start, 5);
        assert_eq!(Geometry { rows: 0, ..HUGE }.visible(0.0), 0..0);
    }

    #[test]
    fn revealing_moves_no_more_than_it_must() {
        assert_eq!(HUGE.reveal(100.0), 100.0);
        assert_eq!(HUGE.reveal(0.0), 20.0);
        assert_eq!(HUGE.reveal(9000.0), 280.0);
        assert_eq!(Geometry { open_height: 900.0, ..HUGE }.reveal(0.0), 350.0);
    }
}
