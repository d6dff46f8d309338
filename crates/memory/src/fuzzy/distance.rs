//! Levenshtein distance from one text to many, 64 letters at a time (Myers 1999, in Hyyrö's form).
//!
//! Distances never fall along a diagonal of the table, so a comparison stops as soon as the diagonal that ends in the
//! answer passes the limit. For unrelated texts that is after about a third of their letters.

/// The text that others are compared with. Its letters are the rows of the table.
pub(super) struct Pattern {
    length: usize,
    /// For each code point, which of `masks` is its own. The first is for letters that the pattern lacks.
    letters: Vec<u32>,
    /// For each distinct letter, the rows that have it.
    masks: Vec<u64>,
    column: Vec<Steps>,
}

/// Of 64 rows, those one more and those one less than the row above.
#[derive(Clone, Copy)]
struct Steps {
    up: u64,
    down: u64,
}

const FIRST_COLUMN: Steps = Steps { up: u64::MAX, down: 0 };

impl Pattern {
    pub fn new(text: &str) -> Self {
        let length = text.chars().count();
        let blocks = length.div_ceil(64);
        let mut letters = vec![0; text.chars().max().map_or(0, |letter| letter as usize + 1)];
        let mut masks = vec![0; blocks];
        for (row, letter) in text.chars().enumerate() {
            let start = &mut letters[letter as usize];
            if *start == 0 {
                *start = masks.len() as u32;
                masks.resize(masks.len() + blocks, 0);
            }
            masks[*start as usize + row / 64] |= 1 << (row % 64);
        }
        Self { length, letters, masks, column: vec![FIRST_COLUMN; blocks] }
    }

    /// The distance to `text`, which has `length` code points, unless it is over `limit`.
    pub fn distance(&mut self, text: &str, length: usize, limit: usize) -> Option<usize> {
        let mut distance = self.length.abs_diff(length);
        // A path within the limit never runs further than this below the main diagonal.
        let reach = self.length.saturating_sub(length) + limit.checked_sub(distance)? / 2;
        self.column.fill(FIRST_COLUMN);
        for (place, letter) in text.chars().enumerate() {
            let masks = &self.masks[self.letters.get(letter as usize).map_or(0, |&start| start as usize)..];
            let diagonal_row = (place + self.length).checked_sub(length);
            let (mut carry_up, mut carry_down) = (1, 0);
            let blocks = self.column.iter_mut().zip(masks).take((place + reach) / 64 + 1);
            for (block, (steps, &mask)) in blocks.enumerate() {
                let equal = mask | carry_down;
                let level = ((equal & steps.up).wrapping_add(steps.up) ^ steps.up) | equal | steps.down;
                if let Some(row) = diagonal_row.filter(|row| row / 64 == block) {
                    distance += (!level >> (row % 64) & 1) as usize;
                }
                let (rises, falls) = (steps.down | !(level | steps.up), level & steps.up);
                let (rose_above, fell_above) = (rises << 1 | carry_up, falls << 1 | carry_down);
                (carry_up, carry_down) = (rises >> 63, falls >> 63);
                *steps = Steps { up: fell_above | !(level | rose_above), down: rose_above & level };
            }
            if distance > limit {
                return None;
            }
        }
        Some(distance)
    }
}
