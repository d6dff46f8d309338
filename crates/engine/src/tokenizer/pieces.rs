//! A vocabulary as sorted arrays. They load by copying, where `tokenizers` needs a second and 200 MB for NLLB's.

use std::sync::OnceLock;

use tokenizers::models::unigram::Unigram;

/// Merging a word takes time by the square of its length, so one that no language has is taken in parts.
const LONGEST_WORD: usize = 256;

#[derive(Default)]
pub struct Pieces {
    /// Every token's text, in order of id. A row that no token uses has none.
    pub text: String,
    /// Where each token's text starts, and where the last one ends.
    pub starts: Vec<u32>,
    /// The tokens that BPE works with, in order of their text.
    pub sorted: Vec<u32>,
    /// The left token, the right token, the rank and the result, sorted.
    pub merges: Vec<[u32; 4]>,
    /// In place of merges, T5 has each token's log-probability.
    pub scores: Vec<f64>,
    pub unigram: OnceLock<Option<Unigram>>,
}

impl Pieces {
    /// Takes each token's text, and the tokens that BPE works with in any order.
    pub fn new(texts: &[impl AsRef<str>], mut sorted: Vec<u32>, merges: Vec<[u32; 4]>) -> Self {
        sorted.sort_unstable_by_key(|&id| (texts[id as usize].as_ref(), id));
        let (mut text, mut starts) = (String::new(), vec![0]);
        for piece in texts {
            text.push_str(piece.as_ref());
            starts.push(text.len() as u32);
        }
        Self { text, starts, sorted, merges, ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.starts.len().saturating_sub(1)
    }

    pub fn piece(&self, id: u32) -> &str {
        let bounds = self.starts.get(id as usize..id as usize + 2);
        bounds.and_then(|bounds| self.text.get(bounds[0] as usize..bounds[1] as usize)).unwrap_or_default()
    }

    pub fn id(&self, piece: &str) -> Option<u32> {
        self.sorted.binary_search_by(|&id| self.piece(id).cmp(piece)).ok().map(|place| self.sorted[place])
    }

    /// A word's tokens, or for each run of letters that the vocabulary lacks, those letters.
    pub fn split<'a>(&self, word: &'a str) -> Vec<Result<u32, &'a str>> {
        if !self.scores.is_empty() {
            return self.likeliest_split(word).unwrap_or_else(|| vec![Err(word)]);
        }
        let (mut tokens, mut run, mut unknown_start) = (Vec::new(), Vec::new(), None);
        for (start, letter) in word.char_indices() {
            let id = self.id(&word[start..start + letter.len_utf8()]);
            if id.is_none() || run.len() == LONGEST_WORD {
                tokens.extend(self.merged(std::mem::take(&mut run)).into_iter().map(Ok));
            }
            match id {
                Some(id) => {
                    tokens.extend(unknown_start.take().map(|first| Err(&word[first..start])));
                    run.push(id);
                }
                None => _ = unknown_start.get_or_insert(start),
            }
        }
        tokens.extend(self.merged(run).into_iter().map(Ok).chain(unknown_start.map(|first| Err(&word[first..]))));
        tokens
    }

    fn likeliest_split<'a>(&self, mut word: &'a str) -> Option<Vec<Result<u32, &'a str>>> {
        let unigram = self.unigram.get_or_init(|| {
            let scored =
                self.sorted.iter().filter_map(|&id| Some((self.piece(id).to_owned(), *self.scores.get(id as usize)?)));
            // No word holds a space, so this name for the unknown token matches nothing.
            Unigram::from([(" ".to_owned(), 0.0)].into_iter().chain(scored).collect(), Some(0), false).ok()
        });
        let pieces = unigram.as_ref()?.encode(word).ok()?;
        let token = |piece: String| {
            let own;
            (own, word) = word.split_at_checked(piece.len())?;
            Some(self.id(own).ok_or(own))
        };
        pieces.into_iter().map(token).collect()
    }

    /// Applies the merge of lowest rank, leftmost first, until none is left.
    fn merged(&self, mut ids: Vec<u32>) -> Vec<u32> {
        let merge = |pair: &[u32]| {
            let place =
                self.merges.binary_search_by_key(&[pair[0], pair[1]], |&[left, right, ..]| [left, right]).ok()?;
            Some((self.merges[place][2], self.merges[place][3]))
        };
        let mut merges: Vec<_> = ids.windows(2).map(merge).collect();
        while let Some(((_, id), place)) = (0..merges.len()).filter_map(|place| Some((merges[place]?, place))).min() {
            ids[place] = id;
            ids.remove(place + 1);
            merges.remove(place);
            for near in place.saturating_sub(1)..merges.len().min(place + 1) {
                merges[near] = merge(&ids[near..]);
            }
        }
        ids
    }
}
