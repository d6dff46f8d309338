//! Reads and checks a checkpoint's `tokenizer.json`.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::{Pieces, Settings, Tokenizer, row_order};
use crate::checkpoint::read_json;
use crate::config::Config;
use crate::error::{InFile, Result, require};

pub const TOKENIZER_FILE: &str = "tokenizer.json";
const UNKNOWN: &str = "<unk>";
const CONTROLS: [&str; 5] = ["<s>", "<pad>", "</s>", UNKNOWN, "<mask>"];

#[derive(Deserialize)]
struct File<Model> {
    added_tokens: Vec<Added>,
    #[serde(default)]
    normalizer: Value,
    #[serde(default)]
    pre_tokenizer: Value,
    model: Model,
}

#[derive(Deserialize)]
struct Kind {
    r#type: Option<String>,
    /// Only a unigram model has it, and old ones do not state their type.
    unk_id: Option<u32>,
    continuing_subword_prefix: Option<String>,
    end_of_word_suffix: Option<String>,
    byte_fallback: Option<bool>,
    ignore_merges: Option<bool>,
}

#[derive(Deserialize)]
struct Bpe {
    vocab: HashMap<String, u32>,
    merges: Vec<Merge>,
}

#[derive(Deserialize)]
struct Unigram {
    vocab: Vec<(String, f64)>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Merge {
    Spaced(String),
    Pair(String, String),
}

#[derive(Clone, Deserialize, Serialize)]
struct Added {
    id: u32,
    content: String,
    special: bool,
    #[serde(flatten)]
    matching: Map<String, Value>,
}

impl Added {
    fn is_control(&self) -> bool {
        CONTROLS.contains(&self.content.as_str())
    }

