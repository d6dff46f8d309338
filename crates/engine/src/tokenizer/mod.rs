//! Text to tokens and back.

mod json;
mod pieces;
mod renaming;
mod scripts;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

pub use json::{TOKENIZER_FILE, checkpoint_tags, tokenizer_path};
pub use pieces::Pieces;
pub use renaming::{NewToken, Renames};
pub use scripts::RowOrder;
use serde::{Deserialize, Serialize};
use tokenizers::{OffsetReferential, OffsetType, PreTokenizer};

use crate::config::Config;
use crate::error::{Error, Result};

pub const WORD_START: char = '▁';

pub struct Tokenizer {
    pub settings: Settings,
    pub pieces: Pieces,
    /// The row of each token in the table.
    pub rows: Vec<u32>,
    splitter: tokenizers::Tokenizer,
}

/// All but the long arrays.
#[derive(Deserialize, Serialize)]
pub struct Settings {
    /// A `tokenizer.json` without a vocabulary, which normalises text and cuts it into words and added tokens.
    splitter: String,
    /// The true id of each of its added tokens.
    added: Vec<u32>,
    tags: BTreeMap<String, u32>,
    pub unknown: u32,
    pub order: RowOrder,
}

/// One token of a text.
#[derive(Clone, Debug, Default)]
pub struct Piece {
    pub id: u32,
    pub starts_word: bool,
    pub ends_clause: bool,
    /// The letters behind an `<unk>`.
    pub unknown: Option<String>,
}

/// `tokenizers` panics on some damaged normalisers, when it loads them or when it applies them.
fn guarded<T>(call: impl FnOnce() -> tokenizers::Result<T>) -> tokenizers::Result<T> {
    catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|_| Err("the tokenizer is damaged".into()))
}

impl Tokenizer {
    pub fn new(settings: Settings, pieces: Pieces, config: &Config) -> tokenizers::Result<Self> {
        let framing = [settings.unknown, config.eos_token_id, config.decoder_start_token_id];
        let results = pieces.merges.iter().map(|[.., result]| result);
        let mut ids =
            framing.iter().chain(settings.tags.values()).chain(&settings.added).chain(&pieces.sorted).chain(results);
        let rows = settings.order.row_of_each(pieces.len()).filter(|rows| ids.all(|&id| (id as usize) < rows.len()));
        let rows = rows.ok_or("the tokenizer's rows do not fit its tokens")?;
        Ok(Self { splitter: guarded(|| settings.splitter.parse())?, settings, pieces, rows })
    }

    /// Orders the table's rows anew, after tokens were renamed.
    pub fn reorder(&mut self, config: &Config) {
        self.settings.order =
            row_order(&self.pieces, &self.settings.added, [self.settings.unknown, config.eos_token_id]);
        self.rows = self.settings.order.row_of_each(self.pieces.len()).expect("a new order has every token");
    }

    pub fn tags(&self) -> Vec<String> {
        self.settings.tags.keys().cloned().collect()
    }

    pub fn tag(&self, tag: &str) -> Result<u32> {
        self.settings.tags.get(tag).copied().ok_or_else(|| Error::MissingTag { tag: tag.to_owned() })
    }

    /// The text's own tokens, with no tag and no end.
    pub fn encode(&self, text: &str) -> Result<Vec<Piece>> {
        let words = guarded(|| {
            let mut words =
                self.splitter.get_added_vocabulary().extract_and_normalize(self.splitter.get_normalizer(), text);
            self.splitter.get_pre_tokenizer().map_or(Ok(()), |splitter| splitter.pre_tokenize(&mut words))?;
            Ok(words)
        });
        let words = words.map_err(|cause| Error::Run(cause.to_string()))?;
        let tokens = words.get_splits(OffsetReferential::Normalized, OffsetType::None).into_iter().flat_map(
            |(word, _, added)| {
                let added = added.iter().flatten().find_map(|token| self.settings.added.get(token.id as usize));
                added.map_or_else(|| self.pieces.split(word), |&id| vec![Ok(id)])
            },
        );
        let piece = |token: Result<u32, &str>| match token.map(|id| (id, self.pieces.piece(id))) {
            Ok((id, text)) => Piece {
                id,
                starts_word: text.starts_with(WORD_START),
                ends_clause: text.ends_with([',', ';', ':']),
                unknown: None,
            },
            Err(letters) => Piece { id: self.settings.unknown, unknown: Some(letters.to_owned()), ..Piece::default() },
        };
        Ok(tokens.map(piece).collect())
    }

