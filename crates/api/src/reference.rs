//! What a translator looks up: the memory, the glossary and the spelling lexicon.

use halma_text::{Spelling, Term};

use crate::Id;

crate::data! {
    /// The glossary, lexicon, tuning and the target's vocabulary: all that checks and phonetic typing need. It replies
    /// at once; the vocabulary is empty until the memory has loaded, which sends `Event::SetupChanged`.
    pub struct GetCheckSetup;

    /// Confirmed pairs with a similar source, best first. Waits for the memory to load.
    pub struct GetMatches {
        pub text: String,
        /// The row being translated, which is no match for itself. A blind row has no matches.
        pub row: Option<Id>,
        pub min_score: u8,
        pub limit: u32,
    }

    /// The concordance: rows and memory pairs whose source or target has these words in this order.
    pub struct Search {
        pub text: String,
        /// Also, after those, the ones where the last word only begins so.
        pub prefix: bool,
        /// Leave out rows that nobody has translated.
        pub translated_only: bool,
        pub limit: u32,
    }

    pub struct Match {
        /// `None` for a pair from a batch's memory, which is no row here.
        pub row: Option<RowName>,
        pub source: String,
        pub target: Option<String>,
        /// From 0 to 100; `None` in the concordance.
        pub score: Option<u8>,
    }

    pub struct RowName {
        pub uid: Id,
        pub number: u32,
        pub part: String,
    }

    /// Adds a term, or replaces the one with the same source.
    pub struct SaveTerm(pub Term);

    pub struct RemoveTerm {
        pub source: String,
    }

    /// Likely terms and names in the confirmed pairs that the glossary lacks.
    pub struct ProposeTerms {
        /// Only those in this source sentence.
        pub within: Option<String>,
        pub limit: u32,
    }

    pub struct ProposedTerm {
        pub term: Term,
        /// How many confirmed pairs show it.
        pub pairs: u32,
    }

    /// How the team has rendered a source word or phrase, likeliest first: to fill in a new term.
    pub struct GetRenderings {
        pub source: String,
    }

    /// Adds a lexicon entry, or replaces the one with the same preferred spelling.
    pub struct SaveSpelling(pub Spelling);

    pub struct RemoveSpelling {
        pub preferred: String,
    }
}
