//! Which script a language is written in, as a run of 128 code points. Each script of India fills one.

use halma_text::Profile;

use crate::Memory;
use crate::corpus::Pair;

pub(crate) fn block(letter: char) -> u32 {
    const END_OF_LATIN: char = '\u{250}';
    if letter < END_OF_LATIN { 0 } else { u32::from(letter) >> 7 }
}

impl Memory {
    pub(crate) fn source_block(&self) -> u32 {
        self.usual_block(&self.source, |pair| &pair.source_text)
    }

    pub(crate) fn target_block(&self) -> u32 {
        self.usual_block(&self.target, |pair| &pair.target_text)
    }

    /// A plain profile has no words to tell by, so the team's latest pairs show it.
    fn usual_block(&self, profile: &Profile, text: impl Fn(&Pair) -> &str) -> u32 {
        let own = profile.numbers.values().flat_map(|words| words.iter()).take(3);
        let texts = own.chain(self.corpus.before(self.corpus.next_slot()).map(text)).take(3);
        let mut blocks: Vec<_> =
            texts.flat_map(str::chars).filter(|letter| letter.is_alphabetic()).map(block).collect();
        blocks.sort_unstable();
        blocks.get(blocks.len() / 2).copied().unwrap_or(0)
    }
}
