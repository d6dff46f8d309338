//! Word edit distance within Tercom's band around the diagonal.

use std::ops::Range;

const BAND: usize = 25;
const OUT_OF_BAND: usize = usize::MAX / 2;

/// Distances from hypotheses of one length to a reference. Rows for the words that a hypothesis shares with the last
/// one are not worked out again.
pub(super) struct Table<'a> {
    reference: &'a [usize],
    words: Vec<usize>,
    /// For each count of hypothesis words, the distances to the reference's starts that lie in the band.
    rows: Vec<Row>,
}

struct Row {
    band: Range<usize>,
    distances: Vec<usize>,
}

impl Row {
    fn at(&self, column: usize) -> usize {
        self.distances.get(column.wrapping_sub(self.band.start)).copied().unwrap_or(OUT_OF_BAND)
    }
}

pub(super) struct Alignment {
    /// The hypothesis words that are not kept.
    pub wrong: Vec<bool>,
    /// The reference words that are not matched.
    pub missing: Vec<bool>,
    /// For each count of reference words, how many hypothesis words had been read when the last was reached.
    pub ends: Vec<usize>,
}

impl<'a> Table<'a> {
    pub fn new(length: usize, reference: &'a [usize]) -> Self {
        let slope = reference.len() as f64 / length.max(1) as f64;
        let width = BAND + if slope / 2.0 > BAND as f64 { (slope / 2.0).ceil() as usize } else { 0 };
        let row = |count: usize| {
            let middle = (count as f64 * slope) as usize;
            let end = if count == 0 || count == length { usize::MAX } else { middle + width };
            let band = middle.saturating_sub(width)..end.min(reference.len() + 1);
            Row { distances: band.clone().collect(), band }
        };
        Self { reference, words: Vec::new(), rows: (0..=length).map(row).collect() }
    }

    pub fn distance(&mut self, words: &[usize]) -> usize {
        let known = self.words.iter().zip(words).take_while(|(one, other)| one == other).count();
        words.clone_into(&mut self.words);
        for row in known + 1..=words.len() {
            for (place, column) in self.rows[row].band.clone().enumerate() {
                let [both, dropped, added] = self.ways(row, column);
                self.rows[row].distances[place] = both.min(dropped).min(added);
            }
        }
        self.rows[words.len()].at(self.reference.len())
    }

    /// Of the hypothesis last measured.
    pub fn alignment(&self) -> Alignment {
        let (mut row, mut column) = (self.words.len(), self.reference.len());
        let mut found = Alignment { wrong: vec![true; row], missing: vec![true; column], ends: vec![0; column + 1] };
        while row > 0 && column > 0 {
            let ([both, dropped, _], best) = (self.ways(row, column), self.rows[row].at(column));
            if both != best && dropped == best {
                row -= 1;
                continue;
            }
            found.ends[column] = row;
            column -= 1;
            if both == best {
                row -= 1;
                found.wrong[row] = self.words[row] != self.reference[column];
                found.missing[column] = found.wrong[row];
            }
        }
        found
    }

    /// The cost of reaching a cell by reading a word of each, of the hypothesis, and of the reference.
    fn ways(&self, row: usize, column: usize) -> [usize; 3] {
        let above = &self.rows[row - 1];
        let Some(left) = column.checked_sub(1) else { return [OUT_OF_BAND, above.at(0) + 1, OUT_OF_BAND] };
        let differs = usize::from(self.words[row - 1] != self.reference[left]);
        [above.at(left) + differs, above.at(column) + 1, self.rows[row].at(left) + 1]
    }
}
