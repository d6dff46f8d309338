//! What a draft is judged by. Its score is each measure times its weight, in letters that are likely to be kept.

use std::ops::{Index, IndexMut};

macro_rules! features {
    ($($(#[$doc:meta])* $name:ident = $weight:literal;)*) => {
        #[derive(Clone, Copy)]
        pub(crate) enum Feature {
            $($(#[$doc])* $name,)*
        }

        pub(crate) const FEATURES: usize = [$($weight),*].len();
        /// Where tuning starts.
        pub(crate) const FIRST_WEIGHTS: Measures = Measures([$($weight),*]);
    };
}

features! {
    Letters = 0.041;
    Words = 0.211;
    Marks = 0.038;
    /// How many more or fewer words a rendering has than its phrase.
    Uneven = 0.0;
    Phrases = 0.065;
    Omitted = -0.246;
    /// Words that come from their spelling alone.
    Respelled = -0.033;
    /// Logs of the rendering's share of the votes.
    Share = 0.002;
    AlikeShare = 0.062;
    FreshShare = 0.028;
    /// The log of the share of the rendering's own occurrences that render this phrase.
    BackShare = 0.024;
    /// Letters, times the rendering's share of the votes.
    SureLetters = 0.067;
    Rarity = 0.012;
    /// Logs of how well the rendering's words are explained by the phrase's, and the reverse.
    WordForWord = 0.137;
    WordForWordBack = 0.116;
    /// Letters, times how much their word is expected from the source's words and phrases.
    Expected = 0.145;
    ExpectedAtAll = -0.035;
    /// Letters, times the share of pairs that have their word: all, the most alike, the last few and the last dozens.
    Common = -0.185;
    InAlike = -0.008;
    InLast = 0.036;
    InRecent = 0.132;
    InHint = 0.03;
    /// Letters of the hint's words, times how much the memory expects them too, and how little it knows them.
    HintAgrees = 0.02;
    HintAdds = 0.02;
    /// Letters of words whose stem the hint has, and of words that the hint links to this phrase.
    StemInHint = 0.02;
    LinkedInHint = 0.05;
    /// Letters of a word used more often than expected.
    Repeated = -0.123;
    /// The log of the language model's chance, and the chance itself.
    Fluency = 0.060;
    Chance = 0.200;
    /// Neighbouring words that are also neighbours in the most alike pairs, the last dozens and the hint.
    NeighboursInAlike = 0.354;
    NeighboursInRecent = -0.053;
    NeighboursInHint = 0.2;
    HintShare = 0.05;
    /// Source words jumped over, and the log of how usual this order of phrases is.
    Distance = -0.079;
    Order = 0.162;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Measures(pub [f32; FEATURES]);

impl Default for Measures {
    fn default() -> Self {
        Self([0.0; FEATURES])
    }
}

impl Measures {
    /// Weights for the first few pairs, too few to tune on: each word by its surest rendering, and nothing added.
    pub fn literal() -> Self {
        let mut weights = Self::default();
        weights[Feature::AlikeShare] = 0.3;
        weights[Feature::FreshShare] = 0.2;
        weights[Feature::WordForWord] = 0.03;
        weights[Feature::WordForWordBack] = 0.15;
        weights[Feature::Uneven] = -0.05;
        weights[Feature::Omitted] = -0.5;
        weights[Feature::Respelled] = -0.3;
        weights[Feature::Distance] = -0.1;
        weights[Feature::Order] = 0.3;
        weights
    }

    pub fn score(&self, weights: &Self) -> f32 {
        self.0.iter().zip(weights.0).map(|(measure, weight)| measure * weight).sum()
    }
}

impl Index<Feature> for Measures {
    type Output = f32;

    fn index(&self, feature: Feature) -> &f32 {
        &self.0[feature as usize]
    }
}

impl IndexMut<Feature> for Measures {
    fn index_mut(&mut self, feature: Feature) -> &mut f32 {
        &mut self.0[feature as usize]
    }
}