    /// Some recipes add their tag as an ordinary token, so the form `bhb_Deva` counts too.
    fn is_tag(&self) -> bool {
        let has_form = self.content.split_once('_').is_some_and(|(code, script)| {
            code.len() >= 2 && script.len() == 4 && script.starts_with(|letter: char| letter.is_ascii_uppercase())
        });
        has_form || (self.special && !self.is_control() && !is_t5_control(&self.content))
    }
}

/// The marks for gaps in T5's pre-training, and mT5's bytes, which Transformers never uses.
fn is_t5_control(text: &str) -> bool {
    text.ends_with('>') && (text.contains("<extra_id_") || text.starts_with("<0x"))
}

/// The sorted language tags of a checkpoint, or of an adapter that has its own tokenizer. Reads no weights.
pub fn checkpoint_tags(checkpoint: &Path) -> Result<Vec<String>> {
    let file: File<Kind> = read_json(&tokenizer_path(checkpoint)?)?;
    let mut tags: Vec<String> = file.added_tokens.into_iter().filter(Added::is_tag).map(|tag| tag.content).collect();
    tags.sort();
    Ok(tags)
}

pub fn tokenizer_path(folder: &Path) -> Result<PathBuf> {
    let path = folder.join(TOKENIZER_FILE);
    require!(folder.is_dir(), folder, "not a folder; choose the folder that holds {TOKENIZER_FILE}");
    require!(
        path.exists(),
        &path,
        "missing; copy it from the base model, or if tags were added, write it with Transformers: \
         AutoTokenizer.from_pretrained(folder).save_pretrained(folder)"
    );
    Ok(path)
}

impl Tokenizer {
    /// The file's post-processor frames text wrongly and its truncation would shorten it, so neither is read.
    pub fn parse(json: &str, config: &Config, path: &Path) -> Result<Self> {
        let File { mut added_tokens, normalizer, pre_tokenizer, model: kind } =
            serde_json::from_str::<File<Kind>>(json).in_file(path)?;
        let is_unigram = kind.unk_id.is_some();
        let is_plain = kind.r#type.is_none_or(|name| name == if is_unigram { "Unigram" } else { "BPE" })
            && [kind.continuing_subword_prefix, kind.end_of_word_suffix].iter().flatten().all(String::is_empty)
            && ![kind.byte_fallback, kind.ignore_merges].contains(&Some(true));
        require!(is_plain, path, "it is not a plain BPE tokenizer like NLLB's, nor a unigram one like T5's");
        let (model, scores) = if is_unigram {
            let (texts, scores): (Vec<_>, _) =
                serde_json::from_str::<File<Unigram>>(json).in_file(path)?.model.vocab.into_iter().unzip();
            (Bpe { vocab: texts.into_iter().zip(0..).collect(), merges: Vec::new() }, scores)
        } else {
            (serde_json::from_str::<File<Bpe>>(json).in_file(path)?.model, Vec::new())
        };
        added_tokens.sort_by_key(|token| token.id);
        let texts = texts_by_id(&model.vocab, &added_tokens, config.vocab_size).in_file(path)?;

        let tags = added_tokens.iter().filter(|token| token.is_tag()).map(|tag| (tag.content.clone(), tag.id));
        let tags: BTreeMap<String, u32> = tags.filter(|_| !is_unigram).collect();
        require!(!tags.is_empty() || config.model_type != "m2m_100", path, "it has no language tags such as hin_Deva");
        let unknown =
            texts.iter().position(|&text| text == UNKNOWN).ok_or("it has no <unk> token").in_file(path)? as u32;
        for id in [config.pad_token_id, config.eos_token_id, config.decoder_start_token_id] {
            require!(
                texts.get(id as usize).is_some_and(|text| !text.is_empty()),
                path,
                "it lacks the model's token {id}"
            );
        }
        let is_text = |text: &str| {
            !(text.is_empty()
                || CONTROLS.contains(&text)
                || tags.contains_key(text)
                || is_unigram && is_t5_control(text))
        };
        let pieces = Pieces { scores, ..pieces(&model, &texts, is_text).in_file(path)? };

        // Tags and control tokens are left out, which makes them plain text where a user has written them.
        let words: Vec<&Added> = added_tokens.iter().filter(|token| is_text(&token.content)).collect();
        let renumbered: Vec<Added> = (0..).zip(&words).map(|(id, &word)| Added { id, ..word.clone() }).collect();
        let mut splitter = json!({
            "added_tokens": renumbered, "normalizer": normalizer, "pre_tokenizer": pre_tokenizer,
            "model": {"type": "BPE", "vocab": {}, "merges": []},
        });
        // The order of keys depends on a feature of `serde_json`, and the model's digest must not.
        splitter.sort_all_objects();
        let added: Vec<u32> = words.iter().map(|word| word.id).collect();
        let order = row_order(&pieces, &added, [unknown, config.eos_token_id]);
        Self::new(Settings { splitter: splitter.to_string(), added, tags, unknown, order }, pieces, config)
            .in_file(path)
    }
}

fn texts_by_id<'a>(vocab: &'a HashMap<String, u32>, added: &'a [Added], rows: usize) -> Result<Vec<&'a str>, String> {
    let mut next = vocab.len() as u32;
    for Added { id, content, .. } in added {
        // `tokenizers` would number it anew, so the model may have been trained with either id.
        if *id != vocab.get(content).copied().unwrap_or(next) {
            return Err(format!("token {content} is declared with id {id}, which leaves a gap or is taken"));
        }
        next = next.max(id.saturating_add(1));
    }
    let mut texts = vec![""; rows];
    for (text, &id) in vocab.iter().chain(added.iter().map(|token| (&token.content, &token.id))) {
        let cause = || format!("token {text} has id {id}, but the weights have {rows} rows: is it another model's?");
        let place = texts.get_mut(id as usize).ok_or_else(cause)?;
        if !place.is_empty() && place != text {
            return Err(format!("the tokens {place} and {text} have the same id, {id}"));
        }
        *place = text;
    }
    Ok(texts)
}

fn pieces(model: &Bpe, texts: &[&str], is_text: impl Fn(&str) -> bool) -> Result<Pieces, String> {
    let mut merges = BTreeMap::new();
    for (rank, merge) in (0..).zip(&model.merges) {
        let (left, right) = match merge {
            Merge::Spaced(both) => both.split_once(' ').unwrap_or((both, "")),
            Merge::Pair(left, right) => (left.as_str(), right.as_str()),
        };
        let id = |text: &str| {
            model.vocab.get(text).copied().ok_or_else(|| format!("merge {rank} needs {text:?}, which is no token"))
        };
        let result = [left, right].concat();
        if is_text(&result) {
            merges.insert([id(left)?, id(right)?], [rank, id(&result)?]);
        }
    }
    let tokens = model.vocab.values().copied().filter(|&id| is_text(texts[id as usize])).collect();
    let merges = merges.into_iter().map(|([left, right], [rank, result])| [left, right, rank, result]).collect();
    Ok(Pieces::new(texts, tokens, merges))
}