    /// Each token's text, with spaces for word starts. Each `<unk>` becomes the next of `unknown`, the source's letters
    /// that it most likely copies, or nothing.
    pub fn spell<'a>(&'a self, ids: &[u32], mut unknown: impl Iterator<Item = &'a str>) -> Vec<String> {
        let text = |&id: &u32| {
            if id == self.settings.unknown { unknown.next().unwrap_or_default() } else { self.pieces.piece(id) }
        };
        ids.iter().map(text).map(|text| text.replace(WORD_START, " ")).collect()
    }
}

/// A translation may hold BPE's tokens, the added words, and the marks that have no text.
fn row_order(pieces: &Pieces, added: &[u32], marks: [u32; 2]) -> RowOrder {
    let mut texts = vec![None; pieces.len()];
    pieces.sorted.iter().chain(added).for_each(|&id| texts[id as usize] = Some(pieces.piece(id)));
    marks.iter().for_each(|&id| texts[id as usize] = Some(""));
    RowOrder::new(texts.into_iter())
}

pub fn ids(pieces: &[Piece]) -> Vec<u32> {
    pieces.iter().map(|piece| piece.id).collect()
}

#[cfg(test)]
mod tests {
    use std::path::Path;
    use std::sync::LazyLock;

    use proptest::prelude::*;
    use serde_json::{Value, json};

    use super::*;

    fn tiny_json(change: impl FnOnce(&mut Value)) -> String {
        let mut json = serde_json::from_str(include_str!("../../../../models/tiny/tokenizer.json")).unwrap();
        change(&mut json);
        json.to_string()
    }

    fn parse(json: &str) -> Result<Tokenizer> {
        Tokenizer::parse(json, &Config { vocab_size: 330, ..Config::default() }, Path::new(TOKENIZER_FILE))
    }

    fn add_word(json: &mut Value, id: u32, content: &str) {
        let mut token = json["added_tokens"][7].clone();
        (token["id"], token["content"], token["special"]) = (json!(id), json!(content), json!(false));
        json["added_tokens"].as_array_mut().unwrap().push(token);
    }

    #[test]
    fn control_tokens_in_a_text_are_plain_text() {
        let tokenizer = parse(&tiny_json(|json| json["added_tokens"][7]["special"] = json!(false))).unwrap();
        assert_eq!(tokenizer.tags(), ["bhb_Deva", "eng_Latn", "hin_Deva"]);
        let text = "a </s> hin_Deva bhb_Deva <mask> <unk>";
        let pieces = tokenizer.encode(text).unwrap();
        assert!(pieces.iter().all(|piece| (3..320).contains(&piece.id)));
        let unknown = pieces.iter().filter_map(|piece| piece.unknown.as_deref());
        assert_eq!(tokenizer.spell(&ids(&pieces), unknown).concat().trim(), text);
    }

    #[test]
    fn only_text_and_the_end_may_be_said() {
        let order = parse(&tiny_json(|_| {})).unwrap().settings.order;
        let mut said: Vec<u32> = order.rows(&[]).into_iter().flatten().map(|row| order.tokens[row]).collect();
        said.sort_unstable();
        assert_eq!(said, (2..320).collect::<Vec<_>>());
    }

    #[test]
    fn a_saved_truncation_is_ignored() {
        let truncation = json!({"direction": "Right", "max_length": 2, "strategy": "LongestFirst", "stride": 0});
        let tokenizer = parse(&tiny_json(|json| json["truncation"] = truncation)).unwrap();
        assert_eq!(tokenizer.encode("है है है है").unwrap().len(), 4);
    }

    #[test]
    fn a_gap_and_another_kind_are_refused() {
        let cause = |json: String| parse(&json).err().unwrap().to_string();
        assert!(cause(tiny_json(|json| add_word(json, 326, "ॺ"))).contains("leaves a gap"));
        assert!(cause(tiny_json(|json| json["model"]["type"] = json!("Unigram"))).contains("not a plain BPE"));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]
        #[test]
        fn gives_the_ids_that_tokenizers_gives(text in "(है|में|पानी|किसान|गाँव|the|ll|ॲ|ॺ|ﬁ|[क-ह]|[ा-्]|[a-e0-9]| | |।){0,40}") {
            static BOTH: LazyLock<(Tokenizer, tokenizers::Tokenizer)> = LazyLock::new(|| {
                let json = tiny_json(|json| add_word(json, 324, "ॺ"));
                (parse(&json).unwrap(), json.parse().unwrap())
            });
            let theirs = BOTH.1.encode(text.as_str(), false).unwrap();
            prop_assert_eq!(ids(&BOTH.0.encode(&text).unwrap()), theirs.get_ids());
        }
    }
}
